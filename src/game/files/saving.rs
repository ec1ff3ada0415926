//! Writes boards to files, and keeps track of which grid is in which.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::disk::absolute;
use crate::format::{self, Format, Warning};
use crate::game::document::{Board, Documents, Origin, Version};
use crate::game::jobs::JobQueue;
use crate::game::notices::capitalised;

/// A board that is now in a file.
struct Saved {
    board: u64,
    version: Version,
    file: PathBuf,
    origin: Origin,
    /// What the format could not keep.
    losses: Vec<Warning>,
}

/// Saves are written in order, and quitting waits for them.
#[derive(Resource)]
pub struct Saving(JobQueue<Result<Saved, String>>);

impl FromWorld for Saving {
    fn from_world(world: &mut World) -> Self {
        Self(JobQueue::new("saving a board", world.resource()))
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        for outcome in self.0.finish() {
            if let Err(message) = outcome {
                error!("{message}");
            }
        }
    }
}

impl Saving {
    pub(super) fn is_idle(&self) -> bool {
        self.0.progress().is_none()
    }

    pub(super) fn write(&mut self, board: &Board, path: PathBuf) {
        let file = absolute(&path);
        let pattern = board.pattern();
        let version = board.version();
        let board = board.id();
        self.0.push(move |_| {
            match format::save(&pattern, Format::of_path(&file).unwrap_or_default(), &file) {
                Ok(losses) => Ok(Saved { board, version, origin: Origin::of(file.clone()), file, losses }),
                Err(error) => Err(format!("Cannot save {}: {error}.", file.display())),
            }
        });
    }
}

pub(super) fn collect_saved(mut saving: ResMut<Saving>, mut documents: Documents) {
    let saved = match saving.0.take() {
        Some(Ok(saved)) => saved,
        Some(Err(message)) => return documents.shown.notices.warn(message),
        None => return,
    };
    documents.shown.notices.tell(format!("Saved {}.", saved.file.display()));
    if !saved.losses.is_empty() {
        let losses: Vec<String> = saved.losses.iter().map(|loss| capitalised(format!("{loss}."))).collect();
        documents.shown.notices.warn(losses.join(" "));
    }
    documents.settings.remember(&saved.file);
    for board in documents.boards_mut() {
        board.mark_saved(saved.board, &saved.origin, saved.losses.is_empty().then_some(saved.version));
        // The file may have held another tab's board until now.
        board.check_file();
    }
}

/// Another program may have changed or removed a file while the player was in it.
pub(super) fn check_files_on_focus(mut events: MessageReader<WindowEvent>, mut documents: Documents) {
    if events.read().any(|event| matches!(event, WindowEvent::WindowFocused(focus) if focus.focused)) {
        for board in documents.boards_mut() {
            board.check_file();
        }
    }
}
