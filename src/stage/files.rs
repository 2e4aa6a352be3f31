//! The files that a game may reach: those inside its asset root, unsaved texts, and Trowel's own
//! starter art.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scene::Scene;
use crate::document::project::Project;
use crate::document::{Source, disk, file_order};
use crate::tr;

/// Its tiles are also drawn for those of a level whose picture is missing.
pub(crate) const STAND_IN_TILES: &str = "trowel:tiles.png";
/// What a starter stage shows, by the path that names it.
const BUILT_IN: [(&str, &[u8]); 3] = [
    (
        "trowel:gardener.glb",
        include_bytes!("../../assets/samples/script/models/gardener.glb"),
    ),
    (
        "trowel:hero.png",
        include_bytes!("../../assets/samples/script/art/hero.png"),
    ),
    (
        STAND_IN_TILES,
        include_bytes!("../../assets/samples/script/art/tiles.png"),
    ),
];
/// The most paths that are watched for a change.
const MOST_USED: usize = 10_000;

/// The folder that a file's game may load from: its project's asset root, or the parent of a
/// `scripts` folder above it or of a folder for scenes or levels, or else its own folder. If that is
/// the engine's `assets`, paths start at the game's folder above it.
pub fn asset_root_of(file: &Path) -> PathBuf {
    let file = disk::resolve(file);
    if let Some(root) = Project::around(&file)
        .map(|project| project.asset_root())
        .filter(|root| file.starts_with(root))
    {
        return root;
    }
    let scripts_folder = file
        .ancestors()
        .skip(1)
        .find(|folder| folder.ends_with("scripts"));
    let folder_of_kind = file.parent().filter(|folder| {
        let is_level = disk::path_has_extension(&file, super::level::EXTENSIONS);
        let is_in_assets = folder
            .parent()
            .is_some_and(|above| above.ends_with("assets"));
        folder.ends_with("scenes") && disk::path_has_extension(&file, &["scene"])
            || is_level && (is_in_assets || folder.ends_with("maps") || folder.ends_with("levels"))
    });
    let inner = folder_of_kind.or(scripts_folder).unwrap_or(&file);
    let root = inner.parent().unwrap_or(&file);
    match root.parent() {
        Some(game) if root.ends_with("assets") && !is_root_of_its_scenes(root) => game.to_owned(),
        _ => root.to_owned(),
    }
}

/// The paths of the scenes in the root and its `scenes` folder.
pub(crate) fn scenes_in(root: &Path) -> Vec<String> {
    let entries = [root.to_owned(), root.join("scenes")]
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let scenes = entries.map(|entry| entry.path()).filter(|file| {
        file.extension()
            .is_some_and(|extension| extension == "scene")
    });
    let mut paths: Vec<String> = scenes.filter_map(|file| path_within(root, &file)).collect();
    paths.sort_by(|one, other| file_order::compare(one.as_ref(), other.as_ref()));
    paths
}

/// Whether a scene in this folder called `assets` names a file from there, and not from above.
fn is_root_of_its_scenes(folder: &Path) -> bool {
    scenes_in(folder).iter().any(|path| {
        let read = file_inside(folder, path).and_then(|file| disk::read_source(&file).ok());
        let scene = read.and_then(|text| serde_json::from_str::<Scene>(text.without_bom()).ok());
        scene.is_some_and(|scene| {
            scene
                .named_files()
                .any(|(_, named)| file_inside(folder, named).is_some())
        })
    })
}

/// The way from `folder` to `target`, with `/`. `None` if they are on different drives.
pub(crate) fn relative_name(folder: &Path, target: &Path) -> Option<String> {
    folder
        .ancestors()
        .enumerate()
        .find_map(|(steps_up, above)| Some("../".repeat(steps_up) + &path_within(above, target)?))
}

/// The file's path as a game in `root` would name it.
pub(crate) fn path_within(root: &Path, file: &Path) -> Option<String> {
    Some(
        file.strip_prefix(root)
            .ok()?
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"),
    )
}

