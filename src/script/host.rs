//! What a script needs from the shell or the window that runs it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::tab::{Sight, Snapshot, Tab};
use crate::life::RunHandle;

/// Something that a script says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Output {
    /// Its own printing, with whatever line breaks that has.
    Printed(String),
    /// A line that replaces the last such line.
    Status(String),
    /// A line about something that is wrong.
    Problem(String),
}

/// Something that a script waits for. Each has a text as its answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields are the texts that a dialog shows")]
pub enum Question {
    /// Any answer lets the script go on.
    Note { message: String, is_warning: bool, may_cancel: bool },
    /// A line of text.
    Text { title: String, prompt: String, initial: String },
    /// One of the labels. The first is the default.
    Choice { title: String, message: String, labels: Vec<String> },
    /// A path.
    File(FileQuestion),
    /// Leave to do a `deed`, such as "read this file", to a `subject`. The answer is one of the labels, or none.
    Permission { deed: String, subject: String, labels: Vec<String> },
}

/// A request to choose a file or a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileQuestion {
    /// What it is for.
    pub title: String,
    /// Where to begin.
    pub folder: PathBuf,
    /// The name to offer.
    pub name: String,
    /// Whether a folder is wanted.
    pub wants_folder: bool,
    /// Whether the file is to be written.
    pub is_for_saving: bool,
}

/// The shell or the window. The provided methods are for the shell, which has one layer and nothing to see.
pub trait Host: Send {
    /// Shows what the script says.
    fn output(&mut self, output: Output);

    /// Waits for an answer. `None` if the question was cancelled.
    ///
    /// # Errors
    /// If no answer can come, with the reason.
    fn ask(&mut self, question: Question) -> Result<Option<String>, String>;

    /// The text on the clipboard.
    fn clipboard(&mut self) -> String;

    /// Puts text on the clipboard.
    fn set_clipboard(&mut self, text: String);

    /// How the user says where Golly is, as the end of a sentence.
    fn way_to_name_golly(&self) -> &'static str;

    /// Whether there is a player who sees the board, can send events, and is asked before Lua leaves its folders.
    fn is_window(&self) -> bool {
        false
    }

    /// Shows the layers.
    fn show(&mut self, _: Snapshot) {}

    /// A layer that the script began with, but has not looked at so far. `None` if it cannot be read.
    fn read_tab(&mut self, _key: usize) -> Option<Tab> {
        None
    }

    /// What the player sees.
    fn sight(&mut self) -> Option<Sight> {
        None
    }

    /// Says whether keys and clicks are to come to the script.
    fn listen(&mut self, _is_listening: bool) {}

    /// The oldest of them, in Golly's words.
    fn next_event(&mut self) -> Option<String> {
        None
    }
}

/// Stops a script from another thread.
#[derive(Clone, Debug, Default)]
pub struct Stopper {
    stops: Arc<AtomicUsize>,
    /// Why Petri stopped it, if the player did not.
    reason: Arc<OnceLock<String>>,
    /// While this is cancelled, every call fails. A script may resume it in order to tidy up.
    pub(super) handle: RunHandle,
}

impl Stopper {
    /// Interrupts the script, which may then tidy up. A second call ends that too.
    pub fn stop(&self) {
        self.stops.fetch_add(1, Ordering::SeqCst);
        self.handle.cancel();
    }

    pub(super) fn stop_because(&self, reason: String) {
        self.reason.get_or_init(|| reason);
        self.stop();
    }

    pub(super) fn reason(&self) -> Option<&String> {
        self.reason.get()
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_asked(&self) -> bool {
        self.stops.load(Ordering::SeqCst) > 0
    }

    /// Whether the script has caught the one stop so far, and has gone on.
    pub(super) fn may_tidy(&self) -> bool {
        self.stops.load(Ordering::SeqCst) == 1 && !self.handle.is_cancelled()
    }
}
