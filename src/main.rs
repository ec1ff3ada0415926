//! The `petri` command: the game, or one of its subcommands.

#![cfg_attr(feature = "no-console", windows_subsystem = "windows")]

use std::process::ExitCode;

use petri::cli::{Launch, Listener, StartedFrom};

fn main() -> ExitCode {
    petri::cli::main(open_window, join_console())
}

/// Lets a program that has no console of its own print to the one that started it.
#[cfg(all(windows, feature = "no-console"))]
fn join_console() -> StartedFrom {
    match winsafe::AttachConsole(winsafe::PidParent::Parent) {
        Ok(()) => StartedFrom::Shell,
        Err(_) => StartedFrom::Desktop,
    }
}

#[cfg(not(all(windows, feature = "no-console")))]
fn join_console() -> StartedFrom {
    StartedFrom::Shell
}

#[cfg(feature = "game")]
fn open_window(launch: &Launch, listener: Option<Listener>, from: StartedFrom) -> Result<ExitCode, String> {
    petri::game::play(launch, listener).map_err(|missing| {
        if from == StartedFrom::Desktop {
            missing.show();
        }
        missing.to_string()
    })
}

#[cfg(not(feature = "game"))]
fn open_window(_: &Launch, _: Option<Listener>, _: StartedFrom) -> Result<ExitCode, String> {
    Err("this build has no window. Build Petri with its default features to get one.".into())
}
