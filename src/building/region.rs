//! A selection of any shape.

use crate::life::{Grid, Point, Rect};

/// Some rectangles that do not overlap. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(Vec<Rect>);

impl From<Rect> for Region {
    fn from(area: Rect) -> Self {
        Self(vec![area])
    }
}

impl Region {
    /// The cells that are in any of these, if there are any.
    pub fn of(areas: impl IntoIterator<Item = Rect>) -> Option<Self> {
        let mut areas = areas.into_iter();
        let first = Self::from(areas.next()?);
        Some(areas.fold(first, |region, area| region.with(area)))
    }

    fn of_pieces(pieces: impl Iterator<Item = Rect>) -> Option<Self> {
        let pieces: Vec<Rect> = pieces.collect();
        let bounds = pieces.iter().copied().reduce(Rect::union)?;
        let is_whole = pieces.iter().map(|piece| piece.area()).sum::<u128>() == bounds.area();
        Some(if is_whole { bounds.into() } else { Self(pieces) })
    }

    /// Its rectangles. A region that is one rectangle has only that.
    pub fn pieces(&self) -> &[Rect] {
        &self.0
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.0.iter().copied().fold(self.0[0], Rect::union)
    }

    /// Whether `cell` is inside.
    pub fn contains(&self, cell: Point) -> bool {
        self.0.iter().any(|piece| piece.contains(cell))
    }

    /// This region and `area`.
    #[must_use]
    pub fn with(&self, area: Rect) -> Self {
        let others = self.0.iter().flat_map(|&piece| outside(piece, area));
        Self::of_pieces(others.chain([area])).unwrap_or(area.into())
    }

    /// What is left of it outside `area`, if anything is.
    pub fn without(&self, area: Rect) -> Option<Self> {
        Self::of_pieces(self.0.iter().flat_map(|&piece| outside(piece, area)))
    }

    /// What it has inside `area`, if anything.
    pub fn within(&self, area: Rect) -> Option<Self> {
        Self::of_pieces(self.0.iter().filter_map(|piece| piece.intersection(area)))
    }

    /// The region with each cell where `image` takes it, which must be a move, a quarter turn or a mirror.
    #[must_use]
    pub fn mapped(&self, image: impl Fn(Point) -> Point) -> Self {
        Self(self.0.iter().map(|piece| Rect::spanning(image(piece.min()), image(piece.max()))).collect())
    }

    /// Only the cells of `grid` that are inside.
    pub fn inside(&self, grid: &Grid) -> Grid {
        self.0.iter().fold(grid.emptied(), |cells, &piece| cells.overlaid(&grid.cropped(piece)))
    }

    /// Only those that are outside.
    pub fn outside(&self, grid: &Grid) -> Grid {
        self.0.iter().fold(grid.clone(), |cells, &piece| cells.erased(piece))
    }

    /// `grid`, with the cells of `changed` inside the region.
    pub fn patched(&self, grid: &Grid, changed: &Grid) -> Grid {
        self.outside(grid).overlaid(&self.inside(changed))
    }
}

/// The parts of `piece` above, below, left and right of `hole`.
fn outside(piece: Rect, hole: Rect) -> Vec<Rect> {
    let Some(hole) = hole.intersection(piece) else { return vec![piece] };
    let (min, max) = (piece.min(), piece.max());
    let corners = [
        ((min.x, min.y), (max.x, hole.min().y - 1)),
        ((min.x, hole.max().y + 1), (max.x, max.y)),
        ((min.x, hole.min().y), (hole.min().x - 1, hole.max().y)),
        ((hole.max().x + 1, hole.min().y), (max.x, hole.max().y)),
    ];
    let has_cells = |(first, last): &((i64, i64), (i64, i64))| first.0 <= last.0 && first.1 <= last.1;
    corners.into_iter().filter(has_cells).map(|(first, last)| Rect::spanning(first, last)).collect()
}
