//! Computes the next generation of the patches that are awake, on one thread or many.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, PoisonError};

use fearless_simd::{Simd, prelude::*, u8x64, u16x16, u16x32};

use super::layout::{Cells, Id, NO_PATCH, Seen};
use crate::life::kernel::{Beside, Cpu, Lookup, with_simd};

/// The fewest patches that are worth handing to another thread, since all must meet after each generation.
pub(super) const PATCHES_FOR_A_THREAD: usize = 2048;

/// The patches that a step must wake but that do not exist yet: each as a patch, and a place in its [`Seen`].
pub(super) type Missing = Vec<(Id, usize)>;

/// A step of some patches, which are in rising order.
pub(super) struct Step<'a> {
    /// The array that is read.
    pub array: usize,
    pub cpu: Cpu,
    /// For the generation that is read.
    pub rule: &'a Lookup,
    pub now: &'a [Cells],
    pub seen: &'a [Seen],
    pub patches: &'a [Id],
    /// For every patch, a flag that is set if it can see a change.
    pub awake: &'a [AtomicU8],
    pub missing: &'a Mutex<Missing>,
    /// The other array, from the patch `first` on.
    pub next: &'a mut [Cells],
    pub first: Id,
}

impl Step<'_> {
    /// Halves the step until it is in about `parts` parts, which the current thread pool shares out.
    pub fn share(mut self, parts: usize) {
        if parts < 2 || self.patches.len() < 2 * PATCHES_FOR_A_THREAD {
            return self.run();
        }
        let (patches, later_patches) = self.patches.split_at(self.patches.len() / 2);
        let later_first = later_patches[0];
        let (next, later_next) = self.next.split_at_mut((later_first - self.first) as usize);
        let earlier = Step { patches, next, ..self };
        let later = Step { patches: later_patches, next: later_next, first: later_first, ..self };
        rayon::join(|| earlier.share(parts / 2), || later.share(parts / 2));
    }

    fn run(&mut self) {
        with_simd!(self.cpu, simd => match self.array {
            0 => self.run_in_pairs::<_, true>(simd),
            _ => self.run_in_pairs::<_, false>(simd),
        });
    }

    /// Two patches fill the widest vector.
    #[inline(always)]
    fn run_in_pairs<S: Simd, const IS_FORTH: bool>(&mut self, simd: S) {
        let Self { rule, now, seen, patches, first, awake, missing, .. } = *self;
        // With one length, one check of an id serves them all.
        let seen = &seen[..now.len()];
        let mut waker = Waker { awake: &awake[..now.len()], last: NO_PATCH, missing };
        let next = &mut *self.next;
        for pair in patches.chunks(2) {
            let [a, b] = [pair[0], pair[pair.len() - 1]];
            let seen = [seen[a as usize], seen[b as usize]];
            let upper = rows_around::<S, IS_FORTH>(simd, now, a, seen[0]);
            let lower = rows_around::<S, IS_FORTH>(simd, now, b, seen[1]);
            let rows =
                [combined(upper[0], lower[0]), combined(upper[1], lower[1]), combined(upper[2], lower[2])];
            let after = rule.next_of_middle(simd, rows);
            let places = [(a - first) as usize, (b - first) as usize];
            let before = load(simd, &next[places[0]]).combine(load(simd, &next[places[1]]));
            after.split().0.store_slice(&mut next[places[0]].0);
            after.split().1.store_slice(&mut next[places[1]].0);
            let changes = changes_of::<S, IS_FORTH>(after ^ before);
            waker.wake::<IS_FORTH>(a, seen[0], changes[0]);
            waker.wake::<IS_FORTH>(b, seen[1], changes[1]);
        }
    }
}

/// For each cell of a patch, the cell to its left and the one to its right.
type Sides<S> = [u16x16<S>; 2];

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &Cells) -> u16x16<S> {
    u16x16::from_slice(simd, &cells.0)
}

#[inline(always)]
fn combined<S: Simd>(a: Sides<S>, b: Sides<S>) -> Beside<S> {
    Beside { left: a[0].combine(b[0]), right: a[1].combine(b[1]) }
}

