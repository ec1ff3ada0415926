//! Format versions 1 and 2 counted a board's labels from the top left of its live cells.

use crate::format::Pattern;
use crate::life::Rect;

/// The pattern with each label on the cell that it was on, and in words that LifeViewer can read.
pub fn migrated(mut pattern: Pattern) -> Pattern {
    let origin = pattern.grid.edges().golly_origin();
    let old_origin = pattern.grid.bounds().map_or(origin, Rect::min);
    pattern.info = pattern.info.counted_from(old_origin, origin);
    for (index, label) in pattern.info.labels().into_iter().enumerate() {
        if label.text.contains('"') {
            pattern.info.reword_label(index, &label.text);
        }
    }
    pattern
}
