//! Cells that float under the pointer until they are put down.

use std::time::Duration;

use crate::analysis::{Analyst, recurrence};
use crate::building::{Region, Snap};
use crate::game::document::{Board, PlacedLabel, Version};
use crate::life::{
    Edges, Grid, HexTurn, HexTurnError, Lattice, PasteMode, Point, Rect, Rule, RunHandle, Transform, tick,
};

/// A ghost goes back by going on for its period less one. These limit the search for that period.
const LONGEST_PERIOD: u128 = 1024;
const TIME_LIMIT: Duration = Duration::from_millis(500);

/// A paste, a stamp, or a selection on the move.
#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    /// On the plane, inside `frame`.
    cells: Grid,
    frame: Rect,
    /// The board's cell that the pointer is on.
    anchor: Point,
    /// From the frame's corner to the anchor.
    grip: Point,
    /// The selection that it was picked up from, which is emptied when it lands.
    source: Option<Region>,
    /// The shape of that selection among `cells`, unless turning hexagons has lost it.
    shape: Option<Region>,
    /// The labels among `cells`.
    labels: Vec<PlacedLabel>,
    /// The way to snap that is tried first.
    way: usize,
    /// The cell that the pointer was on when that was asked for.
    way_asked_at: Option<Point>,
    /// Where it goes instead, on this version of a board.
    snap: Option<(Version, Snap)>,
    /// The object that it was picked up as. That stays on its board until the ghost lands there.
    picked: Option<Picked>,
}

#[derive(Clone, Debug, PartialEq)]
struct Picked {
    cells: Grid,
    from: Version,
}

impl Ghost {
    /// The cells of `frame`, held by their middle.
    pub(super) fn new(cells: &Grid, frame: Rect) -> Self {
        let cells = cells.cropped(frame).with_edges(Edges::PLANE);
        Self {
            cells,
            frame,
            anchor: Point::default(),
            grip: half_of(frame),
            source: None,
            shape: None,
            labels: Vec::new(),
            way: 0,
            way_asked_at: None,
            snap: None,
            picked: None,
        }
    }

    pub(super) fn with_labels(self, labels: impl IntoIterator<Item = PlacedLabel>) -> Self {
        Self { labels: labels.into_iter().collect(), ..self }
    }

    /// The cells of `frame`, held at one of them.
    fn held_at(cells: &Grid, frame: Rect, at: Point) -> Self {
        let grip = Point::new(at.x - frame.min().x, at.y - frame.min().y);
        Self { anchor: at, grip, ..Self::new(cells, frame) }
    }

    /// A selection, picked up at one of its cells.
    pub(super) fn lifted(board: &Board, selection: Region, at: Point) -> Self {
        let ghost = Self::held_at(&selection.inside(board.grid()), selection.bounds(), at);
        let ghost = ghost.with_labels(board.labels_in(&selection));
        Self { source: Some(selection.clone()), shape: Some(selection), ..ghost }
    }

    /// An object of this version of a board, held at one of its cells.
    pub(super) fn picked(object: &Grid, from: Version, at: Point) -> Option<Self> {
        let picked = Some(Picked { cells: object.clone(), from });
        Some(Self { picked, ..Self::held_at(object, object.bounds()?, at) })
    }

    /// The cells of this board that it was picked up as. Over any other board it is a copy.
    pub(in crate::game) fn picked_from(&self, board: &Board) -> Option<&Grid> {
        self.picked.as_ref().filter(|picked| picked.from == board.version()).map(|picked| &picked.cells)
    }

    /// The ghost as it would land on this board.
    pub(in crate::game) fn over(&self, board: &Board) -> Self {
        let picked = self.picked.clone().filter(|picked| picked.from == board.version());
        let Some((snap, frame)) = self.snap_on(board).and_then(|snap| Some((snap, snap.cells.bounds()?)))
        else {
            return Self { picked, snap: None, ..self.clone() };
        };
        // What the snap displaces leaves the board, as a picked object does.
        let cells = picked.map_or(snap.displaced.clone(), |picked| picked.cells.overlaid(&snap.displaced));
        let picked = Some(Picked { cells, from: board.version() });
        Self { picked, snap: self.snap.clone(), ..Self::held_at(&snap.cells, frame, frame.min()) }
    }

