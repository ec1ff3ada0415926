//! The File, Edit, View and Help menus.

use bevy_egui::egui::{Button, Id, RichText, Ui, UiBuilder};

use super::edit_bar::TRANSFORMS;
use super::{Game, widgets};
use crate::game::{Command, Dialog, Purpose};
use crate::picture::Theme;

pub(super) fn show(ui: &mut Ui, game: &Game) {
    menu(ui, "File", |ui| file(ui, game));
    menu(ui, "Edit", |ui| edit(ui, game));
    menu(ui, "View", |ui| view(ui, game));
    menu(ui, "Help", |ui| {
        game.item(ui, true, "How to play", Command::Show(Dialog::Help));
        crate::challenge::levels()
            .first()
            .inspect(|first| game.item(ui, true, "Tutorial", Command::Play((*first).clone())));
    });
}

fn menu(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    // With an id of its own, an open menu stays the same one when the bar is laid out anew.
    let own_id = UiBuilder::new().id(Id::new(("menu", name)));
    let button = ui
        .scope_builder(own_id, |ui| {
            ui.add(Button::new(RichText::new(name).weak()).frame_when_inactive(false))
        })
        .inner;
    widgets::popup(&button, |ui| {
        ui.set_width(270.0);
        content(ui);
    });
}

fn file(ui: &mut Ui, game: &Game) {
    game.item(ui, true, "New", Command::Clear);
    game.item(ui, true, "Open…", Command::AskForPath(Purpose::Open));
    game.item(ui, true, "Open a level…", Command::AskForPath(Purpose::Level));
    game.item(ui, true, "Open the clipboard", Command::OpenClipboard);
    if !game.belongings.earlier_boards.is_empty() {
        game.item(ui, true, "Earlier boards…", Command::Show(Dialog::EarlierBoards));
    }
    game.item(ui, true, "Save", Command::Save);
    game.item(ui, true, "Save as…", Command::AskForPath(Purpose::Save));
    let subject = if game.board.selection().is_some() { "selection" } else { "view" };
    game.item(ui, true, &format!("Export the {subject} as PNG…"), Command::AskForPath(Purpose::Picture));
    game.item(ui, true, &format!("Export the {subject} as GIF…"), Command::AskForPath(Purpose::Animation));
    if !game.settings.recent_files.is_empty() {
        ui.separator();
        widgets::caption(ui, "Recent");
    }
    for file in &game.settings.recent_files {
        let item = ui.add(Button::new(file.file_name().unwrap_or_default().to_string_lossy()).truncate());
        if game.wire(item, &file.to_string_lossy(), Command::Open(file.clone())).clicked() {
            ui.close();
        }
    }
    ui.separator();
    game.item(ui, true, "Quit", Command::Quit);
}

fn edit(ui: &mut Ui, game: &Game) {
    let has_selection = game.board.selection().is_some();
    game.item(ui, game.board.can_undo(), "Undo", Command::Undo);
    game.item(ui, game.board.can_redo(), "Redo", Command::Redo);
    ui.separator();
    game.item(ui, has_selection, "Cut", Command::Cut);
    game.item(ui, has_selection, "Copy", Command::Copy);
    game.item(ui, true, "Paste", Command::Paste);
    game.item(ui, has_selection, "Delete", Command::Delete);
    game.item(ui, has_selection, "Crop", Command::Crop);
    game.item(ui, true, "Select all", Command::SelectAll);
    ui.separator();
    for (label, transform) in TRANSFORMS {
        game.item(ui, has_selection || game.hand.ghost.is_some(), label, Command::Transform(transform));
    }
    game.item(ui, has_selection, "Fill at random…", Command::Show(Dialog::Fill));
    game.item(ui, has_selection, "Keep in the library…", Command::Show(Dialog::Keep));
}

fn view(ui: &mut Ui, game: &Game) {
    game.item(ui, true, "Zoom in", Command::Zoom { notches: 1.0, at: None });
    game.item(ui, true, "Zoom out", Command::Zoom { notches: -1.0, at: None });
    game.item(ui, true, "Fit the pattern", Command::Fit);
    game.item(
        ui,
        true,
        if game.view.is_following() { "Stop following" } else { "Follow the pattern" },
        Command::Follow,
    );
    ui.separator();
    game.configure(|settings| {
        widgets::checkbox(ui, &mut settings.trails, "Bright births and trails");
        widgets::checkbox(ui, &mut settings.labels, "Labels on objects");
        widgets::checkbox(ui, &mut settings.previews, "Preview births and deaths");
        widgets::checkbox(ui, &mut settings.shows_library, "Library panel");
        widgets::checkbox(ui, &mut settings.shows_inspector, "Details panel");
        widgets::caption(ui, "Theme");
        ui.horizontal(|ui| {
            for (theme, name) in
                [(Theme::Dark, "Dark"), (Theme::Light, "Light"), (Theme::HighContrast, "High contrast")]
            {
                ui.selectable_value(&mut settings.theme, theme, name);
            }
        });
        widgets::caption(ui, "Interface size");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for percent in [85, 100, 125, 150, 200] {
                ui.selectable_value(&mut settings.interface_percent, percent, format!("{percent}%"))
                    .on_hover_text("As far as the window has room");
            }
        });
    });
}
