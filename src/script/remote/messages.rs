//! What the two processes say to each other. Each message is a line of JSON.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::script::error::Outcome;
use crate::script::host::{Output, Question};
use crate::script::session::Setup;
use crate::script::source::Script;
use crate::script::tab::{Sight, Snapshot, Tab};

/// The hidden option that starts the second process.
pub const SERVING_OPTION: &str = "--serve-scripts";

/// A script, with what it begins with.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    /// What to run.
    pub script: Script,
    /// The layers' names, and the folders.
    pub setup: Setup,
    /// The layer in front.
    pub tab: Tab,
}

/// What the window says.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToScript {
    /// Run this. The last script must have ended.
    Run(Box<Run>),
    /// Stop it. The process then ends too.
    Stop,
    /// The answer to a question, or the clipboard's text.
    Answer(Option<String>),
    /// The layer that was asked for, unless it cannot be read.
    Tab(Option<Box<Tab>>),
    /// A key or a click, in Golly's words.
    Event(String),
    /// What the player sees now.
    Sight(Sight),
}

/// What the script's process says.
#[derive(Debug, Serialize, Deserialize)]
pub enum FromScript {
    /// Something for the console.
    Output(Output),
    /// The layers to show.
    Show(Snapshot),
    /// It waits for an answer.
    Ask(Question),
    /// It waits for the clipboard's text.
    ReadClipboard,
    /// Text for the clipboard.
    SetClipboard(String),
    /// It waits for the layer with this key.
    ReadTab(usize),
    /// Whether it wants the keys and clicks.
    Listen(bool),
    /// The script has ended.
    Ended(Outcome),
}

pub(super) fn write_message(message: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    out.write_all(&line)?;
    out.flush()
}
