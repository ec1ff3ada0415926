//! The dialog for typing the selection's position and size.

use bevy_egui::egui::Ui;

use super::command::EditCommand;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::life::Rect;
use crate::number_text;

pub const PLACE: Dialog = Dialog("Position and size");
const WIDTH: f32 = 380.0;

/// Left, top, width and height.
#[derive(Clone)]
struct PlaceForm([String; 4]);

fn side(text: &str) -> Result<u64, String> {
    match number_text::parse(text).map_err(|error| error.to_string())? {
        0 => Err("Must be at least 1".into()),
        side if side > 1 << 61 => Err("Over the limit of 2^61".into()),
        side => Ok(side as u64),
    }
}

pub fn show(ui: &Ui, cx: &Context) {
    let first = || {
        let area = cx.board.selection().unwrap_or(Rect::at(cx.view.centre(), 1, 1));
        PlaceForm([
            area.min().x.to_string(),
            area.min().y.to_string(),
            area.width().to_string(),
            area.height().to_string(),
        ])
    };
    cx.form_dialog(ui, PLACE, WIDTH, first, |ui, PlaceForm([left, top, width, height])| {
        let [(left_field, left), (top_field, top)] = [("Left", left), ("Top", top)]
            .map(|(name, text)| widgets::parsed_field(ui, name, text, number_text::parse_coordinate));
        let [(width_field, width), (height_field, height)] = [("Width", width), ("Height", height)]
            .map(|(name, text)| widgets::parsed_field(ui, name, text, side));
        let fields = [left_field, top_field, width_field, height_field];
        widgets::focus_by_default(&fields[0]);
        let area = left
            .zip(top)
            .zip(width.zip(height))
            .map(|(corner, (width, height))| Rect::at(corner, width, height));
        let is_usable = area.is_some_and(|area| area.intersection(cx.board.grid().edges().area()).is_some());
        if area.is_some() && !is_usable {
            widgets::fault(ui, "That is off the board.");
        }
        if cx.primary_if(ui, is_usable, "Select").clicked()
            || is_usable && fields.iter().any(widgets::entered)
        {
            cx.send(EditCommand::Select(area));
            cx.send(DialogCommand::Close);
        }
    });
}
