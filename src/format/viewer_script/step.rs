//! How many generations a script advances at a time.

use std::num::NonZeroU128;

use super::words::{Word, words};
use crate::format::pattern::Info;

impl Info {
    /// The generations in a step, if a script sets that with `STEP n` for the start of the run.
    pub(crate) fn step(&self) -> Option<NonZeroU128> {
        let words = words(&self.comments);
        // What follows `T n` applies only from generation n.
        let is_later = |pair: &&[Word<'_>]| pair[0].is("T") && pair[1].text.parse::<NonZeroU128>().is_ok();
        let at_the_start = words.windows(2).take_while(|pair| !is_later(pair));
        at_the_start.filter(|pair| pair[0].is("STEP")).filter_map(|pair| pair[1].text.parse().ok()).last()
    }
}

#[cfg(test)]
mod tests {
    fn step_of(before: &str, after: &str) -> Option<u128> {
        let text = format!("{before}\nx = 3, y = 1\n3o!\n{after}");
        crate::format::read(text.as_bytes()).unwrap().info.step().map(Into::into)
    }

    #[test]
    fn a_step_is_found_wherever_people_put_it() {
        let scripts = [
            "#C [[ STEP 30 ]]",
            "[[ ZOOM 4 STEP 30 GPS 10 ]]",
            "#C [[step 30]]",
            "#C [[ THEME 6\n#C STEP\n#C 30 ]]",
            "#C [[ ZOOM 2 ]] STEP 5 [[ STEP 30 ]]",
            "#C [[ \"STEP 2 of 3\" T 0 STEP 30 T 100 STEP 1 ]]",
        ];
        for script in scripts {
            assert_eq!(step_of(script, ""), Some(30), "{script}");
            assert_eq!(step_of("", script), Some(30), "{script}");
        }
    }

    #[test]
    fn anything_else_sets_no_step() {
        for script in
            ["#C STEP 30", "#C [[ STEP 30", "#C [[ STEP 0 ]]", "#C [[ STEP -3 ]]", "#C [[ T 50 STEP 4 ]]"]
        {
            assert_eq!(step_of(script, ""), None, "{script}");
        }
    }
}
