//! Offers back the work that a crashed window left behind.

use std::path::Path;

use super::dialogs::{Dialog, Dialogs};
use super::open_document::OpenDocument;
use super::tab::{Content, Services};
use super::workspace::Workspace;
use super::{text_file, unparsed};
use crate::document::job::Job;
use crate::document::journal::{Header, Recovered};
use crate::document::{AnyDocument, Format, Place, Problem, Severity};
use crate::{formats, tr};

pub struct Restored {
    header: Header,
    format: &'static Format,
    pub document: Box<dyn AnyDocument>,
    /// Why only the first part of the work has come back.
    pub damage: Option<Problem>,
}

struct Restoring {
    /// The recovery folder that the work comes from.
    folder: String,
    job: Job<Result<Restored, Problem>>,
}

pub(super) struct Recovery {
    searching: Option<Job<Vec<Recovered>>>,
    restoring: Vec<Restoring>,
    asks_first: bool,
}

impl Recovery {
    pub fn search(services: &Services) -> Self {
        let root = services.recovery_folder();
        Self {
            searching: Some(Job::spawn(&services.waker, move |_| {
                Recovered::find_all(&root)
            })),
            restoring: Vec::new(),
            asks_first: true,
        }
    }

    pub fn stop_asking(&mut self) {
        self.asks_first = false;
    }

    pub fn is_busy(&self) -> bool {
        self.searching.is_some() || !self.restoring.is_empty()
    }

    /// Offers what the search has found, and opens what has been restored.
    pub fn update(&mut self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        if !dialogs.is_open()
            && let Some(Ok(found)) = Job::take_finished(&mut self.searching)
            && !found.is_empty()
        {
            if self.asks_first {
                dialogs.open(Dialog::Recovery(found));
            } else {
                self.recover(found, &workspace.services);
            }
        }
        for restoring in std::mem::take(&mut self.restoring) {
            match restoring.job.poll().map(Result::flatten) {
                None => self.restoring.push(restoring),
                Some(Ok(restored)) => open_restored(restored, workspace),
                Some(Err(problem)) => {
                    let cause = problem.to_string();
                    let message = tr!("recovery-failed", folder = restoring.folder, cause = cause);
                    workspace.services.toast(Severity::Error, message);
                }
            }
        }
    }

    pub fn recover(&mut self, found: Vec<Recovered>, services: &Services) {
        for recovered in found {
            let root = services.recovery_folder();
            let folder = recovered.folder.display().to_string();
            let job = Job::spawn(&services.waker, move |_| restore(recovered, &root));
            self.restoring.push(Restoring { folder, job });
        }
    }
}

fn open_restored(restored: Restored, workspace: &mut Workspace) {
    let header = restored.header;
    if let Some(damage) = restored.damage {
        let message = tr!(
            "recovery-partial",
            name = &header.title,
            cause = damage.to_string()
        );
        workspace.services.toast(Severity::Error, message);
    }
    let document = OpenDocument::new(restored.format, restored.document, header.fingerprint);
    let content = Content::Document(Box::new(document));
    match header
        .path
        .as_deref()
        .and_then(|path| workspace.tab_at_mut(path))
    {
        None => workspace.add(header.title, header.path, content),
        // Two lots of work on one file: neither may replace the other.
        Some(tab) if tab.is_dirty() => workspace.add(header.title, None, content),
        Some(tab) => {
            if let Some(replaced) = tab.document_mut() {
                replaced.editor.document_mut().journal().discard();
            }
            tab.content = content;
            let id = tab.id;
            workspace.activate(id);
        }
    }
}

/// Rebuilds a document from its journal, and starts a new journal for it in `root`.
pub fn restore(recovered: Recovered, root: &Path) -> Result<Restored, Problem> {
    let header = recovered.header.clone()?;
    let unknown = || Problem::error("unknown-kind", Place::WholeFile, tr!("unknown-kind"));
    let format = formats::all()
        .chain([&unparsed::FORMAT])
        .chain(text_file::FORMATS.iter().copied())
        .find(|format| format.id == header.format)
        .ok_or_else(unknown)?;
    let mut document = formats::open_as(
        format,
        header.path.as_deref().unwrap_or(root),
        recovered.base(0)?,
    )?;
    let damage = document.replay(&recovered).err();
    // The old journal goes only once a new one holds the same work.
    document.journal().keep_in(root, header.clone());
    if document.journal().flush() && damage.is_none() {
        recovered.discard();
    }
    Ok(Restored {
        header,
        format,
        document,
        damage,
    })
}
