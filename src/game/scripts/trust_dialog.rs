//! Shows a script before it first runs, and asks.

use bevy_egui::egui::{Frame, Label, RichText, ScrollArea, TextStyle, Ui};

use super::choosing::TRUST;
use super::command::ScriptCommand;
use super::state::Scripts;
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::shortening::shortened;
use crate::game::theme::{size, widgets};
use crate::script::Language;

const WIDTH: f32 = 720.0;
const TALLEST_TEXT: f32 = 380.0;
/// The height of the window that the rest of the dialog needs.
const RESERVED_HEIGHT: f32 = 290.0;
/// In characters. A longer line goes on in the next row, so that nothing can hide beyond the edge.
const ROW_LENGTH: usize = 88;
const LONGEST_PATH: usize = 200;

const ABOUT_LUA: &str = "It can change your boards, use the clipboard, and read and write files beside it and in the scripts' own folders. \
    Petri asks you again before it starts a program or touches any other file.";
const ABOUT_PYTHON: &str = "Python cannot be confined. This script can do all that you can on this computer: read, \
    change and delete any of your files, start programs and use the network. Run it only if you trust whoever wrote it.";

/// Where each row of the text on show starts, and where the last ends.
#[derive(Clone, Default)]
struct Rows(std::sync::Arc<[usize]>);

fn rows_of(text: &str) -> Rows {
    let mut starts = vec![0];
    let mut length = 0;
    for (place, character) in text.char_indices() {
        length += if character == '\t' { 4 } else { 1 };
        if character == '\n' || length >= ROW_LENGTH {
            starts.push(place + character.len_utf8());
            length = 0;
        }
    }
    starts.push(text.len());
    Rows(starts.into())
}

pub fn show(ui: &Ui, cx: &Context) {
    let script = cx.get::<Scripts>().offered();
    let text = script.map_or("", |script| &script.text);
    cx.form_dialog(
        ui,
        TRUST,
        WIDTH,
        || rows_of(text),
        |ui, rows| {
            let Some(script) = script else { return };
            let source =
                script.file.as_ref().map_or("From the clipboard".into(), |file| file.to_string_lossy());
            ui.label(RichText::new(shortened(&source, LONGEST_PATH)).small().weak());
            listing(ui, cx, text, rows);
            match script.language {
                Language::Lua => cx.note(ui, ABOUT_LUA),
                Language::Python => {
                    let warning = RichText::new(ABOUT_PYTHON).color(cx.palette.warning_inks().0);
                    widgets::announced(&ui.label(warning));
                }
            }
            ui.horizontal(|ui| {
                cx.wire(ui.add(cx.primary("Run it")), "", ScriptCommand::Agree);
                cx.button(ui, "Do not run it", "", DialogCommand::Close);
            });
        },
    );
}

fn listing(ui: &mut Ui, cx: &Context, text: &str, Rows(starts): &Rows) {
    let height = (ui.ctx().content_rect().height() - RESERVED_HEIGHT).min(TALLEST_TEXT);
    let frame = Frame::new().fill(cx.palette.board.into()).corner_radius(size::RADIUS);
    frame.inner_margin(size::MARGIN).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        let area = ScrollArea::both().id_salt("script").max_height(height).auto_shrink([false, true]);
        area.show_rows(ui, row_height, starts.len() - 1, |ui, shown| {
            for row in shown {
                let line = text.get(starts[row]..starts[row + 1]).unwrap_or_default();
                let line = line.replace('\t', "    ").replace(char::is_control, " ");
                ui.add(Label::new(RichText::new(line).monospace()).extend());
            }
            widgets::scroll_by_keys(ui);
        });
    });
}
