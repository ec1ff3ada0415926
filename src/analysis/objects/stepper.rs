//! Computes the next generation of a shape, under any rule.

use std::sync::OnceLock;

use super::shape::{COLUMN, Cell, Cluster, Key, ROW, Shape, cells_of, state_of, without_state};
use crate::life::{Block, Edges, Grid, Lattice, OneCellRule, Orientation, Point, Rule, tick};

/// Stepping a shape as a grid costs as much as stepping this many cells in a list, however small it is.
const COST_OF_A_GRID: usize = 500;

/// A rule, ready to step shapes from some generation.
pub(in crate::analysis) struct Stepper {
    rule: Rule,
    /// 0 or 1, as that generation is even or odd.
    parity: u128,
    method: Method,
    symmetries: OnceLock<Vec<Orientation>>,
}

/// Each pair is for an even and for an odd number of steps so far.
enum Method {
    /// Whether the centre of each block is alive next.
    TwoStates(Box<[[bool; 512]; 2]>),
    ManyStates(Box<[OneCellRule; 2]>),
    /// A cell sees beyond the eight around it, so an engine does the work.
    AsGrid,
}

impl Stepper {
    pub fn new(rule: &Rule, generation: u128) -> Self {
        let parity = generation % 2;
        let method = match rule.for_one_cell(parity).zip(rule.for_one_cell(parity ^ 1)) {
            None => Method::AsGrid,
            Some(pair) if rule.has_many_states() => Method::ManyStates(Box::new(pair.into())),
            Some(pair) => {
                let table =
                    |rule: OneCellRule| std::array::from_fn(|block| rule.is_alive_next(block as Block));
                Method::TwoStates(Box::new([table(pair.0), table(pair.1)]))
            }
        };
        Self { rule: *rule, parity, method, symmetries: OnceLock::new() }
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether a shape that has had so many steps is shown as it is at generation 0, and not inverted from that.
    pub(super) fn is_as_at_the_start(&self, steps: usize) -> bool {
        !self.rule.alternates() || (self.parity + steps as u128).is_multiple_of(2)
    }

    /// These cells as a cluster that can be stepped.
    pub(super) fn cluster_of(&self, cells: impl IntoIterator<Item = Cell>) -> Option<Cluster> {
        let mut cluster = Cluster::of(cells)?;
        self.align(&mut cluster);
        Some(cluster)
    }

    /// A shape is stepped as if its origin were cell (0, 0), so the two must be alike. Triangles point two ways.
    pub(super) fn align(&self, cluster: &mut Cluster) {
        if !self.rule.is_same_after_moving(cluster.origin.x, cluster.origin.y) {
            cluster.move_origin_left();
        }
    }

    /// What one step of a shape costs, in cells.
    pub(super) fn cost(&self, shape: &Shape) -> usize {
        match self.method {
            Method::AsGrid => shape.len() + COST_OF_A_GRID + (self.rule.reach() as usize).pow(2),
            _ => shape.len(),
        }
    }

    /// The next generation of a shape that has had `steps` already.
    pub(super) fn next(&self, shape: &Shape, steps: usize) -> Shape {
        match &self.method {
            Method::TwoStates(tables) => {
                let table = &tables[steps % 2];
                map_blocks::<1>(shape, |[above, level, below]| table[above << 6 | level << 3 | below].into())
            }
            Method::ManyStates(rules) => {
                map_blocks::<8>(shape, |rows| rules[steps % 2].next(nine_states(rows)))
            }
            Method::AsGrid => {
                let mut grid =
                    Grid::new(self.rule, Edges::PLANE).with_generation(self.parity + steps as u128);
                grid.set_cells(shape.cells());
                Shape::of(cells_of(&tick(&grid)))
            }
        }
    }

    /// The least and the greatest isotropic rule under which these phases follow each other, if there are such rules.
    pub fn isotropic_range(&self, phases: &[Shape]) -> Option<[Rule; 2]> {
        let mut range = self.rule.isotropic_range()?;
        for (steps, phase) in (0..).zip(phases) {
            map_blocks::<8>(phase, |rows| {
                range.require(nine_states(rows), self.parity + steps);
                0
            });
        }
        Some(range.ends())
    }

    /// The orientations under which the rule is the same.
    pub(super) fn symmetries(&self) -> &[Orientation] {
        self.symmetries.get_or_init(|| {
            let mut orientations = Orientation::all(Lattice::of(&self.rule));
            orientations
                .retain(|orientation| self.rule.is_same_when_turned(|place: Point| orientation.apply(place)));
            orientations
        })
    }
}

/// Three rows of three states, a byte each, in reading order.
fn nine_states(rows: [usize; 3]) -> [u8; 9] {
    std::array::from_fn(|place| (rows[place / 3] >> (8 * (2 - place % 3))) as u8)
}

/// Gives each place in or beside a shape the state that `next_state` makes of the three rows around it.
///
/// A row has three states of `BITS` bits each, with the leftmost highest.
fn map_blocks<const BITS: u32>(shape: &Shape, mut next_state: impl FnMut([usize; 3]) -> u8) -> Shape {
    let mut rows = rows_of_three::<BITS>(shape);
    let end = rows.len();
    rows.push((Key::MAX - ROW, 0));
    let mut next = Vec::with_capacity(shape.len() + 8);
    // Three cursors go through the rows: as the row above a place, as its own, and as the row below it.
    let mut cursors = [0; 3];
    while cursors[0] < end {
        let places = [rows[cursors[0]].0 + ROW, rows[cursors[1]].0, rows[cursors[2]].0 - ROW];
        let place = places[0].min(places[1]).min(places[2]);
        let mut block = [0; 3];
        for side in 0..3 {
            let is_here = places[side] == place;
            block[side] = if is_here { rows[cursors[side]].1 } else { 0 };
            cursors[side] += usize::from(is_here);
        }
        let state = next_state(block);
        // A branch on the state would often be mispredicted.
        next.push(place + Key::from(state));
        next.truncate(next.len() - usize::from(state == 0));
    }
    Shape(next)
}

/// Each place that has a cell on it or to one side, with the three states there, in reading order.
fn rows_of_three<const BITS: u32>(shape: &Shape) -> Vec<(Key, usize)> {
    let mut rows = vec![(0, 0); 3 * shape.len() + 1];
    let mut count = 0;
    let mut last_place = shape.0.first().map_or(0, |&first| without_state(first) - ROW);
    for &key in &shape.0 {
        let place = without_state(key);
        let state = usize::from(state_of(key));
        // A cell one or two columns after the last shares two places with it, or one.
        let shared = 3 - ((place - last_place) / COLUMN).min(3) as usize;
        for (side, (at, row)) in (0..3).zip(&mut rows[count - shared..]) {
            *at = place + (i64::from(side) - 1) * COLUMN;
            *row |= state << (side * BITS);
        }
        count += 3 - shared;
        last_place = place;
    }
    rows.truncate(count);
    rows
}
