//! The collection under each rule: the commonest objects to fill in, the rarest finds, and the longest-lived soup.

use bevy_egui::egui::{Label, RichText, Ui};

use super::collecting::Collected;
use super::command::{COLLECTION, DiscoveryCommand};
use super::describe::{self, Rarity};
use super::searching::Discovery;
use super::tiles::{ShelfTiles, commonest, commonest_heading};
use crate::analysis::sort_of;
use crate::format::{self, Pattern};
use crate::game::dialog::DialogCommand;
use crate::game::editing::EditCommand;
use crate::game::files::FileCommand;
use crate::game::panel::{AnyCommand, Context};
use crate::game::theme::widgets;
use crate::life::Rule;
use crate::number_text::{counted, grouped};
use crate::search::{Shelf, Source};

const WIDTH: f32 = 880.0;
/// Until all are asked for, so many of the rarest are shown.
const RAREST: usize = 40;
const DETAILS_HEIGHT: f32 = 70.0;
const RULE_MENU_WIDTH: f32 = 240.0;

#[derive(Clone)]
struct CollectionForm {
    rule: Rule,
    chosen: Option<String>,
    shows_all: bool,
}

/// One rule's shelf, as it is shown.
struct ShownShelf<'a, 'b> {
    cx: &'a Context<'b>,
    shelf: &'a Shelf,
    rule: Rule,
    total: u128,
}

pub fn show(ui: &Ui, cx: &Context) {
    let collection = cx.get::<Collected>();
    let first = || {
        let board_rule = *cx.board.grid().rule();
        let has_shelf = collection.rules.contains_key(&board_rule.to_string());
        CollectionForm {
            rule: if has_shelf { board_rule } else { Rule::LIFE },
            chosen: cx.get::<Discovery>().looked_up.clone(),
            shows_all: false,
        }
    };
    cx.form_dialog(ui, COLLECTION, WIDTH, first, |ui, form| {
        let empty = Shelf::default();
        let shelf = collection.rules.get(&form.rule.to_string()).unwrap_or(&empty);
        let shown = ShownShelf { cx, shelf, rule: form.rule, total: shelf.object_count() };
        ui.horizontal(|ui| {
            cx.dropdown(ui, "Under the rule", &form.rule.to_string(), RULE_MENU_WIDTH, |ui| {
                for rule in collection.rules.keys().filter_map(|rule| rule.parse::<Rule>().ok()) {
                    if widgets::choice(ui, rule == form.rule, rule.to_string()).clicked() {
                        form.rule = rule;
                        form.chosen = None;
                        ui.close();
                    }
                }
            });
            ui.label(format!("{} of object", counted(shelf.objects.len() as u128, "kind")));
            widgets::from_right(ui, |ui| shown.longest_lived(ui));
        });
        ui.scope(|ui| {
            ui.set_min_height(DETAILS_HEIGHT);
            shown.details(ui, form.chosen.as_deref());
        });
        shown.objects(ui, form);
    });
}

impl ShownShelf<'_, '_> {
    fn rarity(&self, apgcode: &str) -> Rarity {
        let count = self.shelf.objects.get(apgcode).map_or(0, |entry| entry.count);
        Rarity::of(apgcode, self.rule == Rule::LIFE, count, self.total)
    }

    /// A button that closes the dialog.
    fn button(&self, ui: &mut Ui, label: &str, tip: &str, command: impl Into<AnyCommand>) {
        if self.cx.button(ui, label, tip, command).clicked() {
            self.cx.send(DialogCommand::Close);
        }
    }

    fn longest_lived(&self, ui: &mut Ui) {
        if let Some((soup, lifespan)) = &self.shelf.longest_lived {
            let label = format!("Longest-lived soup: {} generations", grouped((*lifespan).into()));
            let open = DiscoveryCommand::OpenSoup(Box::new((soup.clone(), self.rule)), None);
            self.button(ui, &label, "Open it", open);
        }
    }

    fn objects(&self, ui: &mut Ui, form: &mut CollectionForm) {
        let mut met: Vec<(Rarity, &str)> =
            self.shelf.objects.keys().map(|apgcode| (self.rarity(apgcode), &**apgcode)).collect();
        met.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        let met = met.iter().map(|&(_, apgcode)| apgcode);
        let commonest = commonest(self.shelf, self.rule);
        widgets::caption(ui, &commonest_heading(self.shelf, self.rule));
        self.tiles(ui, &commonest, form);
        let rarest: Vec<&str> = met.rev().filter(|apgcode| !commonest.contains(apgcode)).collect();
        if !rarest.is_empty() {
            widgets::caption(ui, "Your rarest finds");
            let shown = if form.shows_all { rarest.len() } else { rarest.len().min(RAREST) };
            self.tiles(ui, &rarest[..shown], form);
            if shown < rarest.len() && ui.button(format!("Show all {}", rarest.len())).clicked() {
                form.shows_all = true;
            }
        }
    }

    fn tiles(&self, ui: &mut Ui, apgcodes: &[&str], form: &mut CollectionForm) {
        let tiles = ShelfTiles { shelf: self.shelf, rule: self.rule, chosen: form.chosen.as_deref() };
        if let Some(clicked) = tiles.show(ui, self.cx.palette, apgcodes) {
            form.chosen = Some(clicked.into());
        }
    }

    fn details(&self, ui: &mut Ui, apgcode: Option<&str>) {
        ui.separator();
        let Some(apgcode) = apgcode else {
            ui.weak("Every kind of object that you draw, grow or find in Discover is kept here. Click one.");
            return;
        };
        let name = describe::title(apgcode, self.rule);
        ui.horizontal(|ui| {
            ui.heading(&name);
            let about = format!("{} · {} · {apgcode}", sort_of(apgcode), self.rarity(apgcode));
            ui.add(Label::new(RichText::new(about).weak()).truncate().selectable(true));
        });
        let Some(entry) = self.shelf.objects.get(apgcode) else {
            ui.weak("You have not met it yet.");
            return;
        };
        ui.horizontal(|ui| {
            let cells = describe::cells(apgcode, self.rule);
            if cells.population() > 0 && ui.button("Stamp").on_hover_text("Take it in hand").clicked() {
                self.cx.send(DiscoveryCommand::Leave);
                self.cx.send(EditCommand::Hold(Box::new(cells.into())));
                self.cx.send(DialogCommand::Close);
            }
            match &entry.source {
                Source::Soup(soup) => {
                    let open =
                        DiscoveryCommand::OpenSoup(Box::new((soup.clone(), self.rule)), Some(apgcode.into()));
                    self.button(ui, "Open its soup", "", open);
                    ui.weak(format!("Found on {}, in soup {} of {}", entry.date, soup.number, soup.seed));
                }
                Source::Board { title, seed } => {
                    if let Some(seed) = seed.as_deref().and_then(|seed| format::read_stored(seed).ok()) {
                        let seed: Box<Pattern> = Box::new(seed);
                        self.button(ui, "Open its board", "", FileCommand::OpenPattern(seed));
                    }
                    ui.weak(format!("Made on {}, on the board {title}", entry.date));
                }
            }
        });
    }
}
