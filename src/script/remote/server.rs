//! The second process: it runs what the window sends.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::messages::{FromScript, Run, ToScript};
use super::outbox::Outbox;
use crate::processes::end_group;
use crate::script::host::{Host, Output, Question, Stopper};
use crate::script::interpreter::Interpreter;
use crate::script::session::Session;
use crate::script::tab::{Sight, Snapshot, Tab};

/// Older events are dropped, if a script does not take them.
const MOST_EVENTS: usize = 1000;

#[derive(Default)]
struct Shared {
    outbox: Outbox,
    inbox: Mutex<Inbox>,
    received: Condvar,
}

/// What the window has said.
#[derive(Default)]
struct Inbox {
    /// That of the script which is running, if any is.
    stopper: Option<Stopper>,
    reply: Option<ToScript>,
    events: VecDeque<String>,
    sight: Option<Sight>,
}

impl Shared {
    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs scripts until one is stopped, or the window has no more.
///
/// # Errors
/// If the system has no thread to give.
pub fn serve() -> io::Result<()> {
    let shared = Arc::new(Shared::default());
    let (runs, waiting_runs) = mpsc::channel();
    let for_writer = Arc::clone(&shared);
    let for_reader = Arc::clone(&shared);
    std::thread::Builder::new().spawn(move || for_writer.outbox.send_all())?;
    std::thread::Builder::new().spawn(move || read_messages(&for_reader, &runs))?;

    // The console's variables last as long as this does.
    let mut last_interpreter: Option<Interpreter> = None;
    for (Run { script, setup, tab }, stopper) in waiting_runs {
        let window = Window { shared: Arc::clone(&shared), is_listening: false };
        let session = Session::new(&script, setup, tab, Box::new(window), stopper.clone());
        let interpreter = match last_interpreter.take() {
            Some(interpreter) => {
                *interpreter.session() = session;
                interpreter
            }
            None => Interpreter::new(session)?,
        };
        let outcome = interpreter.run(script);
        interpreter.session().update();
        shared.inbox().stopper = None;
        shared.outbox.post(FromScript::Ended(outcome));
        shared.outbox.wait_until_sent();
        if stopper.is_asked() {
            break;
        }
        last_interpreter = Some(interpreter);
    }
    Ok(())
}

fn read_messages(shared: &Shared, runs: &Sender<(Run, Stopper)>) {
    let messages = io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
    for message in messages {
        let mut inbox = shared.inbox();
        match message {
            ToScript::Run(run) => {
                let stopper = inbox.stopper.insert(Stopper::default()).clone();
                inbox.events.clear();
                let _ = runs.send((*run, stopper));
            }
            ToScript::Stop => inbox.stopper.iter().for_each(Stopper::stop),
            ToScript::Answer(_) | ToScript::Tab(_) => inbox.reply = Some(message),
            ToScript::Event(event) => {
                if inbox.events.len() == MOST_EVENTS {
                    inbox.events.pop_front();
                }
                inbox.events.push_back(event);
            }
            ToScript::Sight(sight) => inbox.sight = Some(sight),
        }
        shared.received.notify_all();
    }
    // The window has gone, so nothing else can end the script.
    if shared.inbox().stopper.is_some() {
        end_group(std::process::id());
        std::process::exit(1);
    }
}

struct Window {
    shared: Arc<Shared>,
    is_listening: bool,
}

impl Window {
    /// `None` if the script is stopped first.
    fn request(&self, message: FromScript) -> Option<ToScript> {
        self.shared.outbox.post(message);
        let is_waiting = |inbox: &mut Inbox| {
            inbox.reply.is_none() && inbox.stopper.as_ref().is_some_and(|it| !it.is_asked())
        };
        self.shared.received.wait_while(self.shared.inbox(), is_waiting).ok()?.reply.take()
    }

    fn request_text(&self, message: FromScript) -> Option<String> {
        if let ToScript::Answer(text) = self.request(message)? { text } else { None }
    }
}

impl Host for Window {
    fn output(&mut self, output: Output) {
        self.shared.outbox.post(FromScript::Output(output));
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        Ok(self.request_text(FromScript::Ask(question)))
    }

    fn clipboard(&mut self) -> String {
        self.request_text(FromScript::ReadClipboard).unwrap_or_default()
    }

    fn set_clipboard(&mut self, text: String) {
        self.shared.outbox.post(FromScript::SetClipboard(text));
    }

    fn way_to_name_golly(&self) -> &'static str {
        "under File > Scripts"
    }

    fn is_window(&self) -> bool {
        true
    }

    fn show(&mut self, snapshot: Snapshot) {
        self.shared.outbox.post(FromScript::Show(snapshot));
    }

    fn read_tab(&mut self, key: usize) -> Option<Tab> {
        if let ToScript::Tab(tab) = self.request(FromScript::ReadTab(key))? {
            tab.map(|tab| *tab)
        } else {
            None
        }
    }

    fn sight(&mut self) -> Option<Sight> {
        self.shared.inbox().sight
    }

    fn listen(&mut self, is_listening: bool) {
        if is_listening != self.is_listening {
            self.is_listening = is_listening;
            self.shared.inbox().events.clear();
            self.shared.outbox.post(FromScript::Listen(is_listening));
        }
    }

    fn next_event(&mut self) -> Option<String> {
        self.shared.inbox().events.pop_front()
    }
}
