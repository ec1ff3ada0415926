//! Commands for the earlier boards, and the jobs that carry them out.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::earlier::{EarlierBoard, EarlierFolder};
use super::stored_board::Unwritten;
use super::version_1;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::{Displaced, Document, Documents, SnapshotCache};
use crate::game::jobs::JobQueue;
use crate::game::notices::Notices;

pub(super) const EARLIER: Dialog = Dialog("Earlier boards");

/// What a player can do with the earlier boards.
#[derive(Clone, Debug, PartialEq)]
pub enum AutosaveCommand {
    /// List them.
    ShowEarlier,
    /// Open one in a tab. It stays in the list.
    Reopen(Box<EarlierBoard>),
    /// Delete these for good.
    Discard(Vec<EarlierBoard>),
}

/// What a job has found.
#[derive(Default)]
struct JobReport {
    list: Option<Vec<EarlierBoard>>,
    opened: Option<Document>,
    problems: Vec<String>,
}

/// The unsaved boards that were closed or cleared.
#[derive(Resource)]
pub struct EarlierBoards {
    /// The latest first. It is read only when the player asks to see it.
    pub list: Option<Vec<EarlierBoard>>,
    folder: Option<Arc<EarlierFolder>>,
    /// How many were added in this launch.
    pub(super) added: u64,
    jobs: JobQueue<JobReport>,
}

impl FromWorld for EarlierBoards {
    fn from_world(world: &mut World) -> Self {
        Self {
            list: None,
            folder: None,
            added: 0,
            jobs: JobQueue::new("handling the earlier boards", world.resource()),
        }
    }
}

impl EarlierBoards {
    /// Keeps boards in `folder` from now on, beginning with those of format version 1 that are not `in_tabs`.
    pub(super) fn start(&mut self, folder: Arc<EarlierFolder>, version_1: PathBuf, in_tabs: Vec<PathBuf>) {
        self.folder = Some(Arc::clone(&folder));
        self.jobs.push(move |worker| {
            let problems = version_1::migrate(&version_1, &in_tabs, &folder, || worker.is_cancelled());
            JobReport { problems, ..default() }
        });
    }

    /// The boards that are not written yet.
    pub(super) fn waiting(&self) -> Vec<Unwritten> {
        self.folder.as_ref().map(|folder| folder.waiting().clone()).unwrap_or_default()
    }

    fn work(&mut self, work: impl FnOnce(&EarlierFolder, &mut JobReport) + Send + Sync + 'static) {
        let Some(folder) = self.folder.clone() else {
            self.list = Some(Vec::new());
            return;
        };
        self.jobs.push(move |_| {
            let mut report = JobReport::default();
            work(&folder, &mut report);
            report
        });
    }
}

pub fn handle(
    In(command): In<AutosaveCommand>,
    mut earlier: ResMut<EarlierBoards>,
    mut dialog: ResMut<OpenDialog>,
    cache: Res<SnapshotCache>,
) {
    match command {
        AutosaveCommand::ShowEarlier => {
            dialog.0 = Some(EARLIER);
            earlier.list = None;
            earlier.work(|folder, report| {
                if let Err(error) = folder.write_waiting() {
                    report.problems.push(format!("Cannot keep an earlier board: {error}."));
                }
                report.list = Some(folder.list(&mut report.problems));
            });
        }
        AutosaveCommand::Reopen(board) => {
            let cache = cache.clone();
            dialog.0 = None;
            earlier.work(move |folder, report| {
                report.opened = folder.read(&board, &cache, &mut report.problems);
            });
        }
        AutosaveCommand::Discard(boards) => earlier.work(move |folder, report| {
            if let Err(error) = boards.iter().try_for_each(|board| folder.discard(board)) {
                report.problems.push(format!("Cannot discard a board: {error}."));
            }
            report.list = Some(folder.list(&mut report.problems));
        }),
    }
}

pub(super) fn collect_reports(mut earlier: ResMut<EarlierBoards>, mut documents: Documents) {
    let Some(JobReport { list, opened, problems }) = earlier.jobs.take() else { return };
    if list.is_some() {
        earlier.list = list;
    }
    if let Some(document) = opened {
        documents.open_document(document);
    }
    for problem in problems {
        documents.shown.notices.warn(problem);
    }
}

pub(super) fn keep_displaced_board(
    displaced: On<Displaced>,
    mut earlier: ResMut<EarlierBoards>,
    mut notices: ResMut<Notices>,
) {
    let Some(folder) = &earlier.folder else { return };
    folder.add(Unwritten::of(displaced.0.borrowed()));
    earlier.added += 1;
    notices.tell("Your old drawing is safe in File > Earlier boards.");
}
