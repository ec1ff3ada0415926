//! The three notations: `R5,C0,M1,S34..58,B34..45,NM`, HROT's `R5,C2,S33-57,B34-45`, and Kellie Evans's `5,34,45,34,58`.

use std::ops::RangeInclusive;

use super::shape::{Shape, Tiling, hexadecimal};
use super::value::{CountSet, RangedRule};
use crate::life::rule::error::RuleError;
use crate::life::rule::interned::{Interned, Interner};

const EXPECTED: &str = "expected a range, states, and survival and birth counts, as in R5,C2,S33-57,B34-45";

static RULES: Interner<RangedRule> = Interner::new();

/// Whether text without spaces is meant as such a rule.
pub(in crate::life::rule) fn looks_ranged(text: &str) -> bool {
    let starts_with_range =
        text.strip_prefix(['r', 'R']).is_some_and(|rest| rest.starts_with(char::is_numeric));
    starts_with_range && text.contains(',') || five_numbers(text).is_some()
}

fn five_numbers(text: &str) -> Option<[u32; 5]> {
    text.split(',').take(6).map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl RangedRule {
    pub(in crate::life::rule) fn parse(text: &str) -> Result<Interned<Self>, RuleError> {
        let capitals = match five_numbers(text) {
            Some([range, b1, b2, s1, s2]) => format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"),
            None => text.to_uppercase(),
        };
        let counts = capitals.split(",N").next().unwrap_or_default();
        if counts.contains(",D") {
            return Err(RuleError::unsupported(text, "a deficient rule"));
        }
        let rule = Self::from_fields(&capitals).map_err(|reason| RuleError::invalid(text, reason))?;
        let spelling = rule.spelling.clone();
        // The sums have at most a few terms for each listed weight, or for each cell of the outline.
        let bytes = 128 * (spelling.len() + 16 * rule.range as usize);
        RULES.add(&spelling, rule, bytes).ok_or_else(|| RuleError::no_room_for(text))
    }

    fn from_fields(text: &str) -> Result<Self, String> {
        // The neighbourhood comes last, and its digits may look like other fields.
        let (counts, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
        // The items of the fields R, C, M, S and B. An item with no letter belongs to the field before it.
        let mut fields = <[Vec<&str>; 5]>::default();
        let mut current = 0;
        for field in counts.split(',') {
            if let Some(index) = field.chars().next().and_then(|letter| "RCMSB".find(letter)) {
                current = index;
                fields[current].push(&field[1..]);
            } else {
                fields[current].push(field);
            }
        }
        let number = |index: usize, allowed: RangeInclusive<u16>, what: &str| match fields[index][..] {
            [] => Ok(None),
            [text] if let Some(value) = text.parse().ok().filter(|value| allowed.contains(value)) => {
                Ok(Some(value))
            }
            _ => Err(format!("{what} is from {} to {}", allowed.start(), allowed.end())),
        };
        let range = number(0, 1..=500, "the range")?.ok_or(EXPECTED)?;
        let given_states = number(1, 0..=256, "the number of states")?.unwrap_or(0);
        let middle = number(2, 0..=1, "M")?;
        let survival = count_set(&fields[3])?;
        let birth = count_set(&fields[4])?;
        let states = given_states.max(2);
        let NeighbourhoodField { shape, tiling, state_weights } =
            parse_neighbourhood(neighbourhood, range.into(), states)?;

        let listed = |set: &CountSet| match (middle, &set.0[..]) {
            (Some(_), [only]) => format!("{}..{}", only.start(), only.end()),
            _ => set.spelt("-").join(","),
        };
        let spelling = format!(
            "R{range},C{given_states},{}S{},B{}{}",
            middle.map(|middle| format!("M{middle},")).unwrap_or_default(),
            listed(&survival),
            listed(&birth),
            if middle.is_none() && shape == Shape::Moore {
                String::new()
            } else {
                spell_neighbourhood(neighbourhood)
            },
        );
        // Listed weights give the middle cell one of its own.
        let counts_itself = middle == Some(1) && !neighbourhood.starts_with('W');
        let rule = Self {
            spelling,
            states,
            birth,
            survival,
            tiling,
            range: range.into(),
            shape,
            counts_itself,
            state_weights,
        };
        rule.check_counts()?;
        Ok(rule)
    }

    fn check_counts(&self) -> Result<(), String> {
        let full = self.full_count();
        let is_weighted = matches!(self.shape, Shape::Weighted(_) | Shape::Gaussian);
        let highest = self.birth.0.iter().chain(&self.survival.0).map(|range| *range.end()).max();
        if let Some(highest) = highest
            && highest > full
            && !is_weighted
        {
            return Err(format!("a count is at most {full} here, not {highest}"));
        }
        let in_empty_space = full * i32::from(self.state_weight(0));
        if self.birth.contains(in_empty_space) && (self.states > 2 || self.state_weights.is_some()) {
            return Err(
                "only a rule with two states and no state weights can have birth in empty space".into()
            );
        }
        Ok(())
    }
}

/// What follows `N`.
struct NeighbourhoodField {
    shape: Shape,
    tiling: Tiling,
    state_weights: Option<Vec<u8>>,
}

fn parse_neighbourhood(text: &str, range: i64, states: u16) -> Result<NeighbourhoodField, String> {
    if text.starts_with('W')
        && let Some((weights, by_state)) = text.split_once(',')
    {
        // The tiling's letter follows the state weights.
        let digits = by_state.trim_end_matches(['H', 'L']);
        let tiling_letter = &by_state[digits.len()..];
        let (shape, tiling) = Shape::parse(&format!("{weights}{tiling_letter}"), range)?;
        let state_weights = hexadecimal(digits)?;
        if state_weights.len() != usize::from(states) {
            return Err(format!("there must be a weight for each of the {states} states"));
        }
        return Ok(NeighbourhoodField { shape, tiling, state_weights: Some(state_weights) });
    }
    let (shape, tiling) = Shape::parse(text, range)?;
    Ok(NeighbourhoodField { shape, tiling, state_weights: None })
}

/// Golly writes hexadecimal digits in lower case.
fn spell_neighbourhood(text: &str) -> String {
    let letter =
        |(at, c): (usize, char)| if at > 0 && c.is_ascii_hexdigit() { c.to_ascii_lowercase() } else { c };
    ",N".chars().chain(text.char_indices().map(letter)).collect()
}

fn count_set(items: &[&str]) -> Result<CountSet, String> {
    if items.is_empty() {
        return Err(EXPECTED.into());
    }
    let mut ranges = Vec::new();
    for item in items.iter().filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match (first.parse::<i32>(), last.parse::<i32>()) {
            (Ok(first @ 0..), Ok(last)) if first <= last => ranges.push(first..=last),
            _ => return Err("each count is a number, or a rising range such as 33-57".into()),
        }
    }
    ranges.sort_unstable_by_key(|range| *range.start());
    ranges.dedup_by(|next, kept| {
        let touches = *next.start() - 1 <= *kept.end();
        if touches {
            *kept = *kept.start()..=*next.end().max(kept.end());
        }
        touches
    });
    Ok(CountSet(ranges))
}
