//! Nodes on their way to another place or file, with the definitions that they depend on.
//!
//! Source is copied as source, comments and all, so it can be pasted into any text editor too. A compiled file is
//! copied as its outline in JSON, which holds what source cannot say.

use std::collections::HashSet;

use super::change::renamed_source;
use super::outline::{Definition, ItemKind, Node, Outline};
use super::play::names::Names;
use super::revise::each_item;
use super::script::Script;
use super::symbols::{self, Kind, Symbol};
use super::{Change, Dialogue, Revision};
use crate::document::{Model, ObjectId};

/// The definitions that these nodes mention, and those that they mention in turn.
fn needed<'a>(outline: &'a Outline, nodes: &[&Node]) -> Vec<&'a Definition> {
    let (names, mut mentioned) = (Names::of(outline), HashSet::new());
    let symbol = |kind: &Kind, name: &str| Symbol { kind: kind.clone(), name: name.to_owned() };
    for &node in nodes {
        symbols::in_node(&mut node.clone(), &names, &mut |_, kind, name| _ = mentioned.insert(symbol(kind, name)));
    }
    loop {
        let all = outline.definitions.iter().map(|definition| &**definition);
        let found: Vec<_> = all.filter(|definition| mentioned.contains(&definition.symbol())).collect();
        let count = mentioned.len();
        for &own in &found {
            symbols::in_definition(&mut own.clone(), &names, &mut |_, kind, name| {
                _ = mentioned.insert(symbol(kind, name))
            });
        }
        if mentioned.len() == count {
            return found;
        }
    }
}

impl Dialogue {
    pub fn copy(&self, nodes: &HashSet<ObjectId>) -> String {
        let outline = self.outline();
        let nodes: Vec<&Node> =
            outline.nodes.iter().map(|node| &**node).filter(|node| nodes.contains(&node.id)).collect();
        let definitions = needed(&outline, &nodes);
        match self {
            Self::Source(document) => {
                let ids = definitions.iter().map(|definition| definition.id).chain(nodes.iter().map(|node| node.id));
                ids.filter_map(|id| document.model().source_of(id)).collect::<Vec<_>>().join("\n\n") + "\n"
            }
            Self::Compiled(_) => serde_json::json!({ "nodes": nodes, "definitions": definitions }).to_string(),
        }
    }

    /// The change that adds what `text` holds, or `None` if it holds no Mortar. A node whose name is taken gets another,
    /// and a definition whose name is taken is left out.
    pub fn pasting(&self, text: &str) -> Option<Change> {
        let script = Script::parse(text.into()).ok()?;
        let from_json = serde_json::from_str::<Outline>(text).ok();
        let is_source = from_json.is_none();
        let mut copied = from_json.unwrap_or_else(|| script.outline());
        let outline = self.outline();
        let mut taken: HashSet<String> = outline.nodes.iter().map(|node| node.name.clone()).collect();
        let clashes: Vec<&str> =
            copied.nodes.iter().map(|node| &*node.name).filter(|name| taken.contains(*name)).collect();
        taken.extend(copied.nodes.iter().map(|node| node.name.clone()));
        let renames: Vec<(String, String)> = clashes
            .into_iter()
            .map(|old| {
                let stem = old.trim_end_matches(|last: char| last.is_ascii_digit());
                let new = super::outline::numbered(stem, &|name| taken.contains(name) || name == stem);
                taken.insert(new.clone());
                (old.to_owned(), new)
            })
            .collect();
        let whole = copied.clone();
        copied.definitions.retain(|definition| !definition.symbol().is_declared(&outline));
        if copied.nodes.is_empty() && copied.definitions.is_empty() {
            return None;
        }

        if is_source && matches!(self, Self::Source(_)) {
            let script = renamed_source(script, &renames)?;
            let sources =
                |ids: Vec<ObjectId>| ids.into_iter().filter_map(|id| script.source_of(id)).collect::<Vec<_>>();
            let ids = copied.definitions.iter().map(|own| own.id).chain(copied.nodes.iter().map(|own| own.id));
            return Some(Change::Append(sources(ids.collect()).join("\n\n")));
        }
        let (names, mut revision) = (Names::of(&whole), Revision::new("paste"));
        revision.definitions.extend(copied.definitions.iter().map(|own| own.copied()));
        for node in &copied.nodes {
            let mut node = Node { id: ObjectId::fresh(), ..(**node).clone() };
            let rename = &mut |_, kind: &Kind, name: &mut String| {
                if let Some((_, new)) = renames.iter().find(|(old, _)| old == name && *kind == Kind::Node) {
                    name.clone_from(new);
                }
            };
            symbols::in_node(&mut node, &names, rename);
            rename(node.id, &Kind::Node, &mut node.name);
            each_item(&mut node.items, &mut |item| {
                if let ItemKind::Speech(speech) = &mut item.kind {
                    speech.cues.iter_mut().for_each(|cue| *cue = names.inlined(cue));
                }
            });
            revision.nodes.push(node);
        }
        Some(Change::Revise(revision))
    }
}
