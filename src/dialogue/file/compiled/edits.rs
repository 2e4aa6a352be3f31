//! Graph edits on compiled JSON.

use std::collections::HashSet;
use std::ops::Range;

use super::schema::{Choice, Item, Node};
use super::{Compiled, Step, reading, writing};
use crate::dialogue::file::editable::{Editable, Slot};
use crate::dialogue::model::outline::{self, Definition, Element, ItemKind, Target};
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;
use crate::document::json::Tracked;

/// The list that holds an option, and its index there.
fn find_option(node: &mut Node, id: ObjectId) -> Option<(&mut Vec<Choice>, usize)> {
    fn within(list: &mut Vec<Choice>, id: ObjectId) -> Option<(&mut Vec<Choice>, usize)> {
        match list.iter().position(|option| option.origin.id == id) {
            Some(index) => Some((list, index)),
            None => list
                .iter_mut()
                .find_map(|option| within(option.nested.as_mut()?, id)),
        }
    }
    node.content
        .iter_mut()
        .find_map(|item| within(item.options.as_mut()?, id))
}

fn option_mut(node: &mut Node, id: ObjectId) -> Option<&mut Choice> {
    find_option(node, id).map(|(list, index)| &mut list[index])
}

fn carries(item: &Item, assignment: ObjectId) -> bool {
    item.assignments
        .iter()
        .flatten()
        .any(|entry| entry.origin.id == assignment)
}

/// The entries of `content` that an item of the outline stands for. An assignment stands for the
/// text that carries it.
fn entries_of(node: &Node, id: ObjectId) -> Option<Range<usize>> {
    let index_of = |id| {
        node.content
            .iter()
            .position(|item| item.origin.id == id || carries(item, id))
    };
    let outlined = reading::node(node);
    match outlined.locate(id)?.element {
        Element::Item(outline::Item {
            kind: ItemKind::If {
                then, otherwise, ..
            },
            ..
        }) => {
            Some(index_of(then.first()?.id)?..index_of(otherwise.last().or(then.last())?.id)? + 1)
        }
        _ => index_of(id).map(|index| index..index + 1),
    }
}

pub(super) fn retarget(node: &mut Node, exit: ObjectId, target: &Target) -> Option<()> {
    let next = target.node().map(str::to_owned);
    if exit == node.origin.id {
        node.next = next;
    } else {
        let option = option_mut(node, exit)?;
        option.action = next.is_none().then(|| target.word().to_owned());
        option.next = next;
        option.nested = None;
    }
    Some(())
}

fn new_option(text: &str) -> Choice {
    Choice {
        text: text.to_owned(),
        action: Some(Target::End.word().to_owned()),
        ..Choice::default()
    }
}

fn insertions(nodes: &[&outline::Node], first_index: usize) -> Vec<Step> {
    let insertion = |(new, index): (&&outline::Node, usize)| {
        let mut node = Node::default();
        writing::node(&mut node, new);
        Step::InsertNode {
            index,
            node: Tracked::new(node),
        }
    };
    nodes.iter().zip(first_index..).map(insertion).collect()
}

impl Compiled {
    fn edit_node(
        &self,
        node: ObjectId,
        change: impl FnOnce(&mut Node) -> Option<()>,
    ) -> Option<Vec<Step>> {
        self.rewritten(node, change).map(|step| vec![step])
    }
}

impl Editable for Compiled {
    fn append_source(&self, _: &str) -> Option<Self::Edit> {
        None
    }

    fn add_nodes(&self, nodes: &[&outline::Node]) -> Option<Self::Edit> {
        Some(insertions(nodes, self.nodes.len()))
    }

    fn add_nodes_before(&self, nodes: &[&outline::Node], next: ObjectId) -> Option<Self::Edit> {
        Some(insertions(nodes, self.index_of(next)?))
    }

    fn add_node_after(&self, above: ObjectId, new: &outline::Node) -> Option<Self::Edit> {
        let mut steps = self.add_nodes(&[new])?;
        if let [Step::InsertNode { index, .. }] = &mut steps[..] {
            *index = self.index_of(above)? + 1;
        }
        Some(steps)
    }

    fn revise_node(&self, old: &outline::Node, new: &outline::Node) -> Option<Self::Edit> {
        self.edit_node(old.id, |node| {
            writing::node(node, new);
            Some(())
        })
    }

    fn add_definition(&self, new: &Definition) -> Option<Self::Edit> {
        let list = writing::list_for(&new.kind).to_owned();
        let entry = writing::definition(None, new);
        Some(vec![Step::InsertDefinition {
            list,
            index: usize::MAX,
            entry,
        }])
    }

    fn revise_definition(&self, old: &Definition, new: &Definition) -> Option<Self::Edit> {
        let (list, index) = self.place_of(old.id)?;
        Some(vec![Step::ReplaceDefinition(writing::definition(
            Some(&self.lists[list].stored[index]),
            new,
        ))])
    }

    fn remove_declarations(&self, ids: &HashSet<ObjectId>) -> Option<Self::Edit> {
        let definitions = self
            .lists
            .iter()
            .flat_map(|list| list.stored.iter().filter_map(|entry| entry.id()));
        // The last first, so that neither this nor its undoing shifts what is yet to come.
        let nodes = self
            .nodes
            .iter()
            .rev()
            .map(|node| node.id)
            .filter(|id| ids.contains(id))
            .map(Step::RemoveNode);
        Some(
            definitions
                .filter(|id| ids.contains(id))
                .map(Step::RemoveDefinition)
                .chain(nodes)
                .collect(),
        )
    }

