//! The list of a folder's files. Only the rows in view are laid out, and only they get pictures.

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::command::{BROWSE, BrowseCommand};
use super::listing::MOST_ENTRIES;
use super::state::Browser;
use crate::game::notices::capitalised;
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::theme::thumbnail::{Row, RowPicture, Thumbnail};
use crate::game::theme::{size, widgets};
use crate::number_text;

const PICTURE_SIZE: f32 = 46.0;
const ROW_HEIGHT: f32 = PICTURE_SIZE + 2.0 * size::MARGIN_TINY;

/// The choice between the library's own patterns and a folder.
pub fn switch(ui: &mut Ui, cx: &Context) {
    let is_shown = cx.get::<Browser>().is_shown();
    widgets::button_row(ui, |ui| {
        cx.wire(
            widgets::choice(ui, !is_shown, "Patterns"),
            "The built-in patterns, and yours",
            BrowseCommand::Hide,
        );
        cx.action_choice(ui, is_shown, BrowseCommand::Show);
    });
}

pub fn show(ui: &mut Ui, cx: &Context) {
    let browser = cx.get::<Browser>();
    let Some(folder) = &browser.folder else { return };
    let name = folder.file_name().map_or(folder.display().to_string(), |name| name.display().to_string());
    let count = number_text::counted(browser.listing.files.len() as u128, "file");
    let title = if browser.is_listing() { format!("{name}: listing…") } else { format!("{name}: {count}") };
    ui.add(Label::new(title).truncate()).on_hover_text(folder.display().to_string());
    widgets::button_row(ui, |ui| {
        cx.button(ui, "Another…", "Browse another folder", PickerCommand::Ask(BROWSE));
        cx.action(ui, BrowseCommand::Step(-1));
        cx.action(ui, BrowseCommand::Step(1));
    });
    ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_MEDIUM;
    search(ui, cx, browser);
    if let Some(fault) = &browser.fault {
        widgets::fault(ui, fault);
    } else if browser.listing.is_cut_short {
        let limit = number_text::grouped(MOST_ENTRIES as u128);
        widgets::fault(ui, format!("Only the first {limit} files and folders were looked at."));
    } else if !browser.has_files() && !browser.is_listing() {
        ui.label(RichText::new("No pattern file is here.").weak());
    }
    rows(ui, cx, browser);
}

fn search(ui: &mut Ui, cx: &Context, browser: &Browser) {
    let mut text = browser.search.clone();
    let field = widgets::field(ui, "Search files", &mut text, "Search files", ui.available_width());
    if text != browser.search {
        cx.send(BrowseCommand::Search(text));
    }
    if let Some(&first) = browser.matching.first().filter(|_| widgets::entered(&field)) {
        cx.send(BrowseCommand::Open(first));
    }
}

fn rows(ui: &mut Ui, cx: &Context, browser: &Browser) {
    ui.spacing_mut().item_spacing.y = size::GAP_TINY;
    let mut area = ScrollArea::vertical().auto_shrink(false).id_salt((&browser.folder, &browser.search));
    // A key may have stepped to a row that is out of view.
    let has_stepped = widgets::remember(ui.ctx(), "browsed file", browser.current) != browser.current;
    if has_stepped
        && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
        && let Some(Ok(index)) = browser.current.map(|place| browser.matching.binary_search(&place))
    {
        let above = index as f32 * (ROW_HEIGHT + size::GAP_TINY) - (ui.available_height() - ROW_HEIGHT) / 2.0;
        area = area.vertical_scroll_offset(above.max(0.0));
    }
    area.show_rows(ui, ROW_HEIGHT, browser.matching.len(), |ui, in_view| {
        let places = &browser.matching[in_view];
        if !places.iter().all(|&place| browser.is_pictured(place)) {
            let dots = (PICTURE_SIZE - 2.0 * size::MARGIN_SMALL) * ui.pixels_per_point();
            cx.send(BrowseCommand::Picture(places.to_vec(), dots));
        }
        for &place in places {
            ui.push_id(place, |ui| row(ui, cx, browser, place));
        }
    });
}

fn row(ui: &mut Ui, cx: &Context, browser: &Browser, place: usize) {
    let file = &browser.listing.files[place];
    let blank = Thumbnail::default();
    let (thumbnail, about) = match browser.pictures.get(&place) {
        Some(Ok((thumbnail, population))) => (thumbnail, number_text::counted(*population, "cell")),
        Some(Err(fault)) => (&blank, capitalised(fault.clone())),
        None => (&blank, String::new()),
    };
    let row = Row {
        picture: RowPicture::Made(thumbnail),
        name: &file.name,
        detail: if file.folders.is_empty() { &about } else { &file.folders },
        tally: "",
        picture_size: PICTURE_SIZE,
        is_chosen: browser.current == Some(place),
    };
    let row = row.show(ui, cx.palette);
    if row.double_clicked() {
        cx.send(BrowseCommand::KeepTab);
    } else if row.clicked() {
        cx.send(BrowseCommand::Open(place));
    }
    row.on_hover_text(format!("{}\n{about}\nA double click keeps its tab.", file.name));
}
