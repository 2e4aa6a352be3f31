//! Changing a field as the inspector does: in every selected entity, and together with whatever
//! else must change for the scene to mean what it did.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::EditedScene;
use super::presets::{STARTER_TILES, starter_shapes};
use crate::document::Action;
use crate::document::json::{Change, Node};
use crate::document::operation::{Operable, measured};
use crate::script::model::edits::{in_entity, set};
use crate::script::model::{ENTITIES, renaming};
use crate::stage::fields::{Fields, Kind};
use crate::stage::files::Files;
use crate::stage::scene::Blueprint;

const STARTER_PICTURES: [&str; 2] = [STARTER_TILES, "trowel:hero.png"];

/// An entity that has every component, with every default spelt out.
pub(super) static DEFAULTS: LazyLock<Node> = LazyLock::new(|| {
    let components: Map<String, Value> = (Blueprint::FIELDS.iter())
        .filter(|field| matches!(field.kind, Kind::Component(..)))
        .map(|field| (field.key().to_owned(), json!({})))
        .collect();
    let entity: Blueprint = serde_json::from_value(components.into()).unwrap_or_default();
    // By way of text, which spells a 32-bit 0.1 as a file would.
    let text = serde_json::to_string(&entity).unwrap_or_default();
    serde_json::from_str::<Value>(&text)
        .unwrap_or_default()
        .into()
});

/// The steps from an entity to the field at `path`, unless that is one of the settings.
fn steps_in_entity(path: &[String]) -> Option<&[String]> {
    match path {
        [list, _, steps @ ..] if list == ENTITIES => Some(steps),
        _ => None,
    }
}

impl EditedScene {
    fn value_in(&self, index: usize, steps: &[String]) -> Option<&Node> {
        (self.file().entity_nodes()[index].at(steps)).or_else(|| DEFAULTS.at(steps))
    }

    /// Whether the selected entities differ in the field that one of them has at `path`, or in that
    /// part of it.
    pub(crate) fn is_mixed(&self, path: &[String], part: Option<usize>) -> bool {
        steps_in_entity(path).is_some_and(|steps| self.comparison().mixed.is_at(steps, part))
    }

    pub(crate) fn all_selected_have(&self, component: &str) -> bool {
        let comparison = self.comparison();
        (comparison.shared_components.iter()).any(|key| key == component)
    }

    /// Makes a change to one selected entity in all of them. If only one `part` of a vector has
    /// changed, each keeps its other parts.
    pub(crate) fn change_field(
        &mut self,
        label: String,
        action: Action<Change>,
        part: Option<usize>,
    ) {
        let size = match &action {
            Action::Commit => return self.end_gesture(),
            Action::Cancel => {
                self.drop_held_back();
                return self.document.cancel();
            }
            Action::Apply(change) | Action::Merge(_, change) | Action::Preview(change) => {
                self.size_of_change(change.path())
            }
        };
        let (title, is_preview) = (label.clone(), matches!(action, Action::Preview(_)));
        let work = move |scene: &mut Self| scene.perform_in_each_selected(label, action, part);
        if is_preview {
            self.move_gesture(title, size, work);
        } else {
            self.operate(title, size, work);
        }
    }

    fn size_of_change(&self, path: &[String]) -> usize {
        match path {
            [list, ..] if list == ENTITIES => self.selected_indices().len(),
            // Any entity may belong to a scene that is renamed.
            [list, ..] if list == "scenes" => self.whole_size(),
            _ => 0,
        }
    }

    fn perform_in_each_selected(
        &mut self,
        label: String,
        action: Action<Change>,
        part: Option<usize>,
    ) {
        let mut refusal = None;
        let action = action.map(|change| {
            let changes = self.in_each_selected(change, part);
            self.with_consequences(changes).unwrap_or_else(|cause| {
                refusal = Some(cause);
                Vec::new()
            })
        });
        match (refusal, action) {
            (Some(cause), _) => self.refuse(cause),
            (None, Action::Apply(changes)) => self.apply(label, Ok(changes)),
            (None, action) => self.perform(label, action),
        }
    }

    fn in_each_selected(&self, change: Change, part: Option<usize>) -> Vec<Change> {
        let Some(steps) = steps_in_entity(change.path()) else {
            return vec![change];
        };
        let made_in = |index: usize| {
            let path = [&in_entity(index, [])[..], steps].concat();
            match (&change, part, self.value_in(index, steps)) {
                (Change::Set(_, Node::List(new)), Some(part), Some(Node::List(old)))
                    if old.len() == new.len() =>
                {
                    let mut parts = Vec::clone(old);
                    parts[part] = new[part].clone();
                    Change::Set(path, Node::List(parts.into()))
                }
                (Change::Set(_, node), ..) => Change::Set(path, node.copied()),
                (Change::Insert(_, node), ..) => Change::Insert(path, node.copied()),
                (Change::Remove(_), ..) => Change::Remove(path),
            }
        };
        self.selected_indices().into_iter().map(made_in).collect()
    }

