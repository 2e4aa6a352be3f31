//! The fields of a chart's objects, by RPE's own keys.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::chart::model::{
    self, Beat, Bookmark, ControlKey, Event, LineSettings, Meta, Note, NoteKind, Rgb, Tempo,
    with_event_fields, with_line_fields, with_note_fields,
};
use crate::document::scripting::{typed, within};
use crate::tr;

/// The key that says which object of the chart a table began as.
pub(crate) const FROM: &str = "_from";

/// The value of one field.
trait Scalar: Sized {
    fn show(&self) -> Value;
    fn assign(&mut self, value: &Value) -> Result<(), String>;
}

trait Plain: Serialize + DeserializeOwned {}
impl Plain for f64 {}
impl Plain for i32 {}
impl Plain for bool {}
impl Plain for String {}
impl Plain for Rgb {}
impl Plain for [f64; 2] {}
impl Plain for [f64; 4] {}
impl<T: Plain> Plain for Option<T> {}

impl<T: Plain> Scalar for T {
    fn show(&self) -> Value {
        json!(self)
    }

    fn assign(&mut self, value: &Value) -> Result<(), String> {
        typed(value).map(|new| *self = new)
    }
}

/// A triple, a text such as `3:1/4`, or a number, which becomes the simplest fraction that it is.
pub fn beat(value: &Value) -> Result<Beat, String> {
    let simplest = |beats: f64| {
        let is_exact = |parts: &u32| {
            (beats * f64::from(*parts) - (beats * f64::from(*parts)).round()).abs() < 1e-7
        };
        Beat::nearest(beats, (1..=960).find(is_exact).unwrap_or(1_000_000))
    };
    let found = match value {
        Value::String(text) => Beat::parse(text),
        Value::Number(number) => number
            .as_f64()
            .filter(|beats| beats.abs() < 2e9)
            .map(simplest),
        _ => typed(value).ok().map(Beat),
    };
    found.ok_or_else(|| {
        tr!(
            "edit-not-a-beat",
            value = value.to_string().replace("null", "nil")
        )
    })
}

impl Scalar for Beat {
    fn show(&self) -> Value {
        json!(self.0)
    }

    fn assign(&mut self, value: &Value) -> Result<(), String> {
        beat(value).map(|new| *self = new)
    }
}

impl Scalar for NoteKind {
    fn show(&self) -> Value {
        json!(self.number())
    }

    fn assign(&mut self, value: &Value) -> Result<(), String> {
        match Self::numbered(typed(value)?) {
            kind @ Self::Unknown(_) if kind != *self => return Err(tr!("edit-not-a-note-type")),
            kind => *self = kind,
        }
        Ok(())
    }
}

/// It keeps its kind, which is that of its list.
impl Scalar for model::Value {
    fn show(&self) -> Value {
        match self {
            Self::Number(number) => json!(number),
            Self::Colour(colour) => json!(colour),
            Self::Text(text) => json!(text),
            Self::Vector(numbers) => json!(numbers),
        }
    }

    fn assign(&mut self, value: &Value) -> Result<(), String> {
        match self {
            // Only effects have these, and scripts do not see effects.
            Self::Vector(_) => Ok(()),
            Self::Number(number) => number.assign(value),
            Self::Colour(colour) => colour.assign(value),
            Self::Text(text) => Arc::make_mut(text).assign(value),
        }
    }
}

pub trait Fields: Sized {
    const KEYS: &[&str];

    fn get(&self, key: &str) -> Value;
    fn set(&mut self, key: &str, value: &Value) -> Result<(), String>;

    fn table(&self, from: impl Into<Value>) -> Value {
        let fields = Self::KEYS
            .iter()
            .map(|key| ((*key).to_owned(), self.get(key)));
        Map::from_iter(fields.chain([(FROM.to_owned(), from.into())])).into()
    }

    /// A key that the table lacks is emptied where it can be, and otherwise stays. `others` are the
    /// caller's to read.
    fn filled(mut self, table: &Value, others: &[&str]) -> Result<Self, String> {
        let fields = table.as_object().ok_or_else(|| tr!("edit-not-a-table"))?;
        for key in Self::KEYS.iter().filter(|key| !fields.contains_key(**key)) {
            let _ = self.set(key, &Value::Null);
        }
        for (key, value) in fields
            .iter()
            .filter(|(key, _)| *key != FROM && !others.contains(&key.as_str()))
        {
            within(format_args!(".{key}"), self.set(key, value))?;
        }
        Ok(self)
    }
}

macro_rules! fields {
    ($type:ty { $($key:literal => $field:ident),+ $(; $($detail_key:literal => $detail:ident $([$index:literal])?),+)? }) => {
        impl Fields for $type {
            const KEYS: &[&str] = &[$($key,)+ $($($detail_key,)+)?];

            fn get(&self, key: &str) -> Value {
                match key {
                    $($key => self.$field.show(),)+
                    $($($detail_key => self.details().$detail$([$index])?.show(),)+)?
                    _ => Value::Null,
                }
            }

            fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
                match key {
                    $($key => self.$field.assign(value),)+
                    $($($detail_key => {
                        let mut outcome = Ok(());
                        self.change_details(|details| outcome = details.$detail$([$index])?.assign(value));
                        outcome
                    })+)?
                    _ => Err(tr!("edit-unknown-field", name = key)),
                }
            }
        }
    };
}

fields!(Meta {
    "RPEVersion" => rpe_version, "offset" => offset_ms, "name" => name, "id" => id, "song" => song,
    "background" => background, "composer" => composer, "charter" => charter, "level" => level,
    "illustration" => illustrator, "duration" => duration_seconds
});
fields!(Tempo { "startTime" => start_time, "bpm" => bpm });
fields!(Bookmark { "startTime" => beat, "name" => name });
fields!(ControlKey { "x" => distance, "easing" => easing });

/// Implements [`Fields`] for a described type, and gives the reference's lines about them.
macro_rules! described {
    (Event; $($(#[doc = $help:literal])+ $field:ident, $key:literal => $form:ident $arguments:tt;)+
        details: $(
            $(#[doc = $detail_help:literal])+
            $detail:ident $([$index:literal])?, $detail_key:literal
                => $detail_form:ident $detail_arguments:tt;
        )+
    ) => {
        fields!(Event { $($key => $field),+; $($detail_key => $detail $([$index])?),+ });

        impl Described for Event {
            const REFERENCE: &str = concat!(
                $($key, " --", $($help,)+ "\n",)+
                $($detail_key, " --", $($detail_help,)+ "\n",)+
            );
        }
    };
    ($object:ident; $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $key:literal, $presence:ident $(, $loss:literal)?
            => $form:ident $arguments:tt;
    )+) => {
        fields!($object { $($key => $field),+ });

        impl Described for $object {
            const REFERENCE: &str = concat!($($key, " --", $($help,)+ "\n",)+);
        }
    };
}
with_line_fields!(described);
with_note_fields!(described);
with_event_fields!(described);

trait Described {
    /// A line of `key -- help` for each field.
    const REFERENCE: &str;
}

pub const REFERENCE: &[(&str, &str)] = &[
    ("line", LineSettings::REFERENCE),
    ("note", Note::REFERENCE),
    ("event", Event::REFERENCE),
];
