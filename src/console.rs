//! `petri.com`, which runs the `petri.exe` beside it and waits for it.
//!
//! A Windows shell does not wait for a program that has no console of its own, and takes no exit status from it. When
//! `petri` is typed, the shell prefers `.com` to `.exe`.

use std::io;
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::Arc;

fn main() -> ExitCode {
    match run() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!("error: cannot run the petri.exe that belongs beside this program: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> io::Result<ExitStatus> {
    // Ctrl+C reaches both programs, and the other may still have something to print.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;
    let program = std::env::current_exe()?.with_file_name("petri.exe");
    Command::new(program).args(std::env::args_os().skip(1)).status()
}
