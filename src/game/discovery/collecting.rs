//! Keeps the collection, and adds to it what the player makes on a board.

use bevy::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::describe::title;
use crate::analysis::Object;
use crate::format::{self, Pattern};
use crate::game::analysis::{Counted, LiveCensus};
use crate::game::document::{Ability, Board, Drawn};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, keep_record};
use crate::game::today::today;
use crate::life::{Point, Rule};
use crate::search::{Collection, Source};

const NEWS: &str = "New in your collection";
/// A board's seed is kept with a find if it has at most so many cells.
const MOST_KEPT_CELLS: u128 = 5000;
const MOST_DRAWN_CELLS: usize = 100_000;
/// So many objects of a new kind are looked at, for one that the player made.
const MOST_CHECKED: usize = 200;

/// The player's collection.
#[derive(Resource, Clone, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Collected(Collection);

/// The cells that the pen has brought to life on one board.
#[derive(Resource, Default)]
pub(super) struct DrawnCells {
    board: u64,
    cells: FxHashSet<Point>,
}

/// Reads the stored collection, and stores every change from now on.
pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let merge = |ours: Collected, stored: Collected| Collected(ours.0.merged_with(stored.0));
    keep_record("your collection", folders.data.join("collection.json"), merge, &mut notices, &mut commands);
}

pub(super) fn announce(first_finds: &[String], rule: Rule, notices: &mut Notices) {
    let Some(first) = first_finds.first() else { return };
    let others =
        if first_finds.len() > 1 { format!(" and {} more", first_finds.len() - 1) } else { String::new() };
    notices.retract(NEWS);
    notices.tell(format!("{NEWS}: {}{others}.", title(first, rule)));
}

pub(super) fn note_drawn_cells(stroke: On<Drawn>, board: Res<Board>, mut drawn: ResMut<DrawnCells>) {
    if drawn.board != board.id() || drawn.cells.len() > MOST_DRAWN_CELLS {
        *drawn = DrawnCells { board: board.id(), ..default() };
    }
    drawn.cells.extend(&stroke.0);
}

/// An object counts if it formed as the board ran, or if the pen drew any of its cells. One that was stamped, pasted or
/// opened as it is does not.
pub(super) fn collect_from_board(
    mut counted: MessageReader<Counted>,
    (board, census, drawn): (Res<Board>, Res<LiveCensus>, Res<DrawnCells>),
    mut collected: ResMut<Collected>,
    mut notices: ResMut<Notices>,
) {
    let is_current =
        counted.read().last().is_some_and(|counted| counted.0.chapter == board.seed_version().chapter);
    if !is_current || !board.permissions().allows(Ability::Analysis) {
        return;
    }
    let Some(Ok(count)) = census.count() else { return };
    let seed = board.timeline().seed();
    let rule = board.grid().rule().without_marks();
    let was_drawn = |cell| {
        drawn.board == board.id()
            && seed.edges().resolve(cell).is_some_and(|cell| drawn.cells.contains(&cell))
    };
    let is_made = |object: &Object| !object.is_on(seed) || object.places_at(seed.generation()).any(was_drawn);
    let rule_text = rule.to_string();
    let mut first_finds = Vec::new();
    for group in &count.groups {
        let Some(apgcode) = group.members[0].apgcode() else { continue };
        if collected.has(&rule_text, apgcode) || !group.members.iter().take(MOST_CHECKED).any(is_made) {
            continue;
        }
        let seed_text = if seed.population() <= MOST_KEPT_CELLS {
            format::to_text(&Pattern::from(seed.clone())).ok()
        } else {
            None
        };
        let source = Source::Board { title: board.title(), seed: seed_text };
        collected.add(&rule_text, apgcode, &today().to_string(), source);
        first_finds.push(apgcode.to_owned());
    }
    announce(&first_finds, rule, &mut notices);
}
