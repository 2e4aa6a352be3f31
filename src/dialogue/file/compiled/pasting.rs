//! Nodes and definitions on their way from one compiled file to another, with all that the outline
//! has no place for.

use std::collections::HashSet;

use super::schema::{self, Kept};
use super::{Compiled, LISTS, Step, writing};
use crate::dialogue::file::editable::Rearrangement;
use crate::dialogue::model::outline::{Node, Outline};
use crate::document::json::{Copying, JsonFile, Origin, ToJson, Tracked};
use crate::document::{Model, ObjectId};

/// What a paste adds, as it is to be stored.
#[derive(Clone, Debug)]
pub struct Pasted {
    nodes: Vec<Tracked<schema::Node>>,
    /// Each with the key of its list.
    definitions: Vec<(&'static str, Kept)>,
}

/// The file that copies are taken out of.
pub(super) struct Leaving<'a> {
    pub file: &'a JsonFile,
    pub copying: Copying<'a>,
}

pub(super) trait Detach {
    /// Gives everything in it a new identity, and makes it independent of the bytes of the file
    /// that it leaves.
    fn detach(&mut self, _leaving: &Leaving) {}
}

impl Detach for String {}
impl Detach for f64 {}
impl Detach for bool {}

impl Detach for Origin {
    fn detach(&mut self, leaving: &Leaving) {
        leaving.copying.renew(self);
    }
}

impl Detach for Kept {
    fn detach(&mut self, leaving: &Leaving) {
        // Its value holds every number as a float. Read again, `1` stays apart from `1.0`.
        let as_spelt = self
            .span()
            .and_then(|span| serde_json::from_str(leaving.file.text(span)).ok());
        *self = Self::new(as_spelt.unwrap_or_else(|| self.value.take()));
    }
}

impl<T: Detach> Detach for Option<T> {
    fn detach(&mut self, leaving: &Leaving) {
        if let Some(value) = self {
            value.detach(leaving);
        }
    }
}

impl<T: Detach> Detach for Vec<T> {
    fn detach(&mut self, leaving: &Leaving) {
        for item in self {
            item.detach(leaving);
        }
    }
}

impl Compiled {
    /// The text of a compiled file that has only these nodes and definitions.
    pub(crate) fn excerpt(&self, ids: &HashSet<ObjectId>) -> String {
        let mut excerpt = self.clone();
        // It is only written, so the outline's nodes need not follow.
        excerpt.stored.retain(|node| ids.contains(&node.origin.id));
        for list in &mut excerpt.lists {
            list.stored
                .edit()
                .retain(|entry| entry.id().is_some_and(|id| ids.contains(&id)));
        }
        excerpt.file.write(&excerpt)
    }

    /// The text of a compiled file that has only `definitions` and the node `rows`, whose rows are
    /// those of the nodes `origins`.
    pub(crate) fn excerpt_of_rows(
        &self,
        origins: &[ObjectId],
        rows: &Node,
        mut definitions: HashSet<ObjectId>,
    ) -> String {
        let mut stored = schema::Node::default();
        writing::node_with(
            &mut stored,
            rows,
            &self.stored_nodes(origins.iter().copied()),
        );
        let stored = Tracked::new(stored);
        definitions.insert(stored.origin.id);
        let mut with_rows = self.clone();
        with_rows.set_nodes(vec![stored]);
        with_rows.excerpt(&definitions)
    }

    fn stored_nodes(&self, ids: impl Iterator<Item = ObjectId>) -> Vec<&schema::Node> {
        let stored = ids.filter_map(|id| Some(&*self.stored[self.index_of(id)?]));
        stored.collect()
    }

    pub(crate) fn rearranged(
        &self,
        plan: &Rearrangement,
        pasted: Option<&Pasted>,
    ) -> Option<Vec<Step>> {
        let mut donors = self.stored_nodes(plan.nodes.iter().map(|node| node.id));
        donors.extend(
            pasted
                .iter()
                .flat_map(|pasted| &pasted.nodes)
                .map(|node| &**node),
        );
        let steps = plan.nodes.iter().map(|new| {
            self.rewritten(new.id, |stored| {
                writing::node_with(stored, new, &donors);
                Some(())
            })
        });
        steps.collect()
    }

    pub(crate) fn insertion_of(&self, pasted: &Pasted) -> Vec<Step> {
        let definitions = pasted
            .definitions
            .iter()
            .map(|(list, entry)| Step::InsertDefinition {
                list: (*list).to_owned(),
                index: usize::MAX,
                entry: entry.clone(),
            });
        let nodes = (self.nodes.len()..).zip(&pasted.nodes);
        definitions
            .chain(nodes.map(|(index, node)| Step::InsertNode {
                index,
                node: node.clone(),
            }))
            .collect()
    }
}

impl Pasted {
    /// Reads a [`Compiled::excerpt`], and gives its outline too.
    pub fn read(excerpt: &str) -> Option<(Self, Outline)> {
        let mut compiled = Compiled::parse(excerpt.into()).ok()?;
        let unknown = compiled
            .file
            .unknown_keys(compiled.stored.iter().map(|stored| stored as &dyn ToJson));
        let leaving = Leaving {
            file: &compiled.file,
            copying: Copying::ToOtherFile(&unknown),
        };
        let mut pasted = Self {
            nodes: Vec::new(),
            definitions: Vec::new(),
        };
        for stored in &compiled.stored {
            let mut node = schema::Node::clone(stored);
            node.detach(&leaving);
            pasted.nodes.push(Tracked::new(node));
        }
        for (key, list) in LISTS.into_iter().zip(&mut compiled.lists) {
            list.edit(key, |entries| entries.detach(&leaving));
            pasted
                .definitions
                .extend(list.stored.iter().map(|entry| (key, entry.clone())));
        }
        compiled.set_nodes(pasted.nodes.clone());
        Some((pasted, compiled.outline()))
    }

    pub(crate) fn keep_definitions(&mut self, ids: &HashSet<ObjectId>) {
        self.definitions
            .retain(|(_, entry)| entry.id().is_some_and(|id| ids.contains(&id)));
    }
}
