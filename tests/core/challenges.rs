//! Every level, and the reader of levels.

use std::collections::HashSet;
use std::mem::discriminant;

use petri::Point;
use petri::challenge::{Answer, Level, Outcome, Refusal, judge, levels};

const EXAMPLE: &str = include_str!("../../assets/challenges/07-five.toml");

fn stars(level: &Level, answer: &Answer) -> u8 {
    match judge(level, answer).unwrap().outcome {
        Outcome::Won { stars, .. } => stars,
        Outcome::Lost(_) => 0,
    }
}

fn level(id: &str) -> &'static Level {
    levels().iter().find(|level| level.id == id).unwrap()
}

fn answer(cells: &[(i64, i64)]) -> Answer {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// So many cells or stamps in the build area, none of them overlapping, if they can be fitted in.
fn random_answer(level: &Level, pieces: u32, random: &mut fastrand::Rng) -> Option<Answer> {
    let lone_cell = [vec![Point::default()]].into();
    let forms = level.stamp.as_ref().map_or(&lone_cell, |stamp| &stamp.forms);
    let (mut answer, mut placed) = (Answer::new(), 0);
    for _ in 0..2000 {
        let (at, form) = (random.choice(&level.build_area)?, random.choice(forms)?);
        let piece: Answer = form.iter().map(|cell| at.offset(cell.x, cell.y)).collect();
        if piece.is_subset(&level.build_area) && piece.is_disjoint(&answer) {
            answer.extend(piece);
            placed += 1;
        }
        if placed == pieces {
            return Some(answer);
        }
    }
    None
}

#[test]
fn every_file_is_a_level_and_there_are_enough_kinds() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/challenges")).unwrap();
    let loaded: Vec<Level> = files.map(|file| Level::load(&file.unwrap().path()).unwrap()).collect();
    assert_eq!(levels().iter().map(|level| &level.id).collect::<HashSet<_>>().len(), loaded.len());
    let puzzles: Vec<_> = levels().iter().filter(|level| !level.chapter.starts_with("Tutorial")).collect();
    assert!(puzzles.len() >= 24 && levels().len() == puzzles.len() + 5);
    assert!(puzzles.iter().map(|level| discriminant(&level.goal)).collect::<HashSet<_>>().len() >= 6);
}

#[test]
fn each_stored_solution_wins_at_par_and_placing_nothing_loses() {
    for level in levels() {
        let outcome = judge(level, &level.solution).unwrap().outcome;
        assert_eq!(outcome, Outcome::Won { score: level.par, stars: 3 }, "{}", level.id);
        assert_eq!(stars(level, &Answer::new()), 0, "{}", level.id);
    }
}

#[test]
fn answers_over_the_budget_or_out_of_the_area_are_refused() {
    let mut random = fastrand::Rng::with_seed(1970);
    for level in levels() {
        let too_many = random_answer(level, level.budget + 1, &mut random).unwrap();
        assert!(matches!(judge(level, &too_many), Err(Refusal::OverBudget(_))), "{}", level.id);
        let astray = level.solution.iter().map(|cell| cell.offset(0, -cell.y)).collect();
        let outside = if level.build_area.is_superset(&astray) { answer(&[(-1, -1)]) } else { astray };
        assert_eq!(judge(level, &outside), Err(Refusal::OutsideArea), "{}", level.id);
        if level.stamp.is_some() {
            let broken = level.solution.iter().skip(1).copied().collect();
            assert!(matches!(judge(level, &broken), Err(Refusal::NotStamps(_))), "{}", level.id);
        }
    }
}

#[test]
fn outside_the_tutorial_guessing_seldom_earns_three_stars() {
    for level in levels().iter().filter(|level| !level.chapter.starts_with("Tutorial")) {
        let mut random = fastrand::Rng::with_seed(1970);
        let guess = |_: &u32| {
            let pieces = random.u32(1..=level.budget);
            stars(level, &random_answer(level, pieces, &mut random).unwrap()) == 3
        };
        let lucky = (0..200).filter(guess).count();
        assert!(lucky < 20, "{}: {lucky} of 200", level.id);
    }
}

#[test]
fn the_judge_takes_other_answers_than_ours_and_counts_stars_against_par() {
    assert_eq!(
        stars(level("four"), &answer(&[(4, 2), (3, 3), (5, 3), (4, 4)])),
        3,
        "a tub, where ours is a block"
    );
    let company = [(3, 2), (4, 2), (3, 4)];
    assert_eq!([1, 2, 3].map(|cells| stars(level("lonely"), &answer(&company[..cells]))), [3, 2, 0]);
    assert_eq!(stars(level("crowded"), &answer(&[(3, 2), (4, 2), (5, 2), (3, 4)])), 1);
    assert_eq!(stars(level("four-cells"), &answer(&[(6, 6), (7, 6), (8, 6), (7, 7)])), 2, "the T lasts 9");
}

#[test]
fn a_faulty_level_gets_a_message_with_its_line() {
    for (good, bad, line, words) in [
        ("budget = 2", "budget = two", 7, ""),
        ("budget = 2", "bugdet = 2", 7, "bugdet"),
        ("par = 2", "par = 3", 8, "par must"),
        ("generations = 1", "generations = 1000000", 6, "limit"),
        ("still-life", "stil-life", 5, "stil-life"),
        ("\"still-life\", cells = 5", "\"reach\", target = [9, 0, 9, 1]", 5, "on the map"),
        ("\"still-life\", cells = 5", "\"make\", object = \"acorn\"", 5, "from the library"),
        ("par = 2", "par = 2\nstamp = \"glidr\"", 9, "no pattern"),
        ("par = 2", "par = 2\nrule = \"B9\"", 9, "neighbours"),
        ("...-OO--...", "...-OO-x...", 13, "'x'"),
        ("...-OO--...", "...-OO--..", 13, "10 cells"),
        ("...-OO--...", "...#OO--...", 9, "budget"),
    ] {
        assert!(EXAMPLE.contains(good), "{good}");
        for newline in ["\n", "\r\n"] {
            let error = EXAMPLE.replace(good, bad).replace('\n', newline).parse::<Level>().unwrap_err();
            assert!(error.line == line && error.problem.contains(words), "{bad}: {error}");
        }
    }
}

#[test]
fn the_level_in_the_manual_can_be_won() {
    let manual = include_str!("../../docs/challenges.md");
    let level: Level = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap().parse().unwrap();
    assert_eq!(stars(&level, &level.solution), 3);
}
