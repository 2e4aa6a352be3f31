//! Lua that edits documents.
//!
//! A script runs on a copy of the document, and every change that it asks for is a [`Call`] that
//! names things by position. The window runs it in a child process, which can always be ended, and
//! then makes the same calls on the real model, whose objects have their own ids and bytes.

mod chart;
mod dialogue;
mod level;
pub mod process;
pub mod reference;
mod sandbox;
mod scene;
mod text;
mod values;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::sandbox::{Script, run};
use crate::dialogue::Dialogue;
use crate::document::{AnyDocument, Contents, Format};
use crate::{formats, tr};

/// By file name.
pub const EXAMPLES: [(&str, &str); 4] = [
    (
        "note-spiral.lua",
        include_str!("../../assets/automation/note-spiral.lua"),
    ),
    (
        "line-path.lua",
        include_str!("../../assets/automation/line-path.lua"),
    ),
    ("maze.lua", include_str!("../../assets/automation/maze.lua")),
    (
        "word-report.lua",
        include_str!("../../assets/automation/word-report.lua"),
    ),
];

/// The global by which a script knows a document of this format.
pub fn global_for(format: &Format) -> Option<&'static str> {
    match format.id {
        "rpe" | "pez" => Some("chart"),
        "smilie" => Some("level"),
        "mortar" | "mortared" => Some("dialogue"),
        "scene" => Some("scene"),
        "lua" => Some("script"),
        _ => None,
    }
}

/// A method and its arguments.
#[derive(Serialize, Deserialize)]
pub struct Call(String, Vec<Value>);

impl Call {
    fn method(&self) -> &str {
        &self.0
    }

    fn value(&self, index: usize) -> &Value {
        self.1.get(index).unwrap_or(&Value::Null)
    }

    fn get<T: DeserializeOwned>(&self, index: usize) -> Result<T, String> {
        values::typed(self.value(index)).map_err(|cause| {
            tr!(
                "edit-bad-argument",
                method = self.method(),
                number = index + 1,
                cause = cause
            )
        })
    }

    fn unknown(&self) -> String {
        tr!("edit-unknown-field", name = self.method())
    }
}

/// One kind of document as a script sees it. An error is a sentence for the script's author.
trait Subject {
    fn ask(&self, call: &Call) -> Result<Value, String>;
    fn change(&mut self, call: &Call) -> Result<Value, String>;
    /// The document, with the changes as undo steps.
    fn finish(self: Box<Self>) -> Box<dyn AnyDocument>;
}

fn subject_of(document: Box<dyn AnyDocument>) -> Option<Box<dyn Subject>> {
    let subject = (document
        .into_typed()
        .map(|own| Box::new(chart::Edited(own)) as Box<dyn Subject>))
    .or_else(|other| {
        other
            .into_typed()
            .map(|own| Box::new(level::Edited::new(own)) as _)
    })
    .or_else(|other| {
        other
            .into_typed()
            .map(|own| Box::new(scene::Edited(own)) as _)
    })
    .or_else(|other| {
        other
            .into_typed()
            .map(|own| Box::new(text::Edited(own)) as _)
    });
    subject.map_or_else(
        |other| Some(Box::new(dialogue::Edited(Dialogue::new(other)?)) as _),
        Some,
    )
}

/// Makes the calls of a run. Gives the document with them as undo steps, unless it could then not
/// be saved and opened.
pub fn replay(
    format: &Format,
    document: Box<dyn AnyDocument>,
    calls: &[u8],
) -> Result<Box<dyn AnyDocument>, String> {
    let mut subject =
        subject_of(document).ok_or_else(|| tr!("edit-wrong-kind", kind = format.name()))?;
    for call in serde_json::Deserializer::from_slice(calls).into_iter() {
        subject.change(&call.map_err(|error| error.to_string())?)?;
    }
    let document = subject.finish();
    if document.steps_done() > 0 {
        let reopened = document
            .snapshot()
            .text()
            .and_then(|text| open_text(format, text.into()));
        reopened.map_err(|problem| tr!("edit-would-not-open", cause = problem.message))?;
    }
    Ok(document)
}

/// A package's chart opens without the package.
fn open_text(
    format: &Format,
    contents: Contents,
) -> Result<Box<dyn AnyDocument>, crate::document::Problem> {
    let loose = formats::related_to(format)[0];
    (if format.id == "pez" { loose } else { format }.open)(contents)
}
