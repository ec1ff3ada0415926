//! Reads a rule in any usual spelling and writes it in Golly's.

use std::fmt;
use std::str::FromStr;

use super::block_table::Table;
use super::error::RuleError;
use super::hensel::{self, Arrangements};
use super::map;
use super::marks::Marks;
use super::named::{key, spelling_of_name};
use super::neighbourhood::{CENTRE, Neighbourhood};
use super::ranged::{RangedRule, looks_ranged};
use super::table::{RuleTable, is_table_name};
use super::value::{Family, Rule};
use crate::life::edges::{Edges, EdgesError};

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(given: &str) -> Result<Self, RuleError> {
        let compact: String = given.split_whitespace().collect();
        let text = spelling_of_name(&compact).unwrap_or(&compact);
        let Some((base, marks)) = split_marks(text) else { return parse_unmarked(text, given) };
        if let Ok(unmarked) = parse_unmarked(base, given) {
            if unmarked.can_have_marks() {
                return Ok(unmarked.with_marks(Some(marks)));
            }
            let reason = format!("{} needs a rule with two states and range 1, and no table", marks.suffix());
            return Err(RuleError::invalid(given, reason));
        }
        if marks == Marks::Investigator && base.eq_ignore_ascii_case("state") {
            return "LifeInvestigator".parse();
        }
        // The suffix may be part of a table's name.
        parse_unmarked(text, given)
    }
}

/// Whether some text spells a rule out, as `B3S23` and `W110` do, or is Life's name. With or without marks, no
/// file can give it another meaning.
pub(crate) fn has_fixed_meaning(text: &str) -> bool {
    let base = split_marks(text).map_or(text, |(base, _)| base);
    let is_name = spelling_of_name(base).is_some() && key(base) != "life";
    !is_name && text.parse::<Rule>().is_ok_and(|rule| !rule.is_table())
}

/// `LifeHistory` is `Life` with History marks.
fn split_marks(text: &str) -> Option<(&str, Marks)> {
    let split = |marks: Marks| {
        let (base, end) = text.split_at_checked(text.len().checked_sub(marks.suffix().len())?)?;
        end.eq_ignore_ascii_case(marks.suffix()).then_some((base, marks))
    };
    Marks::ALL.into_iter().find_map(split)
}

fn parse_unmarked(compact: &str, given: &str) -> Result<Rule, RuleError> {
    let text = spelling_of_name(compact).unwrap_or(compact);
    let lower = text.to_lowercase();
    if looks_ranged(text) {
        return RangedRule::parse(text).map(Rule::from_ranged);
    }
    if let Some(table) = RuleTable::built_in(|name| key(name) == key(text)) {
        return Ok(Rule::from_table(table));
    }
    let parsed = if let Some((prefix, digits)) = text.split_at_checked(3)
        && prefix.eq_ignore_ascii_case("map")
    {
        parse_map(digits)
    } else if let Some(Ok(number)) = lower.strip_prefix('w').map(str::parse) {
        wolfram(number)
    } else {
        parse_halves(&with_slash_before_states(text).to_lowercase())
    };
    parsed.map_err(|reason| error_for(text, given, reason))
}

/// The most helpful error for `text`, which is `given` without its spaces, and could not be read for this reason.
fn error_for(text: &str, given: &str, reason: String) -> RuleError {
    let lower = text.to_lowercase();
    let is_numbered = lower.trim_start_matches(['b', 's', 'w']).starts_with(char::is_numeric);
    if ["jvn29", "nobili32", "hutton32"].contains(&lower.as_str()) {
        RuleError::unsupported(given, "one of the von Neumann constructors")
    } else if looks_triangular(&lower) {
        RuleError::unsupported(given, "a triangular rule")
    } else if looks_deficient(&lower) {
        RuleError::unsupported(given, "a deficient rule")
    } else if is_table_name(text) && !is_numbered && !lower.starts_with("map") {
        RuleError::Missing { name: text.into(), places: vec!["among the built-in rules".into()] }
    } else {
        RuleError::invalid(given, reason)
    }
}

