//! Shortcuts.

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::chords::Modifiers;
use super::pointer::Pointer;
use crate::game::actions::action_for;
use crate::game::command::Command;
use crate::game::dialog::OpenDialog;
use crate::game::document::Board;
use crate::game::frame::Step;
use crate::game::panel::Chord;
use crate::game::scripts::Scripts;
use crate::game::stage::Stage;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_keys.in_set(Step::Input));
}

fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut modifiers: Local<Modifiers>,
    stage: Res<Stage>,
    dialog: Res<OpenDialog>,
    pointer: Res<Pointer>,
    (scripts, board): (Res<Scripts>, Res<Board>),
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
                let Some(chord) = modifiers.read(key) else { continue };
                // Esc stops a script wherever the focus is, and a script that listens gets all the others.
                let stops_script = board.is_lent() && chord == Chord::Named(Key::Escape);
                let is_for_script = board.is_lent() && scripts.is_listening() && !typing;
                if (stops_script || !is_for_script && is_shortcut(&chord, typing, has_focus, *dialog))
                    && let Some(action) = action_for(&chord)
                    && (action.repeats || !key.repeat)
                {
                    commands.write(action.command.as_command().clone());
                }
                // These move the focus, and the panels have yet to say so.
                match chord {
                    Chord::Named(Key::Tab) | Chord::ShiftNamed(Key::Tab) => has_focus = true,
                    Chord::Named(Key::Escape) => has_focus = false,
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// Whether a chord is a shortcut, and not meant for a field, a menu or a dialog.
fn is_shortcut(chord: &Chord, typing: bool, has_focus: bool, dialog: OpenDialog) -> bool {
    if dialog.0.is_some() {
        return *chord == Chord::Named(Key::Escape);
    }
    match chord {
        // A field has no use for these.
        Chord::Control('t' | 'T' | 'w' | 'o' | 'O' | 's' | 'S' | 'q' | 'k' | 'f' | 'j' | 'R') => true,
        Chord::ControlNamed(key) | Chord::ControlShiftNamed(key) => {
            !typing || matches!(key, Key::Tab | Key::PageUp | Key::PageDown)
        }
        Chord::Control(_) | Chord::Typed(_) => !typing,
        Chord::Named(key) | Chord::ShiftNamed(key) => {
            let is_for_a_control = has_focus && works_a_control(key);
            !typing && !is_for_a_control
        }
    }
}

/// Whether a control that has the focus uses this key.
fn works_a_control(key: &Key) -> bool {
    matches!(
        key,
        Key::Space
            | Key::Enter
            | Key::Escape
            | Key::ArrowLeft
            | Key::ArrowRight
            | Key::ArrowUp
            | Key::ArrowDown
    )
}
