//! The readers.

use divan::{Bencher, bench, counter::BytesCount};
use petri::format::{self, Format};

use crate::soup;

/// The second side holds ten times the cells of the first.
#[bench(consts = [1295, 4096], args = [Format::Rle, Format::Macrocell], sample_count = 5)]
fn read_a_soup<const SIDE: u64>(bencher: Bencher, format: Format) {
    let mut bytes = Vec::new();
    format::write(&soup(SIDE, "").into(), format, &mut bytes).unwrap();
    bencher.counter(BytesCount::of_slice(&bytes)).bench(|| format::read(&bytes));
}
