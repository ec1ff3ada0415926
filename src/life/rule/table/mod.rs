//! Rules that a `.rule` file defines, as Golly's help page "File Formats" describes them.

mod appearance;
mod compile;
mod sections;
mod transitions;
mod tree;

use self::appearance::Appearance;
use self::sections::{Fault, Section, section};
pub(in crate::life) use self::tree::DecisionTree;
use super::error::{RuleError, excerpt};
use super::interned::{Interned, Interner};
use super::neighbourhood::Neighbourhood;

/// The most bytes of a `.rule` file.
pub(crate) const MOST_DEFINITION_BYTES: usize = 64 << 20;

struct BuiltInTable {
    name: &'static str,
    is_in_golly: bool,
    definition: &'static str,
}

const BUILT_IN: [BuiltInTable; 4] = [
    BuiltInTable {
        name: "WireWorld",
        is_in_golly: true,
        definition: include_str!("../../../../assets/rules/WireWorld.rule"),
    },
    BuiltInTable {
        name: "Langtons-Ant",
        is_in_golly: true,
        definition: include_str!("../../../../assets/rules/Langtons-Ant.rule"),
    },
    BuiltInTable {
        name: "Immigration",
        is_in_golly: false,
        definition: include_str!("../../../../assets/rules/Immigration.rule"),
    },
    BuiltInTable {
        name: "QuadLife",
        is_in_golly: false,
        definition: include_str!("../../../../assets/rules/QuadLife.rule"),
    },
];

static TABLES: Interner<RuleTable> = Interner::new();

pub(crate) struct RuleTable {
    pub name: String,
    /// The whole file, without the spaces around its lines.
    pub definition: String,
    pub neighbourhood: Neighbourhood,
    pub(in crate::life) tree: DecisionTree,
    pub appearance: Appearance,
    /// Whether it behaves exactly as WireWorld, for which the kernel has a circuit.
    pub is_wireworld: bool,
}

impl std::fmt::Debug for RuleTable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

/// The name that a definition's first line gives.
pub(crate) fn defined_name(text: &str) -> Option<&str> {
    text.trim_start().lines().next()?.strip_prefix("@RULE")?.split_whitespace().next()
}

/// Whether a file could have this name on any system, and a pattern's header could hold it.
pub(crate) fn is_table_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_+.()'&".contains(c);
    name.len() <= 240 && name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed)
}

impl RuleTable {
    pub(super) fn built_in(is_wanted: impl Fn(&str) -> bool) -> Option<Interned<Self>> {
        let built_in = BUILT_IN.iter().find(|built_in| is_wanted(built_in.name))?;
        Self::parse(built_in.definition).ok()
    }

    /// If it is built in, whether Golly has it too.
    pub(super) fn built_in_with_golly(&self) -> Option<bool> {
        let built_in =
            BUILT_IN.iter().find(|built_in| built_in.definition.lines().eq(self.definition.lines()))?;
        Some(built_in.is_in_golly)
    }

    pub(super) fn parse(text: &str) -> Result<Interned<Self>, RuleError> {
        let name = defined_name(text).unwrap_or_default();
        let blank_lines = text.lines().take_while(|line| line.trim().is_empty()).count();
        let explain = |fault| match fault {
            Fault::At(line, problem) => {
                RuleError::FaultyTable { name: excerpt(name), line: blank_lines + line, problem }
            }
            Fault::Over(limit) => RuleError::TooLarge { name: excerpt(name), limit: limit.into() },
        };
        if text.len() > MOST_DEFINITION_BYTES {
            return Err(explain(Fault::Over("its file is over the limit of 64 MiB")));
        }
        let definition: String = text.trim().lines().flat_map(|line| [line.trim(), "\n"]).collect();
        if let Some(known) = TABLES.find(&definition) {
            return Ok(known);
        }
        let table = Self::compile(name, &definition).map_err(explain)?;
        let bytes = table.tree.bytes() + 2 * definition.len();
        TABLES.add(&definition, table, bytes).ok_or_else(|| RuleError::no_room_for(name))
    }

    fn compile(name: &str, definition: &str) -> Result<Self, Fault> {
        if !is_table_name(name) {
            return Err(Fault::At(1, "expected @RULE and a name made of letters, digits, - and _".into()));
        }
        let Section { heading, start, lines } = section(definition, &["@TABLE", "@TREE"])
            .ok_or_else(|| Fault::At(1, "it has no @TABLE or @TREE section".into()))?;
        let tree::Compiled { tree, neighbourhood } =
            if heading == "@TREE" { tree::read(&lines, start)? } else { transitions::read(&lines, start)? };
        if tree.next([0; 9]) != 0 {
            return Err(Fault::At(
                start,
                "empty space does not stay empty, so it would fill the whole plane".into(),
            ));
        }
        let appearance = Appearance::read(definition, tree.states);
        let is_wireworld = is_wireworld(&tree);
        Ok(Self {
            name: name.into(),
            definition: definition.into(),
            neighbourhood,
            tree,
            appearance,
            is_wireworld,
        })
    }
}

#[expect(clippy::naive_bytecount, reason = "there are nine bytes")]
fn is_wireworld(tree: &DecisionTree) -> bool {
    const EMPTY: u8 = 0;
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let agrees = |cells: [u8; 9]| {
        let heads = cells.iter().filter(|&&state| state == HEAD).count();
        let next = match cells[4] {
            EMPTY => EMPTY,
            HEAD => TAIL,
            WIRE if matches!(heads, 1 | 2) => HEAD,
            _ => WIRE,
        };
        tree.next(cells) == next
    };
    // Each case has two bits for each of the nine cells.
    let cells_of = |case: u32| std::array::from_fn(|place| (case >> (2 * place) & 3) as u8);
    tree.states == 4 && (0..1 << 18).map(cells_of).all(agrees)
}
