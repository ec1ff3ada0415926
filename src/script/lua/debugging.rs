//! Where a script is. The rest of Lua's `debug` library could reach past the confinement, and is left out.

use mlua::{Lua, Table, Value};

pub const PRELUDE_NAME: &str = "=petri";

/// The `debug` library that scripts get.
pub fn library(lua: &Lua) -> mlua::Result<Table> {
    let traceback = |lua: &Lua, (message, level): (Option<String>, Option<usize>)| {
        let whole = lua.traceback(message.as_deref(), level.unwrap_or(1))?.to_string_lossy();
        let is_the_scripts = |line: &&str| !line.starts_with("\tpetri:") && !line.starts_with("\t[C]");
        Ok(whole.lines().filter(is_the_scripts).collect::<Vec<_>>().join("\n"))
    };
    lua.create_table_from([
        ("traceback", lua.create_function(traceback)?),
        ("getinfo", lua.create_function(getinfo)?),
    ])
}

fn getinfo(lua: &Lua, level: Value) -> mlua::Result<Option<Table>> {
    let Some(level) = level.as_usize() else { return Ok(None) };
    let described = lua.inspect_stack(level, |frame| {
        let source = frame.source();
        let info = lua.create_table()?;
        info.set("source", source.source.as_deref())?;
        info.set("short_src", source.short_src.as_deref())?;
        info.set("what", source.what)?;
        info.set("linedefined", source.line_defined)?;
        info.set("currentline", frame.current_line().map_or(-1, |line| line as i64))?;
        info.set("name", frame.names().name.as_deref())?;
        Ok(info)
    });
    described.transpose()
}

/// The file and line that called the function which is at work, as Lua begins its errors.
pub fn place_of_call(lua: &Lua) -> String {
    let place_at = |level| {
        lua.inspect_stack(level, |frame| {
            let source = frame.source();
            let is_prelude = source.source.as_deref() == Some(PRELUDE_NAME);
            let line = frame.current_line().filter(|_| !is_prelude)?;
            Some(format!("{}:{line}: ", source.short_src?))
        })
    };
    (1..).map_while(place_at).flatten().next().unwrap_or_default()
}
