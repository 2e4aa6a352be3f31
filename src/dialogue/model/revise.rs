//! Changing a copy of a node, which a [`Revision`] then stores.

use super::condition::Condition;
use super::outline::{Choice, Definition, DefinitionKind, Item, ItemKind, Node, Outline, Speech};
use crate::document::ObjectId;

impl Item {
    pub fn new(kind: ItemKind) -> Self {
        Self {
            id: ObjectId::fresh(),
            kind,
        }
    }

    /// Whether it must stay out of an `if`, where the compiler would discard it.
    pub(crate) fn needs_outermost_block(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Choice(_) | ItemKind::Run(_) | ItemKind::Branch { .. }
        )
    }
}

impl Definition {
    pub fn new(name: String, kind: DefinitionKind) -> Self {
        Self {
            id: ObjectId::fresh(),
            name,
            kind,
        }
    }

    pub fn copied(&self) -> Self {
        Self::new(self.name.clone(), self.kind.clone())
    }
}

pub(super) fn list_holding(items: &mut Vec<Item>, id: ObjectId) -> Option<(&mut Vec<Item>, usize)> {
    match items.iter().position(|item| item.id == id) {
        Some(index) => Some((items, index)),
        None => items.iter_mut().find_map(|item| match &mut item.kind {
            ItemKind::If {
                then, otherwise, ..
            } => list_holding(then, id).or_else(|| list_holding(otherwise, id)),
            _ => None,
        }),
    }
}

fn option_in(options: &mut [Choice], id: ObjectId) -> Option<&mut Choice> {
    options.iter_mut().find_map(|option| {
        if option.id == id {
            Some(option)
        } else {
            option_in(&mut option.nested, id)
        }
    })
}

/// Every item of the block and of the blocks in it, the outer first.
pub(crate) fn each_item(items: &mut [Item], visit: &mut dyn FnMut(&mut Item)) {
    for item in items {
        visit(item);
        if let ItemKind::If {
            then, otherwise, ..
        } = &mut item.kind
        {
            each_item(then, visit);
            each_item(otherwise, visit);
        }
    }
}

impl Node {
    pub fn item_mut(&mut self, id: ObjectId) -> Option<&mut Item> {
        list_holding(&mut self.items, id).map(|(list, index)| &mut list[index])
    }

    pub fn option_mut(&mut self, id: ObjectId) -> Option<&mut Choice> {
        fn within(items: &mut [Item], id: ObjectId) -> Option<&mut Choice> {
            items.iter_mut().find_map(|item| match &mut item.kind {
                ItemKind::Choice(options) => option_in(options, id),
                ItemKind::If {
                    then, otherwise, ..
                } => within(then, id).or_else(|| within(otherwise, id)),
                _ => None,
            })
        }
        within(&mut self.items, id)
    }

    /// After that item, or else ahead of the choice that ends the node, or else last.
    pub fn insert(&mut self, after: Option<ObjectId>, item: Item) {
        let outermost =
            |id| std::iter::successors(self.locate(id), |inner| self.locate(inner.parent)).last();
        let after = match after {
            Some(id) if item.needs_outermost_block() => {
                outermost(id).map(|found| found.element.id())
            }
            other => other,
        };
        if let Some((list, index)) = after.and_then(|id| list_holding(&mut self.items, id)) {
            return list.insert(index + 1, item);
        }
        let is_closed = self
            .items
            .last()
            .is_some_and(|last| matches!(last.kind, ItemKind::Choice(_)));
        self.items
            .insert(self.items.len() - usize::from(is_closed), item);
    }

    /// Puts an item inside a new `if`.
    pub fn wrap(&mut self, id: ObjectId, condition: Condition) -> Option<()> {
        let (list, index) = list_holding(&mut self.items, id)?;
        let then = vec![list.remove(index)];
        list.insert(
            index,
            Item::new(ItemKind::If {
                condition,
                then,
                otherwise: Vec::new(),
            }),
        );
        Some(())
    }

