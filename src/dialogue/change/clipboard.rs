//! Nodes on their way to another place or file, with the definitions that they depend on.
//!
//! Source is copied as source, comments and all, so it can be pasted into any text editor too. A
//! compiled file is copied as its outline in JSON, which holds what source cannot say, and also as
//! it is stored, so that another compiled file gets its unknown keys and items too.

use std::collections::{HashMap, HashSet};

use mortar_compiler::{Token, tokenize};
use serde_json::value::RawValue;

use super::{Change, Dialogue};
use crate::dialogue::file::compiled::Pasted;
use crate::dialogue::file::source::Script;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, ItemKind, Node, Outline};
use crate::dialogue::model::revise::{Revision, each_item};
use crate::dialogue::model::symbols::{self, Kind, Symbol};
use crate::document::operation::measured;
use crate::document::{Model, ObjectId};

/// Reads back as an [`Outline`].
#[derive(serde::Serialize)]
struct Copied<'a> {
    nodes: Vec<&'a Node>,
    definitions: Vec<&'a Definition>,
    stored: Option<&'a RawValue>,
}

/// The part of [`Copied`] that only a compiled file reads.
#[derive(serde::Deserialize)]
struct Stored<'a> {
    #[serde(borrow)]
    stored: &'a RawValue,
}

/// The definitions that these nodes mention, and those that they mention in turn.
pub(super) fn needed<'a>(outline: &'a Outline, nodes: &[&Node]) -> Vec<&'a Definition> {
    let names = Names::of(outline);
    let mut mentioned = HashSet::new();
    let symbol = |kind: &Kind, name: &str| Symbol {
        kind: kind.clone(),
        name: name.to_owned(),
    };
    for &node in measured(0.2, nodes) {
        symbols::in_node(&mut node.clone(), &names, &mut |_, kind, name| {
            _ = mentioned.insert(symbol(kind, name));
        });
    }
    loop {
        let all = outline.definitions.iter().map(|definition| &**definition);
        let found: Vec<_> = all
            .filter(|definition| mentioned.contains(&definition.symbol()))
            .collect();
        let count = mentioned.len();
        for &definition in &found {
            symbols::in_definition(&mut definition.clone(), &names, &mut |_, kind, name| {
                _ = mentioned.insert(symbol(kind, name));
            });
        }
        if mentioned.len() == count {
            return found;
        }
    }
}

/// For each of the copied nodes whose name is taken in `outline`: its stem with the first number
/// that is free.
fn new_names(copied: &Outline, outline: &Outline) -> HashMap<ObjectId, String> {
    let existing = outline.indices_by_name();
    let mut taken: HashSet<String> = outline
        .nodes
        .iter()
        .chain(&copied.nodes)
        .map(|node| node.name.clone())
        .collect();
    let mut numbers = HashMap::new();
    let clashing = copied
        .nodes
        .iter()
        .filter(|node| existing.contains_key(&*node.name));
    let renamed = clashing.filter_map(|node| {
        let stem = node
            .name
            .trim_end_matches(|last: char| last.is_ascii_digit());
        let mut names = numbers
            .entry(stem)
            .or_insert(2u64..)
            .map(|number| format!("{stem}{number}"));
        Some((node.id, names.find(|name| taken.insert(name.clone()))?))
    });
    renamed.collect()
}

/// Prose and copied rows may have a word such as `event` in them, but do not begin with one.
fn begins_with_declaration(text: &str) -> bool {
    let is_comment = |token: &Token| {
        matches!(
            token,
            Token::SingleLineComment(_) | Token::MultiLineComment(_)
        )
    };
    let mut tokens = tokenize(text.trim_start_matches('\u{feff}')).into_iter();
    matches!(
        tokens
            .find(|info| !is_comment(&info.token))
            .map(|info| info.token),
        Some(
            Token::Node
                | Token::Fn
                | Token::Let
                | Token::Const
                | Token::Pub
                | Token::Enum
                | Token::Event
                | Token::Timeline
        )
    )
}

/// Gives each cue the actions of its named event, which a compiled file cannot refer to.
pub(super) fn inline_cues(node: &mut Node, names: &Names) {
    each_item(&mut node.items, &mut |item| {
        if let ItemKind::Speech(speech) = &mut item.kind {
            for cue in &mut speech.cues {
                *cue = names.inlined(cue);
            }
        }
    });
}

