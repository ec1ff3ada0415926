//! The objects of one generation, whatever becomes of them later.

use super::analyst::accepted;
use super::error::Outcome;
use super::objects::{Effort, Finder, Object, Survey};
use crate::life::Grid;

/// What is on a grid right now.
pub(crate) fn survey(grid: &Grid) -> Outcome<Survey> {
    Ok(Finder::lasting_objects(&accepted(grid)?, Effort::MEDIUM))
}

/// The objects of a small pattern, found quickly enough for every frame.
pub(crate) fn quick_objects(grid: &Grid) -> Vec<Object> {
    accepted(grid).map(|grid| Finder::objects(&grid, Effort::LOWEST).objects).unwrap_or_default()
}
