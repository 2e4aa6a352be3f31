//! Adding, copying, arranging and removing the selected entities.

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::presets::{Preset, Viewpoint};
use super::{EditedScene, Tool};
use crate::document::Action;
use crate::document::json::Node;
use crate::document::operation::{Operable, measured};
use crate::script::model::Slot;
use crate::script::model::edits::{self, snapped};
use crate::tr;

const CLIPBOARD_KEY: &str = "trowel_entities";

impl EditedScene {
    /// Adds entities, and selects those that are below none of the others.
    fn add(&mut self, label: String, nodes: Vec<Node>) {
        let first = self.scene().entities.len();
        self.apply(label, Ok(self.file().additions(nodes)));
        let added: Vec<usize> = (first..self.scene().entities.len()).collect();
        if !added.is_empty() {
            self.select_each(&self.file().hierarchy().heads(&added));
        }
    }

    /// Adds an entity to the scene that is showing.
    pub(super) fn add_entity(&mut self, mut entity: Value) {
        if !self.showing.is_empty() {
            entity["scene"] = self.showing.clone().into();
        }
        self.tool = if entity.get("tilemap").is_some() {
            Tool::Paint
        } else {
            Tool::Select
        };
        self.add(tr!("scene-add"), vec![entity.into()]);
    }

    pub(crate) fn add_preset(&mut self, preset: &Preset, viewpoint: &Viewpoint) {
        self.add_entity(preset.entity(viewpoint));
        self.is_spatial = preset.is_spatial;
    }

    /// Copies of the selected entities and of all below them.
    fn copied_families(&self) -> Option<Vec<Node>> {
        let members = self.file().hierarchy().families(&self.selected_indices());
        let nodes = self.file().entity_nodes();
        (!members.is_empty()).then(|| members.iter().map(|index| nodes[*index].copied()).collect())
    }

    pub(crate) fn duplicate_selected(&mut self) {
        if let Some(nodes) = self.copied_families() {
            self.add(tr!("scene-duplicate"), nodes);
        }
    }

    pub(crate) fn delete_selected(&mut self) {
        let removal = self.file().removal_of(&self.selected_indices());
        self.apply(tr!("scene-delete"), Ok(removal));
    }

    /// The selected entities and all below them, as text for the clipboard.
    pub fn copy(&self) -> Option<String> {
        let entities: Value = measured(0.5, &self.copied_families()?)
            .map(Node::to_value)
            .collect();
        Some(json!({ CLIPBOARD_KEY: entities }).to_string())
    }

    pub fn paste(&mut self, text: &str) {
        let pasted: Value = serde_json::from_str(text).unwrap_or_default();
        match pasted[CLIPBOARD_KEY].as_array() {
            Some(entities) => self.add(
                tr!("paste"),
                measured(0.1, entities).cloned().map(Node::from).collect(),
            ),
            None => self.refuse(tr!("scene-nothing-to-paste")),
        }
    }

    pub(crate) fn rename(&mut self, index: usize, name: &str) {
        let name = name.trim();
        if name == self.scene().entities[index].name {
            return;
        }
        if name.is_empty() || self.scene().named(name).is_some() {
            return self.refuse(tr!("scene-name-taken"));
        }
        // Any entity may refer to it.
        let (name, size) = (name.to_owned(), self.whole_size());
        self.operate(tr!("scene-rename"), size, move |scene| {
            scene.apply(tr!("scene-rename"), Ok(scene.file().renaming(index, &name)));
        });
    }

    /// Moves these entities to a place in the tree, and selects them.
    pub(crate) fn arrange(&mut self, indices: &[usize], slot: Slot) {
        self.select_each(indices);
        self.arrange_selected(Some(slot));
    }

    /// Where the selected entities go one place up or down among their siblings, if they can.
    pub(crate) fn slot_beside(&self, is_up: bool) -> Option<Slot> {
        let hierarchy = self.file().hierarchy();
        let heads = self.selected_heads();
        let (first, last) = (*heads.first()?, *heads.last()?);
        if (heads.iter()).any(|head| hierarchy.parent(*head) != hierarchy.parent(first)) {
            None
        } else if is_up {
            hierarchy.previous_sibling(first).map(Slot::Before)
        } else {
            hierarchy.next_sibling(last).map(Slot::After)
        }
    }

    /// The place after the parent of the entity that leads the selection, if it has one.
    pub(crate) fn slot_outside_parent(&self) -> Option<Slot> {
        let parent = self.file().hierarchy().parent(self.selected_index()?)?;
        Some(Slot::After(parent))
    }

    pub(crate) fn arrange_selected(&mut self, slot: Option<Slot>) {
        if let Some(slot) = slot {
            let (label, size) = (tr!("scene-step-arrange"), self.selection_size());
            self.operate(label.clone(), size, move |scene| {
                let changes = scene.file().arranging(&scene.selected_indices(), slot);
                scene.apply(label, changes);
            });
        }
    }

    pub(crate) fn group_selected(&mut self) {
        match self.file().grouping(&self.selected_indices()) {
            Ok((changes, name)) => {
                self.apply(tr!("scene-group"), Ok(changes));
                self.select(self.file().index_named(&name));
            }
            Err(cause) => self.refuse(cause),
        }
    }

    /// Moves the selected entities by a pixel, or in 3D by a tenth of a metre over the ground. A
    /// run of nudges is one undo step.
    pub(crate) fn nudge(&mut self, direction: Vec2) {
        let nudging = |index: usize| {
            let entity = &self.scene().entities[index];
            Some(if self.is_spatial {
                let step = Vec3::new(direction.x, 0.0, direction.y) / 10.0;
                let to = entity.transform3d?.position + step;
                edits::placing_3d(index, to.map(|part| snapped(part, 0.001)))
            } else {
                edits::placing(index, entity.transform?.position + direction)
            })
        };
        let changes: Vec<_> = measured(0.2, self.selected_heads())
            .filter_map(nudging)
            .collect();
        if !changes.is_empty() {
            // The ids of other runs are hashes, so they will not meet one of these small numbers.
            let run = self.selection_version;
            self.perform(tr!("scene-step-move"), Action::Merge(run, changes));
        }
    }
}
