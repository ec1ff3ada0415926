//! The size of the field, and where its cells are.

use crate::life::geometry::Point;

pub(super) const STRIPS: usize = 32;
pub(super) const BANDS: usize = 128;
pub(super) const STRIP_WIDTH: u32 = 24;
/// The bits of a word that are cells. The four on each side are filled from the strips beside it during a step.
pub(super) const COLUMNS: u32 = 0x0fff_fff0;
/// The cells of a word that the strip to its left, or to its right, can see in a step.
pub(super) const LEFT_COLUMNS: u32 = 0xf0;
pub(super) const RIGHT_COLUMNS: u32 = 0x0f00_0000;
/// The cell at the field's top left corner. It puts a soup at the origin in the middle of a strip.
pub(super) const CORNER: Point = Point::new(-388, -248);

/// Row 4b + v is word b of array v. There is room for a window to start at any band.
pub(super) type Strip = [[u32; BANDS + 8]; 4];

/// For each strip, a set of its bands.
pub(super) type BandSets = [u128; STRIPS];
