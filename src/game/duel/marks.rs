//! The chosen move and what it changes in the next generation, drawn over the duel's board.

use bevy_egui::egui::{Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::record::DuelRecord;
use super::table::{Choice, Table};
use crate::duel::{Effect, Position, Side, Square};
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::size;
use crate::life;
use crate::picture::Rgb;

/// The sizes of the marks, as shares of a cell's side.
pub(super) const HOLE: f32 = 0.22;
pub(super) const DOT: f32 = 0.16;
const CROSS_ARM: f32 = 0.34;
const BADGE_RADIUS: f32 = 0.21;
const SIGN_ARM: f32 = 0.11;
const PLACED: f32 = 0.88;
const MOVE_LINE: f32 = 3.5;

fn area(square: Square) -> life::Rect {
    life::Rect::at(square, 1, 1)
}

pub(super) fn colour_of(cx: &Context, side: Side) -> Rgb {
    cx.palette.state_colour(cx.board.grid().rule(), side.state())
}

fn fill(cells: &CellPainter, square: Square, share: f32, colour: Rgb) {
    let whole = cells.rect(area(square));
    cells.painter.rect_filled(
        Rect::from_center_size(whole.center(), whole.size() * share),
        size::RADIUS_SMALL,
        colour,
    );
}

pub fn show(cells: &CellPainter, cx: &Context) {
    let table = cx.get::<Table>();
    let record = cx.get::<DuelRecord>();
    let position = table.position(record);
    // For a frame after a move, the board has yet to tick.
    if position.ending().is_some() || cx.board.grid().generation() != position.turn().into() {
        return;
    }
    let is_paying = matches!(&table.choice, Choice::Place(_, cost) if cost.len() < 2);
    if cx.settings.duel_shows_all_changes {
        what_happens_anyway(cells, cx, position);
    } else if is_paying {
        holes(cells, cx, position, position.mover());
    }
    chosen_move(cells, cx, position, &table.choice);
    let moved = table.previewed(record, cx.pointed).applied_to(position);
    changes(cells, cx, Effect::new(position, moved));
    let pointed = cx.pointed.and_then(|cell| Square::try_from((cell.x, cell.y)).ok());
    if let Some(square) = pointed
        && table.is_players_turn(record)
    {
        cells.outline(area(square), size::LINE, cx.palette.quiet_text);
    }
}

fn what_happens_anyway(cells: &CellPainter, cx: &Context, position: Position) {
    for side in [Side::Green, Side::Orange] {
        holes(cells, cx, position, side);
        for square in position.ticked().squares_of(side).filter(|&square| position.owner(square).is_none()) {
            fill(cells, square, DOT, colour_of(cx, side));
        }
    }
}

/// A hole in each of a side's cells that would die anyway.
fn holes(cells: &CellPainter, cx: &Context, position: Position, side: Side) {
    let next = position.ticked();
    for square in position.squares_of(side).filter(|&square| next.owner(square).is_none()) {
        fill(cells, square, HOLE, cx.palette.board);
    }
}

fn chosen_move(cells: &CellPainter, cx: &Context, position: Position, choice: &Choice) {
    if let Choice::Place(square, _) = *choice {
        fill(cells, square, PLACED, colour_of(cx, position.mover()));
        cells.outline(area(square), MOVE_LINE, cx.palette.text);
    }
    for &square in choice.removed() {
        let colour = position.owner(square).map_or(cx.palette.board, |side| colour_of(cx, side));
        fill(cells, square, 1.0, cx.palette.board.towards(colour, 0.25));
        cross(&cells.painter, cx, cells.rect(area(square)));
    }
}

pub(super) fn cross(painter: &Painter, cx: &Context, square: Rect) {
    for arm in [Vec2::splat(1.0), vec2(1.0, -1.0)].map(|arm| arm * square.width() * CROSS_ARM) {
        painter.line_segment(
            [square.center() - arm, square.center() + arm],
            Stroke::new(MOVE_LINE, cx.palette.text),
        );
    }
}

/// A minus for each cell that the move takes from the next generation, and a plus for each that it adds.
fn changes(cells: &CellPainter, cx: &Context, effect: Effect) {
    for side in [Side::Green, Side::Orange] {
        let losses = effect.lost(side).map(|square| (square, false));
        let gains = effect.gained(side).map(|square| (square, true));
        for (square, is_gain) in losses.chain(gains) {
            let whole = cells.rect(area(square));
            // A newborn that changes colour has both signs, side by side.
            let has_both = effect.anyway.owner(square).is_some() && effect.with_move.owner(square).is_some();
            let aside = if has_both { whole.width() * BADGE_RADIUS * 1.1 } else { 0.0 };
            let centre = whole.center() + vec2(if is_gain { aside } else { -aside }, 0.0);
            badge(&cells.painter, cx, centre, whole.width(), colour_of(cx, side), is_gain);
        }
    }
}

/// A plus is on a full disc, and a minus on an empty one.
pub(super) fn badge(
    painter: &Painter,
    cx: &Context,
    centre: Pos2,
    cell_side: f32,
    colour: Rgb,
    is_plus: bool,
) {
    let paper = if is_plus { colour } else { cx.palette.board };
    let ink = if is_plus { cx.palette.board } else { colour };
    painter.circle(centre, cell_side * BADGE_RADIUS, paper, Stroke::new(size::LINE_THICK, ink));
    let arm = cell_side * SIGN_ARM;
    let stroke = Stroke::new(MOVE_LINE, ink);
    painter.hline(centre.x - arm..=centre.x + arm, centre.y, stroke);
    if is_plus {
        painter.vline(centre.x, centre.y - arm..=centre.y + arm, stroke);
    }
}

/// The marks on a cell, for a screen reader.
pub fn in_words(cx: &Context, cell: life::Point) -> Vec<&'static str> {
    let table = cx.get::<Table>();
    let position = table.position(cx.get());
    let Ok(square) = Square::try_from((cell.x, cell.y)) else { return Vec::new() };
    let is_dying = position.owner(square).is_some() && position.ticked().owner(square).is_none();
    let remarks = [
        (is_dying, "dying anyway"),
        (table.choice.removed().contains(&square), "chosen to go"),
        (matches!(table.choice, Choice::Place(placed, _) if placed == square), "chosen for your new cell"),
    ];
    remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
}
