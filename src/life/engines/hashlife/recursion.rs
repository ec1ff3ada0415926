//! HashLife's recursion: what the middles of some squares become, from what their parts become.

use super::shape::{fours_of, straddling};
use super::squares::Id;
use super::walk::{List, Method, Stage, Unfinished, Walk};

impl Walk<'_, '_> {
    /// Adds the results of these squares, which are above the base level, to the stack.
    #[inline(always)]
    pub fn recurse<M: Method>(&mut self, squares: List, stage: Stage) -> Result<List, Unfinished> {
        let mut below = Stage { level: stage.level - 1, ..stage };
        let nines = if self.stride.exponent >= stage.level - 2 {
            below.share /= 2.0;
            let parts = self.nines(squares)?;
            M::results(self, parts, below)?
        } else {
            // The second half alone covers the stride, so the first only takes the middles.
            self.middles_of_nines(squares, stage.level)?
        };
        let parts = self.overlapping_fours(nines)?;
        let quarters = M::results(self, parts, below)?;
        self.joined_quarters(quarters)
    }

    /// The nine overlapping squares of half the side in each square.
    #[inline(always)]
    fn nines(&mut self, squares: List) -> Result<List, Unfinished> {
        let nines = self.new_list(9 * squares.len());
        let (earlier, later) = self.stack.split_at_mut(nines.start);
        let later = later.as_chunks_mut::<9>().0;
        for (&square, nine) in earlier[squares].iter().zip(&mut *later) {
            let quarters = self.squares.quarters(square);
            nine[..4].copy_from_slice(&quarters);
            for quarter in quarters {
                self.squares.prefetch_branch(quarter);
            }
        }
        for (index, &[nw, ne, sw, se, ..]) in later.iter().enumerate() {
            let five = straddling(self.squares.sixteenths([nw, ne, sw, se]));
            self.lookups.want_branches(&self.squares, five, nines.start + 9 * index + 4);
        }
        self.find_branches().map(|()| nines)
    }

    #[inline(never)]
    fn middles_of_nines(&mut self, squares: List, level: u32) -> Result<List, Unfinished> {
        let start = self.stack.len();
        for place in squares {
            self.check_room()?;
            let middles = self.squares.nine_middles(self.squares.quarters(self.stack[place]), level);
            self.stack.extend(middles);
        }
        Ok(start..self.stack.len())
    }

    #[inline(always)]
    fn overlapping_fours(&mut self, nines: List) -> Result<List, Unfinished> {
        let fours = self.new_list(nines.len() / 9 * 4);
        for (index, &nine) in self.stack[nines].as_chunks::<9>().0.iter().enumerate() {
            self.lookups.want_branches(&self.squares, fours_of(nine), fours.start + 4 * index);
        }
        self.find_branches().map(|()| fours)
    }

    #[inline(always)]
    fn joined_quarters(&mut self, quarters: List) -> Result<List, Unfinished> {
        let squares = self.new_list(quarters.len() / 4);
        let fours: &[[Id; 4]] = self.stack[quarters].as_chunks().0;
        for (&four, place) in fours.iter().zip(squares.clone()) {
            self.lookups.want_branches(&self.squares, [four], place);
        }
        self.find_branches().map(|()| squares)
    }

    #[inline(always)]
    pub fn find_branches(&mut self) -> Result<(), Unfinished> {
        Ok(self.lookups.find_branches(&mut self.squares, &mut self.stack)?)
    }
}
