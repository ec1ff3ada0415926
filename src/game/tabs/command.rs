//! Commands that open, close, switch and reorder tabs.

use bevy::prelude::*;

use crate::game::document::{Ability, Documents, TabId};

/// What a player can do with tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabCommand {
    /// Open an empty one.
    New,
    /// Bring this one to the front.
    Show(TabId),
    /// Go this many to the right, or to the left if negative, round the ends.
    Cycle(isize),
    /// Close this one.
    Close(TabId),
    /// Close the one in front.
    CloseCurrent,
    /// Bring back the one that was closed last.
    Reopen,
    /// Try again to open the one in front.
    Retry,
    /// Move this one to a place, counted from 0.
    MoveTo(TabId, usize),
    /// Move the one in front this many places to the right, or to the left if negative.
    Shift(isize),
}

pub fn handle(In(command): In<TabCommand>, mut documents: Documents) {
    if !documents.shown.board.permissions().allows(Ability::Tabs) {
        return documents.shown.notices.tell("Tabs are for the sandbox.");
    }
    let ids = documents.tabs.ids();
    let current = documents.tabs.current();
    let place = documents.tabs.current_place();
    match command {
        TabCommand::New => documents.add_empty(),
        TabCommand::Show(tab) => documents.show(tab),
        TabCommand::Cycle(by) => {
            let next = (place as isize + by).rem_euclid(ids.len() as isize);
            documents.show(ids[next as usize]);
        }
        TabCommand::Close(tab) => documents.close(tab),
        TabCommand::CloseCurrent => documents.close(current),
        TabCommand::Reopen => documents.reopen(),
        TabCommand::Retry => documents.retry(),
        TabCommand::MoveTo(tab, place) => documents.tabs.reorder(tab, place),
        TabCommand::Shift(by) => documents.tabs.reorder(current, place.saturating_add_signed(by)),
    }
}
