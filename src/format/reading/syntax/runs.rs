//! Run-length coded cells, as RLE and MCell both have them.

use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::Cells;
use crate::life::Point;

/// How letters stand for states. In all of them `.` is empty and `A` to `X` are states 1 to 24.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    /// `b` is empty and `o` alive; `p` to `y` before a capital add 24 each.
    Rle,
    /// `a` to `j` before a capital add 24 each.
    MCell,
}

/// Reads runs line by line. A line may break anywhere, even inside a count.
pub struct RunReader {
    alphabet: Alphabet,
    /// The first cell of `word`.
    start: Point,
    /// Live cells are gathered 64 at a time, since painting each short run would be slow.
    word: u64,
    filled: u64,
    count: u64,
    /// A letter that may be the first of two.
    prefix: Option<u8>,
    /// The one unusual letter that this file uses for a live cell. A second would mean that it is prose.
    live_letter: Option<u8>,
}

impl RunReader {
    pub fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            start: Point::default(),
            word: 0,
            filled: 0,
            count: 0,
            prefix: None,
            live_letter: None,
        }
    }

    /// The number of rows begun so far.
    pub fn rows(&self) -> u64 {
        self.start.y as u64 + 1
    }

    /// Whether the text so far stops after a count, or before any run of row number `rows`.
    pub fn is_short_of(&self, rows: u64) -> bool {
        let is_row_empty = self.start.x == 0 && self.filled == 0 && self.prefix.is_none();
        self.count > 0 || self.rows() - u64::from(is_row_empty) < rows
    }

    /// Reads `text`, a part of `line`. If the end mark is in it, returns what follows the mark.
    pub fn feed<'a>(
        &mut self,
        text: &'a str,
        line: Line<'_>,
        cells: &mut Cells,
    ) -> Result<Option<&'a str>, ReadError> {
        let mut at = 0;
        loop {
            if self.alphabet == Alphabet::Rle && self.prefix.is_none() {
                at += self.take_short_runs(&text.as_bytes()[at..]);
            }
            let Some(character) = text[at..].chars().next() else { return Ok(None) };
            at += character.len_utf8();
            if character == '!' {
                self.finish(line, cells)?;
                return Ok(Some(&text[at..]));
            }
            self.take(character, line, cells)?;
        }
    }

    /// The fast path: takes digits, `b` and `o` while they stay within `word`. Returns how many bytes.
    /// It avoids branching on which of them comes next, since in a soup that cannot be predicted.
    fn take_short_runs(&mut self, bytes: &[u8]) -> usize {
        const DIGIT: u8 = 0;
        const CELL: u8 = 1;
        const OTHER: u8 = 2;
        static KINDS: [u8; 256] = {
            let mut kinds = [OTHER; 256];
            kinds[b'b' as usize] = CELL;
            kinds[b'o' as usize] = CELL;
            let mut digit = b'0';
            while digit <= b'9' {
                kinds[digit as usize] = DIGIT;
                digit += 1;
            }
            kinds
        };
        let mut word = self.word;
        let mut filled = self.filled;
        let mut count = self.count;
        let mut taken = 0;
        for &byte in bytes {
            let kind = KINDS[usize::from(byte)];
            let end = filled.saturating_add(count.max(1));
            if kind == OTHER || end >= 64 {
                break;
            }
            let is_digit = kind == DIGIT;
            word |= std::hint::select_unpredictable(byte == b'o', (1 << end) - (1 << filled), 0);
            filled = std::hint::select_unpredictable(is_digit, filled, end);
            count = std::hint::select_unpredictable(is_digit, count * 10 + u64::from(byte & 15), 0);
            taken += 1;
        }
        self.word = word;
        self.filled = filled;
        self.count = count;
        taken
    }

    fn take(&mut self, character: char, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        let unexpected = || line.fault(format!("unexpected character '{character}' among the cells"));
        let byte = u8::try_from(character).map_err(|_| unexpected())?;
        let mcell = self.alphabet == Alphabet::MCell;
        if !matches!(byte, b' ' | b'A'..=b'X') {
            self.flush_prefix(line, cells)?;
        }
        match byte {
            b' ' => {}
            b'0'..=b'9' => self.count = self.count.saturating_mul(10).saturating_add(u64::from(byte - b'0')),
            b'$' => {
                self.flush(line, cells)?;
                self.start = Point::new(0, self.start.y.saturating_add_unsigned(self.take_count()));
            }
            b'A'..=b'X' => {
                let first_prefix = if mcell { b'a' } else { b'p' };
                let pages = self.prefix.take().map_or(0, |prefix| usize::from(prefix - first_prefix) + 1);
                self.run(cells.state(24 * pages + usize::from(byte - b'A') + 1, line)?, line, cells)?;
            }
            b'a'..=b'j' if mcell => self.prefix = Some(byte),
            b'.' | b'b' => self.run(0, line, cells)?,
            b'o' | b'*' => self.run(1, line, cells)?,
            b'p'..=b'y' if !mcell => self.prefix = Some(byte),
            b'a'..=b'z' if !mcell => self.unusual_letter(byte, line, cells)?,
            _ => return Err(unexpected()),
        }
        Ok(())
    }

    /// A prefix that no capital follows was a live cell by itself.
    fn flush_prefix(&mut self, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        match self.prefix.take() {
            Some(letter) => self.unusual_letter(letter, line, cells),
            None => Ok(()),
        }
    }

    fn unusual_letter(&mut self, letter: u8, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        // `x`, `y` and `z` are always live cells. Of the other letters, a file may use only one.
        let is_allowed = self.alphabet == Alphabet::Rle
            && (letter >= b'x' || *self.live_letter.get_or_insert(letter) == letter);
        if !is_allowed {
            return Err(line.fault(format!("unexpected letter '{}' among the cells", char::from(letter))));
        }
        self.run(1, line, cells)
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn run(&mut self, state: u8, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        let length = self.take_count();
        if state > 1 || self.filled.saturating_add(length) >= 64 {
            self.flush(line, cells)?;
        }
        if state > 1 || length >= 64 {
            cells.paint_run(self.start, length, state, line)?;
            self.start.x = self.start.x.saturating_add_unsigned(length);
        } else {
            self.word |= ((u64::from(state) << length) - u64::from(state)) << self.filled;
            self.filled += length;
        }
        Ok(())
    }

    fn flush(&mut self, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        cells.paint_word(self.start, std::mem::take(&mut self.word), line)?;
        self.start.x = self.start.x.saturating_add_unsigned(std::mem::take(&mut self.filled));
        Ok(())
    }

    /// Paints whatever is still pending.
    pub fn finish(&mut self, line: Line<'_>, cells: &mut Cells) -> Result<(), ReadError> {
        self.flush_prefix(line, cells)?;
        self.flush(line, cells)
    }
}
