//! Groups and chapters as parts of a story: what they hold, folding them, and framing them.

use std::sync::Arc;

use glam::vec2;

use super::arranging::GROUP_MARGIN;
use super::{DialogueState, View};
use crate::dialogue::board::Board;
use crate::dialogue::board::atlas::Area;
use crate::dialogue::board::card::GROUP_TITLE_HEIGHT;
use crate::dialogue::board::chapters::{Chapter, LEAST_NODES};
use crate::dialogue::model::side::{Entry, ListChange, Patch, PatchKind, Side};
use crate::document::{ObjectId, Severity};
use crate::tr;

/// For each card, the index of the smallest group that it lies in.
fn groups_of_cards(board: &Board, side: &Side) -> Vec<Option<usize>> {
    let all = side.patches.iter().enumerate();
    let mut groups: Vec<(usize, Area)> = all
        .filter(|(_, patch)| patch.kind == PatchKind::Group)
        .map(|(index, patch)| (index, Area::of_patch(patch)))
        .collect();
    let extent = |area: &Area| area.size().element_product();
    groups.sort_by(|(_, a), (_, b)| extent(a).total_cmp(&extent(b)));
    let holding = board.cards.iter().map(|placed| {
        let (index, _) = groups
            .iter()
            .find(|(_, area)| area.contains(placed.centre()))?;
        Some(*index)
    });
    holding.collect()
}

/// Every card once: in its group, or else in its chapter, or else in a part with no title. They
/// come in the order of their chapters.
pub(crate) fn sections(board: &Board, side: &Side) -> Vec<Chapter> {
    let whole = [Chapter {
        title: String::new(),
        cards: (0..board.cards.len()).collect(),
    }];
    let chapters = if board.chapters.is_empty() {
        &whole[..]
    } else {
        &board.chapters
    };
    let groups = groups_of_cards(board, side);
    let mut sections: Vec<Chapter> = Vec::new();
    let mut section_of_group = vec![None; side.patches.len()];
    for chapter in chapters {
        let mut section_of_rest = None;
        for &card in &chapter.cards {
            let (section, title) = match groups[card] {
                Some(group) => (&mut section_of_group[group], &side.patches[group].text),
                None => (&mut section_of_rest, &chapter.title),
            };
            let index = *section.get_or_insert_with(|| {
                sections.push(Chapter {
                    title: title.replace('\n', " "),
                    cards: Vec::new(),
                });
                sections.len() - 1
            });
            sections[index].cards.push(card);
        }
    }
    sections
}

/// Has the graph show all of these nodes.
pub(crate) fn frame(state: &mut DialogueState, nodes: Vec<ObjectId>) {
    state.focus = None;
    state.attention.view = Some(View::Graph);
    state.attention.framed = nodes;
}

/// The selected group, or that which the selected node lies in.
pub(crate) fn group_at_selection(state: &DialogueState) -> Option<usize> {
    let patches = &state.side().patches;
    let is_group = |index: &usize| {
        patches
            .get(*index)
            .is_some_and(|patch| patch.kind == PatchKind::Group)
    };
    state.selection.patch().filter(is_group).or_else(|| {
        let centre = state.board.card(state.selection.part()?.node)?.centre();
        (0..patches.len())
            .filter(|index| is_group(index) && Area::of_patch(&patches[*index]).contains(centre))
            .min_by_key(|&index| patches[index].width)
    })
}

fn folded(index: usize, patch: &Patch, is_folded: bool) -> Entry {
    let patch = Patch {
        is_folded,
        ..patch.clone()
    };
    Entry::Patch(ListChange::Replace(index, Arc::new(patch)))
}

pub(crate) fn toggle(state: &mut DialogueState, group: usize) {
    if let Some(patch) = state.side().patches.get(group) {
        let entry = folded(group, patch, !patch.is_folded);
        state
            .dialogue
            .edit_side(tr!("dialogue-fold"), vec![entry], None);
        // A group stands open for as long as a card in it is selected.
        state.select_patch(group);
    }
}

pub(crate) fn has_groups(state: &DialogueState) -> bool {
    let mut patches = state.side().patches.iter();
    patches.any(|patch| patch.kind == PatchKind::Group)
}

/// Folds every group, or unfolds them all if none is open.
pub(crate) fn toggle_all(state: &mut DialogueState) {
    let all = state.side().patches.iter().enumerate();
    let groups = all.filter(|(_, patch)| patch.kind == PatchKind::Group);
    let is_any_open = groups.clone().any(|(_, patch)| !patch.is_folded);
    let entries = groups.map(|(index, patch)| folded(index, patch, is_any_open));
    let entries = entries.collect();
    state
        .dialogue
        .edit_side(tr!("dialogue-fold-all"), entries, None);
    state.select_nothing();
}

/// Puts a group around each chapter that has no card in one yet, to be named, coloured and folded.
pub(crate) fn group_chapters(state: &mut DialogueState) {
    let groups = groups_of_cards(&state.board, state.side());
    let chapters = state.board.chapters.iter();
    let ungrouped = chapters.filter(|chapter| chapter.cards.iter().all(|&at| groups[at].is_none()));
    let entries = ungrouped.map(|chapter| {
        let cards = Area::around(chapter.cards.iter().map(|&at| &state.board.cards[at]));
        let area = Area {
            min: cards.min - GROUP_MARGIN - vec2(0.0, GROUP_TITLE_HEIGHT),
            max: cards.max + GROUP_MARGIN,
        };
        let group = area.to_patch(PatchKind::Group, chapter.label(), None);
        Entry::Patch(ListChange::Insert(0, group))
    });
    let entries = Vec::from_iter(entries);
    if entries.is_empty() {
        let count = state.board.cards.len();
        let reason = if count < LEAST_NODES {
            tr!(
                "dialogue-chapters-too-short",
                count = count,
                least = LEAST_NODES
            )
        } else if state.board.chapters.is_empty() {
            tr!("dialogue-chapters-none")
        } else {
            tr!("dialogue-chapters-grouped")
        };
        return state.attention.tell(Severity::Note, reason);
    }
    state.focus = None;
    state.store_cards("dialogue-group-chapters", entries, None);
    state.select_nothing();
}
