//! Reads and writes the quoted texts of a script.

use super::words::Word;

impl Word<'_> {
    /// What it says, if it is a text in quotes.
    pub fn unquoted(&self) -> Option<String> {
        let mut characters = self.text.strip_prefix('"')?.chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            match character {
                '"' => break,
                '\\' => match characters.next() {
                    Some('n') => text.push('\n'),
                    Some(escaped @ ('"' | '\\')) => text.push(escaped),
                    Some(other) => text.extend(['\\', other]),
                    None => text.push('\\'),
                },
                other => text.push(other),
            }
        }
        Some(text)
    }
}

/// A text as one word on one line.
pub(super) fn quoted(text: &str) -> String {
    let escaped = with_curly_quotes(text).replace('\\', "\\\\").replace('\n', "\\n");
    format!("\"{}\"", escaped.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " "))
}

/// LifeViewer has no way to escape a straight quote.
fn with_curly_quotes(text: &str) -> String {
    let before = [' '].into_iter().chain(text.chars());
    let curled = |(before, character): (char, char)| match character {
        '"' if before.is_whitespace() || "([".contains(before) => '“',
        '"' => '”',
        other => other,
    };
    before.zip(text.chars()).map(curled).collect()
}
