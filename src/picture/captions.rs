//! Words over the cells of a picture.

use super::camera::Camera;
use crate::life::{Grid, Point, Rect};

/// The pixels between a caption's letters and its edge.
const PADDING: u32 = 4;

/// Words with their middle on a cell.
#[derive(Clone)]
pub(crate) struct Caption {
    pub cell: Point,
    /// A live cell for each pixel of the letters.
    pub ink: Grid,
}

impl Camera {
    /// Paints captions over the pixels of a picture. One near the edge moves in, so that it can be read.
    pub fn paint_captions(&self, pixels: &mut [[u8; 3]], captions: &[Caption]) {
        let (width, height) = self.size();
        let picture = Rect::at((0, 0), width.into(), height.into());
        let palette = self.theme.palette();
        for Caption { cell, ink } in captions.iter().filter(|caption| self.area.contains(caption.cell)) {
            let Some(frame) = ink.bounds().map(|letters| letters.grown(PADDING)) else { continue };
            let [x, y] = self.pixel_of(*cell);
            let start = |middle: f64, length: u64, room: u32| {
                (middle as i64 - length as i64 / 2).min(i64::from(room) - length as i64).max(0)
            };
            let dx = start(x, frame.width(), width) - frame.min().x;
            let dy = start(y, frame.height(), height) - frame.min().y;
            for pixel in frame.translated(dx, dy).intersection(picture).into_iter().flat_map(Rect::points) {
                let colour = if ink.is_alive(pixel.offset(-dx, -dy)) { palette.text } else { palette.panel };
                pixels[pixel.y as usize * width as usize + pixel.x as usize] = colour.0;
            }
        }
    }
}
