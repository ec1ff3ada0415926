//! The game, on Bevy and egui.
//!
//! ```text
//!  input  ──┐                                ┌── simulation (FixedUpdate): grid = tick(&grid)
//!           ├─ Command ─▶ its feature ─▶  Board ─▶ sprites
//!  panels ──┘                                └─────▶ panels (read only)
//! ```
//!
//! The modules are in layers, from the top down. An import never points up, and never closes a circle.
//! `tests/layers.rs` reads the layers from this file and checks that.

// Layer: the app
mod actions;
mod app;
mod command;
mod input;
mod launching;
mod shell;
mod window;

// Layer: modes
mod challenges;
mod daily;
mod discovery;
mod duel;
mod mode;

// Layer: features
mod about;
mod analysis;
mod autosave;
mod browsing;
mod camera;
mod comparing;
mod cursor;
mod editing;
mod ending;
mod export;
mod files;
mod find;
mod foresight;
mod labels;
mod lanes;
mod library;
mod picker;
mod posts;
mod quitting;
mod rules;
mod scripts;
mod snapping;
mod solver;
mod states;
mod tabs;
mod text;

// Layer: ticking and sprites
mod simulation;
pub mod sprites;

// Layer: state
mod document;
mod panel;

// Layer: the ground
mod clipboard;
mod dialog;
mod frame;
mod jobs;
mod notices;
mod settings;
mod shortening;
mod stage;
mod storage;
mod theme;
mod today;
mod wake;

pub use self::actions::enabled_commands;
pub use self::analysis::{AnalysisCommand, Identification, LiveCensus};
pub use self::app::{plugin, restore};
pub use self::autosave::{AutosaveCommand, EarlierBoard, EarlierBoards};
pub use self::browsing::{BROWSE, BrowseCommand, Browser};
pub use self::camera::ViewCommand;
pub use self::challenges::{Attempt, ChallengeCommand, Progress};
pub use self::clipboard::CopiedText;
pub use self::command::{AppCommand, Command};
pub use self::comparing::{CompareChoices, CompareCommand, Comparing, Layout};
pub use self::cursor::{Cursor, CursorCommand};
pub use self::daily::{DailyCommand, DailyRecord, Solving, Which};
pub use self::dialog::DialogCommand;
pub use self::discovery::{Collected, Discovery, DiscoveryCommand};
pub use self::document::{Board, Playback, Sample, Speed, TabId, Tabs, Version, View};
pub use self::duel::{DuelCommand, DuelRecord, Opponent, Table};
pub use self::editing::{Amendment, EditCommand, Ghost, Hand, Part, Pen, Tiling, Tool};
pub use self::ending::EndingCommand;
pub use self::export::{ExportCommand, PICTURE};
pub use self::files::FileCommand;
pub use self::find::{Find, FindCommand, PatternSource};
pub use self::foresight::{Fitting, Foresight, ForesightCommand};
pub use self::jobs::{Job, Jobs};
pub use self::labels::LabelCommand;
pub use self::lanes::{LaneCommand, Lanes};
pub use self::launching::{listen, open_at_launch};
pub use self::library::LibraryCommand;
pub use self::mode::Mode;
pub use self::notices::Notices;
pub use self::picker::{Picker, PickerCommand, Purpose};
pub use self::posts::PostCommand;
pub use self::quitting::QuitCommand;
pub use self::rules::{DraftCommand, RulesCommand};
pub use self::scripts::{Console, ScriptCommand, Scripts};
pub use self::settings::{Settings, SettingsCommand};
pub use self::shell::draw;
pub use self::simulation::RunCommand;
pub use self::solver::{Solver, SolverCommand, SolverTask};
pub use self::stage::Stage;
pub use self::states::StateCommand;
pub use self::storage::{StoreWatch, Unsaved};
pub use self::tabs::TabCommand;
pub use self::window::{Missing, play};
pub use crate::export::ExportChoices;
pub use crate::user_folders::UserFolders;
