//! Parts: still lifes and oscillators that take a signal, and are whole again afterwards.
//!
//! Nothing about a part is taken on trust. Its routes are found by running it.

mod measuring;
mod part;
mod repeat_time;
mod route;
mod set;

pub use self::part::Part;
pub use self::route::{Output, Route, Signal};
pub(super) use self::set::Station;
pub use self::set::{PartSet, shelf, shelf_if_measured};
