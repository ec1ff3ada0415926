//! What floats over the board: the tools, the zoom, and the features' cards.

use bevy_egui::egui::{Align2, Button, Rect, TextWrapMode, Ui, WidgetInfo, WidgetType, vec2};

use super::{notice_stack, side_panels, status_line};
use crate::game::camera::ViewCommand;
use crate::game::cursor::Cursor;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::editing::edit_bar::Slot;
use crate::game::editing::{self, EditCommand, Hand, Tool};
use crate::game::find::FindCommand;
use crate::game::foresight::{self, ForesightCommand};
use crate::game::lanes::retime_dialog::RETIME;
use crate::game::mode::Mode;
use crate::game::panel::Context;
use crate::game::posts::PostCommand;
use crate::game::text::WRITE_TEXT;
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::size;
use crate::game::{
    camera, challenges, discovery, ending, export, files, labels, lanes, library, scripts, simulation,
    snapping, solver, states,
};
use crate::number_text;

/// The width that the tools need with their icons, and that the folded details take beside them.
const TOOLS_WITH_ICONS_WIDTH: f32 = 620.0;
const FOLDED_DETAILS_WIDTH: f32 = 290.0;
/// Over a narrower board than this, the folded details say less.
const WHOLE_DETAILS_WIDTH: f32 = 740.0;
/// Over a board wider than this, notices fit beside the zoom buttons.
const NOTICE_BESIDE_ZOOM_WIDTH: f32 = 980.0;
/// Over a narrower one they are raised by this much.
const NOTICE_RAISE: f32 = 38.0;

pub fn show(ui: &mut Ui, area: Rect, cx: &Context, mode: Mode) {
    let area = area.shrink(size::MARGIN_LARGE);
    if !mode.has_controls() {
        if cx.get::<Cursor>().cell().is_some() {
            status_line::show(ui, area, cx, mode);
        }
        return notice_stack::show(ui, area, None, cx);
    }
    let tools =
        cx.float(ui, "tools", Align2::LEFT_TOP, area.left_top(), |ui| tools(ui, cx, mode, area.width()));
    if side_panels::is_right_folded(cx, mode) {
        cx.float(ui, "unfold", Align2::RIGHT_TOP, area.right_top(), |ui| {
            folded_inspector(ui, cx, area.width());
        });
    }
    let under_the_tools = area.with_min_y(tools.rect.bottom() + size::GAP);
    let mut taken = Vec::new();
    if mode == Mode::Sandbox && cx.settings.offers_tutorial && !has_a_wide_card(cx) {
        taken.push(challenges::brief::offer_tutorial(ui, under_the_tools, cx));
    }
    let under_the_cards = tool_cards(ui, under_the_tools, cx, mode);
    let above_the_zoom = under_the_cards.with_max_y(area.bottom() - size::ZOOM_CLEARANCE);
    let free = foresight::card::show(ui, above_the_zoom, &taken, cx);
    let above_foresight = area.with_max_y(free.bottom() + size::ZOOM_CLEARANCE);
    taken.extend(edit_bar(ui, under_the_cards.with_max_y(above_foresight.bottom()), cx));

    let top_cards = taken.iter().filter(|card| card.center().y < free.center().y);
    let lowest = top_cards.map(|card| card.bottom() + size::GAP).fold(free.top(), f32::max);
    let under_all_cards = free.with_min_y(lowest);
    // In a running level cells are meant to leave the view, so no card points to them.
    if mode == Mode::Sandbox || cx.board.grid().generation() == 0 {
        taken.extend(camera::lost_cells::show(ui, under_all_cards, cx));
    }
    taken.extend(solver::offer::card(ui, free, cx));
    taken.extend(waiting_card(ui, area, cx));
    let working = working_card(ui, area, cx);
    taken.extend(working);
    if mode == Mode::Sandbox {
        let bottom = working.map_or(area.bottom() - size::ZOOM_CLEARANCE, |card| card.top() - size::GAP);
        taken.extend(camera::minimap::show(ui, area.with_max_y(bottom), cx));
    }
    let ending = ending::card::show(ui, free, &taken, cx);
    match mode {
        Mode::Challenges => challenges::verdict::celebrate(ui, above_foresight, cx),
        _ => challenges::first_idea::show(ui, free, cx),
    }
    cx.float(ui, "zoom", Align2::RIGHT_BOTTOM, area.right_bottom(), |ui| zoom(ui, cx));
    status_line::show(ui, area, cx, mode);
    let raise = if area.width() > NOTICE_BESIDE_ZOOM_WIDTH { 0.0 } else { NOTICE_RAISE };
    notice_stack::show(ui, above_foresight.with_max_y(above_foresight.bottom() - raise), ending, cx);
}

