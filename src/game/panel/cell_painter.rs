//! Paints over the board in cells' coordinates.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::hexagons::Hexagons;
use crate::game::document::View;
use crate::life::{self, Grid, HEXAGON_NEIGHBOURS, Lattice, Point};

/// More cells than this are painted in coarser blocks.
const MOST_FINE_CELLS: u128 = 30_000;
/// The smallest side of a painted block, in pixels.
const FINE_BLOCK_PIXELS: f64 = 1.5;
const COARSE_BLOCK_PIXELS: f64 = 5.0;
/// A block has at most two to this power cells along a side.
const LARGEST_SCALE: f64 = 62.0;
/// Positions are limited to this before they become `f32`.
const FARTHEST_POINT: f64 = 1e6;
const OFF_SCREEN_MARGIN: f32 = 40.0;
const CELL_GAP_SHARE: f32 = 0.1;
const OUTLINE_RADIUS_SHARE: f32 = 0.22;
const LARGEST_OUTLINE_RADIUS: f32 = 6.0;

/// Smaller cells than this many points are filled, whatever the mark.
const SMALLEST_SHAPED: f32 = 5.0;
/// A ring's line and the gap around a dot, as shares of a cell's side.
const RING_SHARE: f32 = 0.14;
const DOT_GAP_SHARE: f32 = 0.3;

/// The shape that stands for a cell.
#[derive(Clone, Copy, PartialEq)]
pub enum CellMark {
    /// As a live cell looks.
    Square,
    /// All of the cell, so that neighbours join up.
    Tint,
    Ring,
    Dot,
}

/// A painter that is clipped to the board's part of the window.
pub struct CellPainter<'a> {
    pub painter: Painter,
    pub view: &'a View,
}

impl<'a> CellPainter<'a> {
    pub fn new(ui: &Ui, area: Rect, view: &'a View) -> Self {
        Self { painter: ui.painter().with_clip_rect(area), view }
    }

