//! One long run: the leading engine works, and now and then its rival gets a trial.
//!
//! A contest outlives the call that began it. A later call that starts from the grid it returned finds the engine
//! still loaded, so a caller that looks at every few generations loses little speed.

use std::time::{Duration, Instant};

use super::chooser::{Chooser, Rates};
use super::loading::{EngineKind, Loaded, Purpose, load, load_rival, load_suitable};
use crate::life::engines::{LoadedEngine, Resources, Stop, WorkLimits};
use crate::life::grid::Grid;
use crate::life::tree::identity;

/// Between two grids there is at least this many times as much work as it takes to make one.
const WORK_FOR_A_GRID: u32 = 16;
/// Strides grow freely until one takes this many times as long as the caller means to wait.
const LONGEST_STRIDE_IN_WAITS: u32 = 8;

pub(super) struct EngineContest {
    leader: Loaded,
    purpose: Purpose,
    chooser: Chooser,
    /// Whether the rival may be used at all.
    has_rival: bool,
    /// The last grid that was made, and how long that took.
    pub latest: Grid,
    making_time: Duration,
    most_bytes: usize,
}

impl EngineContest {
    /// Loads `grid`, unless it does not fit. The budget covers the grid too.
    pub fn begin(grid: &Grid, purpose: Purpose, budget: usize, resources: &mut Resources) -> Option<Self> {
        let most_bytes = budget.checked_sub(grid.bytes())?;
        Some(Self {
            leader: load_suitable(grid, purpose, resources, most_bytes).next()?,
            purpose,
            chooser: Chooser::default(),
            has_rival: purpose.is_contested(grid),
            latest: grid.clone(),
            making_time: Duration::ZERO,
            most_bytes,
        })
    }

    pub fn is_at(&self, grid: &Grid) -> bool {
        let key = |grid: &Grid| (identity(&grid.tree.root), grid.generation, grid.rule, grid.edges);
        key(&self.latest) == key(grid)
    }

    #[cfg(feature = "game")]
    pub fn is_led_by_hashlife(&self) -> bool {
        self.leader.kind == EngineKind::HashLife
    }

    fn generation(&self) -> u128 {
        self.leader.engine.generation()
    }

    pub fn end(self, resources: &mut Resources) {
        self.leader.retire(resources);
    }

    /// Works until `target`, or until the first convenient generation after `time`.
    pub fn work(&mut self, target: u128, time: Duration, resources: &mut Resources) -> Result<(), Stop> {
        let first = self.generation();
        if time == Duration::MAX && self.chooser.is_new() {
            self.leader.engine.hurry();
        }
        let deadline = Instant::now().checked_add(time.max(self.making_time * WORK_FOR_A_GRID));
        let longest_stride = time.saturating_mul(LONGEST_STRIDE_IN_WAITS);
        while self.generation() < target {
            if resources.handle.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            let began = Instant::now();
            if self.generation() > first && deadline.is_some_and(|deadline| began >= deadline) {
                break;
            }
            let limits = WorkLimits { target, cut_off: None, longest_stride, most_bytes: self.most_bytes };
            if self.trial_due(target).is_some() {
                self.try_rival(limits, resources)?;
                continue;
            }
            match timed_slice(&mut *self.leader.engine, limits, resources) {
                Ok(rate) => self.chooser.note_work(began.elapsed(), rate),
                Err(Stop::OutOfMemory) if self.has_rival => self.switch_to_rival(resources)?,
                Err(stop) => return Err(stop),
            }
            resources.handle.report(self.generation());
        }
        self.chooser.is_open_ended |= self.generation() == target;
        Ok(())
    }

    /// Makes room for the last grid, when the caller is unlikely to come straight back.
    pub fn free_spare_memory(&mut self) {
        self.leader.engine.free_spare_memory();
    }

    /// Brings `latest` up to date.
    pub fn make_grid(&mut self, resources: &Resources) -> Result<(), Stop> {
        if self.latest.generation != self.generation() {
            let began = Instant::now();
            self.latest = self.leader.engine.grid(resources.pool.as_ref(), self.most_bytes)?;
            self.making_time = began.elapsed();
        }
        Ok(())
    }

