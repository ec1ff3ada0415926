//! The memory that holds every distinct square once, with what it is known to become.

use std::sync::atomic::AtomicUsize;

use super::index::Index;
use super::leaf_form::LeafForm;
use super::squares::{Amount, Spare, Squares, Unit, Usage};
use super::words::{NoRoom, Words};

const UNIT_BYTES: usize = size_of::<Unit>();
const FEWEST_UNITS: usize = 1 << 14;
const FEWEST_SLOTS: usize = 1 << 12;
/// A square's number has 31 bits.
const MOST_UNITS: usize = (1 << 31) - 1;
/// The shares of the budget, in hundredths. The hundredth that is left is for a collection's marks.
const UNITS_PERCENT: usize = 72;
const SLOTS_PERCENT: usize = 27;
/// The index is full at this many hundredths.
const FULLEST_INDEX: usize = 62;
/// A smaller index than this grows fourfold, and a larger one twofold.
const LARGE_INDEX: usize = 1 << 22;
/// The room for so many units grows in far longer steps.
const LARGE_STORE: usize = 1 << 18;

/// The size of a store.
pub(super) struct Capacity {
    units: usize,
    pub slots: usize,
}

impl Capacity {
    /// The largest that a budget allows.
    pub fn within(most_bytes: usize) -> Self {
        let units = most_bytes / 100 * UNITS_PERCENT / UNIT_BYTES;
        let slots = most_bytes / 100 * SLOTS_PERCENT / size_of::<u64>();
        Self { units: units.clamp(FEWEST_UNITS, MOST_UNITS), slots: slots.clamp(FEWEST_SLOTS, 1 << 32) }
    }
}

#[derive(Clone)]
pub(super) struct Store {
    pub form: LeafForm,
    /// The first is the empty square, with room to be read as a leaf.
    pub(super) units: Words,
    pub(super) index: Index,
    pub(super) taken: Amount,
    /// The most units that have been in use, whose memory stays taken.
    touched: usize,
    pub(super) spare: Spare,
}

impl Store {
    pub fn new(form: LeafForm) -> Result<Self, NoRoom> {
        let units = Words::new(3 * FEWEST_UNITS)?;
        let index = Index::new(FEWEST_SLOTS)?;
        let taken = Amount { units: form.units(), squares: 0 };
        Ok(Self { form, units, index, taken, touched: 0, spare: Spare::default() })
    }

    pub fn bytes(&self) -> usize {
        self.touched * UNIT_BYTES + self.index.bytes()
    }

    /// How much may be taken before the store has to grow, when so many threads work in it.
    pub fn limit(&self, threads: usize) -> Amount {
        let overshoot = Amount::overshoot(self.form);
        Amount {
            units: (self.units.len() / 3).saturating_sub(threads * overshoot.units),
            squares: (self.index.size() * FULLEST_INDEX / 100).saturating_sub(threads * overshoot.squares),
        }
    }

    /// The share of the room that is taken, in hundredths.
    pub fn percent_taken(&self, most_bytes: usize) -> usize {
        let most = Capacity::within(most_bytes);
        let of_units = 100 * self.taken.units / most.units;
        let of_index = 100 * self.taken.squares / (most.slots * FULLEST_INDEX / 100);
        of_units.max(of_index)
    }

    pub fn is_full(&self, threads: usize) -> bool {
        let limit = self.limit(threads);
        self.taken.units > limit.units || self.taken.squares > limit.squares
    }

    /// Lets `work` find and add squares. It may clone its access for up to so many `threads`.
    pub fn with_squares<T>(&mut self, threads: usize, work: impl FnOnce(&mut Squares) -> T) -> T {
        let usage = Usage {
            units: AtomicUsize::new(self.taken.units),
            squares: AtomicUsize::new(self.taken.squares),
            limit: self.limit(threads),
        };
        let mut squares = Squares {
            is_full: self.is_full(threads),
            units: self.units.atomic().as_chunks().0,
            slots: self.index.slots(),
            usage: &usage,
            form: self.form,
            is_shared: threads > 1,
            spare: self.spare.clone(),
        };
        let outcome = work(&mut squares);
        self.spare = squares.spare;
        self.taken = Amount { units: usage.units.into_inner(), squares: usage.squares.into_inner() };
        self.touched = self.touched.max(self.taken.units);
        outcome
    }

    /// Grows until it is no longer full, unless that would take more than `most_bytes`. Every square keeps its number.
    pub fn grow(&mut self, threads: usize, most_bytes: usize) -> Result<(), NoRoom> {
        let most = Capacity::within(most_bytes);
        while self.taken.units > self.limit(threads).units {
            // Room costs nothing until it is used, and copying does. The last step is a long one, so that the old
            // copy is small beside the budget.
            let units = self.units.len() / 3;
            let factor = if units < LARGE_STORE { 4 } else { 64 };
            let wanted = if 4 * factor * units > most.units { most.units } else { factor * units };
            if wanted <= units {
                return Err(NoRoom);
            }
            self.move_units(wanted)?;
        }
        while self.taken.squares > self.limit(threads).squares {
            let slots = self.index.size();
            let factor = if slots < LARGE_INDEX { 4 } else { 2 };
            let wanted = (slots * factor).min(most.slots);
            if wanted <= slots || self.touched * UNIT_BYTES + self.index.bytes_to_grow(wanted) > most_bytes {
                return Err(NoRoom);
            }
            self.index.grow(wanted, most.slots)?;
        }
        Ok(())
    }

    /// Moves the squares to new memory with room for so many units, which gives back all that is not in use.
    pub(super) fn move_units(&mut self, units: usize) -> Result<(), NoRoom> {
        let mut moved = Words::new(3 * units.max(self.taken.units).max(FEWEST_UNITS))?;
        let used = 3 * self.taken.units;
        moved.plain()[..used].copy_from_slice(&self.units.plain()[..used]);
        self.units = moved;
        self.touched = self.taken.units;
        Ok(())
    }

    /// Replaces the index by an empty one that suits what is taken.
    pub(super) fn empty_index(&mut self, wanted: usize) -> Result<(), NoRoom> {
        // The old index is freed first, so that the two are never in memory together.
        self.index = Index::new(FEWEST_SLOTS)?;
        self.index = Index::new(wanted.max(self.taken.squares * 5 / 4 + FEWEST_SLOTS))?;
        Ok(())
    }
}
