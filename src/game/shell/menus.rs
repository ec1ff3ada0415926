//! The File, Edit, View and Help menus.

use bevy_egui::egui::{Button, Id, Response, RichText, Ui, UiBuilder};

use crate::game::about::ABOUT;
use crate::game::actions::{FIND_ACTION, HELP};
use crate::game::autosave::AutosaveCommand;
use crate::game::browsing::BrowseCommand;
use crate::game::camera::ViewCommand;
use crate::game::camera::go_to_dialog::GO_TO_CELL;
use crate::game::camera::zoom_dialog::TYPE_ZOOM;
use crate::game::challenges::{ChallengeCommand, OPEN_LEVEL};
use crate::game::command::AppCommand;
use crate::game::comparing::CompareCommand;
use crate::game::dialog::DialogCommand;
use crate::game::discovery::COLLECTION;
use crate::game::editing::info_dialog::DESCRIBE;
use crate::game::editing::place_dialog::PLACE;
use crate::game::editing::tile_dialog::TILE;
use crate::game::editing::{EditCommand, FILL, TRANSFORMS, Tool};
use crate::game::export::ExportCommand;
use crate::game::files::{FileCommand, OPEN, SAVE, recent_menu};
use crate::game::find::FindCommand;
use crate::game::lanes::retime_dialog::RETIME;
use crate::game::library::KEEP;
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::posts::PostCommand;
use crate::game::scripts::{RUN_SCRIPT, SCRIPT_LIST, ScriptCommand};
use crate::game::settings::Switch;
use crate::game::simulation::RunCommand;
use crate::game::simulation::memory::MEMORY;
use crate::game::solver::{SolverCommand, SolverTask};
use crate::game::states::StateCommand;
use crate::game::tabs::TabCommand;
use crate::game::text::WRITE_TEXT;
use crate::game::theme::{size, widgets};
use crate::picture::Theme;

const MENU_WIDTH: f32 = 270.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    if menu(ui, "File", |ui| file(ui, cx)).clicked() {
        cx.send(FileCommand::CheckRecent);
    }
    menu(ui, "Edit", |ui| edit(ui, cx));
    menu(ui, "View", |ui| view(ui, cx));
    menu(ui, "Help", |ui| {
        cx.item(ui, DialogCommand::Show(FIND_ACTION));
        cx.item(ui, DialogCommand::Show(HELP));
        cx.item(ui, ChallengeCommand::Tutorial);
        cx.item(ui, DialogCommand::Show(ABOUT));
    });
}

fn menu(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) -> Response {
    // A fixed id keeps the same menu open when the bar's layout changes.
    let own_id = UiBuilder::new().id(Id::new(("menu", name)));
    let button = Button::new(RichText::new(name).weak()).frame_when_inactive(false);
    let button = ui.scope_builder(own_id, |ui| ui.add(button)).inner;
    widgets::popup(&button, |ui| {
        ui.set_width(MENU_WIDTH);
        content(ui);
    });
    button
}

/// For a menu that in one column would be too tall for a laptop's screen.
fn two_columns(ui: &mut Ui, first: impl FnOnce(&mut Ui), second: impl FnOnce(&mut Ui)) {
    ui.set_width(2.0 * MENU_WIDTH + size::GAP_HUGE);
    ui.spacing_mut().item_spacing.x = size::GAP_HUGE;
    ui.columns_const(|[left, right]| {
        first(left);
        second(right);
    });
}

fn file(ui: &mut Ui, cx: &Context) {
    two_columns(ui, |ui| file_actions(ui, cx), |ui| recent_files_and_scripts(ui, cx));
}

fn recent_files_and_scripts(ui: &mut Ui, cx: &Context) {
    if !cx.settings.recent_files.is_empty() {
        recent_menu::show(ui, cx);
        ui.separator();
    }
    cx.item(ui, DialogCommand::Show(SCRIPT_LIST));
    cx.item(ui, PickerCommand::Ask(RUN_SCRIPT));
    cx.item(ui, ScriptCommand::RunClipboard);
    cx.item(ui, ScriptCommand::RunAgain);
    cx.item(ui, ScriptCommand::ToggleConsole);
}

