//! The bar with the population along it, which can be dragged to any generation.

use bevy_egui::egui::{
    CursorIcon, EventFilter, Key, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use super::command::RunCommand;
use super::fixed_step;
use crate::game::document::{Sample, Trace};
use crate::game::panel::Context;
use crate::game::theme::{size, style, widgets};
use crate::number_text;

const HEIGHT: f32 = 28.0;
const FIELD_WIDTH: f32 = 116.0;
const GAP_BELOW: f32 = 3.0;
const RAIL_MARGIN: Vec2 = vec2(6.0, 5.0);
const HANDLE_SIZE: Vec2 = vec2(5.0, HEIGHT + 4.0);
const HANDLE_RADIUS: f32 = 3.0;
const EDIT_MARK_HEIGHT: f32 = 7.0;
const CURVE_TINT: f32 = 0.8;
const FUTURE_SHADE_OPACITY: f32 = 0.6;
/// The generation is rounded once a point of the bar spans two to this power generations.
const SMALLEST_ROUNDED_EXPONENT: u32 = 10;

/// The generation to go to, while it is being typed.
#[derive(Clone, Default)]
struct GoToForm(String);

/// Where each generation lies along the bar.
#[derive(Clone, Copy)]
struct Axis {
    start: u128,
    end: u128,
    rail: Rect,
}

impl Axis {
    fn x_of(self, generation: u128) -> f32 {
        let share = generation.saturating_sub(self.start) as f64 / (self.end - self.start).max(1) as f64;
        self.rail.left() + self.rail.width() * share.min(1.0) as f32
    }

    fn generation_at(self, x: f32, trace: &Trace) -> u128 {
        let share = f64::from((x - self.rail.left()) / self.rail.width());
        let span = (self.end - self.start) as f64;
        if share >= 1.0 {
            return self.end;
        }
        let exact = self.start.saturating_add((share * span).round() as u128).min(self.end);
        // Round to a multiple of a power of two past a known generation, which is far quicker to reach.
        let generations_per_point = (span / f64::from(self.rail.width())) as u128;
        let exponent = generations_per_point.checked_ilog2().unwrap_or(0);
        if exponent < SMALLEST_ROUNDED_EXPONENT {
            return exact;
        }
        let last_jumped_to = trace.until(exact).iter().rfind(|sample| sample.changes.is_none());
        let known = last_jumped_to.map_or(self.start, |sample| sample.generation);
        known + ((exact - known) >> exponent << exponent)
    }
}

pub fn show(ui: &mut Ui, cx: &Context) {
    ui.horizontal(|ui| {
        if cx.board.is_lent() {
            ui.disable();
        }
        ui.spacing_mut().interact_size.y = HEIGHT;
        widgets::from_right(ui, |ui| {
            widgets::with_form(ui, |ui, GoToForm(typed)| field(ui, cx, typed));
            fixed_step::show(ui, cx);
            bar(ui, cx, ui.available_width());
        });
    });
    ui.add_space(GAP_BELOW);
}

fn bar(ui: &mut Ui, cx: &Context, width: f32) {
    let (frame, bar) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click_and_drag());
    let timeline = cx.board.timeline();
    let axis = Axis { start: timeline.start(), end: timeline.end(), rail: frame.shrink2(RAIL_MARGIN) };
    let now = cx.playback.seeking().unwrap_or(cx.board.grid().generation());
    bar.widget_info(|| WidgetInfo::slider(true, now as f64, "Timeline"));

    let painter = ui.painter();
    painter.rect_filled(frame, size::RADIUS, cx.palette.board);
    let stroke = Stroke::new(size::LINE_CURVE, cx.palette.board.towards(cx.palette.alive, CURVE_TINT));
    painter.extend(curves(cx, axis).into_iter().map(|curve| Shape::line(curve, stroke)));
    let mut marks: Vec<f32> = timeline.edits().map(|edit| axis.x_of(edit).round()).collect();
    marks.dedup();
    for x in marks {
        painter.vline(
            x,
            frame.bottom() - EDIT_MARK_HEIGHT..=frame.bottom(),
            Stroke::new(size::LINE_THICK, cx.palette.cool),
        );
    }
    let x = axis.x_of(now);
    painter.rect_filled(
        frame.with_min_x(x),
        size::RADIUS,
        style::translucent(cx.palette.board, FUTURE_SHADE_OPACITY),
    );
    painter.rect_filled(
        Rect::from_center_size(pos2(x, frame.center().y), HANDLE_SIZE),
        HANDLE_RADIUS,
        cx.palette.text,
    );

    if let Some(pointer) = bar.interact_pointer_pos() {
        let wanted = axis.generation_at(pointer.x, cx.board.trace());
        if ui.input(|input| input.pointer.any_pressed()) {
            cx.send(RunCommand::Seek(wanted));
        } else if wanted != now {
            cx.send(RunCommand::ScrubTo(wanted));
        }
    }
    step_by_keys(ui, cx, &bar, axis);
    if let Some(pointer) = bar.hover_pos() {
        let tip = if axis.start == axis.end {
            "The timeline: once the board has run, drag here to go back".into()
        } else {
            format!("Generation {}", number_text::readable(axis.generation_at(pointer.x, cx.board.trace())))
        };
        bar.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text_at_pointer(tip);
    }
}

fn step_by_keys(ui: &Ui, cx: &Context, bar: &Response, axis: Axis) {
    if !bar.has_focus() {
        return;
    }
    let sideways = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(bar.id, sideways));
    let keys = [
        (Key::ArrowLeft, RunCommand::Back),
        (Key::ArrowRight, RunCommand::Step),
        (Key::Home, RunCommand::Seek(axis.start)),
        (Key::End, RunCommand::Seek(axis.end)),
    ];
    for (key, command) in keys {
        if ui.input(|input| input.key_pressed(key)) {
            cx.send(command);
        }
    }
}

fn curves(cx: &Context, axis: Axis) -> Vec<Vec<Pos2>> {
    let samples = cx.board.trace().until(axis.end);
    let populations = samples.iter().map(|sample| sample.population);
    let least = populations.clone().min().unwrap_or(0);
    let most = populations.max().unwrap_or(0);
    let y_of = |population| axis.rail.bottom() - axis.rail.height() * widgets::share(population, least, most);
    let point = |sample: &Sample| pos2(axis.x_of(sample.generation), y_of(sample.population));
    Sample::stretches(samples).map(|stretch| stretch.iter().map(point).collect()).collect()
}

fn field(ui: &mut Ui, cx: &Context, typed: &mut String) {
    let field = widgets::field(ui, "Go to generation", typed, "Go to…", FIELD_WIDTH)
        .on_hover_text("Type a generation, and press Enter");
    match number_text::parse(typed) {
        Ok(generation) if widgets::entered(&field) => {
            cx.send(RunCommand::Seek(generation));
            typed.clear();
        }
        Err(error) if !typed.is_empty() => cx.fault_above(ui, &field, error.to_string()),
        _ => {}
    }
}
