//! What a history tells its recovery journal, and how it is rebuilt from that.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{Document, Extent, SwapCause};
use crate::document::journal::Recovered;
use crate::document::operation::measured;
use crate::document::{AnyDocument, Contents, Model, Problem};

/// One line of a recovery journal. Replaying them rebuilds the history as well as the content.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record<E> {
    Step {
        label: String,
        edits: Vec<E>,
        merges: bool,
    },
    /// A gesture under way, so that a long one is not lost: the first `kept` edits of the last such
    /// record, then these.
    Unfinished {
        label: String,
        kept: usize,
        edits: Vec<E>,
    },
    /// See [`Document::apply_without_step`].
    Stepless(E),
    Reload {
        base: usize,
    },
    Restore {
        base: usize,
    },
    Undo,
    Redo,
    Saved,
}

impl<M: Model> Document<M> {
    pub(super) fn record(&mut self, record: Record<M::Edit>) {
        self.open_run = None;
        self.journal_ends_in_gesture = false;
        if let Some(gesture) = &mut self.gesture {
            gesture.kept = 0;
        }
        self.journal.append(record);
    }

    pub(super) fn tell_journal_if_dirty(&mut self) {
        self.journal
            .set_dirty(self.is_dirty() || self.journal_ends_in_gesture);
    }

    pub(super) fn record_unfinished_gesture(&mut self) {
        let gesture = self.gesture.as_mut().filter(|gesture| !gesture.is_trial);
        self.journal_ends_in_gesture = gesture.is_some();
        let (label, kept, edits) = gesture.map_or_else(Default::default, |gesture| {
            let kept = mem::replace(&mut gesture.kept, gesture.edits.len());
            (gesture.label.clone(), kept, gesture.edits[kept..].to_vec())
        });
        self.journal
            .append(Record::Unfinished { label, kept, edits });
        self.tell_journal_if_dirty();
    }

    pub(super) fn replay_records(&mut self, recovered: &Recovered) -> Result<(), Problem> {
        let mut unfinished = (String::new(), Vec::new());
        for record in recovered.records::<Record<M::Edit>>() {
            let (_, mut earlier) = mem::take(&mut unfinished);
            match record? {
                Record::Step {
                    label,
                    edits,
                    merges,
                } => self.replay_step(&label, edits, merges),
                Record::Unfinished { label, kept, edits } => {
                    earlier.truncate(kept);
                    earlier.extend(edits);
                    unfinished = (label, earlier);
                }
                Record::Stepless(edit) => self.apply_without_step(edit),
                Record::Reload { base } => {
                    self.replay_swap(recovered.base(base)?, SwapCause::Reload)?;
                }
                Record::Restore { base } => {
                    self.replay_swap(recovered.base(base)?, SwapCause::Restore)?;
                }
                Record::Undo => self.undo(),
                Record::Redo => self.redo(),
                Record::Saved => self.mark_saved(Some(self.state())),
            }
        }
        self.replay_step(&unfinished.0, unfinished.1, false);
        Ok(())
    }

    pub(super) fn replay_step(&mut self, label: &str, edits: Vec<M::Edit>, merges: bool) {
        let usual_extent = self.step_extent;
        self.step_extent = usual_extent.max(Extent::Unknown);
        for edit in measured(0.8, edits) {
            self.extend(label.to_owned(), edit);
        }
        self.close_gesture(merges);
        self.step_extent = usual_extent;
    }

    fn replay_swap(&mut self, contents: Contents, cause: SwapCause) -> Result<(), Problem> {
        self.swap_in(Self::load(contents.clone())?.model, contents, cause);
        Ok(())
    }
}
