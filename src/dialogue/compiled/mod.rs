//! Compiled Mortar (`.mortared`), edited as lossless JSON.

mod edits;
mod reading;
mod schema;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::schema::{Constant, Kept};
use super::outline::{Definition, Element, Item, ItemKind, Node, Outline, Target};
use crate::document::json::{Field, FromJson, JsonError, JsonFile, Old, ToJson, Tracked, Writer};
use crate::document::{Export, Format, Model, ObjectId, Place, Problem, Source};
use crate::tr;

#[derive(Clone)]
pub struct Compiled {
    file: JsonFile,
    /// Each as it is stored and as the outline has it.
    nodes: Vec<(Tracked<schema::Node>, Arc<Node>)>,
    constants: Tracked<Vec<Constant>>,
    /// All but the constants.
    definitions: Arc<[Arc<Definition>]>,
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
    SetConstant {
        index: usize,
        value: Kept,
    },
    Nothing,
}

impl Compiled {
    pub fn outline(&self) -> Outline {
        let constants = self.constants.iter().map(|constant| Arc::new(reading::constant(constant)));
        Outline {
            nodes: self.nodes.iter().map(|(_, node)| node.clone()).collect(),
            definitions: constants.chain(self.definitions.iter().cloned()).collect(),
        }
    }

    fn index_of(&self, node: ObjectId) -> Option<usize> {
        self.nodes.iter().position(|(_, outlined)| outlined.id == node)
    }

    /// A copy of the node, changed by `change`, to take its place.
    fn rewritten(&self, node: ObjectId, change: impl FnOnce(&mut schema::Node) -> Option<()>) -> Option<Step> {
        let mut copy = self.nodes[self.index_of(node)?].0.clone();
        change(copy.edit())?;
        Some(Step::ReplaceNode(copy))
    }

    fn take_step(&mut self, step: Step) -> Option<Step> {
        match step {
            Step::InsertNode { index, node } => {
                let id = node.origin.id;
                self.nodes.insert(index, outlined(node));
                Some(Step::RemoveNode(id))
            }
            Step::RemoveNode(id) => {
                let index = self.index_of(id)?;
                Some(Step::InsertNode { index, node: self.nodes.remove(index).0 })
            }
            Step::ReplaceNode(node) => {
                let index = self.index_of(node.origin.id)?;
                Some(Step::ReplaceNode(std::mem::replace(&mut self.nodes[index], outlined(node)).0))
            }
            Step::SetName { node, name } => self.take_step(self.rewritten(node, |node| {
                node.name = name;
                Some(())
            })?),
            Step::SetTarget { node, exit, word } => {
                self.take_step(self.rewritten(node, |node| edits::retarget(node, exit, &Target::named(&word)))?)
            }
            Step::SetConstant { index, value } => {
                let old = std::mem::replace(&mut self.constants.edit().get_mut(index)?.value, value);
                Some(Step::SetConstant { index, value: old })
            }
            Step::Nothing => None,
        }
    }
}

fn outlined(stored: Tracked<schema::Node>) -> (Tracked<schema::Node>, Arc<Node>) {
    let node = Arc::new(reading::node(&stored));
    (stored, node)
}

/// Names the cause if a file failed to load because it is from before Mortar 0.4.
fn explain(source: &Source, problem: Problem) -> Problem {
    let root = JsonFile::read::<Kept>(source.clone()).map(|(_, root)| root.value).unwrap_or_default();
    let is_old = |node: &serde_json::Value| node.get("texts").is_some() && node.get("content").is_none();
    match root["nodes"].as_array() {
        Some(nodes) if nodes.iter().any(is_old) => {
            Problem::error("mortared-too-old", problem.place, tr!("dialogue-too-old"))
        }
        _ => problem,
    }
}

impl ToJson for Compiled {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let nodes: Vec<_> = self.nodes.iter().map(|(stored, _)| stored).collect();
        let constants = Field::standard("constants", &self.constants, self.constants.is_empty());
        out.object_in_place(old, &[Field::required("nodes", &nodes), constants]);
    }
}

impl Model for Compiled {
    type Edit = Vec<Step>;

    fn parse(source: Source) -> Result<Self, Problem> {
        let (mut constants, mut definitions) = (Tracked::default(), Vec::new());
        let (file, nodes) = JsonFile::read_with(source.clone(), |reader| {
            let mut nodes = None;
            let root = reader.object(|reader, key| {
                match key {
                    "nodes" => nodes = Some(Vec::<Tracked<schema::Node>>::read(reader)?),
                    "constants" => constants = Tracked::read(reader)?,
                    "variables" | "enums" | "functions" | "events" | "timelines" => {
                        let list = Option::<Vec<Kept>>::read(reader)?.unwrap_or_default();
                        definitions.extend(list.iter().filter_map(|entry| reading::definition(key, entry)));
                    }
                    _ => {}
                }
                Ok(())
            })?;
            nodes.ok_or_else(|| JsonError::missing_key(root, "nodes"))
        })
        .map_err(|problem| explain(&source, problem))?;
        let definitions = definitions.into_iter().map(Arc::new).collect();
        Ok(Self { file, nodes: nodes.into_iter().map(outlined).collect(), constants, definitions })
    }

    fn apply(&mut self, steps: Self::Edit) -> Self::Edit {
        let mut inverses: Vec<_> =
            steps.into_iter().map(|step| self.take_step(step).unwrap_or(Step::Nothing)).collect();
        inverses.reverse();
        inverses
    }

    fn export(&self, target: &Format, _: Option<&Path>) -> Option<Result<Export, Vec<Problem>>> {
        (*target == super::SOURCE).then(|| super::decompile::export(self).map_err(|problem| vec![problem]))
    }

    fn write(&self) -> Result<String, Problem> {
        Ok(self.file.write(self))
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        let names: HashSet<&str> = self.nodes.iter().map(|(_, node)| node.name.as_str()).collect();
        let (mut seen, mut problems) = (HashSet::new(), Vec::new());
        for (_, node) in &self.nodes {
            let place = |id| Place::Object { id, description: tr!("dialogue-place-node", name = &node.name) };
            if !seen.insert(&node.name) {
                let message = tr!("dialogue-duplicate-node", name = &node.name);
                problems.push(Problem::error("mortar-duplicate-node", place(node.id), message));
            }
            for (exit, target) in node.exits() {
                if let Some(name) = target.node().filter(|name| !names.contains(name)) {
                    let message = tr!("dialogue-missing-node", name = name);
                    problems.push(Problem::error("mortar-missing-node", place(exit), message));
                }
            }
            for located in node.elements() {
                if let Element::Item(Item { id, kind: ItemKind::Unknown(kind) }) = located.element {
                    let message = tr!("dialogue-unknown-item", kind = kind);
                    problems.push(Problem::warning("mortared-unknown-item", place(*id), message));
                }
            }
        }
        problems
    }
}
