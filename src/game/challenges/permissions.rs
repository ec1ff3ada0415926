//! All that a level forbids.

use crate::challenge::{Answer, Level, Outcome, Refusal, judge};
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
        match (self.answer_in(grid), &self.stamp) {
            (Err(Refusal::AlreadyRunning), _) => Click::Reset,
            (Err(refusal), _) => refuse(refusal),
            _ if self.fixed.state(cell) > 0 => refuse(Refusal::FixedCell),
            _ if !self.may_paint(cell) => refuse(Refusal::OutsideArea),
            (_, None) => Click::Draw,
            // A click on a stamp picks it up again, and a click beside one picks up a new one.
            (Ok(answer), Some(stamp)) => {
                let copy = stamp.copies_in(&answer).into_iter().flatten().find(|copy| copy.contains(&cell));
                let rest = self.start(&(&answer - copy.as_ref().unwrap_or(&Answer::new())));
                let pattern =
                    copy.map_or_else(|| stamp.grid.clone(), Grid::from_cells).with_rule(*self.fixed.rule());
                Click::PickUp { pattern: Box::new(pattern), rest: Box::new(rest) }
            }
        }
    }

    fn horizon(&self) -> Option<u128> {
        self.horizon.map(u128::from)
    }

    fn goal_foreseen(&self, grid: &Grid) -> Option<String> {
        let verdict = judge(self, &self.answer_in(grid).ok()?).ok()?;
        Some(match verdict.outcome {
            _ if self.horizon < Some(self.generations) && Some(verdict.generation) > self.horizon() => {
                "The goal is decided beyond the horizon.".into()
            }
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
