//! Start, Stop, Advance and the speed.

use bevy_egui::egui::{Align2, Button, Frame, Label, ProgressBar, Response, RichText, Ui, vec2};

use super::background::Background;
use super::command::RunCommand;
use super::real_speed::RealSpeed;
use crate::game::document::Speed;
use crate::game::panel::{Context, Wait};
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::{size, style, widgets};
use crate::number_text;

const START_WIDTH: f32 = 104.0;
const STOP_WIDTH: f32 = 86.0;
/// In a narrow bar, Start and Stop shrink to this share of their width.
const NARROW_BUTTON_SHARE: f32 = 0.6;
const ROOMY_FIELD_WIDTH: f32 = 92.0;
const NARROW_FIELD_WIDTH: f32 = 68.0;
const STATUS_WIDTH: f32 = 132.0;
const PROGRESS_BAR_HEIGHT: f32 = 22.0;
/// An advance of this many generations or more shows its progress as a percentage.
const PERCENTAGE_FROM: u128 = 1_000_000;

#[derive(Clone)]
struct AdvanceForm {
    text: String,
}

impl Default for AdvanceForm {
    fn default() -> Self {
        Self { text: "100".into() }
    }
}

pub fn start_and_stop(ui: &mut Ui, cx: &Context, roomy: bool) {
    // Most seeks are over within a frame or two, and should not make the buttons blink.
    let running = cx.playback.is_playing();
    let min_size =
        |wide: f32| vec2(if roomy { wide } else { wide * NARROW_BUTTON_SHARE }, size::CONTROL_HEIGHT);
    let button = |caption: Caption, is_next: bool| {
        if is_next { cx.primary(caption) } else { Button::new(caption.atoms()) }
    };
    cx.action_as(ui, RunCommand::Start, |caption| button(caption, !running).min_size(min_size(START_WIDTH)));
    cx.action_as(ui, RunCommand::Stop, |caption| button(caption, running).min_size(min_size(STOP_WIDTH)));
    cx.action(ui, RunCommand::Step);
}

/// The seek under way, once it has taken a while.
pub fn slow_seek(cx: &Context) -> Option<Wait> {
    slow_work(cx, true)
}

/// The step of a run that is under way, once it has taken a while.
pub fn slow_step(cx: &Context) -> Option<Wait> {
    slow_work(cx, false)
}

fn slow_work(cx: &Context, is_sought: bool) -> Option<Wait> {
    let work = cx.get::<Background>().slow_work().filter(|work| work.is_sought == is_sought)?;
    let generation = number_text::readable(work.generation);
    let reached = number_text::readable(work.reached);
    let so_far =
        if work.reached > cx.board.grid().generation() { format!("at {reached}, ") } else { String::new() };
    let text = format!("Computing generation {generation}… {so_far}{} s", work.time.as_secs());
    Some(Wait { text, share: Some(work.share), cancel: RunCommand::Stop.into() })
}

pub fn advance(ui: &mut Ui, cx: &Context, roomy: bool) {
    widgets::with_form(ui, |ui, form| advance_form(ui, cx, form, roomy));
}

