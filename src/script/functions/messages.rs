//! Messages, questions, and the end of a script.

use super::function::{DONE, Function, Reply};
use crate::script::error::Called;
use crate::script::host::{Output, Question};
use crate::script::session::Session;
use crate::script::value::Arguments;

/// The error that ends a script. Golly's own libraries look for these words.
pub const ENDING_MESSAGE: &str = "GOLLY: ABORT SCRIPT";

pub const FUNCTIONS: &[Function] = &[
    ("show", show),
    ("error", error),
    ("note", |session, arguments| note(session, arguments, false)),
    ("warn", |session, arguments| note(session, arguments, true)),
    ("getstring", getstring),
    ("query", query),
    ("savechanges", savechanges),
    ("exit", exit),
    ("continue", go_on),
    ("help", |_, _| DONE),
];

fn show(session: &mut Session, arguments: Arguments) -> Reply {
    let status = arguments.text(0)?;
    if status != session.status {
        session.changes += 1;
        session.status.clone_from(&status);
        session.host.output(Output::Status(status));
    }
    DONE
}

fn error(session: &mut Session, arguments: Arguments) -> Reply {
    let message = arguments.text_or(0, "")?;
    if !message.trim().is_empty() {
        session.warn(message);
    }
    DONE
}

fn note(session: &mut Session, arguments: Arguments, is_warning: bool) -> Reply {
    let may_cancel = arguments.flag_or(1, true);
    let answer = session.ask(Question::Note { message: arguments.text(0)?, is_warning, may_cancel })?;
    if answer.is_none() && may_cancel { cancelled(session) } else { DONE }
}

fn cancelled(session: &mut Session) -> Reply {
    session.host.output(Output::Status("The script was cancelled.".into()));
    session.end()
}

fn getstring(session: &mut Session, arguments: Arguments) -> Reply {
    let question = Question::Text {
        prompt: arguments.text(0)?,
        initial: arguments.text_or(1, "")?,
        title: arguments.text_or(2, "")?,
    };
    session.ask(question)?.map_or_else(|| cancelled(session), |answer| Ok(answer.into()))
}

/// Cancelling the question chooses the last label.
fn choose(session: &mut Session, arguments: Arguments, labels: Vec<String>) -> Called<String> {
    let last = labels.last().cloned().unwrap_or_default();
    let question = Question::Choice { title: arguments.text(0)?, message: arguments.text(1)?, labels };
    Ok(session.ask(question)?.unwrap_or(last))
}

fn query(session: &mut Session, arguments: Arguments) -> Reply {
    let mut labels =
        vec![arguments.text_or(2, "Yes")?, arguments.text_or(3, "No")?, arguments.text_or(4, "Cancel")?];
    labels.retain(|label| !label.is_empty());
    Ok(choose(session, arguments, labels)?.into())
}

fn savechanges(session: &mut Session, arguments: Arguments) -> Reply {
    let labels = ["Yes", "No", "Cancel"].map(String::from);
    Ok(choose(session, arguments, labels.into())?.to_lowercase().into())
}

fn exit(session: &mut Session, arguments: Arguments) -> Reply {
    error(session, arguments)?;
    session.end()
}

/// Lets a script that caught an error tidy up. The error still counts once it has.
fn go_on(session: &mut Session, arguments: Arguments) -> Reply {
    let caught = arguments.text_or(0, "")?;
    session.stopper.handle.resume();
    if !caught.is_empty() && !caught.contains(ENDING_MESSAGE) {
        session.caught_failure.get_or_insert(caught);
    }
    DONE
}
