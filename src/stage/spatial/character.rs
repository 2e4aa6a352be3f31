//! The character controller. Rapier slides it along what it meets. Steps and standing are worked
//! out here, since Rapier takes the edge of a step under a capsule for a steep slope, and stalls on
//! rounding errors of level ground.

use glam::{Affine3A, Vec3};
use rapier3d::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::*;

use super::pass::Guides;
use super::physics::{collision_shape, length, outline};
use super::shape::{Shape as Drawn, ShapeKind};
use crate::stage::draw::Colour;
use crate::stage::world::settings;

/// In metres: the gap that it keeps to what it touches, and how far above itself it begins to feel
/// for the ground.
const SKIN: f32 = 0.01;
const FEELER: f32 = 0.05;
const TOP_SPEED: f32 = 1000.0;

settings! {
    /// An upright capsule, placed by its feet.
    Character {
        radius: f32 = 0.3 => METRES,
        height: f32 = 1.8 => METRES,
        max_slope: f32 = 50.0 => DEGREES,
        step_height: f32 = 0.3 => METRES,
        mass: f32 = 70.0 => KILOGRAMS,
    }
}

impl Character {
    /// The character's capsule, and how far its centre is above the feet.
    pub(super) fn capsule(&self) -> (Drawn, Vec3) {
        let radius = length(self.radius);
        let height = length(self.height).max(2.0 * radius);
        (
            Drawn {
                kind: ShapeKind::Capsule,
                radius,
                height,
                ..Drawn::default()
            },
            Vec3::Y * (height / 2.0 + SKIN),
        )
    }

    pub fn outline(&self, feet: Vec3, colour: Colour, guides: &mut Guides) {
        let (capsule, lift) = self.capsule();
        outline(
            &capsule,
            Affine3A::from_translation(feet + lift),
            colour,
            guides,
        );
    }
}

/// Where a character comes to stand.
#[derive(Clone, Copy)]
struct Footing {
    feet: Vec3,
    contact: Vec3,
    ground: ColliderHandle,
}

struct Sweep<'a> {
    queries: QueryPipeline<'a>,
    shape: &'a dyn Shape,
    lift: Vec3,
    /// In radians.
    max_slope: f32,
    seconds: f32,
}

impl Sweep<'_> {
    fn controller(&self) -> KinematicCharacterController {
        KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: self.max_slope,
            min_slope_slide_angle: self.max_slope,
            snap_to_ground: None,
            ..Default::default()
        }
    }

    /// A move of no length pushes it out of whatever it has got into.
    fn slide(&self, feet: Vec3, by: Vec3, touch: impl FnMut(CharacterCollision)) -> Vec3 {
        let pose = Pose::from_translation(feet + self.lift);
        feet + self
            .controller()
            .move_shape(self.seconds, &self.queries, self.shape, &pose, by, touch)
            .translation
    }

    /// Finds ground that is not too steep, at most `depth` below the feet.
    fn footing(&self, feet: Vec3, depth: f32) -> Option<Footing> {
        let start = feet + Vec3::Y * FEELER;
        let options = ShapeCastOptions::with_max_time_of_impact(FEELER + depth + 2.0 * SKIN);
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..options
        };
        let (ground, hit) = self.queries.cast_shape(
            &Pose::from_translation(start + self.lift),
            Vec3::NEG_Y,
            self.shape,
            options,
        )?;
        let is_level = |normal: Vec3| normal.y >= self.max_slope.cos();
        let past_edge = Ray::new(
            hit.witness1 - hit.normal1.with_y(0.0) * 2.0 * SKIN + Vec3::Y * FEELER,
            Vec3::NEG_Y,
        );
        let is_on_edge = || {
            self.queries
                .cast_ray_and_get_normal(&past_edge, 2.0 * FEELER, true)
                .is_some_and(|(_, hit)| is_level(hit.normal))
        };
        let feet = start - Vec3::Y * (hit.time_of_impact - SKIN);
        (is_level(hit.normal1) || is_on_edge()).then_some(Footing {
            feet,
            contact: hit.witness1,
            ground,
        })
    }
}

