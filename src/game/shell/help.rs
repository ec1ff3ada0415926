//! The rules, the mouse and every key.

use bevy_egui::egui::{RichText, Ui};

use crate::game::actions::{HELP, actions};
use crate::game::panel::{Action, Context};
use crate::game::theme::{size, widgets};

/// In a dialog wider than this, the keys are listed in three columns.
const THREE_COLUMN_WIDTH: f32 = 800.0;
const WIDTH: f32 = 960.0;
const COLUMN_GAP: f32 = 28.0;
const ROW_HEIGHT: f32 = 16.0;

pub fn show(ui: &Ui, cx: &Context) {
    cx.dialog(ui, HELP, WIDTH, content);
}

fn content(ui: &mut Ui) {
    ui.label(
        "Every cell has eight neighbours, and all cells change at once. A live cell with two or three live \
         neighbours survives, and with fewer or more it dies. A dead cell with exactly three is born.",
    );
    widgets::caption(ui, "Mouse");
    ui.label(
        "Click a cell to toggle it, and drag to paint. The wheel or a pinch zooms. Dragging with the right or \
         middle button pans. Click a pattern in the library, and then the board, to stamp it; hold Shift to stamp more. \
         Double-click an object to pick it up. Drag along the timeline to go back.",
    );
    widgets::caption(ui, "Keys");
    ui.label("Tab goes from control to control, Enter presses one, and Esc goes back to the board.");
    let columns = if ui.available_width() > THREE_COLUMN_WIDTH { 3 } else { 2 };
    ui.spacing_mut().item_spacing.x = COLUMN_GAP;
    let with_keys: Vec<_> = actions().iter().filter(|action| !action.chords.is_empty()).collect();
    // Actions of one name, such as the digits, share a line.
    let line = |alike: &[&Action]| match alike {
        [.., last] if last.keys().ends_with("Down") => (last.label, last.keys().replace("Down", "Arrows")),
        [first, .., last] => (first.label, format!("{} to {}", first.keys(), last.keys())),
        _ => (alike[0].label, alike[0].keys()),
    };
    let all_lines: Vec<_> = with_keys.chunk_by(|a, b| a.label == b.label).map(line).collect();
    ui.columns(columns, |columns| {
        let rows = all_lines.len().div_ceil(columns.len());
        for (ui, lines) in columns.iter_mut().zip(all_lines.chunks(rows)) {
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
            for (label, keys) in lines {
                ui.horizontal(|ui| {
                    ui.label(*label);
                    let keys = RichText::new(keys).small().weak();
                    widgets::from_right(ui, |ui| {
                        ui.label(keys);
                    });
                });
            }
        }
    });
}
