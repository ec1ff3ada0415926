//! The one loop that follows a pattern to its end.

use super::cycles::{ending_of_cycle, search_for_cycle};
use super::ending::Ending;
use super::growth::prove_growth;
use super::pace::{Clues, Pace};
use super::separation::stay_apart;
use crate::analysis::analyst::{Analyst, MOST_CELLS};
use crate::analysis::error::Outcome;
use crate::analysis::objects::Catalogue;

/// How far a pattern may be followed. None of it depends on time, so every machine gives the same answer.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub last_generation: u128,
    pub most_cells: u128,
    /// The most that the populations of all the generations that are looked at may add up to.
    pub most_cells_in_all: u128,
    /// In the units of [`Pace::work`].
    pub most_work: u64,
    /// Growth is proved only if at most so many guns, puffers and rakes make it. With 0 it is not looked for.
    pub most_sources: usize,
}

impl Budget {
    /// As far as this generation, with as many cells as can be analysed, and with no search for growth.
    pub fn until(last_generation: u128) -> Self {
        Self {
            last_generation,
            most_cells: MOST_CELLS,
            most_cells_in_all: u128::MAX,
            most_work: u64::MAX,
            most_sources: 0,
        }
    }
}

/// Runs a pattern until its ending is proved or the budget is spent. `watch` sees each generation that is looked at.
///
/// The `pace` is left at the generation where the ending was noticed. [`first_generation`](super::first_generation)
/// finds the one where it began.
pub(crate) fn follow<P: Pace>(
    pace: &mut P,
    budget: Budget,
    analyst: &mut Analyst,
    catalogue: &mut Catalogue,
    mut watch: impl FnMut(&mut P),
) -> Outcome<Ending> {
    follow_until(pace, budget, analyst, catalogue, |pace, _, _| {
        watch(pace);
        false
    })
}

/// Likewise, but it gives up as [`Ending::StillChanging`] once `is_hopeless`, which is also told the population.
pub(crate) fn follow_until<P: Pace>(
    pace: &mut P,
    budget: Budget,
    analyst: &mut Analyst,
    catalogue: &mut Catalogue,
    mut is_hopeless: impl FnMut(&mut P, u128, &mut Catalogue) -> bool,
) -> Outcome<Ending> {
    let mut cells_in_all = 0_u128;
    loop {
        analyst.check_time()?;
        let population = pace.take_stock(catalogue);
        if is_hopeless(pace, population, catalogue) {
            return Ok(Ending::StillChanging);
        }
        cells_in_all = cells_in_all.saturating_add(population);
        if population > budget.most_cells
            || cells_in_all > budget.most_cells_in_all
            || pace.work() >= budget.most_work
        {
            return Ok(Ending::TooLarge);
        }
        if population == 0 {
            return Ok(Ending::Dies);
        }
        let generations_left = budget.last_generation - pace.generation();
        let clues = pace.clues(generations_left, analyst)?;
        if let Some(ending) = prove_settling(pace, clues, analyst, catalogue)? {
            return Ok(ending);
        }
        if budget.most_sources > 0
            && let Some(rise) = pace.steady_rise(generations_left, analyst)?
            && let Some(growth) = prove_growth(&rise, budget.most_sources, analyst)?
        {
            return Ok(Ending::Grows(growth));
        }
        if generations_left == 0 {
            return Ok(Ending::StillChanging);
        }
        pace.advance(generations_left, budget.most_cells, analyst)?;
    }
}

/// Tries each proof for which there is a clue, the cheapest first.
fn prove_settling(
    pace: &mut impl Pace,
    clues: Clues,
    analyst: &mut Analyst,
    catalogue: &mut Catalogue,
) -> Outcome<Option<Ending>> {
    let mut survey = None;
    if let Some(effort) = clues.survey {
        let found = pace.survey(effort, catalogue);
        if found.is_complete() && stay_apart(&found, &pace.world(), clues.may_run_ahead, analyst)? {
            return Ok(Some(Ending::Settles(found)));
        }
        survey = Some(found);
    }
    let mut cycle = pace.cycle_seen(analyst)?;
    if cycle.is_none()
        && let Some(longest) = clues.longest_cycle
    {
        cycle = search_for_cycle(&pace.grid()?, survey.as_ref(), longest, analyst)?;
    }
    match cycle {
        Some(cycle) => ending_of_cycle(cycle, clues, analyst, catalogue),
        None => Ok(None),
    }
}
