//! A document as the shell and the command line see it, whatever its kind.

use std::any::Any;
use std::path::Path;

use super::journal::{Journal, Recovered};
use super::text::Splice;
use super::writing::LinkedFile;
use super::{Bytes, Companion, Document, Export, Extent, Format, Model, Problem};

/// Names one point in a document's history. Undo and redo come back to the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateId(pub(super) u64);

/// Implemented only by [`Document`].
pub trait AnyDocument: Any + Send {
    /// Grows with every change to the model, undo and previews included: the key for anything
    /// derived from it.
    fn version(&self) -> u64;
    fn state(&self) -> StateId;
    fn is_dirty(&self) -> bool;
    fn is_mid_gesture(&self) -> bool;
    fn cancel_gesture(&mut self);

    fn step_count(&self) -> usize;
    fn steps_done(&self) -> usize;
    fn step_label(&self, index: usize) -> &str;
    /// In the middle of a gesture, takes back only that.
    fn undo(&mut self);
    fn redo(&mut self);
    /// Undoes or redoes until this many steps are in effect. There must be no gesture under way.
    fn go_to_step(&mut self, steps_done: usize);
    /// How much work that would be.
    fn extent_up_to(&self, steps_done: usize) -> Extent;

    /// Why the side file could not be read.
    fn side_problem(&self) -> Option<&Problem>;
    /// See [`Model::imported_as`].
    fn imported_as(&self) -> Option<&'static Format>;

    fn snapshot(&self) -> Box<dyn Snapshot>;
    /// What to write, and the state to give to [`Self::mark_saved`] once it is written.
    fn begin_save(&mut self) -> (Box<dyn Snapshot>, StateId);
    /// Says which state the file holds; `None` if it is gone or holds something else.
    fn mark_saved(&mut self, state: Option<StateId>);
    /// Takes the content of `fresh`, newly read from the same file in the same format, as an
    /// undoable step.
    fn reload(&mut self, fresh: Box<dyn AnyDocument>);

    /// Takes the content of an earlier version in the same format, as an undoable step that is not
    /// yet saved.
    fn restore(&mut self, earlier: Box<dyn AnyDocument>);
    /// Whether [`Self::splice`] works.
    fn is_text(&self) -> bool;
    /// Edits the text as one undo step.
    fn splice(&mut self, label: String, splices: Vec<Splice>);

    fn journal(&mut self) -> &mut Journal;
    /// Whether the journal is behind a gesture that is under way, or holds one that was cancelled.
    fn has_unkept_gesture(&self) -> bool;
    fn keep_gesture(&mut self);
    /// Redoes a crashed run's work on a document that was opened from that journal's first base.
    /// After an error it holds the work up to the damage.
    fn replay(&mut self, recovered: &Recovered) -> Result<(), Problem>;

    /// See [`Model::inherit`]. It is no edit.
    fn inherit(&mut self, settings: &dyn Fn() -> Option<super::project::Settings>);

    /// See [`Model::locate`].
    fn locate(&mut self, path: &Path);
    /// Makes [`Model::import_step`] the first step of the history.
    fn finish_import(&mut self, source: &Path);

    /// A copy with no history, to be edited on another thread.
    fn fork(&self) -> Box<dyn AnyDocument>;
    /// Does as one step what redoing all of `fork` would. Since the fork was made, this must not
    /// have changed.
    fn absorb(&mut self, label: String, fork: Box<dyn AnyDocument>);

    /// Whether an edit panicked, which leaves only the journal to be trusted.
    fn is_half_edited(&self) -> bool;
    /// Moves the document out of its editor, leaving a copy of the content with no history.
    fn take(&mut self) -> Box<dyn AnyDocument>;
}

impl dyn AnyDocument {
    /// Gives the document back if it holds another kind of model.
    pub fn into_typed<M: Model>(self: Box<Self>) -> Result<Document<M>, Box<Self>> {
        if !(&*self as &dyn Any).is::<Document<M>>() {
            return Err(self);
        }
        Ok(*(self as Box<dyn Any>)
            .downcast()
            .expect("the type was just tested"))
    }

    pub fn model<M: Model>(&self) -> Option<&M> {
        (self as &dyn Any).downcast_ref().map(Document::<M>::model)
    }
}

/// A model frozen for work on another thread.
pub trait Snapshot: Send {
    fn text(&self) -> Result<String, Problem>;
    fn text_for_scripts(&self) -> Result<String, Problem>;
    fn problems(&self, path: Option<&Path>) -> Vec<Problem>;
    fn problems_alone(&self, path: &Path) -> Vec<Problem>;
    fn bytes(&self) -> Result<Vec<u8>, Problem>;
    fn shared_bytes(&self) -> Result<Bytes, Problem>;
    fn side(&self) -> Option<Vec<u8>>;
    fn exported(
        &self,
        target: &Format,
        path: Option<&Path>,
    ) -> Option<Result<Export, Vec<Problem>>>;
    fn exported_to(
        &self,
        target: &Format,
        source: Option<&Path>,
        destination: &Path,
    ) -> Option<super::PlacedExport>;
    /// Whether this kind of document can take in that side file.
    fn reads_side(&self, side: &[u8]) -> bool;
    fn linked_files_at(&self, path: &Path) -> Result<Vec<LinkedFile>, Problem>;
    fn companions_at(
        &self,
        source: Option<&Path>,
        destination: &Path,
    ) -> Result<Vec<Companion>, Problem>;
}

impl<M: Model> Snapshot for M {
    fn text(&self) -> Result<String, Problem> {
        self.write()
    }

    fn text_for_scripts(&self) -> Result<String, Problem> {
        self.write_for_scripts()
    }

    fn problems(&self, path: Option<&Path>) -> Vec<Problem> {
        self.check(path)
    }

    fn problems_alone(&self, path: &Path) -> Vec<Problem> {
        self.check_alone(path)
    }

    fn bytes(&self) -> Result<Vec<u8>, Problem> {
        self.write_bytes()
    }

    fn shared_bytes(&self) -> Result<Bytes, Problem> {
        self.write_shared()
    }

    fn side(&self) -> Option<Vec<u8>> {
        self.write_side()
    }

    fn exported(
        &self,
        target: &Format,
        path: Option<&Path>,
    ) -> Option<Result<Export, Vec<Problem>>> {
        self.export(target, path)
    }

    fn exported_to(
        &self,
        target: &Format,
        source: Option<&Path>,
        destination: &Path,
    ) -> Option<super::PlacedExport> {
        self.export_to(target, source, destination)
    }

    fn linked_files_at(&self, path: &Path) -> Result<Vec<LinkedFile>, Problem> {
        self.linked_files(path)
    }

    fn reads_side(&self, side: &[u8]) -> bool {
        matches!(self.clone().read_side(side), Some(Ok(())))
    }

    fn companions_at(
        &self,
        source: Option<&Path>,
        destination: &Path,
    ) -> Result<Vec<Companion>, Problem> {
        self.companions(source, destination)
    }
}
