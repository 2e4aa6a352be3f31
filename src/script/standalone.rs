//! The problems of a script that is in no tab, as `check` and a project's list have them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::check;
use super::check::analysis::{Analysis, Casting, Dependence, Occasion, Recency, Surroundings};
use super::model::{Script, Starter};
use super::playback::setting::Setting;
use crate::document::Problem;
use crate::stage::files::Files;
use crate::stage::scene::Scene;

/// Where a script is in its game.
#[derive(PartialEq)]
struct Position {
    root: Option<PathBuf>,
    path: String,
    /// The path of the scene that runs it.
    scene: Option<String>,
}

impl Position {
    /// With the scene that runs it.
    fn of(file: &Path) -> (Self, Option<Arc<Scene>>) {
        let Setting { root, path, .. } = Setting::of_scene(file, &Default::default());
        let casting = root.as_deref().map(Casting::saved);
        let found = casting.and_then(|casting| casting.scene_of(&path).cloned());
        let (scene, content) = found.unzip();
        (Self { root, path, scene }, content)
    }
}

pub(crate) struct Checked {
    pub problems: Vec<Problem>,
    position: Position,
    analysis: Option<Analysis>,
}

/// What a script's problems rest on, other than its own text and what its scene holds.
pub(crate) struct Grounds {
    position: Position,
    /// `None` for a script that is too broken or too large to have lints.
    dependence: Option<Dependence>,
}

impl Checked {
    pub fn of(script: &Script, file: &Path) -> Self {
        let (position, scene) = Position::of(file);
        let code = script.code();
        let surroundings = Surroundings {
            scene: scene.unwrap_or_else(|| Starter::fitting(&code).without_script()),
            files: Files::new(position.root.as_deref()),
            allows_io: false,
        };
        let occasion = Occasion {
            has_bom: script.text.has_bom(),
            edited_at: None,
            recency: Recency::Lately,
        };
        let analysis = Analysis::on(occasion, &code, &position.path, surroundings);
        let has_compiled = analysis.as_ref().is_some_and(Analysis::is_of_sound_code);
        let mut problems = if has_compiled && !script.text.is_blank() {
            Vec::new()
        } else {
            check::syntax_problems(script)
        };
        let lints = analysis.iter().flat_map(|analysis| &analysis.lints);
        problems.extend(lints.map(|lint| check::warning_for(script, lint)));
        Self {
            problems,
            position,
            analysis,
        }
    }

    pub fn with_grounds(self) -> (Vec<Problem>, Grounds) {
        let grounds = Grounds {
            position: self.position,
            dependence: self.analysis.as_ref().map(Dependence::of),
        };
        (self.problems, grounds)
    }
}

impl Grounds {
    /// Whether it matters which files there are.
    pub fn involve_listing(&self) -> bool {
        let seeks = |dependence: &Dependence| dependence.inquiries.has_sought_file;
        self.dependence.as_ref().is_some_and(seeks)
    }

    /// Whether it matters what JSON files hold.
    pub fn involve_json(&self) -> bool {
        let reads = |dependence: &Dependence| dependence.inquiries.has_read_json;
        self.dependence.as_ref().is_some_and(reads)
    }

    /// Whether the script at `file` has the same place in its game, among scripts that tell it the
    /// same.
    pub fn still_hold(&self, file: &Path) -> bool {
        let Position { root, path, .. } = &self.position;
        self.dependence.as_ref().is_none_or(|dependence| {
            Position::of(file).0 == self.position
                && dependence.do_scripts_agree(root.as_deref(), path)
        })
    }
}
