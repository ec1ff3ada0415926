//! Everything that one run of a script works on.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::access::{Access, Use, resolved};
use super::error::{CallError, Called, fail, failure};
use super::folders::Folders;
use super::host::{Host, Output, Question, Stopper};
use super::idleness::Idleness;
use super::layers::Layers;
use super::options::Options;
use super::source::{Language, Script};
use super::tab::{Snapshot, Tab};
use super::universe::Universe;
use super::view::ScriptView;
use crate::format::{Progress, ReadOptions};
use crate::life::Runner;

/// The size of the view where there is no window.
const USUAL_PIXELS: [u32; 2] = [1024, 768];
const ALLOW: &str = "Allow";
const ALLOW_FOLDER: &str = "Allow its whole folder";
const ALLOW_ALL_PROGRAMS: &str = "Allow all programs in this run";

/// What a run begins with, beside the layer in front.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The name of each layer.
    pub names: Vec<String>,
    /// The place of the one in front.
    pub current: usize,
    /// What `getdir` answers with.
    pub folders: Folders,
    /// Further folders of `.rule` files.
    pub rule_folders: Vec<PathBuf>,
    /// The state that the pen draws.
    pub drawing_state: u8,
}

/// The script that is running, which may have been opened by another.
#[derive(Clone)]
pub(super) struct Running {
    pub language: Language,
    /// Where relative paths start.
    pub folder: PathBuf,
}

/// The layers, options and folders of one run.
pub struct Session {
    pub(super) host: Box<dyn Host>,
    pub(super) stopper: Stopper,
    pub(super) layers: Layers,
    pub(super) options: Options,
    pub(super) folders: Folders,
    pub(super) gollies: Vec<PathBuf>,
    rule_folders: Vec<PathBuf>,
    pub(super) running: Running,
    /// `None` in the shell, where naming a script is consent.
    access: Option<Access>,
    may_start_programs: bool,
    /// For the layers. It goes on from where it stopped, so nothing else uses it.
    pub(super) runner: Runner,
    /// For lists and parts of the board.
    pub(super) side_runner: Runner,
    pub(super) pixels: [u32; 2],
    /// How many of the player's picks of a state it knows of.
    picks: u64,
    pub(super) began: Instant,
    /// Counts the calls that did some work, or said something new.
    pub(super) changes: u64,
    pub(super) updates_always: bool,
    pub(super) idleness: Idleness,
    pub(super) status: String,
    /// A script that `open` was given. It runs once the call has let go of the session.
    pub(super) opened_script: Option<Box<Script>>,
    /// A mistake that the script caught in order to tidy up. The run still ends as a failure.
    pub(super) caught_failure: Option<String>,
}

impl Session {
    /// A session for this script, with `tab` as the layer in front.
    pub fn new(script: &Script, setup: Setup, tab: Tab, host: Box<dyn Host>, stopper: Stopper) -> Self {
        let folder = script.folder().unwrap_or(&setup.folders.temp).to_owned();
        let gollies = setup.folders.gollies(&folder);
        let runner = || {
            let mut runner = Runner::new();
            runner.set_handle(stopper.handle.clone());
            runner
        };
        Self {
            access: host.is_window().then(|| Access::new(&folder, &setup.folders, &gollies)),
            may_start_programs: !host.is_window(),
            host,
            runner: runner(),
            side_runner: runner(),
            stopper,
            layers: Layers::new(setup.names, setup.current, tab),
            options: Options::new(setup.drawing_state),
            folders: setup.folders,
            gollies,
            rule_folders: setup.rule_folders,
            running: Running { language: script.language, folder },
            pixels: USUAL_PIXELS,
            picks: 0,
            began: Instant::now(),
            changes: 0,
            updates_always: false,
            idleness: Idleness::new(Instant::now(), 0),
            status: String::new(),
            opened_script: None,
            caught_failure: None,
        }
    }

    /// The layer in front, as it is now.
    pub fn front_tab(&mut self) -> Tab {
        self.layers.current_tab()
    }

    /// Shows the layers as they are now.
    pub fn update(&mut self) {
        if self.host.is_window() {
            let tabs = self.layers.states();
            let drawing_state = self.options.drawing_state();
            self.host.show(Snapshot { tabs, current: self.layers.current(), drawing_state });
        }
    }

    /// The current universe, to look at.
    pub(super) fn universe(&mut self) -> &mut Universe {
        self.layers.universe()
    }

    /// The current universe, to change.
    pub(super) fn changing(&mut self) -> &mut Universe {
        self.changes += 1;
        self.layers.universe()
    }

    /// The current view, with whatever the player has done to it.
    pub(super) fn view(&mut self) -> ScriptView {
        let layer = self.layers.layer();
        if let Some(sight) = self.host.sight() {
            self.pixels = sight.pixels;
            if sight.key == layer.key && sight.view_changes == layer.view_changes {
                layer.view = sight.view;
            }
        }
        ScriptView { fitted: None, ..layer.view }
    }

