//! Adds the cells that a LifeViewer script pastes.

use super::lines::Line;
use super::parsed::{Cells, HigherStates};
use super::settle::World;
use super::syntax::runs::{Alphabet, RunReader};
use crate::format::error::ReadError;
use crate::format::viewer_script::{Paste, PasteLogic, PastePosition};
use crate::life::{Grid, Limit, Point, Rect, Runner, Transform};

const MOST_PASTES: usize = 10_000;
/// How far all the pasted cells of a script may be advanced, added up.
const MOST_GENERATIONS: u128 = 100_000;
/// No paste reaches further than this from the script's origin.
const FARTHEST: i64 = 1 << 40;

/// The grid with every paste on it. `origin` is where the script counts from.
pub fn pasted(
    mut grid: Grid,
    pastes: &[Paste],
    world: &World,
    origin: Point,
    memory_mib: usize,
) -> Result<Grid, String> {
    let generations = pastes.iter().fold(0, |sum: u128, paste| sum.saturating_add(paste.generations));
    if pastes.len() > MOST_PASTES || generations > MOST_GENERATIONS {
        return Err("it is over the limit of 10,000 pastes, advanced by 100,000 generations in all".into());
    }
    let mut bytes = 0;
    for paste in pastes {
        let named = moved(&cells_of(paste, world, memory_mib).map_err(without_line)?, paste.named_at)?;
        let mut runner = Runner::new().with_memory_mib(memory_mib);
        let advanced = runner.advance(&named, paste.generations).map_err(|error| error.to_string())?;
        let source = moved(&advanced, paste.pasted_at)?.translated(origin.x, origin.y);
        bytes += source.bytes();
        Limit::check_memory(bytes, memory_mib).map_err(|limit| limit.to_string())?;
        grid = combined(&grid, &source, paste.mode);
    }
    Ok(grid)
}

fn cells_of(paste: &Paste, world: &World, memory_mib: usize) -> Result<Grid, ReadError> {
    let line = Line::new(1, &paste.rle);
    let mut cells = Cells::within(memory_mib);
    let mut runs = RunReader::new(Alphabet::Rle);
    runs.feed(line.text, line, &mut cells)?;
    runs.finish(line, &mut cells)?;
    world.grid(cells, HigherStates::Faults, &mut Vec::new())
}

fn without_line(error: ReadError) -> String {
    error.to_string().trim_start_matches("line 1: ").into()
}

/// Turns the cells about the origin, and moves them.
fn moved(cells: &Grid, PastePosition { matrix, offset }: PastePosition) -> Result<Grid, String> {
    let Some(bounds) = cells.bounds() else { return Ok(cells.clone()) };
    let is_far = |cell: &Point| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > FARTHEST as u64;
    if [bounds.min(), bounds.max(), offset].iter().any(is_far) {
        return Err("it reaches beyond the limit of 2^40 cells".into());
    }
    let [xx, xy, yx, yy] = matrix;
    let image = |cell: Point| offset.offset(xx * cell.x + xy * cell.y, yx * cell.x + yy * cell.y);
    let target = Rect::spanning(image(bounds.min()), image(bounds.max()));
    // A quarter turn to the right has the matrix 0, -1, 1, 0.
    let mut turned = cells.clone();
    let mut apply = |step| turned = turned.transformed(turned.bounds().unwrap_or(bounds), step);
    if xx == 0 {
        apply(Transform::RotateRight);
    }
    if xx < 0 || xy > 0 {
        apply(Transform::FlipHorizontal);
    }
    if yy < 0 || yx < 0 {
        apply(Transform::FlipVertical);
    }
    Ok(turned.translated(target.min().x - bounds.min().x, target.min().y - bounds.min().y))
}

fn combined(grid: &Grid, source: &Grid, mode: PasteLogic) -> Grid {
    if mode == PasteLogic::OR {
        return grid.overlaid(source);
    }
    let Some(area) = source.bounds() else { return grid.overlaid(source) };
    let below = grid.cropped(area);
    let only_pasted = source.without(&below);
    let mut all = grid.erased(area);
    if mode.keeps(true, true) {
        all = all.overlaid(&source.without(&only_pasted));
    }
    if mode.keeps(true, false) {
        all = all.overlaid(&only_pasted);
    }
    if mode.keeps(false, true) {
        all = all.overlaid(&below.without(source));
    }
    if mode.keeps(false, false) {
        all = all.overlaid(&grid.emptied().filled(area, 1).without(source).without(&below));
    }
    all
}
