//! A language's way to the session, which the thread that stops a script shares.

use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::error::{CallError, Called, fail, failure};
use super::functions::{Function, Reply};
use super::session::{Running, Session};
use super::source::Script;
use super::value::{Arguments, Value};

/// Scripts may open scripts to this depth.
const MOST_NESTED: usize = 16;

/// Runs a script in its language. A failure gives the file, line and cause.
pub type Interpret = fn(&Link, &Script) -> Called<()>;

#[derive(Clone)]
pub struct Link {
    session: Arc<Mutex<Session>>,
    /// The Pythons that are running, the outermost first.
    programs: Arc<Mutex<Vec<Child>>>,
    interpret: Interpret,
    depth: usize,
}

impl Link {
    pub fn new(session: Session, interpret: Interpret) -> Self {
        Self { session: Arc::new(Mutex::new(session)), programs: Arc::default(), interpret, depth: 0 }
    }

    #[inline(always)]
    pub fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn programs(&self) -> MutexGuard<'_, Vec<Child>> {
        self.programs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn call(&self, &(name, function): &Function, arguments: &[Value]) -> Reply {
        let (reply, opened_script) = self.with_session(name, |session| {
            Ok((function(session, Arguments(arguments))?, session.opened_script.take()))
        })?;
        if let Some(script) = opened_script {
            self.run_nested(&script)?;
        }
        Ok(reply)
    }

    /// Makes a call that the script takes for done. Skipping it for a stop would leave the script tidying up the wrong board.
    pub fn call_even_if_stopped(&self, &(name, function): &Function, arguments: &[Value]) -> Reply {
        do_work(&mut self.session(), name, |session| function(session, Arguments(arguments)))
    }

    /// Does the work of the function of this name, unless the script is to end.
    #[inline(always)]
    pub fn with_session<T>(&self, name: &str, work: impl FnOnce(&mut Session) -> Called<T>) -> Called<T> {
        let mut session = self.session();
        if session.stopper.handle.is_cancelled() && name != "continue" {
            return Err(CallError::Ended);
        }
        do_work(&mut session, name, work)
    }

    fn run_nested(&self, script: &Script) -> Called<()> {
        if self.depth == MOST_NESTED {
            return fail(format!("open: scripts have opened each other {MOST_NESTED} deep"));
        }
        let outer = self.session().running.clone();
        let folder = script.folder().unwrap_or(&outer.folder).to_owned();
        self.enter(Running { language: script.language, folder })?;
        let outcome = (self.interpret)(&Self { depth: self.depth + 1, ..self.clone() }, script);
        self.enter(outer)?;
        outcome
    }

    /// Both languages have files of their own, whose relative paths start at the folder of the process.
    pub fn enter(&self, running: Running) -> Called<()> {
        std::env::set_current_dir(&running.folder)
            .map_err(|error| failure(format!("cannot work in {}: {error}", running.folder.display())))?;
        self.session().running = running;
        Ok(())
    }
}

#[inline(always)]
fn do_work<T>(session: &mut Session, name: &str, work: impl FnOnce(&mut Session) -> Called<T>) -> Called<T> {
    let changes = session.changes;
    let result = work(session).map_err(|error| error.in_function(name))?;
    if session.updates_always && session.changes != changes {
        session.update();
    }
    Ok(result)
}
