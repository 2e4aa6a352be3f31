//! A model with its undo history. Every change to a model goes through here.

use std::any::Any;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::job::discard;
use super::journal::{Journal, Recovered};
use super::operation::measured;
use super::text::Splice;
use super::{
    AnyDocument, Body, Contents, Format, Model, Place, Problem, Snapshot, Source, StateId,
};
use crate::tr;

/// More steps than this may add up to much work, however small each is.
const MOST_SMALL_STEPS: usize = 20;

/// How much work a change to a document is, as far as that is known beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// It fits in a frame.
    Small,
    /// It may be as large as the document.
    Unknown,
    Large,
}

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

/// One line of a recovery journal. Replaying them rebuilds the history as well as the content.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record<E> {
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

/// Why a whole model is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SwapCause {
    Reload,
    Restore,
}

#[derive(Clone)]
enum Change<M: Model> {
    /// To be applied last to first.
    Edits(Vec<M::Edit>),
    /// The model on the other side of it.
    Swap(SwapCause, Box<M>),
}

#[derive(Clone)]
struct Step<M: Model> {
    label: String,
    /// Shared with a [working copy](Document::working_copy).
    change: Arc<Change<M>>,
    /// Undoing or redoing a step is about as much work as making it was.
    extent: Extent,
    /// The state that holds once this step is done.
    state: StateId,
}

/// Applied to the model but not yet a step.
#[derive(Clone)]
struct Gesture<E> {
    label: String,
    edits: Vec<E>,
    inverses: Vec<E>,
    /// How many of the edits the journal has.
    kept: usize,
    /// See [`Document::mark_as_trial`].
    is_trial: bool,
    /// That of the step that it will become.
    extent: Extent,
}

pub struct Document<M: Model> {
    model: M,
    side_problem: Option<Problem>,
    /// Those before `done` are in effect; the rest can be redone.
    steps: Vec<Step<M>>,
    done: usize,
    gesture: Option<Gesture<M::Edit>>,
    /// The run of typing that the last step may still take in.
    open_run: Option<u64>,
    /// `None` when the file holds no state of this history.
    saved: Option<StateId>,
    version: u64,
    journal: Journal,
    journal_ends_in_gesture: bool,
    /// Set while the model changes, so it stays set if that panics.
    is_half_edited: bool,
    /// That of each step that is made here.
    step_extent: Extent,
}

impl<M: Model> Document<M> {
    pub fn open(source: Source) -> Result<Self, Problem> {
        Self::load(source.into())
    }

    /// A side file that cannot be read does not stop the document from opening.
    pub fn load(contents: Contents) -> Result<Self, Problem> {
        let mut model = match contents.body.clone() {
            Body::Text(source) => M::parse(source)?,
            Body::Binary(bytes) => M::parse_binary(bytes)?,
        };
        let side_problem = contents
            .side
            .as_ref()
            .and_then(|side| model.read_side(side)?.err())
            .map(|error| {
                Problem::warning(
                    "side-file-unreadable",
                    Place::WholeFile,
                    tr!("side-file-unreadable", cause = error.to_string()),
                )
            });
        Ok(Self {
            side_problem,
            ..Self::of(model, contents)
        })
    }

    fn of(model: M, contents: Contents) -> Self {
        Self {
            model,
            side_problem: None,
            steps: Vec::new(),
            done: 0,
            gesture: None,
            open_run: None,
            saved: Some(StateId(0)),
            version: 0,
            journal: Journal::new(contents),
            journal_ends_in_gesture: false,
            is_half_edited: false,
            step_extent: Extent::Small,
        }
    }

    /// A copy with the whole history, for a [large operation](super::operation) to change.
    pub(crate) fn working_copy(&self) -> Self {
        Self {
            steps: self.steps.clone(),
            done: self.done,
            gesture: self.gesture.clone(),
            open_run: self.open_run,
            saved: self.saved,
            version: self.version,
            journal: self.journal.working_copy(),
            journal_ends_in_gesture: self.journal_ends_in_gesture,
            step_extent: Extent::Large,
            ..Self::of(self.model.clone(), self.journal.first_base())
        }
    }

