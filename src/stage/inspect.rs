//! A bounded picture of the running game, for the inspector.

use std::collections::HashMap;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{Table, Value};
use serde::{Deserialize, Serialize};

use super::api::{Vector, format_number};
use super::scripts::Instance;
use super::{Entity, Runtime};

const MAX_ENTITIES: usize = 500;
const MAX_DEPTH: usize = 4;
const MAX_FIELDS_OF_SELF: usize = 200;
const MAX_FIELDS_OF_TABLE: usize = 32;
/// Of all the nested tables of one field of `self` together, so that a large one does not crowd out
/// the next.
const MAX_NESTED_FIELDS: usize = 200;
const MAX_TEXT_BYTES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// The first of the scripted entities: each one's number, its name in the scene, and its
    /// script.
    pub entities: Vec<(i64, String, String)>,
    pub chosen: Option<EntityView>,
}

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
    /// Lua for its key, such as `["speed"]`, if that can be spelt.
    pub key: Option<String>,
    /// Whether `value`, read as Lua, gives it back near enough to be edited.
    pub is_literal: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldKind {
    Number,
    Text,
    Other,
    Table { fields: Vec<Field>, has_more: bool },
}

pub(super) fn game(runtime: &Runtime, wanted: Option<i64>) -> Inspection {
    let instances = runtime.instances();
    let names: HashMap<_, _> = runtime
        .world
        .borrow()
        .names
        .iter()
        .map(|(name, entity)| (*entity, name.clone()))
        .collect();
    let list = instances.iter().take(MAX_ENTITIES);
    let chosen = wanted
        .and_then(|number| runtime.instance(Entity(number)))
        .or_else(|| instances.first().cloned());
    let chosen = chosen.map(|instance| {
        let transform = runtime
            .world
            .borrow()
            .entities
            .transform(instance.entity)
            .into_iter()
            .flat_map(|transform| {
                let [rotation, scale] =
                    [transform.rotation, transform.scale].map(|part| format_number(part.into()));
                [
                    ("position", Vector::from(transform.position).to_string()),
                    ("rotation", rotation),
                    ("scale", scale),
                ]
            });
        let solid = runtime
            .world
            .borrow()
            .entities
            .get(instance.entity)
            .and_then(|components| components.transform3d);
        let solid = solid.into_iter().flat_map(|transform| {
            [
                ("position3d", transform.position),
                ("rotation3d", transform.rotation),
                ("scale3d", transform.scale),
            ]
        });
        // To the millimetre, since three numbers in full do not fit the inspector.
        let short =
            |vector: glam::Vec3| Vector::from((vector * 1e3).round() / 1e3 + 0.0).to_string();
        let transform = transform.chain(solid.map(|(name, vector)| (name, short(vector))));
        let field = |(name, value): (&str, _)| Field {
            name: name.to_owned(),
            value,
            kind: FieldKind::Number,
            key: None,
            is_literal: true,
        };
        let fields = Reader::default()
            .fields(&instance.fields, MAX_FIELDS_OF_SELF)
            .0;
        EntityView {
            number: instance.entity.0,
            transform: transform.map(field).collect(),
            fields,
        }
    });
    let entry = |instance: &Rc<Instance>| {
        (
            instance.entity.0,
            names.get(&instance.entity).cloned().unwrap_or_default(),
            instance.class.path.clone(),
        )
    };
    Inspection {
        entities: list.map(entry).collect(),
        chosen,
    }
}

pub(super) fn variable(value: &Value, name: String) -> Field {
    Reader {
        nested_left: MAX_NESTED_FIELDS,
        ..Reader::default()
    }
    .field(name.clone(), Some(name), value)
}