    /// Takes over a state that the player has picked to draw.
    pub(super) fn notice_picked_state(&mut self) -> Called<()> {
        let Some((state, picks)) = self.host.sight().map(|sight| sight.picked_state) else { return Ok(()) };
        if std::mem::replace(&mut self.picks, picks) != picks {
            self.options.set("drawingstate", state.into())?;
        }
        Ok(())
    }

    pub(super) fn set_view(&mut self, view: ScriptView) {
        self.changes += 1;
        let layer = self.layers.layer();
        layer.view = view;
        layer.view_changes += 1;
    }

    /// Makes this call fail, and every later one until the script asks to go on.
    pub(super) fn end<T>(&self) -> Called<T> {
        self.stopper.handle.cancel();
        Err(CallError::Ended)
    }

    /// Ends a script that waits for what cannot come.
    pub(super) fn give_up<T>(&self, reason: String) -> Called<T> {
        self.stopper.stop_because(reason.clone());
        fail(reason)
    }

    /// Asks with the board in view. `None` if the question was cancelled.
    pub(super) fn ask(&mut self, question: Question) -> Called<Option<String>> {
        self.update();
        let answer = self.host.ask(question).or_else(|reason| self.give_up(reason))?;
        if self.stopper.handle.is_cancelled() { Err(CallError::Ended) } else { Ok(answer) }
    }

    pub(super) fn warn(&mut self, problem: impl ToString) {
        self.host.output(Output::Problem(problem.to_string()));
    }
}

/// Files and programs.
impl Session {
    pub(super) fn full_path(&self, path: &str) -> PathBuf {
        self.running.folder.join(path)
    }

    pub(super) fn rule_folders(&self) -> Vec<PathBuf> {
        let mut folders = self.rule_folders.clone();
        folders.extend([self.folders.rules.clone(), self.running.folder.clone()]);
        folders.extend(self.gollies.iter().map(|golly| golly.join("Rules")));
        folders
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        let progress = Progress::cancelled_by(self.stopper.handle.clone());
        ReadOptions { rule_folders: self.rule_folders(), progress, ..ReadOptions::default() }
    }

    /// Lets the script use a file or folder that the player chose.
    pub(super) fn grant(&mut self, path: &Path, purpose: Use) {
        if let Some(access) = &mut self.access {
            access.grant(path, purpose);
        }
    }

    /// Whether the script may use this file. The player is asked if need be.
    pub(super) fn may_use(&mut self, path: &Path, purpose: Use) -> Called<bool> {
        let is_confined = self.running.language == Language::Lua;
        if !is_confined || self.access.as_ref().is_none_or(|access| access.allows(path, purpose)) {
            return Ok(true);
        }
        // A path that cannot be followed cannot be shown truly.
        let Some(path) = resolved(path) else { return Ok(false) };
        let verb = if purpose == Use::Read { "read" } else { "change or remove" };
        let (noun, labels) =
            if path.is_dir() { ("folder", vec![ALLOW]) } else { ("file", vec![ALLOW, ALLOW_FOLDER]) };
        let answer = self.ask_leave(format!("{verb} this {noun}"), &path.to_string_lossy(), &labels)?;
        let Some(answer) = answer else { return Ok(false) };
        let granted = path.parent().filter(|_| answer == ALLOW_FOLDER).unwrap_or(&path);
        self.grant(granted, purpose);
        Ok(true)
    }

    /// The full path of a file that the script may use.
    pub(super) fn permitted(&mut self, path: &str, purpose: Use) -> Called<PathBuf> {
        let path = self.full_path(path);
        let is_allowed = self.may_use(&path, purpose)?;
        is_allowed.then(|| path.clone()).ok_or_else(|| failure(format!("{} was not allowed", path.display())))
    }

    /// Whether the script may start this program. The player is asked if need be.
    pub(super) fn may_start(&mut self, command: &str) -> Called<bool> {
        if self.may_start_programs || self.running.language == Language::Python {
            return Ok(true);
        }
        let answer = self.ask_leave("start this program".into(), command, &[ALLOW, ALLOW_ALL_PROGRAMS])?;
        self.may_start_programs = answer.as_deref() == Some(ALLOW_ALL_PROGRAMS);
        Ok(answer.is_some())
    }

    fn ask_leave(&mut self, deed: String, subject: &str, labels: &[&str]) -> Called<Option<String>> {
        // More could not be shown whole.
        const LONGEST_SUBJECT: usize = 8000;
        if subject.len() > LONGEST_SUBJECT {
            return Ok(None);
        }
        let labels = labels.iter().map(ToString::to_string).collect();
        self.ask(Question::Permission { deed, subject: subject.into(), labels })
    }

    /// What to say when one of Golly's libraries is missing.
    pub(super) fn missing_library(&self, name: &str) -> String {
        format!(
            "{name} comes with Golly, and was not found. Put its folder beside the script, or name Golly's folder {}",
            self.host.way_to_name_golly()
        )
    }
}
