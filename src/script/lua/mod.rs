//! Lua 5.4, which is built in.

mod debugging;
mod values;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table};

use self::values::{MOST_BYTES, from_lua, result, results};
use super::error::{CallError, Called, fail, failure};
use super::functions::{self, ENDING_MESSAGE, Function};
use super::link::Link;
use super::session::Session;
use super::source::Script;
use crate::life::DEFAULT_MEMORY_MIB;

/// Fits the standard libraries to Petri, and returns the function that runs a script.
const PRELUDE: &str = include_str!("prelude.lua");

const WITH_SEVERAL_RESULTS: [&str; 5] = ["getclip", "getcolor", "getpos", "getview", "setcolor"];

/// A Lua with its variables.
pub struct LuaState {
    run_chunk: mlua::Function,
    lua: Lua,
}

impl LuaState {
    pub fn new(link: &Link) -> Called<Self> {
        let lua = Lua::new();
        let run_chunk = prepare(&lua, link).map_err(|error| failure(cause_of(&error)))?;
        Ok(Self { run_chunk, lua })
    }

    pub fn run(&self, script: &Script) -> Called<()> {
        let name = script.name();
        let result =
            self.run_chunk.call::<Option<mlua::LuaString>>((script.text.as_str(), &*name, script.is_line));
        let cause = match result {
            Ok(None) => return Ok(()),
            Ok(Some(cause)) => cause.to_string_lossy(),
            Err(error) => cause_of(&error),
        };
        if cause.contains(ENDING_MESSAGE) {
            Err(CallError::Ended)
        } else if cause.contains("not enough memory") {
            // What the script held is of no use now, and the next line of the console needs the room.
            let _ = self.lua.gc_collect();
            fail(format!(
                "{name}: the script needs more than Lua's limit of {DEFAULT_MEMORY_MIB} MiB of memory"
            ))
        } else {
            fail(cause)
        }
    }
}

fn prepare(lua: &Lua, link: &Link) -> mlua::Result<mlua::Function> {
    lua.set_memory_limit(MOST_BYTES)?;
    let golly = module(lua, link, functions::golly())?;
    bind_directly(lua, link, &golly, "getcell", |session, (x, y)| functions::cell_state(session, x, y))?;
    bind_directly(lua, link, &golly, "setcell", |session, (x, y, state)| {
        functions::set_cell(session, x, y, state)
    })?;
    bind_directly(lua, link, &golly, "run", |session, count: i64| {
        functions::run_for(session, count.max(0) as u128)
    })?;
    let petri = module(lua, link, functions::PETRI.iter())?;
    let inner = module(lua, link, functions::INNER.iter())?;
    inner.set("cause_of", lua.create_function(|_, error: mlua::Error| Ok(cause_of(&error)))?)?;
    lua.globals().set("debug", debugging::library(lua)?)?;
    lua.load(PRELUDE).set_name(debugging::PRELUDE_NAME).call((golly, petri, inner))
}

fn module(lua: &Lua, link: &Link, functions: impl Iterator<Item = &'static Function>) -> mlua::Result<Table> {
    let module = lua.create_table()?;
    for function in functions {
        let link = link.clone();
        let call = move |lua: &Lua, given: MultiValue| {
            let arguments = given.into_iter().map(from_lua).collect::<mlua::Result<Vec<_>>>()?;
            link.call(function, &arguments).map_err(|error| raised(lua, error))
        };
        // A list of results costs an allocation, so the other functions do without.
        let bound = if WITH_SEVERAL_RESULTS.contains(&function.0) {
            lua.create_function(move |lua, given| results(lua, call(lua, given)?))
        } else {
            lua.create_function(move |lua, given| result(lua, call(lua, given)?))
        };
        module.set(function.0, bound?)?;
    }
    Ok(module)
}

/// Binds a function that scripts call by the million. With its arguments' types known, a call costs a third.
fn bind_directly<Given: FromLuaMulti, Returned: IntoLuaMulti>(
    lua: &Lua,
    link: &Link,
    module: &Table,
    name: &'static str,
    function: impl Fn(&mut Session, Given) -> Called<Returned> + 'static,
) -> mlua::Result<()> {
    let link = link.clone();
    let bound = lua.create_function(move |lua, given| {
        link.with_session(name, |session| function(session, given)).map_err(|error| raised(lua, error))
    });
    module.set(name, bound?)
}

#[cold]
fn raised(lua: &Lua, error: CallError) -> mlua::Error {
    mlua::Error::runtime(match error {
        CallError::Failed(cause) => format!("{}{cause}", debugging::place_of_call(lua)),
        CallError::Ended => ENDING_MESSAGE.into(),
    })
}

/// An error's own words, without the traceback that mlua adds.
fn cause_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => cause_of(cause),
        mlua::Error::RuntimeError(cause) => cause.clone(),
        mlua::Error::BadArgument { pos, cause, .. } if is_no_integer(cause) => {
            format!("argument {pos} must be a whole number")
        }
        other => other.to_string(),
    }
}

fn is_no_integer(error: &mlua::Error) -> bool {
    matches!(error, mlua::Error::FromLuaConversionError { to, .. } if to == "i64")
}
