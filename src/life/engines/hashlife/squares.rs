//! Finds and adds squares in a store, from any number of threads at once.
//!
//! Everything is atomic words. A square is written before its number is put in the index or in a result, with
//! release and acquire ordering. A lost race wastes a few words or repeats some work, and changes no cell.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::leaf_form::LeafForm;
use crate::life::kernel::prefetch;

/// A square's number, which is the place of its first unit.
pub(super) type Id = u32;

/// The empty square of any size.
pub(super) const EMPTY: Id = 0;

/// One square in each of StreamLife's layers. They have no cell in common.
pub(super) type Layers = [Id; 2];

/// A branch is one unit: what is known about it, and then its quarters. A leaf is [`LEAF_MARK`] and its cells.
pub(super) type Unit = [AtomicU64; 3];
pub(super) const LEAF_MARK: u64 = u64::MAX;

/// One plane of a leaf, which is 32x32 cells. Word `i` has row `i` in its low half and row `16 + i` in its high one.
pub(super) type LeafPlane = [u64; 16];

/// A thread takes room for so many branches or leaves at a time.
const BRANCHES_AT_A_TIME: usize = 128;
const LEAVES_AT_A_TIME: usize = 32;
/// A guess looks at so many slots of the index.
const GUESSED_SLOTS: usize = 3;

/// An amount of the store.
#[derive(Clone, Copy, Default)]
pub(super) struct Amount {
    pub units: usize,
    pub squares: usize,
}

impl Amount {
    /// The most that one thread takes after the store is full and before it stops.
    pub const fn overshoot(form: LeafForm) -> Self {
        let units = BRANCHES_AT_A_TIME + LEAVES_AT_A_TIME * form.units();
        Self { units: 3 * units, squares: 3 * (BRANCHES_AT_A_TIME + LEAVES_AT_A_TIME) }
    }
}

/// Room that a thread has taken and not yet used.
#[derive(Clone, Default)]
pub(super) struct Spare {
    branches: Range<Id>,
    leaves: Range<Id>,
}

/// How much of the store is taken, and how much may be.
pub(super) struct Usage {
    pub units: AtomicUsize,
    pub squares: AtomicUsize,
    pub limit: Amount,
}

/// One thread's access to a store.
#[derive(Clone)]
pub(super) struct Squares<'a> {
    pub units: &'a [Unit],
    /// The index. Its slots hold hashes, so that most misses never look at a square.
    pub slots: &'a [AtomicU64],
    pub usage: &'a Usage,
    pub form: LeafForm,
    pub is_shared: bool,
    pub spare: Spare,
    /// Once this is set, the thread must stop after a few more squares.
    pub is_full: bool,
}

#[inline(always)]
fn mix([a, b]: [u64; 2], salt: u64) -> u64 {
    let product = u128::from(a ^ salt) * u128::from(b ^ 0xD6E8_FEB8_6659_FD93);
    product as u64 ^ (product >> 64) as u64
}

