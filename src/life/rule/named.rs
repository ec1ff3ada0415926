//! The rules that have names.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Well-known rules: name, spelling, and what to expect.
pub(crate) const NAMED_RULES: [(&str, &str, &str); 25] = [
    ("Life", "B3/S23", "Conway's rule, balanced between dying out and exploding."),
    ("HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself."),
    ("Day & Night", "B3678/S34678", "Holes among live cells act like cells in empty space."),
    ("Seeds", "B2/S", "Nothing survives, yet almost everything explodes."),
    ("Life without Death", "B3/S012345678", "Ink that only spreads, sending out ladders."),
    ("Maze", "B3/S12345", "Grows into winding corridors."),
    ("Replicator", "B1357/S1357", "Every pattern becomes copies of itself."),
    ("2x2", "B36/S125", "Patterns of 2x2 blocks stay made of blocks."),
    ("Morley", "B368/S245", "Settles quickly, and is rich in slow spaceships."),
    ("Diamoeba", "B35678/S5678", "Solid diamonds with restless rims."),
    ("Anneal", "B4678/S35678", "Noise melts into smooth blobs."),
    ("tlife", "B3/S2-i34q", "Isotropic: a cousin of Life with a T-shaped spaceship."),
    ("Just Friends", "B2-a/S12", "Isotropic: born of two parents that do not touch."),
    ("Hex Life", "B2/S34H", "Six neighbours, as on a honeycomb."),
    ("Hex 2o", "B2o/S2m34H", "Hexagons where the arrangement counts, with a small spaceship."),
    ("Brian's Brain", "/2/3", "Cells fire once and rest, so nearly everything flies."),
    ("Star Wars", "345/2/4", "Fortresses that fire streams of ships."),
    ("LifeHistory", "LifeHistory", "Life that shows where cells have been, with marks for notes."),
    ("WireWorld", "WireWorld", "Signals run along wires, and make diodes, gates and computers."),
    ("Langton's Ant", "Langtons-Ant", "An ant wanders for 10,000 steps, and then builds a road."),
    ("Immigration", "Immigration", "Life in two colours: a newborn cell takes after most of its parents."),
    ("QuadLife", "QuadLife", "Life in four colours."),
    ("Rule 30", "W30", "Wolfram's rule for one row, which draws each generation below the last."),
    ("Rule 110", "W110", "Another of Wolfram's rules, and one that can compute anything."),
    (
        "Bosco's Rule",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Larger than Life: cells see five cells far, and blobs crawl.",
    ),
];

/// Other names that people give in place of a rule.
#[rustfmt::skip]
const ALIASES: [(&str, &str); 37] = [
    ("Conway", "B3/S23"), ("Conway's Life", "B3/S23"), ("Conway Life", "B3/S23"), ("Game of Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"), ("LeapLife", "B2n3/S23-q"), ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"), ("EightLife", "B3/S238"), ("HoneyLife", "B38/S238"), ("DotLife", "B3/S023"),
    ("LowLife", "B3/S13"), ("LowDeath", "B368/S238"), ("Flock", "B3/S12"), ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"), ("Assimilation", "B345/S4567"), ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"), ("Flakes", "B3/S012345678"), ("Gnarl", "B1/S1"), ("Long Life", "B345/S5"),
    ("Mazectric", "B3/S1234"), ("Move", "B368/S245"), ("Pseudo Life", "B357/S238"), ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"), ("Walled Cities", "B45678/S2345"), ("Fredkin", "B1357/S02468"),
    ("Live Free or Die", "B2/S0"), ("AntiLife", "B0123478/S01234678"), ("Vote", "B5678/S45678"),
    ("Holstein", "B35678/S4678"), ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"), ("Frogs", "12/34/3"),
    ("Bugs", "B3567/S15678"), ("DayNight", "B3678/S34678"),
];

/// A name as it is compared: without spaces, letter case, or a mark that joins two of its letters.
pub(super) fn key(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().replace('&', "and").replace(' ', "").chars().collect();
    let is_letter = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
    let is_joint =
        |at: usize| "-_'’".contains(letters[at]) && at > 0 && is_letter(at - 1) && is_letter(at + 1);
    (0..letters.len()).filter(|&at| !is_joint(at)).map(|at| letters[at]).collect()
}

pub(crate) fn spelling_of_name(text: &str) -> Option<&'static str> {
    static SPELLINGS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        let named = NAMED_RULES.iter().map(|&(name, spelling, _)| (name, spelling));
        named.chain(ALIASES).map(|(name, spelling)| (key(name), spelling)).collect()
    });
    SPELLINGS.get(&key(text)).copied()
}
