//! Foresight and Find a fit, against really running the board.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use petri::analysis::{Ending, census, identify};
use petri::foresight::{Fit, FitError, FitSearch, Forecast, Forecaster, HORIZON, Heading, Overlay, Wanted};
use petri::{Edges, Grid, PasteMode, Point, Rect, RunHandle, Transform, advance, library, tick};
use proptest::prelude::*;

use crate::oracle::PlainRule;
use crate::strategies::{grids, rle, seeded, soup, worlds};

fn named(name: &str) -> Grid {
    library::find(name).unwrap().grid
}

fn living(grid: &Grid) -> BTreeSet<Point> {
    grid.cells_in(Rect::EVERYTHING).filter(|&(_, state)| state == 1).map(|(cell, _)| cell).collect()
}

fn with(board: &Grid, pattern: &Grid, corner: impl Into<Point>) -> Grid {
    board.pasted(pattern, pattern.bounds().unwrap(), corner.into(), PasteMode::Add)
}

fn foresee(grid: &Grid, horizon: u128) -> Forecast {
    Forecaster::default().forecast(grid, horizon, &RunHandle::default()).unwrap()
}

/// Holds the end, the trail and any one generation to those that `tick` gives.
fn check_against_ticking(grid: &Grid, forecast: &Forecast) {
    let (mut now, mut trail, mut foreseen) = (grid.clone(), BTreeSet::new(), living(&forecast.trail));
    assert!(forecast.end.generation() <= forecast.trail_until);
    for generation in grid.generation()..=forecast.trail_until {
        trail.extend(living(&now));
        let flying = forecast.ships.iter().filter(|ship| ship.from <= generation);
        foreseen.extend(
            flying.flat_map(|ship| ship.cells_at(generation)).filter(|cell| cell.1 == 1).map(|cell| cell.0),
        );
        if generation == forecast.end.generation() {
            assert_eq!(forecast.end, now);
        } else if generation % 97 == 5 {
            assert_eq!(forecast.at(generation, &RunHandle::default()).unwrap(), now);
        }
        now = tick(&now);
    }
    assert_eq!(foreseen, trail);
}

/// Whether the grid is back after so many generations, perhaps moved.
fn comes_back(grid: &Grid, period: u128) -> bool {
    let shape = |grid: &Grid| {
        let corner =
            grid.bounds().filter(|_| grid.edges().board().is_none()).map_or(Point::default(), Rect::min);
        grid.cells_in(Rect::EVERYTHING)
            .map(|(cell, state)| (cell.offset(-corner.x, -corner.y), state))
            .collect::<Vec<_>>()
    };
    shape(grid) == shape(&advance(grid, period).unwrap())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn an_edit_under_life_is_foreseen_as_it_really_goes(edges in prop_oneof![Just(Edges::PLANE), worlds()], seed: u64, x in -90..30_i64, y in -4..4_i64) {
        let board = soup(&PlainRule::life(), edges, seed);
        let grid = with(&board, &named("glider"), (x, x + y));
        let (forecast, counted) = (foresee(&grid, 700), census(&grid, 700).unwrap());
        check_against_ticking(&grid, &forecast);
        let end = forecast.end.generation();
        match &forecast.ending {
            Ending::Dies => prop_assert_eq!((counted.settles_at, counted.population), (Some(end), 0)),
            Ending::Settles(survey) => prop_assert_eq!((counted.settles_at, counted.objects), (Some(end), survey.tallies())),
            Ending::Repeats(cycle) => prop_assert!(edges != Edges::PLANE && comes_back(&forecast.end, cycle.period().into())),
            ending => {
                prop_assert_eq!((ending, end), (&Ending::StillChanging, grid.generation() + 700));
                // Settling is proved only once every spaceship is past everything, which may be later.
                prop_assert!(edges != Edges::PLANE || counted.settles_at.is_none_or(|at| at > 500));
            }
        }
    }

    #[test]
    fn any_rule_on_any_board_is_foreseen_as_it_really_goes(grid in grids(), horizon in 1..80_u128) {
        let forecast = foresee(&grid, horizon);
        check_against_ticking(&grid, &forecast);
        let before_the_end = (forecast.end.generation() - grid.generation()).checked_sub(1).map(|ahead| advance(&grid, ahead).unwrap());
        match forecast.ending {
            Ending::Dies => prop_assert!(forecast.end.population() == 0 && before_the_end.is_none_or(|grid| grid.population() > 0)),
            Ending::Repeats(cycle) => prop_assert!(comes_back(&forecast.end, cycle.period().into())),
            Ending::Settles(_) => prop_assert_eq!(Some(forecast.end.generation()), census(&grid, 200).unwrap().settles_at),
            _ => prop_assert_eq!(forecast.end.generation(), grid.generation() + horizon),
        }
    }
}

