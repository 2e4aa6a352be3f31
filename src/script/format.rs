//! Scripts and scenes as documents: their models tied to their checks.

use std::path::Path;

use super::check;
use super::model::{SceneFile, Script};
use super::standalone::Checked;
use crate::document::json::Change;
use crate::document::text::{Splice, Text};
use crate::document::{Format, Model, PlacedExport, Problem, Severity, Source};
use crate::stage::asset_root_of;

impl Model for Script {
    type Edit = Vec<Splice>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Ok(Self {
            text: Text::new(&source),
        })
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.text.apply(edit)
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        Some(splices)
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.text.write())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        check::syntax_problems(self)
    }

    /// Adds the lints. In the window the editor finds those, since they depend on the stage that
    /// the user has chosen and on unsaved tabs.
    fn check_alone(&self, path: &Path) -> Vec<Problem> {
        Checked::of(self, path).problems
    }
}

impl Model for SceneFile {
    type Edit = Vec<Change>;

    fn parse(source: Source) -> Result<Self, Problem> {
        Self::read(source)
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        self.change(edit)
    }

    fn write(&self) -> Result<String, Problem> {
        self.text()
    }

    /// The running game reports the level's errors and warnings.
    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        let root = path.map(asset_root_of);
        let mut level = check::level::of_scene(self.scene(), root.as_deref());
        level
            .problems
            .retain(|problem| problem.severity == Severity::Note);
        [check::scene::problems(self, &level.names), level.problems].concat()
    }

    fn check_alone(&self, path: &Path) -> Vec<Problem> {
        let root = asset_root_of(path);
        let level = check::level::of_scene(self.scene(), Some(&root));
        let mut problems = check::scene::problems(self, &level.names);
        problems.extend(check::scene::missing_files(self, &root));
        problems.extend(level.problems);
        problems
    }

    fn export_to(
        &self,
        target: &Format,
        source: Option<&Path>,
        destination: &Path,
    ) -> Option<PlacedExport> {
        let root = source.map(asset_root_of);
        (*target == super::level::TILED_JSON)
            .then(|| super::level::export::to_tiled(self.scene(), root.as_deref(), destination))
    }
}
