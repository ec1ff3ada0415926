//! Reads a PATTERN argument: a file, standard input, an apgcode or a library name.

use std::path::{Path, PathBuf};

use super::args::Reading;
use super::failure::Failure;
use super::terminal_text::tell;
use crate::format::{self, Pattern, ReadError, ReadOptions};
use crate::library;
use crate::life::{Edges, Rule};
use crate::user_folders::UserFolders;

/// A pattern that was named on the command line.
#[derive(Clone, Debug)]
pub struct LaunchPattern {
    /// What was read.
    pub pattern: Pattern,
    /// Its file. Standard input, a pipe and a library name have none.
    pub file: Option<PathBuf>,
    /// Whether it is a built-in or kept pattern that was found by name.
    pub is_from_library: bool,
}

pub(super) fn demo(world: Option<(Rule, Edges)>) -> Pattern {
    library::under(library::demo(), world)
}

/// The table that `--rule` names may lie beside the `pattern`.
pub(super) fn read_options(reading: &Reading, pattern: Option<&Path>) -> Result<ReadOptions, Failure> {
    if let Some(missing) = reading.rule_folders.iter().find(|folder| !folder.is_dir()) {
        return Err(Failure::Usage(format!("--rules {}: there is no such folder", missing.display())));
    }
    let mut rule_folders = reading.rule_folders.clone();
    if let Some(own) = UserFolders::usual() {
        rule_folders.push(own.rules());
    }
    let mut folders = rule_folders.clone();
    if let Some(path) = pattern
        && path.is_file()
    {
        folders.insert(0, crate::disk::folder_of(path).to_owned());
    }
    let world = reading.rule.as_deref().map(|text| format::parse_world(text, &folders)).transpose();
    let world = world.map_err(|error| Failure::Usage(format!("--rule: {error}")))?;
    Ok(ReadOptions {
        world,
        keep_marks: reading.keep_marks,
        alive: reading.alive.clone(),
        cell_size: reading.cell_size,
        rule_folders,
        ..ReadOptions::default()
    })
}

/// Reads a PATTERN argument, and prints any warnings about it.
pub(super) fn open(name: &Path, reading: &Reading) -> Result<Pattern, Failure> {
    open_with(name, &read_options(reading, Some(name))?)
}

/// Likewise for one of several patterns, so each warning says which it is about.
pub(super) fn open_one_of_several(name: &Path, reading: &Reading) -> Result<Pattern, Failure> {
    open_and_warn(name, &read_options(reading, Some(name))?, &format!("{}: ", name.display()))
}

pub(super) fn open_with(name: &Path, options: &ReadOptions) -> Result<Pattern, Failure> {
    open_and_warn(name, options, "")
}

fn open_and_warn(name: &Path, options: &ReadOptions, prefix: &str) -> Result<Pattern, Failure> {
    let pattern = with_origin(name, name, format::load(name, options), options)?.pattern;
    for warning in &pattern.warnings {
        tell("warning", format!("{prefix}{warning}"));
    }
    Ok(pattern)
}

/// If nothing was `loaded` because there is no file at `path`, the `name` may be an apgcode or in the library.
pub(super) fn with_origin(
    name: &Path,
    path: &Path,
    loaded: Result<Pattern, ReadError>,
    options: &ReadOptions,
) -> Result<LaunchPattern, Failure> {
    let is_standard_input = path == Path::new("-");
    let file = (!is_standard_input && path.is_file()).then(|| path.to_owned());
    let unreadable = |source| Failure::Read { name: name.into(), source };
    let error = match loaded {
        Ok(pattern) => return Ok(LaunchPattern { pattern, file, is_from_library: false }),
        Err(error) => error,
    };
    if file.is_some() || is_standard_input {
        return Err(unreadable(error));
    }
    if let Some(code) = name.to_str()
        && format::is_apgcode(code)
    {
        let pattern = format::read_with(code.as_bytes(), options).map_err(unreadable)?;
        return Ok(LaunchPattern { pattern, file: None, is_from_library: false });
    }
    let pattern = from_library(name).ok_or_else(|| not_found(name, error))?;
    Ok(LaunchPattern { pattern: library::under(pattern, options.world), file: None, is_from_library: true })
}

pub(super) fn from_library(name: &Path) -> Option<Pattern> {
    // `glider.rle` and `./glider` are files that are missing.
    let name = name.to_str().filter(|text| !text.contains(['/', '\\']))?;
    library::find(name).or_else(|| library::own::find(&UserFolders::usual()?.patterns(), name))
}

fn not_found(name: &Path, source: ReadError) -> Failure {
    let wanted = library::plain(&name.to_string_lossy());
    let is_alike = |known: &&str| wanted.len() > 2 && library::plain(known).contains(&wanted);
    let alike: Vec<&str> = library::names().filter(is_alike).take(4).collect();
    if alike.is_empty() {
        return Failure::Read { name: name.into(), source };
    }
    Failure::UnknownName { name: name.into(), alike: alike.join(", ") }
}
