//! Tries a pattern in every position, orientation and phase within an area.

use std::collections::BinaryHeap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::forecaster::{Forecaster, HORIZON, is_too_large};
use super::placements::Placements;
use super::scene::Scene;
use super::trial::Trial;
use super::wanted::{FitError, Heading, Wanted};
use crate::analysis::{
    Analyst, Cell, Effort, Ending, Finder, Object, Pace, ShortSteps, Survey, follow, listed,
};
use crate::life::{Edges, Grid, Rect, RunHandle};

const MOST_CELLS: u128 = 2000;
/// A thread takes so many placements at a time.
const BATCH: u64 = 16;

/// A placement that has the wanted outcome.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The pattern where it goes, on an empty board.
    pub cells: Grid,
    /// What comes of it, in words. Fits with the same words belong together.
    pub outcome: String,
    /// The lower the better: how many objects are left, the angle of a turn, or how far short of the horizon it settles.
    pub rank: u128,
}

/// A search, which any thread may watch while it runs.
pub struct FitSearch {
    scene: Scene,
    placements: Placements,
    wanted: Wanted,
    /// What [`Wanted::Leaves`] asks for.
    wanted_object: Option<Object>,
    taken: AtomicU64,
}

impl FitSearch {
    /// A search for the longest life reports at least this many of the best.
    pub const LONGEST_KEPT: usize = 40;

    /// Prepares to put `pattern` on `board`, wholly inside `area` and on none of its cells.
    ///
    /// # Errors
    /// If that is impossible, or over a limit.
    pub fn new(board: &Grid, pattern: &Grid, area: Rect, wanted: Wanted) -> Result<Self, FitError> {
        if pattern.population() > MOST_CELLS {
            return Err(FitError::LargePattern);
        }
        let plain_board = board.without_annotations();
        if is_too_large(&plain_board) {
            return Err(FitError::LargeBoard);
        }
        let area = area.intersection(board.edges().area()).ok_or(FitError::SmallArea)?;
        let under_the_rule = |grid: &Grid| {
            let on_the_plane = grid.with_edges(Edges::PLANE).with_generation(board.generation());
            on_the_plane.with_rule(*board.rule()).without_annotations().with_rule(*plain_board.rule())
        };
        let pattern = under_the_rule(pattern);
        let mut wanted_object = None;
        match &wanted {
            Wanted::Leaves(object) => wanted_object = Some(only_object(&under_the_rule(object))?),
            Wanted::Catalyses if !stands_still(&pattern) => return Err(FitError::NoCatalyst),
            _ => {}
        }
        let placements = Placements::new(&pattern, area)?;
        Ok(Self {
            scene: Scene::new(plain_board, area),
            placements,
            wanted,
            wanted_object,
            taken: AtomicU64::new(0),
        })
    }

    /// How many placements there are.
    pub fn placements(&self) -> u64 {
        self.placements.count()
    }

    /// How many have been begun.
    pub fn tried(&self) -> u64 {
        self.taken.load(Relaxed).min(self.placements())
    }

    /// Tries every placement unless it is cancelled, and hands each fit to `found` at once.
    pub fn run(&self, threads: NonZeroUsize, handle: &RunHandle, found: impl Fn(Fit) + Sync) {
        // The board is loaded once, and copied for each placement.
        let loaded = ShortSteps::new(&self.scene.grid, false);
        let count = self.placements();
        let work = || {
            let mut fitter = Fitter::new(self, handle);
            loop {
                let first = self.taken.fetch_add(BATCH, Relaxed);
                if first >= count || handle.is_cancelled() {
                    return;
                }
                let numbers = first..count.min(first + BATCH);
                let free = numbers.filter_map(|number| self.placements.cells(number, &self.scene.grid));
                free.filter_map(|cells| fitter.try_out(&cells, loaded.clone())).for_each(&found);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads.get() {
                scope.spawn(work);
            }
            work();
        });
    }

    /// Whether an object is of the kind that is wanted, new or not.
    fn asks_for(&self, object: &Object) -> bool {
        match self.wanted {
            Wanted::Sends(heading) => Heading::of(object.velocity()) == heading,
            _ => self.wanted_object.as_ref().is_some_and(|wanted| wanted.is_like(object)),
        }
    }

    fn on_an_empty_board(&self, cells: &[Cell]) -> Grid {
        let mut grid = self.scene.grid.emptied();
        grid.set_cells(cells.iter().copied());
        grid
    }
}

