//! Finds the squares of a grid in a picture.
//!
//! Wherever the shade changes along much of a column or a row, there is an edge. The squares are the largest whose
//! sides take in all the edges, with room for a line or a gap between them, and that are each of one shade.

use image::GrayImage;

use super::shades::extremes;

/// A picture with no longer side than this has a pixel for each cell.
const LARGEST_ICON: u32 = 15;
/// Shades that differ by less than this are the same. The lines of our own dark theme differ by 11.
const LEAST_STEP: u8 = 5;
/// A grid's line has at least so many pixels.
const SHORTEST_LINE: u32 = 12;
/// A line or gap is at most this share of a square.
const WIDEST_LINE: f64 = 0.21;

/// Where the cells of a picture are. There is at least one.
#[derive(Clone)]
pub struct Squares {
    /// The pixel in the middle of each column.
    pub columns: Vec<u32>,
    pub rows: Vec<u32>,
    /// The pixels from one square to the next.
    pub side: f64,
}

impl Squares {
    pub fn new([columns, rows]: [Vec<u32>; 2], side: f64) -> Option<Self> {
        (!columns.is_empty() && !rows.is_empty()).then_some(Self { columns, rows, side })
    }

    pub fn one_pixel_each(picture: &GrayImage) -> Self {
        Self { columns: (0..picture.width()).collect(), rows: (0..picture.height()).collect(), side: 1.0 }
    }

    /// Row by row.
    pub fn middles(&self) -> impl Iterator<Item = (u32, u32)> {
        self.rows.iter().flat_map(|&y| self.columns.iter().map(move |&x| (x, y)))
    }
}

pub enum Found {
    /// It is an icon, was scaled up by a whole number, or has lines between its squares.
    Surely(Squares),
    /// The strong edges fit these squares, as those of other shapes might.
    Likely(Squares),
    Nothing,
}

pub fn find(picture: &GrayImage) -> Found {
    if picture.width().max(picture.height()) <= LARGEST_ICON {
        return Found::Surely(Squares::one_pixel_each(picture));
    }
    by_edges(picture).unwrap_or(Found::Nothing)
}

fn by_edges(picture: &GrayImage) -> Option<Found> {
    let sides = [picture.width(), picture.height()];
    let changes = changes(picture);
    let edges_from = |least: [u32; 2]| {
        [0, 1].map(|axis| {
            (0..)
                .zip(&changes[axis])
                .filter(|(_, count)| **count >= least[axis].max(1))
                .map(|(at, _)| at)
                .collect::<Vec<u32>>()
        })
    };
    // A drawing that was scaled up by a whole number has no edge anywhere else.
    let all = edges_from([1, 1]);
    let pitch = all
        .iter()
        .flat_map(|edges| edges.windows(2))
        .fold(0, |pitch, pair| crate::life::gcd(pitch, (pair[1] - pair[0]).into())) as u32;
    if pitch > 1
        && (pitch > 4
            || (0..2).all(|axis| {
                sides[axis].is_multiple_of(pitch) && all[axis].iter().all(|edge| edge.is_multiple_of(pitch))
            }))
    {
        let middles = |axis: usize| {
            ((all[axis].first().unwrap_or(&0) + pitch / 2) % pitch..sides[axis])
                .step_by(pitch as usize)
                .collect()
        };
        return Squares::new([middles(0), middles(1)], pitch.into()).map(Found::Surely);
    }

    let edges = edges_from([0, 1].map(|axis| changes[axis].iter().max().map_or(0, |most| most * 2 / 5)));
    let spans =
        edges.each_ref().map(|edges| edges.last().zip(edges.first()).map_or(0, |(last, first)| last - first));
    // Lines run across most of the picture, or else all along the rim of a grid that has a wide margin.
    let is_framed = |axis: usize| {
        let is_long =
            |edge: &&u32| changes[axis][**edge as usize] >= (spans[1 - axis] * 19 / 20).max(SHORTEST_LINE);
        edges[axis].first().into_iter().chain(edges[axis].last()).filter(is_long).count() == 2
    };
    let is_ruled =
        (0..2).all(is_framed) || edges_from([sides[1] / 2, sides[0] / 2]).iter().all(|lines| lines.len() > 2);
    let (mut pitch, longest) =
        (f64::from(spans[0].min(spans[1])) / (1.0 - WIDEST_LINE), f64::from(spans[0].max(spans[1])));
    let mut best: Option<(f64, f64)> = None;
    while pitch >= 3.8 {
        match (spread(&edges[0], pitch).zip(spread(&edges[1], pitch)), best) {
            (Some((across, down)), _) if best.is_none_or(|(_, least)| across.1 + down.1 < least) => {
                best = Some((pitch, across.1 + down.1));
            }
            (None, Some(_)) => break,
            _ => {}
        }
        // Each step moves the farthest edge by a fiftieth of a square, or by a tenth of a pixel.
        pitch -= (pitch / 50.0).max(0.1) * pitch / longest.max(pitch);
    }
    let (pitch, _) = best?;
    // With gaps and no lines, a lone cell beyond the strong edges has weak ones on the same lattice.
    let middles = [0, 1].map(|axis| {
        middles(
            if spread(&all[axis], pitch).is_some() { &all[axis] } else { &edges[axis] },
            pitch,
            sides[axis],
            is_ruled,
        )
    });
    let squares = Squares::new(middles, pitch)?;
    if is_ruled {
        return Some(Found::Surely(squares));
    }
    explains(picture, &squares).then_some(Found::Likely(squares))
}