impl Dialogue {
    pub fn copy(&self, nodes: &HashSet<ObjectId>) -> String {
        let outline = self.outline();
        let nodes: Vec<&Node> = outline
            .nodes
            .iter()
            .map(|node| &**node)
            .filter(|node| nodes.contains(&node.id))
            .collect();
        let definitions = needed(&outline, &nodes);
        let ids = definitions
            .iter()
            .map(|definition| definition.id)
            .chain(nodes.iter().map(|node| node.id))
            .collect();
        match self {
            Self::Source(document) => {
                document
                    .model()
                    .source_of(&ids, &HashMap::new(), &HashMap::new())
                    + "\n"
            }
            Self::Compiled(document) => {
                let excerpt = document.model().excerpt(&ids);
                let stored = serde_json::from_str(excerpt.trim_start_matches('\u{feff}')).ok();
                serde_json::to_string(&Copied {
                    nodes,
                    definitions,
                    stored,
                })
                .unwrap_or_default()
            }
        }
    }

    /// The change that adds what `text` holds, or `None` if it holds no Mortar. A node whose name
    /// is taken gets another, and a definition whose name is taken is left out.
    pub fn pasting(&self, text: &str) -> Option<Change> {
        let stored = serde_json::from_str::<Stored>(text)
            .ok()
            .filter(|_| matches!(self, Self::Compiled(_)));
        let (pasted, of_pasted) = stored
            .and_then(|Stored { stored }| Pasted::read(stored.get()))
            .unzip();
        let from_json = of_pasted.or_else(|| serde_json::from_str::<Outline>(text).ok());
        let script = (from_json.is_none() && begins_with_declaration(text))
            .then(|| Script::parse(text.into()).ok())
            .flatten();
        let mut copied = from_json.or_else(|| script.as_ref().map(Script::outline))?;
        let outline = self.outline();
        let new_names = new_names(&copied, &outline);
        let declared = Outline {
            definitions: copied.definitions.clone(),
            ..Outline::default()
        };
        copied
            .definitions
            .retain(|definition| !definition.symbol().is_declared(&outline));
        if copied.nodes.is_empty() && copied.definitions.is_empty() {
            return None;
        }

        // Of two nodes with one name, jumps lead to the first.
        let renamed = copied
            .nodes
            .iter()
            .rev()
            .filter_map(|node| Some((&node.name, new_names.get(&node.id)?)));
        let renames: HashMap<String, String> = renamed
            .map(|(old, new)| (old.clone(), new.clone()))
            .collect();
        if let (Some(script), Self::Source(_)) = (script, self) {
            let ids = copied
                .definitions
                .iter()
                .map(|definition| definition.id)
                .chain(copied.nodes.iter().map(|node| node.id));
            return Some(Change::Append(script.source_of(
                &ids.collect(),
                &new_names,
                &renames,
            )));
        }
        let names = Names::of(&declared);
        let mut revision = Revision::new("paste");
        for original in measured(0.1, &copied.nodes) {
            let mut node = Node::clone(original);
            if pasted.is_none() {
                node.id = ObjectId::fresh();
            }
            let rename = &mut |_, kind: &Kind, name: &mut String| {
                if *kind == Kind::Node
                    && let Some(new) = renames.get(name)
                {
                    name.clone_from(new);
                }
            };
            symbols::in_node(&mut node, &names, rename);
            rename(node.id, &Kind::Node, &mut node.name);
            inline_cues(&mut node, &names);
            // A node that comes as it is stored has to be written again only if it has changed.
            if pasted.is_none() || node != **original {
                revision.nodes.push(node);
            }
        }
        let Some(mut pasted) = pasted else {
            revision.definitions.extend(
                copied
                    .definitions
                    .iter()
                    .map(|definition| definition.copied()),
            );
            return Some(Change::Revise(revision));
        };
        pasted.keep_definitions(
            &copied
                .definitions
                .iter()
                .map(|definition| definition.id)
                .collect(),
        );
        Some(Change::Paste(pasted, revision))
    }
}
