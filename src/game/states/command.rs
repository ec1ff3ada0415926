//! Commands that pick a state, or change the states of many cells.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::game::document::{Ability, Board, Editor};
use crate::game::editing::{self, Hand, Tool};
use crate::life::Grid;
use crate::number_text;

/// Digits that follow each other within this time make one number.
const TIME_BETWEEN_DIGITS: Duration = Duration::from_millis(600);

/// What a player can do with states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateCommand {
    /// Draw this state from now on.
    Pick(u8),
    /// Type one digit of the state to draw.
    Digit(u8),
    /// Give every selected cell the state that is being drawn.
    Fill,
    /// Change one state to another in the selection, or else on the whole board.
    Replace {
        /// The state that goes.
        from: u8,
        /// The state that takes its place.
        to: u8,
    },
    /// Go over to the History form of the rule, or from any form with marks back to the plain one.
    ToggleHistory,
    /// Empty the cells that only show where live ones have been.
    ClearEnvelope,
}

pub fn handle(
    In(command): In<StateCommand>,
    mut editor: Editor,
    mut hand: ResMut<Hand>,
    mut typed: Local<Option<(u16, Instant)>>,
) {
    let rule = *editor.board.grid().rule();
    let mut pick = |state: u16| {
        if rule.has_many_states() && state < rule.states() {
            hand.state = Some(state as u8);
            // A selection may be about to be filled, so that tool stays.
            if !matches!(hand.tool, Tool::Select | Tool::Explain) {
                hand.tool = Tool::Draw;
            }
        }
    };
    match command {
        StateCommand::Pick(state) => pick(state.into()),
        StateCommand::Digit(digit) => {
            let before = typed.filter(|(_, time)| time.elapsed() < TIME_BETWEEN_DIGITS);
            let longer = before.map(|(number, _)| number * 10 + u16::from(digit));
            let state = longer.filter(|&state| state < rule.states()).unwrap_or(digit.into());
            *typed = Some((state, Instant::now()));
            pick(state);
        }
        StateCommand::Fill => replace(&mut editor, None, hand.state_under(&rule)),
        StateCommand::Replace { from, to } => replace(&mut editor, Some(from), to),
        StateCommand::ToggleHistory => toggle_history(&mut editor),
        StateCommand::ClearEnvelope => clear_envelope(&mut editor),
    }
}

/// With no `from`, every state is replaced.
fn replace(editor: &mut Editor, from: Option<u8>, to: u8) {
    let grid = editor.board.grid().clone();
    let changed = if let Some(from) = from
        && from != 0
    {
        in_selection(&editor.board, |cells| {
            cells.with_states_mapped(|state| if state == from { to } else { state })
        })
    } else {
        // Empty cells are endless, so only a selection of them can be filled.
        let Some(region) = editing::selection(&editor.board, &mut editor.notices) else { return };
        let filled = region.patched(&grid, &grid.filled(region.bounds(), to));
        if from.is_some() { filled.overlaid(&grid) } else { filled }
    };
    if changed == grid {
        editor.notices.tell("That changes no cell.");
    } else {
        editor.edit(changed, None);
    }
}

/// The board with a change made to the selected cells, or else to all.
fn in_selection(board: &Board, change: impl FnOnce(&Grid) -> Grid) -> Grid {
    match board.region() {
        Some(region) => region.patched(board.grid(), &change(&region.inside(board.grid()))),
        None => change(board.grid()),
    }
}

fn toggle_history(editor: &mut Editor) {
    if !editor.board.permissions().allows(Ability::ChangeRules) {
        return editor.notices.tell("History is for the sandbox.");
    }
    let grid = editor.board.grid().clone();
    let other_form =
        if grid.rule().has_marks() { Some(grid.rule().without_marks()) } else { grid.rule().with_history() };
    let Some(rule) = other_form else {
        return editor.notices.tell(format!("{} has no History form.", grid.rule()));
    };
    let changed = grid.with_rule(rule);
    let lost = grid.population() - changed.population();
    if editor.edit(changed, None) {
        let dropped =
            format!(" {} had only marks, which Undo brings back.", number_text::counted(lost, "cell"));
        editor.notices.tell(format!("The rule is now {rule}.{}", if lost > 0 { &dropped } else { "" }));
    }
}

fn clear_envelope(editor: &mut Editor) {
    let cleared = in_selection(&editor.board, Grid::without_envelope);
    if cleared == *editor.board.grid() {
        editor.notices.tell("There is no envelope to clear.");
    } else {
        editor.edit(cleared, None);
    }
}
