//! What analysis adds to the board: labels, headings, the preview of the next tick, and Explain.

use bevy_egui::egui::{
    Align2, Area, Color32, FontId, Id, Mesh, Order, Rect, RichText, Shape, TextWrapMode, Ui, vec2,
};

use super::cell_painter::CellPainter;
use super::{Game, style};
use crate::analysis::{Analyst, Explanation, Fate, Object, explain};
use crate::game::Tool;
use crate::game::ghost::Ghost;
use crate::life::{self, Grid, Point};

/// Below these many pixels to a cell, labels and previews would only be clutter.
const SMALLEST_LABELLED: f64 = 2.0;
const SMALLEST_PREVIEWED: f64 = 5.0;
const MOST_LABELS: usize = 200;
/// A ghost is analysed within the frame, so only if it has no more cells than this.
const LARGEST_AIMED: u128 = 60;

pub(super) fn show(ui: &Ui, cells: &CellPainter, game: &Game) {
    if game.settings.previews && game.view.cell_size() >= SMALLEST_PREVIEWED {
        preview(cells, game);
    }
    if game.settings.labels && game.view.cell_size() >= SMALLEST_LABELLED {
        labels(cells, game);
    }
    headings(cells, game);
    // In a level, a card about the empty space around it would only hide the level.
    let matters = |cell: &Point| {
        game.level().is_none_or(|level| {
            level.build_area.contains(cell)
                || game.board.grid().cropped(life::Rect::spanning(*cell, *cell).grown(1)).population() > 0
        })
    };
    let pointed =
        game.pointed.filter(|_| game.tool == Tool::Explain && game.hand.ghost.is_none()).filter(matters);
    if let Some((cell, explanation)) =
        pointed.and_then(|cell| Some((cell, explain(game.board.grid(), cell)?)))
    {
        explanation_card(ui, cells, game, cell, &explanation);
    }
}

/// A dot on each empty cell that will be born, and a bar across each live one that will die.
fn preview(cells: &CellPainter, game: &Game) {
    let (grid, area) = (game.board.grid(), game.view.visible());
    let (now, next) = (grid.states_in(area), grid.next_within(area).states_in(area));
    let mut mesh = Mesh::default();
    for (cell, (now, next)) in
        area.points().zip(now.into_iter().zip(next)).filter(|(_, (now, next))| (*now == 1) != (*next == 1))
    {
        let square = cells.rect(life::Rect::spanning(cell, cell));
        let mark = |across: f32, down: f32| {
            Rect::from_center_size(square.center(), square.size() * vec2(across, down))
        };
        if now == 1 && next != 1 {
            mesh.add_colored_rect(mark(0.8, 0.4), game.palette.board.into());
            mesh.add_colored_rect(mark(0.66, 0.24), game.palette.warm.into());
        } else {
            mesh.add_colored_rect(mark(0.36, 0.36), game.palette.cool.into());
        }
    }
    cells.painter.add(mesh);
}

/// A dotted line ahead of a spaceship that is being aimed, and of those that a level starts with.
fn headings(cells: &CellPainter, game: &Game) {
    let draw = |ship: &Object, grid: &Grid, offset: Point| {
        let (area, velocity) = (ship.area_on(grid), ship.velocity());
        let from =
            cells.rect(life::Rect::at(area.min().offset(offset.x, offset.y), area.width(), area.height()));
        let direction = vec2(velocity.dx as f32, velocity.dy as f32).normalized();
        let ends = [from.size().max_elem() * 0.8, cells.painter.clip_rect().size().length()];
        let colour = game.palette.board.towards(game.palette.cool, 0.7);
        cells.painter.extend(Shape::dotted_line(
            &ends.map(|far| from.center() + direction * far),
            colour,
            9.0,
            1.2,
        ));
    };
    let is_ship = |object: &&Object| object.velocity().is_moving();
    if let Some((held, offset)) =
        game.hand.ghost.as_ref().map(Ghost::cells).filter(|(held, _)| held.population() <= LARGEST_AIMED)
    {
        let held = held.with_rule(*game.board.grid().rule());
        Analyst::aim(&held).iter().filter(is_ship).for_each(|ship| draw(ship, &held, offset));
    }
    let grid = game.board.grid();
    if let Some(Ok(count)) = game.lookout.count().filter(|_| game.level().is_some() && grid.generation() == 0)
    {
        let ships =
            count.herds.iter().flat_map(|herd| &herd.members).filter(is_ship).filter(|ship| ship.is_on(grid));
        ships.take(MOST_LABELS).for_each(|ship| draw(ship, grid, Point::default()));
    }
}

