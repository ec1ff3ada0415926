//! The levels that the player has made, pasted or opened, which are kept from one launch to the next.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::challenge::{Level, LevelError, levels};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, keep_record};

/// The levels, oldest first.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnLevels {
    levels: Vec<OwnLevel>,
    /// The ids that were removed since the launch, which the file may still have.
    #[serde(skip)]
    removed: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
struct OwnLevel {
    level: Arc<Level>,
    is_made_here: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// It is stored because `text` is written afresh, and would give another id than the original text did.
    id: String,
    is_made_here: bool,
    text: String,
}

impl From<OwnLevel> for Stored {
    fn from(OwnLevel { level, is_made_here }: OwnLevel) -> Self {
        Self { id: level.id.clone(), is_made_here, text: level.to_string() }
    }
}

impl TryFrom<Stored> for OwnLevel {
    type Error = LevelError;

    fn try_from(Stored { id, is_made_here, text }: Stored) -> Result<Self, LevelError> {
        let mut level: Level = text.parse()?;
        level.id = id;
        Ok(Self { level: level.into(), is_made_here })
    }
}

impl OwnLevels {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Arc<Level>> {
        self.levels.iter().map(|own| &own.level)
    }

    pub(super) fn has(&self, level: &Level) -> bool {
        self.iter().any(|own| own.id == level.id)
    }

    pub(super) fn is_made_here(&self, level: &Level) -> bool {
        self.levels.iter().any(|own| own.is_made_here && own.level.id == level.id)
    }

    /// Adds a level, unless it is here already or is built in.
    pub(super) fn add(&mut self, level: &Arc<Level>, is_made_here: bool) {
        if !self.has(level) && !levels().iter().any(|built_in| built_in.id == level.id) {
            self.removed.remove(&level.id);
            self.levels.push(OwnLevel { level: Arc::clone(level), is_made_here });
        }
    }

    pub(super) fn remove(&mut self, id: &str) {
        self.levels.retain(|own| own.level.id != id);
        self.removed.insert(id.into());
    }

    fn merged_with(mut self, other: Self) -> Self {
        for own in other.levels {
            if !self.removed.contains(&own.level.id) {
                self.add(&own.level, own.is_made_here);
            }
        }
        self
    }
}

/// Reads the stored levels, and stores every change from now on.
pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let file = folders.data.join("levels.json");
    keep_record("your levels", file, OwnLevels::merged_with, &mut notices, &mut commands);
}
