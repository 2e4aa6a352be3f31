//! Selecting several rows, and moving, pasting and deleting them.

use std::collections::HashSet;

use super::{Approach, DialogueState, NodePart, Selection};
use crate::dialogue::board::card::{Card, RowKind};
use crate::dialogue::model::rows::Spot;
use crate::dialogue::{Change, Direction, Restructuring};
use crate::document::{ObjectId, Severity};
use crate::tr;

/// The items and options that have a row on the card, from the top.
fn row_ids(card: &Card) -> Vec<ObjectId> {
    // An `if` and its `else` are two rows with one id.
    let mut seen = HashSet::from([card.node.id]);
    let rows = card.rows.iter().filter(|row| row.kind != RowKind::Comment);
    rows.map(|row| row.id)
        .filter(|id| seen.insert(*id))
        .collect()
}

fn rows_of(state: &DialogueState, node: ObjectId) -> Vec<ObjectId> {
    let placed = state.board.card(node);
    placed
        .map(|placed| row_ids(&placed.card))
        .unwrap_or_default()
}

pub(super) fn selected_ids(state: &DialogueState) -> Vec<ObjectId> {
    state.selection.rows().iter().map(|row| row.id()).collect()
}

/// Adds the row to those that are selected, or takes it out.
pub(crate) fn toggle(state: &mut DialogueState, row: NodePart) {
    let mut rows = state.selection.rows().to_vec();
    if rows.contains(&row) {
        rows.retain(|other| *other != row);
    } else {
        rows.push(row);
    }
    state.selection = Selection::of_rows(rows);
}

/// Selects from the row that was selected first to this one. On another card it is only added.
pub(crate) fn extend_to(state: &mut DialogueState, row: NodePart) {
    let ids = rows_of(state, row.node);
    let position = |row: &NodePart| ids.iter().position(|id| *id == row.id());
    let first = state.selection.rows().first().and_then(position);
    let Some((from, to)) = first.zip(position(&row)) else {
        return toggle(state, row);
    };
    let between = ids[from.min(to)..=from.max(to)].iter();
    let mut rows: Vec<NodePart> = between.map(|&id| NodePart::row(row.node, id)).collect();
    if to < from {
        rows.reverse();
    }
    state.selection = Selection::of_rows(rows);
}

pub(crate) fn extend(state: &mut DialogueState, direction: Direction) {
    let Some(&last) = state.selection.rows().last() else {
        return;
    };
    let ids = rows_of(state, last.node);
    let at = ids.iter().position(|id| *id == last.id());
    let next = at.and_then(|at| match direction {
        Direction::Up => ids.get(at.checked_sub(1)?),
        Direction::Down => ids.get(at + 1),
    });
    if let Some(&next) = next {
        let row = NodePart::row(last.node, next);
        extend_to(state, row);
        state.attention.bring_into_view(row, Approach::Pan);
    }
}

/// Whether the selected rows would arrive somewhere other than among themselves.
pub(crate) fn can_move_to(state: &DialogueState, node: ObjectId, spot: Spot) -> bool {
    let Some((anchor, placed)) = spot.anchor().zip(state.board.card(node)) else {
        return true;
    };
    let mut holders = placed.card.node.ancestry(anchor).into_iter();
    !holders.any(|id| state.selection.has_row(id))
}

pub(crate) fn move_to(state: &mut DialogueState, node: ObjectId, spot: Spot) {
    let rows = selected_ids(state);
    let change = Restructuring::MoveRows {
        rows: rows.clone(),
        node,
        spot,
    };
    if state.change(&Change::Restructure(change), None) {
        let arrived: HashSet<ObjectId> = rows_of(state, node).into_iter().collect();
        select(
            state,
            node,
            rows.into_iter().filter(|id| arrived.contains(id)),
        );
    }
}

/// Past the row above or below those that are selected, if they are all in one node.
pub(super) fn spot_beyond(state: &DialogueState, direction: Direction) -> Option<(ObjectId, Spot)> {
    let rows = state.selection.rows();
    let node = rows.first()?.node;
    if rows.iter().any(|row| row.node != node) {
        return None;
    }
    let elements = state.board.card(node)?.card.node.elements();
    let ids: HashSet<ObjectId> = selected_ids(state).into_iter().collect();
    let mut selected = elements
        .iter()
        .filter(|found| ids.contains(&found.element.id()));
    let first = selected.next()?;
    let spot = match direction {
        Direction::Up => Spot::Before(first.previous?),
        Direction::Down => {
            let last = selected.rfind(|found| found.parent == first.parent);
            Spot::After(last.unwrap_or(first).following?)
        }
    };
    Some((node, spot))
}

pub(super) fn delete(state: &mut DialogueState) {
    let Some(&NodePart { node, .. }) = state.selection.rows().first() else {
        return;
    };
    let found = state.selected_element();
    let neighbour = found.and_then(|found| found.following.or(found.previous));
    let was_alone = found.is_some();
    let change = Restructuring::RemoveRows(selected_ids(state));
    if state.change(&Change::Restructure(change), None) && was_alone {
        // A choice has no row of its own, so its first option stands in for it.
        let outline = state.outline.clone();
        let left = neighbour.and_then(|id| outline.node(node)?.locate(id));
        let element = left.map(|found| found.element.first_row());
        state.select(NodePart { node, element });
    }
}

/// Pastes below the last selected row, or at the end of the selected node.
pub(super) fn paste(state: &mut DialogueState, text: &str, run: u64) {
    let place = state.selection.part().or_else(|| {
        let node = state.selection.rows().last()?.node;
        let ids: HashSet<ObjectId> = selected_ids(state).into_iter().collect();
        let holds = |id: &ObjectId| ids.contains(id);
        let elements = state.board.card(node)?.card.node.elements();
        let mut outermost = elements
            .iter()
            .filter(|found| holds(&found.element.id()) && !holds(&found.parent));
        Some(NodePart::row(node, outermost.next_back()?.element.id()))
    });
    let Some((NodePart { node, element }, rows)) = place.zip(state.dialogue.rows_in(text)) else {
        let notice = tr!("dialogue-nothing-to-paste");
        return state.attention.tell(Severity::Note, notice);
    };
    let before: HashSet<ObjectId> = rows_of(state, node).into_iter().collect();
    let spot = element.map_or(Spot::End, Spot::After);
    let change = Restructuring::PasteRows { rows, node, spot };
    if state.change(&Change::Restructure(change), Some(run)) {
        let all = rows_of(state, node).into_iter();
        select(state, node, all.filter(|id| !before.contains(id)));
    }
}

fn select(state: &mut DialogueState, node: ObjectId, ids: impl Iterator<Item = ObjectId>) {
    let rows: Vec<NodePart> = ids.map(|id| NodePart::row(node, id)).collect();
    if let Some(&first) = rows.first() {
        state.go_to(first, Approach::Pan);
    }
    state.selection = Selection::of_rows(rows);
}
