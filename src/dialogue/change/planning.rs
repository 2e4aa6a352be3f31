//! Turns a [`Change`] into an edit of either format.

use std::collections::{HashMap, HashSet};

use mortar_compiler::Token;

use super::{Change, CopiedRows, Direction};
use crate::dialogue::check::discards;
use crate::dialogue::file::compiled::{Compiled, Pasted};
use crate::dialogue::file::editable::{Editable, Rearrangement, Slot};
use crate::dialogue::file::printer::Printed;
use crate::dialogue::file::source::Script;
use crate::dialogue::format::{Convertible, Edit, WithSide};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, ItemKind, Node, Outline, Target};
use crate::dialogue::model::revise::Revision;
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::dialogue::model::wording::{Wording, sole_token};
use crate::document::operation::measured;
use crate::document::{Action, Document, ObjectId};
use crate::tr;

/// Everything that planning asks of a format.
pub(super) trait Plannable: Editable + Convertible {
    /// Gives `None` if the format cannot hold compiled JSON.
    fn add_pasted(&self, pasted: &Pasted) -> Option<Self::Edit>;
    /// Rows that are in none of the plan's nodes yet come from `pasted`, or are new.
    fn rearrange(
        &self,
        outline: &Outline,
        plan: &Rearrangement,
        pasted: Option<&CopiedRows>,
    ) -> Option<Self::Edit>;
    /// Gives `None` if the format has no comments.
    fn comment(&self, node: ObjectId, element: ObjectId, text: &str) -> Option<Self::Edit>;
}

impl Plannable for Script {
    fn add_pasted(&self, _: &Pasted) -> Option<Self::Edit> {
        None
    }

    fn rearrange(
        &self,
        outline: &Outline,
        plan: &Rearrangement,
        pasted: Option<&CopiedRows>,
    ) -> Option<Self::Edit> {
        let brought = pasted.map(|rows| rows.spellings.clone());
        self.rearranged(outline, plan, brought.unwrap_or_default())
    }

    fn comment(&self, node: ObjectId, element: ObjectId, text: &str) -> Option<Self::Edit> {
        self.set_comment(node, element, text)
    }
}

impl Plannable for Compiled {
    fn add_pasted(&self, pasted: &Pasted) -> Option<Self::Edit> {
        Some(self.insertion_of(pasted))
    }

    fn rearrange(
        &self,
        _: &Outline,
        plan: &Rearrangement,
        pasted: Option<&CopiedRows>,
    ) -> Option<Self::Edit> {
        self.rearranged(plan, pasted.and_then(|rows| rows.stored.as_ref()))
    }

    fn comment(&self, _: ObjectId, _: ObjectId, _: &str) -> Option<Self::Edit> {
        None
    }
}

pub(super) fn perform<M: Plannable>(
    document: &mut Document<WithSide<M>>,
    action: Action<&Change>,
) -> Result<(), String> {
    let change = match action {
        Action::Apply(change) | Action::Merge(_, change) => change,
        Action::Preview(change) => {
            document.cancel();
            change
        }
        Action::Commit | Action::Cancel => {
            document.perform(String::new(), action.map(|_| Edit::Side(Vec::new())));
            return Ok(());
        }
    };
    let (model, outline): (&M, _) = (document.model(), document.model().shared_outline());
    match change {
        Change::Rename { node, name }
            if outline.node(*node).is_some_and(|node| node.name == *name) =>
        {
            return Ok(());
        }
        Change::AddNode { name, .. } | Change::Rename { name, .. } => {
            check_name(&outline, &Kind::Node, name)?;
        }
        Change::RenameSymbol(symbol, name) => check_name(&outline, &symbol.kind, name)?,
        _ => {}
    }
    let edit = match change {
        Change::Revise(revision) => revise(model, &outline, revision)?,
        Change::Restructure(restructuring) => restructuring.plan(model, &outline)?,
        Change::Paste(pasted, revision) => {
            let mut edit = model.add_pasted(pasted).ok_or_else(refusal)?;
            let mut trial = model.clone();
            trial.apply(edit.clone());
            M::chain(&mut edit, revise(&trial, &trial.outline(), revision)?);
            edit
        }
        Change::RenameSymbol(symbol, name) => {
            revise(model, &outline, &symbol.renamed(&outline, name))?
        }
        Change::Move {
            node,
            element,
            direction,
        } if let Some(moved) = crossing(&outline, *node, *element, *direction) => {
            let old = outline.node(*node).map(|node| &**node);
            let plan = Rearrangement {
                nodes: vec![discards::avoided::<M>(old, &moved)?.into_owned()],
                moved: HashSet::from([*element]),
                ..Rearrangement::default()
            };
            model.rearrange(&outline, &plan, None).ok_or_else(refusal)?
        }
        Change::AddText { node, .. }
        | Change::AddOption { node, .. }
        | Change::Remove { node, .. }
        | Change::Move { node, .. } => without_discards(
            model,
            &outline,
            *node,
            plan(model, &outline, change).ok_or_else(refusal)?,
        )?,
        _ => plan(model, &outline, change).ok_or_else(refusal)?,
    };
    let label = tr!(match change {
        Change::AddNode { .. } => "dialogue-add-node",
        Change::RemoveAll(_) | Change::Remove { .. } => "dialogue-delete",
        Change::Rename { .. } | Change::RenameSymbol(..) => "dialogue-step-rename",
        Change::Connect { .. } => "dialogue-step-connect",
        Change::AddText { .. } => "dialogue-add-text",
        Change::AddOption { .. } | Change::Nest { .. } => "dialogue-add-option",
        Change::SetText { .. } | Change::SetInterpolated { .. } => "dialogue-step-text",
        Change::Move {
            direction: Direction::Up,
            ..
        } => "dialogue-move-up",
        Change::Move {
            direction: Direction::Down,
            ..
        } => "dialogue-move-down",
        Change::Revise(revision) => revision.label,
        Change::Restructure(restructuring) => restructuring.label(),
        Change::Append(_) | Change::Paste(..) => "paste",
    });
    document.perform(label, action.map(|_| Edit::Content(edit)));
    Ok(())
}

