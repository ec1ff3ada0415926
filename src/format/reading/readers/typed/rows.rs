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
    characters.filter(|&c| !is_between(c)).all(|c| {
        kinds.extend(Some(c).filter(|c| !kinds.contains(c)));
        kinds.len() <= 2
    })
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
        let mut words = lines.clone().flat_map(str::split_whitespace);
        // With one mark the spaces are gaps, but not between digits.
        let has_two_marks = words.next().is_some_and(|first| first == "1" || words.any(|word| word != first));
        match DELIMITERS.into_iter().find(|&delimiter| most_have(&|line| is_delimited(line, delimiter))) {
            Some(delimiter) => Self::Delimiter(delimiter),
            None if has_two_marks
                && most_have(&|line| {
                    line.split_whitespace().all(is_mark) && line.split_whitespace().nth(1).is_some()
                })
                && lines
                    .clone()
                    .flat_map(str::split_whitespace)
                    .filter(|word| !is_mark(word))
                    .nth(3)
                    .is_none() =>
            {
                Self::Spaces
            }
            None => Self::Nothing,
        }
    }

    /// Calls `take` with the number and the text of each mark of each line. A gap has no text.
    pub fn cut<'a>(self, lines: impl Iterator<Item = &'a str>, mut take: impl FnMut(usize, &str)) {
        let Self::Delimiter(delimiter) = self else {
            for (row, line) in lines.enumerate() {
                if self == Self::Spaces {
                    line.split_whitespace().for_each(|word| take(row, plain(word)));
                } else {
                    line.trim_end()
                        .char_indices()
                        .for_each(|(at, c)| take(row, line[at..at + c.len_utf8()].trim()));
                }
            }
            return;
        };
        for (row, record) in records(lines, delimiter).enumerate() {
            record.iter().for_each(|field| take(row, plain(field.trim())));
        }
    }
}
