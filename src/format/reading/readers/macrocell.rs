//! Macrocell (`.mc`), as Golly's help page "File Formats" describes it: a quadtree, one node a line.

use crate::format::error::ReadError;
use crate::format::macrocell::MIDDLE;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Placement, Stated};
use crate::life::{Limit, Quad};

/// No tree within the coordinate limit needs to be deeper, however much it is padded.
const DEEPEST: usize = 1024;

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut lines = lines.skip_while(|line| line.after("[M2]").is_none());
    let mut last = lines.next().ok_or(ReadError::NotAPattern)?;
    let mut nodes_to_come = promised_nodes(last).unwrap_or(0);
    let mut stated = Stated::default();
    let mut has_frames = false;
    let mut prose = None::<Line>;
    for line in lines.filter(|line| !line.text.is_empty()) {
        let has_nodes = cells.first_line().is_some();
        if !has_nodes {
            if let Some(rule) = line.after("#R ") {
                stated.add_rule(rule, line);
                continue;
            }
            if stated.add_unspaced_rule(line) {
                continue;
            }
        }
        if let Some(generation) = generation_in(line) {
            stated.set_generation(generation, line)?;
        } else if line.after("#FRAME").is_some() {
            has_frames = true;
        } else if let Some(note) = line.text.strip_prefix('#') {
            stated.add_tagged(note);
        } else if line.text.starts_with(|c: char| c.is_ascii_digit() || ".*$".contains(c)) {
            if let Some(prose) = prose {
                return Err(prose.fault("expected a node, or a line that starts with #"));
            }
            let square = node(line, &mut cells)?;
            cells.add_square(square, line)?;
            nodes_to_come = nodes_to_come.saturating_sub(1);
            last = line;
        } else {
            prose.get_or_insert(line);
        }
    }
    if nodes_to_come > 0 {
        return Err(last.fault("the file seems to be cut short: it has fewer nodes than its first line says"));
    }
    // Golly's timeline has a tree for each frame. Any other whole file is one tree.
    if cells.unused_squares() > 0 && !has_frames {
        return Err(last.fault("the file seems to be cut short: its last node does not reach all the others"));
    }
    stated.placement = Placement::At(MIDDLE, last.number);
    Ok(Parsed { cells, stated })
}

/// Without a space, `#G` may as well start a comment.
fn generation_in(line: Line<'_>) -> Option<&str> {
    line.after("#G ").or(line.after("#G").filter(|rest| rest.parse::<f64>().is_ok()))
}

/// The count in a first line that Petri wrote.
fn promised_nodes(line: Line<'_>) -> Option<usize> {
    line.after("[M2] (petri")?.split_once("nodes: ")?.1.strip_suffix(')')?.parse().ok()
}

fn node(line: Line<'_>, cells: &mut Cells) -> Result<Quad, ReadError> {
    if line.text.starts_with(['.', '*', '$']) {
        let mut rows = [0; 8];
        let mut x = 0;
        let mut y = 0;
        for character in line.text.chars() {
            match character {
                '$' => {
                    x = 0;
                    y += 1;
                }
                '.' => x += 1,
                '*' if x < 8 && y < 8 => {
                    rows[y] |= 1 << x;
                    x += 1;
                }
                _ => return Err(line.fault("a leaf is at most 8 rows of 8 cells, made of . * and $")),
            }
        }
        return Ok(Quad::Bits(rows));
    }
    let numbers: Option<Vec<usize>> =
        line.text.split_whitespace().take(6).map(|word| word.parse().ok()).collect();
    match *numbers.unwrap_or_default() {
        [1, a, b, c, d] => {
            let mut state = |state: usize| cells.state(state, line);
            Ok(Quad::States([state(a)?, state(b)?, state(c)?, state(d)?]))
        }
        [level @ 2..=DEEPEST, a, b, c, d] => Ok(Quad::Join(level as u32, [a, b, c, d])),
        [level, _, _, _, _] if level > DEEPEST => Err(line.over(Limit::Coordinates)),
        _ => Err(line.fault("expected a level and four node numbers")),
    }
}
