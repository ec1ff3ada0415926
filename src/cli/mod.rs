//! The subcommands. Results go to standard output, and everything else to standard error.

mod analyse;
mod args;
mod failure;
mod render;
mod run;
mod screen;
mod search;
mod suggest;
mod terminal_text;
mod watch;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command, Reading, Watch};
use self::failure::Failure;
use self::terminal_text::{harmless, tell};
use crate::format::{self, Finding, Pattern, ReadError, ReadOptions};
use crate::library;
use crate::life::{Edges, Rule};
use crate::user_folders::UserFolders;

/// What the game was asked to start with.
#[derive(Default)]
pub struct Launch {
    /// The patterns that were named, in order.
    pub patterns: Vec<LaunchPattern>,
    /// The rule and edges that were named.
    pub world: Option<(Rule, Edges)>,
    /// The folders that were named for `.rule` files.
    pub rule_folders: Vec<PathBuf>,
    /// The files that the player is to be asked about.
    pub undecided: Vec<Undecided>,
    /// Why each of the other files could not be read.
    pub failures: Vec<String>,
}

/// A file with several patterns, a grid whose live mark is in doubt, or a picture.
pub struct Undecided {
    pub(crate) file: PathBuf,
    pub(crate) finding: Finding,
}

/// A pattern that was named on the command line.
#[derive(Clone, Debug)]
pub struct LaunchPattern {
    /// What was read.
    pub pattern: Pattern,
    /// Its file. Standard input, a pipe and a library name have none.
    pub file: Option<PathBuf>,
    /// Whether it is a built-in or kept pattern that was found by name.
    pub is_from_library: bool,
}

/// Runs the command line. `open_window` plays the game, or says why it cannot.
pub fn main(open_window: fn(&Launch) -> Result<ExitCode, String>) -> ExitCode {
    let outcome = parse().and_then(|arguments| match arguments.command {
        None => play(&arguments.patterns, &arguments.reading, open_window),
        Some(command) => dispatch(command).map(|()| ExitCode::SUCCESS),
    });
    outcome.unwrap_or_else(|failure| {
        if failure.is_closed_pipe() {
            return ExitCode::SUCCESS;
        }
        tell("error", &failure);
        failure.exit_code()
    })
}

fn parse() -> Result<Arguments, Failure> {
    Arguments::try_parse().map_err(|error| {
        // A mistyped command passes for a pattern, so clap blames the first of its options.
        let first = std::env::args_os().nth(1).filter(|_| error.kind() == ErrorKind::UnknownArgument);
        first
            .and_then(|first| mistyped_command(Path::new(&first), false))
            .unwrap_or_else(|| exit_with(&error))
    })
}

/// Clap's message may repeat an argument, with whatever escape codes that has.
fn exit_with(error: &clap::Error) -> ! {
    if !std::env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control)) {
        error.exit();
    }
    let _ = write!(io::stderr(), "{}", harmless(error.render()));
    std::process::exit(error.exit_code())
}

