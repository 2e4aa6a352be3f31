//! How a widget that knows no document asks for a change to one.

use super::Document;
use crate::document::Model;

/// What a widget asks of the document in one frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Action<E> {
    /// See [`Document::apply`].
    Apply(E),
    /// See [`Document::apply_merging`].
    Merge(u64, E),
    /// See [`Document::preview`].
    Preview(E),
    Commit,
    Cancel,
}

impl<E> Action<E> {
    pub fn map<F>(self, to_edit: impl FnOnce(E) -> F) -> Action<F> {
        match self {
            Self::Apply(value) => Action::Apply(to_edit(value)),
            Self::Merge(run, value) => Action::Merge(run, to_edit(value)),
            Self::Preview(value) => Action::Preview(to_edit(value)),
            Self::Commit => Action::Commit,
            Self::Cancel => Action::Cancel,
        }
    }
}

impl<M: Model> Document<M> {
    pub fn perform(&mut self, label: String, action: Action<M::Edit>) {
        match action {
            Action::Apply(edit) => self.apply(label, edit),
            Action::Merge(run, edit) => self.apply_merging(label, run, edit),
            Action::Preview(edit) => self.preview(label, edit),
            Action::Commit => self.commit(),
            Action::Cancel => self.cancel(),
        }
    }
}
