//! What a whole pattern is.

use super::analyst::{Analyst, accepted};
use super::error::{AnalysisError, Outcome};
use super::figures::figures;
use super::follow::{Budget, Ending, Leaps, Thoroughness, first_generation, follow};
use super::identity::Identity;
use super::objects::{Catalogue, Effort, Finder, Kind, Orbit, Stepper, apgcode_of, name_of, why_no_apgcodes};
use super::recurrence::{moved, recurrence};
use crate::library;
use crate::life::{Edges, Grid, Rule, Velocity};

/// Says what the whole pattern is, looking at most `generations` ahead.
///
/// History and Super marks are left out, apart from walls, since they change nothing.
///
/// # Errors
/// If the pattern is too large, or its run reaches a [`Limit`](crate::Limit).
pub fn identify(grid: &Grid, generations: u128) -> Result<Identity, AnalysisError> {
    identify_with(grid, generations, &mut Analyst::default())
}

/// Likewise. If the analyst's time runs out, the kind is unknown.
pub(crate) fn identify_with(given: &Grid, generations: u128, analyst: &mut Analyst) -> Outcome<Identity> {
    let grid = accepted(given)?;
    let mut velocity = None;
    if grid.population() > 0 {
        velocity = unless_interrupted(recurrence(&grid, generations, None, analyst))?.flatten();
    }
    let mut identity = match velocity {
        Some(velocity) => periodic(&grid, velocity, analyst),
        None => by_its_ending(&grid, generations, analyst)?,
    };
    if velocity.is_some() && identity.apgcode.is_none() && why_no_apgcodes(grid.rule()).is_some() {
        // The given rule says whether the cells at fault are walls.
        identity.why_no_apgcode = why_no_apgcodes(given.rule());
    }
    identity.name = identity.name.or_else(|| library_name(&grid));
    Ok(identity)
}

fn unless_interrupted<T>(outcome: Outcome<T>) -> Outcome<Option<T>> {
    match outcome {
        Err(AnalysisError::Interrupted) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The answer for a still life, an oscillator or a spaceship.
fn periodic(grid: &Grid, velocity: Velocity, analyst: &mut Analyst) -> Identity {
    let mut identity = Identity::of(Kind::of_periodic(velocity), grid);
    identity.velocity = Some(velocity);
    let stepper = Stepper::new(grid.rule(), grid.generation());
    let on_the_plane = Orbit::of_grid(grid, velocity, &stepper);
    if let Some(orbit) = &on_the_plane {
        identity.apgcode = apgcode_of(orbit, &stepper).ok();
        if let Some([least, greatest]) = stepper.isotropic_range(&orbit.phases) {
            identity.min_rule = Some(least);
            identity.max_rule = Some(greatest);
        }
    } else {
        identity.apgcode = apgcode_of_only_object(grid);
    }
    identity.name =
        identity.apgcode.as_ref().and_then(|apgcode| name_of(apgcode, grid.rule())).map(String::from);
    let needs_no_edge = grid.edges() == Edges::PLANE || on_the_plane.is_some();
    identity.figures = figures(grid, velocity, needs_no_edge, analyst).ok().flatten();
    identity
}

/// It may lie across a seam, be a spaceship that goes round the board, or be too large for a code of its own.
fn apgcode_of_only_object(grid: &Grid) -> Option<String> {
    Finder::lasting_objects(grid, Effort::MEDIUM).only_object()?.apgcode().map(String::from)
}

/// The answer for a pattern that does not come back as it is.
fn by_its_ending(start: &Grid, generations: u128, analyst: &mut Analyst) -> Outcome<Identity> {
    // Identify names no objects, and a board's cycle begins when theirs does.
    let mut leaps =
        Leaps::new(start, Thoroughness { most_named_cells: 0, ..Thoroughness::full(generations) });
    let budget = Budget { most_sources: 1, ..Budget::until(start.generation().saturating_add(generations)) };
    let ending = unless_interrupted(follow(&mut leaps, budget, analyst, &mut Catalogue::new(start), |_| {}))?;
    match ending {
        Some(Ending::Grows(growth)) => {
            let source = &growth.sources[0];
            let mut identity = Identity::of(source.kind(), start);
            identity.velocity = Some(source.velocity);
            identity.name = gun_name(start, source.velocity);
            Ok(identity)
        }
        Some(ending) if ending.is_periodic() => {
            let first =
                first_generation(&ending, 2, |index| [start, leaps.last_seen()][index].clone(), analyst);
            let Some(first) = unless_interrupted(first)? else {
                return Ok(unknown(start, leaps.last_seen()));
            };
            let mut identity =
                Identity::of(if ending == Ending::Dies { Kind::Dies } else { Kind::Settles }, start);
            identity.settles_at = Some(first.generation());
            Ok(identity)
        }
        _ => Ok(unknown(start, leaps.last_seen())),
    }
}

fn unknown(first: &Grid, last: &Grid) -> Identity {
    let mut identity = Identity::of(Kind::Unknown, first);
    identity.looked_at = Some(last.generation() - first.generation());
    identity.populations_seen = Some([first.population(), last.population()]);
    identity
}

/// The name of the library's gun, if the grid is only that and spaceships.
fn gun_name(grid: &Grid, velocity: Velocity) -> Option<String> {
    let survey = Finder::lasting_objects(grid, Effort::LOW);
    let still: Vec<_> = survey.objects.iter().filter(|object| !object.is_spaceship()).collect();
    match still[..] {
        [gun] if gun.kind() == Kind::Gun && gun.velocity() == velocity => gun.name().map(String::from),
        _ => None,
    }
}

/// The name of the library's pattern of Life that has just these cells, turned or mirrored in any way.
fn library_name(grid: &Grid) -> Option<String> {
    if *grid.rule() != Rule::LIFE {
        return None;
    }
    let is_it = |entry: &&library::Entry| {
        *entry.grid.rule() == Rule::LIFE
            && entry.grid.population() == grid.population()
            && grid.with_generation(0).orientations().any(|turned| moved(&entry.grid, &turned).is_some())
    };
    library::entries().iter().find(is_it).map(|entry| entry.name.clone())
}
