//! Catmull-Rom and Bezier curves, measured so that they can be walked at an even pace.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::Entity;

/// Of all splines together, as they live outside Lua's memory limit.
pub(crate) const MOST_SAMPLES: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Spline {
    pub is_3d: bool,
    pub is_bezier: bool,
    pub is_closed: bool,
    pub alpha: f32,
    /// Samples of the length in each segment.
    pub steps: usize,
    pub owner: Option<Entity>,
    pub points: Vec<Vec3>,
    /// The distance along the curve from its start to each sample.
    pub distances: Vec<f32>,
}

pub struct CurvePoint {
    pub point: Vec3,
    /// The way that the curve runs there: a unit vector, or zero if it has no length.
    pub tangent: Vec3,
}

impl Spline {
    pub(crate) fn segment_count(&self) -> usize {
        (self.points.len() - usize::from(!self.is_closed)) / if self.is_bezier { 3 } else { 1 }
    }

    pub fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or_default()
    }

    /// Beyond an open end, the neighbour is mirrored.
    fn control(&self, index: isize) -> Vec3 {
        let points = &self.points;
        let count = self.points.len() as isize;
        match index {
            _ if self.is_closed => points[index.rem_euclid(count) as usize],
            ..0 => 2.0 * points[0] - points[1],
            _ if index >= count => 2.0 * points[count as usize - 1] - points[count as usize - 2],
            _ => points[index as usize],
        }
    }

    fn bezier_of(&self, segment: isize) -> [Vec3; 4] {
        if self.is_bezier {
            return [0, 1, 2, 3].map(|offset| self.control(3 * segment + offset));
        }
        let [before, from, to, after] = [-1, 0, 1, 2].map(|offset| self.control(segment + offset));
        let knot = |a: Vec3, b: Vec3| a.distance(b).powf(self.alpha).max(1e-6);
        let span = knot(from, to);
        let handle = |outer: Vec3, end: Vec3, other: Vec3| {
            let reach = knot(outer, end);
            end + ((end - outer) / reach - (other - outer) / (reach + span) + (other - end) / span)
                * span
                / 3.0
        };
        [from, handle(before, from, to), handle(after, to, from), to]
    }

    fn confine(&self, value: f32, end: f32) -> f32 {
        if self.is_closed && end > 0.0 {
            value.rem_euclid(end)
        } else {
            value.max(0.0).min(end)
        }
    }

    /// The point at `t`, from 0 to the number of segments, and the way that the curve runs there.
    pub fn at(&self, t: f32) -> CurvePoint {
        let Some(last) = self.segment_count().checked_sub(1) else {
            return CurvePoint {
                point: self.points[0],
                tangent: Vec3::ZERO,
            };
        };
        let t = self.confine(t, last as f32 + 1.0);
        let segment = (t as usize).min(last);
        let [a, b, c, d] = self.bezier_of(segment as isize);
        let t = t - segment as f32;
        let early = a.lerp(b, t).lerp(b.lerp(c, t), t);
        let late = b.lerp(c, t).lerp(c.lerp(d, t), t);
        CurvePoint {
            point: early.lerp(late, t),
            tangent: (late - early)
                .try_normalize()
                .unwrap_or((c - b).normalize_or_zero()),
        }
    }

    pub(crate) fn at_distance(&self, distance: f32) -> CurvePoint {
        let distance = self.confine(distance, self.length());
        let sample = self
            .distances
            .partition_point(|reached| *reached <= distance)
            .saturating_sub(1);
        let span = self
            .distances
            .get(sample + 1)
            .map(|next| next - self.distances[sample]);
        let within = span.map_or(0.0, |span| (distance - self.distances[sample]) / span);
        self.at((sample as f32 + within) / self.steps as f32)
    }

    fn sample(&self, index: usize) -> Vec3 {
        self.at(index as f32 / self.steps as f32).point
    }

    /// How far along the curve it comes closest to `point`.
    pub(crate) fn nearest(&self, point: Vec3) -> f32 {
        let chords = self.distances.windows(2).enumerate().map(|(index, ends)| {
            let from = self.sample(index);
            let to = self.sample(index + 1);
            let along = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12))
                .clamp(0.0, 1.0);
            (
                from.lerp(to, along).distance_squared(point),
                ends[0] + (ends[1] - ends[0]) * along,
            )
        });
        chords
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0.0, |(_, distance)| distance)
    }
}

#[derive(Default)]
pub struct Splines {
    by_id: BTreeMap<i64, Spline>,
    /// Each owner with the id of a spline of its own.
    owned: BTreeSet<(Entity, i64)>,
    last_id: i64,
    sample_count: usize,
}

impl Splines {
    pub fn get(&self, id: i64) -> Option<&Spline> {
        self.by_id.get(&id)
    }

    /// Measures it and stores it, under a new id if none is given. `None` past the limit.
    pub fn put(&mut self, id: Option<i64>, mut spline: Spline) -> Option<i64> {
        let chords = spline.segment_count() * spline.steps;
        if self.sample_count + chords >= MOST_SAMPLES {
            return None;
        }
        let lengths = (0..chords).scan(0.0, |sum, index| {
            *sum += f64::from(spline.sample(index).distance(spline.sample(index + 1)));
            Some(*sum as f32)
        });
        spline.distances = [0.0].into_iter().chain(lengths).collect();
        self.last_id += i64::from(id.is_none());
        let id = id.unwrap_or(self.last_id);
        self.remove(id);
        self.sample_count += spline.distances.len();
        self.owned.extend(spline.owner.map(|owner| (owner, id)));
        self.by_id.insert(id, spline);
        Some(id)
    }

    pub fn remove(&mut self, id: i64) {
        let Some(spline) = self.by_id.remove(&id) else {
            return;
        };
        self.sample_count -= spline.distances.len();
        if let Some(owner) = spline.owner {
            self.owned.remove(&(owner, id));
        }
    }

    pub(crate) fn remove_owned_by(&mut self, owner: Entity) {
        let of_owner = self.owned.range((owner, i64::MIN)..=(owner, i64::MAX));
        for id in of_owner.map(|(_, id)| *id).collect::<Vec<_>>() {
            self.remove(id);
        }
    }
}
