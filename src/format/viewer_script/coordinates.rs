//! Moves the coordinates of a script's labels, arrows and polygons.

use super::words::{Command, Word, commands, rewritten, words};
use crate::format::pattern::Info;
use crate::life::Point;

impl Info {
    /// The same words, with labels that counted from one cell counting from another. Arrows and polygons
    /// keep their places too.
    pub(crate) fn counted_from(&self, old_origin: Point, new_origin: Point) -> Self {
        let by = [old_origin.x.saturating_sub(new_origin.x), old_origin.y.saturating_sub(new_origin.y)];
        let words = words(&self.comments);
        let mut changes = Vec::new();
        for Command { words, numbers } in commands(&words) {
            let points = match words[0].text.to_ascii_uppercase().as_str() {
                "LABEL" if numbers >= 3 => 1,
                "ARROW" if numbers >= 5 => 2,
                "POLYLINE" | "POLYFILL" => numbers.saturating_sub(1) / 2,
                _ => 0,
            };
            let coordinates = words[1..].iter().take(2 * points).zip(by.into_iter().cycle());
            changes.extend(coordinates.map(|(word, by)| (word, moved(word, by))));
        }
        Self { comments: rewritten(&self.comments, &changes), ..self.clone() }
    }
}

pub(super) fn moved(coordinate: &Word<'_>, by: i64) -> String {
    if by == 0 {
        return coordinate.text.into();
    }
    if let Ok(whole) = coordinate.text.parse::<i64>() {
        return whole.saturating_add(by).to_string();
    }
    let Some(value) = coordinate.number() else { return coordinate.text.into() };
    format!("{:.4}", value + by as f64).trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(comment: &str) -> Info {
        Info { comments: vec![comment.into()], ..Info::default() }
    }

    #[test]
    fn another_origin_moves_every_annotation() {
        let script =
            info("[[ X 1 COLOR ARROW 1 2 3 LABEL 1 1 4 \"a\" ARROW 0 0 1 1 4 POLYLINE 0 0 1 1 2 2 4 ]]");
        assert_eq!(
            script.counted_from(Point::new(10, 20), Point::new(0, 0)),
            info(
                "[[ X 1 COLOR ARROW 1 2 3 LABEL 11 21 4 \"a\" ARROW 10 20 11 21 4 POLYLINE 10 20 11 21 12 22 4 ]]"
            )
        );
    }
}
