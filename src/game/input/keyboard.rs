//! Shortcuts.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::chords::Modifiers;
use super::pointer::Pointer;
use crate::game::actions::action_for;
use crate::game::command::Command;
use crate::game::dialog::OpenDialog;
use crate::game::frame::Step;
use crate::game::panel::Chord;
use crate::game::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_keys.in_set(Step::Input));
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut modifiers: Local<Modifiers>,
    (stage, dialog, pointer): (Res<Stage>, Res<OpenDialog>, Res<Pointer>),
) {
    let mut typing = stage.typing;
    let mut has_focus = stage.has_focus || stage.has_menu;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => *modifiers = Modifiers::default(),
            // The click may be on a field, and the panels have yet to say so.
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                typing |= !pointer.is_on_board(&stage);
            }
            WindowEvent::KeyboardInput(key) => {
                let pressed = modifiers.read(key);
                let chord = pressed.clone().filter(|chord| is_the_games(chord, typing, has_focus, *dialog));
                // These move the focus, and the panels have yet to say so.
                match pressed {
                    Some(Chord::Named(Key::Tab) | Chord::ShiftNamed(Key::Tab)) => has_focus = true,
                    Some(Chord::Named(Key::Escape)) => has_focus = false,
                    _ => {}
                }
                let action =
                    chord.and_then(|chord| action_for(&chord)).filter(|action| action.repeats || !key.repeat);
                commands.write_batch(action.map(|action| action.command.as_command().clone()));
            }
            _ => {}
        }
    }
}

/// Whether a chord is a shortcut, and not meant for a field, a menu or a dialog.
fn is_the_games(chord: &Chord, typing: bool, has_focus: bool, dialog: OpenDialog) -> bool {
    match chord {
        _ if dialog.0.is_some() => *chord == Chord::Named(Key::Escape),
        // A field has no use for these.
        Chord::Control('t' | 'T' | 'w' | 'o' | 'O' | 's' | 'S' | 'q' | 'k' | 'f') => true,
        Chord::ControlNamed(key) | Chord::ControlShiftNamed(key) => {
            !typing || matches!(key, Key::Tab | Key::PageUp | Key::PageDown)
        }
        _ if typing => false,
        Chord::ShiftNamed(key) => is_the_games(&Chord::Named(key.clone()), typing, has_focus, dialog),
        Chord::Named(
            Key::Space
            | Key::Enter
            | Key::Escape
            | Key::ArrowLeft
            | Key::ArrowRight
            | Key::ArrowUp
            | Key::ArrowDown,
        ) => !has_focus,
        _ => true,
    }
}
