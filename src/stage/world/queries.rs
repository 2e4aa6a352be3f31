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
