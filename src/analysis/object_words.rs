//! Lists of objects in plain English.

use super::objects::{Kind, Tally, sort_of};
use crate::number_text;

/// A list names at most so many kinds of object, or one more if that is all of them.
const MOST_KINDS: usize = 4;

/// The objects that go by one noun. Several kinds with no name may do so.
struct Item {
    noun: String,
    count: usize,
}

/// Such as `6 blocks, 5 blinkers, 1 pond`.
pub(crate) fn listed(objects: &[Tally]) -> String {
    if objects.is_empty() {
        return "nothing".into();
    }
    let named = named_items(objects);
    let list = named.iter().map(counted).collect::<Vec<_>>().join(", ");
    match count_beyond(&named, objects) {
        0 => list,
        count => format!("{list} and {} more", number_text::grouped(count)),
    }
}

/// As it would be said, such as `2 blocks and a glider`.
#[cfg(feature = "game")]
pub(crate) fn spoken(objects: &[Tally]) -> String {
    let named = named_items(objects);
    let phrase = |item: &Item| if item.count == 1 { with_article(&item.noun) } else { counted(item) };
    let mut phrases: Vec<String> = named.iter().map(phrase).collect();
    let others = count_beyond(&named, objects);
    if others > 0 {
        phrases.push(number_text::counted(others, "other object"));
    }
    match phrases.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, first)) => format!("{} and {last}", first.join(", ")),
    }
}

/// What a list names, the commonest first.
fn named_items(objects: &[Tally]) -> Vec<Item> {
    let mut items = Vec::<Item>::new();
    for tally in objects {
        let noun = noun(tally);
        match items.iter_mut().find(|item| item.noun == noun) {
            Some(item) => item.count += tally.count,
            None => items.push(Item { noun, count: tally.count }),
        }
    }
    items.sort_by_key(|item| std::cmp::Reverse(item.count));
    if items.len() > MOST_KINDS + 1 {
        items.truncate(MOST_KINDS);
    }
    items
}

fn count_beyond(named: &[Item], objects: &[Tally]) -> u128 {
    let all: usize = objects.iter().map(|tally| tally.count).sum();
    (all - named.iter().map(|item| item.count).sum::<usize>()) as u128
}

#[cfg(feature = "game")]
fn with_article(noun: &str) -> String {
    let vowel_sounds = ["a", "e", "i", "o", "A", "E", "I", "O", "8", "11-", "18-", "R-"];
    let article = if vowel_sounds.iter().any(|sound| noun.starts_with(sound)) { "an" } else { "a" };
    format!("{article} {noun}")
}

fn counted(Item { noun, count }: &Item) -> String {
    // Two numbers in a row would run together.
    if noun.starts_with(|first: char| first.is_ascii_digit()) {
        return format!("{} × {noun}", number_text::grouped(*count as u128));
    }
    if *count == 1 {
        return format!("1 {noun}");
    }
    let count = number_text::grouped(*count as u128);
    let is_phrase = [" on ", " with ", " and "].iter().any(|word| noun.contains(word));
    let takes_an_s = noun.ends_with(|last: char| last.is_ascii_lowercase() && !"sxy".contains(last));
    if is_phrase || !takes_an_s {
        return format!("{count} × {noun}");
    }
    match noun.strip_suffix("loaf") {
        Some(start) => format!("{count} {start}loaves"),
        None => format!("{count} {noun}s"),
    }
}

fn noun(tally: &Tally) -> String {
    if let Some(name) = &tally.name {
        // A capital that belongs to a person's name, or stands for itself, stays.
        let first_word = name.split([' ', '-']).next().unwrap_or(name);
        let is_common =
            first_word.len() > 1 && first_word.chars().skip(1).all(|letter| letter.is_ascii_lowercase());
        return if is_common { name[..1].to_lowercase() + &name[1..] } else { name.clone() };
    }
    unnamed_noun(tally)
}

/// What sort of object it is, such as `period 3 oscillator`.
pub(crate) fn unnamed_noun(tally: &Tally) -> String {
    let Some(shape) = &tally.shape else { return sort_of(tally.apgcode.as_deref().unwrap_or_default()) };
    match tally.kind {
        Kind::StillLife => format!("{}-cell still life", shape.population()),
        Kind::Spaceship => format!("period {} spaceship", tally.period),
        _ => format!("period {} oscillator", tally.period),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(count: usize, name: &str) -> Tally {
        let is_code = name.contains('_');
        let apgcode = is_code.then(|| name.into());
        let name = (!is_code).then(|| name.into());
        Tally { apgcode, name, count, kind: Kind::StillLife, period: 1, shape: None }
    }

    #[test]
    fn objects_are_counted_in_plain_english() {
        let objects = [
            tally(6, "Block"),
            tally(2, "Loaf"),
            tally(2, "Eater 1"),
            tally(1, "Kok's galaxy"),
            tally(3, "xs12_x"),
        ];
        assert_eq!(
            listed(&objects),
            "6 blocks, 3 × 12-cell still life, 2 loaves, 2 × eater 1, 1 Kok's galaxy"
        );
        let more = [&objects[..], &[tally(1, "xq4_x")]].concat();
        assert!(listed(&more).ends_with("eater 1 and 2 more"));
        assert_eq!(listed(&[tally(2, "xq1_11_66_22"), tally(1, "xq1_112_66c_224")]), "3 period 1 spaceships");
        assert_eq!(listed(&[tally(2, "ov_p30")]), "2 period 30 oscillators");
    }

    #[cfg(feature = "game")]
    #[test]
    fn objects_are_spoken_with_articles() {
        assert_eq!(spoken(&[tally(2, "Block"), tally(1, "Glider")]), "2 blocks and a glider");
        assert_eq!(spoken(&[tally(1, "Eater 1")]), "an eater 1");
        let many = ["Block", "Boat", "Tub", "Pond", "Ship", "Toad"].map(|name| tally(1, name));
        assert_eq!(spoken(&many), "a block, a boat, a tub, a pond and 2 other objects");
    }
}
