//! The dialog for bringing a cell to the middle of the view.

use bevy_egui::egui::Ui;

use super::command::ViewCommand;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::life::Point;
use crate::number_text;

pub const GO_TO_CELL: Dialog = Dialog("Go to a cell");
const WIDTH: f32 = 380.0;

#[derive(Clone)]
struct CellForm {
    x: String,
    y: String,
}

pub fn show(ui: &Ui, cx: &Context) {
    let first = || CellForm { x: cx.view.centre().x.to_string(), y: cx.view.centre().y.to_string() };
    cx.form_dialog(ui, GO_TO_CELL, WIDTH, first, |ui, form| {
        let x = widgets::parsed_field(ui, "x", &mut form.x, number_text::parse_coordinate);
        let y = widgets::parsed_field(ui, "y", &mut form.y, number_text::parse_coordinate);
        widgets::focus_by_default(&x.response);
        let cell = x.value.zip(y.value).map(Point::from);
        let on_board = cell.filter(|&cell| cx.board.grid().edges().area().contains(cell));
        if cell != on_board {
            widgets::fault(ui, "That is off the board.");
        }
        let is_wanted = cx.primary_if(ui, on_board.is_some(), "Go").clicked()
            || [x.response, y.response].iter().any(widgets::entered);
        if is_wanted && let Some(at) = on_board {
            cx.send(ViewCommand::Look { at, cell_size: cx.view.cell_size() });
            cx.send(DialogCommand::Close);
        }
    });
}
