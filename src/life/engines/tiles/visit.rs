//! Computes the next state of the tiles that are awake, on one thread or many.

use fearless_simd::Simd;

use super::layout::{Id, Layout};
use super::tile::{Cells, Changes, STRIPS, Strips};
use crate::life::edges::Topology;
use crate::life::kernel::{Kernel, Span, Window, with_simd};
use crate::life::tree::Plane;

/// The fewest tiles that are worth handing to another thread.
pub(super) const TILES_FOR_A_THREAD: usize = 32;

/// A window for a rule with two states, which is quicker to clear than a whole one.
#[repr(align(64))]
struct OnePlane([Plane; 1]);

/// Everything that a step reads.
pub(super) struct Visit<'a> {
    pub kernel: &'a Kernel,
    pub layout: &'a Layout,
    pub now: &'a [Cells],
    pub span: Span,
}

/// Some tiles in rising order, and where their results go.
pub(super) struct Batch<'a> {
    pub tiles: &'a [(Id, Strips)],
    pub changes: &'a mut [Changes],
    /// The next state of the tiles from `first` on.
    pub next: &'a mut [Cells],
    /// Where to note the cells that have been alive, for all the tiles. Such a batch is not shared.
    pub trail: Option<&'a mut [Cells]>,
    pub first: Id,
}

impl Batch<'_> {
    /// The batch must keep no trail.
    fn halves(self, planes: usize) -> (Self, Self) {
        let half = self.tiles.len() / 2;
        let later_first = self.tiles[half].0;
        let (changes, later_changes) = self.changes.split_at_mut(half);
        let (next, later_next) = self.next.split_at_mut((later_first - self.first) as usize * planes);
        let earlier = Self { tiles: &self.tiles[..half], changes, next, trail: None, first: self.first };
        let later = Self {
            tiles: &self.tiles[half..],
            changes: later_changes,
            next: later_next,
            trail: None,
            first: later_first,
        };
        (earlier, later)
    }
}

impl Visit<'_> {
    /// Halves the batch until it is in about `parts` parts, which the current thread pool shares out.
    pub fn share(&self, batch: Batch<'_>, parts: usize) {
        if parts < 2 || batch.trail.is_some() || batch.tiles.len() < 2 * TILES_FOR_A_THREAD {
            return self.run(batch);
        }
        let (earlier, later) = batch.halves(self.kernel.planes());
        rayon::join(|| self.share(earlier, parts / 2), || self.share(later, parts / 2));
    }

    fn run(&self, mut batch: Batch<'_>) {
        // With one plane as a constant, the loops over planes vanish.
        with_simd!(self.kernel.cpu, simd => match self.kernel.planes() {
            1 => self.run_in(simd, &mut batch, &mut OnePlane([[0; 64]]).0),
            planes => self.run_in(simd, &mut batch, &mut Window::default().0[..planes]),
        });
    }

    #[inline(always)]
    fn run_in(&self, simd: impl Simd, batch: &mut Batch<'_>, window: &mut [Plane]) {
        let planes = window.len();
        let has_walls = self.layout.edges.topology() == Topology::Box;
        for (&(id, awake), changes) in batch.tiles.iter().zip(&mut *batch.changes) {
            let tile = &self.layout.tiles[id as usize];
            let is_plain = planes == 1 && tile.seam.is_none();
            // The strips that sleep are the same in both arrays already.
            let strips = if is_plain {
                awake.trailing_zeros() as usize..awake.ilog2() as usize + 1
            } else {
                0..STRIPS
            };
            for (index, plane) in window.iter_mut().enumerate() {
                let cells = |id: Id| &self.now[id as usize * planes + index];
                let mut around = [cells(id); 8];
                for (slot, &neighbour) in around.iter_mut().zip(&tile.around) {
                    *slot = cells(neighbour);
                }
                cells(id).gather(simd, around, strips.clone(), plane);
                for patch in tile.seam.iter().flat_map(|seam| &seam.patches) {
                    patch.apply(cells(self.layout.find(patch.source)), plane);
                }
            }
            let inside = tile.seam.as_ref().map(|seam| &seam.inside);
            // Across a seam the cells beyond the edge are real, but beyond a wall they must stay empty.
            let on_board = if has_walls { inside } else { None };
            if let Some(trail) = &mut batch.trail {
                let mut ever = self.kernel.evolve_with_trail(window, self.span, on_board);
                if let Some(inside) = inside {
                    keep_only(&mut ever, inside);
                }
                trail[id as usize].add(&ever, strips.clone());
            } else if is_plain {
                self.kernel.evolve_top(&mut window[0], strips.len() + 2, self.span);
            } else {
                self.kernel.evolve(window, self.span, on_board);
            }
            *changes = Changes::default();
            for (index, plane) in window.iter_mut().enumerate() {
                if let Some(inside) = inside {
                    keep_only(plane, inside);
                }
                let next = &mut batch.next[(id - batch.first) as usize * planes + index];
                let earlier = &self.now[id as usize * planes + index];
                next.scatter(simd, plane, strips.clone(), earlier, self.span.generations, changes);
            }
        }
    }
}

#[inline(always)]
fn keep_only(plane: &mut Plane, mask: &Plane) {
    for (row, mask) in plane.iter_mut().zip(mask) {
        *row &= mask;
    }
}
