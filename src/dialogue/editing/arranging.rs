//! Where cards lie, their colours, and groups and notes: all that goes into the side file from the
//! graph.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::DialogueState;
use crate::dialogue::board::atlas::Area;
use crate::dialogue::board::card::GROUP_TITLE_HEIGHT;
use crate::dialogue::board::layout::{CARD_GAP, COLUMN_GAP};
use crate::dialogue::board::opening::Opening;
use crate::dialogue::model::side::{Colour, Entry, ListChange, Look, Patch, PatchKind};
use crate::document::{Action, ObjectId};
use crate::tr;

pub(super) const GROUP_MARGIN: f32 = 24.0;
const NOTE_SIZE: Vec2 = vec2(200.0, 96.0);

#[derive(Clone, Copy)]
pub(crate) enum Alignment {
    Left,
    Top,
    Bottom,
    SpreadAcross,
    SpreadDown,
}

impl Area {
    pub(crate) fn of_patch(patch: &Patch) -> Self {
        let min = vec2(patch.look.x as f32, patch.look.y as f32);
        Self {
            min,
            max: min + vec2(patch.width as f32, patch.height as f32),
        }
    }

    /// A patch that covers this area.
    pub(crate) fn to_patch(
        self,
        kind: PatchKind,
        text: String,
        colour: Option<Colour>,
    ) -> Arc<Patch> {
        let corner = self.min.round();
        let size = self.size().round();
        let look = Look {
            x: corner.x as i32,
            y: corner.y as i32,
            colour,
        };
        Arc::new(Patch {
            kind,
            text,
            look,
            width: size.x as u32,
            height: size.y as u32,
            is_folded: false,
        })
    }
}

/// A patch beyond the opening moves with the cards there, and a group that lies across it widens.
fn beside_opening(patch: &Patch, opening: &Opening) -> Option<Patch> {
    let Area { min, max } = Area::of_patch(patch);
    let mut patch = patch.clone();
    if max.y < opening.band.start || opening.band.end < min.y {
        return None;
    } else if min.x >= opening.x {
        patch.look.x = patch.look.x.saturating_add(opening.width as i32);
    } else if max.x > opening.x && patch.kind == PatchKind::Group {
        patch.width = patch.width.saturating_add(opening.width as u32);
    } else {
        return None;
    }
    Some(patch)
}

impl DialogueState {
    /// Stores every card as it now lies, so that none moves when the layout would come out
    /// differently. `label` is the Fluent key of the undo step, which `entries` join.
    pub(super) fn store_cards(&mut self, label: &str, mut entries: Vec<Entry>, run: Option<u64>) {
        entries.extend(self.board.entries(&self.side().cards));
        self.board.fix_places();
        self.dialogue.edit_side(tr!(label), entries, run);
    }

    /// The side file gets the cards' places once an edit would make them lie otherwise on
    /// reopening. From then on it also gets those of new cards and of cards that were pushed aside.
    pub(super) fn keep_cards_stored(&mut self, run: u64) {
        let has_moved = self.board.take_has_moved();
        let is_reshaped = self.board.take_is_reshaped() && self.board.cards.len() > 1;
        let is_needed = if self.side().cards.is_empty() {
            is_reshaped
        } else {
            has_moved
        };
        if is_needed && !self.is_layout_in_doubt {
            self.store_cards("dialogue-step-move", Vec::new(), Some(run));
        }
    }

    /// Before a save: does the same for the edits that were not made on the graph, such as typing
    /// in the source or an edit script.
    pub(crate) fn store_cards_for_saving(&mut self) {
        self.catch_up();
        let looks = &self.side().cards;
        let is_as_on_opening =
            looks.is_empty() && (self.board.cards.len() < 2 || self.board.lies_as_arranged());
        let is_settled = !self.is_arranging() && !self.is_layout_in_doubt;
        if self.document().is_dirty() && is_settled && !is_as_on_opening {
            let entries = self.board.entries(looks);
            self.board.fix_places();
            self.dialogue.note_on_side(entries);
        }
    }

    /// Puts the card of `new` right after that of `from`, and moves on whatever is in the way.
    pub(super) fn put_between(&mut self, from: ObjectId, new: ObjectId, run: u64) {
        let Some((from, new)) = self.board.index_of(from).zip(self.board.index_of(new)) else {
            return;
        };
        let opening = self.board.put_between(from, new);
        let patches = self.side().patches.iter().enumerate();
        let entries = patches.filter_map(|(index, patch)| {
            let patch = beside_opening(patch, opening.as_ref()?)?;
            Some(Entry::Patch(ListChange::Replace(index, patch.into())))
        });
        self.store_cards("dialogue-step-move", entries.collect(), Some(run));
    }

