//! Keeps each comment of a translation with its row while the translation follows the source.
//!
//! A row that the source moves to another list is removed from the translation and written anew,
//! which by itself would leave its comment above whatever comes next. Only texts and options have
//! ids, so any other row is recognised by what it says and by the lines that it holds.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::ledger::GoneComment;
use super::lines::Lines;
use super::ordering::Three;
use super::signs;
use crate::dialogue::file::source::Script;
use crate::dialogue::model::outline::{Element, Item, ItemKind, Node, Outline};
use crate::document::{Model, ObjectId};

fn comments_in(outline: &Outline) -> impl Iterator<Item = (ObjectId, &str)> {
    let all = outline.nodes.iter().flat_map(|node| &node.comments);
    all.map(|(id, text)| (*id, text.as_str()))
}

/// The rows of a node from the top, and then the node itself.
fn ids_in(node: &Node) -> Vec<ObjectId> {
    let rows = node.elements().into_iter().map(|found| found.element.id());
    rows.chain([node.id]).collect()
}

/// The comment that a pasted line had in the file that it came from.
pub(super) fn of_pasted_line(id: &str, text: &str) -> GoneComment {
    GoneComment {
        names: vec![name_of_line(id)],
        text: text.to_owned(),
    }
}

fn name_of_line(id: &str) -> String {
    format!("line {id}")
}

/// A row or a node, with what it is recognised by wherever it is.
struct Row {
    id: ObjectId,
    /// Sharing any of these makes two rows the same. The surest comes first.
    names: Vec<String>,
    /// What it still has in common with itself if it is edited while it moves.
    likeness: Option<String>,
}

impl Row {
    fn of_node(node: &Node) -> Self {
        Self {
            id: node.id,
            names: vec![format!("node {}", node.name)],
            likeness: None,
        }
    }

    fn of_element(id: ObjectId, element: Element, lines: &Lines) -> Self {
        let sign = match element {
            Element::Item(item) => signs::of_item(item, lines),
            Element::Choice(option) => signs::of_option(option, lines),
        };
        let names = match (sign.line, sign.holds.first().zip(sign.holds.last())) {
            (Some(line), _) => vec![name_of_line(line)],
            (None, None) => vec![sign.exact.clone()],
            (None, Some((first, last))) => [&sign.exact, &sign.loose]
                .into_iter()
                .flat_map(|said| [first, last].map(|line| format!("{said} around {line}")))
                .collect(),
        };
        let is_assignment = matches!(
            element,
            Element::Item(Item {
                kind: ItemKind::Assign { .. },
                ..
            })
        );
        let likeness = is_assignment.then_some(sign.loose);
        Self {
            id,
            names,
            likeness,
        }
    }

    fn is_same(&self, other: &Self) -> bool {
        self.names.iter().any(|name| other.names.contains(name))
    }
}

/// Entries that wait to be claimed by any of their names, each by its index.
#[derive(Default)]
struct Unclaimed<'a> {
    by_name: HashMap<&'a str, VecDeque<usize>>,
    claimed: HashSet<usize>,
}

impl<'a> Unclaimed<'a> {
    fn offer(&mut self, index: usize, names: impl IntoIterator<Item = &'a String>) {
        for name in names {
            self.by_name.entry(name).or_default().push_back(index);
        }
    }

    fn claim<'b>(&mut self, names: impl IntoIterator<Item = &'b String>) -> Option<usize> {
        names.into_iter().find_map(|name| {
            let waiting = self.by_name.get_mut(name.as_str())?;
            std::iter::from_fn(|| waiting.pop_front()).find(|index| self.claimed.insert(*index))
        })
    }
}

