//! One call to a runner.

use std::time::Instant;

use super::{HaltReason, Halted, Runner};
use crate::life::kernel::Kernel;
use crate::life::tiles::{RepeatFinder, Tiles};
use crate::life::{Grid, Limit};

pub(super) struct Run;

impl Run {
    pub fn until(
        runner: &mut Runner,
        grid: &Grid,
        generations: u128,
        deadline: Option<Instant>,
    ) -> Result<Grid, Halted> {
        let halted = |reason, grid: &Grid| Halted { reason, last_good: Box::new(grid.clone()) };
        let target =
            grid.generation.checked_add(generations).ok_or_else(|| halted(Limit::Generation.into(), grid))?;
        let kernel = Kernel::new(&grid.rule, runner.simd);
        if Tiles::least_bytes(grid, &kernel) > runner.memory_bytes() {
            return Err(halted(runner.out_of_memory(), grid));
        }
        let (mut tiles, mut repeats) = (Tiles::load(grid, kernel), RepeatFinder::default());
        let mut reason = None;
        while tiles.generation() < target && reason.is_none() {
            if tiles.wants_threads() {
                runner.start_threads();
            }
            tiles.step(target - tiles.generation(), runner.pool.as_ref());
            let remaining = target - tiles.generation();
            if let Some(period) = repeats.period(&tiles, remaining) {
                tiles.skip(remaining - remaining % period);
            }
            runner.handle.report(tiles.generation());
            if runner.handle.is_cancelled() {
                reason = Some(HaltReason::Cancelled);
            } else if tiles.bytes() > runner.memory_bytes() {
                reason = Some(runner.out_of_memory());
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        match (tiles.finish(), reason) {
            ((_, Some(limit)), _) => Err(halted(limit.into(), grid)),
            ((reached, None), Some(reason)) => Err(halted(reason, &reached)),
            ((reached, None), None) => Ok(reached),
        }
    }

    pub fn tick(runner: &mut Runner, grid: &Grid) -> Grid {
        let mut tiles =
            Tiles::load(&grid.with_generation(grid.generation % 2), Kernel::new(&grid.rule, runner.simd));
        tiles.step(1, None);
        tiles.finish().0.with_generation(grid.generation.saturating_add(1))
    }
}
