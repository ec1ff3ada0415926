//! Larger than Life and HROT: rules that count the live cells in a neighbourhood of any range and shape.

mod notation;
mod shape;
mod value;

pub(super) use self::notation::looks_ranged;
pub(super) use self::shape::Tiling;
pub(crate) use self::value::{CountSet, RangedRule};
