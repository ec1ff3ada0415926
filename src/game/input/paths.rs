//! Files that are dropped on the window or chosen in a dialog.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowEvent};

use crate::challenge::is_level_file;
use crate::game::browsing::BrowseCommand;
use crate::game::challenges::{ChallengeCommand, OPEN_LEVEL};
use crate::game::command::Command;
use crate::game::export::{ANIMATION, ExportCommand, PICTURE};
use crate::game::files::{FileCommand, OPEN, SAVE};
use crate::game::frame::Step;
use crate::game::picker::{Chosen, Purpose};
use crate::game::quitting::{QuitCommand, SAVE_ELSEWHERE};
use crate::game::scripts::{
    ANSWER_FILE, ANSWER_FOLDER, ANSWER_NEW_FILE, GOLLY_FOLDER, RUN_SCRIPT, ScriptCommand,
};
use crate::script::Language;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_paths.in_set(Step::Input));
}

fn read_paths(
    mut events: MessageReader<WindowEvent>,
    mut chosen: MessageReader<Chosen>,
    mut commands: MessageWriter<Command>,
) {
    for event in events.read() {
        if let WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) = event {
            commands.write(command_for(OPEN, path_buf.clone()));
        }
    }
    for Chosen(purpose, path) in chosen.read() {
        commands.write(command_for(*purpose, path.clone()));
    }
}

fn command_for(purpose: Purpose, path: PathBuf) -> Command {
    match purpose {
        SAVE => FileCommand::SaveTo(path).into(),
        SAVE_ELSEWHERE => QuitCommand::SaveTo(path).into(),
        PICTURE | ANIMATION => ExportCommand::To(path).into(),
        RUN_SCRIPT => ScriptCommand::Run(path).into(),
        GOLLY_FOLDER => ScriptCommand::SetGolly(path).into(),
        ANSWER_FILE | ANSWER_NEW_FILE | ANSWER_FOLDER => {
            ScriptCommand::Answer(Some(path.to_string_lossy().into_owned())).into()
        }
        _ if path.is_dir() => BrowseCommand::Folder(path).into(),
        OPEN_LEVEL => ChallengeCommand::Open(path).into(),
        _ if is_level_file(&path) => ChallengeCommand::Open(path).into(),
        _ if Language::of_path(&path).is_some() => ScriptCommand::Offer(path).into(),
        _ => FileCommand::Open(path).into(),
    }
}
