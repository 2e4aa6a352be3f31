//! The project file, and how any other file finds the project that it is in.

mod file;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::SystemTime;

use serde::Deserialize;

pub use self::file::{FORMAT, FORMAT_KEY, FORMAT_VERSION, ProjectFile};
use super::{Model, Place, Problem, disk, stillness};
use crate::document::locking::lock;
use crate::tr;

/// Paths are relative to the project's folder, with `/`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub start_scene: String,
    /// Where scripts' paths begin. Empty for the project's own folder.
    pub asset_root: String,
    /// The language folders of its dialogue. Empty for whichever there are.
    pub locales: Vec<String>,
    /// The language that the others are translated from. Empty for the first of `locales`.
    pub source_locale: String,
    /// The playtest rules of levels that have none of their own.
    pub rules: serde_json::Map<String, serde_json::Value>,
    /// Files and folders that are not searched, checked or exported.
    pub exclude: Vec<String>,
    pub export: ExportSettings,
}

impl Settings {
    /// Whether scripts, scenes, pictures and the rest are copied too. A game does not run without
    /// them.
    pub(crate) fn exports_other_files(&self) -> bool {
        self.export
            .other_files
            .unwrap_or(!self.start_scene.is_empty())
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct ExportSettings {
    pub folder: String,
    /// The id of a format.
    pub charts: String,
    /// Unset, it goes by the project: ask [`Settings::exports_other_files`].
    pub other_files: Option<bool>,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self {
            folder: "export".to_owned(),
            charts: "pez".to_owned(),
            other_files: None,
        }
    }
}

/// A folder, with the settings of its project file if it has one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// Resolved.
    pub root: PathBuf,
    pub file: Option<PathBuf>,
    pub settings: Settings,
}

pub(crate) fn is_project_file(path: &Path) -> bool {
    disk::path_has_extension(path, &[FORMAT.extension])
}

/// When a folder was last changed, and the project file that it held then.
type Finding = (SystemTime, Option<PathBuf>);

/// The first by name.
pub(crate) fn file_in(folder: &Path) -> Option<PathBuf> {
    /// Checking thousands of files would otherwise list each folder above them as often.
    static KNOWN: LazyLock<Mutex<HashMap<PathBuf, Finding>>> = LazyLock::new(Mutex::default);
    let known = || lock(&KNOWN);
    let modified = folder
        .metadata()
        .and_then(|metadata| metadata.modified())
        .ok()?;
    if let Some((_, file)) = known().get(folder).filter(|(time, _)| *time == modified) {
        return file.clone();
    }
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let file = paths
        .filter(|path| is_project_file(path) && path.is_file())
        .min();
    if disk::is_time_settled(modified, SystemTime::now()) {
        known().insert(folder.to_owned(), (modified, file.clone()));
    }
    file
}

impl Project {
    /// `path` is a project file or any folder.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let path = disk::resolve(path);
        let (root, file) = if path.is_dir() {
            (path.clone(), file_in(&path))
        } else {
            (path.parent().unwrap_or(&path).to_owned(), Some(path))
        };
        let read = |file: &Path| {
            disk::read_source(file)
                .and_then(ProjectFile::parse)
                .map(|file| file.settings().clone())
        };
        Ok(Self {
            settings: file.as_deref().map(read).transpose()?.unwrap_or_default(),
            root,
            file,
        })
    }

    /// The nearest above `file`, if that can be read.
    pub fn around(file: &Path) -> Option<Self> {
        let file = disk::resolve(file);
        let folder = file.parent()?;
        stillness::once("project", folder, || {
            Self::open(&folder.ancestors().find_map(file_in)?).ok()
        })
    }

    /// Where a path in the settings leads. Projects come from strangers, so never outside the
    /// folder.
    pub fn path(&self, relative: &str) -> Result<PathBuf, Problem> {
        disk::named_within(&self.root, relative).ok_or_else(|| {
            Problem::error(
                "project-path-outside",
                Place::WholeFile,
                tr!("project-path-outside", path = relative),
            )
        })
    }

    pub fn asset_root(&self) -> PathBuf {
        self.path(&self.settings.asset_root)
            .unwrap_or_else(|_| self.root.clone())
    }

    pub fn start_scene(&self) -> Option<PathBuf> {
        self.path(&self.settings.start_scene)
            .ok()
            .filter(|path| path.is_file())
    }

    /// The path as the project's settings would spell it.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.root)
            .unwrap_or(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// Says that a folder holds output, which may be replaced and is no part of the project.
pub(crate) const MARK_FILE: &str = ".trowel-export";
/// A folder that holds one of these is a program's output. Cargo and many other tools leave the
/// second, and CMake, which copies a game's assets, the third.
pub(crate) const OUTPUT_MARKS: [&str; 3] = [MARK_FILE, "CACHEDIR.TAG", "CMakeCache.txt"];

/// Whether a program has filled this folder, so that nothing in it is the user's work.
pub(crate) fn is_generated_folder(folder: &Path) -> bool {
    folder.ends_with("node_modules") || OUTPUT_MARKS.iter().any(|mark| folder.join(mark).exists())
}
