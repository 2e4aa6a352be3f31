//! A Lua file that edits documents rather than running in a game. Its first line says so: `--
//! edits: chart`.

use std::path::Path;

use super::Script;
use crate::document::abilities::Abilities;
use crate::document::text::{Splice, Text};
use crate::document::{Format, Model, Problem, Signature, Source};

pub static FORMAT: Format = Format {
    id: "edit-script",
    extension: "lua",
    signature: Signature::Text(|code| subject_of(code).is_some()),
    open: Format::open_as::<EditScript>,
    abilities: &Abilities::plain::<EditScript>(),
};

/// The global that it edits.
pub(crate) fn subject_of(code: &str) -> Option<&str> {
    let comment = code
        .trim_start_matches('\u{feff}')
        .lines()
        .next()?
        .strip_prefix("--")?;
    Some(comment.trim_start().strip_prefix("edits:")?.trim())
}

/// The comment on its second line.
pub(crate) fn title_of(code: &str) -> Option<&str> {
    Some(code.lines().nth(1)?.strip_prefix("--")?.trim()).filter(|title| !title.is_empty())
}

#[derive(Clone)]
pub struct EditScript(Script);

impl AsRef<Text> for EditScript {
    fn as_ref(&self) -> &Text {
        &self.0.text
    }
}

impl Model for EditScript {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Script::parse(source).map(Self)
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.0.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        self.0.write()
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        self.0.check(path)
    }
}
