//! Compiled Mortar (`.mortared`), edited as lossless JSON.

mod arguments;
mod edits;
mod pasting;
mod reading;
mod schema;
mod writing;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::pasting::Pasted;
use self::schema::Kept;
use super::nearby::find_near_last;
use crate::dialogue::model::content::Content;
use crate::dialogue::model::outline::{Definition, Node, Outline, Target};
use crate::document::json::{Field, FromJson, JsonError, JsonFile, Old, ToJson, Tracked, Writer};
use crate::document::operation::measured;
use crate::document::shared_list::SharedList;
use crate::document::{Model, ObjectId, Problem, Source};
use crate::tr;

#[derive(Clone)]
pub struct Compiled {
    file: JsonFile,
    /// The nodes as they are stored, and the same as the outline has them.
    stored: SharedList<Tracked<schema::Node>>,
    nodes: SharedList<Arc<Node>>,
    /// How many variables they declare.
    node_variable_count: usize,
    /// In the order of [`LISTS`].
    lists: [List; 6],
}

const LISTS: [&str; 6] = [
    "variables",
    "constants",
    "enums",
    "functions",
    "events",
    "timelines",
];

/// The definitions of one kind.
#[derive(Clone, Default)]
struct List {
    stored: Tracked<Vec<Kept>>,
    outlined: Arc<[Arc<Definition>]>,
    was_null: bool,
}

impl List {
    fn edit<T>(&mut self, key: &str, change: impl FnOnce(&mut Vec<Kept>) -> T) -> T {
        let result = change(self.stored.edit());
        self.outlined = self
            .stored
            .iter()
            .filter_map(|entry| reading::definition(key, entry))
            .map(Arc::new)
            .collect();
        result
    }
}

/// One part of an edit.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    InsertNode {
        index: usize,
        node: Tracked<schema::Node>,
    },
    RemoveNode(ObjectId),
    /// Takes the place of the node with the same id.
    ReplaceNode(Tracked<schema::Node>),
    SetName {
        node: ObjectId,
        name: String,
    },
    SetTarget {
        node: ObjectId,
        exit: ObjectId,
        word: String,
    },
    /// `list` is the top-level key.
    InsertDefinition {
        list: String,
        index: usize,
        entry: Kept,
    },
    RemoveDefinition(ObjectId),
    /// Takes the place of the definition with the same id.
    ReplaceDefinition(Kept),
    Nothing,
}

impl Compiled {
    pub fn outline(&self) -> Outline {
        Content::outline(self)
    }

    fn index_of(&self, node: ObjectId) -> Option<usize> {
        find_near_last(self.nodes.len(), |index| self.nodes[index].id == node)
    }

    /// The list that holds a definition, and its index there.
    fn place_of(&self, definition: ObjectId) -> Option<(usize, usize)> {
        let index_in = |list: &List| {
            list.stored
                .iter()
                .position(|entry| entry.id() == Some(definition))
        };
        self.lists
            .iter()
            .enumerate()
            .find_map(|(list, entries)| Some((list, index_in(entries)?)))
    }

    /// A copy of the node, changed by `change`, to take its place.
    fn rewritten(
        &self,
        node: ObjectId,
        change: impl FnOnce(&mut schema::Node) -> Option<()>,
    ) -> Option<Step> {
        let mut copy = self.stored[self.index_of(node)?].clone();
        change(copy.edit())?;
        Some(Step::ReplaceNode(copy))
    }

    /// Returns the nodes that were at `old`.
    fn splice_nodes(
        &mut self,
        old: Range<usize>,
        new: Vec<Tracked<schema::Node>>,
    ) -> Vec<Tracked<schema::Node>> {
        let count =
            |nodes: &[Arc<Node>]| -> usize { nodes.iter().map(|node| node.variables.len()).sum() };
        let outlined = Vec::from_iter(new.iter().map(|stored| Arc::new(reading::node(stored))));
        self.node_variable_count += count(&outlined);
        self.node_variable_count -= count(&self.nodes.splice(old.clone(), outlined));
        self.stored.splice(old, new)
    }

    fn set_nodes(&mut self, nodes: Vec<Tracked<schema::Node>>) {
        self.splice_nodes(0..self.nodes.len(), nodes);
    }

