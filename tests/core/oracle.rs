//! The rules, cell by cell, sharing no logic with the engines or with `Edges::resolve`.

use std::collections::{BTreeMap, BTreeSet};

use petri::{EdgePair, Edges, Grid, Point, Rect, Topology};

/// A rule as plain data.
#[derive(Clone, Debug)]
pub struct PlainRule {
    /// For each 3x3 block, north-west being the highest bit, whether the centre is alive next.
    pub table: Vec<bool>,
    pub states: u16,
}

impl PlainRule {
    pub fn from_counts(birth: u16, survival: u16, neighbours: usize, states: u16) -> Self {
        let entry = |block: usize| {
            let counts = if block & 16 == 0 { birth } else { survival };
            counts >> (block & neighbours).count_ones() & 1 == 1
        };
        Self { table: (0..512).map(entry).collect(), states }
    }

    pub fn life() -> Self {
        Self::from_counts(1 << 3, 1 << 2 | 1 << 3, 0b111_101_111, 2)
    }

    /// The rule as a MAP string.
    pub fn spelling(&self) -> String {
        let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let value = |bits: &[bool]| {
            (0..6).fold(0, |value, bit| value * 2 + usize::from(bits.get(bit) == Some(&true)))
        };
        let map: String = self.table.chunks(6).map(|bits| char::from(digits[value(bits)])).collect();
        format!("MAP{map}/{}", self.states)
    }

    pub fn is_inverted(&self, generation: u128) -> bool {
        self.table[0] && (self.table[511] || generation % 2 == 1)
    }
}

pub type Cells = BTreeMap<Point, u8>;

pub fn cells(grid: &Grid) -> Cells {
    grid.cells_in(Rect::EVERYTHING).collect()
}

/// The cell seen at a position at most one step off the board.
pub fn seen_at(edges: Edges, mut x: i64, mut y: i64) -> Option<Point> {
    let width = edges.width().map(i64::from);
    let height = edges.height().map(i64::from);
    let beyond =
        |at: i64, side: Option<i64>| side.map_or(0, |side| i64::from(at >= side) - i64::from(at < 0));
    let across = beyond(x, width);
    let down = beyond(y, height);
    let w = width.unwrap_or(0);
    let h = height.unwrap_or(0);
    if across == 0 && down == 0 {
        return Some(Point::new(x, y));
    }
    match edges.topology() {
        Topology::Box => return None,
        Topology::ShiftedTorus { edges: EdgePair::TopAndBottom, shift } => x += down * i64::from(shift),
        Topology::ShiftedTorus { shift, .. } => y += across * i64::from(shift),
        Topology::KleinBottle { twisted: EdgePair::TopAndBottom, shifted } if down != 0 => {
            x = w - 1 - x - i64::from(shifted);
        }
        Topology::KleinBottle { twisted: EdgePair::LeftAndRight, shifted } if across != 0 => {
            y = h - 1 - y - i64::from(shifted);
        }
        Topology::CrossSurface => {
            if down != 0 {
                x = w - 1 - x;
            }
            if across != 0 {
                y = h - 1 - y;
            }
        }
        Topology::Sphere => {
            x = x.clamp(0, w - 1);
            y = y.clamp(0, h - 1);
            if across == 0 || down == 0 {
                std::mem::swap(&mut x, &mut y);
            }
        }
        _ => {}
    }
    Some(Point::new(width.map_or(x, |w| x.rem_euclid(w)), height.map_or(y, |h| y.rem_euclid(h))))
}

fn step(cells: &Cells, rule: &PlainRule, edges: Edges, generation: u128) -> Cells {
    let block_around =
        |cell: Point| (0..9).map(move |place| seen_at(edges, cell.x + place % 3 - 1, cell.y + place / 3 - 1));
    let candidates: BTreeSet<Point> = match edges.board() {
        Some(board) if board.area() < 1000 => board.points().collect(),
        _ => cells.keys().flat_map(|&cell| block_around(cell).flatten()).collect(),
    };
    let next_state = |cell: Point| {
        let is_alive = |cell: Option<Point>| {
            cell.is_some_and(|cell| cells.get(&cell) == Some(&1)) != rule.is_inverted(generation)
        };
        let block = block_around(cell).fold(0, |block, cell| block * 2 + usize::from(is_alive(cell)));
        match (cells.get(&cell).copied().unwrap_or(0), rule.table[block] != rule.is_inverted(generation + 1))
        {
            (0 | 1, true) => 1,
            (0, false) => 0,
            (state, _) => ((u16::from(state) + 1) % rule.states) as u8,
        }
    };
    candidates.into_iter().map(|cell| (cell, next_state(cell))).filter(|&(_, state)| state != 0).collect()
}

/// The cells of `grid` after some generations, in each of which nine states in reading order give the next.
pub fn advance_by(grid: &Grid, generations: u128, next: impl Fn([u8; 9]) -> u8) -> Cells {
    let around = |cell: Point| -> [Option<Point>; 9] {
        std::array::from_fn(|at| {
            seen_at(grid.edges(), cell.x + at as i64 % 3 - 1, cell.y + at as i64 / 3 - 1)
        })
    };
    (0..generations).fold(cells(grid), |cells, _| {
        let candidates: BTreeSet<Point> = cells.keys().flat_map(|&cell| around(cell)).flatten().collect();
        let state = |cell: Option<Point>| cell.and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
        candidates
            .into_iter()
            .map(|cell| (cell, next(around(cell).map(state))))
            .filter(|cell| cell.1 != 0)
            .collect()
    })
}

/// The cells of `grid` after some generations of `rule`.
pub fn advance(grid: &Grid, rule: &PlainRule, generations: u128) -> Cells {
    (0..generations)
        .fold(cells(grid), |cells, done| step(&cells, rule, grid.edges(), grid.generation() + done))
}
