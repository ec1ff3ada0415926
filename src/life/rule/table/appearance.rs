//! The `@NAMES` and `@COLORS` sections. As in Golly, a line that makes no sense is passed over.

use super::sections::section;

/// For each state, what the file says about it.
pub(crate) struct Appearance {
    pub names: Vec<Option<String>>,
    pub colours: Vec<Option<[u8; 3]>>,
}

impl Appearance {
    pub(super) fn read(definition: &str, states: u16) -> Self {
        let lines = |heading| section(definition, &[heading]).map(|found| found.lines).unwrap_or_default();
        let mut names = vec![None; states.into()];
        for (_, line) in lines("@NAMES") {
            if let Some((state, name)) = line.split_once(char::is_whitespace)
                && let Ok(state) = state.parse::<usize>()
                && let Some(slot) = names.get_mut(state)
            {
                *slot = Some(name.trim().chars().take(80).collect());
            }
        }
        let mut colours = vec![None; states.into()];
        for (_, line) in lines("@COLORS") {
            let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<u8> = words.map_while(|word| word.parse::<u8>().ok()).take(6).collect();
            match numbers[..] {
                // Two colours are a gradient from state 1 to the last.
                [_, _, _, _, _, _] => {
                    for (step, colour) in colours[1..].iter_mut().enumerate() {
                        let share = step as f32 / f32::from(states.max(3) - 2);
                        let mix = |at: usize| {
                            f32::from(numbers[at]) * (1.0 - share) + f32::from(numbers[at + 3]) * share
                        };
                        *colour = Some([0, 1, 2].map(|channel| mix(channel).round() as u8));
                    }
                }
                [state, red, green, blue, ..] if u16::from(state) < states => {
                    colours[usize::from(state)] = Some([red, green, blue]);
                }
                _ => {}
            }
        }
        Self { names, colours }
    }
}
