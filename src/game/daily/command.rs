//! Commands for Backwards.

use bevy::prelude::*;

use super::record::{DailyRecord, Which};
use super::solving::{Making, Solving};
use crate::backwards::{Grade, Marks};
use crate::game::clipboard::Clipboard;
use crate::game::document::{BoardInput, Editor};
use crate::game::jobs::Jobs;
use crate::game::today::today;
use crate::number_text::counted;

/// What a player can do in Backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DailyCommand {
    /// Go to today's puzzle, or for a newcomer to the guided one.
    Today,
    /// Go to this puzzle.
    Play(Which),
    /// Go to the next puzzle of a grade.
    Practise(Grade),
    /// Show the next cell that can be known, and why.
    Hint,
    /// Flag every cell that comes out wrong so far, or only those that the marks rule out.
    FlagAllWrong(bool),
    /// Take back the last change.
    Undo,
    /// Take away all the marks.
    StartOver,
    /// Let a solved board become its picture, or go back.
    Watch,
    /// Put the result on the clipboard.
    CopyResult,
}

pub fn handle(
    In(command): In<DailyCommand>,
    solving: Option<ResMut<Solving>>,
    mut making: ResMut<Making>,
    mut record: ResMut<DailyRecord>,
    mut editor: Editor,
    mut clipboard: Clipboard,
    jobs: Res<Jobs>,
) {
    let mut make =
        |which: Which| making.0 = Some(jobs.start("making a puzzle", (), move |_| (which, which.puzzle())));
    match (command, solving) {
        (DailyCommand::Today, _) if record.is_new() => make(Which::Lesson),
        (DailyCommand::Today, _) => make(Which::Day(today())),
        (DailyCommand::Play(which), _) => make(which),
        (DailyCommand::Practise(grade), _) => make(Which::Practice(grade, record.next_practice(grade))),
        (_, None) => {}
        (DailyCommand::Hint, Some(solving)) if solving.which == Which::Lesson => {}
        (DailyCommand::FlagAllWrong(is_wanted), Some(solving)) => {
            record.work_mut(solving.which).flags_all_wrong = is_wanted;
        }
        (DailyCommand::Hint, Some(mut solving)) => {
            let hint = if solving.is_solved() { None } else { solving.puzzle.hint(solving.marks) };
            if hint.is_some() && hint != solving.hint && !record.is_solved(solving.which) {
                record.work_mut(solving.which).hints += 1;
            }
            solving.hint = hint;
        }
        (DailyCommand::Undo, Some(mut solving)) => solving.undo(&mut editor, &mut record),
        (DailyCommand::StartOver, Some(mut solving)) => {
            solving.change(Marks::default(), &mut editor, &mut record);
        }
        (DailyCommand::Watch, Some(_)) => editor.commands.trigger(BoardInput::Confirm),
        (DailyCommand::CopyResult, Some(solving)) => {
            clipboard.set_text(result(&solving, &record));
            editor.notices.tell("Copied your result. It gives nothing away.");
        }
    }
}

/// The text to share. It says nothing about the cells, so it spoils nothing.
fn result(solving: &Solving, record: &DailyRecord) -> String {
    let side = solving.puzzle.side();
    let hints = record.work(solving.which).map_or(0, |work| work.hints);
    let name = match solving.which {
        Which::Day(day) => day.to_string(),
        Which::Practice(grade, number) => format!("{grade:?} practice {}", number + 1),
        Which::Lesson => "lesson".into(),
    };
    let streak = match solving.which {
        Which::Day(day) if day == today() => record.streak(day),
        _ => 0,
    };
    let squares: String =
        (0..u32::from(side)).map(|place| if place + hints < side.into() { '🟩' } else { '🟨' }).collect();
    let help = if hints == 0 { "no hints".into() } else { counted(hints.into(), "hint") };
    let streak = if streak > 1 { format!(", {streak} days in a row") } else { String::new() };
    format!("Petri Backwards {name}, {side}×{side}\n{squares}\nSolved with {help}{streak}")
}
