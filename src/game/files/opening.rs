//! Reads patterns, and opens them in the order in which they were asked for.

use std::path::PathBuf;

use bevy::prelude::*;

use super::picture::{PICTURE_AS_CELLS, PictureChoice};
use crate::cli::Launch;
use crate::disk::absolute;
use crate::format::{self, Finding, Pattern, Picture, ReadError};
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
    let Pattern { grid, warnings, names_no_rule, .. } = &contents.pattern;
    if !names_no_rule && rules::is_open_to_pasted_world(&documents.shown.board) {
        // On a board of its own, a pattern has its place already.
        if grid.edges() != Edges::PLANE {
            documents.shown.notices.warn_of(warnings);
            return documents.open_in_place(contents);
        }
        rules::take_pasted_world(&mut documents.shown, *grid.rule(), Edges::PLANE);
    }
    documents.shown.commands.trigger(Pasted(contents.pattern));
}

/// What a job read, and from where.
pub(super) struct Read {
    finding: Result<Finding, ReadError>,
    /// What to call the source in a sentence.
    source: String,
    origin: Option<Origin>,
    destination: Destination,
}

/// What is being read.
#[derive(Resource)]
pub struct Opening {
    reads: JobQueue<Read>,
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
    /// What they came in.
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
        self.reads.cancel() | self.launches.cancel()
    }

    pub(super) fn read_file(&mut self, path: PathBuf, folders: RuleFolders) {
        self.reads.push(move |worker| {
            let file = absolute(&path);
            // The stamp comes first, so that a change during the read counts as one after it.
            let origin = Some(Origin::of(file.clone()));
            let finding = format::load_all(&file, &folders.read_options(worker.progress()));
            Read { finding, source: path.display().to_string(), origin, destination: Destination::Tab }
        });
    }

    /// Asks, in its turn, about a file that has been read already.
    pub fn offer(&mut self, path: PathBuf, finding: Finding) {
        let origin = path.is_file().then(|| Origin::of(absolute(&path)));
        let source = path.display().to_string();
        self.reads.push(move |_| Read {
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
        let (text, get_picture) = (clipboard.text(), clipboard.picture_getter());
        self.reads.push(move |worker| {
            let finding = match format::read_all(text.as_bytes(), &folders.read_options(worker.progress())) {
                // A browser copies a picture's address along with it.
                Err(ReadError::Empty | ReadError::NotAPattern) if let Some(image) = get_picture() => {
                    Picture::from_rgba(image.width as u32, image.height as u32, &image.bytes)
                        .map(|picture| Finding::Picture(picture, None))
                }
                other => other,
            };
            Read { finding, source: "the clipboard".into(), origin: None, destination }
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
    (mut choice, mut picture, mut dialog): (ResMut<Choice>, ResMut<PictureChoice>, ResMut<OpenDialog>),
    (folders, jobs): (Res<RuleFolders>, Res<Jobs>),
) {
    // Whatever was asked for later waits until the choice is made.
    if [Some(CHOOSE), Some(PICTURE_AS_CELLS)].contains(&dialog.0) {
        return;
    }
    (*choice, *picture) = default();
    let Some(Read { finding, source, origin, destination }) = opening.reads.take() else { return };
    let patterns = match finding {
        Ok(Finding::Patterns(mut patterns)) if patterns.len() == 1 => {
            let contents = match (patterns.remove(0), origin) {
                (only, Some(origin)) => Contents::from_file(only, origin),
                (only, None) => Contents::unsaved(only),
            };
            return destination.deliver(&mut documents, contents);
        }
        Ok(Finding::Patterns(patterns)) => {
            dialog.0 = Some(CHOOSE);
            patterns
        }
        Ok(Finding::Picture(found, world)) => {
            dialog.0 = Some(PICTURE_AS_CELLS);
            // A picture names no rule, so it suits any board.
            let own = (*documents.shown.board.grid().rule(), Edges::PLANE);
            picture.offer(found, world.or((destination == Destination::Hand).then_some(own)), &jobs);
            Vec::new()
        }
        Err(ReadError::RuleOnly(rule)) => return rules::install(&mut documents, &folders, *rule),
        Err(error) => return documents.shown.notices.warn(format!("Cannot open {source}: {error}.")),
    };
    let file = origin.and_then(|origin| origin.file).inspect(|file| documents.settings.remember(file));
    let name = file.and_then(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
    *choice = Choice { source: name.unwrap_or(source), patterns, destination };
}

/// Gives up whatever is being read, and returns whether anything was.
pub fn cancel(mut opening: ResMut<Opening>) -> bool {
    opening.cancel()
}
