//! An editor together with its file: saving, outside changes and checks, all in the background.

mod following;
mod problems;
mod saving;

use std::any::Any;
use std::path::{Path, PathBuf};

use egui::Context;

pub use self::following::open_like;
use self::following::{Following, OutsideChange};
use self::problems::Problems;
use self::saving::Saving;
pub use self::saving::{Overwrite, SaveRequest};
use super::commands::HistoryCommand;
use super::crash::Stopped;
use super::{kinds, recovery};
use crate::document::disk::Fingerprint;
use crate::document::job::{Derived, Waker, guarded};
use crate::document::journal::Header;
use crate::document::{AnyDocument, Bytes, Contents, Extent, Format, Problem, Severity, StateId};
use crate::widgets::editor::{Editor, EditorKind};

/// How far the recovery journal may be behind a drag or a stroke.
const GESTURE_LAG_SECONDS: f64 = 0.75;

/// Shown above the editor until it is settled.
pub enum Notice {
    /// The file has changed, and so has the tab.
    Changed(Box<OutsideChange>),
    /// The file has changed into something that cannot be opened.
    Unreadable(Problem),
    Deleted,
    Renamed {
        path: PathBuf,
        has_left_side: bool,
    },
    SaveFailed(Problem),
}

pub struct OpenDocument {
    pub kind: &'static EditorKind,
    pub format: &'static Format,
    pub editor: Box<dyn Editor>,
    pub notice: Option<Notice>,
    pub checks: Derived<Vec<Problem>>,
    /// It has yet to be taken to where the user last was in its file.
    pub is_just_opened: bool,
    /// Of the file as last read or written.
    fingerprint: Option<Fingerprint>,
    /// That file itself, if it is text and so can be merged with.
    base: Option<Contents>,
    /// What the file held when it was last read or written. The next save need not read it first,
    /// and a large package need not be copied again whenever it is read.
    file_bytes: Option<Bytes>,
    /// The state that was last read or written. A deleted file makes the tab unsaved without making
    /// it edited.
    synced_state: Option<StateId>,
    saving: Option<Saving>,
    /// Asked for while another save was under way.
    next_save: Option<SaveRequest>,
    following: Following,
    /// When the journal next catches up with a gesture, in seconds on the window's clock.
    gesture_due_at: Option<f64>,
}

impl OpenDocument {
    pub fn new(
        format: &'static Format,
        document: Box<dyn AnyDocument>,
        fingerprint: Option<Fingerprint>,
    ) -> Self {
        let kind = kinds::of(format);
        let mut opened = Self {
            kind,
            format,
            synced_state: (!document.is_dirty()).then(|| document.state()),
            editor: (kind.create)(document),
            notice: None,
            checks: Derived::default(),
            is_just_opened: true,
            fingerprint,
            saving: None,
            next_save: None,
            base: None,
            file_bytes: None,
            following: Following::default(),
            gesture_due_at: None,
        };
        if opened.is_dirty() {
            // Recovered work: the file may have moved on since the crash.
            opened.notice_disk_change();
        } else {
            let contents = opened.editor.document_mut().journal().first_base();
            opened.set_base(contents);
        }
        opened
    }

    pub fn is_dirty(&self) -> bool {
        self.editor.document().is_dirty()
    }

    /// Whether it holds work of the user's that is not saved. It is also dirty once its file is
    /// deleted or renamed.
    pub(crate) fn has_edits(&self) -> bool {
        self.is_dirty() && self.synced_state != Some(self.editor.document().state())
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    pub fn is_busy(&self) -> bool {
        let version = self.editor.document().version();
        let is_comparing = matches!(&self.notice, Some(Notice::Changed(change)) if !change.is_compared_with(version));
        let is_working = self.is_saving() || self.following.is_busy() || self.editor.is_busy();
        let is_unchecked = !self.checks.is_current(version) && !self.editor.is_between_previews();
        is_working || is_comparing || is_unchecked
    }

    pub(crate) fn checked_problems(checks: &Derived<Vec<Problem>>) -> &[Problem] {
        match checks.latest() {
            Some(Ok(problems)) => problems,
            Some(Err(crash)) => std::slice::from_ref(crash),
            None => &[],
        }
    }

    pub fn problem_list(&self) -> Problems<'_> {
        Problems::new(
            self.editor.live_problems(),
            self.editor.document().side_problem(),
            Self::checked_problems(&self.checks),
        )
    }

    pub fn problems(&self) -> impl ExactSizeIterator<Item = &Problem> {
        let list = self.problem_list();
        (0..list.total()).map(move |index| list.at(index))
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.problem_list().count(severity)
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.editor.cancel_gesture();
        self.editor.document_mut().cancel_gesture();
    }

    /// In the middle of a drag, this takes back the drag and nothing more.
    pub fn undo(&mut self, context: &Context) {
        let was_mid_gesture = self.editor.document().is_mid_gesture()
            || context.input(|input| input.pointer.primary_down());
        self.cancel_gesture();
        if !was_mid_gesture {
            self.go_to_step(self.editor.document().steps_done().saturating_sub(1));
        }
    }

