//! A grid as colours and pixels, and as PNG and GIF files.

mod camera;
mod captions;
mod encode;
mod hexagons;
mod palette;
mod raster;
mod state_colours;

pub(crate) use camera::{Camera, Frame};
pub(crate) use captions::Caption;
pub(crate) use encode::{Animation, PictureFormat, write_gif, write_png};
pub use palette::Theme;
#[cfg(feature = "game")]
pub(crate) use {
    hexagons::{depth_in_hexagon, hexagon_block_centre, hexagon_numbers},
    palette::{Palette, Rgb},
    raster::{Raster, TRAIL_LENGTH, cell_coverage},
};
