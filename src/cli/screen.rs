//! A grid as lines of text that fit a terminal, two cells to a character.

use crate::life::{Grid, Point, Rect};

/// Draws `area` in at most `columns` by `rows` characters, shrinking it by halves until it fits.
/// Returns the lines, and the number of cells along one side of a dot.
pub(super) fn draw(grid: &Grid, area: Rect, columns: u16, rows: u16) -> (Vec<String>, u64) {
    let framed = grid.edges().board() == Some(area) && columns > 2 && rows > 2;
    let [columns, rows] = [columns, rows].map(|room| i64::from(room.max(2)) - 2 * i64::from(framed));
    let fits = |scale: &u32| {
        let blocks = |at: fn(Point) -> i64| (at(area.max()) >> scale).abs_diff(at(area.min()) >> scale) + 1;
        blocks(|cell| cell.x) <= columns as u64 && blocks(|cell| cell.y) <= 2 * rows as u64
    };
    let scale = (0..62).find(fits).unwrap_or(62);
    let density = grid.density(area, scale);
    let draw_line = |pair: &[u8]| -> String {
        let lit = |index: usize| usize::from(pair.get(index).is_some_and(|&shade| shade > 0));
        (0..density.columns).map(|x| [' ', '▀', '▄', '█'][lit(x) + 2 * lit(x + density.columns)]).collect()
    };
    let mut lines: Vec<String> = density.shades.chunks(2 * density.columns).map(draw_line).collect();
    if framed {
        let wall = grid.edges().resolve(Point::new(-1, 0)).is_none();
        let (across, down) = if wall { ("─", "│") } else { ("╌", "╎") };
        let across = across.repeat(density.columns);
        lines = lines.iter().map(|line| format!("{down}{line}{down}")).collect();
        lines.insert(0, format!("┌{across}┐"));
        lines.push(format!("└{across}┘"));
    }
    (lines, 1 << scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_framed_with_two_rows_to_a_line() {
        let mut grid = Grid::board(3, 3).unwrap();
        grid.make_alive([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let (lines, _) = draw(&grid, grid.edges().area(), 80, 24);
        assert_eq!(lines, ["┌───┐", "│ ▀▄│", "│▀▀▀│", "└───┘"]);
    }

    #[test]
    fn a_large_pattern_shrinks_to_fit_and_keeps_lone_cells() {
        let grid = Grid::from_cells([(-1_000_000, 0), (1_000_000, 999_999)]);
        let (lines, _) = draw(&grid, grid.bounds().unwrap(), 40, 10);
        assert!(lines.len() <= 10 && lines.iter().all(|line| line.chars().count() <= 40));
        assert_eq!(lines.concat().replace(' ', "").chars().count(), 2);
    }
}
