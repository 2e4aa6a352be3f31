//! Colliders, and moving one among the others.

use std::cell::RefMut;

use glam::{IVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::nearby::{Filed, Nearby};
use super::tilemap::{FLIP_X, TileShape};
use super::{Entity, Transform, World, settings};

/// In pixels. Edges closer than this touch without overlapping.
const TOUCH: f32 = 0.01;
/// How far below the feet a surface still supports them.
const SUPPORT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self::between(centre - half_size, centre + half_size)
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    fn shares(self, other: Self, axis: usize) -> bool {
        self.min[axis] < other.max[axis] - TOUCH && other.min[axis] < self.max[axis] - TOUCH
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColliderShape {
    Box,
    Circle,
    Tiles,
}

settings! {
    Collider {
        shape: ColliderShape = ColliderShape::Box => one_of::<ColliderShape>(),
        size: Vec2 = Vec2::splat(16.0) => PIXELS,
        radius: f32 = 8.0 => PIXELS,
        offset: Vec2 = Vec2::ZERO => POSITION,
        /// Bits, as is `mask`.
        layer: u32 = 1 => BITS,
        mask: u32 = u32::MAX => BITS,
        trigger: bool = false,
        one_way: bool = false,
        enabled: bool = true,
        /// It casts shadows from 2D lights.
        occluder: bool = false,
    }
}

impl Collider {
    pub fn bounds(&self, transform: Transform) -> Bounds {
        let half_size = if self.shape == ColliderShape::Circle {
            Vec2::splat(self.radius)
        } else {
            self.size / 2.0
        };
        Bounds::around(transform.to_world(self.offset), half_size * transform.scale)
    }
}

/// A box, a circle or one tile.
#[derive(Clone, Copy)]
pub(in crate::stage) struct Solid {
    pub entity: Entity,
    pub bounds: Bounds,
    pub shape: ColliderShape,
    pub is_one_way: bool,
    /// At its left and its right, as parts of its height.
    heights: [f32; 2],
    /// A tile with none on top of it.
    is_surface: bool,
}

impl Solid {
    fn whole(entity: Entity, collider: &Collider, bounds: Bounds) -> Self {
        Self {
            entity,
            bounds,
            shape: collider.shape,
            is_one_way: collider.one_way && collider.shape == ColliderShape::Box,
            heights: [1.0; 2],
            is_surface: false,
        }
    }

    pub(crate) fn is_slope(&self) -> bool {
        self.heights != [1.0; 2]
    }

    fn top_at(&self, x: f32) -> f32 {
        let Bounds { min, max } = self.bounds;
        let [left, right] = self.heights;
        let along = ((x - min.x) / (max.x - min.x)).clamp(0.0, 1.0);
        if self.is_slope() {
            max.y - (max.y - min.y) * (left + (right - left) * along)
        } else {
            min.y
        }
    }

    fn spans(&self, x: f32) -> bool {
        (self.bounds.min.x..=self.bounds.max.x).contains(&x)
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        let Bounds { min, max } = self.bounds;
        [
            vec2(min.x, self.top_at(min.x)),
            vec2(max.x, self.top_at(max.x)),
            max,
            vec2(min.x, max.y),
        ]
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::stage) struct Sweep {
    pub moved: Vec2,
    pub other_x: Option<Entity>,
    pub other_y: Option<Entity>,
    pub ground: Option<Solid>,
}

#[derive(Clone, Copy, Default)]
pub(in crate::stage) struct Stance {
    /// How much further down than it was asked to go it may be drawn to the ground.
    pub snap: f32,
    pub drops_through: bool,
}

impl World {
    fn placed_collider(&self, entity: Entity) -> Option<(&Collider, Transform)> {
        Some((
            &self
                .colliders
                .get(&entity)
                .filter(|collider| collider.spec.enabled)?
                .spec,
            self.entities.transform(entity)?,
        ))
    }

    fn nearby_now(&self) -> RefMut<'_, Nearby> {
        let mut nearby = self.nearby.borrow_mut();
        for entity in self.entities.take_touched() {
            match self.placed_collider(entity) {
                Some((collider, _)) if collider.shape == ColliderShape::Tiles => {
                    nearby.put_anywhere(entity);
                }
                Some((collider, at)) => nearby.put(Filed {
                    entity,
                    bounds: collider.bounds(at),
                    collider: collider.clone(),
                }),
                None => nearby.remove(entity),
            }
        }
        nearby
    }

    /// The enabled colliders that `is_wanted` takes and whose bounds overlap `area`, in ascending
    /// entity number.
    pub(crate) fn colliders_in(
        &self,
        area: Bounds,
        is_wanted: impl Fn(Entity, &Collider) -> bool,
    ) -> Vec<Solid> {
        let mut solids = Vec::new();
        let nearby = self.nearby_now();
        nearby.visit_overlapping(area, |filed| {
            if is_wanted(filed.entity, &filed.collider) {
                solids.push(Solid::whole(filed.entity, &filed.collider, filed.bounds));
            }
        });
        for entity in nearby.anywhere() {
            let Some((collider, transform)) = self.placed_collider(entity) else {
                continue;
            };
            let bounds = collider.bounds(transform);
            let whole = Solid::whole(entity, collider, bounds);
            if collider.shape != ColliderShape::Tiles {
                solids.extend(
                    (bounds.overlaps(area) && is_wanted(entity, collider)).then_some(whole),
                );
            } else if let Some(map) = self
                .tilemaps
                .get(&entity)
                .filter(|_| is_wanted(entity, collider))
            {
                map.visit(transform.position, area, |cell, tile| {
                    let shape = map.spec.shape_of(tile);
                    let bounds = map.spec.bounds_of(transform.position, cell);
                    if shape != TileShape::None && bounds.overlaps(area) {
                        let [left, right] = shape.heights();
                        let above = map.tile(cell.saturating_sub(IVec2::Y));
                        solids.push(Solid {
                            bounds,
                            is_one_way: shape == TileShape::OneWay,
                            heights: if tile & FLIP_X == 0 {
                                [left, right]
                            } else {
                                [right, left]
                            },
                            is_surface: matches!(
                                map.spec.shape_of(above),
                                TileShape::None | TileShape::OneWay
                            ),
                            ..whole
                        });
                    }
                });
            }
        }
        // A map's tiles stay in their order.
        solids.sort_by_key(|solid| solid.entity);
        solids
    }

    /// Moves it as far as it can go. `None` if it lacks a transform, or a box or circle collider.
    pub(crate) fn move_body(
        &mut self,
        entity: Entity,
        delta: Vec2,
        stance: Stance,
    ) -> Option<Sweep> {
        let sweep = self.sweep(entity, delta, stance)?;
        self.entities.transform_mut(entity)?.position += sweep.moved;
        Some(sweep)
    }

    /// How far it could go: first across, then up or down.
    pub(crate) fn sweep(&self, entity: Entity, delta: Vec2, stance: Stance) -> Option<Sweep> {
        let collider = self
            .colliders
            .get(&entity)
            .map(|collider| &collider.spec)
            .filter(|collider| collider.shape != ColliderShape::Tiles)?;
        let mut body = collider.bounds(self.entities.transform(entity)?);
        let blocks = |other: Entity, theirs: &Collider| {
            let is_child = || {
                self.links
                    .get(&other)
                    .is_some_and(|link| link.parent == entity)
            };
            let is_matched = collider.mask & theirs.layer != 0 && theirs.mask & collider.layer != 0;
            collider.enabled && other != entity && !theirs.trigger && is_matched && !is_child()
        };
        let reach = body.size() + delta.abs() + stance.snap + 2.0;
        let solids = self.colliders_in(Bounds::around(body.centre(), reach), blocks);

        let (across, other_x) = sweep_across(body, delta.x, &solids);
        body.min.x += across;
        body.max.x += across;
        let mut sweep = Sweep {
            moved: vec2(across, delta.y),
            other_x,
            ..Sweep::default()
        };
        if delta.y < 0.0 {
            let above = solids
                .iter()
                .filter(|solid| !solid.is_one_way && solid.bounds.shares(body, 0));
            for (gap, other) in above.map(|solid| (solid.bounds.max.y - body.min.y, solid.entity)) {
                if gap <= TOUCH && gap > sweep.moved.y {
                    sweep.moved.y = gap.min(0.0);
                    sweep.other_y = Some(other);
                }
            }
        } else if let Some((gap, ground)) = floor_below(body, sweep.moved, &solids, stance) {
            let is_reached = gap < delta.y + stance.snap;
            sweep.moved.y = if is_reached { gap } else { delta.y };
            sweep.other_y = Some(ground.entity).filter(|_| is_reached && delta.y > 0.0);
            sweep.ground = Some(ground).filter(|_| gap <= sweep.moved.y + SUPPORT);
        }
        Some(sweep)
    }
}

/// How far the corner of a box reaches into a slope that carries its middle.
fn overhang(body: Bounds) -> f32 {
    body.size().x / 2.0 + 1.0
}

fn sweep_across(body: Bounds, wanted: f32, solids: &[Solid]) -> (f32, Option<Entity>) {
    let feet = body.max.y;
    let middle = body.centre().x;
    let allowance = overhang(body) + wanted.abs();
    let is_on_slope = solids.iter().any(|solid| {
        let is_under = solid.spans(middle) || solid.spans(middle + wanted);
        solid.is_slope() && is_under && (solid.top_at(middle) - feet).abs() <= allowance
    });
    let mut distance = wanted.abs();
    let mut other = None;
    for solid in solids
        .iter()
        .filter(|solid| !solid.is_one_way && solid.bounds.shares(body, 1))
    {
        let side = if wanted > 0.0 {
            solid.bounds.min.x
        } else {
            solid.bounds.max.x
        };
        let gap = if wanted > 0.0 {
            side - body.max.x
        } else {
            body.min.x - side
        };
        let may_climb = solid.is_slope() || is_on_slope && solid.shape == ColliderShape::Tiles;
        let is_wall = !(may_climb && feet - solid.top_at(side) <= allowance)
            || !solid.is_slope() && is_buried(solid, solids);
        if is_wall && gap >= -TOUCH && gap < distance {
            distance = gap.max(0.0);
            other = Some(solid.entity);
        }
    }
    (distance.copysign(wanted), other)
}

/// Whether a full tile stands on it, which makes the two a wall.
fn is_buried(tile: &Solid, solids: &[Solid]) -> bool {
    let above = vec2(tile.bounds.centre().x, tile.bounds.min.y - TOUCH);
    !tile.is_surface
        && solids
            .iter()
            .any(|solid| !solid.is_slope() && !solid.is_one_way && solid.bounds.contains(above))
}

/// The highest surface under the feet, and how far down it is. That is negative if they must be
/// lifted onto it.
fn floor_below(
    body: Bounds,
    moved: Vec2,
    solids: &[Solid],
    stance: Stance,
) -> Option<(f32, Solid)> {
    let feet = body.max.y;
    let middle = body.centre().x;
    let lift = overhang(body).min(body.size().y / 2.0) + moved.y + moved.x.abs();
    let gap_to = |solid: &Solid| solid.top_at(middle) - feet;
    let is_on_slope = solids
        .iter()
        .any(|solid| solid.is_slope() && solid.spans(middle) && gap_to(solid).abs() <= lift);
    let supports = |solid: &&Solid| match gap_to(solid) {
        gap if solid.is_one_way => {
            !stance.drops_through && gap >= -TOUCH && solid.bounds.shares(body, 0)
        }
        gap if solid.spans(middle) && (solid.is_slope() || solid.is_surface) => gap >= -lift,
        _ if solid.is_slope()
            || is_on_slope && solid.shape == ColliderShape::Tiles && !solid.spans(middle) =>
        {
            false
        }
        gap => gap >= -TOUCH && solid.bounds.shares(body, 0),
    };
    // Of two at one height, that which cannot be dropped through.
    let rank = |solid: &Solid| gap_to(solid) + if solid.is_one_way { TOUCH } else { 0.0 };
    solids
        .iter()
        .filter(supports)
        .min_by(|a, b| rank(a).total_cmp(&rank(b)))
        .map(|solid| (gap_to(solid), *solid))
}
