//! Runs scripts on a thread of their own, so that one which never returns can be left behind.
//!
//! Lua runs with no hook, which would slow it. A script that does not end when it is asked to ends with its
//! process, so a process runs scripts only if it can end for that reason.

use std::io;
use std::sync::MutexGuard;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::error::{CallError, Called, Outcome};
use super::host::Stopper;
use super::link::Link;
use super::lua::LuaState;
use super::python;
use super::session::Session;
use super::source::{Language, Script};

/// A script that is stopped has this long to notice.
const TIME_TO_NOTICE: Duration = Duration::from_millis(250);
/// One that has caught the stop has this long to put things back, unless it is stopped again.
pub const TIME_TO_TIDY: Duration = Duration::from_secs(5);
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// Enough for Lua's deepest calls through C, in scripts that open each other.
const STACK_BYTES: usize = 64 << 20;

/// The thread that scripts run on. It changes the folder that the process works in.
pub struct Interpreter {
    link: Link,
    scripts: Sender<Script>,
    results: Receiver<Called<()>>,
}

impl Interpreter {
    /// Starts the thread.
    ///
    /// # Errors
    /// If the system has no thread to give.
    pub fn new(session: Session) -> io::Result<Self> {
        let link = Link::new(session, interpret);
        let (scripts, inbox) = mpsc::channel::<Script>();
        let (outbox, results) = mpsc::channel();
        let own_link = link.clone();
        std::thread::Builder::new().name("script".into()).stack_size(STACK_BYTES).spawn(move || {
            let mut console = None;
            for script in inbox {
                let _ = outbox.send(run(&own_link, &script, &mut console));
            }
        })?;
        Ok(Self { link, scripts, results })
    }

    /// The session. While a function is at work, this waits for it.
    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.link.session()
    }

    /// Runs a script until it ends or is stopped. After a stop it may still be running, and the process must end.
    pub fn run(&self, script: Script) -> Outcome {
        let stopper = self.session().stopper.clone();
        let name = script.name();
        let _ = self.scripts.send(script);
        let Some(result) = self.wait(&stopper) else {
            for program in self.link.programs().iter_mut() {
                let _ = program.kill();
            }
            return stopper
                .reason()
                .map_or(Outcome::Stopped, |reason| Outcome::Failed(format!("{name}: {reason}")));
        };
        let raised = if let Err(CallError::Failed(cause)) = result { Some(cause) } else { None };
        // What the language reports has the line too.
        let cause = self.session().caught_failure.take().or(raised);
        match (stopper.reason(), cause) {
            (Some(reason), None) => Outcome::Failed(format!("{name}: {reason}")),
            (None, _) if stopper.is_asked() => Outcome::Stopped,
            (_, Some(cause)) => Outcome::Failed(cause),
            (None, None) => Outcome::Finished,
        }
    }

    /// `None` if the script was stopped and did not end in time.
    fn wait(&self, stopper: &Stopper) -> Option<Called<()>> {
        let mut stopped_at = None;
        loop {
            match self.results.recv_timeout(LOOK_EVERY) {
                Ok(result) => return Some(result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Some(Err(CallError::Failed("Petri failed while it ran the script".into())));
                }
            }
            let time = if stopper.may_tidy() { TIME_TO_TIDY } else { TIME_TO_NOTICE };
            if stopper.is_asked() && stopped_at.get_or_insert_with(Instant::now).elapsed() > time {
                stopper.stop();
                return None;
            }
        }
    }
}

fn run(link: &Link, script: &Script, console: &mut Option<LuaState>) -> Called<()> {
    let running = link.session().running.clone();
    link.enter(running)?;
    if !script.is_line {
        return interpret(link, script);
    }
    let state = match console {
        Some(state) => state,
        None => console.insert(LuaState::new(link)?),
    };
    state.run(script)
}

fn interpret(link: &Link, script: &Script) -> Called<()> {
    match script.language {
        Language::Lua => LuaState::new(link)?.run(script),
        Language::Python => python::run(link, script),
    }
}
