//! Find and replace, against a plain search of every place.

use std::collections::BTreeSet;

use petri::building::{Likeness, Matcher, Region, Replacement};
use petri::{Edges, Grid, Point, Rect, Rule, RunHandle, Soup, Symmetry, advance};
use proptest::prelude::*;

use crate::strategies::{joined, rle, seeded, stamp, turned};

const SIDE: u64 = 48;
const PATTERNS: [(&str, u128); 7] = [
    ("Block", 1),
    ("Boat", 1),
    ("Loaf", 1),
    ("Blinker", 2),
    ("Beacon", 2),
    ("Glider", 4),
    ("R-pentomino", 1),
];

type Places = BTreeSet<Point>;

fn places(grid: &Grid) -> Places {
    grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).collect()
}

/// Every place where one of the forms has all its cells, and no other cell touches them.
fn plain_search(board: &Grid, forms: &[Grid]) -> BTreeSet<Places> {
    let wrap = |cell: Point| board.edges().resolve(cell);
    let is_alive = |cell: Point| wrap(cell).is_some_and(|cell| board.is_alive(cell));
    let mut found = BTreeSet::new();
    for form in forms.iter().map(places) {
        for corner in board.bounds().map(|bounds| bounds.grown(4)).into_iter().flat_map(Rect::points) {
            let moved = form.iter().map(|cell| cell.offset(corner.x, corner.y));
            if !moved.clone().all(is_alive) {
                continue;
            }
            let moved: Places = moved.collect();
            let mut around = moved.iter().flat_map(|&cell| Rect::at(cell, 1, 1).grown(1).points());
            if around.all(|cell| is_alive(cell) == moved.contains(&cell)) {
                found.insert(moved.into_iter().filter_map(wrap).collect());
            }
        }
    }
    found
}

fn matcher(pattern: &Grid, likeness: Likeness) -> Matcher {
    Matcher::new(pattern, *pattern.rule(), likeness, &RunHandle::default()).unwrap()
}

/// `board` with every `pattern` replaced by `other`.
fn replaced(board: &Grid, pattern: &Grid, other: &Grid) -> (Grid, usize) {
    let matcher = matcher(pattern, Likeness::default());
    let all = matcher.find(board, None, &RunHandle::default()).unwrap();
    let replacement = Replacement::new(other, *board.rule(), &RunHandle::default()).unwrap();
    replacement.applied(board, &matcher, &all).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn find_and_replace_agrees_with_a_plain_search(
        (name, period) in prop::sample::select(&PATTERNS[..]),
        edges in prop::sample::select(vec!["P0,0", "P48,48", "T48,48"]),
        any_orientation: bool,
        any_phase: bool,
        seed: u64,
    ) {
        let world = Grid::new(Rule::LIFE, edges.parse::<Edges>().unwrap());
        let soup = Soup { percent: 40, symmetry: Symmetry::None, seed };
        let mut board = advance(&world.randomised(Rect::at((0, 0), SIDE, SIDE), soup).unwrap(), 60).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..4 {
            let (x, y) = (random.i64(2..40), random.i64(2..40));
            let planted = stamp(name, random.u128(..period), random.u8(..8)).translated(x, y);
            board = joined(&board.erased(Rect::at((x, y), 4, 4).grown(1)), &planted);
        }
        let phases = 0..if any_phase { period } else { 1 };
        let ways = 0..if any_orientation { 8 } else { 1 };
        let forms: Vec<Grid> = phases.flat_map(|phase| ways.clone().map(move |way| stamp(name, phase, way))).collect();
        let expected = plain_search(&board, &forms);

        let matcher = matcher(&stamp(name, 0, 0), Likeness { any_orientation, any_phase });
        let matches = matcher.find(&board, None, &RunHandle::default()).unwrap();
        let found: BTreeSet<Places> = matches.iter().map(|&one| places(&matcher.cells_on(&board, &[one]))).collect();
        prop_assert_eq!(matches.len(), expected.len());
        prop_assert_eq!(found, expected.clone());

        let (deleted, count) = Replacement::default().applied(&board, &matcher, &matches).unwrap();
        let all: Places = expected.iter().flatten().copied().collect();
        prop_assert_eq!((places(&deleted), count), (&places(&board) - &all, expected.len()));
        let itself = Replacement::new(&stamp(name, 0, 0), Rule::LIFE, &RunHandle::default()).unwrap();
        prop_assert_eq!(itself.applied(&board, &matcher, &matches).unwrap().0, board);
    }

    #[test]
    fn a_replacement_is_turned_as_the_match_is(way in 0..8_u8, x in -99..99_i64) {
        let (eater, other) = (stamp("Eater 1", 0, 0), stamp("R-pentomino", 0, 0));
        // A cell far off holds the two patterns' frames in place as they turn.
        let far = Grid::from_cells([(-30, -30), (30, 30)]);
        let before = turned(&joined(&far, &eater), way).translated(x, 3);
        let after = turned(&joined(&far, &other.translated(1, 1)), way).translated(x, 3);
        prop_assert_eq!(replaced(&before, &eater, &other), (after, 1));
    }
}

#[test]
fn matches_that_share_cells_are_replaced_once() {
    let row = rle("x = 8, y = 2\n2ob2ob2o$2ob2ob2o!");
    let (result, count) = replaced(&row, &rle("x = 5, y = 2\n2ob2o$2ob2o!"), &rle("x = 1, y = 1\no!"));
    assert_eq!((result.population(), count), (5, 1));
}

#[test]
fn it_finds_under_other_rules_and_within_a_region() {
    let count = |board: &str, pattern: &str, region: Option<Rect>| {
        let board = rle(board);
        let matcher =
            Matcher::new(&rle(pattern), *board.rule(), Likeness::default(), &RunHandle::default()).unwrap();
        matcher.find(&board, region.map(Region::from).as_ref(), &RunHandle::default()).unwrap().len()
    };
    let block = "x = 2, y = 2\n2o$2o!";
    assert_eq!(count("x = 9, y = 2, rule = LifeHistory\nB2AB3.2C$B2AB3.2C!", block, None), 2);
    assert_eq!(count("x = 6, y = 2\n2o2b2o$2o2b2o!", block, Some(Rect::at((0, 0), 5, 2))), 1);
    let brain = "x = 2, y = 2, rule = /2/3\n2A$2B!";
    assert_eq!(count("x = 12, y = 2, rule = /2/3\n2A3.BA3.2A$2B3.BA3.2A!", brain, None), 2);
    let pair = "x = 2, y = 1, rule = B/S0123456H\n2o!";
    assert_eq!(count("x = 11, y = 2, rule = B/S0123456H\no3bo5bo$bo2bo4bo!", pair, None), 2);
}
