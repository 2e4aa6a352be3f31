//! A bounded picture of the running game, for the inspector.

use std::ffi::c_void;

use mlua::{Table, Value};
use serde::{Deserialize, Serialize};

use super::Runtime;
use super::api::{Vector, format_number};

const MAX_ENTITIES: usize = 16;
const MAX_DEPTH: usize = 4;
const MAX_FIELDS_OF_SELF: usize = 200;
const MAX_FIELDS_OF_TABLE: usize = 32;
/// Of all the nested tables of one field of `self` together, so that a large one does not crowd out the next.
const MAX_NESTED_FIELDS: usize = 200;
const MAX_TEXT_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityView {
    pub number: i64,
    pub transform: Vec<Field>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// As Lua would spell it, or a summary.
    pub value: String,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldKind {
    Number,
    Text,
    Other,
    Table { fields: Vec<Field>, has_more: bool },
}

pub(super) fn entities(runtime: &Runtime) -> Vec<EntityView> {
    let instances = runtime.instances();
    let views = instances.iter().take(MAX_ENTITIES).map(|instance| {
        let transform = runtime.world.borrow().entities.get(instance.entity).and_then(|entity| entity.transform);
        let transform = transform.into_iter().flat_map(|transform| {
            let [rotation, scale] = [transform.rotation, transform.scale].map(|part| format_number(part.into()));
            [("position", Vector(transform.position).to_string()), ("rotation", rotation), ("scale", scale)]
        });
        let number_field = |(name, value): (&str, _)| Field { name: name.to_owned(), value, kind: FieldKind::Number };
        let mut reader = Reader { open_tables: Vec::new(), nested_left: 0 };
        EntityView {
            number: instance.entity.0,
            transform: transform.map(number_field).collect(),
            fields: reader.fields(&instance.fields, MAX_FIELDS_OF_SELF).0,
        }
    });
    views.collect()
}

struct Reader {
    open_tables: Vec<*const c_void>,
    nested_left: usize,
}

impl Reader {
    /// Up to `limit` fields, numbered ones first, and whether there are more.
    fn fields(&mut self, table: &Table, limit: usize) -> (Vec<Field>, bool) {
        let mut pairs: Vec<(Value, Value)> = table.pairs().map_while(Result::ok).take(limit + 1).collect();
        let has_more = pairs.len() > limit;
        pairs.truncate(limit);
        pairs.sort_by_cached_key(|(key, _)| (key.as_integer().unwrap_or(i64::MAX), key_name(key)));
        self.nested_left = self.nested_left.saturating_sub(pairs.len());
        self.open_tables.push(table.to_pointer());
        let fields = pairs.iter().map(|(key, value)| self.field(key_name(key), value)).collect();
        self.open_tables.pop();
        (fields, has_more)
    }

    fn field(&mut self, name: String, value: &Value) -> Field {
        if self.open_tables.len() == 1 {
            self.nested_left = MAX_NESTED_FIELDS;
        }
        let kind = match value {
            Value::Integer(_) | Value::Number(_) | Value::UserData(_) => FieldKind::Number,
            Value::String(_) => FieldKind::Text,
            Value::Table(table) => {
                let is_closed = self.open_tables.len() > MAX_DEPTH || self.open_tables.contains(&table.to_pointer());
                let limit = if is_closed { 0 } else { self.nested_left.min(MAX_FIELDS_OF_TABLE) };
                let (fields, has_more) = self.fields(table, limit);
                FieldKind::Table { fields, has_more }
            }
            _ => FieldKind::Other,
        };
        Field { name, value: spell(value), kind }
    }
}

fn shortened(text: &mlua::LuaString) -> String {
    let bytes = text.as_bytes();
    let ellipsis = if bytes.len() > MAX_TEXT_BYTES { "…" } else { "" };
    format!("{}{ellipsis}", String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]))
}

fn key_name(key: &Value) -> String {
    key.as_string().map_or_else(|| format!("[{}]", spell(key)), shortened)
}

/// Not `tostring`, which would run a script's `__tostring`.
fn spell(value: &Value) -> String {
    match value {
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => format_number(*number),
        Value::String(text) => format!("\"{}\"", shortened(text).replace('\n', "\\n")),
        Value::Table(table) if table.is_empty() => "{}".to_owned(),
        Value::Table(table) if table.raw_len() > 0 => format!("{{…}} #{}", table.raw_len()),
        Value::Table(_) => "{…}".to_owned(),
        other => (Vector::<2>::of(other).map(|vector| vector.to_string()))
            .or_else(|| Vector::<3>::of(other).map(|vector| vector.to_string()))
            .unwrap_or_else(|| other.type_name().to_owned()),
    }
}
