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
