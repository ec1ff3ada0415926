//! Finds the cells of a picture whose edges are not sharp and straight: round, rounded, shrunk or compressed ones.
//!
//! The ink, and the changes in it, repeat with the cells, so the spacings at which they repeat most are tried. The
//! widest is taken at which every square is either empty or has the same patch of ink in its middle.

use std::f64::consts::TAU;
use std::ops::Range;

use image::GrayImage;

use super::shades::Extremes;
use super::squares::Squares;

/// In smaller squares, any picture would pass for cells.
const SMALLEST_SIDE: f64 = 4.5;
/// No lattice is looked for in a wider picture, since the work grows with the square of its width.
const WIDEST: u32 = 4096;
const MOST_SPACINGS: usize = 16;
/// The share of a square's side that is looked at. The rest may be a line or a gap.
const INSIDE: f64 = 0.7;

/// How far each pixel is from the background, from 0 to 1.
pub struct Ink<'a> {
    shades: &'a GrayImage,
    amounts: [f64; 256],
    /// The ink in each column, and in each row.
    totals: [Vec<f64>; 2],
    /// How much the ink changes from the column before, and from the row above.
    changes: [Vec<f64>; 2],
}

/// Squares of one side, and where the middle of one is.
#[derive(Clone, Copy)]
struct PixelLattice {
    side: f64,
    middle: [f64; 2],
}

impl<'a> Ink<'a> {
    /// The background is the shade that most of the rim has.
    pub fn of(shades: &'a GrayImage) -> Self {
        let Extremes { darkest, lightest } = Extremes::of(shades.as_raw());
        let width = shades.width();
        let height = shades.height();
        let across = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let rim = across.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        let dark_on_rim = rim.clone().filter(|&at| shades[at].0[0] <= darkest.midpoint(lightest)).count();
        let background = if 5 * dark_on_rim > 3 * rim.count() { darkest } else { lightest };
        // Faint lines, and the ripples of a JPEG, count as background.
        let amounts = std::array::from_fn(|shade| {
            let share = f64::from(background.abs_diff(shade as u8)) / f64::from((lightest - darkest).max(1));
            ((share - 0.25) * 2.0).clamp(0.0, 1.0)
        });
        let profiles = [vec![0.0; width as usize], vec![0.0; height as usize]];
        let mut ink = Self { shades, amounts, totals: profiles.clone(), changes: profiles };
        for (x, y, _) in shades.enumerate_pixels() {
            let here = ink.at(x, y);
            ink.totals[0][x as usize] += here;
            ink.totals[1][y as usize] += here;
            ink.changes[0][x as usize] += (here - ink.at(x.saturating_sub(1), y)).abs();
            ink.changes[1][y as usize] += (here - ink.at(x, y.saturating_sub(1))).abs();
        }
        ink
    }

    fn at(&self, x: u32, y: u32) -> f64 {
        self.amounts[usize::from(self.shades[(x, y)].0[0])]
    }

    /// The mean in a square. Beyond the picture there is none.
    fn mean(&self, [x, y]: [f64; 2], side: f64) -> f64 {
        let pixels = |middle: f64, length: u32| {
            let from = middle - side / 2.0;
            let to = middle + side / 2.0;
            let share = move |pixel: u32| to.min(f64::from(pixel + 1)) - from.max(pixel.into());
            (from as u32..length.min(to.ceil() as u32)).map(move |pixel| (pixel, share(pixel)))
        };
        let in_row = |row: u32| {
            pixels(x, self.shades.width()).map(|(at, share)| share * self.at(at, row)).sum::<f64>()
        };
        pixels(y, self.shades.height()).map(|(row, share)| share * in_row(row)).sum::<f64>() / (side * side)
    }

    /// The columns or rows from the first with ink to the last.
    fn span(&self, axis: usize) -> Range<usize> {
        let has_ink = |total: &f64| *total > 0.5;
        let first = self.totals[axis].iter().position(has_ink).unwrap_or(0);
        first..self.totals[axis].iter().rposition(has_ink).map_or(first, |last| last + 1)
    }

