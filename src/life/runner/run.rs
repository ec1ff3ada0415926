//! One call to a runner: the leading engine works, and now and then the other gets a trial.

use std::time::{Duration, Instant};

use super::judge::{Judge, Kind};
use super::machine::{Machine, Momentum, Spell};
use super::{Engine, HaltReason, Halted, Runner};
use crate::life::tree::identity;
use crate::life::{Edges, Grid, Limit};

/// Where the last call ended, and what it had found out.
pub(super) struct Sequel {
    grid: Grid,
    judge: Judge,
    momentum: Momentum,
}

impl Sequel {
    fn goes_on_from(&self, grid: &Grid) -> bool {
        let key = |grid: &Grid| (identity(&grid.tree.root), grid.generation, grid.rule, grid.edges);
        key(&self.grid) == key(grid)
    }
}

struct Run<'a> {
    runner: &'a mut Runner,
    machine: Machine,
    judge: Judge,
    momentum: Momentum,
    target: u128,
    /// Whether the other engine may be used at all.
    is_contested: bool,
    /// The size of the grid when it was last seen, in leaves.
    leaves: u64,
}

pub(super) fn run(
    runner: &mut Runner,
    grid: &Grid,
    generations: u128,
    deadline: Option<Instant>,
) -> Result<Grid, Halted> {
    let halted = |reason, grid: &Grid| Halted { reason, last_good: Box::new(grid.clone()) };
    let target =
        grid.generation.checked_add(generations).ok_or_else(|| halted(Limit::Generation.into(), grid))?;
    runner.handle.report(grid.generation);
    if generations == 0 {
        return Ok(grid.clone());
    }
    let out_of_memory = runner.out_of_memory();
    let mut run = Run::begin(runner, grid, target).ok_or_else(|| halted(out_of_memory, grid))?;
    let outcome = run.work_until(deadline, grid.generation);
    let reached = run.end().map_err(|limit| halted(limit.into(), grid))?;
    outcome.map_err(|reason| halted(reason, &reached)).map(|()| reached)
}

impl<'a> Run<'a> {
    fn begin(runner: &'a mut Runner, grid: &Grid, target: u128) -> Option<Self> {
        let is_plane = grid.edges == Edges::PLANE;
        let is_contested = is_plane && runner.engine == Engine::Auto;
        let first = || match runner.engine {
            Engine::Auto if is_plane => Kind::likely_for(grid),
            Engine::HashLife if is_plane => Kind::HashLife,
            _ => Kind::Tiles,
        };
        let sequel = runner.sequel.take().filter(|sequel| sequel.goes_on_from(grid));
        let (mut judge, momentum) =
            sequel.map_or_else(|| (Judge::new(first()), Momentum::default()), |s| (s.judge, s.momentum));
        let budget = runner.memory_bytes();
        let machine = Machine::load(judge.leader, grid, runner, budget).or_else(|| {
            judge = Judge::new(Kind::HashLife);
            is_contested.then(|| Machine::load(Kind::HashLife, grid, runner, budget))?
        })?;
        Some(Self { runner, machine, judge, momentum, target, is_contested, leaves: grid.tree.leaves() })
    }

    fn work_until(&mut self, deadline: Option<Instant>, first: u128) -> Result<(), HaltReason> {
        while self.machine.generation() < self.target {
            if self.runner.handle.is_cancelled() {
                return Err(HaltReason::Cancelled);
            }
            let began = Instant::now();
            if self.machine.generation() > first && deadline.is_some_and(|deadline| began >= deadline) {
                break;
            }
            let remaining = self.target - self.machine.generation();
            let leaves = self.leaves.max(self.machine.leaves());
            if let Some(length) = self.judge.trial_due(remaining, leaves).filter(|_| self.is_contested) {
                self.trial(length)?;
                continue;
            }
            let spell = Spell { target: self.target, cut_off: None, most_bytes: self.runner.memory_bytes() };
            match self.machine.work(spell, &mut self.momentum, self.runner) {
                Ok(rate) => rate.into_iter().for_each(|rate| self.judge.note_rate(rate)),
                Err(HaltReason::Limit(Limit::Memory { .. })) if self.is_contested => self.hand_over()?,
                Err(reason) => return Err(reason),
            }
            self.judge.leading += began.elapsed().as_secs_f64();
            self.runner.handle.report(self.machine.generation());
        }
        Ok(())
    }

    /// Runs the other engine on a copy for a while. It takes over as soon as it proves faster.
    fn trial(&mut self, length: Duration) -> Result<(), HaltReason> {
        let (began, grid, kind) = (Instant::now(), self.machine.grid()?, self.judge.leader.other());
        let most_bytes = self.runner.memory_bytes().saturating_sub(self.machine.bytes());
        self.leaves = grid.tree.leaves();
        // The grid may have outgrown the trial since it was last seen.
        let is_affordable = self.judge.trial_due(self.target - grid.generation, self.leaves).is_some();
        if let Some(mut challenger) =
            is_affordable.then(|| Machine::load(kind, &grid, self.runner, most_bytes)).flatten()
        {
            // A round distance lets each stride be twice the last.
            let target = grid.generation + (1 << (self.target - grid.generation).ilog2());
            let (mut cut_off, mut momentum, mut rates) =
                (Instant::now() + length, Momentum::default(), [0.0; 3]);
            while Instant::now() < cut_off && !self.runner.handle.is_cancelled() {
                let (spell, stride_began) =
                    (Spell { target, cut_off: Some(cut_off), most_bytes }, Instant::now());
                let Ok(rate) = challenger.work(spell, &mut momentum, self.runner) else { break };
                if rate.is_some_and(|rate| self.judge.is_beaten_by(rate)) || challenger.generation() == target
                {
                    (self.judge, self.momentum) =
                        (Judge::taking_over(kind, rate.unwrap_or(f64::INFINITY)), momentum);
                    std::mem::replace(&mut self.machine, challenger).retire(self.runner);
                    return Ok(());
                }
                let Some(rate) = rate.filter(|_| kind == Kind::HashLife) else { continue };
                let stride = stride_began.elapsed();
                rates = [rates[1], rates[2], rate];
                if self.judge.deserves_longer(rates, stride, began.elapsed(), self.target - grid.generation) {
                    cut_off = cut_off.max(Instant::now() + (2 * stride).max(length / 2));
                }
            }
            challenger.retire(self.runner);
        }
        self.judge.note_lost_trial(began.elapsed().max(length));
        Ok(())
    }

    /// Gives the rest of the run to the other engine, since this one is out of memory.
    fn hand_over(&mut self) -> Result<(), HaltReason> {
        let (grid, kind, budget) =
            (self.machine.grid()?, self.judge.leader.other(), self.runner.memory_bytes());
        self.machine = Machine::load(kind, &grid, self.runner, budget).ok_or(self.runner.out_of_memory())?;
        (self.judge, self.momentum, self.is_contested) = (Judge::new(kind), Momentum::default(), false);
        Ok(())
    }

    fn end(mut self) -> Result<Grid, Limit> {
        if let Machine::Tiles(tiles) = &mut self.machine {
            tiles.free_spare_array();
        }
        let grid = self.machine.grid();
        self.machine.retire(self.runner);
        self.runner.sequel = Some(Sequel { grid: grid.clone()?, judge: self.judge, momentum: self.momentum });
        grid
    }
}
