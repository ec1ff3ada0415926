//! The console under the board, and the card of a script that is running.

use std::time::Duration;

use bevy_egui::egui::{
    Align2, FocusDirection, Key, Label, Modifiers, Panel, Rect, RichText, ScrollArea, TextStyle, Ui,
};

use super::command::ScriptCommand;
use super::console::{Console, LineKind};
use super::state::Scripts;
use crate::game::dialog::OpenDialog;
use crate::game::panel::Context;
use crate::game::shortening::shortened;
use crate::game::theme::{size, style, widgets};

const SHARE_OF_THE_WINDOW: f32 = 0.24;
const TALLEST: f32 = 240.0;
/// The width that the buttons take beside the field.
const BUTTONS_WIDTH: f32 = 160.0;
const FIELD: &str = "A line of Lua";
/// A script that ends sooner than this has no card.
const QUIET_TIME: Duration = Duration::from_millis(150);
const WIDEST_CARD: f32 = 600.0;
/// In characters.
const LONGEST_STATUS: usize = 400;

#[derive(Clone, Default)]
struct Form {
    line: String,
    /// How far Up has gone back among the earlier lines.
    steps_back: usize,
    /// The opening of the console at which the field last took the focus.
    focused_at: u64,
}

pub fn show(ui: &mut Ui, cx: &Context) {
    let console = cx.get::<Console>();
    if !console.is_shown {
        return;
    }
    let height = (ui.ctx().content_rect().height() * SHARE_OF_THE_WINDOW).min(TALLEST);
    let panel = Panel::bottom("console").resizable(false).exact_size(height);
    panel.frame(style::panel(cx.palette, size::MARGIN_LARGE, size::MARGIN)).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_SMALL;
        let room = ui.available_height() - size::CONTROL_HEIGHT_SMALL - ui.spacing().item_spacing.y;
        ui.scope(|ui| lines(ui, cx, console, room));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = size::GAP_SMALL;
            ui.spacing_mut().button_padding.x = size::PADDING_TINY;
            widgets::with_form(ui, |ui, form| field(ui, cx, console, form));
            cx.button(ui, "Copy", "Copy the console's text", ScriptCommand::CopyConsole);
            cx.button(ui, "Empty", "Empty the console", ScriptCommand::ClearConsole);
            cx.wire(widgets::close_button(ui, "Close the console"), "", ScriptCommand::ToggleConsole);
        });
    });
}

/// Only the last lines are laid out, and Copy gives them all.
fn lines(ui: &mut Ui, cx: &Context, console: &Console, height: f32) {
    const MOST_SHOWN: usize = 200;
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().override_text_style = Some(TextStyle::Monospace);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(0.0).auto_shrink(false);
    area.stick_to_bottom(true).show(ui, |ui| {
        if console.lines.is_empty() {
            ui.weak("Try g.getpop(), g.run(100) or petri.identify().");
        }
        for (kind, line) in console.lines.iter().skip(console.lines.len().saturating_sub(MOST_SHOWN)) {
            let text = match kind {
                LineKind::Printed => RichText::new(line),
                LineKind::Problem => RichText::new(line).color(cx.palette.warning_inks().0),
                LineKind::Heading => RichText::new(line).weak(),
            };
            ui.add(Label::new(text).wrap());
        }
    });
}

fn field(ui: &mut Ui, cx: &Context, console: &Console, form: &mut Form) {
    if ui.memory(|memory| memory.has_focus(FIELD.into())) {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let steps_back = (form.steps_back + presses(Key::ArrowUp)).saturating_sub(presses(Key::ArrowDown));
        let steps_back = steps_back.min(console.typed.len());
        if steps_back != form.steps_back {
            form.steps_back = steps_back;
            form.line =
                steps_back.checked_sub(1).map(|place| console.typed[place].clone()).unwrap_or_default();
        }
    }
    let field = widgets::field(ui, FIELD, &mut form.line, FIELD, ui.available_width() - BUTTONS_WIDTH);
    if widgets::entered(&field) {
        // While a script runs, the line waits in the field.
        if !form.line.trim().is_empty() && !cx.get::<Scripts>().is_running() {
            cx.send(ScriptCommand::Line(std::mem::take(&mut form.line)));
            form.steps_back = 0;
        }
        field.request_focus();
    }
    // Esc has stopped the line, and the player will want to type another.
    let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
    if is_escaped && cx.get::<Scripts>().is_running() || form.focused_at != console.openings {
        form.focused_at = console.openings;
        field.request_focus();
    }
}

/// Keeps Tab from moving to a control while the script gets the keys. Call it before any control is drawn.
pub fn keep_keys_from_controls(ui: &Ui, cx: &Context) {
    if cx.board.is_lent() && cx.get::<Scripts>().is_listening() && cx.get::<OpenDialog>().0.is_none() {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
}

/// Says what the script is doing, at the top of `room`. Returns the room that is left.
pub fn card(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let run = cx.get::<Scripts>().run.as_ref();
    let Some(run) = run.filter(|run| run.began.elapsed() > QUIET_TIME) else { return room };
    let card = cx.float(ui, "script", Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.set_max_width((room.width() - 2.0 * size::MARGIN).min(WIDEST_CARD));
        ui.horizontal(|ui| {
            let tip = if cx.board.is_lent() { "Esc stops it too" } else { "" };
            cx.button(ui, "Stop the script", tip, ScriptCommand::Stop);
            let text = match run.status.trim() {
                _ if run.stopped_at.is_some() => {
                    "The script is tidying up. Stop it again to end it now.".into()
                }
                "" => format!("{} is running…", run.title),
                status => shortened(status, LONGEST_STATUS),
            };
            ui.add(Label::new(text).wrap());
            ui.add_space(size::GAP_SMALL);
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}
