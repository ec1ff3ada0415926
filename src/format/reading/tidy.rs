//! Decodes bytes, and tidies the text once for every format: plain spaces and newlines, and nothing invisible.

use std::borrow::Cow;

use crate::format::error::ReadError;

/// Text whose only white space is spaces, tabs and newlines.
pub struct Text<'a> {
    pub text: Cow<'a, str>,
    /// How many characters stand for bytes that could not be decoded.
    pub replaced: usize,
}

pub fn tidied(bytes: &[u8]) -> Result<Text<'_>, ReadError> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(ReadError::Foreign("a zip archive within another"));
    }
    if bytes.starts_with(b"3D version") {
        return Err(ReadError::Foreign("a three-dimensional pattern"));
    }
    let (decoded, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    let replaced = if has_errors { decoded.matches(char::REPLACEMENT_CHARACTER).count() } else { 0 };
    // Whole chunks are tested without an early exit, which lets the test run as SIMD.
    let is_plain = |chunk: &[u8]| {
        chunk.iter().fold(true, |plain, &byte| plain & ((b' '..=b'~').contains(&byte) | (byte == b'\n')))
    };
    let text = if decoded.as_bytes().chunks(4096).all(is_plain) { decoded } else { plain(&decoded).into() };
    if text.trim().is_empty() { Err(ReadError::Empty) } else { Ok(Text { text, replaced }) }
}

fn plain(text: &str) -> String {
    let is_invisible = |c: char| {
        matches!(
            c,
            '\0' | '\u{ad}'
                | '\u{200b}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{2060}'
                | '\u{fe0e}'
                | '\u{fe0f}'
                | '\u{feff}'
        )
    };
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().filter(|&c| !is_invisible(c)).peekable();
    while let Some(character) = characters.next() {
        match character {
            ' '..='~' | '\n' | '\t' => plain.push(character),
            // Some tools turn CRLF into CR CR LF, which is still one line break.
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' if characters.clone().take(2).eq(['\r', '\n']) => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{2212}' => plain.push('-'),
            // Among cells and fields, a byte that was lost is nearly always a no-break space.
            char::REPLACEMENT_CHARACTER => plain.push(' '),
            _ if character.is_whitespace() || character.is_control() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}