#[test]
fn the_sentence_says_how_it_ends() {
    let sentence = |grid: &Grid| foresee(grid, HORIZON).to_string();
    assert_eq!(sentence(&named("diehard")), "Dies at 130");
    assert_eq!(sentence(&named("pi-heptomino")), "Settles at 173: 6 blocks, 5 blinkers, 2 ponds");
    assert_eq!(sentence(&named("gosper glider gun")), "Still changing at 2,000");
    assert_eq!(sentence(&named("pentadecathlon")), "Settles at 0: 1 pentadecathlon");
    assert_eq!(sentence(&rle("x = 2, y = 2, rule = /2/3\n2A$2B!")), "Settles at 0: 1 period 1 spaceship");
    assert_eq!(
        sentence(&rle("x = 0, y = 0, rule = WireWorld\n.BACC$C4.C$.4C!")),
        "Settles at 0: 1 period 10 oscillator"
    );
    assert_eq!(
        sentence(&rle("x = 4, y = 4, rule = B3/S23:T4,4\n4o2$4o!")),
        "Repeats from 0, every 1 generation"
    );
    assert_eq!(sentence(&rle("x = 3, y = 1, rule = 23/3/5\n2A!")), "Dies at 4");
    let vast = advance(&named("gosper glider gun"), 1 << 40).unwrap();
    assert_eq!(sentence(&vast), "Too large to foresee beyond 1.09 trillion");
    let r_pentomino = foresee(&named("r-pentomino"), HORIZON);
    assert_eq!((r_pentomino.end.generation(), r_pentomino.ships.len()), (1103, 6));
    check_against_ticking(&named("r-pentomino"), &r_pentomino);
}

#[test]
fn copies_that_move_apart_are_not_taken_for_a_cycle() {
    let replicator = rle("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!");
    for shift in 0..8 {
        assert_eq!(
            foresee(&replicator.translated(6 * shift, 0), 6000).ending,
            Ending::StillChanging,
            "{shift}"
        );
    }
}

#[test]
fn a_spaceship_that_comes_from_far_away_is_put_back_in_time() {
    let grid = with(&with(&named("block"), &named("glider"), (-400, -402)), &named("pulsar"), (900, 0));
    let forecast = foresee(&grid, HORIZON);
    assert_eq!(
        Some(forecast.end.generation()),
        census(&grid, HORIZON).unwrap().settles_at.filter(|&at| at > 1500)
    );
    check_against_ticking(&grid, &forecast);
}

#[test]
fn what_a_change_alters_is_told_from_what_happens_anyway() {
    let (board, handle) = (with(&named("block"), &named("r-pentomino"), (900, 0)), RunHandle::default());
    let mut changed = board.clone();
    changed.make_alive([(-1, -1)]);
    let baseline = Forecaster::default().baseline(&board, HORIZON, &handle).unwrap();
    for at in [None, Some(1)] {
        let overlay = Overlay::new(&foresee(&changed, HORIZON), Some(&baseline), at, &handle).unwrap();
        let [with, without] =
            [&changed, &board].map(|grid| living(&advance(grid, overlay.generation).unwrap()));
        assert_eq!(living(&overlay.altered_cells), &with - &without);
        assert_eq!(living(&overlay.lost_cells), &without - &with);
        let ships = baseline.ships.iter().filter(|_| at.is_none());
        let leaving: BTreeSet<Point> =
            ships.flat_map(|ship| ship.cells_at(overlay.generation)).map(|cell| cell.0).collect();
        assert_eq!(living(&overlay.usual_cells), &(&with & &without) - &leaving);
        assert!(with != without && overlay.altered_trail.bounds().is_none_or(|bounds| bounds.max().x < 100));
        assert!(overlay.paths.iter().all(|path| !path.is_altered));
    }
}

fn fits(board: &Grid, pattern: &Grid, area: Rect, wanted: Wanted, threads: usize) -> Vec<Fit> {
    let (search, found) = (FitSearch::new(board, pattern, area, wanted).unwrap(), Mutex::new(Vec::new()));
    search.run(NonZeroUsize::new(threads).unwrap(), &RunHandle::default(), |fit| {
        found.lock().unwrap().push(fit);
    });
    assert_eq!(search.tried(), search.placements());
    found.into_inner().unwrap()
}

