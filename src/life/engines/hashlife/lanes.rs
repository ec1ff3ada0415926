//! The lanes along which a square's cells travel. Two layers whose lanes are clear of each other never meet.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::motion::{Motion, SECOND_LAYER, STILL};
use super::shape::BASE_LEVEL;
use super::squares::{EMPTY, Id, LeafPlane, memo_quarters};
use super::walk::{Unfinished, Walk};
use crate::life::tree::Plane;

/// Lanes of larger squares would not fit in their numbers.
pub(super) const HIGHEST_LEVEL_WITH_LANES: u32 = 28;
/// The kind of a memo that holds lanes. Those below it are the tags of strides.
const LANES: u32 = 1 << 16;
const IS_KNOWN: u64 = 1 << 32;

/// A direction of travel, and so a way to number the lanes that lie side by side along it.
#[derive(Clone, Copy)]
pub(super) struct Axis(usize);

impl Axis {
    /// The axes along which both of these move, if they move at all.
    pub fn shared_by(first: Motion, second: Motion) -> impl Iterator<Item = Self> {
        let along = |axis: &usize| STILL | 1 << axis | 1 << (axis + 4);
        (1..SECOND_LAYER).filter(move |axis| first & along(axis) != 0 && second & along(axis) != 0).map(Self)
    }

    fn weights(self) -> LaneWeights {
        const WEIGHTS: [LaneWeights; 4] = [
            LaneWeights { across: 1, down: -1 },
            LaneWeights { across: 1, down: 1 },
            LaneWeights { across: 1, down: 0 },
            LaneWeights { across: 0, down: 1 },
        ];
        WEIGHTS[self.0 - 1]
    }

    /// Cells whose lanes differ by more than this have no neighbour in common.
    fn reach(self) -> i32 {
        let LaneWeights { across, down } = self.weights();
        2 * (across.abs() + down.abs())
    }
}

/// What a cell's x and y count for in the number of its lane.
#[derive(Clone, Copy)]
struct LaneWeights {
    across: i32,
    down: i32,
}

/// A band of lanes: the first and the last, counted from a square's top left corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Band {
    first: i32,
    last: i32,
}

impl Band {
    /// The first lane's sign bit is flipped, so that no band's word is 0.
    fn to_word(self) -> u64 {
        u64::from((self.first ^ i32::MIN) as u32) << 32 | u64::from(self.last as u32)
    }

    fn from_word(word: u64) -> Self {
        Self { first: (word >> 32) as i32 ^ i32::MIN, last: word as i32 }
    }
}

/// Up to 16 bands in rising order, which cover all the lanes in use. They are stored as if they were a leaf, so
/// equal ones are kept once.
#[derive(Clone, Copy)]
pub(super) struct Lanes(LeafPlane);

impl Lanes {
    /// Joins the bands across ever wider gaps, until there are few enough.
    fn covering(bands: &mut Vec<Band>, axis: Axis) -> Self {
        let mut words = [0; 16];
        let mut least_gap = 2 * axis.reach();
        bands.sort_unstable();
        loop {
            bands.dedup_by(|next, kept| {
                let is_near = next.first.saturating_sub(kept.last) <= least_gap;
                kept.last = if is_near { kept.last.max(next.last) } else { kept.last };
                is_near
            });
            if bands.len() <= words.len() {
                break;
            }
            least_gap = least_gap.saturating_mul(2);
        }
        for (word, band) in words.iter_mut().zip(&*bands) {
            *word = band.to_word();
        }
        Self(words)
    }

    fn bands(&self) -> impl Iterator<Item = Band> {
        self.0.iter().take_while(|&&word| word != 0).map(|&word| Band::from_word(word))
    }

    /// Whether no cell in these lanes can affect one in the others.
    pub fn are_clear_of(&self, other: &Self, axis: Axis) -> bool {
        let is_clear = |ours: Band, theirs: Band| {
            ours.last + axis.reach() < theirs.first || theirs.last + axis.reach() < ours.first
        };
        self.bands().all(|ours| other.bands().all(|theirs| is_clear(ours, theirs)))
    }
}

/// Adds the bands of lanes in which a base square has these cells.
fn add_bands_of(cells: &Plane, axis: Axis, bands: &mut Vec<Band>) {
    let LaneWeights { across, down } = axis.weights();
    // A bit for each lane. Lane 0 is at `origin`, which leaves room for any negative ones.
    let origin = if down < 0 { 63 } else { 0 };
    let mut lanes = 0_u128;
    for (y, &row) in (0..).zip(cells) {
        let lanes_of_row = if across == 0 { u64::from(row != 0) } else { row };
        lanes |= u128::from(lanes_of_row) << (down * y + origin);
    }
    while lanes != 0 {
        let first = lanes.trailing_zeros();
        let end = first + (lanes >> first).trailing_ones();
        bands.push(Band { first: first as i32 - origin, last: end as i32 - 1 - origin });
        lanes &= u128::MAX.unbounded_shl(end);
    }
}

impl Walk<'_, '_> {
    /// The lanes of a square that stands still or moves along `axis`.
    pub fn lanes(&mut self, square: Id, level: u32, axis: Axis) -> Result<Lanes, Unfinished> {
        let [leaf] = self.leaves_of_lanes([square], level, axis)?;
        Ok(Lanes(self.squares.cells(leaf, 0)))
    }

    /// The leaves that hold the lanes of these squares.
    fn leaves_of_lanes<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        axis: Axis,
    ) -> Result<[Id; N], Unfinished> {
        self.check_room()?;
        let mut memos = [[EMPTY; 4]; N];
        for (memo, square) in memos.iter_mut().zip(squares) {
            *memo = memo_quarters([square, axis.0 as Id], LANES);
        }
        let memos = self.squares.branches(memos);
        let mut leaves = [EMPTY; N];
        for index in 0..N {
            let memo = self.squares.known(memos[index]);
            let mut known = memo.load(Acquire);
            if known < IS_KNOWN {
                known = IS_KNOWN | u64::from(self.find_lanes(squares[index], level, axis)?);
                memo.store(known, Release);
            }
            leaves[index] = known as Id;
            self.squares.prefetch_leaf(leaves[index], size_of::<Lanes>() / size_of::<u64>());
        }
        Ok(leaves)
    }

    #[inline(never)]
    fn find_lanes(&mut self, square: Id, level: u32, axis: Axis) -> Result<Id, Unfinished> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        self.count_results(1)?;
        let mut bands = Vec::with_capacity(32);
        if level == BASE_LEVEL {
            add_bands_of(&self.envelope(square), axis, &mut bands);
        } else {
            let LaneWeights { across, down } = axis.weights();
            let nine = self.squares.nine(self.squares.quarters(square));
            for (index, leaf) in (0..).zip(self.leaves_of_lanes(nine, level - 1, axis)?) {
                let offset = (across * (index % 3) + down * (index / 3)) << (level - 2);
                let lanes = Lanes(self.squares.cells(leaf, 0));
                bands.extend(
                    lanes.bands().map(|band| Band { first: band.first + offset, last: band.last + offset }),
                );
            }
        }
        self.check_room()?;
        Ok(self.squares.leaf(&Lanes::covering(&mut bands, axis).0))
    }

    /// Every cell of a base square that is known to be alive at some time in the next 16 generations.
    fn envelope(&self, square: Id) -> Plane {
        self.stride.kernel.envelope(&self.squares.cells_of(square), 15)
    }
}
