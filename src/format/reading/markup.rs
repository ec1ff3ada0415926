//! Cuts a post into the blocks of code in it, and the text between them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lines::has;

/// One way in which forums and web pages mark code.
#[derive(Clone, Copy)]
struct Wrapper {
    open: &'static str,
    /// What ends the opening tag, if it may have attributes.
    tag_end: Option<char>,
    close: &'static str,
}

const WRAPPERS: [Wrapper; 7] = [
    Wrapper { open: "[code", tag_end: Some(']'), close: "[/code]" },
    Wrapper { open: "[CODE", tag_end: Some(']'), close: "[/CODE]" },
    Wrapper { open: "<code", tag_end: Some('>'), close: "</code>" },
    Wrapper { open: "<pre", tag_end: Some('>'), close: "</pre>" },
    Wrapper { open: "```", tag_end: None, close: "```" },
    Wrapper { open: "~~~", tag_end: None, close: "~~~" },
    Wrapper { open: "`", tag_end: None, close: "`" },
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

/// A part of a text, without the marks around it.
pub struct Piece {
    pub range: Range<usize>,
    pub setting: Setting,
}

struct Block {
    inside: Piece,
    /// Where its closing tag ends.
    end: usize,
}

/// The pieces of `text` in order.
pub fn pieces(text: &str) -> Vec<Piece> {
    let mut blocks = BTreeMap::new();
    for wrapper in WRAPPERS.into_iter().filter(|wrapper| has(text, wrapper.open)) {
        add_blocks(text, wrapper, &mut blocks);
    }
    let mut pieces = Vec::new();
    let mut done = 0;
    for (start, block) in blocks {
        pieces.push(Piece { range: done..start, setting: Setting::Running });
        pieces.push(block.inside);
        done = block.end;
    }
    pieces.push(Piece { range: done..text.len(), setting: Setting::Running });
    pieces
}

/// Adds the blocks of one kind that overlap none of the known `blocks`, which are listed by where their tags start.
fn add_blocks(text: &str, wrapper: Wrapper, blocks: &mut BTreeMap<usize, Block>) {
    let Wrapper { open, tag_end, close } = wrapper;
    let mut from = 0;
    let mut line_start = 0;
    while let Some(at) = text[from..].find(open).map(|found| from + found) {
        if let Some(newline) = text[from..at].rfind('\n') {
            line_start = from + newline + 1;
        }
        from = at + open.len();
        let start_of_line = &text[line_start..text.floor_char_boundary(line_start + LONGEST_TAG)];
        let is_in_comment = start_of_line.trim_start().starts_with(['#', '!']);
        let is_in_block = blocks.range(..=at).next_back().is_some_and(|(_, block)| at < block.end);
        if is_in_comment || is_in_block {
            continue;
        }
        let Some(start) = after_tag(text, from, tag_end, open) else { continue };
        let end = match text[start..].find(close) {
            Some(length) => start + length,
            // A lone backtick is an apostrophe.
            None if open == "`" => break,
            None => text.len(),
        };
        let after = text.len().min(end + close.len());
        if blocks.range(at..after).next().is_none() {
            let is_inline = open == "`" && !text[start..end].contains('\n');
            let setting = if is_inline { Setting::Inline } else { Setting::Block };
            blocks.insert(at, Block { inside: Piece { range: start..end, setting }, end: after });
        }
        from = after;
        if text[at..after].contains('\n') {
            line_start = end;
        }
    }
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
