//! The subcommands. Results go to standard output, and everything else to standard error.

mod analyse;
mod args;
mod failure;
mod handover;
mod launch;
mod manual;
mod patterns;
mod play;
mod render;
mod run;
mod screen;
mod script;
mod script_host;
mod search;
mod solve;
mod suggest;
mod terminal_text;
mod watch;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command, Watch};
use self::failure::Failure;
pub use self::handover::{Address, Handover, Inbox, Listener};
pub use self::launch::{Launch, Request, Undecided};
pub use self::patterns::LaunchPattern;
use self::patterns::{demo, open, read_options};
pub use self::play::{OpenWindow, StartedFrom};
use self::suggest::mistyped_command;
use self::terminal_text::{harmless, tell};
use crate::life::SimdLevel;

/// Runs the command line.
pub fn main(open_window: OpenWindow, started_from: StartedFrom) -> ExitCode {
    // Clap does not know this option, so that no help or completion offers it.
    #[cfg(feature = "game")]
    if std::env::args_os().skip(1).eq([crate::script::remote::SERVING_OPTION]) {
        return crate::script::remote::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let outcome = parse().and_then(|arguments| match arguments.command {
        None => play::play(arguments, open_window, started_from),
        Some(command) => dispatch(command),
    });
    match outcome {
        Ok(code) => code,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            tell("error", &failure);
            failure.exit_code()
        }
    }
}

fn parse() -> Result<Arguments, Failure> {
    SimdLevel::cap().map_err(|unknown| Failure::Usage(unknown.to_string()))?;
    let error = match Arguments::try_parse() {
        Ok(arguments) => return Ok(arguments),
        Err(error) => error,
    };
    // Clap takes a mistyped command for a pattern, and so blames the first of that command's options.
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(first) = std::env::args_os().nth(1)
        && let Some(failure) = mistyped_command(Path::new(&first), false)
    {
        return Err(failure);
    }
    exit_with(&error)
}

/// Clap's message may repeat an argument, with whatever escape codes that has.
fn exit_with(error: &clap::Error) -> ! {
    if !std::env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control)) {
        error.exit();
    }
    let _ = write!(io::stderr(), "{}", harmless(error.render()));
    std::process::exit(error.exit_code())
}

fn dispatch(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Identify(arguments) => return analyse::identify(&arguments),
        Command::Census(arguments) => return analyse::census(&arguments),
        Command::Watch(Watch { pattern, generations, reading }) => {
            let pattern = match pattern {
                Some(name) => open(&name, &reading)?,
                None => demo(read_options(&reading, None)?.world),
            };
            watch::watch(pattern.grid, generations)?;
        }
        Command::Run(arguments) => run::run(&arguments)?,
        Command::Render(arguments) => render::render(&arguments)?,
        Command::Search(arguments) => search::search(&arguments)?,
        Command::Parent(arguments) => solve::parent(&arguments)?,
        Command::Find(arguments) => solve::find(&arguments)?,
        Command::Script(arguments) => script::script(&arguments)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "petri", &mut script);
            io::stdout().write_all(&script)?;
        }
        Command::Manual { folder } => {
            manual::write_pages(&folder)
                .map_err(|error| Failure::Write { name: folder, source: error.into() })?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
