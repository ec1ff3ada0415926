//! Finds the patterns in some text, and tells which format each is in.

use super::lines::{Line, Lines};
use super::markup::{self, Piece, Setting};
use super::parsed::{Cells, Parsed};
use super::readers::typed::{self, TypedGrid};
use super::readers::{apgcode, cell_list, cell_table, dblife, life105, macrocell, mcell, plaintext, rle};
use super::syntax::header::Header;
use super::syntax::json::Document;
use super::syntax::rule_line::is_note;
use super::syntax::{dots, pairs};
use crate::format::error::ReadError;

/// It is given empty cells to paint, which know how much memory they may take.
type Reader = fn(Lines<'_>, Cells) -> Result<Parsed, ReadError>;

/// No more patterns than this are looked for in one text.
const MOST_PATTERNS: usize = 1000;

/// How surely some text is a pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// It could be read as one, but so could a word or two of a sentence.
    Possible,
    Likely,
    /// A line names its format.
    Declared,
}

impl Certainty {
    fn likely_if(is_likely: bool) -> Self {
        if is_likely { Self::Likely } else { Self::Possible }
    }
}

pub enum Content<'a> {
    Lines(Reader, Lines<'a>),
    Grid(TypedGrid),
    /// A list of cells in JSON, and its first line.
    JsonList(Document, Line<'a>),
    /// Something that is meant as a pattern, and cannot be read.
    Fault(ReadError),
}

pub struct Candidate<'a> {
    pub content: Content<'a>,
    /// The number of its first line.
    pub line: usize,
    certainty: Certainty,
}

impl<'a> Candidate<'a> {
    fn new(reader: Reader, lines: Lines<'a>, certainty: Certainty) -> Self {
        let line = lines.clone().find(|line| !line.text.is_empty()).map_or(1, |line| line.number);
        Self { content: Content::Lines(reader, lines), line, certainty }
    }

    fn of_grid(found: typed::Found) -> Self {
        let certainty = Certainty::likely_if(found.is_plain_to_see);
        let content = match found.grid {
            Ok(grid) => Content::Grid(grid),
            Err(fault) => Content::Fault(fault),
        };
        Self { content, line: found.line, certainty }
    }
}

/// The text to search.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// With spaces in the place of tabs.
    pub text: &'a str,
    pub with_tabs: &'a str,
    /// The mark that the caller says is alive.
    pub alive: Option<&'a str>,
    /// Whether it is so garbled that only a format's own signature is to be believed.
    pub is_garbled: bool,
}

