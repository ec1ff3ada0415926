//! Texts on the board, which a script gives as `LABEL x y zoom "text"`.
//!
//! In a [`Pattern`](crate::format::Pattern), x and y are Golly's coordinates, as they are for LifeViewer in a
//! file with a `Pos`.

use std::ops::RangeInclusive;

use super::coordinates::moved;
use super::quoting::quoted;
use super::words::{Command, Word, commands, rewritten, words};
use crate::format::pattern::Info;
use crate::life::Point;

/// One label of a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub text: String,
    /// The cell under its middle at generation 0.
    start: Point,
    timing: Timing,
}

/// When a label or a shape is shown, and how it moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Timing {
    /// Cells a generation to the right and down.
    velocity: [f64; 2],
    /// When it is shown, if not always.
    generations: Option<RangeInclusive<u128>>,
}

impl Timing {
    /// Follows the commands that are this word and then `T` or `TRACK`, such as `LABELT`.
    pub fn follow(&mut self, subject: &str, &Command { words, numbers }: &Command<'_, '_>) {
        let values = if numbers >= 2 { words[1].number().zip(words[2].number()) } else { None };
        match words[0].text.to_ascii_uppercase().strip_prefix(subject) {
            Some("TRACK") => self.velocity = values.map_or([0.0; 2], Into::into),
            Some("T") => self.generations = values.map(|(first, last)| first as u128..=last as u128),
            _ => {}
        }
    }

    /// How far it has moved, if it is shown at this generation.
    pub fn moved_by(&self, generation: u128) -> Option<[f64; 2]> {
        let is_shown = self.generations.as_ref().is_none_or(|generations| generations.contains(&generation));
        is_shown.then(|| self.velocity.map(|speed| speed * generation as f64))
    }
}

impl Label {
    /// The cell under its middle, if it is shown at this generation.
    pub fn cell_at(&self, generation: u128) -> Option<Point> {
        let [dx, dy] = self.timing.moved_by(generation)?.map(|cells| cells.round() as i64);
        Some(self.start.offset(dx, dy))
    }
}

impl Info {
    /// The labels, in the order of the text.
    pub(crate) fn labels(&self) -> Vec<Label> {
        labels_in(&words(&self.comments)).into_iter().map(|(label, _)| label).collect()
    }

    /// Adds a label that is always shown. `zoom` is the pixels to a cell at which LifeViewer draws it best.
    pub(crate) fn add_label(&mut self, cell: Point, zoom: f64, text: &str) {
        // Before every script, so that no `LABELT` or `LABELTRACK` applies to it.
        let place = self.comments.iter().position(|line| line.contains("[[")).unwrap_or(self.comments.len());
        let zoom = zoom.round().clamp(1.0, 64.0);
        self.comments.insert(place, format!("[[ LABEL {} {} {zoom} {} ]]", cell.x, cell.y, quoted(text)));
    }

    /// Moves some labels, each by so many cells right and down. They are in the order of the text.
    pub(crate) fn move_labels(&mut self, moves: &[(usize, Point)]) {
        self.change_labels(moves, |words, by| vec![(1, moved(&words[1], by.x)), (2, moved(&words[2], by.y))]);
    }

    pub(crate) fn reword_label(&mut self, index: usize, text: &str) {
        self.change_labels(&[(index, text)], |words, text| vec![(words.len() - 1, quoted(text))]);
    }

    /// They are in the order of the text.
    pub(crate) fn remove_labels(&mut self, indices: impl IntoIterator<Item = usize>) {
        let labels: Vec<(usize, ())> = indices.into_iter().map(|index| (index, ())).collect();
        self.change_labels(&labels, |words, ()| {
            (0..words.len()).map(|place| (place, String::new())).collect()
        });
    }

