//! The shell as a script's host: standard error, the answers of the command line, and a clipboard of its own.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::terminal_text::{harmless, tell};
use crate::script::{FileQuestion, Host, Output, Question};

/// A search may change its status thousands of times a second.
const STATUS_EVERY: Duration = Duration::from_secs(1);
/// A script that asks the same so often in a row does not accept the default.
const MOST_REPEATS: u32 = 20;

/// Clones share everything, so that the command can finish what the script leaves.
#[derive(Clone)]
pub(super) struct Shell(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    answers: VecDeque<String>,
    clipboard: String,
    unprinted_status: Option<String>,
    status_printed_at: Option<Instant>,
    /// The last question that took its default, and how often in a row it has.
    defaulted: Option<(Question, u32)>,
}

impl Shell {
    pub fn new(answers: &[String]) -> Self {
        Self(Arc::new(Mutex::new(State { answers: answers.iter().cloned().collect(), ..State::default() })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finish(&self, has_reached_its_end: bool) {
        let mut state = self.state();
        state.print_status();
        if has_reached_its_end && let Some(answer) = state.answers.front() {
            tell("warning", format!("the script had no question for the answer \"{answer}\""));
        }
    }
}

impl State {
    fn print_status(&mut self) {
        if let Some(status) = self.unprinted_status.take() {
            tell("status", status);
            self.status_printed_at = Some(Instant::now());
        }
    }

    fn default_answer(
        &mut self,
        question: Question,
        prompt: &str,
        default: String,
    ) -> Result<String, String> {
        let before = self.defaulted.take().filter(|(last, _)| *last == question);
        let repeats = before.map_or(0, |(_, repeats)| repeats) + 1;
        if repeats > MOST_REPEATS {
            return Err(format!("the script keeps asking \"{prompt}\"; give it an --answer"));
        }
        if repeats == 1 {
            tell("note", format!("no --answer for \"{prompt}\", so it is \"{default}\""));
        }
        self.defaulted = Some((question, repeats));
        Ok(default)
    }
}

impl Host for Shell {
    fn output(&mut self, output: Output) {
        let mut state = self.state();
        match output {
            Output::Status(status) if status.trim().is_empty() => {}
            Output::Status(status) => {
                state.unprinted_status = Some(status);
                if state.status_printed_at.is_none_or(|time| time.elapsed() >= STATUS_EVERY) {
                    state.print_status();
                }
            }
            Output::Printed(text) => {
                state.print_status();
                // Lua's `print` puts tabs between its values.
                let columns: Vec<String> = text.split('\t').map(harmless).collect();
                let _ = io::stderr().write_all(columns.join("\t").as_bytes());
            }
            Output::Problem(problem) => {
                state.print_status();
                tell("warning", problem);
            }
        }
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        let mut state = self.state();
        state.print_status();
        let (prompt, default) = match &question {
            Question::Note { message, is_warning, .. } => {
                tell(if *is_warning { "warning" } else { "note" }, message);
                return Ok(Some(String::new()));
            }
            Question::Permission { labels, .. } => return Ok(labels.first().cloned()),
            Question::Text { prompt, initial, .. } => (prompt.clone(), initial.clone()),
            Question::Choice { title, labels, .. } => {
                (title.clone(), labels.first().cloned().unwrap_or_default())
            }
            Question::File(file) => (file.title.clone(), default_path(file)),
        };
        let answer = match (state.answers.pop_front(), &question) {
            (Some(answer), Question::Choice { labels, .. }) => label_for(&answer, labels)?,
            (Some(answer), _) => answer,
            (None, _) => state.default_answer(question, prompt.trim(), default)?,
        };
        Ok(Some(answer))
    }

    fn clipboard(&mut self) -> String {
        self.state().clipboard.clone()
    }

    fn set_clipboard(&mut self, text: String) {
        self.state().clipboard = text;
    }

    fn way_to_name_golly(&self) -> &'static str {
        "with --golly"
    }
}

fn label_for(answer: &str, labels: &[String]) -> Result<String, String> {
    let label = labels.iter().find(|label| label.to_lowercase() == answer.trim().to_lowercase());
    label.cloned().ok_or_else(|| format!("the answer \"{answer}\" is none of: {}", labels.join(", ")))
}

/// The file that is offered, unless that would be missing or overwritten. An empty answer cancels.
fn default_path(question: &FileQuestion) -> String {
    let path = question.folder.join(&question.name);
    let is_usable = !question.name.is_empty() && path.exists() != question.is_for_saving;
    if is_usable { path.to_string_lossy().into_owned() } else { String::new() }
}
