//! Which patches exist, and which touch which.

use rustc_hash::FxHashMap;

use crate::life::geometry::Point;

pub(super) const SIDE: usize = 16;

/// A patch's rows, each with its leftmost cell as the lowest bit.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Cells(pub [u16; SIDE]);

/// A patch's place in the engine's arrays.
pub(super) type Id = u32;

/// Stands for every patch that does not exist. It is always empty.
pub(super) const NO_PATCH: Id = 0;

/// The three patches that one sees in a step: the one beside it, the one above or below it, and the one between those.
pub(super) type Seen = [Id; 3];

/// The corners of the patches that are [`Seen`] from the one at `corner`, in a step from this array.
pub(super) fn corners_seen(corner: Point, array: usize) -> [Point; 3] {
    let side = if array == 0 { SIDE as i64 } else { -(SIDE as i64) };
    [corner.offset(side, 0), corner.offset(0, side), corner.offset(side, side)]
}

#[derive(Clone)]
pub(super) struct Layout {
    /// Each patch's top left cell in the first array.
    pub corners: Vec<Point>,
    /// For a step from each array.
    pub seen: [Vec<Seen>; 2],
    ids: FxHashMap<Point, Id>,
    free: Vec<Id>,
}

impl Layout {
    /// The memory that it takes for each patch, with the map at its emptiest.
    pub const BYTES_FOR_A_PATCH: usize =
        size_of::<Point>() + 2 * size_of::<Seen>() + 2 * size_of::<(Point, Id)>();

    pub fn new() -> Self {
        Self {
            corners: vec![Point::default()],
            seen: [vec![[NO_PATCH; 3]], vec![[NO_PATCH; 3]]],
            ids: FxHashMap::default(),
            free: Vec::new(),
        }
    }

    pub fn find(&self, corner: Point) -> Id {
        self.ids.get(&corner).copied().unwrap_or(NO_PATCH)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.ids.values().copied()
    }

    pub fn find_or_add(&mut self, corner: Point) -> Id {
        if let Some(&id) = self.ids.get(&corner) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.corners.push(corner);
            self.seen.iter_mut().for_each(|seen| seen.push([NO_PATCH; 3]));
            self.corners.len() as Id - 1
        });
        self.corners[id as usize] = corner;
        self.ids.insert(corner, id);
        for array in 0..2 {
            self.seen[array][id as usize] = corners_seen(corner, array).map(|corner| self.find(corner));
        }
        self.tell_neighbours(id, id);
        id
    }

    pub fn remove(&mut self, id: Id) {
        self.ids.remove(&self.corners[id as usize]);
        self.tell_neighbours(id, NO_PATCH);
        self.free.push(id);
    }

    /// The patches that one sees in a step from one array see it in a step from the other.
    fn tell_neighbours(&mut self, id: Id, seen_as: Id) {
        for array in 0..2 {
            for (direction, neighbour) in self.seen[array][id as usize].into_iter().enumerate() {
                if neighbour != NO_PATCH {
                    self.seen[1 - array][neighbour as usize][direction] = seen_as;
                }
            }
        }
    }
}
