//! Where and when a soup makes one of its finds.

use super::soup_run::{SoupEnd, SoupRun};
use super::soups::Soups;
use crate::analysis::{Analyst, Ending, GrowthSource, Object};
use crate::life::{Grid, Rect, RunHandle, Velocity};

/// Where and when a soup makes a find.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// The first generation from which it is there for good. For what grows, it may be up to a period late.
    pub generation: u128,
    /// The rectangle that it keeps to then, which moves with the velocity.
    area: Rect,
    velocity: Velocity,
}

impl Appearance {
    /// The rectangle that it keeps to around a generation, or where it will appear if it has yet to.
    pub fn area_at(&self, generation: u128) -> Rect {
        let periods = generation.saturating_sub(self.generation) / u128::from(self.velocity.period);
        moved(self.area, self.velocity, periods.try_into().unwrap_or(i64::MAX))
    }
}

/// The first find with this code that a soup leaves. `None` if there is none, or `handle` is cancelled.
pub fn appearance(soups: &Soups, number: u64, apgcode: &str, handle: &RunHandle) -> Option<Appearance> {
    let SoupEnd { ending, noticed_at } = SoupRun::new(soups.clone()).follow(number)?;
    let soup = soups.grid(number);
    let analyst = &mut Analyst::until_cancelled(handle);
    let objects = match ending {
        Ending::Settles(survey) => survey.objects,
        Ending::Grows(growth) => {
            match growth.sources.iter().find(|source| source.code().as_deref() == Some(apgcode)) {
                Some(source) => return of_source(source, &soup, analyst),
                None => growth.debris,
            }
        }
        _ => return None,
    };
    let object = objects.iter().find(|object| object.apgcode() == Some(apgcode))?;
    of_object(object, soup, noticed_at, analyst)
}

fn of_object(object: &Object, mut grid: Grid, last: u128, analyst: &mut Analyst) -> Option<Appearance> {
    let mut generation = 0;
    while grid.generation() <= last {
        if !object.is_on(&grid) {
            generation = grid.generation() + 1;
        }
        grid = analyst.advance(&grid, 1).ok()?;
    }
    let area = object
        .envelope_at(generation)
        .union(object.envelope_at(generation + u128::from(object.velocity().period) - 1));
    Some(Appearance { generation, area, velocity: object.velocity() })
}

/// Its busy cells are known at one generation of its period, so only those generations are looked at.
fn of_source(source: &GrowthSource, soup: &Grid, analyst: &mut Analyst) -> Option<Appearance> {
    let period = u128::from(source.velocity.period);
    let proved_at = source.world.generation();
    let busy = Rect::around(source.busy.iter().map(|&(place, _)| place))?;
    let mut periods_before = 0;
    let mut grid = analyst.advance(soup, proved_at % period).ok()?;
    while grid.generation() < proved_at {
        let periods = ((proved_at - grid.generation()) / period) as i64;
        let Velocity { dx, dy, .. } = source.velocity;
        let is_there = source
            .busy
            .iter()
            .all(|&(place, state)| grid.state(place.offset(-periods * dx, -periods * dy)) == state);
        periods_before = if is_there { periods_before.max(periods) } else { 0 };
        grid = analyst.advance(&grid, period).ok()?;
    }
    Some(Appearance {
        generation: proved_at - periods_before as u128 * period,
        area: moved(busy, source.velocity, -periods_before),
        velocity: source.velocity.reduced(),
    })
}

fn moved(area: Rect, velocity: Velocity, periods: i64) -> Rect {
    let corner = area.min().offset(periods.saturating_mul(velocity.dx), periods.saturating_mul(velocity.dy));
    Rect::at(corner, area.width(), area.height())
}
