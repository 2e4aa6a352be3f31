//! Emitters and their particles.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::{Entity, Live, Transform, World, heading, settings};
use crate::stage::draw::{Art, Colour};

/// No emitter has more particles than this, whatever it asks for.
const MOST_PARTICLES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParticleShape {
    Circle,
    Square,
}

settings! {
    /// Each pair is the least and the most.
    Emitter {
        rate: f32 = 0.0 => PER_SECOND,
        emitting: bool = true,
        max_particles: u32 = 512,
        area: Vec2 = Vec2::ZERO => PIXELS,
        life: [f32; 2] = [0.5, 1.0] => SECONDS,
        speed: [f32; 2] = [50.0, 100.0] => PIXEL_SPEED,
        angle: f32 = 0.0 => ROTATION,
        spread: f32 = 360.0 => DEGREES,
        gravity: Vec2 = Vec2::ZERO => PIXEL_ACCELERATION,
        drag: f32 = 0.0,
        spin: [f32; 2] = [0.0; 2] => DEGREES_A_SECOND,
        local_space: bool = false,
        size_start: f32 = 8.0 => PIXELS,
        size_end: f32 = 0.0 => PIXELS,
        size_jitter: [f32; 2] = [1.0; 2] => FACTOR,
        color_start: Colour = [1.0; 4] => COLOUR,
        color_end: Colour = [1.0, 1.0, 1.0, 0.0] => COLOUR,
        particle: ParticleShape = ParticleShape::Circle => one_of::<ParticleShape>(),
        /// Takes the place of the shape.
        texture: String = String::new() => PICTURE_FILE,
        additive: bool = false,
        layer: i32 = 0,
    }
}

#[derive(Clone)]
pub(super) struct Particle {
    /// Its scale is the jitter of its size.
    pub place: Transform,
    velocity: Vec2,
    spin: f32,
    pub age: f32,
    pub life: f32,
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Swarm {
    pub(super) particles: Vec<Particle>,
    pub(super) art: Art,
    /// Still to be emitted, with the fraction that the rate has left over.
    due: f32,
    is_one_shot: bool,
}

impl World {
    pub fn burst(&mut self, entity: Entity, count: i64) {
        if let Some(emitter) = self.emitters.get_mut(&entity) {
            emitter.state.due += count.max(0) as f32;
        }
    }

    pub(crate) fn burst_from_copy(
        &mut self,
        template: Entity,
        at: Vec2,
        count: i64,
    ) -> Option<Entity> {
        let Live { spec, state } = self.emitters.get(&template)?;
        let state = Swarm {
            art: state.art,
            is_one_shot: true,
            ..Swarm::default()
        };
        let copy = Live {
            spec: Emitter {
                emitting: false,
                ..spec.clone()
            },
            state,
        };
        let entity = self.create()?;
        self.entities.get_mut(entity)?.transform = Some(Transform::at(at));
        self.emitters.insert(entity, copy);
        self.burst(entity, count);
        Some(entity)
    }

    pub(super) fn move_particles(&mut self, seconds: f32) -> Vec<Entity> {
        let mut spent = Vec::new();
        for (&entity, Live { spec, state }) in &mut self.emitters {
            let slowing = (-spec.drag * seconds).exp();
            state.particles.retain_mut(|particle| {
                particle.velocity = (particle.velocity + spec.gravity * seconds) * slowing;
                particle.place.position += particle.velocity * seconds;
                particle.place.rotation += particle.spin * seconds;
                particle.age += seconds;
                particle.age < particle.life
            });
            state.due += if spec.emitting {
                spec.rate.max(0.0) * seconds
            } else {
                0.0
            };
            let room = (spec.max_particles as usize)
                .min(MOST_PARTICLES)
                .saturating_sub(state.particles.len());
            let source = self
                .entities
                .transform(entity)
                .filter(|_| !spec.local_space)
                .unwrap_or_default();
            let mut within = |[least, most]: [f32; 2]| self.random.range(least, most);
            for _ in 0..(state.due as usize).min(room) {
                let offset = spec.area * vec2(within([-0.5, 0.5]), within([-0.5, 0.5]));
                let angle = source.rotation + spec.angle + spec.spread * within([-0.5, 0.5]);
                state.particles.push(Particle {
                    place: Transform {
                        scale: within(spec.size_jitter),
                        ..Transform::at(source.to_world(offset))
                    },
                    velocity: heading(angle) * within(spec.speed),
                    spin: within(spec.spin),
                    age: 0.0,
                    life: within(spec.life),
                });
            }
            state.due = state.due.fract();
            spent.extend((state.is_one_shot && state.particles.is_empty()).then_some(entity));
        }
        spent
    }
}
