//! A file that does not parse, open as text so that it can be corrected in place.

mod editor;

use std::path::Path;

pub use self::editor::KIND;
use crate::document::abilities::Abilities;
use crate::document::text::{Splice, Text};
use crate::document::{Body, Format, Model, Place, Problem, Signature, Source};
use crate::formats::{self, Opened};

pub static FORMAT: Format = Format {
    id: "unparsed",
    extension: "json",
    signature: Signature::Text(|_| false),
    open: Format::open_as::<Unparsed>,
    abilities: &Abilities::plain::<Unparsed>(),
};

/// As [`formats::open`], but a fault that has a place in the text gives the text.
pub fn open(path: &Path) -> Result<Opened, Problem> {
    let contents = formats::read(path)?;
    formats::open_contents(path, contents.clone()).or_else(|problem| {
        // Typing would not turn a stranger's file into one of ours, or make one fit a limit.
        let is_refusal = problem.code == "unknown-kind" || problem.code.contains("-too-");
        if is_refusal
            || !matches!(
                (&problem.place, &contents.body),
                (Place::Text { .. }, Body::Text(_))
            )
        {
            return Err(problem);
        }
        Ok(Opened {
            format: &FORMAT,
            fingerprint: contents.fingerprint(),
            document: (FORMAT.open)(contents)?,
        })
    })
}

#[derive(Clone)]
struct Unparsed(Text);

impl AsRef<Text> for Unparsed {
    fn as_ref(&self) -> &Text {
        &self.0
    }
}

impl Model for Unparsed {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self(Text::new(&source)))
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.0.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.0.write())
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        formats::open_contents(
            path.unwrap_or(Path::new("untitled.json")),
            self.0.write().into(),
        )
        .err()
        .into_iter()
        .collect()
    }
}
