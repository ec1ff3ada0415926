//! The binary, as a shell sees it.

use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};

const GLIDER: &str = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n";

/// The exit code, standard output and standard error.
#[derive(PartialEq, Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn petri(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    let output = command
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn petri_json(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&petri(arguments, input).out).unwrap()
}

#[test]
fn run_prints_rle_with_position_and_generation() {
    let expected = "#CXRLE Pos=1,1 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(
        petri(&["run", "-", "-g", "4"], GLIDER),
        Output { code: 0, out: expected.into(), err: String::new() }
    );
}

#[test]
fn run_prints_json() {
    let bounds = json!({"x": 250, "y": 250, "width": 3, "height": 3});
    let expected = json!({"generation": 1000, "population": 5, "rule": "B3/S23", "bounds": bounds});
    assert_eq!(petri_json(&["run", "-", "-g", "1e3", "--json"], GLIDER), expected);
}

#[test]
fn run_saves_a_file_that_it_can_go_on_from() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("later.rle.gz").display().to_string();
    assert_eq!(
        petri(&["run", "-", "-g", "3", "-o", &file], GLIDER),
        Output { code: 0, out: String::new(), err: String::new() }
    );
    assert_eq!(petri(&["run", &file, "-g", "5"], "").out, petri(&["run", "-", "-g", "8"], GLIDER).out);
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    let Output { code, out, err } = petri(&["run", "no-such-file.rle"], "");
    assert!(code == 1 && out.is_empty() && err.contains("no-such-file.rle"), "{err}");
    assert_eq!(petri(&["run", "-"], "Dear all").code, 1);
    assert_eq!(petri(&["run", "-", "-g", "-5"], GLIDER).code, 2);
    assert_eq!(petri(&["run", "-", "--json", "--to", "rle"], GLIDER).code, 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    let mut child = command
        .args(["run", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), GLIDER.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn watch_without_a_terminal_prints_its_last_picture() {
    assert!(petri(&["watch", "-g", "3"], "").out.ends_with("Generation 3 · 53 cells\n"));
}

#[test]
#[cfg(all(target_os = "linux", feature = "game"))]
fn without_a_display_the_game_says_what_is_missing() {
    let Output { code, err, .. } = petri(&[], "");
    assert!(code == 1 && err.contains("DISPLAY") && !err.contains("panic"), "{err}");
}

#[test]
fn a_mistyped_command_is_named_with_the_right_one() {
    let cases: [(&[&str], &str); 6] = [
        (&["rnu", "glider"], "`petri run`"),
        (&["rnu", "glider", "-g", "5"], "`petri run`"),
        (&["Identfy", "glider", "--json"], "`petri identify`"),
        (&["wach"], "`petri watch`"),
        (&["analyse", "glider"], "the commands are: watch, run"),
        (&["run", "glider", "--jsno"], "--jsno"),
    ];
    for (arguments, advice) in cases {
        let Output { code, err, .. } = petri(arguments, "");
        assert!(code == 2 && err.contains(advice), "{arguments:?}: {err}");
    }
}

#[test]
// Elsewhere there is always a display, so the game would open.
#[cfg(target_os = "linux")]
fn a_launch_names_what_it_cannot_read() {
    let Output { code, err, .. } = petri(&["glider", "-", "no-such-file.rle"], GLIDER);
    assert!(code == 1 && err.contains("no-such-file.rle"), "{err}");
    assert!(petri(&["gun"], "").err.contains("the library has"));
}

#[test]
fn marks_and_walls_are_kept_unless_the_option_drops_them() {
    let walled = "x = 3, y = 2, rule = LifeHistory\n3A$.F!";
    let after =
        |options: &[&str]| petri_json(&[&["run", "-", "-g", "1", "--json"], options].concat(), walled);
    assert_eq!(after(&[])["rule"], "LifeHistory");
    assert_eq!(after(&["--keep-marks"]), after(&[]));
    assert_eq!(after(&["--keep-marks=false"])["rule"], "B3/S23");
}

#[test]
fn reuse_window_refuses_what_no_game_could_open() {
    let Output { code, err, .. } = petri(&["--reuse-window", "-"], GLIDER);
    assert!(code == 2 && err.contains("save the pattern as a file"), "{err}");
    let Output { code, err, .. } = petri(&["--reuse-window", "no-such-file.rle"], "");
    assert!(code == 1 && err.contains("no-such-file.rle"), "{err}");
    assert_eq!(petri(&["--reuse-window", "glider", "--rule", "B9"], "").code, 2);
}

#[test]
fn each_command_has_a_manual_page() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    assert_eq!(petri(&["manual", pages.to_str().unwrap()], "").code, 0);
    assert!(std::fs::read_to_string(pages.join("petri.1")).unwrap().contains(r"reuse\-window"));
    assert!(std::fs::read_to_string(pages.join("petri-run.1")).unwrap().contains("generations"));
}

#[test]
fn petri_simd_changes_no_result_and_an_unknown_value_is_refused() {
    let capped = |level: &str, arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
        command.env("PETRI_SIMD", level).args(arguments.split(' ')).output().unwrap()
    };
    for arguments in
        ["run acorn -g 600 --rule B3-j6i/S23-c4i", "search --seed 1 --soups 20 --rule B3/S2-i34q --json"]
    {
        let uncapped = capped("", arguments);
        assert!(uncapped.status.success());
        for level in ["avx512", "avx2", "sse4", "neon", "none", " AVX2 "] {
            assert_eq!(capped(level, arguments).stdout, uncapped.stdout, "{level}");
        }
    }
    let refused = capped("avx\u{1b}3", "run glider -g 1");
    assert_eq!(refused.status.code(), Some(2));
    let message = String::from_utf8(refused.stderr).unwrap();
    assert!(
        message.contains(r#"PETRI_SIMD is "avx\u{1b}3", but must be avx512, avx2, sse4, neon or none"#),
        "{message}"
    );
}
