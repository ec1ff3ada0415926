//! How a script asks for its pattern to be shown and played.

use super::words::{Command, Word, commands, words};
use crate::format::pattern::Info;
use crate::life::{Edges, Grid, Point, Rect};

/// The most steps a second that a script can ask for.
const FASTEST_RATE: f64 = 1_000_000.0;

/// The camera and the playback that a script sets for the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Presentation {
    /// `X` and `Y`: the middle of the view, from [`Self::origin`].
    pub centre: [Option<f64>; 2],
    /// Pixels to a cell.
    pub zoom: Option<f64>,
    /// Steps a second.
    pub rate: Option<f64>,
    pub starts: bool,
    /// Whether the view keeps fitting the pattern.
    pub fits: bool,
    /// Cells right and down that the view moves in a generation.
    pub track: Option<[f64; 2]>,
    /// The generations after which the run begins again.
    pub loops_after: Option<u128>,
    pub stops_after: Option<u128>,
}

impl Presentation {
    /// The cell that `X` and `Y` count from: the middle of a board, or else where the pattern's middle would be with its
    /// corner at the origin.
    pub fn origin(grid: &Grid) -> Point {
        match grid.bounds() {
            Some(bounds) if grid.edges() == Edges::PLANE => {
                Rect::at((0, 0), bounds.width(), bounds.height()).centre()
            }
            _ => grid.edges().golly_origin(),
        }
    }

    /// Follows a command, and returns whether it is one of these and is well formed.
    pub(super) fn follow(&mut self, command: &Command<'_, '_>) -> bool {
        let Command { words, numbers } = *command;
        let values: Vec<f64> = words[1..=numbers].iter().filter_map(Word::number).collect();
        let is_off = words.get(1).is_some_and(|word| word.is("OFF"));
        match (words[0].text.to_ascii_uppercase().as_str(), &values[..]) {
            ("X", &[x]) => self.centre[0] = Some(x),
            ("Y", &[y]) => self.centre[1] = Some(y),
            // A negative zoom is so many cells to a pixel.
            ("ZOOM" | "Z", &[zoom]) if zoom != 0.0 => {
                self.zoom = Some(if zoom < 0.0 { -1.0 / zoom } else { zoom });
            }
            ("GPS", &[rate]) if rate > 0.0 => self.rate = Some(rate.min(FASTEST_RATE)),
            ("AUTOSTART", []) => self.starts = !is_off,
            ("AUTOFIT", []) => self.fits = !is_off,
            ("TRACK", &[dx, dy]) => self.track = Some([dx, dy]),
            ("TRACKLOOP", &[period, dx, dy]) if period >= 1.0 => {
                self.track = Some([dx, dy]);
                self.loops_after = Some(period as u128);
            }
            ("LOOP", &[generation]) if generation >= 1.0 => self.loops_after = Some(generation as u128),
            ("STOP", &[generation]) if generation >= 1.0 => self.stops_after = Some(generation as u128),
            ("LOOP", []) if is_off => self.loops_after = None,
            ("STOP", []) if is_off => self.stops_after = None,
            _ => return false,
        }
        true
    }
}

/// Whether a command begins a waypoint or a point of interest. The camera and the speed that follow are for that alone.
pub(super) fn begins_a_waypoint(command: &Command<'_, '_>) -> bool {
    let Command { words, numbers } = *command;
    let is_later = numbers > 0 && words[1].number() > Some(0.0);
    words[0].is("POI") || is_later && (words[0].is("T") || words[0].is("PAUSE"))
}

/// Whether a command holds for the whole run, wherever it stands.
pub(super) fn is_for_the_whole_run(command: &Command<'_, '_>) -> bool {
    ["AUTOSTART", "LOOP", "STOP", "TRACK", "TRACKLOOP"].iter().any(|name| command.words[0].is(name))
}

impl Info {
    pub(crate) fn presentation(&self) -> Presentation {
        let mut presentation = Presentation::default();
        let mut is_at_the_start = true;
        for command in commands(&words(&self.comments)) {
            is_at_the_start &= !begins_a_waypoint(&command);
            if is_at_the_start || is_for_the_whole_run(&command) {
                presentation.follow(&command);
            }
        }
        presentation
    }
}
