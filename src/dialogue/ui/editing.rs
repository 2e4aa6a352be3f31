//! Adding to the selected node, moving through the graph by keyboard, and the clipboard.

use std::collections::HashSet;

use egui::Pos2;

use super::form::Form;
use super::{DialogueEditor, Selection, commands, paint};
use crate::commands::Command;
use crate::dialogue::Change;
use crate::dialogue::board::layout::CARD_GAP;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Case, Element, Item, ItemKind, Node, Operand, Speech, Target,
};
use crate::dialogue::model::side::{Entry, ListChange};
use crate::document::{ObjectId, Severity};
use crate::tr;
use crate::widgets::editor::Host;

impl DialogueEditor {
    /// `from` is the node and exit to connect, and `spot` the world point for the card's corner.
    pub(super) fn add_node(
        &mut self,
        from: Option<(ObjectId, ObjectId)>,
        spot: Option<Pos2>,
        host: &mut Host,
    ) {
        let (name, run) = (
            self.outline.unused_name(if self.outline.nodes.is_empty() {
                "Start"
            } else {
                "Node"
            }),
            self.new_run(),
        );
        if self.change(
            &Change::AddNode {
                name: name.clone(),
                from,
            },
            Some(run),
            host,
        ) && let Some(node) = self.outline.node_named(&name).map(|node| node.id)
        {
            if let Some((index, spot)) = self.board.index_of(node).zip(spot) {
                self.board.settle(index, glam::vec2(spot.x, spot.y));
                match from {
                    // The user chose the spot, by letting the wire go there.
                    Some(_) => self.store_cards("dialogue-step-move", Vec::new(), Some(run)),
                    None => self.keep_cards_stored(run),
                }
            }
            self.begin_typing(
                Selection {
                    node,
                    element: None,
                },
                true,
            );
        }
    }

    /// Makes a change that adds to a node, selects the first new row, and starts typing if that is
    /// a text.
    pub(super) fn add_element(&mut self, node: ObjectId, change: &Change, host: &mut Host) {
        let rows = |editor: &Self| {
            editor.board.card(node).map_or(Vec::new(), |placed| {
                placed.card.rows.iter().map(|row| row.id).collect()
            })
        };
        let before: HashSet<ObjectId> = rows(self).into_iter().collect();
        if self.change(change, None, host)
            && let Some(new) = rows(self).into_iter().find(|id| !before.contains(id))
        {
            self.begin_typing(
                Selection {
                    node,
                    element: Some(new),
                },
                true,
            );
        }
    }

    pub(super) fn selected_item(&self) -> Option<ObjectId> {
        self.selected_element()
            .filter(|found| matches!(found.element, Element::Item(_)))
            .map(|found| found.element.id())
    }

    /// The commands that work on a copy of the node, and may declare what the new item needs.
    pub(super) fn revise_selected(&mut self, command: &Command, host: &mut Host) -> Option<()> {
        let (outline, mut node) = (self.outline.clone(), self.selected_node()?.clone());
        let item = self.selected_item();
        let names = Names::of(&outline);
        let mut form = Form::new(&names, &self.dialogue);
        let text = |is_line| {
            ItemKind::Speech(Speech {
                is_line,
                ..Speech::plain("")
            })
        };
        let can_wrap = item
            .and_then(|id| node.item_mut(id))
            .is_some_and(|own| !own.needs_outermost_block());
        let added = match command {
            _ if *command == commands::ADD_LINE => Some(text(true)),
            _ if *command == commands::ADD_ASSIGNMENT => Some(ItemKind::Assign {
                name: form.any_variable("Boolean", "flag"),
                value: Operand::Value(Value::Bool(true)),
            }),
            _ if *command == commands::ADD_RUN => Some(ItemKind::Run(form.any_run(true))),
            _ if *command == commands::ADD_BRANCH => {
                let cases = vec![Case {
                    name: form.any_variable("Boolean", "flag"),
                    ..Case::default()
                }];
                Some(ItemKind::Branch {
                    name: form.unused_name("phrase"),
                    branch: Branch {
                        selector: None,
                        cases,
                    },
                })
            }
            _ if *command == commands::ADD_CONDITION && can_wrap => {
                node.wrap(item?, form.any_test()).map(|()| None)?
            }
            _ if *command == commands::ADD_CONDITION => Some(ItemKind::If {
                condition: form.any_test(),
                then: vec![Item::new(text(false))],
                otherwise: Vec::new(),
            }),
            _ if *command == commands::UNWRAP => node.unwrap(item?).map(|()| None)?,
            _ => {
                let ItemKind::Speech(speech) = &mut node.item_mut(item?)?.kind else {
                    return None;
                };
                form.add_cue(&mut speech.cues, 0.0);
                form.make_sayable(&mut speech.cues);
                None
            }
        };
        added
            .into_iter()
            .for_each(|kind| node.insert(item, Item::new(kind)));
        let id = node.id;
        form.revision.label = command.id;
        form.revision.nodes.push(node);
        self.add_element(id, &Change::Revise(form.revision), host);
        Some(())
    }

