//! The stars and the best answer for each level.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::challenge::{Answer, Level, levels};
use crate::life::Point;

/// The best win on each level, by the level's id.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    levels: BTreeMap<String, Record>,
}

/// One win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// From 1 to 3.
    pub stars: u8,
    /// The cells or stamps used, or the generations lasted.
    pub score: u32,
    pub(super) cells: Vec<[i64; 2]>,
}

impl Record {
    pub(in crate::game) fn answer(&self) -> Answer {
        self.cells.iter().map(|&[x, y]| Point::new(x, y)).collect()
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

    pub(super) fn offer(&mut self, level: &Level, record: Record) {
        if self.best(level).is_none_or(|best| level.is_better(record.score, best.score)) {
            self.levels.insert(level.id.clone(), record);
        }
    }

    /// The better of each record, since two copies of the game may both be winning.
    pub(in crate::game) fn merged_with(mut self, other: Self) -> Self {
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
