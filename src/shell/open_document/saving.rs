//! Writes a tab's file in the background, and adds it to the local history.

use std::path::PathBuf;

use chrono::{DateTime, Utc};

use super::{Notice, OpenDocument};
use crate::document::StateId;
use crate::document::disk::{SaveError, Saved};
use crate::document::job::Job;
use crate::document::versions::Versions;
use crate::shell::tab::Services;
use crate::tr;

/// With the time at which the file that it replaced had been written.
type Outcome = Result<(Saved, Option<DateTime<Utc>>), SaveError>;

pub(super) struct Saving {
    job: Job<Outcome>,
    path: PathBuf,
    state: StateId,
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
    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn save(&mut self, path: PathBuf, overwrite: Overwrite, services: &Services) {
        if self.is_saving() {
            self.next_save = Some((path, overwrite));
            return;
        }
        self.editor.cancel_gesture();
        let (snapshot, state) = self.editor.document_mut().begin_save();
        let expected = match (overwrite, &self.notice) {
            (Overwrite::OnlyIfUnchanged, _) => self.fingerprint,
            (Overwrite::AsShown, Some(Notice::Changed(change))) => Some(change.fingerprint()),
            _ => None,
        };
        let target = path.clone();
        let job = Job::spawn(&services.waker, move |_| {
            let modified = std::fs::metadata(&target).and_then(|metadata| metadata.modified()).ok();
            Ok((snapshot.save(&target, expected)?, modified.map(DateTime::from)))
        });
        self.saving = Some(Saving { job, path, state });
        self.put_off_reading();
    }

    /// When a save has ended, gives the path that it was for and how it went.
    pub fn poll_save(&mut self, services: &mut Services) -> Option<(PathBuf, Result<(), String>)> {
        let outcome = self.saving.as_ref()?.job.poll()?.unwrap_or_else(|crash| Err(crash.into()));
        let Saving { path, state, .. } = self.saving.take()?;
        let result = outcome.as_ref().map(drop).map_err(SaveError::to_string);
        match outcome {
            Ok((saved, replaced_at)) => {
                self.editor.document_mut().mark_saved(Some(state));
                self.mark_synced(saved.written.clone(), saved.fingerprint, Some(state));
                keep_version(services, path.clone(), saved, replaced_at);
            }
            Err(SaveError::ChangedOnDisk) => self.notice_disk_change(),
            Err(SaveError::Failed(problem)) => self.notice = Some(Notice::SaveFailed(problem)),
        }
        if let Some((path, overwrite)) = self.next_save.take() {
            self.save(path, overwrite, services);
        }
        Some((path, result))
    }
}

fn keep_version(services: &mut Services, path: PathBuf, saved: Saved, replaced_at: Option<DateTime<Utc>>) {
    let versions = Versions::in_state_folder(&services.environment.state_folder);
    services.write_in_turn(move || {
        versions.keep(&path, &saved, replaced_at).err().map(|error| tr!("versions-not-kept", cause = error.to_string()))
    });
}
