//! Where `.rule` files are found, and zip files.

use std::fs;
use std::io::{Cursor, Write};

use petri::format::{self, ReadError, ReadOptions, Warning};
use petri::tick;
use proptest::prelude::*;

use crate::strategies::seeded;

const PATTERN: &str = "x = 1, y = 1, rule = Mine\nA!\n";

/// A rule that turns a lone live cell into this state.
fn table(state: u8) -> String {
    format!(
        "@RULE Mine\nTry x = 1.\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n"
    )
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_table_is_taken_from_the_nearest_place_that_has_it() {
    let here = tempfile::tempdir().unwrap();
    let named = tempfile::tempdir().unwrap();
    let mut options = ReadOptions::default();
    options.rule_folders.push(named.path().into());
    let open = |bytes: &[u8]| {
        fs::write(here.path().join("p"), bytes).unwrap();
        format::load(&here.path().join("p"), &options).map(|pattern| tick(&pattern.grid).state((0, 0)))
    };
    let missing = open(PATTERN.as_bytes()).unwrap_err().to_string();
    for part in ["Mine.rule", "in the pattern", here.path().to_str().unwrap(), named.path().to_str().unwrap()]
    {
        assert!(missing.contains(part), "{missing}");
    }
    fs::write(named.path().join("mine.rule"), table(2).replace('\n', "\r\n")).unwrap();
    assert_eq!(open(PATTERN.as_bytes()).unwrap(), 2);
    fs::write(here.path().join("Mine.rule"), format!("\u{feff}{}", table(3))).unwrap();
    assert_eq!(open(PATTERN.as_bytes()).unwrap(), 3);
    assert_eq!(
        open(&zipped(&[("a/p.rle", PATTERN.as_bytes()), ("Mine.rule", table(4).as_bytes())])).unwrap(),
        4
    );
    for post in [
        format!("{PATTERN}\n{}", table(5)),
        format!("{}\n{PATTERN}", table(5)),
        format!("My rule:\n[code]{}[/code]\nA cell:\n[code]{PATTERN}[/code]", table(5)),
        format!("```\n{}```\n\n```\n{PATTERN}```", table(5)),
    ] {
        assert_eq!(open(post.as_bytes()).unwrap(), 5, "{post}");
    }
    let faulty = open(format!("{PATTERN}{}", table(9)).as_bytes()).unwrap_err().to_string();
    assert!(faulty.contains("faulty at line 9: there is no state 9"), "{faulty}");
    assert!(
        matches!(open(table(2).as_bytes()), Err(ReadError::RuleOnly(rule)) if rule.to_string() == "Mine")
    );
}

#[test]
fn a_zip_file_opens_its_first_pattern_and_says_what_it_left() {
    let files: [(&str, &[u8]); 5] = [
        ("readme.txt", b"Hello"),
        ("run.lua", b"x = 1, y = 1\no!"),
        ("bad.rle", PATTERN.as_bytes()),
        ("../a.rle", b"3o!"),
        ("b.rle", b"2o!"),
    ];
    let pattern = format::read(&zipped(&files)).unwrap();
    assert_eq!((pattern.grid.population(), pattern.info.name.as_deref()), (3, Some("a.rle")));
    assert!(
        matches!(&pattern.warnings[..], [Warning::Skipped(why), Warning::MoreInZip { others: 1, .. }] if why.contains("bad.rle"))
    );
    assert!(format::read(&zipped(&files[..2])).unwrap_err().to_string().contains("no pattern"));
    assert!(matches!(format::read(&zipped(&files)[..90]), Err(ReadError::Zip(_))));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damaged_tables_ranges_and_zip_files_never_panic(
        kind in 0..5_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0129,-.{}=:@#NWxa \n\xc3\xff".to_vec()), 0..3), 1..4),
    ) {
        let tree = "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n@COLORS\n1 2 3 4 5 6\n@NAMES\n1 a";
        let mut bytes = match kind {
            0 => format!("{PATTERN}{}var a={{1,2}}\nsymmetries:rotate4\na,a,0,1,2,a", table(2)).into_bytes(),
            1 => format!("{PATTERN}{tree}").into_bytes(),
            2 => b"x=1,y=1,rule=R1,C3,M1,S1..2,4,B1-3,NW123401323,012L:T9,9\nA!".to_vec(),
            3 => b"x=1,y=1,rule=R2,C0,S2-4,B0,N@891891H\nA!".to_vec(),
            _ => zipped(&[("p.rle", PATTERN.as_bytes()), ("Mine.rule", table(2).as_bytes())]),
        };
        for (at, byte, how) in edits {
            let at = at.index(bytes.len());
            match how {
                0 => bytes.insert(at, byte),
                1 => bytes[at] = byte,
                _ => {
                    bytes.remove(at);
                }
            }
        }
        match format::read(&bytes) {
            Ok(pattern) => prop_assert_eq!(tick(&pattern.grid).generation(), 1),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn a_table_is_known_by_its_files_name_in_any_of_gollys_forms() {
    let old_table =
        table(4).split_once("@TABLE\n").unwrap().1.replace(",4\n", ",4 gives four\nsymmetries:rotate4\n");
    for (rule, file, text, state) in [
        ("Mine", "Mine.table", old_table.clone(), 4),
        ("Other", "Other.rule", table(5), 5),
        ("WireWorld", "WireWorld.rule", table(6), 6),
        ("MineHistory", "MineHistory.rule", table(7), 7),
    ] {
        let pattern = PATTERN.replace("Mine", rule);
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), &text).unwrap();
        fs::write(folder.path().join("p.rle"), &pattern).unwrap();
        let beside = format::load(&folder.path().join("p.rle"), &ReadOptions::default()).unwrap();
        let in_zip =
            format::read(&zipped(&[("p.rle", pattern.as_bytes()), (file, text.as_bytes())])).unwrap();
        for read in [beside, in_zip] {
            assert_eq!((read.grid.rule_string().as_str(), tick(&read.grid).state((0, 0))), (rule, state));
        }
    }
}
