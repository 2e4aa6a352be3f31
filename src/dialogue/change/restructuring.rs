//! Changes to the shape of a story. A row that changes places keeps its id, and takes along its
//! cues, conditions, targets and comments.

use std::collections::{HashMap, HashSet};

use super::planning::{Plannable, check_name, refusal, remove_all, revise};
use super::rows::CopiedRows;
use crate::dialogue::check::discards;
use crate::dialogue::file::editable::Rearrangement;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Item, ItemKind, Node, Outline, Target};
use crate::dialogue::model::revise::Revision;
use crate::dialogue::model::rows::Spot;
use crate::dialogue::model::symbols::{self, Kind};
use crate::document::ObjectId;
use crate::tr;

/// Rows are items and options, of any nodes.
#[derive(Clone, Debug)]
pub enum Restructuring {
    MoveRows {
        rows: Vec<ObjectId>,
        node: ObjectId,
        spot: Spot,
    },
    RemoveRows(Vec<ObjectId>),
    PasteRows {
        rows: Box<CopiedRows>,
        node: ObjectId,
        spot: Spot,
    },
    /// Moves `row`, or the block that holds it, and all below into a new node that follows this one.
    Split {
        node: ObjectId,
        row: ObjectId,
        name: String,
    },
    /// Moves the rows of `second` to the end of `first`, and removes it.
    Merge {
        first: ObjectId,
        second: ObjectId,
    },
    /// Makes `exit` lead to a new node, which leads where `exit` did.
    InsertNode {
        node: ObjectId,
        exit: ObjectId,
        name: String,
    },
    /// Removes nodes. Whatever led to one of them leads where that did.
    Bypass(Vec<ObjectId>),
    /// `element` may be the node itself. An empty text removes the comment.
    SetComment {
        node: ObjectId,
        element: ObjectId,
        text: String,
    },
}

/// An edit that is planned in steps, each on the result of those before.
struct Steps<M: Plannable> {
    trial: M,
    edit: M::Edit,
}

impl Restructuring {
    /// The Fluent key of the undo step.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::MoveRows { .. } => "dialogue-step-move-rows",
            Self::RemoveRows(_) => "dialogue-delete",
            Self::PasteRows { .. } => "paste",
            Self::Split { .. } => "dialogue-split",
            Self::Merge { .. } => "dialogue-merge",
            Self::InsertNode { .. } => "dialogue-insert-node",
            Self::Bypass(_) => "dialogue-bypass",
            Self::SetComment { .. } => "dialogue-edit-comment",
        }
    }

    pub(super) fn plan<M: Plannable>(
        &self,
        model: &M,
        outline: &Outline,
    ) -> Result<M::Edit, String> {
        let mut steps = Steps {
            trial: model.clone(),
            edit: M::join(Vec::new()),
        };
        match self {
            Self::MoveRows { rows, node, spot } => {
                let mut plan = Rearrangement::default();
                let taken = take(&mut plan, outline, rows);
                put(&mut plan, outline, *node, *spot, &taken)?;
                steps.rearrange(plan, &taken.items, None)?;
            }
            Self::RemoveRows(rows) => {
                let mut plan = Rearrangement::default();
                take(&mut plan, outline, rows);
                if !steps.rearrange(plan, &[], None)? {
                    return Err(tr!("dialogue-carrier-needed"));
                }
            }
            Self::PasteRows { rows, node, spot } => steps.paste(outline, rows, *node, *spot)?,
            Self::Split { node, row, name } => steps.split(outline, *node, *row, name)?,
            Self::Merge { first, second } => steps.merge(outline, *first, *second)?,
            Self::InsertNode { node, exit, name } => {
                steps.insert_node(outline, *node, *exit, name)?;
            }
            Self::Bypass(nodes) => {
                let onward = ways_past(outline, nodes)?;
                steps.take(remove_all(model, outline, nodes, &onward))?;
            }
            Self::SetComment {
                node,
                element,
                text,
            } => steps.take(model.comment(*node, *element, text))?,
        }
        Ok(steps.edit)
    }
}

/// Adds the nodes that hold these rows to `plan` without them, and gives a node that holds
/// the rows and knows their comments.
pub(super) fn take(plan: &mut Rearrangement, outline: &Outline, rows: &[ObjectId]) -> Node {
    let ids: HashSet<ObjectId> = rows.iter().copied().collect();
    let mut taken = Node::holding(Vec::new());
    for node in &outline.nodes {
        let mut elements = node.elements().into_iter();
        if elements.any(|found| ids.contains(&found.element.id())) {
            let emptied = plan.nodes.push_mut(Node::clone(node));
            taken.items.extend(emptied.take_rows(&ids));
            taken.comments.extend(node.comments.clone());
        }
    }
    taken
}

