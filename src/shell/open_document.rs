//! An editor together with its file: saving, outside changes and checks, all in the background.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Context;

use super::kinds;
use crate::document::disk::{Fingerprint, SaveError};
use crate::document::job::{Derived, Job, Waker};
use crate::document::journal::Header;
use crate::document::{AnyDocument, Format, Place, Problem, Severity, StateId};
use crate::widgets::editor::{Editor, EditorKind};
use crate::{formats, tr};

/// Lets the events of one save arrive before the file is read.
const SETTLING_TIME: Duration = Duration::from_millis(30);
/// How long a missing, empty or broken file gets to turn out to be another editor's save in progress.
const GRACE_TIME: Duration = Duration::from_millis(400);

/// Shown above the editor until it is settled.
pub enum Notice {
    /// The file has changed, and so has the tab.
    Conflict(DiskVersion),
    /// The file has changed into something that cannot be opened.
    Unreadable(Problem),
    Deleted,
    SaveFailed(Problem),
}

pub struct DiskVersion {
    document: Box<dyn AnyDocument>,
    fingerprint: Fingerprint,
    is_empty: bool,
}

/// `None` if the file still holds what this tab last read or wrote.
type Reread = Result<Option<DiskVersion>, Problem>;

struct Saving {
    job: Job<Result<Fingerprint, SaveError>>,
    path: PathBuf,
    state: StateId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overwrite {
    OnlyIfUnchanged,
    /// The user has been asked.
    Always,
}

pub struct OpenDocument {
    pub kind: &'static EditorKind,
    pub format: &'static Format,
    pub editor: Box<dyn Editor>,
    pub notice: Option<Notice>,
    pub checks: Derived<Vec<Problem>>,
    /// Of the file as last read or written.
    fingerprint: Option<Fingerprint>,
    /// The state that was last read or written. A deleted file makes the tab unsaved without making it edited.
    synced_state: Option<StateId>,
    saving: Option<Saving>,
    /// Asked for while another save was under way.
    next_save: Option<(PathBuf, Overwrite)>,
    reread_at: Option<Instant>,
    rereading: Option<Job<Reread>>,
    has_had_grace: bool,
}

impl OpenDocument {
    pub fn new(format: &'static Format, document: Box<dyn AnyDocument>, fingerprint: Option<Fingerprint>) -> Self {
        let kind = kinds::of(format);
        let mut opened = Self {
            kind,
            format,
            synced_state: (!document.is_dirty()).then(|| document.state()),
            editor: (kind.create)(document),
            notice: None,
            checks: Derived::default(),
            fingerprint,
            saving: None,
            next_save: None,
            reread_at: None,
            rereading: None,
            has_had_grace: false,
        };
        if opened.is_dirty() {
            // Recovered work: the file may have moved on since the crash.
            opened.notice_disk_change();
        }
        opened
    }

    pub fn is_dirty(&self) -> bool {
        self.editor.document().is_dirty()
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn is_busy(&self) -> bool {
        let is_rereading = self.reread_at.is_some() || self.rereading.is_some();
        let is_checked = self.checks.is_current(self.editor.document().version());
        self.is_saving() || is_rereading || !is_checked || self.editor.is_busy()
    }

    pub fn checked_problems(checks: &Derived<Vec<Problem>>) -> &[Problem] {
        match checks.latest() {
            Some(Ok(problems)) => problems,
            Some(Err(crash)) => std::slice::from_ref(crash),
            None => &[],
        }
    }

    /// What running and checking have found. A syntax error is found by both, and listed once.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let (live, checked) = (self.editor.live_problems(), Self::checked_problems(&self.checks));
        live.iter()
            .filter(|problem| {
                !checked.iter().any(|other| (other.code, &other.message) == (problem.code, &problem.message))
            })
            .chain(self.editor.document().side_problem())
            .chain(checked)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problems().filter(|problem| problem.severity == severity).count()
    }

    pub fn cancel_gesture(&mut self) {
        self.editor.cancel_gesture();
        self.editor.document_mut().cancel_gesture();
    }

    pub fn keep_recovery_in(&mut self, root: &Path, title: &str, path: Option<&Path>) {
        let header = Header {
            format: self.format.id.to_owned(),
            title: title.to_owned(),
            // JSON cannot hold other paths. Such work comes back as an untitled document.
            path: path.filter(|path| path.to_str().is_some()).map(Path::to_owned),
            fingerprint: self.fingerprint,
        };
        self.editor.document_mut().journal().keep_in(root, header);
    }

    pub fn save(&mut self, path: PathBuf, overwrite: Overwrite, waker: &Waker) {
        if self.is_saving() {
            self.next_save = Some((path, overwrite));
            return;
        }
        self.editor.cancel_gesture();
        let (snapshot, state) = self.editor.document_mut().begin_save();
        let expected = self.fingerprint.filter(|_| overwrite == Overwrite::OnlyIfUnchanged);
        let target = path.clone();
        let job = Job::spawn(waker, move |_| snapshot.save(&target, expected));
        self.saving = Some(Saving { job, path, state });
        // What it finds would be compared with a fingerprint that is about to change.
        if self.rereading.take().is_some() {
            self.notice_disk_change();
        }
    }

