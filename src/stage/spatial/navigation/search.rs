//! The cheapest way across a navmesh: A* over its polygons, then pulled taut.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{Vec3, Vec3Swizzles};

use super::polygon::{Side, leftness, nearest_on};
use super::{Baked, Filter, PolygonId, SEARCH_REACH};

/// How far outside a polygon a point may be and still count as on it, in metres.
const TOLERANCE: f32 = 0.02;
/// The most corners that a path tries to replace with one straight line.
const LONGEST_SHORTCUT: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: Vec3,
    /// It is reached by a link, off the mesh.
    pub is_leap: bool,
}

type Spot = (PolygonId, Vec3);

#[derive(Clone, Copy)]
enum Passage {
    /// Its right end, then its left, for one who goes through.
    Edge([Vec3; 2]),
    Link([Vec3; 2]),
}

struct Visit {
    cost: f32,
    point: Vec3,
    from: Option<(PolygonId, Passage)>,
    is_done: bool,
}

/// The shortest line through the edges, without its start.
fn pull_taut(start: Vec3, edges: &[[Vec3; 2]], end: Vec3) -> Vec<Vec3> {
    let gate = |index: usize| edges.get(index).copied().unwrap_or([end; 2]);
    let is_same = |a: Vec3, b: Vec3| a.xz().distance_squared(b.xz()) < 1e-8;
    // The funnel's right and left side, each with the edge that it came from.
    let mut points = Vec::new();
    let mut apex = start;
    let mut sides = [(start, 0); 2];
    let mut index = 0;
    while index <= edges.len() {
        let is_on_gate = index < edges.len() && is_same(nearest_on(gate(index), apex.xz()), apex);
        for (side, inwards) in [(0, 1.0), (1, -1.0)].into_iter().filter(|_| !is_on_gate) {
            let point = gate(index)[side];
            let (other, other_index) = sides[1 - side];
            if leftness(apex, sides[side].0, point) * inwards < 0.0 {
                continue;
            }
            if is_same(apex, other) || leftness(apex, other, point) * inwards <= 0.0 {
                sides[side] = (point, index);
            } else {
                points.push(other);
                apex = other;
                sides = [(other, other_index); 2];
                index = other_index;
                break;
            }
        }
        index += 1;
    }
    points.push(end);
    points
}

impl Baked {
    fn spots_near(&self, point: Vec3, reach: Vec3, filter: &Filter) -> impl Iterator<Item = Spot> {
        let tiles = self
            .tiles_within([point - reach, point + reach].map(|corner| self.tile_at(corner.xz())));
        let all = tiles.flat_map(|(key, tile)| {
            tile.polygons
                .iter()
                .enumerate()
                .map(move |(index, polygon)| (PolygonId(key, index), polygon))
        });
        let allowed = all.filter(|(_, polygon)| filter[usize::from(polygon.area)].is_some());
        allowed
            .map(move |(id, polygon)| (id, polygon.nearest(point)))
            .filter(move |(_, at)| (*at - point).abs().cmple(reach).all())
    }

