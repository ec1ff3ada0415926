//! `petri script`. The values that the help leaves open are those that Golly 3.3 gives.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use petri::{Grid, Point, Rect, advance};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::command_line::Output;

const LUA_START: &str =
    "local g = golly() local function all() return table.concat(g.getcells(g.getrect()), ',') end ";

fn script_in(home: &Path, name: &str, text: impl AsRef<[u8]>, more: &[&str], path: Option<&Path>) -> Output {
    fs::create_dir_all(home.join("own")).unwrap();
    fs::write(home.join("own").join(name), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command.current_dir(home).env("XDG_DATA_HOME", home).args(["script", &format!("own/{name}")]).args(more);
    command.envs(path.map(|path| ("PATH", path)));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn script(name: &str, text: &str, more: &[&str]) -> Output {
    script_in(tempfile::tempdir().unwrap().path(), name, text, more, None)
}

fn lua(text: &str) -> Output {
    script("a.lua", &format!("{LUA_START}{text}"), &[])
}

fn python(text: &str) -> Output {
    script("a.py", &format!("import golly as g\n{text}"), &[])
}

#[track_caller]
fn assert_prints(output: &Output, printed: &str) {
    assert_eq!((output.code, output.err.trim()), (0, printed));
}

#[track_caller]
fn assert_fails(output: &Output, words: &[&str]) {
    let has_words = words.iter().all(|words| output.err.contains(words));
    assert!(output.code == 1 && output.out.is_empty() && has_words, "{output:?}");
}

#[test]
fn each_mode_lays_states_as_golly_does() {
    let board = "g.setrule('345/2/6') g.putcells({0,0,1, 1,0,2, 2,0,3, 3,0,2, 4,0,4, 9,0,1, 0}) ";
    for (mode, cells) in [
        ("or", "0,0,1,1,0,1,2,0,3,3,0,2,4,0,3,5,0,2,9,0,1"),
        ("copy", "0,0,1,1,0,1,3,0,2,4,0,3,5,0,2,9,0,1,0"),
        ("and", "0,0,1,3,0,2,9,0,1"),
        ("not", "0,0,4,1,0,4,2,0,5,3,0,2,4,0,2,5,0,3,9,0,1"),
    ] {
        let put = format!("g.putcells({{0,0,1, 1,0,1, 2,0,0, 4,0,3, 5,0,2}}, 0,0, 1,0,0,1, '{mode}')");
        assert_prints(&lua(&format!("{board}{put} print(all())")), cells);
    }
    for (mode, cells) in [
        ("or", "0,0,1,1,0,1,2,0,3,3,0,2,4,0,4,5,0,2,9,0,1"),
        ("copy", "0,0,1,1,0,1,4,0,4,5,0,2,9,0,1"),
        ("and", "0,0,1,4,0,4,9,0,1"),
        ("xor", "1,0,3,2,0,3,3,0,2,5,0,2,9,0,1"),
    ] {
        let paste = format!("g.setclipstr('x = 6, y = 1, rule = 345/2/6\\nAA2.DB!') g.paste(0, 0, '{mode}')");
        assert_prints(&lua(&format!("{board}{paste} print(all())")), cells);
    }
}

#[test]
fn what_the_help_leaves_open_is_as_in_golly() {
    let blinker = "g.putcells({0,0, 1,0, 2,0})";
    for (text, printed) in [
        ("g.run(5) print(g.getgen())", "0"),
        (
            "g.setrule('LifeHistory') g.putcells({0,0,1, 1,0,2, 2,0,3}) g.setrule('Life') print(all())",
            "0,0,1,0,2,0",
        ),
        ("g.setrule('B3/S23:T10,10') print(table.concat(g.evolve({4,0, 4,1, 4,2}, 1), ','))", "-5,1,3,1,4,1"),
        (
            "g.putcells({1,1, 2,1}) g.select({0,0,5,4}) g.copy() print(g.getclipstr())",
            "x = 5, y = 4, rule = B3/S23\n$b2o!",
        ),
        ("g.setclipstr('#CXRLE Pos=5,5\\nx = 4, y = 3\\n$b2o!') g.paste(0, 0, 'or') print(all())", "1,1,2,1"),
        ("g.store({5,5, 6,5}, 'a.rle') print(table.concat(g.load('a.rle'), ','))", "0,0,1,0"),
        ("g.select({-9,-7,4,1}) g.rotate(0) print(table.concat(g.getselrect(), ','))", "-8,-8,1,4"),
        (
            "g.setalgo('HashLife') print(g.getbase()) g.setrule('345/2/4') print(g.getalgo())",
            "8\nGenerations",
        ),
        (
            "print(table.concat(g.parse('\\n.*\\n**.*\\n'), ','), #g.transform({ width = 4 }, 1, 1))",
            "1,0,0,1,1,1,3,1\t0",
        ),
        (
            "g.putcells(g.parse('bo$2bo$3o!'), 5, 7) print(g.hash({5,7,3,3}), g.hash({0,0,10,10}))",
            "-1009722861\t-1517645523",
        ),
        ("g.setrule('345/2/4') g.putcells(g.parse('C..B$CACA$..CA!')) print(g.hash({0,0,4,3}))", "815758435"),
        (&format!("{blinker} g.select({{0,1,3,1}}) g.advance(1, 1) print(all())"), "1,-1,1,0"),
        (
            &format!(
                "{blinker} g.run(1) g.setgen('50') g.setrule('B36/S23') g.reset() print(all(), g.getrule())"
            ),
            "0,0,1,0,2,0\tB3/S23",
        ),
        (&format!("{blinker} g.run(1) g.setgen('0') g.run(2) g.reset() print(all())"), "1,-1,1,0,1,1"),
    ] {
        assert_prints(&lua(text), printed);
    }
}

#[test]
fn clones_share_their_cells_and_duplicates_do_not() {
    let text = "g.clone() g.setcell(0, 0, 1) g.duplicate() g.setcell(5, 5, 1) g.movelayer(2, 0)
        for layer = 0, 2 do g.setlayer(layer) io.write(g.getpop()) end
        g.dellayer() print('', g.getlayer(), g.getpop())";
    assert_prints(&lua(text), "211\t1\t1");
    assert_prints(&lua("g.setname('A') g.clone() g.setname('B') print(g.getname(0), g.getname(1))"), "A\tB");
    assert_fails(&lua("for _ = 1, 10 do g.addlayer() end"), &["10 layers"]);
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    for (call, cause) in [
        ("g.setcell(0, 0, 2)", "no state 2"),
        ("g.setcell(0.5, 0, 1)", "setcell: argument 1 must be a whole number"),
        ("g.setrule('nonsense')", "rule"),
        ("g.clear(0)", "no selection"),
        ("g.overlay('create 9 9')", "overlay"),
        ("g.sound('play', 'a.wav')", "sound"),
        ("g.geturl('a', 'b')", "downloads"),
        ("g.open('missing.rle')", "missing.rle"),
        ("g.parse('99999999999o!')", "limit"),
        ("g.setgen('1e99')", "not a whole number"),
        ("g.setoption('colour', 1)", "no option"),
    ] {
        assert_fails(&lua(&format!("\n\n{call}")), &["a.lua:3: ", cause]);
        assert_fails(&python(&format!("\n{call}")), &["a.py:3: ", cause]);
    }
    assert_fails(&lua("\ng.putcells({0, 'x'})"), &["a.lua:2: ", "item 2"]);
    assert_fails(&lua("\nerror({})"), &["a.lua:2: "]);
    assert_fails(&lua("\nif"), &["a.lua:2: "]);
    assert_fails(&lua("local function f() return 1 + f() end\nf()"), &["a.lua:", "stack overflow"]);
    assert_fails(
        &python("g.select([0, 0, 1, 1]); g.getpop(); g.new('')\ng.clear(0)"),
        &["a.py:3: ", "no selection"],
    );
    assert_fails(&python("if"), &["a.py:2: ", "SyntaxError"]);
}

#[test]
fn a_script_can_catch_errors_and_tidy_up() {
    assert_prints(
        &lua("local _, cause = pcall(g.clear, 0) print(type(cause), cause:match('no selection'))"),
        "string\tno selection",
    );
    assert_prints(&lua("local _, cause = pcall(g.exit) print(pcall(g.getpop)) "), "");
    assert_prints(&lua("local _, cause = pcall(g.exit) g.continue(cause) print('tidy')"), "tidy");
    assert_fails(
        &lua("local _, cause = pcall(error, 'lost') g.continue(cause) print('tidy')"),
        &["tidy", "lost"],
    );
    assert_prints(&python("try:\n g.setcell(0, 0, 5)\nexcept RuntimeError:\n print('caught')"), "caught");
    assert_prints(&python("try:\n g.exit()\nfinally:\n print(g.getpop())"), "0");
}

#[test]
fn only_the_board_goes_to_standard_output() {
    let board = "x = 0, y = 0, rule = B3/S23\n!\n";
    let from_lua =
        lua("print('a\\27') io.write('b') io.stdout:write('c') os.execute('echo d') g.show('e') os.exit(3)");
    assert_eq!(from_lua, Output { code: 0, out: board.into(), err: "a\\u{1b}\nbcd\nstatus: e\n".into() });
    let from_python = python("import os\nprint('a\\x1b')\ng.note('b')\nos.system('echo c')");
    assert_eq!(from_python, Output { code: 0, out: board.into(), err: "a\\u{1b}\nnote: b\nc\n".into() });
}

#[test]
fn answers_come_in_order_and_then_the_defaults() {
    let text = "local g = golly() print(g.getstring('A?'), g.query('B?', ''), g.getstring('C?', '7'), g.savechanges('D?', ''))";
    let output = script("a.lua", text, &["--answer", "-5", "--answer", "no"]);
    assert!(output.err.ends_with("-5\tNo\t7\tyes\n"), "{output:?}");
    assert_fails(&script("a.lua", text, &["--answer", "", "--answer", "maybe"]), &["Yes, No, Cancel"]);
    assert_fails(&lua("while not tonumber(g.getstring('How many?')) do end"), &["a.lua:1: ", "--answer"]);
}

#[test]
fn a_script_that_waits_for_an_event_is_ended() {
    assert_fails(&lua("\nwhile g.getevent() == '' do g.sleep(50) end"), &["a.lua:2: ", "window"]);
    let catches_all =
        "import time\nwhile True:\n try:\n  g.getevent(); time.sleep(0.2)\n except BaseException:\n  pass";
    assert_fails(&python(catches_all), &["a.py", "window"]);
}

#[test]
fn relative_paths_start_at_the_script_and_the_commands_own_at_the_shell() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("own")).unwrap();
    fs::write(home.path().join("own/helper.lua"), "return 4").unwrap();
    fs::write(home.path().join("own/second.py"), "import golly\ngolly.setcell(9, 9, 1)\nopen('b.txt', 'w')")
        .unwrap();
    let text = "local g = golly() g.setcell(require 'helper', 0, 1) io.open('a.txt', 'w') g.open('second.py')
        g.save('saved', 'mc.gz')";
    assert_prints(&script_in(home.path(), "a.lua", text, &["-o", "out.rle"], None), "");
    for file in ["own/saved", "out.rle"] {
        let grid = petri::format::read(&fs::read(home.path().join(file)).unwrap()).unwrap().grid;
        assert_eq!(grid, Grid::from_cells([(4, 0), (9, 9)]));
    }
    assert_eq!(script_in(home.path(), "a.lua", "", &["-o", "./own/a.lua"], None).code, 2);
    assert!(home.path().join("own/a.txt").exists() && home.path().join("own/b.txt").exists());
}