    fn take_step(&mut self, step: Step) -> Option<Step> {
        match step {
            Step::InsertNode { index, node } => {
                let id = node.origin.id;
                self.splice_nodes(index..index, vec![node]);
                Some(Step::RemoveNode(id))
            }
            Step::RemoveNode(id) => {
                let index = self.index_of(id)?;
                let node = self.splice_nodes(index..index + 1, Vec::new()).pop()?;
                Some(Step::InsertNode { index, node })
            }
            Step::ReplaceNode(node) => {
                let index = self.index_of(node.origin.id)?;
                let old = self.splice_nodes(index..index + 1, vec![node]).pop()?;
                Some(Step::ReplaceNode(old))
            }
            Step::SetName { node, name } => self.take_step(self.rewritten(node, |node| {
                node.name = name;
                Some(())
            })?),
            Step::SetTarget { node, exit, word } => {
                self.take_step(self.rewritten(node, |node| {
                    edits::retarget(node, exit, &Target::named(&word))
                })?)
            }
            Step::InsertDefinition { list, index, entry } => {
                let id = entry.id()?;
                let at = LISTS.iter().position(|key| *key == list)?;
                self.lists[at].edit(&list, |entries| {
                    entries.insert(index.min(entries.len()), entry);
                });
                Some(Step::RemoveDefinition(id))
            }
            Step::RemoveDefinition(id) => {
                let (list, index) = self.place_of(id)?;
                let entry = self.lists[list].edit(LISTS[list], |entries| entries.remove(index));
                Some(Step::InsertDefinition {
                    list: LISTS[list].to_owned(),
                    index,
                    entry,
                })
            }
            Step::ReplaceDefinition(entry) => {
                let (list, index) = self.place_of(entry.id()?)?;
                let old = self.lists[list].edit(LISTS[list], |entries| {
                    std::mem::replace(&mut entries[index], entry)
                });
                Some(Step::ReplaceDefinition(old))
            }
            Step::Nothing => None,
        }
    }
}

/// Names the cause if a file failed to load because it is from before Mortar 0.4.
fn explain(source: &Source, problem: Problem) -> Problem {
    let root = JsonFile::read::<Kept>(source.clone())
        .map(|(_, root)| root.value)
        .unwrap_or_default();
    let is_old =
        |node: &serde_json::Value| node.get("texts").is_some() && node.get("content").is_none();
    match root["nodes"].as_array() {
        Some(nodes) if nodes.iter().any(is_old) => {
            Problem::error("mortared-too-old", problem.place, tr!("dialogue-too-old"))
        }
        _ => problem,
    }
}

impl Content for Compiled {
    const IS_SOURCE: bool = false;

    fn outline(&self) -> Outline {
        let definitions = self.lists.iter().flat_map(|list| list.outlined.iter());
        let variables = self.nodes.iter().flat_map(|node| &node.variables);
        Outline {
            nodes: self.nodes.clone(),
            definitions: definitions.cloned().collect(),
            // Most dialogues have none, and then no node is looked into.
            node_variables: variables.take(self.node_variable_count).cloned().collect(),
        }
    }
}

impl ToJson for Compiled {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let nodes: Vec<_> = self.stored.iter().collect();
        let lists = self
            .lists
            .each_ref()
            .map(|list| Some(&list.stored).filter(|all| !all.is_empty() || !list.was_null));
        let fields = LISTS.iter().zip(&lists).map(|(&key, list)| {
            // A game cannot load a file that lacks `functions`.
            let rule = if key == "functions" {
                Field::standard
            } else {
                Field::optional
            };
            rule(key, list, list.is_none_or(|all| all.is_empty()))
        });
        out.object_in_place(
            old,
            &fields
                .chain([Field::required("nodes", &nodes)])
                .collect::<Vec<_>>(),
        );
    }
}

impl Model for Compiled {
    type Edit = Vec<Step>;

    fn parse(source: Source) -> Result<Self, Problem> {
        let mut lists: [List; 6] = Default::default();
        let (file, nodes) = JsonFile::read_with(source.clone(), |reader| {
            let mut nodes = None;
            let root = reader.object(|reader, key| {
                if key == "nodes" {
                    nodes = Some(Vec::<Tracked<schema::Node>>::read(reader)?);
                } else if let Some(at) = LISTS.iter().position(|list| *list == key) {
                    let stored = Option::<Tracked<Vec<Kept>>>::read(reader)?;
                    lists[at] = List {
                        was_null: stored.is_none(),
                        stored: stored.unwrap_or_default(),
                        ..List::default()
                    };
                    lists[at].edit(key, |_| {});
                }
                Ok(())
            })?;
            nodes.ok_or_else(|| JsonError::missing_key(root, "nodes"))
        })
        .map_err(|problem| explain(&source, problem))?;
        let mut compiled = Self {
            file,
            stored: SharedList::default(),
            nodes: SharedList::default(),
            node_variable_count: 0,
            lists,
        };
        compiled.set_nodes(nodes);
        Ok(compiled)
    }

    fn apply(&mut self, steps: Self::Edit) -> Self::Edit {
        let mut inverses: Vec<_> = measured(0.4, steps)
            .map(|step| self.take_step(step).unwrap_or(Step::Nothing))
            .collect();
        inverses.reverse();
        inverses
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.file.write(self))
    }

    /// All that can be wrong with it shows in the outline, which the checks read.
    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        Vec::new()
    }
}
