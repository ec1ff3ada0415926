//! A grid as lines of text that fit a terminal, two cells to a character.

use crate::life::{Grid, Point, Rect};

/// A drawing of a grid.
pub(super) struct Drawing {
    pub lines: Vec<String>,
    /// The number of cells along one side of a dot.
    pub cells_per_dot: u64,
}

/// Draws `area` in at most `columns` by `rows` characters, shrinking it by halves until it fits.
pub(super) fn draw(grid: &Grid, area: Rect, columns: u16, rows: u16) -> Drawing {
    let framed = grid.edges().board() == Some(area) && columns > 2 && rows > 2;
    let frame = if framed { 2 } else { 0 };
    let columns = u64::from(columns.max(2)) - frame;
    let rows = u64::from(rows.max(2)) - frame;
    let fits = |scale: &u32| {
        let dots = |first: i64, last: i64| (last >> scale).abs_diff(first >> scale) + 1;
        dots(area.min().x, area.max().x) <= columns && dots(area.min().y, area.max().y) <= 2 * rows
    };
    let scale = (0..62).find(fits).unwrap_or(62);
    let density = grid.density(area, scale);
    let draw_line = |two_rows: &[u8]| -> String {
        let is_lit = |index: usize| two_rows.get(index).is_some_and(|&shade| shade > 0);
        (0..density.columns).map(|x| half_blocks(is_lit(x), is_lit(x + density.columns))).collect()
    };
    let mut lines: Vec<String> = density.shades.chunks(2 * density.columns).map(draw_line).collect();
    if framed {
        let has_walls = grid.edges().resolve(Point::new(-1, 0)).is_none();
        let across = if has_walls { "─" } else { "╌" }.repeat(density.columns);
        let down = if has_walls { "│" } else { "╎" };
        lines = lines.iter().map(|line| format!("{down}{line}{down}")).collect();
        lines.insert(0, format!("┌{across}┐"));
        lines.push(format!("└{across}┘"));
    }
    Drawing { lines, cells_per_dot: 1 << scale }
}

fn half_blocks(upper: bool, lower: bool) -> char {
    match (upper, lower) {
        (false, false) => ' ',
        (true, false) => '▀',
        (false, true) => '▄',
        (true, true) => '█',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_framed_with_two_rows_to_a_line() {
        let mut grid = Grid::board(3, 3).unwrap();
        grid.make_alive([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let lines = draw(&grid, grid.edges().area(), 80, 24).lines;
        assert_eq!(lines, ["┌───┐", "│ ▀▄│", "│▀▀▀│", "└───┘"]);
    }

    #[test]
    fn a_large_pattern_shrinks_to_fit_and_keeps_lone_cells() {
        let grid = Grid::from_cells([(-1_000_000, 0), (1_000_000, 999_999)]);
        let lines = draw(&grid, grid.bounds().unwrap(), 40, 10).lines;
        assert!(lines.len() <= 10 && lines.iter().all(|line| line.chars().count() <= 40));
        assert_eq!(lines.concat().replace(' ', "").chars().count(), 2);
    }
}
