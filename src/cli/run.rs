//! `petri run`: read, advance, write.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{RunArguments, Writing};
use super::failure::Failure;
use super::patterns::{open_with, read_options};
use super::terminal_text::tell;
use crate::format::{self, Format, Pattern, ReadOptions};
use crate::life::{Grid, Halted, Runner, Stride};
use crate::number_text;

/// A run that ends sooner than this shows no progress bar.
pub(super) const QUIET_TIME: Duration = Duration::from_millis(400);

pub(super) fn run(arguments: &RunArguments) -> Result<(), Failure> {
    let Writing { output, to, json } = &arguments.writing;
    let file = output_file(output.as_deref(), to.is_some(), *json)?;
    let name = &arguments.source.pattern;
    let options =
        ReadOptions { memory_mib: arguments.memory, ..read_options(&arguments.source.reading, Some(name))? };
    let mut pattern = open_with(name, &options)?;
    let mut runner = Runner::new().with_engine(arguments.engine.into()).with_memory_mib(arguments.memory);
    if let Some(threads) = arguments.threads {
        runner = runner.with_threads(threads);
    }
    pattern.grid = advance_with_progress(&mut runner, &pattern.grid, arguments.generations)?;
    if file.is_some() || !json {
        // Writing needs memory of its own.
        drop(runner);
        write(&pattern, to.map(Format::from), file)?;
    } else {
        // The process is about to end, which frees the engine's tables faster than dropping them would.
        std::mem::forget(runner);
    }
    if *json {
        print_json(&RunReport::of(&pattern.grid))?;
    }
    Ok(())
}

/// The file that `-o` names, unless that is standard output, which JSON and a pattern cannot share.
pub(super) fn output_file(
    output: Option<&Path>,
    has_format: bool,
    prints_json: bool,
) -> Result<Option<&Path>, Failure> {
    let file = output.filter(|&path| path != Path::new("-"));
    if prints_json && file.is_none() && (output.is_some() || has_format) {
        return Err(Failure::Usage("--json and a pattern cannot share standard output; add -o FILE".into()));
    }
    Ok(file)
}

fn write(pattern: &Pattern, format: Option<Format>, file: Option<&Path>) -> Result<(), Failure> {
    let format = format.or_else(|| Format::of_path(file?)).unwrap_or_default();
    let written = match file {
        Some(path) => format::save(pattern, format, path),
        None => format::write(pattern, format, io::stdout().lock()),
    };
    let name = file.unwrap_or(Path::new("standard output"));
    let warnings = written.map_err(|source| Failure::Write { name: name.into(), source })?;
    warnings.iter().for_each(|warning| tell("warning", warning));
    Ok(())
}

/// Likewise, but what took long to make is not lost to a mistyped folder: it is printed, unless JSON is.
pub(super) fn write_or_print(
    pattern: &Pattern,
    format: Option<Format>,
    file: Option<&Path>,
    prints_json: bool,
) -> Result<(), Failure> {
    let written = write(pattern, format, file);
    if written.is_err() && file.is_some() && !prints_json {
        // The failure to report is the file's.
        let _ = write(pattern, Some(Format::best_for(&pattern.grid)), None);
    }
    written
}

pub(super) fn print_json(value: &impl Serialize) -> io::Result<()> {
    // JSON leaves the control characters from U+007F up as they are, and a terminal obeys some of them.
    let escaped = |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    let json: String = serde_json::to_string(value)?.chars().map(escaped).collect();
    writeln!(io::stdout(), "{json}")
}

pub(super) fn advance_with_progress(
    runner: &mut Runner,
    grid: &Grid,
    generations: u128,
) -> Result<Grid, Halted> {
    if !io::stderr().is_terminal() {
        return runner.advance(grid, generations);
    }
    let handle = runner.handle();
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_running = |wait| finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout);
            if !is_running(QUIET_TIME) {
                return;
            }
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}  {msg}");
            let bar =
                ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while is_running(Duration::from_millis(100)) {
                let reached = handle.stride().map_or(handle.generation(), Stride::estimate);
                let done = reached.saturating_sub(grid.generation());
                bar.set_position((done as f64 / generations as f64 * 1000.0) as u64);
                bar.set_message(format!("generation {}", number_text::readable(handle.generation())));
            }
            bar.finish_and_clear();
        });
        // Dropping the sender at the end of this scope stops the bar.
        let _running = running;
        runner.advance(grid, generations)
    })
}

#[derive(Serialize)]
pub(super) struct RunReport {
    generation: u128,
    population: u128,
    rule: String,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl RunReport {
    pub fn of(grid: &Grid) -> Self {
        let bounds = grid.bounds().map(|b| Bounds {
            x: b.min().x,
            y: b.min().y,
            width: b.width(),
            height: b.height(),
        });
        Self {
            generation: grid.generation(),
            population: grid.population(),
            rule: grid.rule_string(),
            bounds,
        }
    }
}
