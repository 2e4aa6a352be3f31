//! `self` tables to and from the JSON of njin's `script_save_state`.

use std::ffi::c_void;

use mlua::{Function, Lua, Table, Value};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use super::api::Vector;
use super::log::Level;
use super::scripts::{Callback, Instance};
use super::{Runtime, sandbox};
use crate::tr;

const MAX_DEPTH: usize = 64;
/// A table that is reached twice is written twice, so a few small tables can describe an immense
/// file.
const MAX_SAVE_MB: usize = 256;
/// About what one value takes in memory, apart from its text.
const BYTES_PER_VALUE: usize = 256;
/// Whole numbers from here up stay floats.
const INTEGER_LIMIT: f64 = 9e15;
/// In the JSON of an extension's object, the member that has what its fields do not say.
const OBJECT_KEY: &str = "$trowel-object";
/// The helper that gives that member as JSON text, or nothing for any other table.
pub(super) const DESCRIBE_OBJECT: &str = "describe_object";
/// The helper that makes the object from that text, its fields, and what was in its place.
pub(super) const REVIVE_OBJECT: &str = "revive_object";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedState {
    pub json: String,
    /// Only entities with a `save_id` are saved.
    pub entity_count: usize,
}

fn save_id(instance: &Instance) -> Option<String> {
    match instance.fields.raw_get("save_id").ok()? {
        Value::String(id) => Some(id.to_string_lossy()).filter(|id| !id.is_empty()),
        Value::Integer(id) => Some(id.to_string()),
        Value::Number(id) => Some((id as i64).to_string()),
        _ => None,
    }
}

fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < INTEGER_LIMIT).then_some(number as i64)
}

fn number(number: f64) -> Option<Json> {
    number
        .is_finite()
        .then(|| whole(number).map_or(json!(number), |whole| json!(whole)))
}

fn vector<const N: usize>(value: &Value) -> Option<Json> {
    let parts: Option<Vec<Json>> = Vector::<N>::of(value)?
        .0
        .iter()
        .map(|&part| number(part.into()))
        .collect();
    Some(json!({ format!("$vec{N}"): parts? }))
}

pub(super) fn save(lua: &Lua, runtime: &Runtime) -> Result<SavedState, String> {
    let mut writer = Writer {
        runtime,
        describe: sandbox::helper(lua, DESCRIBE_OBJECT).ok(),
        open_tables: Vec::new(),
        bytes: 0,
    };
    let mut entities = Map::new();
    for instance in runtime.instances().iter() {
        let Some(id) = save_id(instance) else {
            continue;
        };
        if entities.contains_key(&id) {
            writer.skip(&id, "script-save-duplicate");
            continue;
        }
        let fields = writer
            .table(&instance.fields, &id)
            .map_err(|error| super::fault::message_of(&error))?;
        entities.insert(id, json!({ "script": instance.class.path, "self": fields }));
    }
    Ok(SavedState {
        entity_count: entities.len(),
        json: format!("{:#}\n", json!({ "version": 1, "entities": entities })),
    })
}

struct Writer<'a> {
    runtime: &'a Runtime,
    describe: Option<Function>,
    /// The tables from `self` down to the one being written.
    open_tables: Vec<*const c_void>,
    bytes: usize,
}

