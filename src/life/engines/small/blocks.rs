//! What the field has where, by blocks of one strip and eight bands.

use super::layout::{BANDS, BandSets, CORNER, STRIP_WIDTH, STRIPS, Strip};
use crate::life::engines::interface::scrambled;
use crate::life::geometry::{Point, Rect};
use crate::life::kernel::set_bits;

const BLOCK_BANDS: usize = 8;
const BLOCK_HEIGHT: i64 = 4 * BLOCK_BANDS as i64;

/// For each strip, a set of its blocks.
type BlockSet = [u16; STRIPS];

/// The figures of the last summary.
#[derive(Clone, Default)]
pub(super) struct Blocks {
    populations: [[u16; BANDS / BLOCK_BANDS]; STRIPS],
    hashes: [[u32; BANDS / BLOCK_BANDS]; STRIPS],
    occupied: BlockSet,
    population: u64,
    hash: u32,
}

/// The blocks that have any of these bands.
#[inline(always)]
fn blocks_of(bands: u128) -> u16 {
    let mut blocks = 0;
    for (block, bands) in bands.to_le_bytes().into_iter().enumerate() {
        blocks |= u16::from(bands != 0) << block;
    }
    blocks
}

/// A block's words, two at a time.
#[inline(always)]
fn pairs_of(strip: &Strip, block: usize) -> [u64; 2 * BLOCK_BANDS] {
    let mut pairs = [0; 2 * BLOCK_BANDS];
    for (pairs, words) in pairs.as_chunks_mut::<4>().0.iter_mut().zip(strip) {
        for (pair, [low, high]) in
            pairs.iter_mut().zip(words[block * BLOCK_BANDS..][..BLOCK_BANDS].as_chunks().0)
        {
            *pair = u64::from(*low) | u64::from(*high) << 32;
        }
    }
    pairs
}

#[inline(always)]
fn population_of(strip: &Strip, block: usize) -> u16 {
    pairs_of(strip, block).iter().map(|pair| pair.count_ones()).sum::<u32>() as u16
}

/// It is 0 for an empty block. It need not be strong, since a cycle that it suggests is always checked.
#[inline(always)]
fn hash_of(field: &[Strip; STRIPS], strip: usize, block: usize) -> u32 {
    let mut sum = 0_u64;
    for pair in pairs_of(&field[strip], block) {
        sum = sum.rotate_left(11).wrapping_add(pair);
    }
    scrambled(sum.wrapping_mul(2 * (strip * BANDS + block) as u64 + 1)) as u32
}

/// The cells in the blocks that have any of these bands.
#[inline]
pub(super) fn population_near(strip: &Strip, bands: u128) -> i32 {
    set_bits(blocks_of(bands).into()).map(|block| i32::from(population_of(strip, block))).sum()
}

fn corner_of(strip: usize, block: usize) -> Point {
    CORNER.offset(strip as i64 * i64::from(STRIP_WIDTH), block as i64 * BLOCK_HEIGHT)
}

