//! What the game is asked to open, before and after it is read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::args::Reading;
use super::failure::Failure;
use super::patterns::{LaunchPattern, read_options, with_origin};
use crate::challenge::is_level_file;
use crate::format::{self, Finding, Progress, ReadOptions};
use crate::life::{Edges, Rule};

/// What the game was asked to open.
#[derive(Default)]
pub struct Launch {
    /// The patterns that were named, in order.
    pub patterns: Vec<LaunchPattern>,
    /// The files of the levels that were named.
    pub levels: Vec<PathBuf>,
    /// The rule and edges that were named.
    pub world: Option<(Rule, Edges)>,
    /// The folders that were named for `.rule` files.
    pub rule_folders: Vec<PathBuf>,
    /// The files that the player is to be asked about.
    pub undecided: Vec<Undecided>,
    /// Why each of the other files could not be read.
    pub failures: Vec<String>,
}

/// A file with several patterns, a grid whose live mark is in doubt, or a picture.
pub struct Undecided {
    pub(crate) file: PathBuf,
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub(crate) finding: Finding,
}

impl Launch {
    /// Whether nothing that was named could be read.
    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty() && self.levels.is_empty() && self.undecided.is_empty()
    }

    pub(super) fn with_failures(self, failures: &[Failure]) -> Self {
        Self { failures: failures.iter().map(Failure::to_string).collect(), ..self }
    }
}

/// What could be read, and why the rest could not.
pub(super) struct Attempt {
    pub launch: Launch,
    pub failures: Vec<Failure>,
}

/// A command line's patterns and options, in a form that can be sent to a running game.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// Where relative paths start. Unlike a path, an `OsString` can be sent even if it is not Unicode.
    folder: OsString,
    names: Vec<OsString>,
    reading: Reading,
}

impl Request {
    /// An empty `folder` is the working folder of whoever reads it.
    pub(super) fn new(folder: &Path, names: &[PathBuf], reading: &Reading) -> Self {
        let rule_folders = reading.rule_folders.iter().map(|rules| folder.join(rules)).collect();
        Self {
            folder: folder.into(),
            names: names.iter().map(OsString::from).collect(),
            reading: Reading { rule_folders, ..reading.clone() },
        }
    }

    /// Whether it names a pattern or a level, and does not just ask for the window.
    pub fn names_anything(&self) -> bool {
        !self.names.is_empty()
    }

    /// Reads it all. Whatever goes wrong is among the launch's failures.
    pub fn read(&self, progress: Progress) -> Launch {
        match self.try_read(progress) {
            Ok(Attempt { launch, failures }) => launch.with_failures(&failures),
            Err(usage) => Launch::default().with_failures(&[usage]),
        }
    }

    /// It fails as a whole only if an option is wrong.
    pub(super) fn try_read(&self, progress: Progress) -> Result<Attempt, Failure> {
        let first = self.names.first().map(|name| self.path_of(name));
        let options = ReadOptions { progress, ..read_options(&self.reading, first.as_deref())? };
        let rule_folders = self.reading.rule_folders.clone();
        let mut launch = Launch { world: options.world, rule_folders, ..Launch::default() };
        let mut failures = Vec::new();
        for name in &self.names {
            if let Err(failure) = self.add(name, &options, &mut launch) {
                failures.push(failure);
            }
        }
        Ok(Attempt { launch, failures })
    }

    fn add(&self, name: &OsString, options: &ReadOptions, launch: &mut Launch) -> Result<(), Failure> {
        let path = self.path_of(name);
        if is_level_file(&path) && path.is_file() {
            launch.levels.push(path);
            return Ok(());
        }
        let loaded = match format::load_all(&path, options) {
            Ok(Finding::Patterns(mut patterns)) if patterns.len() == 1 => Ok(patterns.remove(0)),
            Ok(finding) => {
                launch.undecided.push(Undecided { file: path, finding });
                return Ok(());
            }
            Err(error) => Err(error),
        };
        launch.patterns.push(with_origin(Path::new(name), &path, loaded, options)?);
        Ok(())
    }

    fn path_of(&self, name: &OsString) -> PathBuf {
        Path::new(&self.folder).join(name)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::args::Arguments;

    pub fn request(folder: &Path, words: &[&str]) -> Request {
        let arguments = Arguments::parse_from([&["petri"], words].concat());
        Request::new(folder, &arguments.patterns, &arguments.reading)
    }

    #[test]
    fn a_bad_file_does_not_stop_the_others() {
        let launch = request(Path::new(""), &["missing.rle", "acorn"]).read(Progress::default());
        assert_eq!(launch.patterns.len(), 1);
        assert!(launch.failures[0].contains("missing.rle"), "{:?}", launch.failures);
    }

    #[test]
    fn each_pattern_is_launched_in_order_with_its_origin() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("row.rle");
        std::fs::write(&file, "x = 3, y = 1\n3o!").unwrap();
        let request = request(folder.path(), &["acorn", "--rule", "B36/S23", "row.rle"]);
        let patterns = request.read(Progress::default()).patterns;
        assert!(patterns.iter().all(|named| named.pattern.grid.rule_string() == "B36/S23"));
        let summary =
            |named: LaunchPattern| (named.pattern.grid.population(), named.file, named.is_from_library);
        assert_eq!(
            patterns.into_iter().map(summary).collect::<Vec<_>>(),
            [(7, None, true), (3, Some(file), false)]
        );
    }
}
