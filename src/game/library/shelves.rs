//! The panel on the left: patterns to stamp or to open.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{FocusDirection, Frame, Key, RichText, ScrollArea, Ui, vec2};

use super::command::{LibraryCommand, SearchCalls};
use super::kept::KeptPatterns;
use super::kept_parts::KeptParts;
use super::part_details;
use crate::building::{Part, shelf_if_measured};
use crate::format::Pattern;
use crate::game::document::Ability;
use crate::game::editing::EditCommand;
use crate::game::panel::Context;
use crate::game::theme::thumbnail::Row;
use crate::game::theme::{size, widgets};
use crate::library::own::Kept;
use crate::library::{Category, Entry, entries, plain};
use crate::number_text;

/// Until it is opened, a shelf shows only its first few patterns.
const ON_A_CLOSED_SHELF: usize = 3;
const SHELF_CONTROL_HEIGHT: f32 = 22.0;
const PICTURE_SIZE: f32 = 46.0;

#[derive(Clone, Default)]
pub(super) struct LibraryForm {
    pub search: String,
    open_shelf: Option<&'static str>,
    /// The row whose details are shown.
    chosen: Option<String>,
    /// The name of the pattern that Enter has just asked for.
    entered: Option<String>,
}

pub fn show(ui: &mut Ui, cx: &Context) {
    widgets::with_form(ui, |ui, form: &mut LibraryForm| {
        ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_MEDIUM;
        let field =
            widgets::field(ui, "Search patterns", &mut form.search, "Search patterns", ui.available_width());
        let calls = cx.get::<SearchCalls>().0;
        if widgets::remember(ui.ctx(), "calls for the library", calls) != calls {
            field.request_focus();
        }
        if field.has_focus() && ui.input(|input| input.key_pressed(Key::ArrowDown)) {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::Down));
        }
        let is_entered = widgets::entered(&field) && !form.search.trim().is_empty();
        ui.spacing_mut().interact_size.y = SHELF_CONTROL_HEIGHT;
        ui.spacing_mut().item_spacing.y = size::GAP_TINY;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| shelves(ui, cx, form, is_entered));
    });
}

fn shelves(ui: &mut Ui, cx: &Context, form: &mut LibraryForm, is_entered: bool) {
    let words: Vec<String> = form.search.split_whitespace().map(plain).collect();
    let matches = |text: String| words.iter().all(|word| plain(&text).contains(word));
    let own: Vec<&Kept> =
        cx.get::<KeptPatterns>().patterns.iter().filter(|kept| matches(kept.name.clone())).collect();
    let describe = |entry: &Entry| {
        let finder = entry.finder.as_deref().unwrap_or_default();
        // A part is also found by what it does.
        let about = if entry.category == Category::Part { &entry.about } else { "" };
        format!("{} {} {} {finder} {about}", entry.name, entry.category.title(), entry.summary())
    };
    let found: Vec<&Entry> =
        entries().iter().filter(|entry| words.is_empty() || matches(describe(entry))).collect();
    // Enter takes the very name that was typed, or else the first that has the words, or else the first pattern.
    let names = own.iter().map(|kept| &kept.name).chain(found.iter().map(|entry| &entry.name));
    let rank = |name: &&String| (plain(name) != words.concat(), !matches((*name).clone()));
    form.entered = names.filter(|_| is_entered).min_by_key(rank).cloned();
    if !own.is_empty() {
        widgets::caption(ui, "Your patterns");
    } else if found.is_empty() {
        ui.add_space(size::GAP_LARGE);
        ui.weak("No pattern matches.");
    }
    for kept in own {
        row(ui, cx, form, &Listing::of_kept(kept, cx.get()));
    }
    for shelf in found.chunk_by(|a, b| a.category == b.category) {
        let title = shelf[0].category.title();
        let is_open = form.open_shelf == Some(title);
        let shown = if is_open || !words.is_empty() { shelf.len() } else { ON_A_CLOSED_SHELF };
        ui.add_space(size::GAP);
        ui.horizontal(|ui| {
            ui.label(widgets::caption_text(title));
            if words.is_empty() {
                let label = if is_open { "Fewer".into() } else { format!("All {}", shelf.len()) };
                widgets::from_right(ui, |ui| {
                    ui.spacing_mut().button_padding = vec2(size::PADDING_SMALL, size::GAP_TINY);
                    let label = RichText::new(label).small().color(cx.palette.alive);
                    if widgets::choice(ui, false, label).clicked() {
                        form.open_shelf = if is_open { None } else { Some(title) };
                    }
                });
            }
        });
        for entry in shelf.iter().take(shown) {
            row(ui, cx, form, &Listing::of_entry(entry));
        }
    }
}

