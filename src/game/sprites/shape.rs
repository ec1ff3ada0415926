//! The picture of one cell, which every cell's sprite tints.

use bevy::image::ImageSampler;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::screen::upload;
use crate::game::document::View;
use crate::life::{HEXAGON_RADIUS, Lattice};
use crate::picture::{cell_coverage, depth_in_hexagon};

/// The gap on each side of a hexagon, as a share of its width and at most in pixels.
const HEXAGON_GAP_SHARE: f64 = 0.06;
const LARGEST_HEXAGON_GAP: f64 = 0.75;

/// A cell at one zoom. It is redrawn for each so that it stays sharp.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellShape {
    lattice: Lattice,
    /// The cell's width in pixels.
    side: u32,
}

impl CellShape {
    pub fn of(view: &View) -> Self {
        Self { lattice: view.lattice(), side: view.cell_size().round() as u32 }
    }

    /// How far the picture reaches beyond the cell's box on each side, in pixels.
    pub fn overhang(self) -> DVec2 {
        match self.lattice {
            Lattice::Square => DVec2::ZERO,
            Lattice::Hexagonal => {
                DVec2::new(1.0, (f64::from(self.side) * (HEXAGON_RADIUS - 0.5)).ceil() + 1.0)
            }
        }
    }

    pub fn draw(self, images: &mut Assets<Image>, handle: &Handle<Image>) {
        let size = (self.overhang() * 2.0).as_uvec2() + self.side;
        let coverage = |x: u32, y: u32| match self.lattice {
            // The grid's lines cover the first row and column, so the shape is centred on the rest.
            Lattice::Square => cell_coverage(x.max(1) - 1, y.max(1) - 1, self.side - 1),
            Lattice::Hexagonal => {
                let from_centre = UVec2::new(x, y).as_dvec2() + 0.5 - size.as_dvec2() / 2.0;
                let width = f64::from(self.side);
                let depth = depth_in_hexagon(from_centre.into(), width);
                let gap = (width * HEXAGON_GAP_SHARE).min(LARGEST_HEXAGON_GAP);
                (depth + 0.5 - gap).clamp(0.0, 1.0) as f32
            }
        };
        let pixel = |index: u32| {
            let opacity = coverage(index % size.x, index / size.x).powi(2);
            [255, 255, 255, (opacity * 255.0) as u8]
        };
        // Hexagons do not lie on whole pixels.
        let sampler =
            if self.lattice == Lattice::Square { ImageSampler::nearest() } else { ImageSampler::linear() };
        upload(images, handle, size.x as usize, (0..size.x * size.y).map(pixel).collect(), sampler);
    }
}