    /// `change` gives the new text for some of a label's words, by their places.
    fn change_labels<T>(
        &mut self,
        which: &[(usize, T)],
        change: impl Fn(&[Word<'_>], &T) -> Vec<(usize, String)>,
    ) {
        let words = words(&self.comments);
        let labels = labels_in(&words);
        let mut changes = Vec::new();
        for (index, how) in which {
            let Some((_, own)) = labels.get(*index) else { continue };
            changes.extend(change(own, how).into_iter().map(|(place, text)| (&own[place], text)));
        }
        self.comments = rewritten(&self.comments, &changes);
    }
}

/// Each label, with its words.
fn labels_in<'a, 'b>(words: &'a [Word<'b>]) -> Vec<(Label, &'a [Word<'b>])> {
    let mut labels = Vec::new();
    let mut timing = Timing::default();
    for command in commands(words) {
        timing.follow("LABEL", &command);
        let Command { words, numbers } = command;
        let number = |place: usize| words[place].number().unwrap_or_default();
        if words[0].is("LABEL") && numbers >= 3 {
            let is_fixed = words.get(numbers + 1).is_some_and(|word| word.is("FIXED"));
            let last = numbers + 1 + usize::from(is_fixed);
            let Some(text) = words.get(last).and_then(Word::unquoted) else { continue };
            // A float cannot hold every coordinate.
            let whole = |place: usize| words[place].text.parse().unwrap_or(number(place).round() as i64);
            let start = Point::new(whole(1), whole(2));
            labels.push((Label { text, start, timing: timing.clone() }, &words[..=last]));
        }
    }
    labels
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn info(comments: &str) -> Info {
        Info { comments: comments.lines().map(String::from).collect(), ..Info::default() }
    }

    fn shown(info: &Info, generation: u128) -> Vec<String> {
        let describe = |label: Label| {
            label.cell_at(generation).map(|cell| format!("{} {} {}", cell.x, cell.y, label.text))
        };
        info.labels().into_iter().filter_map(describe).collect()
    }

    #[test]
    fn labels_are_read_in_every_form() {
        let script = info(
            "[[ COLOR LABEL 9 9 9 \"A caption\" label 1 -2 4 \"a ]] b\" ]] LABEL 0 0 1 \"prose\"\n\
             [[LABEL 2.6 3\n-1.5 FIXED \"two\\nlines\"]] [[ LABEL 1 2 \"no zoom\" LABEL 1 2 3 ]]\n\
             [[ LABELT 10 20 5 LABELTRACK 0 -1/2 LABEL 0 0 2 1 8 \"ship\" ]]",
        );
        assert_eq!(shown(&script, 0), ["1 -2 a ]] b", "3 3 two\nlines"]);
        assert_eq!(shown(&script, 12)[2], "0 -6 ship");
    }

    #[test]
    fn a_change_leaves_the_rest_of_the_script_alone() {
        let mut script = info("Hello\n[[ STEP 2 LABEL 1.5 2 4 \"a\" GPS 9 ]]\n[[ LABEL 0 0 4 \"b\" ]]");
        script.move_labels(&[(0, Point::new(2, -3))]);
        script.reword_label(0, "c");
        script.remove_labels([1]);
        assert_eq!(script, info("Hello\n[[ STEP 2 LABEL 3.5 -1 4 \"c\" GPS 9 ]]"));
        script.remove_labels([0]);
        assert_eq!(script, info("Hello\n[[ STEP 2 GPS 9 ]]"));
    }

    #[test]
    fn quotes_are_written_curly_since_lifeviewer_ends_a_text_at_a_straight_one() {
        let mut script = Info::default();
        script.add_label(Point::new(1, 2), 4.0, "the \"eater\"");
        assert_eq!(script, info("[[ LABEL 1 2 4 \"the “eater”\" ]]"));
    }

    proptest! {
        #[test]
        fn any_text_at_any_cell_reads_back(
            text in "[a-cn\"\\\\\\[\\] \né]{0,12}",
            x: i64,
            others in "(\\[\\[|\\]\\]|LABEL|LABELT|FIXED|1|-2.5|1/0|\"|\\\\|é| | |\n){0,30}",
        ) {
            let mut script = info(&others);
            script.add_label(Point::new(x, 7), 8.0, &text);
            let straightened = shown(&script, 5)[0].replace(['“', '”'], "\"");
            prop_assert_eq!(straightened, format!("{x} 7 {text}"));
            script.remove_labels([0]);
            prop_assert_eq!(script.counted_from(Point::new(3, 3), Point::new(3, 3)), info(&others));
        }
    }
}
