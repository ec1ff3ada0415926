//! What is drawn over a puzzle's cells: the picture, what is given or marked dead, what comes out wrong, and the hint.

use bevy_egui::egui::{Align2, Painter, Rect, Shape, Stroke, vec2};

use super::record::DailyRecord;
use super::solving::Solving;
use crate::backwards::{Cell, Cells, Hint};
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::{size, style};
use crate::life;
use crate::picture::Palette;

/// The sizes of the marks, as shares of a cell's side.
const PICTURE_RADIUS: f32 = 0.3;
const PICTURE_LINE: f32 = 0.06;
const CROSS_ARM: f32 = 0.11;
const CORNER: f32 = 0.28;
const GIVEN_DOT: f32 = 0.06;
const BADGE: f32 = 0.34;
const HINT_LINE: f32 = 4.0;
const LARGEST_LETTER: f32 = 22.0;

/// One thing that a cell can show.
#[derive(Clone, Copy)]
pub(super) enum Sign {
    GivenDead,
    GivenAlive,
    Dead,
    Picture,
    /// It comes out wrong as the board is.
    Wrong,
    /// It cannot come out right until a mark is changed.
    Hopeless,
}

impl Sign {
    pub fn paint(self, painter: &Painter, palette: &Palette, square: Rect) {
        let side = square.width();
        let centre = square.center();
        match self {
            Self::GivenDead => {
                let grey = palette.board.towards(palette.quiet_text, 0.25);
                painter.rect_filled(square.shrink(size::GAP_HAIRLINE), 0, grey);
            }
            Self::GivenAlive => {
                painter.circle_filled(centre, (side * GIVEN_DOT).max(2.0), palette.board);
            }
            Self::Dead => {
                for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0)].map(|arm| arm * side * CROSS_ARM) {
                    painter.line_segment(
                        [centre - arm, centre + arm],
                        Stroke::new(size::LINE_THICK, palette.quiet_text),
                    );
                }
            }
            Self::Picture => {
                // A dark edge keeps the gold clear of a live cell's colour.
                let line = (side * PICTURE_LINE).max(size::LINE);
                for (extra, colour) in [(size::LINE, palette.board), (0.0, palette.gold)] {
                    painter.circle_stroke(
                        centre,
                        side * PICTURE_RADIUS - extra,
                        Stroke::new(line + 2.0 * extra, colour),
                    );
                }
            }
            Self::Wrong => {
                let corner = square.right_top() + vec2(-1.0, 1.0);
                let arm = side * CORNER;
                let triangle = vec![corner, corner + vec2(0.0, arm), corner - vec2(arm, 0.0)];
                let edge = Stroke::new(size::LINE_THIN, palette.board);
                painter.add(Shape::convex_polygon(triangle, palette.warm, edge));
            }
            Self::Hopeless => {
                let frame = square.shrink(size::GAP_TINY);
                painter.rect_stroke(
                    frame,
                    size::RADIUS_SMALL,
                    Stroke::new(size::LINE_THICK, palette.warm),
                    bevy_egui::egui::StrokeKind::Inside,
                );
            }
        }
    }
}

pub(super) fn flags_all_wrong(cx: &Context) -> bool {
    cx.get::<DailyRecord>().flags_all_wrong(cx.get::<Solving>().which)
}

fn area(cell: Cell) -> life::Rect {
    life::Rect::at(cell.place(), 1, 1)
}

/// The marks on a cell, for a screen reader.
pub fn in_words(cx: &Context, point: life::Point) -> Vec<&'static str> {
    let Solving { puzzle, marks, hint, .. } = cx.get::<Solving>();
    let Some(cell) = Cell::at(point.x, point.y) else { return Vec::new() };
    let letter = hint
        .iter()
        .flat_map(Hint::lettered)
        .find(|&(lettered, _)| lettered == cell)
        .map(|(_, letter)| letter);
    let remarks = [
        (puzzle.given().all().has(cell), "given"),
        ((marks.dead - puzzle.given().dead).has(cell), "crossed out"),
        (puzzle.picture().has(cell), "ringed"),
        (flags_all_wrong(cx) && puzzle.wrong_cells(*marks).has(cell), "wrong so far"),
        (puzzle.hopeless_cells(*marks).has(cell), "ruled out by your marks"),
        (hint.as_ref().is_some_and(|hint| hint.cell == cell), "the question mark"),
        (letter == Some('A'), "A"),
        (letter == Some('B'), "B"),
    ];
    remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
}

pub fn show(cells: &CellPainter, cx: &Context) {
    let Solving { puzzle, marks, hint, .. } = cx.get::<Solving>();
    let given = puzzle.given();
    let is_first = cx.board.grid().generation() == 0;
    let signs = [
        (Sign::GivenDead, given.dead),
        (Sign::GivenAlive, given.alive),
        (Sign::Dead, marks.dead - given.dead),
        (Sign::Picture, puzzle.picture()),
        (Sign::Wrong, if flags_all_wrong(cx) { puzzle.wrong_cells(*marks) } else { Cells::default() }),
        (Sign::Hopeless, puzzle.hopeless_cells(*marks)),
    ];
    for (sign, places) in signs.into_iter().filter(|(sign, _)| is_first || matches!(sign, Sign::Picture)) {
        for cell in places.each() {
            sign.paint(&cells.painter, cx.palette, cells.rect(area(cell)));
        }
    }
    if let Some(hint) = hint {
        let others = hint.lettered().map(|(cell, letter)| (cell, letter, cx.palette.cool));
        for (cell, letter, colour) in others.chain([(hint.cell, '?', cx.palette.text)]) {
            cells.outline(area(cell), HINT_LINE, colour);
            let square = cells.rect(area(cell));
            let badge = Rect::from_min_size(square.min, square.size() * BADGE);
            cells.painter.rect_filled(badge, size::RADIUS_SMALL, colour);
            let font = style::bold(badge.height().clamp(size::TEXT_SMALL, LARGEST_LETTER));
            cells.painter.text(badge.center(), Align2::CENTER_CENTER, letter, font, cx.palette.board.into());
        }
    }
    // The pointed cell's neighbours are what the panel speaks of.
    let board = cx.board.grid().edges().area();
    if let Some(cell) = cx.pointed
        && board.contains(cell)
        && let Some(around) = life::Rect::at(cell, 1, 1).grown(1).intersection(board)
    {
        cells.outline(around, size::LINE_THIN, cx.palette.quiet_text);
    }
}
