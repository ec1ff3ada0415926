//! The dialog for a pattern's name, author and comments.

use std::sync::Arc;

use bevy_egui::egui::{Id, Response, TextEdit, Ui};

use super::command::EditCommand;
use crate::format::Info;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::shortening::fits;
use crate::game::theme::widgets;

pub const DESCRIBE: Dialog = Dialog("Name, author and comments");
const WIDTH: f32 = 520.0;
const COMMENT_ROWS: usize = 8;
/// In characters.
const LONGEST_COMMENTS: usize = 200_000;

#[derive(Clone)]
enum FormText {
    Typed(String),
    /// One that is too long for a field, which stays as it is.
    Kept(Arc<str>),
}

impl FormText {
    fn new(text: String, longest: usize) -> Self {
        if fits(&text, longest) { Self::Typed(text) } else { Self::Kept(text.into()) }
    }

    fn text(&self) -> &str {
        match self {
            Self::Typed(text) => text,
            Self::Kept(text) => text,
        }
    }

    /// Shows its caption, and then the control that `field` makes, if it can have one.
    fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        field: impl FnOnce(&mut Ui, &mut String) -> Response,
    ) -> Option<Response> {
        widgets::caption(ui, name);
        match self {
            Self::Typed(text) => return Some(field(ui, text)),
            Self::Kept(text) if widgets::too_long_to_edit(ui, name, text) => {
                *self = Self::Typed(String::new());
            }
            Self::Kept(_) => {}
        }
        None
    }
}

#[derive(Clone)]
struct InfoForm {
    name: FormText,
    author: FormText,
    comments: FormText,
}

impl InfoForm {
    fn of(info: &Info) -> Self {
        let line =
            |text: &Option<String>| FormText::new(text.clone().unwrap_or_default(), widgets::LONGEST_FIELD);
        let comments = FormText::new(info.comments.join("\n"), LONGEST_COMMENTS);
        Self { name: line(&info.name), author: line(&info.author), comments }
    }

    fn info(&self) -> Info {
        let given = |entry: &FormText| {
            let text = entry.text().trim();
            if text.is_empty() { None } else { Some(text.to_owned()) }
        };
        let comments = self.comments.text().trim_end().lines().map(String::from).collect();
        Info { name: given(&self.name), author: given(&self.author), comments }
    }
}

pub fn show(ui: &Ui, cx: &Context) {
    let first = || InfoForm::of(cx.board.info());
    cx.form_dialog(ui, DESCRIBE, WIDTH, first, |ui, form| {
        let fields = [("Name", &mut form.name), ("Author", &mut form.author)].map(|(name, entry)| {
            entry.show(ui, name, |ui, text| widgets::field(ui, name, text, "", ui.available_width()))
        });
        if let Some(first_field) = fields.iter().flatten().next() {
            widgets::focus_by_default(first_field);
        }
        form.comments.show(ui, "Comments", comments_field);
        if ui.add(cx.primary("Apply")).clicked() || fields.iter().flatten().any(widgets::entered) {
            cx.send(EditCommand::Describe(Box::new(form.info())));
            cx.send(DialogCommand::Close);
        }
    });
}

fn comments_field(ui: &mut Ui, text: &mut String) -> Response {
    let edit = TextEdit::multiline(text).id(Id::new("Comments")).char_limit(LONGEST_COMMENTS);
    let field = ui.add(edit.desired_rows(COMMENT_ROWS).desired_width(ui.available_width()));
    ui.ctx().accesskit_node_builder(field.id, |node| node.set_label("Comments"));
    field
}
