//! Tries a pattern in every position, orientation and phase within an area.

use std::collections::{BTreeSet, BinaryHeap};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::HORIZON;
use super::ending::Ending;
use super::forecast::{Forecaster, HEAVIEST};
use super::wanted::{Scene, Trial, Wanted};
use crate::analysis::listed;
use crate::analysis::{Analyst, Effort, End, Finder, QuickRun, Survey};
use crate::life::{Edges, Grid, Point, Rect, RunHandle, tick};

const MOST_CELLS: u128 = 2000;
const LONGEST_PERIOD: u128 = 256;
const MOST_PLACEMENTS: u128 = 100_000_000;
/// A placement that takes more tiles than this is an explosion, and is given up.
const MOST_VISITS: u64 = 100_000;
/// A thread takes so many placements at a time.
const BATCH: u64 = 16;

/// Why a search cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// The pattern is too large.
    #[error("the pattern is over the limit of 2,000 cells")]
    LargePattern,
    /// The board is too large.
    #[error("the board is too large to foresee")]
    LargeBoard,
    /// The area is too small.
    #[error("the pattern does not fit in that area")]
    SmallArea,
    /// The area is too large.
    #[error("that area is over the limit of 100 million placements")]
    LargeArea,
    /// The outcome needs objects, and the rule has dying states.
    #[error("objects can be told only under rules with two states")]
    TooManyStates,
}

/// A placement that has the wanted outcome.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// The pattern where it goes, on an empty board.
    pub cells: Grid,
    /// What comes of it, in words. Fits with the same words belong together.
    pub outcome: String,
    /// The lower the better: how many objects are left, or how far short of the horizon it settles.
    pub rank: u128,
}

/// One phase and orientation, with the top left of its bounds at the origin.
struct Form {
    cells: Vec<(Point, u8)>,
    /// In how many columns and rows it can lie.
    places: [u64; 2],
}

/// A search, which any thread may watch while it runs.
pub struct FitSearch {
    scene: Scene,
    forms: Vec<Form>,
    wanted: Wanted,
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
        let board = &board.without_annotations().unwrap_or_else(|| board.clone());
        if pattern.population() > MOST_CELLS {
            return Err(FitError::LargePattern);
        } else if board.weight() > HEAVIEST {
            return Err(FitError::LargeBoard);
        } else if !board.rule().is_basic() && !matches!(wanted, Wanted::Vanishes | Wanted::LastsLongest) {
            return Err(FitError::TooManyStates);
        }
        let area = area.intersection(board.edges().area()).ok_or(FitError::SmallArea)?;
        let pattern =
            pattern.with_rule(*board.rule()).with_edges(Edges::PLANE).with_generation(board.generation());
        let forms = forms_of(&pattern, area);
        let placements = forms.iter().map(|form| u128::from(form.places[0]) * u128::from(form.places[1]));
        match placements.fold(0, u128::saturating_add) {
            0 => Err(FitError::SmallArea),
            1..=MOST_PLACEMENTS => {
                Ok(Self { scene: Scene::new(board, area), forms, wanted, taken: AtomicU64::new(0) })
            }
            _ => Err(FitError::LargeArea),
        }
    }

    /// How many placements there are.
    pub fn placements(&self) -> u64 {
        self.forms.iter().map(|form| form.places[0] * form.places[1]).sum()
    }

    /// How many have been begun.
    pub fn tried(&self) -> u64 {
        self.taken.load(Relaxed).min(self.placements())
    }

    /// Tries every placement unless it is cancelled, and hands each fit to `found` at once.
    pub fn run(&self, threads: NonZeroUsize, handle: &RunHandle, found: impl Fn(Fit) + Sync) {
        let (loaded, placements) = (QuickRun::new(&self.scene.grid, false), self.placements());
        let work = || {
            let mut searcher =
                Searcher { search: self, handle, forecaster: Forecaster::default(), best: BinaryHeap::new() };
            loop {
                let first = self.taken.fetch_add(BATCH, Relaxed);
                if first >= placements || handle.is_cancelled() {
                    return;
                }
                let free = (first..placements.min(first + BATCH)).filter_map(|number| self.placement(number));
                free.filter_map(|cells| searcher.try_out(&cells, loaded.clone())).for_each(&found);
            }
        };
        std::thread::scope(|scope| {
            (1..threads.get()).for_each(|_| drop(scope.spawn(work)));
            work();
        });
    }

    /// The cells of a placement, unless one of them is taken.
    fn placement(&self, mut number: u64) -> Option<Vec<(Point, u8)>> {
        let form = self.forms.iter().find(|form| {
            number.checked_sub(form.places[0] * form.places[1]).map(|rest| number = rest).is_none()
        })?;
        let corner =
            self.scene.area.min().offset((number % form.places[0]) as i64, (number / form.places[0]) as i64);
        let place = |&(cell, state): &(Point, u8)| (corner.offset(cell.x, cell.y), state);
        form.cells
            .iter()
            .map(place)
            .map(|cell| (self.scene.grid.state(cell.0) == 0).then_some(cell))
            .collect()
    }
}