    /// Becomes what its working copy has become, and leaves its old content in that.
    pub(crate) fn take_over(&mut self, copy: &mut Self) {
        mem::swap(&mut self.model, &mut copy.model);
        mem::swap(&mut self.steps, &mut copy.steps);
        mem::swap(&mut self.gesture, &mut copy.gesture);
        self.done = copy.done;
        self.open_run = copy.open_run;
        self.version = copy.version;
        self.journal_ends_in_gesture = copy.journal_ends_in_gesture;
        self.journal.take_over(&mut copy.journal);
        self.tell_journal_if_dirty();
    }

    pub fn model(&self) -> &M {
        &self.model
    }

    /// Lets the model follow something outside its file. It is no edit. `follow` returns whether it
    /// changed anything.
    pub(crate) fn follow_outside(&mut self, follow: impl FnOnce(&mut M) -> bool) {
        self.version += u64::from(follow(&mut self.model));
    }

    /// Makes an edit that only records how things already are, and so is not for the user to undo.
    /// The journal gets it all the same, since later steps build on it.
    pub(crate) fn apply_without_step(&mut self, edit: M::Edit) {
        self.apply_last_to_first(vec![edit.clone()]);
        self.record(Record::Stepless(edit));
        self.tell_journal_if_dirty();
    }

    /// Makes one undo step. `label` is what the history panel shows.
    pub fn apply(&mut self, label: String, edit: M::Edit) {
        self.commit();
        self.extend(label, edit);
        self.commit();
    }

    /// Like [`Self::apply`], but joins the last step if that had the same `run` and nothing has
    /// happened since.
    pub fn apply_merging(&mut self, label: String, run: u64, edit: M::Edit) {
        self.commit();
        self.extend(label, edit);
        self.commit_merging(run);
    }

    /// Adds to the gesture under way, or starts one: a brush stroke. It shows at once and ends with
    /// [`Self::commit`] or [`Self::cancel`].
    pub fn extend(&mut self, label: String, edit: M::Edit) {
        let edit = self.model.completed(edit);
        let inverse = self.apply_last_to_first(vec![edit.clone()]);
        let gesture = self.gesture.get_or_insert(Gesture {
            label,
            edits: Vec::new(),
            inverses: Vec::new(),
            kept: 0,
            is_trial: false,
            extent: Extent::Small,
        });
        gesture.extent = gesture.extent.max(self.step_extent);
        gesture.edits.push(edit);
        gesture.inverses.extend(inverse);
    }

    /// Takes back the gesture so far and puts `edit` in its place: a drag, described from where it
    /// began.
    pub fn preview(&mut self, label: String, edit: M::Edit) {
        self.cancel();
        self.extend(label, edit);
    }

    /// Turns the gesture, if there is one, into an undo step.
    pub fn commit(&mut self) {
        self.close_gesture(false);
    }

    /// Like [`Self::commit`], but joins the last step as [`Self::apply_merging`] does.
    pub(crate) fn commit_merging(&mut self, run: u64) {
        if self.gesture.is_some() {
            self.close_gesture(self.open_run == Some(run));
            self.open_run = Some(run);
        }
    }

    /// Says that the gesture is only being tried out in a dialog. The user has not agreed to it, so
    /// it does not come back after a crash.
    pub(crate) fn mark_as_trial(&mut self) {
        if let Some(gesture) = &mut self.gesture {
            gesture.is_trial = true;
        }
    }

