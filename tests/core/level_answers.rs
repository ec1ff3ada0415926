//! Plain, clever and untidy answers to the levels, and the stars that they earn.

use petri::challenge::{Answer, Level, Outcome, judge};

use crate::challenges::level;

const CELL: &str = "#";
const BLOCK: &str = "##/##";
const GLIDER_DOWN_LEFT: &str = ".#./#../###";
const BOAT_TURNING_UP: &str = ".##/#.#/.#.";
const BOAT_TURNING_DOWN: &str = ".#./#.#/.##";
const EATER_OF_FALLING: &str = "##../#.#./..#./..##";
const EATER_OF_RISING: &str = "..##/..#./#.#./##..";
/// A cell on each side of a level wire.
const STOPPER: &str = "#/./#";

/// A picture, whose rows are parted by `/`, with its top left corner at `(x, y)`.
fn at(x: i64, y: i64, picture: &str) -> Answer {
    let mut cells = Answer::new();
    for (row, marks) in (y..).zip(picture.split('/')) {
        let placed = (x..).zip(marks.chars()).filter(|&(_, mark)| mark == '#');
        cells.extend(placed.map(|(column, _)| petri::Point::new(column, row)));
    }
    cells
}

fn together(pieces: &[Answer]) -> Answer {
    pieces.iter().flatten().copied().collect()
}

fn outcome(id: &str, pieces: &[Answer]) -> Outcome {
    judge(level(id), &together(pieces)).unwrap().outcome
}

fn won(score: u32, stars: u8) -> Outcome {
    Outcome::Won { score, stars }
}

#[test]
fn the_tutorial_ends_with_a_long_flight_that_a_stray_cell_does_not_spoil() {
    assert_eq!(outcome("take-off", &[at(4, 5, CELL), at(2, 2, CELL)]), won(2, 2));
    assert_eq!(outcome("take-off", &[at(4, 5, CELL)]), won(1, 3));
    assert!(judge(level("take-off"), &at(4, 5, CELL)).unwrap().generation > 30);
}

#[test]
fn joining_pairs_beats_making_a_block_of_each() {
    let four_blocks = [at(4, 3, "##"), at(4, 7, "##"), at(10, 4, "#/#"), at(15, 5, "#/#")];
    let beehive_and_carrier = [at(3, 5, "#..#"), at(12, 4, "#./../.#")];
    assert_eq!(outcome("pairs", &four_blocks), won(8, 1));
    assert_eq!(outcome("pairs", &beehive_and_carrier), won(4, 3));
}

#[test]
fn one_beehive_between_two_tables_beats_a_block_for_each() {
    assert_eq!(outcome("two-tables", &[at(4, 5, BLOCK), at(8, 6, BLOCK)]), won(8, 2));
    assert_eq!(outcome("two-tables", &[at(5, 5, ".##./#..#/.##.")]), won(6, 3));
}

#[test]
fn a_beacon_made_of_the_corner_beats_a_block_and_a_blinker() {
    assert_eq!(outcome("every-sixth", &[at(23, 7, CELL), at(24, 11, "###")]), won(4, 2));
    assert_eq!(outcome("every-sixth", &[at(24, 8, ".#/##")]), won(3, 3));
}

#[test]
fn one_break_in_the_middle_of_a_fuse_beats_two_elsewhere() {
    assert_eq!(outcome("in-a-hurry", &[at(6, 8, CELL), at(14, 12, CELL)]), won(2, 2));
    assert_eq!(outcome("in-a-hurry", &[at(9, 11, CELL)]), won(1, 3));
}

#[test]
fn a_glider_made_of_a_blinker_beats_a_new_one() {
    assert_eq!(outcome("spare-parts", &[at(15, 10, GLIDER_DOWN_LEFT)]), won(5, 2));
    assert_eq!(outcome("spare-parts", &[at(21, 7, ".#/#.")]), won(2, 3));
}

#[test]
fn letting_two_gliders_cancel_beats_a_block_for_each() {
    assert_eq!(outcome("odd-one-out", &[at(10, 10, BLOCK), at(26, 10, BLOCK), at(10, 21, BLOCK)]), won(3, 1));
    assert_eq!(outcome("odd-one-out", &[at(10, 21, BLOCK)]), won(1, 3));
}

