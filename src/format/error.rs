//! What can go wrong, or be lost, in reading and writing.

use crate::life::{Limit, Rule, RuleError};

/// Why some input could not be read as a pattern.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be fetched.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// There is nothing but white space.
    #[error("the input is empty")]
    Empty,
    /// Nothing in the input looks like a pattern.
    #[error(
        "no pattern found in any format that Petri reads (RLE, plaintext, Life 1.05 or 1.06, MCell, macrocell, apgcode, a grid of two marks, a list of cells, a picture)"
    )]
    NotAPattern,
    /// The input is a kind of file that Petri knows and does not open.
    #[error("this is {0}, not a pattern format that Petri reads")]
    Foreign(&'static str),
    /// The input defines this rule, and has no pattern.
    #[error(
        "this is the rule table {0}, not a pattern; put it beside a pattern that names it, or in a --rules folder"
    )]
    RuleOnly(Box<Rule>),
    /// A grid has two marks, and it is not known which is a live cell.
    #[error("line {line}: the grid's marks are {} and {}; say which is alive with --alive", marks[0], marks[1])]
    #[non_exhaustive]
    WhichMark {
        /// The number of its first line, from 1.
        line: usize,
        /// The marks, the rarer first.
        marks: [String; 2],
    },
    /// A picture seems to show cells, and it is not known how large they are.
    #[error(
        "the size of the picture's cells is in doubt; give it in pixels with --cell-size, or 1 for a cell to a pixel"
    )]
    WhichCellSize,
    /// A picture is damaged or too large.
    #[error("the picture cannot be opened: {0}")]
    Picture(String),
    /// A zip file is damaged, or holds nothing to open.
    #[error("the zip archive cannot be opened: {0}")]
    Zip(String),
    /// A file in a zip file could not be read.
    #[error("{name}: {source}")]
    #[non_exhaustive]
    InZip {
        /// Its name.
        name: String,
        /// What is wrong with it.
        source: Box<ReadError>,
    },
    /// The compressed data is damaged.
    #[error("the gzip data is damaged or truncated: {0}")]
    Gzip(std::io::Error),
    /// There is too much input.
    #[error("the input is over the limit of 512 MiB, once unpacked")]
    TooLong,
    /// A line does not follow its format.
    #[error("line {line}: {problem}")]
    Syntax {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The file's rule is faulty or unsupported.
    #[error("line {line}: {source}")]
    Rule {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with the rule.
        source: RuleError,
    },
    /// A LifeViewer script in the comments adds cells in a way that Petri does not follow.
    #[error("{0}")]
    Script(String),
    /// A flat format lists too many cells.
    #[error("line {line}: the pattern is over the limit of 2^32 live cells for this format")]
    TooManyCells {
        /// The line's number, from 1.
        line: usize,
    },
    /// The pattern is too large in some other way.
    #[error("line {line}: {source}")]
    Limit {
        /// The line's number, from 1.
        line: usize,
        /// The limit that it passes.
        source: Limit,
    },
    /// The reading was cancelled.
    #[error("reading was cancelled")]
    Cancelled,
}

impl ReadError {
    /// What to say of input that has a rule table and no pattern.
    pub(super) fn of_table(table: Result<Rule, RuleError>) -> Self {
        match table {
            Ok(rule) => Self::RuleOnly(Box::new(rule)),
            Err(source @ RuleError::FaultyTable { line, .. }) => Self::Rule { line, source },
            Err(source) => Self::Rule { line: 1, source },
        }
    }
}

/// Why a pattern could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A flat format cannot list this many cells.
    #[error("the pattern is over the limit of 2^32 live cells for this format; use macrocell (.mc)")]
    TooManyCells,
    /// Plaintext would need a character for each of too many cells.
    #[error("as plaintext the pattern would be over the limit of 512 MiB; use RLE")]
    TooWide,
    /// The format would have to put a cell beyond a limit.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// Something that the user should know about a pattern that was read or written all the same.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// This many cells lay outside the board.
    #[error("{0} cells lay outside the board and were dropped")]
    OutsideBoard(u128),
    /// A rule with marker states, named here, was opened as its two-state rule.
    #[error("{0} was opened as a two-state rule: odd states are alive, and the markings are dropped")]
    MarkingsDropped(String),
    /// Among the marks that were dropped were walls.
    #[error(
        "cells in state 6 were dropped; they kill their neighbours, so the pattern may evolve differently"
    )]
    WallsDropped,
    /// Two lines state different rules.
    #[error("line {line} states the rule {stated}, but line {followed} states another, which was followed")]
    #[non_exhaustive]
    OtherRule {
        /// The number of the line that was not followed.
        line: usize,
        /// Its rule.
        stated: String,
        /// The number of the line that was.
        followed: usize,
    },
    /// A zip file holds more patterns.
    #[error("only {opened} was read; the zip archive has {others} more")]
    #[non_exhaustive]
    MoreInZip {
        /// The name of the file that was read.
        opened: String,
        /// How many others there are.
        others: usize,
    },
    /// The input does not say what it is, and was taken for this.
    #[error("read as {0}")]
    ReadAs(String),
    /// Some bytes could not be decoded.
    #[error("some bytes were not UTF-8, and were read as spaces")]
    NotUtf8,
    /// The file's generation is below zero.
    #[error("the generation is negative, so it is counted from 0")]
    NegativeGeneration,
    /// The RLE that was written has cells more than a billion from the origin.
    #[error(
        "Golly cannot open RLE with cells more than a billion from the origin; it can open macrocell (.mc)"
    )]
    TooWideForGolly,
    /// One of several patterns could not be read, for this reason.
    #[error("passed over {0}")]
    Skipped(String),
    /// The RLE has all its rows, and stops in the middle of a line without its `!`.
    #[error("the pattern has no end mark (!), so its last row may be cut short")]
    CutShort,
    /// Another pattern starts on this line.
    #[error("only the first pattern was read; another starts on line {0}")]
    MorePatterns(usize),
    /// The format has no place for this.
    #[error("this format does not keep {0}")]
    NotKept(&'static str),
    /// More was written than Petri reads.
    #[error("the pattern is over the limit of 512 MiB, once unpacked, so Petri cannot open the file again")]
    TooLongToRead,
}
