//! Computes generations on another thread, following the timeline's edits and leaving snapshots behind.

use std::time::{Duration, Instant};

use crate::analysis::{first_dead, is_dead};
use crate::game::document::{Arrival, Sample, Timeline};
use crate::game::jobs::Worker;
use crate::life::{Grid, Halted, Runner, tick};
use crate::picture::TRAIL_LENGTH;

/// How often a run shows where it has got to, and leaves a snapshot.
const REPORT_EVERY: Duration = Duration::from_millis(25);
/// Hyperspeed begins with so many steps at a time. With fewer, the runner would choose its engine for a short run.
const FIRST_DOUBLING: u128 = 256;
/// Hyperspeed holds back once this many steps or more take less than [`NO_TIME`], so that there is something to
/// watch. It then doubles only so often.
const FEWEST_HELD_BACK: u128 = 1 << 15;
const NO_TIME: Duration = Duration::from_millis(2);
const DOUBLE_EVERY: Duration = Duration::from_millis(250);
/// Counting births and deaths during a fast run takes at most one part in this many of the time.
const COUNTING_SHARE: u32 = 100;
/// About what counting them takes for each unit of a grid's weight.
const COUNTING_TIME: Duration = Duration::from_micros(4);
/// On a grid no heavier than this, they are counted whenever it is shown.
const HEAVIEST_ALWAYS_COUNTED: u64 = 16;
/// A seek on a grid heavier than this does not spend time on trails.
const HEAVIEST_WITH_TRAILS: u64 = 1000;
/// A replay of so many generations is quick on any grid.
const SHORT_REPLAY: u128 = 64;
/// From this distance on, the grid at the end may be any size, and HashLife gains much if the distance is round.
const FAR: u128 = 1 << 16;

pub(super) enum RouteReport {
    /// Generations to show, in order.
    Reached(Vec<Arrival>),
    Halted(Halted),
    Done,
}

/// What is kept from one route to the next.
pub(super) struct Engine {
    /// It goes on from where it stopped without loading the grid again.
    pub runner: Runner,
    /// The time that the runner has worked since births and deaths were last counted.
    pub since_counting: Duration,
}

/// The way from a grid to a later generation of its timeline.
pub(super) struct Route<'a> {
    pub engine: &'a mut Engine,
    pub timeline: Timeline,
    pub grid: Grid,
    /// A run shows only every so many generations.
    pub step: u128,
    /// Whether it ends at the first generation in which nothing is alive.
    pub stops_at_death: bool,
    pub worker: &'a Worker<RouteReport>,
}

