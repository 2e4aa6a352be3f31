//! Which scene runs which script.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::survey::{Recency, Survey};
use crate::script::model::SceneFile;
use crate::stage::files::{file_inside, plain_path, scenes_in};
use crate::stage::scene::Scene;

/// A larger file is not looked into when a script's scene is sought.
const MOST_SCENE_BYTES: u64 = 16 << 20;

/// The scenes of an asset root, read once for any number of scripts.
pub(crate) struct Casting {
    root: PathBuf,
    /// Each with its path in the root. Of several that run a script, the first counts.
    scenes: Vec<(String, Arc<Scene>)>,
    /// For each script that a scene attaches or runs, the index of that scene.
    named: HashMap<String, usize>,
    /// The same for the modules that those require, which takes reading every script.
    required: OnceLock<HashMap<String, usize>>,
}

impl Casting {
    /// `open` holds the scenes that are in tabs, which count in place of their files.
    pub fn read(root: &Path, open: &BTreeMap<PathBuf, SceneFile>) -> Self {
        let is_small = |file: &PathBuf| {
            file.metadata()
                .is_ok_and(|metadata| metadata.len() <= MOST_SCENE_BYTES)
        };
        let read = |path: String| {
            let file = file_inside(root, &path).filter(is_small)?;
            let scene = match open.get(&file) {
                Some(draft) => draft.scene().clone(),
                None => SceneFile::open(&file).ok()?.scene().clone(),
            };
            Some((path, scene))
        };
        let scenes: Vec<_> = scenes_in(root).into_iter().filter_map(read).collect();
        let mut named = HashMap::new();
        for (index, (_, scene)) in scenes.iter().enumerate() {
            for script in scene.scripts() {
                named.entry(plain_path(script)).or_insert(index);
            }
        }
        Self {
            root: root.to_owned(),
            scenes,
            named,
            required: OnceLock::new(),
        }
    }

    /// That of the scenes on disk, which is kept until a file in the root changes.
    pub fn saved(root: &Path) -> Arc<Self> {
        Survey::of(Some(root), Recency::Lately).casting(|| Self::read(root, &BTreeMap::new()))
    }

    /// A scene that attaches or runs this script or, failing that, one whose scripts require it.
    pub fn scene_of(&self, script: &str) -> Option<&(String, Arc<Scene>)> {
        let required = || {
            let all = self.required.get_or_init(|| self.find_required());
            all.get(script)
        };
        Some(&self.scenes[*self.named.get(script).or_else(required)?])
    }

    fn find_required(&self) -> HashMap<String, usize> {
        let mut required = HashMap::new();
        if self.named.is_empty() {
            return required;
        }
        let survey = Survey::of(Some(self.root.as_path()), Recency::Lately);
        for (index, (_, scene)) in self.scenes.iter().enumerate() {
            let mut waiting: Vec<String> = scene.scripts().map(|path| plain_path(path)).collect();
            while let Some(script) = waiting.pop() {
                for module in survey.modules_of(&script) {
                    // Whatever a known module requires is known too.
                    if !required.contains_key(&module) {
                        required.insert(module.clone(), index);
                        waiting.push(module);
                    }
                }
            }
        }
        required
    }
}