fn put(
    plan: &mut Rearrangement,
    outline: &Outline,
    node: ObjectId,
    spot: Spot,
    rows: &Node,
) -> Result<(), String> {
    let index = match plan.nodes.iter().position(|other| other.id == node) {
        Some(index) => index,
        None => {
            plan.nodes
                .push(Node::clone(outline.node(node).ok_or_else(refusal)?));
            plan.nodes.len() - 1
        }
    };
    plan.nodes[index]
        .put_rows(spot, rows.items.clone())
        .ok_or_else(refusal)?;
    // The comment on a choice that has joined another goes to its first option.
    for row in &rows.items {
        if let Some([first, ..]) = row.options()
            && plan.nodes[index].item_mut(row.id).is_none()
            && let Some(comment) = rows.comment_on(row.id)
        {
            plan.inherited_comments.insert(first.id, comment.to_owned());
        }
    }
    Ok(())
}

/// For the name of each of these nodes, the first place beyond them all that it leads to.
fn ways_past<'a>(
    outline: &'a Outline,
    nodes: &[ObjectId],
) -> Result<HashMap<&'a str, Target>, String> {
    let ids: HashSet<&ObjectId> = nodes.iter().collect();
    let gone = outline.nodes.iter().filter(|node| ids.contains(&node.id));
    let by_name: HashMap<&str, &Node> = gone.map(|node| (&*node.name, &**node)).collect();
    let mut ways = HashMap::new();
    for (&name, &node) in &by_name {
        let mut seen = HashSet::from([name]);
        let mut waiting = vec![node];
        let mut beyond = Vec::new();
        while let Some(node) = waiting.pop() {
            let exits = node.exits().into_iter();
            for target in exits.filter_map(|(_, target)| target.node()) {
                match by_name.get(target) {
                    _ if !seen.insert(target) => {}
                    Some(other) => waiting.push(other),
                    None => beyond.push(target),
                }
            }
        }
        let target = match beyond[..] {
            [] => Target::End,
            [only] => Target::Node(only.to_owned()),
            [first, second, ..] => {
                return Err(tr!(
                    "dialogue-bypass-forks",
                    name = name,
                    first = first,
                    second = second
                ));
            }
        };
        ways.insert(name, target);
    }
    Ok(ways)
}

/// Copies of the branches that `head` declares and `tail` uses, since a node sees only its own.
fn branches_needed(head: &Node, tail: &Node, outline: &Outline) -> Vec<Item> {
    let mut used = HashSet::new();
    symbols::in_node(&mut tail.clone(), &Names::of(outline), &mut |_, _, name| {
        used.insert(name.clone());
    });
    let needed = head
        .items
        .iter()
        .filter(|item| matches!(&item.kind, ItemKind::Branch { name, .. } if used.contains(name)));
    needed.map(|item| Item::new(item.kind.clone())).collect()
}

impl<M: Plannable> Steps<M> {
    fn take(&mut self, step: Option<M::Edit>) -> Result<(), String> {
        let step = step.ok_or_else(refusal)?;
        M::chain(&mut self.edit, step.clone());
        self.trial.apply(step);
        Ok(())
    }

    /// `rows` are those that change places. Returns whether any node then says something else.
    fn rearrange(
        &mut self,
        mut plan: Rearrangement,
        rows: &[Item],
        pasted: Option<&CopiedRows>,
    ) -> Result<bool, String> {
        let outline = self.trial.outline();
        let travelling = Node::holding(rows.to_vec());
        let all = travelling.elements().into_iter();
        plan.moved = all.map(|found| found.element.id()).collect();
        let mut is_changed = false;
        for new in &mut plan.nodes {
            let old = outline.node(new.id).ok_or_else(refusal)?;
            // What the compiler discarded of a row before is no reason to keep it from moving.
            let mut before = Node::clone(old);
            let arrived = rows.iter().filter(|row| {
                !matches!(row.kind, ItemKind::Assign { .. }) && before.item_mut(row.id).is_none()
            });
            let arrived: Vec<Item> = arrived.cloned().collect();
            before.items.splice(..0, arrived);
            *new = discards::avoided::<M>(Some(&before), new)?.into_owned();
            is_changed |= Printed::node(new).text != Printed::node(old).text;
        }
        self.take(self.trial.rearrange(&outline, &plan, pasted))?;
        Ok(is_changed)
    }

