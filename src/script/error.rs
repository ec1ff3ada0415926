//! How a call fails, and how a script ends.

use serde::{Deserialize, Serialize};

use crate::life::{HaltReason, Halted, Limit};

/// Why a function returns nothing.
#[derive(Debug)]
pub enum CallError {
    /// The script made a mistake, or met a limit.
    Failed(String),
    /// The script is to end: it asked to, or it was stopped.
    Ended,
}

impl CallError {
    #[cold]
    pub fn in_function(self, name: &str) -> Self {
        match self {
            Self::Failed(cause) => Self::Failed(format!("{name}: {cause}")),
            Self::Ended => Self::Ended,
        }
    }
}

pub type Called<T> = Result<T, CallError>;

pub fn fail<T>(cause: impl Into<String>) -> Called<T> {
    Err(CallError::Failed(cause.into()))
}

/// For `map_err`.
pub fn failure(cause: impl ToString) -> CallError {
    CallError::Failed(cause.to_string())
}

impl From<Limit> for CallError {
    fn from(limit: Limit) -> Self {
        failure(limit)
    }
}

impl From<Halted> for CallError {
    fn from(halted: Halted) -> Self {
        if halted.reason == HaltReason::Cancelled { Self::Ended } else { failure(halted) }
    }
}

/// How a script ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It reached its end, or called `exit`.
    Finished,
    /// The player stopped it.
    Stopped,
    /// The text gives the file, the line and the cause.
    Failed(String),
}
