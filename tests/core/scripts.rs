//! The parts of a LifeViewer script that move or add cells.

use petri::Grid;
use petri::format::{self, Format, Pattern};

use crate::formats::written;

fn read(script: &str, rest: &str) -> Pattern {
    format::read(format!("#C [[ {script} ]]\n{rest}").as_bytes()).unwrap()
}

#[test]
fn a_paste_adds_its_cells_once() {
    let pattern = read("ZOOM 4 RLE pair 2o! PASTE pair 5 1 PASTE o! 0 9", "x = 1, y = 1\no!");
    assert_eq!(pattern.grid, Grid::from_cells([(0, 0), (5, 1), (6, 1), (0, 9)]));
    assert_eq!(pattern.info.comments, ["[[ ZOOM 4 ]]"]);
    assert_eq!(format::read(&written(&pattern, Format::Rle)).unwrap(), pattern);
}

#[test]
fn a_paste_is_turned_and_follows_its_mode() {
    for (script, cells) in [
        ("PASTEMODE XOR PASTE 2o! 0 0", vec![(1, 0)]),
        ("PASTE 2o! 5 5 RCW", vec![(0, 0), (5, 5), (5, 6)]),
        ("PASTE 2o! 5 5 RCCW", vec![(0, 0), (5, 5), (5, 4)]),
        ("PASTE 2o$o! 5 5 FLIPX", vec![(0, 0), (5, 5), (4, 5), (5, 6)]),
        ("PASTE 3o$o! 5 5 SWAPXY", vec![(0, 0), (5, 5), (5, 6), (5, 7), (6, 5)]),
        ("RLE blinker 3o! PASTE blinker[1] 5 5", vec![(0, 0), (6, 4), (6, 5), (6, 6)]),
    ] {
        assert_eq!(read(script, "x = 1, y = 1\no!").grid, Grid::from_cells(cells), "{script}");
    }
}

#[test]
fn later_and_random_cells_are_refused_by_name() {
    for (script, name) in [("PASTET 30 PASTE o! 5 5", "PASTET"), ("ZOOM 4 RANDOMIZE", "RANDOMIZE")] {
        let outcome = format::read(format!("#C [[ {script} ]]\nx = 1, y = 1\no!").as_bytes());
        assert!(outcome.unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_label_counts_from_the_top_left_or_by_the_position() {
    // Each of these labels is on the first live cell.
    for (script, rest) in [
        ("LABEL 2 3 8 \"Here\"", "x = 5, y = 4\n3$2b3o!"),
        ("LABEL 12 23 8 \"Here\"", "#CXRLE Pos=10,20\nx = 5, y = 4\n3$2b3o!"),
        ("LABEL 2 3 8 \"Here\"", "x = 5, y = 4, rule = B3/S23:T30,20\n3$2b3o!"),
    ] {
        let pattern = read(script, rest);
        let text = String::from_utf8(written(&pattern, Format::Rle)).unwrap();
        let position = text.split("Pos=").nth(1).unwrap().split_whitespace().next().unwrap();
        assert!(text.contains(&format!("LABEL {} 8", position.replace(',', " "))), "{text}");
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(format::read(&written(&pattern, format)).unwrap().info, pattern.info);
        }
    }
}
