//! What some cells will do, and which spaceships will pass through a window.

use std::ops::RangeInclusive;

use super::ray::Ray;
use crate::analysis::{Catalogue, Effort, Finder};
use crate::building::parts::Signal;
use crate::building::pose::cells_of;
use crate::building::ship::Ship;
use crate::life::{Grid, Rect, WatchedRun};

/// The generations from one look to the next.
pub(super) const STRIDE: u64 = 32;
const LOOKS: usize = 48;
/// A run that has cost this much is followed no further. It keeps chaos within a frame.
const MOST_WORK: u64 = 60_000;
/// No spaceship is looked for in a window that has more cells than this.
pub(super) const MOST_CELLS_IN_A_WINDOW: u128 = 700;

/// A grid's future.
pub(super) struct Outlook {
    /// The run at generation 0, for trials to copy.
    pub start: WatchedRun,
    /// Every `STRIDE`th generation, from 0.
    pub looks: Vec<Grid>,
}

/// The spaceships of one kind on one lane, as they are or would be at generation 0. The foremost is first.
#[derive(Clone)]
pub(super) struct Stream(pub Vec<Ship>);

impl Outlook {
    /// The grid must be at generation 0.
    pub fn of(grid: &Grid) -> Self {
        let start = WatchedRun::new(grid, false);
        let mut run = start.clone();
        let mut looks = vec![grid.clone()];
        while looks.len() <= LOOKS && run.work() < MOST_WORK {
            run.advance(STRIDE.into());
            let Ok(grid) = run.grid() else { break };
            looks.push(grid);
        }
        Self { start, looks }
    }

    /// The last generation that is known.
    pub fn horizon(&self) -> u64 {
        (self.looks.len() as u64 - 1) * STRIDE
    }

    /// Whether a spaceship is in flight at the look before this generation, or at the one after.
    pub fn is_flying_around(&self, ship: &Ship, generation: u64) -> bool {
        [generation / STRIDE, generation.div_ceil(STRIDE)]
            .into_iter()
            .any(|look| self.shows(ship, look as usize))
    }

    /// The generations of the first and the last look that show a spaceship.
    pub fn flight_of(&self, ship: &Ship) -> Option<RangeInclusive<u64>> {
        let first = (0..self.looks.len()).find(|&look| self.shows(ship, look))?;
        let last = (first..self.looks.len()).take_while(|&look| self.shows(ship, look)).last()?;
        Some(first as u64 * STRIDE..=last as u64 * STRIDE)
    }

    /// The lanes of those streams that are in flight now or keep coming. The others are the debris of some reaction.
    pub fn lanes_of(&self, streams: &[Stream]) -> Vec<Ray> {
        let is_meant = |Stream(ships): &&Stream| ships.len() > 1 || self.shows(&ships[0], 0);
        streams.iter().filter(is_meant).filter_map(|stream| self.ray_of(stream)).collect()
    }

    /// A stream's lane, from where its last spaceship appears to where its first one ends.
    fn ray_of(&self, Stream(ships): &Stream) -> Option<Ray> {
        let start = ships.last()?.after(*self.flight_of(ships.last()?)?.start() as i64);
        let end = *self.flight_of(&ships[0])?.end();
        let length =
            start.time_to(&ships[0].after((end + STRIDE / 2) as i64)).filter(|_| end < self.horizon());
        Some(Ray { signal: Signal::Ship(start), is_input: false, length })
    }

    fn shows(&self, ship: &Ship, look: usize) -> bool {
        self.looks.get(look).is_some_and(|grid| ship.after(look as i64 * STRIDE as i64).is_on(grid))
    }

    /// The streams that pass through `window`.
    pub fn streams_in(&self, window: Rect) -> Vec<Stream> {
        let mut catalogue = Catalogue::new(&self.looks[0]);
        let mut streams: Vec<Stream> = Vec::new();
        let mut before = self.looks[0].emptied();
        for (look, grid) in self.looks.iter().enumerate() {
            let seen = grid.cropped(window);
            // What is just as it was at the last look has been looked at.
            let has_changed = !seen.has_same_cells(&before);
            if has_changed && seen.population() <= MOST_CELLS_IN_A_WINDOW {
                let survey = Finder::objects_among(cells_of(&seen), grid, Effort::LOWEST, &mut catalogue);
                for object in survey.spaceships() {
                    let ship = Ship::of(object, grid.generation()).after(-(grid.generation() as i64));
                    // A reaction may look like a spaceship for a moment.
                    if look == 0 || self.shows(&ship, look - 1) || self.shows(&ship, look + 1) {
                        add(&mut streams, ship);
                    }
                }
            }
            before = seen;
        }
        for Stream(ships) in &mut streams {
            let first = ships[0].clone();
            ships.sort_by_cached_key(|ship| ship.time_to(&first));
        }
        streams
    }
}

fn add(streams: &mut Vec<Stream>, ship: Ship) {
    match streams.iter_mut().find(|Stream(ships)| ship.time_to(&ships[0]).is_some()) {
        Some(Stream(ships)) if ships.iter().any(|known| ship.time_to(known) == Some(0)) => {}
        Some(Stream(ships)) => ships.push(ship),
        None => streams.push(Stream(vec![ship])),
    }
}
