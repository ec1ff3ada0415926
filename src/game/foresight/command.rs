//! Commands for Foresight and Find a fit.

use bevy::prelude::*;

use super::fitting::Fitting;
use super::looking::Foresight;
use crate::foresight::Wanted;
use crate::game::document::{Ability, Editor};
use crate::game::editing::{Hand, Tool};
use crate::game::jobs::Jobs;
use crate::game::settings::Settings;
use crate::life::Grid;

/// What a player can do with the future.
#[derive(Clone, Debug, PartialEq)]
pub enum ForesightCommand {
    /// Turn Foresight on or off.
    Toggle,
    /// Show only the generation that is so many ahead, or else the end and the way there.
    SetHorizon(Option<u128>),
    /// Open Find a fit for the ghost in hand.
    BeginFit,
    /// Try it everywhere in the selection.
    Search(Wanted),
    /// Keep what has been found, and look no further.
    StopSearch,
    /// Foresee the board with these cells, or stop doing so.
    Preview(Option<Box<Grid>>),
    /// Put these cells on the board, and close Find a fit.
    Place(Box<Grid>),
    /// Close Find a fit.
    CloseFit,
}

pub fn handle(
    In(command): In<ForesightCommand>,
    mut editor: Editor,
    (mut foresight, mut fitting): (ResMut<Foresight>, ResMut<Fitting>),
    (mut hand, mut settings, jobs): (ResMut<Hand>, ResMut<Settings>, Res<Jobs>),
) {
    match command {
        ForesightCommand::Toggle if editor.board.permissions().horizon().is_none() => {
            editor.notices.tell("This is played without Foresight.");
        }
        ForesightCommand::Toggle => {
            settings.foresight = !settings.foresight;
            foresight.ahead = None;
        }
        ForesightCommand::SetHorizon(ahead) => foresight.ahead = ahead,
        ForesightCommand::BeginFit if !editor.board.permissions().allows(Ability::Building) => {}
        ForesightCommand::BeginFit => {
            let Some(ghost) = hand.ghost.take() else { return };
            editor.playback.stop();
            fitting.open(ghost.grid().clone(), &editor.board, hand.tool);
            hand.take_tool(Tool::Select);
            settings.shows_inspector = true;
        }
        ForesightCommand::Search(wanted) => {
            editor.playback.stop();
            fitting.search(wanted, &editor.board, &jobs);
        }
        ForesightCommand::StopSearch => {
            fitting.stop();
        }
        ForesightCommand::Preview(cells) => fitting.preview(cells.map(|cells| *cells)),
        ForesightCommand::Place(cells) => {
            if fitting.holds_for(&editor.board) && editor.edit(editor.board.grid().overlaid(&cells), None) {
                editor.board.select(None);
                fitting.close(&mut hand);
            }
        }
        ForesightCommand::CloseFit => {
            fitting.close(&mut hand);
        }
    }
}

/// Stops a search, or else closes Find a fit. Returns whether there was either.
pub fn cancel(mut fitting: ResMut<Fitting>, mut hand: ResMut<Hand>) -> bool {
    fitting.stop() || fitting.close(&mut hand)
}
