//! Apgcodes such as `xq4_153`: a kind, a number, and cells in the extended Wechsler format (see LifeWiki).
//!
//! The cells come in strips five rows high, split by `z`. Each digit is one column of a strip, with the top
//! cell as its lowest bit, and `w`, `x` and `y` stand for runs of empty columns.

use crate::format::error::ReadError;
use crate::format::reading::lines::Lines;
use crate::format::reading::parsed::{Cells, Parsed, Placement, Stated};
use crate::life::Point;

/// The kind with its number, the cells, and the rule that may follow a slash.
fn parts(text: &str) -> Option<(&str, &str, Option<&str>)> {
    let (code, rule) = text.split_once('/').map_or((text, None), |(code, rule)| (code, Some(rule)));
    let (prefix, cells) = code.split_once('_')?;
    let number = prefix.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    (number.parse::<u64>().is_ok() && !text.contains(' ')).then_some((prefix, cells, rule))
}

pub fn is_apgcode(text: &str) -> bool {
    parts(text).is_some()
}

pub fn read(mut lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let (line, (prefix, columns, rule)) =
        lines.find_map(|line| Some((line, parts(line.text)?))).ok_or(ReadError::NotAPattern)?;
    let mut stated = Stated::placed(Placement::ByExtent);
    if let Some(rule) = rule {
        stated.add_rule(rule, line);
    }
    stated.info.name = Some(format!("{prefix}_{columns}"));
    let mut digits = columns.chars().map(|digit| {
        digit.to_digit(36).ok_or_else(|| line.fault(format!("unexpected character '{digit}' in an apgcode")))
    });
    let (mut at, mut population) = (Point::default(), 0);
    while let Some(digit) = digits.next() {
        match digit? {
            column @ 0..32 => {
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    cells.paint_word(at.offset(0, row), 1, line)?;
                }
                population += u64::from(column.count_ones());
                at.x += 1;
            }
            32 => at.x += 2,
            33 => at.x += 3,
            34 => {
                at.x +=
                    4 + i64::from(digits.next().ok_or_else(|| line.fault("an apgcode cannot end in y"))??);
            }
            _ => at = Point::new(0, at.y + 5),
        }
    }
    match prefix.strip_prefix("xs") {
        Some(claimed) if claimed.parse() != Ok(population) => {
            Err(line.fault(format!("the apgcode says {claimed} cells and has {population}")))
        }
        _ => Ok(Parsed { cells, stated }),
    }
}
