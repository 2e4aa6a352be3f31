//! Splitting, merging, inserting and bypassing nodes, marking entry nodes, and writing comments.

use super::{Approach, DialogueState, NodePart, Selection, TypingOn, TypingRequest};
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::side::Entry;
use crate::dialogue::{Change, Restructuring};
use crate::document::{Action, ObjectId};
use crate::tr;

fn selected_nodes(state: &DialogueState) -> Vec<ObjectId> {
    let cards = state.selected_cards().into_iter();
    cards.map(|index| state.board.cards[index].id()).collect()
}

/// Makes a change that adds the node `name` after `from`, and lets the user type over that name.
fn add_and_name(state: &mut DialogueState, from: ObjectId, name: &str, change: Restructuring) {
    let run = state.new_run();
    if state.change(&Change::Restructure(change), Some(run))
        && let Some(new) = state.outline.node_named(name).map(|node| node.id)
    {
        state.put_between(from, new, run);
        state.begin_typing(NodePart::whole(new), true);
    }
}

/// There must be something above the row, or the node would be left empty.
pub(crate) fn can_split(state: &DialogueState) -> bool {
    let selected = state.selected_node().zip(state.selected_element());
    selected.is_some_and(|(node, found)| {
        node.ancestry(found.element.id()).last() != node.items.first().map(|item| &item.id)
    })
}

pub(crate) fn split(state: &mut DialogueState) {
    let Some((node, found)) = state.selected_node().zip(state.selected_element()) else {
        return;
    };
    let stem = node
        .name
        .trim_end_matches(|last: char| last.is_ascii_digit());
    let name = state.outline.unused_name(stem);
    let change = Restructuring::Split {
        node: node.id,
        row: found.element.id(),
        name: name.clone(),
    };
    add_and_name(state, node.id, &name, change);
}

/// Two selected nodes in the order of play, or the one selected node and that which follows it.
pub(crate) fn pair_to_merge(state: &DialogueState) -> Option<[ObjectId; 2]> {
    if let Some(node) = state.selected_node() {
        let index = state.board.index_of(node.id)?;
        let rows = &state.board.cards[index].card.rows;
        let mut leaving = state.board.edges_from(index).iter();
        let onward = leaving.find(|edge| rows[edge.row].id == node.id && edge.to != index)?;
        return Some([node.id, state.board.cards[onward.to].id()]);
    }
    if state.selection.node_count() != 2 {
        return None;
    }
    let [upper, lower] = selected_nodes(state).try_into().ok()?;
    let node = |id| Some(&state.board.card(id)?.card.node);
    let is_reversed = node(lower)?.next.node() == Some(&node(upper)?.name);
    Some(if is_reversed {
        [lower, upper]
    } else {
        [upper, lower]
    })
}

pub(crate) fn merge(state: &mut DialogueState) {
    if let Some([first, second]) = pair_to_merge(state)
        && state.change(
            &Change::Restructure(Restructuring::Merge { first, second }),
            None,
        )
    {
        state.go_to(NodePart::whole(first), Approach::Pan);
    }
}

pub(crate) fn can_insert_node(state: &DialogueState) -> bool {
    let exit = state.selected_exit();
    exit.is_some_and(|exit| matches!(exit.target, Target::Node(_)))
}

/// On the wire of the selected option, or on that from the end of the selected node.
pub(crate) fn insert_node(state: &mut DialogueState) {
    let Some(exit) = state.selected_exit() else {
        return;
    };
    let name = state.outline.unused_name("Node");
    let change = Restructuring::InsertNode {
        node: exit.node,
        exit: exit.id,
        name: name.clone(),
    };
    add_and_name(state, exit.node, &name, change);
}

pub(crate) fn has_whole_nodes_selected(state: &DialogueState) -> bool {
    matches!(
        state.selection,
        Selection::Nodes(_) | Selection::Part(NodePart { element: None, .. })
    )
}

pub(crate) fn bypass(state: &mut DialogueState) {
    let change = Restructuring::Bypass(selected_nodes(state));
    state.change(&Change::Restructure(change), None);
}

pub(crate) fn are_entries_selected(state: &DialogueState) -> bool {
    let mut nodes = state.selection.nodes().into_iter();
    nodes.all(|node| state.side().is_entry(node))
}

/// Marks the selected nodes as places where the game starts the dialogue, or takes that back.
pub(crate) fn toggle_entry(state: &mut DialogueState) {
    let is_entry = !are_entries_selected(state);
    let nodes = selected_nodes(state).into_iter();
    let entries = nodes.map(|node| Entry::EntryNode(node, is_entry)).collect();
    state
        .dialogue
        .edit_side(tr!("dialogue-entry-node"), entries, None);
}

pub(crate) fn begin_comment(state: &mut DialogueState, part: NodePart) {
    state.go_to(part, Approach::Type);
    state.attention.typing = Some(TypingRequest {
        on: TypingOn::Comment(part),
        selects_all: false,
    });
}

pub(crate) fn set_comment(state: &mut DialogueState, part: NodePart, typed: Action<String>) {
    state.change_as_typed(typed, |text| {
        Change::Restructure(Restructuring::SetComment {
            node: part.node,
            element: part.id(),
            text,
        })
    });
}
