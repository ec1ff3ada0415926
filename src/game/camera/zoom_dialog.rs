//! The dialog for typing a zoom.

use bevy_egui::egui::{RichText, Ui};

use super::command::ViewCommand;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::document::View;
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::number_text;

pub const TYPE_ZOOM: Dialog = Dialog("Zoom");
const WIDTH: f32 = 400.0;

#[derive(Clone)]
struct ZoomForm(String);

/// The pixels to a cell, from a number of pixels, or from cells and pixels as Golly writes them.
fn parse_zoom(text: &str) -> Result<f64, String> {
    let number = |text: &str| match (number_text::parse(text), text.trim().parse::<f64>()) {
        (Ok(whole @ 1..), _) => Ok(whole as f64),
        (_, Ok(decimal)) if decimal > 0.0 && decimal.is_finite() => Ok(decimal),
        _ => Err("Expected a number above 0, such as 8, or two, such as 4:1"),
    };
    let size = match (text.split_once(':'), text.split_once('/')) {
        (Some((cells, pixels)), _) | (_, Some((pixels, cells))) => number(pixels)? / number(cells)?,
        (None, None) => number(text)?,
    };
    if View::CELL_SIZES.contains(&size) { Ok(size) } else { Err("The zoom goes from 2^56:1 to 1:160".into()) }
}

fn in_words(cell_size: f64) -> String {
    if cell_size >= 1.0 {
        format!("1:{}", cell_size.round())
    } else {
        format!("{}:1", cell_size.recip().round())
    }
}

pub fn show(ui: &Ui, cx: &Context) {
    cx.form_dialog(ui, TYPE_ZOOM, WIDTH, || ZoomForm(in_words(cx.view.cell_size())), |ui, ZoomForm(text)| {
        let advice = "Cells to pixels, such as 1:8 or 4:1, or only the pixels. Zoomed out, it is rounded to a power of two.";
        ui.label(RichText::new(advice).small().weak());
        let field = widgets::parsed_field(ui, "Scale", text, parse_zoom);
        widgets::focus_by_default(&field.response);
        let is_wanted = cx.primary_if(ui, field.value.is_some(), "Zoom").clicked() || widgets::entered(&field.response);
        if is_wanted && let Some(cell_size) = field.value {
            cx.send(ViewCommand::Look { at: cx.view.centre(), cell_size });
            cx.send(DialogCommand::Close);
        }
    });
}