    /// Puts the items of both blocks of an `if` in its place.
    pub fn unwrap(&mut self, id: ObjectId) -> Option<()> {
        let (list, index) = list_holding(&mut self.items, id)?;
        let ItemKind::If {
            then, otherwise, ..
        } = list[index].kind.clone()
        else {
            return None;
        };
        list.splice(index..=index, then.into_iter().chain(otherwise));
        Some(())
    }

    /// Moves an item at the edge of a block out of it, or one beside an `if` into that. `None` if
    /// it is at no edge.
    pub(crate) fn move_across(&mut self, id: ObjectId, is_down: bool) -> Option<()> {
        let item = self.item_mut(id)?.clone();
        let parent = self.locate(id)?.parent;
        let (list, index) = list_holding(&mut self.items, id)?;
        let enter =
            |block: &mut Vec<Item>, item| block.insert(if is_down { 0 } else { block.len() }, item);
        if let Some(neighbour) = index
            .checked_add_signed(if is_down { 1 } else { -1 })
            .and_then(|at| list.get_mut(at))
        {
            let ItemKind::If {
                then, otherwise, ..
            } = &mut neighbour.kind
            else {
                return None;
            };
            (!item.needs_outermost_block()).then_some(())?;
            enter(
                if is_down || otherwise.is_empty() {
                    then
                } else {
                    otherwise
                },
                item,
            );
            list.remove(index);
            return Some(());
        }
        let (outer, at) = list_holding(&mut self.items, parent)?;
        let ItemKind::If {
            then, otherwise, ..
        } = &mut outer[at].kind
        else {
            return None;
        };
        let was_in_then = then.iter().any(|inner| inner.id == id);
        if was_in_then {
            &mut *then
        } else {
            &mut *otherwise
        }
        .retain(|inner| inner.id != id);
        match (was_in_then, is_down) {
            (true, true) if !otherwise.is_empty() => enter(otherwise, item),
            (false, false) => enter(then, item),
            _ => outer.insert(at + usize::from(is_down), item),
        }
        Some(())
    }

    /// Gives these assignments an empty text to ride on, so that the compiler keeps them where they
    /// are.
    pub(crate) fn carry(&mut self, assignments: &[ObjectId]) {
        for &id in assignments {
            if let Some((list, index)) = list_holding(&mut self.items, id)
                && !list
                    .get(index + 1)
                    .is_some_and(|next| matches!(next.kind, ItemKind::Assign { .. }))
            {
                list.insert(index + 1, Item::new(ItemKind::Speech(Speech::plain(""))));
            }
        }
    }
}

/// Nodes and definitions as they should be. One whose id the dialogue does not have is added.
#[derive(Clone, Debug)]
pub struct Revision {
    /// The Fluent key of the undo step.
    pub label: &'static str,
    pub nodes: Vec<Node>,
    pub definitions: Vec<Definition>,
}

impl Revision {
    pub fn new(label: &'static str) -> Self {
        Self {
            label,
            nodes: Vec::new(),
            definitions: Vec::new(),
        }
    }

    /// The copy of one of `outline`'s nodes that this revision will store.
    pub(crate) fn node_mut(&mut self, outline: &Outline, id: ObjectId) -> Option<&mut Node> {
        match self.nodes.iter().rposition(|node| node.id == id) {
            Some(index) => self.nodes.get_mut(index),
            None => Some(self.nodes.push_mut(Node::clone(outline.node(id)?))),
        }
    }

    pub(crate) fn definition_mut(
        &mut self,
        outline: &Outline,
        id: ObjectId,
    ) -> Option<&mut Definition> {
        match self
            .definitions
            .iter()
            .rposition(|definition| definition.id == id)
        {
            Some(index) => self.definitions.get_mut(index),
            None => Some(
                self.definitions
                    .push_mut(Definition::clone(outline.definition(id)?)),
            ),
        }
    }
}
