//! Hexagonal cells as pixels.

use super::raster::Raster;
use crate::life::{HEXAGON_RADIUS, Lattice};

/// Narrower hexagons than this many pixels are painted as rectangles.
const SMALLEST_SHAPED: f64 = 3.0;

/// How far a point is inside a hexagon that is `width` wide, or outside if negative. It is measured from the centre.
pub(crate) fn depth_in_hexagon([x, y]: [f64; 2], width: f64) -> f64 {
    width / 2.0 - x.abs().max(x.abs() / 2.0 + y.abs() / (2.0 * HEXAGON_RADIUS))
}

/// The colour number of each pixel of a picture of this size, row by row. Each block of `raster` is a hexagon that
/// is `width` pixels wide, and the first has its centre at `first`.
///
/// Rows are closer than columns, so sampling at each pixel would miss some. Here every block gets a pixel.
pub(crate) fn hexagon_numbers(raster: &Raster, first: [f64; 2], width: f64, size: [usize; 2]) -> Vec<u8> {
    let mut numbers = vec![0; size[0] * size[1]];
    let radius = HEXAGON_RADIUS * width;
    let row_height = 1.5 * HEXAGON_RADIUS * width;
    let is_shaped = width >= SMALLEST_SHAPED;
    let nearest = |at: f64| (at + 0.5).floor() as i64;
    for (row, blocks) in raster.numbers.chunks(raster.columns).enumerate() {
        let [left, down] = Lattice::Hexagonal.displacement([0.0, row as f64 * width]);
        let first_x = first[0] + left;
        let centre_y = first[1] + down;
        let reach = if is_shaped { radius } else { row_height / 2.0 };
        let top = nearest(centre_y - reach);
        let bottom = nearest(centre_y + reach).max(top + 1);
        for y in top.max(0)..bottom.min(size[1] as i64) {
            let from_the_tip = radius - (y as f64 + 0.5 - centre_y).abs();
            // This is in widths, so that two hexagons that share a side round it alike.
            let half = if is_shaped { (from_the_tip / radius).min(0.5) } else { 0.5 };
            let line = &mut numbers[y as usize * size[0]..][..size[0]];
            for (column, &number) in blocks.iter().enumerate().filter(|&(_, &number)| number != 0) {
                let pixel_at = |dx: f64| {
                    nearest(first_x + (column as f64 + dx) * width).clamp(0, size[0] as i64) as usize
                };
                let from = pixel_at(-half);
                let to = pixel_at(half).max(from);
                for pixel in &mut line[from..to] {
                    *pixel = number.max(*pixel);
                }
            }
        }
    }
    numbers
}

/// From the top left of a block's first cell to the block's centre, in cell widths.
pub(crate) fn hexagon_block_centre(scale: u32) -> [f64; 2] {
    let middle = (f64::from(scale).exp2() - 1.0) / 2.0;
    Lattice::Hexagonal.displacement([middle, middle]).map(|at| at + 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Grid, Rect};
    use crate::picture::palette::Theme;

    fn numbers(grid: &Grid, area: Rect, first: [f64; 2], width: f64) -> Vec<u8> {
        hexagon_numbers(&Raster::new(grid, area, 0, &[], Theme::Dark.palette()), first, width, [40, 40])
    }

    #[test]
    fn a_lone_cell_shows_in_every_row_at_a_pixel_a_cell() {
        for y in 0..40 {
            let numbers = numbers(&Grid::from_cells([(20, y)]), Rect::at((0, 0), 40, 40), [5.5, 0.5], 1.0);
            assert_eq!(numbers.iter().filter(|&&number| number != 0).count(), 1, "row {y}");
        }
    }

    #[test]
    fn hexagons_of_any_width_leave_no_pixel_between_them() {
        let area = Rect::at((0, 0), 90, 60);
        for width in [1.0, 1.37, 2.0, 3.0, 4.6, 7.0] {
            assert!(
                !numbers(&Grid::from_cells(area.points()), area, [-5.2, -4.1], width).contains(&0),
                "{width}"
            );
        }
    }
}
