//! MAP rules: the whole table in base 64, one bit for each arrangement of a cell and its neighbours.

use base64::Engine as _;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::block_table::Table;
use super::neighbourhood::{Block, CENTRE, Neighbourhood};

/// The last digit has spare bits, which people's rules do not always leave clear.
const BASE_64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

const fn digits_needed(neighbourhood: Neighbourhood) -> usize {
    (2_usize << neighbourhood.size()).div_ceil(6)
}

/// The block's place in the string: its bits, without those of cells that are not neighbours.
fn place(block: Block, neighbourhood: Neighbourhood) -> usize {
    let kept = (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    kept.fold(0, |place, bit| place << 1 | usize::from(block >> bit & 1))
}

/// What a MAP rule says.
pub(super) struct MapRule<'a> {
    pub table: Table,
    pub neighbourhood: Neighbourhood,
    /// The number of states, if one follows the digits.
    pub states: Option<&'a str>,
}

/// Reads what follows `MAP`.
pub(super) fn parse(text: &str) -> Result<MapRule<'_>, String> {
    // A slash is also a digit, so only the length tells where the digits end.
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann] {
        let Some((digits, rest)) = text.split_at_checked(digits_needed(neighbourhood)) else { continue };
        let rest = rest.trim_start_matches('=');
        let states = rest.strip_prefix('/').filter(|states| states.len() <= 3);
        if !rest.is_empty() && states.is_none() {
            break;
        }
        let bytes = BASE_64.decode(digits).map_err(|_| "each digit of a MAP rule must be a base 64 digit")?;
        let bit = |place: usize| bytes[place / 8] >> (7 - place % 8) & 1 == 1;
        let table = Table::from_fn(|block| bit(place(block, neighbourhood)));
        return Ok(MapRule { table, neighbourhood, states });
    }
    Err("a MAP rule has 86, 22 or 6 base 64 digits".into())
}

pub(super) fn spell(table: &Table, neighbourhood: Neighbourhood) -> String {
    let mut bytes = vec![0_u8; (2 << neighbourhood.size()) / 8];
    for place in (0..512).filter(|&block| table.get(block)).map(|block| place(block, neighbourhood)) {
        bytes[place / 8] |= 1 << (7 - place % 8);
    }
    format!("MAP{}", BASE_64.encode(bytes))
}
