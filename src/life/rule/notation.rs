//! Reads a rule in any usual spelling and writes it in Golly's.

use std::fmt;
use std::str::FromStr;

use super::hensel::{self, Arrangements};
use super::{CENTRE, Neighbourhood, Rule, Table, map};
use crate::life::Edges;

/// Well-known rules: name, spelling, and what to expect.
pub(crate) const NAMED_RULES: [(&str, &str, &str); 16] = [
    ("Life", "B3/S23", "Conway's rule, balanced between dying out and exploding."),
    ("HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself."),
    ("Day & Night", "B3678/S34678", "Holes among live cells act like cells in empty space."),
    ("Seeds", "B2/S", "Nothing survives, yet almost everything explodes."),
    ("Life without Death", "B3/S012345678", "Ink that only spreads, sending out ladders."),
    ("Maze", "B3/S12345", "Grows into winding corridors."),
    ("Replicator", "B1357/S1357", "Every pattern becomes copies of itself."),
    ("2x2", "B36/S125", "Patterns of 2x2 blocks stay made of blocks."),
    ("Morley", "B368/S245", "Settles quickly, and is rich in slow spaceships."),
    ("Diamoeba", "B35678/S5678", "Solid diamonds with restless rims."),
    ("Anneal", "B4678/S35678", "Noise melts into smooth blobs."),
    ("tlife", "B3/S2-i34q", "Isotropic: a cousin of Life with a T-shaped spaceship."),
    ("Just Friends", "B2-a/S12", "Isotropic: born of two parents that do not touch."),
    ("Hex Life", "B2/S34H", "Six neighbours, as on a honeycomb."),
    ("Brian's Brain", "/2/3", "Cells fire once and rest, so nearly everything flies."),
    ("Star Wars", "345/2/4", "Fortresses that fire streams of ships."),
];

/// Why some text is not a rule that Petri can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is misspelt.
    #[error("the rule \"{text}\" is not valid: {reason}")]
    Invalid {
        /// The rule as given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The rule belongs to a family that Petri lacks.
    #[error("the rule \"{text}\" looks like {family}, which Petri does not support")]
    Unsupported {
        /// The rule as given.
        text: String,
        /// The family's name.
        family: &'static str,
    },
}

/// As much of a faulty rule as a message should repeat.
fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(120).collect()
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(given: &str) -> Result<Self, RuleError> {
        let compact: String = given.split_whitespace().collect();
        let text = spelling_of_name(&compact).unwrap_or(&compact);
        let parsed = match text.split_at_checked(3) {
            Some((prefix, digits)) if prefix.eq_ignore_ascii_case("map") => parse_map(digits),
            _ => parse_halves(&text.to_lowercase()),
        };
        parsed.map_err(|reason| match foreign_family(&text.to_lowercase()) {
            Some(family) => RuleError::Unsupported { text: excerpt(given), family },
            None => RuleError::Invalid { text: excerpt(given), reason },
        })
    }
}

/// Reads a rule with its optional board, such as `B3/S23:T30,20`.
pub(crate) fn parse_with_edges(text: &str) -> Result<(Rule, Edges), RuleError> {
    let (rule, edges) = text.split_once(':').unwrap_or((text, ""));
    let invalid =
        |error: crate::EdgesError| RuleError::Invalid { text: excerpt(text), reason: error.to_string() };
    Ok((rule.parse()?, edges.parse().map_err(invalid)?))
}

pub(crate) fn spell_with_edges(rule: &Rule, edges: Edges) -> String {
    if edges == Edges::PLANE { rule.to_string() } else { format!("{rule}:{edges}") }
}

fn spelling_of_name(text: &str) -> Option<&'static str> {
    let key =
        |name: &str| name.to_lowercase().replace("and", "").replace([' ', '&', '\'', '’', '-', '_'], "");
    let wanted = match key(text) {
        name if ["conway", "conwayslife", "conwaylife", "gameoflife"].contains(&name.as_str()) => {
            "life".into()
        }
        name => name,
    };
    NAMED_RULES.iter().find(|(name, ..)| key(name) == wanted).map(|&(_, spelling, _)| spelling)
}