/// LifeViewer's rules on triangles end in L, and perhaps a letter for the neighbours, as `B45/S34L` does.
fn looks_triangular(lower: &str) -> bool {
    let counts = lower.trim_end_matches(['e', 'v', 'i', 'o', 'b', 'r']).strip_suffix('l');
    counts.is_some_and(|counts| counts.chars().all(|c| c.is_ascii_digit() || "/bscgxyz".contains(c)))
        && lower.contains(char::is_numeric)
}

/// A deficient rule has a part such as `/D` or `/D1` after its counts.
fn looks_deficient(lower: &str) -> bool {
    lower.rsplit_once("/d").is_some_and(|(_, rest)| rest.chars().all(|c| c.is_ascii_digit()))
}

/// Turns `B2S345C5`, which has five states, into `B2S345/C5`. A small `c` is also an isotropic letter, and is left
/// as one if the digits after it could be further counts, which rise and are at most 8.
fn with_slash_before_states(text: &str) -> String {
    if text.contains(['/', '_']) {
        return text.into();
    }
    let Some((counts, states)) = text.rsplit_once(['c', 'C']) else { return text.into() };
    let digits = states.trim_end_matches(['h', 'H', 'v', 'V']);
    let last_count = counts.bytes().rfind(u8::is_ascii_digit);
    let could_be_counts =
        last_count.into_iter().chain(digits.bytes()).is_sorted_by(|a, b| a < b && *b < b'9');
    let is_capital = text[counts.len()..].starts_with('C')
        && !counts.contains(|c: char| c.is_alphabetic() && !"BS".contains(c));
    let is_states = digits.parse::<u16>().is_ok() && (is_capital || !could_be_counts);
    if is_states { format!("{counts}/C{states}") } else { text.into() }
}

/// Live cells stay, and each row is born from the three cells above it.
fn wolfram(number: u32) -> Result<Rule, String> {
    let number = u8::try_from(number).ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("Wolfram's rules have even numbers from 0 to 254")?;
    let table = Table::from_fn(|block| block & CENTRE != 0 || number >> (block >> 6) & 1 == 1);
    Ok(Rule { family: Family::Wolfram(number), ..Rule::new(table, Neighbourhood::Moore, 2)? })
}

/// Reads a rule with its optional board, such as `B3/S23:T30,20`.
pub(crate) fn parse_with_edges(text: &str) -> Result<(Rule, Edges), RuleError> {
    parse_with_edges_by(text, str::parse)
}

/// Likewise, with `find` to turn the part before the colon into a rule.
pub(crate) fn parse_with_edges_by(
    text: &str,
    find: impl Fn(&str) -> Result<Rule, RuleError> + Copy,
) -> Result<(Rule, Edges), RuleError> {
    if let Some((before, inside)) = split_at_brackets(text) {
        return match (parse_with_edges_by(before, find), parse_with_edges_by(inside, find)) {
            (Ok((rule, edges)), Ok((other_rule, other_edges))) => {
                if rule != other_rule {
                    return Err(RuleError::invalid(text, "the name and the rule beside it differ"));
                }
                Ok((rule, if edges == Edges::PLANE { other_edges } else { edges }))
            }
            // A name that Petri does not know is ignored.
            (Err(RuleError::Missing { .. }), other) | (other, Err(RuleError::Missing { .. })) => other,
            (Err(error), _) | (_, Err(error)) => Err(error),
        };
    }
    let (rule, edges) = text.split_once(':').unwrap_or((text, ""));
    let invalid = |error: EdgesError| RuleError::invalid(text, error.to_string());
    Ok((find(rule)?, edges.parse().map_err(invalid)?))
}

/// A name may stand beside its rule, as in `HighLife (B36/S23)`.
fn split_at_brackets(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.trim_end().strip_suffix(')')?.split_once(" (")?;
    if inside.contains('(') { None } else { Some((before, inside)) }
}

