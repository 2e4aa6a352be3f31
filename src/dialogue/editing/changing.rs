//! Changing what the dialogue says. Each operation is one undo step, and a refusal becomes a
//! notice.

use super::{DialogueState, NodePart, Selection, rows};
use crate::dialogue::change::action;
use crate::dialogue::format::Edit;
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::side::{Entry, ExportSettings, ListChange};
use crate::dialogue::model::symbols::{Kind, Symbol, as_name};
use crate::dialogue::{Change, Dialogue, Direction};
use crate::document::operation::Operable;
use crate::document::text::Splice;
use crate::document::{Action, ObjectId, Severity};
use crate::tr;

impl DialogueState {
    /// A number that joins the edits of one undo step.
    pub(crate) fn new_run(&mut self) -> u64 {
        self.runs_begun += 1;
        self.runs_begun
    }

    /// Returns whether the change was made.
    pub(crate) fn perform(&mut self, action: Action<&Change>) -> bool {
        // It needs a run, so that the cards that it pushes aside join its undo step.
        let action = match action {
            Action::Apply(change) => Action::Merge(self.new_run(), change),
            other => other,
        };
        let run = match action {
            Action::Merge(run, _) => Some(run),
            _ => None,
        };
        let outcome = self.dialogue.perform(action);
        self.catch_up();
        if let Err(reason) = outcome {
            self.attention.tell(Severity::Warning, reason);
            return false;
        }
        if let Some(run) = run {
            self.keep_cards_stored(run);
        }
        true
    }

    /// Returns whether the change was made. Changes with the same `run` are one undo step.
    pub(crate) fn change(&mut self, change: &Change, run: Option<u64>) -> bool {
        self.perform(action(change, run))
    }

    /// Carries out what a text field asks for.
    pub(crate) fn change_as_typed(
        &mut self,
        typed: Action<String>,
        to_change: impl FnOnce(String) -> Change,
    ) {
        match typed {
            Action::Merge(run, text) => {
                self.change(&to_change(text), Some(run));
            }
            Action::Apply(text) => {
                self.change(&to_change(text), None);
            }
            Action::Preview(_) | Action::Commit | Action::Cancel => {}
        }
    }

    /// Changes the words of a text or an option.
    pub(crate) fn set_text(&mut self, node: ObjectId, element: ObjectId, typed: Action<String>) {
        self.change_as_typed(typed, |text| Change::SetText {
            node,
            element,
            text,
        });
    }

    /// Changes the source as text. Call [`Self::catch_up`] after the last such edit.
    pub(crate) fn edit_source(&mut self, label: String, action: Action<Vec<Splice>>) {
        if let Dialogue::Source(document) = &mut self.dialogue {
            document.perform(label, action.map(Edit::Content));
        }
    }

    /// Goes by the node's id, since two nodes may have one name. Any node may lead to it, so in a long
    /// story this is a large operation.
    pub fn rename_node(&mut self, node: ObjectId, typed: &str) {
        let name = as_name(typed, &Kind::Node);
        self.operate(
            tr!("dialogue-step-rename"),
            self.whole_size(),
            move |state| {
                state.change(&Change::Rename { node, name }, None);
            },
        );
    }

    pub(crate) fn rename_symbol(&mut self, symbol: Symbol, typed: &str) {
        let name = as_name(typed, &symbol.kind);
        self.operate(
            tr!("dialogue-step-rename"),
            self.whole_size(),
            move |state| {
                if state.change(&Change::RenameSymbol(symbol.clone(), name.clone()), None) {
                    state.reading.follow_rename(&symbol, &name, &state.outline);
                    state.attention.renamed = Some((symbol, name));
                }
            },
        );
    }

    /// Makes a way out of `node` lead to the node `to`.
    pub(crate) fn connect(&mut self, node: ObjectId, exit: ObjectId, to: ObjectId) {
        let Some(to) = self.outline.node(to) else {
            return;
        };
        let target = Target::Node(to.name.clone());
        let row = self
            .board
            .card(node)
            .and_then(|placed| placed.card.row(exit));
        if row.and_then(|row| row.target.as_ref()) != Some(&target) {
            self.change(&Change::Connect { node, exit, target }, None);
        }
    }

    /// Makes the selected way out end the dialogue.
    pub(crate) fn disconnect(&mut self) {
        if let Some(exit) = self.selected_exit() {
            let change = Change::Connect {
                node: exit.node,
                exit: exit.id,
                target: Target::End,
            };
            self.change(&change, None);
        }
    }

    pub(crate) fn can_move_row(&self, direction: Direction) -> bool {
        if let Selection::Rows(_) = self.selection {
            return rows::spot_beyond(self, direction).is_some();
        }
        let (Some(node), Some(found)) = (self.selected_node(), self.selected_element()) else {
            return false;
        };
        let neighbour = match direction {
            Direction::Up => found.previous,
            Direction::Down => found.following,
        };
        // An item at the edge of an `if` moves out of it.
        neighbour.is_some() || found.parent != node.id && self.selected_item().is_some()
    }

    pub(crate) fn move_row(&mut self, direction: Direction) {
        if let Some(part) = self.selection.part() {
            self.change(
                &Change::Move {
                    node: part.node,
                    element: part.id(),
                    direction,
                },
                None,
            );
        } else if let Some((node, spot)) = rows::spot_beyond(self, direction) {
            rows::move_to(self, node, spot);
        }
    }

    pub fn delete_selection(&mut self) {
        match self.selection {
            Selection::Nothing => {}
            Selection::Patch(index) => {
                if self.selected_patch().is_some() {
                    let entry = Entry::Patch(ListChange::Remove(index));
                    self.dialogue
                        .edit_side(tr!("dialogue-delete"), vec![entry], None);
                }
                self.select_nothing();
            }
            Selection::Rows(_)
            | Selection::Part(NodePart {
                element: Some(_), ..
            }) => rows::delete(self),
            Selection::Part(_) | Selection::Nodes(_) => {
                let cards = self.selected_cards().into_iter();
                let nodes = cards.map(|index| self.board.cards[index].id()).collect();
                self.change(&Change::RemoveAll(nodes), None);
            }
        }
    }

    /// Other languages follow only what was changed since the last save, which this would hide. So
    /// a dialogue that has any must be saved first.
    pub(crate) fn remove_bom(&mut self) {
        self.dialogue.remove_bom();
        self.catch_up();
    }

    pub(crate) fn toggle_export_on_save(&mut self) {
        let entry = Entry::Export(ExportSettings {
            on_save: !self.side().export.on_save,
        });
        self.dialogue
            .edit_side(tr!("dialogue-export-on-save"), vec![entry], None);
    }
}
