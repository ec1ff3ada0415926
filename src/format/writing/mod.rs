//! Patterns to text.

mod apgcode;
mod life106;
mod macrocell;
mod notes;
mod plaintext;
mod rle;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use self::apgcode::spell_apgcode;
use super::error::{Warning, WriteError};
use super::limits::{MAX_FLAT_CELLS, MAX_INPUT_BYTES};
use super::pattern::{Info, Pattern};
use crate::life::{Edges, Grid, Point, Rect, Rule};

/// Golly reads RLE only this far from its origin.
const GOLLYS_FARTHEST: i64 = 1_000_000_000;

/// A format that Petri writes. It reads more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Extended RLE, which keeps everything.
    #[default]
    Rle,
    /// Plaintext (`.cells`): the live cells as a picture, with the name, author and comments.
    Plaintext,
    /// Life 1.06 (`.lif`): the coordinates of the live cells.
    Life106,
    /// Macrocell (`.mc`), which keeps everything, as a tree of any size.
    Macrocell,
}

impl Format {
    /// The format that a file's extension stands for, ignoring a last `.gz`.
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.')?.1 {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }

    /// The usual ending of its files.
    #[cfg(feature = "game")]
    pub(crate) const fn ending(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Macrocell => "mc",
            Self::Plaintext => "cells",
            Self::Life106 => "lif",
        }
    }

    /// The format that keeps everything and suits this grid: beyond a few million cells a flat file is slow to
    /// write and to read, if it is possible at all.
    pub(crate) fn best_for(grid: &Grid) -> Self {
        if grid.population() > 1 << 23 { Self::Macrocell } else { Self::Rle }
    }

    /// What this format cannot hold of `pattern`.
    fn losses(self, pattern: &Pattern) -> Vec<Warning> {
        let grid = &pattern.grid;
        let is_plain = matches!(self, Self::Plaintext | Self::Life106);
        let is_moved = grid.bounds().is_some_and(|bounds| bounds.min() != grid.edges().golly_origin());
        let higher_states = if grid.rule().has_dying_states() { "dying cells" } else { "the states above 1" };
        let losses = [
            ("the rule", is_plain && *grid.rule() != Rule::LIFE),
            (higher_states, is_plain && !grid.living().has_same_cells(grid)),
            ("the board", is_plain && grid.edges() != Edges::PLANE),
            ("the generation", is_plain && grid.generation() > 0),
            ("the position", self == Self::Plaintext && is_moved),
            ("the name, author and comments", self == Self::Life106 && pattern.info != Info::default()),
        ];
        losses.into_iter().filter(|&(_, is_lost)| is_lost).map(|(what, _)| Warning::NotKept(what)).collect()
    }
}

/// Writes a pattern, and returns what the format could not keep, and whether it is too long to read again.
///
/// # Errors
/// If the pattern is too large for the format, or `out` fails.
pub fn write(pattern: &Pattern, format: Format, out: impl Write) -> Result<Vec<Warning>, WriteError> {
    write_within(pattern, format, out, MAX_INPUT_BYTES)
}

/// Like [`write()`], for a reader that takes at most `most_bytes`.
pub(crate) fn write_within(
    pattern: &Pattern,
    format: Format,
    out: impl Write,
    most_bytes: u64,
) -> Result<Vec<Warning>, WriteError> {
    if format != Format::Macrocell && pattern.grid.population() > MAX_FLAT_CELLS.into() {
        return Err(WriteError::TooManyCells);
    }
    let mut out = BufWriter::with_capacity(1 << 16, CountingWriter { out, bytes: 0 });
    match format {
        Format::Rle => rle::write(pattern, &mut out)?,
        Format::Macrocell => macrocell::write(pattern, &mut out)?,
        Format::Plaintext => plaintext::write(pattern, &mut out)?,
        Format::Life106 => life106::write(pattern, &mut out)?,
    }
    out.flush()?;
    let mut warnings = format.losses(pattern);
    let is_far = |cell: Point| cell.x.abs().max(cell.y.abs()) > GOLLYS_FARTHEST;
    let origin = pattern.grid.edges().golly_origin();
    let is_too_wide = pattern.grid.bounds().is_some_and(|bounds| {
        [bounds.min(), bounds.max()].iter().any(|cell| is_far(cell.offset(-origin.x, -origin.y)))
    });
    warnings.extend((format == Format::Rle && is_too_wide).then_some(Warning::TooWideForGolly));
    warnings.extend((out.get_ref().bytes > most_bytes).then_some(Warning::TooLongToRead));
    Ok(warnings)
}

struct CountingWriter<W> {
    out: W,
    bytes: u64,
}

impl<W: Write> Write for CountingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A pattern as text that keeps everything, in the format that suits its size.
pub(crate) fn to_text(pattern: &Pattern) -> Result<String, WriteError> {
    let mut text = Vec::new();
    write(pattern, Format::best_for(&pattern.grid), &mut text)?;
    Ok(String::from_utf8(text).map_err(io::Error::other)?)
}

/// The cells in `frame` as RLE with no position, whose header has the frame's size.
pub(crate) fn framed_rle(grid: &Grid, frame: Rect) -> Result<String, WriteError> {
    let cells = grid.cropped(frame);
    if cells.population() > MAX_FLAT_CELLS.into() {
        return Err(WriteError::TooManyCells);
    }
    let mut text = Vec::new();
    rle::write_cells(&cells, Some(frame), &mut text)?;
    Ok(String::from_utf8(text).map_err(io::Error::other)?)
}