impl Route<'_> {
    /// Runs on to generation `last`.
    pub fn run(mut self, last: u128) -> Result<(), Halted> {
        while self.is_short_of(last) {
            self.show_on_the_way(self.stop_before(last), last)?;
        }
        Ok(())
    }

    /// Runs on towards generation `last`, by ever more steps at a time.
    pub fn run_ever_faster(mut self, last: u128) -> Result<(), Halted> {
        let first = self.grid.generation();
        let mut steps = FIRST_DOUBLING;
        let mut doubled_at = Instant::now();
        while self.is_short_of(last) {
            // Each goal is a round distance from the start, so that HashLife's strides line up.
            let stride = steps.saturating_mul(self.step);
            let distance = (self.grid.generation() - first + 1).checked_next_multiple_of(stride);
            let goal = distance.map_or(last, |distance| first.saturating_add(distance).min(last));
            let began = Instant::now();
            while self.is_short_of(goal) {
                self.show_on_the_way(goal, last)?;
            }
            let holds_back = steps >= FEWEST_HELD_BACK && began.elapsed() < NO_TIME;
            if holds_back {
                std::thread::sleep(REPORT_EVERY);
            }
            if !holds_back || doubled_at.elapsed() >= DOUBLE_EVERY {
                steps = steps.saturating_mul(2);
                doubled_at = Instant::now();
            }
        }
        Ok(())
    }

    /// Goes to any generation, from the best start that there is. Where it costs little, the last few are taken
    /// singly, for trails.
    pub fn seek(mut self, target: u128) -> Result<(), Halted> {
        let nearest = |generation| self.timeline.nearest_or(generation, &self.grid);
        let closest = nearest(target);
        let distance = target - closest.generation();
        let single_steps = if distance < FAR && closest.weight() <= HEAVIEST_WITH_TRAILS {
            TRAIL_LENGTH as u128
        } else {
            // One is enough to count the births and deaths.
            u128::from(distance <= SHORT_REPLAY)
        };
        let singly_from = target.saturating_sub(single_steps);
        let earlier = nearest(singly_from);
        self.grid =
            if closest.generation() - earlier.generation() <= SHORT_REPLAY { earlier } else { closest };

        let mut arrivals = vec![Arrival::after(&self.grid, self.grid.clone())];
        while self.grid.generation() < singly_from {
            let arrival = self.go_towards(self.stop_before(singly_from))?;
            // The grids on the way are not shown, but their samples are kept.
            let samples =
                arrivals.drain(..).flat_map(|passed| passed.samples).chain(arrival.samples).collect();
            arrivals.push(Arrival { samples, ..arrival });
        }
        while self.grid.generation() < target {
            arrivals.push(self.go_towards(self.grid.generation() + 1)?);
        }
        self.worker.report(RouteReport::Reached(arrivals));
        Ok(())
    }

    fn is_short_of(&self, goal: u128) -> bool {
        self.grid.generation() < goal && !self.ends_at(&self.grid)
    }

    /// Before the last edit a dead board is no end, since that edit is still to come.
    fn ends_at(&self, grid: &Grid) -> bool {
        self.stops_at_death && grid.generation() > self.timeline.seed().generation() && is_dead(grid)
    }

    /// A stop a little before the goal leaves a snapshot that makes Back quick.
    fn stop_before(&self, goal: u128) -> u128 {
        if self.engine.runner.prefers_round_distances() {
            return goal;
        }
        let distance = goal - self.grid.generation();
        if (1024..1 << 20).contains(&distance) { goal - 256 } else { goal }
    }

    /// Advances towards `goal` for a short while, then to the end of a step or to `last`, and shows that generation.
    fn show_on_the_way(&mut self, goal: u128, last: u128) -> Result<(), Halted> {
        let first = self.grid.generation();
        let mut arrival = self.go_towards(goal)?;
        let whole_steps = (self.grid.generation() - first).checked_next_multiple_of(self.step);
        let shown = whole_steps.map_or(last, |distance| first.saturating_add(distance).min(last));
        while self.is_short_of(shown) {
            arrival = self.go_towards(shown)?;
        }
        if arrival.samples[0].changes.is_none() {
            arrival.samples.extend(self.next_sample());
        }
        self.worker.report(RouteReport::Reached(vec![arrival]));
        Ok(())
    }

    /// Advances for a short while, but not beyond `goal` or the next edit.
    fn go_towards(&mut self, goal: u128) -> Result<Arrival, Halted> {
        let began = Instant::now();
        let now = self.grid.generation();
        let goal = self.timeline.next_edit_after(now).map_or(goal, |edit| edit.min(goal));
        let mut later = self.engine.runner.advance_for(&self.grid, goal - now, REPORT_EVERY)?;
        if self.ends_at(&later) {
            later = first_dead(&mut self.engine.runner, self.grid.clone(), later)?;
        }
        let later = self.timeline.with_its_edit(later);
        self.timeline.record(&later, began.elapsed());
        self.engine.since_counting += began.elapsed();
        let earlier = std::mem::replace(&mut self.grid, later);
        Ok(Arrival::after(&earlier, self.grid.clone()))
    }

    /// The figures of the next generation, if there is time for them. It is computed aside, since a single step
    /// would break HashLife's stride.
    fn next_sample(&mut self) -> Option<Sample> {
        if !Sample::can_count_changes(&self.grid) {
            return None;
        }
        let weight = self.grid.weight();
        let is_due = self.engine.since_counting >= COUNTING_TIME * weight as u32 * COUNTING_SHARE;
        if weight > HEAVIEST_ALWAYS_COUNTED && !is_due {
            return None;
        }
        self.engine.since_counting = Duration::ZERO;
        let next = self.timeline.with_its_edit(tick(&self.grid));
        Some(Sample::after(&self.grid, &next))
    }
}
