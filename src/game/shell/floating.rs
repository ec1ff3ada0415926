//! What floats over the board: tools, zoom, the pointer's cell, the hint and notices.

use bevy_egui::egui::{
    Align2, Area, Button, FontId, Id, Label, Order, Rect, RichText, Sense, TextWrapMode, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::side_panels;
use crate::game::camera::ViewCommand;
use crate::game::command::Command;
use crate::game::cursor::Cursor;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::editing::{self, EditCommand, Hand, Tool};
use crate::game::foresight::{self, ForesightCommand};
use crate::game::mode::Mode;
use crate::game::notices::{NoticeCommand, Notices};
use crate::game::panel::Context;
use crate::game::text::WRITE_TEXT;
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::{size, style, widgets};
use crate::game::{
    camera, challenges, discovery, ending, export, files, labels, library, simulation, states,
};
use crate::number_text;

/// The width that the tools need with their icons, and that the folded details take beside them.
const TOOLS_WITH_ICONS_WIDTH: f32 = 620.0;
const FOLDED_DETAILS_WIDTH: f32 = 290.0;
/// Over a board wider than this, the hint fits beside the zoom buttons.
const HINT_BESIDE_ZOOM_WIDTH: f32 = 800.0;
const STATUS_PADDING: Vec2 = vec2(8.0, 5.0);
const NOTICE_MARGIN: Vec2 = vec2(10.0, 4.0);
/// Over a board wider than this, notices fit beside the zoom buttons.
const NOTICE_BESIDE_ZOOM_WIDTH: f32 = 980.0;
/// Over a narrower one they are raised by this much.
const NOTICE_RAISE: f32 = 38.0;
const WIDEST_NOTICE: f32 = 520.0;
/// The width kept beside a notice's text for its frame and its button.
const NOTICE_RESERVED_WIDTH: f32 = 70.0;

pub fn show(ui: &mut Ui, area: Rect, cx: &Context<Command>, mode: Mode) {
    let area = area.shrink(size::MARGIN_LARGE);
    if !mode.has_controls() {
        if cx.get::<Cursor>().cell().is_some() {
            status_line(ui, area, cx, mode);
        }
        return notices(ui, area, cx);
    }
    let tools =
        cx.float(ui, "tools", Align2::LEFT_TOP, area.left_top(), |ui| tools(ui, cx, mode, area.width()));
    let under_the_tools = area.with_min_y(tools.rect.bottom() + size::GAP);
    let under_the_palette =
        if mode == Mode::Sandbox { states::card::show(ui, under_the_tools, cx) } else { under_the_tools };
    let under_the_pens = editing::pen_card::show(ui, under_the_palette, cx);
    let under_the_cards = discovery::find_marks::card(ui, labels::card::show(ui, under_the_pens, cx), cx);
    let above_the_zoom = under_the_cards.with_max_y(area.bottom() - size::ZOOM_CLEARANCE);
    let free = foresight::card::show(ui, above_the_zoom, cx);
    let clear = area.with_max_y(free.bottom() + size::ZOOM_CLEARANCE);
    ending::card::show(ui, free, cx);
    camera::lost_cells::show(ui, free, cx);
    editing::edit_bar::show(ui, under_the_cards.with_max_y(clear.bottom()), cx, |ui, is_for_a_ghost| {
        if !is_for_a_ghost {
            cx.action_choice(ui, false, DialogCommand::Show(library::KEEP));
        } else if cx.board.permissions().allows(Ability::Building) {
            cx.action_choice(ui, false, ForesightCommand::BeginFit);
        }
    });
    if side_panels::is_right_folded(cx, mode) {
        cx.float(ui, "unfold", Align2::RIGHT_TOP, area.right_top(), |ui| folded_inspector(ui, cx));
    }
    if mode == Mode::Sandbox && cx.settings.offers_tutorial {
        challenges::brief::offer_tutorial(ui, under_the_tools, cx);
    }
    if mode == Mode::Sandbox {
        challenges::first_idea::show(ui, free, cx);
    }
    cx.float(ui, "zoom", Align2::RIGHT_BOTTOM, area.right_bottom(), |ui| zoom(ui, cx));
    status_line(ui, area, cx, mode);
    if mode == Mode::Challenges {
        challenges::verdict::celebrate(ui, clear, cx);
    }
    let raise = if area.width() > NOTICE_BESIDE_ZOOM_WIDTH { 0.0 } else { NOTICE_RAISE };
    notices(ui, clear.with_max_y(clear.bottom() - raise), cx);
    let waits = [simulation::transport::slow_seek(cx), files::wait(cx), editing::advancing::wait(cx)];
    cx.waiting_card(ui, "waiting", Align2::CENTER_CENTER, area.center(), waits.into_iter().flatten());
    // Play goes on during these, so their card keeps out of the way.
    let waits = [simulation::transport::slow_step(cx), export::wait(cx)];
    cx.waiting_card(
        ui,
        "working",
        Align2::RIGHT_BOTTOM,
        above_the_zoom.right_bottom(),
        waits.into_iter().flatten(),
    );
}

fn folded_inspector(ui: &mut Ui, cx: &Context<Command>) {
    let text = format!(
        "Generation {} · {} · Details",
        number_text::readable(cx.board.grid().generation()),
        number_text::counted(cx.board.grid().population(), "cell")
    );
    if ui
        .add(Button::new(text).frame_when_inactive(false).wrap_mode(TextWrapMode::Extend))
        .on_hover_text("Unfold the details")
        .clicked()
    {
        cx.configure(|settings| settings.shows_inspector = true);
    }
}

fn tools(ui: &mut Ui, cx: &Context<Command>, mode: Mode, room: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        ui.spacing_mut().button_padding.x = size::PADDING_COMPACT;
        let beside = if side_panels::is_right_folded(cx, mode) { FOLDED_DETAILS_WIDTH } else { 0.0 };
        icons::show_in(ui, room - beside >= TOOLS_WITH_ICONS_WIDTH);
        if side_panels::is_left_folded(cx, mode) {
            let caption = Caption { icon: icons::if_shown(ui, icons::BOOKS), label: "Library" };
            if icons::add(ui, true, Button::selectable(false, caption.atoms()))
                .on_hover_text("Patterns to stamp or to open")
                .clicked()
            {
                cx.configure(|settings| settings.shows_library = true);
            }
            ui.separator();
        }
        for tool in [Tool::Draw, Tool::Select, Tool::Pan, Tool::Explain] {
            cx.action_choice(ui, cx.get::<Hand>().tool == tool, EditCommand::SetTool(tool));
            if tool == Tool::Draw && mode == Mode::Sandbox {
                cx.action_choice(ui, false, DialogCommand::Show(WRITE_TEXT));
            }
        }
        ui.separator();
        cx.action_choice(
            ui,
            cx.settings.foresight && cx.board.permissions().horizon().is_some(),
            ForesightCommand::Toggle,
        );
    });
}

