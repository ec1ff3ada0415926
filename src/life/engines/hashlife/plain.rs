//! Plain HashLife, in which each square keeps its own result.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::bit_leaves::middle_bits;
use super::byte_leaves::{byte_leaf, evolved_by_cell};
use super::known::Known;
use super::leaf_form::LeafForm;
use super::lookups::StoreIsFull;
use super::shape::leaf_plane;
use super::squares::{Id, LeafPlane};
use super::walk::{List, Method, Stage, StrideTask, Unfinished, Walk};
use crate::life::kernel::{CellRule, Span, with_simd};
use crate::life::tree::MAX_PLANES;

struct Plain;

impl Method for Plain {
    #[inline(always)]
    fn is_done(word: u64, tag: u32) -> bool {
        Known(word).result(tag).is_some()
    }

    #[inline(never)]
    fn work_on(walk: &mut Walk, tasks: List, stage: Stage) -> Result<(), Unfinished> {
        let results = if stage.level == walk.squares.form.base_level() {
            walk.evolve(tasks.clone())?
        } else {
            walk.recurse::<Self>(tasks.clone(), stage)?
        };
        let tag = walk.tag(stage.level);
        for (&square, &result) in walk.stack[tasks].iter().zip(&walk.stack[results]) {
            let word = walk.squares.known(square);
            word.store(Known(word.load(Acquire)).with_result(tag, result).0, Release);
        }
        Ok(())
    }

    #[inline(always)]
    fn results(walk: &mut Walk, squares: List, stage: Stage) -> Result<List, Unfinished> {
        walk.finish::<Self>(squares.clone(), stage)?;
        let results = walk.new_list(squares.len());
        let (earlier, later) = walk.stack.split_at_mut(results.start);
        for (result, &square) in later.iter_mut().zip(&earlier[squares]) {
            *result = Known(walk.squares.known(square).load(Acquire)).any_result();
        }
        Ok(results)
    }
}

impl Walk<'_, '_> {
    /// The middle half of a square, 2^`exponent` generations on, or as far as its size allows.
    pub fn result(&mut self, square: Id, level: u32) -> Result<Id, Unfinished> {
        self.stack = vec![square];
        let results = Plain::results(self, 0..1, Stage { level, share: 1.0 })?;
        Ok(self.stack[results.start])
    }

    /// The leaf in the middle of each base square, after the stride or as much of it as its size allows.
    #[inline(never)]
    fn evolve(&mut self, squares: List) -> Result<List, Unfinished> {
        let StrideTask { kernel, exponent, starts_odd, .. } = self.stride;
        let form = self.squares.form;
        let span = Span { starts_odd, generations: 1 << exponent.min(form.base_level() - 2) };
        let start = self.stack.len();
        if let Some(rule) = kernel.cell_rule() {
            self.evolve_bytes(squares, rule, span)?;
        } else if form == LeafForm::Bits {
            self.evolve_bits(squares, span)?;
        } else {
            // With one plane as a constant, the loops over planes vanish.
            with_simd!(kernel.cpu, _ => match kernel.planes() {
                1 => self.evolve_planes(squares.clone(), span, &mut [[0; 16]]),
                planes => self.evolve_planes(squares.clone(), span, &mut [[0; 16]; MAX_PLANES][..planes]),
            })?;
        }
        Ok(start..self.stack.len())
    }

    fn evolve_bytes(&mut self, squares: List, rule: &CellRule, span: Span) -> Result<(), StoreIsFull> {
        for &square in &self.stack[squares] {
            let cells = self.squares.join_byte_leaves(self.squares.quarters(square));
            self.lookups.want_leaf(&self.squares, &byte_leaf(&evolved_by_cell(rule, cells, span), 2, 2));
        }
        self.lookups.find_leaves(&mut self.squares, LeafForm::Bytes.words(), &mut self.stack)
    }

    fn evolve_bits(&mut self, squares: List, span: Span) -> Result<(), StoreIsFull> {
        let words = LeafForm::Bits.words();
        let squares = &self.stack[squares];
        for &square in squares {
            self.squares.prefetch_leaves(square, words);
        }
        self.small_windows.clear();
        for &square in squares {
            self.small_windows.push(self.squares.join_bit_leaves(self.squares.quarters(square)));
        }
        self.stride.kernel.evolve_small(&mut self.small_windows, span);
        for cells in &self.small_windows {
            self.lookups.want_leaf(&self.squares, &middle_bits(cells));
        }
        self.lookups.find_leaves(&mut self.squares, words, &mut self.stack)
    }

    /// `middle` is room for the planes of a leaf.
    #[inline(always)]
    fn evolve_planes(
        &mut self,
        squares: List,
        span: Span,
        middle: &mut [LeafPlane],
    ) -> Result<(), StoreIsFull> {
        let words = LeafForm::Planes(middle.len()).words();
        let window = &mut self.window.0[..middle.len()];
        let squares = &self.stack[squares];
        for (index, &square) in squares.iter().enumerate() {
            if let Some(&next) = squares.get(index + 1) {
                self.squares.prefetch_leaves(next, words);
            }
            let leaves = self.squares.quarters(square);
            for (index, plane) in window.iter_mut().enumerate() {
                self.squares.join_leaves(leaves, index, plane);
            }
            self.stride.kernel.evolve(window, span, None);
            for (middle, plane) in middle.iter_mut().zip(&*window) {
                *middle = leaf_plane(plane, 16, 16);
            }
            self.lookups.want_leaf(&self.squares, middle.as_flattened());
        }
        self.lookups.find_leaves(&mut self.squares, words, &mut self.stack)
    }
}