    /// Where it has snapped to on this board, if it has.
    pub(in crate::game) fn snap_on(&self, board: &Board) -> Option<&Snap> {
        self.snap.as_ref().filter(|(version, _)| *version == board.version()).map(|(_, snap)| snap)
    }

    pub(in crate::game) fn set_snap(&mut self, snap: Option<Snap>, board: &Board) {
        self.snap = snap.map(|snap| (board.version(), snap));
    }

    /// The way to snap that is tried first.
    pub(in crate::game) fn way(&self) -> usize {
        self.way
    }

    /// Whether the pointer is still about where that way was asked for.
    pub(in crate::game) fn insists(&self) -> bool {
        const REACH: u32 = 6;
        self.way_asked_at.is_some_and(|cell| Rect::spanning(cell, cell).grown(REACH).contains(self.anchor))
    }

    /// Asks for the way after the one that it has snapped to on this board, and returns whether it has snapped.
    pub(super) fn take_next_way(&mut self, board: &Board) -> bool {
        let Some(way) = self.snap_on(board).map(|snap| snap.way) else { return false };
        self.way = way + 1;
        self.way_asked_at = Some(self.anchor);
        true
    }

    /// Where it would land, before any wrapping.
    pub fn area(&self) -> Rect {
        Rect::at(self.anchor.offset(-self.grip.x, -self.grip.y), self.frame.width(), self.frame.height())
    }

    pub(in crate::game) fn source(&self) -> Option<&Region> {
        self.source.as_ref()
    }

    /// Where it would land, in the shape that it was selected in.
    pub(super) fn region(&self) -> Region {
        let Point { x, y } = self.offset();
        self.shape.as_ref().map_or(self.area().into(), |shape| shape.mapped(|cell| cell.offset(x, y)))
    }

    /// Its labels, where they would land.
    pub(super) fn labels(&self) -> impl Iterator<Item = PlacedLabel> {
        let Point { x, y } = self.offset();
        self.labels.iter().map(move |label| PlacedLabel { cell: label.cell.offset(x, y), ..label.clone() })
    }

    /// The rectangle of [`Self::grid`] that it holds.
    pub(in crate::game) fn frame(&self) -> Rect {
        self.frame
    }

    /// Its cells, which are not yet where they would land.
    pub(in crate::game) fn grid(&self) -> &Grid {
        &self.cells
    }

    /// How far the cells of [`Self::grid`] are from where they would land.
    pub(in crate::game) fn offset(&self) -> Point {
        let from = self.frame.min();
        let to = self.area().min();
        Point::new(to.x - from.x, to.y - from.y)
    }

    pub(super) fn hover_at(&mut self, cell: Point) {
        self.anchor = cell;
    }

    /// Moves it away from the pointer, so that the click that follows does not bring it back.
    pub(super) fn nudge(&mut self, dx: i64, dy: i64) {
        self.grip = self.grip.offset(-dx, -dy);
    }

    /// Turns or mirrors it about its middle, as it is seen on this lattice.
    pub(super) fn transform(&mut self, transform: Transform, lattice: Lattice) -> Result<(), HexTurnError> {
        let before = half_of(self.frame);
        match lattice {
            Lattice::Square => self.turn_squares(transform),
            Lattice::Hexagonal => self.turn_hexagons(transform.into())?,
        }
        let after = half_of(self.frame);
        self.grip = self.grip.offset(after.x - before.x, after.y - before.y);
        Ok(())
    }

