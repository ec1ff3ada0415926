//! Changes to the cells of tiles between steps.

use super::layout::Id;
use super::stepping::Tiles;
use super::tile::{Key, SIDE};
use crate::life::geometry::Point;
use crate::life::grid::Grid;
use crate::life::tree::state_to_bits;

impl Tiles {
    /// Starts again from a grid with no cells, under the same rule and edges, and keeps its memory.
    pub fn clear(&mut self, empty: &Grid) {
        self.layout.clear();
        self.now.clear();
        self.next.clear();
        self.is_changed.clear();
        self.freed.clear();
        self.awake.clear();
        if let Some(trail) = &mut self.trail {
            trail.clear();
        }
        self.start = empty.clone();
        self.generation = empty.generation;
        self.stride = 0;
        self.make_room();
    }

    /// Brings 16 cells of a row to life before the first step, on the plane. The cell `at` is the lowest bit.
    pub fn add_row(&mut self, at: Point, cells: u16) {
        let key = Key::of(at);
        let row = (at.y - key.corner().y) as usize;
        let cells = u64::from(cells) << (at.x - key.corner().x);
        for (x, cells) in [(key.x, cells), (key.x + 1, cells >> SIDE)] {
            if cells != 0 {
                let id = self.layout.find_or_add(Key { x, ..key }) as usize;
                self.make_room();
                self.now[id * self.kernel.planes()].add_row(row, cells);
                self.is_changed[id] = true;
            }
        }
    }

    /// Gives a cell on the board this state, or empties it if it has that state already. Returns its tile.
    pub fn toggle(&mut self, cell: Point, state: u8) -> Id {
        self.restore_spare_array();
        let key = Key::of(cell);
        let id = self.layout.find_or_add(key);
        self.make_room();
        let column = (cell.x - key.corner().x) as usize;
        let row = (cell.y - key.corner().y) as usize;
        let first_plane = id as usize * self.kernel.planes();

        let old_bits = self.bits_at(id, column, row);
        let new_bits = if old_bits == state_to_bits(state) { 0 } else { state_to_bits(state) };
        for plane in 0..self.kernel.state_planes() {
            if (old_bits ^ new_bits) >> plane & 1 == 1 {
                let changes = self.now[first_plane + plane].toggle(column, row);
                // The first step wakes everything anyway.
                if self.stride > 0 {
                    self.wake_around(id, changes);
                }
            }
        }
        // The kernel's notes must say that the cell has changed, which is 1 if it is empty and 0 if it is not.
        for notes in &mut self.now[first_plane..][self.kernel.state_planes()..self.kernel.planes()] {
            if notes.row(row) >> column & 1 != u64::from(new_bits == 0) {
                notes.toggle(column, row);
            }
        }
        self.is_changed[id as usize] = true;
        id
    }
}