/// What a row shows, and what it gives.
struct Listing<'a> {
    name: &'a str,
    detail: String,
    /// What is opened alone.
    pattern: Pattern,
    /// What is taken in hand.
    stamp: Pattern,
    part: Option<&'a Part>,
    /// Its file, if the player kept it.
    file: Option<&'a Path>,
}

impl<'a> Listing<'a> {
    fn of_entry(entry: &'a Entry) -> Self {
        let mut measured = shelf_if_measured().into_iter().flatten();
        let part = measured.find(|part| part.name.as_ref() == Some(&entry.name)).map(Arc::as_ref);
        Self {
            name: &entry.name,
            detail: entry.summary(),
            pattern: entry.pattern(),
            stamp: entry.stamp(),
            part,
            file: None,
        }
    }

    fn of_kept(kept: &'a Kept, parts: &'a KeptParts) -> Self {
        let measured = parts.of(&kept.file);
        let cells = || number_text::counted(kept.pattern.grid.population(), "cell");
        Self {
            name: &kept.name,
            detail: measured.map_or_else(cells, |measured| measured.summary.clone()),
            pattern: kept.pattern.clone(),
            stamp: kept.pattern.clone(),
            part: measured.map(|measured| measured.part.as_ref()),
            file: Some(&kept.file),
        }
    }
}

/// A click picks the pattern up, and shows what is known about it.
fn row(ui: &mut Ui, cx: &Context, form: &mut LibraryForm, listing: &Listing) {
    let Listing { name, detail, pattern, stamp, part, file } = listing;
    let key = &*file.map_or((*name).into(), Path::to_string_lossy);
    let is_chosen = form.chosen.as_deref() == Some(key);
    let row = Row { is_chosen, ..Row::of(&stamp.grid, name, detail, PICTURE_SIZE) }.show(ui, cx.palette);
    // A pattern that demonstrates another rule is opened alone, since it would not work under this one.
    let needs_its_rule = || {
        pattern.grid.rule() != cx.board.grid().rule()
            && cx.board.permissions().allows(Ability::ChangeRules)
            && crate::library::entry(key).is_some_and(|entry| entry.category == Category::OtherRule)
    };
    let is_taken = form.entered.take_if(|entered| entered == name).is_some() || row.clicked();
    if row.double_clicked() || is_taken && needs_its_rule() {
        cx.send(LibraryCommand::OpenAlone(Box::new(pattern.clone())));
    } else if is_taken {
        form.chosen = Some(key.into());
        cx.send(EditCommand::Hold(Box::new(stamp.clone())));
    }
    if !is_chosen {
        return;
    }
    Frame::new().inner_margin(vec2(size::MARGIN_SMALL, size::GAP)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = size::GAP;
        if let Some(about) = pattern.info.comments.first().filter(|line| !line.starts_with("[[")) {
            ui.label(RichText::new(about).small());
        }
        if let Some(part) = part {
            part_details::show(ui, cx, part);
        }
        if let Some(finder) = &pattern.info.author {
            ui.label(RichText::new(format!("Found by {finder}")).small().weak());
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = size::PADDING_COMPACT;
            let tip = "Open it on a board of its own. A double click does too.";
            cx.button(ui, "Open alone", tip, LibraryCommand::OpenAlone(Box::new(pattern.clone())));
            if let Some(file) = file {
                cx.button(
                    ui,
                    "Remove",
                    "Take it out of the library",
                    LibraryCommand::RemoveKept(file.into()),
                );
            }
        });
    });
}
