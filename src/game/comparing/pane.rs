//! The other tab's cells, in a pane of their own or under the board's.

use bevy::math::{DVec2, Rect as PixelRect, Vec2 as PixelVec};
use bevy_egui::egui::{Align2, FontId, Frame, Id, Panel, Pos2, Response, Sense, Ui, vec2};

use super::command::CompareCommand;
use super::state::{Comparing, Layout, Pair};
use crate::game::camera::{ViewCommand, grid_lines};
use crate::game::document::{Ability, Tabs, View};
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::stage::Stage;
use crate::game::tabs::TabCommand;
use crate::game::theme::size;
use crate::game::theme::style::translucent;
use crate::life::{Grid, Point};
use crate::number_text;

/// egui scrolls about this many points for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;
/// With fewer pixels to a cell, a dot could not be told from a cell.
const SMALLEST_WITH_DOTS: f64 = 8.0;
/// Of the cells that are not alive.
const OTHER_STATES_OPACITY: f32 = 0.25;

/// The pair and the other's grid, while they are on show.
fn shown<'a>(cx: &Context<'a>) -> Option<(&'a Pair, &'a Grid)> {
    let pair =
        cx.get::<Comparing>().pair.as_ref().filter(|_| cx.board.permissions().allows(Ability::Tabs))?;
    Some((pair, &pair.differences.as_ref()?.placed))
}

/// Takes half of the room that is left, unless the other tab is shown underneath.
pub fn show(ui: &mut Ui, cx: &Context) {
    let Some((pair, grid)) = shown(cx) else { return };
    let half = (ui.available_size() / 2.0).round();
    let panel = match cx.get::<Comparing>().choices.layout {
        Layout::Beside => Panel::right("tab beside").exact_size(half.x),
        Layout::Below => Panel::bottom("tab below").exact_size(half.y),
        Layout::Underneath => return,
    };
    panel
        .resizable(false)
        .frame(Frame::new().fill(cx.palette.board.into()))
        .show(ui, |ui| pane(ui, cx, pair, grid));
}

fn pane(ui: &mut Ui, cx: &Context, pair: &Pair, grid: &Grid) {
    let area = ui.max_rect();
    let pixel = |point: Pos2| PixelVec::new(point.x, point.y) * ui.pixels_per_point();
    let mut stage = cx.get::<Stage>().clone();
    stage.area = PixelRect::from_corners(pixel(area.min), pixel(area.max));
    let is_linked = cx.get::<Comparing>().choices.links_views;
    let view = if is_linked {
        cx.view.copied_to(stage.area, grid)
    } else {
        pair.view.after(f64::INFINITY, grid, &stage)
    };
    let cells = CellPainter::new(ui, area, &view);
    grid_lines::show(&cells, grid, cx.palette);
    if grid.rule().has_many_states() {
        cells.cells(grid, Point::default(), translucent(cx.palette.alive, OTHER_STATES_OPACITY));
    }
    cells.cells(&grid.cropped(view.visible()).living(), Point::default(), cx.palette.alive.into());
    differences(&cells, cx, pair, grid);
    let title = cx.get::<Tabs>().waiting(pair.other).map(|other| other.board.title()).unwrap_or_default();
    let caption = format!("{title} · generation {}", number_text::readable(grid.generation()));
    let text =
        cells.painter.layout_no_wrap(caption, FontId::proportional(size::TEXT_SMALL), cx.palette.text.into());
    let frame =
        Align2::LEFT_TOP.anchor_size(area.min + vec2(size::MARGIN_LARGE, size::MARGIN_LARGE), text.size());
    cells.painter.rect_filled(frame.expand(size::GAP), size::RADIUS, cx.palette.panel);
    cells.painter.galley(frame.min, text, cx.palette.text.into());
    let response = ui.interact(area, Id::new("other tab"), Sense::CLICK | Sense::DRAG);
    respond(ui, cx, &response, pair, &view);
}

/// A drag pans and the wheel zooms, either both views or the pane's own. A double click brings its tab to the front.
fn respond(ui: &Ui, cx: &Context, response: &Response, pair: &Pair, view: &View) {
    if response.double_clicked() {
        cx.send(TabCommand::Show(pair.other));
    }
    let moved = response.drag_delta() * ui.pixels_per_point();
    let moved = DVec2::new(moved.x.into(), moved.y.into());
    let scrolled = if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    let notches = f64::from(scrolled / POINTS_PER_NOTCH);
    if moved == DVec2::ZERO && notches == 0.0 {
        return;
    }
    if cx.get::<Comparing>().choices.links_views {
        cx.send(ViewCommand::Pan(moved));
        cx.send(ViewCommand::Zoom { notches, at: None });
    } else {
        let mut view = view.clone();
        view.pan(moved);
        view.zoom(notches, None);
        cx.send(CompareCommand::Look(Box::new(view)));
    }
}

/// What is drawn over the board itself.
pub fn marks(cells: &CellPainter, cx: &Context) {
    let Some((pair, grid)) = shown(cx) else { return };
    if cx.get::<Comparing>().choices.layout == Layout::Underneath {
        cells.marks(
            &grid.cropped(cx.view.visible()).living(),
            Point::default(),
            CellMark::Ring,
            cx.palette.cool.into(),
        );
    }
    differences(cells, cx, pair, cx.board.grid());
}

/// Colours the cells of `own` that differ, and where there is room puts a dot on those that it lacks.
fn differences(cells: &CellPainter, cx: &Context, pair: &Pair, own: &Grid) {
    let choices = cx.get::<Comparing>().choices;
    let Some(differences) = pair.differences.as_ref().filter(|_| choices.marks_differences) else { return };
    let [ours, theirs] = differences.between;
    // While the other tab lags behind, everything that moves would seem to differ.
    if let Some(differing) = &differences.cells
        && (ours.generation == theirs.generation || !choices.links_generations)
    {
        let differing = differing.cropped(cells.view.visible());
        let lacking = differing.without(&own.cropped(cells.view.visible()).without_annotations());
        cells.cells(&differing.without(&lacking), Point::default(), cx.palette.warm.into());
        if cells.view.cell_size() >= SMALLEST_WITH_DOTS && choices.layout != Layout::Underneath {
            cells.marks(&lacking, Point::default(), CellMark::Dot, cx.palette.warm.into());
        }
    }
}
