//! The preview of a picture as cells, with its threshold, inversion and cell size.

use bevy_egui::egui::{DragValue, Ui, Vec2, WidgetInfo, WidgetType};

use super::command::FileCommand;
use super::opening::{Choice, Destination};
use super::picture::{PICTURE_AS_CELLS, PictureChoice};
use crate::format::{Interpretation, Picture};
use crate::game::dialog::DialogCommand;
use crate::game::notices::capitalised;
use crate::game::panel::Context;
use crate::game::theme::thumbnail::{self, Thumbnail};
use crate::game::theme::widgets;
use crate::number_text;

const WIDTH: f32 = 580.0;
const PREVIEW_SIDE: f32 = 300.0;
const LARGEST_CELL: f64 = 1000.0;
/// Pixels of cell size for each point of a drag.
const DRAG_SPEED: f64 = 0.1;

pub fn show(ui: &Ui, cx: &Context) {
    let choice = cx.get::<PictureChoice>();
    cx.dialog(ui, PICTURE_AS_CELLS, WIDTH, |ui| {
        ui.horizontal_top(|ui| {
            let frame = widgets::reserve(ui, Vec2::splat(PREVIEW_SIDE));
            let cells = choice.latest.as_ref().and_then(|latest| latest.cells.as_ref().ok());
            thumbnail::paint(ui, cx.palette, frame, |dots| {
                cells.map(|cells| Thumbnail::of(&cells.grid, dots)).unwrap_or_default()
            });
            ui.vertical(|ui| match choice.wanted {
                Some(how) => controls(ui, cx, choice, how),
                None => {
                    ui.weak("Reading…");
                }
            });
        });
    });
}

fn controls(ui: &mut Ui, cx: &Context, choice: &PictureChoice, before: Interpretation) {
    let mut how = before;
    let mut threshold = usize::from(before.threshold);
    ui.weak(format!("From {}", cx.get::<Choice>().source));
    widgets::caption(ui, "Live cells are");
    ui.horizontal(|ui| {
        ui.selectable_value(&mut how.is_dark_alive, true, "Dark");
        ui.selectable_value(&mut how.is_dark_alive, false, "Light");
    });
    widgets::caption(ui, "Threshold between them");
    cx.slider(ui, "Threshold", &mut threshold, u8::MAX.into(), ui.available_width());
    how.threshold = threshold as u8;
    if let Some(picture) = &choice.picture {
        how.cell_size = cell_size(ui, picture, how.cell_size);
    }
    if how != before {
        cx.send(FileCommand::Interpret(how));
    }
    ui.separator();
    match choice.latest.as_ref().map(|latest| &latest.cells) {
        Some(Ok(cells)) => {
            ui.label(number_text::counted(cells.grid.population(), "live cell"));
            for warning in &cells.warnings {
                ui.weak(capitalised(format!("{warning}.")));
            }
        }
        Some(Err(error)) => widgets::fault(ui, capitalised(format!("{error}."))),
        None => {}
    }
    let verb = if cx.get::<Choice>().destination == Destination::Hand { "Paste" } else { "Open" };
    let confirm = cx.primary_if(ui, matches!(choice.preview(), Some(Ok(_))), verb);
    if confirm.enabled() {
        widgets::focus_by_default(&confirm);
    }
    if confirm.clicked() {
        cx.send(FileCommand::ChoosePicture);
        cx.send(DialogCommand::Close);
    }
}

/// Lets the player set the pixels from one cell to the next, and returns the choice.
fn cell_size(ui: &mut Ui, picture: &Picture, chosen: Option<f64>) -> Option<f64> {
    widgets::caption(ui, "Pixels to a cell");
    let mut size = chosen.unwrap_or(picture.cell_size());
    let row = ui.horizontal(|ui| {
        let control = DragValue::new(&mut size).range(1.0..=LARGEST_CELL).speed(DRAG_SPEED).max_decimals(2);
        let control = ui.add(control.clamp_existing_to_range(false)).on_hover_text("Drag, or click and type");
        control.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, "Cell size"));
        let is_reset = chosen.is_some() && ui.button("As found").clicked();
        if is_reset {
            None
        } else if control.changed() {
            Some(size)
        } else {
            chosen
        }
    });
    if picture.is_in_doubt() && chosen.is_none() {
        widgets::fault(ui, "Petri cannot tell how large the cells are. Set that here.");
    }
    row.inner
}
