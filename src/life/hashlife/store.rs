//! Every distinct square, stored once, with what it is known to become.

use super::index::Index;

/// A square's number. Those of leaves have [`LEAF`] set.
pub(super) type Id = u32;

/// The empty square of any size.
pub(super) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// One plane of a leaf, which is 32x32 cells. Four leaves fill the kernel's window.
pub(super) type LeafPlane = [u32; 32];

#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    /// North-west, north-east, south-west and south-east.
    pub quarters: [Id; 4],
    /// The middle half of the square, after the stride that `stride_tag` names.
    pub result: Id,
    /// 0 if there is no result.
    pub stride_tag: u32,
}

/// How much of what is known survives a collection.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// The results of every square that is kept, and theirs in turn.
    AllResults,
    /// Only the results of the roots themselves.
    RootResults,
}

pub(super) struct Store {
    planes: usize,
    /// The first of each is the empty square. A branch comes after its quarters.
    pub branches: Vec<Branch>,
    leaves: Vec<LeafPlane>,
    branch_index: Index,
    leaf_index: Index,
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn mix([a, b, c, d]: [u32; 4], salt: u64) -> u64 {
    fold(
        (u64::from(a) << 32 | u64::from(b)) ^ salt,
        (u64::from(c) << 32 | u64::from(d)) ^ 0xD6E8_FEB8_6659_FD93,
    )
}

#[inline(always)]
fn hash_branch(quarters: [Id; 4]) -> u32 {
    (mix(quarters, 0x9E37_79B9_7F4A_7C15).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

#[inline(always)]
fn hash_leaf(planes: &[LeafPlane]) -> u32 {
    // The pieces are mixed apart, each with its own salt, so that the multiplications overlap.
    let (mut sum, mut salt) = (0_u64, 0_u64);
    for &rows in planes.as_flattened().as_chunks().0 {
        salt = salt.wrapping_add(0x9E37_79B9_7F4A_7C15);
        sum = sum.wrapping_add(mix(rows, salt));
    }
    (sum.wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

impl Store {
    pub fn new(planes: usize) -> Self {
        let (branch_index, leaf_index) = (Index::with_room(0), Index::with_room(0));
        Self {
            planes,
            branches: vec![Branch::default()],
            leaves: vec![[0; 32]; planes],
            branch_index,
            leaf_index,
        }
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// The memory in use, with what a collection would need. Running out of numbers counts as all there is.
    pub fn bytes(&self) -> usize {
        if self.branches.len().max(self.leaves.len()) > (LEAF / 2) as usize {
            return usize::MAX;
        }
        let forwarding = size_of::<Id>() * (self.branches.len() + self.leaves.len());
        size_of_val(&*self.branches)
            + size_of_val(&*self.leaves)
            + forwarding
            + self.branch_index.bytes()
            + self.leaf_index.bytes()
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        self.branches[branch as usize].quarters
    }

    #[inline(always)]
    pub fn cells(&self, leaf: Id) -> &[LeafPlane] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn branch(&mut self, quarters: [Id; 4]) -> Id {
        self.branch_with_hash(quarters, hash_branch(quarters))
    }

    /// Several branches at once. A look-up misses the cache twice, in the index and then at the branch, so
    /// all the first reads are started together, and then all the second.
    #[inline(always)]
    pub fn branches_of<const N: usize>(&mut self, squares: [[Id; 4]; N]) -> [Id; N] {
        let hashes = squares.map(hash_branch);
        let guesses = hashes.map(|hash| self.branch_index.guess(hash));
        let found = guesses.map(|guess| self.quarters(guess));
        let mut ids = guesses;
        for index in (0..N).filter(|&index| found[index] != squares[index]) {
            ids[index] = self.branch_with_hash(squares[index], hashes[index]);
        }
        ids
    }

    #[inline(always)]
    fn branch_with_hash(&mut self, quarters: [Id; 4], hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let (new, branches) = (self.branches.len() as Id, &self.branches);
        let id = self.branch_index.find_or_insert(hash, new, |id| branches[id as usize].quarters == quarters);
        if id == new {
            self.branches.push(Branch { quarters, ..Branch::default() });
        }
        id
    }

    #[inline(always)]
    pub fn leaf(&mut self, cells: &[LeafPlane]) -> Id {
        if cells.as_flattened().iter().fold(0, |any, row| any | row) == 0 {
            return EMPTY;
        }
        let (new, leaves) = ((self.leaves.len() / cells.len()) as Id, &self.leaves);
        let is_it = |id: Id| {
            let stored = leaves[id as usize * cells.len()..][..cells.len()].as_flattened();
            stored.iter().zip(cells.as_flattened()).fold(0, |any, (a, b)| any | a ^ b) == 0
        };
        let id = self.leaf_index.find_or_insert(hash_leaf(cells), new, is_it);
        if id == new {
            self.leaves.extend_from_slice(cells);
        }
        id | LEAF
    }

    /// Frees every square that the roots do not lead to, and renumbers the rest, the roots included.
    pub fn collect(&mut self, roots: &mut [Id], keep: Keep) {
        (self.branch_index, self.leaf_index) = (Index::with_room(0), Index::with_room(0));
        let mut moves = self.mark(roots, keep);
        let [branch_count, leaf_count] = moves.each_mut().map(|moves| number_in_order(moves));
        let renumbered = |id: Id| {
            if id & LEAF == 0 { moves[0][id as usize] } else { moves[1][(id & !LEAF) as usize] | LEAF }
        };

        self.leaf_index = Index::with_room(leaf_count);
        for (old, &new) in moves[1].iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            self.leaves.copy_within(old * self.planes..(old + 1) * self.planes, new as usize * self.planes);
            self.leaf_index.find_or_insert(hash_leaf(self.cells(new)), new, |_| false);
        }
        self.branch_index = Index::with_room(branch_count);
        for (old, &new) in moves[0].iter().enumerate().filter(|&(_, &new)| new != EMPTY) {
            let Branch { quarters, result, stride_tag } = self.branches[old];
            let is_lost = result != EMPTY && renumbered(result) & !LEAF == EMPTY;
            let (result, stride_tag) = if is_lost { (EMPTY, 0) } else { (renumbered(result), stride_tag) };
            self.branches[new as usize] = Branch { quarters: quarters.map(renumbered), result, stride_tag };
            self.branch_index.find_or_insert(hash_branch(quarters.map(renumbered)), new, |_| false);
        }
        self.branches.truncate(branch_count);
        self.leaves.truncate(leaf_count * self.planes);
        self.branches.shrink_to_fit();
        self.leaves.shrink_to_fit();
        roots.iter_mut().for_each(|root| *root = renumbered(*root));
    }

    /// For the branches and for the leaves, 1 where a square is to be kept.
    fn mark(&self, roots: &[Id], keep: Keep) -> [Vec<Id>; 2] {
        let mut marks = [vec![0; self.branches.len()], vec![0; self.leaves.len() / self.planes]];
        let mut pending = roots.to_vec();
        pending.extend(
            roots.iter().filter(|&&root| root & LEAF == 0).map(|&root| self.branches[root as usize].result),
        );
        while let Some(id) = pending.pop() {
            let mark = &mut marks[usize::from(id & LEAF != 0)][(id & !LEAF) as usize];
            if id != EMPTY && std::mem::replace(mark, 1) == 0 && id & LEAF == 0 {
                let branch = self.branches[id as usize];
                pending.extend(branch.quarters);
                pending.extend((keep == Keep::AllResults).then_some(branch.result));
            }
        }
        marks
    }
}

/// Turns marks into new numbers from 1, and returns how many squares there will be, the empty one included.
fn number_in_order(marks: &mut [Id]) -> usize {
    let mut count = 1;
    for mark in marks.iter_mut().filter(|mark| **mark != 0) {
        *mark = count;
        count += 1;
    }
    count as usize
}
