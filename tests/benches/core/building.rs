//! Snapping, and finding a pattern everywhere.

use std::sync::{Arc, LazyLock};
use std::task::Poll;
use std::time::{Duration, Instant};

use divan::{Bencher, bench};
use petri::building::{Aim, Held, Likeness, Matcher, PartSet, Snapper, shelf};
use petri::{Grid, Point, Rect, Rule, RunHandle, advance, library};

use crate::soup;

/// The time that the game gives to trials in one frame.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(3);

/// A settled soup of over 100,000 cells, with a clearing along which a Simkin gun fires.
fn busy_board() -> Grid {
    let ash = advance(&soup(2048, "T2048,2048"), 30_000).unwrap().with_generation(0);
    let mut board =
        (0..30).fold(ash, |board, step| board.erased(Rect::at((985 - 10 * step, 975 - 10 * step), 70, 70)));
    // What was cut at the clearing's rim settles again.
    board = advance(&board, 5000).unwrap();
    board =
        (0..30).fold(board, |board, step| board.erased(Rect::at((995 - 10 * step, 990 - 10 * step), 50, 45)));
    let gun = advance(&library::find("Simkin glider gun").unwrap().grid, 960).unwrap();
    board.set_cells(gun.translated(1000, 1000).cells_in(Rect::EVERYTHING));
    assert!(board.population() > 100_000);
    board
}

/// Each sample is one frame, in which the pointer moves three cells along the stream, unless it still awaits its snap.
#[bench(args = ["Eater 1", "Snark", "Period-8 bouncer", "Glider duplicator"], sample_count = 300, sample_size = 1)]
fn snapping_among_100_000_cells(bencher: Bencher, name: &str) {
    let part = shelf().iter().find(|part| part.name.as_deref() == Some(name)).unwrap();
    let parts = Arc::new(PartSet::new(Rule::LIFE, shelf().to_vec()));
    let mut snapper = Snapper::new(&busy_board(), parts, Held::Part(Arc::clone(part)));
    let mut is_answered = true;
    let mut unanswered = 0;
    let mut step = 0;
    let mut steps = (0..60).chain((0..60).rev()).cycle();
    bencher.bench_local(|| {
        if is_answered {
            step = 3 * steps.next().unwrap();
        }
        let aim = Aim { pointer: Point::new(985 - step, 975 - step), reach: 6.0, way: 0, insists: false };
        let snap = snapper.snap(aim, Some(Instant::now() + TIME_FOR_TRIALS));
        assert_ne!(snap, Poll::Ready(None));
        is_answered = snap.is_ready();
        unanswered += u32::from(!is_answered);
    });
    eprintln!("{unanswered} frames had no answer yet");
}

#[bench(args = ["Block", "Glider", "Pulsar"], sample_count = 5)]
fn finding_in_a_settled_4096_soup(bencher: Bencher, name: &str) {
    static ASH: LazyLock<Grid> = LazyLock::new(|| advance(&soup(4096, "P0,0"), 30_000).unwrap());
    let ash = &*ASH;
    let pattern = library::find(name).unwrap().grid;
    let handle = RunHandle::default();
    bencher.bench(|| {
        let matcher = Matcher::new(&pattern, Rule::LIFE, Likeness::default(), &handle).unwrap();
        matcher.find(ash, None, &handle).unwrap().len()
    });
}