    /// Makes one undo step of changes that each concern one entity or one setting.
    pub(crate) fn apply_to_each(&mut self, label: String, changes: Vec<Change>) {
        self.operate(label.clone(), changes.len(), move |scene| {
            scene.apply(label, Ok(changes));
        });
    }

    /// Gives a component to each selected entity that lacks it, with a transform if it needs one.
    pub(crate) fn adding_component(&self, key: &str) -> Vec<Change> {
        let needs_transform = serde_json::from_value(json!({ key: {} }))
            .is_ok_and(|alone: Blueprint| alone.needs_transform3d());
        let keys = [needs_transform.then_some("transform3d"), Some(key)];
        let mut changes = Vec::new();
        for index in self.selected_indices() {
            let missing = keys
                .iter()
                .flatten()
                .filter(|key| !self.has_component(index, key));
            changes.extend(missing.map(|key| set(in_entity(index, [key]), json!({}))));
        }
        changes
    }

    pub(crate) fn has_component(&self, index: usize, key: &str) -> bool {
        matches!(
            self.file().entity_nodes()[index].get(key),
            Some(Node::Object(..))
        )
    }

    pub(super) fn with_consequences(&self, changes: Vec<Change>) -> Result<Vec<Change>, String> {
        let mut all = Vec::with_capacity(changes.len());
        for change in measured(0.2, changes) {
            all.extend(self.completed(change)?);
        }
        Ok(all)
    }

    fn completed(&self, change: Change) -> Result<Vec<Change>, String> {
        let file = self.file();
        let steps: Vec<&str> = change.path().iter().map(String::as_str).collect();
        let number = |step: &str| step.parse::<usize>().ok();
        let text = match &change {
            Change::Set(_, Node::Text(text)) => Some(text.as_str()),
            Change::Remove(_) => None,
            Change::Set(..) | Change::Insert(..) => return Ok(vec![change]),
        };
        let mut changes = match (&steps[..], text) {
            (["scenes", step], _) if let Some(number) = number(step) => {
                return file.scene_renaming(number, text);
            }
            ([ENTITIES, step, "parent"], Some(name)) if let Some(index) = number(step) => {
                return file.reparenting(&[index], file.index_named(name));
            }
            ([ENTITIES, step, steps @ ..], Some(text)) if let Some(index) = number(step) => {
                self.consequences_in(index, steps, text)
            }
            _ => Vec::new(),
        };
        changes.insert(0, change);
        Ok(changes)
    }

    /// What follows from giving the field at `steps` in this entity a new text.
    fn consequences_in(&self, index: usize, steps: &[&str], text: &str) -> Vec<Change> {
        let entity = &self.scene().entities[index];
        match steps {
            ["animator", list, number, "name"]
                if let (Some(animator), Ok(number)) = (&entity.animator, number.parse()) =>
            {
                match *list {
                    "clips" => renaming::following_clip(index, animator, number, text),
                    _ => renaming::following_state(index, animator, number, text),
                }
            }
            // Shapes and frames that were given for Trowel's art mean nothing in another picture.
            ["tilemap", "tileset"] if let Some(map) = &entity.tilemap => {
                let shapes = in_entity(index, ["tilemap", "shapes"]);
                if self.leaves_starter_art(&map.tileset, text) {
                    vec![Change::Remove(shapes)]
                } else if map.shapes.is_empty() && self.starter_art_in(text) == Some(STARTER_TILES)
                {
                    vec![set(shapes, starter_shapes())]
                } else {
                    Vec::new()
                }
            }
            ["sprite", "texture"]
                if let Some(sprite) = &entity.sprite
                    && self.leaves_starter_art(&sprite.texture, text) =>
            {
                vec![Change::Remove(in_entity(index, ["sprite", "source"]))]
            }
            _ => Vec::new(),
        }
    }

    fn leaves_starter_art(&self, old: &str, new: &str) -> bool {
        (self.starter_art_in(old)).is_some_and(|art| self.starter_art_in(new) != Some(art))
    }

    /// Which of Trowel's own pictures this is, also if it is a copy in the user's folder.
    fn starter_art_in(&self, path: &str) -> Option<&'static str> {
        let mut files = Files::new(self.root.as_deref());
        let bytes = files.bytes(path).ok()?;
        (STARTER_PICTURES.into_iter())
            .find(|art| files.bytes(art).is_ok_and(|starter| starter == bytes))
    }
}
