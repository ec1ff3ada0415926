//! Lanes, their differences, and taking spaceships back and on.

use petri::building::{BuildError, Region, Relation, Ship, retimed};
use petri::{Edges, Grid, Point, Rect, RunHandle, advance};
use proptest::prelude::*;

use crate::strategies::{joined, rle, seeded, stamp};

const SHIPS: [&str; 4] = ["Glider", "Lightweight spaceship", "Heavyweight spaceship", "Loafer"];
/// The spaceships of a case lie in this square.
const FLEET: (i64, u64) = (-40, 110);

fn ship(grid: &Grid) -> Ship {
    Ship::alone_on(grid).unwrap()
}

fn retime(board: &Grid, area: Rect, generations: i64) -> Result<Grid, BuildError> {
    retimed(board, &Region::from(area), generations, &RunHandle::default()).map(|done| done.grid)
}

/// Up to three spaceships, well apart.
fn fleets() -> impl Strategy<Value = Vec<Grid>> {
    let one = (prop::sample::select(&SHIPS[..]), 0..7_u128, 0..8_u8, 0..10_i64, -40..40_i64);
    prop::collection::vec(one, 1..4).prop_map(|ships| {
        let place =
            |(column, (name, phase, way, x, y))| stamp(name, phase, way).translated(30 * column - 36 + x, y);
        (0_i64..).zip(ships).map(place).collect()
    })
}

fn all(grids: &[Grid]) -> Grid {
    grids.iter().fold(Grid::default(), |board, grid| joined(&board, grid))
}

fn fleet_area() -> Rect {
    Rect::at((FLEET.0, FLEET.0), FLEET.1, FLEET.1)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn to_rewind_and_then_run_gives_the_same_board(
        fleet in fleets(),
        blocks in prop::collection::vec((-30..30_i64, -30..30_i64), 0..40),
        generations in prop_oneof![1..600_i64, 1..1_000_000_000_i64],
    ) {
        let blocks = blocks.iter().map(|&(x, y)| stamp("Block", 0, 0).translated(4 * x, 4 * y));
        let scenery = all(&blocks.collect::<Vec<_>>()).erased(fleet_area().grown(2));
        let scenery = advance(&scenery, 1).unwrap().with_generation(0);
        prop_assume!(advance(&scenery, 1).unwrap().has_same_cells(&scenery));
        let board = joined(&scenery, &all(&fleet));
        let run = |grid: &Grid| advance(grid, generations as u128).unwrap();
        // Each spaceship alone meets nothing.
        let each: Vec<Grid> = fleet.iter().map(|ship| retime(ship, fleet_area(), -generations).unwrap()).collect();
        let expected = joined(&scenery, &all(&each));
        match retime(&board, fleet_area(), -generations) {
            Ok(rewound) => {
                prop_assert!(run(&rewound).has_same_cells(&board));
                prop_assert_eq!(rewound, expected);
            }
            Err(error) => {
                prop_assert_eq!(error, BuildError::Meeting);
                prop_assert!(!run(&expected).has_same_cells(&board));
            }
        }
    }

    #[test]
    fn to_advance_and_then_rewind_gives_the_same_board(fleet in fleets(), generations in 1..5000_i64) {
        let board = all(&fleet);
        let run = advance(&board, generations as u128).unwrap();
        if let Ok(advanced) = retime(&board, fleet_area(), generations) {
            prop_assert!(advanced.has_same_cells(&run));
            prop_assert_eq!(retime(&advanced, advanced.bounds().unwrap(), -generations), Ok(board));
        } else {
            let each_after = |time| all(&fleet.iter().map(|ship| advance(ship, time).unwrap()).collect::<Vec<_>>());
            let meet_by = |time| !each_after(time).has_same_cells(&advance(&board, time).unwrap());
            prop_assert!(meet_by(generations as u128) || meet_by(generations as u128 + 1));
        }
    }

    #[test]
    fn a_lane_stays_the_same_and_a_lag_is_exact(
        name in prop::sample::select(&SHIPS[..]),
        way in 0..8_u8,
        lag in 0..500_u128,
        x in -999..999_i64,
    ) {
        let behind = stamp(name, 0, way).translated(x, 7);
        let ahead = ship(&advance(&behind, lag).unwrap());
        prop_assert_eq!(ahead.lane(), ship(&behind).lane());
        let Relation::Alongside { lanes: 0, behind: found } = ahead.relation_to(&ship(&behind)) else { panic!() };
        prop_assert!((found - lag as f64).abs() < 1e-6);
        prop_assert_eq!(ship(&behind).time_to(&ahead), Some(lag as i64));
    }
}

