//! One row of the table of actions.

use std::fmt;

use bevy::input::keyboard::Key;
use bevy::prelude::World;

use super::any_command::AnyCommand;

/// A key, with the modifiers that must be held.
#[derive(Clone, Debug, PartialEq)]
pub enum Chord {
    /// A character as typed. For a letter, Shift makes no difference unless the capital is bound too.
    Typed(char),
    /// Ctrl, or Cmd on macOS, with a letter; a capital means Shift as well.
    Control(char),
    /// A key that types nothing.
    Named(Key),
    /// Such a key with Shift. Unless that is bound, Shift makes no difference.
    ShiftNamed(Key),
    /// Such a key with Ctrl, or Cmd on macOS.
    ControlNamed(Key),
    /// Such a key with Ctrl and Shift.
    ControlShiftNamed(Key),
}

/// Something that a player can do, as menus, buttons, keys and the help all present it.
pub struct Action {
    pub command: AnyCommand,
    /// Its name in a menu and in the help.
    pub label: &'static str,
    /// Its name on a button.
    pub short_label: &'static str,
    /// Beside that name, where there is room. It may be empty.
    pub icon: &'static str,
    pub tip: &'static str,
    pub chords: Vec<Chord>,
    /// Whether holding the key does it again and again.
    pub repeats: bool,
    pub is_enabled: fn(&World) -> bool,
    /// Whether it is disabled where a mode does all the editing and running.
    pub needs_play: bool,
    /// Whether the list of all actions has it. One that makes sense only on its key or card is left out.
    pub is_listed: bool,
}

impl Action {
    pub fn new(label: &'static str, command: impl Into<AnyCommand>) -> Self {
        Self {
            command: command.into(),
            label,
            short_label: label,
            icon: "",
            tip: "",
            chords: Vec::new(),
            repeats: false,
            is_enabled: |_| true,
            needs_play: false,
            is_listed: true,
        }
    }

    pub fn short(self, short_label: &'static str) -> Self {
        Self { short_label, ..self }
    }

    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    pub fn tip(self, tip: &'static str) -> Self {
        Self { tip, ..self }
    }

    pub fn key(mut self, chord: Chord) -> Self {
        self.chords.push(chord);
        self
    }

    pub fn unlisted(self) -> Self {
        Self { is_listed: false, ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn when(self, is_enabled: fn(&World) -> bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Its keys as text, which is empty if it has none.
    pub fn keys(&self) -> String {
        self.chords.iter().map(Chord::to_string).collect::<Vec<_>>().join("  or  ")
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |key: &char| {
            let shift = if key.is_uppercase() { "Shift+" } else { "" };
            format!("{shift}{}", key.to_uppercase())
        };
        let name = |key: &Key| match key {
            Key::Escape => "Esc".into(),
            Key::PageUp => "PgUp".into(),
            Key::PageDown => "PgDn".into(),
            _ => format!("{key:?}").replace("Arrow", ""),
        };
        let command = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };
        // macOS takes Cmd+Tab, Cmd+Space and Ctrl with an arrow, so the other modifier is named for each.
        let control = |key: &Key| if matches!(key, Key::Tab | Key::Space) { "Ctrl" } else { command };
        match self {
            Self::Typed(key) => f.write_str(&letter(key)),
            Self::Control(key) => write!(f, "{command}+{}", letter(key)),
            Self::Named(key) => f.write_str(&name(key)),
            Self::ShiftNamed(key) => write!(f, "Shift+{}", name(key)),
            Self::ControlNamed(key) => write!(f, "{}+{}", control(key), name(key)),
            Self::ControlShiftNamed(key) => write!(f, "{}+Shift+{}", control(key), name(key)),
        }
    }
}
