//! The panel of Find a fit: the outcome to look for, and the placements that have it.

use bevy_egui::egui::{
    Label, ProgressBar, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
};

use super::command::ForesightCommand;
use super::fitting::{FitGroup, FitResults, Fitting};
use crate::analysis::Kind;
use crate::foresight::{Heading, Wanted};
use crate::game::analysis::LiveCensus;
use crate::game::panel::Context;
use crate::game::theme::{size, thumbnail, widgets};
use crate::library::{self, Category};
use crate::life::{Grid, Lattice, Rect, Rule};
use crate::number_text;

const THUMBNAIL: f32 = 52.0;
const PROGRESS_HEIGHT: f32 = 6.0;
/// One of the library's objects that can be asked for has at most this period.
const LONGEST_PERIOD: u64 = 64;
const HEADINGS: [(&str, Heading); 8] = [
    ("Up and left", Heading(-1, -1)),
    ("Up and right", Heading(1, -1)),
    ("Down and left", Heading(-1, 1)),
    ("Down and right", Heading(1, 1)),
    ("Up", Heading(0, -1)),
    ("Down", Heading(0, 1)),
    ("Left", Heading(-1, 0)),
    ("Right", Heading(1, 0)),
];
/// Where each of those points on hexagons, whose columns slant.
const HEXAGONAL_HEADINGS: [&str; 8] = [
    "Up, or up and left",
    "Right and a little up",
    "Left and a little down",
    "Down, or down and right",
    "Up and right",
    "Down and left",
    "Left",
    "Right",
];

/// A [`Wanted`] without its object or heading.
#[derive(Clone, Copy, Default, PartialEq)]
enum WantedKind {
    #[default]
    Vanishes,
    Eats,
    Turns,
    Catalyses,
    Leaves,
    Sends,
    LastsLongest,
}

/// Each outcome, with its label and its tooltip.
const OUTCOMES: [(WantedKind, &str, &str); 7] = [
    (WantedKind::Vanishes, "Everything vanishes", "No cell is left"),
    (
        WantedKind::Eats,
        "The spaceship is eaten",
        "All that stands still survives, and a spaceship or a gun's whole stream is gone",
    ),
    (
        WantedKind::Turns,
        "The spaceship is turned",
        "All that stands still survives, and a spaceship or a gun's whole stream flies another way",
    ),
    (WantedKind::Catalyses, "It acts as a catalyst", "It changes what happens, and comes back whole"),
    (WantedKind::Leaves, "An object is left", "One that was not there before, perhaps among others"),
    (WantedKind::Sends, "A spaceship leaves", "One that was not there before"),
    (WantedKind::LastsLongest, "It lasts longest", "It settles as late as possible"),
];

#[derive(Clone, Default)]
struct FitForm {
    outcome: WantedKind,
    /// Indices among [`objects`] and [`HEADINGS`].
    object: usize,
    heading: usize,
}

/// An object that can be asked for.
struct ObjectChoice<'a> {
    name: &'a str,
    cells: &'a Grid,
}

/// The library's objects, with still lifes first. Those are Life's, so under another rule the board's own go before them.
fn objects<'a>(cx: &Context<'a>) -> Vec<ObjectChoice<'a>> {
    let mut choices = Vec::new();
    if cx.board.grid().rule().without_marks() != Rule::LIFE
        && let Some(Ok(count)) = cx.get::<LiveCensus>().count()
    {
        let groups = count.groups.iter().filter(|group| group.members[0].kind() != Kind::Gun);
        choices.extend(groups.map(|group| ObjectChoice { name: &group.title, cells: &group.picture }));
    }
    for category in [Category::StillLife, Category::Part, Category::Oscillator, Category::Spaceship] {
        let entries = library::entries().iter().filter(|entry| entry.category == category);
        let short = entries.filter(|entry| entry.period.is_some_and(|period| period <= LONGEST_PERIOD));
        choices.extend(short.map(|entry| ObjectChoice { name: &entry.name, cells: &entry.grid }));
    }
    choices
}

impl FitForm {
    fn wanted(&self, cx: &Context) -> Wanted {
        match self.outcome {
            WantedKind::Vanishes => Wanted::Vanishes,
            WantedKind::Eats => Wanted::Eats,
            WantedKind::Turns => Wanted::Turns,
            WantedKind::Catalyses => Wanted::Catalyses,
            WantedKind::Leaves => Wanted::Leaves(objects(cx)[self.object].cells.clone()),
            WantedKind::Sends => Wanted::Sends(HEADINGS[self.heading].1),
            WantedKind::LastsLongest => Wanted::LastsLongest,
        }
    }
}

