//! A region of a grid as one colour for each cell, or for each block of cells.

use super::palette::{Palette, Rgb};
use crate::life::{Density, Grid, Point, Rect, Rule};

/// The number of generations for which a dead cell leaves a trace.
pub(crate) const TRAIL_LENGTH: usize = 4;

/// Blocks have the colours of their states if there are no more cells in view than this, since each is visited.
const MOST_CELLS_IN_COLOUR: u128 = 1 << 20;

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
            let has_colours = grid.rule().has_marks() || grid.rule().has_own_states();
            if has_colours && grid.cropped(area).population() <= MOST_CELLS_IN_COLOUR {
                return Self::of_boldest_states(grid, area, scale, &density, palette);
            }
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
        let mut numbers = grid.states_in(area);
        if !grid.rule().has_many_states() {
            for (age, earlier) in past.iter().take(TRAIL_LENGTH).enumerate() {
                mark_changes(&mut numbers, &earlier.states_in(area), age as u8);
            }
        }
        let colours = colours(grid.rule(), palette);
        Self { corner: area.min(), columns: area.width() as usize, numbers, colours }
    }

    /// Gives some states other colours, as far as those show on the board. The numbers must be states.
    #[cfg(feature = "game")]
    pub fn recolour(&mut self, rule: &Rule, colours: &[(u8, [u8; 3])], palette: &Palette) {
        for &(state, colour) in colours.iter().filter(|(state, _)| *state > 0) {
            self.colours[usize::from(state)] = palette.fitted(rule, Rgb(colour), false);
        }
    }

    /// Each block takes the state that stands out most from the board, so a signal shows on its wire.
    fn of_boldest_states(grid: &Grid, area: Rect, scale: u32, blocks: &Density, palette: &Palette) -> Self {
        let Density { corner, columns, .. } = *blocks;
        let colours = colours(grid.rule(), palette);
        let boldness = colours.map(|colour| colour.contrast(palette.board));
        let mut numbers = vec![0; blocks.shades.len()];
        let block = |at: i64, first: i64| (at.abs_diff(first) >> scale.min(62)) as usize;
        for run in grid.runs_in(area) {
            let row = block(run.start.y, corner.y) * columns;
            let last = run.start.x + (run.length - 1) as i64;
            for number in &mut numbers[row + block(run.start.x, corner.x)..=row + block(last, corner.x)] {
                if boldness[usize::from(run.state)] > boldness[usize::from(*number)] {
                    *number = run.state;
                }
            }
        }
        Self { corner, columns, numbers, colours }
    }

    /// Keeps only this share of what sets trails and newborn cells apart, under a rule with two states.
    #[cfg(feature = "game")]
    pub fn fade_trails(&mut self, strength: f32, palette: &Palette) {
        self.colours[usize::from(NEWBORN)] = palette.alive.towards(palette.newborn, strength);
        for trail in &mut self.colours[FRESHEST_TRAIL.into()..] {
            *trail = palette.board.towards(*trail, strength);
        }
    }

    pub fn rows(&self) -> usize {
        self.numbers.len() / self.columns
    }
}

/// Marks the cells that were born or have died since `earlier`, which is `age` + 1 generations ago.
fn mark_changes(numbers: &mut [u8], earlier: &[u8], age: u8) {
    for (number, &was) in numbers.iter_mut().zip(earlier) {
        let born = age == 0 && *number == ALIVE && was == 0;
        let died = *number == 0 && was == ALIVE;
        // With no branch, many cells are done at once.
        *number += u8::from(born) * (NEWBORN - ALIVE) + u8::from(died) * (FRESHEST_TRAIL + age);
    }
}

/// The colour of each number, where numbers are states or, with only two, births and trails too.
fn colours(rule: &Rule, palette: &Palette) -> [Rgb; 256] {
    std::array::from_fn(|number| match (number as u8, rule.states()) {
        (NEWBORN, 2) => palette.newborn,
        (trail @ FRESHEST_TRAIL.., 2) => {
            palette.board.towards(palette.alive, 0.22 * 0.62_f32.powi((trail - FRESHEST_TRAIL).into()))
        }
        (state, states) if u16::from(state) < states => palette.state_colour(rule, state),
        _ => palette.board,
    })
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
