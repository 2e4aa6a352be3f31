//! A Lua script as one string.

use serde_json::{Value, json};

use crate::document::merge::merge;
use crate::document::scripting::{Call, Subject, typed, within};
use crate::document::{AnyDocument, Document};
use crate::script::Script;

pub struct Edited(pub Document<Script>);

impl Subject for Edited {
    fn ask(&self, call: &Call) -> Result<Value, String> {
        Ok(if call.method() == "fields" {
            json!({ "text": self.0.model().code() })
        } else {
            json!({})
        })
    }

    fn change(&mut self, call: &Call) -> Result<Value, String> {
        let (old, new): (_, String) = (
            self.0.model().code(),
            within("script.text", typed(&call.value(0)["text"]))?,
        );
        // Only the lines that differ, so that the caret and breakpoints stay.
        let splices = merge(&old, &old, new.trim_start_matches('\u{feff}'))
            .filter(|splices| !splices.is_empty());
        if let Some(splices) = splices {
            self.0.apply(String::new(), splices);
        }
        Ok(Value::Null)
    }

    fn finish(self: Box<Self>) -> Box<dyn AnyDocument> {
        Box::new(self.0)
    }
}
