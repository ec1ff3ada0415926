//! Splits the scripts in a pattern's comments into words, and remembers where each one is.

use std::ops::Range;

/// A command, a number, or a text with its quotes.
#[derive(Clone)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// The index of its comment.
    pub line: usize,
    /// Its bytes in that comment.
    pub span: Range<usize>,
}

impl Word<'_> {
    pub fn is(&self, command: &str) -> bool {
        self.text.eq_ignore_ascii_case(command)
    }

    /// Its value, if it is a decimal or a fraction such as `-1/3`.
    pub fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        let value = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        value.is_finite().then_some(value)
    }
}

/// A word that may be a command.
#[derive(Clone, Copy)]
pub(super) struct Command<'a, 'b> {
    /// That word, and all that follow it.
    pub words: &'a [Word<'b>],
    /// How many numbers come right after it.
    pub numbers: usize,
}

pub(super) fn commands<'a, 'b>(words: &'a [Word<'b>]) -> impl Iterator<Item = Command<'a, 'b>> {
    // In `COLOR LABEL 255 0 0`, the second word is no command.
    let names_a_colour = |at: usize| at > 0 && (words[at - 1].is("COLOR") || words[at - 1].is("COLOUR"));
    (0..words.len()).filter(move |&at| words[at].number().is_none() && !names_a_colour(at)).map(|at| {
        Command { words: &words[at..], numbers: words[at + 1..].iter().map_while(Word::number).count() }
    })
}

/// The words of every script that is closed. A script may run over several comments.
pub(super) fn words(comments: &[String]) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut closed = 0;
    let mut is_in_script = false;
    for (line, comment) in comments.iter().enumerate() {
        let mut rest = comment.trim_start();
        while !rest.is_empty() {
            let length = if !is_in_script {
                let Some(start) = rest.find("[[") else { break };
                is_in_script = true;
                start + 2
            } else if rest.starts_with("]]") {
                closed = words.len();
                is_in_script = false;
                2
            } else {
                let start = comment.len() - rest.len();
                let length = length_of_word(rest);
                words.push(Word { text: &rest[..length], line, span: start..start + length });
                length
            };
            rest = rest[length..].trim_start();
        }
    }
    words.truncate(closed);
    words
}

fn length_of_word(text: &str) -> usize {
    let mut is_escaped = false;
    let is_quoted = text.starts_with('"');
    for (at, character) in text.char_indices().skip(1) {
        if is_quoted {
            if character == '"' && !is_escaped {
                return at + 1;
            }
            is_escaped = character == '\\' && !is_escaped;
        } else if character.is_whitespace() || character == '"' || text[at..].starts_with("]]") {
            return at;
        }
    }
    text.len()
}

/// The comments with some words replaced. `changes` are in the order of the text.
pub(super) fn rewritten(comments: &[String], changes: &[(&Word<'_>, String)]) -> Vec<String> {
    let mut changes = changes.iter().peekable();
    let mut lines = Vec::new();
    for (line, comment) in comments.iter().enumerate() {
        let mut text = String::new();
        let mut done = 0;
        while let Some((word, new)) = changes.next_if(|(word, _)| word.line == line) {
            let before = &comment[done..word.span.start];
            text += if new.is_empty() { before.trim_end() } else { before };
            text += new;
            done = word.span.end;
        }
        text += &comment[done..];
        let is_emptied = done > 0 && ["", "[[]]"].contains(&text.replace(' ', "").as_str());
        if !is_emptied {
            lines.push(text);
        }
    }
    lines
}