/// For each of the `new` rows, which of the `old` ones it is. A row that has an old one's id may
/// still be another, since the merge takes a removed row and an added one for an edit.
fn counterparts(old: &[Row], new: &[Row]) -> Vec<Option<usize>> {
    let mut unclaimed = Unclaimed::default();
    let mut by_id = HashMap::new();
    for (index, row) in old.iter().enumerate() {
        unclaimed.offer(index, row.names.iter().chain(&row.likeness));
        by_id.insert(row.id, index);
    }
    let with_id_of = |row: &Row| by_id.get(&row.id).copied();
    let unmoved = |row: &Row| with_id_of(row).filter(|index| old[*index].is_same(row));
    let mut found = Vec::from_iter(new.iter().map(unmoved));
    unclaimed.claimed.extend(found.iter().flatten());
    let mut try_the_rest = |find: &mut dyn FnMut(&Row) -> Option<usize>| {
        for (row, found) in new.iter().zip(&mut found) {
            *found = found.or_else(|| find(row));
        }
    };
    try_the_rest(&mut |row| unclaimed.claim(&row.names));
    try_the_rest(&mut |row| with_id_of(row).filter(|index| unclaimed.claimed.insert(*index)));
    try_the_rest(&mut |row| unclaimed.claim(&row.likeness));
    found
}

/// The nodes of `outline` that `other` does not share with it.
fn nodes_apart<'a>(outline: &'a Outline, other: &Outline) -> Vec<&'a Node> {
    let shared = HashSet::<_>::from_iter(other.nodes.iter().map(Arc::as_ptr));
    let apart = (outline.nodes.iter()).filter(|node| !shared.contains(&Arc::as_ptr(node)));
    apart.map(|node| &**node).collect()
}

pub(super) struct Comments<'a> {
    lines: Three<&'a Lines>,
    /// The source's rows, by the ids that they have in the result.
    source_rows: HashMap<ObjectId, Element<'a>>,
    /// Likewise the ids of the source's nodes.
    source_nodes: HashMap<ObjectId, ObjectId>,
}

impl<'a> Comments<'a> {
    pub fn new(lines: Three<&'a Lines>) -> Self {
        Self {
            lines,
            source_rows: HashMap::new(),
            source_nodes: HashMap::new(),
        }
    }

    /// Notes that the result has this row of the source under `id`.
    pub fn place_row(&mut self, id: ObjectId, in_source: Element<'a>) {
        self.source_rows.insert(id, in_source);
    }

    pub fn place_node(&mut self, id: ObjectId, in_source: ObjectId) {
        self.source_nodes.insert(id, in_source);
    }

    /// Gives each row of the result the comment that it has in the translation, or had when it
    /// went, or else the source's.
    ///
    /// A translator's comment whose row goes is added to `gone`. Without that list, as while
    /// differences are removed, it stays in the file and is then about the next row.
    pub fn settle(&self, result: &mut Outline, gone: Option<&mut Vec<GoneComment>>) {
        let Three { base, new, local } = self.lines;
        let of_translation = HashMap::<_, _>::from_iter(comments_in(&local.outline));
        let of_source = HashMap::<_, _>::from_iter(comments_in(&new.outline));
        let earlier = gone.as_deref().map_or(&[][..], Vec::as_slice);
        if of_translation.is_empty() && of_source.is_empty() && earlier.is_empty() {
            return;
        }
        let old_nodes = nodes_apart(&local.outline, result);
        let old_rows = self.rows_of(&old_nodes, &HashMap::new());
        let new_rows = self.rows_of(&nodes_apart(result, &local.outline), &self.source_rows);
        let found = counterparts(&old_rows, &new_rows);

        let mut returning = Unclaimed::default();
        for (index, comment) in earlier.iter().enumerate() {
            returning.offer(index, &comment.names);
        }
        let mut comments = HashMap::new();
        for (row, found) in new_rows.iter().zip(&found) {
            let comment = match found {
                Some(index) => of_translation.get(&old_rows[*index].id).copied(),
                None => (returning.claim(&row.names).map(|at| &*earlier[at].text))
                    .or_else(|| of_source.get(&self.id_in_source(row.id)?).copied()),
            };
            comments.extend(comment.map(|text| (row.id, text.to_owned())));
        }
        let returned = returning.claimed;

        // Nothing is lost with a copy of what the source's comments say or said.
        let mut copies = HashSet::<&str>::from_iter(of_source.values().copied());
        if gone.is_some() {
            copies.extend(comments_in(&base.outline).map(|(_, text)| text));
        }
        let kept = HashSet::<usize>::from_iter(found.into_iter().flatten());
        let left = old_rows.into_iter().enumerate().filter_map(|(index, row)| {
            let text = *of_translation.get(&row.id)?;
            (!kept.contains(&index) && !copies.contains(text)).then_some((row, text))
        });
        match gone {
            Some(gone) => {
                let leaving = left.map(|(row, text)| GoneComment {
                    names: row.names,
                    text: text.to_owned(),
                });
                let earlier = std::mem::take(gone).into_iter().enumerate();
                let waiting = earlier.filter(|(index, _)| !returned.contains(index));
                *gone = leaving.chain(waiting.map(|(_, comment)| comment)).collect();
            }
            None => {
                let left = left.map(|(row, text)| (row.id, text)).collect();
                let present = new_rows.iter().map(|row| row.id).collect();
                for node in old_nodes {
                    pass_on(node, &left, &present, &mut comments);
                }
            }
        }

        let rewritten = HashSet::<ObjectId>::from_iter(new_rows.iter().map(|row| row.id));
        for node in (result.nodes.iter_mut()).filter(|node| rewritten.contains(&node.id)) {
            let ids = ids_in(node).into_iter();
            let wanted = BTreeMap::from_iter(ids.filter_map(|id| comments.remove_entry(&id)));
            if node.comments != wanted {
                Arc::make_mut(node).comments = wanted;
            }
        }
    }

