//! Grids, lists and posts as people type them, and what must not be taken for one.

use std::io::Write;

use petri::format::{self, Format, Pattern, ReadError, ReadOptions, Warning};
use petri::{Grid, Rect};
use proptest::prelude::*;

use crate::strategies::seeded;

/// The cells, moved to the origin.
pub fn shape(grid: &Grid) -> Vec<(i64, i64)> {
    let corner = grid.bounds().map(Rect::min).unwrap_or_default();
    grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| (cell.x - corner.x, cell.y - corner.y)).collect()
}

pub fn read_with_alive(bytes: &[u8], alive: &str) -> Result<Pattern, ReadError> {
    let mut options = ReadOptions::default();
    options.alive = Some(alive.into());
    format::read_with(bytes, &options)
}

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const CONVENTIONAL: [[&str; 2]; 12] = [
    [".", "#"],
    ["-", "X"],
    ["_", "o"],
    ["0", "1"],
    ["□", "■"],
    ["⬜", "⬛\u{fe0f}"],
    [".", "*"],
    ["·", "●"],
    ["-", "#"],
    ["0", "X"],
    ["⬜", "🟩"],
    [".", "O"],
];
const DOUBTFUL: [[&str; 2]; 8] =
    [["X", "O"], ["o", "*"], ["#", "@"], ["-", "."], ["A", "B"], ["1", "2"], ["🌑", "🌕"], [".", "0"]];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_two_marks_give_the_same_cells(
        rows in (3..12_usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 3..12)),
        pair in 0..CONVENTIONAL.len() + DOUBTFUL.len(),
        separator in prop::sample::select(vec!["", " ", ",", ", ", ";", "\t", "|"]),
        around in prop::sample::select(vec![
            "{}", "{size}\n{}", "\n\n{}\n\n", "Here is my board:\n{}What does it do?", "Use `#` or `.`\n```\n{}```\nThanks!",
            "[code]{}[/code]", "! A comment\n{}", "Generation 0\n\n{}\nDone.",
        ]),
        newline in prop::sample::select(vec!["\n", "\r\n"]),
    ) {
        prop_assume!(rows.iter().any(|row| *row != rows[0]));
        let marks = CONVENTIONAL.iter().chain(&DOUBTFUL).nth(pair).unwrap();
        let line = |row: &Vec<bool>| row.iter().map(|&alive| marks[usize::from(alive)]).collect::<Vec<_>>().join(separator) + "\n";
        let size = format!("{} {}", rows.len(), rows[0].len());
        let text = around.replace("{size}", &size).replace("{}", &rows.iter().map(line).collect::<String>()).replace('\n', newline);
        let cells = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).filter(|cell| *cell.1).map(move |(x, _)| (x, y)));
        let expected = shape(&Grid::from_cells(cells));
        let read = format::read(text.as_bytes());
        let pattern = if pair < CONVENTIONAL.len() {
            read
        } else {
            let message = read.expect_err(&text).to_string();
            prop_assert!(marks.iter().all(|mark| message.contains(&format!(" {mark}"))) && message.contains("--alive"), "{}: {}", text, message);
            read_with_alive(text.as_bytes(), marks[1])
        };
        prop_assert_eq!(pattern.map(|pattern| shape(&pattern.grid)).map_err(|error| error.to_string()), Ok(expected), "{}", text);
    }

    #[test]
    fn no_mixture_of_scraps_panics(scraps in prop::collection::vec(prop::sample::select(vec![
        "\n", "\n", "\n", ".", "O", "#", "0", "1", " ", "\t", ",", "\"", "[", "]", "{", "}", "`", "```", "~~~", "[code]", "[/code]", "<pre>", "!",
        "x = 1, y = 1", "$", "■", "…", "3", "99999999999999999999", "-", "x,y", "#R", "#r", "#I ", "#E", "2k@!", "P1 ", "P4 ", ">", "(", ")", "xs4_33",
    ]), 0..30)) {
        let text = scraps.concat();
        for read in [format::read(text.as_bytes()), read_with_alive(text.as_bytes(), "#")] {
            prop_assert!(read.err().is_none_or(|error| !error.to_string().is_empty()));
        }
    }
}

