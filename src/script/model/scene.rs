//! A scene file as a document.

use std::path::Path;
use std::sync::Arc;

use crate::document::json::{Change, JsonFile, Node};
use crate::document::stored::ReadError;
use crate::document::{ObjectId, Place, Problem, Source, disk};
use crate::stage::scene::{Blueprint, Scene};
use crate::tr;

/// Its value is the version of the format.
pub const FORMAT_KEY: &str = "trowel_scene";
const VERSION: f64 = 1.0;
const BAD_VALUE: &str = "scene-bad-value";
pub const ENTITIES: &str = "entities";

#[derive(Clone)]
pub struct SceneFile {
    file: JsonFile,
    root: Node,
    /// What `root` says. While `fault` is set, it is what `root` said before that.
    scene: Arc<Scene>,
    fault: Option<Problem>,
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
        self.root.to_text()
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
        self.entity_nodes()
            .iter()
            .position(|node| node.origin().is_some_and(|origin| origin.id == id))
    }

    /// Why this edit would leave a file that could not be opened, if it would.
    pub fn refusal(&self, edit: &[Change]) -> Option<String> {
        let mut trial = self.clone();
        trial.change(edit.to_vec());
        trial.fault.map(|problem| problem.message)
    }

    /// The one entity that all these changes lie within, if there is one.
    fn entity_holding(changes: &[Change]) -> Option<usize> {
        let index_of = |change: &Change| match change.path() {
            [list, index, _, ..] if list == ENTITIES => index.parse().ok(),
            _ => None,
        };
        index_of(changes.first()?).filter(|first| {
            changes
                .iter()
                .all(|change| index_of(change) == Some(*first))
        })
    }

    pub(crate) fn read(source: Source) -> Result<Self, Problem> {
        let (file, root) = JsonFile::read::<Node>(source)?;
        match root.get(FORMAT_KEY) {
            Some(&Node::Number(VERSION)) => Ok(Self {
                scene: root.typed(&file, BAD_VALUE)?,
                file,
                root,
                fault: None,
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
        let mut inverse: Vec<Change> = edit
            .into_iter()
            .filter_map(|change| self.root.apply(change))
            .collect();
        inverse.reverse();
        let read = match Self::entity_holding(&inverse).filter(|_| self.fault.is_none()) {
            Some(index) => self.entity_nodes()[index]
                .typed::<Arc<Blueprint>>(&self.file, BAD_VALUE)
                .map(|blueprint| Arc::make_mut(&mut self.scene).entities[index] = blueprint),
            None => self
                .root
                .typed(&self.file, BAD_VALUE)
                .map(|scene| self.scene = scene),
        };
        self.fault = read.err();
        inverse
    }

    pub(crate) fn text(&self) -> Result<String, Problem> {
        self.fault
            .clone()
            .map_or_else(|| Ok(self.file.write(&self.root)), Err)
    }
}
