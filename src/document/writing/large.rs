//! A generated file that is too large to hold in memory, and takes long to make.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::transaction::{require_file_or_nothing, require_writable};
use super::{Batch, Cause, History, Replacing, WriteError, contents_of};
use crate::document::disk::{self, Fingerprint};
use crate::tr;

/// The place for such a file. The rules of a [`Batch`] are applied before the work begins, and
/// nothing changes on disk until it is done.
pub struct LargeFile {
    path: PathBuf,
    history: History,
    /// `None` if there was no file.
    found: Option<Stamp>,
    /// What is there is somebody's work. Trowel's own output can be made again, and versions of it
    /// would fill the state folder.
    keeps_replaced: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl LargeFile {
    /// Takes the place of `batch`, which must be empty. Blocks while it reads what is there.
    pub(crate) fn reserve(
        batch: Batch,
        path: &Path,
        replacing: Replacing,
    ) -> Result<Self, WriteError> {
        let path = disk::resolve(path);
        let history = batch.history;
        require_file_or_nothing(&path)
            .and_then(|()| require_writable(&path))
            .map_err(|problem| WriteError::at(&path, problem))?;
        let found = Stamp::of(&path);
        let old = File::open(&path).and_then(Fingerprint::of_stream).ok();
        let is_own_output = found.is_none_or(|found| found.bytes == 0)
            || old.is_some_and(|old| history.is_own_output(&path, old));
        if found.is_some() {
            replacing
                .permit(|| old, || is_own_output)
                .map_err(|cause| WriteError::at(&path, cause))?;
        }
        // A folder that cannot be written to shows now, and not after minutes of work.
        disk::write_aside(&path, std::iter::empty())
            .map_err(|error| WriteError::at(&path, disk::not_written(&path, error)))?;
        Ok(Self {
            path,
            history,
            found,
            keeps_replaced: !is_own_output,
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Puts all of `content` in place, or changes nothing. Gives a warning if what it replaced
    /// could not be kept.
    pub fn write(mut self, mut content: &File) -> Result<Option<String>, WriteError> {
        let path = self.path.clone();
        let failed = |error: io::Error| WriteError::at(&path, disk::not_written(&path, error));
        content.rewind().map_err(failed)?;
        let made = Fingerprint::of_stream(content).map_err(failed)?;
        content.rewind().map_err(failed)?;
        let written_aside = disk::copy_aside(&path, content).map_err(failed)?;
        let warning = self.keep_replaced();
        if Stamp::of(&path) != self.found {
            return Err(WriteError::at(&path, Cause::ChangedOnDisk));
        }
        written_aside.commit().map_err(failed)?;
        self.history.note_made(&path, made);
        Ok(self.history.keep().or(warning))
    }

    fn keep_replaced(&mut self) -> Option<String> {
        if !self.keeps_replaced {
            return None;
        }
        match disk::read_shared(&self.path) {
            Ok(old) => {
                self.history.note_lost(&self.path, contents_of(&old, None));
                self.history.keep_replaced()
            }
            Err(problem) => Some(tr!("versions-not-kept", cause = problem.message)),
        }
    }
}
