//! Golly's scripts, in Lua and Python. Both languages, the shell and the window share one set of functions.

// Layer: a script in another process than its window
#[cfg(feature = "game")]
pub mod remote;

// Layer: languages
mod interpreter;
mod link;
mod lua;
mod python;

// Layer: what scripts call
mod functions;

// Layer: what the functions work on
mod access;
mod cell_list;
mod cells;
mod error;
mod folders;
mod host;
mod idleness;
mod layers;
mod options;
mod patch;
mod sent_grid;
mod session;
mod source;
mod tab;
mod universe;
mod value;
mod view;

pub use self::error::Outcome;
pub use self::folders::Folders;
pub use self::functions::function_names;
pub use self::host::{FileQuestion, Host, Output, Question, Stopper};
pub use self::interpreter::{Interpreter, TIME_TO_TIDY};
pub use self::session::{Session, Setup};
pub use self::source::{Language, Script, SourceError};
pub use self::tab::{Sight, Snapshot, StateColour, Tab, TabState};
pub use self::view::ScriptView;
