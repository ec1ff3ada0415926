//! The bar along the top: the logo, the menus, and the choice of rule and board.

use bevy_egui::egui::{Button, Panel, Rect, RichText, Sense, Ui, vec2};

use super::widgets::{from_right, popup};
use super::{Forms, Game, board_menu, style};
use crate::game::{Command, Dialog};

pub(super) fn show(ui: &mut Ui, game: &Game, forms: &mut Forms) {
    let roomy = ui.available_width() >= 1100.0;
    Panel::top("top bar").resizable(false).exact_size(48.0).frame(style::panel(game.palette, 14, 0)).show(
        ui,
        |ui| {
            ui.horizontal_centered(|ui| {
                logo(ui, game, roomy);
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = if roomy { 11.0 } else { 7.0 };
                menu(ui, "View", |ui| view_menu(ui, game));
                menu(ui, "Help", |ui| game.item(ui, true, "How to play", Command::Show(Dialog::Help)));
                from_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    let width = if roomy { 200.0 } else { (ui.available_width() / 2.0 - 8.0).min(146.0) };
                    board_menu::show(ui, game, &mut forms.board, width);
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
        ui.set_width(240.0);
        content(ui);
    });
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
