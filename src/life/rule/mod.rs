//! Rules: what a cell becomes, given itself and its neighbours.

mod error;
mod families;
mod hensel;
mod interned;
mod map;
mod marks;
mod named;
mod notation;
mod ranged;
mod table;

pub use self::error::RuleError;
use self::families::Family;
pub(crate) use self::marks::{ENVELOPE, Marks, WALL};
pub(crate) use self::named::{NAMED_RULES, spelling_of_name};
pub(crate) use self::notation::{has_fixed_meaning, parse_with_edges, parse_with_edges_by, spell_with_edges};
use self::ranged::Tiling;
pub(crate) use self::ranged::{CountSet, RangedRule};
pub(super) use self::table::{DecisionTree, RuleTable};
pub(crate) use self::table::{MOST_DEFINITION_BYTES, defined_name, is_table_name};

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

/// A 3x3 block of cells as nine bits in reading order: north-west is the highest, south-east the lowest.
pub(crate) type Block = u16;

/// The bit of a [`Block`] that holds the cell itself.
pub(crate) const CENTRE: Block = 0b000_010_000;

/// Every cell of a [`Block`].
const WHOLE: Block = 0b111_111_111;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// Six: all but north-east and south-west.
    Hexagonal,
    /// The four that share a side.
    VonNeumann,
}

impl Neighbourhood {
    /// The (dx, dy) of each neighbour, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        (0..9)
            .filter(move |place| self.mask() >> (8 - place) & 1 == 1)
            .map(|place| (place % 3 - 1, place / 3 - 1))
    }

    pub(crate) const fn mask(self) -> Block {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub(crate) const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub(crate) const fn count(self, block: Block) -> u32 {
        (block & self.mask()).count_ones()
    }
}

/// For each [`Block`], whether its centre is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    fn from_fn(mut alive_next: impl FnMut(Block) -> bool) -> Self {
        let mut words = [0; 8];
        for block in (0..=WHOLE).filter(|&block| alive_next(block)) {
            words[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self(words)
    }

    pub(crate) const fn get(&self, block: Block) -> bool {
        self.0[block as usize / 64] >> (block % 64) & 1 == 1
    }

    /// The table as counts, if the number of live neighbours is all that matters.
    pub(crate) fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts::default();
        for block in (0..=WHOLE).filter(|&block| self.get(block)) {
            let set = if block & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << neighbourhood.count(block);
        }
        (counts.table(neighbourhood) == *self).then_some(counts)
    }
}

/// The numbers of live neighbours that bring birth and survival: bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    fn table(self, neighbourhood: Neighbourhood) -> Table {
        Table::from_fn(|block| {
            let set = if block & CENTRE == 0 { self.birth } else { self.survival };
            set >> neighbourhood.count(block) & 1 == 1
        })
    }
}

/// A rule: Life-like, isotropic, MAP or Generations over any [`Neighbourhood`], one of those with History, Super or
/// Investigator marks, one of Wolfram's, a rule table, or Larger than Life.
///
/// State 0 is empty and state 1 is alive. Under a Generations rule a cell that fails to survive passes
/// through the dying states 2 and up before it is empty, and only live cells count as neighbours. Marks
/// and tables give the states their own meanings. A table's rules are equal only if their whole definitions are.
///
/// ```
/// let rule: petri::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), petri::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For a table with more than two states, or Larger than Life, it says only what empty and full space become.
    table: Table,
    neighbourhood: Neighbourhood,
    states: u16,
    family: Family,
    marks: Option<Marks>,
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

    /// The number of states, from 2 to 256.
    pub const fn states(&self) -> u16 {
        self.states
    }

    /// The cells that count as neighbours. For Larger than Life it says only whether they are hexagons.
    pub const fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether a grid shows live cells as empty, and empty ones as live, at this generation.
    ///
    /// Under a B0 rule the endless background comes alive, so it is inverted to keep it empty: at odd
    /// generations if it then dies again, and always if it survives.
    pub const fn is_inverted_at(&self, generation: u128) -> bool {
        self.table.get(0) && (self.table.get(WHOLE) || generation % 2 == 1)
    }

    /// Whether the centre of `block` is alive next, with no regard to inversion or dying states.
    pub(crate) const fn alive_next(&self, block: Block) -> bool {
        self.table.get(block)
    }

    /// The table that takes the grid as shown from `generation` to the next.
    pub(crate) fn shown_table(&self, generation: u128) -> Table {
        let (before, after) = (self.is_inverted_at(generation), self.is_inverted_at(generation ^ 1));
        Table::from_fn(|block| self.table.get(if before { block ^ WHOLE } else { block }) != after)
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) const fn alternates(&self) -> bool {
        self.is_inverted_at(0) != self.is_inverted_at(1)
    }

    pub(crate) fn counts(&self) -> Option<Counts> {
        self.table.counts(self.neighbourhood).filter(|_| self.family == Family::Usual)
    }

    /// This rule's states, marks and neighbourhood with other counts.
    pub(crate) fn with_counts(&self, counts: Counts) -> Result<Self, &'static str> {
        let base_states = if self.marks.is_some() { 2 } else { self.states };
        let base = Self::new(counts.table(self.neighbourhood), self.neighbourhood, base_states)?;
        Ok(Self { states: self.states, marks: self.marks, ..base })
    }

    fn new(table: Table, neighbourhood: Neighbourhood, states: u16) -> Result<Self, &'static str> {
        if states > 2 && table.get(0) {
            return Err("a Generations rule cannot have birth on 0 neighbours");
        }
        Ok(Self { table, neighbourhood, states, family: Family::Usual, marks: None })
    }
}
