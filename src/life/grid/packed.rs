//! A grid's cells as bytes. Saved boards hold this format, so a change to it needs a new version.
//!
//! The first byte is the version, 1, and the last is 255. Between them is a record for each distinct square
//! of the tree that has cells. Records are numbered from 1.
//!
//! | First byte | Square | What follows |
//! |---|---|---|
//! | 1 to 9 | 64x64 cells | That many planes: 64 rows each, from the top, as little-endian `u64`. |
//! | 0 | Four squares of one size | Their numbers in reading order, as unsigned LEB128; 0 is an empty one. |
//!
//! Bit 0 of a row is its leftmost cell. The first plane marks the live cells. The others hold state - 1 of
//! the dying cells, lowest bit first, and the last plane is never blank.
//!
//! The last record is the root: the smallest square centred on the origin, with a side from 2^7 to 2^63,
//! that holds every cell. An empty grid has no records. Records are in the order in which a depth-first walk
//! from the root, taking quarters in reading order, first finishes a square with those cells. So equal cells
//! give equal bytes, and any other spelling of them is refused.

use rustc_hash::FxHashMap;

use super::value::Grid;
use crate::life::tree::{
    Content, LEAF_LEVEL, Link, MAX_LEVEL, MAX_PLANES, Node, Plane, Tree, identity, is_shared,
};

const VERSION: u8 = 1;
const BRANCH: u8 = 0;
const END: u8 = 255;

impl Grid {
    /// The cells, without the rule, edges and generation. The cost follows the number of distinct nodes.
    pub(crate) fn packed_cells(&self) -> Vec<u8> {
        let mut packer = Packer { bytes: vec![VERSION], ..Packer::default() };
        packer.number_of(&self.tree.root);
        packer.bytes.push(END);
        packer.bytes
    }

    /// This grid with other cells. `None` if the bytes are malformed, or have a state that the rule lacks or
    /// a cell that is off the board.
    pub(crate) fn with_packed_cells(&self, bytes: &[u8]) -> Option<Self> {
        let mut records = bytes.strip_prefix(&[VERSION])?.strip_suffix(&[END])?;
        let mut squares: Vec<(Link, u32)> = Vec::new();
        while let Some(&kind) = records.split_off_first() {
            squares.push(match kind {
                BRANCH => read_branch(&mut records, &squares)?,
                planes => (read_leaf(&mut records, planes.into(), self.rule.states())?, LEAF_LEVEL),
            });
        }
        let grid = self.with_tree(match squares.pop() {
            None => Tree::default(),
            Some((_, LEAF_LEVEL)) => return None,
            Some((root, level)) => Tree::new(root, level),
        });
        // With these links gone, only the squares that the tree repeats count as shared.
        drop(squares);
        let is_on_board = grid.bounds().is_none_or(|bounds| self.edges.area().covers(bounds));
        // Packing again finds every record that is unused, repeated, blank or out of order.
        (is_on_board && grid.packed_cells() == bytes).then_some(grid)
    }
}

/// What makes a square distinct. The numbers of a branch's quarters also imply its size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Record<'a> {
    Leaf(&'a [Plane]),
    Branch([usize; 4]),
}

#[derive(Default)]
struct Packer<'a> {
    bytes: Vec<u8>,
    by_content: FxHashMap<Record<'a>, usize>,
    /// The numbers of shared nodes, so that each is walked once.
    by_identity: FxHashMap<usize, usize>,
}

impl<'a> Packer<'a> {
    /// Writes the square and its quarters, unless they have been written.
    fn number_of(&mut self, link: &'a Link) -> usize {
        let Some(node) = link else { return 0 };
        if let Some(&number) = self.by_identity.get(&identity(link)) {
            return number;
        }
        let record = match &node.content {
            Content::Leaf(planes) => Record::Leaf(planes),
            Content::Branch(quarters) => {
                Record::Branch(quarters.each_ref().map(|quarter| self.number_of(quarter)))
            }
        };
        let next = self.by_content.len() + 1;
        let number = *self.by_content.entry(record).or_insert(next);
        if number == next {
            self.write(record);
        }
        if is_shared(link) {
            self.by_identity.insert(identity(link), number);
        }
        number
    }

    fn write(&mut self, record: Record<'_>) {
        match record {
            Record::Leaf(planes) => {
                self.bytes.push(planes.len() as u8);
                for plane in planes {
                    self.bytes.extend_from_slice(plane.map(u64::to_le_bytes).as_flattened());
                }
            }
            Record::Branch(numbers) => {
                self.bytes.push(BRANCH);
                for mut number in numbers {
                    while number >= 0x80 {
                        self.bytes.push(number as u8 | 0x80);
                        number >>= 7;
                    }
                    self.bytes.push(number as u8);
                }
            }
        }
    }
}

