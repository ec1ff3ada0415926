//! Lines that have been cut into marks.

/// A mark's number where a stretch of lines has too many kinds to number.
const OTHER: u8 = 15;

/// Rows of marks, each numbered in the order in which it first appears.
#[derive(Default)]
pub(super) struct Cut {
    pub marks: Vec<String>,
    pub rows: Vec<Vec<u8>>,
}

impl Cut {
    pub fn add(&mut self, row: usize, mark: &str) {
        let number = self.marks.iter().position(|known| known == mark).unwrap_or(self.marks.len());
        if number == self.marks.len() && number < OTHER.into() {
            self.marks.push(mark.into());
        }
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        self.rows[row].push(number as u8);
    }

    /// Drops the empty fields that a spreadsheet leaves around a grid of two other marks.
    pub fn trim_gaps(&mut self) {
        if self.marks.len() <= 2 {
            return;
        }
        let Some(gap) = self.marks.iter().position(String::is_empty) else { return };
        let is_mark = |mark: &u8| usize::from(*mark) != gap;
        let margin = self.rows.iter().filter_map(|row| row.iter().position(is_mark)).min().unwrap_or(0);
        let end = self.rows.iter().filter_map(|row| row.iter().rposition(is_mark)).max().unwrap_or(0);
        for row in &mut self.rows {
            row.truncate(if row.iter().any(is_mark) { end + 1 } else { 0 });
            row.drain(..margin.min(row.len()));
        }
    }

    /// The numbers of the marks, the commonest first.
    pub fn by_frequency(&self) -> Vec<u8> {
        let mut counts = [0_usize; OTHER as usize + 1];
        for &mark in self.rows.iter().flatten() {
            counts[usize::from(mark)] += 1;
        }
        let mut marks: Vec<u8> =
            (0..self.marks.len() as u8).filter(|&mark| counts[usize::from(mark)] > 0).collect();
        marks.sort_by_key(|&mark| std::cmp::Reverse(counts[usize::from(mark)]));
        marks
    }
}
