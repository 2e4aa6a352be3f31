//! The edits that a scene's editor offers, each as the changes that make it.

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3};
use serde_json::{Value, json};

use super::walk::{Found, walk};
use super::{ENTITIES, SceneFile};
use crate::document::json::{Change, Node};
use crate::stage::fields::{Field, Fields, Named};
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::tilemap::{EMPTY, spell_tile};

/// The most cells in the rectangle around a map's tiles, which the file spells out in full.
pub(crate) const MOST_CELLS: i64 = 4 << 20;

pub fn path<const N: usize>(steps: [&str; N]) -> Vec<String> {
    steps.map(str::to_owned).into()
}

pub fn in_entity<const N: usize>(index: usize, steps: [&str; N]) -> Vec<String> {
    [vec![ENTITIES.to_owned(), index.to_string()], path(steps)].concat()
}

pub fn set(path: Vec<String>, value: impl Into<Value>) -> Change {
    Change::Set(path, value.into().into())
}

/// The number as a person would write it: 0.1, and not the 0.10000000149 that it is.
pub fn short(number: f32) -> Value {
    number
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}

/// A vector as the file spells it.
pub(crate) fn spelled(vector: Vec3) -> Value {
    // Adding zero turns -0 into 0.
    vector.to_array().map(|part| short(part + 0.0)).into()
}

/// The nearest multiple of `step`.
pub(crate) fn snapped(value: f32, step: f32) -> f32 {
    (value / step).round() / step.recip()
}

pub(crate) fn placing(index: usize, position: Vec2) -> Change {
    set(
        in_entity(index, ["transform", "position"]),
        json!([short(position.x), short(position.y)]),
    )
}

pub(crate) fn placing_3d(index: usize, position: Vec3) -> Change {
    set(
        in_entity(index, ["transform3d", "position"]),
        spelled(position),
    )
}

/// Gives the scene something of this name that a script expects of its host: a function, or a
/// global if the script never calls it.
pub(crate) fn stand_in(name: &str, is_function: bool) -> Change {
    if !is_function {
        return set(path(["globals", name]), 1);
    }
    let says_so = format!("  njin.log({:?}, ...)", name);
    set(
        path(["host_functions", name]),
        json!(["function(...)", says_so, "  return 0", "end"]),
    )
}

impl SceneFile {
    pub fn free_name(&self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit());
        let mut names = [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}{number}")));
        names
            .find(|name| self.scene().named(name).is_none())
            .unwrap_or_default()
    }

    /// Adds a node at the end of a list, which the file may not have yet.
    pub fn append(&self, list: Vec<String>, node: Node) -> Change {
        match self.root().at(&list) {
            Some(Node::List(items)) => {
                Change::Insert([list, vec![items.len().to_string()]].concat(), node)
            }
            _ => Change::Set(list, Node::List(vec![node].into())),
        }
    }

    /// The entity and all below it, by index, the entity first.
    pub fn family(&self, index: usize) -> Vec<usize> {
        let scene = self.scene();
        let name = &scene.entities[index].name;
        let is_below = |other: &usize| {
            *other != index
                && scene
                    .lineage(&scene.entities[*other])
                    .skip(1)
                    .any(|above| above.name == *name)
        };
        [index]
            .into_iter()
            .chain((0..scene.entities.len()).filter(is_below))
            .collect()
    }

    pub fn removal(&self, index: usize) -> Vec<Change> {
        let mut family = self.family(index);
        family.sort_by_key(|index| std::cmp::Reverse(*index));
        family
            .into_iter()
            .map(|index| Change::Remove(in_entity(index, [])))
            .collect()
    }

    /// Adds these entities under free names, with the references among them following. The first
    /// comes first.
    pub fn additions(&self, nodes: Vec<Node>) -> Vec<Change> {
        let mut trial = self.clone();
        let mut changes = Vec::new();
        let mut renamed = Vec::new();
        for mut node in nodes {
            if let Some(Node::Text(old)) = node.get("name").cloned() {
                let new = trial.free_name(&old);
                node.apply(set(path(["name"]), new.clone()));
                renamed.push((old, new));
            }
            let addition = trial.append(path([ENTITIES]), node);
            trial.change(vec![addition.clone()]);
            changes.push(addition);
        }
        let first_added = self.scene().entities.len();
        for (old, new) in &renamed {
            changes.extend(trial.redirection_in_entities(first_added, old, new));
        }
        changes
    }

    /// Renames an entity, and every reference to it.
    pub fn renaming(&self, index: usize, name: &str) -> Vec<Change> {
        let old = &self.scene().entities[index].name;
        let mut changes = redirection(&[], self.root(), Scene::FIELDS, old, name);
        changes.extend(self.redirection_in_entities(0, old, name));
        changes.push(set(in_entity(index, ["name"]), name));
        changes
    }

    /// Changes the references in the entities from index `first` on.
    fn redirection_in_entities(&self, first: usize, old: &str, new: &str) -> Vec<Change> {
        let nodes = self.entity_nodes().iter().enumerate().skip(first);
        nodes
            .flat_map(|(index, node)| {
                redirection(&in_entity(index, []), node, Blueprint::FIELDS, old, new)
            })
            .collect()
    }
}

/// Makes what names the entity `old` within `node`, which lies at `base`, name `new`.
fn redirection(
    base: &[String],
    node: &Node,
    fields: &'static [Field],
    old: &str,
    new: &str,
) -> Vec<Change> {
    let mut changes = Vec::new();
    walk(node, fields, &mut |steps, found| {
        if matches!(found, Found::Name(Named::Entity | Named::Navmesh, name) if name == old) {
            changes.push(set([base, steps].concat(), new));
        }
    });
    changes
}

/// Makes the entity's tilemap hold exactly these tiles. `None` past the limit.
pub(crate) fn tiling(index: usize, tiles: &HashMap<IVec2, i32>) -> Option<Vec<Change>> {
    let corner = |further: fn(IVec2, IVec2) -> IVec2| tiles.keys().copied().reduce(further);
    let (first, last) = corner(IVec2::min)
        .zip(corner(IVec2::max))
        .unwrap_or((IVec2::ZERO, IVec2::NEG_ONE));
    if (last.as_dvec2() - first.as_dvec2() + 1.0).element_product() > MOST_CELLS as f64 {
        return None;
    }
    // Padded, so that the columns line up in the file.
    let width = tiles
        .values()
        .map(|tile| spell_tile(*tile).len())
        .max()
        .unwrap_or(1);
    let word = |x, y| {
        format!(
            "{:width$}",
            spell_tile(tiles.get(&IVec2::new(x, y)).copied().unwrap_or(EMPTY))
        )
    };
    let row = |y| {
        (first.x..=last.x)
            .map(|x| word(x, y))
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches([' ', '.'])
            .to_owned()
    };
    let rows: Vec<String> = (first.y..=last.y).map(row).collect();
    Some(vec![
        set(in_entity(index, ["tilemap", "first_cell"]), json!(first)),
        set(in_entity(index, ["tilemap", "rows"]), rows),
    ])
}
