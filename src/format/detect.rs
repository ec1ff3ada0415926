//! Finds the pattern in some text, and tells which format it is in.

use super::draft::Draft;
use super::lines::Lines;
use super::{ReadError, rle};

type Reader = fn(Lines<'_>, &mut Draft) -> Result<(), ReadError>;

pub(super) fn find_pattern(text: &str) -> Result<(Reader, Lines<'_>), ReadError> {
    let lines = Lines::new(text, 1);
    let is_rle =
        lines.clone().any(|line| rle::Header::parse(line.text).is_some() || rle::looks_like_cells(line.text));
    if is_rle { Ok((rle::read, lines)) } else { Err(ReadError::NotAPattern) }
}
