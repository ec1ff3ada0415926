//! The bar along the bottom: the timeline, and the controls of time.

use bevy_egui::egui::{Button, Panel, Ui};

use crate::game::document::Ability;
use crate::game::editing::EditCommand;
use crate::game::mode::Mode;
use crate::game::panel::Context;
use crate::game::simulation::{RunCommand, timeline, transport};
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::{size, style, widgets};

/// From this width the buttons have icons.
const ICONS_WIDTH: f32 = 1080.0;
const MARGIN_DOWN: f32 = 11.0;
/// The gap between groups of buttons is the spare width divided by this.
const GROUP_GAP_DIVISOR: f32 = 30.0;
const WIDEST_GROUP_GAP: f32 = 14.0;
/// In a narrow bar, the buttons' padding grows by the gap divided by this.
const PADDING_DIVISOR: f32 = 3.0;

pub fn show(ui: &mut Ui, cx: &Context, mode: Mode) {
    let width = ui.available_width();
    let roomy = width >= size::ROOMY_TRANSPORT_WIDTH;
    let cramped = width < size::CRAMPED_TRANSPORT_WIDTH;
    let gap = ((width - size::CRAMPED_TRANSPORT_WIDTH) / GROUP_GAP_DIVISOR).clamp(0.0, WIDEST_GROUP_GAP);
    let panel = Panel::bottom("transport").resizable(false);
    panel.frame(style::panel(cx.palette, size::MARGIN_HUGE, MARGIN_DOWN)).show(ui, |ui| {
        let may_play = cx.board.permissions().allows(Ability::Play);
        timeline::show(ui, cx);
        icons::show_in(ui, width >= ICONS_WIDTH);
        let spacing = ui.spacing_mut();
        spacing.interact_size.y = size::CONTROL_HEIGHT;
        if roomy {
            spacing.button_padding.x = size::PADDING;
            spacing.item_spacing.x = size::GAP;
        } else {
            spacing.button_padding.x = size::PADDING_SMALL + gap / PADDING_DIVISOR;
            spacing.item_spacing.x = size::GAP_SMALL;
        }
        let second_half = |ui: &mut Ui| {
            ui.add_enabled_ui(may_play, |ui| transport::speed(ui, cx, roomy));
            widgets::from_right(ui, |ui| {
                cx.action(ui, EditCommand::Clear);
                cx.action(ui, EditCommand::Random);
            });
        };
        ui.horizontal(|ui| {
            cx.action_as(ui, RunCommand::Reset, |caption| {
                Button::new(Caption { label: mode.reset_label(), ..caption }.atoms())
            });
            cx.action(ui, RunCommand::Back);
            ui.add_space(gap);
            transport::start_and_stop(ui, cx, roomy);
            ui.add_space(gap);
            ui.add_enabled_ui(may_play, |ui| transport::advance(ui, cx, roomy));
            ui.add_space(gap);
            if !cramped {
                second_half(ui);
            }
        });
        if cramped {
            ui.horizontal(second_half);
        }
    });
}
