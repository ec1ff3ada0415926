//! The form in which every table runs, and the `@TREE` section, which spells it out.

use std::sync::OnceLock;

use super::sections::{Fault, Lines, Setting};
use crate::life::rule::neighbourhood::Neighbourhood;

/// Each node looks at one cell, and has an entry for each of its states. An entry is where the next node starts, or
/// after the last cell the new state.
pub(in crate::life) struct DecisionTree {
    pub states: u16,
    /// The cells in the order in which they are looked at, each as its place among nine in reading order.
    pub places: Vec<usize>,
    pub entries: Vec<u32>,
    pub root: u32,
    flat: OnceLock<Vec<u8>>,
}

/// The next state for each five states of four bits. From the lowest they are west, north, centre, south and east.
pub(in crate::life) type FlatTable = [u8; 1 << 20];

impl DecisionTree {
    pub(super) fn new(states: u16, places: Vec<usize>, entries: Vec<u32>, root: u32) -> Self {
        Self { states, places, entries, root, flat: OnceLock::new() }
    }

    fn fits_a_flat_table(&self) -> bool {
        self.states <= 16 && self.places.len() <= 5
    }

    /// The whole rule as one look-up, if it is small enough.
    pub fn flat(&self) -> Option<&FlatTable> {
        if !self.fits_a_flat_table() {
            return None;
        }
        let build = || {
            let mut table = vec![0; size_of::<FlatTable>()];
            let states = usize::from(self.states);
            for case in 0..states.pow(5) {
                let five @ [west, north, centre, south, east] =
                    [0, 1, 2, 3, 4].map(|place| (case / states.pow(place) % states) as u8);
                let index = five.iter().rev().fold(0, |index, &state| index << 4 | usize::from(state));
                table[index] = self.next([0, north, 0, west, centre, east, 0, south, 0]);
            }
            table
        };
        self.flat.get_or_init(build).first_chunk()
    }

    /// The next state of the centre of nine cells, which are in reading order.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        let follow = |node: u32, &place: &usize| self.entries[node as usize + usize::from(cells[place])];
        self.places.iter().fold(self.root, follow) as u8
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + if self.fits_a_flat_table() { size_of::<FlatTable>() } else { 0 }
    }
}

/// What a `@TREE` or `@TABLE` section compiles to.
pub(super) struct Compiled {
    pub tree: DecisionTree,
    pub neighbourhood: Neighbourhood,
}

/// `start` is the number of the heading's line.
pub(super) fn read(lines: &Lines<'_>, start: usize) -> Result<Compiled, Fault> {
    let setting = |wanted: &str| {
        for &(line, text) in lines {
            if let Some((key, value)) = text.split_once('=')
                && key.trim() == wanted
            {
                return Ok(Setting { value: value.trim().parse::<usize>().unwrap_or(0), line });
            }
        }
        Err(Fault::At(start, format!("the tree does not give {wanted}")))
    };
    let Setting { value: states, line } = setting("num_states")?;
    if !(2..=256).contains(&states) {
        return Err(Fault::At(line, "num_states is from 2 to 256".into()));
    }
    let neighbours = setting("num_neighbors")?;
    let neighbourhood = match neighbours.value {
        4 => Neighbourhood::VonNeumann,
        8 => Neighbourhood::Moore,
        _ => return Err(Fault::At(neighbours.line, "num_neighbors is 4 or 8".into())),
    };
    let places = if neighbourhood == Neighbourhood::Moore {
        vec![0, 2, 6, 8, 1, 3, 5, 7, 4]
    } else {
        vec![1, 3, 5, 7, 4]
    };
    let mut entries = Vec::new();
    let mut depths = Vec::new();
    for &(line, text) in lines.iter().filter(|(_, line)| !line.contains('=')) {
        let numbers: Option<Vec<usize>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
        let Some([depth @ 1..=9, children @ ..]) =
            numbers.as_deref().filter(|numbers| numbers.len() == states + 1)
        else {
            return Err(Fault::At(line, format!("expected a depth and {states} numbers")));
        };
        for &child in children {
            if *depth == 1 {
                if child >= states {
                    return Err(Fault::At(line, format!("there is no state {child}")));
                }
                entries.push(child as u32);
            } else {
                let below = depth - 1;
                if depths.get(child) != Some(&below) {
                    return Err(Fault::At(
                        line,
                        format!("node {child} is not an earlier one of depth {below}"),
                    ));
                }
                entries.push((child * states) as u32);
            }
        }
        depths.push(*depth);
    }
    let Setting { value: claimed, line } = setting("num_nodes")?;
    if claimed != depths.len() {
        return Err(Fault::At(line, format!("num_nodes is {claimed}, but there are {}", depths.len())));
    }
    if depths.last() != Some(&places.len()) {
        let last = lines.last().map_or(start, |&(number, _)| number);
        return Err(Fault::At(last, format!("the last node must have depth {}", places.len())));
    }
    let root = (entries.len() - states) as u32;
    Ok(Compiled { tree: DecisionTree::new(states as u16, places, entries, root), neighbourhood })
}
