//! History and WireWorld, whose states are a few masks around a circuit for two states.

use fearless_simd::Simd;

use super::circuits::{Circuit, OneOrTwo, for_each_vector};
use super::lanes::Wide;
use super::window::{Rows, Span, load, store};
use crate::life::rule::Neighbourhood;
use crate::life::tree::Plane;

/// Returns the cells that were alive at any time.
#[inline(always)]
pub(super) fn history<S: Simd>(
    simd: S,
    circuits: &[impl Circuit; 2],
    neighbourhood: Neighbourhood,
    window: &mut [Plane],
    span: Span,
    on_board: &Plane,
) -> Plane {
    // The last three planes hold the state less one.
    let [plain, ones, twos, fours] = window else { return [0; 64] };
    let mut alive = [0; 64];
    let mut walls = [0; 64];
    let mut open = [0; 64];
    let mut from_start = [0; 64];
    for row in 0..64 {
        walls[row] = fours[row] & ones[row];
        from_start[row] = fours[row] & !ones[row];
        alive[row] = plain[row] | (twos[row] | fours[row]) & !ones[row];
        open[row] = on_board[row] & !walls[row];
    }
    let open: Rows<S> = load(simd, &open);
    let by_a_wall: Rows<S> = load(simd, &beside(&walls, neighbourhood));
    let mut now: Rows<S> = load(simd, &alive);
    let mut ever = now;
    let mut always = now;
    for generation in 0..span.generations {
        let mut next = now;
        circuits[span.parity_after(generation)].advance::<S, Wide, 8>(simd, &mut next);
        for_each_vector!(at < 8 => {
            now[at] = next[at] & open[at] & !(now[at] & by_a_wall[at]);
            ever[at] |= now[at];
            always[at] &= now[at];
        });
    }
    let mut trail = [0; 64];
    let mut unbroken = [0; 64];
    store(now, &mut alive);
    store(ever, &mut trail);
    store(always, &mut unbroken);
    for row in 0..64 {
        let marked = twos[row] | from_start[row];
        let still_from_start = from_start[row] & unbroken[row];
        plain[row] = alive[row] & !marked;
        ones[row] = (ones[row] | trail[row]) & !alive[row];
        twos[row] = marked & !still_from_start;
        fours[row] = walls[row] | still_from_start;
    }
    trail
}

/// The cells that have one of these as a neighbour.
#[inline(always)]
fn beside(cells: &Plane, neighbourhood: Neighbourhood) -> Plane {
    let mut near = [0; 64];
    if cells.iter().fold(0, |any, row| any | row) != 0 {
        for (dx, dy) in neighbourhood.offsets() {
            for row in 1..63 {
                let seen = cells[(row + dy) as usize];
                near[row as usize] |= if dx < 0 { seen << 1 } else { seen >> dx };
            }
        }
    }
    near
}

/// Returns the cells that held a head at any time.
#[inline(always)]
pub(super) fn wireworld<S: Simd>(simd: S, window: &mut [Plane], span: Span) -> Plane {
    let [head_plane, tail_plane, wire_plane] = window else { return [0; 64] };
    let mut heads: Rows<S> = load(simd, head_plane);
    let mut tails: Rows<S> = load(simd, tail_plane);
    let mut copper: Rows<S> = load(simd, wire_plane);
    let mut ever = heads;
    for_each_vector!(at < 8 => { copper[at] |= heads[at] | tails[at]; });
    for _ in 0..span.generations {
        let mut next = heads;
        OneOrTwo.advance::<S, Wide, 8>(simd, &mut next);
        for_each_vector!(at < 8 => {
            let new_heads = next[at] & copper[at] & !tails[at];
            tails[at] = heads[at];
            heads[at] = new_heads;
            ever[at] |= heads[at];
        });
    }
    for_each_vector!(at < 8 => { copper[at] &= !(heads[at] | tails[at]); });
    let mut trail = [0; 64];
    store(heads, head_plane);
    store(tails, tail_plane);
    store(copper, wire_plane);
    store(ever, &mut trail);
    trail
}
