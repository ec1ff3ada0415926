//! A script's text, its language and where it came from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MOST_MIB: u64 = 64;

/// What a script is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// Lua 5.4, which is built in.
    Lua,
    /// The user's own Python 3.
    Python,
}

impl Language {
    /// The language that a file's ending stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "lua" => Some(Self::Lua),
            "py" | "py3" => Some(Self::Python),
            _ => None,
        }
    }

    /// The language of a text that has no file, by how it gets at Golly's functions.
    pub fn of_text(text: &str) -> Self {
        let is_import = |line: &str| {
            line.starts_with("import ") || line.starts_with("from ") && line.contains(" import ")
        };
        let is_python = !text.contains("golly()") && text.lines().any(is_import);
        if is_python { Self::Python } else { Self::Lua }
    }
}

/// Why a file gives no script.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its name has another ending.
    #[error("a script's name ends in .lua or .py")]
    UnknownLanguage,
    /// It is over the limit.
    #[error("it is longer than the limit of {MOST_MIB} MiB")]
    TooLong,
}

/// A script. What runs is this text, whatever becomes of the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    /// What it is written in.
    pub language: Language,
    /// The whole of it.
    pub text: String,
    /// The full path, unless it came from the clipboard or the console.
    pub file: Option<PathBuf>,
    /// Whether it is a line of the console, which shows its value and keeps its variables for the next.
    pub is_line: bool,
}

impl Script {
    /// Reads a file.
    ///
    /// # Errors
    /// If it is no script, or cannot be read.
    pub fn read(path: &Path) -> Result<Self, SourceError> {
        let language = Language::of_path(path).ok_or(SourceError::UnknownLanguage)?;
        let mut bytes = Vec::new();
        File::open(path)?.take((MOST_MIB << 20) + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MOST_MIB << 20 {
            return Err(SourceError::TooLong);
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Self { language, text, file: Some(std::path::absolute(path)?), is_line: false })
    }

    /// A script from the clipboard.
    pub fn pasted(text: String) -> Self {
        Self { language: Language::of_text(&text), text, file: None, is_line: false }
    }

    /// A line of the console.
    pub fn line(text: String) -> Self {
        Self { language: Language::Lua, text, file: None, is_line: true }
    }

    /// What errors call it.
    pub fn name(&self) -> String {
        match &self.file {
            Some(file) => file.to_string_lossy().into_owned(),
            None if self.is_line => "console".into(),
            None => "clipboard".into(),
        }
    }

    /// The folder that its file is in.
    pub fn folder(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }
}
