//! What each format holds, writing and reading back, and saving safely.

use std::fs;

use petri::format::{self, Format, Info, Pattern, ReadOptions, Warning};
use petri::{Edges, Grid, Point, Rect, Rule};
use proptest::prelude::*;

use crate::oracle::cells;
use crate::strategies::{grids, rle, seeded};

const FORMATS: [Format; 4] = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106];

pub fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(pattern, format, &mut bytes).unwrap();
    bytes
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let words = || "([!-~é][ -~]{0,20}[!-~])|x = 3, y = 3|\\[code\\]3o!|Name: other|XRLE Pos=1,1|R B2/S";
    let info = (prop::option::of(words()), prop::option::of(words()), prop::collection::vec(words(), 0..3));
    (grids(), any::<u128>(), any::<i32>(), info).prop_map(
        |(grid, generation, shift, (name, author, comments))| {
            let mut info = Info::default();
            info.name = name;
            info.author = author;
            info.comments = comments;
            let shift = if grid.edges() == Edges::PLANE { i64::from(shift) << 20 } else { 0 };
            Pattern::new(grid.translated(shift, -shift).with_generation(generation), info)
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rle_and_macrocell_keep_everything(pattern in patterns()) {
        for format in [Format::Rle, Format::Macrocell] {
            prop_assert_eq!(&format::read(&written(&pattern, format)).unwrap(), &pattern);
        }
    }

    #[test]
    fn plaintext_keeps_the_shape_and_the_words(pattern in patterns()) {
        let grid = pattern.grid.with_rule(Rule::LIFE).with_edges(Edges::PLANE).with_generation(0);
        let grid = grid.cropped(Rect::at(grid.bounds().map_or(Point::default(), Rect::min), 200, 200));
        let corner = grid.bounds().map_or(Point::default(), Rect::min);
        let plain = Pattern::new(grid.translated(-corner.x, -corner.y), pattern.info);
        prop_assert_eq!(format::read(&written(&plain, Format::Plaintext)).unwrap(), plain);
    }

    #[test]
    fn life_106_keeps_the_cells_in_place(pattern in patterns()) {
        let plain = Pattern::from(pattern.grid.with_rule(Rule::LIFE).with_edges(Edges::PLANE).with_generation(0));
        prop_assert_eq!(format::read(&written(&plain, Format::Life106)).unwrap(), plain);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Whatever is read from a damaged file is a sound pattern, and any fault has a message.
    #[test]
    fn mutated_and_truncated_files_never_panic(pattern in patterns(), kind in 0..FORMATS.len() + 3, seed: u64) {
        let small = Pattern::new(pattern.grid.cropped(Rect::at((0, 0), 9, 9)), pattern.info);
        let others = ["#MCell 4\n#RULE 2/2/30\n#BOARD 9x9\n#L 2.aA$3B", "#Life 1.05\n#R 23/3\n#P -1 2\n.*\n**", "xp15_4r4zy14r4"];
        let mut bytes = FORMATS.get(kind).map_or_else(|| others[kind - FORMATS.len()].into(), |&format| written(&small, format));
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..=bytes.len());
            let insertions = ["\n", "é", "$", "-", "#", "`", "9999999999999999999", "4611686018427387904", " ", "p", "\0", ":"];
            match random.u8(..4) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, random.u8(..)),
                _ => {
                    bytes.splice(at..at, random.choice(insertions).unwrap().bytes());
                }
            }
        }
        match format::read(&bytes) {
            Ok(read) => prop_assert_eq!(format::read(&written(&read, Format::Rle)).unwrap().grid, read.grid),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn patterns_are_placed_on_boards_as_golly_places_them() {
    let placements = [
        ("x = 2, y = 2, rule = B3/S23:P10,11\n2o$2o!", (4, 4)),
        ("x = 0, y = 0, rule = B3/S23:P10,11\n2o$2o!", (0, 0)),
        ("x = 99, y = 2, rule = B3/S23:P10,11\n2o$2o!", (0, 0)),
        ("#CXRLE Pos=-5,-4\nx = 2, y = 2, rule = B3/S23:T10,11\n2o$2o!", (0, 1)),
        ("x = 2, y = 2, rule = B3/S23:T0,10\n2o$2o!", (-1, 4)),
        ("#MCell 4.20\n#BOARD 10x10\n#WRAP 1\n#L 3$3.AA$3.AA", (4, 4)),
        ("#Life 1.05\n#P 3 -2\n**\n#P\n", (3, -2)),
    ];
    for (text, corner) in placements {
        assert_eq!(rle(text).bounds().unwrap().min(), corner.into(), "{text}");
    }
}

#[test]
fn mcell_has_its_board_rule_and_states() {
    let grid = rle("#MCell 4.20\n#GAME Generations\n#RULE 2/23/30\n#BOARD 20x9\n#WRAP 0\n#L AB\n#L a\n#L C");
    assert_eq!(grid.rule_string(), "2/23/30:P20,9");
    assert_eq!(cells(&grid).into_values().collect::<Vec<_>>(), [1, 2, 27]);
}

#[test]
fn marker_rules_keep_their_marks() {
    for (name, rule) in [("LifeHistory", "LifeHistory:T31,20"), ("lifesuper", "LifeSuper:T31,20")] {
        let read = format::read(format!("x = 0, y = 0, rule = {name}:T31,20\nABCDE!").as_bytes()).unwrap();
        assert_eq!((read.grid.rule_string().as_str(), read.grid.population()), (rule, 5));
        assert_eq!(read.warnings, []);
    }
}

#[test]
fn a_rule_of_the_callers_opens_a_file_whose_own_is_unsupported() {
    let mut options = ReadOptions::default();
    options.world = Some((Rule::LIFE, "T8,8".parse().unwrap()));
    let read = format::read_with(b"x = 3, y = 1, rule = Unheard\n3A!", &options).unwrap();
    assert_eq!(read.grid.bounds(), Some(Rect::at((3, 4), 3, 1)));
}

#[test]
fn a_format_warns_of_what_it_loses() {
    let pattern =
        format::read(b"#CXRLE Pos=1,1 Gen=5\n#N Name\nx = 2, y = 1, rule = /2/3:T9,9\nAB!").unwrap();
    let losses = |format| format::write(&pattern, format, Vec::new()).unwrap();
    let both = ["the rule", "dying cells", "the board", "the generation"].map(Warning::NotKept);
    assert_eq!(losses(Format::Rle), []);
    assert_eq!(losses(Format::Plaintext), [&both[..], &[Warning::NotKept("the position")]].concat());
    assert_eq!(
        losses(Format::Life106),
        [&both[..], &[Warning::NotKept("the name, author and comments")]].concat()
    );
}

#[test]
fn a_line_break_in_a_name_or_comment_cannot_become_cells() {
    for line_break in ["\n", "\r", "\r\n", "\u{85}", "\u{2028}", "\0"] {
        let mut pattern = Pattern::from(Grid::from_cells([(0, 0)]));
        let attack = ["a", "x = 9, y = 9", "9o!", "OOO", "5 5"].join(line_break);
        pattern.info.name = Some(attack.clone());
        pattern.info.author = Some(attack.clone());
        pattern.info.comments.push(attack);
        for format in FORMATS {
            assert_eq!(
                format::read(&written(&pattern, format)).unwrap().grid,
                pattern.grid,
                "{format:?} {line_break:?}"
            );
        }
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.cells");
    fs::write(&path, "old").unwrap();
    let too_wide = Pattern::from(Grid::from_cells([(0, 0), (1 << 20, 1 << 20)]));
    assert!(format::save(&too_wide, Format::Plaintext, &path).unwrap_err().to_string().contains("limit"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
