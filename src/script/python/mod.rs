//! The user's own Python 3, in another process. `golly.py` is the other end, and describes the messages.

mod values;

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use self::values::{Argument, to_json};
use super::error::{CallError, Called, fail, failure};
use super::functions::{self, Function};
use super::link::Link;
use super::source::Script;
use super::value::Value;

const MODULES: &str = include_str!("golly.py");
/// On Windows `python3` may be only a link to a shop.
const COMMANDS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3"] };

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Calls that nobody waits for.
    Tell(Vec<Call>),
    /// A call that gets a reply.
    Ask(Call),
    /// The script has ended, with this failure if any.
    End(Option<String>),
}

#[derive(Deserialize)]
struct Call(String, Vec<Argument>);

pub fn run(link: &Link, script: &Script) -> Called<()> {
    let mut python = start()?;
    let pipes = python.stdin.take().zip(python.stdout.take());
    link.programs().push(python);
    let ending = pipes.and_then(|(input, output)| Server::new(link).serve(script, input, output).ok());
    let status = wait_for_end(link);
    ending
        .unwrap_or_else(|| fail(format!("{}: Python ended before the script did ({status})", script.name())))
}

fn start() -> Called<Child> {
    for name in COMMANDS {
        let mut command = Command::new(name);
        command.args(["-c", MODULES]).stdin(Stdio::piped()).stdout(Stdio::piped());
        crate::processes::hide_console(&mut command);
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            started => return started.map_err(|error| failure(format!("cannot start {name}: {error}"))),
        }
    }
    fail("this script needs Python 3, and there is no python3 on the PATH. It is free from python.org")
}

/// Python may still be closing the script's files. The list stays unlocked meanwhile, so that a stop can end it.
fn wait_for_end(link: &Link) -> String {
    loop {
        let mut programs = link.programs();
        let Some(python) = programs.last_mut() else { return String::new() };
        if let Some(status) = python.try_wait().transpose() {
            programs.pop();
            return status.map_or_else(|error| error.to_string(), |status| status.to_string());
        }
        drop(programs);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

/// Waking a core that has gone to sleep takes longer than a call, so this looks for the next one for a moment.
fn stay_awake_for(output: &ChildStdout) {
    #[cfg(unix)]
    {
        const MOST_LOOKS: u32 = 200;
        for _ in 0..MOST_LOOKS {
            if rustix::io::ioctl_fionread(output) != Ok(0) {
                return;
            }
            std::thread::yield_now();
        }
    }
    #[cfg(not(unix))]
    let _ = output;
}

/// Answers Python's calls.
struct Server<'a> {
    link: &'a Link,
    functions: HashMap<&'static str, &'static Function>,
    /// The first failure among the calls that nobody waited for. The next reply reports it.
    overdue: Option<CallError>,
}

impl<'a> Server<'a> {
    fn new(link: &'a Link) -> Self {
        let all = functions::golly().chain(functions::PETRI).chain(functions::INNER);
        Self { link, functions: all.map(|function| (function.0, function)).collect(), overdue: None }
    }

    /// Returns how the script ended, or fails if Python did not say.
    fn serve(
        mut self,
        script: &Script,
        mut input: impl Write,
        output: ChildStdout,
    ) -> io::Result<Called<()>> {
        let mut send = |message: &Json| input.write_all(format!("{message}\n").as_bytes());
        let golly: Vec<&str> = functions::golly().map(|function| function.0).collect();
        let petri: Vec<&str> = functions::PETRI.iter().map(|function| function.0).collect();
        send(&json!({ "name": script.name(), "text": script.text, "golly": golly, "petri": petri }))?;
        let mut output = BufReader::with_capacity(1 << 16, output);
        let mut line = String::new();
        loop {
            if output.buffer().is_empty() {
                stay_awake_for(output.get_ref());
            }
            line.clear();
            output.read_line(&mut line)?;
            match serde_json::from_str(&line)? {
                Request::Tell(calls) => calls.into_iter().for_each(|call| self.tell(call)),
                Request::Ask(call) => send(&self.reply_to(call))?,
                Request::End(Some(cause)) => return Ok(fail(cause)),
                Request::End(None) => return Ok(self.overdue.map_or(Ok(()), Err)),
            }
        }
    }

    fn call(
        &self,
        Call(name, arguments): Call,
        how: fn(&Link, &Function, &[Value]) -> Called<Value>,
    ) -> Called<Value> {
        let Some(function) = self.functions.get(name.as_str()) else {
            return fail("there is no such function");
        };
        let arguments: Vec<Value> = arguments.into_iter().map(|Argument(value)| value).collect();
        how(self.link, function, &arguments)
    }

    fn tell(&mut self, call: Call) {
        if self.overdue.is_none() {
            let error = self.call(call, Link::call_even_if_stopped).err();
            self.overdue = error.filter(|error| matches!(error, CallError::Failed(_)));
        }
    }

    fn reply_to(&mut self, call: Call) -> Json {
        let result = self.overdue.take().map_or_else(|| self.call(call, Link::call), Err);
        if result.is_err() {
            // Python raises this once, and the script's `finally` may call functions again.
            self.link.session().stopper.handle.resume();
        }
        let (kind, value) = match result {
            Ok(value @ Value::Several(_)) => ("tuple", to_json(value)),
            Ok(value) => ("value", to_json(value)),
            Err(CallError::Failed(cause)) => ("error", cause.into()),
            Err(CallError::Ended) => ("end", Json::Null),
        };
        Json::Array(vec![kind.into(), value, json!(self.facts())])
    }

    /// The number of states, the first and last column and row, and whether there is a selection. With these Python can
    /// tell that a call will work.
    fn facts(&self) -> [i64; 6] {
        let mut session = self.link.session();
        let universe = session.universe();
        let board = universe.edges().area();
        let first = universe.to_golly(board.min());
        let last = universe.to_golly(board.max());
        [
            universe.rule().states().into(),
            first.x,
            first.y,
            last.x,
            last.y,
            universe.selection.is_some().into(),
        ]
    }
}
