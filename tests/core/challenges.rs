//! Every level, and the reader of levels.

use std::collections::HashSet;
use std::mem::discriminant;

use petri::Point;
use petri::challenge::{Answer, Level, Outcome, Refusal, fault, judge, levels};

const EXAMPLE: &str = include_str!("../../assets/challenges/07-five.toml");

fn stars(level: &Level, answer: &Answer) -> u8 {
    match judge(level, answer).unwrap().outcome {
        Outcome::Won { stars, .. } => stars,
        Outcome::Lost(_) => 0,
    }
}

pub fn level(id: &str) -> &'static Level {
    levels().iter().find(|level| level.id == id).unwrap()
}

fn answer(cells: &[(i64, i64)]) -> Answer {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// So many cells or stamps in the build area, none of them overlapping, if they can be fitted in.
fn random_answer(level: &Level, pieces: u32, random: &mut fastrand::Rng) -> Option<Answer> {
    let lone_cell = [vec![Point::default()]].into();
    let forms = level.stamp.as_ref().map_or(&lone_cell, |stamp| &stamp.forms);
    let mut answer = Answer::new();
    let mut placed = 0;
    for _ in 0..2000 {
        let at = random.choice(&level.build_area)?;
        let form = random.choice(forms)?;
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
    assert!(puzzles.len() >= 38 && levels().len() == puzzles.len() + 6);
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
fn outside_the_tutorial_guessing_seldom_wins() {
    let mut too_easy = Vec::new();
    for level in levels().iter().filter(|level| !level.chapter.starts_with("Tutorial")) {
        // A retired level cannot be changed, so it is held only to what it was made for: few guesses earn three stars.
        let least_stars = if level.is_classic() { 3 } else { 1 };
        let too_many_lucky = if level.is_classic() { 20 } else { 10 };
        let mut random = fastrand::Rng::with_seed(1970);
        let guess = |_: &u32| {
            let pieces = random.u32(1..=level.budget);
            stars(level, &random_answer(level, pieces, &mut random).unwrap()) >= least_stars
        };
        let lucky = (0..200).filter(guess).count();
        if lucky >= too_many_lucky {
            too_easy.push((&level.id, lucky));
        }
    }
    assert_eq!(too_easy, []);
}

/// Whether `placed` wins, or does with up to so many `more` of the pieces.
fn can_win(level: &Level, placed: &Answer, pieces: &[Answer], more: u32) -> bool {
    let with = |(index, piece): (usize, &Answer)| {
        placed.is_disjoint(piece) && can_win(level, &(placed | piece), &pieces[..index], more - 1)
    };
    stars(level, placed) > 0 || more > 0 && pieces.iter().enumerate().any(with)
}

#[test]
fn where_par_is_said_to_be_proved_nothing_smaller_wins() {
    for level in levels().iter().filter(|level| level.is_proved) {
        let lone_cell = [vec![Point::default()]].into();
        let forms = level.stamp.as_ref().map_or(&lone_cell, |stamp| &stamp.forms);
        let at = |at: &Point, form: &Vec<Point>| {
            form.iter().map(|cell| at.offset(cell.x, cell.y)).collect::<Answer>()
        };
        let pieces = level.build_area.iter().flat_map(|cell| forms.iter().map(move |form| at(cell, form)));
        let pieces: Vec<Answer> = pieces.filter(|piece| piece.is_subset(&level.build_area)).collect();
        assert!(!can_win(level, &Answer::new(), &pieces, level.par - 1), "{}", level.id);
    }
}

#[test]
fn foresight_cannot_decide_a_level_of_one_piece() {
    for level in levels().iter().filter(|level| !level.is_classic() && !level.chapter.starts_with("Tutorial"))
    {
        let decided_at = judge(level, &level.solution).unwrap().generation;
        assert!(
            level.par > 1 || level.horizon.is_none_or(|horizon| u128::from(horizon) < decided_at),
            "{}",
            level.id
        );
    }
}

#[test]
fn every_level_is_written_as_it_is_read_and_has_three_hints_and_a_fault_to_show() {
    for level in levels() {
        let mut again: Level = level.to_string().parse().unwrap();
        again.id = level.id.clone();
        again.chapter = level.chapter.clone();
        assert_eq!(again, **level);
        let part = level.part_of_answer();
        let area = level.hinted_area().unwrap();
        assert!(
            !part.is_empty()
                && part.is_subset(&level.solution)
                && part.iter().all(|&cell| area.contains(cell)),
            "{}",
            level.id
        );
        let lost = judge(level, &Answer::new()).unwrap();
        let case = level.with_case(lost.cases.iter().position(|is_right| !is_right).unwrap());
        let at = judge(&case, &Answer::new()).unwrap().generation;
        assert!(fault(&case, &Answer::new(), at).generation <= at, "{}", level.id);
    }
}

#[test]
fn a_gate_is_judged_on_every_case_and_a_loss_is_placed() {
    let lost = judge(level("and"), &Answer::new()).unwrap();
    assert_eq!(lost.cases, [true, false, true, true]);
    assert_eq!(lost.outcome, Outcome::Lost("With A on, B off, a signal reached the target.".into()));
    let broken = fault(level("join"), &Answer::new(), 30);
    assert_eq!((broken.generation, broken.cells), (3, vec![Point::new(6, 3)]));
    assert_eq!(fault(level("five"), &Answer::new(), 1).cells, [Point::new(5, 4)]);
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
fn a_loss_is_shown_at_the_players_own_signal() {
    let fault_of =
        |id: &str, answer: &Answer| fault(level(id), answer, judge(level(id), answer).unwrap().generation);
    let corner = level("round-the-corner");
    let too_low =
        fault_of("round-the-corner", &corner.solution.iter().map(|cell| cell.offset(0, 1)).collect());
    assert!(
        too_low.generation < 50 && too_low.cells.iter().all(|cell| corner.build_area.contains(cell)),
        "{too_low:?}"
    );

    let early = fault_of("on-time", &answer(&[(7, 6), (8, 6), (9, 6)]));
    assert_eq!((early.generation, early.words), (11, "the signal, which came too early"));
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
        ("par = 2", "par = 2\nclean = true", 9, "reach or gate"),
        ("...-OO--...", "...-OO-x...", 14, "'x'"),
        ("...-OO--...", "...-OO--..", 14, "10 cells"),
        ("...-OO--...", "...#OO--...", 10, "budget"),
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
