//! `petri` with no subcommand: the game, in a new window, in the one that is open, or in the terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::args::{Arguments, Reading};
use super::failure::Failure;
use super::handover::{Address, Handover, Listener};
use super::launch::{Attempt, Launch, Request};
use super::patterns::{demo, open, open_with, read_options};
use super::suggest::mistyped_command;
use super::terminal_text::tell;
use super::watch::watch;
use crate::format::Progress;

/// Plays the game until its window is closed, or says why it cannot.
pub type OpenWindow = fn(&Launch, Option<Listener>, StartedFrom) -> Result<ExitCode, String>;

/// Who started the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartedFrom {
    /// Someone who reads standard error.
    Shell,
    /// A menu or a file manager, so that only what is in a window is seen.
    Desktop,
}

pub(super) fn play(
    Arguments { patterns: names, reading, reuse_window, .. }: Arguments,
    open_window: OpenWindow,
    started_from: StartedFrom,
) -> Result<ExitCode, Failure> {
    // Windows' "Open with" passes a file and no option.
    let is_opened_with = started_from == StartedFrom::Desktop && !names.is_empty();
    let listener = if reuse_window || is_opened_with {
        match hand_over(&names, &reading)? {
            Handover::Taken => return Ok(ExitCode::SUCCESS),
            Handover::NotTaken(listener) => listener,
        }
    } else {
        Address::usual().map(Listener::from).ok()
    };
    // The desktop entry passes `--reuse-window`, so with no terminal that is where the launch came from.
    let started_from =
        if reuse_window && !io::stderr().is_terminal() { StartedFrom::Desktop } else { started_from };
    let launch = read(&names, &reading, started_from)?;
    match open_window(&launch, listener, started_from) {
        Ok(code) => Ok(code),
        Err(missing) if io::stdout().is_terminal() => {
            tell("note", format!("{missing}\nPlaying in the terminal instead."));
            play_in_terminal(launch, &reading).map(|()| ExitCode::SUCCESS)
        }
        Err(missing) => Err(Failure::NoWindow(missing)),
    }
}

/// Files are read by the game, which shows what is wrong with one. Other mistakes are told here.
fn hand_over(names: &[PathBuf], reading: &Reading) -> Result<Handover, Failure> {
    let options = read_options(reading, names.first().map(PathBuf::as_path))?;
    for name in names {
        if name == Path::new("-") || is_stream(name) {
            let name = name.display();
            return Err(Failure::Usage(format!(
                "--reuse-window cannot pass {name} to another program; save the pattern as a file first"
            )));
        }
        if !name.is_file() {
            open_with(name, &options).map_err(|failure| as_mistyped(&failure, names).unwrap_or(failure))?;
        }
    }
    let request = Request::new(&std::env::current_dir().unwrap_or_default(), names, reading);
    match Address::usual().and_then(|address| address.hand_over(&request)) {
        Ok(handover) => Ok(handover),
        Err(error) => {
            tell("warning", format!("cannot reach a running game: {error}. Opening a new window."));
            Ok(Handover::NotTaken(Address::usual().map(Listener::from).ok()))
        }
    }
}

/// Whether it is a pipe, a device, or one of this process's own open files.
fn is_stream(name: &Path) -> bool {
    let is_own = ["/dev/stdin", "/dev/fd", "/proc/self"].iter().any(|own| name.starts_with(own));
    is_own || name.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

fn read(names: &[PathBuf], reading: &Reading, started_from: StartedFrom) -> Result<Launch, Failure> {
    let Attempt { launch, mut failures } =
        Request::new(Path::new(""), names, reading).try_read(Progress::default())?;
    if let Some(usage) = failures.first().and_then(|failure| as_mistyped(failure, names)) {
        return Err(usage);
    }
    for named in &launch.patterns {
        named.pattern.warnings.iter().for_each(|warning| tell("warning", warning));
    }
    // With nothing to show, the last failure ends the launch. From a desktop, only a window can report it.
    let must_end = launch.is_empty() && started_from == StartedFrom::Shell;
    let fatal = if must_end { failures.pop() } else { None };
    failures.iter().for_each(|failure| tell("error", failure));
    match fatal {
        Some(failure) => Err(failure),
        None => Ok(launch.with_failures(&failures)),
    }
}

/// A first name that cannot be read may be meant as a command.
fn as_mistyped(failure: &Failure, names: &[PathBuf]) -> Option<Failure> {
    match failure {
        Failure::Read { name, .. } if names.first() == Some(name) => mistyped_command(name, names.len() > 1),
        _ => None,
    }
}

fn play_in_terminal(launch: Launch, reading: &Reading) -> Result<(), Failure> {
    let first = if let Some(first) = launch.patterns.into_iter().next() {
        first.pattern
    } else if let Some(undecided) = launch.undecided.first() {
        open(&undecided.file, reading)?
    } else {
        demo(launch.world)
    };
    watch(first.grid, None)
}
