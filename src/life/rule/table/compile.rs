//! Turns a list of transitions into a [`DecisionTree`].
//!
//! A node stands for the transitions that can still match after the cells seen so far, each reduced to what it asks of
//! the rest. Equal lists share a node. A transition whose neighbours may come in any order stays one item, which asks
//! for them as a bag, so its 40,320 orders are never written out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sections::Fault;
use super::tree::DecisionTree;

/// A second or two of work.
const MOST_STEPS: usize = 1_000_000_000;
/// The cost of a look-up in a hash table, in steps.
const LOOK_UP: usize = 40;
const MOST_BYTES: usize = 256 << 20;

/// The number of a set of states.
pub(super) type SetId = u32;
type RemainderId = u32;

/// What a transition asks of the cells that have not been looked at.
struct Remainder {
    /// For each way to match the next cell, the states that do and what then remains.
    ways: Vec<(SetId, RemainderId)>,
    /// Whether any cells will do.
    is_certain: bool,
    result: u8,
}

#[derive(PartialEq, Eq, Hash)]
struct RemainderKey {
    sets: [SetId; 8],
    length: u8,
    in_any_order: bool,
    result: u8,
}

#[derive(Default)]
pub(super) struct Compiler {
    states: usize,
    sets: Vec<[u64; 4]>,
    set_ids: FxHashMap<[u64; 4], SetId>,
    remainders: Vec<Remainder>,
    remainder_ids: FxHashMap<RemainderKey, RemainderId>,
    /// Each transition's centre, and what it asks of the neighbours.
    transitions: Vec<(SetId, RemainderId)>,
    nodes_by_list: FxHashMap<Vec<RemainderId>, u32>,
    nodes_by_entries: FxHashMap<Vec<u32>, u32>,
    entries: Vec<u32>,
    /// For each remainder, the count of steps at which it was last put in a list.
    listed_at: Vec<usize>,
    steps: usize,
    bytes: usize,
}

impl Compiler {
    pub fn new(states: u16) -> Self {
        let mut compiler = Self { states: states.into(), ..Self::default() };
        let all: Vec<u8> = (0..states).map(|state| state as u8).collect();
        for set in all.chunks(1).chain([&all[..]]) {
            compiler.set_of(set);
        }
        compiler
    }

    /// The set of one state.
    pub fn only(state: u8) -> SetId {
        state.into()
    }

    fn any(&self) -> SetId {
        self.states as SetId
    }