    fn turn_squares(&mut self, transform: Transform) {
        // At the origin there is room to turn, wherever the cells came from.
        let frame = Rect::at((0, 0), self.frame.width(), self.frame.height());
        let cells = self.cells.translated(-self.frame.min().x, -self.frame.min().y);
        self.cells = cells.transformed(frame, transform);
        let corner = self.frame.min();
        let last = frame.max();
        let image = |cell: Point| {
            let Point { x, y } = cell.offset(-corner.x, -corner.y);
            match transform {
                Transform::RotateRight => Point::new(last.y.saturating_sub(y), x),
                Transform::RotateLeft => Point::new(y, last.x.saturating_sub(x)),
                Transform::FlipHorizontal => Point::new(last.x.saturating_sub(x), y),
                Transform::FlipVertical => Point::new(x, last.y.saturating_sub(y)),
            }
        };
        self.shape = self.shape.as_ref().map(|shape| shape.mapped(image));
        self.labels.iter_mut().for_each(|label| label.cell = image(label.cell));
        self.frame = frame.transformed(transform);
    }

    /// A turned frame is no longer a `Rect`, so the new frame is the smallest around the cells with the same middle.
    /// So it neither drifts nor grows, however often it is turned.
    fn turn_hexagons(&mut self, turn: HexTurn) -> Result<(), HexTurnError> {
        let pivot = self.frame.centre();
        let cells = turn.turned(&self.cells, pivot)?;
        self.shape = None;
        self.labels
            .iter_mut()
            .for_each(|label| label.cell = turn.apply(label.cell.offset(-pivot.x, -pivot.y)));
        let opposite = |cell: Point| Point::new(-cell.x, -cell.y);
        let centred =
            |bounds: Rect| bounds.union(Rect::spanning(opposite(bounds.min()), opposite(bounds.max())));
        self.frame = cells.bounds().map_or(self.frame, centred);
        self.cells = cells;
        Ok(())
    }

    /// Goes on by one generation under the board's rule. A spaceship moves along its lane.
    pub(super) fn advance(&mut self, rule: Rule) -> Result<(), &'static str> {
        self.replace_cells(tick(&self.cells.with_rule(rule))).ok_or("It has no cells in the next generation.")
    }

    /// Goes back by one generation. Only a periodic pattern has one past.
    pub(super) fn rewind(&mut self, rule: Rule) -> Result<(), &'static str> {
        let now = self.cells.with_rule(rule);
        let mut analyst = Analyst::within(TIME_LIMIT, RunHandle::default());
        let mut before = || {
            let velocity = recurrence(&now, LONGEST_PERIOD, None, &mut analyst).ok()??;
            let later = analyst.advance(&now, (velocity.period - 1).into()).ok()?;
            Some(later.translated(-velocity.dx, -velocity.dy))
        };
        before()
            .and_then(|cells| self.replace_cells(cells))
            .ok_or("Only a spaceship or an oscillator can go back a phase.")
    }

    /// Takes other cells, keeping their position relative to the present ones. Returns `None` if there are none.
    fn replace_cells(&mut self, cells: Grid) -> Option<()> {
        let frame = cells.bounds()?;
        self.grip = self.grip.offset(self.frame.min().x - frame.min().x, self.frame.min().y - frame.min().y);
        self.cells = cells;
        self.frame = frame;
        Some(())
    }

    /// `board` with the ghost put down. Call it on the ghost that is [`Self::over`] that board.
    pub(super) fn landed_on(&self, board: &Grid, mode: PasteMode) -> Grid {
        let below = match (&self.source, &self.picked) {
            (Some(source), _) => source.outside(board),
            (None, Some(picked)) => board.without(&picked.cells),
            (None, None) => board.clone(),
        };
        let pasted = |below: &Grid, mode| below.pasted(&self.cells, self.frame, self.area().min(), mode);
        match mode {
            // A snap was tried with nothing else changed.
            _ if self.snap.is_some() => pasted(&below, PasteMode::Add),
            PasteMode::Overwrite if self.region().pieces().len() > 1 => {
                pasted(&self.region().outside(&below), PasteMode::Add)
            }
            _ => pasted(&below, mode),
        }
    }
}

fn half_of(frame: Rect) -> Point {
    Point::new((frame.width() / 2) as i64, (frame.height() / 2) as i64)
}
