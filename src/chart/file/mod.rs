//! RPE's JSON. Keys that the model lacks, such as RPE's own view settings, pass through untouched.

mod event;
mod line;
pub(super) mod phira;
mod root;

pub(super) use root::read;

use super::model::{Beat, Note, NoteKind, Tempo, with_note_fields};
use crate::document::json::{Field, FromJson, JsonError, Old, Reader, ToJson, Writer};
use crate::json_object;

/// Reads into `slot`, which a `null` leaves as it is.
fn set<T: FromJson>(reader: &mut Reader, slot: &mut T) -> Result<(), JsonError> {
    if !reader.null() {
        *slot = T::read(reader)?;
    }
    Ok(())
}

/// An array, where `null` counts as an empty one.
fn read_items<'a, T>(
    reader: &mut Reader<'a>,
    mut read: impl FnMut(&mut Reader<'a>) -> Result<T, JsonError>,
) -> Result<Vec<T>, JsonError> {
    let mut items = Vec::new();
    if !reader.null() {
        reader.array(|reader| read(reader).map(|item| items.push(item)))?;
    }
    items.shrink_to_fit();
    Ok(items)
}

/// Keeps a `null` in the source for as long as the value is the default that it was read as.
struct Nullable<T> {
    value: T,
    is_default: bool,
}

impl<T: ToJson> ToJson for Nullable<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !(self.is_default && out.keep_if(old.filter(|old| !old.is_template), Reader::null)) {
            self.value.write(out, old);
        }
    }
}

impl<'a, T: PartialEq> Nullable<&'a T> {
    fn of(value: &'a T, default: &T) -> Self {
        Self {
            value,
            is_default: value == default,
        }
    }
}

impl<T: ToJson> Nullable<T> {
    fn standard<'a>(&'a self, key: &'a str) -> Field<'a> {
        Field::standard(key, self, self.is_default)
    }

    fn optional<'a>(&'a self, key: &'a str) -> Field<'a> {
        Field::optional(key, self, self.is_default)
    }
}

/// A number that RPE spells without `.0`.
struct Whole(f64);

impl ToJson for Whole {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        out.number(self.0, old, true);
    }
}

impl FromJson for Beat {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        FromJson::read(reader).map(Self)
    }
}

impl ToJson for Beat {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        self.0.write(out, old);
    }
}

impl FromJson for NoteKind {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        reader.integer().map(Self::numbered)
    }
}

impl ToJson for NoteKind {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        self.number().write(out, old);
    }
}

json_object!(Tempo {
    "bpm" => bpm: required,
    "startTime" => start_time: required,
});

/// RPE sorts its keys.
fn in_key_order<const N: usize>(mut fields: [Field; N]) -> [Field; N] {
    fields.sort_unstable_by_key(Field::key);
    fields
}

macro_rules! note_in_json {
    ($object:ident; $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {
        json_object!([] Note { $($key => $field: $presence($default)),+ } ordered by in_key_order);
    };
}
with_note_fields!(note_in_json);
