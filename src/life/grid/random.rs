//! Random fills that can be made again from their seed.

use serde::{Deserialize, Serialize};

use super::value::Grid;
use crate::life::geometry::Rect;
use crate::life::limit::{DEFAULT_MEMORY_MIB, Limit};
use crate::life::tree::Canvas;

/// What a random fill looks like when turned or mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing in particular.
    #[default]
    None,
    /// The right half mirrors the left.
    LeftRight,
    /// The bottom half mirrors the top.
    TopBottom,
    /// Both mirrors at once.
    BothMirrors,
    /// The same after a half turn.
    HalfTurn,
    /// The same after a quarter turn. It fills the largest square at the area's top left.
    QuarterTurn,
    /// The same however it is turned or mirrored. It fills that square too.
    Full,
}

/// The recipe for a random fill. The same recipe and size always give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soup {
    /// The chance that a cell is alive, from 0 to 100.
    pub percent: u8,
    /// The symmetry to give it.
    pub symmetry: Symmetry,
    /// Which of all such fills this is.
    pub seed: u64,
}

impl Soup {
    fn is_alive(self, x: u64, y: u64, width: u64, height: u64) -> bool {
        let mirror_x = width - 1 - x;
        let mirror_y = height - 1 - y;
        let near_x = x.min(mirror_x);
        let near_y = y.min(mirror_y);
        // Cells that must match all take the value of the least of them.
        let (x, y) = match self.symmetry {
            Symmetry::None => (x, y),
            Symmetry::LeftRight => (near_x, y),
            Symmetry::TopBottom => (x, near_y),
            Symmetry::BothMirrors => (near_x, near_y),
            Symmetry::HalfTurn => (x, y).min((mirror_x, mirror_y)),
            Symmetry::QuarterTurn => (x, y).min((mirror_y, x)).min((mirror_x, mirror_y)).min((y, mirror_x)),
            Symmetry::Full => (near_x.min(near_y), near_x.max(near_y)),
        };
        scramble(scramble(self.seed).wrapping_add(y << 32 | x)) % 100 < u64::from(self.percent)
    }
}

/// The mixing step of the `SplitMix64` generator. It is written here so that no crate's update changes a seed's cells.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

impl Grid {
    /// This grid with everything in `area` replaced by random cells.
    ///
    /// # Errors
    /// If the area is too large to hold in memory.
    pub fn randomised(&self, area: Rect, soup: Soup) -> Result<Self, Limit> {
        let Some(area) = area.intersection(self.edges.area()) else { return Ok(self.clone()) };
        let mut width = area.width();
        let mut height = area.height();
        if matches!(soup.symmetry, Symmetry::QuarterTurn | Symmetry::Full) {
            width = width.min(height);
            height = width;
        }
        let leaves = width.div_ceil(64).saturating_mul(height.div_ceil(64));
        // The cells of 2^11 leaves take a mebibyte.
        if leaves >> 11 >= DEFAULT_MEMORY_MIB as u64 {
            return Err(Limit::Memory { mebibytes: DEFAULT_MEMORY_MIB });
        }
        let mut canvas = Canvas::default();
        for left in (0..width).step_by(64) {
            for y in 0..height {
                let mut cells = 0;
                for x in left..width.min(left + 64) {
                    cells |= u64::from(soup.is_alive(x, y, width, height)) << (x - left);
                }
                canvas.paint_word(area.min().offset(left as i64, y as i64), cells, 1)?;
            }
        }
        Ok(self.with_tree(self.tree.erased(area).overlaid(&canvas.into_tree())))
    }
}
