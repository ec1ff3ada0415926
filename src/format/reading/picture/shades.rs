//! Decodes a picture to shades of grey.

use std::io::Cursor;

use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader};

use crate::format::error::ReadError;
use crate::life::Limit;

const MOST_PIXELS: u64 = 1 << 26;
const LONGEST_SIDE: u32 = 1 << 15;
/// The copies of a pixel that are made after it is decoded take so many bytes.
const BYTES_FOR_A_PIXEL: u64 = 6;

fn check_size(width: u32, height: u32) -> Result<(), ReadError> {
    if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
        Err(ReadError::Picture(format!(
            "at {width} by {height} it is over the limit of 2^26 pixels, or 32,768 on a side"
        )))
    } else if width.min(height) == 0 {
        Err(ReadError::Picture("it has no pixels".into()))
    } else {
        Ok(())
    }
}

/// An editor may have saved a bitmap in digits as text.
fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let bytes = without_byte_order_mark(bytes);
    // Text may start with BM or P2 too.
    let is_credible = |format: &ImageFormat| match format {
        ImageFormat::Bmp => bytes.get(6..10) == Some(&[0; 4]),
        ImageFormat::Pnm => PnmDecoder::new(bytes).is_ok(),
        _ => true,
    };
    image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).filter(is_credible)
}

/// Whether it is PBM, in which black is a cell.
pub fn is_bitmap(bytes: &[u8]) -> bool {
    [b"P1", b"P4"].iter().any(|magic| without_byte_order_mark(bytes).starts_with(*magic))
}

pub fn is_jpeg(bytes: &[u8]) -> bool {
    format_of(bytes) == Some(ImageFormat::Jpeg)
}

/// Of an animation, it takes the first frame.
pub fn decode(bytes: &[u8], memory_mib: usize) -> Result<GrayImage, ReadError> {
    let format = format_of(bytes).ok_or(ReadError::NotAPattern)?;
    let reader = ImageReader::with_format(Cursor::new(without_byte_order_mark(bytes)), format);
    let mut decoder = reader.into_decoder().map_err(|error| ReadError::Picture(error.to_string()))?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let memory = decoder.total_bytes() + BYTES_FOR_A_PIXEL * u64::from(width) * u64::from(height);
    Limit::check_memory(memory as usize, memory_mib)
        .map_err(|limit| ReadError::Picture(limit.to_string()))?;
    let damaged =
        |error| ReadError::Picture(format!("it is said to have {width} by {height} pixels: {error}"));
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    from_rgba(picture.width(), picture.height(), &picture.into_rgba8())
}

/// From four bytes for each pixel, row by row.
pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<GrayImage, ReadError> {
    check_size(width, height)?;
    let pixels = bytes.as_chunks::<4>().0;
    // What is transparent is given the shade that is least like the rest.
    let is_ink_light =
        pixels.iter().filter(|pixel| pixel[3] > 127).all(|&[r, g, b, _]| shade_of([r, g, b]) > 127);
    let paper = if is_ink_light { 0 } else { 255 };
    let shade = |&[r, g, b, alpha]: &[u8; 4]| {
        ((shade_of([r, g, b]) * u32::from(alpha) + paper * u32::from(255 - alpha)) / 255) as u8
    };
    let shades = GrayImage::from_raw(width, height, pixels.iter().map(shade).collect());
    shades.ok_or_else(|| ReadError::Picture("it has fewer pixels than its size says".into()))
}

/// The darkest and the lightest of some shades.
pub struct Extremes {
    pub darkest: u8,
    pub lightest: u8,
}

impl Extremes {
    pub fn of(shades: &[u8]) -> Self {
        let mut darkest = u8::MAX;
        let mut lightest = 0;
        for &shade in shades {
            darkest = darkest.min(shade);
            lightest = lightest.max(shade);
        }
        Self { darkest, lightest }
    }
}

/// Each pixel as the nearer of the two extremes.
pub fn black_and_white(shades: &GrayImage) -> GrayImage {
    let Extremes { darkest, lightest } = Extremes::of(shades);
    let mut plain = shades.clone();
    for shade in plain.iter_mut() {
        *shade = if *shade <= darkest.midpoint(lightest) { 0 } else { 255 };
    }
    plain
}

pub fn shade_of([red, green, blue]: [u8; 3]) -> u32 {
    (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8
}
