//! The solver, on words from the Text tool.

use divan::{Bencher, bench};
use petri::lettering::{LetterSize, lettering};
use petri::solver::{Answer, Budget, Goal, Problem, Question};

const WORDS: [&str; 15] = [
    "Petri", "HELLO", "Alice", "MARIA", "James", "world", "Chloe", "Oscar", "QUICK", "happy", "Emily",
    "BRAVO", "Lucas", "mummy", "Games",
];

#[bench(args = [LetterSize::Small, LetterSize::Medium, LetterSize::Large], sample_count = 15, sample_size = 1)]
fn word_two_back(bencher: Bencher, size: LetterSize) {
    go_back(bencher, size, 2);
}

#[bench(sample_count = 15, sample_size = 1)]
fn small_word_three_back(bencher: Bencher) {
    go_back(bencher, LetterSize::Small, 3);
}

/// Each word once, as Find a parent does it.
fn go_back(bencher: Bencher, size: LetterSize, generations: u64) {
    let mut words = WORDS.iter().cycle();
    bencher.with_inputs(|| lettering(words.next().unwrap(), size).unwrap()).bench_local_values(|word| {
        let question = Question::new(word, Goal::Parent { generations, margin: None });
        let answer = Problem::new(question).unwrap().solve(Budget::default(), |_| true).unwrap();
        assert!(matches!(answer, Answer::Found { .. }));
    });
}
