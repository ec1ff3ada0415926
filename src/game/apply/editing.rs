//! Commands that change the whole board, or draw on it.

use std::path::PathBuf;

use super::Game;
use crate::count;
use crate::format::Pattern;
use crate::life::{Edges, Point, Rect, Rule, Soup, Symmetry};

/// Random fills no more than this many cells along a side, so that it is done within a frame.
const LARGEST_RANDOM_SIDE: u32 = 2048;

/// A stroke in progress.
pub(super) struct Pen {
    state: u8,
    at: Point,
}

impl Game<'_, '_> {
    pub(super) fn begin_stroke(&mut self, cell: Point) {
        if self.view.cell_size() < 1.0 {
            return self.notices.tell("Zoom in to draw: here a pixel holds many cells.");
        }
        *self.pen = Some(Pen { state: u8::from(self.board.grid().state(cell) == 0), at: cell });
        self.stroke_to(cell);
    }

    pub(super) fn stroke_to(&mut self, cell: Point) {
        let Some(pen) = &mut *self.pen else { return };
        let from = std::mem::replace(&mut pen.at, cell);
        let (mut grid, visible) = (self.board.grid().clone(), self.view.visible());
        // A drag that strays over a panel must not paint what the player cannot see.
        grid.set_cells(line(from, cell).filter(|&cell| visible.contains(cell)).map(|cell| (cell, pen.state)));
        if grid != *self.board.grid() {
            self.board.edit(grid);
        }
    }

    pub(super) fn start_afresh(&mut self, pattern: Pattern, file: Option<PathBuf>) {
        self.playback.stop();
        self.files.cancel_reading();
        *self.pen = None;
        self.board.replace(pattern, file);
    }

    pub(super) fn randomise(&mut self) {
        let empty = self.board.grid().emptied().with_generation(0);
        let world = empty.edges().area();
        let is_small = world.width().max(world.height()) <= LARGEST_RANDOM_SIDE.into();
        let near = Rect::at(world.nearest(self.view.centre()), 1, 1).grown(LARGEST_RANDOM_SIDE / 2);
        let area = if is_small { world } else { self.view.visible().intersection(near).unwrap_or(near) };
        match empty.randomised(area, Soup { percent: 35, symmetry: Symmetry::None, seed: fastrand::u64(..) })
        {
            Ok(grid) => self.start_afresh(grid.into(), None),
            Err(limit) => self.notices.warn(format!("{limit}.")),
        }
    }

    pub(super) fn set_world(&mut self, rule: Rule, edges: Edges) {
        let before = self.board.grid().clone();
        let ruled = before.with_rule(rule);
        let after = ruled.moved_to(edges);
        for (from, to, why) in [
            (&before, &ruled, "had a state that this rule lacks"),
            (&ruled, &after, "did not fit on the new board"),
        ] {
            if to.population() < from.population() {
                self.notices
                    .warn(format!("{} {why}.", count::of(from.population() - to.population(), "cell")));
            }
        }
        if edges != before.edges() {
            self.view.fit();
        }
        if after != before {
            self.board.edit(after);
        }
    }
}

/// The cells along a straight line, each touching the one before. A line far longer than any screen, which
/// only a jump of the view can ask for, is just its end.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let (from, steps) = if length > 1 << 16 { (to, 0) } else { (from, length) };
    (0..=steps).map(move |step| {
        let along = |apart: i64| (apart as f64 * step as f64 / steps.max(1) as f64).round() as i64;
        from.offset(along(to.x - from.x), along(to.y - from.y))
    })
}