    fn id_in_source(&self, id: ObjectId) -> Option<ObjectId> {
        let row = self.source_rows.get(&id).map(|row| row.id());
        row.or_else(|| self.source_nodes.get(&id).copied())
    }

    /// Those of the rows that are not in `source_rows` are the translation's own.
    fn rows_of(&self, nodes: &[&Node], source_rows: &HashMap<ObjectId, Element>) -> Vec<Row> {
        let mut rows = Vec::new();
        for node in nodes {
            for found in node.elements() {
                let id = found.element.id();
                rows.push(match source_rows.get(&id) {
                    Some(element) => Row::of_element(id, *element, self.lines.new),
                    None => Row::of_element(id, found.element, self.lines.local),
                });
            }
            rows.push(Row::of_node(node));
        }
        rows
    }
}

/// Adds each comment that is `left` in the old `node` to that of the next row that is `present`.
fn pass_on(
    node: &Node,
    left: &HashMap<ObjectId, &str>,
    present: &HashSet<ObjectId>,
    comments: &mut HashMap<ObjectId, String>,
) {
    let mut waiting = Vec::new();
    for id in ids_in(node) {
        waiting.extend(left.get(&id).map(|text| (*text).to_owned()));
        if present.contains(&id) && !waiting.is_empty() {
            // What is left at the end of a node stands below the comments above that node.
            let place = if id == node.id { 0 } else { waiting.len() };
            waiting.splice(place..place, comments.remove(&id));
            comments.insert(id, std::mem::take(&mut waiting).join("\n"));
        }
    }
}

/// Gives `script`, which has been made to say what `wanted` says, the comments of that as well.
pub(super) fn write(script: &mut Script, wanted: &Outline) {
    let written = script.outline();
    let nodes = || written.nodes.iter();
    let by_id = HashMap::<_, _>::from_iter(nodes().map(|node| (node.id, node)));
    // A node that has just been added has another id in the script.
    let by_name = HashMap::<_, _>::from_iter(nodes().map(|node| (&node.name, node)));
    for wanted in &wanted.nodes {
        let found = by_id.get(&wanted.id).or_else(|| by_name.get(&wanted.name));
        let Some(node) = found.filter(|node| node.comments != wanted.comments) else {
            continue;
        };
        let (ids, wanted_ids) = (ids_in(node), ids_in(wanted));
        if ids.len() != wanted_ids.len() {
            continue;
        }
        for (id, wanted_id) in ids.into_iter().zip(wanted_ids) {
            let text = wanted.comment_on(wanted_id).unwrap_or_default();
            if node.comment_on(id).unwrap_or_default() != text
                && let Some(edit) = script.set_comment(node.id, id, text)
            {
                script.apply(edit);
            }
        }
    }
}
