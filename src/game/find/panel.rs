//! The panel for finding and replacing.

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, Vec2, WidgetInfo, WidgetType};

use super::command::{FindCommand, PatternSource};
use super::state::{Find, matches_in_words};
use crate::game::editing::Hand;
use crate::game::notices::capitalised;
use crate::game::panel::Context;
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::thumbnail::{self, Thumbnail};
use crate::game::theme::widgets;
use crate::life::Grid;
use crate::number_text;

const PICTURE_SIZE: f32 = 52.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    let find = cx.get::<Find>();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.heading("Find and replace");
            widgets::from_right(ui, |ui| {
                cx.wire(widgets::close_button(ui, "Close find and replace"), "", FindCommand::Close);
            });
        });
        pattern(ui, cx, find);
        matches(ui, cx, find);
        replacement(ui, cx, find);
    });
}

fn pattern(ui: &mut Ui, cx: &Context, find: &Find) {
    picture(ui, cx, find.query.pattern.as_ref(), "Select a pattern, or pick one up in the library.");
    sources(ui, cx, "Find", FindCommand::LookFor, |_| {});
    let mut likeness = find.query.likeness;
    widgets::checkbox(ui, &mut likeness.any_orientation, "In any orientation");
    widgets::checkbox(ui, &mut likeness.any_phase, "In any phase");
    if likeness != find.query.likeness {
        cx.send(FindCommand::SetLikeness(likeness));
    }
    let mut is_within = find.query.within.is_some();
    ui.add_enabled_ui(is_within || cx.board.selection().is_some(), |ui| {
        widgets::checkbox(ui, &mut is_within, "Only within the selection");
    });
    if is_within != find.query.within.is_some() {
        cx.send(FindCommand::KeepToSelection(is_within));
    }
}

fn matches(ui: &mut Ui, cx: &Context, find: &Find) {
    let words = match (&find.outcome, find.current) {
        _ if find.query.pattern.is_none() => "Nothing to find yet.".into(),
        _ if cx.playback.is_running() => "Stop the board to find it.".into(),
        (None, _) => "Looking…".into(),
        (Some(Err(error)), _) => capitalised(format!("{error}.")),
        (Some(Ok(found)), None) => matches_in_words(found.matches.len()),
        (Some(Ok(found)), Some(place)) => {
            format!(
                "{} of {}",
                number_text::grouped(place as u128 + 1),
                matches_in_words(found.matches.len())
            )
        }
    };
    cx.note(ui, &words);
    widgets::button_row(ui, |ui| {
        cx.action(ui, FindCommand::Step(-1));
        cx.action(ui, FindCommand::Step(1));
    });
}

fn replacement(ui: &mut Ui, cx: &Context, find: &Find) {
    let cells = find.query.replacement.as_ref();
    widgets::caption(ui, "Replace with");
    picture(ui, cx, cells, "Nothing, which deletes them.");
    sources(
        ui,
        cx,
        "Replace with",
        |source| FindCommand::ReplaceWith(Some(source)),
        |ui| {
            if cells.is_some() {
                cx.button(ui, "Nothing", "Delete the matches", FindCommand::ReplaceWith(None));
            }
        },
    );
    if cells.is_some() {
        ui.label(
            RichText::new("Its middle goes on the pattern's. Step to a match to see it, and move it:")
                .small()
                .weak(),
        );
        widgets::button_row(ui, |ui| arrows(ui, cx));
    }
    let verb = if cells.is_some() { "Replace" } else { "Delete" };
    let has_matches = find.has_matches(cx.board) && find.replacing.is_none();
    widgets::button_row(ui, |ui| {
        cx.wire(cx.primary_if(ui, has_matches, &format!("{verb} all")), "", FindCommand::ReplaceAll);
        let one =
            ui.add_enabled(has_matches && find.current.is_some(), Button::new(format!("{verb} this one")));
        cx.wire(one, "", FindCommand::ReplaceOne);
    });
}

fn picture(ui: &mut Ui, cx: &Context, cells: Option<&Grid>, otherwise: &str) {
    let Some(cells) = cells else {
        ui.label(RichText::new(otherwise).small().weak());
        return;
    };
    ui.horizontal(|ui| {
        let frame = widgets::reserve(ui, Vec2::splat(PICTURE_SIZE));
        thumbnail::paint(ui, cx.palette, frame, |dots| Thumbnail::of(cells, dots));
        ui.weak(number_text::counted(cells.population(), "cell"));
    });
}

/// A button for each place that a pattern can be taken from now.
fn sources(
    ui: &mut Ui,
    cx: &Context,
    purpose: &str,
    command: fn(PatternSource) -> FindCommand,
    more: impl FnOnce(&mut Ui),
) {
    let own = if cx.get::<Hand>().is_holding() {
        ("The pattern in hand", PatternSource::Hand, true)
    } else {
        ("The selection", PatternSource::Selection, cx.board.selection().is_some())
    };
    widgets::button_row(ui, |ui| {
        for (label, source, is_enabled) in [own, ("The clipboard", PatternSource::Clipboard, true)] {
            let button = ui.add_enabled(is_enabled, Button::new(label));
            let name = format!("{purpose} {}", label.to_lowercase());
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_enabled, &name));
            cx.wire(button, &name, command(source));
        }
        more(ui);
    });
}

fn arrows(ui: &mut Ui, cx: &Context) {
    for (icon, name, dx, dy) in [
        (icons::ARROW_LEFT, "Move it left", -1, 0),
        (icons::ARROW_RIGHT, "Move it right", 1, 0),
        (icons::ARROW_UP, "Move it up", 0, -1),
        (icons::ARROW_DOWN, "Move it down", 0, 1),
    ] {
        let button = ui.add(Button::new(Caption { icon, label: "" }.atoms()).gap(0.0));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        cx.wire(button, "As the pattern is shown above", FindCommand::Shift(dx, dy));
    }
}
