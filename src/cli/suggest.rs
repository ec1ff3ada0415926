//! Finds the word that a mistyped one was meant to be.

/// The known word that is fewest edits away, if that is at most one edit for every three of its letters.
pub(super) fn closest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let with_edits = known.iter().map(|&word| (strsim::osa_distance(&typed, word), word));
    with_edits.filter(|(edits, word)| *edits <= word.len() / 3).min().map(|(_, word)| word)
}
