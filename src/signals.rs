//! The signals that ask a program to end, so that it can first hand over its work.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Whether Ctrl+C was pressed, the terminal was closed, or the system asked for the end.
#[derive(Clone, Default)]
pub(crate) struct StopSignals(Arc<AtomicBool>);

impl StopSignals {
    pub fn has_arrived(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Catches the signals, and calls `wake` after one. Only a deliberate second Ctrl+C ends the program at once.
    #[cfg(unix)]
    pub fn listen(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        /// `timeout` sends its signal to the program and then to its group, far more quickly than this.
        const SHORTEST_PAUSE: Duration = Duration::from_millis(300);

        let mut caught = vec![SIGINT, SIGTERM];
        if !is_ignored(SIGHUP) {
            caught.push(SIGHUP);
        }
        let mut signals = signal_hook::iterator::Signals::new(caught)?;
        let stop = Self::default();
        let flag = Arc::clone(&stop.0);
        std::thread::spawn(move || {
            let mut first = None;
            for signal in &mut signals {
                let since_first = first.get_or_insert_with(std::time::Instant::now).elapsed();
                if signal == SIGINT && since_first >= SHORTEST_PAUSE {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                flag.store(true, Ordering::SeqCst);
                wake();
            }
        });
        Ok(stop)
    }

    /// On Windows a handler cannot wake anything, so a thread watches the flag.
    #[cfg(not(unix))]
    pub fn listen(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let stop = Self::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&stop.0))?;
            signal_hook::flag::register(signal, Arc::clone(&stop.0))?;
        }
        let watched = stop.clone();
        std::thread::spawn(move || {
            while !watched.has_arrived() {
                std::thread::sleep(Duration::from_millis(250));
            }
            wake();
        });
        Ok(stop)
    }
}

/// Whether the program was started to outlive a signal, as by `nohup`. Only Linux says so.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
