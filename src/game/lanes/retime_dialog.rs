//! The dialog for rewinding or advancing the selected spaceships.

use bevy_egui::egui::{Button, Ui};

use super::command::LaneCommand;
use super::retiming::Retiming;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::{Context, Wait};
use crate::game::theme::widgets;
use crate::number_text;

pub const RETIME: Dialog = Dialog("Rewind or advance spaceships");
const WIDTH: f32 = 420.0;

#[derive(Clone)]
struct RetimeForm(String);

impl Default for RetimeForm {
    fn default() -> Self {
        Self("4".into())
    }
}

fn parse_generations(text: &str) -> Result<i64, String> {
    let generations = number_text::parse(text).map_err(|error| error.to_string())?;
    i64::try_from(generations).map_err(|_| "Over the limit of 2^63 - 1".into())
}

pub fn show(ui: &Ui, cx: &Context) {
    cx.dialog(ui, RETIME, WIDTH, |ui| widgets::with_form(ui, |ui, RetimeForm(text)| fields(ui, cx, text)));
}

fn fields(ui: &mut Ui, cx: &Context, text: &mut String) {
    ui.label("The selected spaceships move along their lanes. All else stays as it is.");
    let field = widgets::parsed_field(ui, "Generations", text, parse_generations);
    widgets::focus_by_default(&field.response);
    ui.horizontal(|ui| {
        let rewinds = cx.primary_if(ui, field.value.is_some(), "Rewind them").clicked()
            || widgets::entered(&field.response);
        let advances = ui.add_enabled(field.value.is_some(), Button::new("Advance them")).clicked();
        if let Some(generations) = field.value.filter(|_| rewinds || advances) {
            cx.send(LaneCommand::Retime(if rewinds { -generations } else { generations }));
            cx.send(DialogCommand::Close);
        }
    });
}

pub fn wait(cx: &Context) -> Option<Wait> {
    cx.get::<Retiming>().0.as_ref()?;
    Some(Wait {
        text: "Running the spaceships' flight…".into(),
        share: None,
        cancel: LaneCommand::StopRetiming.into(),
    })
}
