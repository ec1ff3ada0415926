//! RLE's line `x = 3, y = 3, rule = B3/S23`.

use crate::format::reading::lines::strip_prefix_ignoring_case;
use crate::life::{is_table_name, parse_with_edges};

const SEPARATORS: [char; 3] = [' ', ',', ';'];

pub struct Header<'a> {
    pub width: u64,
    pub height: u64,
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
    if after_key.len() == text.len() {
        return None;
    }
    let value = after_key.trim_start().strip_prefix('=')?.trim_start();
    Some(value.trim_start_matches(|c| !SEPARATORS.contains(&c)))
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut rest = text;
        let width;
        let height;
        if field(text, "x").is_some() {
            width = take_size(&mut rest, "x")?;
            height = take_size(&mut rest, "y")?;
        } else {
            height = take_size(&mut rest, "y")?;
            width = take_size(&mut rest, "x")?;
        }
        let mut rule = None;
        loop {
            if rule.is_none()
                && let Some(value) = rule_field(rest)
            {
                rest = value;
                rule = take_rule(&mut rest);
            } else if let Some(after) = after_any_field(rest) {
                rest = after;
            } else {
                break;
            }
        }
        let rest = rest.trim_start_matches(SEPARATORS);
        let is_all_fields = rest.contains('=') && !rest.contains(['$', '!']) && rule.is_some();
        Some(Self { width, height, rule, rest: if is_all_fields { "" } else { rest } })
    }
}

/// Takes a field such as `x = 3` off the start of `rest`. A size that is no number counts as 0.
fn take_size(rest: &mut &str, key: &str) -> Option<u64> {
    let value = field(rest, key)?;
    let end = value.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(value.len());
    *rest = &value[end..];
    Some(value[..end].parse().unwrap_or(0))
}

/// Takes a rule off the start of `rest`. It may have spaces in it, and cells or fields may follow it, so this takes
/// the most words that make a rule.
fn take_rule<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = *rest;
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
    *rest = &text[end..];
    let rule = rule(end);
    (!rule.is_empty()).then_some(rule)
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
