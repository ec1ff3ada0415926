//! Users' text is kept whole and shown shortened, since laying out megabytes would stop the game.

/// The most characters that are shown of a name or a title.
const LONGEST_NAME: usize = 200;

/// The text, with its middle left out if it has more than so many characters.
pub(super) fn shortened(text: &str, most: usize) -> String {
    if fits(text, most) {
        return text.into();
    }
    let head: String = text.chars().take(most - most / 2 - 1).collect();
    let tail_start = text.char_indices().rev().take(most / 2).last().map_or(text.len(), |(start, _)| start);
    format!("{head}…{}", &text[tail_start..])
}

pub(super) fn short_name(name: &str) -> String {
    shortened(name, LONGEST_NAME)
}

/// Whether the text has no more than so many characters.
pub(super) fn fits(text: &str, most: usize) -> bool {
    text.chars().nth(most).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_kept() {
        assert_eq!(shortened("äbcdé", 5), "äbcdé");
        assert_eq!(shortened("äbcdefgé", 5), "äb…gé");
    }
}