#[test]
fn a_board_with_edges_has_its_origin_in_the_middle() {
    let text = "local g = golly() g.randfill(100) print(table.concat(g.getrect(), ',')) g.setcell(5, 0, 1)";
    let output = script("a.lua", text, &["--rule", "B3/S23:T10,8", "--select", "-5,-4,2,3"]);
    assert_fails(&output, &["-5,-4,2,3", "(5, 0) is outside"]);
}

#[test]
fn a_script_is_read_as_editors_save_it() {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.lua", "#!/usr/bin/lua\r\nprint('é')\r\n"), ("A.PY", "# coding: utf-8\r\nprint('é')\r\n")]
    {
        let marked = format!("\u{feff}{text}");
        let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &wide] {
            assert_prints(&script_in(home.path(), name, bytes, &[], None), "é");
        }
    }
    assert_fails(&script("a.txt", "", &[]), &[".lua or .py"]);
}

#[test]
fn what_is_missing_is_named() {
    let home = tempfile::tempdir().unwrap();
    assert_fails(&script_in(home.path(), "a.py", "", &[], Some(home.path())), &["no python3"]);
    for old in ["print 'a'", "xrange(3)", "try: pass\nexcept IOError, e: pass"] {
        assert_fails(&python(old), &["Python 2"]);
    }
    assert_fails(&lua("package.path = '' require 'gplus'"), &["gplus comes with Golly", "--golly"]);
    assert_fails(
        &python("import sys\ndel sys.path[:]\nimport glife"),
        &["glife comes with Golly", "--golly"],
    );
    assert_eq!(script("a.lua", "", &["--golly", "."]).code, 2);
}

