//! MAP rules: the whole table in base 64, one bit for each arrangement of a cell and its neighbours.

use super::{Block, CENTRE, Neighbourhood, Table};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const fn digits_needed(neighbourhood: Neighbourhood) -> usize {
    (2_usize << neighbourhood.size()).div_ceil(6)
}

/// The block's place in the string: its bits, without those of cells that are not neighbours.
fn place(block: Block, neighbourhood: Neighbourhood) -> usize {
    let kept = (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    kept.fold(0, |place, bit| place << 1 | usize::from(block >> bit & 1))
}

/// Reads the digits that follow `MAP`, and returns any number of states that follows them too.
pub(super) fn parse(text: &str) -> Result<(Table, Neighbourhood, Option<&str>), String> {
    // A slash is also a digit, so only the length tells where the digits end.
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann] {
        let Some((digits, rest)) = text.split_at_checked(digits_needed(neighbourhood)) else { continue };
        let rest = rest.trim_start_matches('=');
        let states = rest.strip_prefix('/').filter(|states| states.len() <= 3);
        if !rest.is_empty() && states.is_none() {
            break;
        }
        let value = |digit: char| {
            let found = DIGITS.iter().position(|&known| char::from(known) == digit);
            found.ok_or(format!("'{digit}' is not a base 64 digit"))
        };
        let values = digits.chars().map(value).collect::<Result<Vec<_>, _>>()?;
        let bit = |place: usize| values[place / 6] >> (5 - place % 6) & 1 == 1;
        return Ok((Table::from_fn(|block| bit(place(block, neighbourhood))), neighbourhood, states));
    }
    Err("a MAP rule has 86, 22 or 6 base 64 digits".into())
}

pub(super) fn spell(table: &Table, neighbourhood: Neighbourhood) -> String {
    let mut values = vec![0; digits_needed(neighbourhood)];
    for place in (0..512).filter(|&block| table.get(block)).map(|block| place(block, neighbourhood)) {
        values[place / 6] |= 1 << (5 - place % 6);
    }
    "MAP".chars().chain(values.into_iter().map(|value: usize| char::from(DIGITS[value]))).collect()
}
