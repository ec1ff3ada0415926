//! One puzzle.

use std::collections::BTreeSet;

use super::answer::{Answer, Refusal};
use super::goal::Goal;
use super::stamp::Stamp;
use crate::life::{Grid, Point, Rect};
use crate::number_text;

/// What is given, what may be added, and what must come of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The name under which its stars are stored.
    pub id: String,
    /// The group that it is listed in.
    pub chapter: String,
    /// Its name.
    pub title: String,
    /// The goal in one sentence.
    pub task: String,
    /// Help towards an answer.
    pub hint: String,
    /// The goal as the judge knows it.
    pub goal: Goal,
    /// The world, with the cells that cannot be changed.
    pub fixed: Grid,
    /// Everything that the map shows.
    pub frame: Rect,
    /// Where cells may be placed.
    pub build_area: BTreeSet<Point>,
    /// What is placed, if not single cells.
    pub stamp: Option<Stamp>,
    /// The most cells or stamps.
    pub budget: u32,
    /// The score that earns three stars.
    pub par: u32,
    /// How long the board runs at most.
    pub generations: u32,
    /// How many generations Foresight may look ahead, if it may at all.
    pub horizon: Option<u32>,
    /// Whether it starts with the Explain tool.
    pub explains: bool,
    /// An answer that wins at par, if the file has one.
    pub solution: Answer,
    /// Whether its file says that no answer beats par.
    pub is_proved: bool,
    /// Whether a win that leaves debris gets at most two stars.
    pub must_be_clean: bool,
    /// Which of a gate's inputs are on in `fixed`, as bits.
    pub case: usize,
    /// The cells of each of a gate's inputs.
    pub(super) inputs: Vec<Grid>,
}

/// The state of wire in `WireWorld`.
const WIRE: u8 = 3;

impl Level {
    /// A level with nowhere to build.
    pub(super) fn bare(goal: Goal, task: String, fixed: Grid) -> Self {
        Self {
            id: String::new(),
            chapter: String::new(),
            title: String::new(),
            task,
            hint: String::new(),
            goal,
            fixed,
            frame: Rect::at((0, 0), 1, 1),
            build_area: Answer::new(),
            stamp: None,
            budget: 1,
            par: 1,
            generations: 1,
            horizon: None,
            explains: false,
            solution: Answer::new(),
            is_proved: false,
            must_be_clean: false,
            case: 0,
            inputs: Vec::new(),
        }
    }

    /// Whether it is retired, and kept for those who have played it.
    pub fn is_classic(&self) -> bool {
        self.chapter == "Classic"
    }

    /// Whether it is one of those that teach the rules.
    pub fn is_tutorial(&self) -> bool {
        self.chapter.starts_with("Tutorial")
    }

    /// Whether its cells are wires and signals.
    pub fn is_wireworld(&self) -> bool {
        self.fixed.rule().has_many_states()
    }

    /// The state of the cells that a player places.
    pub fn placed_state(&self) -> u8 {
        if self.is_wireworld() { WIRE } else { 1 }
    }

    /// Whether no answer can beat par. A built-in level is never won with nothing placed.
    pub fn is_par_the_best(&self) -> bool {
        let is_built_in = !self.chapter.is_empty();
        let is_fewer_better = !matches!(self.goal, Goal::Last { .. });
        self.is_proved || (self.par == 1 && is_built_in && is_fewer_better)
    }

    /// The number of ways in which its inputs can be on and off. It is 1 unless the level is a gate.
    pub fn cases(&self) -> usize {
        1 << self.inputs.len()
    }

    /// The same level with other inputs on.
    #[must_use]
    pub fn with_case(&self, case: usize) -> Self {
        let mut fixed = self.fixed.clone();
        for (index, input) in self.inputs.iter().enumerate() {
            let is_on = case >> index & 1 == 1;
            fixed = if is_on { fixed.overlaid(input) } else { fixed.without(input) };
        }
        Self { fixed, case, ..self.clone() }
    }

    /// The same level, with this answer stored and its score as par.
    #[must_use]
    pub fn won_by(&self, answer: &Answer, score: u32) -> Self {
        Self { par: score, solution: answer.clone(), ..self.clone() }
    }

    /// Such as `A on, B off`.
    pub fn case_in_words(&self, case: usize) -> String {
        let word = |(index, name)| format!("{name} {}", if case >> index & 1 == 1 { "on" } else { "off" });
        (0..self.inputs.len()).zip('A'..).map(word).collect::<Vec<_>>().join(", ")
    }

    /// The first generation.
    pub fn start(&self, answer: &Answer) -> Grid {
        let mut grid = self.fixed.clone();
        grid.set_cells(answer.iter().map(|&cell| (cell, self.placed_state())));
        grid
    }

    /// The answer that a grid stands for.
    ///
    /// # Errors
    /// Unless the grid is the first generation of a legal answer.
    pub fn answer_in(&self, grid: &Grid) -> Result<Answer, Refusal> {
        if grid.rule() != self.fixed.rule() || grid.edges() != self.fixed.edges() {
            return Err(Refusal::OtherWorld);
        }
        if grid.generation() > 0 {
            return Err(Refusal::AlreadyRunning);
        }
        if grid.population() > self.frame.area() {
            return Err(Refusal::OutsideArea);
        }
        let answer: Answer = grid
            .cells_in(Rect::EVERYTHING)
            .map(|(cell, _)| cell)
            .filter(|&cell| self.fixed.state(cell) == 0)
            .collect();
        if self.start(&answer) != *grid {
            return Err(Refusal::FixedCell);
        }
        self.cost(&answer)?;
        Ok(answer)
    }

    /// The number of cells or stamps in an answer.
    ///
    /// # Errors
    /// If it breaks one of the level's limits.
    pub fn cost(&self, answer: &Answer) -> Result<u32, Refusal> {
        if !answer.is_subset(&self.build_area) {
            return Err(Refusal::OutsideArea);
        }
        let cost = match &self.stamp {
            None => answer.len(),
            Some(stamp) => {
                stamp.copies_in(answer).ok_or_else(|| Refusal::NotStamps(stamp.name.clone()))?.len()
            }
        };
        if cost > self.budget as usize {
            return Err(Refusal::OverBudget(self.pieces(self.budget)));
        }
        Ok(cost as u32)
    }

    /// So many cells or stamps, in words.
    pub fn pieces(&self, number: u32) -> String {
        number_text::counted(number.into(), if self.stamp.is_some() { "stamp" } else { "cell" })
    }

    /// A score in words.
    pub fn score_in_words(&self, score: u32) -> String {
        if matches!(self.goal, Goal::Last { .. }) {
            number_text::counted(score.into(), "generation")
        } else {
            self.pieces(score)
        }
    }

    /// Three stars at par, two if the score is at least halfway from the worst that wins to par, and otherwise one.
    pub fn stars(&self, score: u32) -> u8 {
        let short_of_par = |score: u32| match self.goal {
            Goal::Last { .. } => self.par.saturating_sub(score),
            _ => score.saturating_sub(self.par),
        };
        let worst_win = match self.goal {
            Goal::Last { at_least } => at_least,
            _ => self.budget,
        };
        if short_of_par(score) == 0 {
            3
        } else if short_of_par(score) <= short_of_par(worst_win).div_ceil(2) {
            2
        } else {
            1
        }
    }

    /// Whether one winning score beats another.
    pub fn is_better(&self, score: u32, other: u32) -> bool {
        if matches!(self.goal, Goal::Last { .. }) { score > other } else { score < other }
    }
}