    pub fn set_of(&mut self, states: &[u8]) -> SetId {
        let mut set = [0; 4];
        for &state in states {
            set[usize::from(state / 64)] |= 1 << (state % 64);
        }
        *self.set_ids.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as SetId - 1
        })
    }

    fn has(&self, set: SetId, state: usize) -> bool {
        self.sets[set as usize][state / 64] >> (state % 64) & 1 == 1
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS {
            Err(Fault::Over("expanding it takes more than the limit of a billion steps"))
        } else if self.bytes > MOST_BYTES {
            Err(Fault::Over("expanding it takes more than the limit of 256 MiB"))
        } else {
            Ok(())
        }
    }

    /// Fails at once if so many cases of a transition could not all be added.
    pub fn reserve_cases(&mut self, cases: usize) -> Result<(), Fault> {
        self.spend(cases.saturating_mul(2 * LOOK_UP))
    }

    /// Adds a transition, after all the others.
    pub fn add(
        &mut self,
        centre: SetId,
        neighbours: &[SetId],
        in_any_order: bool,
        result: u8,
    ) -> Result<(), Fault> {
        let remainder = self.remainder(neighbours, in_any_order, result);
        self.transitions.push((centre, remainder));
        self.bytes += size_of::<(SetId, RemainderId)>();
        self.spend(LOOK_UP)
    }

    fn remainder(&mut self, wanted: &[SetId], in_any_order: bool, result: u8) -> RemainderId {
        let length = wanted.len();
        let mut sets = [0; 8];
        sets[..length].copy_from_slice(wanted);
        if in_any_order {
            sets[..length].sort_unstable();
        }
        let key =
            RemainderKey { sets, length: length as u8, in_any_order: in_any_order && length > 1, result };
        self.steps += LOOK_UP;
        if let Some(&id) = self.remainder_ids.get(&key) {
            return id;
        }
        let firsts = (0..length).filter(|&at| at == 0 || in_any_order && sets[at] != sets[at - 1]);
        let without = |at: usize| [&sets[..at], &sets[at + 1..length]].concat();
        let ways: Vec<_> =
            firsts.map(|at| (sets[at], self.remainder(&without(at), in_any_order, result))).collect();
        self.bytes += 2 * size_of::<(RemainderKey, Remainder)>() + size_of_val(&ways[..]);
        self.remainders.push(Remainder {
            ways,
            is_certain: wanted.iter().all(|&set| set == self.any()),
            result,
        });
        self.remainder_ids.insert(key, self.remainders.len() as RemainderId - 1);
        self.remainders.len() as RemainderId - 1
    }

    /// `places` are those of the centre and the neighbours.
    pub fn finish(mut self, places: &[usize]) -> Result<DecisionTree, Fault> {
        let neighbours = places.len() - 1;
        for state in (0..self.states).map(|state| state as u8) {
            // Where nothing matches, a cell stays as it is.
            self.add(Self::only(state), &vec![self.any(); neighbours], false, state)?;
        }
        self.listed_at = vec![0; self.remainders.len()];
        let transitions = std::mem::take(&mut self.transitions);
        let root = self.node(&transitions, neighbours)?;
        Ok(DecisionTree::new(self.states as u16, places.into(), self.entries, root))
    }

    /// The node that chooses among these ways, after which so many cells are left.
    fn node(&mut self, ways: &[(SetId, RemainderId)], cells_left: usize) -> Result<u32, Fault> {
        let mut entries = Vec::with_capacity(self.states);
        let mut list = Vec::new();
        for (state, like) in self.first_alike(ways).into_iter().enumerate() {
            if like < state {
                entries.push(entries[like]);
                continue;
            }
            self.spend(ways.len() + LOOK_UP)?;
            self.list_matches(ways, state, &mut list);
            let entry = if cells_left == 0 {
                self.remainders[list[0] as usize].result.into()
            } else {
                self.node_for_list(&list, cells_left - 1)?
            };
            entries.push(entry);
        }
        Ok(*self.nodes_by_entries.entry(entries).or_insert_with_key(|entries| {
            self.bytes += 2 * size_of_val(&entries[..]) + 80;
            self.entries.extend(entries);
            (self.entries.len() - entries.len()) as u32
        }))
    }

    /// The node that chooses among the ways of these remainders. Equal lists share one.
    fn node_for_list(&mut self, list: &[RemainderId], cells_left: usize) -> Result<u32, Fault> {
        if let Some(&node) = self.nodes_by_list.get(list) {
            return Ok(node);
        }
        let ways: Vec<_> = list.iter().flat_map(|&id| &self.remainders[id as usize].ways).copied().collect();
        let node = self.node(&ways, cells_left)?;
        self.bytes += size_of_val(list) + 80;
        self.nodes_by_list.insert(list.to_vec(), node);
        Ok(node)
    }

    /// For each state, the lowest that matches just the same ways.
    fn first_alike(&mut self, ways: &[(SetId, RemainderId)]) -> Vec<usize> {
        // All states start in one class, and each set splits the classes that it partly covers.
        let mut classes = vec![self.sets[self.any() as usize]];
        let sets: FxHashSet<SetId> = ways.iter().map(|&(set, _)| set).collect();
        for set in sets {
            for index in 0..classes.len() {
                let class = classes[index];
                let members = self.sets[set as usize];
                let inside = std::array::from_fn(|word| class[word] & members[word]);
                let outside = std::array::from_fn(|word| class[word] & !members[word]);
                if inside != [0; 4] && outside != [0; 4] {
                    classes[index] = inside;
                    classes.push(outside);
                }
            }
            self.steps += classes.len();
        }
        self.steps += 2 * (ways.len() + self.states);
        let mut firsts = vec![0; self.states];
        for class in classes {
            let mut first = None;
            for (word, mut bits) in class.into_iter().enumerate() {
                while bits != 0 {
                    let state = 64 * word + bits.trailing_zeros() as usize;
                    firsts[state] = *first.get_or_insert(state);
                    bits &= bits - 1;
                }
            }
        }
        firsts
    }

    /// What remains of the ways that match a state, without those that cannot matter, and in one standard order.
    fn list_matches(&mut self, ways: &[(SetId, RemainderId)], state: usize, list: &mut Vec<RemainderId>) {
        list.clear();
        for &(set, id) in ways {
            if !self.has(set, state) || self.listed_at[id as usize] == self.steps {
                continue;
            }
            self.listed_at[id as usize] = self.steps;
            list.push(id);
            if self.remainders[id as usize].is_certain {
                break;
            }
        }
        self.steps += 4 * list.len();
        let result = |id: &RemainderId| self.remainders[*id as usize].result;
        let Some(certain) = list.pop() else { return };
        // Those just before the certain one that have its result cannot change the outcome.
        while list.pop_if(|last| result(last) == result(&certain)).is_some() {}
        for with_same_result in list.chunk_by_mut(|a, b| result(a) == result(b)) {
            with_same_result.sort_unstable();
        }
        list.push(certain);
    }
}