/// A branch's hash is even and a leaf's is odd, so that neither is taken for the other.
#[inline(always)]
pub(super) fn hash_branch(words: [u64; 2]) -> u32 {
    (mix(words, 0x9E37_79B9_7F4A_7C15).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32 & !1
}

#[inline(always)]
pub(super) fn hash_leaf(words: &[u64]) -> u32 {
    // The pieces are mixed apart, each with its own salt, so that the multiplications overlap.
    let mut sum = 0_u64;
    let mut salt = 0_u64;
    for &pair in words.as_chunks().0 {
        salt = salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
        sum = sum.wrapping_add(mix(pair, salt));
    }
    (sum.wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32 | 1
}

/// The hash's top bits choose the slot, which keeps the slots in order when the index grows.
#[inline(always)]
pub(super) fn first_slot(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

#[inline(always)]
pub(super) fn pack([a, b, c, d]: [Id; 4]) -> [u64; 2] {
    [u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32]
}

#[inline(always)]
pub(super) fn unpack([north, south]: [u64; 2]) -> [Id; 4] {
    [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
}

/// A memo is stored as a branch. No real square has `Id::MAX` as a quarter, so the two cannot be confused.
#[inline(always)]
pub(super) fn memo_quarters([first, second]: [Id; 2], kind: u32) -> [Id; 4] {
    [first, second, kind, Id::MAX]
}

impl<'a> Squares<'a> {
    /// The word that holds what is known about a branch. It is 0 at first.
    #[inline(always)]
    pub fn known(&self, branch: Id) -> &'a AtomicU64 {
        &self.units[branch as usize][0]
    }

    /// North-west, north-east, south-west and south-east.
    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        unpack(self.words(branch))
    }

    #[inline(always)]
    pub fn words(&self, branch: Id) -> [u64; 2] {
        let [_, north, south] = &self.units[branch as usize];
        [north.load(Relaxed), south.load(Relaxed)]
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id, plane: usize) -> LeafPlane {
        self.leaf_words(leaf, 16 * plane)
    }

    #[inline(always)]
    pub fn leaf_words<const N: usize>(&self, leaf: Id, first: usize) -> [u64; N] {
        let words = &self.units.as_flattened()[3 * leaf as usize + 1 + first..][..N];
        std::array::from_fn(|index| words[index].load(Relaxed))
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u32) {
        let first = self.slots.as_ptr().wrapping_add(first_slot(hash, self.slots.len()));
        prefetch(first);
        prefetch(first.wrapping_add(GUESSED_SLOTS - 1));
    }

    #[inline(always)]
    pub fn prefetch_branch(&self, branch: Id) {
        let first = self.units.as_ptr().wrapping_add(branch as usize).cast::<u64>();
        prefetch(first);
        prefetch(first.wrapping_add(2));
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id, words: usize) {
        let first = self.units.as_ptr().wrapping_add(leaf as usize).cast::<u64>();
        for line in 0..words.div_ceil(8) {
            prefetch(first.wrapping_add(1 + 8 * line));
        }
        prefetch(first.wrapping_add(words));
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4]) -> Id {
        self.branch_with_hash(pack(quarters), hash_branch(pack(quarters)))
    }

    /// A few branches at once, whose reads overlap. [`Lookups`](super::lookups::Lookups) does that for many.
    #[inline(always)]
    pub fn branches<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        let mut ids = [EMPTY; N];
        let mut wrong = 0_u32;
        for index in 0..N {
            hashes[index] = hash_branch(pack(squares[index]));
            ids[index] = self.guess(hashes[index]);
        }
        for index in 0..N {
            let [north, south] = pack(squares[index]);
            let found = self.words(ids[index]);
            wrong |= u32::from(north ^ found[0] | south ^ found[1] != 0) << index;
        }
        while wrong != 0 {
            let index = wrong.trailing_zeros() as usize;
            ids[index] = self.branch_with_hash(pack(squares[index]), hashes[index]);
            wrong &= wrong - 1;
        }
        ids
    }

    /// The square with this hash if it is in one of the first slots to try, and otherwise the empty one.
    /// It has no jump to mispredict, so that several guesses can wait for memory at once.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        let first = first_slot(hash, self.slots.len()).min(self.slots.len() - GUESSED_SLOTS);
        self.slots[first..first + GUESSED_SLOTS].iter().fold(EMPTY, |guess, slot| {
            let slot = slot.load(Acquire);
            std::hint::select_unpredictable((slot >> 32) as u32 == hash, slot as Id, guess)
        })
    }

    #[inline(always)]
    pub fn branch_with_hash(&mut self, words: [u64; 2], hash: u32) -> Id {
        if words[0] | words[1] == 0 {
            return EMPTY;
        }
        let add = |squares: &mut Self| {
            if squares.spare.branches.is_empty() {
                squares.spare.branches = squares.take_room(BRANCHES_AT_A_TIME, 1);
            }
            let id = squares.spare.branches.start;
            squares.spare.branches.start += 1;
            let [known, north, south] = &squares.units[id as usize];
            known.store(0, Relaxed);
            north.store(words[0], Relaxed);
            south.store(words[1], Relaxed);
            id
        };
        self.find_or_add(hash, |squares, id| squares.words(id) == words, add)
    }

    #[inline(always)]
    pub fn leaf(&mut self, cells: &[u64]) -> Id {
        self.leaf_with_hash(cells, hash_leaf(cells))
    }

    #[inline(always)]
    pub fn leaf_with_hash(&mut self, cells: &[u64], hash: u32) -> Id {
        let units = self.form.units();
        if cells.iter().fold(0, |any, word| any | word) == 0 {
            return EMPTY;
        }
        let words_of =
            |squares: &Self, id: Id| &squares.units.as_flattened()[3 * id as usize..][..=cells.len()];
        let is_wanted = |squares: &Self, id| {
            let pairs = words_of(squares, id)[1..].iter().zip(cells);
            let differences = pairs.fold(0, |any, (stored, wanted)| any | stored.load(Relaxed) ^ wanted);
            differences == 0
        };
        let add = |squares: &mut Self| {
            if squares.spare.leaves.is_empty() {
                squares.spare.leaves = squares.take_room(LEAVES_AT_A_TIME, units);
            }
            let id = squares.spare.leaves.start;
            squares.spare.leaves.start += units as Id;
            let words = words_of(squares, id);
            words[0].store(LEAF_MARK, Relaxed);
            for (word, &cells) in words[1..].iter().zip(cells) {
                word.store(cells, Relaxed);
            }
            id
        };
        self.find_or_add(hash, is_wanted, add)
    }

    /// A word in which to remember something about two numbers, until the next collection. It is 0 at first.
    /// `kind` tells the uses apart.
    #[inline(always)]
    pub fn memo(&mut self, about: [Id; 2], kind: u32) -> &'a AtomicU64 {
        let entry = self.branch(memo_quarters(about, kind));
        self.known(entry)
    }

    #[inline(always)]
    fn find_or_add(
        &mut self,
        hash: u32,
        is_wanted: impl Fn(&Self, Id) -> bool,
        add: impl Fn(&mut Self) -> Id,
    ) -> Id {
        let mut at = first_slot(hash, self.slots.len());
        loop {
            let slot = &self.slots[at];
            let mut entry = slot.load(Acquire);
            if entry == 0 {
                let id = add(self);
                let new = u64::from(hash) << 32 | u64::from(id);
                if !self.is_shared {
                    slot.store(new, Release);
                    return id;
                }
                match slot.compare_exchange(0, new, Release, Acquire) {
                    Ok(_) => return id,
                    Err(other) => entry = other,
                }
            }
            if (entry >> 32) as u32 == hash && is_wanted(self, entry as Id) {
                return entry as Id;
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }

    #[cold]
    fn take_room(&mut self, squares: usize, units_each: usize) -> Range<Id> {
        let Usage { units: units_taken, squares: squares_taken, limit } = self.usage;
        let start = units_taken.fetch_add(squares * units_each, Relaxed);
        self.is_full |= squares_taken.fetch_add(squares, Relaxed) > limit.squares || start > limit.units;
        start as Id..(start + squares * units_each) as Id
    }
}