/// Every way to put a glider in `area` and on no cell of `board`.
fn every_glider(board: &Grid, area: Rect) -> BTreeSet<BTreeSet<Point>> {
    let mut all = BTreeSet::new();
    for phase in 0..4 {
        let mut glider = advance(&named("glider"), phase).unwrap();
        for way in 0..8 {
            let turn = if way == 4 { Transform::FlipVertical } else { Transform::RotateLeft };
            glider = glider.transformed(glider.bounds().unwrap(), turn);
            all.extend(area.points().map(|corner| living(&with(&Grid::default(), &glider, corner))));
        }
    }
    all.retain(|cells| cells.iter().all(|&cell| area.contains(cell) && !board.is_alive(cell)));
    all
}

#[test]
fn find_a_fit_reports_exactly_what_plain_enumeration_finds() {
    let (board, area) = (Grid::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]), Rect::at((-6, -5), 7, 6));
    let outcomes: Vec<_> = every_glider(&board, area)
        .into_iter()
        .map(|cells| (census(&Grid::from_cells(&cells | &living(&board)), HORIZON).unwrap(), cells))
        .collect();
    let found = |wanted| {
        fits(&board, &named("glider"), area, wanted, 3)
            .iter()
            .map(|fit| living(&fit.cells))
            .collect::<Vec<_>>()
    };
    let check = |wanted, is_it: &dyn Fn(&petri::analysis::Census) -> bool| {
        let expected: Vec<_> =
            outcomes.iter().filter(|(census, _)| is_it(census)).map(|(_, cells)| cells.clone()).collect();
        let mut found = found(wanted);
        found.sort();
        assert!(
            !expected.is_empty() && found == expected,
            "{} found, and {} expected",
            found.len(),
            expected.len()
        );
    };
    check(Wanted::Vanishes, &|census| census.population == 0);
    let beehive = identify(&named("beehive"), 1).unwrap().apgcode;
    check(Wanted::Leaves(named("beehive")), &|census| {
        census.settles_at.is_some() && census.objects.iter().any(|tally| tally.apgcode == beehive)
    });
    let longest = outcomes.iter().map(|(census, _)| census.generation).max().unwrap();
    let best =
        fits(&board, &named("glider"), area, Wanted::LastsLongest, 2).into_iter().map(|fit| fit.rank).min();
    assert_eq!(best, Some(HORIZON - longest));
}

#[test]
fn find_a_fit_stops_the_gosper_guns_stream_with_an_eater() {
    for edges in ["", "T80,60"] {
        let gun =
            with(&Grid::default().with_edges(edges.parse().unwrap()), &named("gosper glider gun"), (0, 0));
        let found = fits(&gun, &named("eater 1"), Rect::at((29, 16), 7, 7), Wanted::Eats, 2);
        let mut periods = BTreeSet::new();
        for fit in found {
            let mut stopped = gun.clone();
            stopped.make_alive(living(&fit.cells));
            let late = advance(&stopped, 3000).unwrap();
            periods.insert(identify(&late, 100).unwrap().velocity.unwrap().period);
            assert!(living(&gun).is_subset(&living(&late)));
        }
        // In some places one glider leaves a boat by the eater, and the next takes it away.
        assert_eq!(periods, BTreeSet::from([30, 60]), "{edges}");
    }
}

#[test]
fn a_glider_is_eaten_or_turned_and_one_that_misses_is_neither() {
    let (eater, area) = (named("eater 1"), Rect::at((-7, -7), 18, 18));
    let swallowed = fits(&eater, &named("glider"), area, Wanted::Eats, 2);
    let later = |fit: &Fit| advance(&Grid::from_cells(&living(&fit.cells) | &living(&eater)), 4000).unwrap();
    assert!(!swallowed.is_empty() && swallowed.iter().all(|fit| later(fit).has_same_cells(&eater)));
    let sent = fits(&eater, &named("glider"), Rect::at((-7, -7), 10, 10), Wanted::Sends(Heading(1, -1)), 2);
    let has_turned = |fit: &Fit| {
        let far = later(fit).cropped(Rect::spanning((300, -2000), (2000, -300)));
        far.population() > 0 && !far.has_same_cells(&advance(&fit.cells, 4000).unwrap())
    };
    assert!(!sent.is_empty() && sent.iter().all(has_turned));
}