fn zoom(ui: &mut Ui, cx: &Context<Command>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        // Until the board has run there is nothing to follow.
        if cx.view.is_following() || cx.board.timeline().end() > cx.board.timeline().start() {
            cx.action_choice(ui, cx.view.is_following(), ViewCommand::Follow);
        }
        for (command, name) in [
            (ViewCommand::ZOOM_OUT, "Zoom out"),
            (ViewCommand::ZOOM_IN, "Zoom in"),
            (ViewCommand::Fit, "Fit"),
        ] {
            let button =
                cx.action_as(ui, command, |caption| Button::new(caption.atoms()).frame_when_inactive(false));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        }
    });
}

/// Painted without widgets, so that clicks reach the board under it.
fn status_line(ui: &Ui, area: Rect, cx: &Context<Command>, mode: Mode) {
    let paint_label = |text: String, pivot: Align2, at, colour: crate::picture::Rgb| {
        let text = ui.painter().layout(
            text,
            FontId::proportional(size::TEXT_SMALL),
            colour.into(),
            area.width() - STATUS_PADDING.x * 2.0,
        );
        let frame = pivot.anchor_size(at, text.size() + STATUS_PADDING * 2.0);
        ui.painter().rect_filled(frame, size::RADIUS, cx.palette.panel);
        ui.painter().galley(frame.min + STATUS_PADDING, text, colour.into());
    };
    if let Some(cell) = cx.pointed {
        let dragged = cx.get::<Hand>().dragged_by().filter(|&offset| offset != (0, 0));
        let offset = dragged.map(|(dx, dy)| format!("   moved {dx:+}, {dy:+}")).unwrap_or_default();
        paint_label(
            format!("x {}   y {}{offset}{}", cell.x, cell.y, cursor_keys(cx, mode)),
            Align2::LEFT_BOTTOM,
            area.left_bottom(),
            cx.palette.quiet_text,
        );
    }
    if mode == Mode::Sandbox
        && cx.get::<Hand>().ghost.is_none()
        && cx.get::<Cursor>().cell().is_none()
        && !cx.board.can_undo()
        && !cx.board.can_redo()
        && !cx.board.has_unsaved_work()
        && cx.board.file().is_none()
        && cx.board.grid().generation() == 0
    {
        let at = if area.width() > HINT_BESIDE_ZOOM_WIDTH {
            area.center_bottom() - vec2(0.0, size::GAP_SMALL)
        } else {
            area.center_bottom() - vec2(0.0, size::ZOOM_CLEARANCE)
        };
        paint_label(
            "Click cells to bring them to life, then press Start.".into(),
            Align2::CENTER_BOTTOM,
            at,
            cx.palette.text,
        );
    }
}