#[test]
fn one_eater_before_the_boat_beats_one_before_each_pond() {
    let one_for_each = [at(46, 27, EATER_OF_RISING), at(47, 47, EATER_OF_FALLING)];
    assert_eq!(outcome("two-ponds", &one_for_each), won(2, 2));
    assert_eq!(outcome("two-ponds", &[at(31, 31, EATER_OF_FALLING)]), won(1, 3));
}

#[test]
fn aiming_at_the_levels_own_boat_beats_making_both_turns() {
    let both_turns = [at(18, 32, BOAT_TURNING_UP), at(29, 11, BOAT_TURNING_DOWN)];
    assert_eq!(outcome("borrow-a-boat", &both_turns), won(2, 2));
    assert_eq!(outcome("borrow-a-boat", &[at(13, 27, BOAT_TURNING_UP)]), won(1, 3));
}

#[test]
fn a_detour_over_spare_wire_beats_the_straight_way() {
    let detour = [at(6, 5, CELL), at(12, 3, CELL), at(16, 4, CELL), at(18, 6, CELL)];
    assert_eq!(outcome("stepping-stones", &[at(6, 6, "#####..######")]), won(11, 1));
    assert_eq!(outcome("stepping-stones", &detour), won(4, 3));
}

#[test]
fn one_stopper_on_the_shared_wire_beats_one_for_each_signal() {
    assert_eq!(outcome("hush", &[at(6, 2, STOPPER), at(6, 8, STOPPER)]), won(4, 2));
    assert_eq!(outcome("hush", &[at(12, 5, STOPPER)]), won(2, 3));
}

#[test]
fn wires_that_join_early_beat_a_wire_for_each_signal() {
    let apart = [at(7, 2, "######../......#./.......#"), at(7, 6, ".......#/......#./######..")];
    let joined = [at(7, 3, "#./.#/../.#/#."), at(9, 5, "######")];
    assert_eq!(outcome("one-or-both", &apart), won(16, 1));
    assert_eq!(outcome("one-or-both", &joined), won(10, 3));
}

#[test]
fn a_gate_at_par_that_leaves_a_block_gets_two_stars() {
    let gate = level("not");
    let crash = at(41, 8, GLIDER_DOWN_LEFT);
    // The block is left only when A is on, and counts whichever case is on the board.
    for case in 0..gate.cases() {
        let verdict = judge(&gate.with_case(case), &crash).unwrap();
        assert_eq!(verdict.outcome, won(gate.par, 2));
        assert!(verdict.leaves_debris);
    }
    assert!(!judge(gate, &gate.solution).unwrap().leaves_debris);
    assert!(!judge(gate, &Answer::new()).unwrap().leaves_debris, "a loss");

    let lenient: Level = gate.to_string().replace("clean = true", "").parse().unwrap();
    let verdict = judge(&lenient, &crash).unwrap();
    assert_eq!(verdict.outcome, won(gate.par, 3));
    assert!(!verdict.leaves_debris);
}

#[test]
fn a_piece_that_stands_untouched_is_not_debris_but_one_that_changed_is() {
    let leaves_debris = |extra: Answer| {
        let verdict = judge(level("spare-parts"), &together(&[at(21, 7, ".#/#."), extra])).unwrap();
        assert!(matches!(verdict.outcome, Outcome::Won { .. }));
        verdict.leaves_debris
    };
    assert!(!leaves_debris(at(9, 9, BLOCK)));
    assert!(!leaves_debris(at(9, 9, "###")), "a blinker");
    assert!(leaves_debris(at(9, 9, "##/#.")), "it grows into a block");
}

#[test]
fn in_wireworld_a_signal_that_circles_for_ever_is_debris() {
    let ring: Level = r#"
        title = "Ring"
        goal = "Reach the end."
        hint = ""
        win = { kind = "reach", target = [7, 1, 1, 1] }
        generations = 20
        budget = 2
        par = 2
        rule = "WireWorld"
        clean = true
        map = """
        .tO=....
        =...=-==
        .=-=....
        """
    "#
    .parse()
    .unwrap();
    let way_out = at(5, 1, CELL);
    let closed_ring = at(2, 2, CELL);
    assert_eq!(judge(&ring, &way_out).unwrap().outcome, won(1, 3));
    assert_eq!(judge(&ring, &(&way_out | &closed_ring)).unwrap().outcome, won(2, 2));
}