impl Blocks {
    /// Counts again the blocks of a strip that have any of these bands.
    #[inline(always)]
    pub fn recount(&mut self, field: &[Strip; STRIPS], strip: usize, bands: u128) {
        for block in set_bits(blocks_of(bands).into()) {
            let population = population_of(&field[strip], block);
            let before = std::mem::replace(&mut self.populations[strip][block], population);
            self.population = self.population + u64::from(population) - u64::from(before);
            self.occupied[strip] = self.occupied[strip] & !(1 << block) | u16::from(population > 0) << block;
            let hash = hash_of(field, strip, block);
            self.hash ^= hash ^ std::mem::replace(&mut self.hashes[strip][block], hash);
        }
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn hash(&self) -> u64 {
        u64::from(self.hash) | self.population << 32
    }

    /// The rectangle around the blocks that have cells.
    #[inline]
    pub fn bounds(&self) -> Option<Rect> {
        let mut strips = 0_u32;
        let mut rows = 0_u16;
        for (strip, &blocks) in self.occupied.iter().enumerate() {
            strips |= u32::from(blocks != 0) << strip;
            rows |= blocks;
        }
        if rows == 0 {
            return None;
        }
        let first = corner_of(strips.trailing_zeros() as usize, rows.trailing_zeros() as usize);
        let beyond = corner_of(strips.ilog2() as usize + 1, rows.ilog2() as usize + 1);
        Some(Rect::spanning(first, beyond.offset(-1, -1)))
    }

    /// The blocks of a strip that had cells when they were counted, or have `changed` since.
    #[inline]
    fn maybe_occupied(&self, strip: usize, changed: &BandSets) -> u16 {
        match changed[strip] {
            0 => self.occupied[strip],
            bands => self.occupied[strip] | blocks_of(bands),
        }
    }

    /// Whether every block that reaches into `area` is surely empty.
    pub fn is_clear(&self, area: Rect, changed: &BandSets) -> bool {
        let span = |from: i64, to: i64, size: i64, count: usize| {
            let first = from.div_euclid(size).max(0);
            let end = (to.div_euclid(size) + 1).clamp(0, count as i64);
            first as usize..end as usize
        };
        let min = area.min().offset(-CORNER.x, -CORNER.y);
        let max = area.max().offset(-CORNER.x, -CORNER.y);
        let rows =
            span(min.y, max.y, BLOCK_HEIGHT, BANDS / BLOCK_BANDS).fold(0, |rows, block| rows | 1 << block);
        span(min.x, max.x, STRIP_WIDTH.into(), STRIPS)
            .all(|strip| self.maybe_occupied(strip, changed) & rows == 0)
    }

    /// The live cells, in reading order.
    pub fn cells(&self, field: &[Strip; STRIPS], changed: &BandSets) -> Vec<(Point, u8)> {
        let blocks = std::array::from_fn(|strip| self.maybe_occupied(strip, changed));
        cells_of(field, &blocks, self.population as usize)
    }

    /// The cells of each group of touching blocks that has a band `awake`, and at most so many cells.
    pub fn small_groups(
        &self,
        field: &[Strip; STRIPS],
        awake: &BandSets,
        most_cells: u32,
    ) -> Vec<Vec<(Point, u8)>> {
        let mut groups = Vec::new();
        let mut unseen = self.occupied;
        let mut pending = Vec::new();
        for strip in (0..STRIPS).filter(|&strip| awake[strip] != 0) {
            while let starts @ 1.. = unseen[strip] & blocks_of(awake[strip]) {
                let first = starts.trailing_zeros() as usize;
                unseen[strip] ^= 1 << first;
                pending.push((strip, first));
                let mut group = [0; STRIPS];
                let mut population = 0;
                while let Some((strip, block)) = pending.pop() {
                    group[strip] |= 1 << block;
                    population += u32::from(self.populations[strip][block]);
                    take_neighbours(strip, block, &mut unseen, &mut pending);
                }
                if population <= most_cells {
                    groups.push(cells_of(field, &group, population as usize));
                }
            }
        }
        groups
    }
}

/// Moves the blocks that touch this one from `unseen` to `pending`, each as its strip and its place in that.
#[inline]
fn take_neighbours(strip: usize, block: usize, unseen: &mut BlockSet, pending: &mut Vec<(usize, usize)>) {
    let rows = (0b111_u32 << block >> 1) as u16;
    for (beside, unseen) in unseen.iter_mut().enumerate().take(strip + 2).skip(strip.saturating_sub(1)) {
        let near = *unseen & rows;
        *unseen ^= near;
        pending.extend(set_bits(near.into()).map(|block| (beside, block)));
    }
}

/// The live cells of these blocks, in reading order. There are about `count`.
fn cells_of(field: &[Strip; STRIPS], blocks: &BlockSet, count: usize) -> Vec<(Point, u8)> {
    let mut cells = Vec::with_capacity(count);
    let rows_of_blocks = blocks.iter().fold(0, |rows, blocks| rows | u32::from(*blocks));
    for block in set_bits(rows_of_blocks.into()) {
        let mut strips = 0;
        for (strip, blocks) in blocks.iter().enumerate() {
            strips |= u32::from(blocks >> block & 1) << strip;
        }
        for row in 0..BLOCK_HEIGHT as usize {
            for strip in set_bits(strips.into()) {
                let word = field[strip][row % 4][block * BLOCK_BANDS + row / 4];
                for column in set_bits((word >> 4).into()) {
                    cells.push((corner_of(strip, block).offset(column as i64, row as i64), 1));
                }
            }
        }
    }
    cells
}