/// For each column, in how many rows the shade differs from the column before; and likewise for each row.
fn changes(picture: &GrayImage) -> [Vec<u32>; 2] {
    let (width, pixels) = (picture.width() as usize, picture.as_raw());
    let (mut across, mut down) = (vec![0; width], vec![0]);
    for row in pixels.chunks(width) {
        for (count, pair) in across[1..].iter_mut().zip(row.windows(2)) {
            *count += u32::from(pair[0].abs_diff(pair[1]) >= LEAST_STEP);
        }
    }
    let differing = |(above, below): (&[u8], &[u8])| {
        above.iter().zip(below).map(|(a, b)| u32::from(a.abs_diff(*b) >= LEAST_STEP)).sum::<u32>()
    };
    down.extend(pixels.chunks(width).zip(pixels.chunks(width).skip(1)).map(differing));
    [across, down]
}

/// If every edge is near a line of this pitch: where one such line is, and how widely the edges lie around theirs.
fn spread(edges: &[u32], pitch: f64) -> Option<(f64, f64)> {
    let (first, mut low, mut high) = (f64::from(*edges.first()?), 0.0_f64, 0.0_f64);
    for &edge in edges {
        let offset = f64::from(edge) - first;
        let astray = offset - (offset / pitch).round() * pitch;
        (low, high) = (low.min(astray), high.max(astray));
        if high - low > (WIDEST_LINE * pitch).max(1.15) + if pitch >= 7.0 { 0.8 } else { 0.0 } {
            return None;
        }
    }
    Some((first + low.midpoint(high), high - low))
}

/// If the grid `is_ruled`, what lies outside its lines is a margin, unless that is about one square wide.
fn middles(edges: &[u32], pitch: f64, side: u32, is_ruled: bool) -> Vec<u32> {
    let line = spread(edges, pitch).map_or(0.0, |(line, _)| line);
    let (first, last) = (edges.first().copied().unwrap_or(0), edges.last().copied().unwrap_or(side));
    let is_margin = |width: u32| is_ruled && f64::from(width) > 1.1 * pitch;
    let inside = if is_margin(first) { first } else { 0 }..if is_margin(side - last) { last } else { side };
    let all = (0..)
        .map(|square| (line + pitch / 2.0) % pitch + f64::from(square) * pitch)
        .take_while(|&middle| middle < side.into());
    all.map(|middle| middle as u32).filter(|middle| inside.contains(middle)).collect()
}

/// Whether the squares' middles account for the picture. A few specks would otherwise fit any large squares.
fn explains(picture: &GrayImage, squares: &Squares) -> bool {
    let (darkest, lightest) = extremes(picture.as_raw());
    let is_dark = |shade: u8| shade <= darkest.midpoint(lightest);
    let dark_pixels = picture.iter().filter(|&&shade| is_dark(shade)).count();
    let is_ink_dark = 2 * dark_pixels < picture.len();
    let ink_pixels = if is_ink_dark { dark_pixels } else { picture.len() - dark_pixels };
    let inked = squares.middles().filter(|&middle| is_dark(picture[middle].0[0]) == is_ink_dark).count();
    (0.4..1.15).contains(&(ink_pixels as f64 / (inked as f64 * squares.side * squares.side)))
}
