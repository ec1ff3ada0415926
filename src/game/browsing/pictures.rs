//! The small picture of a file.

use std::path::Path;

use crate::format::{self, Finding, Pattern, ReadError, ReadOptions};
use crate::game::theme::thumbnail::Thumbnail;

/// A longer file is read only when it is opened, so that it does not hold up the other pictures.
const LONGEST_FILE: u64 = 16 << 20;
const MEMORY_MIB: usize = 256;

/// A file's picture and population, or why it has none.
pub(super) type Picture = Result<(Thumbnail, u128), String>;

pub(super) fn picture_of(file: &Path, dots: f32, options: &ReadOptions) -> Picture {
    if file.metadata().is_ok_and(|about| about.len() > LONGEST_FILE) {
        return Err("Too large for a picture".into());
    }
    let options = ReadOptions { memory_mib: MEMORY_MIB, ..options.clone() };
    let grid = first_pattern(file, &options).map_err(|error| error.to_string())?.0.grid;
    Ok((Thumbnail::of(&grid, dots), grid.population()))
}

/// The first pattern in a file, and how many it has.
pub(super) fn first_pattern(file: &Path, options: &ReadOptions) -> Result<(Pattern, usize), ReadError> {
    let Finding::Patterns(patterns) = format::load_all(file, options)? else {
        return Err(ReadError::NotAPattern);
    };
    let count = patterns.len();
    Ok((patterns.into_iter().next().ok_or(ReadError::NotAPattern)?, count))
}
