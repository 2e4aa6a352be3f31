//! The carets before and after each of the latest undo steps, so that undo and redo bring them
//! back. The history is the document's, so a step is recognised by its texts.

use std::collections::VecDeque;
use std::sync::Arc;

use ropey::Rope;

use super::selections::Selections;
use super::shift::are_same;

const STEPS_KEPT: usize = 200;

/// Versions of a rope share all that has not changed, so this is small.
pub struct Moment {
    pub rope: Rope,
    pub selections: Selections,
}

#[derive(Clone, Default)]
pub struct Trail(VecDeque<[Arc<Moment>; 2]>);

impl Trail {
    pub fn record(&mut self, before: Moment, after: Moment, continues_step: bool) {
        if continues_step && let Some([_, end]) = self.0.back_mut() {
            *end = after.into();
            return;
        }
        if self.0.len() == STEPS_KEPT {
            self.0.pop_front();
        }
        self.0.push_back([before, after].map(Arc::new));
    }

    /// The carets for `new`, if a known step leads there from `old`, forwards or back.
    pub fn selections_after(&self, old: &Rope, new: &Rope) -> Option<Selections> {
        let steps = self.0.iter().rev();
        let mut ways = steps.flat_map(|[before, after]| [(after, before), (before, after)]);
        let (_, to) = ways.find(|(from, to)| {
            from.rope.len_bytes() == old.len_bytes() && are_same(&to.rope, new)
        })?;
        Some(to.selections.clone())
    }
}
