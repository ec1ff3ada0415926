//! The log of a game that fails.
//!
//! Some crashes leave no time to write. So the log is begun at the launch, locked, and removed by a game that ends
//! well. A launch that finds one unlocked tells the player.

use std::any::Any;
use std::backtrace::Backtrace;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::panic::{self, Location};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;

use crate::game::about;
use crate::game::notices::Notices;
use crate::game::storage::access;

/// The ending of a log that the player has not been told of.
const UNTOLD: &str = "running";
/// The ending that it gets once they have.
const TOLD: &str = "log";
const MOST_LOGS: usize = 10;
/// A job may fail again and again.
const MOST_FAULTS: usize = 20;

/// This game's log.
#[derive(Resource)]
pub(super) struct CrashLog(Arc<Log>);

struct Log {
    path: PathBuf,
    file: File,
    faults: AtomicUsize,
}

/// Tells of an earlier game's log, and logs every panic from now on.
pub(super) fn begin(world: &mut World, folder: &Path) {
    if let Some(log) = collect_left_logs(folder) {
        let message =
            format!("Petri failed or was stopped by force last time. Its log is {}.", log.display());
        world.resource_mut::<Notices>().warn(message);
    }
    // No notice is needed: the tabs then cannot be written either, and that gives one.
    let Ok(log) = CrashLog::create(folder) else { return };
    let for_hook = Arc::downgrade(&log.0);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if let Some(log) = for_hook.upgrade() {
            log.add_fault(&describe_panic(info.location(), info.payload()));
        }
        usual_hook(info);
    }));
    world.insert_resource(log);
}

/// A message that was put together at run time is left out, since it may quote a pattern or name a file.
fn describe_panic(place: Option<&Location>, cause: &dyn Any) -> String {
    let place = place.map_or("an unknown place".into(), Location::to_string);
    let message =
        cause.downcast_ref::<&str>().unwrap_or(&"(its message is left out, since it may quote your work)");
    format!("Panic at {place}: {message}\n{}", Backtrace::force_capture())
}

/// Marks the logs of games that have ended as told, removes the oldest, and returns the latest that was new.
fn collect_left_logs(folder: &Path) -> Option<PathBuf> {
    let mut latest = None;
    for log in logs_in(folder, UNTOLD).into_iter().filter(|log| has_ended(log)) {
        let told = log.with_extension(TOLD);
        if fs::rename(&log, &told).is_ok() {
            latest = Some(told);
        }
    }
    for old in logs_in(folder, TOLD).iter().rev().skip(MOST_LOGS) {
        let _ = fs::remove_file(old);
    }
    latest
}

/// The oldest first, since their names begin with the time.
fn logs_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut logs = access::paths_in(folder).unwrap_or_default();
    logs.retain(|log| log.extension().is_some_and(|own| own == ending));
    logs.sort();
    logs
}

fn has_ended(log: &Path) -> bool {
    let Ok(file) = File::options().write(true).open(log) else { return false };
    // A game that is just starting locks its log before it writes in it.
    let is_begun = file.metadata().is_ok_and(|about| about.len() > 0);
    is_begun && !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

impl CrashLog {
    fn create(folder: &Path) -> io::Result<Self> {
        let now = jiff::Timestamp::now();
        // Windows allows no colon in a name.
        let name = format!("{}-{}.{UNTOLD}", now.strftime("%Y-%m-%d-%H%M%S"), std::process::id());
        let path = folder.join(name);
        let file = access::open_to_lock(&path)?;
        // On a file system that has no locks, a second game takes this one for crashed.
        let _ = file.try_lock();
        let log = Self(Arc::new(Log { path, file, faults: AtomicUsize::new(0) }));
        log.note(&format!("{}\nStarted at {now:.0}", about::version()));
        log.note("If no fault follows, the system or a driver ended the game, or the power failed.");
        Ok(log)
    }

    /// Adds a line that would help to explain a crash.
    pub(super) fn note(&self, line: &str) {
        self.0.write(line);
    }

    /// Adds a fault, so that the log is kept however the game ends.
    pub(super) fn add_fault(&self, fault: &str) {
        self.0.add_fault(fault);
    }
}

impl Log {
    fn write(&self, text: &str) {
        // A log that cannot be written must not cause a second failure.
        let _ = writeln!(&self.file, "{text}");
    }

    fn add_fault(&self, fault: &str) {
        if self.faults.fetch_add(1, Ordering::SeqCst) < MOST_FAULTS {
            self.write(&format!("\n{:.0}\n{fault}", jiff::Timestamp::now()));
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if *self.faults.get_mut() == 0 {
            let _ = fs::remove_file(&self.path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_runs_or_ends_well_leaves_nothing_to_tell() {
        let folder = tempfile::tempdir().unwrap();
        let log = CrashLog::create(folder.path()).unwrap();
        assert_eq!(collect_left_logs(folder.path()), None);
        drop(log);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_panic_is_told_once_and_its_log_quotes_no_pattern() {
        let folder = tempfile::tempdir().unwrap();
        let mut world = World::new();
        world.init_resource::<Notices>();
        begin(&mut world, folder.path());
        let cells = String::from("é24bo$22bobo!");
        assert!(panic::catch_unwind(|| cells[1..].len()).is_err());
        assert!(panic::catch_unwind(|| panic!("a fixed message")).is_err());
        drop(world);

        let log = collect_left_logs(folder.path()).unwrap();
        let text = fs::read_to_string(log).unwrap();
        assert!(text.contains("crash_log.rs") && text.contains("a fixed message"), "{text}");
        assert!(text.contains(env!("CARGO_PKG_VERSION")) && !text.contains("22bobo"), "{text}");
        assert_eq!(collect_left_logs(folder.path()), None);
    }

    #[test]
    fn only_the_latest_logs_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        for day in 10..25 {
            fs::write(folder.path().join(format!("2026-01-{day}.{UNTOLD}")), "Petri").unwrap();
        }
        assert_eq!(collect_left_logs(folder.path()), Some(folder.path().join("2026-01-24.log")));
        assert_eq!(logs_in(folder.path(), TOLD)[0], folder.path().join("2026-01-15.log"));
    }
}
