//! Keeps each comment of a translation with its row while the translation follows the source.
//!
//! A row that the source moves to another list is removed from the translation and written anew,
//! which by itself would leave its comment above whatever comes next.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::dialogue::file::source::Script;
use crate::dialogue::model::outline::{Node, Outline};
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

pub(super) struct Comments<'a> {
    translation: &'a Outline,
    own: HashMap<ObjectId, &'a str>,
    of_source: HashMap<ObjectId, &'a str>,
    /// What the source's comments say or said. Nothing is lost with a copy of one of these.
    copies: HashSet<&'a str>,
    /// By the ids of the nodes and rows that are written anew.
    arriving: HashMap<ObjectId, &'a str>,
    /// The translation's rows whose comments are among those.
    carried: HashSet<ObjectId>,
}

impl<'a> Comments<'a> {
    pub fn new(
        translation: &'a Outline,
        source: &'a Outline,
        old_source: Option<&'a Outline>,
    ) -> Self {
        let of_sources = old_source.into_iter().chain([source]).flat_map(comments_in);
        Self {
            translation,
            own: comments_in(translation).collect(),
            of_source: comments_in(source).collect(),
            copies: of_sources.map(|(_, text)| text).collect(),
            arriving: HashMap::new(),
            carried: HashSet::new(),
        }
    }

    /// Notes that the result has the source's node or row `in_source` under `id`. It keeps the
    /// comment that it has in the translation. One that is new there starts with the source's.
    pub fn place(&mut self, id: ObjectId, in_source: ObjectId, in_translation: Option<ObjectId>) {
        let comment = match in_translation {
            Some(old) if old == id => None,
            Some(old) => {
                self.carried.insert(old);
                self.own.get(&old)
            }
            None => self.of_source.get(&in_source),
        };
        self.arriving.extend(comment.map(|text| (id, *text)));
    }

    /// Gives the nodes of the result their comments.
    pub fn settle(&self, result: &mut Outline) {
        if self.own.is_empty() && self.arriving.is_empty() {
            return;
        }
        let old_nodes = self.translation.nodes.iter();
        let old_nodes = HashMap::<_, _>::from_iter(old_nodes.map(|node| (node.id, node)));
        for node in &mut result.nodes {
            let old = old_nodes.get(&node.id).copied();
            if old.is_some_and(|old| Arc::ptr_eq(old, node)) {
                continue;
            }
            let comments = self.of_node(node, old.map(|old| &**old));
            if node.comments != comments {
                Arc::make_mut(node).comments = comments;
            }
        }
    }

    /// A translator's own comment outlives its row, and is then about the next one.
    fn of_node(&self, node: &Node, old: Option<&Node>) -> BTreeMap<ObjectId, String> {
        let present = HashSet::<ObjectId>::from_iter(ids_in(node));
        let arrived = |id: &ObjectId| Some((*id, (*self.arriving.get(id)?).to_owned()));
        let mut comments = BTreeMap::from_iter(present.iter().filter_map(arrived));
        let mut waiting = Vec::new();
        for id in old.map(ids_in).unwrap_or_default() {
            let comment = self.own.get(&id).copied();
            if !present.contains(&id) {
                let is_left =
                    |text: &&str| !self.carried.contains(&id) && !self.copies.contains(text);
                waiting.extend(comment.filter(is_left));
                continue;
            }
            // What is left at the end of a node stands below the comments above that node.
            let place = if id == node.id { 0 } else { waiting.len() };
            waiting.splice(place..place, comment);
            if !waiting.is_empty() {
                comments.insert(id, std::mem::take(&mut waiting).join("\n"));
            }
        }
        comments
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
