//! Foresight's previews, and Find a fit.

use std::num::NonZeroUsize;

use divan::counter::ItemsCount;
use divan::{Bencher, bench};
use petri::foresight::{FitSearch, Forecaster, HORIZON, Overlay, Wanted};
use petri::{Grid, PasteMode, Point, Rect, RunHandle, Soup, Symmetry, advance, library};

use crate::soup;

fn with_a_glider(board: &Grid, corner: Point) -> Grid {
    let glider = library::find("glider").unwrap().grid;
    board.pasted(&glider, glider.bounds().unwrap(), corner, PasteMode::Add)
}

/// A new 64x64 soup each time, from the grid to the layers that are drawn.
#[bench(sample_count = 100, sample_size = 1)]
fn small_scene(bencher: Bencher) {
    let mut forecaster = Forecaster::default();
    let handle = RunHandle::default();
    let mut seeds = 0..;
    let scene = |seed| {
        Grid::default()
            .randomised(Rect::at((0, 0), 64, 64), Soup { percent: 50, symmetry: Symmetry::None, seed })
    };
    bencher.with_inputs(|| scene(seeds.next().unwrap()).unwrap()).bench_local_values(|scene| {
        Overlay::new(&forecaster.forecast(&scene, 1000, &handle).unwrap(), None, None, &handle)
    });
}

/// A glider somewhere else each time, on a 1024x1024 soup whose own future is known, as when the pointer moves.
#[bench(args = ["", "T1024,1024"], sample_count = 50, sample_size = 1)]
fn glider_on_ash(bencher: Bencher, edges: &str) {
    let mut forecaster = Forecaster::default();
    let handle = RunHandle::default();
    let mut random = fastrand::Rng::with_seed(1);
    let ash = advance(&soup(1024, edges), 30_000).unwrap();
    let baseline = forecaster.baseline(&ash, HORIZON, &handle).unwrap();
    bencher.bench_local(|| {
        let changed = with_a_glider(&ash, Point::new(random.i64(0..1000), random.i64(0..1000)));
        Overlay::new(
            &forecaster.forecast(&changed, HORIZON, &handle).unwrap(),
            Some(&baseline),
            None,
            &handle,
        )
    });
}

/// That soup's own future, with no object known yet, as when Foresight is turned on.
#[bench(args = ["", "T1024,1024"], sample_count = 10, sample_size = 1)]
fn ash_alone(bencher: Bencher, edges: &str) {
    let ash = advance(&soup(1024, edges), 30_000).unwrap();
    bencher.bench_local(|| {
        Forecaster::default().baseline(&ash, HORIZON, &RunHandle::default()).map(|forecast| forecast.end)
    });
}

/// A glider anywhere within ten cells of a still life, on one thread.
#[bench(args = ["block", "beehive", "boat", "loaf", "eater 1"], sample_count = 3, sample_size = 1)]
fn find_a_fit(bencher: Bencher, name: &str) {
    let board = library::find(name).unwrap().grid;
    let glider = library::find("glider").unwrap().grid;
    let search =
        || FitSearch::new(&board, &glider, board.bounds().unwrap().grown(10), Wanted::Vanishes).unwrap();
    bencher
        .counter(ItemsCount::new(search().placements()))
        .bench_local(|| search().run(NonZeroUsize::MIN, &RunHandle::default(), drop));
}