    fn set_name(&self, node: ObjectId, name: &str) -> Option<Self::Edit> {
        Some(vec![Step::SetName {
            node,
            name: name.to_owned(),
        }])
    }

    fn set_target(&self, node: ObjectId, exit: ObjectId, target: &Target) -> Option<Self::Edit> {
        Some(vec![Step::SetTarget {
            node,
            exit,
            word: target.word().to_owned(),
        }])
    }

    fn add_text(&self, node: ObjectId, slot: Slot, text: &str) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            let mut item = Item {
                kind: "text".to_owned(),
                value: Some(text.to_owned()),
                ..Item::default()
            };
            let index = match slot {
                Slot::Before(id) => entries_of(node, id)?.start,
                Slot::After(id) => entries_of(node, id)?.end,
                Slot::Last => node.content.len(),
            };
            // After a text of a block, the new one belongs to the block too.
            if let Slot::After(id) = slot
                && let Some(sibling) = node
                    .content
                    .iter()
                    .find(|item| item.origin.id == id || carries(item, id))
            {
                item.condition = sibling.condition.clone();
                if let Some(kept) = &mut item.condition {
                    kept.origin = kept.origin.map(|origin| origin.copied());
                }
            }
            node.content.insert(index, item);
            Some(())
        })
    }

    fn add_choice(&self, node: ObjectId, text: &str) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            let options = Some(vec![new_option(text)]);
            node.content.push(Item {
                kind: "choice".to_owned(),
                options,
                ..Item::default()
            });
            Some(())
        })
    }

    fn add_option(&self, node: ObjectId, after: ObjectId, text: &str) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            find_option(node, after).map(|(list, at)| list.insert(at + 1, new_option(text)))
        })
    }

    fn nest(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit> {
        let outlined = &self.nodes[self.index_of(node)?];
        // Each list costs two of the 128 levels that a JSON reader accepts.
        let depth = std::iter::successors(outlined.locate(option), |inner| {
            outlined.locate(inner.parent)
        })
        .count();
        self.edit_node(node, |node| {
            let outer = option_mut(node, option).filter(|_| depth < 58)?;
            outer.nested = Some(vec![Choice {
                next: outer.next.take(),
                action: outer.action.take(),
                ..new_option(text)
            }]);
            Some(())
        })
    }

    fn set_speech(
        &self,
        node: ObjectId,
        item: ObjectId,
        old: &Wording,
        new: &Wording,
    ) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            let item = node
                .content
                .iter_mut()
                .find(|entry| entry.origin.id == item)?;
            writing::wording(item, new);
            let moved = old.cue_mover(new);
            for event in item
                .events
                .iter_mut()
                .flatten()
                .filter(|event| event.index_variable.is_none())
            {
                event.index = moved(event.index);
            }
            Some(())
        })
    }

    fn set_option_text(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            option_mut(node, option).map(|option| text.clone_into(&mut option.text))
        })
    }

    fn remove(&self, node: ObjectId, element: ObjectId) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            if let Some((list, index)) = find_option(node, element) {
                list.remove(index);
            } else if let Some(carrier) =
                node.content.iter_mut().find(|item| carries(item, element))
            {
                carrier
                    .assignments
                    .as_mut()?
                    .retain(|assignment| assignment.origin.id != element);
                carrier
                    .assignments
                    .take_if(|assignments| assignments.is_empty());
            } else if let Some(entries) = entries_of(node, element) {
                match &mut node.content[entries.clone()] {
                    // Its assignments stay, on an empty text, which is how the compiler stores them
                    // without one.
                    [text]
                        if text.origin.id == element
                            && text.assignments.is_some()
                            && text.value != Some(String::new()) =>
                    {
                        text.value = Some(String::new());
                        text.parts = None;
                        text.events = None;
                    }
                    _ => {
                        node.content.drain(entries);
                    }
                }
            } else {
                node.branches
                    .as_mut()?
                    .retain(|branch| branch.origin.is_none_or(|origin| origin.id != element));
            }
            Some(())
        })
    }

    fn swap(&self, node: ObjectId, first: ObjectId, second: ObjectId) -> Option<Self::Edit> {
        self.edit_node(node, |node| {
            if let Some((list, index)) = find_option(node, first) {
                list.swap(index, index + 1);
                return Some(());
            }
            let mut upper = entries_of(node, first)?;
            let lower = entries_of(node, second)?;
            if upper == lower {
                // A text cannot pass its own assignments; together they pass the entry above.
                let above = upper.start.checked_sub(1)?;
                (node.content[above].condition == node.content[upper.start].condition)
                    .then_some(())?;
                upper = above..upper.start;
            }
            node.content[upper.start..lower.end].rotate_left(upper.len());
            Some(())
        })
    }

    fn chain(edit: &mut Self::Edit, then: Self::Edit) {
        edit.extend(then);
    }

    fn join(edits: Vec<Self::Edit>) -> Self::Edit {
        edits.into_iter().flatten().collect()
    }
}
