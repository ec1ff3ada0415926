//! Commands that change the rule or the board's edges.

use bevy::prelude::*;

use super::switching::set_world;
use crate::game::document::{Contents, Documents};
use crate::library;
use crate::life::{Edges, Rule};

/// What a player can do with the rule and the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RulesCommand {
    /// Move the cells to another board.
    SetEdges(Edges),
    /// Follow another rule.
    SetRule(Rule),
    /// Change the rule and the board at once.
    SetWorld(Rule, Edges),
    /// Open the cells of the first launch in a box.
    OpenDemo,
}

pub fn handle(In(command): In<RulesCommand>, mut documents: Documents) {
    let rule = *documents.shown.board.grid().rule();
    let edges = documents.shown.board.grid().edges();
    match command {
        RulesCommand::SetEdges(edges) => set_world(&mut documents.shown, rule, edges),
        RulesCommand::SetRule(rule) => set_world(&mut documents.shown, rule, edges),
        RulesCommand::SetWorld(rule, edges) => set_world(&mut documents.shown, rule, edges),
        RulesCommand::OpenDemo => documents.open(Contents::from_library(library::demo())),
    }
}
