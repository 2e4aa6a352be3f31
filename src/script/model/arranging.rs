//! Reordering entities and changing their parents. An entity stays where it is in the world, so
//! its numbers change with its parent.

use glam::Vec3;
use serde_json::json;

use super::SceneFile;
use super::edits::{in_entity, placing, placing_3d, set, short, snapped, spelled};
use crate::document::json::Change;
use crate::document::operation::measured;
use crate::stage::world::{MOST_GENERATIONS, Transform, Transform3d};
use crate::tr;

/// Worked-out numbers are rounded to this, so that the file does not fill with digits.
const PRECISION: f32 = 0.001;

/// A place in the tree of entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Before(usize),
    After(usize),
    /// As its last child.
    Into(usize),
    /// Last of all, with no parent.
    End,
}

fn rounded(number: f32) -> f32 {
    // Adding zero turns -0 into 0.
    snapped(number, PRECISION) + 0.0
}

impl SceneFile {
    /// Where the entity is in the 2D world. `None` stands for the world itself.
    pub(crate) fn placed(&self, index: Option<usize>) -> Transform {
        let lineage = index
            .into_iter()
            .flat_map(|index| self.hierarchy().lineage(index));
        lineage
            .take(MOST_GENERATIONS + 1)
            .map(|index| self.scene().entities[index].transform.unwrap_or_default())
            .reduce(|below, above| above.carry(below))
            .unwrap_or_default()
    }

    /// Where the entity is in the 3D world. `None` stands for the world itself.
    pub(crate) fn placed_3d(&self, index: Option<usize>) -> Transform3d {
        let lineage = index
            .into_iter()
            .flat_map(|index| self.hierarchy().lineage(index));
        lineage
            .take(MOST_GENERATIONS + 1)
            .map_while(|index| self.scene().entities[index].transform3d)
            .reduce(|below, above| above.carry(below))
            .unwrap_or_default()
    }

    /// Gives the entities this parent, or none. Their order in the file stays.
    pub fn reparenting(
        &self,
        indices: &[usize],
        parent: Option<usize>,
    ) -> Result<Vec<Change>, String> {
        let hierarchy = self.hierarchy();
        let entities = &self.scene().entities;
        if parent.is_some_and(|parent| {
            (indices.iter()).any(|index| hierarchy.is_in_family(parent, *index))
        }) {
            return Err(tr!("scene-own-parent"));
        }
        let mut changes = Vec::new();
        let name = parent.map(|parent| self.name_to_refer_to(parent, &mut changes));
        for &index in measured(0.1, indices) {
            let entity = &entities[index];
            if entity.parent == name.as_deref().unwrap_or_default() {
                continue;
            }
            changes.push(match &name {
                Some(name) => set(in_entity(index, ["parent"]), name.as_str()),
                None => Change::Remove(in_entity(index, ["parent"])),
            });
            if entity.transform3d.is_some() {
                self.keep_place_3d(index, parent, &mut changes);
            }
            if entity.transform.is_some() {
                self.keep_place(index, parent, &mut changes);
            }
            let Some(parent) = parent else { continue };
            // The engine destroys a child whose parent has no transform.
            if entity.transform.is_some() && entities[parent].transform.is_none() {
                changes.push(set(in_entity(parent, ["transform"]), json!({})));
            }
            // A child in another scene than its parent's would never be made.
            let owner = &entities[parent].scene;
            let strays = (hierarchy.family(index))
                .filter(|member| !owner.is_empty() && !entities[*member].is_in(owner));
            changes.extend(strays.map(|stray| set(in_entity(stray, ["scene"]), owner.as_str())));
        }
        Ok(changes)
    }

    /// The entity's name, or a new one if a reference to that would not lead to it.
    fn name_to_refer_to(&self, index: usize, changes: &mut Vec<Change>) -> String {
        let name = &self.scene().entities[index].name;
        if self.index_named(name) == Some(index) {
            return name.clone();
        }
        let name = self.free_name(if name.is_empty() { "entity" } else { name });
        changes.push(set(in_entity(index, ["name"]), name.as_str()));
        name
    }

    fn keep_place(&self, index: usize, parent: Option<usize>, changes: &mut Vec<Change>) {
        let old = self.scene().entities[index].transform.unwrap_or_default();
        let (placed, above) = (self.placed(Some(index)), self.placed(parent));
        let position = above.to_local(placed.position).map(rounded);
        if position.is_finite() && position != old.position.map(rounded) {
            changes.push(placing(index, position));
        }
        for (key, old, new) in [
            ("rotation", old.rotation, placed.rotation - above.rotation),
            ("scale", old.scale, placed.scale / above.scale),
        ] {
            if new.is_finite() && rounded(new) != rounded(old) {
                changes.push(set(
                    in_entity(index, ["transform", key]),
                    short(rounded(new)),
                ));
            }
        }
    }

