//! Macrocell: a quadtree, one node a line.

use std::io::Write;

use super::notes::{write_info, write_table};
use crate::format::error::WriteError;
use crate::format::macrocell::{MIDDLE, TABLE_PREFIX};
use crate::format::pattern::Pattern;
use crate::life::{Edges, Limit, Quad};

pub fn write(pattern: &Pattern, out: &mut impl Write) -> Result<(), WriteError> {
    let grid = &pattern.grid;
    let origin = grid.edges().golly_origin();
    let centred = grid.with_edges(Edges::PLANE).translated(-origin.x - MIDDLE.x, -origin.y - MIDDLE.y);
    if centred.population() < grid.population() {
        return Err(Limit::Coordinates.into());
    }
    let quads = centred.quads();
    // The count shows where a file is cut short, even if what is left is a whole tree.
    writeln!(out, "[M2] (petri {}, nodes: {})", env!("CARGO_PKG_VERSION"), quads.len())?;
    writeln!(out, "#R {}", grid.rule_string())?;
    if grid.generation() > 0 {
        writeln!(out, "#G {}", grid.generation())?;
    }
    write_info(&pattern.info, ["#N", "#O", "#C"], out)?;
    write_table(grid.rule(), TABLE_PREFIX, out)?;
    for quad in quads {
        match quad {
            Quad::States([a, b, c, d]) => writeln!(out, "1 {a} {b} {c} {d}")?,
            Quad::Join(level, [a, b, c, d]) => writeln!(out, "{level} {a} {b} {c} {d}")?,
            Quad::Bits(rows) => out.write_all(&leaf_line(rows))?,
        }
    }
    Ok(())
}

/// A leaf of 8 by 8 cells, without the dead cells at the end of each row or the empty rows at its end.
fn leaf_line(rows: [u8; 8]) -> Vec<u8> {
    let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let mut line = Vec::with_capacity(height * 9 + 1);
    for &row in &rows[..height] {
        let width = 8 - row.leading_zeros();
        line.extend((0..width).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
        line.push(b'$');
    }
    line.push(b'\n');
    line
}
