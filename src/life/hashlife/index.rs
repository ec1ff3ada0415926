//! An open-addressed table from a square's hash to its number.

use super::store::{EMPTY, Id};

const FEWEST_SLOTS: usize = 1 << 10;

/// Each slot holds a hash above a number, so that most misses and all growth never look at the squares.
pub(super) struct Index {
    slots: Vec<u64>,
    used: usize,
}

impl Index {
    /// A table with room for this many squares.
    pub fn with_room(squares: usize) -> Self {
        Self { slots: vec![0; (2 * squares).next_power_of_two().max(FEWEST_SLOTS)], used: 0 }
    }

    /// The memory in use, or the most that will be if the table is about to grow.
    pub fn bytes(&self) -> usize {
        let is_nearly_full = self.used * 16 > self.slots.len() * 9;
        size_of_val(&*self.slots) * if is_nearly_full { 3 } else { 1 }
    }

    /// The hash's top bits choose the slot, which keeps the slots in order when the table grows.
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// Starts fetching the slot for `hash` from memory, so that several look-ups can wait at once.
    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        std::hint::black_box(self.slots[self.home(hash)]);
    }

    /// The number of the square with this hash that `is_it` accepts. If there is none, records `new`.
    #[inline(always)]
    pub fn find_or_insert(&mut self, hash: u32, new: Id, is_it: impl Fn(Id) -> bool) -> Id {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot as Id == EMPTY {
                self.slots[at] = u64::from(hash) << 32 | u64::from(new);
                self.used += 1;
                if self.used * 8 > self.slots.len() * 5 {
                    self.grow();
                }
                return new;
            }
            if (slot >> 32) as u32 == hash && is_it(slot as Id) {
                return slot as Id;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0) {
            let mut at = self.home((slot >> 32) as u32);
            while self.slots[at] != 0 {
                at = (at + 1) & (self.slots.len() - 1);
            }
            self.slots[at] = slot;
        }
    }
}