    /// When a save has ended, gives the path that it was for and how it went.
    pub fn poll_save(&mut self, waker: &Waker) -> Option<(PathBuf, Result<(), String>)> {
        let outcome = self.saving.as_ref()?.job.poll()?.unwrap_or_else(|crash| Err(crash.into()));
        let Saving { path, state, .. } = self.saving.take()?;
        match &outcome {
            Ok(fingerprint) => {
                self.editor.document_mut().mark_saved(Some(state));
                self.mark_synced(*fingerprint, state);
            }
            Err(SaveError::ChangedOnDisk) => self.notice_disk_change(),
            Err(SaveError::Failed(problem)) => self.notice = Some(Notice::SaveFailed(problem.clone())),
        }
        if let Some((path, overwrite)) = self.next_save.take() {
            self.save(path, overwrite, waker);
        }
        Some((path, outcome.map(drop).map_err(|error| error.to_string())))
    }

    fn mark_synced(&mut self, fingerprint: Fingerprint, state: StateId) {
        (self.fingerprint, self.synced_state, self.notice) = (Some(fingerprint), Some(state), None);
        self.checks.invalidate();
    }

    pub fn update_checks(&mut self, path: Option<&Path>, waker: &Waker) {
        let document = self.editor.document();
        // A check holds a snapshot, which would make every frame of a drag copy what it edits.
        if !document.is_mid_gesture() {
            self.checks.update(document.version(), waker, || {
                let (snapshot, path) = (document.snapshot(), path.map(Path::to_owned));
                move || snapshot.problems(path.as_deref())
            });
        }
    }

    pub fn notice_disk_change(&mut self) {
        self.reread_at = Some(Instant::now() + SETTLING_TIME);
        self.has_had_grace = false;
    }

    /// Returns whether the tab has just been reloaded.
    pub fn follow_disk(&mut self, path: Option<&Path>, context: &Context, waker: &Waker) -> bool {
        let Some(path) = path else {
            self.reread_at = None;
            return false;
        };
        // Whether a drag makes the tab dirty is known only once it ends.
        if self.is_saving() || self.editor.document().is_mid_gesture() {
            return false;
        }
        if self.reread_at.take_if(|due| *due <= Instant::now()).is_some() {
            let (path, format, known) = (path.to_owned(), self.format, self.fingerprint);
            self.rereading = Some(Job::spawn(waker, move |_| reread(&path, format, known)));
        }
        let has_reloaded = Job::take_finished(&mut self.rereading).is_some_and(|found| self.react_to(found.flatten()));
        if let Some(due) = self.reread_at {
            context.request_repaint_after(due.saturating_duration_since(Instant::now()));
        }
        has_reloaded
    }

    fn react_to(&mut self, found: Reread) -> bool {
        let is_suspect = found.as_ref().map_or(true, |found| found.as_ref().is_some_and(|version| version.is_empty));
        if self.reread_at.is_some() {
            return false;
        }
        if is_suspect && !std::mem::replace(&mut self.has_had_grace, true) {
            self.reread_at = Some(Instant::now() + GRACE_TIME);
            return false;
        }
        match found {
            Ok(None) => {
                self.notice.take_if(|notice| !matches!(notice, Notice::SaveFailed(_)));
                self.editor.document_mut().mark_saved(self.synced_state);
            }
            Ok(Some(version)) if self.synced_state == Some(self.editor.document().state()) => {
                self.reload(version);
                return true;
            }
            Ok(Some(version)) => self.mark_unsaved(Notice::Conflict(version)),
            Err(problem) if problem.code == "file-not-found" => self.mark_unsaved(Notice::Deleted),
            Err(problem) => self.notice = Some(Notice::Unreadable(problem)),
        }
        false
    }

    /// The tab now holds the only copy of its content, whatever is undone.
    fn mark_unsaved(&mut self, reason: Notice) {
        self.editor.document_mut().mark_saved(None);
        self.notice = Some(reason);
    }

    /// Settles a conflict in favour of the file. The tab's own version is one undo away.
    pub fn take_disk_version(&mut self) {
        if let Some(Notice::Conflict(version)) = self.notice.take() {
            self.reload(version);
        }
    }

    fn reload(&mut self, version: DiskVersion) {
        self.editor.cancel_gesture();
        self.editor.document_mut().reload(version.document);
        self.mark_synced(version.fingerprint, self.editor.document().state());
    }
}

fn reread(path: &Path, format: &Format, known: Option<Fingerprint>) -> Reread {
    let contents = formats::read(path)?;
    let (fingerprint, is_empty) = (contents.fingerprint(), contents.body.bytes().is_empty());
    if Some(fingerprint) == known {
        return Ok(None);
    }
    let other_kind = |other: &Format| {
        Problem::error("other-kind", Place::WholeFile, tr!("file-now-other-kind", kind = other.name()))
    };
    let detected = formats::detect(path, &contents).unwrap_or(format);
    if detected != format {
        return Err(other_kind(detected));
    }
    let document = (format.open)(contents)?;
    match document.imported_as() {
        Some(_) => Err(other_kind(detected)),
        None => Ok(Some(DiskVersion { document, fingerprint, is_empty })),
    }
}
