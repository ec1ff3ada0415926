//! The dialog for tiling the selection.

use bevy_egui::egui::Ui;

use super::command::EditCommand;
use super::covering::Tiling;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::number_text;

pub const TILE: Dialog = Dialog("Tile the selection");
const WIDTH: f32 = 400.0;
/// Still lifes this far apart leave each other alone.
const USUAL_GAP: &str = "2";

#[derive(Clone)]
struct TileForm {
    uses_clipboard: bool,
    keeps_copies_whole: bool,
    across: String,
    down: String,
}

fn parse_gap(text: &str) -> Result<u32, String> {
    let gap = number_text::parse(text).map_err(|error| error.to_string())?;
    u32::try_from(gap).map_err(|_| "That is wider than any selection that can be tiled".into())
}

pub fn show(ui: &Ui, cx: &Context) {
    let is_empty = || cx.board.selected_cells().is_none_or(|cells| cells.population() == 0);
    let first = || TileForm {
        uses_clipboard: is_empty(),
        keeps_copies_whole: true,
        across: USUAL_GAP.into(),
        down: USUAL_GAP.into(),
    };
    cx.form_dialog(ui, TILE, WIDTH, first, |ui, form| {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut form.uses_clipboard, false, "With its own cells");
            ui.selectable_value(&mut form.uses_clipboard, true, "With the clipboard");
        });
        let across = widgets::parsed_field(ui, "Gap across", &mut form.across, parse_gap);
        let down = widgets::parsed_field(ui, "Gap down", &mut form.down, parse_gap);
        widgets::focus_by_default(&across.response);
        widgets::checkbox(ui, &mut form.keeps_copies_whole, "Only whole copies");
        let gaps = across.value.zip(down.value);
        let is_wanted = cx.primary_if(ui, gaps.is_some(), "Tile").clicked()
            || [across.response, down.response].iter().any(widgets::entered);
        if is_wanted && let Some((gap_across, gap_down)) = gaps {
            let TileForm { uses_clipboard, keeps_copies_whole, .. } = *form;
            cx.send(EditCommand::Tile(Tiling { uses_clipboard, keeps_copies_whole, gap_across, gap_down }));
            cx.send(DialogCommand::Close);
        }
    });
}
