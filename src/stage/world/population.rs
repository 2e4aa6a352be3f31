//! Making entities as a scene file describes them, and bringing them up to date when it is edited.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::particles::ParticleShape;
use super::tilemap::Tilemap;
use super::{Entity, Link, Live, Store, Transform, World};
use crate::stage::draw::Art;
use crate::stage::scene::{Blueprint, Scene};

/// A longer chain of parents is a loop.
pub(crate) const MOST_GENERATIONS: usize = 64;

/// Settings that scripts may have changed too.
pub(super) trait Editable: Clone + PartialEq + Serialize + DeserializeOwned {
    /// Takes the fields that differ between `old` and `new`, and keeps its own in the rest.
    fn with_edit(self, old: &Self, new: &Self) -> Self {
        let merged = || {
            let [mut live, old, new] = [&self, old, new].map(serde_json::to_value);
            let (live_fields, old) = (live.as_mut().ok()?.as_object_mut()?, old.ok()?);
            for (key, value) in new.ok()?.as_object()? {
                if old.get(key) != Some(value) {
                    live_fields.insert(key.clone(), value.clone());
                }
            }
            serde_json::from_value(live.ok()?).ok()
        };
        let is_changed_by_game = self != *old;
        (is_changed_by_game.then(merged).flatten()).unwrap_or_else(|| new.clone())
    }
}

impl<S: Clone + PartialEq + Serialize + DeserializeOwned> Editable for S {}

/// The transform of an entity whose blueprint has been edited. With another parent, its numbers
/// mean something else, so none of the game's can stay.
fn transform_after<T: Editable>(
    live: Option<T>,
    [old, new]: [Option<T>; 2],
    has_moved: bool,
) -> Option<T> {
    match (live, old, new) {
        (live, old, new) if old == new => live,
        (Some(live), Some(old), Some(new)) if !has_moved => Some(live.with_edit(&old, &new)),
        (_, _, new) => new,
    }
}

/// Gives the component if its settings have just changed. What running has made of it stays.
pub(super) fn update<'a, S: Editable, T: Default>(
    store: &'a mut Store<S, T>,
    entity: Entity,
    [old, new]: [&Option<S>; 2],
) -> Option<&'a mut Live<S, T>> {
    if old == new {
        return None;
    }
    let (live, new) = (store.remove(&entity), new.as_ref()?);
    let (spec, state) = match (live, old) {
        (Some(live), Some(old)) => (live.spec.with_edit(old, new), live.state),
        (live, _) => (new.clone(), live.map(|live| live.state).unwrap_or_default()),
    };
    Some(store.entry(entity).or_insert(Live { spec, state }))
}

impl World {
    pub(crate) fn set_up(&mut self, old: &Scene, scene: &Scene) {
        self.drawing.screen = scene.screen_size();
        self.drawing.clear_colour = scene.clear_color;
        self.drawing.is_pixelated = scene.pixelated;
        self.clock.fixed_step = scene.fixed_hz.clamp(1.0, 1000.0).recip();
        self.input.bind(scene);
        self.scenes.names.clone_from(&scene.scenes);
        if old.lighting != scene.lighting {
            self.lighting = scene.lighting.clone();
        }
    }

    /// Changes only what differs, so that the rest of the entity stays as the game has it.
    pub fn build(&mut self, entity: Entity, old: &Blueprint, new: &Blueprint) {
        let Some(components) = self.entities.get_mut(entity) else {
            return;
        };
        let has_moved = old.parent != new.parent;
        let (flat, solid) = (components.transform, components.transform3d);
        components.transform = transform_after(flat, [old.transform, new.transform], has_moved);
        components.transform3d =
            transform_after(solid, [old.transform3d, new.transform3d], has_moved);
        self.build_solids(entity, old, new);
        if update(&mut self.colliders, entity, [&old.collider, &new.collider]).is_some() {
            self.entities.watch(entity);
        }
        update(
            &mut self.platformers,
            entity,
            [&old.platformer, &new.platformer],
        );
        update(&mut self.topdowns, entity, [&old.topdown, &new.topdown]);
        update(&mut self.movers, entity, [&old.path_mover, &new.path_mover]);
        update(&mut self.cameras, entity, [&old.camera, &new.camera]);
        update(&mut self.lights, entity, [&old.light, &new.light]);
        if let Some(Live { spec, state }) =
            update(&mut self.sprites, entity, [&old.sprite, &new.sprite])
        {
            state.art = self.assets.art(&spec.texture);
        }
        update(&mut self.animators, entity, [&old.animator, &new.animator]);
        if let Some(animator) = &new.animator {
            let has_new_start =
                (old.animator.as_ref()).is_none_or(|old| old.start != animator.start);
            self.settle_animator(entity, has_new_start);
        } else if let Some(sprite) = self
            .sprites
            .get_mut(&entity)
            .filter(|_| new.animator.is_none())
        {
            sprite.state.frame = None;
        }
        if let Some(Live { spec, state }) =
            update(&mut self.tilemaps, entity, [&old.tilemap, &new.tilemap])
        {
            let painted_before = old.tilemap.as_ref().map(Tilemap::cells).unwrap_or_default();
            // The cells that the edit has not touched stay as the game has set them.
            state.tiles.take_edit(&painted_before, &spec.cells());
            state.art = self.assets.art(&spec.tileset);
        }
        if let Some(Live { spec, state }) =
            update(&mut self.emitters, entity, [&old.emitter, &new.emitter])
        {
            state.art = match spec.particle {
                _ if !spec.texture.is_empty() => self.assets.art(&spec.texture),
                ParticleShape::Circle => Art::Disc,
                ParticleShape::Square => Art::Plain,
            };
        }
    }

    /// Attaches the child to its parent, or detaches it if `parent` is `None`.
    pub fn link(&mut self, child: Entity, parent: Option<Entity>, blueprint: &Blueprint) {
        let local = blueprint.transform.unwrap_or_default();
        let local3d = blueprint.transform3d;
        self.unlink(child);
        if let Some(parent) = parent {
            self.links.insert(
                child,
                Link {
                    parent,
                    local,
                    local3d,
                },
            );
            self.families.insert((parent, child));
        }
    }

    /// From the roots down, so that each child is placed once. No root leads into a loop of
    /// parents, whose members therefore stay where they are.
    pub(crate) fn carry_children(&mut self) {
        let mut waiting: Vec<(Entity, Transform)> = (self.families.iter())
            .filter(|(parent, _)| !self.links.contains_key(parent))
            .map(|(root, child)| (*child, self.entities.transform(*root).unwrap_or_default()))
            .collect();
        while let Some((child, above)) = waiting.pop() {
            let link = self.links[&child];
            let placed = above.carry(link.local);
            let flat = self
                .entities
                .get_mut(child)
                .filter(|components| components.transform.is_some() || link.local3d.is_none());
            if let Some(components) = flat {
                components.transform = Some(placed);
            }
            waiting.extend(self.children_of(child).map(|below| (below, placed)));
        }
        let solid = self.links.iter().filter(|(_, link)| link.local3d.is_some());
        for child in solid.map(|(child, _)| *child).collect::<Vec<_>>() {
            self.carry_solid_child(child);
        }
    }
}
