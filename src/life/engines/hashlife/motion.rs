//! Which squares merely move.
//!
//! A base square has a velocity if its middle after 16 generations is its own cells, shifted. A larger square has
//! those that all nine of its overlapping halves have, and then by induction it is a shift for as long as it can be
//! followed.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::known::Known;
use super::shape::{BASE_LEVEL, leaf_plane};
use super::squares::{EMPTY, Id, LeafPlane};
use super::walk::{Unfinished, Walk};
use crate::life::kernel::{Kernel, Span, with_simd};
use crate::life::tree::Plane;

/// In cells for each four generations: standing still, and then those of gliders and of the standard spaceships.
/// Those from [`SECOND_LAYER`] on are the opposites of the four before.
pub(super) const VELOCITIES: [(i32, i32); 9] =
    [(0, 0), (1, 1), (-1, 1), (0, 2), (2, 0), (-1, -1), (1, -1), (0, -2), (-2, 0)];
pub(super) const SECOND_LAYER: usize = 5;

/// Half of the generations that a base square can be followed for.
pub(super) const HALFWAY: u32 = 8;

/// A set of [`VELOCITIES`].
pub(super) type Motion = u16;
pub(super) const STILL: Motion = 1;
const ANY_MOTION: Motion = (1 << VELOCITIES.len()) - 1;

/// The velocities of a base square, given its cells now and its `middle` 16 generations on.
#[inline(always)]
fn motion_between(now: &Plane, middle: LeafPlane) -> Motion {
    let mut motion = 0;
    for (index, velocity) in VELOCITIES.into_iter().enumerate() {
        motion |= Motion::from(middle_once_moved(now, velocity) == middle) << index;
    }
    motion
}

/// The middle of a base square after its cells have moved at this velocity for 16 generations.
#[inline(always)]
fn middle_once_moved(cells: &Plane, (dx, dy): (i32, i32)) -> LeafPlane {
    leaf_plane(cells, (16 - 4 * dx) as usize, (16 - 4 * dy) as usize)
}

#[inline(always)]
pub(super) fn evolved(kernel: &Kernel, cells: &Plane, generations: u32) -> Plane {
    let mut window = *cells;
    kernel.evolve_top(&mut window, 8, Span { starts_odd: false, generations });
    window
}

/// The middle of a base square 16 generations on, from its cells `halfway` there, of which eight rows at each end are
/// spoilt already.
#[inline(always)]
pub(super) fn middle_at_the_end(kernel: &Kernel, halfway: &Plane) -> LeafPlane {
    let mut window = [0; 64];
    window[..48].copy_from_slice(&halfway[8..56]);
    kernel.evolve_top(&mut window, 6, Span { starts_odd: false, generations: HALFWAY });
    leaf_plane(&window, 16, 8)
}

/// The cells around which everything within two cells has moved by `velocity` when it is `halfway`, in the 32 rows from
/// `top` on. It depends on nothing further off, so a spaceship that lies across two leaves goes to one layer whole.
#[inline(always)]
pub(super) fn travellers(now: &Plane, halfway: &Plane, (dx, dy): (i32, i32), top: usize) -> [u64; 32] {
    let mut differs = [0; 36];
    let later = &halfway[(top as i32 - 2 + 2 * dy) as usize..];
    for ((differs, now), later) in differs.iter_mut().zip(&now[top - 2..]).zip(later) {
        *differs = now ^ if dx < 0 { later << (-2 * dx) } else { later >> (2 * dx) };
    }
    let mut travellers = [0; 32];
    for (row, travellers) in travellers.iter_mut().enumerate() {
        let wrong = differs[row] | differs[row + 1] | differs[row + 2] | differs[row + 3] | differs[row + 4];
        let near = wrong | wrong << 1 | wrong >> 1;
        *travellers = now[top + row] & !(near << 1 | near >> 1);
    }
    travellers
}

/// What the [`travellers`] bring to the middle of a base square in 16 generations.
#[inline(always)]
pub(super) fn arrivals(now: &Plane, halfway: &Plane, (dx, dy): (i32, i32)) -> LeafPlane {
    leaf_plane(&travellers(now, halfway, (dx, dy), (16 - 4 * dy) as usize), (16 - 4 * dx) as usize, 0)
}

impl Walk<'_, '_> {
    #[inline(always)]
    pub fn motion(&mut self, square: Id, level: u32) -> Result<Motion, Unfinished> {
        if square == EMPTY {
            return Ok(ANY_MOTION);
        }
        match Known(self.squares.known(square).load(Acquire)).motion() {
            Some(motion) => Ok(motion),
            None => self.find_motion(square, level),
        }
    }

    #[inline(never)]
    fn find_motion(&mut self, square: Id, level: u32) -> Result<Motion, Unfinished> {
        self.count_results(1)?;
        let mut motion = ANY_MOTION;
        if level == BASE_LEVEL {
            motion = self.motion_of_base(square);
        } else {
            // The quarters come first, since they often rule out all motion with no new square.
            let quarters = self.squares.quarters(square);
            motion = self.common_motion(&quarters, level - 1, motion)?;
            if motion != 0 {
                self.check_room()?;
                let nine = self.squares.nine(quarters);
                motion = self.common_motion(&nine, level - 1, motion)?;
            }
        }
        let word = self.squares.known(square);
        word.store(Known(word.load(Acquire)).with_motion(motion).0, Release);
        Ok(motion)
    }

    fn motion_of_base(&self, square: Id) -> Motion {
        let kernel = self.stride.kernel;
        with_simd!(kernel.cpu, _ => {
            let now = self.squares.cells_of(square);
            motion_between(&now, middle_at_the_end(kernel, &evolved(kernel, &now, HALFWAY)))
        })
    }

    fn common_motion(
        &mut self,
        squares: &[Id],
        level: u32,
        mut motion: Motion,
    ) -> Result<Motion, Unfinished> {
        for &square in squares {
            if motion != 0 {
                motion &= self.motion(square, level)?;
            }
        }
        Ok(motion)
    }
}
