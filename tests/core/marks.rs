//! History, Super and Investigator.

use petri::analysis::{census, identify};
use petri::format::{self, Warning};
use petri::{Grid, Rule, advance, tick};
use proptest::prelude::*;

use crate::oracle::{self, PlainRule};
use crate::strategies::{check_everywhere, seeded, soup_under, worlds};

fn marked(text: &str) -> Grid {
    format::read(text.as_bytes()).unwrap().grid
}

fn history(state: u8, lives: bool, around: &[u8]) -> u8 {
    match (state, lives && !(state % 2 == 1 && around.contains(&6))) {
        (0..=2, true) => 1,
        (1, false) => 2,
        (3 | 4, true) => 3,
        (3 | 5, false) => 4,
        _ => state,
    }
}

fn super_state(state: u8, lives: bool, around: &[u8]) -> u8 {
    let mut parents: Vec<u8> = around.iter().copied().filter(|state| state % 2 == 1).collect();
    parents.sort_unstable();
    parents.dedup();
    let sees = |state| around.contains(&state);
    let newborn = match parents[..] {
        [colour @ 9..=25] | [3, colour @ 13..=25] | [7, colour @ (9 | 11)] => colour,
        [7 | 13..=25, ..] if parents[1..].iter().all(|&colour| colour >= 13) => 13,
        _ => 1,
    };
    match state {
        7 | 8 | 13.. if sees(6) => 0,
        1 | 3..=6 => history(state, lives, around),
        7 | 9 | 11 if !lives || sees(6) => state + 1,
        _ if state % 2 == 1 => state * u8::from(lives),
        8 if lives => 7,
        _ if lives => newborn,
        14 => 0,
        16 if sees(14) || !parents.is_empty() => 14,
        24 if sees(14) || sees(18) || !parents.is_empty() => 18,
        18 if sees(22) => 22,
        20 | 22 if sees(state - 2) => state - 2,
        _ => state,
    }
}

fn investigator(state: u8, lives_if: impl Fn(&[u8]) -> bool, around: &[u8]) -> u8 {
    let sees = |states: &[u8]| around.iter().any(|state| states.contains(state));
    match state {
        0 => {
            let lacks_a_parent = sees(&[15, 16]) && !sees(&[1]);
            (sees(&[8, 9, 12, 13, 14])
                || !lacks_a_parent && lives_if(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]))
            .into()
        }
        1 => (!sees(&[2, 3, 6, 7, 14, 16]) && lives_if(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20])).into(),
        6 | 7 | 10..=13 => state ^ 1,
        19 | 20 => 39 - state,
        _ => state,
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn marks_follow_their_definitions(
        (birth, survival) in prop_oneof![Just((8, 12)), (0..512_u16, 0..512_u16)],
        (letter, mask) in prop::sample::select(vec![("", 0b111_101_111_usize), ("H", 0b110_101_011), ("V", 0b010_101_010)]),
        suffix in prop::sample::select(vec!["History", "Super", "Investigator"]),
        (edges, seed, generations) in (worlds(), any::<u64>(), 1..20_u128),
    ) {
        let digits = |set: u16| (0..=mask.count_ones()).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let rule = format!("B{}/S{}{letter}{suffix}", digits(birth & !1), digits(survival)).parse().unwrap();
        let (grid, base) = (soup_under(rule, edges, seed), PlainRule::from_counts(birth & !1, survival, mask, 2));
        let expected = oracle::advance_by(&grid, generations, |cells| {
            let around: Vec<u8> = (0..9).filter(|at| mask >> (8 - at) & 1 == 1).map(|at| cells[at]).collect();
            let lives = |is_on: &dyn Fn(u8) -> bool| base.table[cells.iter().fold(0, |block, &state| 2 * block + usize::from(is_on(state)))];
            match suffix {
                "History" => history(cells[4], lives(&|state| state % 2 == 1), &around),
                "Super" => super_state(cells[4], lives(&|state| state % 2 == 1), &around),
                _ => investigator(cells[4], |on| lives(&|state| on.contains(&state)), &around),
            }
        });
        check_everywhere(&grid, generations, &expected);
    }
}

#[test]
fn marks_over_a_blinking_background_leave_the_live_cells_alone() {
    let plain = soup_under("B017/S1".parse().unwrap(), petri::Edges::PLANE, 1);
    for suffix in ["History", "Super"] {
        let later = advance(&plain.with_rule(format!("B017/S1{suffix}").parse().unwrap()), 21).unwrap();
        assert_eq!(later.with_rule(*plain.rule()), advance(&plain, 21).unwrap());
    }
}

