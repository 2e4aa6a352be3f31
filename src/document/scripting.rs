//! What a format gives to edit scripts. Every change that a script asks for is a [`Call`] that
//! names things by position, so it can be made again on another copy of the document.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::AnyDocument;
use crate::tr;

#[derive(Clone, Copy, Debug)]
pub struct Scripting {
    /// The Lua global by which a script knows the document.
    pub global: &'static str,
    /// The Lua that builds that global, for a format that needs more than fields and methods.
    pub binding: Option<&'static str>,
    /// The fields that the format's own code describes, for the reference: an owner such as `note`,
    /// and a line of `key -- help` for each of its fields.
    pub fields: &'static [(&'static str, &'static str)],
    pub subject: fn(Box<dyn AnyDocument>) -> Box<dyn Subject>,
}

/// A method and its arguments.
#[derive(Serialize, Deserialize)]
pub struct Call {
    method: String,
    arguments: Vec<Value>,
}

impl Call {
    pub fn new(method: String, arguments: Vec<Value>) -> Self {
        Self { method, arguments }
    }

    pub fn method(&self) -> &str {
        &self.method
    }

    pub fn value(&self, index: usize) -> &Value {
        self.arguments.get(index).unwrap_or(&Value::Null)
    }

    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T, String> {
        typed(self.value(index)).map_err(|cause| {
            tr!(
                "edit-bad-argument",
                method = self.method(),
                number = index + 1,
                cause = cause
            )
        })
    }

    pub fn unknown(&self) -> String {
        tr!("edit-unknown-field", name = self.method())
    }
}

/// One kind of document as a script sees it. An error is a sentence for the script's author.
pub trait Subject {
    fn ask(&self, call: &Call) -> Result<Value, String>;
    fn change(&mut self, call: &Call) -> Result<Value, String>;
    /// The document, with the changes as undo steps.
    fn finish(self: Box<Self>) -> Box<dyn AnyDocument>;
}

/// `{}` is also the empty list.
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    let is_empty = value.as_object().is_some_and(Map::is_empty);
    T::deserialize(value)
        .or_else(|error| {
            if is_empty {
                T::deserialize(&Value::Array(Vec::new()))
            } else {
                Err(error)
            }
        })
        .map_err(|error| {
            error
                .to_string()
                .replace("null", "nil")
                .replace("sequence", "list")
        })
}

pub fn list(value: &Value) -> Result<&[Value], String> {
    value.as_array().map_or_else(
        || typed::<Vec<Value>>(value).map(|_| &[][..]),
        |items| Ok(items),
    )
}

/// Says where an error is: `within("notes", ...)` around `within("[3]", ...)` gives `notes[3]:
/// cause`.
pub fn within<T>(step: impl std::fmt::Display, outcome: Result<T, String>) -> Result<T, String> {
    outcome.map_err(|cause| {
        if cause.starts_with(['.', '[']) {
            format!("{step}{cause}")
        } else {
            format!("{step}: {cause}")
        }
    })
}