    /// Whether most of the ink is in patches of several pixels, or is blurred. Pixels that are cells are neither.
    pub fn is_coarser_than_pixels(&self) -> bool {
        let ink: f64 = self.totals[0].iter().sum();
        let outline: f64 = self.changes.iter().flatten().sum();
        let is_blurred = |shade: &&u8| self.amounts[usize::from(**shade)].fract() > 0.0;
        // A block of two by two cells has two units of outline for each cell.
        outline < 1.2 * ink || self.shades.iter().filter(is_blurred).count() as f64 > 0.2 * ink
    }

    /// Whether these squares account for the ink.
    pub fn fits(&self, squares: &Squares) -> bool {
        let middles = squares.middles().map(|(x, y)| [f64::from(x) + 0.5, f64::from(y) + 0.5]);
        self.live_cells(middles, squares.side).is_some_and(|cells| has_enough_alive(&cells))
    }

    /// Which of the squares are alive, if each is either empty or has as much ink in its middle as the others.
    fn live_cells(&self, middles: impl Iterator<Item = [f64; 2]>, side: f64) -> Option<Vec<bool>> {
        let mut are_alive = Vec::new();
        let mut least_ink = f64::INFINITY;
        let mut most_ink = 0.0_f64;
        let mut explained = 0.0;
        for middle in middles {
            let inside = self.mean(middle, INSIDE * side);
            let is_alive = inside > 0.1;
            if is_alive {
                least_ink = least_ink.min(inside);
                most_ink = most_ink.max(inside);
                if self.mean(middle, 0.3 * side) < 0.9 || least_ink < 0.75 * most_ink {
                    return None;
                }
                explained += self.mean(middle, side) * side * side;
            }
            are_alive.push(is_alive);
        }
        let all_ink: f64 = self.totals[0].iter().sum();
        (explained > 0.85 * all_ink).then_some(are_alive)
    }

    /// How strongly the ink repeats at this spacing.
    fn strength(&self, side: f64) -> f64 {
        let along = |axis: usize| {
            // The last change is just after the last ink.
            let span = self.span(axis);
            let edges = span.start..self.changes[axis].len().min(span.end + 1);
            let gaps = wave(&self.totals[axis][span], side).strength;
            wave(&self.changes[axis][edges], side).strength + gaps
        };
        along(0) + along(1)
    }

    /// The spacings at which the ink repeats most, among these.
    fn spacings(&self, sides: Range<f64>) -> Vec<f64> {
        // Each step moves the farthest square by a twentieth of its side.
        let step = 0.05 / self.span(0).len().max(self.span(1).len()).max(1) as f64;
        let tried = (0..).map(|count| 1.0 / (1.0 / sides.end + f64::from(count) * step));
        let tried: Vec<f64> = tried.take_while(|side| *side >= sides.start).collect();
        let strengths: Vec<f64> = tried.iter().map(|&side| self.strength(side)).collect();
        let is_peak = |&at: &usize| strengths[at] >= strengths[at - 1].max(strengths[at + 1]);
        let mut peaks: Vec<usize> = (1..tried.len().saturating_sub(1)).filter(is_peak).collect();
        peaks.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]));
        peaks.iter().take(MOST_SPACINGS).map(|&at| tried[at]).collect()
    }

    /// The squares of this side whose borders are where the ink changes, and those whose middles are on the ink.
    fn lattices(&self, side: f64) -> [PixelLattice; 2] {
        let by_changes = [0, 1].map(|axis| wave(&self.changes[axis], side).crest + side / 2.0);
        let by_totals = [0, 1].map(|axis| wave(&self.totals[axis], side).crest + 0.5);
        [by_changes, by_totals].map(|middle| PixelLattice { side, middle })
    }

    /// Which cells of a lattice are alive, row by row, if it accounts for the ink.
    fn cells_of(&self, lattice: PixelLattice) -> Option<Vec<bool>> {
        let [columns, rows] = lattice.middles(self.shades);
        let middles = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        self.live_cells(middles, lattice.side)
    }
}

