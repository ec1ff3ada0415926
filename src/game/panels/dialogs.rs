//! The dialogs, of which one at a time covers the window.

use bevy_egui::egui::{Align, Id, Label, Layout, Modal, RichText, ScrollArea, Ui};

use super::{Forms, Game, fill_dialog, help, library, path_dialog, style, widgets};
use crate::game::{Command, Dialog};

pub(super) fn show(ui: &Ui, game: &Game, forms: &mut Forms) {
    match game.dialog {
        Dialog::Closed => forms.path.0 = None,
        Dialog::Path(purpose) => modal(ui, game, path_dialog::title(purpose), 560.0, |ui| {
            path_dialog::show(ui, game, &mut forms.path, purpose);
        }),
        Dialog::Help => modal(ui, game, "How to play", 900.0, help::show),
        Dialog::Fill => {
            modal(ui, game, "Fill at random", 420.0, |ui| fill_dialog::show(ui, game, &mut forms.fill));
        }
        Dialog::Keep => {
            modal(ui, game, "Keep in the library", 380.0, |ui| library::keep(ui, game, &mut forms.library));
        }
        Dialog::EarlierBoards => modal(ui, game, "Earlier boards", 480.0, |ui| earlier_boards(ui, game)),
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

fn earlier_boards(ui: &mut Ui, game: &Game) {
    let boards = &game.belongings.earlier_boards;
    ui.weak(if boards.is_empty() {
        "There are no more."
    } else {
        "These were left unsaved, the latest first."
    });
    for board in boards {
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                game.button(ui, "Discard", "Delete this board for good", Command::Discard(board.clone()));
                if game.wire(ui.add(game.primary("Open")), "", Command::Reopen(board.clone())).clicked() {
                    game.send(Command::Show(Dialog::Closed));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(&board.summary).truncate())
                });
            });
        });
    }
}
