//! Runs Life backwards, and finds patterns that repeat.
//!
//! ```
//! use petri::solver::{Answer, Budget, Goal, Problem, Question};
//!
//! let block = petri::Grid::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]);
//! let goal = Goal::Parent { generations: 1, margin: Some(1) };
//! let question = Question { wants_fewest: true, ..Question::new(block, goal) };
//! let answer = Problem::new(question)?.solve(Budget::default(), |_| true)?;
//! assert!(matches!(answer, Answer::Found { cells, is_fewest: true } if cells.population() == 3));
//! # Ok::<(), petri::solver::SolverError>(())
//! ```

// `problem` checks a `Question`, and `widening` answers it in one `region` after another. `layout` makes a `Model` of
// each, on which the `searchers` work at once. `verify` runs every answer forwards.
mod answer;
mod crowding;
mod layout;
mod model;
mod problem;
mod question;
mod region;
mod searchers;
mod sweep;
mod symmetry;
mod verify;
mod widening;

pub use self::answer::{Answer, Progress, Scope, SolverError, Stop};
pub use self::crowding::overcrowded_cells;
pub use self::problem::Problem;
pub use self::question::{Budget, Goal, MOST_CELLS, MOST_GENERATIONS, Method, Question, Room};
pub use crate::life::SymmetryGroup;
