//! PNG and GIF files.

use std::io::{self, Write};
use std::path::Path;

use super::camera::Camera;
use super::captions::Caption;
use super::raster::TRAIL_LENGTH;
use crate::life::{Grid, Velocity, tick};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Png,
    Gif,
}

impl PictureFormat {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// `past` holds the generations just before `grid`, latest first, for trails.
pub(crate) fn write_png(
    grid: &Grid,
    past: &[Grid],
    camera: &Camera,
    captions: &[Caption],
    out: impl Write,
) -> io::Result<()> {
    let (width, height) = camera.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut pixels = camera.pixels(grid, past, (0.0, 0.0));
    camera.paint_captions(&mut pixels, captions);
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// The generations of an animation.
pub(crate) struct Animation {
    pub start: Grid,
    pub frames: u32,
    /// If the grid repeats, the camera moves with it, and the first frame has the trails that the last leaves.
    pub velocity: Option<Velocity>,
    /// Its speed, as a multiple of the usual one.
    pub pace: f64,
    /// Whether it leads up to its last frame, and so is slow and stays on that.
    pub builds_up: bool,
}

impl Animation {
    /// How long each frame is shown, in hundredths of a second.
    pub fn frame_time(&self) -> u16 {
        let once = if self.builds_up { 60 } else { 7 };
        // Short periods would only flicker at the pace of the others.
        let usual = self.velocity.map_or(once, |velocity| (80 / velocity.period).clamp(7, 40));
        // Viewers slow down any frame that is shorter.
        ((usual as f64 / self.pace).round() as u16).max(2)
    }

    /// How long the last frame is shown.
    pub fn last_frame_time(&self) -> u16 {
        if self.builds_up { 300 } else { self.frame_time() }
    }

    /// Each generation, with how far the camera has moved by then.
    pub fn generations(&self) -> impl Iterator<Item = (Grid, (f64, f64))> {
        let Velocity { dx, dy, period } = self.velocity.unwrap_or(Velocity { dx: 0, dy: 0, period: 1 });
        let moved = move |cells: i64, frame: i64| (cells * frame) as f64 / period as f64;
        let grids = std::iter::successors(Some(self.start.clone()), |grid| Some(tick(grid)));
        grids.zip(0..).map(move |(grid, frame)| (grid, (moved(dx, frame), moved(dy, frame))))
    }
}

/// Appends a GIF to `out`. After each generation `report` gets the share that is done and the bytes so far,
/// and can stop the work with an error.
pub(crate) fn write_gif(
    animation: &Animation,
    camera: &Camera,
    captions: &[Caption],
    out: &mut Vec<u8>,
    report: impl Fn(f32, usize) -> io::Result<()>,
) -> io::Result<()> {
    let (width, height) = camera.size();
    let too_large = |_| io::Error::other("a GIF's side is over the limit of 65,535 pixels");
    let width = u16::try_from(width).map_err(too_large)?;
    let height = u16::try_from(height).map_err(too_large)?;
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let period = animation.velocity.map(|velocity| velocity.period as usize);
    // A loop first runs unseen for whole periods, so that its first frame has trails.
    let lead_in = period.map_or(0, |period| TRAIL_LENGTH.next_multiple_of(period));
    let count = lead_in + animation.frames as usize;
    let mut past = Vec::new();
    for (index, (grid, moved)) in animation.generations().take(count).enumerate() {
        if index >= lead_in {
            let mut pixels = camera.pixels(&grid, &past, moved);
            camera.paint_captions(&mut pixels, captions);
            let mut frame = gif::Frame::from_rgb_speed(width, height, pixels.as_flattened(), 10);
            frame.delay =
                if index + 1 == count { animation.last_frame_time() } else { animation.frame_time() };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        past.insert(0, grid);
        past.truncate(TRAIL_LENGTH);
        report((index + 1) as f32 / count as f32, encoder.get_ref().len())?;
    }
    encoder.into_inner().map_err(io::Error::other)?.flush()
}
