//! The script that is running, and those that could.

use std::path::PathBuf;
use std::time::Instant;

use bevy::prelude::Resource;
use tempfile::TempDir;

use super::layers::Layers;
use crate::script::remote::{ScriptProcess, ToScript};
use crate::script::{Outcome, Question, Script, Sight};

/// The scripts of this launch.
#[derive(Resource)]
pub struct Scripts {
    /// The program that runs them, which is Petri itself.
    pub program: PathBuf,
    /// One that is on show, for the player to agree to.
    pub(super) offered: Option<Script>,
    pub(super) run: Option<ScriptRun>,
    /// The process that holds the console's variables, between lines.
    pub(super) console_process: Option<ScriptProcess>,
    /// Those in the player's own folder, as they were when a list of them last opened.
    pub(super) own: Vec<PathBuf>,
    /// It is removed when the game ends.
    pub(super) temp: Option<TempDir>,
}

impl Default for Scripts {
    fn default() -> Self {
        // On Linux this name works even after an upgrade has replaced the file.
        let program = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe().unwrap_or_default()
        };
        Self { program, offered: None, run: None, console_process: None, own: Vec::new(), temp: None }
    }
}

impl Scripts {
    /// Whether a script is running, or is being stopped.
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// The script that waits for the player's consent.
    pub fn offered(&self) -> Option<&Script> {
        self.offered.as_ref()
    }

    /// What the script waits to be told.
    pub fn question(&self) -> Option<&Question> {
        self.run.as_ref()?.question.as_ref()
    }

    /// Whether the script wants the keys and clicks.
    pub fn is_listening(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_listening)
    }
}

#[expect(clippy::struct_excessive_bools, reason = "none depends on another")]
pub(super) struct ScriptRun {
    /// Its file's name, or what stands for that.
    pub title: String,
    pub is_line: bool,
    pub began: Instant,
    pub process: ScriptProcess,
    pub layers: Layers,
    pub status: String,
    pub question: Option<Question>,
    /// How many questions it has asked.
    pub questions: u64,
    /// Whether the question's dialog was open in the last frame, so that closing it can be told.
    pub is_question_shown: bool,
    pub is_listening: bool,
    pub has_printed: bool,
    /// As the script last had it.
    pub drawing_state: u8,
    /// The player's last pick of a state, and how many there have been.
    pub picked_state: (u8, u64),
    /// What the pen had in the last frame, so that a pick can be told.
    pub hand_state: Option<u8>,
    pub last_sight: Option<Sight>,
    pub stopped_at: Option<Instant>,
    /// How it ended, while its process is still closing its files.
    pub outcome: Option<Outcome>,
}

impl ScriptRun {
    pub fn stop(&mut self) {
        self.process.send(ToScript::Stop);
        self.stopped_at.get_or_insert_with(Instant::now);
        self.question = None;
    }

    pub fn answer(&mut self, answer: Option<String>) {
        if self.question.take().is_some() {
            self.process.send(ToScript::Answer(answer));
        }
    }
}
