//! All that the panel on the right says about how the board behaves.

use bevy_egui::egui::{Button, Label, RichText, Ui, vec2};

use super::command::AnalysisCommand;
use super::identification::Identification;
use super::live_census::LiveCensus;
use super::{graph, object_list, periods};
use crate::game::notices::capitalised;
use crate::game::panel::Context;
use crate::game::simulation::RunCommand;
use crate::game::theme::{size, widgets};

pub fn show(ui: &mut Ui, cx: &Context) {
    graph::show(ui, cx);
    // The line keeps its room, or the controls under it would move from under a click when the board settles.
    match cx.get::<LiveCensus>().settled() {
        Some(settled) => {
            cx.wire(ui.link(settled.to_string()), "Go there", RunCommand::Seek(settled.generation))
        }
        None => ui.label(" "),
    };
    cx.configure(|settings| {
        widgets::checkbox(ui, &mut settings.stops_when_settled, "Stop when it settles");
        widgets::checkbox(ui, &mut settings.labels, "Label the objects");
    });
    ui.separator();
    identify(ui, cx);
    ui.add_space(size::GAP_SMALL);
    object_list::show(ui, cx);
}

fn identify(ui: &mut Ui, cx: &Context) {
    let identification = cx.get::<Identification>();
    let is_running = identification.is_running();
    let command = if is_running { AnalysisCommand::Cancel } else { AnalysisCommand::Identify };
    let label = if is_running {
        "Identifying… Cancel"
    } else if cx.board.selection().is_some() {
        "Identify the selection"
    } else {
        "Identify"
    };
    let wide = vec2(ui.available_width(), size::CONTROL_HEIGHT_MEDIUM);
    ui.vertical_centered(|ui| cx.action_as(ui, command, |_| Button::new(label).min_size(wide)));
    match identification.answer() {
        None => {}
        Some(Err(error)) => widgets::fault(ui, format!("Cannot identify it: {error}.")),
        Some(Ok(identity)) => {
            ui.label(identity.to_string());
            if let Some(apgcode) = &identity.apgcode {
                ui.add(Label::new(RichText::new(apgcode).small().weak()).selectable(true))
                    .on_hover_text("Its apgcode");
            }
            if let Some(reason) = identity.why_no_apgcode {
                ui.label(RichText::new("No apgcode").small().weak())
                    .on_hover_text(capitalised(reason.to_string()));
            }
            if let Some(details) = identity.details() {
                ui.label(RichText::new(details).small().weak());
            }
            if let Some(range) = identity.rule_range() {
                let tip = "It does just the same under every isotropic rule between these two";
                ui.add(Label::new(RichText::new(range).small().weak()).selectable(true)).on_hover_text(tip);
            }
            periods::controls(ui, cx);
            cx.wire(ui.link("Copy the answer"), "", AnalysisCommand::CopyAnswer);
        }
    }
}
