//! Going back and forward among the nodes that were visited, and looking at one node with its
//! neighbours.

use super::{Approach, DialogueState, NodePart, Selection, View};
use crate::dialogue::board::Board;
use crate::document::ObjectId;

const MAX_VISITS: usize = 200;

/// The nodes that have been selected, each with the row at which it was left.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    visits: Vec<NodePart>,
    current: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Way {
    Back,
    Forward,
}

impl Trail {
    pub(super) fn visit(&mut self, part: NodePart) {
        match self.visits.get_mut(self.current) {
            Some(here) if here.node == part.node => *here = part,
            _ => {
                self.visits.truncate(self.current + 1);
                if self.visits.len() == MAX_VISITS {
                    self.visits.remove(0);
                }
                self.current = self.visits.len();
                self.visits.push(part);
            }
        }
    }
}

/// The index of the nearest visit that way whose node still exists.
fn visit_towards(state: &DialogueState, way: Way) -> Option<usize> {
    let Trail { visits, current } = &state.trail;
    let is_left = |index: &usize| state.board.card(visits[*index].node).is_some();
    match way {
        // With nothing selected, the way back is to the node that last was.
        Way::Back if state.selection == Selection::Nothing => {
            (0..visits.len().min(current + 1)).rfind(is_left)
        }
        Way::Back => (0..*current).rfind(is_left),
        Way::Forward => (current + 1..visits.len()).find(is_left),
    }
}

pub(crate) fn can_travel(state: &DialogueState, way: Way) -> bool {
    visit_towards(state, way).is_some()
}

pub(crate) fn travel(state: &mut DialogueState, way: Way) {
    let Some(index) = visit_towards(state, way) else {
        return;
    };
    state.trail.current = index;
    let NodePart { node, element } = state.trail.visits[index];
    let placed = state.board.card(node);
    let element = element.filter(|&id| placed.is_some_and(|placed| placed.card.row(id).is_some()));
    state.attention.view = Some(View::Graph);
    state.go_to(NodePart { node, element }, Approach::Type);
}

/// What the graph shows in place of the whole board.
#[derive(Clone)]
pub(crate) struct Focus {
    pub node: ObjectId,
    pub board: Board,
}

pub(crate) fn focus_on(state: &mut DialogueState, node: ObjectId) {
    if state.focus().is_none_or(|focus| focus.node != node) {
        state.focus = state.board.around(node).map(|board| Focus { node, board });
        state.attention.is_board_new = true;
    }
}

pub(crate) fn toggle_focus(state: &mut DialogueState) {
    let selected = state.selection.part();
    if let Some(focus) = state.focus.take() {
        let part = selected.unwrap_or(NodePart::whole(focus.node));
        state.attention.bring_into_view(part, Approach::Read);
    } else if let Some(part) = selected {
        focus_on(state, part.node);
    }
}

/// Call after the board has changed. The focus ends if its node is gone.
pub(super) fn refresh_focus(state: &mut DialogueState) {
    if let Some(Focus { node, .. }) = state.focus.take() {
        state.focus = state.board.around(node).map(|board| Focus { node, board });
        state.attention.is_board_new |= state.focus.is_none();
    }
}