    /// How long a trial should be, if one is due.
    fn trial_due(&self, target: u128) -> Option<Duration> {
        if !self.has_rival {
            return None;
        }
        let leaves = self.latest.tree.leaves().max(self.leader.engine.leaves());
        self.chooser.trial_due(target - self.generation(), leaves)
    }

    /// Runs the rival on a copy for a while. It takes over as soon as it proves faster.
    fn try_rival(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<(), Stop> {
        // A copy has to fit beside the leader.
        if self.leader.engine.bytes() < self.most_bytes / 2 {
            self.make_grid(resources)?;
            // The grid may have outgrown the trial since it was last seen.
            if let Some(length) = self.trial_due(limits.target) {
                self.hold_trial(length, limits, resources);
            }
        }
        self.chooser.note_trial();
        Ok(())
    }

    fn hold_trial(&mut self, length: Duration, limits: WorkLimits, resources: &mut Resources) {
        let grid = &self.latest;
        let most_bytes = self.most_bytes.saturating_sub(self.leader.engine.bytes() + grid.bytes());
        let Some(mut rival) = load_rival(self.leader.kind, grid, self.purpose, resources, most_bytes) else {
            return;
        };
        // A round distance lets each stride be twice the last. A caller that takes short ones will take more.
        let distance = 1 << (limits.target - grid.generation).ilog2();
        let mut target = grid.generation + distance;
        let mut cut_off = Instant::now() + length;
        let mut rates = Rates::default();
        while Instant::now() < cut_off
            && rival.engine.generation() < target
            && !resources.handle.is_cancelled()
        {
            let trial_limits = WorkLimits { target, cut_off: Some(cut_off), most_bytes, ..limits };
            let began = Instant::now();
            let Ok(rate) = timed_slice(&mut *rival.engine, trial_limits, resources) else { break };
            if let Some(rate) = rate {
                rates.add(rate);
            }
            if rates.beats(self.chooser.rates) {
                self.chooser.rates = rates;
                return self.hand_over(rival, limits.target, resources);
            }
            // An engine that learns nothing is already as fast as it will be.
            if !rival.kind.learns() && !rates.is_gaining() && rates.is_known() {
                break;
            }
            if rival.engine.generation() == target {
                target = target.saturating_add(distance);
            }
            if rate.is_some() && rates.is_gaining() {
                cut_off = cut_off.max(Instant::now() + 2 * began.elapsed());
            }
        }
        rival.retire(resources);
    }

    /// Lets the winner of a trial lead. One that has gone past the `target` starts again from the last grid.
    fn hand_over(&mut self, mut winner: Loaded, target: u128, resources: &mut Resources) {
        if winner.engine.generation() > target {
            let kind = winner.kind;
            winner.retire(resources);
            let most_bytes = self.most_bytes.saturating_sub(self.leader.engine.bytes());
            let Some(again) = load(kind, &self.latest, self.purpose, resources, most_bytes) else { return };
            winner = again;
        }
        std::mem::replace(&mut self.leader, winner).retire(resources);
    }

    /// Gives the rest of the run to the rival, since the leader is out of memory.
    fn switch_to_rival(&mut self, resources: &mut Resources) -> Result<(), Stop> {
        self.make_grid(resources)?;
        let kind = self.leader.kind;
        let most_bytes = self.most_bytes.saturating_sub(self.latest.bytes());
        // Both would not fit, so an empty engine stands in while the rival is loaded.
        let empty = load(EngineKind::Tiles, &self.latest.emptied(), self.purpose, resources, usize::MAX);
        self.leader = empty.ok_or(Stop::OutOfMemory)?;
        self.has_rival = false;
        self.leader =
            load_rival(kind, &self.latest, self.purpose, resources, most_bytes).ok_or(Stop::OutOfMemory)?;
        self.most_bytes = most_bytes;
        Ok(())
    }
}

/// Runs one slice, and returns the generations a second if it was a fair sample of the engine's speed.
fn timed_slice(
    engine: &mut dyn LoadedEngine,
    limits: WorkLimits,
    resources: &mut Resources,
) -> Result<Option<f64>, Stop> {
    let began = Instant::now();
    let before = engine.generation();
    let is_fair = engine.run_slice(limits, resources)?;
    let generations = (engine.generation() - before) as f64;
    Ok(is_fair.then(|| generations / began.elapsed().as_secs_f64()))
}
