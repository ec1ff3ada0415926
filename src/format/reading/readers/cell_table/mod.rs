//! Lists of cells whose columns have names.

mod json;
mod rows;
mod text;

pub use self::json::{is_json_list, read_json};
pub use self::text::{has_heading, read};
