//! The edits that a scene's editor offers, each as the changes that make it.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;
use serde_json::{Value, json};

use super::{ENTITIES, SceneFile};
use crate::document::json::{Change, Node};
use crate::stage::scene::references_in;
use crate::stage::world::tilemap::{EMPTY, spell_tile};

/// Of the rectangle around a map's tiles, which the file spells out in full.
pub const MOST_CELLS: i64 = 4 << 20;

pub fn path<const N: usize>(steps: [&str; N]) -> Vec<String> {
    steps.map(str::to_owned).into()
}

pub fn in_entity<const N: usize>(index: usize, steps: [&str; N]) -> Vec<String> {
    [vec![ENTITIES.to_owned(), index.to_string()], path(steps)].concat()
}

pub fn set(path: Vec<String>, value: impl Into<Value>) -> Change {
    Change::Set(path, value.into().into())
}

/// As a person would write it: 0.1, and not the 0.10000000149 that it is.
pub fn short(number: f32) -> Value {
    number
        .to_string()
        .parse::<f64>()
        .map_or(Value::Null, Value::from)
}

/// A host function or, if it is never called, a value.
pub fn stand_in(name: &str, is_function: bool) -> Change {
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
        let stem = wanted.trim_end_matches(|own: char| own.is_ascii_digit());
        let mut names = [wanted.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}{number}")));
        names
            .find(|name| self.scene.named(name).is_none())
            .unwrap_or_default()
    }

    /// At the end of a list, which the file may not have yet.
    pub fn append(&self, list: Vec<String>, node: Node) -> Change {
        match self.root.at(&list) {
            Some(Node::List(items)) => {
                Change::Insert([list, vec![items.len().to_string()]].concat(), node)
            }
            _ => Change::Set(list, Node::List(vec![node].into())),
        }
    }

    /// The entity and all below it, by index, the entity first.
    pub fn family(&self, index: usize) -> Vec<usize> {
        let (scene, name) = (&self.scene, &self.scene.entities[index].name);
        let is_below = |other: &usize| {
            *other != index
                && scene
                    .lineage(&scene.entities[*other])
                    .skip(1)
                    .any(|own| own.name == *name)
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
        let (mut trial, mut changes, mut renamed) = (self.clone(), Vec::new(), Vec::new());
        for mut node in nodes {
            if let Some(Node::Text(old)) = node.get("name").cloned() {
                let new = trial.free_name(&old);
                node.apply(set(path(["name"]), new.clone()));
                renamed.push((old, new));
            }
            changes.push(trial.append(path([ENTITIES]), node));
            crate::document::Model::apply(&mut trial, changes[changes.len() - 1..].to_vec());
        }
        let is_new = |own: &Change| {
            own.path()
                .get(1)
                .and_then(|index| index.parse().ok())
                .is_some_and(|index: usize| index >= self.scene.entities.len())
        };
        changes.extend(
            renamed
                .iter()
                .flat_map(|(old, new)| trial.redirection(old, new))
                .filter(|own| own.path()[0] == ENTITIES && is_new(own)),
        );
        changes
    }

    /// Every reference to it follows.
    pub fn renaming(&self, index: usize, name: &str) -> Vec<Change> {
        let mut changes = self.redirection(&self.scene.entities[index].name, name);
        changes.push(set(in_entity(index, ["name"]), name));
        changes
    }

    fn redirection(&self, old: &str, new: &str) -> Vec<Change> {
        fn references(
            table: Vec<String>,
            values: &BTreeMap<String, Value>,
        ) -> impl Iterator<Item = Vec<String>> {
            let all = values.iter().flat_map(|(key, value)| {
                references_in(value)
                    .into_iter()
                    .map(move |own| (key, own.0))
            });
            all.map(move |(key, steps)| [table.clone(), vec![key.clone()], steps].concat())
        }
        let globals = references(path(["globals"]), &self.scene.globals);
        let in_entities = self
            .scene
            .entities
            .iter()
            .enumerate()
            .flat_map(|(index, own)| {
                let fields = own.script.iter().flat_map(move |own| {
                    references(in_entity(index, ["script", "fields"]), &own.fields)
                });
                let named = [
                    ["camera", "target"],
                    ["camera3d", "target"],
                    ["nav_agent", "navmesh"],
                ];
                fields
                    .chain([in_entity(index, ["parent"])])
                    .chain(named.map(|steps| in_entity(index, steps)))
            });
        let names_it = |place: &Vec<String>| matches!(self.root.at(place), Some(Node::Text(name)) if name == old && !old.is_empty());
        globals
            .chain(in_entities)
            .filter(names_it)
            .map(|place| set(place, new))
            .collect()
    }
}

/// Makes the entity's tilemap hold exactly these tiles. `None` past the limit.
pub fn tiling(index: usize, tiles: &HashMap<IVec2, i32>) -> Option<Vec<Change>> {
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
