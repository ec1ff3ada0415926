//! Lists of objects in plain English.

use super::census::Tally;
use super::objects::sort_of;
use crate::number_text;

/// A list names at most so many kinds of object, or one more if that is all of them.
const MOST_KINDS: usize = 4;

/// Such as `6 blocks, 5 blinkers, 1 pond`.
pub(crate) fn listed(objects: &[Tally]) -> String {
    let (named, others) = named_and_others(objects);
    let list = named.iter().map(counted).collect::<Vec<_>>().join(", ");
    match others {
        _ if objects.is_empty() => "nothing".into(),
        0 => list,
        count => format!("{list} and {} more", number_text::grouped(count)),
    }
}

/// As it would be said, such as `2 blocks and a glider`.
pub(crate) fn spoken(objects: &[Tally]) -> String {
    let (named, others) = named_and_others(objects);
    let phrase = |tally: &Tally| if tally.count == 1 { with_article(&noun(tally)) } else { counted(tally) };
    let mut phrases: Vec<String> = named.iter().map(phrase).collect();
    if others > 0 {
        phrases.push(number_text::counted(others, "other object"));
    }
    match phrases.split_last() {
        None => "nothing".into(),
        Some((only, [])) => only.clone(),
        Some((last, first)) => format!("{} and {last}", first.join(", ")),
    }
}

/// The kinds that a list names, and the number of all other objects.
fn named_and_others(objects: &[Tally]) -> (&[Tally], u128) {
    let kinds = if objects.len() > MOST_KINDS + 1 { MOST_KINDS } else { objects.len() };
    let (named, others) = objects.split_at(kinds);
    (named, others.iter().map(|tally| tally.count as u128).sum())
}

fn with_article(noun: &str) -> String {
    let vowel_sounds = ["a", "e", "i", "o", "A", "E", "I", "O", "8", "11-", "18-", "R-"];
    let article = if vowel_sounds.iter().any(|sound| noun.starts_with(sound)) { "an" } else { "a" };
    format!("{article} {noun}")
}

fn counted(tally: &Tally) -> String {
    let (count, noun) = (number_text::grouped(tally.count as u128), noun(tally));
    let is_phrase = [" on ", " with ", " and "].iter().any(|word| noun.contains(word));
    match noun.strip_suffix("loaf") {
        _ if tally.count == 1 => format!("1 {noun}"),
        _ if is_phrase
            || !noun.ends_with(|last: char| last.is_ascii_lowercase() && !"sxy".contains(last)) =>
        {
            format!("{count} × {noun}")
        }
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
    sort_of(tally.apgcode.as_deref().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(count: usize, name: &str) -> Tally {
        let is_code = name.contains('_');
        Tally { apgcode: is_code.then(|| name.into()), name: (!is_code).then(|| name.into()), count }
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
            "6 blocks, 2 loaves, 2 × eater 1, 1 Kok's galaxy, 3 12-cell still lifes"
        );
        let more = [&objects[..], &[tally(1, "xq4_x")]].concat();
        assert!(listed(&more).ends_with("galaxy and 4 more"));
        assert_eq!(listed(&[tally(2, "ov_p30")]), "2 period 30 oscillators");
    }

    #[test]
    fn objects_are_spoken_with_articles() {
        assert_eq!(spoken(&[tally(2, "Block"), tally(1, "Glider")]), "2 blocks and a glider");
        assert_eq!(spoken(&[tally(1, "Eater 1")]), "an eater 1");
        let many = ["Block", "Boat", "Tub", "Pond", "Ship", "Toad"].map(|name| tally(1, name));
        assert_eq!(spoken(&many), "a block, a boat, a tub, a pond and 2 other objects");
    }
}
