//! The changes that a writer can ask for, and the open document that turns them into edits of its format.

use mortar_compiler::Token;

use super::compiled::Compiled;
use super::outline::{Element, ItemKind, Node, Outline, Target};
use super::script::Script;
use super::side::{self, Content, Edit, WithSide};
use super::wording::{Wording, sole_token};
use crate::document::{AnyDocument, Document, Model, ObjectId};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// An `exit` is an option's id or, for a node's `next`, the node's own.
#[derive(Clone, Debug)]
pub enum Change {
    /// `from` is a node and its exit, to be connected to the new node.
    AddNode {
        name: String,
        from: Option<(ObjectId, ObjectId)>,
    },
    /// Whatever led to the node ends the dialogue instead.
    RemoveNode(ObjectId),
    Rename {
        node: ObjectId,
        name: String,
    },
    Connect {
        node: ObjectId,
        exit: ObjectId,
        target: Target,
    },
    /// After that item, or else ahead of the choice that ends the node, or else last.
    AddText {
        node: ObjectId,
        after: Option<ObjectId>,
        text: String,
    },
    /// After that option, or else at the end of the node's last choice, which is made if need be.
    AddOption {
        node: ObjectId,
        after: Option<ObjectId>,
        text: String,
    },
    /// Makes an option open a list, whose one option leads where it did.
    Nest {
        node: ObjectId,
        option: ObjectId,
        text: String,
    },
    /// Of a text or an option, as typed.
    SetText {
        node: ObjectId,
        element: ObjectId,
        text: String,
    },
    SetInterpolated {
        node: ObjectId,
        item: ObjectId,
        is_on: bool,
    },
    Remove {
        node: ObjectId,
        element: ObjectId,
    },
    Move {
        node: ObjectId,
        element: ObjectId,
        direction: Direction,
    },
    SetConstant {
        constant: ObjectId,
        text: String,
    },
}

/// The steps that every [`Change`] is made of, in terms of one format. Each gives `None` if it cannot be done.
pub(super) trait Editable: Model {
    fn add_node(&self, name: &str) -> Option<Self::Edit>;
    fn remove_node(&self, node: ObjectId) -> Option<Self::Edit>;
    fn set_name(&self, node: ObjectId, name: &str) -> Option<Self::Edit>;
    fn set_target(&self, node: ObjectId, exit: ObjectId, target: &Target) -> Option<Self::Edit>;
    fn add_text(&self, node: ObjectId, slot: Slot, text: &str) -> Option<Self::Edit>;
    fn add_choice(&self, node: ObjectId, text: &str) -> Option<Self::Edit>;
    fn add_option(&self, node: ObjectId, after: ObjectId, text: &str) -> Option<Self::Edit>;
    fn nest(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit>;
    fn set_speech(&self, node: ObjectId, item: ObjectId, old: &Wording, new: &Wording) -> Option<Self::Edit>;
    fn set_option_text(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit>;
    fn remove(&self, node: ObjectId, element: ObjectId) -> Option<Self::Edit>;
    fn swap(&self, node: ObjectId, first: ObjectId, second: ObjectId) -> Option<Self::Edit>;
    fn set_constant(&self, constant: ObjectId, text: &str) -> Option<Self::Edit>;
    /// One edit from several, which were all planned on this model and touch different things.
    fn join(edits: Vec<Self::Edit>) -> Self::Edit;
}

/// Where a new item goes.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Before(ObjectId),
    After(ObjectId),
    Last,
}

/// An open dialogue of either format.
pub enum Dialogue {
    Source(Document<WithSide<Script>>),
    Compiled(Document<WithSide<Compiled>>),
}

impl Dialogue {
    pub fn new(document: Box<dyn AnyDocument>) -> Option<Self> {
        document.into_typed().map(Self::Source).or_else(|other| other.into_typed().map(Self::Compiled)).ok()
    }

    pub fn document(&self) -> &dyn AnyDocument {
        match self {
            Self::Source(document) => document,
            Self::Compiled(document) => document,
        }
    }

    pub fn document_mut(&mut self) -> &mut dyn AnyDocument {
        match self {
            Self::Source(document) => document,
            Self::Compiled(document) => document,
        }
    }

    /// Costs a pointer for each declaration.
    pub fn outline(&self) -> Outline {
        match self {
            Self::Source(document) => document.model().outline(),
            Self::Compiled(document) => document.model().outline(),
        }
    }

    /// Makes one undo step, or joins the last if that had the same `run`. A refusal gives its reason.
    pub fn apply(&mut self, change: &Change, run: Option<u64>) -> Result<(), String> {
        let outline = self.outline();
        match change {
            Change::Rename { node, name } if outline.node(*node).is_some_and(|node| node.name == *name) => {
                return Ok(());
            }
            Change::AddNode { name, .. } | Change::Rename { name, .. } => check_name(&outline, name)?,
            _ => {}
        }
        match self {
            Self::Source(document) => perform(document, &outline, change, run),
            Self::Compiled(document) => perform(document, &outline, change, run),
        }
    }
}

fn check_name(outline: &Outline, name: &str) -> Result<(), String> {
    match sole_token(name) {
        Some(Token::Identifier(_)) if outline.node_named(name).is_some() => {
            Err(tr!("dialogue-name-taken", name = name))
        }
        Some(Token::Identifier(_)) => Ok(()),
        Some(_) if name.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Err(tr!("dialogue-name-reserved", name = name))
        }
        _ => Err(tr!("dialogue-name-invalid")),
    }
}

