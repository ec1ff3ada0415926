//! One reader for each format: a function from text to cells and what the text stated. None imports another.

pub mod apgcode;
pub mod cell_list;
pub mod cell_table;
pub mod dblife;
pub mod life105;
pub mod macrocell;
pub mod mcell;
pub mod plaintext;
pub mod rle;
pub mod typed;