#[test]
fn an_impossible_search_is_refused_by_name() {
    let refusal = |board: &Grid, side, wanted| {
        FitSearch::new(board, &named("glider"), Rect::at((0, 0), side, side), wanted).err()
    };
    assert_eq!(refusal(&Grid::default(), 2, Wanted::Vanishes), Some(FitError::SmallArea));
    assert_eq!(refusal(&Grid::default(), 1 << 60, Wanted::Vanishes), Some(FitError::LargeArea));
    let brain = rle("x = 1, y = 1, rule = /2/3\nA!");
    assert_eq!(refusal(&brain, 9, Wanted::Leaves(named("block"))), Some(FitError::NoObject));
    assert_eq!(refusal(&Grid::default(), 9, Wanted::Catalyses), Some(FitError::NoCatalyst));
}

/// The board with a fit on it, so many generations on.
fn with_fit(board: &Grid, fit: &Fit, generations: u128) -> Grid {
    advance(&with(board, &fit.cells, fit.cells.bounds().unwrap().min()), generations).unwrap()
}

#[test]
fn a_pentadecathlon_turns_a_glider_back_and_is_whole() {
    let reflector = named("pentadecathlon");
    let area = Rect::at(reflector.bounds().unwrap().max().offset(0, -12), 12, 14);
    let found = fits(&reflector, &named("glider"), area, Wanted::Turns, 2);
    assert!(!found.is_empty());
    for fit in found {
        let glider = with_fit(&reflector, &fit, 600).erased(reflector.bounds().unwrap());
        let heading = |grid: &Grid| identify(grid, 4).unwrap().velocity.map(|it| (it.dx, it.dy)).unwrap();
        assert_eq!(with_fit(&reflector, &fit, 600).population(), reflector.population() + 5);
        assert_eq!(heading(&glider), (-heading(&fit.cells).0, -heading(&fit.cells).1));
        assert_eq!(fit.outcome, "Turns it by 180°");
    }
}

#[test]
fn a_buckaroo_turns_the_gosper_guns_whole_stream() {
    let gun = named("gosper glider gun");
    let found = fits(&gun, &named("buckaroo"), Rect::at((30, 19), 24, 10), Wanted::Turns, 2);
    assert!(!found.is_empty());
    for fit in found {
        let population = |generations| with_fit(&gun, &fit, generations).population();
        assert_eq!(population(3300) - population(3000), 50, "ten gliders");
        assert_eq!(
            with_fit(&gun, &fit, 3000).cropped(Rect::spanning((100, 100), (2000, 2000))).population(),
            0
        );
        assert_eq!(fit.outcome, "Turns the stream by 90°");
    }
}

#[test]
fn catalysts_are_exactly_those_that_change_the_ending_and_are_whole() {
    let board = named("pi-heptomino");
    let area = Rect::at((4, -4), 12, 8);
    let alone = living(&advance(&board, 3000).unwrap());
    let is_catalyst = |block: &BTreeSet<Point>| {
        let start = Grid::from_cells(block | &living(&board));
        let end = living(&advance(&start, 3000).unwrap());
        block.is_subset(&end)
            && &end - block != &alone - block
            && census(&start, HORIZON).unwrap().settles_at.is_some()
    };
    let blocks = area.points().map(|corner| Rect::at(corner, 2, 2).points().collect::<BTreeSet<Point>>());
    let free = blocks.filter(|block| block.iter().all(|&cell| area.contains(cell) && !board.is_alive(cell)));
    let expected: BTreeSet<_> = free.filter(is_catalyst).collect();
    let found = fits(&board, &named("block"), area, Wanted::Catalyses, 2);
    assert!(!expected.is_empty());
    assert_eq!(found.iter().map(|fit| living(&fit.cells)).collect::<BTreeSet<_>>(), expected);
}

#[test]
fn under_generations_a_ship_is_eaten_by_a_still_life() {
    let ship = rle("x = 0, y = 0, rule = 345/2/4\nABC$ABC!");
    let cross = rle("x = 0, y = 0, rule = 345/2/4\n.A$3A$.A!");
    let found = fits(&cross, &ship, Rect::at((3, -3), 6, 9), Wanted::Eats, 2);
    assert!(!found.is_empty() && found.iter().all(|fit| with_fit(&cross, fit, 500).has_same_cells(&cross)));
}