fn labels(cells: &CellPainter, game: &Game) {
    let Some(Ok(count)) = game.lookout.count() else { return };
    let (grid, visible) = (game.board.grid(), game.view.visible().grown(40));
    let is_in_sight = |object: &&Object| {
        let first = object.cells_at(grid.generation()).next().and_then(|cell| grid.edges().resolve(cell));
        first.is_some_and(|cell| visible.contains(cell))
    };
    let mut taken: Vec<Rect> = Vec::new();
    // The rarest come first, since a label that would cover another is left out.
    for herd in count.herds.iter().rev() {
        let text = match herd.members[0].velocity() {
            velocity if velocity.period > 2 && !velocity.is_moving() && herd.members[0].name().is_some() => {
                format!("{} · period {}", herd.title, velocity.period)
            }
            _ => herd.title.clone(),
        };
        let text =
            cells.painter.layout_no_wrap(text, FontId::proportional(11.5), game.palette.quiet_text.into());
        // The count is a little older than the board, so each object is looked for again.
        for object in
            herd.members.iter().filter(is_in_sight).filter(|object| object.is_on(grid)).take(MOST_LABELS)
        {
            let above = cells.rect(object.area_on(grid)).center_top() - vec2(0.0, 4.0);
            let plaque = Align2::CENTER_BOTTOM.anchor_size(above, text.size() + vec2(12.0, 5.0));
            if taken.len() < MOST_LABELS && !taken.iter().any(|other| other.intersects(plaque)) {
                cells.painter.rect_filled(plaque, 9, game.palette.button);
                cells.painter.galley(plaque.min + vec2(6.0, 2.5), text.clone(), Color32::PLACEHOLDER);
                taken.push(plaque);
            }
        }
    }
}

fn explanation_card(ui: &Ui, cells: &CellPainter, game: &Game, cell: Point, explanation: &Explanation) {
    let single = |cell| life::Rect::spanning(cell, cell);
    let colour = match explanation.fate {
        Fate::Survives => game.palette.alive,
        Fate::IsBorn => game.palette.cool,
        Fate::StaysDead => game.palette.text,
        _ => game.palette.warm,
    };
    for &neighbour in &explanation.neighbours {
        cells.outline(single(neighbour), 1.0, game.palette.quiet_text);
    }
    cells.outline(single(cell), 2.5, colour);
    let (block, room) = (cells.rect(single(cell).grown(1)).expand(10.0), cells.painter.clip_rect());
    let (pivot, at) = if block.bottom() + 90.0 < room.bottom() {
        (Align2::CENTER_TOP, block.center_bottom())
    } else {
        (Align2::CENTER_BOTTOM, block.center_top())
    };
    let card = Area::new(Id::new("explanation")).order(Order::Tooltip).interactable(false).fade_in(false);
    card.pivot(pivot).fixed_pos(at).constrain_to(room).show(ui.ctx(), |ui| {
        style::card(game.palette, 12, 9).fill(game.palette.button.into()).show(ui, |ui| {
            ui.set_width(230.0);
            (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) = (3.0, Some(TextWrapMode::Wrap));
            ui.label(RichText::new(explanation.fate.to_string()).font(style::bold(13.5)).color(colour));
            ui.label(RichText::new(&explanation.reason).small());
        });
    });
}
