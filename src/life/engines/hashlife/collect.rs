//! Frees the squares that are no longer needed.

use super::known::Known;
use super::squares::{Amount, EMPTY, Id, LEAF_MARK, Spare, hash_branch, hash_leaf, pack, unpack};
use super::store::{Capacity, Store};
use super::words::NoRoom;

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
struct KeptUnits {
    bits: Vec<u64>,
    /// For each word of bits, how many are set before it.
    before: Vec<Id>,
}

impl KeptUnits {
    fn has(&self, id: Id) -> bool {
        self.bits[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn set(&mut self, first: Id, units: usize) {
        for unit in first as usize..first as usize + units {
            self.bits[unit / 64] |= 1 << (unit % 64);
        }
    }

    /// The number that a square has once the gaps are closed.
    fn renumbered(&self, id: Id) -> Id {
        let word = id as usize / 64;
        let lower_bits = self.bits[word] & ((1 << (id % 64)) - 1);
        self.before[word] + lower_bits.count_ones()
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
        let marks = self.mark(roots, keep);
        self.close_gaps(&marks);
        for root in roots {
            *root = marks.renumbered(*root);
        }
        self.empty_index(most_bytes.map_or(0, |bytes| Capacity::within(bytes).slots))?;
        if most_bytes.is_none_or(|bytes| self.bytes() > bytes) {
            self.move_units(0)?;
        }
        self.fill_index();
        Ok(())
    }

    /// Moves the marked squares to the front, and renumbers their quarters and results.
    fn close_gaps(&mut self, marks: &KeptUnits) {
        let leaf_units = self.form.units();
        let units = self.units.plain().as_chunks_mut::<3>().0;
        let mut old = leaf_units;
        let mut kept = Amount { units: leaf_units, squares: 0 };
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
                let known = Known(known);
                let result = known.any_result();
                let known = if marks.has(result) {
                    known.renumbered(marks.renumbered(result))
                } else {
                    known.without_result()
                };
                let [north, south] = pack(unpack([north, south]).map(|quarter| marks.renumbered(quarter)));
                units[kept.units] = [known.0, north, south];
            }
            old += size;
            kept.units += size;
            kept.squares += 1;
        }
        self.taken = kept;
        self.spare = Spare::default();
    }

    fn mark(&mut self, roots: &[Id], keep: KeptResults) -> KeptUnits {
        let units = self.units.plain().as_chunks::<3>().0;
        let leaf_units = self.form.units();
        let mut marks = KeptUnits { bits: vec![0; self.taken.units.div_ceil(64)], before: Vec::new() };
        marks.set(EMPTY, leaf_units);
        let mut pending = roots.to_vec();
        if keep != KeptResults::None {
            let words = roots.iter().map(|&root| units[root as usize][0]);
            pending.extend(words.filter(|&known| known != LEAF_MARK).map(|known| Known(known).any_result()));
        }
        while let Some(id) = pending.pop() {
            if marks.has(id) {
                continue;
            }
            let [known, north, south] = units[id as usize];
            marks.set(id, if known == LEAF_MARK { leaf_units } else { 1 });
            if known != LEAF_MARK {
                pending.extend(unpack([north, south]));
                if keep == KeptResults::All {
                    pending.push(Known(known).any_result());
                }
            }
        }
        let mut count = 0;
        marks.before.reserve_exact(marks.bits.len());
        for bits in &marks.bits {
            marks.before.push(count);
            count += bits.count_ones();
        }
        marks
    }

    /// Enters every square in an empty index. There must be no gaps between them.
    fn fill_index(&mut self) {
        let words = self.units.plain();
        let leaf_units = self.form.units();
        let mut id = leaf_units;
        while id < self.taken.units {
            let rest = &words[3 * id + 1..];
            if words[3 * id] == LEAF_MARK {
                self.index.insert(hash_leaf(&rest[..self.form.words()]), id as Id);
                id += leaf_units;
            } else {
                self.index.insert(hash_branch([rest[0], rest[1]]), id as Id);
                id += 1;
            }
        }
    }
}
