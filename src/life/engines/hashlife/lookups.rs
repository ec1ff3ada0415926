//! Looks up many squares together.
//!
//! A look-up misses the cache twice, in the index and then at the square. So all the first reads are started, then all
//! the second, and only then is any answer used.

use super::squares::{Id, Squares, hash_branch, hash_leaf, pack};
use crate::life::kernel::set_bits;

/// The store filled up before all were found.
pub(super) struct StoreIsFull;

#[derive(Clone, Copy)]
struct WantedBranch {
    words: [u64; 2],
    hash: u32,
    /// Where in a list its number is to go.
    place: u32,
}

/// The squares that have been asked for and not yet found.
#[derive(Default)]
pub(super) struct Lookups {
    branches: Vec<WantedBranch>,
    leaf_cells: Vec<u64>,
    leaf_hashes: Vec<u32>,
}

impl Lookups {
    /// Asks for branches, whose numbers are to go in a list from `place` on.
    #[inline(always)]
    pub fn want_branches<const N: usize>(&mut self, squares: &Squares, branches: [[Id; 4]; N], place: usize) {
        for (index, &quarters) in branches.iter().enumerate() {
            let words = pack(quarters);
            let hash = hash_branch(words);
            squares.prefetch_slot(hash);
            self.branches.push(WantedBranch { words, hash, place: (place + index) as u32 });
        }
    }

    /// Finds or adds the branches that are wanted, and puts each one's number in its place.
    #[inline(never)]
    pub fn find_branches(&mut self, squares: &mut Squares, list: &mut [Id]) -> Result<(), StoreIsFull> {
        // A copy can stay in registers.
        let known = squares.clone();
        for wanted in &self.branches {
            let guess = known.guess(wanted.hash);
            known.prefetch_branch(guess);
            list[wanted.place as usize] = guess;
        }
        for branches in self.branches.chunks(64) {
            // The wrong guesses are noted without a jump, which would often be mispredicted.
            let mut wrong = 0;
            for wanted in branches.iter().rev() {
                let [north, south] = known.words(list[wanted.place as usize]);
                wrong = wrong << 1 | u64::from((north ^ wanted.words[0]) | (south ^ wanted.words[1]) != 0);
            }
            for wanted in set_bits(wrong).map(|index| &branches[index]) {
                if squares.is_full {
                    return Err(StoreIsFull);
                }
                list[wanted.place as usize] = squares.branch_with_hash(wanted.words, wanted.hash);
            }
        }
        self.branches.clear();
        Ok(())
    }

    #[inline(always)]
    pub fn want_leaf(&mut self, squares: &Squares, cells: &[u64]) {
        let hash = hash_leaf(cells);
        squares.prefetch_slot(hash);
        self.leaf_hashes.push(hash);
        self.leaf_cells.extend_from_slice(cells);
    }

    /// Finds or adds the leaves that are wanted, each of so many `words`, and adds their numbers to `list` in order.
    #[inline(always)]
    pub fn find_leaves(
        &mut self,
        squares: &mut Squares,
        words: usize,
        list: &mut Vec<Id>,
    ) -> Result<(), StoreIsFull> {
        for &hash in &self.leaf_hashes {
            squares.prefetch_leaf(squares.guess(hash), words);
        }
        for (&hash, cells) in self.leaf_hashes.iter().zip(self.leaf_cells.chunks_exact(words)) {
            if squares.is_full {
                return Err(StoreIsFull);
            }
            list.push(squares.leaf_with_hash(cells, hash));
        }
        self.leaf_hashes.clear();
        self.leaf_cells.clear();
        Ok(())
    }
}
