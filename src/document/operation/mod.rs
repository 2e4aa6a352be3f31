//! Commands that are too large for one frame.
//!
//! An editor gives each command that may be large to [`Operable::operate`], with its size. A small
//! one runs there and then. A large one runs on another thread, on a working copy of the editor's
//! state, which the editor takes over at the end. Until then nothing has happened to the document,
//! its history or its journal, so a cancellation or a panic only has to drop the copy.
//!
//! The choice goes by size and not by time, because work that has begun in a frame cannot leave it,
//! and because a working copy makes each edited list be copied, which would slow down small edits
//! of large files. A step remembers that it was large, and its undo and redo take the same way.

mod meter;
mod text;

use std::any::Any;

pub(crate) use self::meter::{measured, stop_if_cancelled};
pub use self::text::TextDocument;
use super::job::{Job, Waker, discard};
use super::progress::Progress;
use super::{AnyDocument, Extent, Problem};

/// What an operation hands to the window, besides its changes to the state.
#[derive(Default)]
pub struct Report {
    /// Words for the user, such as why nothing was changed.
    pub note: Option<String>,
    /// Text for the system's clipboard.
    pub copied: Option<String>,
}

impl From<()> for Report {
    fn from((): ()) -> Self {
        Self::default()
    }
}

impl Report {
    pub(crate) fn noting(note: Option<String>) -> Self {
        Self { note, copied: None }
    }

    pub(crate) fn copying(copied: Option<String>) -> Self {
        Self { note: None, copied }
    }
}

type Work<S> = Box<dyn FnOnce(&mut S) -> Report + Send>;

/// The large operations that a state has been given in this frame, and the reports of finished ones.
pub struct Agenda<S> {
    /// Whether a window starts what waits here. Without one, every operation runs at once.
    is_attended: bool,
    waiting: Vec<(String, Work<S>)>,
    reports: Vec<Report>,
}

impl<S> Default for Agenda<S> {
    fn default() -> Self {
        Self {
            is_attended: false,
            waiting: Vec::new(),
            reports: Vec::new(),
        }
    }
}

impl<S> Agenda<S> {
    /// Whether an operation that was asked for in this frame has yet to be done.
    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }
}

/// The state of an editor, as far as operations need to know it.
pub trait Operable: Send + Sized + 'static {
    /// The size of the largest operation that fits in a frame. Each editor counts in its own unit,
    /// such as cells or nodes.
    const MOST_AT_ONCE: usize;

    fn agenda(&mut self) -> &mut Agenda<Self>;
    fn any_document(&mut self) -> &mut dyn AnyDocument;
    /// The size of an operation on the whole document.
    fn whole_size(&self) -> usize;

    /// Everything that an operation may read or change. This runs within a frame, so the copy must
    /// share whatever is large.
    fn working_copy(&self) -> Self;
    /// Runs on the working copy after its operation, and works out what follows from the changes.
    fn finish_work(&mut self);
    /// Takes whatever an operation may have changed. It leaves the old values in `copy`, which is
    /// dropped on another thread.
    fn take_over(&mut self, copy: &mut Self);

    /// Does `work` now if `size` is small, and otherwise once this frame is over. So whatever
    /// depends on the result belongs inside `work`. `title` stands above the progress bar.
    fn operate<R: Into<Report>>(
        &mut self,
        title: String,
        size: usize,
        work: impl FnOnce(&mut Self) -> R + Send + 'static,
    ) {
        let agenda = self.agenda();
        // A small operation must not overtake a large one.
        if agenda.is_attended && (size > Self::MOST_AT_ONCE || agenda.has_waiting()) {
            let work: Work<Self> = Box::new(move |state: &mut Self| work(state).into());
            agenda.waiting.push((title, work));
        } else {
            let report = work(self).into();
            self.agenda().reports.push(report);
        }
    }
}

/// Something that the shell does to a document, such as undo.
pub type DocumentWork = Box<dyn FnOnce(&mut dyn AnyDocument) + Send>;

/// An [`Operable`] as the shell sees it.
pub trait AnyOperable {
    fn operate_on_document(&mut self, title: String, extent: Extent, work: DocumentWork);
    /// Sets off the operations that wait, if there are any. Call it in every frame.
    fn start(&mut self, waker: &Waker) -> Option<Operation>;
    /// The document must not have changed since the operation was started.
    fn conclude(&mut self, finished: Finished);
    fn take_reports(&mut self) -> Vec<Report>;
}

impl<S: Operable> AnyOperable for S {
    fn operate_on_document(&mut self, title: String, extent: Extent, work: DocumentWork) {
        let size = match extent {
            Extent::Small => 0,
            Extent::Unknown => self.whole_size(),
            Extent::Large => usize::MAX,
        };
        self.operate(title, size, move |state| work(state.any_document()));
    }

    fn start(&mut self, waker: &Waker) -> Option<Operation> {
        let agenda = self.agenda();
        agenda.is_attended = true;
        let title = agenda.waiting.first()?.0.clone();
        let waiting = std::mem::take(&mut agenda.waiting);
        let mut copy = self.working_copy();
        let progress = Progress::default();
        let shared_progress = progress.clone();
        let job = Job::spawn(waker, move |cancellation| {
            meter::install(shared_progress, cancellation.clone());
            for (_, work) in waiting {
                let report = work(&mut copy);
                copy.agenda().reports.push(report);
            }
            copy.finish_work();
            Finished(Box::new(copy))
        });
        Some(Operation {
            title,
            progress,
            job,
        })
    }

    fn conclude(&mut self, Finished(copy): Finished) {
        if let Ok(mut copy) = copy.downcast::<S>() {
            self.take_over(&mut *copy);
            let reports = std::mem::take(&mut S::agenda(&mut *copy).reports);
            self.agenda().reports.extend(reports);
            discard(copy);
        }
    }

    fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.agenda().reports)
    }
}

/// An operation under way. Dropping it cancels it.
pub struct Operation {
    pub title: String,
    /// It stays at 0 for work that cannot tell how far it has come.
    pub progress: Progress,
    job: Job<Finished>,
}

/// A working copy whose operation has ended.
pub struct Finished(Box<dyn Any + Send>);

impl Operation {
    /// The result, once. `Err` means that the work panicked.
    pub(crate) fn poll(&self) -> Option<Result<Finished, Problem>> {
        self.job.poll()
    }
}
