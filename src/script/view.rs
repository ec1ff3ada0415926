//! A view in Golly's terms: a middle cell, and a scale that is a power of two.

use serde::{Deserialize, Serialize};

use crate::life::{Point, Rect};

pub const CLOSEST: i32 = 5;
pub const FARTHEST: i32 = -62;

/// What a layer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptView {
    /// The cell in the middle.
    pub centre: Point,
    /// A cell is 2 to this power pixels wide.
    pub magnification: i32,
}

impl ScriptView {
    /// The view of a new pattern.
    pub(super) const fn close_to(centre: Point) -> Self {
        Self { centre, magnification: CLOSEST - 1 }
    }

    /// The closest view that shows all of `area` in so many pixels.
    pub(super) fn fitting(area: Rect, pixels: [u32; 2]) -> Self {
        let mut views =
            (FARTHEST..=CLOSEST).rev().map(|magnification| Self { centre: area.centre(), magnification });
        let farthest = Self { centre: area.centre(), magnification: FARTHEST };
        views.find(|view| view.visible(pixels).covers(area.grown(1))).unwrap_or(farthest)
    }

    /// The cells that are in sight.
    pub(super) fn visible(self, pixels: [u32; 2]) -> Rect {
        let [across, down] = pixels.map(|side| self.cells_in(side) / 2);
        Rect::spanning(self.centre.offset(-across, -down), self.centre.offset(across - 1, down - 1))
    }

    /// How many cells lie side by side in so many pixels.
    pub(super) fn cells_in(self, pixels: u32) -> i64 {
        (f64::from(pixels) / 2_f64.powi(self.magnification)) as i64
    }
}
