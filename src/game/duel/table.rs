//! The turn in progress: the move that is being chosen, by a player or by the computer.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::record::{DuelRecord, Opponent};
use crate::duel::{Move, Position, Side, Square, Strength};
use crate::game::cursor::Cursor;
use crate::game::document::{BoardInput, Editor};
use crate::game::jobs::{Job, Jobs};
use crate::game::wake::Wake;
use crate::life::Point;

/// The computer's move is on show for this long before it is made.
const TIME_TO_SEE_A_MOVE: Duration = Duration::from_millis(1100);

/// A move as far as it has been chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Choice {
    #[default]
    None,
    Kill(Square),
    /// With the cells that are given up so far.
    Place(Square, Vec<Square>),
}

impl From<Move> for Choice {
    fn from(chosen: Move) -> Self {
        match chosen {
            Move::Kill(square) => Self::Kill(square),
            Move::Place(square, cost) => Self::Place(square, cost.into()),
        }
    }
}

impl Choice {
    pub fn whole(&self) -> Option<Move> {
        match self {
            Self::None => None,
            Self::Kill(square) => Some(Move::Kill(*square)),
            Self::Place(square, cost) => Some(Move::Place(*square, cost[..].try_into().ok()?)),
        }
    }

    /// The cells that it takes off the board.
    pub fn removed(&self) -> &[Square] {
        match self {
            Self::None => &[],
            Self::Kill(square) => std::slice::from_ref(square),
            Self::Place(_, cost) => cost,
        }
    }

    pub fn applied_to(&self, position: Position) -> Position {
        let position = self.removed().iter().fold(position, |position, &square| position.without(square));
        if let Self::Place(square, _) = self { position.with_own(*square) } else { position }
    }

    /// A second click on a square takes the first back.
    fn after_click(&self, square: Square, position: Position) -> Self {
        match (self, position.owner(square)) {
            (Self::Kill(chosen) | Self::Place(chosen, _), _) if *chosen == square => Self::None,
            (Self::Place(_, cost), None) => Self::Place(square, cost.clone()),
            (_, None) => Self::Place(square, Vec::new()),
            (Self::Place(place, cost), Some(owner)) if owner == position.mover() => {
                let mut cost = cost.clone();
                if cost.contains(&square) {
                    cost.retain(|&other| other != square);
                } else {
                    // A move costs two cells, so a third replaces the first.
                    if cost.len() == 2 {
                        cost.remove(0);
                    }
                    cost.push(square);
                }
                Self::Place(*place, cost)
            }
            _ => Self::Kill(square),
        }
    }
}

/// What is on show of a duel.
#[derive(Resource, Default)]
pub struct Table {
    pub(super) choice: Choice,
    /// The turn on show, if it is an earlier one.
    pub(super) replayed: Option<u8>,
    /// The move that Suggest chose in this turn.
    pub(super) suggested: Option<Move>,
    thinking: Option<Job<Option<Move>>>,
    /// When the computer's chosen move is made.
    due: Option<Instant>,
}

impl Table {
    /// The position on show.
    pub fn position(&self, record: &DuelRecord) -> Position {
        self.replayed
            .and_then(|turn| record.duel.positions().nth(turn.into()))
            .unwrap_or_else(|| record.duel.position())
    }

    /// Whether a click on the board chooses a move.
    pub fn is_players_turn(&self, record: &DuelRecord) -> bool {
        let position = record.duel.position();
        self.replayed.is_none()
            && position.ending().is_none()
            && record.opponent.strength_in(position).is_none()
    }

    /// Whether Suggest is on offer, which it is only against the weakest opponents.
    pub fn can_suggest(&self, record: &DuelRecord) -> bool {
        self.is_players_turn(record) && record.opponent.offers_suggestions()
    }

    pub(super) fn suggest(&mut self, record: &DuelRecord) {
        self.suggested = record.duel.choose(Strength::Medium);
        self.choice = self.suggested.map(Choice::from).unwrap_or_default();
    }

