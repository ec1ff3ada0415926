//! Stars, drawn as shapes so that they are sharp at any size.

use std::f32::consts::TAU;

use bevy_egui::egui::{Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::game::theme::size;
use crate::picture::Palette;

/// Five tips and the five notches between them.
const CORNERS: u32 = 10;
/// As a share of the radius at the tips.
const NOTCH_RADIUS: f32 = 0.48;
/// From one star's centre to the next, in radii.
const SPACING: f32 = 2.3;
const OUTLINE_TINT: f32 = 0.5;

/// The stars in a row, which is the most that a level awards.
pub const COUNT: usize = 3;

/// Paints a row of stars around `centre` and fills the first `filled`. A fraction fills part of a star.
pub fn paint_row(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32, filled: f32) {
    let middle = (COUNT - 1) as f32 / 2.0;
    for place in (0..COUNT).map(|place| place as f32) {
        let centre = centre + vec2((place - middle) * radius * SPACING, 0.0);
        let outline = palette.outline.towards(palette.quiet_text, OUTLINE_TINT);
        painter.add(Shape::closed_line(corners(centre, radius), Stroke::new(size::LINE_THIN, outline)));
        let grown = (filled - place).clamp(0.0, 1.0);
        if grown > 0.0 {
            let corners = corners(centre, radius * grown);
            let mut mesh = Mesh::default();
            for &corner in &corners {
                mesh.colored_vertex(corner, palette.gold.into());
            }
            mesh.colored_vertex(centre, palette.gold.into());
            for corner in 0..CORNERS {
                mesh.add_triangle(corner, (corner + 1) % CORNERS, CORNERS);
            }
            painter.add(mesh);
            painter.add(Shape::closed_line(corners, Stroke::new(size::LINE_CURVE, palette.gold)));
        }
    }
}

fn corners(centre: Pos2, radius: f32) -> Vec<Pos2> {
    // Starting a quarter turn back puts the first tip at the top.
    let corner = |index: u32| {
        let direction = Vec2::angled(TAU * (index as f32 / CORNERS as f32 - 0.25));
        let share = if index.is_multiple_of(2) { 1.0 } else { NOTCH_RADIUS };
        direction * radius * share
    };
    (0..CORNERS).map(|index| centre + corner(index)).collect()
}