/// The failure for a first argument that names nothing, if it seems to be meant as a command: it is spelt
/// like one, or patterns follow it.
fn mistyped_command(name: &Path, has_patterns_after: bool) -> Option<Failure> {
    let word = name.to_str().filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))?;
    let grammar = Arguments::command();
    let commands: Vec<&str> =
        grammar.get_subcommands().map(clap::Command::get_name).chain(["help"]).collect();
    if commands.contains(&word) || name.exists() || from_library(name).is_some() {
        return None;
    }
    let advice = match suggest::closest(word, &commands) {
        Some(command) => format!("did you mean `petri {command}`?"),
        None if has_patterns_after => format!("the commands are: {}", commands.join(", ")),
        None => return None,
    };
    Some(Failure::Usage(format!("there is no command, file or library pattern called {word}; {advice}")))
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Watch(Watch { pattern, generations, reading }) => {
            let pattern = match pattern {
                Some(name) => open(&name, &reading)?,
                None => demo(read_options(&reading, None)?.world),
            };
            watch::watch(pattern.grid, generations)
        }
        Command::Run(arguments) => run::run(&arguments),
        Command::Identify(arguments) => analyse::identify(&arguments),
        Command::Census(arguments) => analyse::census(&arguments),
        Command::Render(arguments) => render::render(&arguments),
        Command::Search(arguments) => search::search(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "petri", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn play(
    names: &[PathBuf],
    reading: &Reading,
    open_window: fn(&Launch) -> Result<ExitCode, String>,
) -> Result<ExitCode, Failure> {
    let launch = launch(names, reading)?;
    match open_window(&launch) {
        Ok(code) => Ok(code),
        Err(missing) if io::stdout().is_terminal() => {
            tell("note", format!("{missing}\nPlaying in the terminal instead."));
            let first = match (launch.patterns.into_iter().next(), launch.undecided.first()) {
                (Some(first), _) => first.pattern,
                (None, Some(undecided)) => open(&undecided.file, reading)?,
                (None, None) => demo(launch.world),
            };
            watch::watch(first.grid, None)?;
            Ok(ExitCode::SUCCESS)
        }
        Err(missing) => Err(Failure::NoWindow(missing)),
    }
}

fn launch(names: &[PathBuf], reading: &Reading) -> Result<Launch, Failure> {
    let options = read_options(reading, names.first().map(PathBuf::as_path))?;
    let mut failures = Vec::new();
    let mut launch =
        Launch { world: options.world, rule_folders: reading.rule_folders.clone(), ..Launch::default() };
    for (index, name) in names.iter().enumerate() {
        let loaded = match format::load_all(name, &options) {
            Ok(Finding::Patterns(mut patterns)) if patterns.len() == 1 => Ok(patterns.remove(0)),
            Ok(finding) => {
                launch.undecided.push(Undecided { file: name.clone(), finding });
                continue;
            }
            Err(error) => Err(error),
        };
        match with_origin(name, loaded, &options) {
            Ok(pattern) => launch.patterns.push(pattern),
            Err(Failure::Read { .. })
                if index == 0
                    && let Some(usage) = mistyped_command(name, names.len() > 1) =>
            {
                return Err(usage);
            }
            Err(failure) => failures.push(failure),
        }
    }
    // With nothing to show, the last failure ends the launch.
    let fatal = failures.pop_if(|_| launch.patterns.is_empty() && launch.undecided.is_empty());
    failures.iter().for_each(|failure| tell("error", failure));
    launch.failures = failures.iter().map(Failure::to_string).collect();
    fatal.map_or(Ok(launch), Err)
}

fn demo(world: Option<(Rule, Edges)>) -> Pattern {
    library::under(library::demo(), world)
}

/// The table that `--rule` names may lie beside the `pattern`.
fn read_options(reading: &Reading, pattern: Option<&Path>) -> Result<ReadOptions, Failure> {
    if let Some(missing) = reading.rule_folders.iter().find(|folder| !folder.is_dir()) {
        return Err(Failure::Usage(format!("--rules {}: there is no such folder", missing.display())));
    }
    let own = UserFolders::usual().map(|folders| folders.rules());
    let rule_folders: Vec<PathBuf> = reading.rule_folders.iter().cloned().chain(own).collect();
    let beside = pattern.filter(|path| path.is_file()).map(|path| crate::disk::folder_of(path).to_owned());
    let folders: Vec<PathBuf> = beside.into_iter().chain(rule_folders.clone()).collect();
    let world = reading.rule.as_deref().map(|text| format::parse_world(text, &folders)).transpose();
    let world = world.map_err(|error| Failure::Usage(format!("--rule: {error}")))?;
    Ok(ReadOptions {
        world,
        keep_marks: reading.keep_marks,
        alive: reading.alive.clone(),
        cell_size: reading.cell_size,
        rule_folders,
        ..ReadOptions::default()
    })
}

/// Reads a PATTERN argument, and prints any warnings about it.
fn open(name: &Path, reading: &Reading) -> Result<Pattern, Failure> {
    open_with(name, &read_options(reading, Some(name))?)
}

fn open_with(name: &Path, options: &ReadOptions) -> Result<Pattern, Failure> {
    with_origin(name, format::load(name, options), options).map(|opened| opened.pattern)
}

/// If nothing was `loaded` because there is no such file, the name may be an apgcode or in the library.
fn with_origin(
    name: &Path,
    loaded: Result<Pattern, ReadError>,
    options: &ReadOptions,
) -> Result<LaunchPattern, Failure> {
    let is_standard_input = name == Path::new("-");
    let file = (!is_standard_input && name.is_file()).then(|| name.to_owned());
    let (pattern, is_from_library) = match loaded {
        Ok(pattern) => (pattern, false),
        Err(source) if file.is_some() || is_standard_input => {
            return Err(Failure::Read { name: name.into(), source });
        }
        Err(_) if let Some(code) = name.to_str().filter(|name| format::is_apgcode(name)) => (
            format::read_with(code.as_bytes(), options)
                .map_err(|source| Failure::Read { name: name.into(), source })?,
            false,
        ),
        Err(source) => {
            (library::under(from_library(name).ok_or_else(|| not_found(name, source))?, options.world), true)
        }
    };
    pattern.warnings.iter().for_each(|warning| tell("warning", warning));
    Ok(LaunchPattern { pattern, file, is_from_library })
}

fn from_library(name: &Path) -> Option<Pattern> {
    // `glider.rle` and `./glider` are files that are missing.
    let name = name.to_str().filter(|text| !text.contains(['/', '\\']))?;
    library::find(name).or_else(|| library::own::find(&UserFolders::usual()?.patterns(), name))
}

fn not_found(name: &Path, source: ReadError) -> Failure {
    let wanted = library::plain(&name.to_string_lossy());
    let alike = library::names().filter(|known| wanted.len() > 2 && library::plain(known).contains(&wanted));
    match alike.take(4).collect::<Vec<_>>().join(", ") {
        alike if alike.is_empty() => Failure::Read { name: name.into(), source },
        alike => Failure::UnknownName { name: name.into(), alike },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_file_does_not_stop_the_others() {
        let arguments = Arguments::parse_from(["petri", "missing.rle", "acorn"]);
        let launch = launch(&arguments.patterns, &arguments.reading).unwrap();
        assert_eq!(launch.patterns.len(), 1);
        assert!(launch.failures[0].contains("missing.rle"), "{:?}", launch.failures);
    }

    #[test]
    fn each_pattern_is_launched_in_order_with_its_origin() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("row.rle");
        std::fs::write(&file, "x = 3, y = 1\n3o!").unwrap();
        let arguments =
            Arguments::parse_from(["petri", "acorn", "--rule", "B36/S23", file.to_str().unwrap()]);
        let patterns = launch(&arguments.patterns, &arguments.reading).unwrap().patterns;
        assert!(patterns.iter().all(|named| named.pattern.grid.rule_string() == "B36/S23"));
        let summary =
            |named: LaunchPattern| (named.pattern.grid.population(), named.file, named.is_from_library);
        assert_eq!(
            patterns.into_iter().map(summary).collect::<Vec<_>>(),
            [(7, None, true), (3, Some(file), false)]
        );
    }
}
