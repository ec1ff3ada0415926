//! Which tiles exist and which touch which.

use rustc_hash::FxHashMap;

use super::seam::Seam;
use super::tile::Key;
use crate::life::edges::Edges;

/// A tile's place in the engine's arrays.
pub(super) type Id = u32;

/// Stands for every tile that does not exist. It is always empty.
pub(super) const NO_TILE: Id = 0;

#[derive(Clone, Default)]
pub(super) struct Tile {
    pub key: Key,
    pub around: [Id; 8],
    pub seam: Option<Box<Seam>>,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub edges: Edges,
    pub tiles: Vec<Tile>,
    ids: FxHashMap<Key, Id>,
    free: Vec<Id>,
}

impl Layout {
    pub fn new(edges: Edges) -> Self {
        Self { edges, tiles: vec![Tile::default()], ids: FxHashMap::default(), free: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.tiles.truncate(1);
        self.ids.clear();
        self.free.clear();
    }

    pub fn find(&self, key: Key) -> Id {
        self.ids.get(&key).copied().unwrap_or(NO_TILE)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.ids.values().copied()
    }

    /// The tile at `key`, which is made if need be; [`NO_TILE`] if it would be off the board.
    pub fn find_or_add(&mut self, key: Key) -> Id {
        let is_off =
            |at: i64, side: Option<u32>| side.is_some_and(|side| !(0..i64::from(side)).contains(&at));
        if is_off(key.corner().x, self.edges.width()) || is_off(key.corner().y, self.edges.height()) {
            return NO_TILE;
        }
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.tiles.len() as Id - 1
        });
        let around = std::array::from_fn(|direction| self.find(key.towards(direction)));
        self.tiles[id as usize] = Tile { key, around, seam: Seam::new(key, self.edges) };
        self.ids.insert(key, id);
        self.tell_neighbours(around, id);
        id
    }

    pub fn remove(&mut self, id: Id) {
        let tile = std::mem::take(&mut self.tiles[id as usize]);
        self.ids.remove(&tile.key);
        self.tell_neighbours(tile.around, NO_TILE);
        self.free.push(id);
    }

    fn tell_neighbours(&mut self, around: [Id; 8], id: Id) {
        for (direction, neighbour) in around.into_iter().enumerate() {
            if neighbour != NO_TILE {
                self.tiles[neighbour as usize].around[7 - direction] = id;
            }
        }
    }
}
