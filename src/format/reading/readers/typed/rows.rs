//! Cuts lines into marks, by whatever separates them.

use crate::format::reading::syntax::delimited::{DELIMITERS, records};
use crate::format::reading::syntax::marks::{is_mark, plain};

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Separator {
    Delimiter(char),
    Spaces,
    Nothing,
}

fn is_between(character: char) -> bool {
    DELIMITERS.contains(&character) || character == ' ' || character == '"'
}

/// Whether there are at most two kinds of character, apart from those that stand between cells.
pub(super) fn has_two_kinds(characters: impl Iterator<Item = char>) -> bool {
    let mut kinds = Vec::new();
    for character in characters {
        if !is_between(character) && !kinds.contains(&character) {
            kinds.push(character);
            if kinds.len() > 2 {
                return false;
            }
        }
    }
    true
}

/// Whether a line has so few kinds of thing in it that it could be a row.
pub(super) fn could_be_row(text: &str) -> bool {
    !text.is_empty() && (has_two_kinds(text.chars()) || text.split(is_between).all(is_mark))
}

impl Separator {
    /// The one that most of these lines have.
    pub fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let most_have = |test: &dyn Fn(&str) -> bool| {
            2 * lines.clone().filter(|line| test(line)).count() > lines.clone().count()
        };
        let is_delimited = |line: &str, delimiter: char| {
            let mut fields = line.split(delimiter).map(|field| field.trim().trim_matches('"'));
            // Tabs before a row may only indent it.
            line.contains(delimiter)
                && fields.all(is_mark)
                && (delimiter != '\t' || !line.trim().contains(' '))
        };
        let is_used = |&delimiter: &char| most_have(&|line| is_delimited(line, delimiter));
        if let Some(delimiter) = DELIMITERS.into_iter().find(is_used) {
            return Self::Delimiter(delimiter);
        }
        let words = || lines.clone().flat_map(str::split_whitespace);
        // With one mark the spaces are gaps, but not between digits.
        let has_two_marks =
            words().next().is_some_and(|first| first == "1" || words().any(|word| word != first));
        let is_spaced_out =
            |line: &str| line.split_whitespace().all(is_mark) && line.split_whitespace().nth(1).is_some();
        let has_few_other_words = || words().filter(|word| !is_mark(word)).nth(3).is_none();
        if has_two_marks && most_have(&is_spaced_out) && has_few_other_words() {
            Self::Spaces
        } else {
            Self::Nothing
        }
    }

    /// Calls `take` with the number and the text of each mark of each line. A gap has no text.
    pub fn cut<'a>(self, lines: impl Iterator<Item = &'a str>, mut take: impl FnMut(usize, &str)) {
        match self {
            Self::Delimiter(delimiter) => {
                for (row, record) in records(lines, delimiter).enumerate() {
                    for field in &record {
                        take(row, plain(field.trim()));
                    }
                }
            }
            Self::Spaces => {
                for (row, line) in lines.enumerate() {
                    for word in line.split_whitespace() {
                        take(row, plain(word));
                    }
                }
            }
            Self::Nothing => {
                for (row, line) in lines.enumerate() {
                    for (at, character) in line.trim_end().char_indices() {
                        take(row, line[at..at + character.len_utf8()].trim());
                    }
                }
            }
        }
    }
}
