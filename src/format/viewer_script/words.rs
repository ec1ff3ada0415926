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
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|value| value.is_finite())
    }

    /// What it says, if it is a text in quotes.
    pub fn unquoted(&self) -> Option<String> {
        let (mut characters, mut text) = (self.text.strip_prefix('"')?.chars(), String::new());
        while let Some(character) = characters.next().filter(|&character| character != '"') {
            match (character, (character == '\\').then(|| characters.next()).flatten()) {
                (_, Some('n')) => text.push('\n'),
                (_, Some(escaped @ ('"' | '\\'))) => text.push(escaped),
                (_, other) => text.extend([character].into_iter().chain(other)),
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

/// The words from each command on, and how many numbers follow it.
pub(super) fn commands<'a, 'b>(words: &'a [Word<'b>]) -> impl Iterator<Item = (&'a [Word<'b>], usize)> {
    // In `COLOR LABEL 255 0 0`, the second word is no command.
    let names_a_colour = |at: usize| at > 0 && (words[at - 1].is("COLOR") || words[at - 1].is("COLOUR"));
    (0..words.len())
        .filter(move |&at| words[at].number().is_none() && !names_a_colour(at))
        .map(|at| (&words[at..], words[at + 1..].iter().map_while(Word::number).count()))
}

/// The words of every script that is closed. A script may run over several comments.
pub(super) fn words(comments: &[String]) -> Vec<Word<'_>> {
    let (mut words, mut closed, mut is_in_script) = (Vec::new(), 0, false);
    for (line, comment) in comments.iter().enumerate() {
        let mut rest = comment.trim_start();
        while !rest.is_empty() {
            let length = if !is_in_script {
                let Some(start) = rest.find("[[") else { break };
                is_in_script = true;
                start + 2
            } else if rest.starts_with("]]") {
                (closed, is_in_script) = (words.len(), false);
                2
            } else {
                let (start, length) = (comment.len() - rest.len(), length_of_word(rest));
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
    let mut characters = text.char_indices().skip(1);
    let end = if text.starts_with('"') {
        let mut is_escaped = false;
        let closes = |&(_, character): &(usize, char)| {
            let was_escaped = is_escaped;
            is_escaped = character == '\\' && !was_escaped;
            character == '"' && !was_escaped
        };
        characters.find(closes).map(|(at, _)| at + 1)
    } else {
        let ends = |&(at, c): &(usize, char)| c.is_whitespace() || c == '"' || text[at..].starts_with("]]");
        characters.find(ends).map(|(at, _)| at)
    };
    end.unwrap_or(text.len())
}

/// The comments with some words replaced. `changes` are in the order of the text.
pub(super) fn rewritten(comments: &[String], changes: &[(&Word<'_>, String)]) -> Vec<String> {
    let mut changes = changes.iter().peekable();
    let rewrite = |(line, comment): (usize, &String)| {
        let (mut text, mut done) = (String::new(), 0);
        while let Some((word, new)) = changes.next_if(|(word, _)| word.line == line) {
            let before = &comment[done..word.span.start];
            text.extend([if new.is_empty() { before.trim_end() } else { before }, new]);
            done = word.span.end;
        }
        text += &comment[done..];
        let is_emptied = done > 0 && ["", "[[]]"].contains(&text.replace(' ', "").as_str());
        (!is_emptied).then_some(text)
    };
    comments.iter().enumerate().filter_map(rewrite).collect()
}
