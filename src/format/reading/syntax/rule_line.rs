//! Lines that state a rule outside any format: `rule = B36/S23`, `#R HighLife`, or the rule alone.

use super::pairs;
use crate::format::reading::lines::{Line, strip_prefix_ignoring_case};
use crate::life::{RuleError, parse_with_edges, spelling_of_name};

/// A longer line is cells or prose. A MAP rule with its board fits.
const LONGEST_LINE: usize = 400;
/// More words than this after `Rule:` are a sentence.
const MOST_WORDS: usize = 4;
/// No rule has a longer name.
const LONGEST_NAME: usize = 30;

/// The rule that a line states, whether or not Petri knows it.
pub fn stated(line: Line<'_>) -> Option<&str> {
    if line.text.len() > LONGEST_LINE {
        return None;
    }
    if let Some(rule) = line.after("#R ") {
        // In Xlife the same tag gives a position.
        let is_position = !rule.contains(['/', 'B', 'b']) && pairs::split(rule).is_some();
        return if is_position { None } else { Some(rule) };
    }
    let text = line.after("#C ").or(line.after("#D ")).unwrap_or(line.text);
    let text = text.trim_start_matches(['#', '!', '/', '*', '"', ' ']).trim_end_matches([',', ';', '*', ' ']);
    let value = ["rulestring", "rules", "rule"].iter().find_map(|key| strip_prefix_ignoring_case(text, key));
    if let Some(value) = value {
        return after_the_word_rule(value, text);
    }
    let rule = text.trim_end_matches(':');
    (is_spelt_out(rule) || is_in_digits(rule)).then_some(rule)
}

fn after_the_word_rule<'a>(value: &'a str, whole: &str) -> Option<&'a str> {
    let is_labelled = value.trim_start_matches(['"', '*']).starts_with([':', '=']);
    let mut rule = value.trim_matches([':', '=', ',', ';', '"', '\'', '*', '`', '.', ' ', '\t']);
    // Other fields may follow, as in `B3/S23, size = 20`.
    if let Some((up_to_next_key, _)) = rule.split_once('=')
        && let Some((own, _)) = up_to_next_key.rsplit_once(',')
    {
        rule = own;
    }
    let is_plural = strip_prefix_ignoring_case(whole, "rules").is_some();
    let is_name = is_labelled && !is_plural && (1..=MOST_WORDS).contains(&rule.split_whitespace().count());
    let is_rule = is_name || is_spelt_out(rule) || (!rule.is_empty() && parse_with_edges(rule).is_ok());
    is_rule.then_some(rule)
}

/// The rules that a sentence spells out, and those that it names after "in" or "under".
pub fn mentioned(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(' ').filter(|word| word.len() <= LONGEST_LINE);
    let spelt =
        words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).filter(|word| is_spelt_out(word));
    let is_preposition = |word: &str| word.eq_ignore_ascii_case("in") || word.eq_ignore_ascii_case("under");
    let spaces = text.match_indices(' ').map(|(at, _)| at);
    let before_names = spaces.filter(move |&at| text[..at].rsplit(' ').next().is_some_and(is_preposition));
    spelt.chain(before_names.filter_map(|at| name_at_start(&text[at + 1..])))
}

/// The known name, with a capital, that some text starts with. A capital or a number after it is more of the name.
fn name_at_start(text: &str) -> Option<&str> {
    let text = &text[..text.floor_char_boundary(LONGEST_NAME)];
    if !text.starts_with(char::is_uppercase) {
        return None;
    }
    let clause = text.split([',', '.', ':', ';', '!', '?', '(', ')']).next()?;
    let word_ends = clause.match_indices(' ').map(|(at, _)| at).chain([clause.len()]);
    let is_name = |(name, rest): &(&str, &str)| {
        !rest.trim_start().starts_with(|c: char| c.is_uppercase() || c.is_numeric())
            && spelling_of_name(name).is_some()
    };
    word_ends.map(|end| clause.split_at(end)).rfind(is_name).map(|(name, _)| name.trim_end())
}

/// Whether some text is a rule in a notation that nothing else looks like, such as `B36/S23` or `R2,C0,S4,B3`.
fn is_spelt_out(text: &str) -> bool {
    let has_counts =
        |letters: [char; 2]| text.split(letters).skip(1).any(|rest| rest.starts_with(char::is_numeric));
    let has_halves = text.contains('/') && text.contains(['S', 's']) && has_counts(['B', 'b']);
    let is_joined = text.starts_with(['B', 'b']) && has_counts(['B', 'b']) && has_counts(['S', 's']);
    let is_ranged = text.starts_with('R') && text.contains(",B") && has_counts(['R', 'R']);
    let is_map = text.starts_with("MAP") && text.len() > 8;
    (has_halves || is_joined || is_ranged || is_map)
        && !text.contains(['$', '!'])
        && matches!(parse_with_edges(text), Ok(_) | Err(RuleError::Unsupported { .. }))
}

/// Whether it is a rule such as `23/36` or `345/2/4`. Their counts rise, as those of a date seldom do.
fn is_in_digits(text: &str) -> bool {
    let rises = |counts: &str| counts.bytes().is_sorted_by(|a, b| a < b);
    let is_date =
        text.split('/').count() == 3 && text.split('/').take(2).all(|part| (1..=2).contains(&part.len()));
    text.contains('/')
        && text.contains(char::is_numeric)
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'/')
        && text.split('/').take(2).all(rises)
        && !is_date
        && parse_with_edges(text).is_ok()
}

/// Whether a line is empty, a comment or a rule, so that it can stand with cells of any format.
pub fn is_note(line: Line<'_>) -> bool {
    line.is_comment() || stated(line).is_some()
}
