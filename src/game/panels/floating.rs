//! What floats over the board: tools, zoom, the pointer's cell, the hint and notices.

use bevy_egui::egui::{Align2, Button, FontId, Frame, Margin, ProgressBar, Rect, RichText, Ui, vec2};

use super::{Game, widgets};
use crate::game::{Command, Tool};

const INSET: f32 = 12.0;

pub(super) fn show(ui: &mut Ui, area: Rect, game: &Game) {
    let area = area.shrink(INSET);
    game.float(ui, "tools", Align2::LEFT_TOP, area.left_top(), |ui| tools(ui, game, area.width()));
    game.float(ui, "zoom", Align2::RIGHT_BOTTOM, area.right_bottom(), |ui| zoom(ui, game));
    status_line(ui, area, game);
    notices(ui, area, game);
    if let Some(share) = game.files.reading() {
        game.float(ui, "reading", Align2::CENTER_CENTER, area.center(), |ui| reading(ui, game, share));
    }
}

fn reading(ui: &mut Ui, game: &Game, share: f32) {
    ui.horizontal(|ui| {
        ui.add_space(6.0);
        ui.label("Opening…");
        ui.add(ProgressBar::new(share).desired_width(160.0).desired_height(8.0));
        game.button(ui, "Cancel", "Keep the board as it is", Command::Cancel);
    });
}

fn tools(ui: &mut Ui, game: &Game, room: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = if room > 500.0 { 16.0 } else { 9.0 };
        let tools = [
            (Tool::Draw, "Draw", "Click a cell to toggle it, or drag to paint"),
            (Tool::Pan, "Pan", "Drag the board. The right or middle button always does."),
        ];
        for (tool, label, tip) in tools {
            game.wire(widgets::choice(ui, game.tool == tool, label), tip, Command::SetTool(tool));
        }
    });
}

fn zoom(ui: &mut Ui, game: &Game) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let zoom = |notches| Command::Zoom { notches, at: None };
        for (label, tip, command) in [
            ("−", "Zoom out", zoom(-1.0)),
            ("+", "Zoom in", zoom(1.0)),
            ("Fit", "Show everything", Command::Fit),
        ] {
            game.wire(ui.add(Button::new(label).frame_when_inactive(false)), tip, command);
        }
    });
}

/// Plain paint, so that clicks pass through it.
fn status_line(ui: &Ui, area: Rect, game: &Game) {
    let plaque = |text: String, pivot: Align2, at, colour: crate::picture::Rgb| {
        let text = ui.painter().layout(text, FontId::proportional(12.5), colour.into(), area.width() - 16.0);
        let frame = pivot.anchor_size(at, text.size() + vec2(16.0, 10.0));
        ui.painter().rect_filled(frame, 7, game.palette.panel);
        ui.painter().galley(frame.min + vec2(8.0, 5.0), text, colour.into());
    };
    if let Some(cell) = game.pointed {
        plaque(
            format!("x {}   y {}", cell.x, cell.y),
            Align2::LEFT_BOTTOM,
            area.left_bottom(),
            game.palette.quiet_text,
        );
    }
    if game.board.revision() == 0 && game.board.grid().generation() == 0 {
        let at = if area.width() > 800.0 {
            area.center_bottom() - vec2(0.0, 4.0)
        } else {
            area.center_bottom() - vec2(0.0, 42.0)
        };
        plaque(
            "Click cells to bring them to life, then press Start.".into(),
            Align2::CENTER_BOTTOM,
            at,
            game.palette.text,
        );
    }
}

fn notices(ui: &Ui, area: Rect, game: &Game) {
    let mut at = area.center_bottom() - vec2(0.0, 44.0);
    for notice in game.notices.iter().rev() {
        let card = game.float(ui, &notice.text, Align2::CENTER_BOTTOM, at, |ui| {
            Frame::new().inner_margin(Margin { left: 8, ..Margin::ZERO }).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let colour = if notice.is_warning { game.palette.warm } else { game.palette.text };
                    let text = RichText::new(&notice.text).color(colour);
                    ui.scope(|ui| {
                        ui.set_max_width((area.width() - 60.0).min(520.0));
                        ui.add(bevy_egui::egui::Label::new(text).wrap());
                    });
                    let close = ui.add(Button::new("×").frame_when_inactive(false));
                    game.wire(close, "Dismiss", Command::Dismiss(notice.text.clone()));
                });
            });
        });
        at.y -= card.rect.height() + 6.0;
    }
}
