//! Every kind of object that a player has met, under each rule.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::findings::Findings;
use super::soups::SoupId;

/// A shelf for each rule, by the rule's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    /// The shelves.
    pub rules: BTreeMap<String, Shelf>,
}

/// What has been met under one rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shelf {
    /// The objects, by apgcode.
    pub objects: BTreeMap<String, Entry>,
    /// The soup that settled last, and the generation.
    pub longest_lived: Option<(SoupId, u64)>,
}

/// One kind of object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The day when it was first met, as `2026-12-31`.
    pub date: String,
    /// Where that was.
    pub source: Source,
    /// How many the searches have found. Of two copies of the game that search at once, the higher count is kept.
    pub count: u64,
}

/// Where an object came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// A search.
    Soup(SoupId),
    /// The player's own board.
    Board {
        /// Its name.
        title: String,
        /// Its seed as RLE, if that is short.
        seed: Option<String>,
    },
}

impl Shelf {
    /// The number of objects that the searches have found.
    pub fn object_count(&self) -> u128 {
        self.objects.values().map(|entry| u128::from(entry.count)).sum()
    }

    fn offer_longest_lived(&mut self, other: Option<(SoupId, u64)>) {
        let lifespan = |soup: &Option<(SoupId, u64)>| soup.as_ref().map(|soup| soup.1);
        if lifespan(&other) > lifespan(&self.longest_lived) {
            self.longest_lived = other;
        }
    }
}

impl Collection {
    /// Whether this object has been met under this rule.
    pub fn has(&self, rule: &str, apgcode: &str) -> bool {
        self.rules.get(rule).is_some_and(|shelf| shelf.objects.contains_key(apgcode))
    }

    /// Adds an object, unless it has been met before.
    pub fn add(&mut self, rule: &str, apgcode: &str, date: &str, source: Source) -> &mut Entry {
        let objects = &mut self.rules.entry(rule.into()).or_default().objects;
        objects.entry(apgcode.into()).or_insert_with(|| Entry { date: date.into(), source, count: 0 })
    }

    /// Adds what a search found, and returns the apgcodes of the first finds.
    pub fn add_findings(&mut self, findings: &Findings, date: &str) -> Vec<String> {
        let soup = |number| SoupId { seed: findings.seed.clone(), symmetry: findings.symmetry, number };
        let new =
            findings.objects.keys().filter(|apgcode| !self.has(&findings.rule, apgcode)).cloned().collect();
        for (apgcode, samples) in &findings.samples {
            let Some(&number) = samples.first() else { continue };
            let Some(&count) = findings.objects.get(apgcode) else { continue };
            let entry = self.add(&findings.rule, apgcode, date, Source::Soup(soup(number)));
            entry.count = entry.count.saturating_add(count);
        }
        if let Some(&(number, lifespan)) = findings.longest_lived.first() {
            self.rules
                .entry(findings.rule.clone())
                .or_default()
                .offer_longest_lived(Some((soup(number), lifespan)));
        }
        new
    }

    /// All that either has, each object with the earlier of its dates.
    #[must_use]
    pub fn merged_with(mut self, other: Self) -> Self {
        for (rule, theirs) in other.rules {
            let ours = self.rules.entry(rule).or_default();
            ours.offer_longest_lived(theirs.longest_lived);
            for (apgcode, entry) in theirs.objects {
                let known = ours.objects.entry(apgcode).or_insert_with(|| entry.clone());
                let count = known.count.max(entry.count);
                if entry.date <= known.date {
                    *known = entry;
                }
                known.count = count;
            }
        }
        self
    }
}
