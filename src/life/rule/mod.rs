//! Rules: what a cell becomes, given itself and its neighbours.

mod behaviour;
mod block_table;
mod error;
mod families;
mod hensel;
mod interned;
mod isotropy;
mod map;
mod marks;
mod named;
mod neighbourhood;
mod notation;
mod ranged;
mod states;
mod table;
#[cfg(feature = "game")]
mod transitions;
mod value;

pub(crate) use self::behaviour::{Basis, OneCellRule, Uncoded};
pub(crate) use self::block_table::{Counts, Table};
pub use self::error::RuleError;
pub(super) use self::marks::Marks;
#[cfg(feature = "game")]
pub(crate) use self::named::NAMED_RULES;
pub(crate) use self::named::spelling_of_name;
pub use self::neighbourhood::Neighbourhood;
use self::neighbourhood::WHOLE;
pub(crate) use self::neighbourhood::{Block, CENTRE};
pub(crate) use self::notation::{has_fixed_meaning, parse_with_edges, parse_with_edges_by, spell_with_edges};
pub(crate) use self::ranged::{CountSet, RangedRule};
pub(crate) use self::states::StateLook;
pub(super) use self::table::DecisionTree;
pub(crate) use self::table::{MOST_DEFINITION_BYTES, defined_name, is_table_name};
#[cfg(feature = "game")]
pub(crate) use self::transitions::Transition;
use self::value::Family;
pub use self::value::Rule;

/// The four rules of Life.
///
/// [`Rule::LIFE`] is built from this, so an edit here changes new grids, the demo and the library's patterns.
/// A file or a saved board that names its rule keeps that rule.
const fn conway(alive: bool, live_neighbours: u32) -> bool {
    #[expect(clippy::match_same_arms, reason = "one arm for each rule")]
    match (alive, live_neighbours) {
        (true, 0 | 1) => false, // dies of underpopulation
        (true, 2 | 3) => true,  // survives
        (true, _) => false,     // dies of overpopulation
        (false, n) => n == 3,   // is born, or stays dead
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = {
        let mut words = [0; 8];
        let mut block = 0;
        while block <= WHOLE {
            let alive_next = conway(block & CENTRE != 0, Neighbourhood::Moore.count(block));
            words[block as usize / 64] |= (alive_next as u64) << (block % 64);
            block += 1;
        }
        Self {
            table: Table(words),
            neighbourhood: Neighbourhood::Moore,
            states: 2,
            family: Family::Usual,
            marks: None,
        }
    };
}
