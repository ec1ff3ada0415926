//! Patterns as people paste and save them, in every format, and input that must be refused.

use std::io::Write;

use petri::format::{self, Warning};
use petri::{Grid, Rect};

/// One glider in each format.
const CLEAN: [&str; 7] = [
    "#C A glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$3o!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$3A\n",
    "xq4_456\n",
];

fn assert_is_glider(bytes: &[u8]) {
    let shown = String::from_utf8_lossy(bytes);
    let grid = format::read(bytes).unwrap_or_else(|error| panic!("{error} in {shown:?}")).grid;
    let corner = grid.bounds().map(Rect::min).unwrap_or_default();
    let glider = Grid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    assert_eq!(grid.translated(-corner.x, -corner.y), glider, "{shown:?}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_format_survives_every_encoding() {
    for text in CLEAN {
        let marked = format!("\u{feff}{text}");
        assert_is_glider(marked.as_bytes());
        for text in [text, &marked] {
            assert_is_glider(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            assert_is_glider(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        }
        assert_is_glider(&[b"#C Ren\xe9e\n", text.as_bytes(), b"\x1a"].concat());
        assert_is_glider(&gzip(text.as_bytes()));
        assert_is_glider(&gzip(&gzip(marked.as_bytes())));
    }
}

#[test]
fn every_format_survives_odd_spaces_and_line_ends() {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n", " \t\n"),
        ("\n", "\n    "),
        ("\n", "\n> "),
        ("\n", "\u{200b}\n"),
        (" ", "\u{a0}"),
        (" ", "\t"),
        (" ", "  "),
    ];
    for text in CLEAN {
        assert_is_glider(text.trim_end().as_bytes());
        for (from, to) in changes {
            assert_is_glider(text.replace(from, to).as_bytes());
        }
    }
}

#[test]
fn every_format_is_found_among_prose_and_markup() {
    let posts = [
        "\n\n{}\n\n",
        "Look at this one:\n{}Isn't it nice?\n",
        "See [code]{}[/code] ok",
        "```rle\n{}```\n",
        "Try `petri`:\n```\n{}```",
        "<pre><code>{}</code></pre>",
    ];
    for (text, post) in CLEAN.into_iter().flat_map(|text| posts.map(|post| (text, post))) {
        assert_is_glider(post.replace("{}", text).as_bytes());
    }
}

#[test]
fn each_formats_own_looseness_is_understood() {
    let loose = [
        "X=3,Y=3,RULE=b3s23\nBO$2BO$3O!",
        "x = 1, y = 1, rule = B3 / S23 bo$2bo$3o!",
        "#N Glider #C Small x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3,\nrule = Life\n.A$2.A$\n#C between\n3A",
        "x = 3, y = 3, rule = 23/3, colour = red\nb x $ 2\nb z $ 3o 2!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        ". X .\n. . X\nX X X",
        " *\n  *\n***",
        "1,0\n2,1\n0,2\n1,2\n2,2",
    ];
    for text in loose {
        assert_is_glider(text.as_bytes());
    }
}

#[test]
fn the_name_author_and_comments_are_kept() {
    for text in [
        "#N Dot\n#O Renée\n#C Lonely\nx = 1, y = 1\no!".as_bytes(),
        "!Name: Dot\n!Author: Renée\n!Lonely\nO".as_bytes(),
    ] {
        let info = format::read(text).unwrap().info;
        assert_eq!(
            (info.name.unwrap(), info.author.unwrap(), info.comments),
            ("Dot".into(), "Renée".into(), vec!["Lonely".into()])
        );
    }
}

#[test]
fn what_may_have_been_lost_is_a_warning() {
    let warnings = |text: &str| format::read(text.as_bytes()).unwrap().warnings;
    assert_eq!(format::read(b"#O Ren\xe9e\nx\xa0= 1, y = 1\no!").unwrap().warnings, [Warning::NotUtf8]);
    assert_eq!(warnings("#CXRLE Gen=-7\nx = 1, y = 1\no!"), [Warning::NegativeGeneration]);
    assert_eq!(warnings("x = 3, y = 2\n3o$o"), [Warning::CutShort]);
    assert_eq!(warnings("x = 9, y = 1, rule = B3/S23:T4,4\n9o!"), [Warning::OutsideBoard(5)]);
    assert_eq!(warnings("x = 1, y = 1\no!\nx = 2, y = 1\n2o!"), [Warning::MorePatterns(3)]);
}

#[test]
fn bad_input_is_refused_with_its_cause_and_line() {
    let refusals = [
        (" \n", "empty"),
        ("Dear all,\n***\nthe meeting is at 10...\nBob", "no pattern"),
        ("Let x = 3, y = 4 and so on.", "no pattern"),
        ("\x7fELF\0\0\0\x01", "no pattern"),
        ("PK\x03\x04", "zip"),
        ("x = 3, y = 2\n3o$\no?o!", "line 3: unexpected character '?'"),
        ("x = 3, y = 1\n3o\nthanks", "line 3: unexpected letter"),
        ("x = 1, y = 1\nC!", "line 2: a cell has state 3"),
        ("..O?.\n.OOO.", "line 1: unexpected character '?'"),
        (".O.\nsome words\nOOO", "line 2"),
        ("#Life 1.06\n1 2\n3", "line 3: expected two whole numbers"),
        ("xs5_33", "says 5 cells and has 4"),
        ("\nx = 1, y = 1, rule = Codd\nA!", "line 2: the rule table \"Codd\""),
        ("#MCell 4\n#GAME Margolus\n#L A", "Margolus"),
        ("x = 0, y = 0\n5000000000o!", "limit of 2^32"),
        ("x = 0, y = 0\n4000000000o!", "memory limit"),
        ("x = 0, y = 0\n99999999999999999999999bo!", "coordinate limit"),
        ("#Life 1.06\n0 9223372036854775807", "coordinate limit"),
        ("#CXRLE Pos=4611686018427387903,0\n2o!", "coordinate limit"),
        ("#CXRLE Gen=999999999999999999999999999999999999999\no!", "limit of 2^128"),
    ];
    for (text, cause) in refusals {
        let message = format::read(text.as_bytes()).expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
    assert!(format::read(&gzip(CLEAN[0].as_bytes())[..30]).unwrap_err().to_string().contains("gzip"));
}

#[test]
fn input_that_unpacks_past_the_limit_is_refused() {
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(513);
    assert!(format::read(&bomb).unwrap_err().to_string().contains("limit of 512 MiB"));
}
