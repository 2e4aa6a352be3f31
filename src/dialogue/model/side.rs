//! Trowel's own data about a dialogue, kept in the side file.
//!
//! Read it with `Dialogue::side` and change it with `Dialogue::edit_side`, an [`Entry`] for each
//! thing that changes. To make a change of content and of side data one undo step, give both calls
//! the same `run`.
//!
//! In memory a node is known by its id, so its data follows a rename however that was made; the
//! file has names. There is no file while all is empty.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::outline::{Node, Outline};
use super::translating::{Decision, Decisions};
use crate::document::ObjectId;

const SHARDS: usize = 128;

#[derive(Clone, Default)]
pub struct Side {
    pub cards: PerNode<Look>,
    /// Groups and notes, the first at the back.
    pub patches: Vec<Arc<Patch>>,
    pub playthroughs: Vec<Arc<SavedPlaythrough>>,
    /// The ids of each node's lines, as the first release kept them.
    pub lines: PerNode<Arc<[LineId]>>,
    pub export: ExportSettings,
    /// These go to the files of the other languages, and not to the side file.
    pub decisions: Decisions,
    /// The nodes at which the game starts the dialogue.
    pub entries: PerNode<()>,
}

impl Side {
    pub(crate) fn is_entry(&self, node: ObjectId) -> bool {
        self.entries.get(node).is_some()
    }
}

/// Where a card's top left corner is, in world units, and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub x: i32,
    pub y: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Pink,
}

/// A rectangle on the graph that is no node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    pub kind: PatchKind,
    pub text: String,
    #[serde(flatten)]
    pub look: Look,
    pub width: u32,
    pub height: u32,
    /// A folded group keeps its size, and hides whatever lies inside it.
    #[serde(default, rename = "folded", skip_serializing_if = "std::ops::Not::not")]
    pub is_folded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PatchKind {
    /// Holds whatever lies inside it.
    Group,
    Note,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedPlaythrough {
    pub name: String,
    /// The start node's name when it was last seen. Ask [`Self::start_node`] for the node.
    pub start: String,
    /// Set this too, so that the start follows a rename. It is not in the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_id: Option<ObjectId>,
    /// The text of each option that was chosen.
    pub choices: Vec<String>,
    /// The position of each chosen option in its list, to tell apart options with the same text.
    pub positions: Vec<usize>,
    /// How many pages were turned after the last choice.
    pub pages_turned: usize,
    pub has_ended: bool,
    /// Values to start with, in place of the declared ones.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, serde_json::Value>,
}

impl SavedPlaythrough {
    pub(crate) fn start_node<'a>(&self, outline: &'a Outline) -> Option<&'a Arc<Node>> {
        self.start_id
            .and_then(|id| outline.node(id))
            .or_else(|| outline.node_named(&self.start))
    }
}

/// The lasting name of a text or an option.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LineId {
    pub id: String,
    /// What it read when it was last seen, to know it again.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExportSettings {
    /// Whether saving the source also writes the `.mortared`.
    pub on_save: bool,
}

/// One change to the side data.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Card(ObjectId, Option<Look>),
    Patch(ListChange<Patch>),
    Playthrough(ListChange<SavedPlaythrough>),
    Lines(ObjectId, Option<Arc<[LineId]>>),
    Export(ExportSettings),
    /// Whether the node is among [`Side::entries`].
    EntryNode(ObjectId, bool),
    Decision(Decision),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ListChange<T> {
    Insert(usize, Arc<T>),
    Replace(usize, Arc<T>),
    Remove(usize),
}

impl<T> ListChange<T> {
    fn apply(self, list: &mut Vec<Arc<T>>) -> Option<Self> {
        match self {
            Self::Insert(index, value) => {
                let index = index.min(list.len());
                list.insert(index, value);
                Some(Self::Remove(index))
            }
            Self::Replace(index, value) => Some(Self::Replace(
                index,
                std::mem::replace(list.get_mut(index)?, value),
            )),
            Self::Remove(index) => {
                (index < list.len()).then(|| Self::Insert(index, list.remove(index)))
            }
        }
    }
}

impl Entry {
    pub(crate) fn apply(self, side: &mut Side) -> Option<Self> {
        Some(match self {
            Self::Card(node, look) => Self::Card(node, side.cards.set(node, look)),
            Self::Patch(change) => Self::Patch(change.apply(&mut side.patches)?),
            Self::Playthrough(change) => Self::Playthrough(change.apply(&mut side.playthroughs)?),
            Self::Lines(node, lines) => Self::Lines(node, side.lines.set(node, lines)),
            Self::EntryNode(node, is_entry) => Self::EntryNode(
                node,
                side.entries.set(node, is_entry.then_some(())).is_some(),
            ),
            Self::Export(settings) => Self::Export(std::mem::replace(&mut side.export, settings)),
            Self::Decision(decision) => Self::Decision(decision.apply(&mut side.decisions)),
        })
    }
}

/// A value for some of the nodes. It is cut into shared pieces, so that an edit after a snapshot
/// copies only one.
#[derive(Clone)]
pub struct PerNode<T> {
    /// There are none until a value is set, as most dialogues have no side file.
    shards: Vec<Arc<foldhash::HashMap<ObjectId, T>>>,
    /// For names that the dialogue lacked when it was opened. They may be on another branch, so
    /// they are kept.
    strays: Arc<BTreeMap<String, T>>,
}

impl<T> Default for PerNode<T> {
    fn default() -> Self {
        Self {
            shards: Vec::new(),
            strays: Arc::default(),
        }
    }
}

impl<T: Clone> PerNode<T> {
    pub fn get(&self, node: ObjectId) -> Option<&T> {
        self.shards.get(shard_of(node))?.get(&node)
    }

    pub fn is_empty(&self) -> bool {
        self.shards.iter().all(|shard| shard.is_empty())
    }

    /// The nodes whose value is not what it is in `earlier`, a clone of this.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<ObjectId>
    where
        T: PartialEq,
    {
        let mut changed = Vec::new();
        let empty = Arc::default();
        let pairs = (0..SHARDS).map(|index| {
            let [now, before] = [self, earlier].map(|map| map.shards.get(index).unwrap_or(&empty));
            (now, before)
        });
        for (now, before) in pairs.filter(|(now, before)| !Arc::ptr_eq(now, before)) {
            changed.extend(
                now.iter()
                    .filter(|(node, value)| before.get(node) != Some(value))
                    .map(|(node, _)| node),
            );
            changed.extend(before.keys().filter(|node| !now.contains_key(node)));
        }
        changed
    }

    fn set(&mut self, node: ObjectId, value: Option<T>) -> Option<T> {
        self.shards.resize_with(SHARDS, Arc::default);
        let shard = Arc::make_mut(&mut self.shards[shard_of(node)]);
        match value {
            Some(value) => shard.insert(node, value),
            None => shard.remove(&node),
        }
    }

    pub(crate) fn from_names(mut named: BTreeMap<String, T>, keys: &[(ObjectId, String)]) -> Self {
        let mut map = Self::default();
        for (node, key) in keys {
            map.set(*node, named.remove(key));
        }
        Self {
            strays: named.into(),
            ..map
        }
    }

    pub(crate) fn by_names(&self, keys: &[(ObjectId, String)]) -> BTreeMap<String, T> {
        let mut named = (*self.strays).clone();
        named.extend(
            keys.iter()
                .filter_map(|(node, key)| Some((key.clone(), self.get(*node)?.clone()))),
        );
        named
    }
}

fn shard_of(node: ObjectId) -> usize {
    Xxh3DefaultBuilder.hash_one(node) as usize % SHARDS
}
