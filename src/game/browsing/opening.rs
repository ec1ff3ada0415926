//! Shows the files that are browsed in one tab, until the player changes what is in it.

use std::path::PathBuf;

use bevy::prelude::*;

use super::pictures::first_pattern;
use crate::format::{Pattern, ReadError};
use crate::game::document::{Board, Contents, Documents, Origin, TabId, Version};
use crate::game::jobs::{Job, Jobs};
use crate::game::rules::RuleFolders;

type Read = Result<(Pattern, usize, Origin), ReadError>;

#[derive(Resource, Default)]
pub struct BrowsingTab {
    /// The tab that shows the last file, and the seed that it was opened with.
    last: Option<(TabId, Version)>,
    /// Whether the file that is being read is to keep its tab.
    is_kept: bool,
    /// Only the file that was asked for last is read.
    job: Option<Job<Read, PathBuf>>,
}

impl BrowsingTab {
    pub(super) fn read(&mut self, file: PathBuf, folders: RuleFolders, jobs: &Jobs) {
        self.is_kept = false;
        self.job = Some(jobs.start("opening a pattern", file.clone(), move |worker| {
            let origin = Origin::of(file.clone());
            let (pattern, count) = first_pattern(&file, &folders.read_options(worker.progress()))?;
            Ok((pattern, count, origin))
        }));
    }

    /// Lets the tab stay as it is, so that the next file has another.
    pub(super) fn keep(&mut self) {
        self.is_kept = true;
        if self.job.is_none() {
            self.last = None;
        }
    }

    /// The tab that the next file may take over, since it holds nothing of the player's.
    fn free_tab(&self, documents: &Documents) -> Option<TabId> {
        let (tab, seed) = self.last?;
        let is_in_front = documents.tabs.current() == tab && documents.tabs.waiting(tab).is_none();
        let board: &Board =
            if is_in_front { &documents.shown.board } else { &documents.tabs.waiting(tab)?.board };
        (board.seed_version() == seed && !board.can_redo()).then_some(tab)
    }

    fn show(&mut self, contents: Contents, documents: &mut Documents) {
        let free_tab = self.free_tab(documents);
        if documents.show_tab_with(&contents) {
            return;
        }
        match free_tab {
            Some(tab) => {
                documents.show(tab);
                documents.open_instead(contents);
            }
            None if documents.shown.board.is_untouched() && documents.tabs.failure().is_none() => {
                documents.open_instead(contents);
            }
            None => documents.open(contents),
        }
        self.last = (!self.is_kept).then(|| (documents.tabs.current(), documents.shown.board.seed_version()));
    }
}

pub(super) fn collect(mut tab: ResMut<BrowsingTab>, mut documents: Documents) {
    let Some(file) = tab.job.as_ref().map(|job| job.about.clone()) else { return };
    match Job::take(&mut tab.job) {
        Some(Ok((pattern, count, origin))) => {
            let warnings = pattern.warnings.clone();
            // Saving one pattern over a file of several would lose the others.
            let contents = if count == 1 {
                Contents::from_file(pattern, origin)
            } else {
                Contents::from_library(pattern)
            };
            tab.show(contents, &mut documents);
            documents.shown.notices.warn_of(&warnings);
            if count > 1 {
                documents
                    .shown
                    .notices
                    .tell(format!("This is the first of {count} patterns. File > Open offers them all."));
            }
        }
        Some(Err(error)) => documents.shown.notices.warn(format!("Cannot open {}: {error}.", file.display())),
        None => {}
    }
}