    /// Takes back the gesture, if there is one, leaving no step.
    pub fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.apply_last_to_first(gesture.inverses);
        }
    }

    /// Undoes the last step for good, so that another can take its place.
    pub(crate) fn retract(&mut self) {
        self.cancel();
        self.undo();
        self.steps.truncate(self.done);
    }

    /// Whether the step that led to this state is in effect.
    pub(crate) fn holds(&self, state: StateId) -> bool {
        self.steps[..self.done]
            .binary_search_by_key(&state.0, |step| step.state.0)
            .is_ok()
    }

    pub fn perform(&mut self, label: String, action: Action<M::Edit>) {
        match action {
            Action::Apply(edit) => self.apply(label, edit),
            Action::Merge(run, edit) => self.apply_merging(label, run, edit),
            Action::Preview(edit) => self.preview(label, edit),
            Action::Commit => self.commit(),
            Action::Cancel => self.cancel(),
        }
    }

    fn close_gesture(&mut self, merges: bool) {
        let Some(Gesture {
            label,
            edits,
            inverses,
            extent,
            ..
        }) = self.gesture.take()
        else {
            return;
        };
        self.record(Record::Step {
            label: label.clone(),
            edits,
            merges,
        });
        let state = self.new_state();
        if merges
            && let Some(last) = self.steps[..self.done].last_mut()
            && let Change::Edits(earlier) = Arc::make_mut(&mut last.change)
        {
            earlier.extend(inverses);
            last.state = state;
            last.extent = last.extent.max(extent);
        } else {
            self.push(Step {
                label,
                change: Arc::new(Change::Edits(inverses)),
                extent,
                state,
            });
        }
        self.tell_journal_if_dirty();
    }

    fn new_state(&mut self) -> StateId {
        self.version += 1;
        StateId(self.version)
    }

    fn push(&mut self, step: Step<M>) {
        let undone = self.steps.split_off(self.done);
        if undone.iter().any(|step| step.extent > Extent::Small) {
            discard(undone);
        }
        self.steps.push(step);
        self.done += 1;
    }

    /// Undoes or redoes a step, leaving in it the change that leads back.
    fn flip(&mut self, index: usize, record: Record<M::Edit>) {
        match Arc::make_mut(&mut self.steps[index].change) {
            Change::Edits(edits) => {
                let edits = mem::take(edits);
                self.steps[index].change = Arc::new(Change::Edits(self.apply_last_to_first(edits)));
            }
            Change::Swap(_, other) => {
                mem::swap(&mut self.model, other);
                self.version += 1;
            }
        }
        self.record(record);
        self.tell_journal_if_dirty();
    }

    fn record(&mut self, record: Record<M::Edit>) {
        self.open_run = None;
        self.journal_ends_in_gesture = false;
        if let Some(gesture) = &mut self.gesture {
            gesture.kept = 0;
        }
        self.journal.append(record);
    }

    fn tell_journal_if_dirty(&mut self) {
        self.journal
            .set_dirty(self.is_dirty() || self.journal_ends_in_gesture);
    }

    /// Takes the content of `other` as one step, for a change that no edit can make.
    pub(crate) fn replace(&mut self, label: String, other: Self) {
        self.restore(Box::new(other));
        if let Some(step) = self.steps.last_mut() {
            step.label = label;
        }
    }

    /// Keeps the present model as an undo step and takes the one read from `contents`.
    fn swap_in(&mut self, model: M, contents: Contents, cause: SwapCause) {
        let base = self.journal.add_base(contents);
        self.record(match cause {
            SwapCause::Reload => Record::Reload { base },
            SwapCause::Restore => Record::Restore { base },
        });
        let label = if cause == SwapCause::Reload {
            tr!("history-reload")
        } else {
            tr!("history-restore")
        };
        let change = Change::Swap(cause, Box::new(mem::replace(&mut self.model, model)));
        let state = self.new_state();
        self.push(Step {
            label,
            change: Arc::new(change),
            extent: self.step_extent.max(Extent::Unknown),
            state,
        });
        self.tell_journal_if_dirty();
    }

    fn apply_last_to_first(&mut self, edits: Vec<M::Edit>) -> Vec<M::Edit> {
        self.is_half_edited = true;
        let inverses = edits
            .into_iter()
            .rev()
            .map(|edit| self.model.apply(edit))
            .collect();
        self.is_half_edited = false;
        self.version += 1;
        inverses
    }

    fn replay_records(&mut self, recovered: &Recovered) -> Result<(), Problem> {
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

    fn replay_step(&mut self, label: &str, edits: Vec<M::Edit>, merges: bool) {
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

    fn replay(&mut self, recovered: &Recovered) -> Result<(), Problem> {
        let outcome = self.replay_records(recovered);
        // The file may have changed since, so no state is known to match it.
        self.mark_saved(None);
        outcome
    }

    fn inherit(&mut self, settings: &dyn Fn() -> Option<super::project::Settings>) {
        self.follow_outside(|model| model.inherit(settings));
    }

    fn locate(&mut self, path: &Path) {
        self.model.locate(path);
    }

    fn finish_import(&mut self, source: &Path) {
        if let Some(edit) = self.model.import_step(source) {
            self.apply(
                tr!("history-import", name = super::disk::file_name(source)),
                edit,
            );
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
