//! The card that says how the board ends, with the horizon.

use bevy_egui::egui::{Align2, Frame, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::command::ForesightCommand;
use super::looking::{Answer, Foresight};
use super::marks::Inks;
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
    let foreseen = foresight
        .latest()
        .into_iter()
        .flat_map(|answer| [&answer.overlay.usual_cells, &answer.overlay.altered_cells]);
    let cells: Vec<_> = foreseen.chain([cx.board.grid()]).collect();
    let places = [Align2::LEFT_BOTTOM, Align2::CENTER_BOTTOM, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP];
    let card =
        cx.float_clear(ui, "foresight", &CardPlaces { room, places: &places, cells: &cells, taken }, |ui| {
            Frame::new().inner_margin(vec2(size::PADDING_TINY, size::GAP_TINY)).show(ui, |ui| {
                ui.set_width(WIDTH.min(room.width() - 2.0 * size::MARGIN_LARGE));
                (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) =
                    (size::GAP_TINY, size::TEXT_ROW_HEIGHT);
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

fn heading(ui: &mut Ui, cx: &Context, answer: Option<&Answer>) {
    let condition = answer.and_then(|answer| answer.condition);
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(condition.unwrap_or(if answer.is_some() { "As it is" } else { "" })).small().weak(),
        );
        legend(ui, cx, condition.is_some());
    });
}

fn words(ui: &mut Ui, cx: &Context, answer: Option<&Answer>) {
    let sentence = RichText::new(answer.map_or("Looking ahead…", |answer| &answer.sentence));
    ui.add(
        Label::new(if answer.is_some() {
            sentence.font(style::bold(size::TEXT_BODY))
        } else {
            sentence.weak()
        })
        .wrap(),
    );
    if cx.board.permissions().work_area().is_some() {
        ui.label(answer.and_then(|answer| answer.goal.as_deref()).unwrap_or_default());
    }
}

fn legend(ui: &mut Ui, cx: &Context, has_change: bool) {
    let (altered, usual) = (Inks::of(cx.palette, true), Inks::of(cx.palette, false));
    let keys = [
        ("trail", altered.trail, true),
        ("at the end", altered.cells, false),
        ("anyway", usual.cells, false),
        ("lost", cx.palette.warm, true),
    ];
    widgets::from_right(ui, |ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
        for &(name, colour, is_filled) in keys[..if has_change { 4 } else { 2 }].iter().rev() {
            ui.label(RichText::new(name).small().weak());
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::hover());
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
    let (foresight, notches) = (cx.get::<Foresight>(), NOTCHES.min(horizon));
    let ahead_at = |notch: u128| notch + 1 + (horizon - notches) * notch.pow(4) / (notches - 1).max(1).pow(4);
    let chosen = foresight.ahead.and_then(|ahead| (0..notches).find(|&notch| ahead_at(notch) >= ahead));
    let (before, mut notch) = (chosen.unwrap_or(notches), chosen.unwrap_or(notches) as usize);
    ui.label(RichText::new("Horizon").small().weak());
    cx.slider(ui, "Horizon", &mut notch, notches as usize, SLIDER_WIDTH)
        .on_hover_text("Drag to see just one generation");
    if notch as u128 != before {
        cx.send(ForesightCommand::SetHorizon(
            Some(notch as u128).filter(|&notch| notch < notches).map(ahead_at),
        ));
    }
    let text = match foresight.current().map(|answer| &answer.overlay) {
        _ if chosen.is_none() && horizon < crate::foresight::HORIZON => format!("Up to {horizon}, here"),
        _ if chosen.is_none() => "The whole future".into(),
        Some(overlay) => {
            let cells = overlay.usual_cells.population() + overlay.altered_cells.population();
            format!(
                "At {}: {}",
                number_text::readable(overlay.generation),
                number_text::counted(cells, "cell")
            )
        }
        None => String::new(),
    };
    ui.add(Label::new(RichText::new(text).small()).truncate());
}
