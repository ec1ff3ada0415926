//! The searchable list of all actions.

use std::sync::{Arc, LazyLock};

use bevy_egui::egui::{Button, Key, Modifiers, RichText, ScrollArea, Ui, vec2};

use crate::challenge::{Level, levels};
use crate::game::actions::{FIND_ACTION, actions};
use crate::game::challenges::ChallengeCommand;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::editing::EditCommand;
use crate::game::panel::{Action, AnyCommand, Context};
use crate::game::scripts::{ScriptCommand, known_scripts, list_dialog};
use crate::game::theme::{size, widgets};
use crate::library::{Category, Entry, entries};

const WIDTH: f32 = 460.0;
const LIST_HEIGHT: f32 = 300.0;

#[derive(Clone, Default)]
struct Form {
    text: String,
    /// The row that Enter takes.
    chosen: usize,
}

/// An action for each level, and for each pattern of Life in the library, so that they can be found by name.
fn named_things() -> &'static [Action] {
    static ACTIONS: LazyLock<Vec<Action>> = LazyLock::new(|| {
        let action = |level: &'static Arc<Level>| {
            Action::new(&level.title, ChallengeCommand::Play(Arc::clone(level))).tip("A level")
        };
        let stamp = |entry: &'static Entry| {
            let action = Action::new(&entry.name, EditCommand::Hold(Box::new(entry.stamp())));
            Action { needs_play: true, ..action.tip("A pattern from the library") }
        };
        let patterns = entries().iter().filter(|entry| entry.category != Category::OtherRule);
        levels().iter().map(action).chain(patterns.map(stamp)).collect()
    });
    &ACTIONS
}

/// A line of the list.
struct Found {
    label: String,
    /// Its keys, or what kind of thing it is.
    remark: String,
    is_enabled: bool,
    command: AnyCommand,
}

/// What has every word: what can be done first, and of that what has it in its name.
fn matching(cx: &Context, text: &str) -> Vec<Found> {
    let text = text.to_lowercase();
    let has_all = |words: &str| text.split_whitespace().all(|word| words.to_lowercase().contains(word));
    let is_listed =
        |action: &&Action| action.is_listed && has_all(&format!("{} {}", action.label, action.tip));
    let listed = actions().iter().chain(named_things()).filter(is_listed).map(|action| Found {
        label: action.label.into(),
        remark: action.keys(),
        is_enabled: cx.is_enabled(action),
        command: action.command.clone(),
    });
    let scripts = known_scripts(cx).map(|file| Found {
        label: list_dialog::name_of(file),
        remark: "script".into(),
        is_enabled: cx.board.permissions().allows(Ability::Building),
        command: ScriptCommand::Run(file.into()).into(),
    });
    let scripts = scripts.filter(|script| has_all(&format!("{} script", script.label)));
    let mut found: Vec<Found> = listed.chain(scripts).collect();
    found.sort_by_cached_key(|found| {
        (!found.is_enabled, !found.label.to_lowercase().starts_with(text.trim()), !has_all(&found.label))
    });
    found
}

pub fn show(ui: &Ui, cx: &Context) {
    cx.form_dialog(ui, FIND_ACTION, WIDTH, Form::default, |ui, form| {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let down = presses(Key::ArrowDown);
        let up = presses(Key::ArrowUp);
        let field = widgets::field(
            ui,
            "What do you want to do?",
            &mut form.text,
            "What do you want to do?",
            ui.available_width(),
        );
        widgets::focus_by_default(&field);
        let found = matching(cx, &form.text);
        form.chosen = if field.changed() {
            0
        } else {
            (form.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };
        ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT)
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = size::GAP_HAIRLINE;
                if found.is_empty() {
                    ui.weak("No action matches.");
                }
                for (place, Found { label, remark, is_enabled, command }) in found.into_iter().enumerate() {
                    let is_chosen = place == form.chosen;
                    let keys = RichText::new(remark).small().weak();
                    let least_size = vec2(ui.available_width(), size::CONTROL_HEIGHT_SMALL);
                    let button = Button::selectable(is_chosen, label).right_text(keys);
                    let row = ui.add_enabled(is_enabled, button.min_size(least_size));
                    if is_chosen && (down + up > 0 || field.changed()) {
                        row.scroll_to_me(None);
                    }
                    let is_entered = is_chosen && is_enabled && widgets::entered(&field);
                    if row.clicked() || is_entered {
                        cx.send(DialogCommand::Close);
                        cx.send(command);
                    }
                }
            });
    });
}
