//! The rules, the mouse and every key.

use bevy_egui::egui::{RichText, Ui};

use super::widgets;
use crate::game::input::bindings::{BINDINGS, keys_for};

pub(super) fn show(ui: &mut Ui) {
    ui.label(
        "Every cell has eight neighbours, and all cells change at once. A live cell with two or three live \
         neighbours survives, and with fewer or more it dies. A dead cell with exactly three is born.",
    );
    widgets::caption(ui, "Mouse");
    ui.label(
        "Click a cell to toggle it, and drag to paint. The wheel or a pinch zooms. Dragging with the right or \
         middle button pans. Click a pattern in the library, and then the board, to stamp it. Drag along the \
         timeline to go back.",
    );
    widgets::caption(ui, "Keys");
    let columns = if ui.available_width() > 800.0 { 3 } else { 2 };
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns(columns, |columns| {
        let rows = BINDINGS.len().div_ceil(columns.len());
        for (ui, bindings) in columns.iter_mut().zip(BINDINGS.chunks(rows)) {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (16.0, 4.0);
            for binding in bindings {
                ui.horizontal(|ui| {
                    ui.label(binding.does);
                    let keys = RichText::new(keys_for(&binding.command).unwrap_or_default()).small().weak();
                    widgets::from_right(ui, |ui| drop(ui.label(keys)));
                });
            }
        }
    });
}
