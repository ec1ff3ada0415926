//! The next thing that a player can know, and why.

use super::cells::{Cell, Cells, Marks};
use super::puzzle::Puzzle;
use super::solver::Step;

/// Help with one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The cell that it is about. The words call it the cell marked "?".
    pub cell: Cell,
    /// What that must be.
    pub is_alive: bool,
    /// The cells of the picture that show it, which the words call A and B. A wrong mark has none.
    pub because: Cells,
    /// The reason in words.
    pub words: String,
}

fn state(is_alive: bool) -> &'static str {
    if is_alive { "alive" } else { "dead" }
}

impl Hint {
    /// The other cells that the words speak of, with their letters.
    pub fn lettered(&self) -> impl Iterator<Item = (Cell, char)> {
        lettered(self.because, self.cell)
    }
}

fn lettered(because: Cells, subject: Cell) -> impl Iterator<Item = (Cell, char)> {
    (because - Cells::from(subject)).each().zip('A'..)
}

impl Puzzle {
    /// A mark that is wrong, or else the next cell that can be deduced. `None` if every cell is marked rightly.
    pub fn hint(&self, marks: Marks) -> Option<Hint> {
        let known = self.with_given(marks);
        let wrong = (known.alive - self.answer) | (known.dead & self.answer);
        if let Some(cell) = wrong.each().next() {
            let words = format!(
                "You have made the cell with the question mark {}, and that leads to no answer.",
                state(known.alive.has(cell))
            );
            return Some(Hint { cell, is_alive: self.answer.has(cell), because: Cells::default(), words });
        }
        let step = self.picture.next_step(known, true)?;
        let cell = step.cells.each().next()?;
        let words = format!(
            "The cell with the question mark must be {}. {}",
            state(step.are_alive),
            self.reason(cell, step, known)
        );
        Some(Hint { cell, is_alive: step.are_alive, because: step.because, words })
    }

    fn reason(&self, cell: Cell, step: Step, known: Marks) -> String {
        let otherwise = state(!step.are_alive);
        let supposed = known.with(cell, !step.are_alive);
        let need = |cell: Cell| {
            let is_alive = supposed.alive.has(cell);
            let is_dead = supposed.dead.has(cell);
            match (self.picture().has(cell), is_alive, is_dead) {
                (true, true, _) => "has a ring, so it must survive, with 2 or 3",
                (true, _, true) => "has a ring, so it must be born, with exactly 3",
                (true, ..) => "has a ring, so it needs 2 or 3",
                (false, true, _) => "has no ring, so it must die, which rules out 2 or 3",
                (false, _, true) => "has no ring, so it must stay dead, which rules out 3",
                (false, ..) => "has no ring, which rules out 3",
            }
        };
        let count = |cell: Cell| {
            let counts = self.picture.neighbour_counts(cell, supposed);
            if counts.start() == counts.end() {
                counts.start().to_string()
            } else {
                format!("{} to {}", counts.start(), counts.end())
            }
        };
        let clause = |other: Cell| {
            let letter = lettered(step.because, cell).find(|&(each, _)| each == other);
            let name = letter.map_or("it".into(), |(_, letter)| format!("square {letter}"));
            format!("{name} would have {} live neighbours. But it {}", count(other), need(other))
        };
        if let [first, second] = step.because.each().collect::<Vec<_>>()[..] {
            let first = clause(first);
            let second = clause(second);
            return format!(
                "Suppose it were {otherwise}. Then {first}. Also, {second}. The open cells that they share cannot suit both."
            );
        }
        let only = clause(step.because.each().next().unwrap_or(cell));
        format!("Suppose it were {otherwise}. Then {only}.")
    }
}
