//! Frees the squares that are no longer needed.

use super::known::Known;
use super::squares::{
    Amount, EMPTY, Id, LEAF_MARK, Spare, hash_branch, hash_leaf, pack, units_of_a_leaf, unpack,
};
use super::store::{NoRoom, Store, insert};

/// How much of what is known survives a collection.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeptResults {
    /// The results of every square that is kept, and theirs in turn.
    All,
    /// Only the results of the roots themselves.
    OfRoots,
    None,
}

/// A bit for each unit that is kept.
struct Marks {
    bits: Vec<u64>,
    /// For each word of bits, how many are set before it.
    before: Vec<Id>,
}

impl Marks {
    fn has(&self, id: Id) -> bool {
        self.bits[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn set(&mut self, first: Id, units: usize) {
        (first as usize..first as usize + units).for_each(|unit| self.bits[unit / 64] |= 1 << (unit % 64));
    }

    /// The number that a square has once the gaps are closed.
    fn renumbered(&self, id: Id) -> Id {
        self.before[id as usize / 64] + (self.bits[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones()
    }
}

impl Store {
    /// Frees every square that the roots do not lead to, and renumbers the rest, the roots included.
    /// With a budget it makes ready to go on, and without one it gives back all the memory that it can.
    pub fn collect(
        &mut self,
        roots: &mut [Id],
        keep: KeptResults,
        most_bytes: Option<usize>,
    ) -> Result<(), NoRoom> {
        let (marks, leaf_units) = (self.mark(roots, keep), units_of_a_leaf(self.planes));
        let units = self.units.plain().as_chunks_mut::<3>().0;
        let (mut old, mut kept) = (leaf_units, Amount { units: leaf_units, squares: 0 });
        while old < self.taken.units {
            let ahead = marks.bits[old / 64] >> (old % 64);
            if ahead & 1 == 0 {
                old += (ahead.trailing_zeros() as usize).min(64 - old % 64);
                continue;
            }
            let [known, north, south] = units[old];
            let size = if known == LEAF_MARK { leaf_units } else { 1 };
            if known == LEAF_MARK {
                units.copy_within(old..old + size, kept.units);
            } else {
                let (known, result) = (Known(known), Known(known).any_result());
                let known = if marks.has(result) {
                    known.renumbered(marks.renumbered(result))
                } else {
                    known.without_result()
                };
                let [north, south] = pack(unpack([north, south]).map(|quarter| marks.renumbered(quarter)));
                units[kept.units] = [known.0, north, south];
            }
            (old, kept) = (old + size, Amount { units: kept.units + size, squares: kept.squares + 1 });
        }
        (self.taken, self.spare) = (kept, Spare::default());
        roots.iter_mut().for_each(|root| *root = marks.renumbered(*root));

        self.empty_index(most_bytes.map_or(0, |bytes| Self::largest(bytes).1))?;
        if most_bytes.is_none_or(|bytes| self.bytes() > bytes) {
            self.move_units(0)?;
        }
        self.fill_index();
        Ok(())
    }

    fn mark(&mut self, roots: &[Id], keep: KeptResults) -> Marks {
        let (units, leaf_units) = (self.units.plain().as_chunks::<3>().0, units_of_a_leaf(self.planes));
        let mut marks = Marks { bits: vec![0; self.taken.units.div_ceil(64)], before: Vec::new() };
        marks.set(EMPTY, leaf_units);
        let mut pending = roots.to_vec();
        let words = roots.iter().map(|&root| units[root as usize][0]).filter(|&known| known != LEAF_MARK);
        pending.extend(words.filter(|_| keep != KeptResults::None).map(|known| Known(known).any_result()));
        while let Some(id) = pending.pop() {
            if marks.has(id) {
                continue;
            }
            let [known, north, south] = units[id as usize];
            marks.set(id, if known == LEAF_MARK { leaf_units } else { 1 });
            if known != LEAF_MARK {
                pending.extend(unpack([north, south]));
                pending.extend((keep == KeptResults::All).then(|| Known(known).any_result()));
            }
        }
        let count_before =
            |count: &mut Id, bits: &u64| Some(std::mem::replace(count, *count + bits.count_ones()));
        marks.before = marks.bits.iter().scan(0, count_before).collect();
        marks
    }

    /// Enters every square in an empty index. There must be no gaps between them.
    fn fill_index(&mut self) {
        let (words, slots, leaf_units) =
            (self.units.plain(), self.slots.plain(), units_of_a_leaf(self.planes));
        let mut id = leaf_units;
        while id < self.taken.units {
            let (known, rest) = (words[3 * id], &words[3 * id + 1..]);
            let (hash, size) = if known == LEAF_MARK {
                (hash_leaf(&rest[..16 * self.planes]), leaf_units)
            } else {
                (hash_branch([rest[0], rest[1]]), 1)
            };
            insert(slots, hash, id as Id);
            id += size;
        }
    }
}
