//! Offers back the work that a crashed window left behind.

use std::path::Path;

use super::dialogs::Dialog;
use super::open_document::OpenDocument;
use super::tab::Content;
use super::{App, mending};
use crate::document::job::{Job, Waker};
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

pub(super) struct Recovery {
    searching: Option<Job<Vec<Recovered>>>,
    /// Each with the folder that it comes from.
    restoring: Vec<(String, Job<Result<Restored, Problem>>)>,
}

impl Recovery {
    pub fn search(root: &Path, waker: &Waker) -> Self {
        let root = root.to_owned();
        Self {
            searching: Some(Job::spawn(waker, move |_| Recovered::find_all(&root))),
            restoring: Vec::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.searching.is_some() || !self.restoring.is_empty()
    }
}

impl App {
    pub(super) fn update_recovery(&mut self) {
        if self.dialog.is_none()
            && let Some(Ok(found)) = Job::take_finished(&mut self.recovery.searching)
            && !found.is_empty()
        {
            self.dialog = Some(Dialog::Recovery(found));
        }
        for (folder, job) in std::mem::take(&mut self.recovery.restoring) {
            match job.poll().map(Result::flatten) {
                None => self.recovery.restoring.push((folder, job)),
                Some(Ok(restored)) => self.show_restored(restored),
                Some(Err(problem)) => {
                    let message = tr!(
                        "recovery-failed",
                        folder = folder,
                        cause = problem.to_string()
                    );
                    self.workspace.services.toast(Severity::Error, message);
                }
            }
        }
    }

    pub(super) fn recover(&mut self, found: Vec<Recovered>) {
        for recovered in found {
            let (root, folder) = (
                self.workspace.services.recovery_folder(),
                recovered.folder.display().to_string(),
            );
            let job = Job::spawn(&self.workspace.services.waker, move |_| {
                restore(recovered, &root)
            });
            self.recovery.restoring.push((folder, job));
        }
    }

    fn show_restored(
        &mut self,
        Restored {
            header,
            format,
            document,
            damage,
        }: Restored,
    ) {
        if let Some(damage) = damage {
            let message = tr!(
                "recovery-partial",
                name = &header.title,
                cause = damage.to_string()
            );
            self.workspace.services.toast(Severity::Error, message);
        }
        let content = Content::Document(Box::new(OpenDocument::new(
            format,
            document,
            header.fingerprint,
        )));
        let same_file = header
            .path
            .as_deref()
            .and_then(|path| self.workspace.tab_of(path));
        match same_file.and_then(|id| self.workspace.tabs.get_mut(&id)) {
            None => self.workspace.add(header.title, header.path, content),
            // Two lots of work on one file: neither may replace the other.
            Some(tab) if tab.is_dirty() => self.workspace.add(header.title, None, content),
            Some(tab) => {
                if let Some(replaced) = tab.document_mut() {
                    replaced.editor.document_mut().journal().discard();
                }
                tab.content = content;
                let id = tab.id;
                self.workspace.activate(id);
            }
        }
    }
}

pub fn restore(recovered: Recovered, root: &Path) -> Result<Restored, Problem> {
    let header = recovered.header.clone()?;
    let unknown = || Problem::error("unknown-kind", Place::WholeFile, tr!("unknown-kind"));
    let format = formats::all()
        .chain([&mending::FORMAT])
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
