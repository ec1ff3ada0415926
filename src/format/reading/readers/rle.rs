//! Extended RLE, as Golly's help page "File Formats" describes it.

use crate::format::error::{ReadError, Warning};
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, HigherStates, Parsed, Placement, Stated};
use crate::format::reading::syntax::header::{Header, rule_field};
use crate::format::reading::syntax::runs::{Alphabet, RunReader};
use crate::life::{Limit, Point};

/// Whether a line could be cells, in a file that has no header to say so.
pub fn looks_like_cells(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    let allowed = cells
        .bytes()
        .filter(|byte| matches!(byte, b'0'..=b'9' | b'$' | b'b' | b'o' | b'.' | b'A'..=b'X' | b'x'))
        .count();
    // One stray character is a fault to report, and does not make the line a title.
    let strays = cells.replace(' ', "").len() - allowed;
    let has_few_strays = cells.contains('$') && !cells.contains(' ') && strays * 4 <= allowed;
    if strays > 0 && !has_few_strays {
        return false;
    }
    let has_letters = cells.contains(char::is_alphabetic);
    let has_end_mark = text.contains('!') && !cells.chars().all(|c| c.is_ascii_uppercase());
    let has_marks = cells.contains('$') || has_end_mark;
    let is_two_state = cells.bytes().all(|byte| b"0123456789bo".contains(&byte)) && cells.contains('o');
    let is_long = cells.len() >= 20 && cells.contains(char::is_numeric) && has_letters;
    (has_marks && has_letters) || (is_two_state && cells.contains(|c| c != 'o')) || is_long
}

/// Whether a line that looks like cells could not as well be words, such as "BOO!" or "boo".
pub fn is_unlike_prose(text: &str) -> bool {
    let cells = text.split('!').next().unwrap_or(text);
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let has_words = cells.split(' ').filter(is_word).nth(1).is_some();
    cells.contains(|c: char| c == '$' || c.is_ascii_digit()) && !has_words
}

pub fn read(mut lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let ends_with_newline = lines.text().ends_with('\n');
    let mut stated = Stated::default();
    let Head { mut line, header } = read_head(&mut lines, &mut stated)?;
    let cell_lines = lines.clone().map(|line| line.text).filter(|text| !text.starts_with('#'));
    let mut letters =
        [header.rest].into_iter().chain(cell_lines).flat_map(str::bytes).take_while(|&byte| byte != b'!');
    if letters.all(|byte| b"0123456789$BO ".contains(&byte)) {
        stated.higher_states = HigherStates::Capitals;
    }
    let mut runs = RunReader::new(Alphabet::Rle);
    let mut text = header.rest;
    while runs.feed(text, line, &mut cells)?.is_none() {
        let Some(next) = lines.next() else {
            if runs.is_short_of(header.height) {
                return Err(
                    line.fault("the pattern seems to be cut short; to read it as it is, end it with !")
                );
            }
            // A program wrote the header's size, and would have ended the last line.
            if header.height > 0 && !ends_with_newline {
                stated.warnings.push(Warning::CutShort);
            }
            runs.finish(line, &mut cells)?;
            break;
        };
        line = next;
        text = next.text;
        if let Some(note) = text.strip_prefix('#') {
            stated.add_tagged(note);
            text = "";
        } else if header.rule.is_none()
            && runs.rows() == 1
            && let Some(rule) = rule_field(text)
        {
            stated.add_rule(rule, line);
            text = "";
        }
    }
    for line in lines.filter(|line| !line.text.is_empty()) {
        match line.text.strip_prefix('#') {
            Some(note) => stated.add_tagged(note),
            None => stated.info.comments.push(line.text.into()),
        }
    }
    Ok(Parsed { cells, stated })
}

/// The header and its line. Without one, it is an empty header and the first line of cells.
struct Head<'a> {
    line: Line<'a>,
    header: Header<'a>,
}

/// Reads up to the header, or to the first cells if there is none.
fn read_head<'a>(lines: &mut Lines<'a>, stated: &mut Stated) -> Result<Head<'a>, ReadError> {
    let has_header = lines.clone().any(|line| Header::parse(line.text).is_some());
    let has_plain_cells =
        !has_header && lines.clone().any(|line| looks_like_cells(line.text) && is_unlike_prose(line.text));
    let mut position = None;
    let head = loop {
        let line = lines.next().ok_or(ReadError::NotAPattern)?;
        if let Some(fields) = line.after("#CXRLE") {
            position = read_extension(fields, line, stated)?.or(position);
        } else if let Some(rule) = line.text.strip_prefix("#r ") {
            stated.add_rule(rule, line);
        } else if let Some(note) = line.text.strip_prefix('#') {
            if !stated.add_unspaced_rule(line) {
                stated.add_tagged(note);
            }
        } else if let Some(header) = Header::parse(line.text) {
            break Head { line, header };
        } else if !has_header
            && looks_like_cells(line.text)
            && (is_unlike_prose(line.text) || !has_plain_cells)
        {
            let header = Header { width: 0, height: 0, rule: None, rest: line.text };
            break Head { line, header };
        } else if !line.text.is_empty() {
            stated.info.comments.push(line.text.into());
        }
    };
    if let Some(rule) = head.header.rule {
        stated.add_rule(rule, head.line);
    }
    stated.placement = position.unwrap_or(Placement::BySize(head.header.width, head.header.height));
    Ok(head)
}

/// Reads `Pos=x,y Gen=n`.
fn read_extension(fields: &str, line: Line<'_>, stated: &mut Stated) -> Result<Option<Placement>, ReadError> {
    let fields = fields.split_whitespace().collect::<String>().to_lowercase();
    let value =
        |key| fields.split_once(key).map(|(_, rest)| rest.split(char::is_alphabetic).next().unwrap_or(""));
    if let Some(generation) = value("gen=") {
        stated.set_generation(generation, line)?;
    }
    let Some(position) = value("pos=") else { return Ok(None) };
    let (x, y) =
        position.trim_end_matches(',').split_once(',').ok_or_else(|| line.fault("expected Pos=x,y"))?;
    let corner = Point::new(line.number(x, Limit::Coordinates)?, line.number(y, Limit::Coordinates)?);
    Ok(Some(Placement::At(corner, line.number)))
}
