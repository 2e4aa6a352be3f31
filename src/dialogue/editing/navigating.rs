//! Moving the selection through the graph, and going to a place.

use std::collections::HashSet;

use super::{Approach, DialogueState, NodePart, View, WantedDefinition, wayfinding};
use crate::dialogue::board::card::RowKind;
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::{Change, Direction};
use crate::document::ObjectId;

/// A way out of a node.
pub(crate) struct Exit {
    pub node: ObjectId,
    /// The id of an option, or of the node for its `next`.
    pub id: ObjectId,
    pub target: Target,
}

impl DialogueState {
    /// The selected option, or else the way out at the end of the selected node.
    pub(crate) fn selected_exit(&self) -> Option<Exit> {
        let node = self.selected_node()?;
        let selected = self.selection.part()?.id();
        let mut exits = node.exits().into_iter();
        let (id, target) = exits.find(|(exit, _)| *exit == selected || *exit == node.id)?;
        Some(Exit {
            node: node.id,
            id,
            target: target.clone(),
        })
    }

    /// Goes where the selected way out leads, and makes a node there if it leads to none.
    pub fn follow_exit(&mut self) {
        let Some(exit) = self.selected_exit() else {
            return;
        };
        self.came_from = Some(NodePart::row(exit.node, exit.id));
        let Some(name) = exit.target.node() else {
            return self.add_node(Some((exit.node, exit.id)), None);
        };
        if self.outline.node_named(name).is_none() {
            self.change(
                &Change::AddNode {
                    name: name.to_owned(),
                    from: None,
                },
                None,
            );
        }
        if let Some(node) = self.outline.node_named(name) {
            self.go_to(NodePart::whole(node.id), Approach::Pan);
        }
    }

    /// Selects a row that leads to the selected node: the one last followed, if it does.
    pub fn go_back(&mut self) {
        let here = self.selected_card();
        let arriving = self.board.edges.iter().filter(|edge| Some(edge.to) == here);
        let sources = arriving.map(|edge| {
            let from = &self.board.cards[edge.from];
            NodePart::row(from.id(), from.card.rows[edge.row].id)
        });
        if let Some(source) = sources.min_by_key(|source| Some(*source) != self.came_from) {
            self.go_to(source, Approach::Pan);
        }
    }

    /// Steps through a card's title and rows, then on to the card that follows it in the file.
    pub(crate) fn select_neighbour(&mut self, direction: Direction) {
        if let Some(&last) = self.selection.rows().last() {
            self.select(last);
        }
        let current = self.selected_card().unwrap_or(0);
        let near = self
            .board
            .cards
            .iter()
            .take(current + 2)
            .skip(current.saturating_sub(1));
        let mut stops = Vec::new();
        for placed in near {
            let node = placed.id();
            stops.push(NodePart::whole(node));
            // An `if` and its `else` are two rows with one id.
            let mut seen = HashSet::from([node]);
            let rows = placed.card.rows.iter();
            let rows = rows.filter(|row| row.kind != RowKind::Comment && seen.insert(row.id));
            stops.extend(rows.map(|row| NodePart::row(node, row.id)));
        }
        let selected = self.selection.part();
        let next = match (
            stops.iter().position(|stop| Some(*stop) == selected),
            direction,
        ) {
            (None, _) => 0,
            (Some(at), Direction::Up) => at.saturating_sub(1),
            (Some(at), Direction::Down) => at + 1,
        };
        if let Some(&stop) = stops.get(next) {
            self.go_to(stop, Approach::Pan);
        }
    }

    fn selected_card(&self) -> Option<usize> {
        self.board.index_of(self.selection.part()?.node)
    }

    pub(crate) fn go_to(&mut self, part: NodePart, approach: Approach) {
        self.select(part);
        if self.focus.is_some() {
            wayfinding::focus_on(self, part.node);
        }
        self.attention.bring_into_view(part, approach);
    }

    /// Shows a node, a row or a definition in whichever view has it.
    pub(crate) fn show_place(&mut self, place: Use) {
        if self.outline.definition(place.declaration).is_some() {
            self.attention.view = Some(View::Definitions);
            self.attention.definition = Some(WantedDefinition {
                id: place.declaration,
                is_new: false,
            });
        } else {
            self.attention.view = Some(View::Graph);
            self.go_to(
                NodePart::row(place.declaration, place.element),
                Approach::Read,
            );
        }
    }

    /// As [`Self::show_place`], for something that is known only by its id.
    pub(crate) fn show_object(&mut self, id: ObjectId) {
        let in_node = self.outline.nodes.iter().find_map(|node| {
            let declaration = node.id;
            if node.locate(id).is_some() {
                return Some(Use {
                    declaration,
                    element: id,
                });
            }
            // A node's variables have no rows. They are among the fields of the whole node.
            let is_variable = node.variables.iter().any(|variable| variable.id == id);
            is_variable.then_some(Use {
                declaration,
                element: node.id,
            })
        });
        self.show_place(in_node.unwrap_or(Use {
            declaration: id,
            element: id,
        }));
    }
}
