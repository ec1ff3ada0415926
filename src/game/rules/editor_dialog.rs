//! The rule editor: a picture for each transition, beside a running soup.

use bevy_egui::egui::{
    Align2, FontId, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::command::RulesCommand;
use super::draft::{Draft, DraftCommand, EDIT_RULE, RuleDraft};
use super::picture;
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::life::Transition;

const WIDTH: f32 = 960.0;
const SOUP_WIDTH: f32 = 240.0;
const TILE: Vec2 = vec2(32.0, 44.0);
const CELL_PITCH: f32 = 8.0;
const CELL_SIDE: f32 = 7.0;
const BADGE_RADIUS: f32 = 5.5;

pub fn show(ui: &Ui, cx: &Context) {
    let Some(draft) = &cx.get::<RuleDraft>().0 else { return };
    cx.dialog(ui, EDIT_RULE, WIDTH, |ui| {
        ui.horizontal_top(|ui| {
            let left = ui.available_width() - SOUP_WIDTH - size::MARGIN_HUGE;
            ui.vertical(|ui| {
                ui.set_width(left);
                transitions(ui, cx, draft);
            });
            ui.vertical(|ui| {
                ui.set_width(SOUP_WIDTH);
                side(ui, cx, draft);
            });
        });
    });
}

fn transitions(ui: &mut Ui, cx: &Context, draft: &Draft) {
    for half in draft.transitions.chunk_by(|a, b| a.is_birth() == b.is_birth()) {
        widgets::caption(
            ui,
            if half[0].is_birth() { "A dead cell is born with" } else { "A live cell survives with" },
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_TINY);
            for same_count in half.chunk_by(|a, b| a.count == b.count) {
                // The letters of one count stay in one row.
                if ui.available_size_before_wrap().x < same_count.len() as f32 * (TILE.x + size::GAP_TINY) {
                    ui.end_row();
                }
                for &transition in same_count {
                    tile(ui, cx, draft, transition);
                }
                ui.add_space(size::GAP_LARGE);
            }
        });
    }
}

fn tile(ui: &mut Ui, cx: &Context, draft: &Draft, transition: Transition) {
    let is_on = draft.rule.has(transition);
    let demand = draft.demand_on(transition);
    let (frame, response) = ui.allocate_exact_size(TILE, Sense::click());
    let name = match demand {
        Some(true) => format!("{transition}, needed"),
        Some(false) => format!("{transition}, forbidden"),
        None => transition.to_string(),
    };
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, &name));
    let painter = ui.painter();
    let (paper, ink) = if is_on {
        (ui.visuals().selection.bg_fill, cx.palette.alive)
    } else {
        (cx.palette.board.into(), cx.palette.quiet_text)
    };
    painter.rect_filled(frame, size::RADIUS_SMALL, paper);
    if is_on || response.hovered() {
        painter.rect_stroke(frame, size::RADIUS_SMALL, Stroke::new(size::LINE_THIN, ink), StrokeKind::Inside);
    }
    let middle = frame.center_top() + vec2(0.0, TILE.x / 2.0);
    for (dx, dy) in draft.rule.neighbourhood().offsets().chain([(0, 0)]) {
        let [x, y] = cx.view.lattice().displacement([dx as f64, dy as f64]);
        let cell =
            Rect::from_center_size(middle + vec2(x as f32, y as f32) * CELL_PITCH, Vec2::splat(CELL_SIDE));
        painter.rect_filled(cell, 1, if transition.has_cell(dx, dy) { ink } else { cx.palette.button });
    }
    let caption = &transition.to_string()[1..];
    let font = FontId::proportional(size::TEXT_CAPTION);
    painter.text(
        frame.center_bottom() - vec2(0.0, size::GAP_TINY),
        Align2::CENTER_BOTTOM,
        caption,
        font,
        cx.palette.text.into(),
    );
    if let Some(is_needed) = demand {
        let centre = frame.right_top() + vec2(-size::GAP_SMALL, size::GAP_SMALL);
        painter.circle_filled(
            centre,
            BADGE_RADIUS,
            if is_needed { cx.palette.gold } else { cx.palette.warm },
        );
        let sign = if is_needed { "+" } else { "×" };
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            sign,
            FontId::proportional(size::TEXT_SMALL),
            cx.palette.board.into(),
        );
    }
    if response.clicked() {
        cx.send(DraftCommand::Switch(transition));
    }
    if response.hovered() {
        let refusal = draft.rule.with_transition(transition, !is_on).err();
        response.on_hover_text(refusal.map_or(name, |refusal| format!("{transition}: {refusal}")));
    }
}

fn side(ui: &mut Ui, cx: &Context, draft: &Draft) {
    let frame = widgets::reserve(ui, Vec2::splat(SOUP_WIDTH));
    ui.painter().rect_filled(frame, 0, cx.palette.board);
    picture::paint(ui, cx, frame, &draft.soup, draft.soup.edges().area());
    ui.add(Label::new(draft.rule.to_string()).wrap().selectable(true));
    widgets::button_row(ui, |ui| {
        if ui.add(cx.primary("Use this rule")).clicked() {
            cx.send(RulesCommand::SetRule(draft.rule));
            cx.send(DialogCommand::Close);
        }
        cx.button(ui, "New soup", "Run other random cells", DraftCommand::NewSoup);
        cx.button(
            ui,
            "Start over",
            "Go back to the board's rule",
            DraftCommand::Set(*cx.board.grid().rule()),
        );
    });
    widgets::announced(&ui.label(RichText::new(about_the_selection(draft)).small()));
}

fn about_the_selection(draft: &Draft) -> String {
    let Some(selected) = draft.selected.as_ref().filter(|selected| selected.min_rule.is_some()) else {
        return if draft.job.is_some() {
            "Looking at the selection…".into()
        } else {
            "Select a still life, an oscillator or a spaceship first, to see which transitions it needs and forbids.".into()
        };
    };
    let name = selected.name.as_deref().unwrap_or("The selected object");
    let is_unmet =
        |transition: &&Transition| draft.demand_on(**transition) == Some(!draft.rule.has(**transition));
    let unmet: Vec<String> = draft.transitions.iter().filter(is_unmet).map(Transition::to_string).collect();
    let verdict = if unmet.is_empty() {
        "It works under this rule.".into()
    } else {
        format!("It no longer works, because of {}.", unmet.join(", "))
    };
    format!("{name} needs the transitions with a +, and forbids those with a ×. {verdict}")
}
