//! Tells which chord a key is, under any keyboard layout.

use bevy::input::keyboard::{Key, KeyCode, KeyboardInput};

use crate::game::panel::Chord;

/// The modifiers that are held.
#[derive(Default)]
pub(super) struct Modifiers {
    control: bool,
    /// Cmd on macOS, and elsewhere the Windows key.
    system: bool,
    pub shift: bool,
}

impl Modifiers {
    /// Whether Ctrl or Cmd is held.
    pub fn is_command(&self) -> bool {
        self.control || self.system
    }

    /// Tracks the modifiers, and returns the chord if another key went down.
    pub fn read(&mut self, key: &KeyboardInput) -> Option<Chord> {
        self.read_on(cfg!(target_os = "macos"), key)
    }

    fn read_on(&mut self, is_macos: bool, key: &KeyboardInput) -> Option<Chord> {
        let is_down = key.state.is_pressed();
        // Where two modifiers together switch the layout, one of them is released under another name.
        match (&key.logical_key, key.key_code, is_down) {
            (Key::Control, ..) | (_, KeyCode::ControlLeft | KeyCode::ControlRight, false) => {
                self.control = is_down;
            }
            (Key::Shift, ..) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight, false) => self.shift = is_down,
            (Key::Super, ..) | (_, KeyCode::SuperLeft | KeyCode::SuperRight, false) => self.system = is_down,
            (_, _, true) => return self.chord_of(is_macos, key),
            (_, _, false) => {}
        }
        None
    }

    /// The chord that a key makes with the modifiers that are held.
    fn chord_of(&self, is_macos: bool, key: &KeyboardInput) -> Option<Chord> {
        // The desktop's own shortcuts use the Windows key.
        if self.system && !is_macos {
            return None;
        }
        let is_command = self.is_command();
        let chord = match &key.logical_key {
            Key::Character(text) => {
                let character = self.latin(text.chars().next()?, key.key_code);
                self.typed(character, is_command)
            }
            Key::Dead(_) => self.typed(on_a_us_keyboard(key.key_code, self.shift)?, is_command),
            named if is_command && self.shift => Chord::ControlShiftNamed(named.clone()),
            named if is_command => Chord::ControlNamed(named.clone()),
            named if self.shift => Chord::ShiftNamed(named.clone()),
            named => Chord::Named(named.clone()),
        };
        Some(chord)
    }

    fn typed(&self, typed: char, is_command: bool) -> Chord {
        // Going by Shift and not by the letter's case keeps Caps Lock out of it.
        let typed = if self.shift { typed.to_ascii_uppercase() } else { typed.to_ascii_lowercase() };
        if is_command { Chord::Control(typed) } else { Chord::Typed(typed) }
    }

    /// The character itself if the layout is a Latin one, and otherwise the one that is in its place in the US.
    fn latin(&self, typed: char, code: KeyCode) -> char {
        // Greek, Hebrew and Bulgarian put punctuation on these keys. So does Dvorak, but other marks.
        let is_foreign = !typed.is_ascii()
            || matches!((code, typed), (KeyCode::KeyQ, ';' | '/' | ',') | (KeyCode::KeyW, '\''));
        if is_foreign { on_a_us_keyboard(code, self.shift).unwrap_or(typed) } else { typed }
    }
}

/// What a key types under the US layout, if it is one that shortcuts use.
fn on_a_us_keyboard(code: KeyCode, shift: bool) -> Option<char> {
    let [plain, shifted] = match code {
        KeyCode::Comma => [',', '<'],
        KeyCode::Period => ['.', '>'],
        KeyCode::Slash => ['/', '?'],
        KeyCode::BracketLeft => ['[', '{'],
        KeyCode::BracketRight => [']', '}'],
        KeyCode::Minus => ['-', '_'],
        KeyCode::Equal => ['=', '+'],
        // The codes of the letters are named `KeyA` to `KeyZ`.
        _ => return format!("{code:?}").strip_prefix("Key")?.parse().ok(),
    };
    Some(if shift { shifted } else { plain })
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;
    use bevy::prelude::Entity;

    use super::*;

    fn chord(is_macos: bool, keys: [Key; 2]) -> Option<Chord> {
        let mut modifiers = Modifiers::default();
        let [_, chord] = keys.map(|logical_key| {
            let key = KeyboardInput {
                key_code: KeyCode::KeyZ,
                logical_key,
                state: ButtonState::Pressed,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            };
            modifiers.read_on(is_macos, &key)
        });
        chord
    }

    #[test]
    fn cmd_is_ctrl_on_macos_and_the_windows_key_is_the_desktops() {
        let letter = || Key::Character("z".into());
        for modifier in [Key::Super, Key::Control] {
            assert_eq!(chord(true, [modifier.clone(), letter()]), Some(Chord::Control('z')));
            assert_eq!(chord(true, [modifier, Key::ArrowUp]), Some(Chord::ControlNamed(Key::ArrowUp)));
        }
        assert_eq!(chord(false, [Key::Super, letter()]), None);
        assert_eq!(chord(false, [Key::Super, Key::ArrowUp]), None);
    }
}
