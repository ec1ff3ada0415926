//! Commands that move through the generations.

use std::num::NonZeroU128;

use bevy::prelude::*;

use crate::analysis::is_dead;
use crate::game::document::{Ability, Board, BoardInput, Editor, Gesture, Playback, Speed};
use crate::game::settings::Settings;
use crate::life::Limit;
use crate::number_text;

/// Steps that come faster than they are computed add up, to at most this many.
const MOST_WAITING_STEPS: u128 = 100;
/// When Start runs a dead board again, its seed is first shown for so many seconds.
const SECONDS_ON_THE_SEED: f64 = 0.6;

/// Announces that Back was pressed where there is no earlier generation.
#[derive(Event)]
pub struct BackAtFirst;

/// What a player can do with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunCommand {
    /// Run until stopped, or until the board dies. A dead board runs again from its last edit.
    Start,
    /// Interrupt whatever is running.
    Stop,
    /// Stop if running, and start if not.
    StartOrStop,
    /// Run for exactly this many generations.
    Advance(u128),
    /// Go on by one step, which is a generation unless it is fixed at more.
    Step,
    /// Go back by one step.
    Back,
    /// Go to this generation.
    Seek(u128),
    /// Like `Seek`, as part of the same step to undo.
    ScrubTo(u128),
    /// Go back to the grid as last seeded.
    Reset,
    /// Play at this speed.
    SetSpeed(Speed),
    /// Go this many notches faster, or slower if negative.
    ChangeSpeed(isize),
    /// Make a step this many generations.
    SetFixedStep(NonZeroU128),
    /// Offer a fixed step, or give it up.
    ToggleFixedStep,
}

pub fn handle(In(command): In<RunCommand>, mut editor: Editor, mut settings: ResMut<Settings>) {
    if !editor.board.permissions().allows(Ability::Play) {
        match command {
            RunCommand::StartOrStop => editor.commands.trigger(BoardInput::Confirm),
            RunCommand::Stop => editor.commands.trigger(BoardInput::Stop),
            _ => {}
        }
        return;
    }
    let now = editor.board.grid().generation();
    let first = editor.board.timeline().start();
    let Editor { board, playback, notices, .. } = &mut editor;
    let mut begin_undo_step = || board.end_gesture(Gesture::Time);
    match command {
        RunCommand::Stop => playback.stop(),
        RunCommand::StartOrStop if playback.is_playing() => playback.stop(),
        RunCommand::Start | RunCommand::StartOrStop => start(&mut editor),
        RunCommand::Advance(generations) => {
            let Some(last) = now.checked_add(generations) else {
                return notices.warn(format!("Cannot advance: {}.", Limit::Generation));
            };
            begin_undo_step();
            playback.start(now, Some(last));
        }
        RunCommand::Step => {
            let is_near = |last: &u128| (last - now) / playback.step() < MOST_WAITING_STEPS;
            let from = playback.hurrying_to().filter(is_near).unwrap_or(now);
            let Some(last) = from.checked_add(playback.step()) else {
                return notices.warn(format!("Cannot step: {}.", Limit::Generation));
            };
            begin_undo_step();
            playback.hurry(now, last);
        }
        RunCommand::Back if now == first && !playback.is_running() => editor.commands.trigger(BackAtFirst),
        RunCommand::Back => {
            let from = playback.seeking().unwrap_or(now);
            begin_undo_step();
            let target = from.saturating_sub(playback.step()).max(first);
            playback.seek(now, target);
        }
        RunCommand::Seek(generation) => {
            if generation < first {
                notices.tell(format!("This board begins at generation {}.", number_text::grouped(first)));
            }
            begin_undo_step();
            playback.seek(now, generation.max(first));
        }
        RunCommand::ScrubTo(generation) => playback.seek(now, generation.max(first)),
        RunCommand::Reset => editor.reset(),
        RunCommand::SetSpeed(speed) => set_speed(speed, now, playback, &mut settings),
        RunCommand::ChangeSpeed(notches) => {
            let speed = playback.speed().notch().saturating_add_signed(notches).into();
            set_speed(speed, now, playback, &mut settings);
        }
        RunCommand::SetFixedStep(step) => playback.set_fixed_step(Some(step), now),
        RunCommand::ToggleFixedStep => {
            let step = if playback.fixed_step().is_some() { None } else { Some(NonZeroU128::MIN) };
            playback.set_fixed_step(step, now);
        }
    }
}

fn start(editor: &mut Editor) {
    let now = editor.board.grid().generation();
    let seed = editor.board.timeline().seed();
    let seeded_at = seed.generation();
    if now >= seeded_at && is_dead(seed) {
        return editor.notices.tell("Nothing is alive yet. Click some cells, and then press Start.");
    }
    if editor.board.has_died() {
        editor.reset();
        return editor.playback.start_after(SECONDS_ON_THE_SEED, seeded_at);
    }
    if !editor.playback.is_playing() {
        editor.board.end_gesture(Gesture::Time);
    }
    editor.playback.start(now, None);
}

fn set_speed(speed: Speed, now: u128, playback: &mut Playback, settings: &mut Settings) {
    playback.set_speed(speed, now);
    settings.speed = speed.notch();
}

/// Ends a run that has passed this generation, as if it had stopped there.
pub fn end_run_at(generation: u128, board: &mut Board, playback: &mut Playback) {
    playback.seek(board.grid().generation(), generation.max(board.timeline().start()));
    board.end_timeline_at(generation);
}

/// Stops whatever is running, and returns whether anything was.
pub fn cancel(mut playback: ResMut<Playback>) -> bool {
    let was_running = playback.is_running();
    playback.stop();
    was_running
}
