//! Writes the latest value of something, off the frame and not too often.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::record;
use super::unsaved::{Failure, Unsaved};
use crate::game::frame::Step;
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::wake::Wake;

/// Changes that follow a write wait this long, and are written together.
const WRITE_EVERY: Duration = Duration::from_millis(1500);
const RETRY_EVERY: Duration = Duration::from_secs(3);

/// The systems that write, once every change of the frame has been handed over.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Writing;

/// Runs the [`Saver`] of `T`, once there is one.
pub fn add_saver<T: Send + Sync + 'static>(app: &mut App) {
    app.init_resource::<Unsaved>();
    let write = write_when_due::<T>.run_if(resource_exists::<Saver<T>>);
    app.add_systems(Last, write.in_set(Writing).after(Step::Save).before(Step::Sleep));
}

/// Hands every change of the resource `R` to its [`Saver`], once there is one.
pub fn save_changes_of<R: Resource + Clone + PartialEq>(app: &mut App) {
    add_saver::<R>(app);
    let save = |now: Res<R>, mut saver: If<ResMut<Saver<R>>>| {
        if now.is_changed() && saver.offered() != Some(&*now) {
            saver.save(now.clone());
        }
    };
    app.add_systems(Last, save.in_set(Step::Save));
}

/// Reads the resource `R` from a file, and stores it from now on. Another copy of the game may write the file too, so
/// each write is a `merge` of ours with what is there. `what` completes "Cannot save ...".
pub fn keep_record<R: Resource + Clone + Default + Serialize + DeserializeOwned>(
    what: &'static str,
    file: PathBuf,
    merge: fn(R, R) -> R,
    notices: &mut Notices,
    commands: &mut Commands,
) {
    let stored: R = record::read_or_default(&file, notices);
    commands.insert_resource(stored.clone());
    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let write =
        move |ours: &R, _| record::update(&file, |stored| merge(ours.clone(), stored.unwrap_or_default()));
    let mut saver = Saver::new(what, write).starting_from(stored);
    saver.as_record = Some((name, |ours| record::text_of(ours)));
    commands.insert_resource(saver);
}

/// Why something is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Routine,
    Quitting,
}

type Write<T> = dyn Fn(&T, Occasion) -> io::Result<()> + Send + Sync;
type ToText<T> = fn(&T) -> io::Result<String>;

/// Keeps one thing on disk, and keeps trying if that fails.
///
/// Dropping it writes what is still waiting. That covers every way of quitting, even macOS's Cmd+Q, which sends no
/// `AppExit` and only clears the world.
#[derive(Resource)]
pub struct Saver<T: Send + Sync + 'static> {
    /// What it is, to complete "Cannot save ...".
    what: &'static str,
    write: Arc<Write<T>>,
    /// Its file's name and text, for saving it elsewhere.
    as_record: Option<(String, ToText<T>)>,
    /// The last value that was handed over, or that is known to be on disk already.
    offered: Option<Arc<T>>,
    /// That value, until it is on disk.
    latest: Option<Arc<T>>,
    job: Option<Job<io::Result<()>, Arc<T>>>,
    not_before: Instant,
    is_failing: bool,
}

impl<T: Send + Sync + 'static> Saver<T> {
    pub fn new(
        what: &'static str,
        write: impl Fn(&T, Occasion) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self {
            what,
            write: Arc::new(write),
            as_record: None,
            offered: None,
            latest: None,
            job: None,
            not_before: Instant::now(),
            is_failing: false,
        }
    }

    /// Notes what is on disk already, so that it is not written again.
    pub fn starting_from(mut self, stored: T) -> Self {
        self.offered = Some(Arc::new(stored));
        self
    }

    /// Has `value` written soon, in place of any that is still waiting.
    pub fn save(&mut self, value: T) {
        self.offered = Some(Arc::new(value));
        self.latest.clone_from(&self.offered);
    }

    /// The last value that was handed over.
    pub fn offered(&self) -> Option<&T> {
        self.offered.as_deref()
    }

    /// Takes in the end of a write. Returns the error if it is the first in a row.
    fn finish(&mut self, outcome: Option<io::Result<()>>) -> Option<io::Error> {
        let job = self.job.take()?;
        let was_failing = self.is_failing;
        self.is_failing = !matches!(outcome, Some(Ok(())));
        self.not_before = Instant::now() + if self.is_failing { RETRY_EVERY } else { WRITE_EVERY };
        if !self.is_failing {
            // A value that came during the write still waits.
            self.latest.take_if(|latest| Arc::ptr_eq(latest, &job.about));
        }
        if was_failing { None } else { outcome?.err() }
    }

    /// Blocks until what is waiting is on disk, or that has failed.
    fn write_now(&mut self) -> Result<(), Failure> {
        let outcome = self.job.as_mut().and_then(Job::wait);
        self.finish(outcome);
        let Some(latest) = &self.latest else { return Ok(()) };
        if let Err(error) = (self.write)(latest, Occasion::Quitting) {
            let record = self.as_record.clone().and_then(|(name, text)| Some((name, text(latest).ok()?)));
            return Err(Failure { cause: error.to_string(), record });
        }
        self.latest = None;
        self.is_failing = false;
        Ok(())
    }
}

impl<T: Send + Sync + 'static> Drop for Saver<T> {
    fn drop(&mut self) {
        if let Err(Failure { cause, .. }) = self.write_now() {
            error!("Cannot save {} for next time: {cause}.", self.what);
        }
    }
}

fn write_when_due<T: Send + Sync + 'static>(
    mut saver: ResMut<Saver<T>>,
    jobs: Res<Jobs>,
    mut unsaved: ResMut<Unsaved>,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
) {
    if unsaved.is_quitting
        && let Err(failure) = saver.write_now()
    {
        unsaved.things.insert(saver.what, Some(failure));
        return;
    }
    if let Some(std::task::Poll::Ready(outcome)) = saver.job.as_mut().map(Job::poll)
        && let Some(error) = saver.finish(outcome)
    {
        notices.warn(format!("Cannot save {} for next time: {error}. Petri keeps trying.", saver.what));
    }
    let Some(latest) = saver.latest.clone() else {
        unsaved.things.remove(saver.what);
        return;
    };
    unsaved.things.insert(saver.what, None);
    if saver.job.is_some() {
        return;
    }
    if Instant::now() >= saver.not_before {
        let write = Arc::clone(&saver.write);
        saver.job =
            Some(jobs.start("saving", Arc::clone(&latest), move |_| write(&latest, Occasion::Routine)));
    } else {
        wake.at(saver.not_before);
    }
}
