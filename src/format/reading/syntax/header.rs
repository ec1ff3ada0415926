//! RLE's line `x = 3, y = 3, rule = B3/S23`.

use crate::format::reading::lines::strip_prefix_ignoring_case;
use crate::life::{is_table_name, parse_with_edges};

const SEPARATORS: [char; 3] = [' ', ',', ';'];

pub struct Header<'a> {
    pub size: (u64, u64),
    pub rule: Option<&'a str>,
    /// Cells that follow on the same line.
    pub rest: &'a str,
}

/// The text after `key =`.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let value = strip_prefix_ignoring_case(text.trim_start_matches(SEPARATORS), key)?.strip_prefix('=')?;
    Some(value.trim_start())
}

/// The text after `rule =` or `rule:`.
pub fn rule_field(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(SEPARATORS);
    let after = |key: &&str| strip_prefix_ignoring_case(text, key)?.strip_prefix(['=', ':']);
    ["rule", "rules", "rulestring"].iter().find_map(after).map(str::trim_start)
}

/// The text after the field that `text` starts with. Some programs add fields of their own.
fn after_any_field(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(SEPARATORS);
    let after_key = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    let value =
        after_key.trim_start().strip_prefix('=').filter(|_| after_key.len() < text.len())?.trim_start();
    Some(value.trim_start_matches(|c| !SEPARATORS.contains(&c)))
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let size = |text: &'a str| {
            let end = text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len());
            (text[..end].parse().unwrap_or(0), &text[end..])
        };
        let (first, second) = if field(text, "x").is_some() { ("x", "y") } else { ("y", "x") };
        let (a, rest) = size(field(text, first)?);
        let (b, mut rest) = size(field(rest, second)?);
        let mut rule = None;
        loop {
            if let Some(value) = rule_field(rest).filter(|_| rule.is_none()) {
                (rule, rest) = split_rule(value);
            } else if let Some(after) = after_any_field(rest) {
                rest = after;
            } else {
                break;
            }
        }
        let rest = rest.trim_start_matches(SEPARATORS);
        let is_all_fields = rest.contains('=') && !rest.contains(['$', '!']) && rule.is_some();
        let size = if first == "x" { (a, b) } else { (b, a) };
        Some(Self { size, rule, rest: if is_all_fields { "" } else { rest } })
    }
}

/// A rule may have spaces in it, and cells or fields may follow it, so take the most words that make a rule.
fn split_rule(text: &str) -> (Option<&str>, &str) {
    // `N#` is a neighbourhood of Larger than Life.
    let has_other_marks = |text: &str| text.replace(",N#", "").contains(['$', '!', '#']);
    let word_ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).take(12);
    let ends: Vec<usize> = word_ends.take_while(|&end| !has_other_marks(&text[..end])).collect();
    let rule = |end: usize| text[..end].trim_end_matches(SEPARATORS).trim_matches(['"', '\'']);
    let is_rule = |&&end: &&usize| can_follow_a_rule(&text[end..]) && parse_with_edges(rule(end)).is_ok();
    let names_a_table = |&&end: &&usize| {
        can_follow_a_rule(&text[end..]) && is_table_name(rule(end).split(':').next().unwrap_or(""))
    };
    let end = ends.iter().rev().find(is_rule).or(ends.first().filter(names_a_table)).or(ends.last());
    let end = end.copied().unwrap_or(0);
    (Some(rule(end)).filter(|rule| !rule.is_empty()), &text[end..])
}

/// Whether the rest of a line is nothing, a field or cells. Anything else is more of the rule's name.
fn can_follow_a_rule(rest: &str) -> bool {
    let rest = rest.trim_matches(SEPARATORS);
    let first_word = rest.split(' ').next().unwrap_or(rest);
    let is_plain_run = |c: char| c.is_ascii_digit() || c == 'b' || c == 'o';
    let starts_cells = !rest.starts_with([':', '/', '('])
        && !first_word.chars().all(|c| c.is_ascii_digit() || c == '-')
        && (rest.contains(['$', '!']) || first_word.chars().all(is_plain_run));
    rest.is_empty() || after_any_field(rest).is_some() || starts_cells
}
