//! What reaches the terminal, and what a signal leaves.

use crate::command_line::petri;

#[test]
fn no_escape_code_reaches_the_terminal() {
    let named = "#N \u{1b}[2J\u{9b}31m\n#C \u{1b}]0;title\u{7}\nx = 3, y = 1\n3o!";
    let cases: [(&[&str], &str); 7] = [
        (&["run", "\u{1b}[2Jmissing.rle"], ""),
        (&["run", "-"], named),
        (&["run", "-", "--rule", "\u{1b}[2J"], named),
        (&["run", "-", "-g", "\u{1b}[2J"], named),
        (&["run", "-", "-o", "/nowhere/\u{1b}[2J.rle"], named),
        (&["search", "--soups", "2", "--seed", "\u{1b}[2J\u{9b}"], ""),
        (&["search", "--soups", "2", "--seed", "\u{1b}[2J\u{9b}", "--json"], ""),
    ];
    for (arguments, input) in cases {
        let output = petri(arguments, input);
        let all = output.out + &output.err;
        assert!(
            !all.is_empty() && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{arguments:?}: {all:?}"
        );
    }
}

#[cfg(target_os = "linux")]
mod signals {
    use std::process::{Command, Stdio};

    /// The number of soups in what a search prints when it gets these signals at once.
    fn soups_after(signals: &[&str]) -> Option<u64> {
        let mut search = Command::new(env!("CARGO_BIN_EXE_petri"));
        let search = search
            .args(["search", "--soups", "1e12", "--json"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The threads start once the signals are caught.
        while std::fs::read_dir(format!("/proc/{}/task", search.id())).unwrap().count() < 2 {
            std::thread::yield_now();
        }
        let kills: Vec<String> =
            signals.iter().map(|signal| format!("kill -{signal} {}", search.id())).collect();
        Command::new("sh").args(["-c", &kills.join(";")]).status().unwrap();
        let printed: serde_json::Value =
            serde_json::from_slice(&search.wait_with_output().unwrap().stdout).ok()?;
        printed["soups"].as_u64()
    }

    #[test]
    fn a_search_prints_what_it_has_on_any_signal_even_one_that_comes_twice() {
        for signals in [&["HUP", "TERM"][..], &["TERM", "TERM"], &["INT", "INT"]] {
            assert!(soups_after(signals).is_some(), "{signals:?}");
        }
    }
}
