//! Patterns on disk.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use super::error::{ReadError, Warning, WriteError};
use super::options::ReadOptions;
use super::pattern::Pattern;
use super::reading::{Finding, read_all, read_input, read_with, table_at};
use super::writing::{Format, write};
use crate::disk::{folder_of, write_atomically};

/// Reads the pattern in a file; `-` is standard input. A `.rule` file that it names may lie beside it.
///
/// # Errors
/// If the file cannot be read, or as for [`read`](super::read).
pub fn load(path: &Path, options: &ReadOptions) -> Result<Pattern, ReadError> {
    load_by(read_with, path, options)
}

/// Like [`load`], but leaves every choice open.
pub(crate) fn load_all(path: &Path, options: &ReadOptions) -> Result<Finding, ReadError> {
    load_by(read_all, path, options)
}

fn load_by<T>(
    read: fn(&[u8], &ReadOptions) -> Result<T, ReadError>,
    path: &Path,
    options: &ReadOptions,
) -> Result<T, ReadError> {
    if path == Path::new("-") {
        return read(&read_input(io::stdin().lock(), 0, options)?, options);
    }
    let file = File::open(path)?;
    let bytes = read_input(&file, file.metadata()?.len(), options)?;
    let mut options = options.clone();
    options.rule_folders.insert(0, folder_of(path).to_owned());
    read(&bytes, &options).map_err(|error| match error {
        // A table is known by its file's name, which only this function has.
        ReadError::RuleOnly(_) | ReadError::Rule { .. } | ReadError::Foreign(_) => {
            table_at(path).map_or(error, ReadError::of_table)
        }
        other => other,
    })
}

/// Writes a pattern to a file, compressed if its name ends in `.gz`, and returns what the format could not
/// keep. If it fails, any file that was there is unharmed.
///
/// # Errors
/// If the file cannot be written, or as for [`write()`].
pub fn save(pattern: &Pattern, format: Format, path: &Path) -> Result<Vec<Warning>, WriteError> {
    write_atomically(path, |file| {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return write(pattern, format, file);
        }
        let mut packer = GzEncoder::new(file, Compression::default());
        let warnings = write(pattern, format, &mut packer)?;
        packer.finish()?;
        Ok(warnings)
    })
}
