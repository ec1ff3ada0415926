//! The functions of Golly's help pages on scripting, and those of the module `petri`.

#![expect(clippy::unnecessary_wraps, reason = "all the functions have one signature")]

mod cells;
mod clipboard;
mod events;
mod files;
mod function;
mod inner;
mod layers;
mod lists;
mod looks;
mod messages;
mod numerals;
mod petri;
mod running;
mod selection;
mod viewing;

pub(super) use self::cells::{cell_state, set_cell};
pub(super) use self::function::{Function, Reply};
pub(super) use self::messages::ENDING_MESSAGE;
pub(super) use self::running::run_for;

/// What `golly()` returns in Lua, and the module `golly` holds in Python.
pub(super) fn golly() -> impl Iterator<Item = &'static Function> {
    let groups = [
        cells::FUNCTIONS,
        clipboard::FUNCTIONS,
        events::FUNCTIONS,
        files::FUNCTIONS,
        layers::FUNCTIONS,
        lists::FUNCTIONS,
        looks::FUNCTIONS,
        messages::FUNCTIONS,
        running::FUNCTIONS,
        selection::FUNCTIONS,
        viewing::FUNCTIONS,
    ];
    groups.into_iter().flatten()
}

pub(super) const PETRI: &[Function] = petri::FUNCTIONS;

/// What only Petri's own code in each language calls.
pub(super) const INNER: &[Function] = inner::FUNCTIONS;

/// The name of every function that scripts can call.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    golly().chain(PETRI).map(|(name, _)| *name)
}
