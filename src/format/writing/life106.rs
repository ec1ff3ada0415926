//! Life 1.06: one cell a line.

use std::io::{self, Write};

use crate::format::pattern::Pattern;
use crate::life::Rect;

pub fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let origin = pattern.grid.edges().golly_origin();
    writeln!(out, "#Life 1.06")?;
    for (cell, _) in pattern.grid.living().cells_in(Rect::EVERYTHING) {
        writeln!(out, "{} {}", cell.x - origin.x, cell.y - origin.y)?;
    }
    Ok(())
}
