//! Picking a ghost up, and putting it down.

use bevy::prelude::In;

use super::carrying;
use super::ghost::Ghost;
use super::hand::{AboutToLand, Editing};
use crate::format::Pattern;
use crate::game::document::{Ability, Board, placed};
use crate::life::{Grid, PasteMode, Rule};
use crate::number_text;

/// Fills and a ghost's ticks are made within the frame, so on no more squares of 64 by 64 cells than this.
pub(super) const MOST_SQUARES: u64 = 64 * 64;
/// A pattern that is taken in hand takes no more than this share of the view's width or height.
const LARGEST_GHOST_SHARE: f64 = 0.75;

impl Editing<'_, '_> {
    pub(super) fn hold(&mut self, pattern: &Pattern) {
        self.editor.notices.warn_of(&pattern.warnings);
        let Some(bounds) = pattern.grid.bounds() else {
            return self.editor.notices.tell("That pattern has no cells.");
        };
        let labels = pattern.info.labels();
        let labels = placed(&labels, pattern.grid.edges().golly_origin(), pattern.grid.generation());
        self.pick_up(Ghost::new(&pattern.grid, bounds).with_labels(labels));
    }

    /// Zooms out if the ghost would not be seen whole.
    pub(super) fn zoom_out_for_ghost(&mut self) {
        let Some(area) = self.hand.ghost.as_ref().map(Ghost::area) else { return };
        let view = &mut self.editor.view;
        let room = view.area().size().as_dvec2() * LARGEST_GHOST_SHARE;
        let fitting = (room.x / area.width() as f64).min(room.y / area.height() as f64).floor().max(1.0);
        if fitting < view.cell_size() {
            let centre = view.centre();
            view.place(centre, fitting);
        }
    }

    pub(super) fn pick_up(&mut self, mut ghost: Ghost) {
        let made_for = ghost.grid().rule();
        let rule = self.editor.board.grid().rule();
        if made_for.without_marks() != rule.without_marks() {
            let remark = format!("This pattern is for {made_for}, and the board follows {rule}.");
            self.editor.notices.tell(remark);
        }
        let view = &self.editor.view;
        ghost.hover_at(self.pointed.0.map_or(view.centre(), |pixel| view.cell_at(pixel)));
        self.hand.ghost = Some(ghost);
    }

    pub(super) fn change_ghost(&mut self, change: impl FnOnce(&mut Ghost)) {
        if let Some(ghost) = &mut self.hand.ghost {
            change(ghost);
        }
    }

    /// Moves the ghost by so many cells, or else the view by so many steps.
    pub(super) fn nudge(&mut self, dx: i64, dy: i64) {
        match &mut self.hand.ghost {
            Some(ghost) => ghost.nudge(dx, dy),
            None => self.editor.view.nudge(dx, dy),
        }
    }

    /// `step` says why it could not be taken, if it could not.
    pub(super) fn step_ghost(&mut self, step: fn(&mut Ghost, Rule) -> Result<(), &'static str>) {
        let Some(ghost) = &mut self.hand.ghost else { return };
        if ghost.grid().weight() > MOST_SQUARES {
            let advice = "This pattern is too large to advance in the hand. Put it down first.";
            return self.editor.notices.tell(advice);
        }
        let rule = *self.editor.board.grid().rule();
        if let Err(reason) = step(ghost, rule) {
            self.editor.notices.tell(reason);
        }
    }

    /// Turns the ghost to the next way that fits, and returns whether it has snapped.
    pub(super) fn take_next_way(&mut self) -> bool {
        self.hand.ghost.as_mut().is_some_and(|ghost| ghost.take_next_way(&self.editor.board))
    }

    /// Puts the ghost down, once it has had the chance to snap to where the pointer is now.
    pub(super) fn place(&mut self, keeps_a_copy: bool) {
        self.editor.commands.trigger(AboutToLand);
        self.editor.commands.run_system_cached_with(put_down, keeps_a_copy);
    }

    /// Puts a ghost on the board, and returns whether it could.
    pub(super) fn land(&mut self, ghost: &Ghost) -> bool {
        let editor = &mut self.editor;
        let ghost = &ghost.over(&editor.board);
        let cells = ghost.grid();
        let board = ready_for(&editor.board, cells);
        let with_a_state = cells.with_rule(*board.rule()).population();
        let fitting = ghost.landed_on(&board.emptied(), PasteMode::Add).population();
        let lost = with_a_state - fitting;
        if lost > 0 && (fitting == 0 || ghost.source().is_some()) {
            editor.notices.tell("It does not fit on the board there.");
            return false;
        }
        let mode = self.hand.mode_on(&editor.board);
        let relabel = carrying::landing(ghost, &editor.board, &editor.view);
        if !editor.edit_with_labels(ghost.landed_on(&board, mode), relabel) {
            return false;
        }
        if lost > 0 {
            editor.notices.warn(format!("{} did not fit on the board.", number_text::counted(lost, "cell")));
        }
        let without_a_state = cells.population() - with_a_state;
        if without_a_state > 0 {
            let count = number_text::counted(without_a_state, "cell");
            editor.notices.warn(format!("{count} had a state that this rule lacks."));
        }
        if ghost.source().is_some() {
            editor.board.select_region(Some(ghost.region()));
        }
        true
    }
}

fn put_down(In(keeps_a_copy): In<bool>, mut editing: Editing) {
    let Some(ghost) = editing.hand.ghost.take() else { return };
    if !editing.land(&ghost) || keeps_a_copy {
        editing.hand.ghost = Some(ghost);
    }
}

/// The board's grid, ready for `pasted` to land on. It takes the rule of `pasted` if that is its own rule with more
/// marks, and the pasted cells use them.
fn ready_for(board: &Board, pasted: &Grid) -> Grid {
    let own = *board.grid().rule();
    let theirs = *pasted.rule();
    let is_needed = theirs.adds_marks_to(&own)
        && board.permissions().allows(Ability::ChangeRules)
        && !pasted.with_rule(own).has_same_cells(pasted);
    if is_needed { board.grid().with_rule(theirs) } else { board.grid().clone() }
}
