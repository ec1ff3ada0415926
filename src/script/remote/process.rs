//! The window's hold on the second process. Nothing here makes the window wait.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};

use super::messages::{FromScript, SERVING_OPTION, ToScript, write_message};
use crate::processes::{end_group, hide_console, lead_a_group};
use crate::script::host::Output;

/// With so many messages unread, the script's process sends only its latest board.
const MOST_UNREAD: usize = 8;

/// What has happened in the process.
pub enum News {
    /// It said something.
    Message(FromScript),
    /// It has ended, or has said something that cannot be read. The text says which.
    Gone(String),
}

/// Dropping it ends the process, and every program that its script started.
pub struct ScriptProcess {
    child: Option<Child>,
    outbox: Sender<ToScript>,
    inbox: Mutex<Receiver<News>>,
}

impl ScriptProcess {
    /// Starts `program`, which is Petri. `wake` is called when there is news.
    ///
    /// # Errors
    /// If it cannot be started.
    pub fn start(program: &Path, wake: impl Fn() + Clone + Send + 'static) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(SERVING_OPTION).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        lead_a_group(&mut command);
        hide_console(&mut command);
        let mut child = command.spawn()?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (outbox, outgoing) = mpsc::channel();
        let (incoming, inbox) = mpsc::sync_channel(MOST_UNREAD);
        let reporter = Reporter { incoming, wake };
        let for_errors = reporter.clone();
        std::thread::spawn(move || {
            outgoing.iter().try_for_each(|message| write_message(&message, &mut input))
        });
        std::thread::spawn(move || reporter.pass_on_messages(output));
        std::thread::spawn(move || for_errors.pass_on_printing(errors));
        Ok(Self { child: Some(child), outbox, inbox: Mutex::new(inbox) })
    }

    /// Sends a message, unless the process has gone.
    pub fn send(&self, message: ToScript) {
        let _ = self.outbox.send(message);
    }

    /// The oldest news that is unread.
    pub fn news(&mut self) -> Option<News> {
        self.inbox.get_mut().unwrap_or_else(PoisonError::into_inner).try_recv().ok()
    }

    /// Lets a process whose script has finished end by itself. A program that the script opened for the player stays.
    pub fn release(mut self) {
        if let Some(mut child) = self.child.take() {
            std::thread::spawn(move || child.wait());
        }
    }
}

impl Drop for ScriptProcess {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            end_group(child.id());
            std::thread::spawn(move || child.wait());
        }
    }
}

#[derive(Clone)]
struct Reporter<Wake> {
    incoming: SyncSender<News>,
    wake: Wake,
}

impl<Wake: Fn()> Reporter<Wake> {
    fn report(&self, news: News) {
        if self.incoming.send(news).is_ok() {
            (self.wake)();
        }
    }

    fn pass_on_messages(&self, output: impl Read) {
        for line in BufReader::new(output).lines().map_while(Result::ok) {
            match serde_json::from_str(&line) {
                Ok(message) => self.report(News::Message(message)),
                Err(error) if error.is_eof() => break,
                Err(error) => return self.report(News::Gone(format!("its board cannot be shown: {error}"))),
            }
        }
        self.report(News::Gone("it crashed, or the system ended it for want of memory".into()));
    }

    /// It reads on when nobody listens, so that a program which the script left open can still write.
    fn pass_on_printing(&self, errors: impl Read) {
        const LONGEST_LINE: u64 = 1 << 16;
        let mut errors = BufReader::new(errors);
        let mut line = Vec::new();
        while (&mut errors).take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
            let text = String::from_utf8_lossy(&line).into_owned();
            self.report(News::Message(FromScript::Output(Output::Printed(text))));
            line.clear();
        }
    }
}
