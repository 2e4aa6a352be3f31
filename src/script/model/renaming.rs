//! Renaming an entity, a scene, a clip or a state, with everything that names it.

use super::SceneFile;
use super::edits::{in_entity, path, set};
use super::walk::{Found, walk};
use crate::document::json::{Change, Node};
use crate::document::operation::measured;
use crate::stage::fields::{Field, Fields, Named};
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::animation::Animator;
use crate::tr;

/// The kinds of field that hold an entity's name.
pub(super) const ENTITY_NAMES: &[Named] = &[Named::Entity, Named::Navmesh];

/// Changes the names of these kinds within `node`, which lies at `base`, as `new_name` says.
pub(super) fn redirection<'a>(
    base: &[String],
    node: &Node,
    fields: &'static [Field],
    kinds: &[Named],
    new_name: impl Fn(&str) -> Option<&'a str>,
) -> Vec<Change> {
    let mut changes = Vec::new();
    walk(node, fields, &mut |steps, found| {
        if let Found::Name(kind, name) = found
            && kinds.contains(&kind)
            && let Some(new) = new_name(name)
        {
            changes.push(set([base, steps].concat(), new));
        }
    });
    changes
}

impl SceneFile {
    /// Renames an entity, and every reference to it.
    pub fn renaming(&self, index: usize, name: &str) -> Vec<Change> {
        let old = &self.scene().entities[index].name;
        let mut changes = Vec::new();
        if self.index_named(old) == Some(index) {
            changes = self.redirection_everywhere(ENTITY_NAMES, old, name);
        }
        changes.push(set(in_entity(index, ["name"]), name));
        changes
    }

    fn redirection_everywhere(&self, kinds: &[Named], old: &str, new: &str) -> Vec<Change> {
        let new_name = |name: &str| (name == old).then_some(new);
        let mut changes = redirection(&[], self.root(), Scene::FIELDS, kinds, new_name);
        for (index, node) in measured(0.3, self.entity_nodes()).enumerate() {
            let base = in_entity(index, []);
            changes.extend(redirection(&base, node, Blueprint::FIELDS, kinds, new_name));
        }
        changes
    }

    /// Renames one of the game's scenes, or with `None` removes it, which is refused while it owns
    /// anything.
    pub fn scene_renaming(&self, number: usize, name: Option<&str>) -> Result<Vec<Change>, String> {
        let names = &self.scene().scenes;
        let Some(old) = names.get(number) else {
            return Ok(Vec::new());
        };
        if name.is_some_and(|name| name.is_empty() || names.iter().any(|other| other == name)) {
            return Err(tr!("scene-scene-name-taken"));
        }
        let mut changes = Vec::new();
        if names.iter().filter(|other| *other == old).count() == 1 {
            changes = self.redirection_everywhere(&[Named::Scene], old, name.unwrap_or_default());
        }
        let entry = path(["scenes", &number.to_string()]);
        match name {
            Some(name) => changes.push(set(entry, name)),
            None if changes.is_empty() => changes.push(Change::Remove(entry)),
            None => return Err(tr!("scene-scene-in-use", name = old, count = changes.len())),
        }
        Ok(changes)
    }
}

/// Makes the states and the start of the entity's animator follow a clip to its new name.
pub(crate) fn following_clip(
    index: usize,
    animator: &Animator,
    number: usize,
    new: &str,
) -> Vec<Change> {
    let names: Vec<&str> = animator.clips.iter().map(|clip| &*clip.name).collect();
    let Some(old) = only_one_named(&names, number) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    for (number, state) in animator.states.iter().enumerate() {
        // A state that names no clip plays the clip of its own name.
        if state.clip == old || state.clip.is_empty() && state.name == old {
            let clip = in_entity(index, ["animator", "states", &number.to_string(), "clip"]);
            changes.push(set(clip, new));
        }
    }
    if animator.start == old && animator.states.iter().all(|state| state.name != old) {
        changes.push(set(in_entity(index, ["animator", "start"]), new));
    }
    changes
}

/// Makes the transitions and the start of the entity's animator follow a state to its new name.
pub(crate) fn following_state(
    index: usize,
    animator: &Animator,
    number: usize,
    new: &str,
) -> Vec<Change> {
    let names: Vec<&str> = animator.states.iter().map(|state| &*state.name).collect();
    let Some(old) = only_one_named(&names, number) else {
        return Vec::new();
    };
    let field =
        |list, number: usize, key| in_entity(index, ["animator", list, &number.to_string(), key]);
    let mut changes = Vec::new();
    if animator.states[number].clip.is_empty() && animator.clips.iter().any(|clip| clip.name == old)
    {
        changes.push(set(field("states", number, "clip"), old));
    }
    for (number, transition) in animator.transitions.iter().enumerate() {
        for (key, name) in [("from", &transition.from), ("to", &transition.to)] {
            if name == old {
                changes.push(set(field("transitions", number, key), new));
            }
        }
    }
    if animator.start == old {
        changes.push(set(in_entity(index, ["animator", "start"]), new));
    }
    changes
}

/// The name at this place, if a reference to it can mean nothing else.
fn only_one_named<'a>(names: &[&'a str], number: usize) -> Option<&'a str> {
    let name = *names.get(number)?;
    (!name.is_empty() && names.iter().filter(|other| **other == name).count() == 1).then_some(name)
}
