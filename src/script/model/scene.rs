//! A scene file as a document.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::hierarchy::Hierarchy;
use crate::document::json::{Change, JsonFile, Node};
use crate::document::operation::measured;
use crate::document::stored::ReadError;
use crate::document::{ObjectId, Place, Problem, Source, disk};
use crate::stage::scene::{Blueprint, Scene};
use crate::tr;

/// Its value is the version of the format.
pub const FORMAT_KEY: &str = "trowel_scene";
const VERSION: f64 = 1.0;
const BAD_VALUE: &str = "scene-bad-value";
pub const ENTITIES: &str = "entities";
pub const HOST_FUNCTIONS: &str = "host_functions";
/// The keys whose lists of texts are read as lines: a map's rows, and code.
const LINE_KEYS: &[&str] = &["rows", HOST_FUNCTIONS];

/// What depends only on the order of the entities, their names and their parents.
struct Outline {
    hierarchy: Hierarchy,
    indices: HashMap<ObjectId, usize>,
    /// Of entities that share a name, references mean the first.
    named: HashMap<String, usize>,
}

#[derive(Clone)]
pub struct SceneFile {
    file: JsonFile,
    root: Node,
    /// What `root` says. While `fault` is set, it is what `root` said before that.
    scene: Arc<Scene>,
    fault: Option<Problem>,
    outline: OnceLock<Arc<Outline>>,
    json: OnceLock<Arc<String>>,
}