    fn locate(&self, point: Vec3, filter: &Filter) -> Option<Spot> {
        // Within a step's height, the floor straight below wins over a nearer one beside it.
        let distance = |(_, at): &Spot| {
            let rise = ((at.y - point.y).abs() - self.spec.agent_climb).max(0.0);
            at.xz().distance_squared(point.xz()) + rise * rise
        };
        let underfoot = self
            .spots_near(point, Vec3::new(1e-4, self.spec.agent_climb, 1e-4), filter)
            .next();
        underfoot.or_else(|| {
            self.spots_near(point, SEARCH_REACH, filter)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    }

    /// `None` if the mesh is not near.
    pub(crate) fn nearest(&self, point: Vec3, filter: &Filter) -> Option<Vec3> {
        self.locate(point, filter).map(|(_, at)| at)
    }

    fn passages(&self, id @ PolygonId(tile, _): PolygonId) -> Vec<(PolygonId, Passage)> {
        let polygon = self.polygon(id);
        let mut found = Vec::new();
        for (edge, side) in polygon.edges().zip(&polygon.sides) {
            match *side {
                Side::Wall => {}
                Side::Polygon(index) => found.push((PolygonId(tile, index), Passage::Edge(edge))),
                Side::Tile(x, z) => {
                    let key = (tile.0 + x, tile.1 + z);
                    for (index, other) in self
                        .tiles
                        .get(&key)
                        .into_iter()
                        .flat_map(|tile| tile.polygons.iter().enumerate())
                    {
                        for (facing, _) in other
                            .edges()
                            .zip(&other.sides)
                            .filter(|(_, side)| **side == Side::Tile(-x, -z))
                        {
                            let shared =
                                [facing[1], facing[0]].map(|end| nearest_on(edge, end.xz()));
                            let middle = shared[0].midpoint(shared[1]);
                            let is_level = (nearest_on(facing, middle.xz()).y - middle.y).abs()
                                <= self.step_height();
                            if is_level
                                && shared[0].xz().distance(shared[1].xz())
                                    > self.spec.cell_size / 2.0
                            {
                                found.push((PolygonId(key, index), Passage::Edge(shared)));
                            }
                        }
                    }
                }
            }
        }
        found
    }

    /// The highest that a path can lead over, given the rounding of heights.
    pub(crate) fn step_height(&self) -> f32 {
        self.spec.agent_climb + 2.0 * self.spec.cell_height
    }

    /// Returns the passages on the way and where it ends, which is as near as one can get.
    fn search(&self, start: Spot, goal: Spot, filter: &Filter) -> (Vec<Passage>, Vec3) {
        let (start_polygon, start_point) = start;
        let (goal_polygon, goal_point) = goal;
        let links: Vec<(Spot, Spot)> = self
            .links
            .iter()
            .filter_map(|&[from, to]| self.locate(from, filter).zip(self.locate(to, filter)))
            .collect();
        let cost_in = |id| filter[usize::from(self.polygon(id).area)];
        let least_cost = filter
            .iter()
            .flatten()
            .fold(f32::MAX, |least, area_cost| area_cost.min(least));
        let mut visits = HashMap::from([(
            start_polygon,
            Visit {
                cost: 0.0,
                point: start_point,
                from: None,
                is_done: false,
            },
        )]);
        // The bits of a positive float are in its order.
        let mut open = BinaryHeap::from([Reverse((0, start_polygon))]);
        let mut best = start;
        let mut best_distance = f32::MAX;
        while let Some(Reverse((_, id))) = open.pop() {
            let Some(visit) = visits.get_mut(&id).filter(|visit| !visit.is_done) else {
                continue;
            };
            let cost = visit.cost;
            let point = visit.point;
            let nearest = self.polygon(id).nearest(goal_point);
            visit.is_done = true;
            if id == goal_polygon {
                best = goal;
                break;
            } else if nearest.distance(goal_point) < best_distance {
                best = (id, nearest);
                best_distance = nearest.distance(goal_point);
            }
            let leaps = links
                .iter()
                .filter(|((polygon, _), _)| *polygon == id)
                .map(|&((_, from), (polygon, to))| (polygon, Passage::Link([from, to])));
            for (next, passage) in self.passages(id).into_iter().chain(leaps) {
                let (Some(here), Some(there)) = (cost_in(id), cost_in(next)) else {
                    continue;
                };
                let [left_at, entered_at] = match passage {
                    Passage::Link(ends) => ends,
                    Passage::Edge([right, left]) => {
                        // Where the straight line to the goal would cross it.
                        let [from_right, from_left] =
                            [right, left].map(|end| leftness(point, goal_point, end));
                        let crossing = (from_right < from_left)
                            .then(|| (from_right / (from_right - from_left)).clamp(0.0, 1.0));
                        [crossing.map_or_else(
                            || nearest_on([right, left], point.xz()),
                            |part| right.lerp(left, part),
                        ); 2]
                    }
                };
                let cost = cost + point.distance(left_at) * here + left_at.distance(entered_at);
                if visits
                    .get(&next)
                    .is_none_or(|known| !known.is_done && cost < known.cost)
                {
                    visits.insert(
                        next,
                        Visit {
                            cost,
                            point: entered_at,
                            from: Some((id, passage)),
                            is_done: false,
                        },
                    );
                    let rest = entered_at.distance(goal_point)
                        * if next == goal_polygon {
                            there
                        } else {
                            least_cost
                        };
                    open.push(Reverse(((cost + rest).to_bits(), next)));
                }
            }
        }
        let (last, end) = best;
        let back = std::iter::successors(visits[&last].from, |(id, _)| visits[id].from);
        let mut passages: Vec<Passage> = back.map(|(_, passage)| passage).collect();
        passages.reverse();
        (passages, end)
    }

    /// Of walking straight from one point to the other, if that can be done.
    fn cost_of_line(&self, from: Vec3, to: Vec3, filter: &Filter) -> Option<f32> {
        let steps = (from.xz().distance(to.xz()) / self.spec.cell_size)
            .ceil()
            .max(1.0);
        let reach = Vec3::new(TOLERANCE, self.step_height(), TOLERANCE);
        let mut height = from.y;
        let mut sum = 0.0;
        let cost_in = |id| filter[usize::from(self.polygon(id).area)].unwrap_or(f32::MAX);
        let mut last: Option<PolygonId> = None;
        for step in 0..steps as usize {
            let point = from.lerp(to, (step as f32 + 0.5) / steps).with_y(height);
            let still = last
                .map(|id| (id, self.polygon(id).nearest(point)))
                .filter(|(_, at)| at.xz() == point.xz());
            let cheapest = || {
                self.spots_near(point, reach, filter)
                    .min_by(|a, b| cost_in(a.0).total_cmp(&cost_in(b.0)))
            };
            let (id, at) = still.or_else(cheapest)?;
            last = Some(id);
            height = at.y;
            sum += cost_in(id);
        }
        ((height - to.y).abs() <= reach.y).then(|| sum / steps * from.xz().distance(to.xz()))
    }

    /// The search sees only one point of each edge, so its way can have corners that a straight
    /// line does better than.
    fn straighten(&self, start: Vec3, points: &[Vec3], filter: &Filter) -> Vec<Vec3> {
        let mut kept = Vec::new();
        let mut from = start;
        let mut rest = points;
        while !rest.is_empty() {
            let mut furthest = 0;
            let mut cost = self
                .cost_of_line(from, rest[0], filter)
                .filter(|_| rest.len() > 1);
            for index in 1..rest.len().min(LONGEST_SHORTCUT) {
                cost = cost.and_then(|cost| {
                    Some(cost + self.cost_of_line(rest[index - 1], rest[index], filter)?)
                });
                if cost.is_some_and(|cost| {
                    self.cost_of_line(from, rest[index], filter)
                        .is_some_and(|straight| straight <= cost * 1.001)
                }) {
                    furthest = index;
                }
            }
            from = rest[furthest];
            rest = &rest[furthest + 1..];
            kept.push(from);
        }
        kept
    }

    /// From the point of the mesh nearest to `from`. `None` if either end is not near the mesh.
    pub fn path(&self, from: Vec3, to: Vec3, filter: &Filter) -> Option<Vec<Corner>> {
        let start @ (_, start_point) = self.locate(from, filter)?;
        let (passages, end) = self.search(start, self.locate(to, filter)?, filter);
        let mut corners = vec![Corner {
            point: start_point,
            is_leap: false,
        }];
        let mut edges = Vec::new();
        let walk_to = |corners: &mut Vec<Corner>, edges: Vec<[Vec3; 2]>, end: Vec3| {
            let start = corners[corners.len() - 1].point;
            let points = self.straighten(start, &pull_taut(start, &edges, end), filter);
            corners.extend(points.into_iter().map(|point| Corner {
                point,
                is_leap: false,
            }));
        };
        for passage in passages {
            match passage {
                Passage::Edge(ends) => edges.push(ends),
                Passage::Link([from, point]) => {
                    walk_to(&mut corners, std::mem::take(&mut edges), from);
                    corners.push(Corner {
                        point,
                        is_leap: true,
                    });
                }
            }
        }
        walk_to(&mut corners, edges, end);
        corners.dedup_by(|later, earlier| later.point.distance(earlier.point) < 1e-4);
        Some(corners)
    }
}
