//! Rigid bodies, on Rapier.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::Transform3d;
use super::character::{Character, Walker};
use super::mesh::Triangle;
use super::model::Model;
use super::pass::Guides;
use super::shape::{Shape as Drawn, ShapeKind};
use crate::stage::Entity;
use crate::stage::draw::Colour;
use crate::stage::world::settings;

/// In metres, and metres a second. Rapier's sums are 32-bit too.
pub(crate) const REACH: f32 = 1e6;
const THINNEST: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyShape {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    /// That of the entity's model, at rest.
    Mesh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Static,
    /// It follows the transform.
    Kinematic,
    /// It writes the transform.
    Dynamic,
}

settings! {
    Body {
        shape: BodyShape = BodyShape::Box => one_of::<BodyShape>(),
        motion: Motion = Motion::Static => one_of::<Motion>(),
        size: Vec3 = Vec3::ONE => METRES,
        radius: f32 = 0.5 => METRES,
        height: f32 = 1.0 => METRES,
        mass: f32 = 1.0 => KILOGRAMS,
        friction: f32 = 0.5 => FINE_NUMBER,
        restitution: f32 = 0.0 => FINE_NUMBER,
        sensor: bool = false,
    }
}

pub(super) fn length(metres: f32) -> f32 {
    if metres.is_nan() {
        THINNEST
    } else {
        metres.abs().clamp(THINNEST, REACH)
    }
}

fn pose_of(place: Transform3d) -> Pose {
    Pose::from_parts(place.position, place.orientation())
}

pub(crate) fn is_within_reach(place: Transform3d) -> bool {
    place.is_usable() && place.position.abs().max(place.scale.abs()).max_element() <= REACH
}

pub(super) fn outline(shape: &Drawn, place: Affine3A, colour: Colour, guides: &mut Guides) {
    let (points, lines) = match shape.kind {
        ShapeKind::Sphere => Ball::new(shape.radius).to_outline(24),
        ShapeKind::Capsule => Capsule::new_y(shape.solid().core.y, shape.radius).to_outline(24),
        ShapeKind::Cylinder => Cylinder::new(shape.height / 2.0, shape.radius).to_outline(24),
        _ => Cuboid::new(shape.size / 2.0).to_outline(),
    };
    for ends in lines.iter() {
        guides.line(
            ends.map(|index| place.transform_point3(points[index as usize])),
            colour,
        );
    }
}

pub(super) fn collision_shape(shape: &Drawn) -> SharedShape {
    let half = shape.size / 2.0;
    match shape.kind {
        ShapeKind::Sphere => SharedShape::ball(shape.radius),
        ShapeKind::Capsule => SharedShape::capsule_y(shape.solid().core.y, shape.radius),
        ShapeKind::Cylinder => SharedShape::cylinder(shape.height / 2.0, shape.radius),
        _ => SharedShape::cuboid(half.x, half.y, half.z),
    }
}

impl Body {
    /// With the scale worked in, so that what is round stays round. `None` for a mesh.
    fn primitive(&self, scale: Vec3) -> Option<Drawn> {
        let (kind, widening) = match (self.shape, scale.abs()) {
            (BodyShape::Box, _) => (ShapeKind::Box, 1.0),
            (BodyShape::Sphere, scale) => (ShapeKind::Sphere, scale.max_element()),
            (BodyShape::Capsule, scale) => (ShapeKind::Capsule, scale.x.max(scale.z)),
            (BodyShape::Cylinder, scale) => (ShapeKind::Cylinder, scale.x.max(scale.z)),
            (BodyShape::Mesh, _) => return None,
        };
        let radius = length(self.radius * widening);
        let height = length(self.height * scale.y);
        Some(Drawn {
            kind,
            size: (self.size * scale).map(length),
            radius,
            height,
            ..Drawn::default()
        })
    }

    pub(crate) fn visit_triangles(
        &self,
        place: Transform3d,
        model: Option<&Model>,
        mut visit: impl FnMut(Triangle),
    ) {
        let is_mirrored = place.scale.element_product() < 0.0;
        match (self.primitive(place.scale), model) {
            (Some(shape), _) => shape
                .solid()
                .triangles(
                    Transform3d {
                        scale: Vec3::ONE,
                        ..place
                    }
                    .matrix(),
                )
                .for_each(visit),
            (None, Some(model)) => model.visit_triangles(place.matrix(), |[a, b, c]| {
                visit(if is_mirrored { [a, c, b] } else { [a, b, c] });
            }),
            (None, None) => {}
        }
    }

    pub fn outline(
        &self,
        place: Transform3d,
        model: Option<&Model>,
        colour: Colour,
        guides: &mut Guides,
    ) {
        match self.primitive(place.scale) {
            Some(shape) => outline(
                &shape,
                Transform3d {
                    scale: Vec3::ONE,
                    ..place
                }
                .matrix(),
                colour,
                guides,
            ),
            None => {
                self.visit_triangles(place, model, |[a, b, c]| guides.path(&[a, b, c, a], colour));
            }
        }
    }

    fn collision_shape(&self, scale: Vec3, model: Option<&Model>) -> Option<SharedShape> {
        if let Some(shape) = self.primitive(scale) {
            return Some(collision_shape(&shape));
        }
        let mut corners = Vec::new();
        self.visit_triangles(
            Transform3d {
                scale,
                ..Transform3d::default()
            },
            model,
            |triangle| corners.extend(triangle),
        );
        let triangles = (0..corners.len() as u32 / 3)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect();
        match self.motion {
            _ if corners.is_empty()
                || corners
                    .iter()
                    .any(|corner| corner.abs().max_element() > REACH) =>
            {
                None
            }
            // A hollow mesh has no inside for others to be pushed out of.
            Motion::Dynamic => SharedShape::convex_hull(&corners),
            _ => SharedShape::trimesh_with_flags(
                corners,
                triangles,
                TriMeshFlags::MERGE_DUPLICATE_VERTICES,
            )
            .ok(),
        }
    }
}

