//! What a tab does when another program changes, renames or deletes its file.

use std::path::{Path, PathBuf};

use egui::Context;

use super::{Notice, OpenDocument};
use crate::document::difference::Difference;
use crate::document::disk::{self, Fingerprint, file_name};
use crate::document::job::{Derived, Job, Waker};
use crate::document::merge::merge;
use crate::document::text::Splice;
use crate::document::watch::Changes;
use crate::document::{
    AnyDocument, Body, Bytes, Contents, Format, Place, Problem, Severity, Snapshot,
};
use crate::shell::tab::Services;
use crate::shell::text_file;
use crate::widgets::shortcut;
use crate::{formats, tr};

/// Lets the events of one save arrive before the file is read.
const SETTLING_SECONDS: f64 = 0.03;
/// How long a missing, empty or broken file gets to turn out to be another editor's save in
/// progress.
const GRACE_SECONDS: f64 = 0.4;
const MAX_OTHER_NAMES: usize = 16;

/// When to read the file, in seconds. The clock is the window's, which tests control.
#[derive(Clone, Copy)]
enum Due {
    /// Counted from the next frame.
    In(f64),
    At(f64),
}

impl Due {
    fn time(self, now: f64) -> f64 {
        match self {
            Self::In(seconds) => now + seconds,
            Self::At(time) => time,
        }
    }
}

#[derive(Default)]
pub(super) struct Following {
    due: Option<Due>,
    reading: Option<Job<Result<Found, Problem>>>,
    has_had_grace: bool,
    /// What changed at the same time as the file, and so may be its new name.
    other_names: Vec<PathBuf>,
}

impl Following {
    pub fn is_busy(&self) -> bool {
        self.due.is_some() || self.reading.is_some()
    }
}

enum Found {
    /// What this tab last read or wrote.
    Unchanged(Contents),
    Changed(DiskVersion),
    Renamed {
        path: PathBuf,
        has_left_side: bool,
    },
}

struct DiskVersion {
    document: Box<dyn AnyDocument>,
    contents: Contents,
    fingerprint: Fingerprint,
}

/// A new version of a file whose tab has edits of its own.
pub struct OutsideChange {
    version: DiskVersion,
    comparing: Derived<Comparison>,
    /// Set once the user has to choose.
    pub difference: Option<Result<Difference, Problem>>,
}

impl OutsideChange {
    pub fn fingerprint(&self) -> Fingerprint {
        self.version.fingerprint
    }

    pub(crate) fn is_compared_with(&self, version: u64) -> bool {
        self.comparing.is_current(version)
    }
}

#[derive(Clone)]
enum Comparison {
    Same,
    Merges(Vec<Splice>),
    Conflicts(Result<Difference, Problem>),
}

impl OpenDocument {
    pub(crate) fn notice_disk_change(&mut self) {
        self.following.due = Some(Due::In(SETTLING_SECONDS));
        self.following.has_had_grace = false;
    }

    /// A document's problems can lie in the files that it names.
    pub(crate) fn notice_folder_change(&mut self) {
        self.editor.folder_changed();
        self.checks.invalidate();
    }

    pub(crate) fn notice_other_names(&mut self, path: &Path, changes: &Changes) {
        if self.following.is_busy() {
            let names = &mut self.following.other_names;
            names.extend(
                changes
                    .other_names_for(path)
                    .take(MAX_OTHER_NAMES.saturating_sub(names.len())),
            );
        }
    }

    /// A save is about to change the fingerprint that a read under way would be compared with, so
    /// that read starts again afterwards.
    pub(super) fn put_off_reading(&mut self) {
        if self.following.reading.take().is_some() {
            self.notice_disk_change();
        }
    }

    /// Returns whether the tab has just taken in a new version of its file.
    pub(crate) fn follow_disk(
        &mut self,
        path: Option<&Path>,
        context: &Context,
        services: &mut Services,
    ) -> bool {
        let Some(path) = path else {
            self.following.due = None;
            return false;
        };
        let now = context.input(|input| input.time);
        self.following.due = self.following.due.map(|due| Due::At(due.time(now)));
        // Whether a drag or an input method makes the tab dirty is known only once it ends.
        let is_dragging = self.editor.document().is_mid_gesture() || context.dragged_id().is_some();
        if self.is_saving() || is_dragging || shortcut::is_composing(context) {
            return false;
        }
        if self
            .following
            .due
            .take_if(|due| due.time(now) <= now)
            .is_some()
        {
            let path = path.to_owned();
            let format = self.format;
            let known = self.fingerprint;
            let other_names = self.following.other_names.clone();
            let held = self.file_bytes.clone();
            let work = move |_: &_| match still_held(&path, held, known) {
                Some(contents) => Ok(Found::Unchanged(contents)),
                None => read_again(&path, format, known, other_names),
            };
            self.following.reading = Some(Job::spawn(&services.waker, work));
        }
        let found = Job::take_finished(&mut self.following.reading);
        let has_reloaded = found.is_some_and(|found| self.react_to(found.flatten()));
        if let Some(due) = self.following.due {
            context.request_repaint_after_secs((due.time(now) - now) as f32);
        }
        match self.compare(&services.waker) {
            Some(comparison) => self.settle(comparison, path, services),
            None => has_reloaded,
        }
    }

