//! A grid as colours and pixels.

mod palette;
mod raster;

pub use palette::Theme;
pub(crate) use palette::{Palette, Rgb};
pub(crate) use raster::{Raster, TRAIL_LENGTH, cell_coverage};
