//! The bar along the top: the logo, the menus, and the choice of rule and board.

use bevy_egui::egui::{Button, Panel, Rect, RichText, Sense, Ui, vec2};

use super::widgets::{self, from_right, popup};
use super::{Forms, Game, board_menu, rule_menu, style};
use crate::game::{Command, Dialog, Purpose};

pub(super) fn show(ui: &mut Ui, game: &Game, forms: &mut Forms) {
    let roomy = ui.available_width() >= 1100.0;
    Panel::top("top bar").resizable(false).exact_size(48.0).frame(style::panel(game.palette, 14, 0)).show(
        ui,
        |ui| {
            ui.horizontal_centered(|ui| {
                logo(ui, game, roomy);
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = if roomy { 11.0 } else { 7.0 };
                menu(ui, "File", |ui| file_menu(ui, game));
                menu(ui, "View", |ui| view_menu(ui, game));
                menu(ui, "Help", |ui| game.item(ui, true, "How to play", Command::Show(Dialog::Help)));
                from_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    let width = if roomy { 200.0 } else { (ui.available_width() / 2.0 - 8.0).min(146.0) };
                    board_menu::show(ui, game, &mut forms.board, width);
                    rule_menu::show(ui, game, &mut forms.rule, width);
                });
            });
        },
    );
}

fn logo(ui: &mut Ui, game: &Game, with_name: bool) {
    let (frame, _) = ui.allocate_exact_size(vec2(20.0, 18.0), Sense::hover());
    for (x, y) in [(1.0, 0.0), (2.0, 1.0), (0.0, 2.0), (1.0, 2.0), (2.0, 2.0)] {
        ui.painter().rect_filled(
            Rect::from_min_size(frame.min + vec2(x, y) * 6.0, vec2(5.0, 5.0)),
            1,
            game.palette.alive,
        );
    }
    if with_name {
        ui.label(RichText::new("Petri").font(style::bold(17.0)));
        ui.add_space(10.0);
    }
}

fn menu(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    let button = ui.add(Button::new(RichText::new(name).weak()).frame_when_inactive(false));
    popup(&button, |ui| {
        ui.set_width(260.0);
        content(ui);
    });
}

fn file_menu(ui: &mut Ui, game: &Game) {
    game.item(ui, true, "New", Command::Clear);
    game.item(ui, true, "Open…", Command::AskForPath(Purpose::Open));
    game.item(ui, true, "Open the clipboard", Command::OpenClipboard);
    game.item(ui, true, "Save", Command::Save);
    game.item(ui, true, "Save as…", Command::AskForPath(Purpose::Save));
    if !game.settings.recent_files.is_empty() {
        ui.separator();
        widgets::caption(ui, "Recent");
    }
    for file in &game.settings.recent_files {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let item = game.wire(
            ui.add(Button::new(name).truncate()),
            &file.to_string_lossy(),
            Command::Open(file.clone()),
        );
        if item.clicked() {
            ui.close();
        }
    }
    ui.separator();
    game.item(ui, true, "Quit", Command::Quit);
}

fn view_menu(ui: &mut Ui, game: &Game) {
    game.item(ui, true, "Zoom in", Command::Zoom { notches: 1.0, at: None });
    game.item(ui, true, "Zoom out", Command::Zoom { notches: -1.0, at: None });
    game.item(ui, true, "Fit the pattern", Command::Fit);
    ui.separator();
    game.configure(|settings| {
        ui.checkbox(&mut settings.trails, "Bright births and trails");
    });
}
