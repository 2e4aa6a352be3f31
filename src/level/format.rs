//! Ties the model, its file and its checks together as a kind of document.

use std::path::Path;

use super::model::rules::Rules;
use super::model::{Edit, Level};
use super::{check, file};
use crate::document::project::Settings;
use crate::document::stored::ReadError;
use crate::document::{Model, Problem, Source};

impl Model for Level {
    type Edit = Edit;

    fn parse(source: Source) -> Result<Self, Problem> {
        file::parse(source)
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        edit.apply(self)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.file.write(self))
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        check::problems(self)
    }

    fn check_alone(&self, _: &Path) -> Vec<Problem> {
        [
            check::problems(self),
            check::study::problems_of_playing(self),
        ]
        .concat()
    }

    fn inherit(&mut self, settings: &dyn Fn() -> Option<Settings>) -> bool {
        let rules = settings().and_then(|settings| Rules::from_settings(&settings.rules).ok());
        self.inherit_rules(rules.unwrap_or_default())
    }

    fn read_side(&mut self, bytes: &[u8]) -> Option<Result<(), ReadError>> {
        Some(file::read_side(self, bytes))
    }

    fn write_side(&self) -> Option<Vec<u8>> {
        file::write_side(self)
    }
}
