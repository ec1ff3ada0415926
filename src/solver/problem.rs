//! Checks a question, and works out where its answers may lie.

use super::answer::SolverError;
use super::question::{Goal, MOST_CELLS, MOST_GENERATIONS, Question, Room};
use super::region::Region;
use super::symmetry::PlacedSymmetry;
use crate::life::{Basis, Edges, Limit, Point, Rect, Rule, Velocity};

/// A question that the solver can work on.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) question: Question,
    pub(super) symmetries: Vec<PlacedSymmetry>,
    /// No answer has a cell outside this.
    pub(super) limit: Rect,
    /// How far from the pattern to look first. With none, all of the limit is searched at once.
    pub(super) first_margin: Option<u32>,
}

impl Problem {
    /// Checks a question, which takes no time to speak of.
    ///
    /// # Errors
    /// If the rule does not suit the solver, the problem is too large, or its conditions contradict each other.
    pub fn new(question: Question) -> Result<Self, SolverError> {
        let rule = question.pattern.rule();
        if !Self::suits(rule) {
            let error = if rule.has_many_states() { SolverError::States } else { SolverError::Range };
            return Err(error(rule.to_string()));
        }
        if !(1..=MOST_GENERATIONS).contains(&question.generations()) {
            return Err(SolverError::Generations);
        }
        if question.pattern.population() > MOST_CELLS.into() {
            return Err(SolverError::TooLarge);
        }
        let extent = match question.goal {
            Goal::Parent { generations, margin } => Extent::of_parent(&question, generations, margin)?,
            Goal::Repeat { velocity, room, .. } => {
                check_velocity(velocity, rule)?;
                Extent::of_repeat(&question, room)?
            }
        };
        // Half of the coordinates leave room to widen and to mirror.
        let safe = Rect::spanning((-1 << 61, -1 << 61), (1 << 61, 1 << 61));
        if !safe.covers(extent.centred_on) {
            return Err(Limit::Coordinates.into());
        }
        let symmetries = PlacedSymmetry::all(&question, extent.centred_on)?;
        let problem = Self { question, symmetries, limit: extent.limit, first_margin: extent.first_margin };
        problem.region(problem.first_margin).ok_or(SolverError::TooLarge)?;
        Ok(problem)
    }

    /// Whether the solver works under a rule: one with two states and the nearest neighbours.
    pub fn suits(rule: &Rule) -> bool {
        !rule.has_many_states() && !matches!(rule.basis(), Basis::Count(_))
    }

    /// What was asked.
    pub const fn question(&self) -> &Question {
        &self.question
    }

    pub(super) const fn edges(&self) -> Edges {
        self.question.pattern.edges()
    }

    /// The cells within `margin` of a live one, or else all that may be used, unless they are too many.
    pub(super) fn region(&self, margin: Option<u32>) -> Option<Region> {
        let most = MOST_CELLS / self.question.generations();
        let Some(margin) = margin else {
            return (self.limit.area() <= most.into()).then(|| self.limit.points().collect());
        };
        let live: Region = self.question.pattern.cells_in(self.limit).map(|(cell, _)| cell).collect();
        live.grown(margin, self.edges(), self.limit, most)
    }

    /// Where a cell is after a move. A spaceship cannot come back as it was through a twisted seam.
    pub(super) fn moved(&self, cell: Point, dx: i64, dy: i64) -> Option<Point> {
        let edges = self.edges();
        let moved = cell.offset(dx, dy);
        edges.resolve(moved).filter(|&seen| seen == moved || !edges.is_twisted())
    }

    /// The shorter periods, each with its move, at which an answer must not come back.
    pub(super) fn shorter_periods(&self, velocity: Velocity) -> impl Iterator<Item = Velocity> {
        let Velocity { dx, dy, period } = velocity;
        let alternates = self.question.pattern.rule().alternates();
        (2..=period as i64)
            .filter(move |parts| [dx, dy, period as i64].iter().all(|whole| whole % parts == 0))
            .map(move |parts| Velocity { dx: dx / parts, dy: dy / parts, period: period / parts as u64 })
            .filter(move |shorter| !alternates || shorter.period.is_multiple_of(2))
    }
}

fn check_velocity(velocity: Velocity, rule: &Rule) -> Result<(), SolverError> {
    if rule.alternates() && !velocity.period.is_multiple_of(2) {
        return Err(SolverError::OddPeriod(rule.to_string()));
    }
    if velocity.dx.unsigned_abs().max(velocity.dy.unsigned_abs()) > velocity.period {
        return Err(SolverError::TooFast);
    }
    Ok(())
}

struct Extent {
    /// A symmetry is about the middle of this.
    centred_on: Rect,
    limit: Rect,
    first_margin: Option<u32>,
}

impl Extent {
    fn of_parent(question: &Question, generations: u64, margin: Option<u32>) -> Result<Self, SolverError> {
        let bounds = question.pattern.bounds().ok_or(SolverError::Empty)?;
        let edges = question.pattern.edges();
        let limit = margin.map_or(edges.area(), |margin| up_to_edges(bounds.grown(margin), edges));
        // To prove that a tight margin has no parent can take far longer than to find one in a generous margin.
        let generous = 2 * generations as u32 + 2;
        let widens = margin.is_none() || edges != Edges::PLANE;
        Ok(Self { centred_on: bounds, limit, first_margin: widens.then_some(generous) })
    }

    fn of_repeat(question: &Question, room: Room) -> Result<Self, SolverError> {
        let bounds = question.pattern.bounds();
        let edges = question.pattern.edges();
        let whole = |area| Ok(Self { centred_on: area, limit: area, first_margin: None });
        match (room, bounds) {
            (Room::Box(area), _) if !edges.area().covers(area) => Err(SolverError::BoxOffBoard),
            (Room::Box(area), Some(bounds)) if !area.covers(bounds) => Err(SolverError::PatternOutsideBox),
            (Room::Box(area), _) => whole(area),
            (Room::Margin(margin), Some(bounds)) => {
                let limit = bounds.grown(margin).intersection(edges.area()).unwrap_or(bounds);
                Ok(Self { centred_on: bounds, limit, first_margin: None })
            }
            (Room::Anywhere, Some(bounds)) => {
                Ok(Self { centred_on: bounds, limit: edges.area(), first_margin: Some(2) })
            }
            (Room::Anywhere, None) => whole(edges.board().ok_or(SolverError::Empty)?),
            (Room::Margin(_), None) => Err(SolverError::Empty),
        }
    }
}

/// `area`, stretched or cut to the board in each direction in which that has edges.
fn up_to_edges(area: Rect, edges: Edges) -> Rect {
    let columns = if edges.width().is_some() { edges.area() } else { area };
    let rows = if edges.height().is_some() { edges.area() } else { area };
    Rect::spanning((columns.min().x, rows.min().y), (columns.max().x, rows.max().y))
}
