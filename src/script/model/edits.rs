//! The edits that a scene's editor offers, each as the changes that make it.

use std::collections::{HashMap, HashSet};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::renaming::{ENTITY_NAMES, redirection};
use super::{ENTITIES, HOST_FUNCTIONS, SceneFile};
use crate::document::json::{Change, Node};
use crate::document::operation::measured;
use crate::stage::fields::Fields;
use crate::stage::scene::Blueprint;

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

/// The nearest multiple of `step`, which divides 1 if it is less than that.
pub(crate) fn snapped(value: f32, step: f32) -> f32 {
    // A thousandth is not exact in 32 bits, so its multiples would end in stray digits.
    let step = f64::from(step);
    let step = if step < 1.0 {
        step.recip().round().recip()
    } else {
        step
    };
    ((f64::from(value) / step).round() * step) as f32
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
        path([HOST_FUNCTIONS, name]),
        json!(["function(...)", says_so, "  return 0", "end"]),
    )
}

/// Gives out names that no entity has.
struct FreeNames {
    taken: HashSet<String>,
    /// For each name without its digits, the last number that was tried.
    numbers: HashMap<String, usize>,
}

impl FreeNames {
    fn beside(file: &SceneFile) -> Self {
        let entities = file.scene().entities.iter();
        Self {
            taken: entities.map(|entity| entity.name.clone()).collect(),
            numbers: HashMap::new(),
        }
    }

    fn take(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit());
        let number = self.numbers.entry(stem.to_owned()).or_insert(1);
        let mut name = wanted.to_owned();
        while !name.is_empty() && !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    }
}

impl SceneFile {
    pub fn free_name(&self, wanted: &str) -> String {
        FreeNames::beside(self).take(wanted)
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
        self.hierarchy().family(index).collect()
    }

    pub fn removal(&self, index: usize) -> Vec<Change> {
        self.removal_of(&[index])
    }

    /// Removes these entities and all below them.
    pub fn removal_of(&self, indices: &[usize]) -> Vec<Change> {
        let mut members = self.hierarchy().families(indices);
        members.sort_by_key(|index| std::cmp::Reverse(*index));
        members
            .into_iter()
            .map(|index| Change::Remove(in_entity(index, [])))
            .collect()
    }

    /// Adds these entities at the end under free names, with the references among them following.
    pub fn additions(&self, mut nodes: Vec<Node>) -> Vec<Change> {
        let mut names = FreeNames::beside(self);
        let mut renamed = HashMap::new();
        for node in measured(0.1, &mut nodes) {
            if let Some(Node::Text(old)) = node.get("name").cloned() {
                let new = names.take(&old);
                node.apply(set(path(["name"]), new.clone()));
                renamed.entry(old).or_insert(new);
            }
        }
        let new_name = |old: &str| renamed.get(old).map(String::as_str);
        for node in measured(0.1, &mut nodes) {
            for change in redirection(&[], node, Blueprint::FIELDS, ENTITY_NAMES, new_name) {
                node.apply(change);
            }
        }
        match self.root().get(ENTITIES) {
            Some(Node::List(present)) => (nodes.into_iter().zip(present.len()..))
                .map(|(node, index)| Change::Insert(in_entity(index, []), node))
                .collect(),
            _ => vec![Change::Set(path([ENTITIES]), Node::List(nodes.into()))],
        }
    }
}