#[test]
fn libraries_and_rules_come_from_the_golly_that_is_named() {
    let home = tempfile::tempdir().unwrap();
    let table = "@RULE Stays\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
    for (file, text) in [
        ("Scripts/Lua/gplus/init.lua", "return 'ours'"),
        ("Scripts/Python/glife/__init__.py", "a = 'ours'"),
        ("Rules/Stays.rule", table),
    ] {
        let path = home.path().join("named").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let run = |name, text| script_in(home.path(), name, text, &["--golly", "named", "--rule", "Stays"], None);
    assert_prints(&run("a.lua", "golly().setrule('Stays') print((require 'gplus'))"), "ours");
    assert_prints(&run("a.py", "import glife\nprint(glife.a)"), "ours");
}

#[test]
fn a_script_that_exhausts_its_memory_or_crashes_fails_with_a_message() {
    assert_fails(&lua("local text = ('x'):rep(1 << 30):rep(1 << 3)"), &["a.lua", "memory"]);
    assert_fails(&python("bytearray(1 << 50)"), &["a.py:2: ", "memory"]);
    assert_fails(&python("import os\nos._exit(9)"), &["a.py", "Python ended"]);
}

#[test]
fn python_sends_its_calls_in_order_with_their_arguments_as_they_were() {
    let text = "cells = [0, 0]
for x in range(3000):
    cells[0] = x
    g.putcells(cells)
    g.setcell(x, 1, 1)
print(g.getpop(), g.getpos(), g.getrect())
g.setclipstr('x = 3, y = 2\\nbo!')
print(g.getclip())
g.new('')
g.setcell(0, 0, 1)";
    let output = python(text);
    assert_prints(&output, "6000 ('0', '0') [0, 0, 3000, 2]\n[3, 2, 1, 0]");
    assert!(output.out.ends_with("\no!\n"));
    assert_prints(&python("g.select([2.7, -2.7, 1, 1])\nprint(g.getselrect())"), "[2, -2, 1, 1]");
}

#[test]
fn the_module_petri_answers_in_both_languages() {
    let text = "local petri = require 'petri'
        g.putcells(g.parse('bo$2bo$3o!'))
        print(petri.identify().apgcode, petri.census(g.parse('b2o$2o$bo!')).objects.xs4_33)
        local parent = petri.parent({ generations = 2 })
        print(table.concat(g.evolve(parent.cells, 2), ',') == all())
        print(petri.identify(petri.find({ box = {0, 0, 4, 4}, period = 2 }).cells).period)";
    assert_prints(&lua(text), "xq4_153\t8\ntrue\n2");
    let text = "import petri\nprint(petri.census([0, 0], generations=5)['settles_at'], petri.find(box=[0, 0, 1, 1]))";
    assert_prints(&python(text), "1 {'answer': 'none'}");
    assert_fails(&lua("require('petri').find({ perod = 2 })"), &["perod"]);
}

#[test]
fn the_manual_names_every_function_and_its_examples_run() {
    let manual = include_str!("../../docs/scripts.md");
    for name in petri::script::function_names() {
        assert!(manual.contains(&format!("`{name}`")) || manual.contains(&format!("`{name}(")), "{name}");
    }
    for (language, name) in [("```lua\n", "a.lua"), ("```python\n", "a.py")] {
        let examples: Vec<&str> =
            manual.split(language).skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let output = script(name, example, &["r-pentomino"]);
            assert_eq!(output.code, 0, "{output:?}");
        }
    }
}

