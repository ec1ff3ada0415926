//! The choice among several patterns that came together, as in a zip file or a post, or between two readings of a grid.

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};

use super::command::FileCommand;
use super::opening::{CHOOSE, Choice, Destination};
use crate::format::{Pattern, Warning};
use crate::game::dialog::DialogCommand;
use crate::game::notices::capitalised;
use crate::game::panel::Context;
use crate::game::shortening::short_name;
use crate::game::theme::thumbnail::Row;
use crate::game::theme::widgets;
use crate::number_text;

const WIDTH: f32 = 520.0;
const PICTURE_SIZE: f32 = 56.0;
/// More patterns than this are not offered a tab each.
const MOST_OPENED_TOGETHER: usize = 20;

pub fn show(ui: &Ui, cx: &Context) {
    let Choice { source, patterns, destination } = cx.get::<Choice>();
    cx.dialog(ui, CHOOSE, WIDTH, |ui| {
        let open = |places: Vec<usize>| {
            cx.send(FileCommand::Choose(places));
            cx.send(DialogCommand::Close);
        };
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                let has_room = *destination == Destination::Tab && patterns.len() <= MOST_OPENED_TOGETHER;
                if has_room && ui.button("Open them all").clicked() {
                    open((0..patterns.len()).collect());
                }
                let count = number_text::counted(patterns.len() as u128, "pattern");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(format!("{count} in {source}")).weak()).truncate());
                });
            });
        });
        for warning in patterns.iter().flat_map(|pattern| &pattern.warnings) {
            if matches!(warning, Warning::Skipped(_)) {
                widgets::fault(ui, capitalised(format!("{warning}.")));
            }
        }
        for (place, Pattern { grid, info, .. }) in patterns.iter().enumerate() {
            let name = &info.name.as_deref().map_or_else(|| format!("Pattern {}", place + 1), short_name);
            let detail = &format!("{} · {}", number_text::counted(grid.population(), "cell"), grid.rule());
            let row = Row::of(grid, name, detail, PICTURE_SIZE);
            if row.show(ui, cx.palette).clicked() {
                open(vec![place]);
            }
        }
    });
}
