//! What the panel says of a search.

use super::attempt::{Attempt, MOST_MINUTES};
use super::choices::SolverTask;
use crate::life::{Grid, SymmetryGroup};
use crate::number_text::counted;
use crate::solver::{Answer, Goal, Question, Scope, SolverError, Stop};

const GARDEN_OF_EDEN: &str = "You have found a Garden of Eden! No arrangement of cells, however large, ever \
    becomes this one. It can only be a beginning.";

/// How a search ended, in a sentence or two.
pub(super) fn ending(task: SolverTask, attempt: &Attempt, ending: &Result<Answer, SolverError>) -> String {
    let question = &attempt.question;
    let is_for_another = !question.unlike.is_empty();
    match (ending, attempt.best()) {
        (Err(SolverError::Empty), _) => {
            "There are no live cells to work on. Draw or select some first.".into()
        }
        (Err(SolverError::TooLarge), _) => {
            format!("Cannot search: {}. Select a smaller part.", SolverError::TooLarge)
        }
        (Err(SolverError::Symmetry { reason, .. }), _) => {
            format!("This symmetry cannot be had, since {reason}.")
        }
        (Err(error), _) => format!("Cannot search: {error}."),
        (Ok(Answer::None(_)), Some(_)) => "There is no other answer.".into(),
        (Ok(Answer::None(_)), None) if task == SolverTask::Still && attempt.overcrowded.population() > 0 => {
            "The marked cells have too many neighbours to survive, whatever is added. Take some away there."
                .into()
        }
        (Ok(Answer::None(scope)), None) => none(task, question, *scope),
        (Ok(Answer::Unknown(_)), Some(_)) if is_for_another => "No other answer was found.".into(),
        (Ok(answer), Some(best)) => {
            let proof = match answer {
                Answer::Found { is_fewest: true, .. } => " That is the fewest.",
                _ if question.wants_fewest => " There may be a way with fewer.",
                _ => "",
            };
            match found(task, question, best) {
                Some(words) => words + proof,
                None => "It is still already.".into(),
            }
        }
        (Ok(Answer::Unknown(Stop::Time)), None) => {
            format!("Nothing was found in {MOST_MINUTES} minutes, and nothing was ruled out.")
        }
        (Ok(Answer::Unknown(Stop::Memory | Stop::Size)), None) => {
            "The search grew too large before it could tell. Try a smaller part.".into()
        }
        (Ok(_), None) => "The search was stopped before it could tell.".into(),
    }
}

/// What an answer is, unless it is just what is there.
pub(super) fn found(task: SolverTask, question: &Question, best: &Grid) -> Option<String> {
    let cells = counted(best.population(), "cell");
    let added = best.population().saturating_sub(question.pattern.population());
    match task {
        SolverTask::Parent => Some(format!("Found a parent of {cells}.")),
        SolverTask::Still => {
            (added > 0).then(|| format!("It stands still with {} added.", counted(added, "cell")))
        }
        SolverTask::Pattern => Some(format!("Found a pattern of {cells}.")),
    }
}

fn none(task: SolverTask, question: &Question, scope: Scope) -> String {
    let place = if scope == Scope::Board { " on this board" } else { "" };
    match (task, &question.goal) {
        _ if question.is_garden_of_eden(scope) => GARDEN_OF_EDEN.into(),
        _ if scope == Scope::Crowded => {
            "None fits that keeps clear of the other cells. Give the selection more room.".into()
        }
        (_, Goal::Parent { generations: 1, .. }) => format!(
            "You have found a Garden of Eden{place}! No arrangement of the board's cells ever becomes this one."
        ),
        (_, Goal::Parent { generations, .. }) => format!(
            "You have found a pattern with a short past! Nothing{place} becomes it in {generations} generations. Try fewer."
        ),
        (SolverTask::Still, _) => {
            format!("No added cells can hold this still{place}. Try it with fewer cells, or with wider gaps.")
        }
        (_, Goal::Repeat { dead, .. }) => {
            let painted = question.pattern.population() + dead.as_ref().map_or(0, Grid::population);
            let mut advice = vec!["a larger box"];
            if painted > 0 {
                advice.push("fewer painted cells");
            }
            if question.symmetry != SymmetryGroup::default() {
                advice.push("no symmetry");
            }
            format!("None fits. Try {}, or another period or move.", advice.join(", "))
        }
    }
}
