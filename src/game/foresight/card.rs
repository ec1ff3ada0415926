//! The card that says how the board ends, with the horizon.

use bevy_egui::egui::{Align2, Frame, Label, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::command::ForesightCommand;
use super::looking::{Foreseen, Foresight};
use super::marks::LayerColours;
use crate::game::panel::{CardPlaces, Context};
use crate::game::theme::{size, style, widgets};
use crate::number_text;

const WIDTH: f32 = 440.0;
const SLIDER_WIDTH: f32 = 150.0;
/// The last notch shows the end. Before it, the generations grow ever faster, so that the first are easy to hit.
const NOTCHES: u128 = 140;
/// In a room that is lower than this, the card leaves out its first line.
const ROOMY_HEIGHT: f32 = 336.0;
const SWATCH: f32 = 9.0;

/// Shows the card in a corner of `room` that is clear of cells, and returns the room that is left.
pub fn show(ui: &Ui, room: Rect, taken: &[Rect], cx: &Context) -> Rect {
    let foresight = cx.get::<Foresight>();
    let Some(horizon) = foresight.horizon() else { return room };
    let mut cells = Vec::new();
    if let Some(answer) = foresight.latest() {
        cells.push(&answer.overlay.usual_cells);
        cells.push(&answer.overlay.altered_cells);
    }
    cells.push(cx.board.grid());
    let places = [Align2::LEFT_BOTTOM, Align2::CENTER_BOTTOM, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP];
    let places = CardPlaces { room, places: &places, cells: &cells, taken };
    let card = cx.float_clear(ui, "foresight", &places, |ui| {
        Frame::new().inner_margin(vec2(size::PADDING_TINY, size::GAP_TINY)).show(ui, |ui| {
            ui.set_width(WIDTH.min(room.width() - 2.0 * size::MARGIN_LARGE));
            ui.spacing_mut().item_spacing.y = size::GAP_TINY;
            ui.spacing_mut().interact_size.y = size::TEXT_ROW_HEIGHT;
            if room.height() >= ROOMY_HEIGHT {
                heading(ui, cx, foresight.current());
            }
            words(ui, cx, foresight.current());
            ui.horizontal(|ui| slider(ui, cx, horizon));
        });
    });
    if card.rect.center().y > room.center().y {
        room.with_max_y(card.rect.top() - size::GAP)
    } else {
        room.with_min_y(card.rect.bottom() + size::GAP)
    }
}

fn heading(ui: &mut Ui, cx: &Context, answer: Option<&Foreseen>) {
    let condition = answer.and_then(|answer| answer.condition);
    let text = match answer {
        Some(_) => condition.unwrap_or("As it is"),
        None => "",
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(text).small().weak());
        legend(ui, cx, condition.is_some());
    });
}

fn words(ui: &mut Ui, cx: &Context, answer: Option<&Foreseen>) {
    let sentence = match answer {
        Some(answer) => RichText::new(&answer.sentence).font(style::bold(size::TEXT_BODY)),
        None => RichText::new("Looking ahead…").weak(),
    };
    ui.add(Label::new(sentence).wrap());
    if cx.board.permissions().work_area().is_some() {
        ui.label(answer.and_then(|answer| answer.goal.as_deref()).unwrap_or_default());
    }
}

fn legend(ui: &mut Ui, cx: &Context, has_change: bool) {
    let altered = LayerColours::altered(cx.palette);
    let usual = LayerColours::usual(cx.palette);
    let keys = [
        ("trail", altered.trail, true),
        ("at the end", altered.cells, false),
        ("anyway", usual.cells, false),
        ("lost", cx.palette.warm, true),
    ];
    let keys = if has_change { &keys[..] } else { &keys[..2] };
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
        for &(name, colour, is_filled) in keys.iter().rev() {
            ui.label(RichText::new(name).small().weak());
            let swatch = widgets::reserve(ui, Vec2::splat(SWATCH));
            if is_filled {
                ui.painter().rect_filled(swatch, 0, colour);
            } else {
                ui.painter().rect_stroke(swatch, 0, Stroke::new(size::LINE, colour), StrokeKind::Inside);
            }
            ui.add_space(size::GAP_SMALL);
        }
    });
}

fn slider(ui: &mut Ui, cx: &Context, horizon: u128) {
    let foresight = cx.get::<Foresight>();
    let notches = NOTCHES.min(horizon);
    let ahead_at = |notch: u128| notch + 1 + (horizon - notches) * notch.pow(4) / (notches - 1).max(1).pow(4);
    let chosen = foresight.ahead.and_then(|ahead| (0..notches).find(|&notch| ahead_at(notch) >= ahead));
    let before = chosen.unwrap_or(notches);
    let mut notch = before as usize;
    ui.label(RichText::new("Horizon").small().weak());
    cx.slider(ui, "Horizon", &mut notch, notches as usize, SLIDER_WIDTH)
        .on_hover_text("Drag to see just one generation");
    let notch = notch as u128;
    if notch != before {
        let ahead = (notch < notches).then(|| ahead_at(notch));
        cx.send(ForesightCommand::SetHorizon(ahead));
    }
    let text = if chosen.is_some() {
        foresight.current().map(chosen_generation_text).unwrap_or_default()
    } else if horizon < crate::foresight::HORIZON {
        format!("Up to {horizon}, here")
    } else {
        "The whole future".into()
    };
    ui.add(Label::new(RichText::new(text).small()).truncate());
}

fn chosen_generation_text(answer: &Foreseen) -> String {
    let overlay = &answer.overlay;
    let cells = overlay.usual_cells.population() + overlay.altered_cells.population();
    format!("At {}: {}", number_text::readable(overlay.generation), number_text::counted(cells, "cell"))
}
