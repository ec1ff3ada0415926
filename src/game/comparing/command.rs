//! Commands that compare two tabs.

use bevy::prelude::*;

use super::state::{CompareChoices, Comparing, Pair};
use crate::game::document::{Ability, Board, TabId, Tabs, View};
use crate::game::notices::Notices;
use crate::life::Rect;

/// What a player can do to compare two tabs.
#[derive(Clone, Debug, PartialEq)]
pub enum CompareCommand {
    /// Show the tab next to the one in front, or stop showing any.
    Toggle,
    /// Show this tab.
    With(TabId),
    /// Change how it is shown.
    Choose(CompareChoices),
    /// Move its cells so that both patterns have the same top left corner, or move them back.
    LineUp,
    /// Give its pane this view.
    Look(Box<View>),
}

pub fn handle(
    In(command): In<CompareCommand>,
    mut comparing: ResMut<Comparing>,
    (tabs, board): (Res<Tabs>, Res<Board>),
    mut notices: ResMut<Notices>,
) {
    match command {
        _ if !board.permissions().allows(Ability::Tabs) => {}
        CompareCommand::Toggle if comparing.pair.is_some() => comparing.pair = None,
        CompareCommand::Toggle => {
            let place = tabs.current_place();
            match tabs.ids().get(if place == 0 { 1 } else { place - 1 }) {
                Some(&other) => comparing.pair = Some(Pair::new(tabs.current(), other)),
                None => notices.tell("Open a second tab to compare this one with."),
            }
        }
        CompareCommand::With(other) if other == tabs.current() => {}
        CompareCommand::With(other) => comparing.pair = Some(Pair::new(tabs.current(), other)),
        CompareCommand::Choose(choices) => comparing.choices = choices,
        CompareCommand::LineUp => comparing.pair.iter_mut().for_each(|pair| line_up(pair, &board)),
        CompareCommand::Look(view) => comparing.pair.iter_mut().for_each(|pair| pair.view = (*view).clone()),
    }
}

fn line_up(pair: &mut Pair, board: &Board) {
    let theirs = pair.shown.as_ref().and_then(|(_, grid)| grid.bounds());
    let way = |(ours, theirs): (Rect, Rect)| ours.min().offset(-theirs.min().x, -theirs.min().y);
    pair.shift = board.grid().bounds().zip(theirs).map(way).filter(|_| pair.shift.is_none());
    pair.differences = None;
}