    fn paste(
        &mut self,
        outline: &Outline,
        rows: &CopiedRows,
        node: ObjectId,
        spot: Spot,
    ) -> Result<(), String> {
        let lacking = rows.definitions.iter();
        let lacking = lacking.filter(|definition| !definition.symbol().is_declared(outline));
        let revision = Revision {
            definitions: lacking.map(|definition| definition.copied()).collect(),
            ..Revision::new("paste")
        };
        self.take(Some(revise(&self.trial, outline, &revision)?))?;
        let mut plan = Rearrangement::default();
        put(&mut plan, outline, node, spot, &rows.node)?;
        self.rearrange(plan, &rows.node.items, Some(rows))?;
        Ok(())
    }

    /// Adds an empty node below `node` in the file, and gives it with the id that it has got.
    fn add_node(&mut self, node: ObjectId, name: &str, next: &Target) -> Result<Node, String> {
        check_name(&self.trial.outline(), &Kind::Node, name)?;
        let new = Node {
            next: next.clone(),
            ..Node::empty(name.to_owned())
        };
        self.take(self.trial.add_node_after(node, &new))?;
        let outline = self.trial.outline();
        Ok(Node::clone(outline.node_named(name).ok_or_else(refusal)?))
    }

    fn split(
        &mut self,
        outline: &Outline,
        node: ObjectId,
        row: ObjectId,
        name: &str,
    ) -> Result<(), String> {
        let mut head = Node::clone(outline.node(node).ok_or_else(refusal)?);
        let outermost = head.ancestry(row).pop();
        let mut items = head.items.iter();
        let at = items
            .position(|item| Some(item.id) == outermost)
            .ok_or_else(refusal)?;
        let mut tail = self.add_node(node, name, &head.next)?;
        let rows = head.items.split_off(at);
        head.next = Target::Node(name.to_owned());
        tail.items.clone_from(&rows);
        let branches = branches_needed(&head, &tail, outline);
        tail.items.splice(..0, branches);
        let plan = Rearrangement {
            nodes: vec![head, tail],
            ..Rearrangement::default()
        };
        self.rearrange(plan, &rows, None)?;
        Ok(())
    }

    fn merge(
        &mut self,
        outline: &Outline,
        first: ObjectId,
        second: ObjectId,
    ) -> Result<(), String> {
        let copy = |id| outline.node(id).map(|node| Node::clone(node));
        let (mut head, mut tail) = copy(first)
            .zip(copy(second))
            .filter(|_| first != second)
            .ok_or_else(refusal)?;
        let leads_there = |node: &Node| {
            let mut exits = node.exits().into_iter();
            exits.any(|(exit, target)| exit != first && target.node() == Some(&tail.name))
        };
        if let Some(other) = outline.nodes.iter().find(|node| leads_there(node)) {
            return Err(tr!(
                "dialogue-merge-entered",
                name = &tail.name,
                other = &other.name
            ));
        }
        if !head.can_reach_its_end() || head.next.node().is_some_and(|next| next != tail.name) {
            return Err(tr!(
                "dialogue-merge-apart",
                first = &head.name,
                second = &tail.name
            ));
        }
        let rows = std::mem::take(&mut tail.items);
        head.items.extend(rows.iter().cloned());
        head.variables.append(&mut tail.variables);
        head.next = tail.next.clone();
        let comment = tail.comment_on(second).map(str::to_owned);
        let has_comment = comment.is_some();
        let plan = Rearrangement {
            nodes: vec![head, tail],
            inherited_comments: rows
                .first()
                .map(|row| row.id)
                .zip(comment)
                .into_iter()
                .collect(),
            ..Rearrangement::default()
        };
        self.rearrange(plan, &rows, None)?;
        if has_comment {
            self.take(self.trial.comment(second, second, ""))?;
        }
        self.take(self.trial.remove_declarations(&HashSet::from([second])))
    }

    fn insert_node(
        &mut self,
        outline: &Outline,
        node: ObjectId,
        exit: ObjectId,
        name: &str,
    ) -> Result<(), String> {
        let exits = outline.node(node).ok_or_else(refusal)?.exits();
        let (_, target) = exits
            .into_iter()
            .find(|(id, target)| *id == exit && **target != Target::Break)
            .ok_or_else(refusal)?;
        self.add_node(node, name, target)?;
        self.take(
            self.trial
                .set_target(node, exit, &Target::Node(name.to_owned())),
        )
    }
}
