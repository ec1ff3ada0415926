//! Changing a board's rule and edges, and saying what that costs.

use super::folders::RuleFolders;
use crate::game::document::{Ability, Board, Contents, Documents, Editor};
use crate::life::{Edges, Grid, Rule};
use crate::number_text;

/// Keeps a rule that came in a file of its own among the player's, and gives it a tab.
pub fn install(documents: &mut Documents, folders: &RuleFolders, rule: Rule) {
    open_empty(documents, rule);
    match folders.install(&rule) {
        Ok(done) => documents.shown.notices.tell(done.unwrap_or_else(|| format!("The rule is now {rule}."))),
        Err(error) => documents.shown.notices.warn(format!("Cannot install {rule}: {error}.")),
    }
}

/// Gives the rule to the board on show, or to a new empty board if this one must keep its rule.
pub(super) fn switch_to(documents: &mut Documents, rule: Rule) {
    if documents.shown.board.permissions().allows(Ability::ChangeRules) {
        let edges = documents.shown.board.grid().edges();
        set_world(&mut documents.shown, rule, edges);
    } else {
        open_empty(documents, rule);
    }
}

fn open_empty(documents: &mut Documents, rule: Rule) {
    documents.open(Contents::from_library(Grid::new(rule, Edges::PLANE).into()));
}

/// Whether a paste brings its rule and edges to this board.
pub fn is_open_to_pasted_world(board: &Board) -> bool {
    board.grid().population() == 0 && board.permissions().allows(Ability::ChangeRules)
}

/// Takes the rule of a paste, unless the board has that rule already in a form with marks.
pub fn take_pasted_world(editor: &mut Editor, rule: Rule, edges: Edges) {
    let own = *editor.board.grid().rule();
    set_world(editor, if own.without_marks() == rule { own } else { rule }, edges);
}

pub(super) fn set_world(editor: &mut Editor, rule: Rule, edges: Edges) {
    let before = editor.board.grid().clone();
    let ruled = before.with_rule(rule);
    let after = ruled.moved_to(edges);
    if !editor.edit(after.clone(), None) {
        return;
    }
    for (from, to, why) in [
        (&before, &ruled, "had a state that this rule lacks"),
        (&ruled, &after, "did not fit on the new board"),
    ] {
        let lost = from.population() - to.population();
        if lost > 0 {
            editor.notices.warn(format!("{} {why}.", number_text::counted(lost, "cell")));
        }
    }
    if edges != before.edges() {
        // The cells may have moved to the middle of the new board.
        if let Some(bounds) = ruled.bounds()
            && after != ruled.with_edges(edges)
        {
            let from = bounds.centre();
            let to = edges.golly_origin();
            editor.board.move_labels(to.x - from.x, to.y - from.y);
        }
        editor.view.fit();
    }
}
