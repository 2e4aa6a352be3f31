//! Unknown keys on their way to another file.
//!
//! In its own file an object keeps its unknown keys by pointing at its bytes. A copy in another
//! file has no bytes there, so its [`Origin`] carries the keys themselves.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroU32;
use std::sync::{LazyLock, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::{
    Field, FromJson, JsonError, JsonFile, Old, Origin, Reader, Span, ToJson, ValueKind, Writer,
};
use crate::document::locking::lock;

/// A value that keeps the spelling of its numbers and strings, and takes the layout of the file
/// that it is written to.
pub(super) enum Carried {
    Scalar(String),
    List(Vec<Carried>),
    Object(Vec<Member>),
}

pub(super) struct Member {
    pub key: String,
    pub value: Carried,
}

impl FromJson for Carried {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        Ok(match reader.peek()? {
            ValueKind::Array => Self::List(Vec::read(reader)?),
            ValueKind::Object => Self::Object(read_members(reader)?),
            _ => {
                let span = reader.skip()?;
                Self::Scalar(reader.text[span.range()].to_owned())
            }
        })
    }
}

fn read_members(reader: &mut Reader) -> Result<Vec<Member>, JsonError> {
    let mut members = Vec::new();
    let mut places = HashMap::new();
    reader.object(|reader, key| {
        let member = Member {
            key: key.to_owned(),
            value: Carried::read(reader)?,
        };
        // Of a repeated key the last counts.
        let place = *places.entry(key.to_owned()).or_insert(members.len());
        match members.get_mut(place) {
            Some(earlier) => *earlier = member,
            None => members.push(member),
        }
        Ok(())
    })?;
    Ok(members)
}

impl Member {
    pub fn field(&self) -> Field<'_> {
        Field::required(&self.key, &self.value)
    }
}

impl ToJson for Carried {
    fn write(&self, out: &mut Writer, _: Option<Old>) {
        match self {
            Self::Scalar(spelling) => out.raw(spelling),
            Self::List(items) => out.array(None, items),
            Self::Object(members) => out.write_object(
                None,
                &Vec::from_iter(members.iter().map(Member::field)),
                &[],
            ),
        }
    }
}

/// The unknown keys of one object. Under a key that the format knows, it holds those of the inner
/// object there.
///
/// This is a number in a table that lasts as long as the process, as an interned string is. An
/// [`Origin`] therefore stays small and `Copy` for the million objects that carry nothing, and a
/// set of keys that many objects have is held once. Journals and clipboards hold the JSON text,
/// never the number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Keys(pub NonZeroU32);

struct Interned {
    json: String,
    members: Vec<Member>,
}

#[derive(Default)]
struct Table {
    entries: Vec<&'static Interned>,
    by_json: HashMap<&'static str, Keys>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(Mutex::default);
    lock(&TABLE)
}

impl Keys {
    fn interned(self) -> &'static Interned {
        table().entries[self.0.get() as usize - 1]
    }

    pub fn members(self) -> &'static [Member] {
        &self.interned().members
    }
}

impl From<Keys> for String {
    fn from(keys: Keys) -> Self {
        keys.interned().json.clone()
    }
}

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(json: String) -> Result<Self, String> {
        let mut table = table();
        if let Some(known) = table.by_json.get(json.as_str()) {
            return Ok(*known);
        }
        let members = read_members(&mut Reader::new(&json))
            .map_err(|error| error.into_problem(&json).message)?;
        let keys = Self(NonZeroU32::MIN.saturating_add(table.entries.len() as u32));
        let interned: &Interned = Box::leak(Box::new(Interned { json, members }));
        table.entries.push(interned);
        table.by_json.insert(&interned.json, keys);
        Ok(keys)
    }
}

/// The unknown keys of some objects of one file, by where each object starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct UnknownKeys(BTreeMap<u32, Keys>);

/// Where copies are going, which decides how they keep their unknown keys.
#[derive(Clone, Copy)]
pub enum Copying<'a> {
    WithinFile,
    /// The copies go to another file, and carry what [`JsonFile::unknown_keys`] found in the one
    /// that they come from.
    ToOtherFile(&'a UnknownKeys),
}

impl Copying<'_> {
    pub fn is_within_file(self) -> bool {
        matches!(self, Self::WithinFile)
    }

    /// Makes `origin` that of a copy, with an identity of its own.
    pub fn renew(self, origin: &mut Origin) {
        *origin = match (self, origin.span()) {
            (Self::ToOtherFile(UnknownKeys(found)), Some(span)) => {
                Origin::carrying(found.get(&span.start).copied())
            }
            _ => origin.copied(),
        };
    }
}

/// What a writer gathers in place of text. Only a format's way of writing an object says which keys
/// it knows.
#[derive(Default)]
pub(super) struct Survey {
    found: UnknownKeys,
    /// The last object with no identity that had unknown keys, for the object around it to take.
    inner: Option<(Span, String)>,
}

impl JsonFile {
    /// Finds the unknown keys of `values`, which were read from this file, and of all the objects
    /// inside them.
    pub fn unknown_keys<'a>(
        &self,
        values: impl IntoIterator<Item = &'a dyn ToJson>,
    ) -> UnknownKeys {
        let mut out = Writer {
            survey: Some(Survey::default()),
            ..Writer::without_room(self)
        };
        for value in values {
            value.write(&mut out, None);
        }
        out.survey.unwrap_or_default().found
    }
}

impl Writer<'_> {
    pub(super) fn survey_object(&mut self, origin: Origin, fields: &[Field]) {
        let keys = self
            .unknown_members(self.file.own(origin.span()), fields)
            .and_then(|json| Keys::try_from(json).ok());
        if let (Some(survey), Some(span), Some(keys)) = (&mut self.survey, origin.span(), keys) {
            survey.found.0.insert(span.start, keys);
        }
    }

    pub(super) fn survey_in_place(&mut self, old: Option<Old>, fields: &[Field]) {
        let span = old.filter(|old| !old.is_template).map(|old| old.span);
        let json = self.unknown_members(span, fields);
        if let Some(survey) = &mut self.survey {
            survey.inner = span.zip(json);
        }
    }

    /// As a JSON object, if there are any. It also surveys what the fields hold.
    fn unknown_members(&mut self, object: Option<Span>, fields: &[Field]) -> Option<String> {
        self.text.clear();
        let members = object
            .map(|span| self.members_of(Old::of_itself(span)))
            .unwrap_or_default();
        let is_known = |key: &str| fields.iter().any(|field| field.key == key);
        let unknown = members.iter().filter(|member| !is_known(&member.key));
        let mut entries: Vec<String> = unknown
            .map(|member| self.source(member.whole).to_owned())
            .collect();
        for field in fields {
            let old = members
                .iter()
                .rfind(|member| member.key == field.key)
                .map(|member| member.value);
            field.value.write(self, old.map(Old::of_itself));
            if let Some((span, json)) = self.survey.as_mut().and_then(|survey| survey.inner.take())
                && Some(span) == old
            {
                entries.push(format!("{}:{json}", serde_json::Value::from(field.key)));
            }
        }
        (!entries.is_empty()).then(|| format!("{{{}}}", entries.join(",")))
    }
}
