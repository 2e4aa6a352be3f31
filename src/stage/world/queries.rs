//! Asking what is at a place, or along a line.

use glam::{Vec2, vec2};

use super::collision::{Bounds, ColliderShape, Solid};
use super::{Entity, World};

/// A ray is tested a stretch at a time, so that a long one looks only at the tiles near it.
const STRETCH_PIXELS: f32 = 128.0;
const MOST_STRETCHES: f32 = 256.0;

pub(in crate::stage) struct Hit {
    pub entity: Entity,
    pub point: Vec2,
    pub normal: Vec2,
    pub distance: f32,
}

impl Solid {
    fn radius(&self) -> f32 {
        self.bounds.size().x / 2.0
    }

    /// The distance along a unit `direction` at which the ray enters it, and the normal there.
    fn entry(&self, from: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
        if self.shape == ColliderShape::Circle {
            let away = from - self.bounds.centre();
            let along = -away.dot(direction);
            let outside = away.length_squared() - self.radius().powi(2);
            let distance = along - (along * along - outside).sqrt();
            let from_outside = (distance >= 0.0)
                .then(|| (distance, (away + direction * distance).normalize_or_zero()));
            return if outside < 0.0 {
                Some((0.0, -direction))
            } else {
                from_outside
            };
        }
        let corners = self.corners();
        let top = (corners[1] - corners[0]).normalize_or_zero();
        let mut entry = (0.0, -direction);
        let mut exit = f32::INFINITY;
        for (corner, normal) in
            corners
                .into_iter()
                .zip([vec2(top.y, -top.x), Vec2::X, Vec2::Y, Vec2::NEG_X])
        {
            let outside = (from - corner).dot(normal);
            let approach = -direction.dot(normal);
            match outside / approach {
                _ if approach == 0.0 && outside > 0.0 => return None,
                distance if approach > 0.0 && distance >= entry.0 => entry = (distance, normal),
                distance if approach < 0.0 => exit = exit.min(distance),
                _ => {}
            }
        }
        let (distance, normal) = entry;
        let is_through_top = normal == Vec2::NEG_Y && from.y <= self.bounds.min.y;
        (distance < exit && (is_through_top || !self.is_one_way)).then_some(entry)
    }
}

impl World {
    /// An area of no size is a point.
    pub fn overlapping(&self, area: Bounds) -> Vec<Entity> {
        let touches = |solid: &Solid| match solid.bounds.centre() {
            centre if solid.shape == ColliderShape::Circle => {
                centre.max(area.min).min(area.max).distance(centre) < solid.radius()
            }
            _ => true,
        };
        let probe = Bounds {
            max: area.max.max(area.min.map(f32::next_up)),
            ..area
        };
        let solids = self.colliders_in(probe, |_, _| true);
        let mut entities: Vec<Entity> = solids
            .into_iter()
            .filter(touches)
            .map(|solid| solid.entity)
            .collect();
        entities.dedup();
        entities
    }

    pub(crate) fn raycast(&self, from: Vec2, to: Vec2, ignored: Option<Entity>) -> Option<Hit> {
        let direction = (to - from).normalize_or(Vec2::X);
        let length = from.distance(to);
        let count = (length / STRETCH_PIXELS).ceil().clamp(1.0, MOST_STRETCHES);
        (0..count as usize).find_map(|index| {
            let [near, far] = [index, index + 1].map(|end| length * end as f32 / count);
            let Bounds { min, max } =
                Bounds::between(from + direction * near, from + direction * far);
            let stretch = Bounds {
                min: min - 1.0,
                max: max + 1.0,
            };
            let solids = self.colliders_in(stretch, |entity, collider| {
                !collider.trigger && Some(entity) != ignored
            });
            let hits = solids.iter().filter_map(|solid| {
                let (distance, normal) = solid
                    .entry(from, direction)
                    .filter(|(distance, _)| *distance <= far)?;
                // Adding zero turns a negative zero into the one that scripts expect to print.
                Some(Hit {
                    entity: solid.entity,
                    point: from + direction * distance,
                    normal: normal + 0.0,
                    distance,
                })
            });
            hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
        })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use glam::{Vec2, vec2};

    use super::{Bounds, ColliderShape, Entity, World};
    use crate::stage::assets::Assets;
    use crate::stage::scene::Blueprint;
    use crate::stage::world::Transform;
    use crate::stage::world::collision::Collider;

    fn any_point(random: &mut Rng) -> Vec2 {
        vec2(random.f32(), random.f32()) * 1600.0 - 800.0
    }

    /// Makes, moves or destroys the entity in one place of the list.
    fn stir(world: &mut World, random: &mut Rng, entities: &mut [Option<Entity>]) {
        let chosen = &mut entities[random.usize(..entities.len())];
        match *chosen {
            Some(entity) if random.u8(..5) == 0 => {
                world.destroy(entity);
                *chosen = None;
            }
            Some(entity) => {
                let step = any_point(random) * random.f32().powi(4);
                world.entities.transform_mut(entity).unwrap().position += step;
            }
            None => {
                let collider = Collider {
                    shape: [ColliderShape::Box, ColliderShape::Circle][random.usize(..2)],
                    size: vec2(random.f32().powi(5), random.f32().powi(5)) * 400.0 + 1.0,
                    trigger: random.u8(..9) == 0,
                    ..Collider::default()
                };
                let blueprint = Blueprint {
                    transform: Some(Transform::at(any_point(random))),
                    collider: Some(collider),
                    ..Blueprint::default()
                };
                let entity = *chosen.insert(world.create().unwrap());
                world.build(entity, &Blueprint::default(), &blueprint);
            }
        }
    }

    #[test]
    fn rays_and_overlaps_find_what_a_look_at_every_collider_finds() {
        let random = &mut Rng::with_seed(1);
        let world = &mut World::new(0, Assets::new(Default::default(), Default::default()));
        let mut entities = [None; 300];
        let (mut hit_count, mut overlap_count) = (0, 0);
        for _ in 0..2000 {
            stir(world, random, &mut entities);
            let all = world.colliders_in(Bounds::around(Vec2::ZERO, Vec2::INFINITY), |_, _| true);
            assert_eq!(all.len(), entities.iter().flatten().count());
            let from = any_point(random);
            let to = from + any_point(random) * random.f32();

            let area = Bounds::between(from, to);
            let overlapping = all.iter().filter(|solid| {
                let centre = solid.bounds.centre();
                match solid.shape {
                    ColliderShape::Circle => {
                        centre.clamp(area.min, area.max).distance(centre) < solid.radius()
                    }
                    _ => solid.bounds.overlaps(area),
                }
            });
            let expected: Vec<Entity> = overlapping.map(|solid| solid.entity).collect();
            assert!(expected.is_sorted());
            assert_eq!(world.overlapping(area), expected);
            overlap_count += expected.len();

            let nearest = (all.iter())
                .filter(|solid| !world.colliders[&solid.entity].spec.trigger)
                .filter_map(|solid| {
                    Some((solid.entity, solid.entry(from, (to - from).normalize())?.0))
                })
                .filter(|(_, distance)| *distance <= from.distance(to))
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let hit = world.raycast(from, to, None);
            assert_eq!(hit.map(|hit| (hit.entity, hit.distance)), nearest);
            hit_count += usize::from(nearest.is_some());
        }
        assert!(hit_count > 300 && overlap_count > 1000);
    }
}
