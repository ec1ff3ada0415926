//! Paints regions and straight lines over the board.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke, emath::Rot2, pos2};

use super::cell_painter::CellPainter;
use crate::building::Region;
use crate::life::{Point, Rect};

/// Positions are limited to this many points before they become `f32`.
const FARTHEST_POINT: f64 = 1e6;
/// The angle between an arrowhead's sides and its shaft, in radians.
const BARB_ANGLE: f32 = 0.5;

impl CellPainter<'_> {
    /// The point that is so many columns and rows from the middle of a cell.
    pub fn point(&self, cell: Point, steps: [f64; 2]) -> Pos2 {
        let way = DVec2::from(self.view.lattice().displacement(steps)) * self.view.cell_size();
        let point = (self.view.middle_of(cell) + way) / f64::from(self.painter.pixels_per_point());
        let point = point.clamp_length_max(FARTHEST_POINT);
        pos2(point.x as f32, point.y as f32)
    }

    /// The head of an arrow that points from one point to another, with sides of this length.
    pub fn arrowhead(&self, [from, tip]: [Pos2; 2], length: f32, stroke: Stroke) {
        let back = (from - tip).normalized() * length;
        let [left, right] = [BARB_ANGLE, -BARB_ANGLE].map(|angle| tip + Rot2::from_angle(angle) * back);
        self.painter.add(Shape::line(vec![left, tip, right], stroke));
    }

    pub fn fill_region(&self, region: &Region, colour: Color32) {
        for &piece in region.pieces() {
            self.fill(piece, colour);
        }
    }

    /// Draws a line around a region, but not between its pieces.
    pub fn outline_region(&self, region: &Region, width: f32, colour: Color32) {
        let in_view =
            region.pieces().iter().filter(|piece| piece.intersection(self.view.visible()).is_some());
        for &piece in in_view {
            if region.pieces().len() == 1 || self.hexagons().is_some() {
                self.outline(piece, width, colour);
                continue;
            }
            for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
                let beyond = Region::from(piece.translated(dx, dy));
                let open = region.pieces().iter().try_fold(beyond, |rest, &other| rest.without(other));
                for &strip in open.iter().flat_map(Region::pieces) {
                    self.painter.line_segment(self.side_of(strip, -dx, -dy), Stroke::new(width, colour));
                }
            }
        }
    }

    /// The side of some cells that faces this way.
    fn side_of(&self, cells: Rect, dx: i64, dy: i64) -> [Pos2; 2] {
        let frame = self.rect(cells);
        match (dx, dy) {
            (0, -1) => [frame.left_top(), frame.right_top()],
            (0, _) => [frame.left_bottom(), frame.right_bottom()],
            (-1, _) => [frame.left_top(), frame.left_bottom()],
            _ => [frame.right_top(), frame.right_bottom()],
        }
    }
}
