//! Starting a script, and tidying up after it.

use std::io;
use std::time::Instant;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::console::{Console, LineKind};
use super::layers::Layers;
use super::record::ScriptRecord;
use super::state::{ScriptRun, Scripts};
use crate::game::dialog::OpenDialog;
use crate::game::document::{Ability, Documents, Interrupted, LENT};
use crate::game::editing::Hand;
use crate::game::jobs::Jobs;
use crate::game::rules::RuleFolders;
use crate::game::shortening::{short_name, shortened};
use crate::game::storage;
use crate::script::remote::{Run, ScriptProcess, ToScript};
use crate::script::{Folders, Outcome, Script, Setup};

/// In characters.
pub const LONGEST_NOTICE: usize = 300;

/// All that a script's run touches.
#[derive(SystemParam)]
pub struct Scripting<'w, 's> {
    pub scripts: ResMut<'w, Scripts>,
    pub console: ResMut<'w, Console>,
    pub record: ResMut<'w, ScriptRecord>,
    pub documents: Documents<'w, 's>,
    pub dialog: ResMut<'w, OpenDialog>,
    pub hand: ResMut<'w, Hand>,
    folders: Option<Res<'w, storage::Folders>>,
    rule_folders: Res<'w, RuleFolders>,
    jobs: Res<'w, Jobs>,
}

pub fn title_of(script: &Script) -> String {
    match script.file.as_deref().and_then(std::path::Path::file_name) {
        Some(name) => short_name(&name.to_string_lossy()),
        None if script.is_line => "The console's line".into(),
        None => "The clipboard's script".into(),
    }
}

impl Scripting<'_, '_> {
    /// Whether a script could start now. If not, a notice says why.
    pub fn is_free(&mut self) -> bool {
        let permissions = self.documents.shown.board.permissions();
        let refusal = if self.scripts.is_running() {
            "Another script is running. Stop it first."
        } else if !permissions.allows(Ability::Tabs) || !permissions.allows(Ability::Play) {
            "Scripts are for the sandbox."
        } else {
            return true;
        };
        self.documents.shown.notices.tell(refusal);
        false
    }

    /// Runs a script that the player has agreed to.
    pub fn start(&mut self, script: Script) {
        if self.is_free()
            && let Err(error) = self.try_start(script)
        {
            self.documents.shown.notices.warn(format!("Cannot start the script: {error}."));
        }
    }

    fn try_start(&mut self, script: Script) -> io::Result<()> {
        let folders = self.script_folders()?;
        let jobs = self.jobs.clone();
        let process = match self.scripts.console_process.take_if(|_| script.is_line) {
            Some(process) => process,
            None => ScriptProcess::start(&self.scripts.program, move || jobs.wake_game())?,
        };
        let (mut layers, names) = Layers::of(&self.documents);
        let current = self.documents.tabs.current_place();
        let tab = layers.lend(current, &mut self.documents).ok_or(io::ErrorKind::NotFound)?;
        self.documents.shown.commands.trigger(Interrupted);
        let title = title_of(&script);
        if !script.is_line {
            self.record.note_run(&script);
            self.console.add(LineKind::Heading, &title);
        }
        let drawing_state =
            self.hand.state.filter(|&state| u16::from(state) < tab.grid.rule().states()).unwrap_or(1);
        let rule_folders =
            self.rule_folders.all().iter().map(|folder| crate::disk::absolute(folder)).collect();
        let setup = Setup { names, current, folders, rule_folders, drawing_state };
        let last_sight = layers.sight(&self.documents, None, (drawing_state, 0));
        if let Some(sight) = last_sight {
            process.send(ToScript::Sight(sight));
        }
        let is_line = script.is_line;
        process.send(ToScript::Run(Box::new(Run { script, setup, tab })));
        self.scripts.run = Some(ScriptRun {
            title,
            is_line,
            began: Instant::now(),
            process,
            layers,
            status: String::new(),
            question: None,
            questions: 0,
            is_question_shown: false,
            is_listening: false,
            has_printed: false,
            last_sight,
            drawing_state,
            picked_state: (drawing_state, 0),
            hand_state: self.hand.state,
            stopped_at: None,
            outcome: None,
        });
        Ok(())
    }

    fn script_folders(&mut self) -> io::Result<Folders> {
        let temp = match self.scripts.temp.take() {
            Some(temp) => temp,
            None => tempfile::Builder::new().prefix("petri-script-").tempdir()?,
        };
        let temp = self.scripts.temp.insert(temp);
        // The system may have tidied it away while the game ran.
        std::fs::create_dir_all(temp.path())?;
        Ok(Folders::new(
            self.folders.as_ref().map(|folders| &folders.0),
            temp.path(),
            self.record.golly.clone(),
        ))
    }

    /// Gives the boards back to the player, and says how the script ended.
    pub(super) fn finish(&mut self, run: ScriptRun, outcome: &Outcome) {
        for board in self.documents.boards_mut() {
            board.end_loan();
        }
        let notices = &mut self.documents.shown.notices;
        notices.retract(LENT);
        match outcome {
            Outcome::Finished if run.status.trim().is_empty() => {}
            Outcome::Finished => {
                self.console.add(LineKind::Printed, &run.status);
                notices.tell(shortened(&run.status, LONGEST_NOTICE));
            }
            Outcome::Stopped => {
                self.console.add(LineKind::Heading, "Stopped.");
                notices.tell("The script was stopped.");
            }
            Outcome::Failed(cause) => {
                self.console.add(LineKind::Problem, cause);
                self.console.is_shown = true;
            }
        }
        // Otherwise the process is dropped here, with whatever it started.
        if run.stopped_at.is_none() && run.outcome.is_some() {
            if run.is_line {
                self.scripts.console_process = Some(run.process);
            } else if *outcome == Outcome::Finished {
                run.process.release();
            }
        }
    }
}
