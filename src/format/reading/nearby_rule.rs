//! The rule of a pattern that states none itself, from the lines around it.

use super::lines::{Line, Lines};
use super::parsed::StatedRule;
use super::syntax::header::Header;
use super::syntax::rule_line;
use crate::format::error::ReadError;
use crate::life::parse_with_edges;

/// The lines of a text that speak of a rule.
pub struct NearbyRules<'a> {
    /// Lines that are there to state a rule.
    statements: Vec<RuleOnLine<'a>>,
    /// Sentences that spell out a rule, or name one.
    mentions: Vec<RuleOnLine<'a>>,
}

struct RuleOnLine<'a> {
    line: Line<'a>,
    rule: &'a str,
}

impl RuleOnLine<'_> {
    fn stated(&self) -> StatedRule {
        StatedRule { text: self.rule.into(), line: self.line.number }
    }
}

/// Where a pattern is among the others of its text.
#[derive(Clone, Copy)]
pub struct Whereabouts {
    /// The first line with cells of the pattern before it, or 0.
    pub previous: usize,
    /// Its own first line with cells.
    pub first_line: usize,
    pub is_last: bool,
}

impl<'a> NearbyRules<'a> {
    pub fn in_text(text: &'a str) -> Self {
        let mut nearby = Self { statements: Vec::new(), mentions: Vec::new() };
        for line in Lines::new(text, 1) {
            if let Some(rule) = rule_line::stated(line) {
                nearby.statements.push(RuleOnLine { line, rule });
            } else if !line.is_comment() && line.text.contains(' ') && Header::parse(line.text).is_none() {
                nearby.mentions.extend(rule_line::mentioned(line.text).map(|rule| RuleOnLine { line, rule }));
            }
        }
        nearby
    }

    /// The nearest rule above the pattern. Failing that, it is one below the last, or one that a sentence gives.
    pub fn rule_at(&self, place: Whereabouts) -> Result<Option<StatedRule>, ReadError> {
        let is_own = |line: &Line<'_>| (place.previous + 1..=place.first_line).contains(&line.number);
        // A comment belongs to one pattern, and a line of a post holds for all that follow it.
        let is_above =
            |line: &Line<'_>| is_own(line) || (line.number < place.first_line && !line.is_comment());
        let is_below = |line: &Line<'_>| place.is_last && line.number > place.first_line;
        if let Some(above) = self.statements.iter().rfind(|found| is_above(&found.line)) {
            return Ok(Some(above.stated()));
        }
        if let Some(below) = self.statements.iter().find(|found| is_below(&found.line)) {
            return Ok(Some(below.stated()));
        }
        let mut mentions = self.mentions.iter().filter(|found| is_own(&found.line));
        let Some(first) = mentions.next() else { return Ok(None) };
        let world = parse_with_edges(first.rule).ok();
        match mentions.find(|other| parse_with_edges(other.rule).ok() != world) {
    Some(RuleOnLine { line, rule: other }) => Err(line.fault(format!(
        "the rules {} and {other} are both named; put a line such as \"rule = {other}\" above the cells",
        first.rule
    ))),
    None => Ok(Some(first.stated())),
}
    }
}
