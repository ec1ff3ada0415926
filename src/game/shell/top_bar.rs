//! The bar along the top: the logo, the menus, and the choice of rule and board.

use bevy_egui::egui::{Frame, Panel, Rect, RichText, Ui, Vec2, vec2};

use super::menus;
use crate::game::challenges::ChallengeCommand;
use crate::game::daily::DailyCommand;
use crate::game::discovery::DiscoveryCommand;
use crate::game::document::Ability;
use crate::game::duel::DuelCommand;
use crate::game::mode::Mode;
use crate::game::panel::Context;
use crate::game::rules::{board_menu, rule_menu};
use crate::game::theme::{size, style, widgets};

const HEIGHT: f32 = 48.0;
const ROOMY_MENU_PADDING: f32 = 11.0;
const ROOMY_MODE_PADDING: f32 = 13.0;
/// How far to the left of the window's centre the switch of modes starts.
const MODES_OFFSET: f32 = 250.0;
const ROOMY_DROPDOWN_WIDTH: f32 = 200.0;
const NARROW_DROPDOWN_WIDTH: f32 = 146.0;
const LOGO_SIZE: Vec2 = vec2(20.0, 18.0);
const LOGO_CELL_SPACING: f32 = 6.0;
const LOGO_CELL_SIDE: f32 = 5.0;
const LOGO_CELL_RADIUS: f32 = 1.0;
const GLIDER: [(f32, f32); 5] = [(1.0, 0.0), (2.0, 1.0), (0.0, 2.0), (1.0, 2.0), (2.0, 2.0)];

pub fn show(ui: &mut Ui, cx: &Context, mode: Mode) {
    let roomy = style::is_roomy(ui);
    let panel = Panel::top("top bar").resizable(false).exact_size(HEIGHT);
    panel.frame(style::panel(cx.palette, size::MARGIN_HUGE, 0.0)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            logo(ui, cx, roomy);
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = if roomy { ROOMY_MENU_PADDING } else { size::PADDING_TINY };
            menus::show(ui, cx);
            let modes_left = ui.ctx().content_rect().center().x - MODES_OFFSET;
            ui.add_space((modes_left - ui.cursor().left()).max(size::GAP));
            mode_switch(ui, cx, mode, roomy);
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = size::GAP_LARGE;
                if !mode.has_controls() {
                    return;
                }
                if !cx.board.permissions().allows(Ability::ChangeRules) {
                    ui.disable();
                }
                let widest = if roomy { ROOMY_DROPDOWN_WIDTH } else { NARROW_DROPDOWN_WIDTH };
                let width = (ui.available_width() / 2.0 - size::GAP_LARGE).min(widest);
                board_menu::show(ui, cx, width);
                rule_menu::show(ui, cx, width);
            });
        });
    });
}

fn mode_switch(ui: &mut Ui, cx: &Context, mode: Mode, roomy: bool) {
    Frame::new()
        .fill(cx.palette.board.into())
        .corner_radius(size::RADIUS_LARGE)
        .inner_margin(size::MARGIN_TINY)
        .show(ui, |ui| {
            ui.set_max_height(size::CONTROL_HEIGHT_SMALL);
            ui.spacing_mut().button_padding.x = if roomy { ROOMY_MODE_PADDING } else { size::PADDING_TINY };
            cx.action_choice(ui, mode == Mode::Sandbox, ChallengeCommand::Leave);
            cx.action_choice(ui, mode == Mode::Challenges, ChallengeCommand::Enter);
            cx.action_choice(ui, mode == Mode::Daily, DailyCommand::Today);
            cx.action_choice(ui, mode == Mode::Duel, DuelCommand::Enter);
            cx.action_choice(ui, mode == Mode::Discover, DiscoveryCommand::Start);
        });
}

fn logo(ui: &mut Ui, cx: &Context, with_name: bool) {
    let frame = widgets::reserve(ui, LOGO_SIZE);
    for (x, y) in GLIDER {
        ui.painter().rect_filled(
            Rect::from_min_size(frame.min + vec2(x, y) * LOGO_CELL_SPACING, Vec2::splat(LOGO_CELL_SIDE)),
            LOGO_CELL_RADIUS,
            cx.palette.alive,
        );
    }
    if with_name {
        ui.label(RichText::new("Petri").font(style::bold(size::TEXT_TITLE)));
        ui.add_space(size::GAP_HUGE);
    }
}
