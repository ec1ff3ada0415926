//! `tick` and `advance`.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use divan::{Bencher, bench, counter::ItemsCount};
use petri::{Engine, Runner, advance, library, tick};

use crate::soup;

#[bench(args = [40, 256, 4096], max_time = 2)]
fn tick_a_soup(bencher: Bencher, side: u64) {
    let grid = soup(side, "");
    bencher.counter(ItemsCount::new(side * side)).bench(|| tick(&grid));
}

/// The items are cell updates. The board has 2 MiB of cells at one bit each.
#[bench(args = [1, 2], sample_count = 5)]
fn advance_a_4096_torus_by_512_on_threads(bencher: Bencher, threads: usize) {
    let grid = soup(4096, "T4096,4096");
    let runner = || Runner::new().with_threads(NonZeroUsize::new(threads).unwrap());
    bencher.counter(ItemsCount::new(4096 * 4096 * 512_u64)).bench(|| runner().advance(&grid, 512));
}

#[bench(sample_count = 10)]
fn advance_the_demo_by_a_trillion(bencher: Bencher) {
    let demo = library::demo().grid;
    bencher.bench(|| advance(&demo, 10_u128.pow(12)));
}

#[bench(sample_count = 10)]
fn advance_a_256_soup_by_a_trillion(bencher: Bencher) {
    let grid = soup(256, "");
    bencher.bench(|| advance(&grid, 10_u128.pow(12)));
}

/// From the call to `cancel` until the runner has returned its last good grid.
#[bench(sample_count = 5, sample_size = 1)]
fn cancel_a_long_hashlife_step(bencher: Bencher) {
    let under_way = || {
        let mut runner = Runner::new().with_engine(Engine::HashLife);
        let grid = soup(4096, "");
        let handle = runner.handle();
        let run = thread::spawn(move || (runner.advance(&grid, 1 << 40).unwrap_err(), runner));
        thread::sleep(Duration::from_millis(700));
        (handle, run)
    };
    bencher.with_inputs(under_way).bench_local_values(|(handle, run)| {
        handle.cancel();
        run.join().unwrap()
    });
}
