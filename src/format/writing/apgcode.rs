//! The extended Wechsler format, in which an apgcode has its cells. `reading/readers/apgcode.rs` describes it.

use crate::life::{Point, Rect, Rule};

/// The part of an apgcode after its prefix, for the cells as they lie. They must be live or dying.
pub fn spell_apgcode(cells: &[(Point, u8)], rule: &Rule) -> String {
    let Some(bounds) = Rect::around(cells.iter().map(|&(place, _)| place)) else { return "0".into() };
    // A bit for each layer that the cell is in.
    let layers_of =
        |state: u8| if rule.is_dying(state) { 4 * (rule.states() - u16::from(state)) - 2 } else { 1 };
    let all_layers = cells.iter().fold(1, |layers, &(_, state)| layers | layers_of(state));
    let spell = |layer: u32| {
        let in_layer = cells.iter().filter(|&&(_, state)| layers_of(state) >> layer & 1 == 1);
        spell_layer(in_layer.map(|&(place, _)| place), bounds)
    };
    (0..=all_layers.ilog2()).map(spell).collect::<Vec<_>>().join("_")
}

fn spell_layer(cells: impl Iterator<Item = Point>, bounds: Rect) -> String {
    let width = bounds.width() as usize;
    let mut columns = vec![0_u8; width * bounds.height().div_ceil(5) as usize];
    for cell in cells {
        let x = (cell.x - bounds.min().x) as usize;
        let y = (cell.y - bounds.min().y) as usize;
        columns[y / 5 * width + x] |= 1 << (y % 5);
    }
    let mut strips: Vec<String> = columns.chunks(width).map(spell_strip).collect();
    while strips.pop_if(|strip| strip.is_empty()).is_some() {}
    if strips.is_empty() { "0".into() } else { strips.join("z") }
}

/// Empty columns at its end are left out.
fn spell_strip(columns: &[u8]) -> String {
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut text = String::new();
    let mut empty = 0;
    for &column in columns {
        if column == 0 {
            empty += 1;
            continue;
        }
        while empty > 0 {
            let run = empty.min(39);
            match run {
                1..=3 => text.push(['0', 'w', 'x'][run - 1]),
                _ => text.extend(['y', digit(run - 4)]),
            }
            empty -= run;
        }
        text.push(digit(column.into()));
    }
    text
}
