//! The dialog for typing the selection's position and size.

use bevy_egui::egui::{Button, Ui};

use super::command::EditCommand;
use super::hand::Amendment;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::life::Rect;
use crate::number_text::{self, parse_coordinate};

pub const PLACE: Dialog = Dialog("Position and size");
const WIDTH: f32 = 380.0;

#[derive(Clone)]
struct PlaceForm {
    left: String,
    top: String,
    width: String,
    height: String,
}

fn parse_side(text: &str) -> Result<u64, String> {
    match number_text::parse(text).map_err(|error| error.to_string())? {
        0 => Err("Must be at least 1".into()),
        side if side > 1 << 61 => Err("Over the limit of 2^61".into()),
        side => Ok(side as u64),
    }
}

pub fn show(ui: &Ui, cx: &Context) {
    let first = || {
        let area = cx.board.selection().unwrap_or(Rect::at(cx.view.centre(), 1, 1));
        PlaceForm {
            left: area.min().x.to_string(),
            top: area.min().y.to_string(),
            width: area.width().to_string(),
            height: area.height().to_string(),
        }
    };
    cx.form_dialog(ui, PLACE, WIDTH, first, |ui, form| {
        let left = widgets::parsed_field(ui, "Left", &mut form.left, parse_coordinate);
        let top = widgets::parsed_field(ui, "Top", &mut form.top, parse_coordinate);
        let width = widgets::parsed_field(ui, "Width", &mut form.width, parse_side);
        let height = widgets::parsed_field(ui, "Height", &mut form.height, parse_side);
        let fields = [left.response, top.response, width.response, height.response];
        widgets::focus_by_default(&fields[0]);
        let area = match (left.value, top.value, width.value, height.value) {
            (Some(left), Some(top), Some(width), Some(height)) => Some(Rect::at((left, top), width, height)),
            _ => None,
        };
        let is_usable = area.is_some_and(|area| area.intersection(cx.board.grid().edges().area()).is_some());
        if area.is_some() && !is_usable {
            widgets::fault(ui, "That is off the board.");
        }
        let area = area.filter(|_| is_usable);
        ui.horizontal(|ui| buttons(ui, cx, area, fields.iter().any(widgets::entered)));
    });
}

fn buttons(ui: &mut Ui, cx: &Context, area: Option<Rect>, is_entered: bool) {
    let mut command = None;
    if cx.primary_if(ui, area.is_some(), "Select").clicked() || is_entered {
        command = area.map(|area| EditCommand::Select(Some(area)));
    }
    let can_amend = area.is_some() && cx.board.selection().is_some();
    for (label, how) in [("Add to it", Amendment::Add), ("Take from it", Amendment::Take)] {
        if ui.add_enabled(can_amend, Button::new(label)).clicked() {
            command = area.map(|area| EditCommand::Amend(how, area));
        }
    }
    if let Some(command) = command {
        cx.send(command);
        cx.send(DialogCommand::Close);
    }
}
