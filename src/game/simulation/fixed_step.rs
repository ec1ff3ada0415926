//! The field for a fixed step, which is there only while the document has one.

use std::num::NonZeroU128;

use bevy_egui::egui::{Key, Ui};

use super::command::RunCommand;
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::number_text;

const FIELD_WIDTH: f32 = 92.0;

#[derive(Clone, Default)]
struct StepForm {
    text: String,
    /// The step that the text is being typed to replace.
    replaces: Option<NonZeroU128>,
    /// Whether the field was there in the last frame.
    was_shown: bool,
}

fn parse(text: &str) -> Result<NonZeroU128, String> {
    let count = number_text::parse(text).map_err(|error| error.to_string())?;
    NonZeroU128::new(count).ok_or_else(|| "Must be at least 1".into())
}

/// Lays itself out from the right.
pub fn show(ui: &mut Ui, cx: &Context) {
    widgets::with_form(ui, |ui, form: &mut StepForm| {
        let was_shown = form.was_shown;
        form.was_shown = cx.playback.fixed_step().is_some();
        let Some(step) = cx.playback.fixed_step() else {
            form.replaces = None;
            return;
        };
        cx.wire(
            widgets::close_button(ui, "Remove the step size"),
            "Show every generation again",
            RunCommand::ToggleFixedStep,
        );
        let field = widgets::field(ui, "Generations in a step", &mut form.text, "", FIELD_WIDTH)
            .on_hover_text("Start, Step and Back go by this many generations. Type 30, 2^10 or 8^4.");
        ui.weak("Step size");
        if field.changed() {
            form.replaces = Some(step);
        }
        if form.replaces != Some(step) || ui.input(|input| input.key_pressed(Key::Escape)) {
            form.replaces = None;
        }
        if form.replaces.is_none() {
            form.text = number_text::grouped(step.get());
        } else {
            match parse(&form.text) {
                Err(message) => cx.fault_above(ui, &field, message),
                // The number may be only partly typed.
                Ok(_) if field.has_focus() => {}
                Ok(typed) => {
                    cx.send(RunCommand::SetFixedStep(typed));
                    form.replaces = None;
                }
            }
        }
        // The field has just appeared with a step of 1, which the player will want to type over.
        if !was_shown && step == NonZeroU128::MIN {
            field.request_focus();
        }
    });
}
