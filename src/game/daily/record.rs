//! What the player has done on each day's puzzle, and in practice.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};

use crate::backwards::{Grade, Marks, Puzzle};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, keep_record};

/// Names a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Which {
    /// A day's.
    Day(Date),
    /// One of a grade's endless series.
    Practice(Grade, u32),
    /// The guided one.
    Lesson,
}

impl Which {
    pub(super) fn puzzle(self) -> Puzzle {
        match self {
            Self::Day(day) => Puzzle::daily(day.duration_since(date(1970, 1, 1)).as_hours() / 24),
            Self::Practice(grade, number) => Puzzle::practice(grade, number),
            Self::Lesson => Puzzle::lesson(),
        }
    }

    /// Its name in the stored file.
    fn key(self) -> String {
        match self {
            Self::Day(day) => day.to_string(),
            Self::Practice(grade, number) => format!("{grade:?} {number}"),
            Self::Lesson => "lesson".into(),
        }
    }
}

/// The work on one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    /// The player's marks.
    pub marks: Marks,
    /// How many hints were taken.
    pub hints: u32,
    /// The date on which it was solved.
    pub solved_on: Option<String>,
    /// Whether every cell that comes out wrong so far is flagged, and not only those that are ruled out.
    #[serde(default)]
    pub flags_all_wrong: bool,
    /// The marks that Undo goes back to, the latest last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Marks>,
}

/// The work on every puzzle that was begun.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyRecord {
    puzzles: BTreeMap<String, Work>,
    /// Those that were changed since the launch. For the rest, another copy of the game may know better.
    #[serde(skip)]
    changed: BTreeSet<String>,
}

impl DailyRecord {
    /// The work on a puzzle, if it was begun.
    pub fn work(&self, which: Which) -> Option<&Work> {
        self.puzzles.get(&which.key())
    }

    pub(super) fn work_mut(&mut self, which: Which) -> &mut Work {
        self.changed.insert(which.key());
        self.puzzles.entry(which.key()).or_default()
    }

    /// Whether the guided puzzle is neither solved nor left for another.
    pub(super) fn is_new(&self) -> bool {
        !self.is_solved(Which::Lesson) && self.puzzles.keys().all(|key| *key == Which::Lesson.key())
    }

    pub(super) fn flags_all_wrong(&self, which: Which) -> bool {
        self.work(which).is_some_and(|work| work.flags_all_wrong)
    }

    pub(super) fn can_undo(&self, which: Which) -> bool {
        self.work(which).is_some_and(|work| !work.earlier.is_empty())
    }

    pub(super) fn is_solved(&self, which: Which) -> bool {
        self.work(which).is_some_and(|work| work.solved_on.is_some())
    }

    /// The days in a row, up to today or yesterday, whose puzzles were solved on the day.
    pub fn streak(&self, today: Date) -> usize {
        let counts = |day: &Date| {
            self.work(Which::Day(*day)).is_some_and(|work| work.solved_on == Some(day.to_string()))
        };
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        // Today's puzzle may yet be solved, so it does not break the streak.
        let skipped = usize::from(!counts(&today));
        days.skip(skipped).take_while(counts).count()
    }

    /// The first puzzle of a grade that is not solved.
    pub(super) fn next_practice(&self, grade: Grade) -> u32 {
        (0..u32::MAX).find(|&number| !self.is_solved(Which::Practice(grade, number))).unwrap_or(0)
    }

    /// For each puzzle, solved work is kept over unsolved, and the earlier of two solutions.
    fn merged_with(mut self, other: Self) -> Self {
        for (key, theirs) in other.puzzles {
            let is_ours_better =
                self.puzzles.get(&key).is_some_and(|ours| match (&ours.solved_on, &theirs.solved_on) {
                    (None, None) => self.changed.contains(&key),
                    (Some(_), None) => true,
                    (None, Some(_)) => false,
                    (Some(ours), Some(theirs)) => ours < theirs,
                });
            if !is_ours_better {
                self.puzzles.insert(key, theirs);
            }
        }
        self
    }
}

/// Reads the stored record, and stores every change from now on.
pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    keep_record(
        "your daily puzzles",
        folders.data.join("daily.json"),
        DailyRecord::merged_with,
        &mut notices,
        &mut commands,
    );
}
