//! Copying, pasting and duplicating the selection.

use glam::{Vec2, vec2};

use super::{Approach, DialogueState, NodePart};
use crate::dialogue::board::layout::CARD_GAP;
use crate::document::{ObjectId, Severity};
use crate::tr;

impl DialogueState {
    pub(crate) fn can_copy(&self) -> bool {
        let is_copyable = self
            .selected_element()
            .is_none_or(|found| found.element.text().is_some());
        self.selection.node_count() > 0 && is_copyable
    }

    /// A selected text or option is copied as its words, and selected nodes whole. Other rows
    /// cannot be copied.
    pub(crate) fn copy(&self) -> Option<String> {
        match self.selected_element() {
            Some(found) => found.element.text(),
            None if self.can_copy() => Some(self.dialogue.copy(&self.selection.nodes())),
            None => None,
        }
    }

    pub fn duplicate(&mut self) {
        self.paste(&self.dialogue.copy(&self.selection.nodes()));
    }

    /// Words that are no Mortar become a text of the selected node. Copies of the selected nodes go
    /// below those.
    pub(crate) fn paste(&mut self, text: &str) {
        let Some(change) = self.dialogue.pasting(text) else {
            if self.selection.part().is_some() {
                self.add_text(text.trim().replace("\r\n", "\n"));
            } else {
                self.attention
                    .tell(Severity::Note, tr!("dialogue-nothing-to-paste"));
            }
            return;
        };
        let count = self.outline.nodes.len();
        let below = vec2(0.0, self.selected_area().size().y + CARD_GAP);
        let originals = self.selected_cards().into_iter();
        let places: Vec<Vec2> = originals
            .map(|index| self.board.cards[index].position + below)
            .collect();
        let run = self.new_run();
        if !self.change(&change, Some(run)) {
            return;
        }
        let pasted: Vec<ObjectId> = self.outline.nodes[count..]
            .iter()
            .map(|node| node.id)
            .collect();
        if places.len() == pasted.len() {
            for (&node, place) in pasted.iter().zip(places) {
                if let Some(index) = self.board.index_of(node) {
                    self.board.settle(index, place);
                }
            }
            self.keep_cards_stored(run);
        }
        if let Some(&first) = pasted.first() {
            self.go_to(NodePart::whole(first), Approach::Pan);
        }
        self.select_nodes(pasted.into_iter().collect());
    }
}
