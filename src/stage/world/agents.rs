//! Keeping navmeshes true to the world, and walking agents over them.

use glam::Vec3;

use super::{Entity, Live, World};
use crate::stage::scene::{AGENT_KEY, NAVMESH_KEY};
use crate::stage::spatial::navigation::{
    Agent, Baked, MOST_AGENTS, Neighbour, PLAIN_FILTER, Walking,
};
use crate::stage::spatial::physics::Motion;
use crate::tr;

/// A longer frame is taken in several steps, and one that is longer than all of them slows the
/// agents down.
const LONGEST_STEP_SECONDS: f32 = 0.05;
const MOST_STEPS: f32 = 8.0;
const GRAVITY: f32 = 9.81;

impl World {
    /// What a reference with this key stands for.
    pub(crate) fn handle_of(&self, entity: Entity, key: &str) -> Option<i64> {
        match key {
            NAVMESH_KEY => Some(self.solids.navmeshes.get(&entity)?.state.handle),
            AGENT_KEY => Some(self.solids.agents.get(&entity)?.state.handle),
            _ => Some(entity.0),
        }
    }

    pub(crate) fn navmesh_mut(&mut self, handle: i64) -> Option<&mut Baked> {
        self.solids
            .navmeshes
            .values_mut()
            .find(|navmesh| navmesh.state.handle == handle)
            .map(|navmesh| &mut navmesh.state.value)
    }

    fn navmesh_entity(&self, agent: &Agent) -> Option<Entity> {
        if agent.navmesh.is_empty() {
            self.solids.navmeshes.keys().next().copied()
        } else {
            self.named(&agent.navmesh)
        }
    }

    /// The agent with this handle, and the mesh that it walks on if there is one.
    pub(crate) fn agent_mut(
        &mut self,
        handle: i64,
    ) -> Option<(&mut Agent, &mut Walking, Option<&Baked>)> {
        let (&entity, agent) = self
            .solids
            .agents
            .iter()
            .find(|(_, agent)| agent.state.handle == handle)?;
        let mesh = self
            .navmesh_entity(&agent.spec)
            .and_then(|owner| self.solids.navmeshes.get(&owner));
        let Live { spec, state } = self.solids.agents.get_mut(&entity)?;
        Some((
            spec,
            &mut state.value,
            mesh.map(|navmesh| &navmesh.state.value),
        ))
    }

    pub(super) fn place_agent(&mut self, entity: Entity, position: Vec3) {
        let handle = self
            .solids
            .agents
            .get(&entity)
            .map(|agent| agent.state.handle);
        if let Some((_, walking, mesh)) = handle.and_then(|handle| self.agent_mut(handle)) {
            walking.place(
                mesh.and_then(|mesh| mesh.nearest(position, &PLAIN_FILTER))
                    .unwrap_or(position),
            );
        }
    }

    /// Bakes the navmeshes from the static bodies, if any of those has changed.
    pub(super) fn bake_navmeshes(&mut self) {
        if !std::mem::take(&mut self.solids.is_ground_stale) || self.solids.navmeshes.is_empty() {
            return;
        }
        let mut ground = Vec::new();
        for (&entity, Live { spec, .. }) in &self.solids.bodies {
            if let Some(place) = self
                .place_of(entity)
                .filter(|_| spec.motion == Motion::Static && !spec.sensor)
            {
                spec.visit_triangles(
                    place,
                    self.model_of(entity).map(|found| &**found),
                    |found| ground.push(found),
                );
            }
        }
        let mut links = Vec::new();
        for (&entity, Live { spec, .. }) in &self.solids.nav_links {
            let Some(place) = self.place_of(entity) else {
                continue;
            };
            let from = place.position;
            let to = place.matrix().transform_point3(spec.to);
            links.extend(
                [[from, to]]
                    .into_iter()
                    .chain(spec.two_way.then_some([to, from])),
            );
        }
        for Live { spec, state } in self.solids.navmeshes.values_mut() {
            state.value.set_ground(spec, &ground, links.clone());
            if let Some(cause) = &state.value.problem {
                self.assets.advise(cause);
            }
        }
    }

    pub(super) fn move_agents(&mut self, seconds: f32) {
        let steps = (seconds / LONGEST_STEP_SECONDS).ceil().min(MOST_STEPS);
        for mesh in self.solids.navmeshes.keys().copied().collect::<Vec<_>>() {
            if let Some(baked) = self
                .solids
                .navmeshes
                .get_mut(&mesh)
                .map(|navmesh| &mut navmesh.state.value)
            {
                baked.catch_up();
                if let Some(cause) = &baked.problem {
                    self.assets.advise(cause);
                }
            }
            let on_it = self
                .solids
                .agents
                .iter()
                .filter(|(_, agent)| self.navmesh_entity(&agent.spec) == Some(mesh));
            let mut crowd: Vec<Entity> = on_it.map(|(entity, _)| *entity).collect();
            if crowd.len() > MOST_AGENTS {
                crowd.truncate(MOST_AGENTS);
                self.assets
                    .advise(&tr!("script-too-many-agents", limit = MOST_AGENTS));
            }
            self.move_crowd(
                mesh,
                &crowd,
                steps as usize,
                (seconds / steps).min(LONGEST_STEP_SECONDS),
            );
        }
    }

    fn move_crowd(&mut self, mesh: Entity, crowd: &[Entity], steps: usize, step_seconds: f32) {
        let solids = &mut self.solids;
        let seen =
            |Live { spec, state }: &Live<Agent, super::solids::Handled<Walking>>| Neighbour {
                position: state.value.position,
                velocity: state.value.velocity,
                radius: spec.radius,
            };
        for entity in crowd.iter().filter(|_| steps > 0) {
            let others: Vec<Neighbour> = crowd
                .iter()
                .filter(|other| *other != entity)
                .map(|other| seen(&solids.agents[other]))
                .collect();
            let Some(Live { spec, state }) = solids.agents.get_mut(entity) else {
                continue;
            };
            let walking = &mut state.value;
            let walker = solids
                .physics
                .as_mut()
                .and_then(|physics| physics.walkers.get_mut(entity));
            let was_leaping = walking.is_leaping();
            walking.position = walker
                .as_ref()
                .filter(|_| !was_leaping)
                .map_or(walking.position, |walker| walker.feet);
            for _ in 0..steps {
                walking.step(
                    spec,
                    &solids.navmeshes[&mesh].state.value,
                    &others,
                    step_seconds,
                );
            }
            let seconds = steps as f32 * step_seconds;
            match walker {
                Some(walker) if was_leaping => {
                    walker.feet = walking.position;
                    walker.velocity = Vec3::ZERO;
                }
                // The agent only steers: it is where the character has got to.
                Some(walker) => {
                    walker.needed_climb = solids.navmeshes[&mesh].state.value.step_height();
                    let falling = if walker.is_grounded() {
                        0.0
                    } else {
                        walker.velocity.y.min(0.0)
                    } - GRAVITY * seconds;
                    let level = ((walking.position - walker.feet).with_y(0.0) / seconds)
                        .clamp_length_max(spec.max_speed.max(0.0));
                    walker.velocity = level.with_y(falling);
                    walking.position = walker.feet;
                }
                None => {}
            }
        }
    }
}
