//! A library pattern that a level is built with.

use std::collections::BTreeSet;

use super::answer::Answer;
use crate::library::{self, Category};
use crate::life::{Grid, Point, Rect, tick};

/// Telling stamps apart gives up after this many tries, far more than any real answer needs.
const MOST_TRIES: usize = 20_000;

/// A pattern that may be placed in any phase and orientation.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// Its name in the library.
    pub name: String,
    /// Its cells as the library has them.
    pub grid: Grid,
    /// Every phase and orientation, with its least cell first and at the origin.
    pub forms: BTreeSet<Vec<Point>>,
}

/// The copies of a stamp that have been found in an answer so far, and the cells that are left.
struct PartialSplit {
    rest: Answer,
    copies: Vec<Answer>,
}

impl Stamp {
    pub(super) fn named(name: &str) -> Option<Self> {
        let entry = library::entry(name)?;
        let period = if entry.category == Category::Gun { 1 } else { entry.period.unwrap_or(1) };
        let generations = std::iter::successors(Some(entry.grid.clone()), |grid| Some(tick(grid)));
        let phases = generations.take(period as usize);
        let mut forms = BTreeSet::new();
        for grid in phases.flat_map(|phase| phase.orientations()) {
            let cells: Answer = grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).collect();
            let least = *cells.first()?;
            forms.insert(cells.iter().map(|cell| cell.offset(-least.x, -least.y)).collect());
        }
        Some(Self { name: entry.name.clone(), grid: entry.grid.clone(), forms })
    }

    /// The answer as whole copies of the stamp that share no cell, if it is that.
    pub fn copies_in(&self, answer: &Answer) -> Option<Vec<Answer>> {
        let mut splits = vec![PartialSplit { rest: answer.clone(), copies: Vec::new() }];
        for _ in 0..MOST_TRIES {
            let PartialSplit { rest, copies } = splits.pop()?;
            let Some(&least) = rest.first() else { return Some(copies) };
            for form in &self.forms {
                let cells = form.iter().map(|cell| least.offset(cell.x, cell.y));
                if cells.clone().all(|cell| rest.contains(&cell)) {
                    let copy: Answer = cells.collect();
                    let mut split = PartialSplit { rest: &rest - &copy, copies: copies.clone() };
                    split.copies.push(copy);
                    splits.push(split);
                }
            }
        }
        None
    }
}