    fn keep_place_3d(&self, index: usize, parent: Option<usize>, changes: &mut Vec<Change>) {
        let old = self.scene().entities[index].transform3d.unwrap_or_default();
        let (placed, above) = (self.placed_3d(Some(index)), self.placed_3d(parent));
        let is_new = |old: Vec3, new: Vec3| new.is_finite() && new.map(rounded) != old.map(rounded);
        let position = above.matrix().inverse().transform_point3(placed.position);
        if is_new(old.position, position) {
            changes.push(placing_3d(index, position.map(rounded)));
        }
        let orientation = above.orientation().inverse() * placed.orientation();
        // One orientation has several spellings, and the author's is kept.
        let rotation = if orientation.abs_diff_eq(old.orientation(), 1e-6) {
            old.rotation
        } else {
            old.with_orientation(orientation).rotation
        };
        for (key, old, new) in [
            ("rotation", old.rotation, rotation),
            ("scale", old.scale, placed.scale / above.scale),
        ] {
            if is_new(old, new) {
                let path = in_entity(index, ["transform3d", key]);
                changes.push(set(path, spelled(new.map(rounded))));
            }
        }
    }

    /// The parent that entities get in this slot.
    pub(crate) fn parent_in(&self, slot: Slot) -> Option<usize> {
        match slot {
            Slot::Before(sibling) | Slot::After(sibling) => self.hierarchy().parent(sibling),
            Slot::Into(parent) => Some(parent),
            Slot::End => None,
        }
    }

    /// Moves the entities, with all below them, to this place in the tree. It is empty if they are
    /// there already.
    pub fn arranging(&self, indices: &[usize], slot: Slot) -> Result<Vec<Change>, String> {
        let hierarchy = self.hierarchy();
        let mut changes = self.reparenting(&hierarchy.heads(indices), self.parent_in(slot))?;
        let past_family = |head| hierarchy.family(head).max().unwrap_or(head) + 1;
        let before = match slot {
            Slot::Before(sibling) => sibling,
            Slot::After(sibling) => {
                (hierarchy.next_sibling(sibling)).unwrap_or_else(|| past_family(sibling))
            }
            Slot::Into(parent) => past_family(parent),
            Slot::End => self.scene().entities.len(),
        };
        let moved = hierarchy.families(indices);
        let first = before - moved.iter().filter(|index| **index < before).count();
        if moved.iter().copied().eq(first..first + moved.len()) {
            return Ok(changes);
        }
        // The nodes that are put back must hold their new parents and numbers.
        let mut changed = self.root().clone();
        for change in &changes {
            changed.apply(change.clone());
        }
        changes.extend(self.removal_of(indices));
        for (&old, new) in moved.iter().zip(first..) {
            let node = changed.at(&in_entity(old, [])).cloned();
            changes.extend(node.map(|node| Change::Insert(in_entity(new, []), node)));
        }
        Ok(changes)
    }

    /// Puts the entities below a new one, which stands in their middle. Gives that one's name too.
    pub(crate) fn grouping(&self, indices: &[usize]) -> Result<(Vec<Change>, String), String> {
        let heads = self.hierarchy().heads(indices);
        let entities = &self.scene().entities;
        let name = self.free_name("group");
        let Some(&first) = heads.first() else {
            return Ok((Vec::new(), name));
        };
        let mut group = json!({ "name": name });
        let owner = &entities[first].scene;
        if !owner.is_empty() && heads.iter().all(|head| entities[*head].scene == *owner) {
            group["scene"] = owner.as_str().into();
        }
        let middle = |position_of: &dyn Fn(usize) -> Option<Vec3>| {
            let positions: Vec<Vec3> = heads.iter().filter_map(|head| position_of(*head)).collect();
            (!positions.is_empty()).then(|| positions.iter().sum::<Vec3>() / positions.len() as f32)
        };
        let flat = |head: usize| {
            (entities[head].transform).map(|_| self.placed(Some(head)).position.extend(0.0))
        };
        if let Some(at) = middle(&flat).map(Vec3::round) {
            group["transform"] = json!({"position": [short(at.x), short(at.y)]});
        }
        let spatial =
            |head: usize| (entities[head].transform3d).map(|_| self.placed_3d(Some(head)).position);
        if let Some(at) = middle(&spatial) {
            group["transform3d"] = json!({"position": spelled(at.map(|part| snapped(part, 0.1)))});
        }

        // The group is added last, so that no index changes before the last of these steps.
        let mut trial = self.clone();
        let mut changes = self.additions(vec![group.into()]);
        trial.change(changes.clone());
        let added = entities.len();
        for (members, parent) in [
            (&[added][..], self.hierarchy().parent(first)),
            (&heads[..], Some(added)),
        ] {
            let step = trial.reparenting(members, parent)?;
            trial.change(step.clone());
            changes.extend(step);
        }
        let slot = (self.hierarchy().rows().iter())
            .map(|row| row.index)
            .skip_while(|index| *index != first)
            .find(|index| trial.hierarchy().parent(*index) == self.hierarchy().parent(first));
        if let Some(sibling) = slot {
            changes.extend(trial.arranging(&[added], Slot::Before(sibling))?);
        }
        Ok((changes, name))
    }
}
