//! Changes to many files, worked out first so that they can be shown before any is made.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::asset_references::Syntax;
use super::foreign::open_found;
use super::references::Base;
use crate::document::AnyDocument;
use crate::document::disk::{self, Fingerprint};
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing};
use crate::tr;

/// Forks of the open documents, which count in place of their files.
pub type Drafts = HashMap<PathBuf, Box<dyn AnyDocument>>;

pub struct FileChange {
    pub path: PathBuf,
    /// The lines that change, each as it reads before and after.
    pub lines: Vec<[String; 2]>,
    pub rewrite: Rewrite,
}

pub enum Rewrite {
    /// A document that is open in a tab. This is what [`AnyDocument::absorb`] takes.
    Open(Box<dyn AnyDocument>),
    /// A document that is not open, with the fingerprint of its file as that was read.
    Closed(Box<dyn AnyDocument>, Fingerprint),
    /// Of a file that is no document. The change's lines are the names to replace.
    Asset(&'static Syntax),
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
        edit: impl FnOnce(
            Box<dyn AnyDocument>,
            &mut Vec<[String; 2]>,
        ) -> Result<Box<dyn AnyDocument>, String>,
    ) {
        let (document, fingerprint) = match drafts.remove(path) {
            Some(draft) => (draft, None),
            None => match open_found(path) {
                Ok(Some(opened)) => (opened.document, Some(opened.fingerprint)),
                Ok(None) => return,
                Err(problem) => return self.remarks.push((path.to_owned(), problem.to_string())),
            },
        };
        let mut lines = Vec::new();
        let steps_of_opening = document.steps_done();
        match edit(document, &mut lines) {
            Ok(document) if document.steps_done() == steps_of_opening => {}
            Ok(document) if document.imported_as().is_some() => self
                .remarks
                .push((path.to_owned(), tr!("project-only-imported"))),
            Ok(mut document) => {
                let rewrite = match fingerprint {
                    Some(fingerprint) => Rewrite::Closed(document, fingerprint),
                    None => {
                        while document.steps_done() > 0 {
                            document.undo();
                        }
                        Rewrite::Open(document)
                    }
                };
                self.changes.push(FileChange {
                    path: path.to_owned(),
                    lines,
                    rewrite,
                });
            }
            Err(cause) => self.remarks.push((path.to_owned(), cause)),
        }
    }

    /// `edit` is given each name in `bytes`, which are those of the file at `path`.
    pub(super) fn rewrite_asset(
        &mut self,
        path: &Path,
        bytes: &[u8],
        syntax: &'static Syntax,
        mut edit: impl FnMut(Base, &mut String, &mut Vec<[String; 2]>),
    ) {
        let mut lines = Vec::new();
        let rewritten = syntax.visit(bytes, &mut |base, name| edit(base, name, &mut lines));
        if lines.is_empty() {
            return;
        }
        match rewritten {
            Some(_) => self.changes.push(FileChange {
                path: path.to_owned(),
                lines,
                rewrite: Rewrite::Asset(syntax),
            }),
            None => self
                .remarks
                .push((path.to_owned(), tr!("files-not-rewritable"))),
        }
    }
}

impl FileChange {
    /// Does nothing for a document in a tab. What the file held goes to the local history.
    pub fn write(&self, versions: &Versions) -> Result<(), String> {
        let named = |cause: String| format!("{}: {cause}", self.path.display());
        let mut batch = Batch::new(versions);
        let added = match &self.rewrite {
            Rewrite::Open(_) => return Ok(()),
            Rewrite::Closed(document, fingerprint) => {
                let replacing = Replacing::Unchanged(*fingerprint);
                batch
                    .add_document(
                        &*document.snapshot(),
                        Some(&self.path),
                        &self.path,
                        replacing,
                    )
                    .map(drop)
            }
            Rewrite::Asset(syntax) => {
                // It is read again, because saving a chart may just have changed its info file.
                let old =
                    disk::read_bytes(&self.path).map_err(|problem| named(problem.to_string()))?;
                let new = syntax.visit(&old, &mut |_, name| {
                    if let Some([_, after]) = self.lines.iter().find(|[before, _]| before == name) {
                        name.clone_from(after);
                    }
                });
                let new = new.ok_or_else(|| named(tr!("files-not-rewritable")))?;
                batch.add_file(&self.path, new, Replacing::Unchanged(Fingerprint::of(&old)))
            }
        };
        match added.and_then(|()| batch.write()) {
            Ok(None) => Ok(()),
            Ok(Some(warning)) => Err(named(warning)),
            Err(error) => Err(error.to_string()),
        }
    }
}
