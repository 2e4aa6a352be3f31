//! Lua that edits documents.
//!
//! A script runs on a copy of the document, and every change that it asks for is a call that
//! names things by position. The window runs it in a child process, which can always be ended, and
//! then makes the same calls on the real model, whose objects have their own ids and bytes.

pub mod process;
pub mod reference;
mod sandbox;
mod values;

pub use self::sandbox::{Script, run};
use crate::document::scripting::Scripting;
use crate::document::{AnyDocument, Contents, Format, Signature};
use crate::{formats, tr};

/// The example scripts, each as its file name and its code.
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
pub(crate) fn global_for(format: &Format) -> Option<&'static str> {
    format.abilities.scripting.map(|scripting| scripting.global)
}

fn scripting_of(format: &Format) -> Result<Scripting, String> {
    format
        .abilities
        .scripting
        .ok_or_else(|| tr!("edit-wrong-kind", kind = format.name()))
}

/// Makes the calls of a run. Gives the document with them as undo steps, unless it could then not
/// be saved and opened.
pub fn replay(
    format: &Format,
    document: Box<dyn AnyDocument>,
    calls: &[u8],
) -> Result<Box<dyn AnyDocument>, String> {
    let mut subject = (scripting_of(format)?.subject)(document);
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
    let is_binary = matches!(format.signature, Signature::Binary { .. });
    let text_format = if is_binary {
        formats::related_to(format)[0]
    } else {
        format
    };
    (text_format.open)(contents)
}