impl Writer<'_> {
    fn skip(&self, place: &str, reason: &str) -> Option<Json> {
        self.runtime.log.write(
            Level::Warn,
            None,
            &tr!("state-not-saved", place = place, reason = tr!(reason)),
        );
        None
    }

    fn value(&mut self, value: &Value, place: &str) -> mlua::Result<Option<Json>> {
        self.bytes += BYTES_PER_VALUE
            + place.len()
            + value.as_string().map_or(0, |text| text.as_bytes().len());
        if self.bytes > MAX_SAVE_MB << 20 {
            return Err(mlua::Error::runtime(tr!(
                "script-save-too-large",
                megabytes = MAX_SAVE_MB
            )));
        }
        let (json, reason_if_none) = match value {
            Value::Boolean(flag) => (Some(json!(flag)), ""),
            Value::Integer(integer) => (number(*integer as f64), ""),
            Value::Number(float) => (number(*float), "script-save-not-finite"),
            Value::String(text) => (
                text.to_str().ok().map(|text| json!(*text)),
                "script-save-not-text",
            ),
            Value::Table(table) if self.open_tables.contains(&table.to_pointer()) => {
                (None, "script-save-cycle")
            }
            Value::Table(_) if self.open_tables.len() >= MAX_DEPTH => {
                (None, "script-save-too-deep")
            }
            Value::Table(table) => (Some(self.table(table, place)?), ""),
            Value::UserData(_) => (
                vector::<2>(value).or_else(|| vector::<3>(value)),
                "script-save-not-finite",
            ),
            Value::Function(_) => (None, "script-save-function"),
            Value::Thread(_) => (None, "script-save-coroutine"),
            _ => (None, "script-save-userdata"),
        };
        Ok(json.or_else(|| self.skip(place, reason_if_none)))
    }

    fn table(&mut self, table: &Table, place: &str) -> mlua::Result<Json> {
        // This is work of ours, and a large state is no runaway script.
        self.runtime.renew_time();
        let is_self = self.open_tables.is_empty();
        self.open_tables.push(table.to_pointer());
        let description = self.description_of(table)?;
        let json = match array_length(table)?.filter(|_| !is_self && description.is_none()) {
            Some(length) => {
                let item = |index| {
                    Ok(self
                        .value(&table.raw_get(index)?, &format!("{place}[{index}]"))?
                        .unwrap_or_default())
                };
                (1..=length).map(item).collect::<mlua::Result<_>>()?
            }
            None => {
                let mut members = self.members(table, place, is_self)?;
                members.extend(description.map(|json| (OBJECT_KEY.to_owned(), json)));
                Json::Object(members)
            }
        };
        self.open_tables.pop();
        Ok(json)
    }

    fn description_of(&mut self, table: &Table) -> mlua::Result<Option<Json>> {
        let text: Option<String> = match &self.describe {
            Some(describe) if table.metatable().is_some() => describe.call(table)?,
            _ => None,
        };
        self.bytes += text.as_ref().map_or(0, String::len);
        let json = text.map(|text| serde_json::from_str(&text));
        json.transpose().map_err(mlua::Error::external)
    }

    fn members(
        &mut self,
        table: &Table,
        place: &str,
        is_self: bool,
    ) -> mlua::Result<Map<String, Json>> {
        let mut members = Map::new();
        table.for_each(|key: Value, value: Value| {
            let (name, place) = match (
                &key,
                key.as_string().and_then(|key| key.to_str().ok()).as_deref(),
            ) {
                (Value::Integer(index), _) => (format!("#{index}"), format!("{place}[{index}]")),
                (_, Some("entity")) if is_self => return Ok(()),
                (_, Some(name)) if name.starts_with(['#', '$']) => {
                    (format!("${name}"), format!("{place}.{name}"))
                }
                (_, Some(name)) => (name.to_owned(), format!("{place}.{name}")),
                (_, None) => {
                    self.skip(
                        &format!("{place}[{}]", key.type_name()),
                        "script-save-bad-key",
                    );
                    return Ok(());
                }
            };
            members.extend(self.value(&value, &place)?.map(|json| (name, json)));
            Ok(())
        })?;
        // Lua's order differs from run to run.
        members.sort_keys();
        Ok(members)
    }
}

/// `Some(n)` if the keys are exactly 1 to n, and there are any.
fn array_length(table: &Table) -> mlua::Result<Option<usize>> {
    let length = table.raw_len();
    let mut count = 0;
    for pair in table.pairs::<Value, Value>() {
        if !pair?
            .0
            .as_integer()
            .is_some_and(|index| (1..=length as i64).contains(&index))
        {
            return Ok(None);
        }
        count += 1;
    }
    Ok((count == length && length > 0).then_some(length))
}

