//! Plaintext: `!` comments, then rows of `.` and `O`.

use std::io::Write;

use super::notes::write_info;
use crate::format::error::WriteError;
use crate::format::limits::MAX_INPUT_BYTES;
use crate::format::pattern::Pattern;
use crate::life::Rect;

pub fn write(pattern: &Pattern, out: &mut impl Write) -> Result<(), WriteError> {
    let bounds = pattern.grid.bounds().unwrap_or(Rect::at((0, 0), 1, 1));
    if bounds.area() + u128::from(bounds.height()) > MAX_INPUT_BYTES.into() {
        return Err(WriteError::TooWide);
    }
    // The format has no position, so labels count from its first row and column.
    let info = pattern.info.counted_from(pattern.grid.edges().golly_origin(), bounds.min());
    write_info(&info, ["!Name:", "!Author:", "!"], out)?;
    let living = pattern.grid.living();
    let mut runs = living.runs_in(bounds).peekable();
    for y in bounds.min().y..=bounds.max().y {
        let mut row = vec![b'.'; bounds.width() as usize];
        while let Some(run) = runs.next_if(|run| run.start.y == y) {
            row[(run.start.x - bounds.min().x) as usize..][..run.length as usize].fill(b'O');
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