    fn react_to(&mut self, found: Result<Found, Problem>) -> bool {
        let is_suspect = match &found {
            Ok(Found::Unchanged(_)) => false,
            Ok(Found::Changed(version)) => version.contents.body.bytes().is_empty(),
            Ok(Found::Renamed { .. }) | Err(_) => true,
        };
        if self.following.due.is_some() {
            return false;
        }
        if is_suspect && !std::mem::replace(&mut self.following.has_had_grace, true) {
            self.following.due = Some(Due::In(GRACE_SECONDS));
            return false;
        }
        self.following.other_names.clear();
        match (found, &self.notice) {
            (Ok(Found::Unchanged(contents)), _) => {
                self.notice
                    .take_if(|notice| !matches!(notice, Notice::SaveFailed(_)));
                // What is held already shares its memory with the document.
                if self.file_bytes.is_none() {
                    self.set_base(contents);
                }
                if self.is_dirty() || self.synced_state.is_none() {
                    self.editor.document_mut().mark_saved(self.synced_state);
                }
            }
            (Ok(Found::Changed(version)), Some(Notice::Changed(known)))
                if known.fingerprint() == version.fingerprint => {}
            (Ok(Found::Changed(version)), _)
                if self.synced_state == Some(self.editor.document().state()) =>
            {
                self.reload(version);
                return true;
            }
            (Ok(Found::Changed(version)), _) => {
                let change = OutsideChange {
                    version,
                    comparing: Derived::default(),
                    difference: None,
                };
                self.mark_unsaved(Notice::Changed(Box::new(change)));
            }
            (
                Ok(Found::Renamed {
                    path,
                    has_left_side,
                }),
                _,
            ) => self.mark_unsaved(Notice::Renamed {
                path,
                has_left_side,
            }),
            (Err(problem), _) if problem.code == "file-not-found" => {
                self.mark_unsaved(Notice::Deleted);
            }
            (Err(problem), _) => self.notice = Some(Notice::Unreadable(problem)),
        }
        if let Some(Notice::Renamed { path, .. }) = &self.notice {
            self.following.other_names.push(path.clone());
        }
        false
    }

    /// Gives a result once, and only while it holds for what the tab shows.
    fn compare(&mut self, waker: &Waker) -> Option<Comparison> {
        let Some(Notice::Changed(change)) = &mut self.notice else {
            return None;
        };
        let document = self.editor.document();
        let has_arrived = change.comparing.update(document.version(), waker, || {
            let ours = document.snapshot();
            let theirs = change.version.document.snapshot();
            // Once the user has been asked, undoing their edit must not bring in a merge that ends
            // its redo.
            let base = self.base.clone().filter(|_| change.difference.is_none());
            let on_disk = change.version.contents.clone();
            let is_text = document.is_text();
            move || compare(base, &*ours, &*theirs, &on_disk, is_text)
        });
        let latest = change
            .comparing
            .latest()
            .filter(|_| has_arrived && change.is_compared_with(document.version()))?;
        Some(
            latest
                .cloned()
                .unwrap_or_else(|crash| Comparison::Conflicts(Err(crash.clone()))),
        )
    }

    fn settle(&mut self, comparison: Comparison, path: &Path, services: &mut Services) -> bool {
        let Some(Notice::Changed(change)) = &mut self.notice else {
            return false;
        };
        let contents = change.version.contents.clone();
        let fingerprint = change.version.fingerprint;
        let document = self.editor.document_mut();
        let state = match comparison {
            Comparison::Conflicts(difference) => {
                change.difference = Some(difference);
                return false;
            }
            Comparison::Same => Some(document.state()),
            Comparison::Merges(splices) if splices.is_empty() => None,
            Comparison::Merges(splices) => {
                document.splice(tr!("history-merge"), splices);
                services.toast(Severity::Note, tr!("merged", name = file_name(path)));
                None
            }
        };
        document.mark_saved(state);
        self.mark_synced(contents, fingerprint, state);
        true
    }