pub(super) fn load(lua: &Lua, runtime: &Runtime, json: &str) -> mlua::Result<usize> {
    let state: Json = serde_json::from_str(json).map_err(mlua::Error::external)?;
    let revive = sandbox::helper(lua, REVIVE_OBJECT).ok();
    let revive = revive.filter(|_| json.contains(OBJECT_KEY));
    let mut restored = 0;
    for instance in runtime.instances().iter() {
        let Some(id) = save_id(instance) else {
            continue;
        };
        let saved = &state["entities"][&id];
        let Some(fields) = saved["self"].as_object() else {
            continue;
        };
        if let Some(script) = saved["script"]
            .as_str()
            .filter(|script| *script != instance.class.path)
        {
            let warning = tr!(
                "script-load-other-script",
                id = id,
                saved = script,
                now = instance.class.path.as_str()
            );
            runtime
                .log
                .write(Level::Warn, None, &format!("script_load_state: {warning}"));
        }
        for (name, value) in fields.iter().filter(|(name, _)| *name != "entity") {
            runtime.renew_time();
            let key = read_key(lua, name)?;
            let mut new = read_value(lua, runtime, value)?;
            if let Some(revive) = &revive {
                new = with_objects(lua, revive, value, new, instance.fields.raw_get(&key)?)?;
            }
            instance.fields.raw_set(key, new)?;
        }
        runtime.run(instance, Callback::Load);
        restored += 1;
    }
    Ok(restored)
}

/// `plain` has been read from `json`, and is to take the place of `old`. Gives it with the objects
/// of an extension made whole again, at any depth.
fn with_objects(
    lua: &Lua,
    revive: &Function,
    json: &Json,
    plain: Value,
    old: Value,
) -> mlua::Result<Value> {
    let Value::Table(table) = &plain else {
        return Ok(plain);
    };
    let revive_at = |key: Value, json: &Json| {
        let old = (old.as_table()).map_or(Ok(Value::Nil), |old| old.raw_get(&key))?;
        let new = with_objects(lua, revive, json, table.raw_get(&key)?, old)?;
        table.raw_set(key, new)
    };
    for (index, item) in (1..).zip(json.as_array().into_iter().flatten()) {
        revive_at(Value::Integer(index), item)?;
    }
    for (name, member) in json.as_object().into_iter().flatten() {
        revive_at(read_key(lua, name)?, member)?;
    }
    let Some(description) = json.get(OBJECT_KEY) else {
        return Ok(plain);
    };
    table.raw_set(read_key(lua, OBJECT_KEY)?, Value::Nil)?;
    revive.call((description.to_string(), table, old))
}

fn read_key(lua: &Lua, name: &str) -> mlua::Result<Value> {
    match name.strip_prefix('#').and_then(|index| index.parse().ok()) {
        Some(index) => Ok(Value::Integer(index)),
        None => lua.pack(name.strip_prefix('$').unwrap_or(name)),
    }
}

fn read_vector<const N: usize>(json: &Json) -> Option<Vector<N>> {
    let parts = json.get(format!("$vec{N}"))?;
    Some(Vector(std::array::from_fn(|index| {
        parts[index].as_f64().unwrap_or_default() as f32
    })))
}

/// Also reads the values of a scene file, which can name an entity.
pub(super) fn read_value(lua: &Lua, runtime: &Runtime, json: &Json) -> mlua::Result<Value> {
    if let Some((key, name)) = super::scene::reference_in(json) {
        let world = runtime.world.borrow();
        return Ok(world
            .named(name)
            .and_then(|entity| world.handle_of(entity, key))
            .map_or(Value::Nil, Value::Integer));
    }
    if let Some(vector) = read_vector::<2>(json) {
        return lua.pack(vector);
    }
    if let Some(vector) = read_vector::<3>(json) {
        return lua.pack(vector);
    }
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::Number(number) => {
            let number = number.as_f64().unwrap_or_default();
            whole(number).map_or(Value::Number(number), Value::Integer)
        }
        Json::String(text) => lua.pack(text.as_str())?,
        Json::Array(items) => {
            let table = lua.create_table()?;
            items.iter().zip(1..).try_for_each(|(item, index)| {
                table.raw_seti(index, read_value(lua, runtime, item)?)
            })?;
            Value::Table(table)
        }
        Json::Object(members) => {
            let table = lua.create_table()?;
            members.iter().try_for_each(|(name, value)| {
                table.raw_set(read_key(lua, name)?, read_value(lua, runtime, value)?)
            })?;
            Value::Table(table)
        }
    })
}
