//! Tells a gun by what it does: it stays where it is, repeats, and sends out spaceships.

use super::analyst::{MOST_CELLS, Outcome};
use super::objects::Finder;
use super::{Analyst, Effort};
use crate::life::{Grid, Rect};

/// The room around the first generation in which a gun may work.
const MARGIN: u32 = 16;
const LONGEST_PERIOD: u128 = 20_000;

impl Analyst {
    /// The period, if the pattern is a gun.
    pub(super) fn gun_period(&mut self, start: &Grid, generations: u128) -> Outcome<Option<u64>> {
        let Some(home) = start.bounds().map(|bounds| bounds.grown(MARGIN)) else { return Ok(None) };
        let warming = (16 * u128::from(home.width() + home.height())).min(generations / 2);
        let warm = self.advance(start, warming)?;
        // Anything else that has left home rules it out, and is far cheaper to see than a long period.
        let Some(ships) = ships_outside(&warm, home) else { return Ok(None) };
        let Some(cycle) = self.recurrence(&warm, (generations - warming).min(LONGEST_PERIOD), Some(home))?
        else {
            return Ok(None);
        };
        let later = self.advance(&warm, warming.max(1).next_multiple_of(cycle.period.into()))?;
        let goes_on = later.cropped(home).has_same_cells(&warm.cropped(home));
        Ok((goes_on && cycle.period > 1 && ships_outside(&later, home) > Some(ships)).then_some(cycle.period))
    }
}

/// The number of spaceships outside `home`, unless something else is there too.
fn ships_outside(grid: &Grid, home: Rect) -> Option<usize> {
    let outside = Some(grid.erased(home)).filter(|outside| outside.population() <= MOST_CELLS / 8)?;
    let survey = Finder::objects(&outside, Effort::BRISK);
    let (ships, others): (Vec<_>, Vec<_>) =
        survey.objects.iter().partition(|object| object.velocity().is_moving());
    let mut rest = others
        .into_iter()
        .flat_map(|object| object.cells_at(grid.generation()))
        .chain(survey.loose.iter().copied());
    // A spaceship that is just leaving is cut in two.
    rest.all(|cell| home.grown(2 * MARGIN).contains(cell)).then_some(ships.len())
}
