//! Making a day's puzzle, and the duel's computer.

use divan::{Bencher, bench};
use petri::backwards::Puzzle;
use petri::duel::{Duel, DuelEnd, Side, Strength};
use rayon::prelude::*;

#[bench(sample_count = 1000, sample_size = 1)]
fn daily_puzzle(bencher: Bencher) {
    let mut days = 20_454..;
    bencher.bench_local(|| days.next().map(Puzzle::daily));
}

#[bench(sample_count = 200, sample_size = 1)]
fn duel_start(bencher: Bencher) {
    let mut seeds = 0..;
    bencher.bench_local(|| seeds.next().map(Duel::new));
}

#[bench(sample_count = 50, sample_size = 1)]
fn duel_hard_move(bencher: Bencher) {
    let mut duels = (0..).map(Duel::new);
    bencher.with_inputs(|| duels.next()).bench_local_values(|duel| duel?.choose(Strength::Hard));
}

/// Green's score, in which a draw counts half. No strength means random moves.
fn play(players: [Option<Strength>; 2], seed: u64) -> f64 {
    let mut duel = Duel::new(seed);
    let mut random = fastrand::Rng::with_seed(!seed);
    loop {
        let position = duel.position();
        let chosen = match (position.ending(), players[position.mover() as usize]) {
            (Some(DuelEnd::Draw), _) => return 0.5,
            (Some(DuelEnd::Won(side)), _) => return f64::from(side == Side::Green),
            (None, Some(strength)) => duel.choose(strength),
            (None, None) => position.random_move(&mut random),
        };
        duel.play(chosen.unwrap()).unwrap();
    }
}

/// Prints the scores of a thousand seeded games, since in a hundred chance moves a share by five points. Players that
/// differ take turns to move first.
#[bench(sample_count = 1, sample_size = 1)]
fn duel_matches() {
    let [easy, medium, hard] = [Strength::Easy, Strength::Medium, Strength::Hard].map(Some);
    for (a, b) in [(easy, None), (medium, easy), (hard, medium), (easy, easy), (medium, medium), (hard, hard)]
    {
        let game = |seed: u64| {
            if a == b || seed.is_multiple_of(2) { play([a, b], seed) } else { 1.0 - play([b, a], seed) }
        };
        println!("{a:?} against {b:?}: {} of 1000", (0..1000).into_par_iter().map(game).sum::<f64>());
    }
}
