//! Writes a tab's file in the background, and adds it to the local history.

use std::path::PathBuf;

use super::{Notice, OpenDocument};
use crate::document::disk::{self, Fingerprint};
use crate::document::job::Job;
use crate::document::writing::{Added, Batch, Cause, History, Replacing, WriteError};
use crate::document::{Bytes, Severity, StateId};
use crate::project::named_files;
use crate::shell::tab::Services;
use crate::tr;

/// A message names this many files, and counts the rest.
const MOST_NAMED: usize = 6;

pub(super) struct Saving {
    job: Job<Result<Saved, WriteError>>,
    path: PathBuf,
    state: StateId,
}

struct Saved {
    added: Added,
    fingerprint: Fingerprint,
    history: History,
    /// The files that the document names and no longer finds from its new folder.
    left_behind: Vec<String>,
}

pub struct SaveRequest {
    /// Where the document is now, or the file that it was imported from.
    pub source: Option<PathBuf>,
    pub path: PathBuf,
    pub overwrite: Overwrite,
}

impl SaveRequest {
    pub(crate) fn in_place(path: PathBuf, overwrite: Overwrite) -> Self {
        Self {
            source: Some(path.clone()),
            path,
            overwrite,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    OnlyIfUnchanged,
    /// The user has seen the notice. A version that is newer still makes a new one.
    AsShown,
    /// The user has been asked.
    Always,
}

impl OpenDocument {
    pub(crate) fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn save(&mut self, request: SaveRequest, services: &Services) {
        if self.is_saving() {
            self.next_save = Some(request);
            return;
        }
        let SaveRequest {
            source,
            path,
            overwrite,
        } = request;
        self.editor.cancel_gesture();
        self.editor.before_save();
        let (snapshot, state) = self.editor.document_mut().begin_save();
        let expected = match (overwrite, &self.notice) {
            (Overwrite::OnlyIfUnchanged, _) => self.fingerprint,
            (Overwrite::AsShown, Some(Notice::Changed(change))) => Some(change.fingerprint()),
            _ => None,
        };
        let replacing = expected.map_or(Replacing::Chosen, Replacing::Unchanged);
        let moved = if source.as_ref() == Some(&path) {
            None
        } else {
            Some(self.editor.document().fork())
        };
        let is_plain_save = moved.is_none() && overwrite == Overwrite::OnlyIfUnchanged;
        let file_bytes = self.file_bytes.clone().filter(|_| is_plain_save);
        let versions = services.versions();
        let destination = path.clone();
        let job = Job::spawn(&services.waker, move |_| {
            let write = |file_bytes: Option<Bytes>| {
                let mut batch = Batch::new(&versions).expecting(file_bytes);
                let added =
                    batch.add_document(&*snapshot, source.as_deref(), &destination, replacing)?;
                if moved.is_none() {
                    batch.add_linked_to(&*snapshot, &destination)?;
                }
                Ok((added, batch.commit()?))
            };
            let (added, history) =
                write(file_bytes).or_else(|error: WriteError| match error.cause {
                    // The file may only have gone, which stops no save. Or Save All has had another tab
                    // write one of the linked files meanwhile.
                    Cause::ChangedOnDisk
                        if is_plain_save || error.path != disk::resolve(&destination) =>
                    {
                        write(None)
                    }
                    _ => Err(error),
                })?;
            let left_behind = match (moved, source) {
                (Some(document), Some(source)) => {
                    named_files::left_behind(&*document, &source, &destination)
                }
                _ => Vec::new(),
            };
            Ok(Saved {
                fingerprint: added.contents.fingerprint(),
                added,
                history,
                left_behind,
            })
        });
        self.saving = Some(Saving { job, path, state });
        self.put_off_reading();
    }

    /// When a save has ended, gives the path that it was for and how it went.
    pub(crate) fn poll_save(
        &mut self,
        services: &mut Services,
    ) -> Option<(PathBuf, Result<(), String>)> {
        let outcome = self.saving.as_ref()?.job.poll()?;
        let Saving { path, state, .. } = self.saving.take()?;
        let outcome = outcome.unwrap_or_else(|crash| {
            Err(WriteError {
                path: path.clone(),
                cause: crash.into(),
            })
        });
        let result = match outcome {
            Ok(Saved {
                added,
                fingerprint,
                history,
                left_behind,
            }) => {
                self.editor.document_mut().mark_saved(Some(state));
                self.mark_synced(added.contents, fingerprint, Some(state));
                services.write_in_turn(move || history.keep());
                if !added.copied.is_empty() {
                    services.toast(
                        Severity::Note,
                        tr!("save-copied", names = listed(&added.copied)),
                    );
                }
                if !left_behind.is_empty() {
                    services.toast(
                        Severity::Warning,
                        tr!("save-left-behind", names = listed(&left_behind)),
                    );
                }
                Ok(())
            }
            Err(error) => {
                let is_overtaken = matches!(error.cause, Cause::ChangedOnDisk)
                    && error.path == disk::resolve(&path);
                let problem = error.into_problem_of(&path);
                let cause = problem.to_string();
                if is_overtaken {
                    self.notice_disk_change();
                } else {
                    self.notice = Some(Notice::SaveFailed(problem));
                }
                Err(cause)
            }
        };
        if let Some(request) = self.next_save.take() {
            self.save(request, services);
        }
        Some((path, result))
    }
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => tr!(
            "save-and-more",
            names = first.join(", "),
            count = rest.len()
        ),
        _ => names.join(", "),
    }
}
