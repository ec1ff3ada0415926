//! A script's arrows and polygons.

use bevy_egui::egui::{Mesh, Pos2, Shape, Stroke};

use crate::format::Outline;
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::size;
use crate::game::theme::style::translucent;

const MOST_SHAPES: usize = 2000;
const MOST_CORNERS: usize = 1000;
const FILL_OPACITY: f32 = 0.06;
/// An arrowhead's sides, as a share of the arrow's length, and at most in points.
const HEAD_SHARE: f32 = 0.3;
const LONGEST_HEAD: f32 = 14.0;

pub fn show(cells: &CellPainter, cx: &Context) {
    let stroke = Stroke::new(size::LINE_THICK, cx.palette.gold);
    for shape in cx.board.script().shapes.iter().take(MOST_SHAPES) {
        let Some(points) = shape.points_at(cx.board.grid().generation()) else { continue };
        let points: Vec<Pos2> =
            points.take(MOST_CORNERS).map(|steps| cells.point(cx.board.label_origin(), steps)).collect();
        match shape.outline {
            Outline::Arrow => {
                let head = (points[0].distance(points[1]) * HEAD_SHARE).min(LONGEST_HEAD);
                cells.painter.line_segment([points[0], points[1]], stroke);
                cells.arrowhead([points[0], points[1]], head, stroke);
            }
            Outline::Line => {
                cells.painter.add(Shape::line(points, stroke));
            }
            Outline::Filled => {
                let mut mesh = Mesh::default();
                for &point in &points {
                    mesh.colored_vertex(point, translucent(cx.palette.gold, FILL_OPACITY));
                }
                mesh.indices = triangles(&points);
                cells.painter.add(mesh);
                cells.painter.add(Shape::closed_line(points, stroke));
            }
        }
    }
}

/// The corners of triangles that cover a polygon, which need not be convex.
fn triangles(corners: &[Pos2]) -> Vec<u32> {
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut(corners.iter().map(|corner| [corner.x, corner.y]), &[], &mut indices);
    indices
}
