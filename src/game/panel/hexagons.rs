//! The outlines and meshes of hexagonal cells on the screen.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, Mesh, Pos2, pos2, vec2};

use crate::game::document::View;
use crate::life::{HEXAGON_CORNERS, Lattice, Point, Rect};

/// Around smaller cells than this many pixels an outline is a plain parallelogram.
const SMALLEST_FOLLOWED: f64 = 5.0;
/// Areas are cut off this many pixels beyond the screen, to keep shapes small.
const OFF_SCREEN_MARGIN: f64 = 40.0;

/// One side of a rectangle of cells.
#[derive(Clone, Copy)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub const CLOCKWISE: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];
}

/// Hexagons as a view shows them. Positions are in points.
#[derive(Clone, Copy)]
pub struct Hexagons<'a> {
    pub view: &'a View,
    pub pixels_per_point: f32,
}

impl Hexagons<'_> {
    /// A cell's width.
    pub fn width(self) -> f32 {
        self.view.cell_size() as f32 / self.pixels_per_point
    }

    pub fn centre(self, cell: Point) -> Pos2 {
        self.at(cell, [0.0, 0.0])
    }

    /// A cell's corners, clockwise from the top.
    pub fn corners(self, cell: Point) -> [Pos2; 6] {
        HEXAGON_CORNERS.map(|corner| self.at(cell, corner))
    }

    /// The line along one side of these cells, clockwise, as far as it is near the screen.
    pub fn side(self, cells: Rect, side: Side) -> Vec<Pos2> {
        let Some(cells) = self.near(cells) else { return Vec::new() };
        self.border(cells, side).into_iter().map(|(edge, _)| edge).collect()
    }

    /// The closed line around these cells.
    pub fn outline(self, cells: Rect) -> Vec<Pos2> {
        let mut outline = Vec::new();
        for side in Side::CLOCKWISE {
            let mut points = self.side(cells, side);
            // The next side starts with this point.
            points.pop();
            outline.extend(points);
        }
        outline
    }

    /// A mesh that covers these cells once.
    pub fn area(self, cells: Rect, colour: Color32) -> Mesh {
        let mut mesh = Mesh::default();
        let Some(cells) = self.near(cells) else { return mesh };
        // A parallelogram through the centres of the outermost cells, and a strip from there to the outline.
        for cell in corner_cells(cells) {
            mesh.colored_vertex(self.centre(cell), colour);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        for (edge, inner) in Side::CLOCKWISE.into_iter().flat_map(|side| self.border(cells, side)) {
            let next = mesh.vertices.len() as u32;
            mesh.colored_vertex(edge, colour);
            mesh.colored_vertex(inner, colour);
            if next > 4 {
                mesh.indices.extend([next - 2, next, next - 1, next, next + 1, next - 1]);
            }
        }
        mesh
    }

    /// Adds hexagons about one centre, each with its width and colour, and shades from each to the next.
    pub fn add_bands(mesh: &mut Mesh, centre: Pos2, bands: &[(f32, Color32)]) {
        for (band, &(width, colour)) in bands.iter().enumerate() {
            let first = mesh.vertices.len() as u32;
            for [x, y] in HEXAGON_CORNERS {
                mesh.colored_vertex(centre + vec2(x as f32, y as f32) * width.max(0.0), colour);
            }
            if band > 0 {
                // Two triangles join each side to that of the hexagon before, whose vertices are the previous six.
                for corner in 0..6 {
                    let start = first + corner;
                    let end = first + (corner + 1) % 6;
                    mesh.indices.extend([start, end, start - 6, end, end - 6, start - 6]);
                }
            } else if colour != Color32::TRANSPARENT {
                for corner in 1..5 {
                    mesh.add_triangle(first, first + corner, first + corner + 1);
                }
            }
        }
    }

    /// The point that is so many cell widths from a cell's centre.
    fn at(self, cell: Point, offset: [f64; 2]) -> Pos2 {
        let pixel = self.view.corner_of(cell) + (DVec2::from(offset) + 0.5) * self.view.cell_size();
        pos2(pixel.x as f32, pixel.y as f32) / self.pixels_per_point
    }

    fn near(self, cells: Rect) -> Option<Rect> {
        cells.intersection(self.view.within(OFF_SCREEN_MARGIN))
    }

    /// The points along a side, each with the centre of a cell that it belongs to.
    fn border(self, cells: Rect, side: Side) -> Vec<(Pos2, Pos2)> {
        let from_corner = side as usize;
        let to_corner = (from_corner + 1) % 4;
        let first = corner_cells(cells)[from_corner];
        let last = corner_cells(cells)[to_corner];
        if self.view.cell_size() < SMALLEST_FOLLOWED {
            let outwards = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            let point = |cell, end: usize| {
                (self.at(cell, Lattice::Hexagonal.displacement(outwards[end])), self.centre(cell))
            };
            return vec![point(first, from_corner), point(last, to_corner)];
        }
        // Each cell gives two of its corners, and the last may give a third, where the next side starts.
        let corners = match side {
            Side::Top => [5, 0],
            Side::Right => [1, 2],
            Side::Bottom => [3, 4],
            Side::Left => [4, 5],
        };
        let point = |cell, corner: usize| (self.at(cell, HEXAGON_CORNERS[corner]), self.centre(cell));
        let dx = last.x - first.x;
        let dy = last.y - first.y;
        let mut points = Vec::new();
        for step in 0..=dx.abs().max(dy.abs()) {
            let cell = first.offset(step * dx.signum(), step * dy.signum());
            points.extend(corners.map(|corner| point(cell, corner)));
        }
        match side {
            Side::Top => points.push(point(last, 1)),
            Side::Right => points.push(point(last, 3)),
            Side::Bottom | Side::Left => {}
        }
        points
    }
}

/// Clockwise from the top left.
fn corner_cells(cells: Rect) -> [Point; 4] {
    let min = cells.min();
    let max = cells.max();
    [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}
