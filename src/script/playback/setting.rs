//! Where a script runs: its asset root and its scene, as found or as the user has chosen.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::document::{disk, stored};
use crate::script::check::analysis::Casting;
use crate::script::model::{SceneFile, Starter};
pub(crate) use crate::stage::files::scenes_in;
use crate::stage::files::{asset_root_of, path_within};

const PREFERENCES_VERSION: u32 = 1;
const UNTITLED: &str = "untitled.lua";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// The starter stage that suits the code.
    Fitting,
    Starter(Starter),
    /// A path in the asset root.
    Scene(String),
}

/// Kept outside the user's projects, so that no file they are sent can grant itself anything.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The asset root that the user has chosen, in place of each that Trowel would find.
    pub roots: BTreeMap<PathBuf, PathBuf>,
    pub roots_with_io: BTreeSet<PathBuf>,
    /// The stage that the user has chosen for each script.
    pub stages: BTreeMap<PathBuf, Choice>,
}

impl Preferences {
    pub fn read(state_folder: &Path) -> Self {
        stored::read(&state_folder.join("stages.json"), PREFERENCES_VERSION).unwrap_or_default()
    }

    /// Leaves the file of a later release alone.
    pub fn change(state_folder: &Path, change: impl FnOnce(&mut Self)) -> io::Result<()> {
        let file = state_folder.join("stages.json");
        let mut preferences = match stored::read(&file, PREFERENCES_VERSION) {
            Err(newer @ stored::ReadError::Newer(_)) => return Err(io::Error::other(newer)),
            other => other.unwrap_or_default(),
        };
        change(&mut preferences);
        stored::write(&file, PREFERENCES_VERSION, &preferences)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// `None` for an untitled script.
    pub root: Option<PathBuf>,
    pub allows_io: bool,
    /// The path of the file itself, as the game names it.
    pub path: String,
    pub choice: Choice,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            root: None,
            allows_io: false,
            path: UNTITLED.to_owned(),
            choice: Choice::Fitting,
        }
    }
}

impl Setting {
    pub fn of_scene(file: &Path, preferences: &Preferences) -> Self {
        let found = asset_root_of(file);
        let file = disk::resolve(file);
        let root = preferences
            .roots
            .get(&found)
            .filter(|root| file.starts_with(root))
            .unwrap_or(&found);
        let path = path_within(root, &file).unwrap_or_default();
        let allows_io = preferences.roots_with_io.contains(root);
        Self {
            root: Some(root.clone()),
            allows_io,
            choice: Choice::Scene(path.clone()),
            path,
        }
    }

    /// `open` holds the scenes that are in tabs, which count in place of their files.
    pub(crate) fn of_script(
        file: &Path,
        preferences: &Preferences,
        open: &BTreeMap<PathBuf, SceneFile>,
    ) -> Self {
        let setting = Self::of_scene(file, preferences);
        let exists = |choice: &&Choice| !matches!(choice, Choice::Scene(path) if setting.file_at(path).is_none());
        let chosen = preferences
            .stages
            .get(&disk::resolve(file))
            .filter(exists)
            .cloned();
        Self {
            choice: chosen
                .or_else(|| setting.scene_that_runs_it(open).map(Choice::Scene))
                .unwrap_or(Choice::Fitting),
            ..setting
        }
    }

    pub(crate) fn file_at(&self, path: &str) -> Option<PathBuf> {
        crate::stage::file_inside(self.root.as_ref()?, path)
    }

    fn scene_that_runs_it(&self, open: &BTreeMap<PathBuf, SceneFile>) -> Option<String> {
        let casting = Casting::read(self.root.as_ref()?, open);
        casting.scene_of(&self.path).map(|(path, _)| path.clone())
    }

    /// The scene as it is on disk, or the starter stage for this code.
    pub fn load(&self, code: &str) -> Result<SceneFile, crate::document::Problem> {
        match &self.choice {
            Choice::Fitting => Ok(Starter::fitting(code).scene(&self.path)),
            Choice::Starter(starter) => Ok(starter.scene(&self.path)),
            Choice::Scene(path) => SceneFile::open(&self.file_at(path).unwrap_or_default()),
        }
    }
}
