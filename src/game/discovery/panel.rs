//! Discover's panel: its controls, and the finds, the rarest first.

use bevy_egui::egui::{Align2, Label, RichText, ScrollArea, Ui, vec2};

use super::command::DiscoveryCommand;
use super::describe::{self, Rarity};
use super::searching::{Discovery, Series, SoupOnShow};
use crate::game::panel::Context;
use crate::game::theme::thumbnail::Row;
use crate::game::theme::{size, style, widgets};
use crate::number_text::{brief, counted, grouped};

const INTRODUCTION: &str = "Petri is running random patches of cells, called soups, and keeping what they leave. \
    Watch for a rare find, and click it to see it form.";
const PICTURE_SIZE: f32 = 40.0;
const MOST_CARDS: usize = 60;
const NEW_DOT_RADIUS: f32 = 4.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    let discovery = cx.get::<Discovery>();
    let Some(series) = &discovery.series else { return };
    ui.heading("Discover");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.label(RichText::new(INTRODUCTION).small().weak());
        ui.scope(|ui| figures(ui, series));
        widgets::button_row(ui, |ui| {
            if discovery.is_searching() {
                cx.action(ui, DiscoveryCommand::Stop);
            } else {
                cx.action_as(ui, DiscoveryCommand::Start, |_| cx.primary("Search on"));
            }
        });
        cx.configure(|settings| {
            widgets::checkbox(ui, &mut settings.searches_while_playing, "Search while I play");
        });
        if let Some(symmetry) = cx.symmetry_menu(ui, "Soups", discovery.symmetry) {
            cx.send(DiscoveryCommand::SetSymmetry(symmetry));
        }
        soup_on_show(ui, cx, series);
        widgets::caption(ui, &format!("Rarest finds under {}", series.findings.rule));
        ui.spacing_mut().item_spacing.y = size::GAP_TINY;
        cards(ui, cx, series);
    });
}

fn soup_on_show(ui: &mut Ui, cx: &Context, series: &Series) {
    let Some(SoupOnShow { number, find, .. }) = &series.on_show else { return };
    let rule = series.soups.rule;
    widgets::caption(ui, "On the board, in slow motion");
    let leaves = find.as_ref().map(|find| format!(": {}", describe::title(find, rule))).unwrap_or_default();
    ui.add(Label::new(format!("Soup number {}{leaves}", grouped((*number).into()))).truncate());
    let open = DiscoveryCommand::OpenSoup(Box::new((series.soups.id(*number), rule)), find.clone());
    cx.wire(ui.link("Open this soup"), "In the sandbox, to watch it to its end", open);
}

fn figures(ui: &mut Ui, series: &Series) {
    let findings = &series.findings;
    ui.spacing_mut().item_spacing.y = size::GAP_TINY;
    ui.spacing_mut().interact_size.y = 0.0;
    let soups = RichText::new(counted(findings.soups.into(), "soup")).font(style::bold(size::TEXT_HEADING));
    ui.label(soups).on_hover_text(format!("Seed {}, under {}", findings.seed, findings.rule));
    let rate = findings.soups as f64 / series.time.as_secs_f64().max(f64::MIN_POSITIVE);
    let mut line = |text: String| ui.label(RichText::new(text).small().weak());
    line(format!("{} a second", brief(rate)));
    line(counted(findings.objects.len() as u128, "kind"));
    if findings.unsettled_count > 0 {
        line(format!("{} unsettled", brief(findings.unsettled_count as f64)));
    }
}

fn cards(ui: &mut Ui, cx: &Context, series: &Series) {
    let Series { soups, findings, first_finds, .. } = series;
    let total = findings.object_count();
    let list = ui.clip_rect().with_min_y(ui.cursor().top());
    let shown = widgets::steady_length(ui, "finds shown", list, series.arrivals.len());
    let mut finds: Vec<(Rarity, &String)> =
        series.arrivals[..shown].iter().map(|apgcode| (series.rarity(apgcode, total), apgcode)).collect();
    finds.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
    if finds.is_empty() && findings.unsettled_count > 0 {
        ui.weak("No soup has settled under this rule.");
    }
    for (rarity, apgcode) in finds.into_iter().take(MOST_CARDS) {
        let name = &describe::title(apgcode, soups.rule);
        let detail = &describe::detail(apgcode, rarity);
        let grid = &describe::picture(apgcode, soups.rule);
        // A card keeps its id as others arrive above it, so that a click never lands on another.
        let row = Row::of(grid, name, detail, PICTURE_SIZE);
        let card = ui.push_id(apgcode, |ui| row.show(ui, cx.palette)).inner;
        let is_new = first_finds.contains(apgcode);
        if is_new {
            let corner = Align2::LEFT_TOP.pos_in_rect(&card.rect) + vec2(size::GAP, size::GAP);
            ui.painter().circle_filled(corner, NEW_DOT_RADIUS, cx.palette.gold);
        }
        let Some(number) = series.soup_of(apgcode) else { continue };
        let news = if is_new { "\nNew in your collection" } else { "" };
        let tip = format!(
            "{name}: {}, {rarity}{news}\nClick to open its soup",
            describe::subtitle(apgcode, soups.rule)
        );
        let open =
            DiscoveryCommand::OpenSoup(Box::new((soups.id(number), soups.rule)), Some(apgcode.clone()));
        cx.wire(card, &tip, open);
    }
}
