//! The list of what is on the board.

use bevy_egui::egui::{RichText, Ui};

use super::live_census::{LiveCensus, ObjectGroup};
use crate::analysis::AnalysisError;
use crate::game::camera::ViewCommand;
use crate::game::panel::Context;
use crate::game::theme::thumbnail::Row;
use crate::game::theme::{size, widgets};
use crate::number_text;

const MOST_ROWS: usize = 40;
const PICTURE_SIZE: f32 = 34.0;
/// Going to an object zooms in to this many pixels to a cell, if the object then fits.
const CLOSE_UP_CELL_SIZE: f64 = 12.0;

/// The object that the list last went to, so that another click on its row goes to the next one.
#[derive(Clone, Default)]
struct LastVisited {
    title: String,
    index: usize,
}

pub fn show(ui: &mut Ui, cx: &Context) {
    ui.scope(|ui| widgets::with_form(ui, |ui, last_visited| list(ui, cx, last_visited)));
}

fn list(ui: &mut Ui, cx: &Context, last_visited: &mut LastVisited) {
    ui.heading("On the board");
    let count = match cx.get::<LiveCensus>().count() {
        None => return,
        Some(Ok(count)) => count,
        Some(Err(AnalysisError::Interrupted)) => {
            return note(ui, "A board this large is counted when it stops.");
        }
        Some(Err(AnalysisError::TooLarge)) => {
            return note(ui, "The board is too large to count: the limit is 500,000 cells.");
        }
        Some(Err(error)) => return note(ui, &format!("No list: {error}.")),
    };
    // The line keeps its room, so that the list does not jump while the board runs.
    let is_behind = count.generation != cx.board.grid().generation();
    let when = if is_behind { "As it was at" } else { "At" };
    note(ui, &format!("{when} generation {}", number_text::readable(count.generation)));
    ui.spacing_mut().item_spacing.y = size::GAP_HAIRLINE;
    for group in count.groups.iter().take(MOST_ROWS) {
        let tally = number_text::grouped(group.members.len() as u128);
        let row = Row { tally: &tally, ..Row::of(&group.picture, &group.title, "", PICTURE_SIZE) };
        let tip = format!("{}\nClick to go to one", group.members[0].apgcode().unwrap_or(&group.title));
        if row.show(ui, cx.palette).on_hover_text(tip).clicked() {
            let index = if last_visited.title == group.title { last_visited.index + 1 } else { 0 };
            *last_visited = LastVisited { title: group.title.clone(), index };
            go_to(cx, group, index);
        }
    }
    ui.add_space(size::GAP_SMALL);
    if count.groups.len() > MOST_ROWS {
        let left_out = count.groups.len() - MOST_ROWS;
        note(ui, &format!("And {}.", number_text::counted(left_out as u128, "rarer kind")));
    }
    if count.unnamed_cells > 0 {
        let cells = number_text::counted(count.unnamed_cells as u128, "cell");
        note(ui, &format!("{cells} not part of any object"));
    } else if count.groups.is_empty() {
        note(ui, "Nothing.");
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

fn go_to(cx: &Context, group: &ObjectGroup, index: usize) {
    let area = group.members[index % group.members.len()].area_on(cx.board.grid());
    let visible = cx.view.visible();
    let room = cx.view.cell_size() * visible.width().min(visible.height()) as f64;
    // The object takes at most half of the view.
    let largest_cell_size = room / (2 * area.longer_side()) as f64;
    let close_up = cx.view.cell_size().max(CLOSE_UP_CELL_SIZE);
    cx.send(ViewCommand::Look { at: area.centre(), cell_size: close_up.min(largest_cell_size.max(1.0)) });
}
