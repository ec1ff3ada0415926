//! Rule tables, Super and Investigator, cell by cell.
//!
//! The window is unpacked to bytes, and only the cells beside a change are looked at. A plane of notes can carry the
//! last changes from one visit to the next. It marks the empty cells that changed and the others that did not, so
//! blank notes mean that every cell is to be looked at.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::window::Span;
use crate::life::rule::{DecisionTree, Marks, Neighbourhood, Table};
use crate::life::tree::{Plane, States, occupied, pack, unpack};

/// The three rows around a cell, from its north-west neighbour to its south-east one.
type Around = [u8; 2 * 64 + 3];

/// The cells that are to be computed, as `64 * row + column`. Eight at a time are written.
type Places = [u16; 4096 + 8];

/// For each byte, the places of its set bits.
static SET_BITS: [[u16; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let byte = index / 8_usize;
        let bit = index % 8;
        if byte >> bit & 1 == 1 {
            let lower_bits = byte & ((1 << bit) - 1);
            places[byte][lower_bits.count_ones() as usize] = bit as u16;
        }
        index += 1;
    }
    places
};

#[derive(Clone)]
pub(in crate::life) enum CellRule {
    Tree(&'static DecisionTree),
    /// With the base rule's tables for even and odd generations.
    Marks(Marks, Box<[Table; 2]>, Neighbourhood),
}

/// A window's states, with spare rows so that any place has its [`Around`].
#[derive(Clone)]
#[repr(align(64))]
struct Buffer([[u8; 64]; 68]);

impl Buffer {
    #[inline(always)]
    fn states(&mut self) -> &mut States {
        self.0[2..].first_chunk_mut().expect("64 rows follow the spare ones")
    }

    #[inline(always)]
    fn around(&self, place: u16) -> &Around {
        self.0.as_flattened()[usize::from(place % 4096) + 63..].first_chunk().expect("there are spare rows")
    }
}

impl CellRule {
    /// The next state of the centre of nine cells, which are in reading order, in a generation of this parity.
    #[inline]
    pub fn next_state(&self, nine: [u8; 9], parity: usize) -> u8 {
        match self {
            Self::Tree(tree) => tree.next(nine),
            Self::Marks(marks, tables, neighbourhood) => marks.next(nine, &tables[parity], *neighbourhood),
        }
    }

    /// Returns the cells that changed at any time.
    #[inline(always)]
    pub(super) fn evolve<S: Simd>(
        &self,
        simd: S,
        neighbourhood: Neighbourhood,
        window: &mut [Plane],
        notes: Option<&mut Plane>,
        span: Span,
        on_board: &Plane,
    ) -> Plane {
        let mut first = Buffer([[0; 64]; 68]);
        unpack(simd, window, first.states());
        let mut second = first.clone();
        let mut changed = notes.as_deref().copied().unwrap_or([0; 64]);
        toggle_occupied(&mut changed, window);
        let has_corners = neighbourhood != Neighbourhood::VonNeumann;
        let mut stepper = CellStepper {
            simd,
            span,
            now: &mut first,
            next: &mut second,
            changed,
            on_board,
            has_corners,
            trail: [0; 64],
        };
        match self {
            Self::Tree(tree) if let Some(table) = tree.flat() => stepper.advance(
                false,
                #[inline(always)]
                |around, _| {
                    let row = around[64..].first_chunk().map_or(0, |four| u32::from_le_bytes(*four));
                    // Four bits each: west, north, the cell itself, south and east.
                    let index = row | u32::from(around[1]) << 4 | u32::from(around[129]) << 12;
                    table[(index & 0xF_FFFF) as usize]
                },
            ),
            Self::Tree(tree) => match tree.places.len() {
                3 => stepper.by_tree::<3>(tree),
                5 => stepper.by_tree::<5>(tree),
                7 => stepper.by_tree::<7>(tree),
                _ => stepper.by_tree::<9>(tree),
            },
            // Where the table alternates, a cell may change though nothing around it has.
            Self::Marks(marks, tables, _) => stepper.advance(tables[0] != tables[1], |around, is_odd| {
                let nine = std::array::from_fn(|place| around[place / 3 * 64 + place % 3]);
                marks.next(nine, &tables[usize::from(is_odd)], neighbourhood)
            }),
        }
        pack(simd, stepper.now.states(), window);
        if let Some(notes) = notes {
            *notes = stepper.changed;
            toggle_occupied(notes, window);
        }
        stepper.trail
    }
}

#[inline(always)]
fn toggle_occupied(cells: &mut Plane, window: &[Plane]) {
    for (row, cells) in cells.iter_mut().enumerate() {
        *cells ^= occupied(window, row);
    }
}

/// Takes a window of bytes through the generations of a span.
struct CellStepper<'a, S> {
    simd: S,
    span: Span,
    /// Both agree on every cell that the last generation left as it was.
    now: &'a mut Buffer,
    next: &'a mut Buffer,
    /// The cells that the last generation changed.
    changed: Plane,
    on_board: &'a Plane,
    has_corners: bool,
    /// Gains every cell that changes.
    trail: Plane,
}

