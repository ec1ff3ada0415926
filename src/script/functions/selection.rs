//! The selection, and what can be done to the cells in it.

use super::function::{DONE, Function, Reply};
use crate::building::{Side, advance_part};
use crate::life::{Edges, PasteMode, Point, Rect, Soup, Symmetry, Transform};
use crate::script::cell_list::check_count;
use crate::script::error::{Called, fail, failure};
use crate::script::session::Session;
use crate::script::value::Arguments;

pub const FUNCTIONS: &[Function] = &[
    ("select", select),
    ("getselrect", getselrect),
    ("shrink", shrink),
    ("clear", clear),
    ("randfill", randfill),
    ("flip", flip),
    ("rotate", rotate),
    ("advance", advance),
];

pub fn selected(session: &mut Session) -> Called<Rect> {
    session.universe().selection.ok_or_else(|| failure("there is no selection"))
}

/// Which of two things the first argument chooses, by 0 or 1.
fn either<T>(arguments: Arguments, first: T, second: T) -> Called<T> {
    Ok(if arguments.integer_in(0, "the first argument", 0, 1)? == 0 { first } else { second })
}

fn select(session: &mut Session, arguments: Arguments) -> Reply {
    let universe = session.changing();
    universe.selection = universe.locate_area(arguments.integers(0)?)?;
    DONE
}

fn getselrect(session: &mut Session, _: Arguments) -> Reply {
    let universe = session.universe();
    Ok(universe.area_numbers(universe.selection).into())
}

fn shrink(session: &mut Session, arguments: Arguments) -> Reply {
    let area = selected(session)?;
    let universe = session.changing();
    let bounds = universe.grid().cropped(area).bounds();
    if bounds.is_some() || arguments.flag_or(0, false) {
        universe.selection = bounds;
    }
    DONE
}

fn clear(session: &mut Session, arguments: Arguments) -> Reply {
    let side = either(arguments, Side::Inside, Side::Outside)?;
    let area = selected(session)?;
    session.changing().edit(|grid| if side == Side::Inside { grid.erased(area) } else { grid.cropped(area) });
    DONE
}

fn randfill(session: &mut Session, arguments: Arguments) -> Reply {
    let percent = arguments.integer_in(0, "the percentage", 1, 100)? as u8;
    let area = selected(session)?;
    let universe = session.changing();
    let soup = Soup { percent, symmetry: Symmetry::None, seed: fastrand::u64(..) };
    let mut filled = universe.grid().randomised(area, soup)?;
    if universe.rule().has_many_states() {
        let highest = (universe.rule().states() - 1) as u8;
        let cells = filled.cropped(area);
        check_count(cells.population())?;
        filled.set_cells(cells.cells_in(area).map(|(cell, _)| (cell, fastrand::u8(1..=highest))));
    }
    universe.edit(|_| filled);
    DONE
}

fn flip(session: &mut Session, arguments: Arguments) -> Reply {
    let transform = either(arguments, Transform::FlipHorizontal, Transform::FlipVertical)?;
    let area = selected(session)?;
    session.changing().edit(|grid| grid.erased(area).overlaid(&grid.transformed(area, transform)));
    DONE
}

/// The selection turns about its middle cell; of two, the left or upper one.
fn rotate(session: &mut Session, arguments: Arguments) -> Reply {
    let transform = either(arguments, Transform::RotateRight, Transform::RotateLeft)?;
    let area = selected(session)?;
    let shift = ((area.width() - 1) / 2) as i64 - ((area.height() - 1) / 2) as i64;
    let corner: Point = area.min().offset(shift, -shift);
    let target = Rect::at(corner, area.height(), area.width());
    let universe = session.changing();
    if !universe.edges().area().covers(target) {
        return fail("the turned selection would reach outside the board");
    }
    universe.edit(|grid| {
        let turned = grid.with_edges(Edges::PLANE).transformed(area, transform);
        grid.erased(area).pasted(&turned, area.transformed(transform), corner, PasteMode::Overwrite)
    });
    universe.selection = Some(target);
    DONE
}

fn advance(session: &mut Session, arguments: Arguments) -> Reply {
    let side = either(arguments, Side::Inside, Side::Outside)?;
    let generations = arguments.integer(1)?.max(0);
    let region = selected(session)?.into();
    let mut grid = session.changing().grid().clone();
    // In Golly the cells that cross the selection's edge are lost at every generation.
    for _ in 0..generations {
        grid = advance_part(&grid, &region, side, 1, &mut session.side_runner)?.grid;
    }
    session.changing().edit(|_| grid);
    DONE
}
