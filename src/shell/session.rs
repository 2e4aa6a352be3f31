//! What comes back at the next start: `session.json` in the state folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::layouts::{PanelSettings, SingleLayout};
use crate::widgets::lessons::Learnt;

const MAX_RECENT_FILES: usize = 12;
const MAX_VIEWPOINTS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// Latest first.
    pub recent_files: Vec<PathBuf>,
    /// What a new document was made from, such as a song, if no file has been used since. It is no
    /// recent file, but its folder is where the user works.
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<PathBuf>,
    /// The root of the file tree, if the user has chosen one.
    pub folder: Option<PathBuf>,
    #[serde(rename = "editor_layouts")]
    pub panels: PanelSettings,
    /// What an earlier version stored in place of those, until [`Self::migrated`] takes it over.
    #[serde(rename = "panels", skip_serializing)]
    single_layout: Option<SingleLayout>,
    pub learnt_hints: Learnt,
    pub layout: Option<Layout>,
    pub active_file: Option<PathBuf>,
    /// Latest first.
    pub recent_projects: Vec<RecentProject>,
    /// Latest first.
    pub viewpoints: Vec<Viewpoint>,
}

/// Where the user last was in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    pub file: PathBuf,
    /// As the file's editor describes it.
    pub place: serde_json::Value,
}

/// A project, with its tabs as they were when it was closed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentProject {
    pub file: PathBuf,
    pub layout: Option<Layout>,
    pub active_file: Option<PathBuf>,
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
    References,
}

impl BottomPage {
    /// Whether it stays open when another kind of editor comes forward.
    pub(crate) fn travels(self) -> bool {
        !matches!(self, Self::Problems | Self::Console | Self::History)
    }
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
    pub(crate) fn migrated(mut self) -> Self {
        if let Some(layout) = self.single_layout.take() {
            self.panels = layout.into();
        }
        self
    }

    /// Makes this the latest project, and gives what is known of it.
    pub(crate) fn remember_project(&mut self, file: &Path) -> RecentProject {
        let projects = &mut self.recent_projects;
        let known = projects
            .extract_if(.., |project| project.file == file)
            .next();
        let project = known.unwrap_or(RecentProject {
            file: file.to_owned(),
            ..RecentProject::default()
        });
        // JSON cannot hold a path that is not Unicode.
        if file.to_str().is_some() {
            projects.insert(0, project.clone());
            projects.truncate(MAX_RECENT_FILES);
        }
        project
    }

    /// Notes the present tabs as this project's. Returns false if it is not a recent project.
    pub(crate) fn keep_project_layout(&mut self, file: &Path) -> bool {
        let mut projects = self.recent_projects.iter_mut();
        let Some(project) = projects.find(|project| project.file == file) else {
            return false;
        };
        project.layout.clone_from(&self.layout);
        project.active_file.clone_from(&self.active_file);
        true
    }

    pub(crate) fn remember(&mut self, file: PathBuf) {
        if file.to_str().is_some() && !crate::document::project::is_project_file(&file) {
            self.recent_files.retain(|known| *known != file);
            self.recent_files.insert(0, file);
            self.recent_files.truncate(MAX_RECENT_FILES);
            self.material = None;
        }
    }

    pub(crate) fn remember_material(&mut self, file: &Path) {
        self.material = file.to_str().map(PathBuf::from);
    }

    /// The folder of the file that was used last.
    pub(crate) fn last_folder(&self) -> Option<&Path> {
        let file = self.material.as_ref().or(self.recent_files.first());
        file?.parent()
    }

    pub(crate) fn viewpoint(&self, file: &Path) -> Option<serde_json::Value> {
        let known = self.viewpoints.iter().find(|known| known.file == file)?;
        Some(known.place.clone())
    }

    pub(crate) fn keep_viewpoint(&mut self, file: &Path, place: serde_json::Value) {
        if file.to_str().is_some() {
            let file = file.to_owned();
            self.viewpoints.retain(|known| known.file != file);
            self.viewpoints.insert(0, Viewpoint { file, place });
            self.viewpoints.truncate(MAX_VIEWPOINTS);
        }
    }

    /// Projects, then files.
    pub(crate) fn recents(&self) -> impl Iterator<Item = &PathBuf> {
        self.recent_projects
            .iter()
            .map(|project| &project.file)
            .chain(&self.recent_files)
    }
}