/// Whether a card is on show that may reach across the board.
fn has_a_wide_card(cx: &Context) -> bool {
    let hand = cx.get::<Hand>();
    hand.is_holding() || hand.tool == Tool::Lanes || cx.board.selection().is_some() || cx.board.is_lent()
}

/// The cards that belong to a tool or to the board, one under another. Returns the room that is left.
fn tool_cards(ui: &Ui, mut room: Rect, cx: &Context, mode: Mode) -> Rect {
    if mode == Mode::Sandbox {
        room = scripts::console_panel::card(ui, room, cx);
        room = states::card::show(ui, room, cx);
    }
    room = editing::pen_card::show(ui, room, cx);
    room = labels::card::show(ui, room, cx);
    room = lanes::card::show(ui, room, cx);
    discovery::find_marks::card(ui, room, cx)
}

fn edit_bar(ui: &Ui, room: Rect, cx: &Context) -> Option<Rect> {
    if cx.board.is_lent() {
        return None;
    }
    editing::edit_bar::show(ui, room, cx, snapping::card::words(cx), |ui, slot| match slot {
        Slot::GhostButtons if cx.board.permissions().allows(Ability::Building) => {
            snapping::card::buttons(ui, cx);
            cx.action_choice(ui, false, ForesightCommand::BeginFit);
        }
        Slot::GhostButtons => {}
        Slot::SelectionButtons => {
            cx.action_choice(ui, false, DialogCommand::Show(library::KEEP));
        }
        Slot::SelectionMenu => {
            cx.item(ui, DialogCommand::Show(RETIME));
            ui.separator();
            cx.item(ui, FindCommand::Open);
            cx.item(ui, PostCommand::Copy);
            cx.item(ui, ViewCommand::FitSelection);
        }
    })
}

/// The card for work that holds up play.
fn waiting_card(ui: &Ui, area: Rect, cx: &Context) -> Option<Rect> {
    let waits = [
        simulation::transport::slow_seek(cx),
        files::wait(cx),
        editing::advancing::wait(cx),
        lanes::wait(cx),
    ];
    cx.waiting_card(ui, "waiting", Align2::CENTER_CENTER, area.center(), waits.into_iter().flatten())
}

/// The card for work during which play goes on, so it keeps out of the way.
fn working_card(ui: &Ui, area: Rect, cx: &Context) -> Option<Rect> {
    let above_the_zoom = area.right_bottom() - vec2(0.0, size::ZOOM_CLEARANCE);
    let waits = [simulation::transport::slow_step(cx), export::wait(cx)];
    cx.waiting_card(ui, "working", Align2::RIGHT_BOTTOM, above_the_zoom, waits.into_iter().flatten())
}

fn folded_inspector(ui: &mut Ui, cx: &Context, room: f32) {
    let generation = number_text::readable(cx.board.grid().generation());
    let cells = number_text::counted(cx.board.grid().population(), "cell");
    let text = if room > WHOLE_DETAILS_WIDTH {
        format!("Generation {generation} · {cells} · Details")
    } else {
        format!("Gen. {generation} · Details")
    };
    let button = Button::new(text).frame_when_inactive(false).wrap_mode(TextWrapMode::Extend);
    if ui.add(button).on_hover_text("Unfold the details").clicked() {
        cx.configure(|settings| settings.shows_inspector = true);
    }
}

fn tools(ui: &mut Ui, cx: &Context, mode: Mode, room: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        ui.spacing_mut().button_padding.x = size::PADDING_COMPACT;
        let beside = if side_panels::is_right_folded(cx, mode) { FOLDED_DETAILS_WIDTH } else { 0.0 };
        icons::show_in(ui, room - beside >= TOOLS_WITH_ICONS_WIDTH);
        if side_panels::is_left_folded(cx, mode) {
            let caption = Caption { icon: icons::if_shown(ui, icons::BOOKS), label: "Library" };
            let button = icons::add(ui, true, Button::selectable(false, caption.atoms()));
            if button.on_hover_text("Patterns to stamp or to open").clicked() {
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
        let is_foresight_on = cx.settings.foresight && cx.board.permissions().horizon().is_some();
        cx.action_choice(ui, is_foresight_on, ForesightCommand::Toggle);
    });
}

fn zoom(ui: &mut Ui, cx: &Context) {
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