    /// The smallest area that holds the selected cards.
    pub(super) fn selected_area(&self) -> Area {
        let indices = self.selected_cards().into_iter();
        Area::around(indices.map(|index| &self.board.cards[index]))
    }

    /// What replaces the selected group or note with a changed copy.
    fn changed_patch(&self, change: impl FnOnce(&mut Patch)) -> Option<Entry> {
        let mut patch = Patch::clone(self.selected_patch()?);
        change(&mut patch);
        Some(Entry::Patch(ListChange::Replace(
            self.selection.patch()?,
            patch.into(),
        )))
    }

    pub(crate) fn set_colour(&mut self, colour: Option<Colour>) {
        let patch = self.changed_patch(|patch| patch.look.colour = colour);
        for index in self.selected_cards() {
            self.board.cards[index].colour = colour;
        }
        self.store_cards("dialogue-step-colour", Vec::from_iter(patch), None);
    }

    /// Changes the words of the selected group or note.
    pub(crate) fn set_patch_text(&mut self, typed: Action<String>) {
        let action =
            typed.map(|text| Vec::from_iter(self.changed_patch(|patch| patch.text = text)));
        self.dialogue
            .perform_on_side(tr!("dialogue-step-text"), action);
    }

    /// Lines the selected cards up, and moves them apart along that line as far as it takes for
    /// none to cover another. `label` is the Fluent key of the undo step.
    pub(crate) fn align(&mut self, label: &str, alignment: Alignment) {
        let all = self.selected_area();
        let mut indices = self.selected_cards();
        let (axis, gap) = match alignment {
            Alignment::Top | Alignment::Bottom | Alignment::SpreadAcross => (0, COLUMN_GAP),
            Alignment::Left | Alignment::SpreadDown => (1, CARD_GAP),
        };
        let is_spread = matches!(alignment, Alignment::SpreadAcross | Alignment::SpreadDown);
        let cards = &mut self.board.cards;
        indices.sort_by(|&a, &b| cards[a].position[axis].total_cmp(&cards[b].position[axis]));
        let taken: f32 = indices.iter().map(|&index| cards[index].size()[axis]).sum();
        let even_gap = ((all.size()[axis] - taken) / (indices.len() as f32 - 1.0)).max(gap);
        let mut free_from = all.min[axis];
        for index in indices {
            let size = cards[index].size();
            let position = &mut cards[index].position;
            let start = if is_spread {
                free_from
            } else {
                position[axis].max(free_from)
            };
            position[axis] = start.round();
            free_from = position[axis] + size[axis] + if is_spread { even_gap } else { gap };
            match alignment {
                Alignment::Left => position.x = all.min.x,
                Alignment::Top => position.y = all.min.y,
                Alignment::Bottom => position.y = all.max.y - size.y,
                Alignment::SpreadAcross | Alignment::SpreadDown => {}
            }
        }
        self.store_cards(label, Vec::new(), None);
    }

    /// Puts a group around the selected cards, behind all other groups.
    pub fn add_group(&mut self) {
        let cards = self.selected_area();
        let area = Area {
            min: cards.min - GROUP_MARGIN - vec2(0.0, GROUP_TITLE_HEIGHT),
            max: cards.max + GROUP_MARGIN,
        };
        let group = area.to_patch(PatchKind::Group, tr!("dialogue-field-group"), None);
        self.add_patch("dialogue-group", 0, group);
    }

    pub(crate) fn add_note(&mut self, corner: Vec2) {
        let area = Area {
            min: corner,
            max: corner + NOTE_SIZE,
        };
        let note = area.to_patch(
            PatchKind::Note,
            tr!("dialogue-field-note"),
            Some(Colour::Yellow),
        );
        self.add_patch("dialogue-add-note", self.side().patches.len(), note);
    }

    fn add_patch(&mut self, label: &str, index: usize, patch: Arc<Patch>) {
        self.store_cards(
            label,
            vec![Entry::Patch(ListChange::Insert(index, patch))],
            None,
        );
        self.select_patch(index);
        self.begin_typing_on_selection();
    }
}