fn read_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for shift in (0..usize::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// A branch and its level, given the squares before it and theirs.
fn read_branch(bytes: &mut &[u8], squares: &[(Link, u32)]) -> Option<(Link, u32)> {
    let mut quarters = <[Link; 4]>::default();
    let mut quarter_level = None;
    for quarter in &mut quarters {
        let Some(index) = read_number(bytes)?.checked_sub(1) else { continue };
        let (link, level) = squares.get(index)?;
        if *quarter_level.get_or_insert(*level) != *level {
            return None;
        }
        quarter.clone_from(link);
    }
    let level = quarter_level.filter(|&level| level < MAX_LEVEL)? + 1;
    Some((Node::branch(level, quarters), level))
}

fn read_leaf(bytes: &mut &[u8], count: usize, states: u16) -> Option<Link> {
    if count > MAX_PLANES {
        return None;
    }
    let rows = bytes.split_off(..count * size_of::<Plane>())?.as_chunks::<8>().0;
    let planes: Vec<Plane> =
        rows.as_chunks::<64>().0.iter().map(|plane| plane.map(u64::from_le_bytes)).collect();
    has_valid_states(&planes, states).then(|| Node::leaf(planes))
}

/// Whether each cell has one state, below `states`.
fn has_valid_states(planes: &[Plane], states: u16) -> bool {
    let [living, ages @ ..] = planes else { return false };
    let last_age = states - 2;
    (0..64).all(|row| {
        // Compares 64 ages with the last at once. A higher bit overrides what the lower ones gave.
        let mut dying = 0;
        let mut too_old = 0;
        for place in 0..MAX_PLANES - 1 {
            let digit = ages.get(place).map_or(0, |plane| plane[row]);
            too_old = if last_age >> place & 1 == 1 { too_old & digit } else { too_old | digit };
            dying |= digit;
        }
        too_old == 0 && dying & living[row] == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::geometry::{Point, Rect};
    use crate::life::rule::parse_with_edges;

    fn empty(world: &str) -> Grid {
        let (rule, edges) = parse_with_edges(world).unwrap();
        Grid::new(rule, edges)
    }

    fn random(world: &str, spread: i64, cells: usize, rng: &mut fastrand::Rng) -> Grid {
        let mut grid = empty(world).with_generation(rng.u128(..));
        let last_state = (grid.rule.states() - 1) as u8;
        let cell =
            |_| (Point::new(rng.i64(-spread..spread), rng.i64(-spread..spread)), rng.u8(1..=last_state));
        grid.set_cells((0..cells).map(cell));
        grid
    }

    fn assert_round_trip(grid: &Grid) {
        assert_eq!(grid.emptied().with_packed_cells(&grid.packed_cells()).as_ref(), Some(grid));
    }

    /// A full square of side 2^`level`, in which each level has one node.
    fn full(level: u32) -> Grid {
        let double = |link: Link, level| Node::branch(level, std::array::from_fn(|_| link.clone()));
        let root = (LEAF_LEVEL + 1..=level).fold(Node::leaf(vec![[u64::MAX; 64]]), double);
        Grid::default().with_tree(Tree::new(root, level))
    }

    /// A leaf's record, from the first row of each plane.
    fn leaf(first_rows: &[u8]) -> Vec<u8> {
        let planes = first_rows.iter().flat_map(|&row| [row].into_iter().chain([0; 511]));
        [first_rows.len() as u8].into_iter().chain(planes).collect()
    }

    fn packed(records: &[&[u8]]) -> Vec<u8> {
        [&[1], &*records.concat(), &[255]].concat()
    }

    #[test]
    fn the_bytes_of_a_sample_do_not_change() {
        let mut grid = empty("345/2/4");
        assert_eq!(grid.packed_cells(), [1, 255]);
        let cells = [((-64, -64), 1), ((0, 0), 1), ((1, 0), 2), ((2, 0), 3), ((64, 0), 1)];
        grid.set_cells(cells.map(|(cell, state)| (cell.into(), state)));
        let bytes =
            packed(&[&leaf(&[1]), &[0, 0, 0, 0, 1], &leaf(&[1, 2, 4]), &[0, 3, 1, 0, 0], &[0, 2, 0, 0, 4]]);
        assert_eq!(grid.packed_cells(), bytes);
        assert_eq!(grid.emptied().with_packed_cells(&bytes), Some(grid));
    }

    #[test]
    fn a_number_over_127_takes_several_bytes() {
        let mut packer = Packer::default();
        packer.write(Record::Branch([127, 128, 300, 16_384]));
        assert_eq!(packer.bytes, [0, 127, 0x80, 1, 0xac, 2, 0x80, 0x80, 1]);
    }

    #[test]
    fn random_grids_round_trip() {
        let mut rng = fastrand::Rng::with_seed(1);
        for world in ["B3/S23", "B3/S23:T70,50", "/2/3:P0,90", "345/2/6", "345/2/256"] {
            for (spread, cells) in [(1, 0), (1, 3), (100, 3000), (5000, 300), (1 << 62, 20)] {
                assert_round_trip(&random(world, spread, cells, &mut rng));
            }
        }
    }

    #[test]
    fn the_largest_grids_round_trip_in_few_bytes() {
        assert_round_trip(&Grid::from_cells([Rect::EVERYTHING.min(), Rect::EVERYTHING.max()]));
        for grid in [full(34), full(34).translated(3, -77), full(MAX_LEVEL)] {
            assert!(grid.population() > 10_u128.pow(20) && grid.packed_cells().len() < 10_000);
            assert_round_trip(&grid);
        }
    }

    #[test]
    fn sharing_makes_no_difference() {
        let unshared = Grid::from_cells(Rect::at((-128, -128), 256, 256).points());
        assert!(unshared.bytes() > full(8).bytes());
        assert_eq!(unshared.packed_cells(), full(8).packed_cells());
    }

    #[test]
    fn cells_that_the_world_cannot_hold_are_refused() {
        for state in 1..=255 {
            let mut grid = empty("/2/256");
            grid.set_cells([(Point::new(9, 9), state)]);
            for states in [2, 3, 4, 5, 6, 9, 100, 129, 255, 256] {
                let read = empty(&format!("/2/{states}")).with_packed_cells(&grid.packed_cells());
                assert_eq!(read.is_some(), u16::from(state) < states, "{state} of {states}");
            }
        }
        let bytes = Grid::from_cells([(9, 9)]).packed_cells();
        assert!(empty("B3/S23:P10,10").with_packed_cells(&bytes).is_some());
        assert!(empty("B3/S23:P9,10").with_packed_cells(&bytes).is_none());
    }

    #[test]
    fn malformed_records_are_refused() {
        let one: &[u8] = &leaf(&[1]);
        let root: &[u8] = &[0, 0, 0, 0, 1];
        let too_deep: Vec<u8> = (1..=58).flat_map(|number| [0, number, 0, 0, 0]).collect();
        let faults = [
            ("another version", vec![2, 255]),
            ("a leaf as the root", packed(&[one])),
            ("a blank leaf", packed(&[&leaf(&[0]), root])),
            ("alive and dying", packed(&[&leaf(&[1, 1]), root])),
            ("state 256", packed(&[&leaf(&[0, 1, 1, 1, 1, 1, 1, 1, 1]), root])),
            ("ten planes", packed(&[&leaf(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 1]), root])),
            ("a number that is not yet defined", packed(&[one, &[0, 0, 0, 0, 2]])),
            ("an endless number", packed(&[one, &[0], &[0x81; 40]])),
            ("quarters of two sizes", packed(&[one, root, &[0, 1, 0, 0, 2]])),
            ("an unused record", packed(&[one, &leaf(&[2]), root])),
            ("beyond the coordinate limit", packed(&[one, &too_deep])),
        ];
        let world = empty("/2/256");
        assert!(world.with_packed_cells(&packed(&[one, root])).is_some());
        for (fault, bytes) in faults {
            assert_eq!(world.with_packed_cells(&bytes), None, "{fault}");
        }
    }

    #[test]
    fn damaged_bytes_give_a_valid_grid_or_none() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (world, spread) in [("B3/S23", 1 << 62), ("345/2/6:T0,90", 90), ("345/2/256", 1000)] {
            let grid = random(world, spread, 4, &mut rng);
            let bytes = grid.packed_cells();
            assert!((0..bytes.len()).all(|length| grid.with_packed_cells(&bytes[..length]).is_none()));
            for _ in 0..2000 {
                let mut damaged = bytes.clone();
                let at = rng.usize(..bytes.len());
                match rng.u8(..3) {
                    0 => damaged[at] = rng.u8(..),
                    1 => damaged.insert(at, rng.u8(..)),
                    _ => {
                        damaged.remove(at);
                    }
                }
                let Some(read) = grid.with_packed_cells(&damaged) else { continue };
                let is_valid = |(cell, state): (Point, u8)| {
                    grid.edges.area().contains(cell) && u16::from(state) < grid.rule.states()
                };
                assert!(read.cells_in(Rect::EVERYTHING).all(is_valid));
            }
        }
    }
}
