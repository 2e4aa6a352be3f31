//! What earlier exports left in a folder, so that a later one can take away its own stale output
//! and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Report;
use crate::document::disk::{self, Fingerprint};
use crate::document::project::Project;
use crate::document::stored::{self, ReadError};
use crate::document::{Place, Problem};
use crate::project::references::relative_name;
use crate::stage::files::path_within;
use crate::tr;

const FORMAT_VERSION: u32 = 1;

/// By path within the export folder, what each file held when it was written.
#[derive(Default, Serialize, Deserialize)]
struct Written {
    files: BTreeMap<String, Fingerprint>,
}

pub struct Record {
    folder: PathBuf,
    /// `None` if a later release wrote it, so that it must be left alone.
    file: Option<PathBuf>,
    written: Written,
}

impl Record {
    pub fn read(project: &Project, folder: &Path) -> Self {
        // Several projects may export to one folder. Each has a record of its own, which still fits
        // after the two have moved together, and whose name gives away no path when the folder is
        // shipped.
        let way_to_project = relative_name(folder, &project.root)
            .unwrap_or_else(|| project.root.display().to_string());
        let file = folder.join(format!(
            ".trowel-export-{:016x}",
            Fingerprint::of(way_to_project.as_bytes()).value()
        ));
        let written = stored::read(&file, FORMAT_VERSION);
        Self {
            folder: folder.to_owned(),
            file: Some(file).filter(|_| !matches!(written, Err(ReadError::Newer(_)))),
            written: written.unwrap_or_default(),
        }
    }

    /// Whether an export wrote `target`, and it is still as it was then.
    pub(crate) fn is_untouched_output(&self, target: &Path, bytes: &[u8]) -> bool {
        let recorded =
            path_within(&self.folder, target).and_then(|name| self.written.files.get(&name));
        recorded == Some(&Fingerprint::of(bytes))
    }

    pub fn add(&mut self, target: &Path, fingerprint: Fingerprint) {
        self.written
            .files
            .extend(path_within(&self.folder, target).map(|name| (name, fingerprint)));
    }

    /// Removes what was written earlier and is not among the files that `report` has as written
    /// now.
    pub(crate) fn remove_stale(&mut self, report: &mut Report) {
        // Where letter case means nothing, an old name may be another spelling of a file that was
        // just written.
        let current: BTreeSet<PathBuf> = report
            .written
            .iter()
            .map(|path| disk::resolve(path))
            .collect();
        for (name, fingerprint) in std::mem::take(&mut self.written.files) {
            // The record may have come with a downloaded project, so it is not trusted to stay in
            // the folder.
            let Some(path) = disk::named_within(&self.folder, &name) else {
                continue;
            };
            if current.contains(&path) {
                self.written.files.insert(name, fingerprint);
                continue;
            }
            if path != self.folder.join(&name) || !path.exists() {
                continue;
            }
            if !disk::read_bytes(&path).is_ok_and(|bytes| Fingerprint::of(&bytes) == fingerprint) {
                let note = Problem::note(
                    "project-export-kept",
                    Place::WholeFile,
                    tr!("project-export-kept"),
                );
                report.problems.push((path, note));
                continue;
            }
            match fs::remove_file(&path) {
                Ok(()) => {
                    self.remove_emptied_folders(&path);
                    report.removed.push(path);
                }
                Err(error) => {
                    let message = tr!("project-export-not-removed", cause = error.to_string());
                    report.problems.push((
                        path,
                        Problem::error("project-export-stale", Place::WholeFile, message),
                    ));
                    self.written.files.insert(name, fingerprint);
                }
            }
        }
    }

    fn remove_emptied_folders(&self, removed: &Path) {
        for folder in removed
            .ancestors()
            .skip(1)
            .take_while(|folder| *folder != self.folder)
        {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }

    pub fn write(&self) -> Result<(), Problem> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        if self.written.files.is_empty() && !file.exists() {
            return Ok(());
        }
        stored::write(file, FORMAT_VERSION, &self.written).map_err(|error| {
            let message = tr!("project-export-no-record", cause = error.to_string());
            Problem::warning("project-export-no-record", Place::WholeFile, message)
        })
    }
}
