//! A leaf as a byte for each cell, and back.

use fearless_simd::{Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::node::{LEAF_LEVEL, Node, Plane, occupied};
use super::value::{MAX_LEVEL, Tree};
use crate::life::geometry::Rect;
use crate::life::simd_level::best_level;

/// The states of 64 by 64 cells, row by row.
pub(in crate::life) type States = [[u8; 64]; 64];

#[inline(always)]
pub(in crate::life) fn unpack<S: Simd>(simd: S, planes: &[Plane], states: &mut States) {
    let zero = u8x64::splat(simd, 0);
    for (row, states) in states.iter_mut().enumerate() {
        let mut value = zero;
        let mut occupied = 0;
        for (place, plane) in planes.iter().enumerate() {
            occupied |= plane[row];
            value |= mask8x64::from_bitmask(simd, plane[row])
                .select(u8x64::splat(simd, (1_u16 << place >> 1) as u8), zero);
        }
        mask8x64::from_bitmask(simd, occupied).select(value + 1, zero).store_slice(states);
    }
}

/// There must be enough `planes` for the states.
#[inline(always)]
pub(in crate::life) fn pack<S: Simd>(simd: S, states: &States, planes: &mut [Plane]) {
    let Some((living, ages)) = planes.split_first_mut() else { return };
    for (row, states) in states.iter().enumerate() {
        let states = u8x64::from_slice(simd, states);
        living[row] = states.simd_eq(1).to_bitmask();
        let age = states.max(u8x64::splat(simd, 1)) - 1;
        for (place, plane) in ages.iter_mut().enumerate() {
            plane[row] = (age & 1 << place).simd_ne(0).to_bitmask();
        }
    }
}

pub(in crate::life) fn states_of(planes: &[Plane]) -> States {
    let mut states = [[0; 64]; 64];
    dispatch!(best_level(), simd => unpack(simd, planes, &mut states));
    states
}

pub(in crate::life) fn planes_of(states: &States) -> Vec<Plane> {
    let highest = states.as_flattened().iter().fold(1, |highest, &state| state.max(highest));
    let mut planes = vec![[0; 64]; 1 + (u8::BITS - (highest - 1).leading_zeros()) as usize];
    dispatch!(best_level(), simd => pack(simd, states, &mut planes));
    planes
}

impl Tree {
    /// The tree with `change` applied to the state of every cell that is not empty.
    pub fn with_states_mapped(&self, change: impl Fn(u8) -> u8) -> Self {
        let changed: [u8; 256] =
            std::array::from_fn(|state| if state == 0 { 0 } else { change(state as u8) });
        self.map_leaves(|planes| {
            let mut states = states_of(planes);
            for state in states.as_flattened_mut() {
                *state = changed[usize::from(*state)];
            }
            planes_of(&states)
        })
    }

    /// Every cell of `area` in one state. Equal squares are shared, so any size is cheap.
    pub fn solid(area: Rect, state: u8) -> Self {
        let mut square = Node::leaf(planes_of(&[[state; 64]; 64]));
        for level in LEAF_LEVEL + 1..=MAX_LEVEL {
            square = Node::branch(level, std::array::from_fn(|_| square.clone()));
        }
        Self::new(square, MAX_LEVEL).cropped(area)
    }

    /// Only the cells whose state is odd, as live ones.
    pub fn odd_states(&self) -> Self {
        // Above state 1 the planes hold the state less one, so the lowest of them marks the even states.
        self.map_leaves(|planes| {
            vec![std::array::from_fn(|row| {
                occupied(planes, row) & !planes.get(1).map_or(0, |even| even[row])
            })]
        })
    }
}