    /// The move whose effect is on show: the chosen one, or else killing the cell that is pointed at.
    pub(super) fn previewed(&self, record: &DuelRecord, pointed: Option<Point>) -> Choice {
        let square = pointed.and_then(|cell| Square::try_from((cell.x, cell.y)).ok());
        let victim = square.filter(|&square| record.duel.position().owner(square).is_some());
        match victim {
            Some(victim) if self.choice == Choice::None && self.is_players_turn(record) => {
                Choice::Kill(victim)
            }
            _ => self.choice.clone(),
        }
    }

    /// Shows a turn that has been played, with its move, or else the present one.
    pub(super) fn show(&mut self, turn: Option<u8>, record: &DuelRecord, editor: &mut Editor) {
        let played = turn.and_then(|turn| record.duel.moves().get(usize::from(turn)));
        *self = Self {
            choice: played.copied().map(Choice::from).unwrap_or_default(),
            replayed: if played.is_some() { turn } else { None },
            ..default()
        };
        editor.show(self.position(record).grid(), 0);
    }

    /// Makes the chosen move, if it is whole. The simulation then ticks the board.
    pub(super) fn confirm(&mut self, record: &mut DuelRecord, editor: &mut Editor) {
        match self.choice.whole().map(|chosen| record.duel.play(chosen)) {
            Some(Ok(moved)) => {
                *self = Self::default();
                editor.show(moved.grid(), 1);
            }
            Some(Err(illegal)) => editor.notices.tell(format!("{illegal}.")),
            None => {}
        }
    }

    /// Drops the move that is being chosen, or else takes back the player's last one.
    pub(super) fn undo(&mut self, record: &mut DuelRecord, editor: &mut Editor) {
        if self.choice == Choice::None || !self.is_players_turn(record) {
            let position = record.duel.position();
            let with_a_reply = record.opponent != Opponent::Friend && position.mover() == Side::Green;
            let moves = if with_a_reply { 2 } else { 1 };
            record.duel.take_back_to(position.turn().saturating_sub(moves));
        }
        self.show(None, record, editor);
    }
}

pub(super) fn take_input(
    input: On<BoardInput>,
    table: Option<ResMut<Table>>,
    mut record: ResMut<DuelRecord>,
    mut editor: Editor,
) {
    let Some(mut table) = table else { return };
    match *input {
        BoardInput::Undo => table.undo(&mut record, &mut editor),
        BoardInput::Step(0) | BoardInput::Stop => {}
        BoardInput::Step(turns) => {
            let turn = table.position(&record).turn().saturating_add_signed(turns as i8);
            table.show(Some(turn), &record, &mut editor);
        }
        BoardInput::Confirm | BoardInput::Click(_) if !table.is_players_turn(&record) => {}
        BoardInput::Confirm => table.confirm(&mut record, &mut editor),
        BoardInput::Click(cell) => {
            if let Ok(square) = (cell.x, cell.y).try_into() {
                table.choice = table.choice.after_click(square, record.duel.position());
            }
        }
    }
}

/// Left and Right step through a replay, and through a game that is over.
pub(super) fn borrow_arrows(table: Res<Table>, record: Res<DuelRecord>, mut cursor: ResMut<Cursor>) {
    cursor.is_lent_to_mode = table.replayed.is_some() || record.duel.position().ending().is_some();
}

pub(super) fn let_computer_move(
    mut table: ResMut<Table>,
    mut record: ResMut<DuelRecord>,
    mut editor: Editor,
    jobs: Res<Jobs>,
    mut wake: ResMut<Wake>,
) {
    if table.replayed.is_some() {
        return;
    }
    let Some(strength) = record.opponent.strength_in(record.duel.position()) else { return };
    if let Some(Some(chosen)) = Job::take(&mut table.thinking) {
        table.choice = chosen.into();
        table.due = Some(Instant::now() + TIME_TO_SEE_A_MOVE);
        wake.now();
    }
    match table.due {
        Some(due) if due > Instant::now() => wake.at(due),
        Some(_) => {
            table.confirm(&mut record, &mut editor);
            wake.now();
        }
        None if table.thinking.is_none() => {
            let duel = record.duel.clone();
            table.thinking = Some(jobs.start("choosing a move", (), move |_| duel.choose(strength)));
        }
        None => {}
    }
}
