//! The spaceship under the pointer, and those that have been chosen.

use bevy::prelude::*;

use crate::building::{Region, Ship};
use crate::game::document::{Board, DocumentShown, Version, View};
use crate::game::editing::{Hand, LaneClicked, Tool};
use crate::game::notices::Notices;
use crate::game::stage::PointedPixel;
use crate::life::Point;

/// The pointer is on a lane within this many pixels of it, or this many cells if that is more.
const REACH_PIXELS: f64 = 10.0;
const REACH_CELLS: f64 = 2.0;
/// A ghost or a selection with more cells than this is not looked at as a spaceship.
const MOST_CELLS: u128 = 1000;

/// The lanes that are on show.
#[derive(Resource, Default)]
pub struct Lanes {
    /// The spaceship whose lane the Lanes tool is on, or the one that is in hand.
    pub pointed: Option<Ship>,
    /// A and B, as they are at the generation on show, or would be if nothing had stopped them.
    pub chosen: Vec<Ship>,
    /// The board that `chosen` is up to date with.
    version: Option<Version>,
}

impl Lanes {
    /// Moves the chosen spaceships on to the board's generation. After an edit, each must still be there, or else be
    /// selected on the same lane.
    fn keep_up_with(&mut self, board: &Board) {
        let now = board.version();
        let Some(before) = self.version.replace(now).filter(|&before| before != now) else { return };
        let elapsed = now.generation.wrapping_sub(before.generation) as i128;
        let Ok(elapsed) = i64::try_from(elapsed) else { return self.chosen.clear() };
        let found_again = |ship: Ship| {
            if now.chapter == before.chapter || ship.is_on(board.grid()) {
                return Some(ship);
            }
            let selected = board.selected_cells().filter(|cells| cells.population() <= MOST_CELLS)?;
            let same_lane = Ship::all_on(&selected).into_iter().filter(|other| ship.time_to(other).is_some());
            same_lane.min_by_key(|other| ship.time_to(other).map(i64::unsigned_abs))
        };
        self.chosen = self.chosen.iter().map(|ship| ship.after(elapsed)).filter_map(found_again).collect();
    }

    /// Takes the chosen spaceships along with those that have been moved by so many generations.
    pub(super) fn retime(&mut self, moved: &[Ship], generations: i64, board: &Board) {
        for ship in &mut self.chosen {
            let later = ship.after(generations);
            if moved.iter().any(|other| other.cells() == later.cells()) {
                *ship = later;
            }
        }
        self.keep_up_with(board);
    }
}

fn ship_at(cell: Point, board: &Board, view: &View) -> Option<Ship> {
    Ship::pointed_at(board.grid(), cell, REACH_CELLS.max(REACH_PIXELS / view.cell_size()))
}

/// A click chooses a spaceship and selects it, so that it can be rewound. A third takes the place of B.
pub(super) fn choose(
    click: On<LaneClicked>,
    mut lanes: ResMut<Lanes>,
    mut board: ResMut<Board>,
    view: Res<View>,
    mut notices: ResMut<Notices>,
) {
    lanes.keep_up_with(&board);
    let Some(ship) = ship_at(click.0, &board, &view) else {
        return notices.tell("There is no spaceship there. A new gun has to run a little first.");
    };
    board.select_region(Some(Region::from(ship.bounds())));
    if lanes.chosen.iter().any(|known| known.time_to(&ship) == Some(0)) {
        return;
    }
    if lanes.chosen.len() == 2 {
        lanes.chosen.remove(1);
    }
    lanes.chosen.push(ship);
}

pub(super) fn forget_on_another_board(_: On<DocumentShown>, mut lanes: ResMut<Lanes>) {
    *lanes = Lanes::default();
}

pub(super) fn follow_chosen(mut lanes: ResMut<Lanes>, board: Res<Board>) {
    lanes.keep_up_with(&board);
}

pub(super) fn find_pointed(
    mut lanes: ResMut<Lanes>,
    (board, view): (Res<Board>, Res<View>),
    (hand, pointed): (Res<Hand>, Res<PointedPixel>),
) {
    let is_in_use = hand.tool == Tool::Lanes || !lanes.chosen.is_empty();
    lanes.pointed = match &hand.ghost {
        Some(ghost) if is_in_use && ghost.grid().population() <= MOST_CELLS => {
            let ghost = ghost.over(&board);
            let Point { x, y } = ghost.offset();
            Ship::alone_on(&ghost.grid().translated(x, y).with_rule(*board.grid().rule()))
        }
        None if hand.tool == Tool::Lanes => {
            pointed.0.and_then(|pixel| ship_at(view.cell_at(pixel), &board, &view))
        }
        _ => None,
    };
}
