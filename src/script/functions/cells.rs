//! Reading and setting the cells of the current layer.

use super::function::{DONE, Function, Reply};
use crate::life::Point;
use crate::script::cell_list::{GivenCells, Mapping, check_count_in};
use crate::script::error::{Called, fail};
use crate::script::session::Session;
use crate::script::universe::list_of;
use crate::script::value::Arguments;

/// With these a hash has the value that it has in Golly. Scripts know objects by such values.
const HASH_OF_NOTHING: i32 = 31_415_962;
const HASH_FACTOR: i32 = 1_000_003;

pub const FUNCTIONS: &[Function] = &[
    ("setcell", setcell),
    ("getcell", getcell),
    ("putcells", putcells),
    ("getcells", getcells),
    ("getrect", getrect),
    ("empty", |session, _| Ok((session.universe().population() == 0).into())),
    ("hash", hash),
];

/// How cells are laid on those that are there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    And,
    Copy,
    Not,
    Or,
    Xor,
}

impl Mode {
    pub fn named(name: &str) -> Called<Self> {
        Ok(match name.to_lowercase().as_str() {
            "and" => Self::And,
            "copy" => Self::Copy,
            "not" => Self::Not,
            "or" => Self::Or,
            "xor" => Self::Xor,
            _ => return fail(format!("there is no mode \"{name}\": they are and, copy, not, or and xor")),
        })
    }

    /// What a cell becomes under a rule whose last state is `highest`. `None` if it stays as it is.
    #[inline(always)]
    pub fn combine(self, old: impl FnOnce() -> u8, new: u8, highest: u8) -> Option<u8> {
        match self {
            Self::And => (old() != new).then_some(0),
            Self::Copy => Some(new),
            Self::Not => Some(highest - new),
            Self::Or => (new != 0).then_some(new),
            Self::Xor => Some(old() ^ new).filter(|&state| state <= highest),
        }
    }
}

#[inline(always)]
pub fn set_cell(session: &mut Session, x: i64, y: i64, state: i64) -> Called<()> {
    let universe = session.changing();
    universe.set(universe.locate(Point::new(x, y))?, universe.checked_state(state)?)
}

#[inline(always)]
pub fn cell_state(session: &mut Session, x: i64, y: i64) -> Called<u8> {
    let universe = session.universe();
    let cell = universe.locate(Point::new(x, y))?;
    Ok(universe.state(cell))
}

fn setcell(session: &mut Session, arguments: Arguments) -> Reply {
    set_cell(session, arguments.integer(0)?, arguments.integer(1)?, arguments.integer(2)?)?;
    DONE
}

fn getcell(session: &mut Session, arguments: Arguments) -> Reply {
    Ok(i64::from(cell_state(session, arguments.integer(0)?, arguments.integer(1)?)?).into())
}

fn putcells(session: &mut Session, arguments: Arguments) -> Reply {
    let list = GivenCells(arguments.integers(0)?);
    let mapping = Mapping::of(arguments)?;
    let mode = if arguments.has(7) { Mode::named(&arguments.text(7)?)? } else { Mode::Or };
    let universe = session.changing();
    let highest = (universe.rule().states() - 1) as u8;
    for (place, state) in list.cells() {
        let cell = universe.locate(mapping.apply(place)?)?;
        // The opposite of a cell that has no state of its own is an empty one.
        let state =
            if mode == Mode::Not && !list.has_states() { highest } else { universe.checked_state(state)? };
        if let Some(state) = mode.combine(|| universe.state(cell), state, highest) {
            universe.set(cell, state)?;
        }
    }
    DONE
}

fn getcells(session: &mut Session, arguments: Arguments) -> Reply {
    let universe = session.universe();
    let Some(area) = universe.locate_area(arguments.integers(0)?)? else { return Ok(Vec::new().into()) };
    let origin = universe.edges().golly_origin();
    Ok(list_of(universe.grid(), area, origin)?.into())
}

fn getrect(session: &mut Session, _: Arguments) -> Reply {
    let universe = session.universe();
    let bounds = universe.grid().bounds();
    Ok(universe.area_numbers(bounds).into())
}

fn hash(session: &mut Session, arguments: Arguments) -> Reply {
    let universe = session.universe();
    let Some(area) = universe.locate_area(arguments.integers(0)?)? else {
        return fail("the rectangle is empty");
    };
    let grid = universe.grid();
    check_count_in(grid, area)?;
    let mut hash = HASH_OF_NOTHING;
    let mut add = |number: i64| hash = hash.wrapping_mul(HASH_FACTOR) ^ number as i32;
    for (cell, state) in grid.cells_in(area) {
        add(cell.y - area.min().y);
        add(cell.x - area.min().x);
        if grid.rule().has_many_states() {
            add(state.into());
        }
    }
    Ok(i64::from(hash).into())
}
