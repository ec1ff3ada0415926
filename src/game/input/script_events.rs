//! Keys and clicks for a script that has asked for them, in Golly's words.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use crate::game::command::Command;
use crate::game::dialog::OpenDialog;
use crate::game::document::{Board, View};
use crate::game::frame::Step;
use crate::game::scripts::{ScriptCommand, Scripts};
use crate::game::stage::Stage;
use crate::life::Point;

/// In the order in which Golly names them.
const MODIFIERS: [(Key, &str); 4] =
    [(Key::Alt, "alt"), (Key::Super, "cmd"), (Key::Control, "ctrl"), (Key::Shift, "shift")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_events.in_set(Step::Input));
}

#[derive(Default)]
struct Held {
    modifiers: [bool; MODIFIERS.len()],
    pixel: Option<DVec2>,
}

impl Held {
    fn modifiers(&self) -> String {
        let held = MODIFIERS.iter().zip(self.modifiers).filter(|(_, is_held)| *is_held);
        let names: String = held.map(|((_, name), _)| *name).collect();
        if names.is_empty() { "none".into() } else { names }
    }

    fn key_event(&mut self, key: &KeyboardInput) -> Option<String> {
        let is_down = key.state.is_pressed();
        if let Some(place) = MODIFIERS.iter().position(|(modifier, _)| *modifier == key.logical_key) {
            self.modifiers[place] = is_down;
        }
        let name = key_name(&key.logical_key)?;
        // Shift has already made a sign such as `+` what it is.
        let is_sign = name.len() == 1 && !name.starts_with(char::is_alphabetic);
        let modifiers =
            Some(self.modifiers()).filter(|held| !(is_sign && held == "shift")).unwrap_or("none".into());
        Some(if is_down { format!("key {name} {modifiers}") } else { format!("kup {name}") })
    }

    fn click_event(&self, click: &MouseButtonInput, cell: Option<Point>) -> Option<String> {
        let button = match click.button {
            MouseButton::Left => "left",
            MouseButton::Middle => "middle",
            MouseButton::Right => "right",
            _ => return None,
        };
        if !click.state.is_pressed() {
            return Some(format!("mup {button}"));
        }
        cell.map(|cell| format!("click {} {} {button} {}", cell.x, cell.y, self.modifiers()))
    }
}

fn key_name(key: &Key) -> Option<String> {
    Some(match key {
        Key::Character(text) if text.len() == 1 => text.to_lowercase(),
        Key::Enter => "return".into(),
        Key::Backspace => "delete".into(),
        Key::Space
        | Key::Home
        | Key::End
        | Key::PageUp
        | Key::PageDown
        | Key::Insert
        | Key::Delete
        | Key::Tab => format!("{key:?}").to_lowercase(),
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
            format!("{key:?}").replace("Arrow", "").to_lowercase()
        }
        _ => {
            let number: u8 = format!("{key:?}").strip_prefix('F')?.parse().ok()?;
            format!("f{number}")
        }
    })
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<Command>,
    mut held: Local<Held>,
    window: Single<&Window, With<PrimaryWindow>>,
    (scripts, dialog): (Res<Scripts>, Res<OpenDialog>),
    (stage, view, board): (Res<Stage>, Res<View>, Res<Board>),
) {
    let is_wanted = scripts.is_listening() && board.is_lent() && dialog.0.is_none();
    let edges = board.grid().edges();
    let origin = edges.golly_origin();
    for event in events.read() {
        let pixel = held.pixel.filter(|&pixel| stage.is_open_at(pixel));
        let said = match event {
            WindowEvent::KeyboardInput(key) => held.key_event(key).filter(|_| !stage.typing),
            WindowEvent::MouseButtonInput(click) => {
                let cell = pixel.map(|pixel| view.cell_at(pixel)).filter(|&cell| edges.area().contains(cell));
                held.click_event(click, cell.map(|cell| cell.offset(-origin.x, -origin.y)))
            }
            WindowEvent::MouseWheel(wheel) => pixel.filter(|_| wheel.y != 0.0).map(|pixel| {
                let at = (pixel - view.area().min.as_dvec2()).as_ivec2();
                format!("{} {} {}", if wheel.y > 0.0 { "zoomin" } else { "zoomout" }, at.x, at.y)
            }),
            WindowEvent::CursorMoved(moved) => {
                held.pixel = Some((moved.position * window.scale_factor()).as_dvec2());
                None
            }
            WindowEvent::KeyboardFocusLost(_) => {
                held.modifiers = Default::default();
                None
            }
            _ => None,
        };
        commands.write_batch(said.filter(|_| is_wanted).map(|said| ScriptCommand::Event(said).into()));
    }
}
