//! The one rule for which of a grid's two marks is a live cell.

/// Marks that by convention stand for an empty cell, and those for a live one. A gap is written as no text.
const EMPTY: [&str; 22] = [
    "", ".", "-", "_", "0", "b", "·", "∙", "‧", "–", "□", "▢", "◻", "◽", "▫", "⬜", "○", "⚪", "░", "false",
    "dead", "off",
];
const LIVE: [&str; 30] = [
    "#", "*", "@", "o", "x", "1", "+", "■", "◼", "◾", "▪", "▣", "⬛", "●", "⚫", "⬤", "█", "▓", "🟥", "🟧",
    "🟨", "🟩", "🟦", "🟪", "🟫", "🔴", "🟢", "true", "alive", "on",
];

pub fn is_empty_mark(mark: &str) -> bool {
    // `B` is a state of its own in RLE, and as often stands for black.
    mark != "B" && EMPTY.iter().any(|empty| empty.eq_ignore_ascii_case(mark))
}

pub fn is_live_mark(mark: &str) -> bool {
    LIVE.iter().any(|live| live.eq_ignore_ascii_case(mark))
}

/// Whether some text could stand for one cell.
pub fn is_mark(text: &str) -> bool {
    text.chars().nth(1).is_none() || is_empty_mark(plain(text)) || is_live_mark(plain(text))
}

/// Programs print 0 and 1 as `0.0` or `1.000e+00` too.
pub fn plain(mark: &str) -> &str {
    if mark.len() <= 2 || !mark.contains(['.', 'e', 'E']) {
        return mark;
    }
    match mark.parse::<f64>() {
        Ok(0.0) => "0",
        Ok(1.0) => "1",
        _ => mark,
    }
}

/// Which is alive by convention: one must be an empty mark, and the other a live one.
pub fn conventionally_alive(marks: &[String; 2]) -> Option<usize> {
    (0..2).find(|&alive| is_live_mark(&marks[alive]) && is_empty_mark(&marks[1 - alive]))
}

/// A mark as a message shows it.
pub fn shown(mark: &str) -> &str {
    if mark.is_empty() { "a gap" } else { mark }
}
