//! What the library shows of a part: what goes in, and what comes out.

use bevy_egui::egui::{RichText, Ui, Vec2};

use crate::building::{Part, Route, Signal};
use crate::game::panel::Context;
use crate::game::theme::{thumbnail, widgets};
use crate::life::{Grid, Rect};

const LARGEST_PICTURE: f32 = 170.0;
/// In the picture, a spaceship is this many generations from the part.
const FLIGHT: i64 = 40;

pub(super) fn show(ui: &mut Ui, cx: &Context, part: &Part) {
    let route = &part.routes[0];
    let body = part.grid(route.phase);
    let grid_of = |signals: &mut dyn Iterator<Item = &Signal>, flight: i64| {
        let mut grid = body.emptied();
        for signal in signals {
            grid.set_cells(signal.ship().map_or_else(|| signal.cells(), |ship| ship.after(flight).cells()));
        }
        grid
    };
    let input = grid_of(&mut [&route.input].into_iter(), -FLIGHT);
    let outputs = grid_of(&mut route.outputs.iter().map(|output| &output.signal), FLIGHT);
    let layers = [(&body, cx.palette.alive), (&input, cx.palette.cool), (&outputs, cx.palette.gold)];
    if let Some(area) = layers.iter().filter_map(|(grid, _)| Grid::bounds(grid)).reduce(Rect::union) {
        let frame = widgets::reserve(ui, Vec2::splat(ui.available_width().min(LARGEST_PICTURE)));
        thumbnail::paint_layers(ui, cx.palette, frame, area, &layers);
    }
    let mut legend = vec![RichText::new("In").small().color(cx.palette.cool)];
    if !route.outputs.is_empty() {
        legend.push(RichText::new("   Out").small().color(cx.palette.gold));
    }
    ui.label(widgets::joined(ui, legend));
    let mut effects: Vec<String> = Vec::new();
    for effect in part.routes.iter().map(Route::effect) {
        if !effects.contains(&effect) {
            effects.push(effect);
        }
    }
    let colour = match route.keeps_colour() {
        Some(true) => " It keeps the glider's colour.",
        Some(false) => " It changes the glider's colour.",
        None => "",
    };
    ui.label(RichText::new(format!("It {}.{colour}", effects.join(", or "))).small());
}
