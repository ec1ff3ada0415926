//! How the view moves by itself: fitting, following and easing.

use bevy::math::DVec2;

use super::{AutoFit, Framing, Glide, View, crisp};
use crate::game::stage::Stage;
use crate::life::{Grid, Lattice, Point, Rect};

/// Fitting a tiny pattern does not zoom closer than this many points to a cell.
const LARGEST_FITTED_CELL: f64 = 28.0;
/// The room that fitting leaves for the controls that float over the board, in points.
const FIT_MARGIN: DVec2 = DVec2::new(16.0, 54.0);
/// The times in which a zoom and a glide cover about two thirds of their way, in seconds.
const ZOOM_LAG: f64 = 0.06;
const GLIDE_LAG: f64 = 0.1;
/// If a followed pattern jumps by more than this share of the view, so does the view, or it would lose the pattern.
const LONGEST_EASED_JUMP: f64 = 0.04;

impl View {
    /// The view `seconds` later, with any fitting done and any motion taken further.
    pub(in crate::game) fn after(&self, seconds: f64, grid: &Grid, stage: &Stage) -> Self {
        let mut moved = Self { area: stage.area, lattice: Lattice::of(grid.rule()), ..self.clone() };
        let is_resized = self.area != moved.area || self.lattice != moved.lattice;
        let framing = match self.fitting {
            AutoFit::Done(framing) if is_resized => Some(framing),
            AutoFit::No | AutoFit::Done(_) => None,
            AutoFit::AskedFor(cells) => Some(Framing { cells, largest_cell: 2.0 * LARGEST_FITTED_CELL }),
            AutoFit::Due | AutoFit::Asked | AutoFit::Always => Some(moved.framing_of(grid)),
        };
        if let Some(framing) = framing {
            moved.head_for_fit(framing, stage.pixels_per_point);
        }
        let is_at_once = framing.is_some() && matches!(self.fitting, AutoFit::Due | AutoFit::Done(_));
        moved.ease(if is_at_once { f64::INFINITY } else { seconds });
        moved
    }

    fn framing_of(&self, grid: &Grid) -> Framing {
        let is_shown_whole = |board: &Rect| {
            let is_small = board.longer_side() <= 512;
            grid.bounds().is_none() || (is_small && !self.is_following())
        };
        let whole_board = grid.edges().board().filter(is_shown_whole);
        let scene =
            if self.is_following() { whole_board } else { self.scene.or(self.opening).or(whole_board) };
        let origin = Rect::at(grid.edges().golly_origin(), 1, 1).grown(12);
        let cells = scene.filter(|scene| scene.area() < 1 << 24).or(grid.bounds()).unwrap_or(origin);
        let enlargement = match scene {
            // A puzzle's small board fills the window.
            Some(_) if self.scene.is_some() && self.scene == grid.edges().board() => 4.0,
            Some(_) => 2.0,
            None => 1.0,
        };
        Framing { cells, largest_cell: LARGEST_FITTED_CELL * enlargement }
    }

    fn head_for_fit(&mut self, framing: Framing, pixels_per_point: f64) {
        let Framing { cells, largest_cell } = framing;
        let size = DVec2::new(cells.width() as f64, cells.height() as f64);
        let area = self.area.size().as_dvec2();
        let room = (area - 2.0 * FIT_MARGIN * pixels_per_point).max(area * 0.7);
        let [_, extent] = self.lattice.extent(size.into()).map(DVec2::from);
        let fitted = crisp((room / extent).min_element().min(largest_cell * pixels_per_point), f64::floor);
        // Following zooms in only by a large factor, or an oscillator would make the view pulse.
        if !self.is_following() || !(self.wanted_size..self.wanted_size * 2.5).contains(&fitted) {
            self.wanted_size = fitted;
        }
        if !self.is_following() {
            self.fitting = AutoFit::Done(framing);
        }
        self.zoom_anchor = None;
        self.head_for(cells.centre(), (size / 2.0).fract());
    }

    fn head_for(&mut self, centre: Point, within: DVec2) {
        let diagonal = self.area.size().as_dvec2().length();
        let distance = self.pixels_to(centre, within);
        let remaining = match self.glide {
            Some(glide) if self.is_following() => {
                let jump = distance - self.pixels_to(glide.centre, glide.within);
                if jump.length() < diagonal * LONGEST_EASED_JUMP {
                    glide.remaining + jump
                } else {
                    glide.remaining
                }
            }
            // A glide is at most one screen long, since a longer one would pass only empty space.
            _ => distance.clamp_length_max(diagonal),
        };
        self.glide = Some(Glide { centre, within, remaining });
    }

    /// From the middle of the area to a point within a cell.
    fn pixels_to(&self, cell: Point, within: DVec2) -> DVec2 {
        let apart = |to: i64, from: i64| (i128::from(to) - i128::from(from)) as f64;
        let cells = DVec2::new(apart(cell.x, self.centre.x), apart(cell.y, self.centre.y));
        DVec2::from(self.lattice.displacement((cells + within - self.within).into())) * self.cell_size
    }

    /// Moves part of the way to the wanted size and place.
    fn ease(&mut self, seconds: f64) {
        let lag = if self.glide.is_some() { GLIDE_LAG } else { ZOOM_LAG };
        let kept = (-seconds / lag).exp();
        let goal = crisp(self.wanted_size, f64::round);
        let remaining = (goal / self.cell_size).ln() * kept;
        let size = if remaining.abs() < 0.004 { goal } else { goal / remaining.exp() };
        let to_anchor = self.zoom_anchor.map_or(DVec2::ZERO, |anchor| anchor - self.area.center().as_dvec2());
        self.shift(to_anchor / self.cell_size - to_anchor / size);
        self.cell_size = size;

        let Some(glide) = self.glide else { return };
        let remaining = glide.remaining * kept;
        let has_arrived = remaining.length() < 0.5;
        let remaining = if has_arrived { DVec2::ZERO } else { remaining };
        self.centre = glide.centre;
        self.within = glide.within;
        self.shift(-remaining / size);
        let is_over = has_arrived && !self.is_following();
        self.glide = if is_over { None } else { Some(Glide { remaining, ..glide }) };
    }
}