pub fn show(ui: &mut Ui, cx: &Context) {
    let fitting = cx.get::<Fitting>();
    let Some(open) = &fitting.0 else { return };
    ui.separator();
    ui.horizontal(|ui| {
        ui.heading("Find a fit");
        widgets::from_right(ui, |ui| {
            cx.button(ui, "Close", "Esc does too", ForesightCommand::CloseFit);
        });
    });
    let mut pointed = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(match cx.board.selection() {
            None => RichText::new("Drag over the part of the board where it may go."),
            Some(area) => RichText::new(format!(
                "Anywhere in the {} × {} cells that are marked, so that:",
                area.width(),
                area.height()
            ))
            .weak(),
        });
        widgets::with_form(ui, |ui, form| choices(ui, cx, form));
        if let Some(results) = &open.results {
            status(ui, results, fitting.is_searching());
            for group in &results.groups {
                let pointed_in_group = placements(ui, cx, group, results.area);
                pointed = pointed.or(pointed_in_group);
            }
        }
    });
    if pointed != fitting.previewed() {
        cx.send(ForesightCommand::Preview(pointed.cloned().map(Box::new)));
    }
}

fn choices(ui: &mut Ui, cx: &Context, form: &mut FitForm) {
    for (outcome, label, tip) in OUTCOMES {
        ui.selectable_value(&mut form.outcome, outcome, label).on_hover_text(tip);
    }
    match form.outcome {
        WantedKind::Leaves => {
            let names: Vec<&str> = objects(cx).iter().map(|choice| choice.name).collect();
            // The list is shorter once the board has fewer kinds.
            form.object = form.object.min(names.len() - 1);
            pick(ui, cx, "Object", &names, &mut form.object);
        }
        WantedKind::Sends if cx.view.lattice() == Lattice::Hexagonal => {
            pick(ui, cx, "Heading", &HEXAGONAL_HEADINGS, &mut form.heading);
        }
        WantedKind::Sends => pick(ui, cx, "Heading", &HEADINGS.map(|(name, _)| name), &mut form.heading),
        _ => {}
    }
    if cx.get::<Fitting>().is_searching() {
        cx.button(ui, "Stop searching", "Esc does too", ForesightCommand::StopSearch);
    } else if cx.primary_if(ui, cx.board.selection().is_some(), "Search").clicked() {
        cx.send(ForesightCommand::Search(form.wanted(cx)));
    }
}

fn pick(ui: &mut Ui, cx: &Context, name: &str, choices: &[&str], chosen: &mut usize) {
    cx.dropdown(ui, name, choices[*chosen], ui.available_width(), |ui| {
        for (index, &choice) in choices.iter().enumerate() {
            if ui.selectable_value(chosen, index, choice).clicked() {
                ui.close();
            }
        }
    });
}

fn status(ui: &mut Ui, results: &FitResults, is_searching: bool) {
    let search = match &results.search {
        None => return,
        Some(Err(error)) => return widgets::fault(ui, format!("Cannot search: {error}.")),
        Some(Ok(search)) => search,
    };
    let tried = search.tried();
    let all = search.placements();
    if is_searching {
        ui.add(ProgressBar::new(tried as f32 / all as f32).desired_height(PROGRESS_HEIGHT));
    }
    let tried = number_text::grouped(tried.into());
    let all = number_text::grouped(all.into());
    let advice = if !results.groups.is_empty() {
        " Point at one to see it, and click to place it."
    } else if is_searching {
        ""
    } else {
        " None has that outcome."
    };
    ui.label(RichText::new(format!("Tried {tried} of {all} placements.{advice}")).small().weak());
}

/// Returns the placement that is pointed at.
fn placements<'a>(ui: &mut Ui, cx: &Context, group: &'a FitGroup, area: Rect) -> Option<&'a Grid> {
    ui.add_space(size::GAP);
    ui.add(Label::new(&group.outcome).wrap());
    let shown = if group.count > group.placements.len() {
        format!(", of which {} are shown", group.placements.len())
    } else {
        String::new()
    };
    ui.label(RichText::new(number_text::counted(group.count as u128, "way") + &shown).small().weak());
    let mut pointed = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_SMALL);
        for (number, cells) in (1..).zip(&group.placements) {
            let button = ui.allocate_response(Vec2::splat(THUMBNAIL), Sense::click());
            let frame = button.rect;
            button.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, true, format!("{}, way {number}", group.outcome))
            });
            if ui.is_rect_visible(frame) {
                let layers = [(cx.board.grid(), cx.palette.alive), (cells, cx.palette.cool)];
                thumbnail::paint_layers(ui, cx.palette, frame, area, &layers);
            }
            if button.hovered() || button.has_focus() {
                ui.painter().rect_stroke(
                    frame,
                    size::RADIUS,
                    Stroke::new(size::LINE, cx.palette.cool),
                    StrokeKind::Inside,
                );
                pointed = Some(cells);
            }
            if button.clicked() {
                cx.send(ForesightCommand::Place(Box::new(cells.clone())));
            }
        }
    });
    pointed
}
