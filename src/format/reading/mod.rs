//! Bytes to patterns, by one pipeline: unpack, decode and tidy, find the candidates, parse each, settle its rule,
//! and place it. A picture joins it where a text has been parsed.

// The steps, in order.
mod unpack;
mod zip;

mod tidy;

mod candidates;
mod definitions;
mod markup;

mod picture;
mod readers;

mod nearby_rule;
mod settle;
mod tables;

mod pasting;
mod place;

// What takes input through them.
mod finish;
mod in_text;
mod in_zip;

// What they hand each other.
mod lines;
mod parsed;
mod syntax;

use std::io::Read;

use self::in_text::Wanted;
pub use self::picture::{Interpretation, Picture};
pub use self::readers::apgcode::is_apgcode;
use self::tables::RuleSources;
#[cfg(feature = "game")]
pub use self::tables::TABLE_ENDINGS;
pub use self::tables::{parse_world, table_at};
use self::unpack::{read_limited, unpacked};
use super::error::ReadError;
use super::limits::MAX_INPUT_BYTES;
use super::options::ReadOptions;
use super::pattern::Pattern;
use crate::life::{Edges, Limit, Rule};

/// On its way to tidy text, input is held up to so many times.
const COPIES_OF_INPUT: u64 = 4;
/// Input up to this size is read under any memory limit.
const SMALL_INPUT_BYTES: u64 = 4 << 20;

/// What some input holds, for a player to choose from.
#[derive(Clone)]
pub enum Finding {
    /// Every pattern of a zip file or a post, or both readings of a grid. There is at least one.
    Patterns(Vec<Pattern>),
    /// With the rule and edges that it is to be read under.
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    Picture(Picture, Option<(Rule, Edges)>),
}

/// Reads a pattern in any supported format, which is told from the content.
///
/// # Errors
/// If the bytes hold no pattern, a faulty one, or one that is over a limit.
pub fn read(bytes: &[u8]) -> Result<Pattern, ReadError> {
    read_with(bytes, &ReadOptions::default())
}

/// Like [`read`], with options.
///
/// # Errors
/// As for [`read`].
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    read_within(bytes, options, MAX_INPUT_BYTES)
}

/// Like [`read`] with no limit on the length, for text that Petri wrote itself.
#[cfg(feature = "game")]
pub fn read_stored(text: &str) -> Result<Pattern, ReadError> {
    let options = ReadOptions { is_stored: true, memory_mib: usize::MAX, ..ReadOptions::default() };
    read_within(text.as_bytes(), &options, u64::MAX)
}

/// Like [`read_with`], but leaves every choice open.
pub fn read_all(bytes: &[u8], options: &ReadOptions) -> Result<Finding, ReadError> {
    limited(options, MAX_INPUT_BYTES, |most_bytes| {
        let bytes = unpacked(bytes, most_bytes)?;
        if Picture::is_picture(&bytes) && options.alive.is_none() && options.cell_size.is_none() {
            Ok(Finding::Picture(Picture::decode(&bytes, options.memory_mib)?, options.world))
        } else {
            patterns(&bytes, options, most_bytes, Wanted::All).map(Finding::Patterns)
        }
    })
}

pub fn read_within(bytes: &[u8], options: &ReadOptions, most_bytes: u64) -> Result<Pattern, ReadError> {
    limited(options, most_bytes, |most_bytes| {
        let found = patterns(&unpacked(bytes, most_bytes)?, options, most_bytes, Wanted::First)?;
        found.into_iter().next().ok_or(ReadError::NotAPattern)
    })
}

/// Reads a file or a pipe to its end, unless it is too long.
pub fn read_input(source: impl Read, size_hint: u64, options: &ReadOptions) -> Result<Vec<u8>, ReadError> {
    limited(options, MAX_INPUT_BYTES, |most_bytes| read_limited(source, size_hint, most_bytes))
}

/// Calls `read` with the most bytes of input: `most_bytes`, or fewer if there is not the memory for them.
fn limited<T>(
    options: &ReadOptions,
    most_bytes: u64,
    read: impl FnOnce(u64) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let room = (options.memory_mib as u64).saturating_mul((1 << 20) / COPIES_OF_INPUT).max(SMALL_INPUT_BYTES);
    read(room.min(most_bytes)).map_err(|error| match error {
        ReadError::TooLong if room < most_bytes => {
            ReadError::Limit { line: 1, source: Limit::Memory { mebibytes: options.memory_mib } }
        }
        other => other,
    })
}

/// There is at least one. The bytes are out of gzip already.
fn patterns(
    bytes: &[u8],
    options: &ReadOptions,
    most_bytes: u64,
    wanted: Wanted,
) -> Result<Vec<Pattern>, ReadError> {
    if zip::is_zip(bytes) {
        in_zip::patterns(&zip::members(bytes, most_bytes)?, options, wanted)
    } else if Picture::is_picture(bytes) {
        Ok(vec![picture::read(bytes, options)?])
    } else {
        let sources = RuleSources { folders: &options.rule_folders, ..RuleSources::default() };
        in_text::patterns(bytes, options, sources, wanted)
    }
}

/// The width and height that the header of an RLE gives, unless either is 0.
pub fn stated_size(text: &str) -> Option<(u64, u64)> {
    let header = text.lines().find_map(|line| syntax::header::Header::parse(line.trim()))?;
    (header.width > 0 && header.height > 0).then_some((header.width, header.height))
}
