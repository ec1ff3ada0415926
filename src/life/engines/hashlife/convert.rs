//! Copies between a grid's tree and the store, once for each distinct square.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::bit_leaves::bit_leaf;
use super::byte_leaves::byte_leaf;
use super::leaf_form::LeafForm;
use super::shape::{BASE_LEVEL, leaf_plane};
use super::squares::{EMPTY, Id, Squares};

use crate::life::tree::{
    Link, MAX_PLANES, NODE_BYTES, Node, Plane, identity, is_shared, plane, planes, planes_of, quarters,
    states_of,
};

impl Squares<'_> {
    /// Returns `None` when the store is full. Another call with the same `done` then goes on from there.
    pub fn import(&mut self, link: &Link, level: u32, done: &mut FxHashMap<usize, Id>) -> Option<Id> {
        // Small squares are quick to do again, unless they are met very often.
        let is_remembered = level > BASE_LEVEL + 2 || is_shared(link);
        if link.is_none() {
            return Some(EMPTY);
        }
        if is_remembered && let Some(&id) = done.get(&identity(link)) {
            return Some(id);
        }
        let id = if level > BASE_LEVEL {
            let mut parts = [EMPTY; 4];
            for (part, quarter) in parts.iter_mut().zip(quarters(link)) {
                *part = self.import(quarter, level - 1, done)?;
            }
            self.branch(parts)
        } else {
            self.import_leaf(link)?
        };
        if is_remembered {
            done.insert(identity(link), id);
        }
        if self.is_full { None } else { Some(id) }
    }

    fn import_leaf(&mut self, link: &Link) -> Option<Id> {
        match self.form {
            LeafForm::Planes(count) => self.square_of(BASE_LEVEL, 0, 0, &|squares, left, top| {
                let mut cells = [[0; 16]; MAX_PLANES];
                for (place, cells) in cells[..count].iter_mut().enumerate() {
                    *cells = leaf_plane(plane(link, place), left, top);
                }
                squares.leaf(cells[..count].as_flattened())
            }),
            LeafForm::Bits => self.square_of(BASE_LEVEL, 0, 0, &|squares, left, top| {
                squares.leaf(&bit_leaf(plane(link, 0), left, top))
            }),
            LeafForm::Bytes => {
                let states = states_of(planes(link));
                self.square_of(BASE_LEVEL, 0, 0, &|squares, left, top| {
                    squares.leaf(&byte_leaf(&states, left, top))
                })
            }
        }
    }

    /// Builds a square from the leaves at each corner within it, unless the store fills up.
    fn square_of(
        &mut self,
        level: u32,
        left: usize,
        top: usize,
        leaf_at: &impl Fn(&mut Self, usize, usize) -> Id,
    ) -> Option<Id> {
        if level < self.form.base_level() {
            return Some(leaf_at(self, left, top));
        }
        let half = 1 << (level - 1);
        let mut quarters = [EMPTY; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.square_of(level - 1, left + index % 2 * half, top + index / 2 * half, leaf_at)?;
        }
        let square = self.branch(quarters);
        (!self.is_full).then_some(square)
    }

    /// The planes of a square that is the size of a grid's leaf.
    pub fn export_leaf(&self, square: Id) -> Vec<Plane> {
        match self.form {
            LeafForm::Planes(count) => {
                let mut planes = vec![[0; 64]; count];
                for (index, plane) in planes.iter_mut().enumerate() {
                    self.join_leaves(self.quarters(square), index, plane);
                }
                planes
            }
            LeafForm::Bits => {
                let mut plane = [0; 64];
                self.for_each_leaf(square, BASE_LEVEL, 0, 0, &mut |leaf, left, top| {
                    self.paint_bit_leaf(leaf, &mut plane, left, top);
                });
                vec![plane]
            }
            LeafForm::Bytes => {
                let mut states = [[0; 64]; 64];
                self.for_each_leaf(square, BASE_LEVEL, 0, 0, &mut |leaf, left, top| {
                    self.paint_byte_leaf(leaf, &mut states, left, top);
                });
                planes_of(&states)
            }
        }
    }

    /// Visits the leaves that are not empty, each with its top left corner.
    fn for_each_leaf(
        &self,
        square: Id,
        level: u32,
        left: usize,
        top: usize,
        visit: &mut impl FnMut(Id, usize, usize),
    ) {
        if level < self.form.base_level() {
            return visit(square, left, top);
        }
        let half = 1 << (level - 1);
        for (index, quarter) in self.quarters(square).into_iter().enumerate() {
            if quarter != EMPTY {
                self.for_each_leaf(
                    quarter,
                    level - 1,
                    left + index % 2 * half,
                    top + index / 2 * half,
                    visit,
                );
            }
        }
    }
}

/// The nodes that squares were last turned into. While a grid holds them, the next grid shares them.
#[derive(Clone, Default)]
pub(super) struct Exported {
    nodes: FxHashMap<Id, Weak<Node>>,
    /// How many there were when the dead ones were last removed.
    pruned_at: usize,
}

impl Exported {
    /// A square as a grid's node, unless the nodes that are new would take more than `room`.
    pub fn export(&mut self, squares: &Squares, square: Id, level: u32, mut room: usize) -> Option<Link> {
        if self.nodes.len() > 2 * self.pruned_at {
            self.nodes.retain(|_, node| node.strong_count() > 0);
            self.pruned_at = self.nodes.len();
        }
        self.node(squares, square, level, &mut room)
    }

    fn node(&mut self, squares: &Squares, square: Id, level: u32, room: &mut usize) -> Option<Link> {
        if square == EMPTY {
            return Some(None);
        }
        if let Some(node) = self.nodes.get(&square).and_then(Weak::upgrade) {
            return Some(Some(node));
        }
        let link = if level == BASE_LEVEL {
            Node::leaf(squares.export_leaf(square))
        } else {
            let mut quarters = <[Link; 4]>::default();
            for (quarter, part) in quarters.iter_mut().zip(squares.quarters(square)) {
                *quarter = self.node(squares, part, level - 1, room)?;
            }
            Node::branch(level, quarters)
        };
        let bytes = NODE_BYTES + size_of_val(planes(&link)) + 4 * size_of::<(Id, Weak<Node>)>();
        *room = room.checked_sub(bytes)?;
        if let Some(node) = &link {
            self.nodes.insert(square, Arc::downgrade(node));
        }
        Some(link)
    }
}
