//! Cuts a post into the blocks of code in it, and the text between them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::has;

/// How forums and web pages mark code: what opens a block, what ends that opening tag, and what closes it.
const WRAPPERS: [(&str, Option<char>, &str); 7] = [
    ("[code", Some(']'), "[/code]"),
    ("[CODE", Some(']'), "[/CODE]"),
    ("<code", Some('>'), "</code>"),
    ("<pre", Some('>'), "</pre>"),
    ("```", None, "```"),
    ("~~~", None, "~~~"),
    ("`", None, "`"),
];

/// An opening tag, or the name of a fence's language, is no longer than this.
const LONGEST_TAG: usize = 200;

/// How a piece of text is set off from the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Running,
    /// Between single backticks, as a word in a sentence is.
    Inline,
    Block,
}

/// The pieces of `text` in order, without the marks around them.
pub fn pieces(text: &str) -> Vec<(Range<usize>, Setting)> {
    // For where each block starts with its tag: what it holds, where it ends with its tag, and its setting.
    let mut blocks = BTreeMap::<usize, (Range<usize>, usize, Setting)>::new();
    for (open, tag_end, close) in WRAPPERS.into_iter().filter(|(open, ..)| has(text, open)) {
        let (mut from, mut line_start) = (0, 0);
        while let Some(at) = text[from..].find(open).map(|found| from + found) {
            line_start = text[from..at].rfind('\n').map_or(line_start, |newline| from + newline + 1);
            from = at + open.len();
            let is_in_comment = text[line_start..text.floor_char_boundary(line_start + LONGEST_TAG)]
                .trim_start()
                .starts_with(['#', '!']);
            let is_in_block = blocks.range(..=at).next_back().is_some_and(|(_, block)| at < block.1);
            let Some(start) = after_tag(text, from, tag_end, open).filter(|_| !is_in_comment && !is_in_block)
            else {
                continue;
            };
            let end = text[start..].find(close).map(|length| start + length);
            // A lone backtick is an apostrophe.
            let Some(end) = end.or((open != "`").then_some(text.len())) else { break };
            let after = text.len().min(end + close.len());
            if blocks.range(at..after).next().is_none() {
                let is_inline = open == "`" && !text[start..end].contains('\n');
                blocks.insert(
                    at,
                    (start..end, after, if is_inline { Setting::Inline } else { Setting::Block }),
                );
            }
            (from, line_start) = (after, text[at..after].rfind('\n').map_or(line_start, |_| end));
        }
    }
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (at, (inside, after, setting)) in blocks {
        pieces.extend([(done..at, Setting::Running), (inside, setting)]);
        done = after;
    }
    pieces.push((done..text.len(), Setting::Running));
    pieces
}

/// Where a block's content starts, if the tag that `open`s it goes on from `start`.
fn after_tag(text: &str, start: usize, tag_end: Option<char>, open: &str) -> Option<usize> {
    let rest_of_line =
        text[start..text.floor_char_boundary(start + LONGEST_TAG)].lines().next().unwrap_or("");
    match tag_end {
        Some(tag_end) => Some(start + rest_of_line.find(tag_end)? + 1),
        // More of the same are a row of cells, or a rule across the page.
        None if open == "~~~" && rest_of_line.starts_with(|c: char| !c.is_lowercase() && c != ' ') => None,
        // A fence may name a language.
        None if rest_of_line.trim().chars().all(char::is_alphabetic) => Some(start + rest_of_line.len()),
        None => Some(start),
    }
}
