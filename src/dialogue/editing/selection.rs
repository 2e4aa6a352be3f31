//! What is selected on the graph.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Approach, DialogueState, TypingOn, TypingRequest, View, wayfinding};
use crate::dialogue::model::outline::{Element, Item, Located, Node};
use crate::dialogue::model::side::Patch;
use crate::document::ObjectId;

/// A node as a whole, or one row of its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodePart {
    pub node: ObjectId,
    /// An item or an option of the node. `None` stands for the whole node.
    pub element: Option<ObjectId>,
}

impl NodePart {
    pub fn whole(node: ObjectId) -> Self {
        Self {
            node,
            element: None,
        }
    }

    /// A card's last row, the way out of the node itself, has the node's id and stands for the
    /// whole node.
    pub fn row(node: ObjectId, row: ObjectId) -> Self {
        Self {
            node,
            element: Some(row).filter(|row| *row != node),
        }
    }

    pub(crate) fn id(self) -> ObjectId {
        self.element.unwrap_or(self.node)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    Nothing,
    Part(NodePart),
    /// Two or more rows, of any nodes, in the order in which they were selected.
    Rows(Vec<NodePart>),
    /// Two or more whole nodes.
    Nodes(HashSet<ObjectId>),
    /// A group or a note, by its index in the side data.
    Patch(usize),
}

impl Selection {
    fn of_nodes(nodes: HashSet<ObjectId>) -> Self {
        match nodes.iter().next() {
            None => Self::Nothing,
            Some(&node) if nodes.len() == 1 => Self::Part(NodePart::whole(node)),
            Some(_) => Self::Nodes(nodes),
        }
    }

    pub(super) fn of_rows(rows: Vec<NodePart>) -> Self {
        match rows[..] {
            [] => Self::Nothing,
            [row] => Self::Part(row),
            _ => Self::Rows(rows),
        }
    }

    /// The selected rows, be they one or several.
    pub fn rows(&self) -> &[NodePart] {
        match self {
            Self::Part(part) if part.element.is_some() => std::slice::from_ref(part),
            Self::Rows(rows) => rows,
            Self::Nothing | Self::Part(_) | Self::Nodes(_) | Self::Patch(_) => &[],
        }
    }

    pub(crate) fn has_row(&self, element: ObjectId) -> bool {
        self.rows().iter().any(|row| row.element == Some(element))
    }

    pub fn part(&self) -> Option<NodePart> {
        match self {
            Self::Part(part) => Some(*part),
            Self::Nothing | Self::Rows(_) | Self::Nodes(_) | Self::Patch(_) => None,
        }
    }

    pub(crate) fn patch(&self) -> Option<usize> {
        match self {
            Self::Patch(index) => Some(*index),
            Self::Nothing | Self::Part(_) | Self::Rows(_) | Self::Nodes(_) => None,
        }
    }

    /// The nodes that are selected, or that of the one selected row.
    pub(crate) fn nodes(&self) -> HashSet<ObjectId> {
        match self {
            Self::Part(part) => HashSet::from([part.node]),
            Self::Nodes(nodes) => nodes.clone(),
            Self::Nothing | Self::Rows(_) | Self::Patch(_) => HashSet::new(),
        }
    }

    pub(crate) fn node_count(&self) -> usize {
        match self {
            Self::Part(_) => 1,
            Self::Nodes(nodes) => nodes.len(),
            Self::Nothing | Self::Rows(_) | Self::Patch(_) => 0,
        }
    }

    pub(crate) fn has_node(&self, node: ObjectId) -> bool {
        match self {
            Self::Part(part) => part.node == node,
            Self::Nodes(nodes) => nodes.contains(&node),
            Self::Nothing | Self::Rows(_) | Self::Patch(_) => false,
        }
    }
}

impl DialogueState {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The node of the selected part. There is none while several nodes are selected.
    pub(crate) fn selected_node(&self) -> Option<&Node> {
        let placed = self.board.card(self.selection.part()?.node)?;
        Some(&placed.card.node)
    }

    pub(crate) fn selected_element(&self) -> Option<Located<'_>> {
        self.selected_node()?
            .locate(self.selection.part()?.element?)
    }

    pub(crate) fn selected_item(&self) -> Option<&Item> {
        match self.selected_element()?.element {
            Element::Item(item) => Some(item),
            Element::Choice(_) => None,
        }
    }

    pub(crate) fn selected_patch(&self) -> Option<&Arc<Patch>> {
        self.side().patches.get(self.selection.patch()?)
    }

    /// Indices into the board's cards, in the order of the file.
    pub(super) fn selected_cards(&self) -> Vec<usize> {
        let nodes = self.selection.nodes().into_iter();
        let mut indices: Vec<usize> = nodes.filter_map(|node| self.board.index_of(node)).collect();
        indices.sort_unstable();
        indices
    }