/// What Enter and Space do, while the cursor is shown.
fn cursor_keys(cx: &Context<Command>, mode: Mode) -> &'static str {
    let cursor = cx.get::<Cursor>();
    match mode {
        _ if cursor.cell().is_none() => "",
        _ if cursor.is_dragging() => "      Arrows drag · Enter lets go",
        _ if cx.get::<Hand>().is_holding() => "      Enter places it · Esc drops it",
        Mode::Sandbox | Mode::Challenges => "      Enter clicks · Space starts and stops",
        Mode::Duel => "      Enter clicks · Space confirms",
        Mode::Daily => "      Enter clicks",
        Mode::Discover => "",
    }
}

/// A warning can be dismissed. Any other notice soon goes by itself, and clicks pass through it.
pub fn notices(ui: &Ui, area: Rect, cx: &Context<Command>) {
    let mut at = area.center_bottom() - vec2(0.0, size::GAP);
    for notice in cx.get::<Notices>().iter().rev() {
        let order = if notice.is_warning { Order::Middle } else { Order::Background };
        let card = Area::new(Id::new(notice.id)).order(order).interactable(notice.is_warning);
        let card = card.sense(if notice.is_warning { Sense::CLICK } else { Sense::hover() });
        let card = card.pivot(Align2::CENTER_BOTTOM).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
            style::card(cx.palette, NOTICE_MARGIN.x, NOTICE_MARGIN.y).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let text = RichText::new(&notice.text);
                    let text = if notice.is_warning { style::warning(cx.palette, text) } else { text };
                    ui.scope(|ui| {
                        ui.set_max_width((area.width() - NOTICE_RESERVED_WIDTH).min(WIDEST_NOTICE));
                        widgets::announced(&ui.add(Label::new(text).wrap()));
                    });
                    if notice.is_warning {
                        cx.wire(
                            widgets::close_button(ui, "Dismiss"),
                            "Dismiss",
                            NoticeCommand::Dismiss(notice.id),
                        );
                    }
                });
            });
        });
        at.y -= card.response.rect.height() + size::GAP;
    }
}