pub(crate) fn spell_with_edges(rule: &Rule, edges: Edges) -> String {
    if edges == Edges::PLANE { rule.to_string() } else { format!("{rule}:{edges}") }
}

fn parse_states(text: Option<&str>) -> Result<u16, String> {
    let states = text.map_or(Some(2), |text| text.trim_start_matches(['c', 'g']).parse().ok());
    states.filter(|states| (2..=256).contains(states)).ok_or("the number of states is from 2 to 256".into())
}

fn parse_map(text: &str) -> Result<Rule, String> {
    let map = map::parse(text)?;
    Ok(Rule::new(map.table, map.neighbourhood, parse_states(map.states)?)?)
}

/// Reads `b3/s23`, `s23/b3`, `b3s23`, `23/3`, and with states `345/2/4`, `b2/s345/c4` or `g4b2s345`.
fn parse_halves(text: &str) -> Result<Rule, String> {
    let mut text = text.to_owned();
    let mut neighbourhood = Neighbourhood::Moore;
    if let Some(at) = text.find(['h', 'v'])
        && (text[at + 1..].is_empty() || text[at + 1..].starts_with('/'))
    {
        let letter = text.remove(at);
        neighbourhood = if letter == 'h' { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann };
    }
    let [birth, survival, states] = split_parts(&text)?;
    let birth = Arrangements::parse(birth.unwrap_or(""), neighbourhood)?;
    let survival = Arrangements::parse(survival.unwrap_or(""), neighbourhood)?;
    let table =
        Table::from_fn(
            |block| if block & CENTRE == 0 { birth.accepts(block) } else { survival.accepts(block) },
        );
    let rule = Rule::new(table, neighbourhood, parse_states(states)?)?;
    let has_letters = neighbourhood == Neighbourhood::Hexagonal && rule.counts().is_none();
    Ok(if has_letters { Rule { family: Family::HexagonalLetters, ..rule } } else { rule })
}

/// The birth, survival and states parts. Unlabelled parts are survival, birth and states, in that order.
fn split_parts(text: &str) -> Result<[Option<&str>; 3], &'static str> {
    const EXPECTED: &str = "expected birth and survival counts, as in B3/S23";
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    const STATES: usize = 2;
    if !text.contains(['/', '_', 'b', 's']) {
        return Err(EXPECTED);
    }
    let mut parts = [None; 3];
    let mut unlabelled = Vec::new();
    for field in text.split(['/', '_']) {
        let mut rest = field;
        while let Some(start) = rest.rfind(['b', 's', 'g']).or(rest.starts_with('c').then_some(0)) {
            let slot = match &rest[start..=start] {
                "b" => BIRTH,
                "s" => SURVIVAL,
                _ => STATES,
            };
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
        let slot =
            [SURVIVAL, BIRTH, STATES].into_iter().find(|&slot| parts[slot].is_none()).ok_or(EXPECTED)?;
        parts[slot] = Some(part);
    }
    Ok(parts)
}

/// Golly's spelling: the shortest notation that can say this rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(marks) = self.marks {
            let spelling = self.without_marks().to_string();
            let base = if spelling == "B3/S23" { "Life" } else { &spelling };
            return write!(f, "{base}{}", marks.suffix());
        }
        match self.family {
            Family::Wolfram(number) => return write!(f, "W{number}"),
            Family::Table(table) => return f.write_str(&table.name),
            Family::Ranged(ranged) => return f.write_str(&ranged.spelling),
            Family::Usual | Family::HexagonalLetters => {}
        }
        let digits =
            |set: u16| (0..=8).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let letters = |centre| hensel::spell(|block| self.table.get(block | centre), self.neighbourhood);
        let halves = if let Some(counts) = self.counts() {
            Some((digits(counts.birth), digits(counts.survival)))
        } else if self.neighbourhood == Neighbourhood::Moore || self.family == Family::HexagonalLetters {
            letters(0).zip(letters(CENTRE))
        } else {
            None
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
