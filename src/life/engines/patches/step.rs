//! Computes the next generation of the patches that are awake, on one thread or many.

use fearless_simd::{Simd, prelude::*, u8x64, u16x16, u16x32};

use super::layout::{Cells, Id, Seen};
use crate::life::kernel::{Beside, Circuit, CircuitLoop, Kernel};

/// The fewest patches that are worth handing to another thread.
pub(super) const PATCHES_FOR_A_THREAD: usize = 256;

/// Which patches can see that one has changed: itself as the lowest bit, and then those of its [`Seen`].
pub(super) type Watchers = u8;
pub(super) const ALL_WATCHERS: Watchers = 0b1111;

/// A step of some patches, which are in rising order.
pub(super) struct Step<'a> {
    /// The array that is read.
    pub array: usize,
    /// 1 if the generation that is read is odd.
    pub parity: usize,
    pub now: &'a [Cells],
    pub seen: &'a [Seen],
    pub patches: &'a [Id],
    /// For each of those patches.
    pub watchers: &'a mut [Watchers],
    /// The other array, from the patch `first` on.
    pub next: &'a mut [Cells],
    pub first: Id,
}

impl Step<'_> {
    /// Halves the step until it is in about `parts` parts, which the current thread pool shares out.
    pub fn share(mut self, kernel: &Kernel, parts: usize) {
        if parts < 2 || self.patches.len() < 2 * PATCHES_FOR_A_THREAD {
            return kernel.run(&mut self);
        }
        let (patches, later_patches) = self.patches.split_at(self.patches.len() / 2);
        let later_first = later_patches[0];
        let (watchers, later_watchers) = self.watchers.split_at_mut(patches.len());
        let (next, later_next) = self.next.split_at_mut((later_first - self.first) as usize);
        let earlier = Step { patches, watchers, next, ..self };
        let later =
            Step { patches: later_patches, watchers: later_watchers, next: later_next, first: later_first, ..self };
        rayon::join(|| earlier.share(kernel, parts / 2), || later.share(kernel, parts / 2));
    }

    /// Two patches fill the widest vector.
    #[inline(always)]
    fn run_in_pairs<S: Simd, const IS_FORTH: bool>(&mut self, simd: S, circuit: &impl Circuit) {
        let Self { now, seen, patches, first, .. } = *self;
        let watchers = &mut self.watchers[..patches.len()];
        let next = &mut *self.next;
        for upper in (0..patches.len()).step_by(2) {
            let lower = (upper + 1).min(patches.len() - 1);
            let pair = [patches[upper], patches[lower]];
            let a = rows_around::<S, IS_FORTH>(simd, now, pair[0], seen[pair[0] as usize]);
            let b = rows_around::<S, IS_FORTH>(simd, now, pair[1], seen[pair[1] as usize]);
            let rows = [combined(a[0], b[0]), combined(a[1], b[1]), combined(a[2], b[2])];
            let after = circuit.next_of_middle(simd, rows);
            let places = [(pair[0] - first) as usize, (pair[1] - first) as usize];
            let before = load(simd, &next[places[0]]).combine(load(simd, &next[places[1]]));
            let (a, b) = after.split();
            a.store_slice(&mut next[places[0]].0);
            b.store_slice(&mut next[places[1]].0);
            [watchers[upper], watchers[lower]] = watchers_of::<S, IS_FORTH>(after ^ before);
        }
    }
}

impl CircuitLoop for Step<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, circuits: &[impl Circuit; 2]) {
        let circuit = &circuits[self.parity];
        if self.array == 0 {
            self.run_in_pairs::<S, true>(simd, circuit);
        } else {
            self.run_in_pairs::<S, false>(simd, circuit);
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

/// In the next step, the other patches see the last two rows and columns, or on the way back the first two.
#[inline(always)]
fn watchers_of<S: Simd, const IS_FORTH: bool>(changes: u16x32<S>) -> [Watchers; 2] {
    let columns = if IS_FORTH { 0xC000 } else { 0x0003 };
    // These have a bit for each byte, which is half a row.
    let rows = if IS_FORTH { 0xF000_0000 } else { 0x0000_000F };
    let anywhere = changes.bitcast::<u8x64<S>>().simd_ne(0).to_bitmask();
    let at_the_side = (changes & columns).bitcast::<u8x64<S>>().simd_ne(0).to_bitmask();
    let of_patch = |anywhere: u32, at_the_side: u32| {
        u8::from(anywhere != 0)
            | u8::from(at_the_side != 0) << 1
            | u8::from(anywhere & rows != 0) << 2
            | u8::from(at_the_side & rows != 0) << 3
    };
    [of_patch(anywhere as u32, at_the_side as u32), of_patch((anywhere >> 32) as u32, (at_the_side >> 32) as u32)]
}