impl<'a> Search<'a> {
    /// The patterns, in order. There are none if nothing looks like one.
    pub fn patterns(self) -> Vec<Candidate<'a>> {
        let mut pieces = markup::pieces(self.text);
        let declares =
            |piece: &Piece| by_signature(&Lines::new(&self.text[piece.range.clone()], 1)).is_some();
        // A file's comments may have backticks too.
        if pieces.len() > 1 && declares(&pieces[0]) && !pieces[1..].iter().any(declares) {
            pieces = vec![Piece { range: 0..self.text.len(), setting: Setting::Running }];
        }
        let has_text = |piece: &&Piece| !self.text[piece.range.clone()].trim().is_empty();
        let is_whole = pieces.iter().filter(has_text).nth(1).is_none();
        let mut found = Vec::new();
        let mut line = 1;
        let mut counted_up_to = 0;
        for Piece { range, setting } in pieces {
            line += self.text[counted_up_to..range.start].matches('\n').count();
            counted_up_to = range.start;
            let piece = Self { text: &self.text[range.clone()], with_tabs: &self.with_tabs[range], ..self };
            let is_set_off = is_whole || setting == Setting::Block;
            for candidate in piece.candidates(line, is_set_off) {
                if is_set_off || candidate.certainty > Certainty::Possible {
                    found.push((candidate, setting));
                }
            }
            if found.len() >= MOST_PATTERNS {
                break;
            }
        }
        let surest = found.iter().map(|(candidate, _)| candidate.certainty).max();
        // Beside a declared pattern, a picture counts only if it is set off as a block.
        found.retain(|(candidate, setting)| {
            Some(candidate.certainty) == surest
                || (candidate.certainty == Certainty::Likely && *setting == Setting::Block)
        });
        found.into_iter().map(|(candidate, _)| candidate).collect()
    }

    /// What one piece of a post holds. If it `is_set_off`, there is no prose right around it.
    fn candidates(self, first_line: usize, is_set_off: bool) -> Vec<Candidate<'a>> {
        let lines = Lines::new(self.text, first_line);
        match by_signature(&lines) {
            Some(Declared::Rle) => return split_at_headers(lines),
            Some(Declared::Other(reader)) => return vec![Candidate::new(reader, lines, Certainty::Declared)],
            None if self.is_garbled => return Vec::new(),
            None => {}
        }
        let with_tabs = Lines::new(self.with_tabs, first_line);
        if let Some(candidate) = self.in_json(&lines) {
            return vec![candidate];
        }
        if cell_table::has_heading(&with_tabs) {
            return vec![Candidate::new(cell_table::read, with_tabs, Certainty::Likely)];
        }
        if self.alive.is_none()
            && let Some(candidate) = by_every_line(&lines)
        {
            return vec![candidate];
        }
        let grids = typed::find(with_tabs, is_set_off, self.alive);
        let is_plaintext = |found: &typed::Found| self.alive.is_none() && found.is_plaintext;
        if !grids.iter().all(is_plaintext) {
            return grids.into_iter().take(MOST_PATTERNS).map(Candidate::of_grid).collect();
        }
        if let Some(at) = header_within_line(self.text) {
            let lines = Lines::new(&self.text[at..], first_line + self.text[..at].matches('\n').count());
            return vec![Candidate::new(rle::read, lines, Certainty::Declared)];
        }
        by_first_cells(lines)
    }

    fn in_json(self, lines: &Lines<'a>) -> Option<Candidate<'a>> {
        let document = Document::parse(self.text)?;
        let first = lines.clone().find(|line| !line.text.is_empty())?;
        if self.alive.is_none() && cell_table::is_json_list(&document) {
            let content = Content::JsonList(document, first);
            return Some(Candidate { content, line: first.number, certainty: Certainty::Likely });
        }
        typed::find_in_json(&document, first, self.alive).map(Candidate::of_grid)
    }
}

/// An RLE header in the middle of a line, as when a post has lost its line breaks.
fn header_within_line(text: &str) -> Option<usize> {
    let starts_rle = |at: usize| {
        let rest = &text[at..text.floor_char_boundary(at + 200)];
        rest[1..].trim_start().starts_with('=') && Header::parse(rest.lines().next().unwrap_or("")).is_some()
    };
    let has_cells =
        |at: usize| text[at..].split_once('!').is_some_and(|(cells, _)| cells.contains(['o', '$', 'A', 'O']));
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        // A comment of the plaintext format may quote a header.
        if line.starts_with('!') {
            continue;
        }
        let mut letters = line.match_indices(['x', 'X']).map(|(at, _)| start + at);
        if let Some(at) = letters.find(|&at| starts_rle(at)) {
            return has_cells(at).then_some(at);
        }
    }
    None
}

enum Declared {
    Rle,
    Other(Reader),
}

/// The format that some line declares.
fn by_signature(lines: &Lines<'_>) -> Option<Declared> {
    let mut declared = None;
    for line in lines.clone() {
        if line.after("[M2]").is_some() {
            return Some(Declared::Other(macrocell::read));
        } else if line.after("#MCell").is_some() {
            return Some(Declared::Other(mcell::read));
        } else if Header::parse(line.text).is_some() {
            // Some RLE files claim to be Life 1.05.
            return Some(Declared::Rle);
        } else if line.after("#Life").is_some_and(|version| version.starts_with("1.0")) {
            declared = Some(Declared::Other(life105::read));
        } else if declared.is_some() && !line.is_comment() {
            break;
        }
    }
    declared
}