#[derive(Clone, Debug)]
enum Step {
    Set(i64, i64, u8),
    Run(u32),
    Count,
    Get(i64, i64),
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_of_edits_and_runs_agrees_with_the_library(
        rule in prop::sample::select(vec!["B3/S23", "B36/S125", "345/2/4", "B2-a/S12", "B03/S23", "LifeHistory"]),
        steps in prop::collection::vec(prop_oneof![
            12 => (-5..5_i64, -5..5_i64, 0..2_u8).prop_map(|(x, y, state)| Step::Set(x, y, state)),
            3 => prop::sample::select(vec![1, 1, 1, 2, 9, 257]).prop_map(Step::Run),
            1 => Just(Step::Count),
            1 => (-9..9_i64, -9..9_i64).prop_map(|(x, y)| Step::Get(x, y)),
        ], 60),
    ) {
        let mut grid = Grid::new(rule.parse().unwrap(), petri::Edges::PLANE);
        let mut lines = vec![format!("g.setrule('{rule}')")];
        let mut printed = Vec::new();
        for step in steps {
            lines.push(match step {
                Step::Set(x, y, state) => {
                    grid.set_cells([(Point::new(x, y), state)]);
                    format!("g.setcell({x}, {y}, {state})")
                }
                Step::Run(generations) => {
                    if grid.population() > 0 {
                        grid = advance(&grid, generations.into()).unwrap();
                    }
                    format!("g.run({generations})")
                }
                Step::Count => {
                    printed.push(grid.population().to_string());
                    "print(g.getpop())".into()
                }
                Step::Get(x, y) => {
                    printed.push(grid.cells_in(Rect::at((x, y), 1, 1)).map(|(_, state)| state).sum::<u8>().to_string());
                    format!("print(g.getcell({x}, {y}))")
                }
            });
        }
        let text = lines.join("\n");
        for output in [lua(&text), python(&text)] {
            prop_assert_eq!(output.err.trim(), printed.join("\n"));
            prop_assert_eq!(&petri::format::read(output.out.as_bytes()).unwrap().grid, &grid);
        }
    }
}
