//! The words for how a board has ended.

use crate::analysis::{ShortLife, Tally, spoken};
use crate::game::analysis::LiveCensus;
use crate::game::document::Board;
use crate::number_text::readable;

/// What the card says.
#[derive(Clone, PartialEq)]
pub(super) struct EndingText {
    pub headline: String,
    pub detail: String,
    pub has_died: bool,
}

impl EndingText {
    /// `None` unless the generation on show is known to be at or past an ending that is worth telling.
    pub fn of(board: &Board, census: &LiveCensus, short_life: Option<ShortLife>) -> Option<Self> {
        let now = board.grid().generation();
        let seed = board.timeline().seed();
        if now <= seed.generation() || seed.population() == 0 {
            return None;
        }
        let settled_at =
            census.settled().map(|settled| settled.generation).filter(|&settled_at| settled_at <= now);
        if board.has_died() {
            let was_just_alive =
                board.past().first().is_some_and(|before| before.population() > board.grid().population());
            let died_at = if settled_at.is_none() && was_just_alive { Some(now) } else { settled_at };
            return Some(Self::death(died_at, short_life));
        }
        let remains = census.remains();
        // The advice is to draw a blinker, which whoever has one knows already.
        let has_blinker = remains.iter().any(|tally| tally.name.as_deref() == Some("Blinker"));
        if let Some(ShortLife { cause, advice }) = short_life
            && settled_at.is_some()
            && board.has_drawing()
            && !has_blinker
        {
            let left = if remains.is_empty() { "the rest".into() } else { spoken(remains) };
            let headline = format!("Your loose cells died, which leaves {left}");
            return Some(Self { headline, detail: format!("{cause} {advice}"), has_died: false });
        }
        let mut detail = future_of(remains).to_owned();
        let headline = match settled_at {
            Some(generation) if remains.is_empty() => {
                format!("It settled at generation {}", readable(generation))
            }
            Some(generation) => {
                detail = format!("Settled at generation {}. {detail}", readable(generation));
                format!("It became {}", spoken(remains))
            }
            None if census.was_always_settled() && board.has_drawing() && !remains.is_empty() => {
                format!("This is {}", spoken(remains))
            }
            None => return None,
        };
        Some(Self { headline, detail, has_died: false })
    }

    fn death(generation: Option<u128>, short_life: Option<ShortLife>) -> Self {
        let when = generation.map(|generation| format!(" at generation {}", readable(generation)));
        let detail = match short_life {
            Some(ShortLife { cause, advice }) => format!("{cause} {advice}"),
            None => "Try it with one cell changed: that can change everything.".into(),
        };
        Self { headline: format!("It died out{}", when.unwrap_or_default()), detail, has_died: true }
    }
}

fn future_of(remains: &[Tally]) -> &'static str {
    let is_of_kind =
        |tally: &Tally, prefix: &str| tally.apgcode.as_ref().is_some_and(|code| code.starts_with(prefix));
    if remains.iter().any(|tally| tally.name.as_deref() == Some("Glider")) {
        "Gliders fly on for ever."
    } else if remains.iter().any(|tally| is_of_kind(tally, "xq")) {
        "Spaceships fly on for ever."
    } else if !remains.is_empty() && remains.iter().all(|tally| is_of_kind(tally, "xs")) {
        "Left alone, it will never change."
    } else {
        "It will repeat for ever."
    }
}
