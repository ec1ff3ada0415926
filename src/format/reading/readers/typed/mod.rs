//! A grid of any two marks, as people type it and their programs print it.
//!
//! A stretch of lines with few kinds of character is cut into marks, and its two commonest are taken for the cells.

mod body;
mod cut;
mod decoration;
mod grid;
mod nested;
mod rows;
mod stretches;

pub use self::grid::{Found, TypedGrid};
pub use self::nested::find_in_json;
pub use self::stretches::find;
