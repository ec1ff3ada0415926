//! Stars, drawn as shapes so that they are sharp at any size.

use std::f32::consts::TAU;

use bevy_egui::egui::{Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::Game;

/// Three stars about `centre`, of which `filled` are. A fraction is a star that is still growing.
pub(super) fn paint_row(painter: &Painter, game: &Game, centre: Pos2, radius: f32, filled: f32) {
    for place in [0.0, 1.0, 2.0] {
        let centre = centre + vec2((place - 1.0) * radius * 2.3, 0.0);
        let outline = game.palette.outline.towards(game.palette.quiet_text, 0.5);
        painter.add(Shape::closed_line(corners(centre, radius), Stroke::new(1.0, outline)));
        let grown = (filled - place).clamp(0.0, 1.0);
        if grown > 0.0 {
            let corners = corners(centre, radius * grown);
            let mut mesh = Mesh::default();
            corners
                .iter()
                .chain([&centre])
                .for_each(|&corner| mesh.colored_vertex(corner, game.palette.gold.into()));
            (0..10).for_each(|corner| mesh.add_triangle(corner, (corner + 1) % 10, 10));
            painter.add(mesh);
            painter.add(Shape::closed_line(corners, Stroke::new(1.2, game.palette.gold)));
        }
    }
}

fn corners(centre: Pos2, radius: f32) -> Vec<Pos2> {
    let corner =
        |index: usize| Vec2::angled(TAU * (index as f32 / 10.0 - 0.25)) * radius * [1.0, 0.48][index % 2];
    (0..10).map(|index| centre + corner(index)).collect()
}
