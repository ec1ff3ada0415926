//! The Rule menu: a field, toggles, and the list of rules.

use bevy_egui::egui::{Button, RichText, Ui, WidgetInfo, WidgetType, vec2};

use super::command::RulesCommand;
use super::draft::DraftCommand;
use super::folders::RuleFolders;
use super::list::{NAMED, RuleListCommand};
use super::rows;
use crate::format;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::library::plain;
use crate::life::{Basis, Counts, Edges, NAMED_RULES, Rule};

const MENU_WIDTH: f32 = 400.0;
const FIELD_WIDTH: f32 = 316.0;
const TOGGLE_LABEL_WIDTH: f32 = 94.0;
const TOGGLE_GAP: f32 = 3.0;

/// The rule and board that some text names, or what is wrong with it.
type Reading = Result<(Rule, Edges), String>;

#[derive(Clone, Default)]
struct RuleForm {
    text: String,
    /// The text that was last read, and what it means. Reading may take a look in the folders.
    read: Option<(String, Reading)>,
    /// The rule from which the field was last filled in, and how the button shows it.
    filled_from: Option<(Rule, String)>,
    search: String,
    is_open: bool,
}

pub fn show(ui: &mut Ui, cx: &Context, width: f32) {
    widgets::with_form(ui, |ui, form| menu(ui, cx, form, width));
}

fn menu(ui: &mut Ui, cx: &Context, form: &mut RuleForm, width: f32) {
    let rule = *cx.board.grid().rule();
    let title = match &form.filled_from {
        Some((filled_from, title)) if *filled_from == rule => title.clone(),
        _ => {
            let text = rule.to_string();
            let place = NAMED.iter().position(|known| *known == rule);
            let name = place.map(|index| NAMED_RULES[index].0).filter(|name| plain(name) != plain(&text));
            let title = name.map_or(text.clone(), |name| format!("{name} · {rule}"));
            form.text = text;
            form.read = None;
            form.filled_from = Some((rule, title.clone()));
            title
        }
    };
    let was_open = std::mem::take(&mut form.is_open);
    cx.dropdown(ui, "Rule", &title, width, |ui| {
        form.is_open = true;
        if !was_open {
            form.read = None;
            form.search = String::new();
            cx.send(RuleListCommand::Show);
        }
        ui.set_width(MENU_WIDTH);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = size::GAP;
            field(ui, cx, form);
            toggles(ui, cx, &rule);
            cx.item(ui, DraftCommand::Open);
        });
        ui.separator();
        rows::show(ui, cx, &mut form.search);
    });
    if was_open && !form.is_open {
        cx.send(RuleListCommand::Hide);
    }
}

fn field(ui: &mut Ui, cx: &Context, RuleForm { text, read, .. }: &mut RuleForm) {
    let row = ui.horizontal(|ui| {
        let field = widgets::field(ui, "Rule text", text, "B3/S23", FIELD_WIDTH);
        ui.add(cx.primary("Set rule")).clicked() || widgets::entered(&field)
    });
    let is_wanted = row.inner;
    read.take_if(|(earlier, _)| earlier != text);
    let (_, reading) = read.get_or_insert_with(|| (text.clone(), world_of(text, cx)));
    match &*reading {
        &Ok((rule, edges)) if is_wanted => {
            // Only text with a colon names a board. Otherwise the board is kept.
            if text.contains(':') {
                cx.send(RulesCommand::SetWorld(rule, edges));
            } else {
                cx.send(RulesCommand::SetRule(rule));
            }
            ui.close();
        }
        Ok(_) => {}
        Err(fault) => widgets::fault(ui, fault),
    }
}

fn world_of(text: &str, cx: &Context) -> Reading {
    let present = *cx.board.grid().rule();
    let (name, board) = text.split_at(text.find(':').unwrap_or(text.len()));
    // The board's table may have come inside its pattern, and be in no folder.
    let world = if present.definition().is_some() && name.trim() == present.to_string() {
        format::parse_world(&format!("Life{board}"), &[]).map(|(_, edges)| (present, edges))
    } else {
        format::parse_world(text, &cx.get::<RuleFolders>().all())
    };
    world.map_err(|error| error.to_string())
}

fn toggles(ui: &mut Ui, cx: &Context, rule: &Rule) {
    let Some(counts) = rule.counts() else {
        let why = match rule.basis() {
            Basis::NeighbourStates if rule.has_own_states() => {
                "This rule is a table of what each cell becomes."
            }
            Basis::Count(_) => "This rule counts the cells within a range. Change its numbers in the field.",
            _ => "This rule is not given by how many neighbours are alive.",
        };
        ui.label(RichText::new(why).small().weak());
        return;
    };
    for (name, is_birth) in [("Born with", true), ("Survives with", false)] {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TOGGLE_GAP;
            ui.spacing_mut().button_padding.x = 0.0;
            let label = ui.weak(name);
            ui.add_space(TOGGLE_LABEL_WIDTH - label.rect.width());
            for count in 0..=rule.neighbourhood().size() {
                let Counts { mut birth, mut survival } = counts;
                let bits = if is_birth { &mut birth } else { &mut survival };
                let is_on = *bits & (1 << count) != 0;
                *bits ^= 1 << count;
                let toggled = rule.with_counts(Counts { birth, survival });
                let button = ui.add_enabled(
                    toggled.is_ok(),
                    Button::selectable(is_on, count.to_string())
                        .min_size(vec2(size::CONTROL_HEIGHT_SMALL, size::CONTROL_HEIGHT_SMALL)),
                );
                button.widget_info(|| {
                    WidgetInfo::selected(WidgetType::Checkbox, true, is_on, format!("{name} {count}"))
                });
                if button.clicked()
                    && let Ok(rule) = toggled
                {
                    cx.send(RulesCommand::SetRule(rule));
                }
            }
        });
    }
}
