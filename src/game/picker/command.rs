//! Commands that ask for a file.

use std::path::{Path, PathBuf};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::purpose::Purpose;
use super::system;
use crate::game::dialog::OpenDialog;
use crate::game::document::Board;
use crate::game::jobs::{Job, Jobs};

/// What a player can do to choose a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PickerCommand {
    /// Let the player choose.
    Ask(Purpose),
    /// Take this path as the choice. If adding its missing ending names a file that exists, ask first.
    Choose(Purpose, PathBuf),
}

/// Announces that the player has chosen a file.
#[derive(Message)]
pub struct Chosen(pub Purpose, pub PathBuf);

/// The choice that is being made.
#[derive(Resource, Default)]
pub struct Picker {
    /// Whether the system has shown that it has no file dialog, so that a path must be typed.
    pub lacks_dialog: bool,
    pub(super) purpose: Option<Purpose>,
    /// A file that the choice would replace, though the system's dialog never asked about it.
    pub(super) to_confirm: Option<PathBuf>,
    job: Option<Job<Option<Vec<PathBuf>>>>,
}

impl Picker {
    fn choose(&mut self, purpose: Purpose, path: &Path, dialog: &mut OpenDialog) -> Option<Chosen> {
        let completed = purpose.completed(path.into());
        if completed == path || !completed.exists() {
            return Some(Chosen(purpose, completed));
        }
        self.purpose = Some(purpose);
        self.to_confirm = Some(completed);
        dialog.0 = Some(purpose.dialog);
        None
    }
}

pub fn handle(
    In(command): In<PickerCommand>,
    mut picker: ResMut<Picker>,
    mut dialog: ResMut<OpenDialog>,
    mut chosen: MessageWriter<Chosen>,
    board: Res<Board>,
    jobs: Res<Jobs>,
    // The window can be reached only from the main thread.
    (window, _main_thread): (Query<Entity, With<PrimaryWindow>>, NonSendMarker),
) {
    picker.to_confirm = None;
    match command {
        PickerCommand::Choose(purpose, path) => {
            chosen.write_batch(picker.choose(purpose, &path, &mut dialog));
        }
        PickerCommand::Ask(_) if picker.job.is_some() => {}
        PickerCommand::Ask(purpose) if picker.lacks_dialog => {
            picker.purpose = Some(purpose);
            dialog.0 = Some(purpose.dialog);
        }
        PickerCommand::Ask(purpose) => {
            let prepared = system::prepare(purpose, &purpose.suggestion(&board), window.single().ok());
            picker.purpose = Some(purpose);
            picker.job =
                Some(jobs.start("showing the file dialog", (), move |_| system::show(prepared, purpose)));
        }
    }
}

pub(super) fn collect_choice(
    mut picker: ResMut<Picker>,
    mut dialog: ResMut<OpenDialog>,
    mut chosen: MessageWriter<Chosen>,
) {
    let Some(answer) = Job::take(&mut picker.job) else { return };
    let Some(purpose) = picker.purpose else { return };
    if let Some(paths) = answer {
        chosen.write_batch(paths.iter().filter_map(|path| picker.choose(purpose, path, &mut dialog)));
    } else {
        // The system's dialog never appeared, so the path must be typed.
        picker.lacks_dialog = true;
        dialog.0 = Some(purpose.dialog);
    }
}
