//! The player's preferences.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::notices::Notices;
use super::storage::{Folders, Saver, record, save_changes_of};
use crate::picture::Theme;

/// The smallest window in which everything has room, in points.
pub(super) const SMALLEST_WINDOW: [u32; 2] = [800, 500];
const MOST_RECENT_FILES: usize = 8;
const MOST_RECENT_RULES: usize = 5;
/// The notch of the speed control at the first launch.
pub(super) const USUAL_SPEED: usize = 4;
pub(super) const LEAST_MEMORY_MIB: usize = 64;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>();
    save_changes_of::<Settings>(app);
}

/// What a player can do with the settings.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingsCommand {
    /// Replace them.
    Set(Box<Settings>),
    /// Turn one on or off.
    Toggle(Switch),
    /// Change the colours.
    SetTheme(Theme),
}

/// A setting of the View menu that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Trails,
    Labels,
    Previews,
    LessMotion,
    Snapping,
    Minimap,
    Library,
    Details,
}

impl Switch {
    pub(super) const ALL: [(Self, &str); 8] = [
        (Self::Trails, "Bright births and trails"),
        (Self::Labels, "Label the objects"),
        (Self::Previews, "Preview births and deaths"),
        (Self::LessMotion, "Less motion"),
        (Self::Snapping, "Snap to lanes"),
        (Self::Minimap, "Minimap"),
        (Self::Library, "Library panel"),
        (Self::Details, "Details panel"),
    ];

    pub(super) fn of(self, settings: &mut Settings) -> &mut bool {
        match self {
            Self::Trails => &mut settings.trails,
            Self::Labels => &mut settings.labels,
            Self::Previews => &mut settings.previews,
            Self::LessMotion => &mut settings.less_motion,
            Self::Snapping => &mut settings.snaps,
            Self::Minimap => &mut settings.minimap,
            Self::Library => &mut settings.shows_library,
            Self::Details => &mut settings.shows_inspector,
        }
    }
}

pub(super) fn handle(In(command): In<SettingsCommand>, mut settings: ResMut<Settings>) {
    match command {
        SettingsCommand::Set(new) => *settings = *new,
        SettingsCommand::Toggle(switch) => {
            let is_on = switch.of(&mut settings);
            *is_on = !*is_on;
        }
        SettingsCommand::SetTheme(theme) => settings.theme = theme,
    }
}

/// How the game looks and behaves.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a checkbox")]
pub struct Settings {
    /// The colours.
    pub theme: Theme,
    /// Whether newborn cells are bright and dead ones leave a trace.
    pub trails: bool,
    /// Whether objects are named on the board.
    pub labels: bool,
    /// Whether the next tick's births and deaths are marked.
    pub previews: bool,
    /// Whether a stopped board's future is drawn.
    pub foresight: bool,
    /// Whether a run ends where the board has settled or died.
    pub stops_when_settled: bool,
    /// Whether the view jumps and does not glide, and nothing but the board is animated.
    pub less_motion: bool,
    /// Whether a part or a spaceship in hand snaps to a lane.
    pub snaps: bool,
    /// Whether a pattern that is far larger than the view has a map.
    pub minimap: bool,
    /// Whether a duel marks the births and deaths that happen whatever the move.
    pub duel_shows_all_changes: bool,
    /// Whether a search goes on after Discover is left.
    pub searches_while_playing: bool,
    /// The size of the panels, as a percentage of the usual.
    pub interface_percent: u16,
    /// Whether the panel on the left is unfolded.
    pub shows_library: bool,
    /// Whether the panel on the right is unfolded.
    pub shows_inspector: bool,
    /// Whether the tutorial is still to be offered.
    pub offers_tutorial: bool,
    /// The window's width and height when it is not maximised.
    pub window_size: [u32; 2],
    /// Whether the window is maximised.
    pub is_maximised: bool,
    /// The notch of the speed control that was last chosen, which a new tab starts with.
    pub speed: usize,
    /// The most memory that a run may use, unless it is to follow the machine's.
    pub memory_mib: Option<usize>,
    /// The files last opened or saved, latest first.
    pub recent_files: Vec<PathBuf>,
    /// The rules last used, latest first.
    pub recent_rules: Vec<String>,
    /// The folder that was browsed last.
    pub browsed_folder: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::Dark,
            trails: true,
            labels: false,
            previews: false,
            foresight: false,
            stops_when_settled: false,
            less_motion: false,
            snaps: true,
            minimap: true,
            duel_shows_all_changes: false,
            searches_while_playing: false,
            interface_percent: 100,
            shows_library: false,
            shows_inspector: false,
            offers_tutorial: true,
            window_size: [1360, 850],
            is_maximised: false,
            speed: USUAL_SPEED,
            memory_mib: None,
            recent_files: Vec::new(),
            recent_rules: Vec::new(),
            browsed_folder: None,
        }
    }
}

pub(super) fn put_first<T: PartialEq>(recent: &mut Vec<T>, latest: T, most: usize) {
    recent.retain(|known| *known != latest);
    recent.insert(0, latest);
    recent.truncate(most);
}

impl Settings {
    /// Puts a file first among the recent ones.
    pub(super) fn remember(&mut self, file: &Path) {
        // Settings are stored as text.
        if file.to_str().is_some() {
            put_first(&mut self.recent_files, file.into(), MOST_RECENT_FILES);
        }
    }

    /// Puts a rule first among the recent ones.
    pub(super) fn remember_rule(&mut self, rule: String) {
        put_first(&mut self.recent_rules, rule, MOST_RECENT_RULES);
    }

    /// These settings, with those changed that differ between two others. The file may hold settings that this game
    /// has never seen: another copy wrote them, or they could not be read at the launch.
    fn with_changes(&self, before: &Self, after: &Self) -> Option<Self> {
        let mut merged = serde_json::to_value(self).ok()?;
        let before = serde_json::to_value(before).ok()?;
        let after = serde_json::to_value(after).ok()?;
        for (key, value) in after.as_object()? {
            if before[key] != *value {
                merged[key] = value.clone();
            }
        }
        serde_json::from_value(merged).ok()
    }

    /// Brings the figures into range, since the file may have been edited by hand.
    fn clamped(self) -> Self {
        Self {
            interface_percent: self.interface_percent.clamp(50, 300),
            window_size: [0, 1].map(|axis| self.window_size[axis].clamp(SMALLEST_WINDOW[axis], 8000)),
            memory_mib: self.memory_mib.map(|mebibytes| mebibytes.max(LEAST_MEMORY_MIB)),
            ..self
        }
    }
}

/// Reads the stored settings, and stores every change from now on.
pub(super) fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let file = folders.config.join("settings.json");
    let stored = record::read_or_default::<Settings>(&file, &mut notices).clamped();
    commands.insert_resource(stored.clone());
    let last_written = Mutex::new(stored.clone());
    let write = move |ours: &Settings, _| {
        let mut before = last_written.lock().unwrap_or_else(PoisonError::into_inner);
        record::update(&file, |theirs: Option<Settings>| {
            let merged = theirs.and_then(|theirs| theirs.with_changes(&before, ours));
            merged.unwrap_or_else(|| ours.clone())
        })?;
        before.clone_from(ours);
        Ok(())
    };
    commands.insert_resource(Saver::new("the settings", write).starting_from(stored));
}
