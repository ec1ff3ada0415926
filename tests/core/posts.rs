//! Rules, lists and tables as people post them are followed, or refused.

use petri::format::{self, Format, ReadError, ReadOptions};
use petri::{Grid, Limit, Rule, library};

use crate::formats::written;
use crate::typed_grids::{GLIDER, shape};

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
        "x = 3, y = 3, rule: B36/S23\nbo$2bo$3o!",
        "I found this in B36/S23 today.\nx = 3, y = 3\nbo$2bo$3o!",
        "It flies in HighLife too:\nbo$2bo$3o!",
        "It flies in HighLife (B36/S23) too:\nbo$2bo$3o!",
        "x,y,rule\n1,0,B36/S23\n2,1,\n0,2,\n1,2,\n2,2,B36/S23",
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
fn two_rules_are_refused_and_a_part_of_a_name_is_not_followed() {
    assert!(refusal("Good in Seeds, and better in HighLife.\nbo$2bo$3o!").contains("Seeds and HighLife"));
    assert!(refusal("x,y,rule\n1,0,B3/S23\n2,1,B36/S23").contains("several rules"));
    for sentence in ["Made in Replicator 2 today.", "Drawn in Golly today.", "It is lost in maze after maze."]
    {
        assert_eq!(grid(&format!("{sentence}\nbo$2bo$3o!")).rule(), &Rule::LIFE, "{sentence}");
    }
}

#[test]
fn empty_rows_and_fields_are_dead_cells() {
    for (text, rle) in [
        ("  ###  \n       \n#     #\n#     #\n\n  ###", "2b3o2$o5bo$o5bo2$2b3o!"),
        ("Look at this:\n █ █\n█  █\n\n\n██\n█\nNice?", "bobo$o2bo3$2o$o!"),
        ("x\tx\t\n\t\t\n\tx\tx\nx\t\tx\n", "2o2$b2o$obo!"),
        (",1,1,\n1,,,1\n,1,1,\n", "b2o$o2bo$b2o!"),
        ("\t1\t1\t\n1\t\t\t1\n\t1\t1\t\n", "b2o$o2bo$b2o!"),
    ] {
        assert_eq!(shape(&grid(text)), shape(&grid(rle)), "{text}");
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
        "x,y,dead\n0,0,yes\n1,0,no\n2,1,no\n0,2,no\n1,2,no\n2,2,no",
        "x,y\n1E+00,0E+00\n2E+00,1E+00\n0E+00,2E+00\n1E+00,2E+00\n2E+00,2E+00",
        "| x | y |\n|---|--:|\n| 1 | 0 |\n| 2 | 1 |\n| 0 | 2 |\n| 1 | 2 |\n| 2 | 2 |",
        r#"{"columns":["y","x"],"index":[0,1,2,3,4],"data":[[0,1],[1,2],[2,0],[2,1],[2,2]]}"#,
        r#"{"x":[1,2,0,1,2],"y":[0,1,2,2,2]}"#,
        r#"{"x":{"0":1,"1":2,"2":0,"3":1,"4":2},"y":{"0":0,"1":1,"2":2,"3":2,"4":2}}"#,
        "sep=;\nx;y\n1;0\n2;1\n0;2\n1;2\n2;2",
        "Glider,\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        "+---+\n|.#.|\n|..#|\n|###|\n+---+",
    ] {
        assert_eq!(shape(&grid(text)), GLIDER, "{text}");
    }
    refusal("x,y\n1.5,0\n2,1\n0,2");
    assert!(refusal("x,y,lit\n0,0,0\n1,0,1\n2,0,0\n2,1,1").contains("\"lit\" may say which cells are alive"));
    assert!(refusal("{\"cells\": [[1,0],\n[2,1],]}").contains("line 2: this is not valid JSON"));
}

#[test]
fn a_macrocell_file_that_is_cut_at_the_end_of_a_line_is_refused() {
    let gun = library::find("gosper-glider-gun").unwrap();
    let whole = written(&petri::advance(&gun.grid, 300).unwrap().into(), Format::Macrocell);
    let whole = String::from_utf8(whole).unwrap();
    let lines: Vec<&str> = whole.lines().collect();
    for kept in 1..lines.len() {
        assert!(refusal(&lines[..kept].join("\n")).contains("cut short"), "{kept}");
    }
    // Other programs do not count their nodes.
    for missing in 1..=3 {
        let text = format!("[M2]\n{}", lines[1..lines.len() - missing].join("\n"));
        assert!(refusal(&text).contains("cut short"), "{missing}");
    }
    let frames = "[M2] (golly 4.0)\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n";
    assert!(grid(frames).population() > 0);
}

#[test]
fn rle_lists_and_arrays_that_are_cut_short_are_refused() {
    for text in [
        "x = 3, y = 3\nbo$2bo",
        "x = 3, y = 3\nbo$2bo$",
        "x = 3, y = 3\nbo$2bo$3",
        "[[1,0],[2,1],[0,2],",
        "[[0 1 0]\n [0 0 1]\n",
    ] {
        assert!(refusal(text).contains("cut short"), "{text}");
    }
    assert_eq!(shape(&grid("x = 3, y = 3\nbo$2bo$3o\n")), GLIDER);
    assert_eq!(grid("x = 3, y = 3\nbo$2bo$!").population(), 2);
}

#[test]
fn reading_keeps_to_the_memory_limit() {
    let mut options = ReadOptions::default();
    options.memory_mib = 64;
    let text = format!("x = 0, y = 0\n{}!", "90000000o$".repeat(40));
    let outcome = format::read_with(text.as_bytes(), &options);
    assert!(matches!(outcome, Err(ReadError::Limit { source: Limit::Memory { mebibytes: 64 }, .. })));
}
