//! The selected passage and the loop are no part of the chart. Where a step has moved them, undo
//! and redo move them too.

use std::collections::VecDeque;

use super::Passage;
use crate::chart::editing::ChartState;
use crate::document::{AnyDocument, StateId};

const MOST_STEPS: usize = 100;

#[derive(Clone)]
struct Marks {
    document: StateId,
    passage: Option<Passage>,
    /// In chart seconds.
    looped: Option<[f64; 2]>,
}

impl Marks {
    fn of(state: &ChartState) -> Self {
        Self {
            document: state.document().state(),
            passage: state.selection().passage().cloned(),
            looped: state.player.loop_range(),
        }
    }
}

#[derive(Clone, Default)]
pub(in crate::chart::editing) struct Trail {
    /// Before and after each of the latest steps that moved them.
    steps: VecDeque<[Marks; 2]>,
    last_seen: Option<StateId>,
}

impl Trail {
    /// `step` makes one undo step, and puts the passage and the loop where they belong after it.
    pub fn record(state: &mut ChartState, step: impl FnOnce(&mut ChartState)) {
        let before = Marks::of(state);
        step(state);
        let after = Marks::of(state);
        let steps = &mut state.trail.steps;
        if before.document != after.document {
            steps.truncate(MOST_STEPS - 1);
            steps.push_front([before, after]);
        }
    }

    /// After every change to the document. What the user has changed since the step is left alone.
    pub fn follow(state: &mut ChartState) {
        let now = Marks::of(state);
        let last_seen = state.trail.last_seen.replace(now.document);
        let steps = state.trail.steps.iter();
        let Some([from, to]) = steps
            .flat_map(|[before, after]| [[before, after], [after, before]])
            .find(|[from, to]| Some(from.document) == last_seen && to.document == now.document)
        else {
            return;
        };
        let is_as_left = from.passage == now.passage && state.objects().is_empty();
        let passage = to.passage.clone().filter(|_| is_as_left);
        if from.looped == now.looped && from.looped != to.looped {
            state.player.set_loop_range(to.looped);
        }
        if let Some(passage) = passage {
            state.select_passage(passage);
        }
    }
}
