//! The panels beside the board.

use bevy_egui::egui::{Label, Panel, RichText, ScrollArea, Ui};

use crate::game::browsing::{self, Browser};
use crate::game::challenges::maker::Maker;
use crate::game::find::{self, Find};
use crate::game::foresight::{Fitting, fit_panel};
use crate::game::mode::Mode;
use crate::game::panel::Context;
use crate::game::shortening::short_name;
use crate::game::solver::{self, Solver};
use crate::game::theme::{size, style, widgets};
use crate::game::{analysis, challenges, daily, discovery, duel, library, posts};
use crate::number_text;

/// A file's comments are cut to this length, since they are laid out in every frame.
const MOST_COMMENT_CHARACTERS: usize = 8000;
const LARGEST_FIGURE_TEXT: f32 = 26.0;
const FIGURE_LINE_HEIGHT: f32 = 32.0;
/// A digit's width as a share of the font size.
const DIGIT_WIDTH: f32 = 0.62;

/// Only the sandbox can fold the panel on the left.
pub fn is_left_folded(cx: &Context, mode: Mode) -> bool {
    !cx.settings.shows_library && mode == Mode::Sandbox
}

pub fn left(ui: &mut Ui, cx: &Context, mode: Mode) {
    if is_left_folded(cx, mode) || mode == Mode::Duel && !style::is_roomy(ui) {
        return;
    }
    let panel = Panel::left("library").resizable(false).exact_size(style::side_width(ui));
    panel.frame(style::panel(cx.palette, size::MARGIN_LARGE, size::MARGIN_LARGE)).show(ui, |ui| {
        if mode == Mode::Sandbox && widgets::fold_button(ui, "Fold the library", -1.0).clicked() {
            cx.configure(|settings| settings.shows_library = false);
        }
        match mode {
            Mode::Sandbox => {
                ui.heading("Library");
                browsing::panel::switch(ui, cx);
                if cx.get::<Browser>().is_shown() {
                    browsing::panel::show(ui, cx);
                } else {
                    library::shelves::show(ui, cx);
                }
            }
            Mode::Discover => discovery::panel::show(ui, cx),
            Mode::Challenges => challenges::level_list::show(ui, cx),
            Mode::Daily => daily::calendar::show(ui, cx),
            Mode::Duel => duel::rules_panel::show(ui, cx),
        }
    });
}

/// Only the sandbox can do without the panel on the right.
pub fn is_right_folded(cx: &Context, mode: Mode) -> bool {
    !cx.settings.shows_inspector && mode == Mode::Sandbox
}

pub fn right(ui: &mut Ui, cx: &Context, mode: Mode) {
    if is_right_folded(cx, mode) {
        return;
    }
    let panel = Panel::right("inspector").resizable(false).exact_size(style::side_width(ui));
    panel.frame(style::panel(cx.palette, size::MARGIN_HUGE, size::MARGIN_LARGE)).show(ui, |ui| {
        if mode == Mode::Sandbox && widgets::fold_button(ui, "Fold the details", 1.0).clicked() {
            cx.configure(|settings| settings.shows_inspector = false);
        }
        let is_making = mode == Mode::Sandbox && cx.get::<Maker>().0.is_some();
        if mode.has_controls() && !is_making {
            ui.columns_const(|[left, right]| {
                figure(left, "Generation", cx.board.grid().generation());
                figure(right, "Population", cx.board.grid().population());
            });
        }
        ui.spacing_mut().interact_size.y = size::TEXT_ROW_HEIGHT;
        match mode {
            Mode::Sandbox if cx.get::<Find>().is_open() => find::panel::show(ui, cx),
            Mode::Sandbox if cx.get::<Fitting>().is_open() => fit_panel::show(ui, cx),
            Mode::Sandbox if cx.get::<Solver>().is_open() => solver::panel::show(ui, cx),
            Mode::Sandbox if is_making => challenges::maker_panel::show(ui, cx),
            Mode::Sandbox => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| details(ui, cx));
            }
            Mode::Challenges => challenges::brief::show(ui, cx),
            Mode::Daily => daily::panel::show(ui, cx),
            Mode::Duel => duel::panel::show(ui, cx),
            Mode::Discover => discovery::shelf_panel::show(ui, cx),
        }
    });
}

fn details(ui: &mut Ui, cx: &Context) {
    analysis::details::show(ui, cx);
    posts::details::show(ui, cx);
    about(ui, cx);
}

fn figure(ui: &mut Ui, name: &str, value: u128) {
    ui.spacing_mut().item_spacing.y = size::GAP_TINY;
    ui.label(RichText::new(name).small().weak());
    let text = number_text::readable(value);
    let font_size =
        (ui.available_width() / (DIGIT_WIDTH * text.len() as f32)).min(LARGEST_FIGURE_TEXT).floor();
    let text = RichText::new(text).font(style::bold(font_size)).line_height(Some(FIGURE_LINE_HEIGHT));
    ui.add(Label::new(text).extend()).on_hover_text(number_text::grouped(value));
}

fn about(ui: &mut Ui, cx: &Context) {
    let info = cx.board.info();
    // Comments that hold labels are left out, since the board shows them.
    let mut lines = info.comments.iter().filter(|line| !line.starts_with("[[ LABEL")).peekable();
    if info.name.is_none() && info.author.is_none() && lines.peek().is_none() {
        return;
    }
    ui.separator();
    ui.heading(short_name(info.name.as_deref().unwrap_or("About this pattern")));
    if let Some(author) = &info.author {
        ui.label(short_name(author));
    }
    let characters = lines.flat_map(|line| line.chars().chain(['\n']));
    let comments: String = characters.take(MOST_COMMENT_CHARACTERS).collect();
    ui.add(Label::new(RichText::new(comments.trim()).small().weak()).selectable(true));
}
