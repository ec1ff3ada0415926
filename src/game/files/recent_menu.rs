//! The recent files, as a column of the File menu.

use std::path::Path;

use bevy_egui::egui::{Button, RichText, Ui, WidgetInfo, WidgetType};

use super::command::FileCommand;
use super::recent::GoneFiles;
use crate::game::panel::Context;
use crate::game::shortening::shortened;
use crate::game::theme::widgets;

/// In characters.
const LONGEST_FOLDER_NAME: usize = 16;

pub fn show(ui: &mut Ui, cx: &Context) {
    widgets::caption(ui, "Recent");
    for file in &cx.settings.recent_files {
        line(ui, cx, file);
    }
    ui.separator();
    cx.item(ui, FileCommand::ForgetRecent);
}

/// A file that has gone stays in the list, since its disk may come back.
fn line(ui: &mut Ui, cx: &Context, file: &Path) {
    let name = name_of(file);
    let is_gone = cx.get::<GoneFiles>().has(file);
    let text = if is_gone { RichText::new(&name).weak() } else { RichText::new(&name) };
    let folder = file.parent().map(name_of).unwrap_or_default();
    let remark = if is_gone { "gone".into() } else { shortened(&folder, LONGEST_FOLDER_NAME) };
    let path = file.display();
    let tip = if is_gone { format!("{path} is no longer there.") } else { path.to_string() };
    let button = ui.add(Button::new(text).truncate().shortcut_text(RichText::new(&remark).small()));
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name}, {remark}")));
    if cx.wire(button, &tip, FileCommand::Open(file.into())).clicked() {
        ui.close();
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
