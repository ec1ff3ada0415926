//! One half of a rule, such as `23` or `2-a34q`: counts, refined by Alan Hensel's isotropic letters.

use super::{Block, Neighbourhood};

const MOORE: Block = Neighbourhood::Moore.mask();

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

fn letters(count: u32) -> impl Iterator<Item = (char, Block)> {
    let complement = if count > 4 { MOORE } else { 0 };
    LETTERS[count.min(8 - count) as usize].iter().map(move |&(letter, block)| (letter, block ^ complement))
}

/// The block's rotations and reflections.
fn images(mut block: Block) -> [Block; 8] {
    let rearranged =
        |block: Block, order: [u16; 9]| order.iter().fold(0, |out, from| out << 1 | block >> from & 1);
    std::array::from_fn(|turn| {
        let (transpose, flip) = ([8, 5, 2, 7, 4, 1, 6, 3, 0], [2, 1, 0, 5, 4, 3, 8, 7, 6]);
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
            let (suffix, after) =
                rest[1..].split_at(rest[1..].find(char::is_numeric).unwrap_or(rest.len() - 1));
            if !suffix.is_empty() && neighbourhood != Neighbourhood::Moore {
                return Err("isotropic letters need all eight neighbours, without H or V".into());
            }
            let mut named = Vec::new();
            for wanted in suffix.strip_prefix('-').unwrap_or(suffix).chars() {
                let found = letters(count).find(|&(letter, _)| letter == wanted);
                named.extend(images(found.ok_or(format!("'{wanted}' cannot follow {count}"))?.1));
            }
            let only_named = !suffix.is_empty() && !suffix.starts_with('-');
            for block in (0..512).filter(|&block| neighbourhood.count(block) == count) {
                accepted[usize::from(block)] |= named.contains(&(block & MOORE)) == only_named;
            }
            rest = after;
        }
        Ok(Self(accepted))
    }

    pub(super) fn accepts(&self, block: Block) -> bool {
        self.0[usize::from(block)]
    }
}

/// The shortest spelling of a half, or `None` if it changes when turned or mirrored.
pub(super) fn spell(accepts: impl Fn(Block) -> bool) -> Option<String> {
    if (0..512)
        .any(|block| images(block & MOORE).iter().any(|&image| accepts(image) != accepts(block & MOORE)))
    {
        return None;
    }
    let spell_count = |count: u32| {
        let having = |wanted: bool| -> String {
            letters(count).filter(|&(_, block)| accepts(block) == wanted).map(|(letter, _)| letter).collect()
        };
        let (present, absent) = (having(true), having(false));
        match count {
            0 | 8 if accepts(if count == 0 { 0 } else { MOORE }) => count.to_string(),
            _ if present.is_empty() => String::new(),
            _ if absent.is_empty() => count.to_string(),
            _ if absent.len() + 1 < present.len() => format!("{count}-{absent}"),
            _ => format!("{count}{present}"),
        }
    };
    Some((0..=8).map(spell_count).collect())
}
