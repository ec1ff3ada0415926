//! Rules, lists and tables as people post them are followed, or refused.

use petri::format::{self, Format, ReadError, ReadOptions};
use petri::{Grid, Limit, Rule, library};

use crate::typed_grids::shape;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn grid(text: &str) -> Grid {
    format::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}")).grid
}

fn refusal(text: &str) -> String {
    format::read(text.as_bytes()).expect_err(text).to_string()
}

#[test]
fn a_name_is_known_whole_or_refused() {
    for name in ["Replicator 2", "Conway--", "Life 2000", "HighLife+", "Seeds 3"] {
        assert!(name.parse::<Rule>().is_err(), "{name}");
        refusal(&format!("x = 3, y = 1, rule = {name}\n3o!"));
    }
    assert_eq!(grid("x = 1, y = 1, rule = Bugs\no!").rule_string(), "B3567/S15678");
    for (rule, family) in [("B3/S23/D", "deficient"), ("B45/S34L", "triangular")] {
        assert!(refusal(&format!("x = 1, y = 1, rule = {rule}\no!")).contains(family), "{rule}");
    }
}

#[test]
fn a_rule_is_followed_wherever_it_is_stated() {
    for text in [
        "rule = B36/S23\nbo$2bo$3o!",
        "B36/S23\nbo$2bo$3o!",
        "Rule: HighLife\n.O.\n..O\nOOO",
        "My glider\nrule: B36/S23\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        r#"{"rule": "B36/S23", "cells": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#,
        "x = 3, y = 3, h = 0, v = 0, rule = B36/S23\nbo$2bo$3o!",
    ] {
        let grid = grid(text);
        assert_eq!((grid.rule_string().as_str(), shape(&grid)), ("B36/S23", GLIDER.into()), "{text}");
    }
    for text in ["rule = Nonesuch\nbo$2bo$3o!", r#"{"rule": "Nonesuch", "cells": [[1,0],[2,1]]}"#] {
        assert!(refusal(text).contains("Nonesuch"), "{text}");
    }
}

#[test]
fn lists_and_tables_from_other_programs_give_the_same_cells() {
    for text in [
        r#"{"name": "Glider", "alive": [[1,0],[2,1],[0,2],[1,2],[2,2]]}"#,
        r#"[{"x":1,"y":0},{"x":2,"y":1},{"x":0,"y":2},{"x":1,"y":2},{"y":2,"x":2}]"#,
        "id,x,y\n1,1,0\n2,2,1\n3,0,2\n4,1,2\n5,2,2",
        "x,y,alive\n0,0,0\n1,0,1\n2,1,1\n0,2,1\n1,2,1\n2,2,1\n7,7,0",
        "x,y\n1.0,0.0\n2.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0",
        "sep=;\nx;y\n1;0\n2;1\n0;2\n1;2\n2;2",
        "Glider,\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "+---+\n|.#.|\n|..#|\n|###|\n+---+",
    ] {
        assert_eq!(shape(&grid(text)), GLIDER, "{text}");
    }
    refusal("x,y\n1.5,0\n2,1\n0,2");
}

#[test]
fn a_macrocell_file_that_is_cut_at_the_end_of_a_line_is_refused() {
    let gun = library::find("gosper-glider-gun").unwrap();
    let mut whole = Vec::new();
    format::write(&petri::advance(&gun.grid, 300).unwrap().into(), Format::Macrocell, &mut whole).unwrap();
    let whole = String::from_utf8(whole).unwrap();
    let lines: Vec<&str> = whole.lines().collect();
    for missing in 1..=3 {
        assert!(refusal(&lines[..lines.len() - missing].join("\n")).contains("cut short"), "{missing}");
    }
    let frames = "[M2] (golly 4.0)\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n";
    assert!(grid(frames).population() > 0);
}

#[test]
fn reading_keeps_to_the_memory_limit() {
    let mut options = ReadOptions::default();
    options.memory_mib = 64;
    let text = format!("x = 0, y = 0\n{}!", "90000000o$".repeat(40));
    let outcome = format::read_with(text.as_bytes(), &options);
    assert!(matches!(outcome, Err(ReadError::Limit { source: Limit::Memory { mebibytes: 64 }, .. })));
}
