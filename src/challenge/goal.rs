//! The kinds of goal, as a level's `win` spells them.

use serde::{Deserialize, Deserializer};

use crate::life::Rect;

/// What must happen, within a level's generations.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Goal {
    /// Every cell of the target is alive in the last generation.
    Alive {
        /// The cells.
        #[serde(deserialize_with = "rectangle")]
        target: Rect,
        /// Whether all other cells must be dead.
        #[serde(default)]
        only: bool,
    },
    /// Every cell of the target is dead in the last generation.
    Empty {
        /// The cells.
        #[serde(deserialize_with = "rectangle")]
        target: Rect,
    },
    /// No cell is left.
    DieOut {},
    /// The board as built never changes.
    StillLife {
        /// How many cells it must have, with the fixed ones.
        cells: Option<u32>,
    },
    /// The board as built comes back.
    Oscillator {
        /// After how many generations it first does.
        period: u32,
    },
    /// A spaceship touches the target, or in `WireWorld` a head does.
    Reach {
        /// Where it must go.
        #[serde(deserialize_with = "rectangle")]
        target: Rect,
    },
    /// The fixed cells in the target go on as if nothing else were there.
    Protect {
        /// What must not be disturbed.
        #[serde(deserialize_with = "rectangle")]
        target: Rect,
        /// The population that the board must never exceed, so that an explosion cannot win.
        most_cells: Option<u32>,
    },
    /// The board settles into one object and nothing else.
    Make {
        /// The object's name in the library.
        object: String,
    },
    /// The board takes as long as possible to settle.
    Last {
        /// The fewest generations that win.
        at_least: u32,
    },
    /// The target is reached for just those inputs for which it should be.
    Gate {
        /// Where the output goes.
        #[serde(deserialize_with = "rectangle")]
        target: Rect,
        /// The fixed cells in each of these are there only when that input is on.
        #[serde(deserialize_with = "rectangles")]
        inputs: Vec<Rect>,
        /// For each case, whether the target must be reached. In case n, input i is on if n has bit i.
        outputs: Vec<bool>,
    },
}

impl Goal {
    /// Whether it asks only how the target is at one generation, whatever becomes of the other cells.
    #[cfg(feature = "game")]
    pub(crate) fn is_about_a_moment(&self) -> bool {
        matches!(self, Self::Alive { only: false, .. } | Self::Empty { .. })
    }

    /// The cells that the goal is about.
    pub fn target(&self) -> Option<Rect> {
        match *self {
            Self::Alive { target, .. }
            | Self::Empty { target }
            | Self::Reach { target }
            | Self::Gate { target, .. }
            | Self::Protect { target, .. } => Some(target),
            _ => None,
        }
    }
}

fn rectangles<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Rect>, D::Error> {
    #[derive(Deserialize)]
    struct One(#[serde(deserialize_with = "rectangle")] Rect);
    Ok(Vec::<One>::deserialize(input)?.into_iter().map(|one| one.0).collect())
}

/// `[x, y, width, height]`.
fn rectangle<'de, D: Deserializer<'de>>(input: D) -> Result<Rect, D::Error> {
    let [x, y, width, height] = <[u16; 4]>::deserialize(input)?;
    if width == 0 || height == 0 {
        return Err(serde::de::Error::custom("a target's width and height must be at least 1"));
    }
    Ok(Rect::at((x.into(), y.into()), width.into(), height.into()))
}
