//! Messages on their way to the window. A script never waits for it to draw: what is outdated is dropped.

use std::collections::HashMap;
use std::io;
use std::mem::discriminant;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::messages::{FromScript, write_message};
use crate::script::host::Output;
use crate::script::tab::{Snapshot, Tab};

/// After sending the layers, so long passes before the next are sent.
const FRAME: Duration = Duration::from_millis(8);
/// A script that says more than this before the window has taken any of it must wait.
const MOST_WAITING: usize = 256;
const MOST_JOINED_BYTES: usize = 4096;

#[derive(Default)]
pub struct Outbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: Vec<FromScript>,
    is_sending: bool,
}

/// Whether `later` makes `earlier` pointless.
fn outdates(later: &FromScript, earlier: &FromScript) -> bool {
    match (later, earlier) {
        (FromScript::Output(Output::Status(_)), FromScript::Output(Output::Status(_))) => true,
        (FromScript::Show(_) | FromScript::SetClipboard(_), _) => {
            discriminant(later) == discriminant(earlier)
        }
        _ => false,
    }
}

impl Outbox {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.state(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn post(&self, message: FromScript) {
        let mut state = self.wait_while(|state| state.waiting.len() >= MOST_WAITING);
        if let FromScript::Output(Output::Printed(more)) = &message
            && let Some(FromScript::Output(Output::Printed(text))) = state.waiting.last_mut()
            && text.len() < MOST_JOINED_BYTES
        {
            return text.push_str(more);
        }
        let was_empty = state.waiting.is_empty();
        state.waiting.retain(|earlier| !outdates(&message, earlier));
        state.waiting.push(message);
        if was_empty {
            self.changed.notify_all();
        }
    }

    pub fn wait_until_sent(&self) {
        drop(self.wait_while(|state| state.is_sending || !state.waiting.is_empty()));
    }

    /// Sends messages until the window has gone.
    pub fn send_all(&self) -> io::Result<()> {
        let mut sent_tabs = HashMap::new();
        loop {
            let mut state = self.wait_while(|state| state.waiting.is_empty());
            let mut messages = std::mem::take(&mut state.waiting);
            state.is_sending = true;
            drop(state);
            for message in &mut messages {
                match message {
                    FromScript::Show(snapshot) => leave_out_known(snapshot, &mut sent_tabs),
                    FromScript::Ended(_) => sent_tabs.clear(),
                    _ => {}
                }
                write_message(message, &mut io::stdout().lock())?;
            }
            self.state().is_sending = false;
            self.changed.notify_all();
            if messages.iter().any(|message| matches!(message, FromScript::Show(_) | FromScript::Output(_))) {
                std::thread::sleep(FRAME);
            }
        }
    }
}

fn leave_out_known(snapshot: &mut Snapshot, sent: &mut HashMap<usize, (Tab, u64)>) {
    sent.retain(|key, _| snapshot.tabs.iter().any(|state| state.key == *key));
    for state in &mut snapshot.tabs {
        let Some(tab) = state.tab.clone() else { continue };
        let now = (tab, state.view_changes);
        if sent.get(&state.key) == Some(&now) {
            state.tab = None;
        }
        sent.insert(state.key, now);
    }
}
