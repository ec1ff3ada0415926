//! Colours an oscillator's cells by their own periods.

use bevy_egui::egui::{RichText, Ui};

use super::command::AnalysisCommand;
use super::identification::Identification;
use crate::analysis::{Figures, Kind};
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::{style, widgets};
use crate::life::{Grid, Point};
use crate::number_text;
use crate::picture::{Palette, Rgb};

const TINT: f32 = 0.6;

/// The figures of Identify's answer, if that is an oscillator.
fn figures<'a>(cx: &Context<'a>) -> Option<&'a Figures> {
    let identity = cx.get::<Identification>().answer()?.as_ref().ok()?;
    if identity.kind != Kind::Oscillator {
        return None;
    }
    identity.figures.as_ref()
}

/// The stator is grey, and the periods run from cool through gold to warm.
fn coloured<'a>(figures: &'a Figures, palette: &'a Palette) -> impl Iterator<Item = (u64, &'a Grid, Rgb)> {
    let rotor_periods = figures.cells_by_period.keys().filter(|&&period| period > 1).count();
    let steps = rotor_periods.saturating_sub(1).max(1);
    let longest_first = figures.cells_by_period.iter().rev();
    longest_first.enumerate().map(move |(place, (&period, cells))| {
        // 0 is warm, 1 is gold, and 2 is cool.
        let shade = 2.0 * place as f32 / steps as f32;
        let colour = if period == 1 {
            palette.quiet_text
        } else if shade < 1.0 {
            palette.warm.towards(palette.gold, shade)
        } else {
            palette.gold.towards(palette.cool, shade - 1.0)
        };
        (period, cells, colour)
    })
}

/// The switch, and while it is on the key to the colours.
pub(super) fn controls(ui: &mut Ui, cx: &Context) {
    let Some(figures) = figures(cx) else { return };
    let was_on = cx.get::<Identification>().shows_periods;
    let mut is_on = was_on;
    widgets::checkbox(ui, &mut is_on, "Colour cells by period");
    if is_on != was_on {
        cx.send(AnalysisCommand::TogglePeriods);
    }
    if !is_on {
        return;
    }
    for (period, cells, colour) in coloured(figures, cx.palette) {
        let what = if period == 1 { "Stator".into() } else { format!("Period {period}") };
        let count = number_text::counted(cells.population(), "cell");
        ui.label(RichText::new(format!("{what}: {count}")).small().color(colour));
    }
}

pub fn marks(cells: &CellPainter, cx: &Context) {
    if !cx.get::<Identification>().shows_periods {
        return;
    }
    let Some(figures) = figures(cx) else { return };
    for (_, grid, colour) in coloured(figures, cx.palette) {
        cells.marks(grid, Point::default(), CellMark::Tint, style::translucent(colour, TINT));
    }
}
