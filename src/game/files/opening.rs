//! Reads patterns, and opens them in the order in which they were asked for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::picture::{PICTURE_AS_CELLS, PictureChoice};
use crate::cli::Launch;
use crate::disk::absolute;
use crate::format::{self, Finding, Pattern, Picture, Presentation, ReadError};
use crate::game::clipboard::Clipboard;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::{Contents, Documents, Origin};
use crate::game::jobs::{JobQueue, Jobs};
use crate::game::rules::{self, RuleFolders};
use crate::life::Edges;

pub(super) const CHOOSE: Dialog = Dialog("Choose a pattern");

/// Where a pattern goes once it is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Destination {
    #[default]
    Tab,
    Hand,
}

/// Announces a pattern that was read for the hand.
#[derive(Event)]
pub struct Pasted(pub Pattern);

impl Destination {
    pub(super) fn deliver(self, documents: &mut Documents, contents: Contents) {
        match self {
            Self::Tab => open(documents, contents),
            Self::Hand => paste(documents, contents),
        }
    }
}

fn paste(documents: &mut Documents, contents: Contents) {
    let Pattern { grid, info, warnings, names_no_rule, .. } = &contents.pattern;
    if !names_no_rule && rules::is_open_to_pasted_world(&documents.shown.board) {
        // On a board of its own, a pattern has its place already. So has a post that sets its own view.
        let is_a_post =
            info.presentation() != Presentation::default() && documents.shown.board.is_untouched();
        if grid.edges() != Edges::PLANE || is_a_post {
            documents.shown.notices.warn_of(warnings);
            return documents.open_in_place(contents);
        }
        rules::take_pasted_world(&mut documents.shown, *grid.rule(), Edges::PLANE);
    }
    documents.shown.commands.trigger(Pasted(contents.pattern));
}

/// What a job read, and from where.
pub(super) struct FinishedRead {
    finding: Result<Finding, ReadError>,
    /// What to call the source in a sentence.
    source: String,
    origin: Option<Origin>,
    destination: Destination,
}

/// What is being read.
#[derive(Resource)]
pub struct Opening {
    reads: JobQueue<FinishedRead>,
    /// The command lines that other launches have passed on.
    pub launches: JobQueue<Launch>,
}

impl FromWorld for Opening {
    fn from_world(world: &mut World) -> Self {
        const NAME: &str = "opening a pattern";
        Self { reads: JobQueue::new(NAME, world.resource()), launches: JobQueue::new(NAME, world.resource()) }
    }
}

/// What the player is being asked about.
#[derive(Resource, Default)]
pub struct Choice {
    /// The name of the file or other source that the patterns came in.
    pub(super) source: String,
    pub(super) patterns: Vec<Pattern>,
    pub(super) destination: Destination,
}

impl Opening {
    pub(super) fn progress(&self) -> Option<f32> {
        self.reads.progress().or(self.launches.progress())
    }

    /// Gives it all up, and returns whether there was anything.
    pub(super) fn cancel(&mut self) -> bool {
        let had_reads = self.reads.cancel();
        let had_launches = self.launches.cancel();
        had_reads || had_launches
    }

    pub(super) fn read_file(&mut self, path: PathBuf, folders: RuleFolders) {
        self.reads.push(move |worker| {
            let file = absolute(&path);
            // The stamp comes first, so that a change during the read counts as one after it.
            let origin = Some(Origin::of(file.clone()));
            let finding = format::load_all(&file, &folders.read_options(worker.progress()));
            FinishedRead {
                finding,
                source: path.display().to_string(),
                origin,
                destination: Destination::Tab,
            }
        });
    }

    /// Asks, in its turn, about a file that has been read already.
    pub fn offer(&mut self, path: PathBuf, finding: Finding) {
        let origin = path.is_file().then(|| Origin::of(absolute(&path)));
        let source = path.display().to_string();
        self.reads.push(move |_| FinishedRead {
            finding: Ok(finding),
            source,
            origin,
            destination: Destination::Tab,
        });
    }

    pub(in crate::game) fn read_clipboard(
        &mut self,
        clipboard: &mut Clipboard,
        destination: Destination,
        folders: RuleFolders,
    ) {
        let text = clipboard.text();
        let get_picture = clipboard.picture_getter();
        self.reads.push(move |worker| {
            let finding = match format::read_all(text.as_bytes(), &folders.read_options(worker.progress())) {
                // A browser copies a picture's address along with it.
                Err(ReadError::Empty | ReadError::NotAPattern) if let Some(image) = get_picture() => {
                    Picture::from_rgba(image.width as u32, image.height as u32, &image.bytes)
                        .map(|picture| Finding::Picture(picture, None))
                }
                other => other,
            };
            FinishedRead { finding, source: "the clipboard".into(), origin: None, destination }
        });
    }
}

/// Shows a pattern that has been read, with any warnings about it.
pub fn open(documents: &mut Documents, contents: Contents) {
    documents.shown.notices.warn_of(&contents.pattern.warnings);
    if let Some(file) = &contents.origin.file {
        documents.settings.remember(file);
    }
    documents.open(contents);
}

pub(super) fn collect_opened(
    mut opening: ResMut<Opening>,
    mut documents: Documents,
    mut choice: ResMut<Choice>,
    mut picture: ResMut<PictureChoice>,
    mut dialog: ResMut<OpenDialog>,
    folders: Res<RuleFolders>,
    jobs: Res<Jobs>,
) {
    // Whatever was asked for later waits until the choice is made.
    if dialog.0 == Some(CHOOSE) || dialog.0 == Some(PICTURE_AS_CELLS) {
        return;
    }
    *choice = default();
    *picture = default();
    let Some(FinishedRead { finding, source, origin, destination }) = opening.reads.take() else { return };
    let patterns = match finding {
        Ok(Finding::Patterns(mut patterns)) if patterns.len() == 1 => {
            let only = patterns.remove(0);
            let contents = match origin {
                Some(origin) => Contents::from_file(only, origin),
                None => Contents::unsaved(only),
            };
            return destination.deliver(&mut documents, contents);
        }
        Ok(Finding::Patterns(patterns)) => {
            dialog.0 = Some(CHOOSE);
            patterns
        }
        Ok(Finding::Picture(found, mut world)) => {
            dialog.0 = Some(PICTURE_AS_CELLS);
            // A picture names no rule, so it suits any board.
            if world.is_none() && destination == Destination::Hand {
                world = Some((*documents.shown.board.grid().rule(), Edges::PLANE));
            }
            picture.offer(found, world, &jobs);
            Vec::new()
        }
        Err(ReadError::RuleOnly(rule)) => return rules::install(&mut documents, &folders, *rule),
        Err(error) => return documents.shown.notices.warn(format!("Cannot open {source}: {error}.")),
    };
    let file = origin.and_then(|origin| origin.file);
    if let Some(file) = &file {
        documents.settings.remember(file);
    }
    let name = file.and_then(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
    *choice = Choice { source: name.unwrap_or(source), patterns, destination };
}

/// Gives up whatever is being read, and returns whether anything was.
pub fn cancel(mut opening: ResMut<Opening>) -> bool {
    opening.cancel()
}
