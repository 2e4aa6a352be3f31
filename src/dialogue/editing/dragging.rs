//! Moving cards, groups and notes by hand. A drag is only previewed until it is dropped.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::DialogueState;
use crate::dialogue::board::Placed;
use crate::dialogue::board::atlas::Area;
use crate::dialogue::model::side::{Entry, ListChange, Patch, PatchKind};
use crate::document::{Action, ObjectId};
use crate::tr;

const LEAST_PATCH: Vec2 = vec2(96.0, 48.0);

/// What a drag has taken hold of, as it was when the drag began.
#[derive(Default)]
pub(crate) struct Held {
    cards: Vec<(ObjectId, Vec2)>,
    /// Each with its index in the side data.
    patches: Vec<(usize, Arc<Patch>)>,
    is_resizing: bool,
}

fn as_it_lies(placed: &Placed) -> (ObjectId, Vec2) {
    (placed.id(), placed.position)
}

impl Held {
    fn patch_entries(&self, by: Vec2) -> Vec<Entry> {
        let moved = self.patches.iter().map(|(index, patch)| {
            let Area { min, max } = Area::of_patch(patch);
            let area = if self.is_resizing {
                Area {
                    min,
                    max: (max + by).max(min + LEAST_PATCH),
                }
            } else {
                Area {
                    min: min + by,
                    max: max + by,
                }
            };
            let mut moved = area.to_patch(patch.kind, patch.text.clone(), patch.look.colour);
            Arc::make_mut(&mut moved).is_folded = patch.is_folded;
            Entry::Patch(ListChange::Replace(*index, moved))
        });
        moved.collect()
    }
}

impl DialogueState {
    pub(crate) fn hold_selected_cards(&self) -> Held {
        let indices = self.selected_cards().into_iter();
        Held {
            cards: indices
                .map(|index| as_it_lies(&self.board.cards[index]))
                .collect(),
            ..Held::default()
        }
    }

    /// A group that is moved takes along whatever lies inside it.
    pub(crate) fn hold_patch(&self, index: usize, is_resizing: bool) -> Held {
        let all = &self.side().patches;
        let Some(patch) = all.get(index) else {
            return Held::default();
        };
        if is_resizing || patch.kind == PatchKind::Note {
            return Held {
                cards: Vec::new(),
                patches: vec![(index, patch.clone())],
                is_resizing,
            };
        }
        let group = Area::of_patch(patch);
        let cards = self
            .board
            .cards
            .iter()
            .filter(|placed| group.contains(placed.centre()));
        // The group lies inside itself, so it is among these.
        let patches = all.iter().cloned().enumerate().filter(|(_, other)| {
            let area = Area::of_patch(other);
            group.contains(area.min) && group.contains(area.max)
        });
        Held {
            cards: cards.map(as_it_lies).collect(),
            patches: patches.collect(),
            is_resizing,
        }
    }

    /// `by` is measured from where the drag began.
    pub(crate) fn preview_drag(&mut self, held: &Held, by: Vec2) {
        self.move_cards(held, by);
        if !held.patches.is_empty() {
            let preview = Action::Preview(held.patch_entries(by));
            self.dialogue
                .perform_on_side(tr!("dialogue-step-move"), preview);
        }
    }

    pub(crate) fn finish_drag(&mut self, held: &Held, by: Vec2) {
        self.move_cards(held, by);
        self.document_mut().cancel_gesture();
        self.store_cards("dialogue-step-move", held.patch_entries(by), None);
    }

    pub(crate) fn cancel_drag(&mut self, held: &Held) {
        self.document_mut().cancel_gesture();
        self.move_cards(held, Vec2::ZERO);
    }

    fn move_cards(&mut self, held: &Held, by: Vec2) {
        for &(node, origin) in &held.cards {
            if let Some(index) = self.board.index_of(node) {
                self.board.cards[index].position = (origin + by).round();
            }
        }
    }
}
