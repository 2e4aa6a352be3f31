//! Where cards lie, their colours, and groups and notes: all that goes into the side file from the
//! graph.

use std::sync::Arc;

use egui::{Pos2, Rect, vec2};

use super::{DialogueEditor, commands, paint};
use crate::commands::Command;
use crate::dialogue::board::layout::{CARD_GAP, COLUMN_GAP};
use crate::dialogue::model::side::{Colour, Entry, ListChange, Look, Patch, PatchKind};
use crate::tr;

const GROUP_MARGIN: f32 = 24.0;

pub(super) fn patch_at(rect: Rect, patch: &Patch) -> Arc<Patch> {
    let look = Look {
        x: rect.min.x.round() as i32,
        y: rect.min.y.round() as i32,
        ..patch.look
    };
    Arc::new(Patch {
        look,
        width: rect.width().round() as u32,
        height: rect.height().round() as u32,
        ..patch.clone()
    })
}

impl DialogueEditor {
    pub(super) fn selected_patch(&self) -> Option<(usize, Arc<Patch>)> {
        self.patch
            .and_then(|index| Some((index, self.dialogue.side().patches.get(index)?.clone())))
    }

    pub(super) fn selected_cards(&self) -> Vec<usize> {
        let mut indices: Vec<usize> = self
            .selected
            .iter()
            .filter_map(|node| self.board.index_of(*node))
            .collect();
        indices.sort_unstable();
        indices
    }

    /// Stores every card as it now lies, so that none moves when the layout would come out
    /// differently.
    pub(super) fn store_cards(&mut self, key: &str, mut entries: Vec<Entry>, run: Option<u64>) {
        entries.extend(self.board.entries(&self.dialogue.side().cards));
        self.dialogue.edit_side(tr!(key), entries, run);
    }

    pub(super) fn set_colour(&mut self, colour: Option<Colour>) {
        let patch = self.selected_patch().map(|(index, patch)| {
            Entry::Patch(ListChange::Replace(
                index,
                Patch {
                    look: Look {
                        colour,
                        ..patch.look
                    },
                    ..(*patch).clone()
                }
                .into(),
            ))
        });
        self.selected_cards()
            .into_iter()
            .for_each(|index| self.board.cards[index].colour = colour);
        self.store_cards("dialogue-step-colour", Vec::from_iter(patch), None);
    }

    fn selected_bounds(&self) -> Rect {
        self.selected_cards()
            .into_iter()
            .map(|index| paint::bounds(&self.board.cards[index]))
            .fold(Rect::NOTHING, Rect::union)
    }

    /// Lines the cards up on one edge, and moves them apart along it as far as it takes for none to
    /// cover another.
    pub(super) fn align(&mut self, command: &Command) {
        let (all, mut indices) = (self.selected_bounds(), self.selected_cards());
        let is_row = [
            &commands::ALIGN_TOP,
            &commands::ALIGN_BOTTOM,
            &commands::SPREAD_ACROSS,
        ]
        .contains(&command);
        let (axis, gap) = if is_row {
            (0, COLUMN_GAP)
        } else {
            (1, CARD_GAP)
        };
        let cards = &mut self.board.cards;
        indices.sort_by(|&a, &b| cards[a].position[axis].total_cmp(&cards[b].position[axis]));
        let taken: f32 = indices.iter().map(|&index| cards[index].size()[axis]).sum();
        let even_gap = ((all.size()[axis] - taken) / (indices.len() - 1) as f32).max(gap);
        let mut free_from = all.min[axis];
        for index in indices {
            let (size, position) = (cards[index].size(), &mut cards[index].position);
            let is_spread = [&commands::SPREAD_ACROSS, &commands::SPREAD_DOWN].contains(&command);
            position[axis] = if is_spread {
                free_from
            } else {
                position[axis].max(free_from)
            }
            .round();
            free_from = position[axis] + size[axis] + if is_spread { even_gap } else { gap };
            match command {
                _ if *command == commands::ALIGN_LEFT => position.x = all.left(),
                _ if *command == commands::ALIGN_TOP => position.y = all.top(),
                _ if *command == commands::ALIGN_BOTTOM => position.y = all.bottom() - size.y,
                _ => {}
            }
        }
        self.store_cards(command.id, Vec::new(), None);
    }

    /// A group around the selected cards, or a note at `spot`.
    pub(super) fn add_patch(&mut self, kind: PatchKind, spot: Pos2) {
        let around = self.selected_bounds().expand(GROUP_MARGIN);
        let (key, rect, colour, index) = match kind {
            PatchKind::Group => (
                "dialogue-field-group",
                around.with_min_y(around.top() - paint::GROUP_TITLE_HEIGHT),
                None,
                0,
            ),
            PatchKind::Note => (
                "dialogue-field-note",
                Rect::from_min_size(spot, vec2(200.0, 96.0)),
                Some(Colour::Yellow),
                self.dialogue.side().patches.len(),
            ),
        };
        let patch = patch_at(
            rect,
            &Patch {
                kind,
                text: tr!(key),
                look: Look { x: 0, y: 0, colour },
                width: 0,
                height: 0,
            },
        );
        self.store_cards(
            if kind == PatchKind::Group {
                "dialogue-group"
            } else {
                "dialogue-add-note"
            },
            vec![Entry::Patch(ListChange::Insert(index, patch))],
            None,
        );
        self.select_patch(index);
        self.begin_typing_on_patch();
    }

    pub(super) fn select_patch(&mut self, index: usize) {
        self.select(None);
        self.patch = Some(index);
    }
}
