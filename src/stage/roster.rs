//! Finds a scene's blueprints by name and by parent, without going through all of them.

use std::sync::Arc;

use foldhash::HashMap;

use super::scene::{Blueprint, Scene};
use super::world::MOST_GENERATIONS;

/// The empty name names nothing.
#[derive(Default)]
pub(crate) struct Roster {
    /// Of several with one name, the first.
    by_name: HashMap<String, Arc<Blueprint>>,
    /// By their parent's name, in the order of the scene.
    children: HashMap<String, Vec<Arc<Blueprint>>>,
}

impl Roster {
    pub fn of(scene: &Scene) -> Self {
        let mut roster = Self::default();
        for blueprint in scene.entities.iter() {
            if !blueprint.name.is_empty() {
                let first = roster.by_name.entry(blueprint.name.clone());
                first.or_insert_with(|| blueprint.clone());
            }
            if !blueprint.parent.is_empty() {
                let siblings = roster.children.entry(blueprint.parent.clone());
                siblings.or_default().push(blueprint.clone());
            }
        }
        roster
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Blueprint>> {
        self.by_name.get(name)
    }

    pub fn children_of(&self, name: &str) -> &[Arc<Blueprint>] {
        self.children.get(name).map_or(&[], Vec::as_slice)
    }

    /// The blueprint and its forebears, nearest first. A loop of parents ends after it has gone
    /// round.
    pub fn lineage<'a>(&'a self, blueprint: &'a Blueprint) -> impl Iterator<Item = &'a Blueprint> {
        let parent = |blueprint: &&'a Blueprint| Some(&**self.named(&blueprint.parent)?);
        std::iter::successors(Some(blueprint), parent)
            .take(self.by_name.len().min(MOST_GENERATIONS) + 1)
    }
}
