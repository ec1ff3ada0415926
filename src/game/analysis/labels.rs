//! The names of objects, and where spaceships are heading, drawn over the board.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Shape, Vec2, vec2};

use super::live_census::{LiveCensus, ObjectGroup};
use crate::analysis::{Object, quick_objects};
use crate::game::editing::Hand;
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::size;
use crate::life::{self, Grid, Point};

/// With fewer pixels to a cell than this, labels would only be clutter.
const SMALLEST_LABELLED: f64 = 2.0;
const MOST_LABELS: usize = 200;
/// The most cells in a ghost whose heading is shown. Its analysis must finish within one frame.
const LARGEST_AIMED: u128 = 60;
/// Objects up to this many cells outside the view are labelled too, since they may reach into it.
const LABELLED_BEYOND_VIEW: u32 = 40;
const LABEL_PADDING: Vec2 = vec2(6.0, 2.5);
/// How far from a ship's centre its dotted line starts, as a share of the ship's size.
const HEADING_START: f32 = 0.8;
const HEADING_TINT: f32 = 0.7;
const HEADING_DOT_SPACING: f32 = 9.0;
const HEADING_DOT_RADIUS: f32 = 1.2;

pub fn show(cells: &CellPainter, cx: &Context) {
    if cx.settings.labels && cx.view.cell_size() >= SMALLEST_LABELLED {
        labels(cells, cx);
    }
    let Some(ghost) = &cx.get::<Hand>().ghost else { return };
    let held = ghost.grid();
    if held.population() <= LARGEST_AIMED {
        let held = held.with_rule(*cx.board.grid().rule());
        for ship in quick_objects(&held).iter().filter(|object| object.is_spaceship()) {
            heading(cells, cx, ship, &held, ghost.offset());
        }
    }
}

/// Shows where each spaceship on the board is heading.
pub fn headings(cells: &CellPainter, cx: &Context) {
    let Some(Ok(count)) = cx.get::<LiveCensus>().count() else { return };
    let grid = cx.board.grid();
    let objects = count.groups.iter().flat_map(|group| &group.members);
    let ships = objects.filter(|object| object.is_spaceship() && object.is_on(grid));
    for ship in ships.take(MOST_LABELS) {
        heading(cells, cx, ship, grid, Point::default());
    }
}

/// A dotted line ahead of a spaceship.
fn heading(cells: &CellPainter, cx: &Context, ship: &Object, grid: &Grid, offset: Point) {
    let area = ship.area_on(grid);
    let velocity = ship.velocity();
    let from = cells.rect(life::Rect::at(area.min().offset(offset.x, offset.y), area.width(), area.height()));
    let [dx, dy] = cx.view.lattice().displacement([velocity.dx as f64, velocity.dy as f64]);
    let direction = vec2(dx as f32, dy as f32).normalized();
    let start = from.center() + direction * (from.size().max_elem() * HEADING_START);
    let end = from.center() + direction * cells.painter.clip_rect().size().length();
    let colour = cx.palette.board.towards(cx.palette.cool, HEADING_TINT);
    cells.painter.extend(Shape::dotted_line(&[start, end], colour, HEADING_DOT_SPACING, HEADING_DOT_RADIUS));
}

fn labels(cells: &CellPainter, cx: &Context) {
    let Some(Ok(count)) = cx.get::<LiveCensus>().count() else { return };
    let grid = cx.board.grid();
    let visible = cx.view.visible().grown(LABELLED_BEYOND_VIEW);
    let is_in_sight = |object: &&Object| {
        let first = object.places_at(grid.generation()).next().and_then(|cell| grid.edges().resolve(cell));
        first.is_some_and(|cell| visible.contains(cell))
    };
    let mut taken: Vec<Rect> = Vec::new();
    // The rarest come first, since a label that would cover another is left out.
    for group in count.groups.iter().rev() {
        let text = cells.painter.layout_no_wrap(
            label_text(group),
            FontId::proportional(size::TEXT_SMALL),
            cx.palette.quiet_text.into(),
        );
        // The count is a little older than the board, so each object is looked for again.
        let shown = group.members.iter().filter(is_in_sight).filter(|object| object.is_on(grid));
        for object in shown.take(MOST_LABELS) {
            let above = cells.rect(object.area_on(grid)).center_top() - vec2(0.0, size::GAP_SMALL);
            let label = Align2::CENTER_BOTTOM.anchor_size(above, text.size() + LABEL_PADDING * 2.0);
            if taken.len() < MOST_LABELS && !taken.iter().any(|other| other.intersects(label)) {
                cells.painter.rect_filled(label, size::RADIUS_LARGE, cx.palette.button);
                cells.painter.galley(label.min + LABEL_PADDING, text.clone(), Color32::PLACEHOLDER);
                taken.push(label);
            }
        }
    }
}

/// The group's title. A named oscillator also has its period, if that is over 2.
fn label_text(group: &ObjectGroup) -> String {
    let object = &group.members[0];
    let velocity = object.velocity();
    if velocity.period > 2 && !velocity.is_moving() && object.name().is_some() {
        format!("{} · period {}", group.title, velocity.period)
    } else {
        group.title.clone()
    }
}