    /// The tab now holds the only copy of its content, whatever is undone.
    fn mark_unsaved(&mut self, reason: Notice) {
        self.editor.document_mut().mark_saved(None);
        self.notice = Some(reason);
    }

    /// Settles a conflict in favour of the file. The tab's own version is one undo away.
    pub(crate) fn take_disk_version(&mut self) {
        if let Some(Notice::Changed(change)) = self.notice.take() {
            self.reload(change.version);
        }
    }

    /// Gives the file's new path.
    pub(crate) fn follow_rename(&mut self) -> Option<PathBuf> {
        let Some(Notice::Renamed {
            path,
            has_left_side,
        }) = self.notice.take()
        else {
            return None;
        };
        if has_left_side {
            // The tab stays unsaved, so that the side file gets to its new place too.
            self.fingerprint = formats::read(&path)
                .ok()
                .map(|contents| contents.fingerprint());
            self.file_bytes = None;
            self.synced_state = None;
        }
        self.notice_disk_change();
        Some(path)
    }

    fn reload(
        &mut self,
        DiskVersion {
            document,
            contents,
            fingerprint,
        }: DiskVersion,
    ) {
        self.editor.cancel_gesture();
        self.editor.document_mut().reload(document);
        self.mark_synced(contents, fingerprint, Some(self.editor.document().state()));
    }
}

fn compare(
    base: Option<Contents>,
    ours: &dyn Snapshot,
    theirs: &dyn Snapshot,
    on_disk: &Contents,
    is_text: bool,
) -> Comparison {
    if ours.side() == theirs.side()
        && ours
            .bytes()
            .is_ok_and(|bytes| bytes == on_disk.body.bytes())
    {
        return Comparison::Same;
    }
    let merged = base
        .filter(|base| base.side == on_disk.side)
        .and_then(|base| {
            let [base, on_disk] =
                [&base, on_disk].map(|contents| std::str::from_utf8(contents.body.bytes()).ok());
            merge(base?, &ours.text().ok()?, on_disk?)
        });
    merged.map_or_else(
        || Comparison::Conflicts(Difference::between(ours, theirs, is_text)),
        Comparison::Merges,
    )
}

/// Comparing a file with what it should hold takes no room, where reading it takes its size.
fn still_held(path: &Path, held: Option<Bytes>, known: Option<Fingerprint>) -> Option<Contents> {
    let contents = Contents {
        body: Body::Binary(held.filter(|held| held.are_at(path))?),
        side: disk::read_side(&disk::resolve(path)).map(Bytes::from),
    };
    (Some(contents.fingerprint()) == known).then_some(contents)
}

fn read_again(
    path: &Path,
    format: &Format,
    known: Option<Fingerprint>,
    other_names: Vec<PathBuf>,
) -> Result<Found, Problem> {
    let contents = match formats::read(path) {
        Err(problem) if problem.code == "file-not-found" => {
            return other_names
                .into_iter()
                .find_map(|other| renamed(path, other, known?))
                .ok_or(problem);
        }
        contents => contents?,
    };
    let fingerprint = contents.fingerprint();
    if Some(fingerprint) == known {
        return Ok(Found::Unchanged(contents));
    }
    Ok(Found::Changed(DiskVersion {
        document: open_like(format, path, contents.clone())?,
        contents,
        fingerprint,
    }))
}

fn renamed(old: &Path, path: PathBuf, known: Fingerprint) -> Option<Found> {
    let body = Fingerprint::of(&disk::read_bytes(&path).ok()?);
    let matches_with_side_of = |path| body.with_side(disk::read_side(path).as_deref()) == known;
    let has_left_side = !matches_with_side_of(&path);
    (!has_left_side || matches_with_side_of(old)).then(|| Found::Renamed {
        path: path.clone(),
        has_left_side,
    })
}

/// Another version of a document that is open in `format`.
pub fn open_like(
    format: &Format,
    path: &Path,
    contents: Contents,
) -> Result<Box<dyn AnyDocument>, Problem> {
    let detected = formats::detect(path, &contents)
        .ok()
        .filter(|_| !text_file::takes_any_content(format))
        .unwrap_or(format);
    let other_kind = || {
        Problem::error(
            "other-kind",
            Place::WholeFile,
            tr!("file-now-other-kind", kind = detected.name()),
        )
    };
    if detected != format {
        return Err(other_kind());
    }
    let document = formats::open_as(format, path, contents)?;
    if document.imported_as().is_some() {
        return Err(other_kind());
    }
    Ok(document)
}
