//! The one table of keys. The keyboard, the tooltips, the menus and the help all read it.

use std::fmt;

use bevy::input::keyboard::Key;

use crate::game::{Command, Dialog, Purpose, Tool};
use crate::life::Transform;

/// A key, with the modifiers that must be held.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) enum Chord {
    /// A character as typed. For a letter, Shift makes no difference unless the capital is bound too.
    Typed(char),
    /// Ctrl, or Cmd on macOS, with a letter; a capital means Shift as well.
    Control(char),
    Named(Key),
}

pub(in crate::game) struct Binding {
    pub chords: &'static [Chord],
    pub does: &'static str,
    pub command: Command,
    /// Whether holding the key does it again and again.
    pub repeats: bool,
}

const fn once(chords: &'static [Chord], does: &'static str, command: Command) -> Binding {
    Binding { chords, does, command, repeats: false }
}

const fn held(chords: &'static [Chord], does: &'static str, command: Command) -> Binding {
    Binding { chords, does, command, repeats: true }
}

use Chord::{Control, Named, Typed};

pub(in crate::game) static BINDINGS: &[Binding] = &[
    once(&[Named(Key::Space), Named(Key::Enter)], "Start or stop", Command::StartOrStop),
    held(&[Typed('.'), Typed('n')], "Step", Command::Step),
    held(&[Typed(','), Typed('b')], "Back", Command::Back),
    once(&[Control('r')], "Reset", Command::Reset),
    held(&[Typed('+'), Typed('=')], "Faster", Command::ChangeSpeed(1)),
    held(&[Typed('-')], "Slower", Command::ChangeSpeed(-1)),
    held(&[Typed(']')], "Zoom in", Command::Zoom { notches: 1.0, at: None }),
    held(&[Typed('[')], "Zoom out", Command::Zoom { notches: -1.0, at: None }),
    once(&[Typed('f')], "Fit", Command::Fit),
    once(&[Typed('F')], "Keep fitting", Command::Follow),
    held(&[Named(Key::ArrowLeft)], "Pan or nudge left", Command::Nudge(-1, 0)),
    held(&[Named(Key::ArrowRight)], "Pan or nudge right", Command::Nudge(1, 0)),
    held(&[Named(Key::ArrowUp)], "Pan or nudge up", Command::Nudge(0, -1)),
    held(&[Named(Key::ArrowDown)], "Pan or nudge down", Command::Nudge(0, 1)),
    once(&[Named(Key::F2)], "Draw tool", Command::SetTool(Tool::Draw)),
    once(&[Named(Key::F3)], "Explain tool", Command::SetTool(Tool::Explain)),
    once(&[Named(Key::F4)], "Select tool", Command::SetTool(Tool::Select)),
    once(&[Named(Key::F5)], "Pan tool", Command::SetTool(Tool::Pan)),
    held(&[Control('z')], "Undo", Command::Undo),
    held(&[Control('Z'), Control('y')], "Redo", Command::Redo),
    once(&[Control('a')], "Select all", Command::SelectAll),
    once(&[Control('x')], "Cut", Command::Cut),
    once(&[Control('c')], "Copy", Command::Copy),
    once(&[Control('v')], "Paste", Command::Paste),
    once(&[Named(Key::Delete), Named(Key::Backspace)], "Delete", Command::Delete),
    once(&[Typed('>')], "Rotate right", Command::Transform(Transform::RotateRight)),
    once(&[Typed('<')], "Rotate left", Command::Transform(Transform::RotateLeft)),
    once(&[Typed('x')], "Flip left and right", Command::Transform(Transform::FlipHorizontal)),
    once(&[Typed('y')], "Flip top and bottom", Command::Transform(Transform::FlipVertical)),
    held(&[Typed('p')], "Next phase of a stamp", Command::AdvanceGhost),
    once(&[Typed('i')], "Identify", Command::Identify),
    once(&[Control('n')], "Clear", Command::Clear),
    once(&[Control('o')], "Open", Command::AskForPath(Purpose::Open)),
    once(&[Control('O')], "Open the clipboard", Command::OpenClipboard),
    once(&[Control('s')], "Save", Command::Save),
    once(&[Control('S')], "Save as", Command::AskForPath(Purpose::Save)),
    once(&[Named(Key::Escape)], "Cancel", Command::Cancel),
    once(&[Named(Key::F1), Typed('?')], "Help", Command::Show(Dialog::Help)),
    once(&[Control('q')], "Quit", Command::Quit),
];

pub(super) fn find(chord: &Chord) -> Option<&'static Binding> {
    let bound_to = |chord: &Chord| BINDINGS.iter().find(|binding| binding.chords.contains(chord));
    match chord {
        Typed(letter) => bound_to(chord).or_else(|| bound_to(&Typed(letter.to_ascii_lowercase()))),
        _ => bound_to(chord),
    }
}

/// The keys that send a command, as text.
pub(in crate::game) fn keys_for(command: &Command) -> Option<String> {
    let command =
        if matches!(command, Command::Start | Command::Stop) { &Command::StartOrStop } else { command };
    let chords = BINDINGS.iter().find(|binding| binding.command == *command)?.chords;
    Some(chords.iter().map(Chord::to_string).collect::<Vec<_>>().join("  or  "))
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter =
            |key: &char| format!("{}{}", if key.is_uppercase() { "Shift+" } else { "" }, key.to_uppercase());
        match self {
            Typed(key) => f.write_str(&letter(key)),
            Control(key) => {
                write!(f, "{}+{}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }, letter(key))
            }
            Named(Key::Escape) => f.write_str("Esc"),
            Named(key) => f.write_str(format!("{key:?}").trim_start_matches("Arrow")),
        }
    }
}