/// The rows above, at and below those of a patch in the other array.
#[inline(always)]
fn rows_around<S: Simd, const IS_FORTH: bool>(simd: S, now: &[Cells], id: Id, seen: Seen) -> [Sides<S>; 3] {
    let [beside, other, beside_other] = seen;
    let own = sides::<S, IS_FORTH>(simd, &now[id as usize], &now[beside as usize]);
    let other = sides::<S, IS_FORTH>(simd, &now[other as usize], &now[beside_other as usize]);
    if IS_FORTH {
        [own, from_row::<S, 1>(own, other), from_row::<S, 2>(own, other)]
    } else {
        [from_row::<S, 14>(other, own), from_row::<S, 15>(other, own), own]
    }
}

#[inline(always)]
fn sides<S: Simd, const IS_FORTH: bool>(simd: S, own: &Cells, beside: &Cells) -> Sides<S> {
    let own = load(simd, own);
    let beside = load(simd, beside);
    if IS_FORTH { [own, own >> 2 | beside << 14] } else { [own << 2 | beside >> 14, own] }
}

/// Sixteen rows of one patch and the one below it.
#[inline(always)]
fn from_row<S: Simd, const FIRST: usize>(upper: Sides<S>, lower: Sides<S>) -> Sides<S> {
    [upper[0].slide::<FIRST>(lower[0]), upper[1].slide::<FIRST>(lower[1])]
}

/// Where a patch has changed, with a bit for each half of each row.
#[derive(Clone, Copy)]
struct Changes {
    anywhere: u32,
    /// In the two columns that the patch beside it will see.
    at_the_side: u32,
}

#[inline(always)]
fn changes_of<S: Simd, const IS_FORTH: bool>(cells: u16x32<S>) -> [Changes; 2] {
    let seen_columns = if IS_FORTH { 0xC000 } else { 0x0003 };
    let anywhere = cells.bitcast::<u8x64<S>>().simd_ne(0).to_bitmask();
    let at_the_side = (cells & seen_columns).bitcast::<u8x64<S>>().simd_ne(0).to_bitmask();
    [
        Changes { anywhere: anywhere as u32, at_the_side: at_the_side as u32 },
        Changes { anywhere: (anywhere >> 32) as u32, at_the_side: (at_the_side >> 32) as u32 },
    ]
}

/// Where one thread wakes patches.
struct Waker<'a> {
    awake: &'a [AtomicU8],
    /// The last patch that it has woken. Waking that again is quicker than a jump over a patch that should sleep.
    last: Id,
    missing: &'a Mutex<Missing>,
}

impl Waker<'_> {
    /// Wakes the patches that will see these changes in the next step. They are those that this one has seen.
    #[inline(always)]
    fn wake<const IS_FORTH: bool>(&mut self, id: Id, seen: Seen, Changes { anywhere, at_the_side }: Changes) {
        let seen_rows = if IS_FORTH { 0xF000_0000 } else { 0x0000_000F };
        let reaches = [at_the_side, anywhere & seen_rows, at_the_side & seen_rows];
        self.last = self.wake_if_any(anywhere, id);
        let mut unseen = 0;
        for (changes, neighbour) in reaches.into_iter().zip(seen) {
            self.wake_if_any(changes, neighbour);
            unseen |= select_unpredictable(neighbour == NO_PATCH, changes, 0);
        }
        if unseen != 0 {
            note_missing(id, reaches, self.missing);
        }
    }

    #[inline(always)]
    fn wake_if_any(&self, changes: u32, id: Id) -> Id {
        let woken = select_unpredictable(changes != 0, id, self.last);
        self.awake[woken as usize].store(1, Ordering::Relaxed);
        woken
    }
}

#[cold]
fn note_missing(id: Id, reaches: [u32; 3], missing: &Mutex<Missing>) {
    let directions = (0..3).filter(|&direction| reaches[direction] != 0);
    missing
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .extend(directions.map(|direction| (id, direction)));
}