fn foreign_family(text: &str) -> Option<&'static str> {
    let numbered = |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_word = text.starts_with(char::is_alphabetic) && !text.contains('/');
    if numbered('r') && text.contains(',')
        || text.split(',').filter(|n| n.parse::<u32>().is_ok()).count() == 5
    {
        Some("Larger than Life")
    } else if numbered('w') {
        Some("one of Wolfram's one-dimensional rules")
    } else if is_word && !numbered('b') && !numbered('s') && !text.starts_with("map") {
        Some("the name of a rule table")
    } else {
        None
    }
}

fn parse_states(text: Option<&str>) -> Result<u16, String> {
    let states = text.map_or(Some(2), |text| text.trim_start_matches(['c', 'g']).parse().ok());
    states.filter(|states| (2..=256).contains(states)).ok_or("the number of states is from 2 to 256".into())
}

fn parse_map(text: &str) -> Result<Rule, String> {
    let (table, neighbourhood, states) = map::parse(text)?;
    Ok(Rule::new(table, neighbourhood, parse_states(states)?)?)
}

/// Reads `b3/s23`, `s23/b3`, `b3s23`, `23/3`, and with states `345/2/4`, `b2/s345/c4` or `g4b2s345`.
fn parse_halves(text: &str) -> Result<Rule, String> {
    let (text, neighbourhood) = match text.find(['h', 'v']) {
        Some(at) if text[at + 1..].is_empty() || text[at + 1..].starts_with('/') => {
            let hexagonal = text[at..].starts_with('h');
            let neighbourhood = if hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann };
            (format!("{}{}", &text[..at], &text[at + 1..]), neighbourhood)
        }
        _ => (text.to_owned(), Neighbourhood::Moore),
    };
    let [birth, survival, states] = split_parts(&text)?;
    let birth = Arrangements::parse(birth.unwrap_or(""), neighbourhood)?;
    let survival = Arrangements::parse(survival.unwrap_or(""), neighbourhood)?;
    let table = Table::from_fn(|block| if block & CENTRE == 0 { &birth } else { &survival }.accepts(block));
    Ok(Rule::new(table, neighbourhood, parse_states(states)?)?)
}

/// The birth, survival and states parts. Unlabelled parts are survival, birth and states, in that order.
fn split_parts(text: &str) -> Result<[Option<&str>; 3], &'static str> {
    const EXPECTED: &str = "expected birth and survival counts, as in B3/S23";
    if !text.contains(['/', '_', 'b', 's']) {
        return Err(EXPECTED);
    }
    let mut parts = [None; 3];
    let mut unlabelled = Vec::new();
    for field in text.split(['/', '_']) {
        let mut rest = field;
        while let Some(start) = rest.rfind(['b', 's', 'g']).or(rest.starts_with('c').then_some(0)) {
            let slot = "bs".find(&rest[start..=start]).unwrap_or(2);
            if parts[slot].replace(&rest[start + 1..]).is_some() {
                return Err(EXPECTED);
            }
            rest = &rest[..start];
        }
        if !rest.is_empty() || field.is_empty() {
            unlabelled.push(rest);
        }
    }
    for part in unlabelled {
        let slot = [1, 0, 2].into_iter().find(|&slot| parts[slot].is_none()).ok_or(EXPECTED)?;
        parts[slot] = Some(part);
    }
    Ok(parts)
}

/// Golly's spelling: the shortest notation that can say this rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits =
            |set: u16| (0..=8).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let letters = |centre| hensel::spell(|block| self.table.get(block | centre));
        let halves = match (self.counts(), self.neighbourhood) {
            (Some(counts), _) => Some((digits(counts.birth), digits(counts.survival))),
            (None, Neighbourhood::Moore) => letters(0).zip(letters(CENTRE)),
            (None, _) => None,
        };
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        match (halves, self.states) {
            (Some((birth, survival)), 2) => write!(f, "B{birth}/S{survival}{suffix}"),
            (Some((birth, survival)), states) => write!(f, "{survival}/{birth}/{states}{suffix}"),
            (None, 2) => f.write_str(&map::spell(&self.table, self.neighbourhood)),
            (None, states) => write!(f, "{}/{states}", map::spell(&self.table, self.neighbourhood)),
        }
    }
}
