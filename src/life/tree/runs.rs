//! Lists cells in reading order, skipping empty space of any size.

use super::node::{LEAF_LEVEL, occupied, planes, state_at};
use super::value::{Square, Tree};
use crate::life::geometry::{Point, Rect};

/// Adjacent cells of one row that have the same state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The leftmost cell.
    pub start: Point,
    /// The number of cells.
    pub length: u64,
    /// Their state, which is never 0.
    pub state: u8,
}

impl Tree {
    pub fn runs(&self, area: Rect) -> impl Iterator<Item = Run> {
        self.leaf_strips(area).flat_map(move |strip| {
            let top = strip[0].corner.y;
            (top.max(area.min().y)..=(top + 63).min(area.max().y))
                .flat_map(move |y| row_runs(&strip, y, area))
        })
    }

    /// The rows of leaves that have cells in `area`, from the top, each from the left.
    fn leaf_strips(&self, area: Rect) -> impl Iterator<Item = Vec<Square<'_>>> {
        let mut pending = vec![vec![self.square()]];
        std::iter::from_fn(move || {
            loop {
                let mut strip = pending.pop()?;
                strip.retain(|square| square.bounds_within(area).is_some());
                let Some(first) = strip.first() else { continue };
                if first.level == LEAF_LEVEL {
                    return Some(strip);
                }
                let row_of_quarters = |west: usize| {
                    strip.iter().flat_map(|square| square.quarters().into_iter().skip(west).take(2)).collect()
                };
                // The northern row goes on the stack last, so that it is taken first.
                pending.push(row_of_quarters(2));
                pending.push(row_of_quarters(0));
            }
        })
    }
}

fn row_runs(strip: &[Square<'_>], y: i64, area: Rect) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    let row = y as usize & 63;
    for leaf in strip {
        let planes = planes(leaf.link);
        let left = leaf.corner.x;
        let first = area.min().x.saturating_sub(left).max(0);
        let last = area.max().x.saturating_sub(left).min(63);
        let mut cells = occupied(planes, row) & u64::MAX << first & u64::MAX >> (63 - last);
        while cells != 0 {
            let column = cells.trailing_zeros();
            let length = if planes.len() == 1 { (cells >> column).trailing_ones() } else { 1 };
            cells &= u64::MAX.unbounded_shl(column + length);
            let start = Point::new(left + i64::from(column), y);
            let state = state_at(planes, column, row);
            match runs.last_mut() {
                Some(run) if run.state == state && run.start.x + run.length as i64 == start.x => {
                    run.length += u64::from(length);
                }
                _ => runs.push(Run { start, length: length.into(), state }),
            }
        }
    }
    runs
}
