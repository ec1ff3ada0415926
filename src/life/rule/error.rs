//! Why some text is not a rule.

use super::interned::MOST_MIB;

/// Why some text is not a rule that Petri can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is misspelt.
    #[error("the rule \"{text}\" is not valid: {reason}")]
    Invalid {
        /// The rule as given.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The rule belongs to a family that Petri lacks.
    #[error("the rule \"{text}\" looks like {family}, which Petri does not support")]
    Unsupported {
        /// The rule as given.
        text: String,
        /// The family's name.
        family: &'static str,
    },
    /// The text is the name of a rule table, and none of that name was found.
    #[error("the rule table \"{name}\" is missing; Petri looked for {name}.rule {}", places.join(", "))]
    #[non_exhaustive]
    Missing {
        /// The table's name.
        name: String,
        /// Where it was looked for, each as a phrase such as "in the pattern".
        places: Vec<String>,
    },
    /// A line of a `.rule` file is faulty.
    #[error("the rule table \"{name}\" is faulty at line {line}: {problem}")]
    #[non_exhaustive]
    FaultyTable {
        /// The table's name, or its file's.
        name: String,
        /// The line's number, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The rule would take too much time or memory to prepare.
    #[error("the rule \"{name}\" is too large: {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The rule's name.
        name: String,
        /// The limit that it passes.
        limit: String,
    },
}

impl RuleError {
    pub(super) fn invalid(text: &str, reason: impl Into<String>) -> Self {
        Self::Invalid { text: excerpt(text), reason: reason.into() }
    }

    pub(super) fn unsupported(text: &str, family: &'static str) -> Self {
        Self::Unsupported { text: excerpt(text), family }
    }

    pub(super) fn no_room_for(name: &str) -> Self {
        let limit = format!("with the rules loaded so far it is over the limit of {MOST_MIB} MiB");
        Self::TooLarge { name: excerpt(name), limit }
    }
}

/// As much of a faulty rule as a message should repeat.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().filter(|c| !c.is_control()).take(120).collect()
}
