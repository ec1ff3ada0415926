//! Acts on what the script says, and tells it what the player sees.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::choosing::{ANSWER_FILE, ANSWER_FOLDER, ANSWER_NEW_FILE, QUESTION};
use super::console::LineKind;
use super::running::{LONGEST_NOTICE, Scripting};
use super::state::ScriptRun;
use crate::game::clipboard::Clipboard;
use crate::game::dialog::OpenDialog;
use crate::game::shortening::shortened;
use crate::game::stage::PointedPixel;
use crate::game::wake::Wake;
use crate::script::remote::{FromScript, News, ToScript};
use crate::script::{Outcome, Output, TIME_TO_TIDY};

/// A process that has not ended so long after Esc is ended, and what it has not shown is lost.
const LONGEST_STOP: Duration = TIME_TO_TIDY.saturating_add(Duration::from_secs(2));
/// A frame spends at most about this long on a script's messages.
const TIME_FOR_NEWS: Duration = Duration::from_millis(6);
const LOOK_EVERY: Duration = Duration::from_millis(200);

pub(super) fn follow_script(
    mut scripting: Scripting,
    mut clipboard: Clipboard,
    pixel: Res<PointedPixel>,
    mut wake: ResMut<Wake>,
) {
    if !scripting.scripts.is_running() {
        return;
    }
    let Some(mut run) = scripting.scripts.run.take() else { return };
    let began = Instant::now();
    wake.at(began + LOOK_EVERY);
    if run.stopped_at.is_none() && run.layers.has_lost_a_tab(&scripting.documents) {
        run.stop();
    }
    if std::mem::replace(&mut run.hand_state, scripting.hand.state) != scripting.hand.state {
        run.picked_state = (run.hand_state.unwrap_or(1), run.picked_state.1 + 1);
    }
    let mut ending = run.stopped_at.filter(|time| time.elapsed() > LONGEST_STOP).map(|_| Outcome::Stopped);
    while ending.is_none() && began.elapsed() < TIME_FOR_NEWS {
        let Some(news) = run.process.news() else { break };
        wake.now();
        ending = act_on(news, &mut run, &mut scripting, &mut clipboard);
    }
    if ending.is_some() {
        run.question = None;
    }
    show_question(&mut run, &mut scripting.dialog);
    if let Some(outcome) = ending {
        wake.now();
        return scripting.finish(run, &outcome);
    }
    let pointer = pixel.0.map(|pixel| scripting.documents.shown.view.cell_at(pixel));
    if let Some(sight) = run.layers.sight(&scripting.documents, pointer, run.picked_state)
        && run.last_sight.replace(sight) != Some(sight)
    {
        run.process.send(ToScript::Sight(sight));
    }
    scripting.scripts.run = Some(run);
}

/// Returns how the run has ended, if it has.
fn act_on(
    news: News,
    run: &mut ScriptRun,
    scripting: &mut Scripting,
    clipboard: &mut Clipboard,
) -> Option<Outcome> {
    let message = match news {
        News::Message(message) => message,
        News::Gone(_) if run.stopped_at.is_some() => return run.outcome.clone().or(Some(Outcome::Stopped)),
        News::Gone(cause) => return Some(Outcome::Failed(format!("{} has ended: {cause}.", run.title))),
    };
    match message {
        FromScript::Output(output) => show_output(output, run, scripting),
        FromScript::Show(snapshot) => {
            run.layers.show(&snapshot, &mut scripting.documents);
            if std::mem::replace(&mut run.drawing_state, snapshot.drawing_state) != snapshot.drawing_state {
                scripting.hand.state = Some(snapshot.drawing_state);
                run.hand_state = scripting.hand.state;
            }
        }
        FromScript::Ask(_) if run.stopped_at.is_some() => {}
        FromScript::Ask(question) => {
            run.question = Some(question);
            run.questions += 1;
        }
        FromScript::ReadClipboard => run.process.send(ToScript::Answer(Some(clipboard.text()))),
        FromScript::SetClipboard(text) => clipboard.set_text(text),
        FromScript::ReadTab(key) => {
            let tab = run.layers.lend(key, &mut scripting.documents);
            run.process.send(ToScript::Tab(tab.map(Box::new)));
        }
        FromScript::Listen(is_listening) => run.is_listening = is_listening,
        FromScript::Ended(outcome) => {
            // After a stop the process ends by itself, once it has closed the script's files.
            let is_closing = run.stopped_at.is_some() && outcome == Outcome::Stopped;
            run.outcome = Some(outcome.clone());
            return (!is_closing).then_some(outcome);
        }
    }
    None
}

fn show_output(output: Output, run: &mut ScriptRun, scripting: &mut Scripting) {
    match output {
        Output::Status(status) => run.status = status,
        Output::Printed(text) => {
            scripting.console.print(&text);
            // The player may close it again while the script goes on printing.
            scripting.console.is_shown |= !std::mem::replace(&mut run.has_printed, true);
        }
        Output::Problem(problem) => {
            run.status.clear();
            scripting.console.add(LineKind::Problem, &problem);
            scripting.documents.shown.notices.tell(shortened(&problem, LONGEST_NOTICE));
        }
    }
}

/// Opens the question's dialog once no other is open. Closing it cancels the question.
fn show_question(run: &mut ScriptRun, dialog: &mut OpenDialog) {
    if run.is_question_shown && dialog.0.is_none() {
        run.answer(None);
    }
    // Where the system has no file dialog, the question's own field serves.
    let is_for_a_path =
        [ANSWER_FILE, ANSWER_NEW_FILE, ANSWER_FOLDER].iter().any(|it| dialog.0 == Some(it.dialog));
    if dialog.0.is_none_or(|open| open == QUESTION) || is_for_a_path {
        dialog.0 = run.question.as_ref().map(|_| QUESTION);
    }
    run.is_question_shown = dialog.0 == Some(QUESTION);
}
