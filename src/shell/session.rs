//! What comes back at the next start: `session.json` in the state folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const MAX_RECENT_FILES: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// Latest first.
    pub recent_files: Vec<PathBuf>,
    /// The root of the file tree, if the user has chosen one.
    pub folder: Option<PathBuf>,
    pub panels: Panels,
    pub layout: Option<Layout>,
    pub active_file: Option<PathBuf>,
    /// Latest first.
    pub recent_projects: Vec<RecentProject>,
}

/// With its tabs as they were when it was closed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentProject {
    pub file: PathBuf,
    layout: Option<Layout>,
    active_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BottomPage {
    #[default]
    Problems,
    Console,
    History,
    Automate,
    Search,
    ProjectProblems,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panels {
    pub hides_files: bool,
    pub hides_side: bool,
    pub hides_bottom: bool,
    pub bottom_page: BottomPage,
    /// In points, by the panel's name.
    pub sizes: BTreeMap<String, f32>,
}

/// Our own description of the dock, so that the file does not depend on a library's internals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Tabs {
        files: Vec<PathBuf>,
        front: Option<PathBuf>,
    },
    /// Each part with its share of the room.
    Split {
        is_side_by_side: bool,
        parts: Vec<(f32, Layout)>,
    },
}

impl Layout {
    pub fn files(&self) -> Vec<&Path> {
        match self {
            Self::Tabs { files, .. } => files.iter().map(PathBuf::as_path).collect(),
            Self::Split { parts, .. } => parts.iter().flat_map(|(_, part)| part.files()).collect(),
        }
    }
}

impl Session {
    /// Gives its tabs, and the file of the one in front.
    pub fn remember_project(&mut self, file: &Path) -> (Option<Layout>, Option<PathBuf>) {
        let known = self
            .recent_projects
            .extract_if(.., |own| own.file == file)
            .next();
        let project = known.unwrap_or(RecentProject {
            file: file.to_owned(),
            ..RecentProject::default()
        });
        self.recent_projects
            .splice(0..0, file.to_str().map(|_| project.clone()));
        self.recent_projects.truncate(MAX_RECENT_FILES);
        (project.layout, project.active_file)
    }

    /// Returns whether it is a recent project.
    pub fn keep_project_layout(&mut self, file: &Path) -> bool {
        let known = self.recent_projects.iter_mut().find(|own| own.file == file);
        known
            .map(|own| {
                (own.layout, own.active_file) = (self.layout.clone(), self.active_file.clone())
            })
            .is_some()
    }

    pub fn remember(&mut self, file: PathBuf) {
        if file.to_str().is_some() && !crate::document::project::is_project_file(&file) {
            self.recent_files.retain(|known| *known != file);
            self.recent_files.insert(0, file);
            self.recent_files.truncate(MAX_RECENT_FILES);
        }
    }

    /// Projects, then files.
    pub fn recents(&self) -> impl Iterator<Item = &PathBuf> {
        self.recent_projects
            .iter()
            .map(|own| &own.file)
            .chain(&self.recent_files)
    }
}
