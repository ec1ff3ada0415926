//! The bar along the top: the logo, the menus, and the choice of rule and board.

use bevy_egui::egui::{Frame, Panel, Rect, RichText, Sense, Ui, vec2};

use super::widgets::{choice, from_right};
use super::{Forms, Game, board_menu, menus, rule_menu, style};
use crate::game::Command;

pub(super) fn show(ui: &mut Ui, game: &Game, forms: &mut Forms) {
    let roomy = style::is_roomy(ui);
    Panel::top("top bar").resizable(false).exact_size(48.0).frame(style::panel(game.palette, 14, 0)).show(
        ui,
        |ui| {
            ui.horizontal_centered(|ui| {
                logo(ui, game, roomy);
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = if roomy { 11.0 } else { 7.0 };
                menus::show(ui, game);
                let middle = ui.ctx().content_rect().center().x - if roomy { 104.0 } else { 150.0 };
                ui.add_space((middle - ui.cursor().left()).max(6.0));
                tabs(ui, game, roomy);
                from_right(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    if game.level().is_some() {
                        ui.disable();
                    }
                    let width = if roomy { 200.0 } else { (ui.available_width() / 2.0 - 8.0).min(146.0) };
                    board_menu::show(ui, game, &mut forms.board, width);
                    rule_menu::show(ui, game, &mut forms.rule, width);
                });
            });
        },
    );
}

fn tabs(ui: &mut Ui, game: &Game, roomy: bool) {
    Frame::new().fill(game.palette.board.into()).corner_radius(9).inner_margin(3).show(ui, |ui| {
        ui.set_max_height(26.0);
        ui.spacing_mut().button_padding.x = if roomy { 18.0 } else { 9.0 };
        let in_level = game.level().is_some();
        game.wire(choice(ui, !in_level, "Sandbox"), "Play freely", Command::ShowSandbox);
        game.wire(
            choice(ui, in_level, "Challenges"),
            "The tutorial and the puzzles",
            Command::ShowChallenges,
        );
    });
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
