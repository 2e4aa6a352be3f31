//! Lua values as rows of text. No code of the game runs while they are read.

use std::collections::BTreeSet;
use std::ffi::c_void;

use mlua::{Table, Value};
use serde::{Deserialize, Serialize};

use super::Section;
use crate::stage::api::{Vector, format_number};

/// Of a section, and of a table that the user has opened.
pub(super) const MAX_LISTED_FIELDS: usize = 200;
/// These three bound what is read ahead, so that a table can open without a wait.
const MAX_DEPTH: usize = 4;
const MAX_FIELDS_OF_TABLE: usize = 32;
/// Of all the nested tables of one row together, so that a large one does not crowd out the next.
const MAX_NESTED_FIELDS: usize = 200;
const MAX_TEXT_BYTES: usize = 200;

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
    /// In place of a value, why there is none.
    Failure,
    Table {
        fields: Vec<Field>,
        has_more: bool,
    },
}

impl Field {
    /// A row that shows a text, and cannot be edited.
    pub(crate) fn plain(name: String, value: String, kind: FieldKind) -> Self {
        Self {
            name,
            value,
            kind,
            key: None,
            is_literal: false,
        }
    }
}

/// Writes a value on one line. Of a table, only the first level is shown.
pub(in crate::stage) fn spell_out(value: &Value) -> String {
    let Field {
        kind: FieldKind::Table { fields, has_more },
        ..
    } = Reader::new(Section::Variables, &BTreeSet::new()).variable(value, String::new())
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

pub(in crate::stage) struct Reader<'a> {
    opened: &'a BTreeSet<(Section, Vec<String>)>,
    /// The row that is being read.
    place: (Section, Vec<String>),
    tables_above: Vec<*const c_void>,
    nested_left: usize,
}

impl<'a> Reader<'a> {
    pub fn new(section: Section, opened: &'a BTreeSet<(Section, Vec<String>)>) -> Self {
        Self {
            opened,
            place: (section, Vec::new()),
            tables_above: Vec::new(),
            nested_left: 0,
        }
    }

    /// For the rows below the one of this name.
    pub(super) fn below(mut self, name: &str) -> Self {
        self.place.1.push(name.to_owned());
        self
    }

    pub fn variable(&mut self, value: &Value, name: String) -> Field {
        self.field(name.clone(), Some(name), value)
    }

    /// Numbered ones first, and functions last.
    pub(super) fn rows(&mut self, mut pairs: Vec<(Value, Value)>) -> Vec<Field> {
        pairs.sort_by_cached_key(|(key, value)| {
            let number = key.as_integer().unwrap_or(i64::MAX);
            (number, value.is_function(), key_name(key))
        });
        let row = |(key, value): &(Value, Value)| {
            let spelt_key = is_literal(key).then(|| format!("[{}]", spell(key)));
            self.field(key_name(key), spelt_key, value)
        };
        pairs.iter().map(row).collect()
    }

    fn table(&mut self, table: &Table) -> FieldKind {
        let is_closed =
            self.tables_above.len() >= MAX_DEPTH || self.tables_above.contains(&table.to_pointer());
        let limit = match is_closed {
            _ if self.opened.contains(&self.place) => MAX_LISTED_FIELDS,
            true => 0,
            false => self.nested_left.min(MAX_FIELDS_OF_TABLE),
        };
        let mut pairs: Vec<_> = pairs_of(table).take(limit + 1).collect();
        let has_more = pairs.len() > limit;
        pairs.truncate(limit);
        self.nested_left = self.nested_left.saturating_sub(pairs.len());
        self.tables_above.push(table.to_pointer());
        let fields = self.rows(pairs);
        self.tables_above.pop();
        FieldKind::Table { fields, has_more }
    }

    pub(super) fn field(&mut self, name: String, key: Option<String>, value: &Value) -> Field {
        let reads_ahead = matches!(self.place.0, Section::Entity | Section::Variables);
        if self.tables_above.is_empty() && reads_ahead {
            self.nested_left = MAX_NESTED_FIELDS;
        }
        let kind = match value {
            Value::Integer(_) | Value::Number(_) | Value::UserData(_) => FieldKind::Number,
            Value::String(_) => FieldKind::Text,
            Value::Table(table) => {
                self.place.1.push(name.clone());
                let kind = self.table(table);
                self.place.1.pop();
                kind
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

pub(super) fn pairs_of(table: &Table) -> impl Iterator<Item = (Value, Value)> {
    table.pairs().map_while(Result::ok)
}

/// The tables in which a key that this one lacks is sought, the nearest first.
pub(super) fn classes_of(table: &Table) -> impl Iterator<Item = Table> + use<> {
    const MOST_CLASSES: usize = 16;
    let class_of = |table: &Table| {
        let class: Table = table.metatable()?.raw_get("__index").ok()?;
        Some(class).filter(|class| class != table)
    };
    std::iter::successors(class_of(table), class_of).take(MOST_CLASSES)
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
