//! What a search found, in the form that is printed and merged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::soups::Soups;
use super::symmetry::SoupSymmetry;

pub(super) const MOST_SAMPLES: usize = 10;
const MOST_UNSETTLED: usize = 1000;
pub(super) const MOST_LONGEST_LIVED: usize = 10;

/// The census of some soups of one series.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// The seed of the series.
    pub seed: String,
    /// Its rule.
    pub rule: String,
    /// Its symmetry.
    pub symmetry: SoupSymmetry,
    /// The lowest soup's number.
    pub first: u64,
    /// How many were searched.
    pub soups: u64,
    /// Which they were: the first and the count of each stretch, in order.
    pub ranges: Vec<(u64, u64)>,
    /// How many there were of each object, by apgcode. What grows for ever has a code that begins with `yl`.
    pub objects: BTreeMap<String, u64>,
    /// The lowest soups that left each object.
    pub samples: BTreeMap<String, Vec<u64>>,
    /// The lowest soups that neither settled nor were proved to grow steadily. Nothing of them is counted.
    pub unsettled: Vec<u64>,
    /// How many did not.
    pub unsettled_count: u64,
    /// The soups that settled last, with the generation.
    pub longest_lived: Vec<(u64, u64)>,
}

/// Why findings cannot be added up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They are of different series.
    #[error("its {what} is {theirs}, and not {ours}")]
    Differs {
        /// The seed, the rule or the symmetry.
        what: &'static str,
        /// What it is in the findings so far.
        ours: String,
        /// What it is in those that are added.
        theirs: String,
    },
    /// Both have the soups from the first of these numbers to the second.
    #[error("it overlaps another search, in soups {0} to {1}")]
    Overlap(u64, u64),
    /// The ranges are not those of any search.
    #[error("its ranges do not agree with its number of soups")]
    Damaged,
}

impl Findings {
    /// The findings of no soups.
    pub fn none(soups: &Soups, first: u64) -> Self {
        Self::of_series(soups.seed.clone(), soups.rule.to_string(), soups.symmetry, first)
    }

    /// The findings of no soups of the same series.
    #[must_use]
    pub fn emptied(&self) -> Self {
        Self::of_series(self.seed.clone(), self.rule.clone(), self.symmetry, self.first)
    }

    fn of_series(seed: String, rule: String, symmetry: SoupSymmetry, first: u64) -> Self {
        Self {
            seed,
            rule,
            symmetry,
            first,
            soups: 0,
            ranges: Vec::new(),
            objects: BTreeMap::new(),
            samples: BTreeMap::new(),
            unsettled: Vec::new(),
            unsettled_count: 0,
            longest_lived: Vec::new(),
        }
    }

    /// Adds the findings of other soups of the same series.
    ///
    /// # Errors
    /// If they are of another series, or some soup is in both. Then nothing is added.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        require_same("seed", &self.seed, &other.seed)?;
        require_same("rule", &self.rule, &other.rule)?;
        require_same("symmetry", self.symmetry.code(), other.symmetry.code())?;
        let add_up =
            |sum: u64, &(first, count): &(u64, u64)| first.checked_add(count).and(sum.checked_add(count));
        if other.ranges.iter().try_fold(0, add_up) != Some(other.soups) {
            return Err(MergeError::Damaged);
        }
        self.ranges = joined([&self.ranges[..], &other.ranges].concat())?;
        self.first = self.ranges.first().map_or(self.first, |&(first, _)| first);
        self.soups += other.soups;
        self.add(other);
        Ok(())
    }

    /// Notes a soup that could not be counted. The numbers must rise.
    pub(super) fn add_unsettled(&mut self, number: u64) {
        self.unsettled_count += 1;
        if self.unsettled.len() < MOST_UNSETTLED {
            self.unsettled.push(number);
        }
    }

    /// Adds all but the ranges.
    pub(super) fn add(&mut self, other: Self) {
        let keep_lowest = |numbers: &mut Vec<u64>, more: Vec<u64>, most: usize| {
            numbers.extend(more);
            numbers.sort_unstable();
            numbers.truncate(most);
        };
        for (apgcode, more) in other.objects {
            let count = self.objects.entry(apgcode).or_default();
            *count = count.saturating_add(more);
        }
        for (apgcode, more) in other.samples {
            keep_lowest(self.samples.entry(apgcode).or_default(), more, MOST_SAMPLES);
        }
        keep_lowest(&mut self.unsettled, other.unsettled, MOST_UNSETTLED);
        self.unsettled_count = self.unsettled_count.saturating_add(other.unsettled_count);
        self.longest_lived.extend(other.longest_lived);
        self.longest_lived.sort_unstable_by_key(|&(soup, lifespan)| (Reverse(lifespan), soup));
        self.longest_lived.truncate(MOST_LONGEST_LIVED);
    }

    /// The first and the last soup of each stretch that is missing between those that were searched.
    pub fn gaps(&self) -> impl Iterator<Item = (u64, u64)> {
        self.ranges.windows(2).map(|pair| (pair[0].0 + pair[0].1, pair[1].0 - 1))
    }

    /// The number of objects of all kinds.
    pub fn object_count(&self) -> u128 {
        self.objects.values().map(|&count| u128::from(count)).sum()
    }
}

fn require_same(what: &'static str, ours: &str, theirs: &str) -> Result<(), MergeError> {
    if ours == theirs {
        Ok(())
    } else {
        Err(MergeError::Differs { what, ours: ours.into(), theirs: theirs.into() })
    }
}

/// These stretches of soups in order, with those that touch made one.
fn joined(mut ranges: Vec<(u64, u64)>) -> Result<Vec<(u64, u64)>, MergeError> {
    ranges.retain(|&(_, count)| count > 0);
    ranges.sort_unstable();
    let mut joined = Vec::<(u64, u64)>::new();
    for (first, count) in ranges {
        match joined.last_mut() {
            Some((start, length)) if *start + *length > first => {
                return Err(MergeError::Overlap(first, (*start + *length).min(first + count) - 1));
            }
            Some((start, length)) if *start + *length == first => *length += count,
            _ => joined.push((first, count)),
        }
    }
    Ok(joined)
}
