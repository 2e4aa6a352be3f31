//! What a batch leaves in the state folder: earlier versions, and notes of what was generated from
//! what.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};

use crate::document::Contents;
use crate::document::disk::Fingerprint;
use crate::document::versions::Versions;
use crate::tr;

struct Replaced {
    path: PathBuf,
    contents: Contents,
    /// When the file was last written.
    time: DateTime<Utc>,
}

#[derive(Default)]
#[must_use = "nothing is stored until `keep` is called"]
pub struct History {
    versions: Option<Versions>,
    /// The file that the batch's files are generated from, if they are.
    pub(super) source: Option<PathBuf>,
    replaced: Vec<Replaced>,
    /// Documents that are the user's own work. A copy guards against another program overwriting
    /// them later.
    saved: Vec<(PathBuf, Contents)>,
    outputs: Vec<(PathBuf, Fingerprint)>,
    /// Only held, so that closing them is left for later too.
    pub(super) replaced_files: Vec<File>,
}

impl History {
    pub(super) fn in_store(versions: Versions) -> Self {
        Self {
            versions: Some(versions),
            ..Self::default()
        }
    }

    pub(super) fn note_replaced(&mut self, path: &Path, old: Contents, new: &Contents) {
        if old.body.shared() == new.body.shared() && old.side == new.side {
            return;
        }
        self.note_lost(path, old);
    }

    /// `old` is what the file at `path` holds, and is about to lose.
    pub(super) fn note_lost(&mut self, path: &Path, old: Contents) {
        let modified = path.metadata().and_then(|metadata| metadata.modified());
        let time = modified.map_or(Utc::now(), |modified| Utc::now().min(modified.into()));
        self.replaced.push(Replaced {
            path: path.to_owned(),
            contents: old,
            time,
        });
    }

    pub(super) fn note_document(&mut self, path: &Path, contents: &Contents) {
        match self.source {
            Some(_) => self.note_output(path, contents),
            None => self.saved.push((path.to_owned(), contents.clone())),
        }
    }

    pub(super) fn note_output(&mut self, path: &Path, contents: &Contents) {
        if self.source.is_some() {
            self.note_made(path, contents.fingerprint());
        }
    }

    pub(super) fn note_made(&mut self, path: &Path, made: Fingerprint) {
        self.outputs.push((path.to_owned(), made));
    }

    pub(super) fn is_own_output(&self, path: &Path, found: Fingerprint) -> bool {
        let (Some(versions), Some(source)) = (&self.versions, &self.source) else {
            return false;
        };
        versions.was_made_from(path, source, found)
    }

    /// Gives a warning if a copy could not be kept.
    pub(super) fn keep_replaced(&mut self) -> Option<String> {
        let replaced = std::mem::take(&mut self.replaced);
        let warning = self.store_each(&replaced, |versions, old| {
            versions.keep(&old.path, &old.contents, old.time)
        });
        warning.map(|cause| tr!("versions-not-kept", cause = cause))
    }

    /// Blocks. Gives a warning if something could not be stored, which does not make the write a
    /// failure.
    pub fn keep(mut self) -> Option<String> {
        self.replaced_files.clear();
        let of_replaced = self.keep_replaced();
        let of_saved = self.store_each(&self.saved, |versions, (path, contents)| {
            versions.keep(path, contents, Utc::now())
        });
        let of_outputs = self.source.as_ref().and_then(|source| {
            self.store_each(&self.outputs, |versions, (path, made)| {
                versions.note_made_from(path, source, *made)
            })
        });
        of_replaced
            .or(of_saved.map(|cause| tr!("versions-not-kept", cause = cause)))
            .or(of_outputs.map(|cause| tr!("versions-output-not-noted", cause = cause)))
    }

    /// Tries every item, and gives the cause of the first failure.
    fn store_each<T>(
        &self,
        items: &[T],
        store: impl Fn(&Versions, &T) -> io::Result<()>,
    ) -> Option<String> {
        let mut failure = None;
        for item in items {
            let cause = match &self.versions {
                Some(versions) => store(versions, item).err().map(|error| error.to_string()),
                None => Some(tr!("state-folder-unknown")),
            };
            failure = failure.or(cause);
        }
        failure
    }
}
