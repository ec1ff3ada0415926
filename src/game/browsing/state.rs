//! The folder that is being browsed.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::task::Poll;

use bevy::prelude::*;

use super::listing::{self, Listing};
use super::pictures::{Picture, picture_of};
use crate::game::jobs::{Job, Jobs};
use crate::game::library::SearchCalls;
use crate::game::rules::RuleFolders;
use crate::library::plain;

/// When there are so many pictures, those that are not in view are dropped.
const MOST_PICTURES: usize = 3000;

/// The files of a folder, and which of them is on show.
#[derive(Resource, Default)]
pub struct Browser {
    /// Whether it has the library's panel.
    pub(super) is_shown: bool,
    pub(super) folder: Option<PathBuf>,
    job: Option<Job<io::Result<Listing>>>,
    /// Why the folder cannot be read, if it cannot.
    pub(super) fault: Option<String>,
    pub(super) listing: Listing,
    pub(super) search: String,
    /// The places in the listing of the files that have the search's words.
    pub(super) matching: Vec<usize>,
    /// The place of the file that was opened last.
    pub(super) current: Option<usize>,
    pub(super) pictures: HashMap<usize, Picture>,
    /// It makes the pictures of these places.
    picturing: Option<Job<(usize, Picture), Vec<usize>>>,
}

impl Browser {
    /// Whether it has the library's panel.
    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Whether there is a file to step to.
    pub fn has_files(&self) -> bool {
        !self.matching.is_empty()
    }

    pub(super) fn is_listing(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn browse(&mut self, folder: PathBuf, jobs: &Jobs) {
        let listed = folder.clone();
        let job = jobs.start("listing a folder", (), move |worker| listing::list(&listed, &worker.token()));
        *self = Self { is_shown: true, folder: Some(folder), job: Some(job), ..Self::default() };
    }

    pub(super) fn search_for(&mut self, search: String) {
        let words: Vec<String> = search.split_whitespace().map(plain).collect();
        let files = self.listing.files.iter().enumerate();
        let matching = files.filter(|(_, file)| words.iter().all(|word| file.plain.contains(word)));
        self.matching = matching.map(|(place, _)| place).collect();
        self.search = search;
    }

    /// Whether this place has its picture, or will have.
    pub(super) fn is_pictured(&self, place: usize) -> bool {
        self.pictures.contains_key(&place)
            || self.picturing.as_ref().is_some_and(|job| job.about.contains(&place))
    }

    /// Makes the pictures that these places lack, and gives up any others.
    pub(super) fn picture(&mut self, mut places: Vec<usize>, dots: f32, folders: RuleFolders, jobs: &Jobs) {
        if self.pictures.len() > MOST_PICTURES {
            self.pictures.retain(|place, _| places.contains(place));
        }
        places.retain(|place| !self.pictures.contains_key(place));
        let file_at = |&place: &usize| Some((place, self.listing.files.get(place)?.path.clone()));
        let files: Vec<(usize, PathBuf)> = places.iter().filter_map(file_at).collect();
        self.picturing = Some(jobs.stream("picturing a file", places, move |worker| {
            let options = folders.read_options(worker.progress());
            for (place, file) in files.into_iter().take_while(|_| !worker.is_cancelled()) {
                worker.report((place, picture_of(&file, dots, &options)));
            }
        }));
    }
}

pub(super) fn collect_listing(
    mut browser: ResMut<Browser>,
    mut folders: ResMut<RuleFolders>,
    calls: Res<SearchCalls>,
) {
    // The library's own search has been asked for.
    if calls.is_changed() {
        browser.is_shown = false;
    }
    match Job::take(&mut browser.job) {
        Some(Ok(listing)) => {
            folders.browsed = listing.rule_folders.iter().cloned().collect();
            browser.listing = listing;
            let search = browser.search.clone();
            browser.search_for(search);
        }
        Some(Err(error)) => browser.fault = Some(format!("Cannot read this folder: {error}.")),
        None => {}
    }
}

pub(super) fn collect_pictures(mut browser: ResMut<Browser>) {
    while let Some(Poll::Ready(picture)) = browser.picturing.as_mut().map(Job::poll) {
        if let Some((place, picture)) = picture {
            browser.pictures.insert(place, picture);
            continue;
        }
        // If the job panicked, its file must not be asked for again and again.
        let asked = browser.picturing.take().map(|job| job.about.clone()).unwrap_or_default();
        if let Some(place) = asked.into_iter().find(|place| !browser.pictures.contains_key(place)) {
            browser.pictures.insert(place, Err("It could not be read".into()));
        }
    }
}
