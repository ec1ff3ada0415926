//! Every way to put a pattern in an area: each position, orientation and phase.

use std::collections::BTreeSet;

use super::wanted::FitError;
use crate::analysis::{Analyst, Cell, recurrence};
use crate::life::{Grid, Rect, RunHandle, tick};

/// A pattern with a longer period is tried in one phase only.
const LONGEST_PERIOD: u128 = 256;
const MOST_PLACEMENTS: u128 = 100_000_000;

/// One phase and orientation, with the top left of its bounds at the origin.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pose {
    cells: Vec<Cell>,
    /// In how many columns and rows it can lie.
    columns: u64,
    rows: u64,
}

/// The placements, by number.
pub(super) struct Placements {
    poses: Vec<Pose>,
    area: Rect,
}

impl Placements {
    /// The pattern must be on the plane.
    pub fn new(pattern: &Grid, area: Rect) -> Result<Self, FitError> {
        let images = phases_of(pattern).flat_map(|phase| phase.orientations());
        let poses: BTreeSet<Pose> = images.filter_map(|image| Pose::of(&image, area)).collect();
        let counts = poses.iter().map(|pose| u128::from(pose.columns) * u128::from(pose.rows));
        match counts.fold(0, u128::saturating_add) {
            0 => Err(FitError::SmallArea),
            1..=MOST_PLACEMENTS => Ok(Self { poses: poses.into_iter().collect(), area }),
            _ => Err(FitError::LargeArea),
        }
    }

    pub fn count(&self) -> u64 {
        self.poses.iter().map(Pose::places).sum()
    }

    /// The cells of the placement with this number, unless one of them is taken on the `board`.
    pub fn cells(&self, mut number: u64, board: &Grid) -> Option<Vec<Cell>> {
        for pose in &self.poses {
            if number >= pose.places() {
                number -= pose.places();
                continue;
            }
            let corner =
                self.area.min().offset((number % pose.columns) as i64, (number / pose.columns) as i64);
            let cells: Vec<Cell> =
                pose.cells.iter().map(|&(at, state)| (corner.offset(at.x, at.y), state)).collect();
            return cells.iter().all(|&(place, _)| board.state(place) == 0).then_some(cells);
        }
        None
    }
}

impl Pose {
    fn of(image: &Grid, area: Rect) -> Option<Self> {
        let bounds = image.bounds()?;
        let corner = bounds.min();
        Some(Self {
            cells: image
                .cells_in(bounds)
                .map(|(place, state)| (place.offset(-corner.x, -corner.y), state))
                .collect(),
            columns: (area.width() + 1).saturating_sub(bounds.width()),
            rows: (area.height() + 1).saturating_sub(bounds.height()),
        })
    }

    fn places(&self) -> u64 {
        self.columns * self.rows
    }
}

fn phases_of(pattern: &Grid) -> impl Iterator<Item = Grid> {
    let analyst = &mut Analyst::until_cancelled(&RunHandle::default());
    let velocity = recurrence(pattern, LONGEST_PERIOD, None, analyst).ok().flatten();
    let period = velocity.map_or(1, |velocity| velocity.period as usize);
    let phases = std::iter::successors(Some(pattern.clone()), |grid| Some(tick(grid))).take(period);
    // Where odd generations are shown inverted, only every second phase suits the board's.
    phases.step_by(if pattern.rule().alternates() { 2 } else { 1 })
}
