//! What a script asks, and what Petri asks on its behalf.

use std::path::Path;
use std::time::Instant;

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::choosing::{ANSWER_FILE, ANSWER_FOLDER, ANSWER_NEW_FILE, QUESTION};
use super::command::ScriptCommand;
use super::state::Scripts;
use crate::game::panel::Context;
use crate::game::picker::{Picker, PickerCommand};
use crate::game::shortening::{short_name, shortened};
use crate::game::theme::{size, style, widgets};
use crate::script::{FileQuestion, Question};

const WIDTH: f32 = 520.0;
const TALLEST_MESSAGE: f32 = 240.0;
/// In characters.
const LONGEST_MESSAGE: usize = 20_000;

/// What is being typed, and for which question of which run.
#[derive(Clone, Default)]
struct Form(Option<((Instant, u64), String)>);

pub fn show(ui: &Ui, cx: &Context) {
    let Some(run) = &cx.get::<Scripts>().run else { return };
    let Some(question) = &run.question else { return };
    let key = (run.began, run.questions);
    // Closing it may end the script, which a stray click must not do.
    cx.firm_dialog(ui, QUESTION, WIDTH, |ui| {
        ui.label(RichText::new(&run.title).small().weak());
        widgets::with_form(ui, |ui, form: &mut Form| {
            form.0.take_if(|(asked, _)| *asked != key);
            let (_, typed) = form.0.get_or_insert_with(|| (key, first_text(question)));
            // With ids of their own, the buttons of one question never pass the focus to those of the next.
            ui.push_id(run.questions, |ui| fields(ui, cx, question, typed));
        });
    });
}

fn first_text(question: &Question) -> String {
    match question {
        Question::Text { initial, .. } => initial.clone(),
        Question::File(file) => file.folder.join(&file.name).to_string_lossy().into_owned(),
        _ => String::new(),
    }
}

fn answer(text: &str) -> ScriptCommand {
    ScriptCommand::Answer(Some(text.into()))
}

fn fields(ui: &mut Ui, cx: &Context, question: &Question, typed: &mut String) {
    match question {
        Question::Note { message, is_warning, .. } => {
            words(ui, if *is_warning { "Warning" } else { "" }, message);
            buttons(ui, cx, |ui| {
                widgets::focus_by_default(&cx.wire(ui.add(cx.primary("OK")), "", answer("")));
            });
        }
        Question::Text { title, prompt, .. } => {
            words(ui, title, prompt);
            let field = widgets::field(ui, "Answer", typed, "", ui.available_width());
            widgets::focus_by_default(&field);
            buttons(ui, cx, |ui| {
                if ui.add(cx.primary("OK")).clicked() || widgets::entered(&field) {
                    cx.send(answer(typed));
                }
            });
        }
        Question::Choice { title, message, labels } => {
            words(ui, title, message);
            buttons(ui, cx, |ui| {
                for (place, label) in labels.iter().enumerate() {
                    let button = cx.button(ui, &short_name(label), "", answer(label));
                    if place == 0 {
                        widgets::focus_by_default(&button);
                    }
                }
            });
        }
        Question::File(file) => path_fields(ui, cx, file, typed),
        Question::Permission { deed, subject, labels } => {
            widgets::fault(ui, format!("The script wants to {deed}. Allow it only if you expected that."));
            // It is never shortened, since the end could be what matters.
            scrolling(
                ui,
                RichText::new(subject.replace(|it: char| it.is_control() && it != '\n', " ")).monospace(),
            );
            buttons(ui, cx, |ui| {
                widgets::focus_by_default(&cx.wire(
                    ui.add(cx.primary("Refuse")),
                    "",
                    ScriptCommand::Answer(None),
                ));
                for label in labels {
                    cx.button(ui, label, "", answer(label));
                }
            });
        }
    }
}

fn words(ui: &mut Ui, title: &str, message: &str) {
    if !title.is_empty() {
        ui.label(RichText::new(shortened(title, LONGEST_MESSAGE / 100)).font(style::bold(size::TEXT_BODY)));
    }
    let lines: Vec<String> = message.trim().lines().map(|line| shortened(line, LONGEST_MESSAGE)).collect();
    scrolling(ui, RichText::new(lines.join("\n").chars().take(LONGEST_MESSAGE).collect::<String>()));
}

fn scrolling(ui: &mut Ui, text: RichText) {
    ScrollArea::vertical().max_height(TALLEST_MESSAGE).auto_shrink([false, true]).show(ui, |ui| {
        ui.add(Label::new(text).wrap());
        widgets::scroll_by_keys(ui);
    });
}

fn buttons(ui: &mut Ui, cx: &Context, own: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        own(ui);
        cx.button(ui, "Stop the script", "", ScriptCommand::Stop);
    });
}

/// The script suggests the path, so Enter alone never agrees to it.
fn path_fields(ui: &mut Ui, cx: &Context, question: &FileQuestion, typed: &mut String) {
    let (purpose, advice) = match (question.wants_folder, question.is_for_saving) {
        (true, _) => (ANSWER_FOLDER, "The script may then read and change all that is in the folder."),
        (false, true) => (ANSWER_NEW_FILE, "The script may then write this file."),
        (false, false) => (ANSWER_FILE, "The script may then read this file."),
    };
    words(ui, &question.title, advice);
    let field = widgets::field(ui, "Path", typed, "The path", ui.available_width());
    widgets::focus_by_default(&field);
    let is_typed = Path::new(typed) != question.folder.join(&question.name);
    let path = question.folder.join(Path::new(typed.trim()));
    let replaces = purpose == ANSWER_NEW_FILE && path.is_file();
    if replaces {
        widgets::fault(ui, "A file of this name is already there.");
    }
    let is_complete = path.is_dir() == question.wants_folder && (question.is_for_saving || path.exists());
    buttons(ui, cx, |ui| {
        let button = cx.primary_if(ui, is_complete, if replaces { "Replace" } else { "Choose" });
        if is_complete && (button.clicked() || widgets::entered(&field) && is_typed && !replaces) {
            cx.send(answer(&path.to_string_lossy()));
        }
        if !cx.get::<Picker>().lacks_dialog {
            cx.button(ui, "Browse…", "", PickerCommand::Ask(purpose));
        }
        cx.button(ui, "Cancel", "", ScriptCommand::Answer(None));
    });
}
