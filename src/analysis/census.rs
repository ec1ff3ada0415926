//! Counts the objects that a pattern leaves.

use super::analyst::{Analyst, accepted};
use super::error::{AnalysisError, Outcome};
use super::follow::{Budget, Ending, Leaps, Thoroughness, are_apart_from_the_rest, first_generation, follow};
use super::objects::{Catalogue, Effort, Finder, Kind, Survey, Tally, on_collision_course};
use crate::life::{Edges, Grid, Rule};

/// The answer of [`census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The first generation from which there are only separate periodic objects, if it was reached.
    pub settles_at: Option<u128>,
    /// The generation that was counted: that one, or else the last that was looked at.
    pub generation: u128,
    /// The number of cells then.
    pub population: u128,
    /// Each kind of object, the commonest first.
    pub objects: Vec<Tally>,
    /// The cells that are part of none: they are still changing, may yet collide, or need the board's edge.
    pub unnamed_cells: u128,
    survey: Survey,
    /// An empty grid with the rule, the edges and that generation.
    world: Grid,
    /// The rule of the grid that was given, with its marks.
    given_rule: Rule,
}

impl Census {
    /// Each object that is counted, in its place at that generation, on a grid of its own. It has no History or Super
    /// marks but walls.
    pub fn each_object(&self) -> impl Iterator<Item = Grid> {
        self.survey.objects.iter().map(|object| {
            let mut alone = self.world.clone();
            alone.set_cells(object.cells_on(&self.world));
            alone.with_walls_of(&self.given_rule)
        })
    }
}

/// Runs the pattern until it has settled, for at most `generations`, and counts the objects.
///
/// # Errors
/// As for [`identify`](super::identify()).
pub fn census(grid: &Grid, generations: u128) -> Result<Census, AnalysisError> {
    census_with(grid, generations, &mut Analyst::default())
}

/// Likewise, until the analyst is cancelled.
pub(crate) fn census_with(
    grid: &Grid,
    generations: u128,
    analyst: &mut Analyst,
) -> Result<Census, AnalysisError> {
    let start = accepted(grid)?;
    let mut leaps = Leaps::new(&start, Thoroughness::full(generations));
    let budget = Budget::until(start.generation().saturating_add(generations));
    let ending = follow(&mut leaps, budget, analyst, &mut Catalogue::new(&start), |_| {})?;
    let end = first_generation(&ending, 2, |index| [&start, leaps.last_seen()][index].clone(), analyst)?;
    let settles_at = ending.is_periodic().then_some(end.generation());
    let survey = match ending {
        Ending::Settles(survey) => survey,
        Ending::Repeats(cycle) => objects_beside_cycle(&end, cycle.period(), analyst)?,
        _ => objects_for_now(&end),
    };
    let mut objects = survey.tallies();
    for shape in objects.iter_mut().filter_map(|tally| tally.shape.as_mut()) {
        *shape = shape.with_walls_of(grid.rule());
    }
    Ok(Census {
        settles_at,
        generation: end.generation(),
        population: end.population(),
        objects,
        unnamed_cells: survey.loose.len() as u128,
        survey,
        world: end.emptied(),
        given_rule: *grid.rule(),
    })
}

/// The objects that have no part in what keeps a grid from being told apart, such as cells that need an edge.
fn objects_beside_cycle(grid: &Grid, period: u64, analyst: &mut Analyst) -> Outcome<Survey> {
    let mut survey = Finder::lasting_objects(grid, Effort::HIGH);
    if !are_apart_from_the_rest(&survey, grid, period, analyst)? {
        survey
            .disown(grid.generation(), |object| !matches!(object.kind(), Kind::StillLife | Kind::Oscillator));
        if !are_apart_from_the_rest(&survey, grid, period, analyst)? {
            survey.disown(grid.generation(), |_| true);
        }
    }
    Ok(survey)
}

/// The objects of a grid that has not settled. A spaceship that is heading for something may be part of a larger
/// object, and so may its target, so neither counts.
fn objects_for_now(grid: &Grid) -> Survey {
    let mut survey = Finder::lasting_objects(grid, Effort::HIGH);
    if grid.edges() == Edges::PLANE {
        // A gun's last spaceship is still within its reach.
        let guns: Vec<_> = survey.objects.extract_if(.., |object| object.kind() == Kind::Gun).collect();
        let mut may_meet = on_collision_course(&survey.objects, grid.generation()).into_iter();
        survey.disown(grid.generation(), |_| may_meet.next() == Some(true));
        survey.objects.extend(guns);
    }
    survey
}