pub struct Hit {
    pub point: Vec3,
    pub normal: Vec3,
    pub distance: f32,
    /// From 1.
    pub body: u32,
    pub entity: Entity,
}

#[derive(Default)]
pub struct Physics {
    world: PhysicsWorld,
    bodies: BTreeMap<Entity, RigidBodyHandle>,
    pub walkers: BTreeMap<Entity, Walker>,
}

impl Physics {
    fn insert(
        &mut self,
        entity: Entity,
        body: RigidBodyBuilder,
        collider: ColliderBuilder,
    ) -> RigidBodyHandle {
        let (body, collider) = self
            .world
            .insert(body, collider.user_data(entity.0 as u128));
        // Otherwise rays would miss it until the next step.
        let bounds = self.world.colliders[collider].compute_aabb();
        self.world
            .broad_phase
            .set_aabb(&self.world.integration_parameters, collider, bounds);
        body
    }

    pub fn remove(&mut self, entity: Entity) {
        for handle in self
            .bodies
            .remove(&entity)
            .into_iter()
            .chain(self.walkers.remove(&entity).map(|walker| walker.handle))
        {
            self.world.remove_body(handle);
        }
    }

    /// Returns whether it has a shape.
    pub(crate) fn add_body(
        &mut self,
        entity: Entity,
        spec: &Body,
        place: Transform3d,
        model: Option<&Model>,
    ) -> bool {
        let Some(shape) = spec.collision_shape(place.scale, model) else {
            return false;
        };
        let body = match spec.motion {
            Motion::Static => RigidBodyBuilder::fixed(),
            Motion::Kinematic => RigidBodyBuilder::kinematic_position_based(),
            Motion::Dynamic => RigidBodyBuilder::dynamic()
                .linear_damping(0.05)
                .angular_damping(0.05),
        };
        let collider = ColliderBuilder::new(shape)
            .mass(length(spec.mass))
            .friction(spec.friction.clamp(0.0, 100.0))
            .restitution(spec.restitution.clamp(0.0, 1.0))
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(spec.sensor);
        let handle = self.insert(entity, body.pose(pose_of(place)), collider);
        self.bodies.insert(entity, handle);
        true
    }

    pub(crate) fn add_character(&mut self, entity: Entity, spec: &Character, feet: Vec3) {
        let (shape, lift) = spec.capsule();
        let body = RigidBodyBuilder::kinematic_position_based().translation(feet + lift);
        let handle = self.insert(entity, body, ColliderBuilder::new(collision_shape(&shape)));
        self.walkers.insert(entity, Walker::new(spec, handle, feet));
    }

    pub fn velocity(&self, entity: Entity) -> Option<Vec3> {
        Some(self.world.bodies.get(*self.bodies.get(&entity)?)?.linvel())
    }

    /// Changes the velocity of a dynamic body, given that and its mass. Returns whether it is one.
    pub(crate) fn accelerate(
        &mut self,
        entity: Entity,
        change: impl FnOnce(Vec3, f32) -> Vec3,
    ) -> bool {
        let body = self
            .bodies
            .get(&entity)
            .and_then(|handle| self.world.bodies.get_mut(*handle))
            .filter(|body| body.is_dynamic());
        let mass = |body: &RigidBody| {
            body.colliders()
                .iter()
                .map(|collider| self.world.colliders[*collider].mass())
                .sum()
        };
        body.map(|body| {
            body.set_linvel(
                change(body.linvel(), mass(body)).clamp_length_max(REACH),
                true,
            );
        })
        .is_some()
    }

    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(origin, direction.try_normalize()?);
        let entity_of = |collider: &Collider| Entity(collider.user_data as i64);
        let is_body = |_, collider: &Collider| {
            self.bodies.get(&entity_of(collider)).copied() == collider.parent()
        };
        let filter = QueryFilter::default().exclude_sensors().predicate(&is_body);
        let (handle, hit) =
            self.world
                .cast_ray_and_get_normal(&ray, reach.min(REACH), true, filter)?;
        let collider = &self.world.colliders[handle];
        let distance = hit.time_of_impact;
        let body = collider.parent()?.into_raw_parts().0 + 1;
        let normal = hit.normal.normalize_or(-ray.dir) + 0.0;
        Some(Hit {
            point: ray.point_at(distance),
            normal,
            distance,
            body,
            entity: entity_of(collider),
        })
    }

    /// Kinematic bodies go where `place_of` says.
    pub fn step(&mut self, seconds: f32, place_of: impl Fn(Entity) -> Option<Transform3d>) {
        for (&entity, &handle) in &self.bodies {
            if let Some(place) = self.world.bodies[handle]
                .is_kinematic()
                .then(|| place_of(entity))
                .flatten()
            {
                self.world.bodies[handle].set_next_kinematic_position(pose_of(place));
            }
        }
        self.world.integration_parameters.dt = seconds;
        self.world.step();
        for walker in self.walkers.values_mut() {
            walker.step(&mut self.world, seconds);
        }
    }

    /// The dynamic bodies, and where they are.
    pub fn moved(&self) -> impl Iterator<Item = (Entity, &Pose)> {
        let all = self
            .bodies
            .iter()
            .map(|(entity, handle)| (*entity, &self.world.bodies[*handle]));
        all.filter(|(_, body)| body.is_dynamic())
            .map(|(entity, body)| (entity, body.position()))
    }
}
