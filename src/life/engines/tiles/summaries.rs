//! What each tile holds, kept up to date at the cost of what has changed.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::convert::keys_in;
use super::layout::{Id, NO_TILE};
use super::stepping::Tiles;
use super::tile::{Cells, Key, SIDE};
use crate::life::engines::interface::{Summary, scrambled};
use crate::life::geometry::{Point, Rect};
use crate::life::kernel::with_simd;

#[derive(Clone, Copy, Default)]
struct TileSummary {
    is_current: bool,
    /// Whether at least the population is current.
    is_counted: bool,
    population: u32,
    hash: u64,
}

/// A summary for each tile, by its id.
#[derive(Clone, Default)]
pub(super) struct Summaries(Vec<TileSummary>);

impl Summaries {
    pub fn forget_all(&mut self) {
        self.0.clear();
    }

    pub fn forget(&mut self, id: Id) {
        if let Some(summary) = self.0.get_mut(id as usize) {
            *summary = TileSummary::default();
        }
    }

    /// Forgets the summaries of the tiles that the last step changed.
    pub fn note_step(&mut self, tiles: &Tiles) {
        for (&(id, _), changes) in tiles.visited.iter().zip(&tiles.changes) {
            if let Some(summary) = self.0.get_mut(id as usize) {
                summary.is_current &= changes.anywhere == 0;
                summary.is_counted &= changes.anywhere == 0;
            }
        }
    }

    /// Brings only the populations up to date, and adds them up.
    pub fn population(&mut self, tiles: &Tiles) -> u64 {
        self.0.resize(tiles.count(), TileSummary::default());
        with_simd!(tiles.kernel.cpu, _ => {
            let mut population = 0;
            for (id, summary) in (0..).zip(&mut self.0).skip(1) {
                if !summary.is_counted {
                    summary.population = count(tiles.state_planes(id));
                    summary.is_counted = true;
                }
                population += u64::from(summary.population);
            }
            population
        })
    }

    /// Brings every tile's summary up to date, and adds them up.
    pub fn update(&mut self, tiles: &Tiles) -> Summary {
        self.0.resize(tiles.count(), TileSummary::default());
        let mut whole = Summary::default();
        for (id, summary) in (0..).zip(&mut self.0).skip(1) {
            let key = tiles.layout.tiles[id as usize].key;
            if !summary.is_current {
                *summary = with_simd!(tiles.kernel.cpu, _ => summarise(key, tiles.state_planes(id)));
            }
            if summary.population > 0 {
                let area = key.area();
                whole.population += u64::from(summary.population);
                whole.hash = whole.hash.wrapping_add(summary.hash);
                whole.bounds = Some(whole.bounds.map_or(area, |bounds| bounds.union(area)));
            }
        }
        whole
    }

    /// Whether no tile that reaches into `area` has a cell.
    pub fn is_clear(&self, tiles: &Tiles, area: Rect) -> bool {
        let is_empty = |id: Id| match self.0.get(id as usize) {
            Some(summary) if summary.is_current => summary.population == 0,
            _ => id == NO_TILE || tiles.state_planes(id).iter().all(|cells| *cells == Cells::EMPTY),
        };
        if area.area() <= (tiles.count() * SIDE * SIDE) as u128 {
            return keys_in(area).all(|key| is_empty(tiles.layout.find(key)));
        }
        // The area is larger than all the tiles, so it is quicker to go through those.
        let is_outside = |id: Id| tiles.layout.tiles[id as usize].key.area().intersection(area).is_none();
        (1..tiles.count() as Id).all(|id| is_outside(id) || is_empty(id))
    }

    /// The cells of each group of touching tiles that is changing and has at most so many. There are none unless the
    /// summaries are up to date.
    pub fn small_groups(&self, tiles: &Tiles, most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        let mut groups = Vec::new();
        if self.0.len() != tiles.count() || !self.0[1..].iter().all(|summary| summary.is_current) {
            return groups;
        }
        let mut is_ungrouped: Vec<bool> = self.0.iter().map(|summary| summary.population > 0).collect();
        for first in 1..tiles.count() as Id {
            if !is_ungrouped[first as usize] {
                continue;
            }
            let members = take_group(tiles, first, &mut is_ungrouped);
            let is_changing = tiles.stride == 0 || members.iter().any(|&id| tiles.awake[id as usize] != 0);
            let population: u32 = members.iter().map(|&id| self.0[id as usize].population).sum();
            if is_changing && population <= most_cells {
                groups.push(cells_of(tiles, members));
            }
        }
        groups
    }
}

/// The ungrouped tiles that touch `first`, directly or through each other. They are marked as grouped.
fn take_group(tiles: &Tiles, first: Id, is_ungrouped: &mut [bool]) -> Vec<Id> {
    is_ungrouped[first as usize] = false;
    let mut members = vec![first];
    let mut done = 0;
    while let Some(&id) = members.get(done) {
        for neighbour in tiles.layout.tiles[id as usize].around {
            if is_ungrouped[neighbour as usize] {
                is_ungrouped[neighbour as usize] = false;
                members.push(neighbour);
            }
        }
        done += 1;
    }
    members
}

/// The cells of these tiles that are not empty, with their states.
pub(super) fn cells_of(tiles: &Tiles, ids: impl IntoIterator<Item = Id>) -> Vec<(Point, u8)> {
    let mut cells = Vec::with_capacity(32);
    for id in ids {
        let corner = tiles.layout.tiles[id as usize].key.corner();
        let planes = tiles.state_planes(id);
        for (row, mut columns) in occupied(planes).rows().iter().copied().enumerate() {
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                let state =
                    if planes.len() == 1 { 1 } else { state_from_bits(tiles.bits_at(id, column, row)) };
                cells.push((Point::new(corner.x + column as i64, corner.y + row as i64), state));
                columns &= columns - 1;
            }
        }
    }
    cells
}

/// The inverse of [`state_to_bits`](crate::life::tree::state_to_bits).
fn state_from_bits(bits: u16) -> u8 {
    if bits < 2 { bits as u8 } else { (bits >> 1) as u8 + 1 }
}

/// The cells that are in any of a tile's planes.
#[inline(always)]
fn occupied(planes: &[Cells]) -> Cells {
    let mut occupied = planes[0];
    for plane in &planes[1..] {
        for (row, &cells) in plane.rows().iter().enumerate() {
            occupied.add_row(row, cells);
        }
    }
    occupied
}

#[inline(always)]
fn count(planes: &[Cells]) -> u32 {
    if let [only] = planes { only.count() } else { occupied(planes).count() }
}

#[inline(always)]
fn summarise(key: Key, planes: &[Cells]) -> TileSummary {
    let mut hasher = FxHasher::default();
    hasher.write_i64(key.x);
    hasher.write_i64(key.y);
    for cells in planes {
        // As bytes they are mixed far better than word by word.
        hasher.write(zerocopy::IntoBytes::as_bytes(cells.rows()));
    }
    TileSummary {
        is_current: true,
        is_counted: true,
        population: count(planes),
        hash: scrambled(hasher.finish()),
    }
}
