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
    /// The corners of what it was made to fit. A window can fit that more closely than by a power of two.
    pub fitted: Option<[Point; 2]>,
}

impl ScriptView {
    /// A view that was not made to fit anything.
    pub const fn new(centre: Point, magnification: i32) -> Self {
        Self { centre, magnification, fitted: None }
    }

    /// The view of a new pattern.
    pub(super) const fn close_to(centre: Point) -> Self {
        Self::new(centre, CLOSEST - 1)
    }

    /// The closest view that shows all of `area` in so many pixels.
    pub(super) fn fitting(area: Rect, pixels: [u32; 2]) -> Self {
        let shows_all = |&magnification: &i32| {
            Self::new(area.centre(), magnification).visible(pixels).covers(area.grown(1))
        };
        let magnification = (FARTHEST..=CLOSEST).rev().find(shows_all).unwrap_or(FARTHEST);
        Self { centre: area.centre(), magnification, fitted: Some([area.min(), area.max()]) }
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
