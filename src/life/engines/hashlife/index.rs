//! The hash table that leads from a square's contents to its number.

use std::sync::atomic::AtomicU64;

use super::squares::{Id, first_slot};
use super::words::{NoRoom, Words};

/// From this size on, an index has room to grow where it is. Fresh memory can cost a third of a run.
const FEWEST_SLOTS_WITH_ROOM: usize = 1 << 18;
const ROOM_IN_SIZES: usize = 64;

/// Open addressing. A slot holds a hash above a number, or 0.
#[derive(Clone)]
pub(super) struct Index {
    room: Words,
    size: usize,
}

impl Index {
    pub fn new(size: usize) -> Result<Self, NoRoom> {
        Ok(Self { room: Words::new(size)?, size })
    }

    /// The number of slots.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn bytes(&self) -> usize {
        self.size * size_of::<u64>()
    }

    pub fn slots(&mut self) -> &[AtomicU64] {
        &self.room.atomic()[..self.size]
    }

    /// Adds a square that is not in it yet.
    pub fn insert(&mut self, hash: u32, id: Id) {
        let slots = &mut self.room.plain()[..self.size];
        let mut at = first_slot(hash, slots.len());
        while slots[at] != 0 {
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        slots[at] = u64::from(hash) << 32 | u64::from(id);
    }

    /// The most memory that it takes while it grows to this size.
    pub fn bytes_to_grow(&self, size: usize) -> usize {
        let copied = if size > self.room.len() { self.bytes() } else { 0 };
        copied + size * size_of::<u64>()
    }

    /// Grows to this size. It will never be asked to exceed `largest`.
    pub fn grow(&mut self, size: usize, largest: usize) -> Result<(), NoRoom> {
        if size > self.room.len() {
            let room = if size < FEWEST_SLOTS_WITH_ROOM { size } else { largest.min(ROOM_IN_SIZES * size) };
            let mut moved = Words::new(room)?;
            moved.plain()[..self.size].copy_from_slice(&self.room.plain()[..self.size]);
            self.room = moved;
        }
        self.spread(size);
        Ok(())
    }

    /// Moves each entry to its place among more slots. Nearly all move up, so the last goes first.
    fn spread(&mut self, size: usize) {
        let slots = &mut self.room.plain()[..size];
        // Those that would land among the entries that have not moved yet.
        let mut postponed = Vec::new();
        for old in (0..self.size).rev() {
            let entry = std::mem::take(&mut slots[old]);
            if entry == 0 {
                continue;
            }
            let first = first_slot((entry >> 32) as u32, size);
            match slots[first..].iter_mut().find(|slot| **slot == 0) {
                Some(free) if first >= old => *free = entry,
                _ => postponed.push(entry),
            }
        }
        self.size = size;
        for entry in postponed {
            self.insert((entry >> 32) as u32, entry as Id);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    /// The numbers that a search for this hash passes before it meets an empty slot.
    fn passed(index: &mut Index, hash: u32) -> Vec<Id> {
        let slots = index.slots();
        let in_turn = slots.iter().cycle().skip(first_slot(hash, slots.len()));
        in_turn
            .map(|slot| slot.load(Relaxed))
            .take_while(|&entry| entry != 0)
            .map(|entry| entry as Id)
            .collect()
    }

    #[test]
    fn every_square_is_found_after_growing_by_any_amount() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut index = Index::new(64).unwrap();
            // The highest hashes overflow to the start, and the lowest crowd it.
            let hashes: Vec<u32> = (0..48)
                .map(|count| match count % 3 {
                    0 => random.u32(..1 << 26),
                    1 => !random.u32(..1 << 26),
                    _ => random.u32(..),
                })
                .collect();
            (1..).zip(&hashes).for_each(|(id, &hash)| index.insert(hash, id));
            for most_added in [2, 30, 300] {
                index.grow(index.size() + random.usize(1..most_added), usize::MAX).unwrap();
                assert!((1..).zip(&hashes).all(|(id, &hash)| passed(&mut index, hash).contains(&id)));
                assert_eq!(index.slots().iter().filter(|slot| slot.load(Relaxed) != 0).count(), hashes.len());
            }
        }
    }
}
