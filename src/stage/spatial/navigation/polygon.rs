//! A convex piece of a navmesh.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::stage::spatial::mesh::Triangle;

/// What lies beyond an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Wall,
    /// The index of a polygon in the same tile.
    Polygon(usize),
    /// The tile that lies this many further along x and z.
    Tile(i32, i32),
}

pub struct Polygon {
    /// Counter-clockwise from above.
    pub corners: Vec<Vec3>,
    /// What lies beyond the edge that begins at each corner.
    pub sides: Vec<Side>,
    /// Follows the ground more closely than the corners do.
    pub surface: Vec<Triangle>,
    pub area: u8,
}

/// Seen from above: positive if `point` lies to the left of the way from `from` to `to`.
pub(crate) fn leftness(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    (point - from).xz().perp_dot((to - from).xz())
}

/// Seen from above.
pub(crate) fn nearest_on([from, to]: [Vec3; 2], point: Vec2) -> Vec3 {
    let along = (to - from).xz();
    from.lerp(
        to,
        ((point - from.xz()).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0),
    )
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        (0..self.corners.len()).map(|index| {
            [
                self.corners[index],
                self.corners[(index + 1) % self.corners.len()],
            ]
        })
    }

    /// The point of it that is nearest from above.
    pub(crate) fn nearest(&self, point: Vec3) -> Vec3 {
        let on_edge = || {
            let distance = |candidate: &Vec3| candidate.xz().distance_squared(point.xz());
            self.edges()
                .map(|edge| nearest_on(edge, point.xz()))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let is_inside = self
            .edges()
            .all(|[from, to]| leftness(from, to, point) >= 0.0);
        let height = |&[a, b, c]: &Triangle| {
            let shares = Vec3::new(
                leftness(b, c, point),
                leftness(c, a, point),
                leftness(a, b, point),
            ) / leftness(a, b, c);
            shares
                .cmpge(Vec3::splat(-1e-4))
                .all()
                .then_some(a.y + shares.y * (b.y - a.y) + shares.z * (c.y - a.y))
        };
        let inner = is_inside
            .then(|| self.surface.iter().find_map(height))
            .flatten();
        inner
            .map(|height| point.with_y(height))
            .or_else(on_edge)
            .unwrap_or(point)
    }
}
