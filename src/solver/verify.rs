//! Runs an answer forwards, on the engines and without the model.

use super::answer::SolverError;
use super::problem::Problem;
use super::question::Goal;
use crate::life::{Grid, Point, Rect, Velocity, tick};

impl Problem {
    /// The cells as a grid, if they do what was asked.
    pub(super) fn verified(&self, cells: Vec<Point>) -> Result<Grid, SolverError> {
        let question = &self.question;
        let mut first = question.pattern.emptied().with_generation(question.first_generation());
        first.make_alive(cells);
        let count = question.generations() as usize;
        let phases: Vec<Grid> =
            std::iter::successors(Some(first), |grid| Some(tick(grid))).take(count + 1).collect();
        let first = &phases[0];
        let fits = |phase: &Grid| phase.bounds().is_some_and(|bounds| self.limit.covers(bounds));
        let meets_goal = match &question.goal {
            Goal::Parent { .. } => phases[count].has_same_cells(&question.pattern),
            Goal::Repeat { velocity, dead, .. } => {
                let comes_back =
                    |velocity: Velocity| self.is_moved(first, &phases[velocity.period as usize], velocity);
                comes_back(*velocity)
                    && !self.shorter_periods(*velocity).any(comes_back)
                    && question.pattern.without(first).population() == 0
                    && dead.as_ref().is_none_or(|dead| first.without(dead).has_same_cells(first))
            }
        };
        if meets_goal && phases[..count].iter().all(fits) {
            Ok(first.clone())
        } else {
            Err(SolverError::WrongAnswer)
        }
    }

    fn is_moved(&self, first: &Grid, later: &Grid, Velocity { dx, dy, .. }: Velocity) -> bool {
        let arrives = |(cell, _)| self.moved(cell, dx, dy).is_some_and(|moved| later.is_alive(moved));
        first.population() == later.population() && first.cells_in(Rect::EVERYTHING).all(arrives)
    }
}
