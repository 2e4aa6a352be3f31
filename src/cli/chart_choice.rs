//! `--chart`, which picks one of the charts in a package or a folder.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::chart::assets::{Assets, entry_name};
use crate::chart::edit::Edit;
use crate::chart::model::Chart;
use crate::chart::package::played_in_folder;
use crate::document::{AnyDocument as _, Place, Problem};
use crate::formats::{self, Opened};
use crate::tr;

#[derive(clap::Args)]
pub struct ChartChoice {
    #[arg(long = "chart", value_name = "ENTRY", help = tr!("help-chart-entry"))]
    entry: Option<String>,
}

impl ChartChoice {
    /// The file that `path` stands for. For a chart's folder, that is the chart in it.
    fn file_at(&self, path: &Path) -> PathBuf {
        if !path.is_dir() {
            return path.to_owned();
        }
        let name = self
            .entry
            .clone()
            .or_else(|| played_in_folder(&Assets::Folder(path.to_owned())));
        name.map_or(path.to_owned(), |name| path.join(name))
    }

    pub(super) fn is_made(&self) -> bool {
        self.entry.is_some()
    }

    /// Gives the file that was opened too, also when that fails.
    pub(super) fn try_open(&self, path: &Path) -> (PathBuf, Result<Opened, Problem>) {
        let file = self.file_at(path);
        let opened = formats::open(&file).and_then(|opened| match &self.entry {
            Some(entry) if file == path => with_chart_open(opened, entry_name(entry)),
            _ => Ok(opened),
        });
        (file, opened)
    }

    pub(super) fn open(&self, path: &Path) -> Result<(PathBuf, Opened), Failure> {
        let (file, opened) = self.try_open(path);
        let opened = opened.map_err(|problem| Failure::of_file(&file, &problem))?;
        Ok((file, opened))
    }
}

fn with_chart_open(opened: Opened, entry: String) -> Result<Opened, Problem> {
    let no_package = || {
        Problem::error(
            "chart-not-a-package",
            Place::WholeFile,
            tr!("chart-not-a-package"),
        )
    };
    let mut document = opened
        .document
        .into_typed::<Chart>()
        .map_err(|_| no_package())?;
    document
        .model()
        .package
        .as_ref()
        .ok_or_else(no_package)?
        .read_chart(&entry)?;
    document.apply(String::new(), Edit::OpenChart(entry));
    // A copy without the step, since opening a chart is no change to the file.
    Ok(Opened {
        document: document.fork(),
        ..opened
    })
}
