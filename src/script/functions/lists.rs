//! Making lists of cells from other lists and from text. The board stays as it is.

use super::function::{Function, Reply};
use crate::script::cell_list::{self, CellList, GivenCells, Mapping};
use crate::script::session::Session;
use crate::script::universe::whole_list_of;
use crate::script::value::Arguments;

pub const FUNCTIONS: &[Function] = &[
    ("parse", |_, arguments| Ok(cell_list::parse(&arguments.text(0)?, Mapping::of(arguments)?)?.into())),
    ("transform", transform),
    ("join", join),
    ("evolve", evolve),
];

fn transform(_: &mut Session, arguments: Arguments) -> Reply {
    let given = GivenCells(arguments.integers(0)?);
    let mapping = Mapping::of(arguments)?;
    let mut list = CellList::new(given.has_states());
    for (cell, state) in given.cells() {
        list.push(mapping.apply(cell)?, state);
    }
    Ok(list.into())
}

fn join(_: &mut Session, arguments: Arguments) -> Reply {
    let first = GivenCells(arguments.integers(0)?);
    let second = GivenCells(arguments.integers(1)?);
    let mut list = CellList::new(first.has_states() || second.has_states());
    for (cell, state) in first.cells().chain(second.cells()) {
        list.push(cell, state);
    }
    Ok(list.into())
}

fn evolve(session: &mut Session, arguments: Arguments) -> Reply {
    let generations = arguments.integer_in(1, "the number of generations", 0, i64::MAX)?;
    let grid = session.changing().grid_of(GivenCells(arguments.integers(0)?))?;
    let later = session.side_runner.advance(&grid, generations as u128)?;
    Ok(whole_list_of(&later)?.into())
}
