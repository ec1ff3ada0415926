//! Loops over rows of cells. Rows are short, so a general loop would spend its time on starting and ending.

/// Cells are worked on so many at a time.
pub(super) const RUN: usize = 32;

/// Replaces each of `ours` by what it makes with its partner in `theirs`. The lengths are multiples of [`RUN`].
#[inline(always)]
pub(super) fn combine<A: Copy, B: Copy>(ours: &mut [A], theirs: &[B], combined: impl Fn(A, B) -> A) {
    for (ours, theirs) in ours.as_chunks_mut::<RUN>().0.iter_mut().zip(theirs.as_chunks::<RUN>().0) {
        // With copies, the compiler need not fear that the two overlap.
        let (mut run, theirs) = (*ours, *theirs);
        for index in 0..RUN {
            run[index] = combined(run[index], theirs[index]);
        }
        *ours = run;
    }
}

/// The start of a buffer, which grows if need be. It holds whatever was left there.
#[inline(always)]
pub(super) fn first_of<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

/// Copies a row to one of the same length.
#[inline(always)]
pub(super) fn copy_row(to: &mut [u8], from: &[u8]) {
    match from.len() {
        4..8 => copy_ends::<4>(to, from),
        8..16 => copy_ends::<8>(to, from),
        16..32 => copy_ends::<16>(to, from),
        32..=64 => copy_ends::<32>(to, from),
        _ => to.copy_from_slice(from),
    }
}

/// Copies the first N bytes and the last N, which may overlap.
#[inline(always)]
fn copy_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
    let last = from.len() - N;
    to[..N].copy_from_slice(&from[..N]);
    to[last..][..N].copy_from_slice(&from[last..]);
}
