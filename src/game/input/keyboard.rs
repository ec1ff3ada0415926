//! Shortcuts.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::bindings::{self, Chord};
use crate::game::panels::Stage;
use crate::game::{Command, Dialog, Step};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_keys.in_set(Step::Input));
}

#[derive(Default)]
struct Modifiers {
    control: bool,
    shift: bool,
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut modifiers: Local<Modifiers>,
    stage: Res<Stage>,
    dialog: Res<Dialog>,
    pointer: Res<super::Pointer>,
) {
    let mut typing = stage.typing;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => *modifiers = Modifiers::default(),
            // The click may be on a field, and the panels have yet to say so.
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                typing |= !pointer.is_on_board(&stage);
            }
            WindowEvent::KeyboardInput(key) => {
                let closes_dialog =
                    |chord: &Chord| *dialog != Dialog::Closed && *chord == Chord::Named(Key::Escape);
                let Some(chord) = modifiers.read(key).filter(|chord| !typing || closes_dialog(chord)) else {
                    continue;
                };
                let Some(binding) = bindings::find(&chord).filter(|binding| binding.repeats || !key.repeat)
                else {
                    continue;
                };
                let works_a_widget =
                    matches!(binding.command, Command::StartOrStop | Command::Nudge(..) | Command::Cancel);
                let is_for_panels = works_a_widget && (stage.has_focus || stage.has_menu);
                if *dialog == Dialog::Closed && !is_for_panels
                    || *dialog != Dialog::Closed && binding.command == Command::Cancel
                {
                    commands.write(binding.command.clone());
                }
            }
            _ => {}
        }
    }
}

impl Modifiers {
    /// Tracks the modifiers, and returns the chord if another key went down.
    fn read(&mut self, key: &KeyboardInput) -> Option<Chord> {
        let down = key.state.is_pressed();
        let control = if cfg!(target_os = "macos") { Key::Super } else { Key::Control };
        match &key.logical_key {
            modifier if *modifier == control => self.control = down,
            Key::Shift => self.shift = down,
            Key::Character(text) if down => {
                // Going by Shift and not by the letter's case keeps Caps Lock out of it.
                let typed = text.chars().next()?;
                let typed = if self.shift { typed.to_ascii_uppercase() } else { typed.to_ascii_lowercase() };
                return Some(if self.control { Chord::Control(typed) } else { Chord::Typed(typed) });
            }
            named if down && !self.control => return Some(Chord::Named(named.clone())),
            _ => {}
        }
        None
    }
}
