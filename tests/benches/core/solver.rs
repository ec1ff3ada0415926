//! The solver, on words from the Text tool.

use divan::{Bencher, bench};
use petri::lettering::{LetterSize, lettering};
use petri::solver::{Answer, Budget, Goal, Problem, Question};

const WORDS: [&str; 15] = [
    "Petri", "HELLO", "Alice", "MARIA", "James", "world", "Zoe 7", "Oscar", "QUICK", "happy", "Emily",
    "BRAVO", "Lucas", "mummy", "Games",
];

/// Each word once, as Find a parent goes back two generations.
#[bench(args = [LetterSize::Small, LetterSize::Medium, LetterSize::Large], sample_count = 15, sample_size = 1)]
fn word_two_back(bencher: Bencher, size: LetterSize) {
    let mut words = WORDS.iter().cycle();
    bencher.with_inputs(|| lettering(words.next().unwrap(), size).unwrap()).bench_local_values(|word| {
        let question = Question::new(word, Goal::Parent { generations: 2, margin: None });
        let answer = Problem::new(question).unwrap().solve(Budget::default(), |_| true).unwrap();
        assert!(matches!(answer, Answer::Found { .. }));
    });
}
