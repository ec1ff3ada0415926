//! Looks up many squares together.
//!
//! A look-up misses the cache twice, in the index and then at the square. So all the first reads are started, then all
//! the second, and only then is any answer used.

use super::squares::{Id, LeafPlane, Squares, hash_branch, hash_leaf, pack};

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
    leaf_planes: Vec<LeafPlane>,
    leaf_hashes: Vec<u32>,
}

impl Lookups {
    /// Asks for branches, whose numbers are to go in a list from `place` on.
    #[inline(always)]
    pub fn want_branches<const N: usize>(&mut self, squares: &Squares, branches: [[Id; 4]; N], place: usize) {
        let mut wanted = [WantedBranch { words: [0; 2], hash: 0, place: 0 }; N];
        for index in 0..N {
            let words = pack(branches[index]);
            let hash = hash_branch(words);
            squares.prefetch_slot(hash);
            wanted[index] = WantedBranch { words, hash, place: (place + index) as u32 };
        }
        self.branches.extend_from_slice(&wanted);
    }

    /// Finds or adds the branches that are wanted, and puts each one's number in its place.
    #[inline(never)]
    pub fn find_branches(&mut self, squares: &mut Squares, list: &mut [Id]) -> Result<(), StoreIsFull> {
        let branches = &mut self.branches[..];
        let known = squares.clone();
        for wanted in &*branches {
            let guess = known.guess(wanted.hash);
            known.prefetch_branch(guess);
            list[wanted.place as usize] = guess;
        }
        // The wrong guesses are moved to the front without a jump, which would often be mispredicted.
        let mut wrong = 0;
        for index in 0..branches.len() {
            let wanted = branches[index];
            let [north, south] = known.words(list[wanted.place as usize]);
            branches[wrong] = wanted;
            wrong += usize::from((north ^ wanted.words[0]) | (south ^ wanted.words[1]) != 0);
        }
        for wanted in &branches[..wrong] {
            if squares.is_full {
                return Err(StoreIsFull);
            }
            list[wanted.place as usize] = squares.branch_with_hash(wanted.words, wanted.hash);
        }
        self.branches.clear();
        Ok(())
    }

    #[inline(always)]
    pub fn want_leaf(&mut self, squares: &Squares, planes: &[LeafPlane]) {
        let hash = hash_leaf(planes.as_flattened());
        squares.prefetch_slot(hash);
        self.leaf_hashes.push(hash);
        self.leaf_planes.extend_from_slice(planes);
    }

    /// Finds or adds the leaves that are wanted, each of so many `planes`, and adds their numbers to `list` in order.
    #[inline(always)]
    pub fn find_leaves(
        &mut self,
        squares: &mut Squares,
        planes: usize,
        list: &mut Vec<Id>,
    ) -> Result<(), StoreIsFull> {
        for &hash in &self.leaf_hashes {
            squares.prefetch_leaf(squares.guess(hash), planes);
        }
        for (&hash, planes) in self.leaf_hashes.iter().zip(self.leaf_planes.chunks_exact(planes)) {
            if squares.is_full {
                return Err(StoreIsFull);
            }
            list.push(squares.leaf_with_hash(planes, hash));
        }
        self.leaf_hashes.clear();
        self.leaf_planes.clear();
        Ok(())
    }
}
