//! A small square of a board, in the colours that the board would give it.

use bevy_egui::egui::{Mesh, Rect, Ui, Vec2, vec2};

use crate::game::panel::Context;
use crate::life::{self, Grid, Lattice};
use crate::picture::Raster;

pub(super) fn paint(ui: &Ui, cx: &Context, frame: Rect, grid: &Grid, area: life::Rect) {
    let raster = Raster::new(grid, area, 0, &[], cx.palette);
    let lattice = Lattice::of(grid.rule());
    let columns = raster.columns as f64;
    let mut mesh = Mesh::default();
    let dot = Vec2::splat(frame.width() / columns as f32);
    for (index, &number) in raster.numbers.iter().enumerate().filter(|&(_, &number)| number != 0) {
        let column = (index % raster.columns) as f64;
        let row = (index / raster.columns) as f64;
        // Rows of hexagons are each shifted by half a cell, and wrap round to fill the square.
        let across = (lattice.displacement([column, row - columns / 2.0])[0]).rem_euclid(columns);
        let corner = frame.min + vec2(across as f32, row as f32) * dot;
        mesh.add_colored_rect(
            Rect::from_min_size(corner, dot).intersect(frame),
            raster.colours[usize::from(number)].into(),
        );
    }
    ui.painter().add(mesh);
}
