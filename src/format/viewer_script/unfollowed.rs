//! Which of a script's commands Petri keeps, but does not follow.

use super::presentation::{Presentation, begins_a_waypoint, is_for_the_whole_run};
use super::words::{commands, words};
use crate::format::pattern::Info;

const MOST_LISTED: usize = 40;
/// These are followed wherever they stand.
const DRAWING_COMMANDS: [&str; 10] = [
    "LABEL",
    "LABELT",
    "LABELTRACK",
    "ARROW",
    "ARROWT",
    "ARROWTRACK",
    "POLYLINE",
    "POLYFILL",
    "POLYT",
    "POLYTRACK",
];
/// These are only ever arguments.
const ARGUMENTS: [&str; 2] = ["OFF", "FIXED"];
/// The word after one of these is its argument.
const TAKING_A_WORD: [&str; 4] = ["THEME", "LINEAR", "BEZIER", "LABELALIGN"];

impl Info {
    /// Their names, each once, in the order of the text.
    pub(crate) fn unfollowed_commands(&self) -> Vec<String> {
        let words = words(&self.comments);
        let mut names: Vec<String> = Vec::new();
        let mut is_at_the_start = true;
        let mut is_an_argument = false;
        for command in commands(&words) {
            let name = command.words[0].text.to_ascii_uppercase();
            let is_a_command =
                name.chars().all(|letter| letter.is_ascii_alphanumeric()) && !ARGUMENTS.contains(&&*name);
            if std::mem::take(&mut is_an_argument) || !is_a_command {
                continue;
            }
            is_at_the_start &= !begins_a_waypoint(&command);
            let is_known = name == "STEP" || Presentation::default().follow(&command);
            let is_followed = DRAWING_COMMANDS.contains(&&*name)
                || is_known && (is_at_the_start || is_for_the_whole_run(&command));
            // A colour's name comes after the name of what it is for.
            let has_a_colour_name =
                name.starts_with("COLO") && command.words.get(2).is_some_and(|word| word.number().is_none());
            is_an_argument = has_a_colour_name || TAKING_A_WORD.contains(&&*name) && command.numbers == 0;
            let name = if is_known { format!("{name} at a waypoint") } else { name };
            if !is_followed && !names.contains(&name) && names.len() < MOST_LISTED {
                names.push(name);
            }
        }
        names
    }
}
