//! The population, and under it the births and deaths, over the latest generations.

use bevy_egui::egui::{
    Align2, FontId, Rect, RichText, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::game::document::Sample;
use crate::game::panel::Context;
use crate::game::theme::widgets::share;
use crate::game::theme::{size, style};
use crate::number_text;

const MOST_SAMPLES: usize = 150;
/// While playing, this many of the latest samples are searched for a count of births and deaths.
const PLAYING_LOOKBACK: usize = 30;
const HEIGHT: f32 = 112.0;
const SHORT_HEIGHT: f32 = 64.0;
const PLOT_MARGIN: f32 = 7.0;
/// The share of the height that the population's curve takes.
const POPULATION_SHARE: f32 = 0.62;

pub fn show(ui: &mut Ui, cx: &Context) {
    let is_window_short = ui.ctx().content_rect().height() < size::SHORT_WINDOW_HEIGHT;
    let height = if is_window_short { SHORT_HEIGHT } else { HEIGHT };
    let (frame, graph) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    graph.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Graph"));
    ui.painter().rect_filled(frame, size::RADIUS, cx.palette.board);
    let samples = cx.board.trace().until(cx.board.grid().generation());
    let samples = Sample::stretches(samples).next_back().unwrap_or_default();
    let samples = &samples[samples.len().saturating_sub(MOST_SAMPLES)..];
    let Some(first) = samples.first() else { return };
    let Some(last) = samples.last() else { return };

    if samples.len() == 1 {
        ui.painter().text(
            frame.center(),
            Align2::CENTER_CENTER,
            "Population over time",
            FontId::proportional(size::TEXT_SMALL),
            cx.palette.quiet_text.into(),
        );
    }
    let plot = frame.shrink(PLOT_MARGIN);
    let x_of = |sample: &Sample| {
        plot.left() + plot.width() * share(sample.generation, first.generation, last.generation)
    };
    let (upper, lower) = plot.split_top_bottom_at_fraction(POPULATION_SHARE);
    let populations = samples.iter().map(|sample| sample.population);
    let population_range = (populations.clone().min().unwrap_or(0), populations.max().unwrap_or(0));
    let changes = samples.iter().filter_map(|sample| sample.changes);
    let most_changes = changes.map(|(born, died)| born.max(died)).max().unwrap_or(0);
    let change_range = (0, u128::from(most_changes.max(1)));
    let draw = |band: Rect, (least, most), value: fn(&Sample) -> Option<u128>, colour| {
        let point = |sample| {
            let y = band.bottom() - band.height() * share(value(sample)?, least, most);
            Some(pos2(x_of(sample), y))
        };
        let points = samples.iter().filter_map(point).collect();
        ui.painter().add(Shape::line(points, Stroke::new(size::LINE_CURVE, colour)));
    };
    let lower = lower.with_min_y(lower.top() + size::GAP);
    draw(upper, population_range, |sample| Some(sample.population), cx.palette.alive);
    draw(lower, change_range, |sample| births(sample).map(u128::from), cx.palette.newborn);
    draw(lower, change_range, |sample| deaths(sample).map(u128::from), cx.palette.warm);

    let distance = |sample: &&Sample, x: f32| (x_of(sample) - x).abs();
    let pointed = graph
        .hover_pos()
        .and_then(|at| samples.iter().min_by(|a, b| distance(a, at.x).total_cmp(&distance(b, at.x))));
    if let Some(sample) = pointed {
        ui.painter().vline(
            x_of(sample),
            frame.y_range(),
            Stroke::new(size::LINE_THIN, cx.palette.quiet_text),
        );
        graph.on_hover_ui_at_pointer(|ui| {
            ui.label(format!("Generation {}", number_text::readable(sample.generation)));
            ui.label(RichText::new(number_text::counted(sample.population, "cell")).color(cx.palette.alive));
            changes_of(ui, cx, sample);
        });
    }
    // At high speeds only some generations have their changes counted.
    let lookback = if cx.playback.is_playing() { PLAYING_LOOKBACK } else { 1 };
    let latest = samples.iter().rev().take(lookback).find(|sample| sample.changes.is_some());
    changes_of(ui, cx, latest.unwrap_or(last));
}

fn births(sample: &Sample) -> Option<u32> {
    sample.changes.map(|(born, _)| born)
}

fn deaths(sample: &Sample) -> Option<u32> {
    sample.changes.map(|(_, died)| died)
}

fn changes_of(ui: &mut Ui, cx: &Context, sample: &Sample) {
    let figure = |count: Option<u32>, word| {
        count.map_or(" ".into(), |count| format!("{} {word}", number_text::grouped(count.into())))
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(figure(births(sample), "born")).small().color(cx.palette.newborn));
        ui.add_space(size::GAP_LARGE);
        ui.label(style::warning(cx.palette, figure(deaths(sample), "died")).small());
    });
}