fn forms_of(pattern: &Grid, area: Rect) -> Vec<Form> {
    let cycle =
        Analyst::within(Duration::MAX, RunHandle::default()).recurrence(pattern, LONGEST_PERIOD, None);
    let period = cycle.ok().flatten().map_or(1, |velocity| velocity.period as usize);
    let phases = std::iter::successors(Some(pattern.clone()), |grid| Some(tick(grid))).take(period);
    // Where odd generations are shown inverted, only every second phase suits the board's.
    let phases = phases.step_by(if pattern.rule().alternates() { 2 } else { 1 });
    let form = |grid: Grid| {
        let bounds = grid.bounds()?;
        let cells: Vec<_> = grid
            .cells_in(bounds)
            .map(|(cell, state)| (cell.offset(-bounds.min().x, -bounds.min().y), state))
            .collect();
        Some((
            cells,
            [
                (area.width() + 1).saturating_sub(bounds.width()),
                (area.height() + 1).saturating_sub(bounds.height()),
            ],
        ))
    };
    let forms: BTreeSet<_> = phases.flat_map(|phase| phase.orientations()).filter_map(form).collect();
    forms.into_iter().map(|(cells, places)| Form { cells, places }).collect()
}

/// One thread's part in a search.
struct Searcher<'a> {
    search: &'a FitSearch,
    handle: &'a RunHandle,
    forecaster: Forecaster,
    /// The ranks of the longest lives so far, with the worst on top.
    best: BinaryHeap<u128>,
}

impl Searcher<'_> {
    fn try_out(&mut self, cells: &[(Point, u8)], mut run: QuickRun) -> Option<Fit> {
        let FitSearch { scene, wanted, .. } = self.search;
        let (last, handle) = (scene.grid.generation().saturating_add(HORIZON), self.handle);
        run.add(cells.iter().copied());
        let go_on = |run: &mut QuickRun| run.tiles.work() < MOST_VISITS && !handle.is_cancelled();
        let left = match run.settle(last, &mut self.forecaster.catalogue, go_on) {
            End::Interrupted if *wanted == Wanted::LastsLongest => return self.among_the_longest(cells, 0),
            _ if *wanted == Wanted::LastsLongest => {
                return self.among_the_longest(cells, last - run.tiles.generation());
            }
            End::Objects(survey) => survey,
            End::Cycle(_) if *wanted != Wanted::Vanishes => {
                let grid = run.tiles.grid().ok()?;
                self.forecaster.objects_of_cycle(&run, &grid)?
            }
            _ => return None,
        };
        let is_a_fit = match wanted {
            Wanted::Eats => self.trial(cells, &left, &mut run).has_eaten(),
            _ if left.objects.iter().any(|object| wanted.asks_for(object)) => {
                let trial = self.trial(cells, &left, &mut run);
                left.objects.iter().any(|object| wanted.asks_for(object) && trial.is_new(object))
            }
            _ => *wanted == Wanted::Vanishes && left.objects.is_empty(),
        };
        is_a_fit.then(|| Fit {
            cells: self.placed(cells),
            outcome: format!("Leaves {}", listed(&left.tallies())),
            rank: left.objects.len() as u128,
        })
    }

    fn trial<'b>(&mut self, cells: &[(Point, u8)], left: &'b Survey, run: &'b mut QuickRun) -> Trial<'b>
    where
        Self: 'b,
    {
        let (scene, cells) = (&self.search.scene, cells.iter().map(|&(cell, _)| cell).collect());
        let placed = Finder::objects_among(cells, &scene.grid, Effort::LOW, &mut self.forecaster.catalogue);
        Trial { scene, placed, left, run }
    }

    /// A quick run gives only a bound on the rank. The very generation is worked out where that could be good enough.
    fn among_the_longest(&mut self, cells: &[(Point, u8)], least_rank: u128) -> Option<Fit> {
        let worst = self
            .best
            .peek()
            .copied()
            .filter(|_| self.best.len() == FitSearch::LONGEST_KEPT)
            .unwrap_or(HORIZON);
        let (board, cells) = (&self.search.scene.grid, (least_rank < worst).then(|| self.placed(cells))?);
        let forecast = self.forecaster.forecast(&board.overlaid(&cells), HORIZON, self.handle)?;
        let lasted = if forecast.ending == Ending::TooLarge {
            HORIZON
        } else {
            forecast.end.generation() - board.generation()
        };
        let rank = Some(HORIZON - lasted).filter(|&rank| rank < worst)?;
        self.best.push(rank);
        if self.best.len() > FitSearch::LONGEST_KEPT {
            self.best.pop();
        }
        Some(Fit { cells, outcome: forecast.to_string(), rank })
    }

    fn placed(&self, cells: &[(Point, u8)]) -> Grid {
        let mut grid = self.search.scene.grid.emptied();
        grid.set_cells(cells.iter().copied());
        grid
    }
}