    pub fn redo(&mut self) {
        self.go_to_step(self.editor.document().steps_done() + 1);
    }

    /// Undoes or redoes until this many steps are in effect.
    pub(crate) fn go_to_step(&mut self, steps_done: usize) {
        self.cancel_gesture();
        let document = self.editor.document();
        let command = if steps_done < document.steps_done() {
            HistoryCommand::Undo
        } else {
            HistoryCommand::Redo
        };
        let extent = document.extent_up_to(steps_done);
        self.operate(command.command().label(), extent, move |document| {
            document.go_to_step(steps_done);
        });
    }

    /// Changes the document, in the background if that is much work and its editor is able to.
    pub(crate) fn operate(
        &mut self,
        title: String,
        extent: Extent,
        work: impl FnOnce(&mut dyn AnyDocument) + Send + 'static,
    ) {
        match self.editor.operable() {
            Some(state) => state.operate_on_document(title, extent, Box::new(work)),
            None => work(self.editor.document_mut()),
        }
    }

    pub(crate) fn keep_recovery_in(&mut self, root: &Path, title: &str, path: Option<&Path>) {
        let header = Header {
            format: self.format.id.to_owned(),
            title: title.to_owned(),
            // JSON cannot hold other paths. Such work comes back as an untitled document.
            path: path
                .filter(|path| path.to_str().is_some())
                .map(Path::to_owned),
            fingerprint: self.fingerprint,
        };
        self.editor.document_mut().journal().keep_in(root, header);
    }

    /// Lets the journal catch up with a gesture that goes on for long.
    pub fn keep_gesture(&mut self, context: &Context) {
        let document = self.editor.document_mut();
        let now = context.input(|input| input.time);
        let due = self.gesture_due_at.unwrap_or(now + GESTURE_LAG_SECONDS);
        if due <= now && document.has_unkept_gesture() {
            document.keep_gesture();
        }
        self.gesture_due_at = document.has_unkept_gesture().then_some(due);
        if self.gesture_due_at.is_some() {
            context.request_repaint_after_secs((due - now) as f32);
        }
    }

    fn set_base(&mut self, contents: Contents) {
        self.file_bytes = Some(contents.body.shared());
        self.base = self.editor.document().is_text().then_some(contents);
    }

    /// `state` is the one that the file holds, if any does.
    fn mark_synced(
        &mut self,
        contents: Contents,
        fingerprint: Fingerprint,
        state: Option<StateId>,
    ) {
        self.fingerprint = Some(fingerprint);
        self.synced_state = state;
        self.notice = None;
        self.set_base(contents);
        self.checks.invalidate();
    }

    pub(crate) fn update_checks(&mut self, path: Option<&Path>, waker: &Waker) {
        let document = self.editor.document();
        // A check holds a snapshot, which would make every frame of a drag copy what it edits. One
        // that began during a save would only slow that down, and be repeated after it.
        let is_dragging = document.is_mid_gesture() || self.editor.is_between_previews();
        if !is_dragging && !self.is_saving() {
            self.checks.update(document.version(), waker, || {
                let snapshot = document.snapshot();
                let path = path.map(Path::to_owned);
                move || {
                    let mut problems = snapshot.problems(path.as_deref());
                    problems.sort_by_key(|problem| problem.severity);
                    problems
                }
            });
        }
    }

    fn stopped(&mut self) -> Option<&mut Stopped> {
        (self.editor.as_mut() as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn is_stopped(&self) -> bool {
        (self.editor.as_ref() as &dyn Any).is::<Stopped>()
    }

    /// After a panic in the editor, puts a stand-in in its place.
    pub fn stop(&mut self, cause: Problem, recovery_folder: &Path) {
        let mut document = self.editor.document_mut().take();
        let is_whole = !document.is_half_edited() && guarded(|| document.cancel_gesture()).is_ok();
        if !is_whole && let Some(recovered) = document.journal().hand_over() {
            // Should this fail too, the journal stays for the next start.
            if let Ok(restored) =
                guarded(|| recovery::restore(recovered, recovery_folder)).flatten()
            {
                document = restored.document;
            }
        }
        if !is_whole {
            document.mark_saved(None);
            self.synced_state = None;
            self.checks = Derived::default();
        }
        let stand_in = Box::new(Stopped {
            document,
            cause,
            is_restart_wanted: false,
        });
        let broken = std::mem::replace(&mut self.editor, stand_in);
        let _ = guarded(|| drop(broken));
    }

    pub(crate) fn restart_if_wanted(&mut self) {
        let kind = self.kind;
        let Some(stopped) = self.stopped().filter(|stopped| stopped.is_restart_wanted) else {
            return;
        };
        stopped.is_restart_wanted = false;
        match guarded(|| (kind.create)(stopped.document.take())) {
            Ok(editor) => self.editor = editor,
            Err(cause) => stopped.cause = cause,
        }
    }
}
