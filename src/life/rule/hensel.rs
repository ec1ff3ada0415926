//! One half of a rule, such as `23` or `2-a34q`: counts, refined by Alan Hensel's isotropic letters, or on hexagons
//! by Paul Callahan's.

use super::neighbourhood::{Block, Neighbourhood};

/// One arrangement for each letter of 1 to 4 neighbours. Those of 5 to 7 are the complements of 3 to 1.
const LETTERS: [&[(char, Block)]; 5] = [
    &[],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000),
        ('c', 0b101_000_000),
        ('e', 0b010_100_000),
        ('i', 0b000_101_000),
        ('k', 0b100_001_000),
        ('n', 0b001_000_100),
    ],
    &[
        ('a', 0b110_100_000),
        ('c', 0b101_000_100),
        ('e', 0b010_101_000),
        ('i', 0b111_000_000),
        ('j', 0b011_100_000),
        ('k', 0b010_001_100),
        ('n', 0b101_100_000),
        ('q', 0b011_000_100),
        ('r', 0b100_101_000),
        ('y', 0b100_001_100),
    ],
    &[
        ('a', 0b111_100_000),
        ('c', 0b101_000_101),
        ('e', 0b010_101_010),
        ('i', 0b101_101_000),
        ('j', 0b010_101_100),
        ('k', 0b110_001_100),
        ('n', 0b111_000_100),
        ('q', 0b011_001_100),
        ('r', 0b110_101_000),
        ('t', 0b100_101_100),
        ('w', 0b011_100_100),
        ('y', 0b101_001_100),
        ('z', 0b001_101_100),
    ],
];

/// The same for 2 and 3 of six neighbours. Those of 4 are the complements of 2.
const HEXAGONAL_LETTERS: [&[(char, Block)]; 4] = [
    &[],
    &[],
    &[('o', 0b110_000_000), ('m', 0b100_001_000), ('p', 0b100_000_001)],
    &[('o', 0b110_001_000), ('m', 0b110_000_001), ('p', 0b100_001_010)],
];

pub(super) fn letters(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = (char, Block)> {
    let size = neighbourhood.size();
    let complement = if count > size / 2 { neighbourhood.mask() } else { 0 };
    let known = match (neighbourhood, count.min(size - count) as usize) {
        (Neighbourhood::Moore, fewer) => LETTERS[fewer],
        (Neighbourhood::Hexagonal, fewer) => HEXAGONAL_LETTERS[fewer],
        (Neighbourhood::VonNeumann, _) => &[],
    };
    known.iter().map(move |&(letter, block)| (letter, block ^ complement))
}

/// The block's rotations and reflections. Applying two different reflections in turn goes through all of them.
pub(super) fn images(mut block: Block, neighbourhood: Neighbourhood) -> [Block; 12] {
    let rearranged =
        |block: Block, order: [u16; 9]| order.iter().fold(0, |out, from| out << 1 | block >> from & 1);
    let transpose = [8, 5, 2, 7, 4, 1, 6, 3, 0];
    let flip = match neighbourhood {
        Neighbourhood::Hexagonal => [7, 8, 6, 3, 4, 5, 2, 0, 1],
        _ => [2, 1, 0, 5, 4, 3, 8, 7, 6],
    };
    std::array::from_fn(|turn| {
        block = rearranged(block, if turn % 2 == 0 { transpose } else { flip });
        block
    })
}

/// The arrangements of neighbours that one half of a rule accepts.
pub(super) struct Arrangements([bool; 512]);

impl Arrangements {
    /// Reads lower-case text.
    pub(super) fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Self, String> {
        let mut accepted = [false; 512];
        let mut rest = text;
        while let Some(digit) = rest.chars().next() {
            let count =
                digit.to_digit(10).ok_or(format!("expected a number of neighbours, not '{digit}'"))?;
            if count > neighbourhood.size() {
                return Err(format!("a cell has only {} neighbours, not {count}", neighbourhood.size()));
            }
            rest = &rest[1..];
            let suffix = &rest[..rest.find(char::is_numeric).unwrap_or(rest.len())];
            if !suffix.is_empty() && neighbourhood == Neighbourhood::VonNeumann {
                return Err("isotropic letters need six or eight neighbours, without V".into());
            }
            let mut named = Vec::new();
            for wanted in suffix.strip_prefix('-').unwrap_or(suffix).chars() {
                let found = letters(count, neighbourhood).find(|&(letter, _)| letter == wanted);
                let Some((_, block)) = found else { return Err(format!("'{wanted}' cannot follow {count}")) };
                named.extend(images(block, neighbourhood));
            }
            let only_named = !suffix.is_empty() && !suffix.starts_with('-');
            for block in (0..512).filter(|&block| neighbourhood.count(block) == count) {
                accepted[usize::from(block)] |= named.contains(&(block & neighbourhood.mask())) == only_named;
            }
            rest = &rest[suffix.len()..];
        }
        Ok(Self(accepted))
    }

    pub(super) fn accepts(&self, block: Block) -> bool {
        self.0[usize::from(block)]
    }
}

/// The shortest spelling of a half, or `None` if it changes when turned or mirrored.
pub(super) fn spell(accepts: impl Fn(Block) -> bool, neighbourhood: Neighbourhood) -> Option<String> {
    let blocks = (0..512).map(|block| block & neighbourhood.mask());
    let is_like_its_images =
        |block: Block| images(block, neighbourhood).iter().all(|&image| accepts(image) == accepts(block));
    if !blocks.clone().all(is_like_its_images) {
        return None;
    }
    let spell_count = |count: u32| {
        let having = |wanted: bool| -> String {
            letters(count, neighbourhood)
                .filter(|&(_, block)| accepts(block) == wanted)
                .map(|(letter, _)| letter)
                .collect()
        };
        if !blocks.clone().any(|block| block.count_ones() == count && accepts(block)) {
            return String::new();
        }
        let present = having(true);
        let absent = having(false);
        if absent.is_empty() {
            count.to_string()
        } else if absent.len() + 1 < present.len() {
            format!("{count}-{absent}")
        } else {
            format!("{count}{present}")
        }
    };
    Some((0..=neighbourhood.size()).map(spell_count).collect())
}
