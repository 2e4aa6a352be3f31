//! The files that a chart names: its song, background, textures and hit sounds.

use std::path::{Component, Path, PathBuf};

use super::model::Chart;
use crate::document::{Place, Problem, disk};
use crate::tr;

/// Where a chart's files are. Cheap to make and to send to a job; what was read stays good while it compares equal.
#[derive(Clone, Debug, PartialEq)]
pub struct Assets {
    folder: Option<PathBuf>,
}

impl Assets {
    pub fn of(_chart: &Chart, chart_path: Option<&Path>) -> Self {
        Self { folder: chart_path.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned())) }
    }

    /// Blocks, so call it in a job.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        disk::read_bytes(&self.path_of(name)?).map_err(|problem| {
            Problem::error(
                "chart-asset-missing",
                Place::WholeFile,
                tr!("chart-asset-missing", name = name, cause = problem.message),
            )
        })
    }

    /// Charts come from strangers, so nothing outside the chart's folder is given, whether by `..`, an absolute path
    /// or a link.
    fn path_of(&self, name: &str) -> Result<PathBuf, Problem> {
        let refusal = |code| Problem::error(code, Place::WholeFile, tr!(code, name = name));
        let folder = disk::resolve(self.folder.as_ref().ok_or_else(|| refusal("chart-asset-unsaved"))?);
        // RPE runs on Windows.
        let relative = PathBuf::from(name.replace('\\', "/"));
        let leads_down = relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = leads_down.then(|| disk::resolve(&folder.join(relative)));
        path.filter(|path| path.starts_with(folder)).ok_or_else(|| refusal("chart-asset-outside"))
    }
}