impl<S: Simd> CellStepper<'_, S> {
    #[inline(always)]
    fn by_tree<const N: usize>(&mut self, tree: &DecisionTree) {
        let offsets: [usize; N] =
            std::array::from_fn(|index| (tree.places[index] / 3 * 64 + tree.places[index] % 3).min(130));
        let entries = &tree.entries[..];
        let root = tree.root;
        self.advance(
            false,
            #[inline(always)]
            |around, _| {
                let mut node = root;
                for offset in offsets {
                    node = entries[node as usize + usize::from(around[offset])];
                }
                node as u8
            },
        );
    }

    #[inline(always)]
    fn advance(&mut self, stays_awake: bool, next_state: impl Fn(&Around, bool) -> u8) {
        // The places are listed first, so that the loop over them has no branch to mispredict.
        let mut places: Places = [0; _];
        for generation in 1..=self.span.generations as usize {
            let awake = self.awake(generation);
            let count = list(&awake, generation, &mut places);
            let is_odd = self.span.starts_odd == (generation % 2 == 1);
            let now = &*self.now;
            let next = self.next.states().as_flattened_mut();
            for &place in &places[..count] {
                next[usize::from(place % 4096)] = next_state(now.around(place), is_odd);
            }
            for (row, awake) in awake.into_iter().enumerate() {
                let before = u8x64::from_slice(self.simd, &self.now.states()[row]);
                let after = u8x64::from_slice(self.simd, &self.next.states()[row]);
                let changed = before.simd_ne(after).to_bitmask() & awake;
                self.trail[row] |= changed;
                self.changed[row] = changed | if stays_awake { self.changed[row] } else { 0 };
            }
            if count == 0 {
                return;
            }
            std::mem::swap(&mut self.now, &mut self.next);
        }
    }

    /// The cells that may change, apart from so many `spoilt` on each side.
    #[inline(always)]
    fn awake(&self, spoilt: usize) -> Plane {
        let columns = u64::MAX >> (2 * spoilt) << spoilt;
        let mut awake = [0; 64];
        for (row, awake) in awake.iter_mut().enumerate().take(64 - spoilt).skip(spoilt) {
            let column = self.changed[row - 1] | self.changed[row] | self.changed[row + 1];
            let beside = if self.has_corners { column } else { self.changed[row] };
            *awake = (column | beside << 1 | beside >> 1) & columns & self.on_board[row];
        }
        awake
    }
}

/// Lists the cells, of which there are none in so many rows at the top and bottom, and returns how many.
#[inline(always)]
fn list(cells: &Plane, empty_rows: usize, places: &mut Places) -> usize {
    let mut count = 0;
    for (row, cells) in cells.iter().enumerate().take(64 - empty_rows).skip(empty_rows) {
        if *cells == 0 {
            continue;
        }
        for (index, byte) in cells.to_le_bytes().into_iter().enumerate() {
            let first = (64 * row + 8 * index) as u16;
            for (place, bit) in places[count % 4096..][..8].iter_mut().zip(SET_BITS[usize::from(byte)]) {
                *place = first + bit;
            }
            count += byte.count_ones() as usize;
        }
    }
    count
}