fn advance_form(ui: &mut Ui, cx: &Context, form: &mut AdvanceForm, roomy: bool) {
    let caption = Caption { icon: icons::if_shown(ui, icons::FAST_FORWARD), label: "Advance" };
    let button = icons::add(ui, true, Button::new(caption.atoms()))
        .on_hover_text("Run for exactly this many generations. Enter in the field does too.");
    let field = widgets::field(
        ui,
        "Generations to advance",
        &mut form.text,
        "",
        if roomy { ROOMY_FIELD_WIDTH } else { NARROW_FIELD_WIDTH },
    );
    let wanted = match number_text::parse(&form.text) {
        Ok(0) => Err("Must be at least 1".to_owned()),
        parsed => parsed.map_err(|error| error.to_string()),
    };
    let is_asked = button.clicked() || widgets::entered(&field);
    if is_asked && let Ok(generations) = wanted {
        cx.send(RunCommand::Advance(generations));
    }
    // A single Step is over too soon to be worth a bar.
    let progress = cx.playback.advance().filter(|(first, last)| last - first > cx.playback.step());
    let status = |ui: &mut Ui| match (&wanted, progress) {
        (Err(message), _) => widgets::fault(ui, message),
        (_, Some((first, last))) => {
            progress_bar(ui, cx.board.grid().generation().saturating_sub(first), last - first);
        }
        _ => {
            ui.weak("generations");
        }
    };
    if roomy {
        ui.allocate_ui_with_layout(vec2(STATUS_WIDTH, size::CONTROL_HEIGHT), *ui.layout(), |ui| {
            ui.set_min_width(STATUS_WIDTH);
            status(ui);
        });
    } else if wanted.is_err() || progress.is_some() {
        above(ui, cx, &field, status);
    }
}

fn progress_bar(ui: &mut Ui, done: u128, total: u128) {
    let share = (done as f64 / total as f64) as f32;
    let text = if total < PERCENTAGE_FROM {
        format!("{} of {}", number_text::grouped(done), number_text::grouped(total))
    } else {
        format!("{:.0}% of {}", (share * 100.0).floor(), number_text::readable(total))
    };
    let text = RichText::new(text).small().color(ui.visuals().text_color());
    ui.add(
        ProgressBar::new(share)
            .text(text)
            .desired_width(STATUS_WIDTH)
            .desired_height(PROGRESS_BAR_HEIGHT)
            .corner_radius(size::RADIUS),
    );
}

fn above(ui: &Ui, cx: &Context, field: &Response, content: impl FnOnce(&mut Ui)) {
    let at = field.rect.center_top() - vec2(0.0, size::GAP_SMALL);
    cx.float(ui, "advance status", Align2::CENTER_BOTTOM, at, |ui| {
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Extend);
        Frame::new().inner_margin(size::MARGIN_TINY).show(ui, content);
    });
}

pub fn speed(ui: &mut Ui, cx: &Context, roomy: bool) {
    const READOUT_WIDTH: f32 = 78.0;
    // The labels of Random and Clear, without the padding on each side of both.
    const BUTTON_LABELS_WIDTH: f32 = 100.0;
    const NARROWEST_SLIDER: f32 = 40.0;
    const WIDEST_SLIDER: f32 = 180.0;
    if roomy {
        ui.weak("Speed");
    }
    let icons_width = if icons::are_shown(ui) { 2.0 * (size::ICON + size::GAP) } else { 0.0 };
    let beside = READOUT_WIDTH + BUTTON_LABELS_WIDTH + icons_width + 4.0 * ui.spacing().button_padding.x;
    let width = (ui.available_width() - beside - size::GAP_LARGE).clamp(NARROWEST_SLIDER, WIDEST_SLIDER);
    let mut notch = cx.playback.speed().notch();
    cx.slider(ui, "Speed", &mut notch, Speed::HYPER.notch(), width)
        .on_hover_text("Speed: + is faster and - is slower");
    if notch != cx.playback.speed().notch() {
        cx.send(RunCommand::SetSpeed(notch.into()));
    }
    let room = [READOUT_WIDTH, size::CONTROL_HEIGHT];
    let chosen = cx.playback.speed_text();
    let Some(real) = cx.get::<RealSpeed>().unless_as_chosen(cx.playback) else {
        ui.add_sized(room, Label::new(chosen).extend());
        return;
    };
    let real = style::warning(cx.palette, format!("really {}/s", number_text::brief(real))).small();
    let both = widgets::joined(ui, [RichText::new(chosen + "\n").small(), real]);
    ui.add_sized(room, Label::new(both).extend())
        .on_hover_text("The chosen speed, and under it the generations that really pass in a second");
}
