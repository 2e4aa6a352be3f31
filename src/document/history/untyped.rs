//! A document as the shell sees it, which does not know its model.

use std::any::Any;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use super::records::Record;
use super::{Change, Document, Extent, SwapCause};
use crate::document::journal::{Journal, Recovered};
use crate::document::operation::measured;
use crate::document::text::Splice;
use crate::document::{AnyDocument, Format, Model, Problem, Snapshot, StateId, disk, project};
use crate::tr;

/// More steps than this may add up to much work, however small each is.
const MOST_SMALL_STEPS: usize = 20;

impl<M: Model> AnyDocument for Document<M> {
    fn version(&self) -> u64 {
        self.version
    }

    fn state(&self) -> StateId {
        self.steps[..self.done]
            .last()
            .map_or(StateId(0), |step| step.state)
    }

    fn is_dirty(&self) -> bool {
        self.saved != Some(self.state())
    }

    fn is_mid_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    fn cancel_gesture(&mut self) {
        self.cancel();
    }

    fn step_count(&self) -> usize {
        self.steps.len()
    }

    fn steps_done(&self) -> usize {
        self.done
    }

    fn step_label(&self, index: usize) -> &str {
        &self.steps[index].label
    }

    fn undo(&mut self) {
        if self.gesture.is_some() {
            self.cancel();
        } else if self.done > 0 {
            self.done -= 1;
            self.flip(self.done, Record::Undo);
        }
    }

    fn redo(&mut self) {
        self.cancel();
        if self.done < self.steps.len() {
            self.done += 1;
            self.flip(self.done - 1, Record::Redo);
        }
    }

    fn go_to_step(&mut self, steps_done: usize) {
        let target = steps_done.min(self.steps.len());
        for _ in measured(0.8, 0..target.abs_diff(self.done)) {
            if target < self.done {
                self.undo();
            } else {
                self.redo();
            }
        }
    }

    fn extent_up_to(&self, steps_done: usize) -> Extent {
        let target = steps_done.min(self.steps.len());
        let steps = &self.steps[target.min(self.done)..target.max(self.done)];
        let least = if steps.len() > MOST_SMALL_STEPS {
            Extent::Unknown
        } else {
            Extent::Small
        };
        steps.iter().map(|step| step.extent).fold(least, Ord::max)
    }

    fn side_problem(&self) -> Option<&Problem> {
        self.side_problem.as_ref()
    }

    fn imported_as(&self) -> Option<&'static Format> {
        self.model.imported_as()
    }

    fn snapshot(&self) -> Box<dyn Snapshot> {
        Box::new(self.model.clone())
    }

    fn begin_save(&mut self) -> (Box<dyn Snapshot>, StateId) {
        self.cancel();
        self.open_run = None;
        (self.snapshot(), self.state())
    }

    fn mark_saved(&mut self, state: Option<StateId>) {
        self.saved = state;
        if !self.is_dirty() {
            self.model.note_saved();
            self.record(Record::Saved);
        }
        self.tell_journal_if_dirty();
    }

    fn reload(&mut self, fresh: Box<dyn AnyDocument>) {
        let Ok(fresh) = (fresh as Box<dyn Any>).downcast::<Self>() else {
            return;
        };
        self.cancel();
        let contents = fresh.journal.first_base();
        self.side_problem = fresh.side_problem;
        let last_change = self.steps.last().map(|step| &*step.change);
        let follows_a_reload = matches!(last_change, Some(Change::Swap(SwapCause::Reload, _)));
        if follows_a_reload && self.done == self.steps.len() && !self.is_dirty() {
            // Someone working in another editor saves hundreds of times; keep only the latest.
            self.journal.replace_last_base(contents);
            self.model = fresh.model;
            self.steps[self.done - 1].state = self.new_state();
        } else {
            self.swap_in(fresh.model, contents, SwapCause::Reload);
        }
        self.mark_saved(Some(self.state()));
    }

    fn restore(&mut self, earlier: Box<dyn AnyDocument>) {
        if let Ok(earlier) = earlier.into_typed::<M>() {
            self.cancel();
            self.swap_in(
                earlier.model,
                earlier.journal.first_base(),
                SwapCause::Restore,
            );
        }
    }

    fn splice(&mut self, label: String, splices: Vec<Splice>) {
        if let Some(edit) = M::text_edit(splices) {
            self.apply(label, edit);
        }
    }

    fn is_text(&self) -> bool {
        M::text_edit(Vec::new()).is_some()
    }

    fn journal(&mut self) -> &mut Journal {
        &mut self.journal
    }

    fn has_unkept_gesture(&self) -> bool {
        self.gesture
            .as_ref()
            .filter(|gesture| !gesture.is_trial)
            .map_or(self.journal_ends_in_gesture, |gesture| {
                gesture.kept < gesture.edits.len()
            })
    }

    fn keep_gesture(&mut self) {
        self.record_unfinished_gesture();
    }

    fn replay(&mut self, recovered: &Recovered) -> Result<(), Problem> {
        let outcome = self.replay_records(recovered);
        // The file may have changed since, so no state is known to match it.
        self.mark_saved(None);
        outcome
    }

    fn inherit(&mut self, settings: &dyn Fn() -> Option<project::Settings>) {
        self.follow_outside(|model| model.inherit(settings));
    }

    fn locate(&mut self, path: &Path) {
        self.model.locate(path);
    }

    fn finish_import(&mut self, source: &Path) {
        if let Some(edit) = self.model.import_step(source) {
            self.apply(tr!("history-import", name = disk::file_name(source)), edit);
            self.locate(source);
        }
    }

    fn fork(&self) -> Box<dyn AnyDocument> {
        Box::new(Self::of(self.model.clone(), self.journal.first_base()))
    }

    fn absorb(&mut self, label: String, fork: Box<dyn AnyDocument>) {
        let Ok(Self { steps, done, .. }) = fork.into_typed::<M>() else {
            return;
        };
        let edits =
            steps
                .into_iter()
                .skip(done)
                .flat_map(|step| match Arc::unwrap_or_clone(step.change) {
                    Change::Edits(edits) => edits.into_iter().rev(),
                    Change::Swap(..) => Vec::new().into_iter().rev(),
                });
        self.commit();
        self.replay_step(&label, edits.collect(), false);
    }

    fn is_half_edited(&self) -> bool {
        self.is_half_edited
    }

    fn take(&mut self) -> Box<dyn AnyDocument> {
        let copy = Self {
            saved: None,
            ..Self::of(self.model.clone(), self.journal.first_base())
        };
        Box::new(mem::replace(self, copy))
    }
}
