//! The list of earlier boards.

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui, Vec2, vec2};

use super::command::{AutosaveCommand, EARLIER, EarlierBoards};
use super::earlier::EarlierBoard;
use crate::game::panel::Context;
use crate::game::theme::{size, thumbnail, widgets};
use crate::number_text;

const WIDTH: f32 = 560.0;
const KEEP_WIDTH: f32 = 116.0;
const PICTURE_SIZE: f32 = 56.0;

/// The boards whose deletion waits to be confirmed.
#[derive(Clone, Default, PartialEq)]
enum ToDelete {
    #[default]
    None,
    One(Box<EarlierBoard>),
    All,
}

pub fn show(ui: &mut Ui, cx: &Context) {
    widgets::with_form(ui, |ui, kept: &mut ToDelete| {
        // Closing the dialog forgets the question.
        let mut to_delete = std::mem::take(kept);
        cx.dialog(ui, EARLIER, WIDTH, |ui| match cx.get::<EarlierBoards>().list.as_deref() {
            None => {
                ui.weak("Reading the list…");
            }
            Some([]) => {
                ui.weak("There are none. A board that is closed or cleared unsaved is kept here.");
            }
            Some(boards) => {
                ui.horizontal(|ui| heading(ui, cx, boards, &mut to_delete));
                for board in boards {
                    ui.horizontal(|ui| row(ui, cx, board, &mut to_delete));
                }
                *kept = to_delete;
            }
        });
    });
}

fn heading(ui: &mut Ui, cx: &Context, boards: &[EarlierBoard], to_delete: &mut ToDelete) {
    if *to_delete == ToDelete::All {
        ui.label(format!("Delete {} for good?", number_text::counted(boards.len() as u128, "board")));
        widgets::from_right(ui, |ui| confirm(ui, cx, "them", boards, to_delete));
    } else {
        ui.weak("These were closed or cleared unsaved, the latest first.");
        widgets::from_right(ui, |ui| {
            if ui.button("Clear the list…").clicked() {
                *to_delete = ToDelete::All;
            }
        });
    }
}

/// The Keep button takes the place of the one that asked, so that a double click deletes nothing.
fn confirm(ui: &mut Ui, cx: &Context, pronoun: &str, boards: &[EarlierBoard], to_delete: &mut ToDelete) {
    let keep = ui.add(Button::new(format!("Keep {pronoun}")).min_size(vec2(KEEP_WIDTH, 0.0)));
    let is_confirmed = ui.button(format!("Delete {pronoun}")).clicked();
    if is_confirmed {
        cx.send(AutosaveCommand::Discard(boards.to_vec()));
    }
    if is_confirmed || keep.clicked() {
        *to_delete = ToDelete::None;
    }
}

fn row(ui: &mut Ui, cx: &Context, board: &EarlierBoard, to_delete: &mut ToDelete) {
    let frame = widgets::reserve(ui, Vec2::splat(PICTURE_SIZE));
    if ui.is_rect_visible(frame) {
        thumbnail::paint(ui, cx.palette, frame, |_| board.thumbnail());
    }
    widgets::from_right(ui, |ui| {
        ui.add_space(size::GAP);
        if matches!(to_delete, ToDelete::One(asked) if **asked == *board) {
            confirm(ui, cx, "it", std::slice::from_ref(board), to_delete);
        } else {
            if ui.button("Discard…").on_hover_text("Delete this board for good").clicked() {
                *to_delete = ToDelete::One(Box::new(board.clone()));
            }
            if ui.add(cx.primary("Open")).clicked() {
                cx.send(AutosaveCommand::Reopen(Box::new(board.clone())));
            }
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(size::GAP_LARGE);
            ui.add(Label::new(board.title()).truncate());
            let date = jiff::ZonedDateTime::try_from(board.closed)
                .map(|time| time.strftime("%-d %B %Y, %H:%M").to_string());
            let detail =
                format!("{} · {}", number_text::counted(board.population, "cell"), date.unwrap_or_default());
            ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
        });
    });
}
