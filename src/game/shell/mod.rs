//! The bars and menus that lay the features' panels out.

mod bottom_bar;
mod finder;
mod floating;
mod help;
mod menus;
mod notice_stack;
mod side_panels;
mod status_line;
mod top_bar;

use bevy::prelude::{State, World};
use bevy_egui::egui::{Rect, Ui, accesskit_root_id};

use super::actions::actions;
use super::dialog::OpenDialog;
use super::document::Tabs;
use super::mode::Mode;
use super::panel::{CellPainter, Context};
use super::stage::Stage;
use super::theme::{focus, style};
use super::{
    about, analysis, autosave, camera, challenges, comparing, cursor, daily, discovery, duel, editing,
    export, files, find, foresight, labels, lanes, library, picker, posts, quitting, rules, scripts,
    simulation, snapping, solver, states, tabs, text,
};

/// Draws every panel, sends their commands, and publishes the [`Stage`] that they leave.
pub fn draw(ui: &mut Ui, world: &mut World) {
    if !style::apply(ui, world.resource()) {
        return;
    }
    let cx = Context::new(world, actions());
    let mode = *world.resource::<State<Mode>>().get();
    ui.ctx().accesskit_node_builder(accesskit_root_id(), |window| window.set_label("Petri"));
    focus::scroll_into_view(ui.ctx());
    scripts::console_panel::keep_keys_from_controls(ui, &cx);
    top_bar::show(ui, &cx, mode);
    let is_unopened = mode == Mode::Sandbox && cx.get::<Tabs>().failure().is_some();
    if mode.has_controls() && !is_unopened {
        bottom_bar::show(ui, &cx, mode);
    }
    if mode == Mode::Discover {
        discovery::arrivals::show(ui, &cx);
    }
    if !is_unopened {
        side_panels::left(ui, &cx, mode);
        side_panels::right(ui, &cx, mode);
    }
    if mode == Mode::Sandbox {
        scripts::console_panel::show(ui, &cx);
    }
    tabs::strip::show(ui, &cx);
    comparing::bar::show(ui, &cx);
    comparing::pane::show(ui, &cx);
    let area = ui.available_rect_before_wrap();
    if is_unopened {
        tabs::unopened::card(ui, area, &cx);
        notice_stack::show(ui, area, None, &cx);
    } else {
        marks(ui, area, &cx, mode);
        cell_cursor(ui, area, &cx, mode);
        floating::show(ui, area, &cx, mode);
    }
    dialogs(ui, &cx);
    focus::paint_ring(ui.ctx(), cx.palette);

    let stage = Stage::new(ui.ctx(), area, cx.get::<OpenDialog>().0.is_some());
    let commands = cx.into_commands();
    if !commands.is_empty() || stage.area != world.resource::<Stage>().area {
        ui.ctx().request_repaint();
    }
    world.insert_resource(stage);
    world.write_message_batch(commands.iter().map(|command| command.as_command().clone()));
}

/// What is drawn over the cells, from the bottom up.
fn marks(ui: &Ui, area: Rect, cx: &Context, mode: Mode) {
    let cells = CellPainter::new(ui, area, cx.view);
    camera::grid_lines::show(&cells, cx.board.grid(), cx.palette);
    match mode {
        Mode::Sandbox => challenges::maker_panel::marks(&cells, cx),
        Mode::Challenges => challenges::marks::show(&cells, cx),
        Mode::Daily => return daily::marks::show(&cells, cx),
        Mode::Duel => return duel::marks::show(&cells, cx),
        Mode::Discover => return,
    }
    foresight::marks::show(&cells, cx);
    analysis::periods::marks(&cells, cx);
    analysis::labels::show(&cells, cx);
    discovery::find_marks::marks(&cells, cx);
    comparing::pane::marks(&cells, cx);
    find::marks::show(&cells, cx);
    lanes::marks::show(&cells, cx);
    snapping::marks::show(&cells, cx);
    posts::marks::show(&cells, cx);
    labels::marks::show(ui, &cells, cx);
    analysis::explain::show(ui, &cells, cx);
    if mode == Mode::Challenges {
        challenges::marks::target(&cells, cx);
    }
    solver::marks::show(&cells, cx);
    editing::marks::show(ui, &cells, cx);
}

fn cell_cursor(ui: &Ui, area: Rect, cx: &Context, mode: Mode) {
    cursor::board::show(ui, &CellPainter::new(ui, area, cx.view), cx, |cell| match mode {
        Mode::Challenges => challenges::marks::in_words(cx, cell),
        Mode::Daily => daily::marks::in_words(cx, cell),
        Mode::Duel => duel::marks::in_words(cx, cell),
        Mode::Sandbox | Mode::Discover => Vec::new(),
    });
}

fn dialogs(ui: &mut Ui, cx: &Context) {
    about::dialog(ui, cx);
    autosave::earlier_dialog::show(ui, cx);
    camera::go_to_dialog::show(ui, cx);
    camera::zoom_dialog::show(ui, cx);
    discovery::collection_dialog::show(ui, cx);
    editing::advancing::dialog(ui, cx);
    editing::fill_dialog::show(ui, cx);
    editing::info_dialog::show(ui, cx);
    editing::place_dialog::show(ui, cx);
    editing::tile_dialog::show(ui, cx);
    export::dialog::show(ui, cx);
    files::chooser::show(ui, cx);
    files::picture_dialog::show(ui, cx);
    finder::show(ui, cx);
    help::show(ui, cx);
    labels::dialog::show(ui, cx);
    lanes::retime_dialog::show(ui, cx);
    library::keep_dialog::show(ui, cx);
    picker::typed::show(ui, cx);
    quitting::dialog::show(ui, cx);
    rules::editor_dialog::show(ui, cx);
    scripts::list_dialog::show(ui, cx);
    scripts::question_dialog::show(ui, cx);
    scripts::trust_dialog::show(ui, cx);
    simulation::memory::dialog(ui, cx);
    states::replace_dialog::show(ui, cx);
    text::dialog(ui, cx);
}
