//! Extended RLE.

use std::io::{self, Write};

use super::notes::{write_info, write_table};
use crate::format::pattern::Pattern;
use crate::life::{Edges, Grid, Point, Rect};

const LINE_LENGTH: usize = 70;

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let grid = &pattern.grid;
    let origin = grid.edges().golly_origin();
    let bounds = grid.bounds();
    let corner = bounds.map_or(origin, Rect::min);
    // Golly looks for this line only at the very top.
    if corner != origin || grid.edges() != Edges::PLANE || grid.generation() > 0 {
        let generation =
            if grid.generation() > 0 { format!(" Gen={}", grid.generation()) } else { String::new() };
        writeln!(out, "#CXRLE Pos={},{}{generation}", corner.x - origin.x, corner.y - origin.y)?;
    }
    write_info(&pattern.info, ["#N", "#O", "#C"], out)?;
    write_cells(grid, bounds, out)?;
    write_table(grid.rule(), "", out)
}

/// Writes the header and the runs. All the cells must be in the `frame`, which may have an empty border.
pub fn write_cells(grid: &Grid, frame: Option<Rect>, out: &mut impl Write) -> io::Result<()> {
    let corner = frame.map_or_else(Point::default, Rect::min);
    let width = frame.map_or(0, Rect::width);
    let height = frame.map_or(0, Rect::height);
    writeln!(out, "x = {width}, y = {height}, rule = {}", grid.rule_string())?;

    let mut writer = RunWriter { out, line: Vec::new() };
    let two_state = !grid.rule().has_many_states();
    let mut at = corner;
    for run in grid.runs_in(Rect::EVERYTHING) {
        if run.start.y > at.y {
            writer.put(run.start.y.abs_diff(at.y), b"$")?;
            at = Point::new(corner.x, run.start.y);
        }
        writer.put(run.start.x.abs_diff(at.x), if two_state { b"b" } else { b"." })?;
        let letter = b'A' + (run.state - 1) % 24;
        if two_state {
            writer.put(run.length, b"o")?;
        } else if run.state <= 24 {
            writer.put(run.length, &[letter])?;
        } else {
            // A prefix from `p` on adds 24 states for each letter.
            writer.put(run.length, &[b'o' + (run.state - 1) / 24, letter])?;
        }
        at.x = run.start.x + run.length as i64;
    }
    writer.put(1, b"!")?;
    writer.end_line(writer.line.len())
}

/// Writes runs in lines that break only between them.
struct RunWriter<'a, W> {
    out: &'a mut W,
    line: Vec<u8>,
}

impl<W: Write> RunWriter<'_, W> {
    fn put(&mut self, count: u64, letters: &[u8]) -> io::Result<()> {
        let before = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + count as u8),
            _ => write!(self.line, "{count}")?,
        }
        self.line.extend_from_slice(letters);
        if self.line.len() > LINE_LENGTH { self.end_line(before) } else { Ok(()) }
    }

    fn end_line(&mut self, length: usize) -> io::Result<()> {
        self.out.write_all(self.line.drain(..length).as_slice())?;
        self.out.write_all(b"\n")
    }
}
