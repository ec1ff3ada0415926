//! The first step: takes the bytes in, and out of gzip.

use std::borrow::Cow;
use std::io::Read;

use crate::format::error::ReadError;

/// Browsers sometimes compress a download again, but no real file has more layers than this.
const MOST_GZIP_LAYERS: usize = 3;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads to the end, or fails as soon as there are more than `most_bytes`.
pub fn read_limited(source: impl Read, size_hint: u64, most_bytes: u64) -> Result<Vec<u8>, ReadError> {
    if size_hint > most_bytes {
        return Err(ReadError::TooLong);
    }
    let mut bytes = Vec::with_capacity(size_hint as usize);
    source.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes { Err(ReadError::TooLong) } else { Ok(bytes) }
}

pub fn unpacked(bytes: &[u8], most_bytes: u64) -> Result<Cow<'_, [u8]>, ReadError> {
    if bytes.len() as u64 > most_bytes {
        return Err(ReadError::TooLong);
    }
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..MOST_GZIP_LAYERS {
        if bytes.starts_with(&GZIP_MAGIC) {
            bytes = Cow::Owned(gunzipped(&bytes, most_bytes)?);
        }
    }
    Ok(bytes)
}

/// Tapes and some servers pad a file with zeros, which the decoder of many members would take for damage.
fn gunzipped(mut packed: &[u8], most_bytes: u64) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    while packed.iter().any(|&byte| byte != 0) {
        let room = (most_bytes - bytes.len() as u64).saturating_add(1);
        flate2::bufread::GzDecoder::new(&mut packed)
            .take(room)
            .read_to_end(&mut bytes)
            .map_err(ReadError::Gzip)?;
        if bytes.len() as u64 > most_bytes {
            return Err(ReadError::TooLong);
        }
    }
    Ok(bytes)
}
