//! All that a level forbids.

use crate::challenge::{Level, Outcome, Refusal, judge};
use crate::game::document::{Ability, Click, Permissions};
use crate::life::{Grid, Point, Rect};

impl Permissions for Level {
    fn allows(&self, ability: Ability) -> bool {
        ability == Ability::Play
    }

    fn refusal_of(&self, grid: &Grid) -> Option<String> {
        self.answer_in(grid).err().map(|refusal| format!("{refusal}."))
    }

    fn may_paint(&self, cell: Point) -> bool {
        self.build_area.contains(&cell)
    }

    fn click(&self, grid: &Grid, cell: Point) -> Click {
        let refuse = |refusal: Refusal| Click::Refuse(format!("{refusal}."));
        let answer = match self.answer_in(grid) {
            Ok(answer) => answer,
            Err(Refusal::AlreadyRunning) => return Click::Reset,
            Err(refusal) => return refuse(refusal),
        };
        if self.fixed.state(cell) > 0 {
            return refuse(Refusal::FixedCell);
        }
        if !self.may_paint(cell) {
            return refuse(Refusal::OutsideArea);
        }
        let Some(stamp) = &self.stamp else { return Click::Draw };
        // A click on a stamp picks it up again, and a click beside one picks up a new one.
        let clicked = stamp.copies_in(&answer).into_iter().flatten().find(|copy| copy.contains(&cell));
        let rest = match &clicked {
            Some(copy) => self.start(&(&answer - copy)),
            None => self.start(&answer),
        };
        let pattern = clicked.map_or_else(|| stamp.grid.clone(), Grid::from_cells);
        Click::PickUp { pattern: Box::new(pattern.with_rule(*self.fixed.rule())), rest: Box::new(rest) }
    }

    fn horizon(&self) -> Option<u128> {
        self.horizon.map(u128::from)
    }

    fn goal_foreseen(&self, grid: &Grid) -> Option<String> {
        let verdict = judge(self, &self.answer_in(grid).ok()?).ok()?;
        if self.horizon < Some(self.generations) && Some(verdict.generation) > self.horizon() {
            return Some("The goal is decided beyond the horizon.".into());
        }
        Some(match verdict.outcome {
            Outcome::Won { score, .. } => {
                format!("The goal would be met, with {}.", self.score_in_words(score))
            }
            Outcome::Lost(_) => "The goal would not be met.".into(),
        })
    }

    fn cleared(&self) -> Option<Grid> {
        Some(self.fixed.clone())
    }

    fn target(&self) -> Option<Rect> {
        self.goal.target()
    }

    fn work_area(&self) -> Option<Rect> {
        Rect::around(self.build_area.iter().copied())
    }
}
