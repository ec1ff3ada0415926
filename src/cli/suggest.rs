//! What a mistyped command may have meant.

use std::path::Path;

use clap::CommandFactory;

use super::args::Arguments;
use super::failure::Failure;
use super::patterns::from_library;

/// The failure for a first argument that names nothing, if it seems to be meant as a command: it is spelt
/// like one, or patterns follow it.
pub(super) fn mistyped_command(name: &Path, has_patterns_after: bool) -> Option<Failure> {
    let word = name.to_str().filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))?;
    let grammar = Arguments::command();
    let commands: Vec<&str> =
        grammar.get_subcommands().map(clap::Command::get_name).chain(["help"]).collect();
    if commands.contains(&word) || name.exists() || from_library(name).is_some() {
        return None;
    }
    let advice = match closest(word, &commands) {
        Some(command) => format!("did you mean `petri {command}`?"),
        None if has_patterns_after => format!("the commands are: {}", commands.join(", ")),
        None => return None,
    };
    Some(Failure::Usage(format!("there is no command, file or library pattern called {word}; {advice}")))
}

/// The known word that is fewest edits away, if that is at most one edit for every three of its letters.
fn closest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let with_edits = known.iter().map(|&word| (strsim::osa_distance(&typed, word), word));
    let near_enough = with_edits.filter(|(edits, word)| *edits <= word.len() / 3);
    near_enough.min().map(|(_, word)| word)
}
