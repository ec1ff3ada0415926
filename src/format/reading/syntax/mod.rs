//! The pieces of notation that several readers, and the search for patterns, have in common.

pub mod delimited;
pub mod dots;
pub mod header;
pub mod json;
pub mod marks;
pub mod pairs;
pub mod rule_line;
pub mod runs;
