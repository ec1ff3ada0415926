//! Apgcodes such as `xq4_153`: a kind, a number, and cells in the extended Wechsler format (see LifeWiki).
//!
//! The cells come in strips five rows high, split by `z`. Each digit is one column of a strip, with the top
//! cell as its lowest bit, and `w`, `x` and `y` stand for runs of empty columns.
//!
//! Under a Generations rule there are several layers, split by `_`. The first has the live cells and the second the
//! dying ones. The others count in binary, from the lowest bit, the generations that a dying cell has left beyond one.

use std::collections::BTreeMap;

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, HigherStates, Parsed, Placement, Stated};
use crate::life::Point;

/// The layers of an apgcode are gathered cell by cell, so one that has several may have only so many characters.
const LONGEST_WITH_LAYERS: usize = 1 << 20;
/// No rule has enough states for more.
const MOST_LAYERS: usize = 10;

/// An apgcode, taken apart.
struct Apgcode<'a> {
    /// The kind with its number.
    prefix: &'a str,
    layers: &'a str,
    /// The rule that may follow a slash.
    rule: Option<&'a str>,
}

impl<'a> Apgcode<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut parts = text.splitn(2, '/');
        let (prefix, layers) = parts.next()?.split_once('_')?;
        let number = prefix.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
        (number.parse::<u64>().is_ok() && !text.contains(' ')).then_some(Self {
            prefix,
            layers,
            rule: parts.next(),
        })
    }
}

pub fn is_apgcode(text: &str) -> bool {
    Apgcode::of(text).is_some()
}

pub fn read(mut lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let line = lines.find(|line| is_apgcode(line.text)).ok_or(ReadError::NotAPattern)?;
    let Apgcode { prefix, layers, rule } = Apgcode::of(line.text).ok_or(ReadError::NotAPattern)?;
    let mut stated = Stated::placed(Placement::ByExtent);
    if let Some(rule) = rule {
        stated.add_rule(rule, line);
    }
    stated.info.name = Some(format!("{prefix}_{layers}"));
    let mut population = 0_u64;
    if layers.contains('_') {
        stated.higher_states = HigherStates::Countdown;
        for (place, bits) in layers_of_each_cell(layers, line)? {
            let state = cells.state(countdown_state(bits, line)?, line)?;
            cells.paint_run(place, 1, state, line)?;
            population += 1;
        }
    } else {
        read_layer(layers, line, |place| {
            population += 1;
            cells.paint_word(place, 1, line)
        })?;
    }
    match prefix.strip_prefix("xs") {
        Some(claimed) if claimed.parse() != Ok(population) => {
            Err(line.fault(format!("the apgcode says {claimed} cells and has {population}")))
        }
        _ => Ok(Parsed { cells, stated }),
    }
}

/// For each cell, a bit for each layer that has it.
fn layers_of_each_cell(layers: &str, line: Line<'_>) -> Result<BTreeMap<Point, usize>, ReadError> {
    if layers.len() > LONGEST_WITH_LAYERS || layers.split('_').count() > MOST_LAYERS {
        return Err(line.fault("an apgcode with layers is over the limit of ten layers or 1 MiB"));
    }
    let mut bits = BTreeMap::<Point, usize>::new();
    for (number, layer) in layers.split('_').enumerate() {
        read_layer(layer, line, |place| {
            *bits.entry(place).or_default() |= 1 << number;
            Ok(())
        })?;
    }
    Ok(bits)
}

/// 1 for a live cell, and for a dying one as [`HigherStates::Countdown`] says.
fn countdown_state(layers: usize, line: Line<'_>) -> Result<usize, ReadError> {
    match layers {
        1 => Ok(1),
        _ if layers % 4 == 2 => Ok(layers / 4 + 2),
        _ => Err(line.fault("the layers of this apgcode are not those of a Generations rule")),
    }
}

fn read_layer(
    text: &str,
    line: Line<'_>,
    mut add: impl FnMut(Point) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut digits = text.chars().map(|digit| {
        digit.to_digit(36).ok_or_else(|| line.fault(format!("unexpected character '{digit}' in an apgcode")))
    });
    let mut at = Point::default();
    while let Some(digit) = digits.next() {
        match digit? {
            column @ 0..32 => {
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    add(at.offset(0, row))?;
                }
                at.x += 1;
            }
            32 => at.x += 2,
            33 => at.x += 3,
            34 => {
                let more = digits.next().ok_or_else(|| line.fault("an apgcode cannot end in y"))??;
                at.x += 4 + i64::from(more);
            }
            _ => at = Point::new(0, at.y + 5),
        }
    }
    Ok(())
}
