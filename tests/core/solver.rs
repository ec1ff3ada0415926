//! The solver, where brute force cannot follow: at any size, at its limits, and in the shell.

use std::time::Duration;

use petri::search::SoupSymmetry;
use petri::solver::{Answer, Budget, Goal, Method, Problem, Question, Room, Scope, SolverError, Stop};
use petri::{Grid, Rect, Soup, Symmetry, Velocity, advance, library};
use serde_json::json;

use crate::command_line::{petri, petri_json};
use crate::strategies::rle;

/// The cells that LifeWiki records as Garden of Eden 6.
const GARDEN: &str = "x = 10, y = 10\nbob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!";

fn solve(question: Question) -> Answer {
    Problem::new(question).unwrap().solve(Budget::default(), |_| true).unwrap()
}

fn found(answer: Answer) -> Grid {
    let Answer::Found { cells, .. } = answer else { panic!("{answer:?}") };
    cells
}

fn parent(pattern: &Grid, generations: u64) -> Question {
    Question::new(pattern.clone(), Goal::Parent { generations, margin: None })
}

fn in_a_box(rule: &str, (width, height): (u64, u64), period: u64, (dx, dy): (i64, i64)) -> Question {
    let room = Room::Box(Rect::at((0, 0), width, height));
    let empty = Grid::default().with_rule(rule.parse().unwrap());
    Question::new(empty, Goal::Repeat { velocity: Velocity { dx, dy, period }, room, dead: None })
}

fn still(pattern: &Grid) -> Question {
    let goal =
        Goal::Repeat { velocity: Velocity { dx: 0, dy: 0, period: 1 }, room: Room::Anywhere, dead: None };
    Question { wants_fewest: true, ..Question::new(pattern.clone(), goal) }
}

fn aged_soup(side: u64) -> Grid {
    let soup = Soup { percent: 40, symmetry: Symmetry::None, seed: 2 };
    advance(&Grid::default().randomised(Rect::at((0, 0), side, side), soup).unwrap(), 5).unwrap()
}

#[test]
fn none_with_no_margin_is_a_proof_at_any_size() {
    let garden = parent(&rle(GARDEN), 1);
    assert_eq!(solve(garden.clone()), Answer::None(Scope::AnySize));
    assert!(garden.is_garden_of_eden(Scope::AnySize));
    assert_eq!(solve(still(&rle("2o$3o$bo!"))), Answer::None(Scope::AnySize));
    let tight = Question::new(rle("o!"), Goal::Parent { generations: 1, margin: Some(0) });
    assert_eq!(solve(tight), Answer::None(Scope::Room));
}

#[test]
fn the_fewest_with_no_margin_is_proved_at_any_size() {
    let row = solve(still(&rle("4o!")));
    assert!(matches!(row, Answer::Found { cells, is_fewest: true } if cells.population() == 10));
    let glider = solve(Question { wants_fewest: true, ..parent(&library::find("glider").unwrap().grid, 1) });
    assert!(matches!(glider, Answer::Found { cells, is_fewest: true } if cells.population() == 5));
}

#[test]
fn only_the_cells_near_a_pattern_count_on_a_large_board_or_between_far_parts() {
    for text in ["x = 0, y = 0, rule = B3/S23:T100000,100000\n3o!", "3o100000$100000b2o$100000b2o!"] {
        let pattern = rle(text);
        assert!(advance(&found(solve(parent(&pattern, 2))), 2).unwrap().has_same_cells(&pattern));
    }
}

/// Leaving out moved, mirrored and later copies must lose no spaceship, whichever way it flies.
#[test]
fn a_spaceship_is_found_in_just_the_boxes_that_it_fits() {
    let ships = [
        ("B3/S23", 4, (1, 1)),
        ("B3/S23", 4, (2, 0)),
        ("B2/S", 1, (1, 0)),
        ("B2/S0", 2, (1, 0)),
        ("B34/S34", 3, (1, 0)),
    ];
    let mut found_count = 0;
    for (rule, period, (dx, dy)) in ships {
        for shift in [(dx, dy), (-dx, dy), (dy, -dx), (-dy, -dx)] {
            for size in [(3, 4), (4, 4), (4, 5), (5, 6), (6, 5), (6, 6)] {
                let question = in_a_box(rule, size, period, shift);
                // A neighbour, however far off, ties every answer to its place.
                let mut far = question.pattern.clone();
                far.make_alive([(1000, 1000)]);
                let plain = solve(Question { neighbours: Some(far), ..question.clone() });
                let is_found = matches!(solve(question), Answer::Found { .. });
                assert_eq!(is_found, matches!(plain, Answer::Found { .. }), "{rule} {shift:?} {size:?}");
                found_count += usize::from(is_found);
            }
        }
    }
    assert!((30..100).contains(&found_count), "{found_count}");
}

#[test]
fn local_search_alone_finds_parents() {
    let budget = Budget { only: Some(Method::LocalSearch), ..Budget::default() };
    for rule in ["B3/S23", "B36/S23:T12,12", "B2/S34H"] {
        let pattern =
            advance(&rle(&format!("x = 5, y = 4, rule = {rule}\n2ob2o$obo$b3o$o2b2o!")), 3).unwrap();
        let cells = found(Problem::new(parent(&pattern, 1)).unwrap().solve(budget, |_| true).unwrap());
        assert_eq!(advance(&cells, 1).unwrap(), pattern);
    }
}

#[test]
fn other_answers_differ_until_there_are_none() {
    let mut question = Question::new(rle("2o$2o!"), Goal::Parent { generations: 1, margin: Some(0) });
    while let Answer::Found { cells, .. } = solve(question.clone()) {
        assert!(!question.unlike.contains(&cells));
        question.unlike.push(cells);
    }
    assert_eq!(question.unlike.len(), 5);
}