    /// The cells' shapes, if they are hexagons.
    pub fn hexagons(&self) -> Option<Hexagons<'a>> {
        let hexagons = Hexagons { view: self.view, pixels_per_point: self.painter.pixels_per_point() };
        (self.view.lattice() == Lattice::Hexagonal).then_some(hexagons)
    }

    /// A cell's top left corner. Those far off screen are pulled near it, to keep shapes small.
    pub fn corner(&self, cell: Point) -> Pos2 {
        self.near_the_screen(self.view.corner_of(cell).round())
    }

    fn near_the_screen(&self, pixel: DVec2) -> Pos2 {
        let point = pixel / f64::from(self.painter.pixels_per_point());
        let point = point.clamp(DVec2::splat(-FARTHEST_POINT), DVec2::splat(FARTHEST_POINT));
        let margin = OFF_SCREEN_MARGIN + self.view.cell_size() as f32;
        self.painter.clip_rect().expand(margin).clamp(pos2(point.x as f32, point.y as f32))
    }

    /// Where these cells are on screen. For hexagons it is the box around their parallelogram.
    pub fn rect(&self, cells: life::Rect) -> Rect {
        let min = cells.min();
        let max = cells.max();
        if self.hexagons().is_none() {
            return Rect::from_min_max(self.corner(min), self.corner(max.offset(1, 1)));
        }
        let top_right = self.view.corner_of(Point::new(max.x, min.y));
        let bottom_left = self.view.corner_of(Point::new(min.x, max.y));
        Rect::from_min_max(
            self.near_the_screen(DVec2::new(bottom_left.x, top_right.y)),
            self.near_the_screen(DVec2::new(top_right.x, bottom_left.y) + self.view.cell_size()),
        )
    }

    /// The centre of a cell that is in or next to [`View::visible`].
    pub fn centre(&self, cell: Point) -> Pos2 {
        match self.hexagons() {
            Some(hexagons) => hexagons.centre(cell),
            None => self.rect(life::Rect::spanning(cell, cell)).center(),
        }
    }

    /// The sides of a cell, each with the neighbour that lies across it.
    pub fn sides(&self, cell: Point) -> Vec<(Point, [Pos2; 2])> {
        if let Some(hexagons) = self.hexagons() {
            let corners = hexagons.corners(cell);
            let side = |(side, (dx, dy))| (cell.offset(dx, dy), [corners[side], corners[(side + 1) % 6]]);
            return HEXAGON_NEIGHBOURS.into_iter().enumerate().map(side).collect();
        }
        let square = self.rect(life::Rect::spanning(cell, cell));
        vec![
            (cell.offset(0, -1), [square.left_top(), square.right_top()]),
            (cell.offset(0, 1), [square.left_bottom(), square.right_bottom()]),
            (cell.offset(-1, 0), [square.left_top(), square.left_bottom()]),
            (cell.offset(1, 0), [square.right_top(), square.right_bottom()]),
        ]
    }

    /// Covers these cells, alive or not.
    pub fn fill(&self, cells: life::Rect, colour: Color32) {
        self.painter.add(match self.hexagons() {
            Some(hexagons) => Shape::mesh(hexagons.area(cells, colour)),
            None => Shape::rect_filled(self.rect(cells), 0, colour),
        });
    }

    pub fn outline(&self, cells: life::Rect, width: f32, colour: impl Into<Color32>) {
        let mut rect = self.rect(cells);
        // An area of a point or two has no shape to follow.
        if let Some(hexagons) = self.hexagons()
            && rect.size().max_elem() > 2.0 * width
        {
            self.painter.add(Shape::closed_line(hexagons.outline(cells), Stroke::new(width, colour)));
            return;
        }
        rect.max += vec2(1.0, 1.0) / self.painter.pixels_per_point();
        let radius = (self.view.cell_size() as f32 / self.painter.pixels_per_point() * OUTLINE_RADIUS_SHARE)
            .min(LARGEST_OUTLINE_RADIUS);
        self.painter.rect_stroke(rect, radius, Stroke::new(width, colour), StrokeKind::Middle);
    }

    /// Fills the cells of `grid`, moved by `offset`.
    pub fn cells(&self, grid: &Grid, offset: Point, colour: Color32) {
        self.marks(grid, offset, CellMark::Square, colour);
    }

    /// Marks the cells of `grid`, moved by `offset`. Only the cells in view are visited.
    pub fn marks(&self, grid: &Grid, offset: Point, mark: CellMark, colour: Color32) {
        let back = |cell: Point| cell.offset(-offset.x, -offset.y);
        let visible = life::Rect::spanning(back(self.view.visible().min()), back(self.view.visible().max()));
        let Some(area) = grid.bounds().and_then(|bounds| bounds.intersection(visible)) else { return };
        let least_pixels =
            if grid.population() > MOST_FINE_CELLS { COARSE_BLOCK_PIXELS } else { FINE_BLOCK_PIXELS };
        let scale = (least_pixels / self.view.cell_size()).log2().ceil().clamp(0.0, LARGEST_SCALE) as u32;
        let side = self.view.cell_size() as f32 / self.painter.pixels_per_point();
        let gap = (side * CELL_GAP_SHARE).floor();
        let line = (side * RING_SHARE).round().max(1.0);
        let density = grid.density(area, scale);
        let blocks = density
            .occupied(scale)
            .map(|corner| life::Rect::at(corner.offset(offset.x, offset.y), 1 << scale, 1 << scale));
        if let Some(hexagons) = self.hexagons() {
            return self.hexagon_marks(hexagons, blocks, mark, colour);
        }
        let mut mesh = Mesh::default();
        let mut fill = |rect| mesh.add_colored_rect(rect, colour);
        for block in blocks {
            let whole = self.rect(block);
            let square = whole.shrink(gap);
            match mark {
                CellMark::Tint => fill(whole),
                CellMark::Dot if side >= SMALLEST_SHAPED => {
                    fill(whole.shrink((side * DOT_GAP_SHARE).round()));
                }
                CellMark::Ring if side >= SMALLEST_SHAPED => {
                    let hole = square.shrink(line);
                    let band = square.shrink2(vec2(0.0, line));
                    fill(square.with_max_y(hole.top()));
                    fill(square.with_min_y(hole.bottom()));
                    fill(band.with_max_x(hole.left()));
                    fill(band.with_min_x(hole.right()));
                }
                _ => fill(square),
            }
        }
        self.painter.add(mesh);
    }

    fn hexagon_marks(
        &self,
        hexagons: Hexagons,
        blocks: impl Iterator<Item = life::Rect>,
        mark: CellMark,
        colour: Color32,
    ) {
        let side = hexagons.width();
        let clear = Color32::TRANSPARENT;
        // Each edge fades over one pixel, since a mesh is not smoothed otherwise.
        let pixel = 1.0 / hexagons.pixels_per_point;
        let solid = |width: f32| vec![(width - pixel, colour), (width + pixel, clear)];
        let outer = side * (1.0 - 2.0 * CELL_GAP_SHARE);
        let hole = outer - 2.0 * (side * RING_SHARE).max(1.0);
        let bands = match mark {
            CellMark::Tint => vec![(side, colour)],
            CellMark::Square => solid(outer),
            CellMark::Dot => solid(side * (1.0 - 2.0 * DOT_GAP_SHARE)),
            CellMark::Ring => [vec![(hole - pixel, clear), (hole + pixel, colour)], solid(outer)].concat(),
        };
        let row_height = Lattice::Hexagonal.displacement([0.0, 1.0])[1] as f32;
        let mut mesh = Mesh::default();
        for block in blocks {
            let centre = hexagons.centre(block.min()).lerp(hexagons.centre(block.max()), 0.5);
            let width = side * block.width() as f32;
            if !self.painter.clip_rect().expand(width).contains(centre) {
                continue;
            }
            if side >= SMALLEST_SHAPED {
                Hexagons::add_bands(&mut mesh, centre, &bands);
            } else {
                mesh.add_colored_rect(
                    Rect::from_center_size(centre, vec2(width, width * row_height)),
                    colour,
                );
            }
        }
        self.painter.add(mesh);
    }
}