    /// Selects on the graph, and shows the same place in the source.
    pub fn select(&mut self, part: NodePart) {
        self.selection = Selection::Part(part);
        self.trail.visit(part);
        self.show_selection_in_source();
    }

    pub fn select_nodes(&mut self, nodes: HashSet<ObjectId>) {
        self.selection = Selection::of_nodes(nodes);
    }

    pub(crate) fn select_all(&mut self) {
        self.select_nodes(self.outline.nodes.iter().map(|node| node.id).collect());
    }

    /// Adds the node to the selection, or takes it out.
    pub fn toggle_selected(&mut self, node: ObjectId) {
        self.select_nodes(&self.selection.nodes() ^ &HashSet::from([node]));
    }

    pub(crate) fn select_patch(&mut self, index: usize) {
        self.selection = Selection::Patch(index);
    }

    pub(crate) fn select_nothing(&mut self) {
        self.selection = Selection::Nothing;
    }

    /// What is written at this byte of the source.
    pub(crate) fn part_at(&self, byte: usize) -> Option<NodePart> {
        let (node, element) = self.script()?.at(byte)?;
        Some(NodePart { node, element })
    }

    /// Follows the source's caret, and so does not move it as [`Self::select`] would.
    pub(crate) fn select_from_source(&mut self, part: NodePart, approach: Approach) {
        self.selection = Selection::Part(part);
        self.trail.visit(part);
        self.show_part(part, approach);
    }

    /// Brings a part into view. A focus moves to its node if that is not among those that it shows.
    pub(super) fn show_part(&mut self, part: NodePart, approach: Approach) {
        if self.focus.is_some() && self.shown_board().card(part.node).is_none() {
            wayfinding::focus_on(self, part.node);
        }
        self.attention.bring_into_view(part, approach);
    }

    pub(crate) fn show_selection_in_source(&mut self) {
        if let Some(part) = self.selection.part()
            && let Some(script) = self.script()
            && let Some(bytes) = script.bytes_of(part.node, part.id())
        {
            self.attention.source = Some(bytes.start..bytes.start);
        }
    }

    /// Selects the part and, if it is a title, a text or an option, lets the user type on it. Any
    /// other row has its fields in the inspector.
    pub(crate) fn begin_typing(&mut self, part: NodePart, selects_all: bool) {
        self.select(part);
        self.attention.view = Some(View::Graph);
        self.show_part(part, Approach::Type);
        let is_title = part.element.is_none();
        let has_words = self
            .selected_element()
            .is_some_and(|found| found.element.text().is_some());
        if is_title || has_words {
            self.attention.typing = Some(TypingRequest {
                on: TypingOn::Part(part),
                selects_all: selects_all || is_title,
            });
        }
    }

    pub(crate) fn begin_typing_on_selection(&mut self) {
        match self.selection {
            Selection::Part(part) => self.begin_typing(part, false),
            Selection::Patch(_) => {
                self.attention.typing = Some(TypingRequest {
                    on: TypingOn::SelectedPatch,
                    selects_all: true,
                });
            }
            Selection::Nothing | Selection::Rows(_) | Selection::Nodes(_) => {}
        }
    }

    pub(super) fn deselect_what_is_gone(&mut self) {
        match &self.selection {
            // A row that has gone does not widen to its node, or a second Delete would take that.
            Selection::Part(part) => {
                let is_row_gone = part.element.is_some() && self.selected_element().is_none();
                if is_row_gone || self.selected_node().is_none() {
                    self.select_nothing();
                }
            }
            Selection::Rows(rows) => {
                let is_left = |row: &&NodePart| {
                    let placed = self.board.card(row.node);
                    placed.is_some_and(|placed| placed.card.row(row.id()).is_some())
                };
                self.selection = Selection::of_rows(rows.iter().filter(is_left).copied().collect());
            }
            Selection::Nodes(nodes) if self.arranging.is_none() => {
                let is_left = |node: &ObjectId| self.board.index_of(*node).is_some();
                if !nodes.iter().all(is_left) {
                    self.select_nodes(nodes.iter().copied().filter(is_left).collect());
                }
            }
            Selection::Nothing | Selection::Nodes(_) | Selection::Patch(_) => {}
        }
    }

    /// What an edit script sees: the names of the nodes, and the row's position from 1.
    pub(crate) fn selection_for_scripts(&self) -> serde_json::Value {
        let nodes = self.outline.nodes.iter();
        let selected = nodes.filter(|node| self.selection.has_node(node.id));
        let names: Vec<&str> = selected.map(|node| node.name.as_str()).collect();
        let position = self.selection.part().and_then(|part| {
            let elements = self.outline.node(part.node)?.elements();
            elements
                .iter()
                .position(|found| Some(found.element.id()) == part.element)
        });
        serde_json::json!({ "nodes": names, "element": position.map(|index| index + 1) })
    }
}
