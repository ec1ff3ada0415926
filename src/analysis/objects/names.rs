//! The names of Life's objects, and how rare they are, by apgcode.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::apgcode::apgcode_of;
use super::orbit::Orbit;
use super::stepper::Stepper;
use crate::library::{self, Category, Entry};
use crate::life::{Rule, Velocity};

/// The two patterns that grow for ever and often come out of Life's soups. The library has them by these names.
const GROWING: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "Block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "Glider-producing switch engine"),
];

/// An object of Catagolue's census of Life's soups.
pub(crate) struct Known {
    pub apgcode: &'static str,
    name: Option<&'static str>,
    /// It is one in so many objects.
    pub one_in: f64,
}

/// The commonest first.
pub(crate) fn known_objects() -> &'static [Known] {
    static KNOWN: LazyLock<Vec<Known>> = LazyLock::new(|| {
        let known = |line: &'static str| {
            let mut fields = line.split('\t');
            let apgcode = fields.next()?;
            let name = fields.next().filter(|name| !name.is_empty());
            Some(Known { apgcode, name, one_in: fields.next()?.parse().ok()? })
        };
        include_str!("../../../assets/object-frequencies.tsv").lines().filter_map(known).collect()
    });
    &KNOWN
}

pub(crate) fn known(apgcode: &str) -> Option<&'static Known> {
    static BY_CODE: LazyLock<FxHashMap<&str, &Known>> =
        LazyLock::new(|| known_objects().iter().map(|known| (known.apgcode, known)).collect());
    BY_CODE.get(apgcode).copied()
}

/// The name of the object with this apgcode under this rule. Only Life's objects have names.
pub(crate) fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    static LISTED: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| library::object_names().chain(GROWING).collect());
    // These take a moment to work out, which the commonest objects need not wait for.
    static IN_LIBRARY: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
        let periodic = library::entries().iter().filter(|entry| entry.category != Category::Gun);
        periodic.filter_map(|entry| Some((apgcode_of_entry(entry)?, entry.name.as_str()))).collect()
    });
    if rule.without_marks() != Rule::LIFE {
        return None;
    }
    LISTED.get(apgcode).or_else(|| IN_LIBRARY.get(apgcode)).copied().or_else(|| known(apgcode)?.name)
}

fn apgcode_of_entry(entry: &Entry) -> Option<String> {
    if *entry.grid.rule() != Rule::LIFE {
        return None;
    }
    let velocity = Velocity { dx: entry.moves.0, dy: entry.moves.1, period: entry.period? };
    let stepper = Stepper::new(&Rule::LIFE, 0);
    apgcode_of(&Orbit::of_grid(&entry.grid, velocity, &stepper)?, &stepper).ok()
}

/// What sort of object an apgcode stands for, such as `period 3 oscillator`.
pub(crate) fn sort_of(apgcode: &str) -> String {
    let prefix = apgcode.trim_start_matches("ov_").split('_').next().unwrap_or_default();
    match prefix.trim_start_matches(['x', 'y']).split_at_checked(1) {
        Some(("s", cells)) => format!("{cells}-cell still life"),
        Some(("p", period)) => format!("period {period} oscillator"),
        Some(("q", period)) => format!("period {period} spaceship"),
        Some(("l", period)) => format!("period {period} growing pattern"),
        _ => "object".into(),
    }
}
