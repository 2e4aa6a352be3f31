//! Large operations on a dialogue. Their size is the number of nodes or rows that they act on.

use std::mem::swap;

use super::DialogueState;
use crate::document::AnyDocument;
use crate::document::operation::{Agenda, Operable};

impl DialogueState {
    /// The size of an operation on the selection.
    pub(crate) fn selection_size(&self) -> usize {
        self.selection.node_count() + self.selection.rows().len()
    }
}

impl Operable for DialogueState {
    const MOST_AT_ONCE: usize = 400;

    fn agenda(&mut self) -> &mut Agenda<Self> {
        &mut self.agenda
    }

    fn any_document(&mut self) -> &mut dyn AnyDocument {
        self.document_mut()
    }

    fn whole_size(&self) -> usize {
        self.outline.nodes.len()
    }

    fn working_copy(&self) -> Self {
        Self {
            version: self.version,
            outline: self.outline.clone(),
            board: self.board.clone(),
            is_arranged_elsewhere: self.arranging.is_some(),
            arranged_from: self.arranged_from.clone(),
            is_layout_in_doubt: self.is_layout_in_doubt,
            selection: self.selection.clone(),
            came_from: self.came_from,
            trail: self.trail.clone(),
            focus: self.focus.clone(),
            stand_ins: self.stand_ins.clone(),
            runs_begun: self.runs_begun,
            waker: self.waker.clone(),
            free_spot: self.free_spot,
            locales: self.locales.clone(),
            ..Self::with_reading(self.dialogue.working_copy(), self.reading.clone())
        }
    }

    fn finish_work(&mut self) {
        self.catch_up();
    }

    fn take_over(&mut self, copy: &mut Self) {
        self.dialogue.take_over(&mut copy.dialogue);
        swap(&mut self.outline, &mut copy.outline);
        swap(&mut self.board, &mut copy.board);
        if copy.arranging.is_some() {
            swap(&mut self.arranging, &mut copy.arranging);
            swap(&mut self.arranged_from, &mut copy.arranged_from);
        }
        swap(&mut self.selection, &mut copy.selection);
        swap(&mut self.trail, &mut copy.trail);
        swap(&mut self.focus, &mut copy.focus);
        swap(&mut self.reading, &mut copy.reading);
        swap(&mut self.stand_ins, &mut copy.stand_ins);
        swap(&mut self.attention, &mut copy.attention);
        swap(&mut self.just_copied, &mut copy.just_copied);
        self.version = copy.version;
        self.came_from = copy.came_from;
        self.runs_begun = copy.runs_begun;
    }
}
