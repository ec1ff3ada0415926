//! An area of a grid as pixels.

use super::hexagons::{depth_in_hexagon, hexagon_block_centre, hexagon_numbers};
use super::palette::Theme;
use super::raster::{Raster, cell_coverage};
use crate::life::{Edges, Grid, Lattice, Point, Rect};

/// Fitting chooses the largest cell size that keeps the picture within this many pixels.
const FITTED_SIDE: f64 = 800.0;
const LARGEST_FITTED_CELL: f64 = 24.0;
/// Only an area longer than this is shrunk to less than a pixel a cell.
const LONGEST_SIDE: f64 = 2048.0;
/// From this many pixels to a cell there are lines between the cells.
const SMALLEST_WITH_LINES: u32 = 5;

/// A top left corner and a size, in cell widths from the top left of an area's first cell.
pub(crate) type Frame = [[f64; 2]; 2];

/// What a picture shows, and how.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    pub area: Rect,
    /// Pixels to a cell. It is rounded to a whole number, or to one over a power of two.
    pub cell_size: f64,
    pub theme: Theme,
    pub trails: bool,
    pub lattice: Lattice,
    /// The part of a parallelogram of hexagons that is in the picture, if not all of it.
    pub crop: Option<Frame>,
    /// Whether empty hexagons fill the corners that the parallelogram leaves.
    pub fills_corners: bool,
}

impl Camera {
    pub fn fitting(area: Rect, lattice: Lattice, theme: Theme, trails: bool) -> Self {
        let [_, [width, height]] = lattice.extent([area.width() as f64, area.height() as f64]);
        let side = width.max(height);
        let cell_size = (FITTED_SIDE / side).floor().clamp(1.0, LARGEST_FITTED_CELL).min(LONGEST_SIDE / side);
        Self { area, cell_size, theme, trails, lattice, crop: None, fills_corners: false }
    }

    /// The same view, with its cells so many times as large.
    pub fn scaled(self, factor: f64) -> Self {
        Self { cell_size: self.cell_size * factor, ..self }
    }

    /// Cells are drawn in blocks that are 2^scale on a side.
    fn scale(&self) -> u32 {
        (-self.cell_size.log2()).ceil().clamp(0.0, 62.0) as u32
    }

    /// The pixels along each side of a block.
    fn block_side(&self) -> u32 {
        (self.cell_size.round() as u32).max(1)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        if self.lattice == Lattice::Hexagonal {
            let [_, [width, height]] = self.hexagon_frame();
            return (width as u32, height as u32);
        }
        let scale = self.scale();
        let length =
            |first: i64, last: i64| ((last >> scale) - (first >> scale) + 1) as u32 * self.block_side();
        let min = self.area.min();
        let max = self.area.max();
        (length(min.x, max.x), length(min.y, max.y))
    }

    /// The pixels, row by row, with the camera moved by some cells and fractions of a cell.
    pub fn pixels(&self, grid: &Grid, past: &[Grid], moved: (f64, f64)) -> Vec<[u8; 3]> {
        if self.lattice == Lattice::Hexagonal {
            return self.hexagon_pixels(grid, past, moved);
        }
        let side = self.block_side();
        let (width, height) = self.size();
        let palette = self.theme.palette();
        // The camera moves by whole cells, and then by the pixels that are left over.
        let moved_pixels = [moved.0, moved.1].map(|cells| (cells * f64::from(side) + 0.5).floor() as i64);
        let moved_cells = moved_pixels.map(|pixels| pixels.div_euclid(side.into()));
        let [left, top] = moved_pixels.map(|pixels| pixels.rem_euclid(side.into()) as u32);
        let area = Rect::spanning(self.area.min(), self.area.max().offset(1, 1));
        let raster = self.raster(grid, past, area, moved_cells);
        let pixel = |x: u32, y: u32| {
            let column = (x / side) as usize;
            let row = (y / side) as usize;
            // At the coordinate limit there is no spare row or column.
            let number = if column < raster.columns && row < raster.rows() {
                raster.numbers[row * raster.columns + column]
            } else {
                0
            };
            let colour = raster.colours[usize::from(number)];
            if side < SMALLEST_WITH_LINES {
                return colour;
            }
            let x_in_cell = x % side;
            let y_in_cell = y % side;
            if x_in_cell == 0 || y_in_cell == 0 {
                return palette.grid_line;
            }
            if number == 0 {
                return colour;
            }
            // A few levels of coverage keep a GIF within its 256 colours.
            let coverage = cell_coverage(x_in_cell - 1, y_in_cell - 1, side - 1);
            palette.board.towards(colour, (coverage * 4.0).round() / 4.0)
        };
        (top..top + height).flat_map(|y| (left..left + width).map(move |x| pixel(x, y).0)).collect()
    }

