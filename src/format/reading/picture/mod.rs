//! Pictures as cells: PNG, GIF, BMP, JPEG, WebP and PBM.

mod lattice;
mod shades;
mod squares;

use image::GrayImage;

use self::lattice::Ink;
use self::shades::{Extremes, shade_of};
use self::squares::{Found, Squares};
use super::finish::finish;
use super::lines::Line;
use super::parsed::{Cells, Parsed, Placement, Stated};
use super::tables::RuleSources;
use crate::format::error::ReadError;
use crate::format::options::ReadOptions;
use crate::format::pattern::Pattern;
use crate::picture::Theme;

/// A picture in shades of grey, and the squares that were found in it.
#[derive(Clone)]
pub struct Picture {
    shades: GrayImage,
    squares: Squares,
    /// Whether it seems to have cells of several pixels, though none were found.
    is_in_doubt: bool,
    /// Whether the format itself says that black is a cell.
    is_bitmap: bool,
}

/// How to turn a picture into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interpretation {
    /// Shades up to this are dark.
    pub threshold: u8,
    /// Whether the dark cells are the live ones.
    pub is_dark_alive: bool,
    /// The pixels from one cell to the next, if not as many as were found.
    pub cell_size: Option<f64>,
}

impl Picture {
    pub fn is_picture(bytes: &[u8]) -> bool {
        shades::format_of(bytes).is_some()
    }

    pub fn decode(bytes: &[u8], memory_mib: usize) -> Result<Self, ReadError> {
        let shades = shades::decode(bytes, memory_mib)?;
        Ok(if shades::is_bitmap(bytes) {
            Self { squares: Squares::one_pixel_each(&shades), shades, is_in_doubt: false, is_bitmap: true }
        } else {
            Self::new(shades, shades::is_jpeg(bytes))
        })
    }

    fn new(shades: GrayImage, is_jpeg: bool) -> Self {
        let ink = Ink::of(&shades);
        let mut found = match squares::find(&shades) {
            Found::Surely(squares) => Some(squares),
            Found::Likely(squares) => lattice::find(&ink).or_else(|| ink.fits(&squares).then_some(squares)),
            Found::Nothing => lattice::find(&ink),
        };
        // The ripples of a JPEG hide a grid's lines, so look again in black and white.
        if found.is_none()
            && is_jpeg
            && let Found::Surely(squares) = squares::find(&shades::black_and_white(&shades))
        {
            found = Some(squares);
        }
        // Nobody saves a pixel for each cell as a JPEG.
        let is_in_doubt = found.is_none() && (is_jpeg || ink.is_coarser_than_pixels());
        let squares = found.unwrap_or_else(|| Squares::one_pixel_each(&shades));
        Self { shades, squares, is_in_doubt, is_bitmap: false }
    }

    fn squares(&self, cell_size: Option<f64>) -> Squares {
        match cell_size {
            Some(side) if side <= 1.0 => Squares::one_pixel_each(&self.shades),
            // People give a whole number for squares that were scaled.
            Some(side) if self.squares.side < 2.0 || (side - self.squares.side).abs() > 0.5 => {
                lattice::with_side(&Ink::of(&self.shades), side)
            }
            _ => self.squares.clone(),
        }
    }

    /// The shade of each cell, row by row.
    fn cells(&self, squares: &Squares) -> Vec<u8> {
        squares.middles().map(|middle| self.shades[middle].0[0]).collect()
    }

    /// The threshold is halfway between the extremes. The live cells are those that are rare along the rim, or the
    /// dark ones if neither kind is.
    pub fn suggested(&self, cell_size: Option<f64>) -> Interpretation {
        let squares = self.squares(cell_size);
        let cells = self.cells(&squares);
        let width = squares.columns.len();
        let Extremes { darkest, lightest } = Extremes::of(&cells);
        let threshold = if self.is_bitmap || darkest == lightest { 127 } else { darkest.midpoint(lightest) };
        let is_on_rim = |index: &usize| {
            *index < width || index + width >= cells.len() || [0, width - 1].contains(&(index % width))
        };
        let rim = (0..cells.len()).filter(is_on_rim);
        let dark_on_rim = rim.clone().filter(|&index| cells[index] <= threshold).count();
        let is_rim_dark = 5 * dark_on_rim > 3 * rim.count();
        let is_ours = |theme: &Theme| {
            let shades =
                [theme.palette().board, theme.palette().alive].map(|colour| shade_of(colour.0) as u8);
            // A noisy picture has a few cells of any shade.
            let matching = cells.iter().filter(|shade| shades.contains(shade)).count();
            shades.iter().all(|shade| cells.contains(shade)) && 2 * matching >= cells.len()
        };
        let our_theme = [Theme::Dark, Theme::Light, Theme::HighContrast].into_iter().find(is_ours);
        let is_dark_alive = self.is_bitmap || our_theme.map_or(!is_rim_dark, |theme| theme == Theme::Light);
        Interpretation { threshold, is_dark_alive, cell_size }
    }

    pub fn pattern(&self, how: Interpretation, options: &ReadOptions) -> Result<Pattern, ReadError> {
        let squares = self.squares(how.cell_size);
        let mut cells = Cells::within(options.memory_mib);
        let is_alive = |&shade: &u8| (shade <= how.threshold) == how.is_dark_alive;
        for (y, row) in (0..).zip(self.cells(&squares).chunks(squares.columns.len())) {
            cells.paint_row(y, row, is_alive, Line::new(1, ""))?;
        }
        let unit = if squares.side > 1.0 {
            format!("squares of {} pixels", (squares.side * 10.0).round() / 10.0)
        } else {
            "pixels".into()
        };
        let alive = if how.is_dark_alive { "dark" } else { "light" };
        let width = squares.columns.len();
        let height = squares.rows.len();
        let mut stated = Stated::placed(Placement::ByExtent);
        stated.read_as(format!("a picture of {width} by {height} {unit} with the {alive} ones alive"));
        finish(Parsed { cells, stated }, options, RuleSources::default())
    }
}

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    if options.cell_size.is_some_and(|size| !(1.0..f64::INFINITY).contains(&size)) {
        return Err(ReadError::Picture("a cell is at least 1 pixel wide".into()));
    }
    let picture = Picture::decode(bytes, options.memory_mib)?;
    if picture.is_in_doubt && options.cell_size.is_none() {
        return Err(ReadError::WhichCellSize);
    }
    let how = picture.suggested(options.cell_size);
    let is_dark_alive = match options.alive.as_deref() {
        None => how.is_dark_alive,
        Some("dark" | "black" | "1") => true,
        Some("light" | "white" | "0") => false,
        Some(_) => return Err(ReadError::WhichMark { line: 1, marks: ["dark".into(), "light".into()] }),
    };
    picture.pattern(Interpretation { is_dark_alive, ..how }, options)
}

#[cfg(feature = "game")]
impl Picture {
    /// From four bytes for each pixel, row by row.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, ReadError> {
        shades::from_rgba(width, height, bytes).map(|shades| Self::new(shades, false))
    }

    /// The pixels from one cell to the next, as far as that was found.
    pub const fn cell_size(&self) -> f64 {
        self.squares.side
    }

    /// Whether it seems to have cells of several pixels, and their size was not found.
    pub const fn is_in_doubt(&self) -> bool {
        self.is_in_doubt
    }
}
