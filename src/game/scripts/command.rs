//! Commands that run and stop scripts.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::choosing::{QUESTION, SCRIPT_LIST, TRUST};
use super::running::Scripting;
use super::state::ScriptRun;
use crate::game::clipboard::Clipboard;
use crate::script::remote::ToScript;
use crate::script::{Folders, Script};

/// What a player can do with scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptCommand {
    /// Run this file, or show it and ask if it is new or has changed.
    Run(PathBuf),
    /// Likewise for the one that ran last.
    RunAgain,
    /// Likewise for the clipboard's text.
    RunClipboard,
    /// Show this file and ask, even if it has run before. The player only opened or dropped it.
    Offer(PathBuf),
    /// Run the script that is on show.
    Agree,
    /// Run a line of Lua.
    Line(String),
    /// Stop the script.
    Stop,
    /// Answer its question, or cancel that.
    Answer(Option<String>),
    /// Pass it a key or a click, in Golly's words.
    Event(String),
    /// Show or hide the console.
    ToggleConsole,
    /// Put the console's text on the clipboard.
    CopyConsole,
    /// Empty the console.
    ClearConsole,
    /// Take Golly's libraries and rules from this folder.
    SetGolly(PathBuf),
}

pub fn handle(In(command): In<ScriptCommand>, mut scripting: Scripting, mut clipboard: Clipboard) {
    match command {
        ScriptCommand::Run(file) => scripting.read(&file, Scripting::run),
        ScriptCommand::RunAgain => {
            if let Some(file) = scripting.record.recent.first().cloned() {
                scripting.read(&file, Scripting::run);
            }
        }
        ScriptCommand::RunClipboard => match clipboard.text() {
            text if text.trim().is_empty() => {
                scripting.documents.shown.notices.tell("The clipboard has no text.");
            }
            text => scripting.run(Script::pasted(text)),
        },
        ScriptCommand::Offer(file) => scripting.read(&file, Scripting::offer),
        ScriptCommand::Agree => {
            if let Some(script) = scripting.scripts.offered.take() {
                scripting.dialog.0 = None;
                scripting.start(script);
            }
        }
        ScriptCommand::Line(line) => {
            scripting.console.note_typed(&line);
            scripting.start(Script::line(line));
        }
        ScriptCommand::Stop => scripting.scripts.run.iter_mut().for_each(ScriptRun::stop),
        ScriptCommand::Answer(answer) => {
            if let Some(run) = &mut scripting.scripts.run {
                run.answer(answer);
            }
        }
        ScriptCommand::Event(event) => {
            if let Some(run) = &scripting.scripts.run {
                run.process.send(ToScript::Event(event));
            }
        }
        ScriptCommand::ToggleConsole => {
            scripting.console.is_shown = !scripting.console.is_shown;
            scripting.console.openings += u64::from(scripting.console.is_shown);
        }
        ScriptCommand::CopyConsole => clipboard.set_text(scripting.console.text()),
        ScriptCommand::ClearConsole => scripting.console.lines.clear(),
        ScriptCommand::SetGolly(folder) => scripting.set_golly(&folder),
    }
}

impl Scripting<'_, '_> {
    fn read(&mut self, file: &Path, then: fn(&mut Self, Script)) {
        match Script::read(file) {
            Ok(script) => then(self, script),
            Err(error) => {
                self.documents.shown.notices.warn(format!("Cannot read {}: {error}.", file.display()));
            }
        }
    }

    fn run(&mut self, script: Script) {
        if self.record.trusts(&script) { self.start(script) } else { self.offer(script) }
    }

    fn offer(&mut self, script: Script) {
        // A script that is on show is never swapped for another under the player's pointer.
        if self.dialog.0 != Some(TRUST) && self.is_free() {
            self.scripts.offered = Some(script);
            self.dialog.0 = Some(TRUST);
        }
    }

    fn set_golly(&mut self, folder: &Path) {
        let found =
            Folders::golly_around(&crate::disk::absolute(folder)).filter(|golly| golly.to_str().is_some());
        let Some(golly) = found else {
            let refusal = format!("{} has no Scripts/Lua/gplus or Scripts/Python/glife.", folder.display());
            return self.documents.shown.notices.warn(refusal);
        };
        self.record.golly = Some(golly);
        self.dialog.0 = Some(SCRIPT_LIST);
    }
}

/// Stops the script if its board or its question is in front, and returns whether it is.
pub fn cancel(mut scripting: Scripting) -> bool {
    let is_in_front = match scripting.dialog.0 {
        Some(dialog) => dialog == QUESTION,
        None => scripting.documents.shown.board.is_lent(),
    };
    let run = scripting.scripts.run.as_mut().filter(|_| is_in_front);
    run.map(ScriptRun::stop).is_some()
}
