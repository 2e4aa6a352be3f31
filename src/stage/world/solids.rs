//! The 3D components of entities, and the physics that moves them.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;

use super::population::{MOST_GENERATIONS, update};
use super::{Entity, Link, Live, Store, Transform3d, World, settings};
use crate::document::job::guarded;
use crate::stage::draw::Colour;
use crate::stage::scene::Blueprint;
use crate::stage::spatial::character::Character;
use crate::stage::spatial::model::{Model, Playhead, Pose};
use crate::stage::spatial::navigation::{Agent, Baked, NavLink, Navmesh, Walking};
use crate::stage::spatial::pass::Lamp;
use crate::stage::spatial::physics::{Body, BodyShape, Motion, Physics, is_within_reach};
use crate::stage::spatial::shape::Shape;
use crate::tr;

settings! {
    ModelLook {
        model: String = String::new() => MODEL_FILE,
        /// The name of a clip. With none, it is at rest.
        anim: String = String::new() => CLIP_NAME,
        time: f32 = 0.0 => FINE_SECONDS,
        r#loop: bool = true,
        speed: f32 = 1.0 => FINE_FACTOR,
        tint: Colour = [1.0; 4] => COLOUR,
        visible: bool = true,
    }
}

settings! {
    /// The host's own pass, for a frame in which no script opens one. It looks along its -z.
    Camera3d {
        /// An entity to look at instead.
        target: String = String::new() => ENTITY_NAME,
        fovy: f32 = 60.0 => DEGREES,
        shadows: bool = true,
        sky: bool = true,
        hour: f32 = 10.0 => HOURS,
        weather: String = "clear".to_owned() => WEATHER,
    }
}

#[derive(Clone, Default)]
pub struct Posing {
    /// Its place among the assets.
    pub model: Option<usize>,
    /// Counts while the component names no clip.
    pub clip: Option<usize>,
}

impl Live<ModelLook, Posing> {
    pub fn pose(&self, model: &Model) -> Pose {
        let clip = if self.spec.anim.is_empty() {
            self.state.clip
        } else {
            model.clip_named(&self.spec.anim)
        };
        Pose {
            first: Playhead {
                clip,
                seconds: self.spec.time,
                loops: self.spec.r#loop,
            },
            ..Pose::default()
        }
    }
}

/// Something that scripts refer to by a handle, counted from 1, and not by its entity.
#[derive(Clone, Default)]
pub struct Handled<T> {
    pub handle: i64,
    pub value: T,
}

#[derive(Default)]
pub(in crate::stage) struct Solids {
    pub shapes: Store<Shape>,
    pub models: Store<ModelLook, Posing>,
    pub lamps: Store<Lamp>,
    pub cameras: Store<Camera3d>,
    /// Each body is kept with the model that it took its shape from.
    pub bodies: Store<Body, Option<Arc<Model>>>,
    pub characters: Store<Character>,
    pub navmeshes: Store<Navmesh, Handled<Baked>>,
    pub agents: Store<Agent, Handled<Walking>>,
    pub nav_links: Store<NavLink>,
    /// Made for the first body.
    pub physics: Option<Box<Physics>>,
    /// The latest that a script asked for, for the overlay.
    pub asked_path: Vec<Vec3>,
    /// Their bodies and agents are yet to be put where their transforms are.
    unplaced: BTreeSet<Entity>,
    pub(super) is_ground_stale: bool,
    last_navmesh: i64,
    last_agent: i64,
}

impl<T> Handled<T> {
    fn number(&mut self, last: &mut i64) {
        if self.handle == 0 {
            *last += 1;
            self.handle = *last;
        }
    }
}

impl Solids {
    fn unplace(&mut self, entity: Entity) {
        if self.bodies.contains_key(&entity)
            || self.characters.contains_key(&entity)
            || self.agents.contains_key(&entity)
        {
            self.unplaced.insert(entity);
        }
        self.is_ground_stale |= self.is_ground(entity);
    }

    fn is_ground(&self, entity: Entity) -> bool {
        self.bodies
            .get(&entity)
            .is_some_and(|body| body.spec.motion == Motion::Static)
            || self.nav_links.contains_key(&entity)
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        self.is_ground_stale |= self.is_ground(entity);
        if let Some(physics) = &mut self.physics {
            physics.remove(entity);
        }
        self.shapes.remove(&entity);
        self.models.remove(&entity);
        self.lamps.remove(&entity);
        self.cameras.remove(&entity);
        self.bodies.remove(&entity);
        self.characters.remove(&entity);
        self.navmeshes.remove(&entity);
        self.agents.remove(&entity);
        self.nav_links.remove(&entity);
    }

    /// The physics moves it, and no longer its parent.
    fn is_free(&self, entity: Entity) -> bool {
        let is_dynamic = self
            .bodies
            .get(&entity)
            .is_some_and(|body| body.spec.motion == Motion::Dynamic);
        (is_dynamic || self.characters.contains_key(&entity)) && !self.unplaced.contains(&entity)
    }
}

impl World {
    /// `None` too if its numbers cannot be used, which is reported.
    pub(crate) fn place_of(&self, entity: Entity) -> Option<Transform3d> {
        let place = self.entities.get(entity)?.transform3d?;
        is_within_reach(place).then_some(place).or_else(|| {
            self.assets
                .advise(&tr!("script-transform-unusable", entity = entity.0));
            None
        })
    }

    pub(crate) fn model_of(&self, entity: Entity) -> Option<&Arc<Model>> {
        self.assets
            .model(self.solids.models.get(&entity)?.state.model?)
    }

