//! Scripts and scenes as documents: their models tied to their checks.

use std::path::Path;

use super::check;
use super::check::analysis::{Analysis, Casting, Occasion, Recency, Surroundings};
use super::model::{SceneFile, Script, Starter};
use super::playback::setting::Setting;
use crate::document::json::Change;
use crate::document::text::{Splice, Text};
use crate::document::{Format, Model, PlacedExport, Problem, Severity, Source};
use crate::stage::asset_root_of;
use crate::stage::files::Files;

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
        let setting = Setting::of_scene(path, &Default::default());
        let code = self.code();
        let casting = setting.root.as_deref().map(Casting::saved);
        let scene = match casting.as_ref().and_then(|all| all.scene_of(&setting.path)) {
            Some((_, scene)) => scene.clone(),
            None => Starter::fitting(&code).scene(&setting.path).scene().clone(),
        };
        let surroundings = Surroundings {
            scene,
            files: Files::new(setting.root.as_deref()),
            allows_io: false,
        };
        let mut problems = self.check(None);
        let occasion = Occasion {
            has_bom: self.text.has_bom(),
            edited_at: None,
            recency: Recency::Lately,
        };
        if let Some(analysis) = Analysis::on(occasion, &code, &setting.path, surroundings) {
            problems.extend(
                analysis
                    .lints
                    .iter()
                    .map(|lint| check::warning_for(self, lint)),
            );
        }
        problems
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
