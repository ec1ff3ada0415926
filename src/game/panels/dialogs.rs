//! The dialogs, of which one at a time covers the window.

use bevy_egui::egui::{Id, Modal, RichText, ScrollArea, Ui};

use super::{Forms, Game, path_dialog, style, widgets};
use crate::game::input::bindings::{BINDINGS, keys_for};
use crate::game::{Command, Dialog};

pub(super) fn show(ui: &Ui, game: &Game, forms: &mut Forms) {
    match game.dialog {
        Dialog::Closed => forms.path.0 = None,
        Dialog::Path(purpose) => modal(ui, game, path_dialog::title(purpose), 560.0, |ui| {
            path_dialog::show(ui, game, &mut forms.path, purpose);
        }),
        Dialog::Help => modal(ui, game, "How to play", 760.0, help),
    }
}

fn modal(ui: &Ui, game: &Game, title: &str, width: f32, content: impl FnOnce(&mut Ui)) {
    let room = ui.ctx().content_rect().size();
    let shown = Modal::new(Id::new(title)).frame(style::card(game.palette, 20, 16)).show(ui.ctx(), |ui| {
        ui.set_width(width.min(room.x - 70.0));
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).font(style::bold(17.0)));
            widgets::from_right(ui, |ui| drop(game.button(ui, "Close", "", Command::Show(Dialog::Closed))));
        });
        ScrollArea::vertical()
            .max_height(room.y - 110.0)
            .min_scrolled_height(room.y - 110.0)
            .show(ui, content);
    });
    if shown.backdrop_response.clicked() {
        game.send(Command::Show(Dialog::Closed));
    }
}

fn help(ui: &mut Ui) {
    ui.label(
        "Every cell has eight neighbours, and all cells change at once. A live cell with two or three live \
         neighbours survives, and with fewer or more it dies. A dead cell with exactly three is born.",
    );
    widgets::caption(ui, "Mouse");
    ui.label(
        "Click a cell to toggle it, and drag to paint. The wheel or a pinch zooms. Dragging with the right or \
         middle button pans.",
    );
    widgets::caption(ui, "Keys");
    let columns = if ui.available_width() > 690.0 { 3 } else { 2 };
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
