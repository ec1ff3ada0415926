//! One thread's share of a search.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::findings::{Findings, MOST_LONGEST_LIVED, MOST_SAMPLES};
use super::soup_run::{SoupEnd, SoupRun};
use super::soups::Soups;
use crate::analysis::{Ending, GrowthSource, Object};

/// So many soups may wait for their exact lifespans.
const MOST_CANDIDATES: usize = 20_000;

pub(super) struct Searcher {
    run: SoupRun,
    /// The longest lifespans of all its runs, the longest first.
    records: Vec<u64>,
}

/// A soup that may be among the longest-lived.
struct LongLived {
    number: u64,
    /// It had settled by this generation.
    most_lifespan: u64,
}

/// The objects so far, by apgcode.
#[derive(Default)]
struct ObjectCounts(FxHashMap<String, ObjectCount>);

#[derive(Default)]
struct ObjectCount {
    objects: u64,
    samples: Vec<u64>,
}

impl Searcher {
    pub fn new(soups: Soups) -> Self {
        Self { run: SoupRun::new(soups), records: Vec::new() }
    }

    /// The findings have no ranges. The numbers must rise.
    pub fn search(&mut self, numbers: impl Iterator<Item = u64>) -> Findings {
        let mut findings = Findings::none(&self.run.soups, 0);
        let mut counts = ObjectCounts::default();
        let mut candidates = Vec::new();
        for number in numbers {
            let Some(SoupEnd { ending, noticed_at }) = self.run.follow(number) else {
                findings.add_unsettled(number);
                continue;
            };
            let is_counted = counts.add_ending(&ending, number);
            if !is_counted {
                findings.add_unsettled(number);
                continue;
            }
            let most_lifespan = noticed_at as u64;
            if ending.is_periodic() && self.could_be_record(most_lifespan) {
                candidates.push(LongLived { number, most_lifespan });
            }
            if candidates.len() == MOST_CANDIDATES {
                self.rank(std::mem::take(&mut candidates), &mut findings);
            }
        }
        self.rank(candidates, &mut findings);
        for (apgcode, count) in counts.0 {
            findings.objects.insert(apgcode.clone(), count.objects);
            findings.samples.insert(apgcode, count.samples);
        }
        findings
    }

    fn could_be_record(&self, lifespan: u64) -> bool {
        self.records.get(MOST_LONGEST_LIVED - 1).is_none_or(|&least| lifespan >= least)
    }

    /// Adds the longest-lived to the findings. It works out the exact lifespans of as few as it can.
    fn rank(&mut self, mut candidates: Vec<LongLived>, findings: &mut Findings) {
        candidates.sort_unstable_by_key(|candidate| (Reverse(candidate.most_lifespan), candidate.number));
        let mut ranked = findings.emptied();
        for LongLived { number, most_lifespan } in candidates {
            if !self.could_be_record(most_lifespan) {
                break;
            }
            if let Some(lifespan) = self.run.lifespan(number)
                && self.could_be_record(lifespan)
            {
                self.records.insert(self.records.partition_point(|&longer| longer > lifespan), lifespan);
                self.records.truncate(MOST_LONGEST_LIVED);
                ranked.longest_lived.push((number, lifespan));
            }
        }
        findings.add(ranked);
    }
}

impl ObjectCounts {
    /// Counts what a soup leaves. If not all of that has a code, it counts nothing and returns false.
    fn add_ending(&mut self, ending: &Ending, soup: u64) -> bool {
        match ending {
            Ending::Dies => {}
            Ending::Settles(survey) => self.add_objects(&survey.objects, soup),
            Ending::Grows(growth) => {
                let codes: Option<Vec<String>> = growth.sources.iter().map(GrowthSource::code).collect();
                let Some(codes) = codes else { return false };
                for code in codes {
                    self.add(&code, soup);
                }
                self.add_objects(&growth.debris, soup);
            }
            Ending::Repeats(_) | Ending::StillChanging | Ending::TooLarge => return false,
        }
        true
    }

    fn add_objects(&mut self, objects: &[Object], soup: u64) {
        for apgcode in objects.iter().filter_map(Object::apgcode) {
            self.add(apgcode, soup);
        }
    }

    fn add(&mut self, apgcode: &str, soup: u64) {
        // `entry` alone would copy the code for every object.
        let count = match self.0.get_mut(apgcode) {
            Some(count) => count,
            None => self.0.entry(apgcode.into()).or_default(),
        };
        count.objects += 1;
        if count.samples.len() < MOST_SAMPLES && count.samples.last() != Some(&soup) {
            count.samples.push(soup);
        }
    }
}
