//! Which cells are under which pixels.
//!
//! Pixels are physical ones, from the window's top left. The centre is a whole cell plus a fraction, and
//! everything is measured from there, so the picture is exact however far it is from the origin.

mod motion;

use bevy::math::{DVec2, Rect as PixelRect};
use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::life::{Grid, Lattice, Point, Rect};

const LARGEST_CELL: f64 = 160.0;
const SMALLEST_CELL: f64 = 1.0 / (1_u64 << 56) as f64;

/// The part of the world that is on screen.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct View {
    /// The pixels that the panels leave for the board.
    area: PixelRect,
    centre: Point,
    /// Where in the centre cell the middle of the area lies, from 0 to 1.
    within: DVec2,
    /// Pixels to a cell.
    cell_size: f64,
    /// Where zooming is heading, before it is rounded to a crisp size.
    wanted_size: f64,
    zoom_anchor: Option<DVec2>,
    fitting: AutoFit,
    /// Where the middle is heading, while it moves by itself.
    glide: Option<Glide>,
    /// What a new view shows until it is asked to fit, if not the pattern.
    opening: Option<Rect>,
    /// What fitting shows, if not the pattern.
    scene: Option<Rect>,
    /// The lattice of the board's rule, as of the last frame.
    lattice: Lattice,
}

/// A move of the view's middle to a point of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Glide {
    centre: Point,
    within: DVec2,
    /// The pixels from the middle of the area to that point.
    remaining: DVec2,
}

/// The part of a view that does not depend on the window, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    centre: Point,
    within: [f64; 2],
    cell_size: f64,
    follows: bool,
    /// Whether the view has yet to be fitted, so that the rest means nothing.
    #[serde(default)]
    is_unfitted: bool,
}

/// What fitting shows.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Framing {
    cells: Rect,
    /// The most points to a cell.
    largest_cell: f64,
}

/// Whether the view should fit the pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
enum AutoFit {
    No,
    /// As soon as the area is known.
    Due,
    /// By moving there smoothly.
    Asked,
    /// Likewise, but to these cells.
    AskedFor(Rect),
    /// It has, and fits the same cells again if the area or the lattice changes before the player moves the view.
    Done(Framing),
    /// In every frame.
    Always,
}

impl Default for View {
    fn default() -> Self {
        Self {
            area: PixelRect::default(),
            centre: Point::default(),
            within: DVec2::ZERO,
            cell_size: 16.0,
            wanted_size: 16.0,
            zoom_anchor: None,
            fitting: AutoFit::Due,
            glide: None,
            opening: None,
            scene: None,
            lattice: Lattice::Square,
        }
    }
}

impl From<Viewpoint> for View {
    fn from(viewpoint: Viewpoint) -> Self {
        let mut view = Self::default();
        view.resume(viewpoint);
        view
    }
}

/// At rest a cell is a whole number of pixels, or a pixel a power of two of cells.
fn crisp(size: f64, round: fn(f64) -> f64) -> f64 {
    let rounded = if size >= 1.0 { round(size) } else { round(size.log2()).exp2() };
    rounded.clamp(SMALLEST_CELL, LARGEST_CELL)
}

impl View {
    /// The pixels to a cell that a view can have.
    pub(in crate::game) const CELL_SIZES: std::ops::RangeInclusive<f64> = SMALLEST_CELL..=LARGEST_CELL;

    /// A new view that shows these cells.
    pub(super) fn opening_on(cells: Rect) -> Self {
        Self { opening: Some(cells), ..Self::default() }
    }

    /// Pixels to a cell.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// The cell under a pixel.
    pub fn cell_at(&self, pixel: DVec2) -> Point {
        let [dx, dy] = self.lattice.cell_at(((pixel - self.anchor()) / self.cell_size).into());
        Rect::EVERYTHING.nearest(self.centre.offset(dx as i64, dy as i64))
    }

    /// The pixel at a cell's top left corner. A hexagon counts as a square of the same width and centre.
    pub fn corner_of(&self, cell: Point) -> DVec2 {
        let apart = |at: i64, centre: i64| (i128::from(at) - i128::from(centre)) as f64;
        let steps = [apart(cell.x, self.centre.x), apart(cell.y, self.centre.y)];
        self.anchor() + DVec2::from(self.lattice.displacement(steps)) * self.cell_size
    }