/// One spelling for all the ways to name a file.
pub(crate) fn plain_path(path: &str) -> String {
    let mut parts = Vec::new();
    for (index, part) in path.split(['/', '\\']).enumerate() {
        match part {
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            "." => {}
            "" if index > 0 => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The paths that `require` tries for a name, in order.
pub(crate) fn module_paths(name: &str) -> [String; 3] {
    let stem = name.replace('.', "/");
    [
        format!("{stem}.lua"),
        format!("{stem}/init.lua"),
        format!("scripts/{stem}.lua"),
    ]
}

/// Where `path` leads, if that is inside the root. The file need not exist, but its folder must.
pub(super) fn place_inside(root: &Path, path: &str) -> Option<PathBuf> {
    // Tested before the disk is touched as well: on Windows, merely resolving a network path
    // connects to its host.
    let named = Some(root.join(path)).filter(|named| named.starts_with(root))?;
    let place = match named.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => disk::canonical(named.parent()?)
            .ok()?
            .join(named.file_name()?),
        _ => disk::canonical(&named).ok().filter(|file| file.is_file())?,
    };
    place.starts_with(root).then_some(place)
}

/// A file outside the root, reached by a link or an absolute path, is as good as absent.
pub fn file_inside(root: &Path, path: &str) -> Option<PathBuf> {
    place_inside(root, path).filter(|file| file.is_file())
}

#[derive(Clone, Default)]
pub struct Files {
    pub root: Option<PathBuf>,
    /// Take the place of what is on disk.
    drafts: HashMap<String, Arc<str>>,
    /// Files that lie inside others, such as the song of a chart's package.
    unpacked: HashMap<String, Arc<Vec<u8>>>,
    /// Every path that was asked for, found or not.
    used: BTreeSet<String>,
    /// How the disk spells the paths that were found there, on a system that ignores letter case.
    spellings: RefCell<HashMap<String, String>>,
}

impl Files {
    pub fn new(root: Option<&Path>) -> Self {
        Self {
            root: root.map(disk::resolve),
            ..Self::default()
        }
    }

    /// The path from the root, in the letter case in which it was given.
    pub(crate) fn path_from_root(&self, path: &str) -> String {
        let root = self.root.as_ref();
        let within = root.and_then(|root| path_within(root, Path::new(path)));
        plain_path(within.as_deref().unwrap_or(path))
    }

    /// The one name that a file goes by, however a script spells its path.
    pub fn key(&self, path: &str) -> String {
        let plain = self.path_from_root(path);
        if cfg!(any(windows, target_os = "macos")) {
            self.spelt_as_on_disk(&plain).unwrap_or(plain)
        } else {
            plain
        }
    }

    fn spelt_as_on_disk(&self, path: &str) -> Option<String> {
        let mut spellings = self.spellings.borrow_mut();
        if !spellings.contains_key(path) {
            let found = path_within(self.root.as_ref()?, &self.on_disk(path)?)?;
            // A link keeps its own name.
            let is_same_name = found.to_lowercase() == path.to_lowercase();
            let spelling = if is_same_name { found } else { path.to_owned() };
            spellings.insert(path.to_owned(), spelling);
        }
        spellings.get(path).cloned()
    }

    pub fn set_draft(&mut self, path: &str, text: Option<&str>) {
        match text {
            Some(text) => self.drafts.insert(self.key(path), text.into()),
            None => self.drafts.remove(&self.key(path)),
        };
    }

    /// Each unsaved text, with its path.
    pub(crate) fn drafts(&self) -> impl Iterator<Item = (&str, &Arc<str>)> {
        self.drafts.iter().map(|(path, text)| (path.as_str(), text))
    }

    /// Returns whether they differ from those that the path had.
    pub(crate) fn set_unpacked(&mut self, path: &str, bytes: Vec<u8>) -> bool {
        let bytes = Arc::new(bytes);
        self.unpacked.insert(self.key(path), bytes.clone()) != Some(bytes)
    }

    pub fn used(&self) -> &BTreeSet<String> {
        &self.used
    }

    pub(crate) fn is_used(&self, path: &str) -> bool {
        self.used.contains(&self.key(path))
    }

    pub fn exists(&mut self, path: &str) -> bool {
        let key = self.key(path);
        self.used
            .extend((self.used.len() < MOST_USED).then(|| key.clone()));
        self.in_memory(&key).is_some() || self.on_disk(&key).is_some()
    }

    fn in_memory(&self, key: &str) -> Option<&[u8]> {
        let draft = self.drafts.get(key).map(|text| text.as_bytes());
        let unpacked = || self.unpacked.get(key).map(|bytes| bytes.as_slice());
        let built_in = || {
            BUILT_IN
                .iter()
                .find(|(name, _)| *name == key)
                .map(|(_, bytes)| *bytes)
        };
        draft.or_else(unpacked).or_else(built_in)
    }

    /// The file that `require` finds under this name, or else the paths that it has tried.
    pub fn module(&mut self, name: &str) -> Result<String, [String; 3]> {
        let candidates = module_paths(name);
        candidates
            .iter()
            .find(|path| self.exists(path))
            .map(|path| self.key(path))
            .ok_or(candidates)
    }

    pub fn on_disk(&self, key: &str) -> Option<PathBuf> {
        file_inside(self.root.as_ref()?, key)
    }

    /// An error is a sentence that names the file.
    pub fn bytes(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let key = self.key(path);
        let missing = || tr!("script-missing-file", path = path);
        self.exists(path).then_some(()).ok_or_else(missing)?;
        match self.in_memory(&key) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => disk::read_bytes(&self.on_disk(&key).ok_or_else(missing)?)
                .map_err(|cause| format!("{path}: {cause}")),
        }
    }

    pub fn text(&mut self, path: &str) -> Result<String, String> {
        let source =
            Source::from_bytes(self.bytes(path)?).map_err(|cause| format!("{path}: {cause}"))?;
        Ok(source.without_bom().to_owned())
    }
}
