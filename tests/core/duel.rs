//! The duel's rules, and its computer.

use petri::duel::{Duel, DuelEnd, IllegalMove, Move, Position, SIDE, Side, Square, Strength, TURNS};
use petri::{Point, tick};

fn first(position: Position, side: Side) -> [Square; 2] {
    position.squares_of(side).take(2).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_duel_starts_the_same_for_both_sides() {
    for seed in 0..20 {
        let grid = Duel::new(seed).position().grid();
        let last = i64::from(SIDE) - 1;
        assert_eq!(grid.population(), 32);
        assert!(
            grid.cells_in(grid.edges().area())
                .all(|(cell, state)| grid.state(Point::new(last - cell.x, last - cell.y)) == 3 - state)
        );
    }
}

#[test]
fn a_duel_ticks_as_immigration_does_and_ends_by_its_rules() {
    for seed in 0..300 {
        let mut duel = Duel::new(seed);
        let mut random = fastrand::Rng::with_seed(seed);
        while duel.position().ending().is_none() {
            let moved = duel.play(duel.position().random_move(&mut random).unwrap()).unwrap();
            assert!(seed > 20 || tick(&moved.grid()) == duel.position().grid());
        }
        let end = duel.position();
        let [green, orange] = [Side::Green, Side::Orange].map(|side| end.population(side));
        assert!(green.min(orange) == 0 || end.turn() == TURNS);
        let winner = if green > orange { Side::Green } else { Side::Orange };
        assert_eq!(end.ending(), Some(if green == orange { DuelEnd::Draw } else { DuelEnd::Won(winner) }));
        assert_eq!(duel.play(Move::Kill((0, 0).try_into().unwrap())), Err(IllegalMove::GameOver));
    }
}

#[test]
fn a_duel_that_lasts_all_its_turns_goes_to_the_larger_side() {
    // Each side has a block and a tub. A block grows back when a cell of it is killed, and a tub dies.
    let stored = r#"{"seed":0,"start":[[0,0],[1,0],[0,1],[1,1],[1,6],[0,7],[2,7],[1,8]],"moves":[]}"#;
    let block = (0, 0);
    let green_tub = (1, 6);
    let orange_tub = (8, 3);
    for (first, ending) in [
        (block, DuelEnd::Draw),
        (orange_tub, DuelEnd::Won(Side::Green)),
        (green_tub, DuelEnd::Won(Side::Orange)),
    ] {
        let mut duel: Duel = serde_json::from_str(stored).unwrap();
        for square in [first].into_iter().chain([block; TURNS as usize - 1]) {
            assert_eq!(duel.position().ending(), None);
            duel.play(Move::Kill(square.try_into().unwrap())).unwrap();
        }
        assert_eq!(duel.position().ending(), Some(ending));
    }
}

#[test]
fn a_duel_move_kills_any_cell_or_costs_two_of_ones_own() {
    let start = Duel::new(7).position();
    let [a, b] = first(start, Side::Green);
    let [theirs, _] = first(start, Side::Orange);
    let empty = start.empty_squares().next().unwrap();
    let counts = |chosen| {
        start.with_move(chosen).map(|moved| [Side::Green, Side::Orange].map(|side| moved.population(side)))
    };
    assert_eq!(counts(Move::Kill(theirs)), Ok([16, 15]));
    assert_eq!(counts(Move::Kill(a)), Ok([15, 16]));
    assert_eq!(counts(Move::Place(empty, [a, b])), Ok([15, 16]));
    assert_eq!(counts(Move::Kill(empty)), Err(IllegalMove::NothingToKill));
    assert_eq!(counts(Move::Place(theirs, [a, b])), Err(IllegalMove::Occupied));
    for cost in [[a, a], [a, theirs], [a, empty]] {
        assert_eq!(counts(Move::Place(empty, cost)), Err(IllegalMove::NotOwnCells));
    }
    assert_eq!(Square::try_from((i64::from(SIDE), 0)), Err(IllegalMove::OffBoard));
}

#[test]
fn a_seeded_duel_repeats_and_the_stronger_side_wins_it() {
    let play = |strengths: [Strength; 2]| {
        let mut duel = Duel::new(3);
        while let Some(chosen) = duel.choose(strengths[duel.position().mover() as usize]) {
            duel.play(chosen).unwrap();
        }
        duel
    };
    let duel = play([Strength::Easy, Strength::Hard]);
    assert_eq!(duel, play([Strength::Easy, Strength::Hard]));
    assert_eq!(duel.position().ending(), Some(DuelEnd::Won(Side::Orange)));
    assert_eq!(serde_json::from_str::<Duel>(&serde_json::to_string(&duel).unwrap()).unwrap(), duel);
}

#[test]
fn a_moves_effect_is_just_the_difference_from_making_none() {
    let mut random = fastrand::Rng::with_seed(20);
    for seed in 0..50 {
        let start = Position::start(seed);
        let moved = start.with_move(start.random_move(&mut random).unwrap()).unwrap();
        let effect = petri::duel::Effect::new(start, moved);
        for side in [Side::Green, Side::Orange] {
            let mut squares: Vec<_> = start.ticked().squares_of(side).chain(effect.gained(side)).collect();
            squares.retain(|&square| !effect.lost(side).any(|lost| lost == square));
            squares.sort_by_key(|&square| <(i64, i64)>::from(square));
            let mut expected: Vec<_> = moved.ticked().squares_of(side).collect();
            expected.sort_by_key(|&square| <(i64, i64)>::from(square));
            assert_eq!(squares, expected);
            assert_eq!(
                effect.change(side),
                effect.gained(side).count() as i32 - effect.lost(side).count() as i32
            );
        }
    }
}
