//! What the reader and the writer of macrocell files agree on.

use crate::life::Point;

/// Golly puts the middle of the tree here, and not on the origin.
pub const MIDDLE: Point = Point::new(0, 1);

/// Each line of a rule table follows this, which makes it a comment to Golly.
pub const TABLE_PREFIX: &str = "#T ";
