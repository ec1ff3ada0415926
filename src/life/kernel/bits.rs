//! Sets that are kept as the bits of a word.

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(in crate::life) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(place)
    })
}
