//! The census.

use divan::{Bencher, bench};
use petri::analysis::census;
use petri::{advance, library};

use crate::soup;

#[bench(sample_count = 20)]
fn census_of_the_acorn(bencher: Bencher) {
    let acorn = library::find("acorn").unwrap().grid;
    bencher.bench(|| census(&acorn, 100_000).unwrap().settles_at.unwrap());
}

#[bench(args = ["P0,0", "T1024,1024"], sample_count = 10)]
fn census_of_a_settled_1024_soup(bencher: Bencher, edges: &str) {
    let ash = advance(&soup(1024, edges), 100_000).unwrap();
    bencher.bench(|| census(&ash, 100_000).unwrap().settles_at.unwrap());
}
