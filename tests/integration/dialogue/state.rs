//! The editor's operations, with no window.

use std::collections::HashSet;

use trowel::dialogue::editing::{DialogueState, NodePart, Selection};
use trowel::document::job::Waker;

use super::{SAMPLE, compiled, find, node, open};
use crate::support::eventually;

/// The sample as source and compiled, each with its cards laid out.
fn samples() -> [DialogueState; 2] {
    [SAMPLE, &compiled(SAMPLE)].map(|text| {
        let mut state = DialogueState::new(open(text));
        eventually("the cards to be laid out", || {
            state.update(&Waker::none());
            (!state.is_arranging()).then_some(())
        });
        state
    })
}

fn row(state: &DialogueState, text: &str) -> NodePart {
    let (node, element) = find(state.outline(), text);
    NodePart::row(node, element)
}

fn undo(state: &mut DialogueState) {
    state.document_mut().undo();
    state.catch_up();
}

#[test]
fn a_selection_of_nodes_narrows_to_one_and_then_to_nothing() {
    for mut state in samples() {
        let [shed, lamp] = ["Shed", "Lamp"].map(|name| node(state.outline(), name));
        state.select(row(&state, "The lamp is dry."));
        state.toggle_selected(shed);
        assert_eq!(
            *state.selection(),
            Selection::Nodes(HashSet::from([shed, lamp]))
        );
        state.toggle_selected(lamp);
        assert_eq!(*state.selection(), Selection::Part(NodePart::whole(shed)));
        state.toggle_selected(shed);
        assert_eq!(*state.selection(), Selection::Nothing);
    }
}

#[test]
fn a_row_that_is_undone_does_not_leave_its_node_selected() {
    for mut state in samples() {
        state.select(row(&state, "Search the shed"));
        state.add_option();
        assert_ne!(
            state.selection().part(),
            Some(row(&state, "Search the shed"))
        );
        undo(&mut state);
        assert_eq!(*state.selection(), Selection::Nothing);
        state.delete_selection();
        assert_eq!(state.outline().nodes.len(), 3);
    }
}

#[test]
fn going_back_returns_to_the_option_that_was_followed() {
    for mut state in samples() {
        let option = row(&state, "Go down to the shed");
        state.select(option);
        state.follow_exit();
        let shed = NodePart::whole(node(state.outline(), "Shed"));
        assert_eq!(state.selection().part(), Some(shed));
        state.go_back();
        assert_eq!(state.selection().part(), Some(option));
    }
}

#[test]
fn duplicates_are_selected_and_cover_no_card() {
    for mut state in samples() {
        let originals = ["Shed", "Lamp"].map(|name| node(state.outline(), name));
        state.select_nodes(originals.into());
        state.duplicate();
        let copies = ["Shed2", "Lamp2"].map(|name| node(state.outline(), name));
        assert_eq!(*state.selection(), Selection::Nodes(copies.into()));
        let cards = &state.board().cards;
        for (index, card) in cards.iter().enumerate() {
            assert!(!cards[..index].iter().any(|other| other.overlaps(card)));
        }
        undo(&mut state);
        assert_eq!(*state.selection(), Selection::Nothing);
    }
}

#[test]
fn a_new_group_takes_the_selection_and_is_deleted_without_its_cards() {
    for mut state in samples() {
        state.select(NodePart::whole(node(state.outline(), "Shed")));
        state.add_group();
        assert_eq!(*state.selection(), Selection::Patch(0));
        state.delete_selection();
        assert_eq!(state.document().steps_done(), 2);
        assert_eq!(state.outline().nodes.len(), 3);
    }
}

#[test]
fn the_playthrough_keeps_its_page_through_an_edit() {
    for mut state in samples() {
        let lamp = node(state.outline(), "Lamp");
        state.restart(Some(lamp));
        state.turn_page();
        state.rename_node(lamp, "Top");
        assert_eq!(state.scene().page(), Some("The lamp is dry."));
        assert_eq!(state.scene().node, Some(node(state.outline(), "Top")));
    }
}
