//! Everything that ends a subcommand early.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::analysis::AnalysisError;
use crate::format::{ReadError, WriteError};
use crate::life::Halted;
use crate::solver::SolverError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("cannot read {}: {source}", if name.as_os_str() == "-" { "standard input".into() } else { name.to_string_lossy() })]
    Read { name: PathBuf, source: ReadError },
    #[error("there is no file or library pattern called {}; the library has: {alike}", name.display())]
    UnknownName { name: PathBuf, alike: String },
    #[error("cannot write {}: {source}", name.display())]
    Write { name: PathBuf, source: WriteError },
    #[error("cannot merge {}: {cause}", name.display())]
    Merge { name: PathBuf, cause: String },
    #[error(transparent)]
    Halted(#[from] Halted),
    #[error("cannot analyse {}: {source}", name.display())]
    Analysis { name: PathBuf, source: AnalysisError },
    #[error(transparent)]
    Solver(#[from] SolverError),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error("{0}")]
    Script(String),
    #[error("{0}")]
    NoWindow(String),
    #[error("{0}")]
    Usage(String),
}

impl Failure {
    pub fn is_closed_pipe(&self) -> bool {
        matches!(
            self,
            Self::Output(error) | Self::Write { source: WriteError::Io(error), .. }
                if error.kind() == io::ErrorKind::BrokenPipe
        )
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}