#[test]
fn marks_are_dropped_on_request_and_walls_with_a_warning() {
    let mut options = format::ReadOptions::default();
    options.keep_marks = false;
    let read = |cells: &str, rule| {
        format::read_with(format!("x = 0, y = 0, rule = {rule}\n{cells}!").as_bytes(), &options).unwrap()
    };
    let dropped = Warning::MarkingsDropped("LifeHistory".into());
    assert_eq!(read("ABCDE", "LifeHistory").warnings, std::slice::from_ref(&dropped));
    assert_eq!(read("ABCDE", "LifeHistory").grid, Grid::from_cells([(0, 0), (2, 0), (4, 0)]));
    assert_eq!(read("AFF", "LifeHistory").warnings, [dropped, Warning::WallsDropped]);
    assert_eq!(read("ABT", "LifeInvestigator").grid.state((2, 0)), 20);
}

#[test]
fn a_change_of_rule_keeps_the_live_cells() {
    let states = |grid: Grid| (0..9).map(|x| grid.state((x, 0))).collect::<Vec<_>>();
    let grid = marked("x = 0, y = 0, rule = LifeSuper\nABCFGHJMN!");
    assert_eq!(states(grid.with_rule("LifeHistory".parse().unwrap())), [1, 2, 3, 6, 3, 4, 2, 1, 0]);
    for other in ["B3/S23", "/2/3", "WireWorld", "LifeInvestigator"] {
        assert_eq!(states(grid.with_rule(other.parse().unwrap())), [1, 0, 1, 0, 1, 0, 0, 1, 0]);
    }
    let dying = marked("x = 0, y = 0, rule = /2/9\nABF!");
    assert_eq!(dying.with_rule("LifeHistory".parse().unwrap()).population(), 1);
}

#[test]
fn objects_are_told_by_their_live_cells() {
    let glider = tick(&marked("x = 0, y = 0, rule = LifeHistory\nBC$2DA$3E!"));
    assert_eq!(identify(&glider, 100).unwrap().apgcode.as_deref(), Some("xq4_153"));
    assert_eq!(census(&glider, 100).unwrap().objects[0].name.as_deref(), Some("Glider"));
    let blinker = identify(&marked("x = 0, y = 0, rule = LifeInvestigator\n3A!"), 9).unwrap();
    assert_eq!(blinker.name.as_deref(), Some("Blinker"));
}

#[test]
fn each_family_is_spelt_as_people_post_it() {
    for (given, spelt) in [
        ("b3/s23history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("StateInvestigator", "LifeInvestigator"),
        ("b2o/s2m34h", "B2o/S2m34H"),
        ("B2-mp/S2omp3-oH", "B2o/S23mpH"),
        ("w110", "W110"),
        ("langton's ant", "Langtons-Ant"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2, c2, s7, 4-6, b, nm", "R2,C2,S4-7,B"),
    ] {
        assert_eq!(given.parse::<Rule>().unwrap().to_string(), spelt);
        assert_eq!(spelt.parse::<Rule>(), given.parse());
    }
    for (faulty, cause) in [
        ("W31", "even"),
        ("/2/3History", "two states"),
        ("JvN29", "von Neumann"),
        ("R501,C2,S1,B1", "500"),
        ("R1,C2,S9,B1", "at most 8"),
    ] {
        let message = faulty.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn hexagonal_letters_name_the_arrangements_around_the_ring() {
    let ring = [(-1, -1), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0)];
    let gaps: [(&str, &[usize]); 9] = [
        ("2o", &[0, 1]),
        ("2m", &[0, 2]),
        ("2p", &[0, 3]),
        ("3o", &[0, 1, 2]),
        ("3m", &[0, 1, 3]),
        ("3p", &[0, 2, 4]),
        ("4o", &[0, 1, 2, 3]),
        ("4m", &[0, 1, 2, 4]),
        ("4p", &[0, 1, 3, 4]),
    ];
    for (letter, _) in gaps {
        for ((other, places), turn) in gaps.into_iter().flat_map(|gap| (0..12).map(move |turn| (gap, turn))) {
            let cells = places.iter().map(|place| ring[(turn + place * if turn < 6 { 1 } else { 5 }) % 6]);
            let grid = Grid::from_cells(cells).with_rule(format!("B{letter}/SH").parse().unwrap());
            assert_eq!(tick(&grid).is_alive((0, 0)), letter == other, "{letter} {other} {turn}");
        }
    }
}