fn file_actions(ui: &mut Ui, cx: &Context) {
    cx.item(ui, TabCommand::New);
    cx.item(ui, PickerCommand::Ask(OPEN));
    cx.item(ui, BrowseCommand::Show);
    cx.item(ui, FileCommand::OpenClipboard);
    cx.item(ui, AutosaveCommand::ShowEarlier);
    cx.item(ui, DialogCommand::Show(COLLECTION));
    ui.separator();
    cx.item(ui, FileCommand::Save);
    cx.item(ui, PickerCommand::Ask(SAVE));
    cx.item(ui, DialogCommand::Show(DESCRIBE));
    let subject = if cx.board.selection().is_some() { "selection" } else { "view" };
    cx.item_as(ui, &format!("Export the {subject} as PNG…"), ExportCommand::PreviewPicture);
    cx.item_as(ui, &format!("Export the {subject} as GIF…"), ExportCommand::PreviewAnimation);
    ui.separator();
    cx.item(ui, ChallengeCommand::BeginMaking);
    cx.item(ui, PickerCommand::Ask(OPEN_LEVEL));
    cx.item(ui, ChallengeCommand::OpenClipboard);
    ui.separator();
    cx.item(ui, TabCommand::CloseCurrent);
    cx.item(ui, TabCommand::Reopen);
    ui.separator();
    cx.item(ui, AppCommand::Quit);
}

fn edit(ui: &mut Ui, cx: &Context) {
    two_columns(ui, |ui| plain_edits(ui, cx), |ui| building(ui, cx));
}

fn plain_edits(ui: &mut Ui, cx: &Context) {
    cx.item(ui, EditCommand::Undo);
    cx.item(ui, EditCommand::Redo);
    ui.separator();
    for command in [
        EditCommand::Cut,
        EditCommand::Copy,
        EditCommand::Paste,
        EditCommand::Delete,
        EditCommand::Crop,
        EditCommand::SelectAll,
        EditCommand::Clear,
    ] {
        cx.item(ui, command);
    }
    ui.separator();
    for transform in TRANSFORMS {
        cx.item(ui, EditCommand::Transform(transform));
    }
    cx.item(ui, DialogCommand::Show(FILL));
    cx.item(ui, DialogCommand::Show(KEEP));
    cx.item_as(ui, "Select by position and size…", DialogCommand::Show(PLACE));
}

fn building(ui: &mut Ui, cx: &Context) {
    cx.item(ui, EditCommand::SetTool(Tool::Lanes));
    cx.item(ui, DialogCommand::Show(RETIME));
    cx.item(ui, FindCommand::Open);
    cx.item(ui, DialogCommand::Show(TILE));
    cx.item(ui, EditCommand::Invert);
    cx.item(ui, EditCommand::SetTool(Tool::Flood));
    cx.item(ui, PostCommand::Copy);
    ui.separator();
    for task in SolverTask::ALL {
        cx.item(ui, SolverCommand::Open(task));
    }
    ui.separator();
    cx.item(ui, DialogCommand::Show(WRITE_TEXT));
    cx.item(ui, EditCommand::TogglePens);
    cx.item(ui, EditCommand::SetTool(Tool::Label));
    let has_marks = cx.board.grid().rule().has_marks();
    let label = if has_marks { "Drop the marks" } else { "Keep a history, with marks" };
    cx.item_as(ui, label, StateCommand::ToggleHistory);
    if cx.board.grid().rule().has_annotations() {
        cx.item(ui, StateCommand::ClearEnvelope);
    }
    cx.item(ui, DialogCommand::Show(MEMORY));
}

fn view(ui: &mut Ui, cx: &Context) {
    two_columns(ui, |ui| getting_about(ui, cx), |ui| appearance(ui, cx));
}

fn getting_about(ui: &mut Ui, cx: &Context) {
    cx.item(ui, ViewCommand::ZOOM_IN);
    cx.item(ui, ViewCommand::ZOOM_OUT);
    cx.item(ui, DialogCommand::Show(TYPE_ZOOM));
    cx.item(ui, ViewCommand::Fit);
    cx.item(ui, ViewCommand::FitSelection);
    if cx.view.is_following() {
        cx.item_as(ui, "Stop following", ViewCommand::Follow);
    } else {
        cx.item(ui, ViewCommand::Follow);
    }
    cx.item(ui, DialogCommand::Show(GO_TO_CELL));
    if cx.playback.fixed_step().is_some() {
        cx.item_as(ui, "Show every generation", RunCommand::ToggleFixedStep);
    } else {
        cx.item(ui, RunCommand::ToggleFixedStep);
    }
    ui.separator();
    cx.item(ui, CompareCommand::Toggle);
}

fn appearance(ui: &mut Ui, cx: &Context) {
    cx.configure(|settings| {
        for (switch, label) in Switch::ALL {
            widgets::checkbox(ui, switch.of(settings), label);
        }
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
            ui.spacing_mut().item_spacing.x = size::GAP_HAIRLINE;
            for percent in [85, 100, 125, 150, 200] {
                ui.selectable_value(&mut settings.interface_percent, percent, format!("{percent}%"))
                    .on_hover_text("As far as the window has room");
            }
        });
    });
}