fn only_object(pattern: &Grid) -> Result<Object, FitError> {
    if pattern.population() > MOST_CELLS {
        return Err(FitError::LargePattern);
    }
    Finder::objects(pattern, Effort::MEDIUM).only_object().cloned().ok_or(FitError::NoObject)
}

fn stands_still(pattern: &Grid) -> bool {
    let survey = Finder::objects(pattern, Effort::LOW);
    survey.is_complete() && survey.spaceships().next().is_none()
}

/// One thread's part in a search.
struct Fitter<'a> {
    search: &'a FitSearch,
    handle: &'a RunHandle,
    analyst: Analyst,
    forecaster: Forecaster,
    /// The ranks of the longest lives so far, with the worst on top.
    best: BinaryHeap<u128>,
}

impl<'a> Fitter<'a> {
    fn new(search: &'a FitSearch, handle: &'a RunHandle) -> Self {
        let analyst = Analyst::until_cancelled(handle);
        Self { search, handle, analyst, forecaster: Forecaster::default(), best: BinaryHeap::new() }
    }

    /// `steps` has the board, without the placement's `cells`.
    fn try_out(&mut self, cells: &[Cell], mut steps: ShortSteps) -> Option<Fit> {
        let search = self.search;
        let budget = search.scene.budget(search.wanted == Wanted::Turns);
        steps.run.toggle(cells.iter().copied());
        let ending =
            follow(&mut steps, budget, &mut self.analyst, &mut self.forecaster.catalogue, |_| {}).ok()?;
        if search.wanted == Wanted::LastsLongest {
            let least_rank =
                if ending.is_periodic() { budget.last_generation - steps.generation() } else { 0 };
            return self.among_the_longest(cells, least_rank);
        }
        let turned = |what: &str, angle: u32| Fit {
            cells: search.on_an_empty_board(cells),
            outcome: format!("Turns {what} by {angle}°"),
            rank: angle.into(),
        };
        let left = match ending {
            Ending::Dies => Survey::default(),
            Ending::Settles(survey) => survey,
            Ending::Grows(growth) => {
                let placed = search.on_an_empty_board(cells);
                return Some(turned(
                    "the stream",
                    self.trial(cells, steps).turn_of_a_stream(&growth, &placed)?,
                ));
            }
            _ => return None,
        };
        let is_a_fit = match search.wanted {
            Wanted::Vanishes => left.objects.is_empty(),
            Wanted::Eats => self.trial(cells, steps).has_eaten(&left),
            Wanted::Turns => return Some(turned("it", self.trial(cells, steps).turn_of_a_ship(&left)?)),
            Wanted::Catalyses => self.trial(cells, steps).has_catalysed(),
            _ if left.objects.iter().any(|object| search.asks_for(object)) => {
                let trial = self.trial(cells, steps);
                left.objects.iter().any(|object| search.asks_for(object) && trial.is_new(object))
            }
            _ => false,
        };
        is_a_fit.then(|| Fit {
            cells: search.on_an_empty_board(cells),
            outcome: format!("Leaves {}", listed(&left.tallies())),
            rank: left.objects.len() as u128,
        })
    }

    fn trial(&mut self, cells: &[Cell], steps: ShortSteps) -> Trial<'a> {
        let scene = &self.search.scene;
        let placed_survey =
            Finder::objects_among(cells.to_vec(), &scene.grid, Effort::LOW, &mut self.forecaster.catalogue);
        Trial { scene, placed_survey, steps }
    }

    /// An ending is noticed late, which gives only a bound on the rank. The very generation is worked out where that
    /// could be good enough.
    fn among_the_longest(&mut self, cells: &[Cell], least_rank: u128) -> Option<Fit> {
        let worst = match self.best.peek() {
            Some(&worst) if self.best.len() == FitSearch::LONGEST_KEPT => worst,
            _ => HORIZON,
        };
        if least_rank >= worst {
            return None;
        }
        let board = &self.search.scene.grid;
        let cells = self.search.on_an_empty_board(cells);
        let forecast = self.forecaster.forecast(&board.overlaid(&cells), HORIZON, self.handle)?;
        let rank = match forecast.ending {
            Ending::TooLarge => 0,
            _ => HORIZON - (forecast.end.generation() - board.generation()),
        };
        if rank >= worst {
            return None;
        }
        self.best.push(rank);
        if self.best.len() > FitSearch::LONGEST_KEPT {
            self.best.pop();
        }
        Some(Fit { cells, outcome: forecast.to_string(), rank })
    }
}
