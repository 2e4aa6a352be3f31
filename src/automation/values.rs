//! Lua values as JSON, which is what calls are made of.

use mlua::{Lua, Table, Value as LuaValue};
use serde_json::{Map, Value};

use crate::tr;

const MAX_DEPTH: usize = 64;
/// In one call. A few tables that hold one another can describe far more than memory holds.
const MAX_VALUES: usize = 20_000_000;
/// The registry's name for the metatable that tells an empty list from an empty object.
pub(crate) const LIST: &str = "list";

pub(crate) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    Ok(match value {
        Value::Null => LuaValue::Nil,
        Value::Bool(flag) => LuaValue::Boolean(*flag),
        Value::Number(number) => number.as_i64().map_or(
            LuaValue::Number(number.as_f64().unwrap_or(0.0)),
            LuaValue::Integer,
        ),
        Value::String(text) => lua.pack(text.as_str())?,
        Value::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            (1..)
                .zip(items)
                .try_for_each(|(index, item)| table.raw_set(index, to_lua(lua, item)?))?;
            table.set_metatable(
                items
                    .is_empty()
                    .then(|| lua.named_registry_value(LIST))
                    .transpose()?,
            )?;
            LuaValue::Table(table)
        }
        Value::Object(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            fields
                .iter()
                .try_for_each(|(key, field)| table.raw_set(key.as_str(), to_lua(lua, field)?))?;
            LuaValue::Table(table)
        }
    })
}

pub(crate) fn from_lua(value: &LuaValue) -> Result<Value, String> {
    convert(value, 0, &mut (0..MAX_VALUES))
}

fn convert(
    value: &LuaValue,
    depth: usize,
    allowance: &mut std::ops::Range<usize>,
) -> Result<Value, String> {
    allowance
        .next()
        .filter(|_| depth < MAX_DEPTH)
        .ok_or_else(|| tr!("edit-table-too-large"))?;
    Ok(match *value {
        LuaValue::Nil => Value::Null,
        LuaValue::Boolean(flag) => flag.into(),
        LuaValue::Integer(number) => number.into(),
        // `6 / 2` is a float to Lua, and a fine coordinate to its author.
        LuaValue::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).into()
        }
        LuaValue::Number(number) if number.is_finite() => number.into(),
        LuaValue::Number(_) => return Err(tr!("edit-not-finite")),
        LuaValue::String(ref text) => text
            .to_str()
            .map_err(|_| tr!("edit-not-utf8"))?
            .to_owned()
            .into(),
        LuaValue::Table(ref table) => convert_table(table, depth, allowance)?,
        ref other => return Err(tr!("edit-not-data", kind = other.type_name())),
    })
}

fn convert_table(
    table: &Table,
    depth: usize,
    allowance: &mut std::ops::Range<usize>,
) -> Result<Value, String> {
    let (mut items, mut fields) = (Vec::new(), Vec::new());
    for (key, value) in table.pairs::<LuaValue, LuaValue>().flatten() {
        let value = convert(&value, depth + 1, allowance)?;
        match convert(&key, depth, allowance)? {
            Value::String(name) => fields.push((name, value)),
            index => items.push((index.as_u64(), value)),
        }
    }
    items.sort_by_key(|(index, _)| *index);
    // Lua's own order differs between runs.
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    let is_sequence = (1..)
        .zip(&items)
        .all(|(expected, (index, _))| *index == Some(expected));
    match (items.is_empty(), fields.is_empty()) {
        (true, true)
            if table
                .metatable()
                .is_some_and(|metatable| metatable.contains_key(LIST).unwrap_or(false)) =>
        {
            Ok(Value::Array(Vec::new()))
        }
        (true, _) => Ok(Map::from_iter(fields).into()),
        (false, true) if is_sequence => Ok(items.into_iter().map(|(_, item)| item).collect()),
        (false, _) => Err(tr!("edit-list-has-gaps")),
    }
}