#[test]
fn other_ways_to_write_a_glider_open() {
    for text in [
        "\t1\t\n\t\t1\n1\t1\t1\n",
        ",x,\n,,x\nx,x,x\n,,\n",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0,1,0\n  \n0,0,1\n1,1,1",
        "-#-\n\n--#\n\n###\n",
        ",0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,\n",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "[[0.0,1.0,0.0],[0.0,0.0,1.0],[1.0,1.0,1.0]]",
        "\"x\",\"y\"\n\"1\",\"0\"\n\"2\",\"1\"\n0,2\n1,2\n2,2",
        "a,b,c\n0,1,0\n0,0,1\n1,1,1",
        "FALSE;TRUE;FALSE\nFALSE;FALSE;TRUE\nTRUE;TRUE;TRUE",
        " #\n  #\n###",
        ".#\n..#\n###",
        "bob\nbbo\nooo",
        "3\n3\n010\n001\n111",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "{\"width\": 3, \"rows\": [\".#.\", \"..#\", \"###\"]}",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False, True, False], [False, False, True], [True, True, True]]",
        "P1\n# glider\n3 3\n01000\n1111",
        "5\n1 0\n2 1\n0 2\n1 2\n2 2",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        "! Glider\n1k1h@!\n.O\n2.O\n3O",
        "#R 10 20\n1 0\n2 1\n#R 11 22\n-1 0\n0 0\n1 0",
        "#MCell 4\n#GAME Life\n#RULE 23/3\n#L .C$..A$3B",
        "Here `o` is alive.\n\nbo$2bo$3o!",
        "BOO!\nbo$2bo$3o!",
        "Size:\n```\n20 20\n```\nCells:\n```\n.O.\n..O\nOOO\n```",
        "Look:\n.O.\n..O\nOOO\n\nxoxo\nMum",
        "* * *\n\n.O.\n..O\nOOO\n",
        "####\n.O.\n..O\nOOO\n",
        "x = 3, y = 3, rule = B3/S23 (Conway's Life)\nbo$2bo$3o!",
    ] {
        let pattern = format::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in {text:?}"));
        assert_eq!(shape(&pattern.grid), GLIDER, "{text:?}");
    }
    assert_eq!(shape(&format::read(b"P4 3 3\n\x40\x20\xe0").unwrap().grid), GLIDER);
    assert_eq!(shape(&read_with_alive(b"O.O\nOO.\n...", ".").unwrap().grid), GLIDER);
}

#[test]
fn what_was_inferred_is_said() {
    let said = |text: &str| {
        format::read(text.as_bytes()).unwrap().warnings.iter().map(Warning::to_string).collect::<Vec<_>>()
    };
    assert_eq!(said(".##..\n#...#\n####.\n#...#"), ["read as a 5 by 4 grid with # alive"]);
    assert_eq!(said("1 1\n1 1"), ["read as a list of 2 cells, x before y; --alive 1 reads it as a grid"]);
    assert_eq!(read_with_alive(b"1 1\n1 1", "1").unwrap().grid.bounds(), Some(Rect::at((0, 0), 2, 2)));
    assert_eq!(said("y,x\n0,1\n5,2"), ["read as a list of 2 cells, y before x"]);
    for (post, line) in [
        ("```\nx = 1, y = 1\no!\n```\n```\nx = 2, y = 1\n2o!\n```", 6),
        ("First:\n.O\nO.\nThen:\nO.\n.O", 4),
        ("010\n001\n111\n\n000\n101\n011", 5),
        ("xs4_33\nxp2_7", 2),
    ] {
        assert_eq!(said(post).last(), Some(&Warning::MorePatterns(line).to_string()), "{post}");
    }
}

