//! What follows from the selection. Several panels ask for it in every frame, and thousands of
//! entities may be selected, so it is worked out once.

use std::cell::{OnceCell, Ref};

use super::EditedScene;
use super::mixed::Mixed;
use crate::document::AnyDocument;
use crate::document::json::Node;

#[derive(Default)]
pub(super) struct SelectionFacts {
    /// Those of the document and of the selection that all this holds for.
    versions: Option<[u64; 2]>,
    /// In the order of the file.
    pub indices: Vec<usize>,
    comparison: OnceCell<Comparison>,
}

/// Of the selected entities with one another.
pub(super) struct Comparison {
    pub mixed: Mixed,
    /// The keys of the components that all of them have.
    pub shared_components: Vec<String>,
}

impl Comparison {
    fn of(entities: &[&Node]) -> Self {
        let has = |entity: &Node, key: &str| matches!(entity.get(key), Some(Node::Object(..)));
        let mut shared_components = match entities.first() {
            Some(Node::Object(_, members)) => members.iter().map(|(key, _)| key.clone()).collect(),
            _ => Vec::new(),
        };
        for entity in entities {
            shared_components.retain(|key: &String| has(entity, key));
        }
        Self {
            mixed: Mixed::among(entities.iter().copied(), &super::fields::DEFAULTS),
            shared_components,
        }
    }
}

impl EditedScene {
    pub(super) fn selection_facts(&self) -> Ref<'_, SelectionFacts> {
        let versions = Some([self.document.version(), self.selection_version]);
        if self.selection_facts.borrow().versions != versions {
            let mut indices = self.file().indices_of(self.selected_ids());
            indices.sort_unstable();
            self.selection_facts.replace(SelectionFacts {
                versions,
                indices,
                comparison: OnceCell::new(),
            });
        }
        self.selection_facts.borrow()
    }

    pub(super) fn comparison(&self) -> Ref<'_, Comparison> {
        Ref::map(self.selection_facts(), |facts| {
            facts.comparison.get_or_init(|| {
                let nodes = self.file().entity_nodes();
                Comparison::of(&Vec::from_iter(
                    facts.indices.iter().map(|&index| &nodes[index]),
                ))
            })
        })
    }
}
