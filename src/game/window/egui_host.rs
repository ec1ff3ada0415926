//! Runs the panels in the real window.

use bevy::asset::AssetEventSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::{Event, LayerId, Modifiers, Ui, UiBuilder};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

use crate::game::shell;

pub(super) fn plugin(app: &mut App) {
    let between =
        drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, between);
    app.init_resource::<TrueModifiers>();
    app.add_systems(First, restore_modifiers);
    let before_keys =
        use_modifiers_of_last_press.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext);
    app.add_systems(PreUpdate, before_keys);
    app.add_systems(EguiPrimaryContextPass, draw_panels);
    // Otherwise a new glyph may reach the GPU a frame late, and stay blank for as long as the game then sleeps.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn draw_panels(world: &mut World) -> Result {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let context = contexts.single_mut(world)?.get_mut().clone();
    let whole_window = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    shell::draw(&mut Ui::new(context, "window".into(), whole_window), world);
    Ok(())
}

/// The modifiers as they were at the end of the last frame's input.
#[derive(Resource, Default)]
struct TrueModifiers(ModifierKeysState);

/// `bevy_egui` gives every key of a frame the modifiers that are held at its end. In a slow frame a quick Ctrl+Tab
/// would be a plain Tab, which moves the focus.
fn use_modifiers_of_last_press(
    mut keys: MessageReader<KeyboardInput>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut actual: ResMut<TrueModifiers>,
) {
    let mut held = actual.0;
    actual.0 = *modifiers;
    for key in keys.read() {
        let down = key.state.is_pressed();
        match key.logical_key {
            Key::Control => held.ctrl = down,
            Key::Shift => held.shift = down,
            Key::Alt => held.alt = down,
            Key::Super | Key::Meta => held.win = down,
            _ if down => *modifiers = held,
            _ => {}
        }
    }
}

fn restore_modifiers(mut modifiers: ResMut<ModifierKeysState>, actual: Res<TrueModifiers>) {
    *modifiers = actual.0;
}

/// The modifiers are reported as changed in every frame, which would keep the game from ever sleeping:
/// <https://github.com/vladbat00/bevy_egui/issues/505>.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match *event {
            Event::ModifiersChanged(modifiers) => std::mem::replace(&mut *last, modifiers) != modifiers,
            _ => true,
        });
    }
}
