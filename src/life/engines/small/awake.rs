//! Which bands of the field the next step must compute.

use super::layout::{BANDS, BandSets, STRIPS};

/// Each band as a set of bands. A product with one of these is quicker than a shift of 128 bits.
static SINGLE_BANDS: [u128; BANDS] = {
    let mut sets = [0; BANDS];
    let mut band = 0;
    while band < BANDS {
        sets[band] = 1 << band;
        band += 1;
    }
    sets
};

#[derive(Clone, Default)]
pub(super) struct Awake {
    pub bands: BandSets,
    /// The strips that have any.
    pub strips: u32,
}

impl Awake {
    /// Wakes bands from `band` on, in a strip and in those to its left and right.
    #[inline(always)]
    pub fn wake(&mut self, strip: usize, band: usize, bands: [u8; 3]) {
        let mut strips = 0;
        for (side, bands) in bands.into_iter().enumerate() {
            self.bands[(strip + side - 1) % STRIPS] |= SINGLE_BANDS[band].wrapping_mul(bands.into());
            strips |= u32::from(bands != 0) << side;
        }
        self.strips |= strips << (strip - 1);
    }
}