/// Each RLE, with the comments that stand right before its header.
fn split_at_headers(mut rest: Lines<'_>) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    while found.len() < MOST_PATTERNS
        && let Some(next) = second_rle(&rest)
    {
        found.push(Candidate::new(rle::read, rest.up_to(&next), Certainty::Declared));
        rest = next;
    }
    found.push(Candidate::new(rle::read, rest, Certainty::Declared));
    found
}

/// The lines from the second RLE on, starting with its comments.
fn second_rle<'a>(lines: &Lines<'a>) -> Option<Lines<'a>> {
    let mut ahead = lines.clone();
    let header = ahead.find(|line| Header::parse(line.text).is_some())?;
    // The cells are passed over at once, unless they may have ended on the header's line.
    if !header.text.contains('!') {
        ahead.skip_to('!');
    }
    let mut comments = None;
    loop {
        let before = ahead.clone();
        let line = ahead.next()?;
        if Header::parse(line.text).is_some() {
            return Some(comments.unwrap_or(before));
        }
        if line.text.starts_with('#') {
            comments.get_or_insert(before);
        } else {
            comments = None;
        }
    }
}

/// The formats that have no room for prose.
fn by_every_line<'a>(lines: &Lines<'a>) -> Option<Candidate<'a>> {
    let read_by = |reader: Reader, is_likely| {
        Some(Candidate::new(reader, lines.clone(), Certainty::likely_if(is_likely)))
    };
    let content = lines.clone().filter(|&line| !is_note(line));
    let is_long = content.clone().nth(2).is_some();
    if lines.clone().any(|line| line.text.starts_with("#L ")) {
        return read_by(mcell::read, true);
    }
    if life105::has_xlife_parts(lines) {
        return read_by(life105::read, true);
    }
    let is_xlife_list = lines.clone().any(|line| life105::moves_cells(line.text))
        && content.clone().next().is_some()
        && content.clone().all(|line| pairs::split(line.text).is_some());
    if is_xlife_list {
        return read_by(life105::read, is_long);
    }
    if cell_list::is_cell_list(lines) {
        let has_brackets = content.clone().any(|line| line.text.contains(['(', '[', '{']));
        return read_by(cell_list::read, has_brackets || is_long);
    }
    if dblife::is_dblife(lines) {
        return read_by(dblife::read, is_long);
    }
    None
}

/// Goes by the first line that is neither a comment nor prose.
fn by_first_cells<'a>(lines: Lines<'a>) -> Vec<Candidate<'a>> {
    let mut content = lines.clone().filter(|&line| !is_note(line));
    let is_alone = |first: Line| lines.clone().all(|line| is_note(line) || line.number == first.number);
    let is_rle =
        |line: Line| rle::looks_like_cells(line.text) && (rle::is_unlike_prose(line.text) || is_alone(line));
    let has_cells =
        |&line: &Line| apgcode::is_apgcode(line.text) || dots::looks_like_row(line.text) || is_rle(line);
    let Some(first) = content.find(has_cells) else { return Vec::new() };
    if apgcode::is_apgcode(first.text) {
        let others = content.filter(|line| apgcode::is_apgcode(line.text));
        let codes = std::iter::once(first).chain(others).take(MOST_PATTERNS);
        codes
            .map(|line| Candidate::new(apgcode::read, Lines::new(line.text, line.number), Certainty::Likely))
            .collect()
    } else if is_rle(first) {
        let has_rows = first.text.contains('$') || content.any(|line| line.text.contains('$'));
        vec![Candidate::new(rle::read, lines, Certainty::likely_if(has_rows))]
    } else if lines.clone().any(|line| life105::starts_block(line.text)) {
        vec![Candidate::new(life105::read, lines, Certainty::Likely)]
    } else {
        let candidate = |picture: plaintext::TextPicture<'a>| {
            Candidate::new(plaintext::read, picture.lines, Certainty::likely_if(picture.has_several_rows))
        };
        plaintext::pictures(lines).into_iter().take(MOST_PATTERNS).map(candidate).collect()
    }
}
