//! A grid as a list of numbered squares, each made of earlier ones, and back.

use rustc_hash::FxHashMap;

use super::value::Grid;
use crate::life::limit::Limit;
use crate::life::rule::Rule;
use crate::life::tree::{
    LEAF_LEVEL, Link, MAX_LEVEL, NODE_BYTES, Node, Plane, Tree, identity, planes, quarters, state_at,
    state_to_bits,
};

/// One square of the list. Squares are numbered from 1, and 0 is an empty one of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quad {
    /// 2x2 cells' states, in reading order.
    States([u8; 4]),
    /// 8x8 cells: a byte for each row, with its leftmost cell as the lowest bit.
    Bits([u8; 8]),
    /// A square of side 2^level, and the numbers of its quarters in reading order.
    Join(u32, [usize; 4]),
}

impl Quad {
    fn level(self) -> u32 {
        match self {
            Self::States(_) => 1,
            Self::Bits(_) => 3,
            Self::Join(level, _) => level,
        }
    }

    fn is_empty(self) -> bool {
        match self {
            Self::States(states) => states == [0; 4],
            Self::Bits(rows) => rows == [0; 8],
            Self::Join(_, parts) => parts == [0; 4],
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum QuadError {
    #[error("node {0} is not yet defined")]
    Undefined(usize),
    #[error("node {0} is not a quarter of this node's size")]
    WrongSize(usize),
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// Builds a grid from squares without ever going through its cells.
pub(crate) struct QuadtreeBuilder {
    /// Each square, and its node if it is of a size that trees have.
    squares: Vec<(Quad, Link)>,
    bytes: usize,
    memory_mib: usize,
}

impl QuadtreeBuilder {
    /// An empty one, which refuses squares that would take more memory than this.
    pub const fn within(memory_mib: usize) -> Self {
        Self { squares: Vec::new(), bytes: 0, memory_mib }
    }

    /// How many squares, apart from the last, are part of no other.
    pub fn unused(&self) -> usize {
        let mut is_used = vec![false; self.squares.len() + 1];
        for part in (1..=self.squares.len()).flat_map(|number| self.parts(number)) {
            is_used[part] = true;
        }
        (1..self.squares.len()).filter(|&number| !is_used[number]).count()
    }

    pub fn push(&mut self, quad: Quad) -> Result<(), QuadError> {
        let mut link = None;
        if let Quad::Join(level, parts) = quad {
            for part in parts.into_iter().filter(|&part| part != 0) {
                let (quarter, _) = self.squares.get(part - 1).ok_or(QuadError::Undefined(part))?;
                if quarter.level() + 1 != level {
                    return Err(QuadError::WrongSize(part));
                }
            }
            if level == LEAF_LEVEL {
                link = self.leaf(quad);
            } else if (LEAF_LEVEL..=MAX_LEVEL).contains(&level) {
                link = Node::branch(level, parts.map(|part| self.link(part)));
            }
        }
        self.bytes += size_of::<(Quad, Link)>();
        if link.is_some() {
            self.bytes += NODE_BYTES + size_of_val(planes(&link));
        }
        Limit::check_memory(self.bytes, self.memory_mib)?;
        self.squares.push((quad, link));
        Ok(())
    }

    /// The last square, centred on the origin. Its states must suit `rule`.
    pub fn finish(mut self, rule: Rule) -> Result<Grid, QuadError> {
        while let Some(&(Quad::Join(level, outer), _)) = self.squares.last()
            && level > MAX_LEVEL
        {
            // Only the middle of a square this large may have cells.
            let mut middle = [0; 4];
            for (index, inner) in outer.map(|part| self.parts(part)).into_iter().enumerate() {
                middle[index] = inner[3 - index];
                if (0..4).any(|part| part != 3 - index && inner[part] != 0) {
                    return Err(Limit::Coordinates.into());
                }
            }
            self.push(Quad::Join(if middle == [0; 4] { MAX_LEVEL } else { level - 1 }, middle))?;
        }
        let tree = match self.squares.last() {
            None => Tree::default(),
            Some((quad, link)) if quad.level() > LEAF_LEVEL => Tree::new(link.clone(), quad.level()),
            Some(&(quad, _)) => {
                let root = Node::branch(LEAF_LEVEL + 1, [None, None, None, self.leaf(quad)]);
                let half = 1 << quad.level() >> 1;
                Tree::new(root, LEAF_LEVEL + 1).shifted(-half, -half)
            }
        };
        Ok(Grid { tree, rule, ..Grid::default() })
    }

    fn link(&self, number: usize) -> Link {
        self.squares.get(number.checked_sub(1)?)?.1.clone()
    }

    fn parts(&self, number: usize) -> [usize; 4] {
        match number.checked_sub(1).map(|index| self.squares[index].0) {
            Some(Quad::Join(_, parts)) => parts,
            _ => [0; 4],
        }
    }

    fn leaf(&self, quad: Quad) -> Link {
        let mut planes = vec![[0; 64]];
        self.paint(quad, 0, 0, &mut planes);
        Node::leaf(planes)
    }

    fn paint(&self, quad: Quad, left: usize, top: usize, planes: &mut Vec<Plane>) {
        match quad {
            Quad::Bits(rows) => {
                for (row, bits) in planes[0][top..].iter_mut().zip(rows) {
                    *row |= u64::from(bits) << left;
                }
            }
            Quad::States(states) => {
                for (index, bits) in states.map(state_to_bits).into_iter().enumerate() {
                    planes.resize(planes.len().max((u16::BITS - bits.leading_zeros()) as usize), [0; 64]);
                    for (place, plane) in planes.iter_mut().enumerate() {
                        plane[top + index / 2] |= u64::from(bits >> place & 1) << (left + index % 2);
                    }
                }
            }
            Quad::Join(level, parts) => {
                for (index, part) in parts.into_iter().enumerate().filter(|&(_, part)| part != 0) {
                    let half = 1 << (level - 1);
                    let quarter = self.squares[part - 1].0;
                    self.paint(quarter, left + index % 2 * half, top + index / 2 * half, planes);
                }
            }
        }
    }
}

/// Numbers each distinct square as it is first met.
#[derive(Default)]
struct Lister {
    two_state: bool,
    list: Vec<Quad>,
    numbers: FxHashMap<Quad, usize>,
    visited: FxHashMap<usize, usize>,
}

impl Lister {
    fn number(&mut self, quad: Quad) -> usize {
        if quad.is_empty() {
            return 0;
        }
        *self.numbers.entry(quad).or_insert_with(|| {
            self.list.push(quad);
            self.list.len()
        })
    }

    fn visit(&mut self, link: &Link, level: u32) -> usize {
        if link.is_none() {
            return 0;
        }
        if let Some(&number) = self.visited.get(&identity(link)) {
            return number;
        }
        let number = if level == LEAF_LEVEL {
            self.visit_cells(planes(link), 0, 0, level)
        } else {
            let parts = quarters(link).each_ref().map(|quarter| self.visit(quarter, level - 1));
            self.number(Quad::Join(level, parts))
        };
        self.visited.insert(identity(link), number);
        number
    }

    fn visit_cells(&mut self, planes: &[Plane], left: usize, top: usize, level: u32) -> usize {
        let half = 1 << (level - 1);
        let corners = [(left, top), (left + half, top), (left, top + half), (left + half, top + half)];
        let quad = match level {
            3 if self.two_state => {
                Quad::Bits(std::array::from_fn(|row| (planes[0][top + row] >> left) as u8))
            }
            1 => Quad::States(corners.map(|(x, y)| state_at(planes, x as u32, y))),
            _ => Quad::Join(level, corners.map(|(x, y)| self.visit_cells(planes, x, y, level - 1))),
        };
        self.number(quad)
    }
}

impl Grid {
    /// Each distinct square after its quarters. The last is the whole, centred on the origin.
    pub(crate) fn quads(&self) -> Vec<Quad> {
        let mut lister = Lister { two_state: !self.rule.has_many_states(), ..Lister::default() };
        lister.visit(&self.tree.root, self.tree.level);
        lister.list
    }
}
