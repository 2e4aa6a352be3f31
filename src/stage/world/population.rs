//! Making entities as a scene file describes them, and bringing them up to date when it is edited.

use super::particles::ParticleShape;
use super::{Entity, Link, Live, Store, World};
use crate::stage::draw::Art;
use crate::stage::scene::{Blueprint, Scene};

/// A longer chain of parents is a loop.
pub(crate) const MOST_GENERATIONS: usize = 64;

/// Gives the component if its settings have just changed. What running has made of it stays.
pub(super) fn update<'a, S: Clone + PartialEq, T: Default>(
    store: &'a mut Store<S, T>,
    entity: Entity,
    [old, new]: [&Option<S>; 2],
) -> Option<&'a mut Live<S, T>> {
    if old == new {
        return None;
    }
    let state = store
        .remove(&entity)
        .map(|live| live.state)
        .unwrap_or_default();
    let spec = new.clone()?;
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
        components.transform = if old.transform == new.transform {
            components.transform
        } else {
            new.transform
        };
        components.transform3d = if old.transform3d == new.transform3d {
            components.transform3d
        } else {
            new.transform3d
        };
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
        if let Some(Live { spec, state }) =
            update(&mut self.animators, entity, [&old.animator, &new.animator])
        {
            let first_state = spec.states.first().map_or("", |state| &state.name);
            state.begin(if spec.start.is_empty() {
                first_state
            } else {
                &spec.start
            });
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
            state.tiles = spec.cells();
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

    pub(crate) fn carry_children(&mut self) {
        for (&child, &link) in &self.links {
            let chain =
                std::iter::successors(Some(link), |link| self.links.get(&link.parent).copied());
            let join = |below: Link, above: Link| Link {
                local: above.local.carry(below.local),
                ..above
            };
            let Link { parent, local, .. } =
                chain.take(MOST_GENERATIONS).reduce(join).unwrap_or(link);
            let placed = self
                .entities
                .transform(parent)
                .unwrap_or_default()
                .carry(local);
            let flat = self
                .entities
                .get_mut(child)
                .filter(|components| components.transform.is_some() || link.local3d.is_none());
            if let Some(components) = flat {
                components.transform = Some(placed);
            }
        }
        self.carry_solid_children();
    }
}