    /// The cells that are at least partly on screen. Columns of hexagons slant, so it then holds others too.
    pub fn visible(&self) -> Rect {
        self.within(0.0)
    }

    /// A rectangle that holds every cell within so many pixels of the screen.
    pub(in crate::game) fn within(&self, pixels: f64) -> Rect {
        let min = self.area.min.as_dvec2() - pixels;
        let max = self.area.max.as_dvec2() + pixels;
        let cells = Rect::spanning(self.cell_at(min), self.cell_at(max));
        // The tips of the next row of hexagons may show.
        if self.lattice == Lattice::Square { cells } else { cells.grown(1) }
    }

    /// Whether a cell is at least partly on screen.
    pub(in crate::game) fn shows(&self, cell: Point) -> bool {
        if !self.visible().contains(cell) {
            return false;
        }
        if self.lattice == Lattice::Square {
            return true;
        }
        let first = self.area.min.as_dvec2();
        let last = self.area.max.as_dvec2();
        let corner = self.corner_of(cell);
        let nearest = (corner + self.cell_size / 2.0).max(first).min(last);
        let box_overlaps_area = corner.cmple(last).all() && (corner + self.cell_size).cmpge(first).all();
        box_overlaps_area || self.cell_at(nearest) == cell
    }

    /// The pixel in the middle of a cell.
    pub(in crate::game) fn middle_of(&self, cell: Point) -> DVec2 {
        self.corner_of(cell) + self.cell_size / 2.0
    }

    /// A rough measure of how much of `grid` lies under these pixels. It is 0 only if none does.
    pub(in crate::game) fn cells_under(&self, grid: &Grid, pixels: PixelRect) -> usize {
        const BLOCK_PIXELS: f64 = 8.0;
        let cells = Rect::spanning(self.cell_at(pixels.min.as_dvec2()), self.cell_at(pixels.max.as_dvec2()));
        let Some(area) = grid.bounds().and_then(|bounds| bounds.intersection(cells)) else { return 0 };
        let scale = (BLOCK_PIXELS / self.cell_size).log2().max(0.0) as u32;
        grid.density(area, scale).occupied(scale).count()
    }

    pub(in crate::game) fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The pixels that show the board.
    pub(in crate::game) fn area(&self) -> PixelRect {
        self.area
    }

    /// Whether the view keeps fitting the pattern.
    pub fn is_following(&self) -> bool {
        self.fitting == AutoFit::Always
    }

    /// Whether it is following the pattern, or on its way to fit it.
    pub(in crate::game) fn is_moving_to_cells(&self) -> bool {
        self.glide.is_some() || !matches!(self.fitting, AutoFit::No | AutoFit::Done(_))
    }

    /// The cell in the middle.
    pub fn centre(&self) -> Point {
        self.centre
    }

    /// The top left pixel of the centre cell. It is a whole pixel, so that cells are sharp.
    fn anchor(&self) -> DVec2 {
        let within = DVec2::from(self.lattice.displacement((self.within - 0.5).into())) + 0.5;
        (self.area.center().as_dvec2() - within * self.cell_size).round()
    }

    pub(in crate::game) fn pan(&mut self, pixels: DVec2) {
        self.shift(-pixels / self.cell_size);
        self.fitting = AutoFit::No;
        self.glide = None;
    }

    /// Pans by a share of the area.
    pub(in crate::game) fn nudge(&mut self, dx: i64, dy: i64) {
        let distance = (self.area.size().as_dvec2().min_element() / 8.0).round();
        self.pan(DVec2::new(-dx as f64, -dy as f64) * distance);
    }

    pub(in crate::game) fn zoom(&mut self, notches: f64, at: Option<DVec2>) {
        // Small sizes are far apart once rounded, so a notch must be larger there to be a step at all.
        let factor: f64 = match self.wanted_size {
            ..1.5 => 2.0,
            ..4.0 => 1.45,
            _ => 1.22,
        };
        self.wanted_size = (self.wanted_size * factor.powf(notches)).clamp(SMALLEST_CELL, LARGEST_CELL);
        self.zoom_anchor = at;
        self.fitting = AutoFit::No;
        self.glide = None;
    }

