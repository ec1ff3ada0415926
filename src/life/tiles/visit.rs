//! Computes the next state of the tiles that are awake, on one thread or many.

use fearless_simd::{Simd, dispatch};

use super::tile::{Cells, Places};
use super::{Id, Layout};
use crate::life::Topology;
use crate::life::kernel::{Kernel, Span, Window};
use crate::life::tree::Plane;

/// The fewest tiles that are worth handing to another thread.
pub(super) const TILES_FOR_A_THREAD: usize = 64;

/// Everything that a step reads.
pub(super) struct Visit<'a> {
    pub kernel: &'a Kernel,
    pub layout: &'a Layout,
    pub now: &'a [Cells],
    pub span: Span,
}

/// Some tiles in rising order, and where their results go.
pub(super) struct Batch<'a> {
    pub tiles: &'a [Id],
    pub changes: &'a mut [Places],
    /// The next state of the tiles from `first` on.
    pub next: &'a mut [Cells],
    pub first: Id,
}

impl Visit<'_> {
    /// Halves the batch until it is in about `parts` parts, which the current thread pool shares out.
    pub fn share(&self, batch: Batch<'_>, parts: usize) {
        if parts < 2 || batch.tiles.len() < 2 * TILES_FOR_A_THREAD {
            return self.run(batch);
        }
        let (tiles, later_tiles) = batch.tiles.split_at(batch.tiles.len() / 2);
        let (changes, later_changes) = batch.changes.split_at_mut(tiles.len());
        let (next, later_next) =
            batch.next.split_at_mut((later_tiles[0] - batch.first) as usize * self.kernel.planes());
        let later =
            Batch { tiles: later_tiles, changes: later_changes, next: later_next, first: later_tiles[0] };
        let earlier = Batch { tiles, changes, next, first: batch.first };
        rayon::join(|| self.share(earlier, parts / 2), || self.share(later, parts / 2));
    }

    fn run(&self, batch: Batch<'_>) {
        let mut window = Window::default();
        // With one plane as a constant, the loops over planes vanish.
        dispatch!(self.kernel.simd, simd => match self.kernel.planes() {
            1 => self.run_in(simd, batch, &mut window.0[..1]),
            planes => self.run_in(simd, batch, &mut window.0[..planes]),
        });
    }

    #[inline(always)]
    fn run_in(&self, simd: impl Simd, batch: Batch<'_>, window: &mut [Plane]) {
        let planes = window.len();
        let walled = self.layout.edges.topology() == Topology::Box;
        for (&id, changes) in batch.tiles.iter().zip(batch.changes) {
            let tile = &self.layout.tiles[id as usize];
            for (index, plane) in window.iter_mut().enumerate() {
                let cells = |id: Id| &self.now[id as usize * planes + index];
                let mut around = [cells(id); 8];
                for (slot, &neighbour) in around.iter_mut().zip(&tile.around) {
                    *slot = cells(neighbour);
                }
                cells(id).gather(simd, around, plane);
                for patch in tile.seam.iter().flat_map(|seam| &seam.patches) {
                    patch.apply(cells(self.layout.find(patch.source)), plane);
                }
            }
            let inside = tile.seam.as_ref().map(|seam| &seam.inside);
            self.kernel.evolve(window, self.span, inside.filter(|_| walled));
            *changes = 0;
            for (index, plane) in window.iter_mut().enumerate() {
                if let Some(inside) = inside {
                    plane.iter_mut().zip(inside).for_each(|(row, inside)| *row &= inside);
                }
                let next = &mut batch.next[(id - batch.first) as usize * planes + index];
                next.scatter(plane);
                *changes |= self.now[id as usize * planes + index].differences(plane);
            }
        }
    }
}