    pub(super) fn delete_selection(&mut self, host: &mut Host) {
        if let Some((index, _)) = self.selected_patch() {
            self.patch = None;
            return self.dialogue.edit_side(
                tr!("dialogue-delete"),
                vec![Entry::Patch(ListChange::Remove(index))],
                None,
            );
        }
        let Some(Selection {
            node,
            element: Some(element),
        }) = self.selection
        else {
            let nodes = self
                .selected_cards()
                .into_iter()
                .map(|index| self.board.cards[index].id());
            self.change(&Change::RemoveAll(nodes.collect()), None, host);
            return;
        };
        let neighbour = self
            .selected_element()
            .and_then(|found| found.following.or(found.previous));
        if self.change(&Change::Remove { node, element }, None, host) {
            self.select(Some(Selection {
                node,
                element: neighbour,
            }));
        }
    }

    /// The selected option, or else the node's own way out.
    pub(super) fn selected_exit(&self) -> Option<(ObjectId, ObjectId, Target)> {
        let (node, selected) = (self.selected_node()?, self.selection?.id());
        let (exit, target) = node
            .exits()
            .into_iter()
            .find(|(exit, _)| *exit == selected || *exit == node.id)?;
        Some((node.id, exit, target.clone()))
    }

    /// Goes where the selected way out leads, and makes a node there if it leads to none.
    pub(super) fn follow_exit(&mut self, host: &mut Host) {
        let Some((node, exit, target)) = self.selected_exit() else {
            return;
        };
        self.came_from = Some(Selection::of_row(node, exit));
        match target.node() {
            None => self.add_node(Some((node, exit)), None, host),
            Some(name) => {
                if self.outline.node_named(name).is_none() {
                    self.change(
                        &Change::AddNode {
                            name: name.to_owned(),
                            from: None,
                        },
                        None,
                        host,
                    );
                }
                self.go_to(self.outline.node_named(name).map(|node| Selection {
                    node: node.id,
                    element: None,
                }));
            }
        }
    }

    /// Selects a row that leads to the selected node: the one last followed, if it does.
    pub(super) fn go_back(&mut self) {
        let here = self
            .selection
            .and_then(|selection| self.board.index_of(selection.node));
        let sources = self
            .board
            .edges
            .iter()
            .filter(|edge| Some(edge.to) == here)
            .map(|edge| {
                let (node, row) = (
                    self.board.cards[edge.from].id(),
                    self.board.cards[edge.from].card.rows[edge.row].id,
                );
                Selection::of_row(node, row)
            });
        self.go_to(sources.min_by_key(|source| Some(*source) != self.came_from));
    }

    fn go_to(&mut self, place: Option<Selection>) {
        if let Some(place) = place {
            self.select(Some(place));
            self.graph.bring_into_view(place, false);
        }
    }

    /// Steps through a card's title and rows, then on to the card that follows it in the file.
    pub(super) fn select_neighbour(&mut self, step: isize) {
        let current = self
            .selection
            .and_then(|selection| self.board.index_of(selection.node))
            .unwrap_or(0);
        let mut stops = Vec::new();
        for placed in self
            .board
            .cards
            .iter()
            .take(current + 2)
            .skip(current.saturating_sub(1))
        {
            let node = placed.id();
            stops.push(Selection {
                node,
                element: None,
            });
            let mut seen = std::collections::HashSet::from([node]);
            let rows = placed.card.rows.iter().filter(|row| seen.insert(row.id));
            stops.extend(rows.map(|row| Selection {
                node,
                element: Some(row.id),
            }));
        }
        let at = stops.iter().position(|stop| Some(*stop) == self.selection);
        self.go_to(
            stops
                .get(at.map_or(0, |at| at.saturating_add_signed(step)))
                .copied(),
        );
    }

    /// Words that are no Mortar become a text of the selected node. Copies of the selected nodes go
    /// below those.
    pub(super) fn paste_text(&mut self, text: &str, host: &mut Host) {
        let Some(change) = self.dialogue.pasting(text) else {
            let Some(node) = self.selection.map(|own| own.node) else {
                return host.toast(Severity::Note, tr!("dialogue-nothing-to-paste"));
            };
            let change = Change::AddText {
                node,
                after: self.selected_item(),
                text: text.trim().replace("\r\n", "\n"),
            };
            return self.add_element(node, &change, host);
        };
        let (count, run, originals) = (
            self.outline.nodes.len(),
            self.new_run(),
            self.selected_cards(),
        );
        let old_places: Vec<_> = originals
            .iter()
            .map(|&index| paint::bounds(&self.board.cards[index]))
            .collect();
        if !self.change(&change, Some(run), host) {
            return;
        }
        let pasted: Vec<ObjectId> = self.outline.nodes[count..]
            .iter()
            .map(|node: &std::sync::Arc<Node>| node.id)
            .collect();
        if old_places.len() == pasted.len() {
            let height = old_places
                .iter()
                .copied()
                .fold(egui::Rect::NOTHING, egui::Rect::union)
                .height();
            for (node, old) in pasted.iter().zip(old_places) {
                self.board.index_of(*node).into_iter().for_each(|index| {
                    self.board
                        .settle(index, glam::vec2(old.left(), old.top() + height + CARD_GAP))
                });
            }
            self.keep_cards_stored(run);
        }
        self.go_to(pasted.first().map(|&node| Selection {
            node,
            element: None,
        }));
        self.selected = pasted.into_iter().collect();
    }
}
