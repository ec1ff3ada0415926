//! Values on their way out of Lua and into it.

use mlua::{IntoLua, Lua, MultiValue, Table, Value as LuaValue};
use serde_json::Value as Json;

use crate::life::DEFAULT_MEMORY_MIB;
use crate::script::value::{Value, whole};

pub const MOST_BYTES: usize = DEFAULT_MEMORY_MIB << 20;

pub fn from_lua(value: LuaValue) -> mlua::Result<Value> {
    Ok(match value {
        LuaValue::Nil => Value::Nothing,
        LuaValue::Boolean(flag) => Value::Flag(flag),
        LuaValue::Integer(integer) => Value::Integer(integer),
        LuaValue::Number(number) => Value::Number(number),
        LuaValue::String(text) => Value::Text(text.to_string_lossy()),
        LuaValue::Table(table) => from_table(&table)?,
        other => Value::Unusable(format!("a {}", other.type_name())),
    })
}

fn from_table(table: &Table) -> mlua::Result<Value> {
    if table.raw_len() > 0 || table.is_empty() {
        return Ok(integers_of(table)?.map_or_else(Value::Unusable, Value::Integers));
    }
    let mut fields = serde_json::Map::new();
    table.for_each(|name: LuaValue, value: LuaValue| {
        let field = match value {
            LuaValue::Boolean(flag) => flag.into(),
            LuaValue::Integer(integer) => integer.into(),
            LuaValue::Number(number) => whole(number).map_or(number.into(), Json::from),
            LuaValue::String(text) => text.to_string_lossy().into(),
            LuaValue::Table(list) => integers_of(&list)?.map_or(Json::Null, Json::from),
            _ => Json::Null,
        };
        fields.insert(name.to_string()?, field);
        Ok(())
    })?;
    Ok(Value::Data(fields.into()))
}

/// The numbers of a list, or else a description of the list.
fn integers_of(table: &Table) -> mlua::Result<Result<Vec<i64>, String>> {
    let length = table.raw_len();
    // The length of a table with holes may be huge.
    let mut integers = Vec::with_capacity(length.min(1 << 24));
    let walk = table.for_each_value(|integer: i64| {
        integers.push(integer);
        Ok(())
    });
    if walk.is_ok() && integers.len() == length {
        return Ok(Ok(integers));
    }
    let place = integers.len() + 1;
    let misfit = match table.raw_get(place)? {
        LuaValue::Number(number) => number.to_string(),
        other => other.type_name().into(),
    };
    Ok(Err(format!("a list whose item {place} is {misfit}")))
}

/// What a function returns in Lua.
pub fn result(lua: &Lua, value: Value) -> mlua::Result<LuaValue> {
    let needs_memory = matches!(value, Value::Text(_) | Value::Integers(_));
    if !needs_memory || lua.used_memory() >= MOST_BYTES {
        return into_lua(lua, value);
    }
    // Under a limit mlua guards every single item that it stores, which takes four times as long.
    lua.set_memory_limit(0)?;
    let result = into_lua(lua, value);
    lua.set_memory_limit(MOST_BYTES)?;
    result
}

pub fn results(lua: &Lua, value: Value) -> mlua::Result<MultiValue> {
    let values = if let Value::Several(values) = value { values } else { vec![value] };
    values.into_iter().map(|value| result(lua, value)).collect()
}

fn into_lua(lua: &Lua, value: Value) -> mlua::Result<LuaValue> {
    match value {
        Value::Nothing | Value::Several(_) | Value::Unusable(_) => Ok(LuaValue::Nil),
        Value::Flag(flag) => Ok(LuaValue::Boolean(flag)),
        Value::Integer(integer) => Ok(LuaValue::Integer(integer)),
        Value::Number(number) => Ok(LuaValue::Number(number)),
        Value::Text(text) => text.into_lua(lua),
        Value::Integers(integers) => integers.into_lua(lua),
        Value::Data(data) => data_into_lua(lua, data),
    }
}

fn data_into_lua(lua: &Lua, data: Json) -> mlua::Result<LuaValue> {
    match data {
        Json::Null => Ok(LuaValue::Nil),
        Json::Bool(flag) => flag.into_lua(lua),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => integer.into_lua(lua),
            None => number.as_f64().into_lua(lua),
        },
        Json::String(text) => text.into_lua(lua),
        Json::Array(items) => {
            let items = items.into_iter().map(|item| data_into_lua(lua, item));
            items.collect::<mlua::Result<Vec<_>>>()?.into_lua(lua)
        }
        Json::Object(fields) => {
            let table = lua.create_table()?;
            for (name, field) in fields {
                table.set(name, data_into_lua(lua, field)?)?;
            }
            Ok(LuaValue::Table(table))
        }
    }
}
