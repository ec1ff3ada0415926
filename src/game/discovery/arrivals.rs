//! The strip along the bottom of Discover: the latest finds, each with its moving picture.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, FontId, Id, Panel, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, text, vec2,
};

use super::command::DiscoveryCommand;
use super::describe;
use super::searching::{Discovery, Series};
use crate::game::panel::Context;
use crate::game::theme::{size, style, thumbnail, widgets};
use crate::life::{self, Grid, Rule, tick};

const CARD_WIDTH: f32 = 232.0;
const PICTURE_SIDE: f32 = 72.0;
const LINE_HEIGHT: f32 = 17.0;
const PHASES_A_SECOND: f64 = 5.0;
const MOST_PHASES: usize = 120;
/// A new card has a gold frame, which fades over so many seconds.
const SECONDS_HIGHLIGHTED: f32 = 3.0;

/// An object's phases, and the area that holds them all.
struct Phases {
    grids: Vec<Grid>,
    area: life::Rect,
}

impl Phases {
    fn of(apgcode: &str, rule: Rule) -> Self {
        let first = describe::picture(apgcode, rule);
        let grids = std::iter::successors(Some(first), |grid| Some(tick(grid)));
        let grids: Vec<Grid> = grids.take(describe::period(apgcode).clamp(1, MOST_PHASES)).collect();
        let area = grids.iter().filter_map(Grid::bounds).reduce(life::Rect::union);
        Self { grids, area: area.unwrap_or(life::Rect::at((0, 0), 1, 1)) }
    }
}

pub fn show(ui: &mut Ui, cx: &Context) {
    let Some(series) = &cx.get::<Discovery>().series else { return };
    let frame = style::panel(cx.palette, size::MARGIN_LARGE, size::MARGIN_SMALL);
    Panel::bottom("arrivals").resizable(false).frame(frame).show(ui, |ui| {
        widgets::caption(ui, "Just found");
        let height = PICTURE_SIDE + 2.0 * size::MARGIN_SMALL;
        let (_, strip) = ui.allocate_space(vec2(ui.available_width(), height));
        let most_cards = (strip.width() / CARD_WIDTH) as usize;
        let shown = widgets::steady_length(ui, "arrivals shown", strip, series.arrivals.len());
        for (place, apgcode) in series.arrivals[..shown].iter().rev().take(most_cards).enumerate() {
            let frame = Rect::from_x_y_ranges(0.0..=CARD_WIDTH - size::GAP_LARGE, strip.y_range());
            let frame = frame.translate(vec2(strip.left() + place as f32 * CARD_WIDTH, 0.0));
            card(ui, cx, series, apgcode, frame);
        }
    });
}

fn card(ui: &Ui, cx: &Context, series: &Series, apgcode: &str, frame: Rect) {
    let rule = series.soups.rule;
    let name = describe::title(apgcode, rule);
    // A card keeps its id as others arrive, so that a click never lands on another.
    let card = ui.interact(frame, Id::new(("arrival", apgcode)), Sense::click());
    card.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Just found: {name}")));
    let fill = if card.hovered() { ui.visuals().widgets.hovered.bg_fill } else { cx.palette.button.into() };
    ui.painter().rect_filled(frame, size::RADIUS_LARGE, fill);
    let now = ui.input(|input| input.time);
    let first_shown = ui.data_mut(|data| *data.get_temp_mut_or(card.id, now));
    let age = (now - first_shown) as f32;
    if age < SECONDS_HIGHLIGHTED && cx.get::<Discovery>().is_searching() {
        let gold = cx.palette.gold.towards(cx.palette.button, age / SECONDS_HIGHLIGHTED);
        ui.painter().rect_stroke(
            frame,
            size::RADIUS_LARGE,
            Stroke::new(size::LINE_THICK, gold),
            StrokeKind::Inside,
        );
    }
    let picture = Align2::LEFT_CENTER
        .align_size_within_rect(Vec2::splat(PICTURE_SIDE), frame.shrink(size::MARGIN_SMALL));
    moving_picture(ui, cx, apgcode, rule, picture);

    let rarity = series.rarity(apgcode, series.findings.object_count());
    let news = if series.first_finds.contains(apgcode) { "New to your collection" } else { "" };
    let lines = [
        (name, style::bold(size::TEXT_SMALL), cx.palette.text),
        (describe::subtitle(apgcode, rule), FontId::proportional(size::TEXT_SMALL), cx.palette.quiet_text),
        (rarity.to_string(), FontId::proportional(size::TEXT_SMALL), cx.palette.quiet_text),
        (news.into(), FontId::proportional(size::TEXT_SMALL), cx.palette.alive),
    ];
    let mut at = picture.right_top() + vec2(size::GAP_LARGE, size::GAP_TINY);
    for (words, font, colour) in lines {
        let mut line = text::LayoutJob::simple_singleline(words, font, colour.into());
        line.wrap = text::TextWrapping::truncate_at_width(frame.right() - at.x - size::GAP_TINY);
        ui.painter().galley(at, ui.painter().layout_job(line), colour.into());
        at.y += LINE_HEIGHT;
    }
    if let Some(number) = series.soup_of(apgcode) {
        let open =
            DiscoveryCommand::OpenSoup(Box::new((series.soups.id(number), rule)), Some(apgcode.into()));
        cx.wire(card, "Open its soup, and watch it form", open);
    }
}

/// It moves only while the search does, so that a paused game can sleep.
fn moving_picture(ui: &Ui, cx: &Context, apgcode: &str, rule: Rule, frame: Rect) {
    let key = Id::new(("phases", apgcode, rule.to_string()));
    let phases = ui.data_mut(|data| {
        Arc::clone(data.get_temp_mut_or_insert_with(key, || Arc::new(Phases::of(apgcode, rule))))
    });
    let is_moving = cx.get::<Discovery>().is_searching() && !cx.settings.less_motion;
    let phase = if is_moving { (ui.input(|input| input.time) * PHASES_A_SECOND) as usize } else { 0 };
    let grid = &phases.grids[phase % phases.grids.len()];
    thumbnail::paint_layers(ui, cx.palette, frame, phases.area, &[(grid, cx.palette.alive)]);
}