/// Writes a value on one line. Of a table, only the first level is shown.
pub(super) fn spell_out(value: &Value) -> String {
    let Field {
        kind: FieldKind::Table { fields, has_more },
        ..
    } = variable(value, String::new())
    else {
        return spell(value);
    };
    let member = |(field, index): (&Field, usize)| {
        if field.name == format!("[{index}]") {
            field.value.clone()
        } else {
            format!("{} = {}", field.name, field.value)
        }
    };
    let members: Vec<String> = fields
        .iter()
        .zip(1..)
        .map(member)
        .chain(has_more.then(|| "…".to_owned()))
        .collect();
    format!("{{{}}}", members.join(", "))
}

#[derive(Default)]
struct Reader {
    open_tables: Vec<*const c_void>,
    nested_left: usize,
}

impl Reader {
    /// Up to `limit` fields, numbered ones first, and whether there are more.
    fn fields(&mut self, table: &Table, limit: usize) -> (Vec<Field>, bool) {
        let mut pairs: Vec<(Value, Value)> = table
            .pairs()
            .map_while(Result::ok)
            .take(limit + 1)
            .collect();
        let has_more = pairs.len() > limit;
        pairs.truncate(limit);
        pairs.sort_by_cached_key(|(key, _)| (key.as_integer().unwrap_or(i64::MAX), key_name(key)));
        self.nested_left = self.nested_left.saturating_sub(pairs.len());
        self.open_tables.push(table.to_pointer());
        let fields = pairs
            .iter()
            .map(|(key, value)| {
                self.field(
                    key_name(key),
                    is_literal(key).then(|| format!("[{}]", spell(key))),
                    value,
                )
            })
            .collect();
        self.open_tables.pop();
        (fields, has_more)
    }

    fn field(&mut self, name: String, key: Option<String>, value: &Value) -> Field {
        if self.open_tables.len() == 1 {
            self.nested_left = MAX_NESTED_FIELDS;
        }
        let kind = match value {
            Value::Integer(_) | Value::Number(_) | Value::UserData(_) => FieldKind::Number,
            Value::String(_) => FieldKind::Text,
            Value::Table(table) => {
                let is_closed = self.open_tables.len() > MAX_DEPTH
                    || self.open_tables.contains(&table.to_pointer());
                let limit = if is_closed {
                    0
                } else {
                    self.nested_left.min(MAX_FIELDS_OF_TABLE)
                };
                let (fields, has_more) = self.fields(table, limit);
                FieldKind::Table { fields, has_more }
            }
            _ => FieldKind::Other,
        };
        Field {
            name,
            value: spell(value),
            kind,
            key,
            is_literal: is_literal(value),
        }
    }
}

fn is_literal(value: &Value) -> bool {
    match value {
        Value::String(text) => text.to_str().is_ok_and(|text| text.len() <= MAX_TEXT_BYTES),
        Value::Table(_) | Value::Function(_) | Value::Thread(_) => false,
        _ => true,
    }
}

fn shortened(text: &mlua::LuaString) -> String {
    let bytes = text.as_bytes();
    let ellipsis = if bytes.len() > MAX_TEXT_BYTES {
        "…"
    } else {
        ""
    };
    format!(
        "{}{ellipsis}",
        String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)])
    )
}

fn key_name(key: &Value) -> String {
    key.as_string()
        .map_or_else(|| format!("[{}]", spell(key)), shortened)
}

/// Not `tostring`, which would run a script's `__tostring`.
fn spell(value: &Value) -> String {
    match value {
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(integer) => integer.to_string(),
        Value::Number(number) => format_number(*number),
        Value::String(text) => format!(
            "\"{}\"",
            shortened(text)
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n")
                .replace('\r', "\\r")
        ),
        Value::Table(table) if table.is_empty() => "{}".to_owned(),
        Value::Table(table) if table.raw_len() > 0 => format!("{{…}} #{}", table.raw_len()),
        Value::Table(_) => "{…}".to_owned(),
        other => (Vector::<2>::of(other).map(|vector| vector.to_string()))
            .or_else(|| Vector::<3>::of(other).map(|vector| vector.to_string()))
            .unwrap_or_else(|| other.type_name().to_owned()),
    }
}
