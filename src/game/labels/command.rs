//! Commands that change labels. Each change is a step to undo.

use bevy::prelude::*;

use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::{Ability, Editor};
use crate::life::Point;

pub(super) const WRITE: Dialog = Dialog("Label");

/// What a player can do with labels. A label is known by its place among the board's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabelCommand {
    /// Ask for the text of a new label on this cell.
    Begin(Point),
    /// Ask for another text for this label.
    Open(usize),
    /// Give the label that was asked about this text. With none it is removed.
    Write(String),
    /// Move this label by so many cells to the right and down.
    Move(usize, i64, i64),
}

/// The label that the dialog asks about.
#[derive(Resource, Clone, Copy, Default)]
pub enum LabelInDialog {
    #[default]
    None,
    New(Point),
    Existing(usize),
}

pub fn handle(
    In(command): In<LabelCommand>,
    mut editor: Editor,
    mut in_dialog: ResMut<LabelInDialog>,
    mut dialog: ResMut<OpenDialog>,
) {
    if !editor.board.permissions().allows(Ability::Building) {
        return editor.notices.tell("Labels are for the sandbox.");
    }
    let mut info = editor.board.info().clone();
    let origin = editor.board.label_origin();
    match command {
        LabelCommand::Begin(cell) => {
            *in_dialog = LabelInDialog::New(cell);
            dialog.0 = Some(WRITE);
        }
        LabelCommand::Open(index) => {
            *in_dialog = LabelInDialog::Existing(index);
            dialog.0 = Some(WRITE);
        }
        LabelCommand::Move(index, dx, dy) => info.move_labels(&[(index, Point::new(dx, dy))]),
        LabelCommand::Write(text) => match (std::mem::take(&mut *in_dialog), text.trim()) {
            (LabelInDialog::None, _) | (LabelInDialog::New(_), "") => {}
            (LabelInDialog::New(cell), text) => {
                let from_origin =
                    Point::new(cell.x.saturating_sub(origin.x), cell.y.saturating_sub(origin.y));
                info.add_label(from_origin, editor.view.cell_size(), text);
            }
            (LabelInDialog::Existing(index), "") => info.remove_labels([index]),
            (LabelInDialog::Existing(index), text) => info.reword_label(index, text),
        },
    }
    editor.describe(info);
}