pub(super) fn refusal() -> String {
    tr!("dialogue-change-refused")
}

/// The node after a move that takes an item into or out of an `if`.
fn crossing(
    outline: &Outline,
    node: ObjectId,
    item: ObjectId,
    direction: Direction,
) -> Option<Node> {
    let mut node = Node::clone(outline.node(node)?);
    node.move_across(item, direction == Direction::Down)
        .map(|()| node)
}

pub(super) fn revise<M: Editable>(
    model: &M,
    outline: &Outline,
    revision: &Revision,
) -> Result<M::Edit, String> {
    // New definitions go in one after another. All else lies apart, so it can be planned on one
    // model.
    let mut trial = model.clone();
    let mut edit = M::join(Vec::new());
    let mut revised = Vec::new();
    for new in revision
        .definitions
        .iter()
        .filter(|new| outline.definition(new.id).is_none())
    {
        let step = trial.add_definition(new).ok_or_else(refusal)?;
        M::chain(&mut edit, step.clone());
        trial.apply(step);
    }
    let old_nodes: HashMap<ObjectId, &Node> = outline
        .nodes
        .iter()
        .map(|node| (node.id, &**node))
        .collect();
    let added = revision
        .nodes
        .iter()
        .filter(|new| !old_nodes.contains_key(&new.id));
    let added = added
        .map(|new| discards::avoided::<M>(None, new))
        .collect::<Result<Vec<_>, _>>()?;
    if !added.is_empty() {
        M::chain(
            &mut edit,
            trial
                .add_nodes(&Vec::from_iter(added.iter().map(|node| &**node)))
                .ok_or_else(refusal)?,
        );
    }
    for new in &revision.definitions {
        revised.extend(
            outline
                .definition(new.id)
                .map(|old| trial.revise_definition(old, new)),
        );
    }
    for (old, new) in
        measured(0.5, &revision.nodes).filter_map(|new| Some((*old_nodes.get(&new.id)?, new)))
    {
        revised.push(trial.revise_node(old, &*discards::avoided::<M>(Some(old), new)?));
    }
    M::chain(
        &mut edit,
        M::join(
            revised
                .into_iter()
                .collect::<Option<_>>()
                .ok_or_else(refusal)?,
        ),
    );
    Ok(edit)
}

/// `edit`, followed by whatever it takes for the compiler to discard no more of `node` than before.
fn without_discards<M: Editable>(
    model: &M,
    outline: &Outline,
    node: ObjectId,
    mut edit: M::Edit,
) -> Result<M::Edit, String> {
    let mut trial = model.clone();
    trial.apply(edit.clone());
    if let Some((old, new)) = outline.node(node).zip(trial.outline().node(node)) {
        let mended = discards::avoided::<M>(Some(old), new)?;
        if *mended != **new {
            let is_undone = Printed::node(&mended).text == Printed::node(old).text;
            let mending = trial.revise_node(new, &mended).filter(|_| !is_undone);
            M::chain(
                &mut edit,
                mending.ok_or_else(|| tr!("dialogue-carrier-needed"))?,
            );
        }
    }
    Ok(edit)
}

