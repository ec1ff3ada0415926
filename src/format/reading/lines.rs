//! Tidy text as numbered lines, which is how every reader sees it.

use crate::format::error::ReadError;
use crate::format::options::Progress;
use crate::life::Limit;

/// One line, without the spaces around it or the marks that quote it in an email.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// With the spaces and tabs around it.
    pub whole: &'a str,
    /// The number of spaces that stood before the text.
    pub indent: usize,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, whole: &'a str) -> Self {
        let text = whole.trim_start_matches([' ', '>', '\t']);
        let indent = whole.len() - text.len();
        let after_quotes = whole[..indent].rfind('>').map_or(0, |quote| quote + 1);
        let unquoted = &whole[after_quotes..];
        Self { number, text: text.trim_ascii_end(), whole: unquoted, indent }
    }

    /// Whether it is empty, or starts as the comments of most formats do.
    pub fn is_comment(&self) -> bool {
        self.text.is_empty() || self.text.starts_with(['#', '!'])
    }

    /// The rest of the line, if it starts with `prefix` in any letter case.
    pub fn after(&self, prefix: &str) -> Option<&'a str> {
        strip_prefix_ignoring_case(self.text, prefix)
    }

    pub fn fault(&self, problem: impl Into<String>) -> ReadError {
        ReadError::Syntax { line: self.number, problem: problem.into() }
    }

    pub fn over(&self, source: Limit) -> ReadError {
        ReadError::Limit { line: self.number, source }
    }

    /// Reads a whole number, or says that it is faulty or passes `limit`.
    pub fn number<T: std::str::FromStr<Err = std::num::ParseIntError>>(
        &self,
        text: &str,
        limit: Limit,
    ) -> Result<T, ReadError> {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        text.parse().map_err(|error: T::Err| match error.kind() {
            PosOverflow | NegOverflow => self.over(limit),
            _ => self.fault(format!(
                "expected a whole number, not \"{}\"",
                text.chars().take(40).collect::<String>()
            )),
        })
    }
}

pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then(|| rest.trim_start())
}

#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
    length: usize,
    progress: Option<&'a Progress>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, first_number: usize) -> Self {
        Self { rest: text, number: first_number, length: text.len(), progress: None }
    }

    /// All the text that is left.
    pub fn text(&self) -> &'a str {
        self.rest
    }

    /// These lines up to where `later`, which is further on in them, has got.
    pub fn up_to(&self, later: &Self) -> Self {
        Self::new(&self.rest[..self.rest.len() - later.rest.len()], self.number)
    }

    /// Goes on to the next line that has `mark`, or to the end.
    pub fn skip_to(&mut self, mark: char) {
        let start = match self.rest.find(mark) {
            Some(at) => self.rest[..at].rfind('\n').map_or(0, |end| end + 1),
            None => self.rest.len(),
        };
        let skipped = &self.rest.as_bytes()[..start];
        // Counting a chunk at a time in a byte lets it run as SIMD.
        let newlines = |chunk: &[u8]| {
            usize::from(chunk.iter().fold(0, |count: u8, &byte| count + u8::from(byte == b'\n')))
        };
        self.number += skipped.chunks(192).map(newlines).sum::<usize>();
        self.rest = &self.rest[start..];
    }

    /// These lines, reporting as they are read, and ending early on a cancel.
    pub fn watched(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() || self.progress.is_some_and(Progress::is_cancelled) {
            return None;
        }
        let (whole, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        let line = Line::new(self.number, whole);
        self.rest = rest;
        self.number += 1;
        if let Some(progress) = self.progress {
            progress.set_fraction(1.0 - rest.len() as f32 / self.length as f32);
        }
        Some(line)
    }
}

/// Like `str::contains`, which is too slow for the several searches of every large file.
pub fn has(text: &str, words: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), words.as_bytes()).is_some()
}
