//! The words and the picture for an object that is known by its apgcode.

use crate::analysis::{known, name_of, sort_of};
use crate::format::{self, ReadOptions};
use crate::game::notices::capitalised;
use crate::library;
use crate::life::{Edges, Grid, Rule};
use crate::number_text::{grouped, rounded};

const INFINITY: &str = "b2o3b2o$o2bobo2bo$o3bo3bo$o2bobo2bo$b2o3b2o!";

/// Its name, or else what sort of thing it is.
pub(super) fn title(apgcode: &str, rule: Rule) -> String {
    name_of(apgcode, &rule).map_or_else(|| capitalised(sort_of(apgcode)), String::from)
}

/// What to say after its title: what sort of thing it is, or its apgcode if the title has said that.
pub(super) fn subtitle(apgcode: &str, rule: Rule) -> String {
    if name_of(apgcode, &rule).is_some() { sort_of(apgcode) } else { apgcode.into() }
}

/// Its cells. A code that does not hold them has none, unless it is that of one of the library's patterns.
pub(super) fn cells(apgcode: &str, rule: Rule) -> Grid {
    let options = ReadOptions { world: Some((rule, Edges::PLANE)), ..ReadOptions::default() };
    let pattern = format::read_with(apgcode.as_bytes(), &options).ok();
    pattern
        .or_else(|| library::find(name_of(apgcode, &rule)?))
        .map_or_else(|| Grid::new(rule, Edges::PLANE), |pattern| pattern.grid)
}

/// Its cells, or else a sign for infinity: it grows for ever, or is too large for an apgcode of its own.
pub(super) fn picture(apgcode: &str, rule: Rule) -> Grid {
    let cells = cells(apgcode, rule);
    if cells.population() > 0 { cells } else { format::read(INFINITY.as_bytes()).unwrap_or_default().grid }
}

/// Its period, or 1 if its apgcode gives none.
pub(super) fn period(apgcode: &str) -> usize {
    let after_prefix = apgcode.strip_prefix("xp").or(apgcode.strip_prefix("xq"));
    let digits = after_prefix.and_then(|rest| rest.split('_').next());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(1)
}

/// How rare an object is. The rarer is the greater.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Rarity {
    /// One in so many objects.
    OneIn(f64),
    /// It has been found too seldom to say, and is not in Catagolue's list. The fields are the number of objects
    /// searched for each find, and the number of finds.
    Unknown(f64, u64),
}

impl Rarity {
    /// An estimate takes at least so many finds.
    const FEWEST_FINDS: u64 = 5;

    /// By Catagolue's census if that `applies`, and else by the `count` among a `total`.
    pub fn of(apgcode: &str, applies: bool, count: u64, total: u128) -> Self {
        if applies && let Some(known) = known(apgcode) {
            return Self::OneIn(known.one_in);
        }
        let one_in = total as f64 / count.max(1) as f64;
        if count >= Self::FEWEST_FINDS { Self::OneIn(one_in) } else { Self::Unknown(one_in, count) }
    }
}

impl std::fmt::Display for Rarity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::OneIn(objects) => write!(f, "1 in {}", rounded(objects)),
            Self::Unknown(_, 0) => f.write_str("rarity unknown"),
            Self::Unknown(_, 1) => f.write_str("found once"),
            Self::Unknown(_, count) => write!(f, "found {} times", grouped(count.into())),
        }
    }
}

/// Such as `still life · 1 in 2.3 million`.
pub(super) fn detail(apgcode: &str, rarity: Rarity) -> String {
    let sort = sort_of(apgcode);
    let kind = ["still life", "oscillator", "spaceship", "growing pattern"]
        .into_iter()
        .find(|kind| sort.ends_with(kind));
    format!("{} · {rarity}", kind.unwrap_or("object"))
}
