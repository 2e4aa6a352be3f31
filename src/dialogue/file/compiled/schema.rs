//! The keys of a `.mortared` that Trowel reads or edits. All others stay in the file as they are.

use serde::{Deserialize, Serialize};

use super::pasting::{Detach, Leaving};
use crate::document::ObjectId;
use crate::document::json::{
    FromJson, JsonError, Old, Origin, Reader, Span, ToJson, ValueKind, Writer,
};
use crate::json_object;

/// Declares a struct with an `origin` and one field for each key, and its reading and writing.
macro_rules! record {
    ($name:ident { $($key:literal => $field:ident: $type:ty = $rule:ident $(($default:expr))?),+ $(,)? }) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct $name {
            pub origin: Origin,
            $(pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { origin: Origin::fresh(), $($field: Default::default(),)+ }
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl Detach for $name {
            fn detach(&mut self, leaving: &Leaving) {
                self.origin.detach(leaving);
                $(self.$field.detach(leaving);)+
            }
        }

        json_object!($name { $($key => $field: $rule $(($default))?),+ });
    };
}

record!(Node {
    "name" => name: String = required,
    "content" => content: Vec<Item> = required,
    "branches" => branches: Option<Vec<Kept>> = optional(None),
    "variables" => variables: Option<Vec<Kept>> = optional(None),
    "next" => next: Option<String> = optional(None),
});

record!(Item {
    "type" => kind: String = required,
    "value" => value: Option<String> = optional(None),
    "interpolated_parts" => parts: Option<Vec<Part>> = optional(None),
    "condition" => condition: Option<Kept> = optional(None),
    "pre_statements" => assignments: Option<Vec<Assignment>> = optional(None),
    "events" => events: Option<Vec<Event>> = optional(None),
    "name" => name: Option<String> = optional(None),
    "args" => arguments: Option<Vec<String>> = optional(None),
    "index_override" => index: Option<Kept> = optional(None),
    "ignore_duration" => ignores_duration: Option<bool> = optional(None),
    "options" => options: Option<Vec<Choice>> = optional(None),
});

record!(Part {
    "type" => kind: String = required,
    "content" => content: String = standard(String::new()),
    "function_name" => function: Option<String> = optional(None),
    "args" => arguments: Option<Vec<String>> = optional(None),
    "enum_type" => selector: Option<String> = optional(None),
    "branches" => cases: Option<Kept> = optional(None),
});

record!(Assignment {
    "type" => kind: Option<String> = optional(None),
    "var_name" => name: Option<String> = optional(None),
    "value" => value: Option<String> = optional(None),
});

record!(Event {
    "index" => index: f64 = standard(0.0),
    "index_variable" => index_variable: Option<String> = optional(None),
    "actions" => actions: Vec<Kept> = standard(Vec::new()),
});

record!(Choice {
    "text" => text: String = required,
    "condition" => condition: Option<Kept> = optional(None),
    "next" => next: Option<String> = optional(None),
    "action" => action: Option<String> = optional(None),
    "choice" => nested: Option<Vec<Choice>> = optional(None),
});

/// A value of any shape. It is written as the bytes that it was read from, as far as it still says
/// the same.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kept {
    pub value: serde_json::Value,
    /// Where the value came from, if it is an object.
    pub origin: Option<Origin>,
    bytes: Option<Span>,
    is_edited: bool,
}

impl Kept {
    pub fn new(value: serde_json::Value) -> Self {
        Self {
            origin: value.is_object().then(Origin::fresh),
            value,
            bytes: None,
            is_edited: true,
        }
    }

    pub fn id(&self) -> Option<ObjectId> {
        self.origin.map(|origin| origin.id)
    }

    pub fn edit(&mut self) -> &mut serde_json::Value {
        self.is_edited = true;
        &mut self.value
    }
}

impl PartialEq for Kept {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl FromJson for Kept {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut origin = None;
        let (value, bytes) = reader.spanned(|reader| {
            Ok(match reader.peek()? {
                ValueKind::Object => {
                    let mut members = serde_json::Map::new();
                    origin = Some(reader.object(|reader, key| {
                        members.insert(key.to_owned(), Self::read(reader)?.value);
                        Ok(())
                    })?);
                    members.into()
                }
                ValueKind::Array => Vec::<Self>::read(reader)?
                    .into_iter()
                    .map(|item| item.value)
                    .collect(),
                ValueKind::String => String::read(reader)?.into(),
                ValueKind::Number => reader.number()?.into(),
                _ => Option::<bool>::read(reader)?.into(),
            })
        })?;
        Ok(Self {
            value,
            origin,
            bytes: Some(bytes),
            is_edited: false,
        })
    }
}

impl ToJson for Kept {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self.bytes {
            Some(bytes) if !self.is_edited => out.copy(bytes),
            bytes => self
                .value
                .write(out, bytes.map(Old::of_itself).or(old.map(Old::as_template))),
        }
    }

    fn span(&self) -> Option<Span> {
        self.bytes
    }
}
