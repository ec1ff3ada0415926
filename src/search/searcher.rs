//! One thread's share of a search.

use std::cmp::Reverse;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::findings::{MOST_LONGEST_LIVED, MOST_SAMPLES, MOST_UNSETTLED};
use super::{Findings, Soups};
use crate::analysis::{Analyst, Catalogue, End, Finder, Object, QuickRun, Settled, Survey};
use crate::life::{Edges, Grid, Rect, RunHandle, tick};

/// A soup is given up at this generation, or with this many cells, or when its populations at all the checks so far
/// add up to this many. None of them depends on time, so that every machine gives up the same soups.
const LAST_GENERATION: u128 = 100_000;
const MOST_CELLS: u64 = 100_000;
const MOST_WORK: u64 = 10_000_000;
/// A quick run nearly always notices within this many generations that it has settled.
const USUAL_DELAY: u128 = 240;
/// So many soups may wait for their exact lifespans.
const MOST_WAITING: usize = 20_000;

/// The objects of one kind so far.
#[derive(Default)]
struct Count {
    objects: u64,
    samples: Vec<u64>,
}

pub(super) struct Searcher {
    soups: Soups,

    run: QuickRun,
    catalogue: Catalogue,
    /// The longest lifespans of all its runs, the longest first.
    records: Vec<u64>,
}

impl Searcher {
    pub fn new(soups: Soups) -> Self {
        let world = Grid::new(soups.rule, Edges::PLANE);
        Self {
            run: QuickRun::for_soups(&world),
            catalogue: Catalogue::new(&world),
            soups,
            records: Vec::new(),
        }
    }

    /// The findings have no ranges. The numbers must rise.
    pub fn search(&mut self, numbers: impl Iterator<Item = u64>) -> Findings {
        let (mut findings, mut counts) =
            (Findings::none(&self.soups, 0), FxHashMap::<String, Count>::default());
        let mut waiting = Vec::new();
        for number in numbers {
            let Some((survey, noticed_at)) = self.settle(number) else {
                findings.unsettled_count += 1;
                findings.unsettled.extend((findings.unsettled.len() < MOST_UNSETTLED).then_some(number));
                continue;
            };
            for apgcode in survey.objects.iter().filter_map(Object::apgcode) {
                let count = match counts.get_mut(apgcode) {
                    Some(count) => count,
                    None => counts.entry(apgcode.into()).or_default(),
                };
                count.objects += 1;
                if count.samples.len() < MOST_SAMPLES && count.samples.last() != Some(&number) {
                    count.samples.push(number);
                }
            }
            let noticed_at = noticed_at as u64;
            waiting.extend(self.could_be_record(noticed_at).then_some((Reverse(noticed_at), number)));
            if waiting.len() == MOST_WAITING {
                self.rank(std::mem::take(&mut waiting), &mut findings);
            }
        }
        self.rank(waiting, &mut findings);
        for (apgcode, count) in counts {
            findings.objects.insert(apgcode.clone(), count.objects);
            findings.samples.insert(apgcode, count.samples);
        }
        findings
    }

    fn could_be_record(&self, lifespan: u64) -> bool {
        self.records.get(MOST_LONGEST_LIVED - 1).is_none_or(|&least| lifespan >= least)
    }

    /// Works out the exact lifespans of as few soups as it can, given the generation by which each had settled.
    fn rank(&mut self, mut soups: Vec<(Reverse<u64>, u64)>, findings: &mut Findings) {
        soups.sort_unstable();
        let mut ranked = findings.emptied();
        for (Reverse(at_most), number) in soups {
            if !self.could_be_record(at_most) {
                break;
            } else if let Some(lifespan) =
                self.lifespan(number).filter(|&lifespan| self.could_be_record(lifespan))
            {
                self.records.insert(self.records.partition_point(|&longer| longer > lifespan), lifespan);
                self.records.truncate(MOST_LONGEST_LIVED);
                ranked.longest_lived.push((number, lifespan));
            }
        }
        findings.add(ranked);
    }

    fn lifespan(&mut self, number: u64) -> Option<u64> {
        let ((survey, noticed_at), soup) = (self.settle(number)?, self.soups.grid(number));
        let mut analyst = Analyst::within(Duration::MAX, RunHandle::default());
        let settled = survey.predicted(&soup.with_generation(noticed_at));
        let known =
            [soup.clone(), analyst.advance(&soup, noticed_at.saturating_sub(USUAL_DELAY)).ok()?, settled];
        let first =
            analyst.first_settled_among(known.len(), |index| known[index].clone(), &Settled::Objects(survey));
        Some(first.ok()?.generation() as u64)
    }

    /// The objects that a soup leaves, and a generation by which it has settled, if it does.
    fn settle(&mut self, number: u64) -> Option<(Survey, u128)> {
        let rows = self.soups.rows(number);
        self.run.restart(&rows);
        self.settle_on_tiles().map(|survey| (survey, self.run.tiles.generation()))
    }

    fn settle_on_tiles(&mut self) -> Option<Survey> {
        let mut work = 0;
        let go_on = |run: &mut QuickRun| {
            work += run.population;
            run.population <= MOST_CELLS && work <= MOST_WORK
        };
        match self.run.settle(LAST_GENERATION, &mut self.catalogue, go_on) {
            End::Objects(survey) => Some(survey),
            End::Cycle(period) => {
                let mut objects = Finder::objects_of_cycle(&self.run.tiles.grid().ok()?, period as u64)?;
                objects.extend(self.run.flights.ships().cloned());
                Some(Survey { objects, loose: Vec::new() })
            }
            End::StillChanging | End::Interrupted => None,
        }
    }
}

/// Where and when a soup makes an object.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// The first generation from which it is there for good.
    pub generation: u128,
    object: Object,
}

impl Appearance {
    /// The rectangle that it keeps to around a generation, or where it will appear if it has yet to.
    pub fn area_at(&self, generation: u128) -> Rect {
        self.object.envelope_in(generation.max(self.generation))
    }
}

/// The first object with this apgcode that a soup leaves. `None` if there is none, or `handle` is cancelled.
pub fn appearance(soups: &Soups, number: u64, apgcode: &str, handle: &RunHandle) -> Option<Appearance> {
    let (survey, noticed_at) = Searcher::new(soups.clone()).settle(number)?;
    let object = survey.objects.into_iter().find(|object| object.apgcode() == Some(apgcode))?;
    let (mut grid, mut generation) = (soups.grid(number), 0);
    while grid.generation() <= noticed_at {
        if handle.is_cancelled() {
            return None;
        } else if !object.is_on(&grid) {
            generation = grid.generation() + 1;
        }
        grid = tick(&grid);
    }
    Some(Appearance { generation, object })
}
