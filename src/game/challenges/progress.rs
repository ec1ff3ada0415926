//! The stars, the best answer and the unfinished answer for each level.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::challenge::{Answer, Level, levels};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, keep_record};
use crate::life::Point;

/// An answer as it is stored.
type Cells = Vec<[i64; 2]>;

fn to_cells(answer: &Answer) -> Cells {
    answer.iter().map(|cell| [cell.x, cell.y]).collect()
}

fn to_answer(cells: &Cells) -> Answer {
    cells.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

/// What the player has done on each level, by the level's id.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    levels: BTreeMap<String, Record>,
    /// What was last placed.
    #[serde(default)]
    drafts: BTreeMap<String, Cells>,
    /// The drafts that were changed since the launch. For the rest, another copy of the game may know better.
    #[serde(skip)]
    changed_drafts: BTreeSet<String>,
}

/// One win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// From 1 to 3.
    pub stars: u8,
    /// The cells or stamps used, or the generations lasted.
    pub score: u32,
    cells: Cells,
}

impl Record {
    pub(super) fn new(stars: u8, score: u32, answer: &Answer) -> Self {
        Self { stars, score, cells: to_cells(answer) }
    }

    pub(super) fn answer(&self) -> Answer {
        to_answer(&self.cells)
    }
}

impl Progress {
    /// The best win on a level.
    pub fn best(&self, level: &Level) -> Option<&Record> {
        self.levels.get(&level.id)
    }

    /// The stars won on a level, from 0 to 3.
    pub fn stars(&self, level: &Level) -> u8 {
        self.best(level).map_or(0, |record| record.stars.min(3))
    }

    /// What was last placed on a level, unless the level does not allow it.
    pub(super) fn draft(&self, level: &Level) -> Answer {
        self.drafts
            .get(&level.id)
            .map(to_answer)
            .filter(|answer| level.cost(answer).is_ok())
            .unwrap_or_default()
    }

    pub(super) fn keep_draft(&mut self, level: &Level, answer: &Answer) {
        self.drafts.insert(level.id.clone(), to_cells(answer));
        self.changed_drafts.insert(level.id.clone());
    }

    pub(super) fn offer(&mut self, level: &Level, record: Record) {
        // Stars come first, since a better score that leaves debris may earn fewer.
        let beats = |best: &Record| {
            record.stars > best.stars
                || record.stars == best.stars && level.is_better(record.score, best.score)
        };
        if self.best(level).is_none_or(beats) {
            self.levels.insert(level.id.clone(), record);
        }
    }

    /// The better of each record, since two copies of the game may both be winning.
    fn merged_with(mut self, other: Self) -> Self {
        self.drafts.extend(other.drafts.into_iter().filter(|(id, _)| !self.changed_drafts.contains(id)));
        for (id, record) in other.levels {
            if let Some(level) = levels().iter().find(|level| level.id == id) {
                self.offer(level, record);
            } else if self.levels.get(&id).is_none_or(|best| record.stars > best.stars) {
                self.levels.insert(id, record);
            }
        }
        self
    }
}

/// Reads the stored progress, and stores every change from now on.
pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    keep_record(
        "your stars",
        folders.data.join("progress.json"),
        Progress::merged_with,
        &mut notices,
        &mut commands,
    );
}
