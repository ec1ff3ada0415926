//! Copies between a grid's tree and the store, once for each distinct square.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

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
        let LeafForm::Planes(count) = self.form else {
            return self.square_of_states(BASE_LEVEL, &states_of(planes(link)), (0, 0));
        };
        let mut cells = [[0; 16]; MAX_PLANES];
        let parts = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(left, top)| {
            for (place, cells) in cells[..count].iter_mut().enumerate() {
                *cells = leaf_plane(plane(link, place), left, top);
            }
            self.leaf(cells[..count].as_flattened())
        });
        Some(self.branch(parts))
    }

    /// The planes of a square that is the size of a grid's leaf.
    fn export_leaf(&self, square: Id) -> Vec<Plane> {
        let LeafForm::Planes(count) = self.form else {
            let mut states = [[0; 64]; 64];
            self.paint_states(square, BASE_LEVEL, &mut states, (0, 0));
            return planes_of(&states);
        };
        let mut planes = vec![[0; 64]; count];
        for (index, plane) in planes.iter_mut().enumerate() {
            self.join_leaves(self.quarters(square), index, plane);
        }
        planes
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