    /// The pixel in the middle of a cell of the area.
    pub(super) fn pixel_of(&self, cell: Point) -> [f64; 2] {
        let min = self.area.min();
        let position = self.lattice.displacement([(cell.x - min.x) as f64, (cell.y - min.y) as f64]);
        let corner = if self.lattice == Lattice::Hexagonal { self.hexagon_frame()[0] } else { [0.0; 2] };
        [0, 1].map(|axis| (position[axis] + 0.5) * self.cell_width() - corner[axis])
    }

    /// The colours of `area`, with the camera moved by whole cells.
    fn raster(&self, grid: &Grid, past: &[Grid], area: Rect, [dx, dy]: [i64; 2]) -> Raster {
        // The cells move instead of the area, so that blocks are made of the same cells in every period.
        let moved = |grid: &Grid| grid.with_edges(Edges::PLANE).translated(-dx, -dy);
        let has_trails = self.trails && self.block_side() > 1;
        let past: Vec<Grid> = if has_trails { past.iter().map(moved).collect() } else { Vec::new() };
        Raster::new(&moved(grid), area, self.scale(), &past, self.theme.palette())
    }

    /// A cell's width in pixels, after rounding.
    fn cell_width(&self) -> f64 {
        f64::from(self.block_side()) / f64::from(self.scale()).exp2()
    }

    /// The picture's top left corner and size, in whole pixels from the top left of the area's first cell.
    fn hexagon_frame(&self) -> [[f64; 2]; 2] {
        let whole = self.lattice.extent([self.area.width() as f64, self.area.height() as f64]);
        // A block at the rim may have its centre outside the area.
        let margin = if self.scale() > 0 { 2.0 } else { 0.0 };
        let start_and_length = |axis: usize| {
            let ends = |[corner, size]: Frame| {
                [corner[axis], corner[axis] + size[axis]].map(|at| at * self.cell_width())
            };
            let [start, end] = ends(whole);
            let first = start.floor() - margin;
            let last = end.ceil() + margin;
            let [from, to] = match self.crop {
                Some(crop) => ends(crop).map(|at| at.round().clamp(first, last)),
                None => [first, last],
            };
            [from, (to - from).max(1.0)]
        };
        let [left, width] = start_and_length(0);
        let [top, height] = start_and_length(1);
        [[left, top], [width, height]]
    }

    fn hexagon_pixels(&self, grid: &Grid, past: &[Grid], moved: (f64, f64)) -> Vec<[u8; 3]> {
        let side = self.block_side();
        let palette = self.theme.palette();
        let cell_width = self.cell_width();
        let min = self.area.min();
        let moved = [moved.0, moved.1];
        let spare = i64::from(self.fills_corners);
        let area = Rect::spanning(min, self.area.max().offset(spare, spare));
        let raster = self.raster(grid, past, area, moved.map(|cells| cells.floor() as i64));
        // The position of the picture's top left corner, in pixels from that of the raster's first cell.
        let [corner, extent] = self.hexagon_frame();
        let steps = [(min.x - raster.corner.x, moved[0]), (min.y - raster.corner.y, moved[1])];
        let shift =
            self.lattice.displacement(steps.map(|(cells, moved)| cells as f64 + moved - moved.floor()));
        let [left, top] = [0, 1].map(|axis| corner[axis] + (shift[axis] * cell_width).round());
        let [width, height] = extent.map(|pixels| pixels as usize);
        if side < SMALLEST_WITH_LINES {
            let [x, y] = hexagon_block_centre(self.scale()).map(|at| at * cell_width);
            let numbers = hexagon_numbers(&raster, [x - left, y - top], side.into(), [width, height]);
            return numbers.into_iter().map(|number| raster.colours[usize::from(number)].0).collect();
        }
        let pixel = |x: usize, y: usize| {
            let at = [left + x as f64 + 0.5, top + y as f64 + 0.5].map(|at| at / cell_width);
            let [column, row] = self.lattice.cell_at(at);
            let is_in_area =
                (0.0..raster.columns as f64).contains(&column) && (0.0..raster.rows() as f64).contains(&row);
            if !is_in_area && !self.fills_corners {
                return palette.board;
            }
            let number =
                if is_in_area { raster.numbers[row as usize * raster.columns + column as usize] } else { 0 };
            let centre = self.lattice.displacement([column, row]);
            let depth = depth_in_hexagon([0, 1].map(|axis| at[axis] - centre[axis] - 0.5), 1.0) * cell_width;
            // A few levels of coverage keep a GIF within its 256 colours.
            let coverage = (depth.clamp(0.0, 1.0) * 4.0).round() as f32 / 4.0;
            palette.grid_line.towards(raster.colours[usize::from(number)], coverage)
        };
        (0..height).flat_map(|y| (0..width).map(move |x| pixel(x, y).0)).collect()
    }
}
