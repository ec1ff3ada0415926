//! Numbers that scripts give and get as text, since they may be too large for the language.

use super::function::Reply;
use crate::number_text::grouped;
use crate::script::error::{Called, fail, failure};
use crate::script::value::{Arguments, Value};

/// The number that a text's digits make. As in Golly, punctuation is passed over.
pub fn digits_of(text: &str) -> Called<u128> {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    if digits.is_empty() || text.contains(char::is_alphabetic) {
        return fail(format!("\"{text}\" is not a whole number"));
    }
    digits.parse().map_err(|_| failure(format!("{text} is over the limit of 2^128")))
}

/// A number as text. The first argument, if any, goes between its groups of three digits.
pub fn spelt(is_negative: bool, size: u128, arguments: Arguments) -> Reply {
    let separator = if arguments.has(0) { arguments.text(0)?.chars().next() } else { None };
    let separator = separator.filter(|&separator| separator != '\0');
    let mut text = match separator {
        Some(separator) => grouped(size).replace(',', &separator.to_string()),
        // Dividing 128 bits is slow, and this is asked at every step.
        None => u64::try_from(size).map_or_else(|_| size.to_string(), |size| size.to_string()),
    };
    if is_negative {
        text.insert(0, '-');
    }
    Ok(Value::Text(text))
}