    pub(super) fn build_solids(&mut self, entity: Entity, old: &Blueprint, new: &Blueprint) {
        let solids = &mut self.solids;
        let is_moved = (&old.parent, old.transform3d) != (&new.parent, new.transform3d);
        let is_remade = (&old.body3d, &old.character3d) != (&new.body3d, &new.character3d)
            || old.nav_agent.is_some() != new.nav_agent.is_some();
        // Before and after, since it may have lost a component or gained one.
        if is_moved || is_remade {
            solids.unplace(entity);
        }
        update(&mut solids.shapes, entity, [&old.shape3d, &new.shape3d]);
        update(&mut solids.lamps, entity, [&old.light3d, &new.light3d]);
        update(&mut solids.cameras, entity, [&old.camera3d, &new.camera3d]);
        update(&mut solids.bodies, entity, [&old.body3d, &new.body3d]);
        update(
            &mut solids.characters,
            entity,
            [&old.character3d, &new.character3d],
        );
        update(
            &mut solids.nav_links,
            entity,
            [&old.nav_link, &new.nav_link],
        );
        if let Some(Live { spec, state }) =
            update(&mut solids.models, entity, [&old.model3d, &new.model3d])
        {
            *state = Posing {
                model: self.assets.find_model(&spec.model),
                clip: None,
            };
        }
        if let Some(navmesh) = update(&mut solids.navmeshes, entity, [&old.navmesh, &new.navmesh]) {
            navmesh.state.number(&mut solids.last_navmesh);
        }
        if let Some(agent) = update(&mut solids.agents, entity, [&old.nav_agent, &new.nav_agent]) {
            agent.state.number(&mut solids.last_agent);
        }
        solids.is_ground_stale |= (&old.navmesh, &old.nav_link) != (&new.navmesh, &new.nav_link);
        if is_moved || is_remade {
            solids.unplace(entity);
        }
        if is_moved && old.transform3d.is_some() {
            let mut waiting: Vec<Entity> = self.children_of(entity).collect();
            while let Some(child) = waiting.pop() {
                self.solids.unplace(child);
                // A loop of parents leads back to the entity.
                if child != entity {
                    waiting.extend(self.children_of(child));
                }
            }
        }
    }

    /// A body that has the shape of a model takes it afresh once that is another.
    pub(super) fn follow_models(&mut self) {
        let meshes = self
            .solids
            .bodies
            .iter()
            .filter(|(_, body)| body.spec.shape == BodyShape::Mesh);
        let changed = meshes.filter(|(entity, body)| {
            body.state.as_ref().map(Arc::as_ptr) != self.model_of(**entity).map(Arc::as_ptr)
        });
        for entity in changed.map(|(entity, _)| *entity).collect::<Vec<_>>() {
            self.solids.unplace(entity);
        }
        self.place_solids();
    }

    /// Gives the physics and the navigation what has been built since the last call.
    pub(crate) fn place_solids(&mut self) {
        for entity in self.solids.unplaced.clone() {
            self.carry_solid_child(entity);
        }
        self.bake_navmeshes();
        for entity in std::mem::take(&mut self.solids.unplaced) {
            let place = self.place_of(entity);
            let model = self.model_of(entity).cloned();
            let solids = &mut self.solids;
            if let Some(physics) = &mut solids.physics {
                physics.remove(entity);
            }
            let Some(place) = place else { continue };
            if let Some(character) = solids.characters.get(&entity) {
                solids.physics.get_or_insert_default().add_character(
                    entity,
                    &character.spec,
                    place.position,
                );
            } else if let Some(body) = solids.bodies.get_mut(&entity) {
                body.state.clone_from(&model);
                let physics = solids.physics.get_or_insert_default();
                if !guarded(|| physics.add_body(entity, &body.spec, place, model.as_deref()))
                    .unwrap_or(false)
                {
                    self.assets
                        .advise(&tr!("script-body-shapeless", entity = entity.0));
                }
            }
            self.place_agent(entity, place.position);
        }
    }

    pub(crate) fn carry_solid_child(&mut self, child: Entity) {
        let carried = |child: &Entity| {
            let &Link {
                parent, local3d, ..
            } = self
                .links
                .get(child)
                .filter(|_| !self.solids.is_free(*child))?;
            Some((parent, local3d?))
        };
        let chain = std::iter::successors(carried(&child), |(parent, _)| carried(parent))
            .take(MOST_GENERATIONS);
        let Some((root, local)) =
            chain.reduce(|(_, below), (parent, above)| (parent, above.carry(below)))
        else {
            return;
        };
        let above = self.entities.get(root).and_then(|root| root.transform3d);
        if let Some((above, components)) = above.zip(self.entities.get_mut(child)) {
            components.transform3d = Some(above.carry(local));
        }
    }

    pub(crate) fn step_physics(&mut self, seconds: f32) {
        let Some(mut physics) = self.solids.physics.take() else {
            return;
        };
        if let Err(crash) = guarded(|| physics.step(seconds, |entity| self.place_of(entity))) {
            return self
                .assets
                .advise(&tr!("script-physics-failed", cause = crash.message));
        }
        for (entity, pose) in physics.moved() {
            if let Some(placed) = self
                .entities
                .get_mut(entity)
                .and_then(|placed| placed.transform3d.as_mut())
            {
                *placed = Transform3d {
                    position: pose.translation,
                    ..placed.with_orientation(pose.rotation)
                };
            }
        }
        for (&entity, walker) in &physics.walkers {
            if let Some(components) = self.entities.get_mut(entity) {
                components.transform3d.get_or_insert_default().position = walker.feet;
            }
        }
        self.solids.physics = Some(physics);
    }

    pub(super) fn play_models(&mut self, seconds: f32) {
        for Live { spec, .. } in self.solids.models.values_mut() {
            spec.time += seconds * spec.speed;
        }
    }
}