/// The part of a profile that is a wave of one length.
struct Wave {
    /// From 0 to 1.
    strength: f64,
    /// Where one of its crests is.
    crest: f64,
}

fn wave(profile: &[f64], length: f64) -> Wave {
    let (step_sine, step_cosine) = (TAU / length).sin_cos();
    let mut angle = [1.0, 0.0];
    let mut sum = [0.0, 0.0];
    for value in profile {
        sum = [sum[0] + value * angle[0], sum[1] + value * angle[1]];
        angle =
            [angle[0] * step_cosine - angle[1] * step_sine, angle[0] * step_sine + angle[1] * step_cosine];
    }
    let total = profile.iter().sum::<f64>().max(1.0);
    Wave { strength: sum[0].hypot(sum[1]) / total, crest: sum[1].atan2(sum[0]) / TAU * length }
}

impl PixelLattice {
    fn middles(self, picture: &GrayImage) -> [Vec<f64>; 2] {
        [(self.middle[0], picture.width()), (self.middle[1], picture.height())].map(|(middle, length)| {
            let all = (0..).map(|count| middle.rem_euclid(self.side) + f64::from(count) * self.side);
            all.take_while(|&middle| middle < length.into()).collect()
        })
    }

    fn squares(self, picture: &GrayImage) -> Option<Squares> {
        let pixels = self.middles(picture).map(|all| all.into_iter().map(|middle| middle as u32).collect());
        Squares::new(pixels, self.side)
    }
}

/// Whether enough cells are alive to show a grid. Any patch of ink would pass for one or two.
fn has_enough_alive(cells: &[bool]) -> bool {
    cells.iter().filter(|&&is_alive| is_alive).count() > 2
}

/// Whether some cell differs from those on both sides of it. If none does, the real cells may be larger.
fn has_detail(cells: &[bool], width: usize) -> bool {
    let differs = |at: usize, step: usize| {
        let before = at >= step && cells[at - step];
        let after = cells.get(at + step) == Some(&true);
        before != cells[at] && after != cells[at]
    };
    (0..cells.len()).any(|at| differs(at, 1) || differs(at, width))
}

pub fn find(ink: &Ink<'_>) -> Option<Squares> {
    let span = ink.span(0).len().max(ink.span(1).len());
    if span > WIDEST as usize || !ink.is_coarser_than_pixels() {
        return None;
    }
    let mut sides = ink.spacings(SMALLEST_SIDE..span as f64 / 1.5);
    sides.sort_by(|a, b| b.total_cmp(a));
    for lattice in sides.into_iter().flat_map(|side| ink.lattices(side)) {
        if let Some(cells) = ink.cells_of(lattice) {
            return if shows_cell_size(ink, lattice, &cells) { lattice.squares(ink.shades) } else { None };
        }
    }
    None
}

/// Whether the `cells` of a lattice are evidence that its squares are the picture's own.
fn shows_cell_size(ink: &Ink<'_>, lattice: PixelLattice, cells: &[bool]) -> bool {
    let Some(first_cell) = cells.iter().position(|&is_alive| is_alive) else { return false };
    let [columns, rows] = lattice.middles(ink.shades);
    let width = columns.len();
    // Gaps between the cells show their size too.
    let has_gaps = ink.mean([columns[first_cell % width], rows[first_cell / width]], lattice.side) < 0.8;
    has_enough_alive(cells) && (has_gaps || has_detail(cells, width))
}

/// The squares of about this side that fit the ink best.
pub fn with_side(ink: &Ink<'_>, side: f64) -> Squares {
    let near = ink.spacings((side - 0.6).max(1.5)..side + 0.6);
    let mut lattices = [side].into_iter().chain(near).flat_map(|side| ink.lattices(side));
    let fitting = lattices.find(|&lattice| ink.cells_of(lattice).is_some());
    let lattice = fitting.unwrap_or(ink.lattices(side)[0]);
    // A side that is longer than the picture makes one cell of it.
    let one_cell =
        Squares { columns: vec![ink.shades.width() / 2], rows: vec![ink.shades.height() / 2], side };
    lattice.squares(ink.shades).unwrap_or(one_cell)
}
