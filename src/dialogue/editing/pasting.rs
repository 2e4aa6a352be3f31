//! Copying, pasting and duplicating the selection.

use std::collections::HashSet;

use glam::{Vec2, vec2};

use super::{Approach, DialogueState, NodePart, rows};
use crate::dialogue::Change;
use crate::dialogue::board::layout::CARD_GAP;
use crate::dialogue::locale::Carried;
use crate::document::ObjectId;

impl DialogueState {
    pub(crate) fn can_copy(&self) -> bool {
        self.selection.node_count() > 0 || !self.selection.rows().is_empty()
    }

    /// The selected rows, or else the selected nodes.
    pub fn copy(&self) -> Option<String> {
        match rows::selected_ids(self) {
            rows if !rows.is_empty() => Some(self.dialogue.copy_rows(&rows)),
            _ if self.can_copy() => Some(self.dialogue.copy(&self.selection.nodes())),
            _ => None,
        }
    }

    pub fn duplicate(&mut self) {
        if let Some(copied) = self.copy() {
            self.paste(&copied);
        }
    }

    /// Rows and prose go into the selected node. Copies of the selected nodes go below those.
    pub fn paste(&mut self, text: &str) {
        self.paste_with(text, None);
    }

    /// As [`Self::paste`], and in the same undo step gives the new lines their translations.
    pub(crate) fn paste_with(&mut self, text: &str, translations: Option<&Carried>) {
        let (before, run) = (self.outline.clone(), self.new_run());
        match self.dialogue.pasting(text) {
            Some(change) => self.paste_nodes(&change, run),
            None => rows::paste(self, text, run),
        }
        self.translate_pasted(&before, translations, run);
    }

    /// The items and options that [`Self::copy`] gives, with all that they hold.
    pub(crate) fn copied_elements(&self) -> HashSet<ObjectId> {
        let rows = HashSet::<_>::from_iter(rows::selected_ids(self));
        let of_rows = self.selection.rows().iter().map(|row| row.node);
        let nodes = HashSet::<_>::from_iter(of_rows.chain(self.selection.nodes()));
        let mut copied = HashSet::new();
        for node in self
            .outline
            .nodes
            .iter()
            .filter(|node| nodes.contains(&node.id))
        {
            // Whatever holds an element comes before it.
            for found in node.elements() {
                let id = found.element.id();
                if rows.is_empty() || rows.contains(&id) || copied.contains(&found.parent) {
                    copied.insert(id);
                }
            }
        }
        copied
    }

    fn paste_nodes(&mut self, change: &Change, run: u64) {
        let count = self.outline.nodes.len();
        let below = vec2(0.0, self.selected_area().size().y + CARD_GAP);
        let originals = self.selected_cards().into_iter();
        let places: Vec<Vec2> = originals
            .map(|index| self.board.cards[index].position + below)
            .collect();
        if !self.change(change, Some(run)) {
            return;
        }
        let pasted: Vec<ObjectId> = self
            .outline
            .nodes
            .iter()
            .skip(count)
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