fn perform<M: Editable + Content>(
    document: &mut Document<WithSide<M>>,
    outline: &Outline,
    change: &Change,
    run: Option<u64>,
) -> Result<(), String> {
    let edit = plan::<M>(document.model(), outline, change).ok_or_else(|| tr!("dialogue-change-refused"))?;
    let label = tr!(match change {
        Change::AddNode { .. } => "dialogue-add-node",
        Change::RemoveNode(_) | Change::Remove { .. } => "dialogue-delete",
        Change::Rename { .. } => "dialogue-step-rename",
        Change::Connect { .. } => "dialogue-step-connect",
        Change::AddText { .. } => "dialogue-add-text",
        Change::AddOption { .. } | Change::Nest { .. } => "dialogue-add-option",
        Change::SetText { .. } | Change::SetInterpolated { .. } | Change::SetConstant { .. } => "dialogue-step-text",
        Change::Move { direction: Direction::Up, .. } => "dialogue-move-up",
        Change::Move { direction: Direction::Down, .. } => "dialogue-move-down",
    });
    side::record(document, label, run, Edit::Content(edit));
    Ok(())
}

fn plan<M: Editable>(model: &M, outline: &Outline, change: &Change) -> Option<M::Edit> {
    let locate = |node: &ObjectId, element: &ObjectId| outline.node(*node)?.locate(*element);
    let reword = |node: &ObjectId, id: &ObjectId, reworded: &dyn Fn(&Wording) -> Wording| {
        let Element::Item(item) = locate(node, id)?.element else { return None };
        let ItemKind::Speech(speech) = &item.kind else { return None };
        model.set_speech(*node, *id, &speech.wording, &reworded(&speech.wording))
    };
    match change {
        Change::AddNode { name, from: None } => model.add_node(name),
        Change::AddNode { name, from: Some((node, exit)) } => {
            Some(M::join(vec![model.set_target(*node, *exit, &Target::Node(name.clone()))?, model.add_node(name)?]))
        }
        Change::RemoveNode(id) => {
            let node = outline.node(*id)?;
            let has_twin = outline.nodes.iter().any(|other| other.id != *id && other.name == node.name);
            let others = outline.nodes.iter().filter(|other| other.id != *id && !has_twin);
            let mut edits = redirect(model, others.map(|other| &**other), &node.name, &Target::End)?;
            edits.push(model.remove_node(*id)?);
            Some(M::join(edits))
        }
        Change::Rename { node, name } => {
            let old = &outline.node(*node)?.name;
            let is_the_one_reached = outline.node_named(old)?.id == *node;
            let nodes = outline.nodes.iter().filter(|_| is_the_one_reached).map(|node| &**node);
            let mut edits = redirect(model, nodes, old, &Target::Node(name.clone()))?;
            edits.push(model.set_name(*node, name)?);
            Some(M::join(edits))
        }
        Change::Connect { node, exit, target } => model.set_target(*node, *exit, target),
        Change::AddText { node, after, text } => {
            let closing = outline.node(*node)?.items.last().filter(|item| matches!(item.kind, ItemKind::Choice(_)));
            let slot = after.map(Slot::After).or(closing.map(|choice| Slot::Before(choice.id)));
            model.add_text(*node, slot.unwrap_or(Slot::Last), text)
        }
        Change::AddOption { node, after, text } => {
            let last = outline.node(*node)?.items.iter().rev().find_map(|item| match &item.kind {
                ItemKind::Choice(options) => options.last().map(|option| option.id),
                _ => None,
            });
            match after.or(last) {
                Some(after) => model.add_option(*node, after, text),
                None => model.add_choice(*node, text),
            }
        }
        Change::Nest { node, option, text } => match locate(node, option)?.element {
            Element::Choice(choice) => match choice.nested.last() {
                Some(last) => model.add_option(*node, last.id, text),
                None => model.nest(*node, *option, text),
            },
            Element::Item(_) => None,
        },
        Change::SetText { node, element, text } => match locate(node, element)?.element {
            Element::Choice(_) => model.set_option_text(*node, *element, text),
            Element::Item(_) => reword(node, element, &|old| Wording::from_typed(text, old.is_interpolated)),
        },
        Change::SetInterpolated { node, item, is_on } => {
            reword(node, item, &|old| Wording::from_typed(&old.typed(), *is_on))
        }
        Change::Remove { node, element } => {
            let located = locate(node, element)?;
            let is_only_option =
                matches!(located.element, Element::Choice(_)) && located.previous.or(located.following).is_none();
            // An empty list would leave the player with nothing to choose.
            match locate(node, &located.parent).filter(|_| is_only_option).map(|parent| parent.element) {
                Some(Element::Item(choice)) => model.remove(*node, choice.id),
                Some(Element::Choice(outer)) => model.set_target(*node, outer.id, &Target::End),
                None => model.remove(*node, *element),
            }
        }
        Change::Move { node, element, direction } => match (direction, locate(node, element)?) {
            (Direction::Up, located) => model.swap(*node, located.previous?, *element),
            (Direction::Down, located) => model.swap(*node, *element, located.following?),
        },
        Change::SetConstant { constant, text } => model.set_constant(*constant, text),
    }
}

fn redirect<'a, M: Editable>(
    model: &M,
    nodes: impl Iterator<Item = &'a Node>,
    name: &str,
    target: &Target,
) -> Option<Vec<M::Edit>> {
    let exits = nodes.flat_map(|node| node.exits().into_iter().map(|(exit, old)| (node.id, exit, old)));
    let leading_there = exits.filter(|(.., old)| old.node() == Some(name));
    leading_there.map(|(node, exit, _)| model.set_target(node, exit, target)).collect()
}
