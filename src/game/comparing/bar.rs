//! The bar that chooses the other tab, and how it is compared.

use bevy_egui::egui::{Label, Panel, Ui};

use super::command::CompareCommand;
use super::state::{Comparing, Layout, Pair};
use crate::game::document::{Ability, TabContent, Tabs};
use crate::game::panel::Context;
use crate::game::theme::{size, style, widgets};
use crate::life::Grid;
use crate::number_text;

const DROPDOWN_WIDTH: f32 = 146.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    let comparing = cx.get::<Comparing>();
    let Some(pair) = comparing.pair.as_ref().filter(|_| cx.board.permissions().allows(Ability::Tabs)) else {
        return;
    };
    let frame = style::panel(cx.palette, size::MARGIN, size::MARGIN_SMALL);
    Panel::top("comparing").resizable(false).frame(frame).show(ui, |ui| {
        widgets::button_row(ui, |ui| {
            cx.wire(widgets::close_button(ui, "Stop comparing"), "Stop comparing", CompareCommand::Toggle);
            other_tab(ui, cx, pair);
            let mut choices = comparing.choices;
            for (layout, name) in
                [(Layout::Beside, "Beside"), (Layout::Below, "Below"), (Layout::Underneath, "Underneath")]
            {
                ui.selectable_value(&mut choices.layout, layout, name);
            }
            if choices.layout != Layout::Underneath {
                ui.toggle_value(&mut choices.links_views, "Link views");
            }
            ui.toggle_value(&mut choices.links_generations, "Link generations");
            ui.toggle_value(&mut choices.marks_differences, "Mark differences");
            let line_up = widgets::choice(ui, pair.shift.is_some(), "Line up");
            cx.wire(line_up, "Give both patterns the same top left corner", CompareCommand::LineUp);
            if choices != comparing.choices {
                cx.send(CompareCommand::Choose(choices));
            }
        });
        ui.spacing_mut().interact_size.y = size::TEXT_ROW_HEIGHT;
        ui.add(Label::new(verdict(pair, comparing.choices.links_generations)).truncate());
    });
}

fn other_tab(ui: &mut Ui, cx: &Context, pair: &Pair) {
    let tabs = cx.get::<Tabs>();
    let title = tabs.waiting(pair.other).map(|other| other.board.title()).unwrap_or_default();
    cx.dropdown(ui, "Other tab", &title, DROPDOWN_WIDTH, |ui| {
        for (number, (tab, content)) in (1..).zip(tabs.contents()) {
            let title = match content {
                TabContent::OnShow => continue,
                TabContent::Waiting(document) => document.board.title(),
                TabContent::Unread(unread) => unread.title.clone(),
            };
            cx.item_as(ui, &format!("{number}: {title}"), CompareCommand::With(tab));
        }
    });
}

fn verdict(pair: &Pair, links_generations: bool) -> String {
    if let Some((_, reason)) = &pair.failure {
        return format!("The other tab cannot be run so far: {reason}.");
    }
    let Some(differences) = &pair.differences else { return "Running the other tab…".into() };
    let [ours, theirs] = differences.between.map(|version| version.generation);
    match differences.cells.as_ref().map(Grid::population) {
        _ if links_generations && theirs < ours => "Running the other tab…".into(),
        _ if links_generations && theirs > ours && pair.job.is_none() => {
            format!("The other tab begins at generation {}.", number_text::grouped(theirs))
        }
        None => "The boards are too large to compare.".into(),
        Some(0) => "No cell differs.".into(),
        Some(1) => "1 cell differs.".into(),
        Some(count) => format!("{} differ.", number_text::counted(count, "cell")),
    }
}