pub struct Walker {
    spec: Character,
    pub(super) handle: RigidBodyHandle,
    pub feet: Vec3,
    /// It holds until it is set again.
    pub velocity: Vec3,
    /// Of a step that its navmesh leads it over, which may be more than its own.
    pub needed_climb: f32,
    footing: Option<Footing>,
}

impl Walker {
    pub(super) fn new(spec: &Character, handle: RigidBodyHandle, feet: Vec3) -> Self {
        Self {
            spec: spec.clone(),
            handle,
            feet,
            velocity: Vec3::ZERO,
            needed_climb: 0.0,
            footing: None,
        }
    }

    pub fn is_grounded(&self) -> bool {
        self.footing.is_some()
    }

    pub(super) fn step(&mut self, world: &mut PhysicsWorld, seconds: f32) {
        let (capsule, lift) = self.spec.capsule();
        let shape = collision_shape(&capsule);
        let max_slope = self.spec.max_slope.clamp(1.0, 89.0).to_radians();
        let filter = QueryFilter::default()
            .exclude_sensors()
            .exclude_rigid_body(self.handle);
        let sweep = Sweep {
            queries: world.query_pipeline_with_filter(filter),
            shape: &*shape,
            lift,
            max_slope,
            seconds,
        };
        let ridden = |footing: Footing| {
            let body = world
                .bodies
                .get(world.colliders.get(footing.ground)?.parent()?)
                .filter(|body| body.is_kinematic())?;
            Some(body.velocity_at_point(footing.contact) * seconds)
        };
        let start = sweep.slide(
            self.feet + self.footing.and_then(ridden).unwrap_or_default(),
            Vec3::ZERO,
            drop,
        );
        let touched = self.walk(&sweep, start);
        let controller = sweep.controller();
        let PhysicsWorld {
            broad_phase,
            narrow_phase,
            bodies,
            colliders,
            ..
        } = world;
        let mut queries = broad_phase.as_query_pipeline_mut(
            narrow_phase.query_dispatcher(),
            bodies,
            colliders,
            filter,
        );
        controller.solve_character_collision_impulses(
            seconds,
            &mut queries,
            &*shape,
            length(self.spec.mass),
            &touched,
        );
        world.bodies[self.handle].set_next_kinematic_translation(self.feet + lift);
    }

    /// Across, and then up or down. Returns what it ran into.
    fn walk(&mut self, sweep: &Sweep, start: Vec3) -> Vec<CharacterCollision> {
        let wanted = self.velocity.clamp_length_max(TOP_SPEED) * sweep.seconds;
        let mut touched = Vec::new();
        let across = wanted.with_y(0.0);
        let keeps_to_ground = self.is_grounded() && wanted.y <= 0.0;
        let climb = if keeps_to_ground {
            length(self.spec.step_height.max(self.needed_climb))
        } else {
            0.0
        };
        let mut feet = sweep.slide(start, across, |hit| touched.push(hit));
        let headway = |feet: Vec3| (feet - start).dot(across) / across.length_squared();
        if keeps_to_ground && headway(feet) < 0.9 {
            let raised = sweep.slide(start, Vec3::Y * climb, drop);
            let stepped = sweep.footing(sweep.slide(raised, across, drop), raised.y - start.y);
            let is_better = |footing: &Footing| {
                footing.contact.y - start.y <= climb + SKIN
                    && headway(footing.feet) > headway(feet) + 0.01
            };
            feet = stepped
                .filter(is_better)
                .map_or(feet, |footing| footing.feet);
        }
        self.footing = (wanted.y <= 0.0)
            .then(|| sweep.footing(feet, climb.max(-wanted.y)))
            .flatten();
        self.feet = self.footing.map_or_else(
            || sweep.slide(feet, Vec3::Y * wanted.y, |hit| touched.push(hit)),
            |footing| footing.feet,
        );
        touched
    }
}
