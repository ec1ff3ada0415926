//! The two hints that follow a level's own words, which come from its stored answer.

use super::answer::Answer;
use super::level::Level;
use crate::life::Rect;

impl Level {
    /// Part of the stored answer: one stamp of several, most of the only one, or half of the cells.
    pub fn part_of_answer(&self) -> Answer {
        let copies =
            self.stamp.as_ref().and_then(|stamp| stamp.copies_in(&self.solution)).unwrap_or_default();
        match &copies[..] {
            [first, _, ..] => first.clone(),
            _ => self.solution.iter().take(self.solution.len().div_ceil(2)).copied().collect(),
        }
    }

    /// A rectangle that holds that part, off centre so as not to give it away. `None` if there is no stored answer.
    pub fn hinted_area(&self) -> Option<Rect> {
        let part = Rect::around(self.part_of_answer())?;
        let margin = if self.stamp.is_some() { 2 } else { 1 };
        let hinted =
            Rect::spanning(part.min().offset(-margin + 1, -margin), part.max().offset(margin, margin - 1));
        hinted.intersection(Rect::around(self.build_area.iter().copied())?)
    }
}