    /// Fits the pattern at once.
    pub(in crate::game) fn fit(&mut self) {
        self.fit_by(AutoFit::Due);
    }

    /// Fits it by moving there smoothly.
    pub(in crate::game) fn glide_to_fit(&mut self) {
        self.fit_by(AutoFit::Asked);
    }

    fn fit_by(&mut self, fitting: AutoFit) {
        self.opening = None;
        if !self.is_following() {
            self.fitting = fitting;
        }
    }

    /// Fits these cells, now and whenever asked to.
    pub(in crate::game) fn show_scene(&mut self, cells: Rect) {
        self.scene = Some(cells);
        self.fitting = AutoFit::Due;
    }

    /// Brings these cells into view, once.
    pub(in crate::game) fn look_at(&mut self, cells: Rect) {
        let [_, extent] = self.lattice.extent([cells.width() as f64, cells.height() as f64]).map(DVec2::from);
        let largest_cell = (self.area.size().as_dvec2() / extent).min_element();
        self.place(cells.centre(), crisp(largest_cell, f64::floor));
    }

    /// Fits these cells by moving there smoothly, once.
    pub(in crate::game) fn glide_to(&mut self, cells: Rect) {
        self.fitting = AutoFit::AskedFor(cells);
    }

    /// The same middle and zoom, at rest in other pixels and on the lattice of `grid`.
    pub(in crate::game) fn copied_to(&self, area: PixelRect, grid: &Grid) -> Self {
        let lattice = Lattice::of(grid.rule());
        Self { area, lattice, wanted_size: self.cell_size, fitting: AutoFit::No, glide: None, ..self.clone() }
    }

    /// Moves with the cells by so many columns and rows.
    pub(in crate::game) fn track(&mut self, cells: [f64; 2]) {
        self.shift(self.lattice.displacement(cells).into());
        self.fitting = AutoFit::No;
    }

    /// Stops following, so that the cells stay under the pen.
    pub(in crate::game) fn hold_still(&mut self) {
        if self.is_following() {
            self.fitting = AutoFit::No;
        }
        self.glide = None;
    }

    pub(in crate::game) fn toggle_following(&mut self) {
        self.fitting = if self.is_following() { AutoFit::No } else { AutoFit::Always };
    }

    /// Puts `centre` in the middle, with cells of this size.
    pub(in crate::game) fn place(&mut self, centre: Point, cell_size: f64) {
        let cell_size = if cell_size > 0.0 { crisp(cell_size, f64::round) } else { 16.0 };
        *self = Self {
            area: self.area,
            scene: self.scene,
            lattice: self.lattice,
            centre: Rect::EVERYTHING.nearest(centre),
            within: DVec2::splat(0.5),
            cell_size,
            wanted_size: cell_size,
            zoom_anchor: None,
            fitting: AutoFit::No,
            glide: None,
            opening: None,
        };
    }

    pub(in crate::game) fn viewpoint(&self) -> Viewpoint {
        Viewpoint {
            centre: self.centre,
            within: self.within.into(),
            cell_size: self.cell_size,
            follows: self.is_following(),
            is_unfitted: matches!(self.fitting, AutoFit::Due | AutoFit::Asked),
        }
    }

    fn resume(&mut self, viewpoint: Viewpoint) {
        self.place(viewpoint.centre, viewpoint.cell_size);
        self.within = DVec2::from(viewpoint.within).clamp(DVec2::ZERO, DVec2::ONE);
        self.fitting = if viewpoint.follows {
            AutoFit::Always
        } else if viewpoint.is_unfitted {
            AutoFit::Due
        } else {
            AutoFit::No
        };
    }

    /// Gives a view that has never been on screen the pixels of one that is.
    pub(super) fn take_area_of(&mut self, other: &Self) {
        if self.area.is_empty() {
            self.area = other.area;
        }
    }

    /// Moves the centre by so many cell widths.
    fn shift(&mut self, widths: DVec2) {
        let moved = self.within + DVec2::from(self.lattice.steps(widths.into()));
        self.centre =
            Rect::EVERYTHING.nearest(self.centre.offset(moved.x.floor() as i64, moved.y.floor() as i64));
        self.within = moved - moved.floor();
    }
}
