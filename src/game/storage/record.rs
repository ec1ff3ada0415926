//! JSON files with a version, which are never overwritten unless they were understood.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::access;
use crate::game::notices::Notices;

/// Raise this when a stored field changes its meaning or goes, and keep reading the older versions.
const VERSION: u64 = 3;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// Why a file could not be used.
pub struct Problem {
    pub message: String,
    /// Whether the file is out of the way, so that its name is free.
    pub is_set_aside: bool,
}

/// Reads a file, if there is one, and passes it through `decode`. A damaged or newer one is set aside.
pub fn read<T: DeserializeOwned, U>(
    path: &Path,
    decode: impl FnOnce(T) -> Result<U, String>,
) -> Result<Option<U>, Problem> {
    let name = path.display();
    let fault = match access::read(path).map(|bytes| parse(&bytes, decode)) {
        Ok(Ok(content)) => return Ok(Some(content)),
        Ok(Err(fault)) => fault,
        Err(error) if access::is_absence(&error) => return Ok(None),
        Err(error) => {
            return Err(Problem { message: format!("Cannot read {name}: {error}."), is_set_aside: false });
        }
    };
    Err(set_aside(path, &fault))
}

/// Renames a file or folder so that it is neither read nor overwritten. `fault` completes "A stored file ...".
pub fn set_aside(path: &Path, fault: &str) -> Problem {
    let aside = names_aside(path).find(|path| !path.exists()).unwrap_or_default();
    let outcome = access::rename(path, &aside);
    let message = match &outcome {
        Ok(()) => format!("A stored file {fault}. It is set aside as {}.", aside.display()),
        Err(error) => format!("{} {fault}, and cannot be set aside: {error}.", path.display()),
    };
    Problem { message, is_set_aside: outcome.is_ok() }
}

/// Whether a file of this name was ever set aside.
pub fn was_set_aside(path: &Path) -> bool {
    names_aside(path).next().is_some_and(|first| first.exists())
}

fn names_aside(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX).map(|number| path.with_extension(format!("set-aside-{number}")))
}

/// The content of a file, or the default with a notice if it cannot be read.
pub fn read_or_default<T: DeserializeOwned + Default>(path: &Path, notices: &mut Notices) -> T {
    match read(path, Ok) {
        Ok(content) => content.unwrap_or_default(),
        Err(problem) => {
            notices.warn(problem.message);
            T::default()
        }
    }
}

fn parse<T: DeserializeOwned, U>(
    bytes: &[u8],
    decode: impl FnOnce(T) -> Result<U, String>,
) -> Result<U, String> {
    #[derive(Deserialize)]
    struct Head {
        version: u64,
    }
    let damaged = |cause: String| format!("is damaged ({cause})");
    let head: Head = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
    if head.version > VERSION {
        return Err("is from a newer Petri".into());
    }
    let content = serde_json::from_slice(bytes).map_err(|error| damaged(error.to_string()))?;
    decode(content).map_err(damaged)
}

pub fn text_of(content: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { version: VERSION, content })? + "\n")
}

pub fn write(path: &Path, content: &impl Serialize) -> io::Result<()> {
    let text = text_of(content)?;
    access::write(path, |file| file.write_all(text.as_bytes()))
}

/// Rewrites a file that another copy of the game may have written since it was read.
pub fn update<T: Serialize + DeserializeOwned>(
    path: &Path,
    change: impl FnOnce(Option<T>) -> T,
) -> io::Result<()> {
    let stored = match read(path, Ok) {
        Ok(stored) => stored,
        Err(problem) if problem.is_set_aside => None,
        Err(problem) => return Err(io::Error::other(problem.message)),
    };
    write(path, &change(stored))
}
