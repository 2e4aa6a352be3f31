//! Adding nodes and definitions, and adding rows to the selected node.

use std::collections::HashSet;

use glam::Vec2;

use super::{DialogueState, Draft, NodePart, WantedDefinition, stand_ins};
use crate::dialogue::Change;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Category, Cue, Item, ItemKind, Node, Operand, Speech};
use crate::document::ObjectId;
use crate::tr;

/// The items that may need something to be declared along with them.
#[derive(Clone, Copy)]
pub(crate) enum NewItem {
    Line,
    Assignment,
    Run,
    Branch,
}

impl DialogueState {
    /// Adds a node and lets the user type its name. `from` is the node and exit to connect to it,
    /// and `spot` the world point for the corner of its card.
    pub(crate) fn add_node(&mut self, from: Option<(ObjectId, ObjectId)>, spot: Option<Vec2>) {
        let stem = if self.outline.nodes.is_empty() {
            "Start"
        } else {
            "Node"
        };
        let name = self.outline.unused_name(stem);
        let run = self.new_run();
        if !self.change(
            &Change::AddNode {
                name: name.clone(),
                from,
            },
            Some(run),
        ) {
            return;
        }
        let Some(node) = self.outline.node_named(&name).map(|node| node.id) else {
            return;
        };
        // The cards around a node in focus lie elsewhere than on the whole board.
        let spot = spot.filter(|_| self.focus.is_none());
        if let Some((index, spot)) = self.board.index_of(node).zip(spot) {
            self.board.settle(index, spot);
            if from.is_some() {
                // The user chose the spot, by letting the wire go there.
                self.store_cards("dialogue-step-move", Vec::new(), Some(run));
            } else {
                self.keep_cards_stored(run);
            }
        }
        self.begin_typing(NodePart::whole(node), true);
    }

    /// Adds a definition and lets the user type its name.
    pub(crate) fn add_definition(&mut self, category: Category) {
        let outline = self.outline.clone();
        let names = Names::of(&outline);
        let mut draft = Draft::new(&names, "dialogue-step-edit");
        let definition = draft.any_definition(category);
        let symbol = definition.symbol();
        draft.revision.definitions.push(definition);
        self.change(&Change::Revise(draft.revision), None);
        let added = self
            .outline
            .definitions
            .iter()
            .find(|definition| definition.symbol() == symbol);
        self.attention.definition = added.map(|added| WantedDefinition {
            id: added.id,
            is_new: true,
        });
    }

    /// Makes a change that adds to a node, selects the first new row, and lets the user type on it
    /// if it has words.
    pub(crate) fn add_rows(&mut self, node: ObjectId, change: &Change) {
        let before: HashSet<ObjectId> = self.rows_of(node).collect();
        if !self.change(change, None) {
            return;
        }
        let new = self.rows_of(node).find(|row| !before.contains(row));
        if let Some(row) = new {
            self.begin_typing(NodePart::row(node, row), true);
        }
    }

    fn rows_of(&self, node: ObjectId) -> impl Iterator<Item = ObjectId> {
        let rows = self
            .board
            .card(node)
            .into_iter()
            .flat_map(|placed| &placed.card.rows);
        rows.map(|row| row.id)
    }

    pub(crate) fn add_text(&mut self, text: String) {
        if let Some(NodePart { node, .. }) = self.selection.part() {
            let after = self.selected_item().map(|item| item.id);
            self.add_rows(node, &Change::AddText { node, after, text });
        }
    }

    pub fn add_option(&mut self) {
        if let Some(NodePart { node, element }) = self.selection.part() {
            let after = element.filter(|_| self.selected_item().is_none());
            let text = tr!("dialogue-new-option");
            self.add_rows(node, &Change::AddOption { node, after, text });
        }
    }

    /// Makes the selected option open a list of options.
    pub(crate) fn nest_option(&mut self) {
        if let Some(NodePart {
            node,
            element: Some(option),
        }) = self.selection.part()
        {
            let text = tr!("dialogue-new-option");
            self.add_rows(node, &Change::Nest { node, option, text });
        }
    }

    /// `label` is the Fluent key of the undo step.
    pub(crate) fn add_item(&mut self, label: &'static str, new: NewItem) {
        self.revise_selected(label, |node, selected, draft| {
            let kind = match new {
                NewItem::Line => ItemKind::Speech(Speech {
                    is_line: true,
                    ..Speech::plain("")
                }),
                NewItem::Assignment => ItemKind::Assign {
                    name: draft.any_variable("Boolean", "flag"),
                    value: Operand::Value(Value::Bool(true)),
                },
                NewItem::Run => ItemKind::Run(draft.any_run(true)),
                NewItem::Branch => {
                    let branch = draft.any_branch();
                    ItemKind::Branch {
                        name: draft.unused_name("phrase"),
                        branch,
                    }
                }
            };
            node.insert(selected, Item::new(kind));
            Some(())
        });
    }

    /// Puts the selected item inside an `if`. Where that cannot be, it adds an `if` that holds an
    /// empty text.
    pub(crate) fn add_condition(&mut self) {
        let can_wrap = self
            .selected_item()
            .is_some_and(|item| !item.needs_outermost_block());
        self.revise_selected("dialogue-add-condition", |node, selected, draft| {
            let condition = draft.any_test();
            if can_wrap {
                return node.wrap(selected?, condition);
            }
            let then = vec![Item::new(ItemKind::Speech(Speech::plain("")))];
            node.insert(
                selected,
                Item::new(ItemKind::If {
                    condition,
                    then,
                    otherwise: Vec::new(),
                }),
            );
            Some(())
        });
    }

    /// Replaces the selected `if` with the items inside it.
    pub(crate) fn unwrap_condition(&mut self) {
        self.revise_selected("dialogue-unwrap", |node, selected, _| {
            node.unwrap(selected?)
        });
    }

    pub(crate) fn add_cue(&mut self) {
        self.push_cue(|draft| draft.any_cue(0.0));
    }

    /// `name` is what the dialogue calls the sound's file.
    pub(crate) fn add_sound_cue(&mut self, name: String) {
        self.push_cue(|draft| Cue {
            index: Some(0.0),
            actions: vec![draft.sound_action(name)],
            ..Cue::default()
        });
    }

    fn push_cue(&mut self, make: impl FnOnce(&mut Draft) -> Cue) {
        self.revise_selected("dialogue-add-cue", |node, selected, draft| {
            let ItemKind::Speech(speech) = &mut node.item_mut(selected?)?.kind else {
                return None;
            };
            speech.cues.push(make(draft));
            draft.make_sayable(&mut speech.cues);
            Some(())
        });
    }

    /// `revise` is given a copy of the selected node and the id of the selected item. Unless it
    /// returns `None`, the copy is stored, along with whatever was declared in the draft.
    fn revise_selected(
        &mut self,
        label: &'static str,
        revise: impl FnOnce(&mut Node, Option<ObjectId>, &mut Draft) -> Option<()>,
    ) {
        let Some(mut node) = self.selected_node().cloned() else {
            return;
        };
        let outline = self.outline.clone();
        let names = Names::of(&outline);
        let mut draft = Draft::new(&names, label);
        if revise(
            &mut node,
            self.selected_item().map(|item| item.id),
            &mut draft,
        )
        .is_some()
        {
            let id = node.id;
            draft.revision.nodes.push(node);
            let change = stand_ins::adopt(self, draft);
            self.add_rows(id, &change);
        }
    }
}
