//! Commands for Identify, and the setting that stops a run.

use bevy::prelude::*;

use super::identification::Identification;
use super::live_census::Settled;
use crate::game::clipboard::Clipboard;
use crate::game::document::{Ability, Board, Playback};
use crate::game::jobs::Jobs;
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::game::simulation::end_run_at;

/// What a player can ask about the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisCommand {
    /// Find out what the selection, or else the board, is.
    Identify,
    /// Stop finding out.
    Cancel,
    /// Put the answer on the clipboard.
    CopyAnswer,
    /// Colour an oscillator's cells by their periods, or stop doing so.
    TogglePeriods,
}

pub fn handle(
    In(command): In<AnalysisCommand>,
    (board, jobs): (Res<Board>, Res<Jobs>),
    mut identification: ResMut<Identification>,
    (mut playback, mut settings, mut notices): (ResMut<Playback>, ResMut<Settings>, ResMut<Notices>),
    mut clipboard: Clipboard,
) {
    match command {
        AnalysisCommand::Cancel => {
            identification.cancel();
        }
        AnalysisCommand::CopyAnswer => {
            if let Some(Ok(identity)) = identification.answer() {
                clipboard.set_text(identity.report());
                notices.tell("Copied the answer.");
            }
        }
        AnalysisCommand::TogglePeriods => identification.shows_periods = !identification.shows_periods,
        AnalysisCommand::Identify if !board.permissions().allows(Ability::Analysis) => {
            notices.tell("Identify is for the sandbox.");
        }
        AnalysisCommand::Identify => {
            // The answer is about the cells that are in the selection now.
            if board.selection().is_some() {
                playback.stop();
            }
            identification.start(&board, &jobs);
            settings.shows_inspector = true;
        }
    }
}

/// Stops Identify, and returns whether it was at work.
pub fn cancel(mut identification: ResMut<Identification>) -> bool {
    identification.cancel()
}

/// The run has gone on during the analysis, so stopping means going back.
pub(super) fn stop_where_settled(
    mut settled: MessageReader<Settled>,
    settings: Res<Settings>,
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
) {
    if let Some(settled) = settled.read().last()
        && settings.stops_when_settled
        && playback.is_playing()
    {
        end_run_at(settled.generation, &mut board, &mut playback);
    }
}
