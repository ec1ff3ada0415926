//! Finds the squares of a grid in a picture.
//!
//! Wherever the shade changes along much of a column or a row, there is an edge. The squares are the largest whose
//! sides take in all the edges, with room for a line or a gap between them, and that are each of one shade.

use image::GrayImage;

use super::shades::Extremes;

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

/// A list for the columns, and one for the rows.
type ByAxis = [Vec<u32>; 2];

fn by_edges(picture: &GrayImage) -> Option<Found> {
    let sides = [picture.width(), picture.height()];
    let changes = changes(picture);
    let all = edges_from(&changes, [1, 1]);
    if let Some(pitch) = whole_pitch(&all, sides) {
        let middles = [0, 1].map(|axis| {
            let first = (all[axis].first().unwrap_or(&0) + pitch / 2) % pitch;
            (first..sides[axis]).step_by(pitch as usize).collect()
        });
        return Squares::new(middles, pitch.into()).map(Found::Surely);
    }

    let least_strong = changes.each_ref().map(|counts| counts.iter().max().map_or(0, |most| most * 2 / 5));
    let strong = edges_from(&changes, least_strong);
    let is_ruled = is_ruled(&changes, &strong, sides);
    let pitch = best_pitch(&strong)?;
    let middles = [0, 1].map(|axis| {
        // With gaps and no lines, a lone cell beyond the strong edges has weak ones on the same lattice.
        let edges = if fit(&all[axis], pitch).is_some() { &all[axis] } else { &strong[axis] };
        middles(edges, pitch, sides[axis], is_ruled)
    });
    let squares = Squares::new(middles, pitch)?;
    if is_ruled {
        return Some(Found::Surely(squares));
    }
    explains(picture, &squares).then_some(Found::Likely(squares))
}

/// The columns and the rows that have at least so many changes.
fn edges_from(changes: &ByAxis, least: [u32; 2]) -> ByAxis {
    [0, 1].map(|axis| {
        let numbered = (0..).zip(&changes[axis]);
        numbered.filter(|(_, count)| **count >= least[axis].max(1)).map(|(at, _)| at).collect()
    })
}

/// The pixels from the first edge to the last.
fn span(edges: &[u32]) -> u32 {
    edges.last().map_or(0, |last| last - edges[0])
}

/// The whole number by which a drawing was scaled up. Such a drawing has no edge anywhere else.
fn whole_pitch(edges: &ByAxis, sides: [u32; 2]) -> Option<u32> {
    let distances = edges.iter().flat_map(|edges| edges.windows(2)).map(|pair| pair[1] - pair[0]);
    let pitch = distances.fold(0, |pitch, distance| crate::life::gcd(pitch, distance.into())) as u32;
    // A small pitch may be chance, unless the picture is a whole number of such squares.
    let is_aligned = |axis: usize| {
        sides[axis].is_multiple_of(pitch) && edges[axis].iter().all(|edge| edge.is_multiple_of(pitch))
    };
    let is_scaled = pitch > 4 || (pitch > 1 && (0..2).all(is_aligned));
    is_scaled.then_some(pitch)
}

/// Whether lines run across most of the picture, or else all along the rim of a grid that has a wide margin.
fn is_ruled(changes: &ByAxis, strong: &ByAxis, sides: [u32; 2]) -> bool {
    let is_framed = |axis: usize| {
        let shortest = (span(&strong[1 - axis]) * 19 / 20).max(SHORTEST_LINE);
        let is_long = |&edge: &u32| changes[axis][edge as usize] >= shortest;
        strong[axis].first().is_some_and(is_long) && strong[axis].last().is_some_and(is_long)
    };
    if (0..2).all(is_framed) {
        return true;
    }
    let long_lines = edges_from(changes, [sides[1] / 2, sides[0] / 2]);
    long_lines.iter().all(|lines| lines.len() > 2)
}

/// Among the largest pitches that fit the edges, the one that fits them most closely.
fn best_pitch([columns, rows]: &ByAxis) -> Option<f64> {
    let longest = f64::from(span(columns).max(span(rows)));
    let mut pitch = f64::from(span(columns).min(span(rows))) / (1.0 - WIDEST_LINE);
    let mut best = None;
    let mut least_spread = f64::INFINITY;
    while pitch >= 3.8 {
        if let Some(across) = fit(columns, pitch)
            && let Some(down) = fit(rows, pitch)
        {
            let spread = across.spread + down.spread;
            if spread < least_spread {
                best = Some(pitch);
                least_spread = spread;
            }
        } else if best.is_some() {
            break;
        }
        // Each step moves the farthest edge by a fiftieth of a square, or by a tenth of a pixel.
        pitch -= (pitch / 50.0).max(0.1) * pitch / longest.max(pitch);
    }
    best
}

/// For each column, in how many rows the shade differs from the column before; and likewise for each row.
fn changes(picture: &GrayImage) -> ByAxis {
    let width = picture.width() as usize;
    let pixels = picture.as_raw();
    let mut across = vec![0; width];
    let mut down = vec![0];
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

/// How some edges lie on evenly spaced lines.
struct LineFit {
    /// Where one of the lines is.
    line: f64,
    /// How widely the edges lie around their lines.
    spread: f64,
}

/// `None` unless every edge is near a line of this pitch.
fn fit(edges: &[u32], pitch: f64) -> Option<LineFit> {
    let first = f64::from(*edges.first()?);
    let slack = if pitch >= 7.0 { 0.8 } else { 0.0 };
    let widest_spread = (WIDEST_LINE * pitch).max(1.15) + slack;
    let mut low = 0.0_f64;
    let mut high = 0.0_f64;
    for &edge in edges {
        let offset = f64::from(edge) - first;
        let astray = offset - (offset / pitch).round() * pitch;
        low = low.min(astray);
        high = high.max(astray);
        if high - low > widest_spread {
            return None;
        }
    }
    Some(LineFit { line: first + low.midpoint(high), spread: high - low })
}

/// If the grid `is_ruled`, what lies outside its lines is a margin, unless that is about one square wide.
fn middles(edges: &[u32], pitch: f64, side: u32, is_ruled: bool) -> Vec<u32> {
    let line = fit(edges, pitch).map_or(0.0, |fit| fit.line);
    let first = edges.first().copied().unwrap_or(0);
    let last = edges.last().copied().unwrap_or(side);
    let is_margin = |width: u32| is_ruled && f64::from(width) > 1.1 * pitch;
    let start = if is_margin(first) { first } else { 0 };
    let end = if is_margin(side - last) { last } else { side };
    let all = (0..)
        .map(|square| (line + pitch / 2.0) % pitch + f64::from(square) * pitch)
        .take_while(|&middle| middle < side.into());
    all.map(|middle| middle as u32).filter(|middle| (start..end).contains(middle)).collect()
}

/// Whether the squares' middles account for the picture. A few specks would otherwise fit any large squares.
fn explains(picture: &GrayImage, squares: &Squares) -> bool {
    let Extremes { darkest, lightest } = Extremes::of(picture.as_raw());
    let is_dark = |shade: u8| shade <= darkest.midpoint(lightest);
    let dark_pixels = picture.iter().filter(|&&shade| is_dark(shade)).count();
    let is_ink_dark = 2 * dark_pixels < picture.len();
    let ink_pixels = if is_ink_dark { dark_pixels } else { picture.len() - dark_pixels };
    let inked = squares.middles().filter(|&middle| is_dark(picture[middle].0[0]) == is_ink_dark).count();
    let covered_pixels = inked as f64 * squares.side * squares.side;
    (0.4..1.15).contains(&(ink_pixels as f64 / covered_pixels))
}