#[test]
fn rewind_keeps_to_the_rule_and_the_edges() {
    let glider = "bo$2bo$3o!";
    let whole = |grid: &Grid| grid.bounds().unwrap();
    for rule in ["B36/S23", "B3/S23:T12,10", "B3/S23:K12*,10"] {
        let board = rle(&format!("x = 3, y = 3, rule = {rule}\n{glider}"));
        let rewound = retime(&board, whole(&board), -101).unwrap();
        assert!(advance(&rewound, 101).unwrap().has_same_cells(&board), "{rule}");
    }
    let brain = rle("x = 2, y = 2, rule = /2/3\n2A$2B!");
    assert_eq!(retime(&brain, whole(&brain), -9), Ok(brain.translated(0, 9)));
    let history = rle("x = 4, y = 3, rule = LifeHistory\n.A$2.AB$3A!");
    assert_eq!(retime(&history, whole(&history), -40).unwrap().population(), 6);
    let boxed = rle(&format!("x = 3, y = 3, rule = B3/S23:P20,20\n{glider}"));
    assert_eq!(retime(&boxed, whole(&boxed), -100), Err(BuildError::OffTheBoard));
    let plane = boxed.with_edges(Edges::PLANE);
    assert_eq!(retime(&plane, whole(&plane), i64::MIN).map(|grid| grid.population()), Ok(5));
    assert_eq!(retime(&stamp("Block", 0, 0), Rect::at((0, 0), 2, 2), -1), Err(BuildError::NoSpaceships));
}

#[test]
fn rewind_refuses_to_pass_through_a_block() {
    let board = joined(&stamp("Glider", 0, 0), &stamp("Block", 0, 0).translated(-20, -20));
    let glider = Rect::at((0, 0), 3, 3);
    assert!(retime(&board, glider, -40).is_ok());
    assert_eq!(retime(&board, glider, -200), Err(BuildError::Meeting));
}

#[test]
fn lanes_have_their_numbers_colours_and_words() {
    let glider = stamp("Glider", 0, 0);
    let words = |other: Grid| ship(&glider).relation_to(&ship(&other)).to_string();
    assert_eq!(ship(&glider).lane().to_string(), "lane -1, black");
    assert_eq!(ship(&glider.translated(7, 2)).lane().to_string(), "lane 4, white");
    assert_eq!(ship(&stamp("Lightweight spaceship", 0, 0)).lane().colour, None);
    assert_eq!(words(glider.translated(-10, -13)), "3 lanes apart. B is 46 generations behind A.");
    let mirrored = stamp("Glider", 0, 4).translated(21, 0);
    assert!(words(mirrored).starts_with("Both at the crossing in "));
    assert!(words(stamp("Glider", 0, 2).translated(19, 20)).starts_with("On the same lane, and level in "));
}

#[test]
fn pointing_between_a_guns_gliders_finds_its_stream() {
    let board = advance(&stamp("Gosper glider gun", 0, 0), 600).unwrap();
    let stream = Ship::pointed_at(&board, Point::new(74, 60), 3.0).unwrap();
    assert!(stream.is_glider() && stream.is_on(&board));
    assert_eq!(Ship::pointed_at(&board, Point::new(74, 40), 3.0), None);
}

#[test]
fn the_manuals_three_gliders_make_a_pentadecathlon() {
    // A glider that is turned this way, in the place and phase that are wanted.
    let fitting = |way: u8, is_wanted: &dyn Fn(&Ship) -> bool| {
        let places = Rect::at((0, -30), 32, 40).points();
        let mut gliders =
            places.flat_map(|at| (0..4).map(move |phase| stamp("Glider", phase, way).translated(at.x, at.y)));
        gliders.find(|grid| is_wanted(&ship(grid))).unwrap()
    };
    let first =
        (0..4).map(|phase| stamp("Glider", phase, 3)).find(|grid| ship(grid).phase() == Some(2)).unwrap();
    let reads = |other: &Ship, lanes: i128, words: &str| {
        other.lane().number == ship(&first).lane().number + lanes
            && ship(&first).relation_to(other).to_string() == words
    };
    let second = fitting(3, &|other| reads(other, 9, "9 lanes apart. B is 9 generations ahead of A."));
    let third = fitting(1, &|other| reads(other, 2, "2 lanes apart, and level in 49.5 generations."));
    let result = advance(&all(&[first, second, third]), 400).unwrap();
    assert_eq!(petri::analysis::identify(&result, 100).unwrap().name.as_deref(), Some("Pentadecathlon"));
}
