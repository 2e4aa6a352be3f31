//! A file that does not parse, open as text so that it can be corrected in place.

mod editor;

use std::path::Path;

pub use self::editor::KIND;
use super::text_file;
use crate::document::abilities::Abilities;
use crate::document::text::{Splice, Text};
use crate::document::{Body, Contents, Format, Model, Place, Problem, Signature, Source};
use crate::formats::{self, Opened};

pub static FORMAT: Format = Format {
    id: "unparsed",
    extension: "json",
    signature: Signature::Text(|_| false),
    open: Format::open_as::<Unparsed>,
    abilities: &Abilities::plain::<Unparsed>(),
};

/// As [`formats::open`], but a file of another program's opens as text, and so does one of ours with
/// a fault that has a place in the text.
pub fn open(path: &Path) -> Result<Opened, Problem> {
    let contents = text_file::read(path)?;
    open_as_it_is(path, &contents).or_else(|problem| {
        // Typing would not turn a stranger's file into one of ours, or make one fit a limit.
        let is_refusal = problem.code == "unknown-kind" || problem.code.contains("-too-");
        match (&problem.place, &contents.body) {
            (Place::Text { .. }, Body::Text(_)) if !is_refusal => open_in(&FORMAT, &contents),
            _ => Err(problem),
        }
    })
}

fn open_as_it_is(path: &Path, contents: &Contents) -> Result<Opened, Problem> {
    if text_file::is_never_a_document(path, contents) {
        return open_in(text_file::format_for(path), contents);
    }
    formats::open_contents(path, contents.clone()).or_else(|problem| {
        if text_file::is_no_damaged_document(path, contents) {
            open_in(text_file::format_for(path), contents)
        } else {
            Err(problem)
        }
    })
}

fn open_in(format: &'static Format, contents: &Contents) -> Result<Opened, Problem> {
    Ok(Opened {
        format,
        fingerprint: contents.fingerprint(),
        document: (format.open)(contents.clone())?,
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
        let path = path.unwrap_or(Path::new("untitled.json"));
        match open_as_it_is(path, &self.0.write().into()) {
            Ok(opened) if text_file::FORMATS.contains(&opened.format) => {
                opened.document.snapshot().problems(Some(path))
            }
            Ok(_) => Vec::new(),
            Err(problem) => vec![problem],
        }
    }
}
