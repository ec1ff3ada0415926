//! A region of a grid as one colour for each cell, or for each block of cells.

use super::{Palette, Rgb};
use crate::life::{Grid, Point, Rect};

/// The number of generations for which a dead cell leaves a trace.
pub(crate) const TRAIL_LENGTH: usize = 4;

const ALIVE: u8 = 1;
const NEWBORN: u8 = 2;
const FRESHEST_TRAIL: u8 = 3;

/// Colour numbers, row by row, and the colours that they stand for. Number 0 is the empty board.
pub(crate) struct Raster {
    /// The top left cell of the first block.
    pub corner: Point,
    pub columns: usize,
    pub numbers: Vec<u8>,
    pub colours: [Rgb; 256],
}

impl Raster {
    /// Blocks are 2^`scale` cells on a side. `past` holds the generations just before `grid`, latest first,
    /// for newborn cells and trails; it may be empty.
    pub fn new(grid: &Grid, area: Rect, scale: u32, past: &[Grid], palette: &Palette) -> Self {
        if scale > 0 {
            let density = grid.density(area, scale);
            // Even the faintest block is plain to see, so that a lone cell shows at any zoom.
            let colour = |shade: usize| {
                palette.board.towards(palette.alive, 0.5 + (shade as f32 / 512.0).sqrt().min(0.5))
            };
            let colours = std::array::from_fn(|shade| if shade == 0 { palette.board } else { colour(shade) });
            return Self {
                corner: density.corner,
                columns: density.columns,
                numbers: density.shades,
                colours,
            };
        }
        let (mut numbers, states) = (grid.states_in(area), grid.rule().states());
        if states == 2 {
            for (age, earlier) in past.iter().take(TRAIL_LENGTH).enumerate() {
                mark_changes(&mut numbers, &earlier.states_in(area), age as u8);
            }
        }
        let colours = std::array::from_fn(|number| colour(number as u8, states, palette));
        Self { corner: area.min(), columns: area.width() as usize, numbers, colours }
    }

    pub fn rows(&self) -> usize {
        self.numbers.len() / self.columns
    }
}

fn mark_changes(numbers: &mut [u8], earlier: &[u8], age: u8) {
    for (number, &was) in numbers.iter_mut().zip(earlier) {
        let born = age == 0 && *number == ALIVE && was == 0;
        let died = *number == 0 && was == ALIVE;
        *number += u8::from(born) * (NEWBORN - ALIVE) + u8::from(died) * (FRESHEST_TRAIL + age);
    }
}

fn colour(number: u8, states: u16, palette: &Palette) -> Rgb {
    match number {
        0 => palette.board,
        ALIVE => palette.alive,
        NEWBORN if states == 2 => palette.newborn,
        _ if states == 2 => {
            palette.board.towards(palette.alive, 0.22 * 0.62_f32.powi((number - FRESHEST_TRAIL).into()))
        }
        _ => {
            let decay = (f32::from(number - 2) / f32::from(states.max(4) - 3)).min(1.0);
            palette.warm.towards(palette.cool, decay).towards(palette.board, 0.2 + 0.45 * decay)
        }
    }
}

/// How much of pixel (`x`, `y`) a cell covers, from 0 to 1, in a square of `side` pixels. Large cells are rounded.
pub(crate) fn cell_coverage(x: u32, y: u32, side: u32) -> f32 {
    let radius = ((side as f32 - 6.0) * 0.4).min(side as f32 * 0.22);
    if radius < 1.0 {
        return 1.0;
    }
    let beyond =
        |at: u32| ((at as f32 + 0.5 - side as f32 / 2.0).abs() - (side as f32 / 2.0 - radius)).max(0.0);
    (radius + 0.5 - beyond(x).hypot(beyond(y))).clamp(0.0, 1.0)
}
