//! History, Super and Investigator: more states on top of a rule with two, numbered as in Golly.

use super::block_table::Table;
use super::neighbourhood::{Block, CENTRE, Neighbourhood};

/// The state of a History or Super cell that was once alive.
pub(super) const ENVELOPE: u8 = 2;
/// The state of a History or Super cell that never comes alive, and kills the cells around it.
pub(super) const WALL: u8 = 6;
/// The state of an Investigator cell that does just the same.
pub(super) const STILL_KILLER: u8 = 3;

/// A set of states that is added to a rule with two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks {
    /// Seven states, of which the odd ones are alive.
    History,
    /// Those seven and nineteen more, of which the odd ones are alive too.
    Super,
    /// Fixed cells that act on their neighbours.
    Investigator,
}

#[rustfmt::skip]
const SUPER_NAMES: [&str; 26] = [
    "empty", "alive", "envelope", "marked, alive", "marked, dead", "alive from the start", "wall",
    "trail stopper, alive", "trail stopper, dead", "alive, second trail", "second trail", "alive, third trail",
    "third trail", "no trail 1", "vanishing label", "no trail 2", "removable label", "no trail 3", "cycling label 1",
    "no trail 4", "cycling label 2", "no trail 5", "cycling label 3", "no trail 6", "hidden label", "no trail 7",
];

#[rustfmt::skip]
const INVESTIGATOR_NAMES: [&str; 21] = [
    "empty", "alive", "killer, on", "killer, off", "always on", "always off", "blinking killer, on",
    "blinking killer, off", "egg, on", "egg, off", "blinking, on", "blinking, off", "blinking egg, on",
    "blinking egg, off", "inverter", "catalyst", "killing catalyst", "on for births", "on for survival",
    "blinking, on for births", "blinking, on for survival",
];

/// From state 1, for a dark board. History has the first six. The hues are those that Golly's users know.
#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const SUPER_COLOURS: [u32; 25] = [
    0x47dd7c, 0x24409a, 0xffc2dc, 0xd93a3f, 0xffe24d, 0x6f7680, 0xff5fae, 0x7136a8, 0x6fc0ff, 0x3f5675,
    0x2fe0cf, 0x17605c, 0xf6f8fa, 0xe0552f, 0xffa08a, 0xa85f62, 0xffa52e, 0xcdb583, 0x8df6ff, 0xa9b0b9,
    0xb9e03c, 0xd4a0b0, 0x96ff9c, 0x262a31, 0xf23c83,
];
const HISTORY_MARKED_ON: u32 = 0x00f2_fff6;

/// Likewise.
#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const INVESTIGATOR_COLOURS: [u32; 20] = [
    0x47dd7c, 0x52e8f5, 0xe04048, 0xf6f8fa, 0x4b515a, 0xf055e8, 0x5f2a8c, 0xfff05a, 0xc9a227, 0x2c9e4b,
    0x1b5c2c, 0xffa040, 0xb05a14, 0x3f6df2, 0xc0c6ce, 0x858c96, 0xffadd0, 0x932a80, 0x6fb0b5, 0x176a72,
];

/// A set of states below 32, a bit for each.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

/// The set of the odd states.
const ODD: u32 = 0xAAAA_AAAA;
/// The set of Super's live states that leave no trail: the odd ones from 13.
const WITHOUT_TRAIL: u32 = ODD >> 13 << 13;

impl Marks {
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// What follows the name of the base rule.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::History => &SUPER_NAMES[..7],
            Self::Super => &SUPER_NAMES,
            Self::Investigator => &INVESTIGATOR_NAMES,
        }
    }

    /// The colour of a state that is not empty, on a dark board.
    pub(super) fn colour(self, state: u8) -> [u8; 3] {
        let listed = |colours: &[u32]| colours[usize::from(state - 1) % colours.len()];
        let [_, rgb @ ..] = match self {
            Self::History if state == 3 => HISTORY_MARKED_ON,
            Self::History | Self::Super => listed(&SUPER_COLOURS),
            Self::Investigator => listed(&INVESTIGATOR_COLOURS),
        }
        .to_be_bytes();
        rgb
    }

    /// Whether the odd states are live cells, and the rest only colour empty ones, apart from walls.
    pub const fn only_annotate(self) -> bool {
        !matches!(self, Self::Investigator)
    }

    /// The nearest History state to a Super one.
    pub(in crate::life) const fn in_history(state: u8) -> u8 {
        match state {
            0..=6 => state,
            7 | 8 => state - 4,
            10 | 12 => ENVELOPE,
            _ => state % 2,
        }
    }

    /// The next state of the centre of nine cells, which are in reading order.
    #[inline(always)]
    pub(in crate::life) fn next(self, cells: [u8; 9], table: &Table, neighbourhood: Neighbourhood) -> u8 {
        let is_neighbour = |place: usize| u32::from(neighbourhood.mask() >> (8 - place) & 1);
        let around = (0..9).fold(0, |around, place| around | is_neighbour(place) << (cells[place] & 31));
        let block =
            |on: u32| cells.iter().fold(0, |block, &state| block << 1 | (on >> (state & 31) & 1) as Block);
        if self.only_annotate() {
            next_annotated(cells[4], around, table.get(block(ODD)))
        } else {
            next_investigated(cells[4], around, |on| {
                table.get(block(on) & !CENTRE | Block::from(cells[4]) << 4)
            })
        }
    }
}

/// `around` is the set of the neighbours' states, and `lives` what the base rule says.
#[inline(always)]
fn next_annotated(state: u8, around: u32, lives: bool) -> u8 {
    let sees = |states: u32| around & states != 0;
    let by_a_wall = sees(1 << WALL);
    match state {
        WALL => WALL,
        7 | 8 | 13.. if by_a_wall => 0,
        _ if state % 2 == 1 && lives && !by_a_wall => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(around & ODD),
        14 => 0,
        16 if sees(ODD | 1 << 14) => 14,
        18 if sees(1 << 22) => 22,
        20 if sees(1 << 18) => 18,
        22 if sees(1 << 20) => 20,
        24 if sees(ODD | const { set(&[14, 18]) }) => 18,
        _ => state,
    }
}

/// The state of a cell that is born of this set of states. It takes a state without a trail if all its parents have
/// that one, ignoring those in state 3; and likewise state 9 or 11, ignoring those in state 7.
fn newborn(parents: u32) -> u8 {
    let agreed = |ignored: u8, colours: u32| {
        let rest = parents & !(1 << ignored);
        (rest.is_power_of_two() && rest & colours != 0).then_some(rest)
    };
    match agreed(3, WITHOUT_TRAIL).or(agreed(7, const { set(&[9, 11]) })) {
        Some(colour) => colour.ilog2() as u8,
        None if parents != 0 && parents & !(WITHOUT_TRAIL | 1 << 7) == 0 => 13,
        None => 1,
    }
}

/// `lives` asks the base rule, given the set of states that count as alive.
#[inline(always)]
fn next_investigated(state: u8, around: u32, lives: impl Fn(u32) -> bool) -> u8 {
    const ON: u32 = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    const KILLERS: u32 = set(&[2, 3, 6, 7, 14, 16]);
    const EGGS: u32 = set(&[8, 9, 12, 13, 14]);
    const CATALYSTS: u32 = set(&[15, 16]);
    let sees = |states: u32| around & states != 0;
    match state {
        0 if sees(EGGS) => 1,
        0 if sees(CATALYSTS) && !sees(1 << 1) => 0,
        0 => lives(ON | const { set(&[17, 19]) }).into(),
        1 => (!sees(KILLERS) && lives(ON | const { set(&[18, 20]) })).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