#[test]
fn prose_code_and_other_numbers_are_refused() {
    for (text, cause) in [
        ("Here `o` is alive and `b` is dead.", "no pattern"),
        ("Hello\nboo\nBOO!\nGoodbye", "no pattern"),
        ("Title\n-----\n\n# Heading\n## More\ntext", "no pattern"),
        ("int grid[3][3] = {\n0,1,0,\n0,0,1,\n1,1,1,\n};", "no pattern"),
        ("grid = [\n[0,1,0],\n[0,0,1],\n[1,1,1],\n]", "no pattern"),
        ("year,sales\n2020,5\n2021,7\n2022,9", "no pattern"),
        ("1,2,3\n4,5,6\n7,8,9", "no pattern"),
        ("[[1,2,3],[4,5,6]]", "no pattern"),
        ("0,1,0\n0,2,1\n1,1,1\n0,0,1", "third mark"),
        ("0,1,0\n0,0,1\n1,1,1\n0,2,1", "line 4"),
        ("..#.\n.#?.\n###.\n....", "line 2"),
        ("4\n1 0\n2 1\n0 2", "said to have 4 cells"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1"),
        ("x,y\n1,0\n#DIV/0!,1\n2,2", "line 3"),
        (".O.\n..O\nOOO  <- row 3", "line 3: this row has other text"),
        (".#.\n..#\n###  <- row 3", "line 3: this row has other text"),
        ("0,1,0\n0,0,1\n1,1,2", "line 3"),
        ("Thanks\n...\nxoxo", "no pattern"),
        ("P1 3 3 0101", "3 by 3"),
        ("#B part\n#P\n**\n#E\n#I :part 0 0", "Xlife"),
        ("#I glider.l 5 5", "Xlife"),
        ("x = 1, y = 1, rule = HighLife (B3/S23)\no!", "differ"),
    ] {
        let message = format::read(text.as_bytes()).expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn rules_are_found_however_they_are_written() {
    for (text, rule) in [
        ("#rB36/S23\nx = 1, y = 1\no!", "B36/S23"),
        ("#really nice\nx = 1, y = 1\no!", "B3/S23"),
        ("rule B36/S23\n.#.\n..#\n###", "B36/S23"),
        ("#Life 1.05\n#R23/36\n*", "B36/S23"),
        ("!Rule: My own (B36/S23:T9,9)\nO", "B36/S23:T9,9"),
        ("x = 1, y = 1, rule = B2S345C5\no!", "345/2/5"),
        ("x = 1, y = 1, rule = b2s345c4\no!", "345/2/4"),
        ("x = 1, y = 1, rule = b3s2c3\no!", "B3/S2c3"),
        ("x = 1, y = 1, rule = LeapLife\no!", "B2n3/S23-q"),
    ] {
        assert_eq!(format::read(text.as_bytes()).unwrap().grid.rule_string(), rule, "{text}");
    }
    assert_eq!(format::read(b"[M2]\n#G10\n**$**$\n4 1 0 0 0").unwrap().grid.generation(), 10);
    let on_odd_board = format::read(b"#MCell 4\n#BOARD 11x11\n#L 4A$A").unwrap().grid;
    assert_eq!(on_odd_board.bounds(), Some(Rect::at((4, 5), 4, 2)));
}

#[test]
fn gzip_may_be_padded_and_rle_too_wide_for_golly_is_a_warning() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(b"bo$2bo$3o!").unwrap();
    assert_eq!(shape(&format::read(&[packer.finish().unwrap(), vec![0; 99]].concat()).unwrap().grid), GLIDER);
    for (x, warnings) in [(1_000_000_000, vec![]), (1_000_000_001, vec![Warning::TooWideForGolly])] {
        assert_eq!(
            format::write(&Grid::from_cells([(x, 0)]).into(), Format::Rle, std::io::sink()).unwrap(),
            warnings
        );
    }
}
