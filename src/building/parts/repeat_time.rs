//! How soon a part can take another signal.

use super::part::Part;
use super::route::{Route, Signal};
use crate::analysis::Cell;
use crate::building::pose::grid_of;
use crate::building::ship::Ship;
use crate::life::{WatchedRun, tick};

/// After a part is whole again, what it gave may still cross the way in for about so many generations.
const LONGEST_WAKE: u64 = 120;

impl Part {
    /// The least gap between two signals from which on both always pass. It is a multiple of the part's period.
    ///
    /// A Herschel that comes out is taken away as it appears.
    pub fn repeat_time(&self, route: &Route) -> u64 {
        let period = self.period() as u64;
        let longest = (route.duration + LONGEST_WAKE).div_ceil(period);
        let gaps = (1..=longest).rev().map(|periods| periods * period);
        gaps.take_while(|&gap| self.passes_two(route, gap)).last().unwrap_or((longest + 1) * period)
    }

    fn passes_two(&self, route: &Route, gap: u64) -> bool {
        // The signals that are put in, the Herschels that are taken away, and when.
        let mut toggles: Vec<(u64, Vec<Cell>)> = vec![(0, route.input.cells())];
        match &route.input {
            Signal::Ship(ship) if !self.can_follow(ship, gap) => return false,
            Signal::Ship(ship) => toggles.push((0, ship.after(-(gap as i64)).cells())),
            Signal::Herschel(cells) => toggles.push((gap, cells.clone())),
        }
        let end = gap + route.duration + LONGEST_WAKE;
        let mut ships = Vec::new();
        for output in &route.outputs {
            for time in [output.delay, gap + output.delay] {
                match &output.signal {
                    Signal::Ship(ship) => ships.extend(ship.after((end - time) as i64).cells()),
                    Signal::Herschel(cells) => toggles.push((time, cells.clone())),
                }
            }
        }
        toggles.sort_by_key(|(time, _)| *time);
        let mut run = WatchedRun::new(&self.grid(route.phase), false);
        for (time, cells) in toggles {
            run.advance(u128::from(time) - run.generation());
            run.toggle(cells);
        }
        run.advance(u128::from(end) - run.generation());
        run.grid().is_ok_and(|grid| grid.has_same_cells(&self.with(route.phase, end, ships)))
    }

    /// Whether two of these spaceships can fly so many generations apart.
    fn can_follow(&self, ship: &Ship, gap: u64) -> bool {
        let pair =
            |time: i64| [time, time - gap as i64].into_iter().flat_map(|time| ship.after(time).cells());
        let pair_at = |time: i64| grid_of(&self.world, pair(time));
        (0..ship.velocity().period as i64).all(|time| tick(&pair_at(time)).has_same_cells(&pair_at(time + 1)))
    }
}
