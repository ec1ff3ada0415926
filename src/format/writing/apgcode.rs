//! The extended Wechsler format, in which an apgcode has its cells.

use crate::life::{Point, Rect};

/// The part of an apgcode after the underscore, for the cells as they lie.
pub fn spell_apgcode(cells: &[Point]) -> String {
    let Some(bounds) = Rect::around(cells.iter().copied()) else {
        return "0".into();
    };
    let width = bounds.width() as usize;
    let mut columns = vec![0_u8; width * bounds.height().div_ceil(5) as usize];
    for cell in cells {
        let (x, y) = ((cell.x - bounds.min().x) as usize, (cell.y - bounds.min().y) as usize);
        columns[y / 5 * width + x] |= 1 << (y % 5);
    }
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut text = String::new();
    for strip in columns.chunks(width) {
        let mut empty = 0;
        for &column in strip {
            while column != 0 && empty > 0 {
                let run = empty.min(39);
                match run {
                    1..=3 => text.push(['0', 'w', 'x'][run - 1]),
                    _ => text.extend(['y', digit(run - 4)]),
                }
                empty -= run;
            }
            if column == 0 { empty += 1 } else { text.push(digit(column.into())) }
        }
        text.push('z');
    }
    text.pop();
    text
}
