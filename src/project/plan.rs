//! Changes to many files, worked out first so that they can be shown before any is made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::document::AnyDocument;
use crate::document::disk::Fingerprint;
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing};
use crate::{formats, tr};

/// Forks of the open documents, which count in place of their files.
pub type Drafts = HashMap<PathBuf, Box<dyn AnyDocument>>;

pub struct FileChange {
    pub path: PathBuf,
    /// Each as it reads before and after.
    pub lines: Vec<[String; 2]>,
    /// For an open document, what [`AnyDocument::absorb`] takes.
    pub document: Box<dyn AnyDocument>,
    /// `None` for an open document.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Default)]
pub struct Plan {
    pub changes: Vec<FileChange>,
    /// What will not be changed although it should be, and why.
    pub remarks: Vec<(PathBuf, String)>,
}

impl Plan {
    pub(super) fn rewrite(
        &mut self,
        path: &Path,
        drafts: &mut Drafts,
        edit: impl FnOnce(Box<dyn AnyDocument>, &mut Vec<[String; 2]>) -> Result<Box<dyn AnyDocument>, String>,
    ) {
        let opened = drafts.remove(path).map_or_else(
            || formats::open(path).map(|own| (own.document, Some(own.fingerprint))),
            |own| Ok((own, None)),
        );
        let (document, fingerprint) = match opened {
            Ok(opened) => opened,
            Err(problem) => {
                return self
                    .remarks
                    .extend((problem.code != "unknown-kind").then(|| (path.to_owned(), problem.to_string())));
            }
        };
        let mut lines = Vec::new();
        match edit(document, &mut lines) {
            Ok(document) if document.steps_done() == 0 => {}
            Ok(document) if document.imported_as().is_some() => {
                self.remarks.push((path.to_owned(), tr!("project-only-imported")))
            }
            Ok(mut document) => {
                (0..document.steps_done()).filter(|_| fingerprint.is_none()).for_each(|_| document.undo());
                self.changes.push(FileChange { path: path.to_owned(), lines, document, fingerprint });
            }
            Err(cause) => self.remarks.push((path.to_owned(), cause)),
        }
    }
}

impl FileChange {
    /// For a file that is not open. What it held goes to the local history.
    pub fn write(&self, versions: &Versions) -> Result<(), String> {
        let mut batch = Batch::new(versions);
        let replacing = self.fingerprint.map_or(Replacing::Nothing, Replacing::Unchanged);
        let added = batch.add_document(&*self.document.snapshot(), Some(&self.path), &self.path, replacing);
        match added.and_then(|_| batch.write()) {
            Ok(None) => Ok(()),
            Ok(Some(warning)) => Err(format!("{}: {warning}", self.path.display())),
            Err(error) => Err(error.to_string()),
        }
    }
}
