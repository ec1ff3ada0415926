//! The search that runs in the background.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::collecting::{Collected, announce};
use super::describe::Rarity;
use crate::game::jobs::{Job, Jobs, Worker};
use crate::game::mode::Mode;
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::game::today::today;
use crate::life::Rule;
use crate::search::{Findings, Search, SearchError, SoupSymmetry, Soups};

const REPORT_EVERY: Duration = Duration::from_millis(200);

/// The search of this launch. What it has found stays when it stops.
#[derive(Resource, Default)]
pub struct Discovery {
    /// The apgcode that was last clicked in the panel of the collection.
    pub(super) looked_up: Option<String>,
    pub(super) symmetry: SoupSymmetry,
    pub(super) series: Option<Series>,
    job: Option<Job<(Findings, Duration)>>,
}

/// The soups of one seed, rule and symmetry.
pub(super) struct Series {
    pub soups: Soups,
    pub findings: Findings,
    pub time: Duration,
    /// The apgcodes in the order in which they were first found.
    pub arrivals: Vec<String>,
    /// The soup on the board, once there is one.
    pub on_show: Option<SoupOnShow>,
    /// The apgcodes that it added to the collection.
    pub first_finds: BTreeSet<String>,
}

/// A soup that is run for the player to watch.
pub(super) struct SoupOnShow {
    pub number: u64,
    /// The apgcode of the find for which it was chosen, if it was.
    pub find: Option<String>,
    /// How many kinds had been found then.
    pub kinds_found: usize,
}

impl Series {
    pub fn rarity(&self, apgcode: &str, total: u128) -> Rarity {
        let matches_catagolue =
            self.soups.rule == Rule::LIFE && self.soups.symmetry == SoupSymmetry::default();
        let count = self.findings.objects.get(apgcode).copied().unwrap_or(0);
        Rarity::of(apgcode, matches_catagolue, count, total)
    }

    /// The number of the first soup that left this object.
    pub fn soup_of(&self, apgcode: &str) -> Option<u64> {
        self.findings.samples.get(apgcode)?.first().copied()
    }

    /// Call this before the report is added to the findings.
    fn note_arrivals(&mut self, report: &Findings) {
        let mut new: Vec<&String> =
            report.objects.keys().filter(|&apgcode| !self.findings.objects.contains_key(apgcode)).collect();
        new.sort_by_key(|&apgcode| report.samples.get(apgcode).and_then(|soups| soups.first()));
        self.arrivals.extend(new.into_iter().cloned());
    }
}

impl Discovery {
    /// Whether a search is at work.
    pub fn is_searching(&self) -> bool {
        self.job.is_some()
    }

    /// What the search has found so far.
    pub fn findings(&self) -> Option<&Findings> {
        self.series.as_ref().map(|series| &series.findings)
    }

    /// Goes on with the series so far if it has this rule and the chosen symmetry, and else begins another.
    pub(super) fn start(&mut self, rule: Rule, jobs: &Jobs) -> Result<(), SearchError> {
        let fresh = Soups::new(&Soups::random_seed(), self.symmetry, rule)?;
        if let Some(series) = &self.series
            && (series.soups.rule != rule || series.soups.symmetry != self.symmetry)
        {
            self.series = None;
            self.stop();
            self.looked_up = None;
        }
        let series = self.series.get_or_insert_with(|| Series {
            findings: Findings::none(&fresh, 0),
            time: Duration::ZERO,
            arrivals: Vec::new(),
            on_show: None,
            first_finds: BTreeSet::new(),
            soups: fresh,
        });
        if self.job.is_none() {
            let soups = series.soups.clone();
            let first = series.findings.soups;
            self.job = Some(jobs.stream("searching soups", (), move |worker| {
                search_until_cancelled(soups, first, worker);
            }));
        }
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        self.job = None;
    }

    /// Searches on under the same rule.
    pub(super) fn resume(&mut self, jobs: &Jobs) {
        if let Some(series) = &self.series {
            let _ = self.start(series.soups.rule, jobs);
        }
    }

    pub(super) fn set_symmetry(&mut self, symmetry: SoupSymmetry, jobs: &Jobs) {
        self.symmetry = symmetry;
        self.resume(jobs);
    }
}

/// Searches from the soup with the number `next` on. Each report has the new findings, and the time that they took.
fn search_until_cancelled(soups: Soups, mut next: u64, worker: &Worker<(Findings, Duration)>) {
    // One core is left for play.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut search = Search::new(soups, cores - 1);
    let token = worker.token();
    while !token.is_cancelled() {
        let began = Instant::now();
        let findings =
            search.run(next..u64::MAX, |_| !token.is_cancelled() && began.elapsed() < REPORT_EVERY);
        next += findings.soups;
        worker.report((findings, began.elapsed()));
    }
}

pub(super) fn pause_on_leaving(settings: Res<Settings>, mut discovery: ResMut<Discovery>) {
    if !settings.searches_while_playing {
        discovery.stop();
    }
}

pub(super) fn collect_findings(
    mut discovery: ResMut<Discovery>,
    mut collected: ResMut<Collected>,
    mut notices: ResMut<Notices>,
    mode: Res<State<Mode>>,
) {
    while let Some(Poll::Ready(report)) = discovery.job.as_mut().map(Job::poll) {
        let Some((findings, time)) = report else { return discovery.stop() };
        let Some(series) = &mut discovery.series else { return discovery.stop() };
        let first_finds = collected.add_findings(&findings, &today().to_string());
        series.note_arrivals(&findings);
        series.time += time;
        series.first_finds.extend(first_finds.iter().cloned());
        let rule = series.soups.rule;
        if series.findings.merge(findings).is_err() {
            discovery.stop();
        }
        // Discover shows them as they come.
        if *mode != Mode::Discover {
            announce(&first_finds, rule, &mut notices);
        }
    }
}
