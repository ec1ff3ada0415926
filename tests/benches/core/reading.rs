//! The readers.

use divan::{Bencher, bench, counter::BytesCount};
use petri::Rect;
use petri::format::{self, Format};

use crate::soup;

/// The second side holds ten times the cells of the first.
#[bench(consts = [1295, 4096], args = [Format::Rle, Format::Macrocell], sample_count = 5)]
fn read_a_soup<const SIDE: u64>(bencher: Bencher, format: Format) {
    let mut bytes = Vec::new();
    format::write(&soup(SIDE, "").into(), format, &mut bytes).unwrap();
    bencher.counter(BytesCount::of_slice(&bytes)).bench(|| format::read(&bytes));
}

/// The kinds of input that are told by their look.
#[derive(Clone, Copy, Debug)]
enum Typed {
    Marks,
    Csv,
    Json,
    List,
    Dblife,
    Post,
    Png,
    Pbm,
}

fn typed(kind: Typed, side: u32) -> Vec<u8> {
    let grid = soup(side.into(), "");
    let is_alive = |x: u32, y: u32| grid.is_alive((i64::from(x), i64::from(y)));
    let rows = |marks: [&str; 2], between: &str, after: &str| {
        let row = |y| (0..side).map(|x| marks[usize::from(is_alive(x, y))]).collect::<Vec<_>>().join(between);
        (0..side).map(row).collect::<Vec<_>>().join(after)
    };
    let cells = grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| format!("{},{}\n", cell.x, cell.y));
    match kind {
        Typed::Marks => rows(["-", "#"], "", "\n").into(),
        Typed::Csv => rows(["0", "1"], ",", "\n").into(),
        Typed::Json => format!("[[{}]]", rows(["0", "1"], ",", "],\n[")).into(),
        Typed::List => ["x,y\n".to_owned()].into_iter().chain(cells).collect::<String>().into(),
        Typed::Dblife => rows([".", "O"], "", "\n").replace("...", "3.").into(),
        Typed::Post => {
            ("Say `o` and `b`.\n".repeat((side * side / 16) as usize) + "```\nbo$2bo$3o!\n```").into()
        }
        Typed::Pbm => format!("P1 {side} {side}\n{}", rows(["0", "1"], "", "\n")).into(),
        Typed::Png => {
            let shade = |x, y| image::Luma([if is_alive(x / 2, y / 2) { 0_u8 } else { 255 }]);
            let picture = image::GrayImage::from_fn(2 * side, 2 * side, shade);
            let mut bytes = Vec::new();
            picture.write_to(&mut std::io::Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
            bytes
        }
    }
}

/// The second side holds ten times the cells of the first.
#[bench(
    consts = [500, 1581],
    args = [Typed::Marks, Typed::Csv, Typed::Json, Typed::List, Typed::Dblife, Typed::Post, Typed::Png, Typed::Pbm],
    sample_count = 5,
)]
fn read_typed<const SIDE: u32>(bencher: Bencher, kind: Typed) {
    let bytes = typed(kind, SIDE);
    bencher.counter(BytesCount::of_slice(&bytes)).bench(|| format::read(&bytes).unwrap());
}
