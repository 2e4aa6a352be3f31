//! A model with its undo history. Every change to a model goes through here.

mod action;
mod records;
mod untyped;

use std::mem;
use std::sync::Arc;

pub use self::action::Action;
use self::records::Record;
use super::job::discard;
use super::journal::Journal;
use super::{AnyDocument, Body, Contents, Model, Place, Problem, Source, StateId};
use crate::tr;

/// How much work a change to a document is, as far as that is known beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// It fits in a frame.
    Small,
    /// It may be as large as the document.
    Unknown,
    Large,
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
}