impl SceneFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::read(disk::read_source(path)?)
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The scene as the stage is given it.
    pub fn json(&self) -> String {
        String::clone(self.json.get_or_init(|| self.root.to_text().into()))
    }

    pub fn entity_nodes(&self) -> &[Node] {
        if let Some(Node::List(items)) = self.root.get(ENTITIES) {
            items
        } else {
            &[]
        }
    }

    pub(crate) fn id_of(&self, index: usize) -> Option<ObjectId> {
        Some(self.entity_nodes().get(index)?.origin()?.id)
    }

    pub(crate) fn index_of(&self, id: ObjectId) -> Option<usize> {
        self.outline().indices.get(&id).copied()
    }

    pub(crate) fn ids_of(&self, indices: &[usize]) -> Vec<ObjectId> {
        indices
            .iter()
            .filter_map(|index| self.id_of(*index))
            .collect()
    }

    /// Of those that are still there.
    pub(crate) fn indices_of(&self, ids: &[ObjectId]) -> Vec<usize> {
        ids.iter().filter_map(|id| self.index_of(*id)).collect()
    }

    /// The entity that a reference to this name means.
    pub(crate) fn index_named(&self, name: &str) -> Option<usize> {
        self.outline().named.get(name).copied()
    }

    pub(crate) fn hierarchy(&self) -> &Hierarchy {
        &self.outline().hierarchy
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let indices = 0..self.scene.entities.len();
            let named: HashMap<String, usize> = (indices.clone().rev())
                .map(|index| (self.scene.entities[index].name.clone(), index))
                .filter(|(name, _)| !name.is_empty())
                .collect();
            let parent_of = |entity: &Arc<Blueprint>| named.get(&entity.parent).copied();
            Arc::new(Outline {
                hierarchy: Hierarchy::of(self.scene.entities.iter().map(parent_of).collect()),
                named,
                indices: indices
                    .filter_map(|index| Some((self.id_of(index)?, index)))
                    .collect(),
            })
        })
    }

    /// Why this edit would leave a file that could not be opened, if it would.
    pub fn refusal(&self, edit: &[Change]) -> Option<String> {
        let mut trial = self.clone();
        trial.change(edit.to_vec());
        trial.fault.map(|problem| problem.message)
    }

    /// The entities that these changes lie within, if all of them do.
    fn entities_holding(changes: &[Change]) -> Option<BTreeSet<usize>> {
        let index_of = |change: &Change| match change.path() {
            [list, index, _, ..] if list == ENTITIES => index.parse().ok(),
            _ => None,
        };
        changes.iter().map(index_of).collect()
    }

    pub(crate) fn read(source: Source) -> Result<Self, Problem> {
        let (file, root) = JsonFile::read::<Node>(source)?;
        match root.get(FORMAT_KEY) {
            Some(&Node::Number(VERSION)) => Ok(Self {
                scene: root.typed(&file, BAD_VALUE)?,
                file,
                root,
                fault: None,
                outline: OnceLock::new(),
                json: OnceLock::new(),
            }),
            Some(&Node::Number(newer)) if newer > VERSION => Err(Problem::error(
                "scene-version",
                Place::WholeFile,
                ReadError::Newer(newer as u32).to_string(),
            )),
            _ => Err(Problem::error(
                "scene-version",
                Place::WholeFile,
                tr!("scene-no-version", key = FORMAT_KEY),
            )),
        }
    }

    /// Returns the changes that take these back.
    pub(crate) fn change(&mut self, edit: Vec<Change>) -> Vec<Change> {
        let may_reorder = self.fault.is_none() && Self::entities_holding(&edit).is_none();
        let nodes_before = if may_reorder {
            self.entity_nodes().to_vec()
        } else {
            Vec::new()
        };
        let mut inverse: Vec<Change> = measured(0.1, edit)
            .filter_map(|change| self.root.apply(change))
            .collect();
        inverse.reverse();
        self.json.take();
        let keeps_outline = |change: &Change| match change.path() {
            [list, _, key, ..] if list == ENTITIES => key != "name" && key != "parent",
            [key, ..] => key != ENTITIES,
            [] => false,
        };
        if self.fault.is_some() || !inverse.iter().all(keeps_outline) {
            self.outline = OnceLock::new();
        }
        let read = match Self::entities_holding(&inverse).filter(|_| self.fault.is_none()) {
            Some(indices) => measured(0.4, indices).try_for_each(|index| {
                let blueprint =
                    self.entity_nodes()[index].typed::<Arc<Blueprint>>(&self.file, BAD_VALUE)?;
                Arc::make_mut(&mut self.scene).entities[index] = blueprint;
                Ok(())
            }),
            None => self
                .read_again(&nodes_before)
                .map(|scene| self.scene = scene),
        };
        self.fault = read.err();
        inverse
    }

    /// What the root now says. `nodes_before` are those that the present entities were read from, and
    /// an entity whose node is still one of them is not read again.
    fn read_again(&self, nodes_before: &[Node]) -> Result<Arc<Scene>, Problem> {
        // Nodes share their members until one of them is changed.
        let address_of = |node: &Node| match node {
            Node::Object(_, members) => Some(Arc::as_ptr(members).addr()),
            _ => None,
        };
        let known: HashMap<usize, &Arc<Blueprint>> = (nodes_before.iter())
            .zip(&self.scene.entities)
            .filter_map(|(node, entity)| Some((address_of(node)?, entity)))
            .collect();
        let mut settings = self.root.clone();
        if !self.entity_nodes().is_empty() {
            settings.apply(Change::Remove(vec![ENTITIES.to_owned()]));
        }
        let mut scene: Scene = settings.typed(&self.file, BAD_VALUE)?;
        for node in measured(0.4, self.entity_nodes()) {
            let entity = match address_of(node).and_then(|address| known.get(&address)) {
                Some(&entity) => entity.clone(),
                None => match node.typed(&self.file, BAD_VALUE) {
                    Ok(entity) => entity,
                    // Read from the root, the problem also says which entity it is in.
                    Err(_) => return self.root.typed(&self.file, BAD_VALUE),
                },
            };
            scene.entities.push(entity);
        }
        Ok(scene.into())
    }

    pub(crate) fn text(&self) -> Result<String, Problem> {
        self.fault.clone().map_or_else(
            || Ok(self.file.write(&self.root.with_lines_below(LINE_KEYS))),
            Err,
        )
    }
}