fn plan<M: Editable>(model: &M, outline: &Outline, change: &Change) -> Option<M::Edit> {
    let locate = |node: &ObjectId, element: &ObjectId| outline.node(*node)?.locate(*element);
    let reword = |node: &ObjectId, id: &ObjectId, reworded: &dyn Fn(&Wording) -> Wording| {
        let Element::Item(item) = locate(node, id)?.element else {
            return None;
        };
        let ItemKind::Speech(speech) = &item.kind else {
            return None;
        };
        model.set_speech(*node, *id, &speech.wording, &reworded(&speech.wording))
    };
    match change {
        Change::AddNode { name, from } => {
            let added = model.add_nodes(&[&Node::empty(name.clone())]);
            let connected =
                from.map(|(node, exit)| model.set_target(node, exit, &Target::Node(name.clone())));
            connected
                .into_iter()
                .chain([added])
                .collect::<Option<_>>()
                .map(M::join)
        }
        Change::RemoveAll(ids) => remove_all(model, outline, ids, &HashMap::new()),
        Change::Rename { node, name } => {
            let old = &outline.node(*node)?.name;
            let is_the_one_reached = outline.node_named(old)?.id == *node;
            let searched = if is_the_one_reached { usize::MAX } else { 0 };
            let nodes = outline.nodes.iter().take(searched).map(|node| &**node);
            let mut edits = redirect(model, nodes, |target| {
                (target == old).then(|| Target::Node(name.clone()))
            })?;
            edits.push(model.set_name(*node, name)?);
            Some(M::join(edits))
        }
        Change::Connect { node, exit, target } => model.set_target(*node, *exit, target),
        Change::AddText { node, after, text } => {
            let closing = outline
                .node(*node)?
                .items
                .last()
                .filter(|item| matches!(item.kind, ItemKind::Choice(_)));
            let slot = after
                .map(Slot::After)
                .or(closing.map(|choice| Slot::Before(choice.id)));
            model.add_text(*node, slot.unwrap_or(Slot::Last), text)
        }
        Change::AddOption { node, after, text } => {
            let last = outline
                .node(*node)?
                .items
                .iter()
                .rev()
                .find_map(|item| match &item.kind {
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
        Change::SetText {
            node,
            element,
            text,
        } => match locate(node, element)?.element {
            Element::Choice(_) => model.set_option_text(*node, *element, text),
            Element::Item(_) => reword(node, element, &|old| Names::of(outline).retyped(old, text)),
        },
        Change::SetInterpolated { node, item, is_on } => {
            reword(node, item, &|old| Wording::from_typed(&old.typed(), *is_on))
        }
        Change::Remove { node, element } => {
            let located = locate(node, element)?;
            let is_only_option = matches!(located.element, Element::Choice(_))
                && located.previous.or(located.following).is_none();
            // An empty list would leave the player with nothing to choose.
            match locate(node, &located.parent)
                .filter(|_| is_only_option)
                .map(|parent| parent.element)
            {
                Some(Element::Item(choice)) => model.remove(*node, choice.id),
                Some(Element::Choice(outer)) => model.set_target(*node, outer.id, &Target::End),
                None => model.remove(*node, *element),
            }
        }
        Change::Move {
            node,
            element,
            direction,
        } => match (direction, locate(node, element)?) {
            (Direction::Up, located) => model.swap(*node, located.previous?, *element),
            (Direction::Down, located) => model.swap(*node, *element, located.following?),
        },
        Change::Append(source) => model.append_source(source),
        Change::Revise(_)
        | Change::Restructure(_)
        | Change::Paste(..)
        | Change::RenameSymbol(..) => None,
    }
}

/// Whatever led to a removed node leads where `onward` says for its name, or else ends the dialogue.
pub(super) fn remove_all<M: Editable>(
    model: &M,
    outline: &Outline,
    ids: &[ObjectId],
    onward: &HashMap<&str, Target>,
) -> Option<M::Edit> {
    let removed: HashSet<ObjectId> = ids.iter().copied().collect();
    let (gone, kept): (Vec<&Node>, Vec<&Node>) = outline
        .nodes
        .iter()
        .map(|node| &**node)
        .partition(|node| removed.contains(&node.id));
    let mut names: HashSet<&str> = gone.iter().map(|node| &*node.name).collect();
    for twin in &kept {
        _ = names.remove(&*twin.name);
    }
    let mut edit = M::join(redirect(model, kept.into_iter(), |name| {
        names
            .contains(name)
            .then(|| onward.get(name).cloned().unwrap_or(Target::End))
    })?);
    let mut trial = model.clone();
    trial.apply(edit.clone());
    M::chain(&mut edit, trial.remove_declarations(&removed)?);
    Some(edit)
}

/// `new_target` is given the name that each exit leads to.
fn redirect<'a, M: Editable>(
    model: &M,
    nodes: impl ExactSizeIterator<Item = &'a Node>,
    new_target: impl Fn(&str) -> Option<Target>,
) -> Option<Vec<M::Edit>> {
    let exits = measured(0.2, nodes).flat_map(|node| {
        node.exits()
            .into_iter()
            .map(|(exit, old)| (node.id, exit, old))
    });
    let changing =
        exits.filter_map(|(node, exit, old)| Some((node, exit, new_target(old.node()?)?)));
    changing
        .map(|(node, exit, target)| model.set_target(node, exit, &target))
        .collect()
}

/// Why a name cannot be declared.
pub(super) fn check_name(outline: &Outline, kind: &Kind, name: &str) -> Result<(), String> {
    match sole_token(name) {
        Some(Token::Identifier(_))
            if (Symbol {
                kind: kind.clone(),
                name: name.to_owned(),
            })
            .is_declared(outline) =>
        {
            Err(tr!("dialogue-name-taken", name = name))
        }
        Some(Token::Identifier(_)) => Ok(()),
        Some(_) if name.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Err(tr!("dialogue-name-reserved", name = name))
        }
        _ => Err(tr!("dialogue-name-invalid")),
    }
}