#[test]
fn an_answer_keeps_clear_of_its_neighbours() {
    let pattern = rle("3o$obo$3o!");
    let blinker = rle("3o!").translated(7, 1);
    let cells = found(solve(Question { neighbours: Some(blinker.clone()), ..parent(&pattern, 2) }));
    let with_the_blinker = |grid: &Grid| {
        let mut both = blinker.clone();
        both.make_alive(grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell));
        both
    };
    assert!(advance(&with_the_blinker(&cells), 2).unwrap().has_same_cells(&with_the_blinker(&pattern)));
    let beside = Some(rle("2o$2o!").translated(3, 0));
    assert_eq!(solve(Question { neighbours: beside, ..parent(&pattern, 1) }), Answer::None(Scope::Crowded));
}

#[test]
fn a_parent_under_a_flashing_rule_is_of_the_right_generation() {
    let pattern = advance(&rle("x = 3, y = 2, rule = B03/S23\n3o$o!"), 2).unwrap().with_generation(0);
    let cells = found(solve(parent(&pattern, 1)));
    assert_eq!(cells.generation(), 1);
    assert!(advance(&cells, 1).unwrap().has_same_cells(&pattern));
}

#[test]
fn a_search_that_is_ended_gives_its_best_and_claims_nothing() {
    let problem = Problem::new(Question { wants_fewest: true, ..parent(&aged_soup(24), 1) }).unwrap();
    let answer = problem.solve(Budget::default(), |progress| progress.best.is_none()).unwrap();
    assert!(matches!(answer, Answer::Found { is_fewest: false, .. }));
    assert_eq!(problem.solve(Budget::default(), |_| false), Ok(Answer::Unknown(Stop::Asked)));
    let no_time = Budget { time: Duration::ZERO, ..Budget::default() };
    assert_eq!(problem.solve(no_time, |_| true), Ok(Answer::Unknown(Stop::Time)));
    let no_memory = Budget { memory_mib: 0, ..Budget::default() };
    assert_eq!(problem.solve(no_memory, |_| true), Ok(Answer::Unknown(Stop::Memory)));
}

#[test]
fn an_impossible_symmetry_is_refused_with_the_reason() {
    let cases = [
        ("C2_1", parent(&rle("3o$o$o!"), 1), "the pattern does not have it"),
        ("C2_1", parent(&rle("2o$2o!"), 1), "it needs an odd width and an odd height"),
        ("C2_4", in_a_box("B3/S23", (6, 6), 4, (1, 1)), "it would change the direction of the move"),
        ("C4_4", in_a_box("B3/S23", (6, 8), 2, (0, 0)), "the box is not square"),
        ("D2_+1", in_a_box("B3/S23", (6, 7), 4, (0, 2)), "it needs an odd number of cells across its mirror"),
        ("D2_+2", in_a_box("B2/S34H", (6, 6), 2, (0, 0)), "the rule does not have it"),
    ];
    for (code, question, reason) in cases {
        let symmetry = code.parse::<SoupSymmetry>().unwrap().into();
        let refusal = Problem::new(Question { symmetry, ..question }).err();
        assert_eq!(refusal, Some(SolverError::Symmetry { code, reason }));
    }
}

#[test]
fn the_shell_prints_cells_or_says_why_there_are_none() {
    let block = "x = 2, y = 2\n2o$2o!";
    let output = petri(&["parent", "-", "-g", "2"], block);
    assert!(advance(&rle(&output.out), 2).unwrap().has_same_cells(&rle(block)), "{output:?}");
    let report = petri_json(&["find", "--box", "2x2", "--fewest", "--json"], "");
    let cells = "#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n";
    assert_eq!(report, json!({"answer": "found", "population": 4, "is_fewest": true, "rle": cells}));
    assert_eq!(
        petri_json(&["find", "--box", "3x3", "--period", "4", "--move", "-1,1", "--json"], ""),
        json!({"answer": "none"})
    );
    let output = petri(&["parent", "-"], GARDEN);
    assert!(output.code == 0 && output.out.is_empty() && output.err.contains("Garden of Eden"), "{output:?}");
}

#[test]
fn the_shell_refuses_by_name() {
    for (arguments, cause) in [
        ("parent glider --rule WireWorld", "WireWorld has more"),
        ("parent glider --rule R2,C0,S2-3,B3", "counts over a range"),
        ("parent glider -g 0", "from 1 to the limit of 100"),
        ("parent glider -g 1e30", "from 1 to the limit of 100"),
        ("parent glider --margin 4000000000", "limit of 250,000 cells"),
        ("find --box 18446744073709551615x9", "limit"),
        ("find --box 4x4 --move=-9223372036854775808,0", "more than one cell"),
        ("find --box 4x4 --rule B03/S23", "every period is even"),
        ("find --box 9x9 --rule B3/S23:T8,8", "does not fit on the board"),
        ("find glider --box 2x9", "does not fit in the box"),
        ("find", "give a --box"),
        ("find --box 4x4 --time nan", "seconds above 0"),
    ] {
        let output = petri(&arguments.split(' ').collect::<Vec<_>>(), "");
        assert!(output.code != 0 && output.err.contains(cause), "{arguments}: {output:?}");
    }
}

#[test]
fn a_parent_close_to_the_pattern_is_found_far_back() {
    let budget = Budget { only: Some(Method::Narrow), ..Budget::default() };
    let block = rle("2o$2o!");
    let cells = found(Problem::new(parent(&block, 12)).unwrap().solve(budget, |_| true).unwrap());
    assert!(cells.population() <= 4 && advance(&cells, 12).unwrap().has_same_cells(&block));
}
