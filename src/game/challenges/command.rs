//! Commands that go to a level and back.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::attempt::Attempt;
use super::maker::Maker;
use super::visits::{Levels, next_level, previous_level};
use crate::challenge::{Answer, Blueprint, LEVEL_ENDINGS, Level, Outcome};
use crate::game::clipboard::Clipboard;
use crate::game::dialog::Dialog;
use crate::game::picker::Purpose;

pub const OPEN_LEVEL: Purpose = Purpose {
    dialog: Dialog("Open a level"),
    advice: "A level is a text file that ends in .petri-level or .toml.",
    endings: &LEVEL_ENDINGS,
    is_to_write: false,
};

/// What a player can do with levels.
#[derive(Clone, Debug, PartialEq)]
pub enum ChallengeCommand {
    /// Go to the level that was last in play, or else to the first without stars.
    Enter,
    /// Go to the first level.
    Tutorial,
    /// Go to this level.
    Play(Arc<Level>),
    /// Go to the level after the one in play.
    Next,
    /// Go to the one before it.
    Previous,
    /// Go to an empty board in the sandbox, with a thing to try.
    TryFirstIdea,
    /// Put the card with that thing away.
    DismissFirstIdea,
    /// Read a level from a file, and play it.
    Open(PathBuf),
    /// Play the level whose text is on the clipboard.
    OpenClipboard,
    /// Ask for the next of the level's three hints.
    Hint,
    /// Begin making a level from the board.
    BeginMaking,
    /// Go on making it with these choices, or stop.
    Make(Option<Box<Blueprint>>),
    /// Play the level that is being made.
    TryMade,
    /// Put the level that its maker has just won on the clipboard.
    Share,
    /// Take the level in play off the list of the player's own, and put its text on the clipboard.
    Remove,
    /// Go back to the start of the level, with these cells placed.
    Place(Answer),
    /// Go back to the sandbox, as it was left.
    Leave,
}

pub fn handle(
    In(command): In<ChallengeCommand>,
    mut levels: Levels,
    attempt: Option<Res<Attempt>>,
    mut maker: ResMut<Maker>,
    mut clipboard: Clipboard,
) {
    match (command, attempt) {
        (ChallengeCommand::OpenClipboard, _) => levels.read_text(clipboard.text()),
        (ChallengeCommand::Hint, Some(attempt)) => levels.visits.ask_for_hint(&attempt.level),
        (ChallengeCommand::BeginMaking, _) => {
            levels.documents.show(levels.documents.tabs.current());
            levels.documents.settings.shows_inspector = true;
            levels.documents.settings.offers_tutorial = false;
            maker.0.get_or_insert_default();
        }
        (ChallengeCommand::Make(Some(blueprint)), _) => maker.0 = Some(*blueprint),
        (ChallengeCommand::Make(None), _) => {
            maker.0 = None;
            levels.visits.being_made = None;
        }
        (ChallengeCommand::TryMade, _) => {
            if let Some(Ok((level, own))) = maker.level(&levels.documents.shown.board) {
                levels.progress.keep_draft(&level, &own);
                let level = Arc::new(level);
                levels.keep_try(&level);
                levels.play(level);
            }
        }
        (ChallengeCommand::Share, Some(attempt)) => {
            if let Some(&Outcome::Won { score: par @ 1.., .. }) = attempt.outcome() {
                clipboard.set_text(attempt.level.won_by(&attempt.answer, par).to_string());
                levels.documents.shown.notices.tell("Copied the level. Paste it into a message to share it.");
            }
        }
        (ChallengeCommand::Remove, Some(attempt)) => {
            clipboard.set_text(attempt.level.to_string());
            levels.remove(&attempt.level);
            let notices = &mut levels.documents.shown.notices;
            notices.tell("Removed. Its text is on the clipboard, and Paste a level brings it back.");
        }
        (ChallengeCommand::Enter, None) => {
            if let Some(level) = levels.next_to_play() {
                levels.play(level);
            }
        }
        (ChallengeCommand::Tutorial, _) => {
            if let Some(first) = crate::challenge::levels().first() {
                levels.play(Arc::clone(first));
            }
        }
        (ChallengeCommand::Play(level), _) => levels.play(level),
        (ChallengeCommand::Next, Some(attempt)) => {
            if let Some(next) = next_level(&attempt.level) {
                levels.play(next);
            }
        }
        (ChallengeCommand::Previous, Some(attempt)) => {
            if let Some(previous) = previous_level(&attempt.level) {
                levels.play(previous);
            }
        }
        (ChallengeCommand::TryFirstIdea, _) => levels.offer_first_idea(),
        (ChallengeCommand::DismissFirstIdea, _) => levels.visits.first_idea_tab = None,
        (ChallengeCommand::Open(path), _) => levels.read(path),
        (ChallengeCommand::Place(answer), Some(attempt)) => {
            levels.documents.shown.restart_with(attempt.level.start(&answer));
        }
        (ChallengeCommand::Leave, _) => {
            let tab = levels.documents.tabs.current();
            levels.documents.show(tab);
        }
        (ChallengeCommand::Enter, Some(_))
        | (
            ChallengeCommand::Place(_)
            | ChallengeCommand::Next
            | ChallengeCommand::Previous
            | ChallengeCommand::Hint
            | ChallengeCommand::Share
            | ChallengeCommand::Remove,
            None,
        ) => {}
    }
}
