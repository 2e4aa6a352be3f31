//! Agents, who follow paths and keep out of each other's way.

use std::collections::VecDeque;

use glam::{Vec3, Vec3Swizzles};

use super::{Baked, Corner, PLAIN_FILTER, along_link};
use crate::stage::world::settings;

/// The most agents on one navmesh.
pub const MOST_AGENTS: usize = 128;
/// Others push an agent off its path, so it plans again this often.
const PLAN_SECONDS: f32 = 0.75;
/// In seconds, of how far ahead a collision is seen coming.
const FORESIGHT: f32 = 1.2;

settings! {
    Agent {
        /// The entity that has it. With none, the first.
        navmesh: String = String::new() => NAVMESH_NAME,
        radius: f32 = 0.4 => METRES,
        height: f32 = 1.8 => METRES,
        max_speed: f32 = 3.5 => METRE_SPEED,
        max_accel: f32 = 10.0 => METRE_ACCELERATION,
        separation: f32 = 2.0 => FINE_NUMBER,
        avoid: bool = true,
        /// If this is 0, the agent's radius is used.
        arrive_distance: f32 = 0.0 => METRES,
        filter: u8 = 0,
    }
}

#[derive(Clone, Copy)]
pub struct Neighbour {
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

#[derive(Clone, Default)]
pub struct Walking {
    pub position: Vec3,
    pub velocity: Vec3,
    target: Option<Vec3>,
    /// Those still ahead.
    pub corners: VecDeque<Corner>,
    /// Where it left the mesh by a link, and how much of that it has crossed.
    leap: Option<(Vec3, f32)>,
    /// The version of the mesh and the filter that they were planned for, and the seconds since.
    planned: Option<(u64, u8, f32)>,
}

impl Walking {
    /// It keeps its target.
    pub fn place(&mut self, position: Vec3) {
        *self = Self {
            position,
            target: self.target,
            ..Self::default()
        };
    }

    pub(crate) fn set_target(&mut self, target: Option<Vec3>) {
        self.planned = self.planned.filter(|_| self.target == target);
        self.target = target;
        if target.is_none() && !self.is_leaping() {
            self.corners.clear();
        }
    }

    pub fn has_arrived(&self, spec: &Agent) -> bool {
        let reach = if spec.arrive_distance > 0.0 {
            spec.arrive_distance
        } else {
            spec.radius
        };
        let is_near = |away: Vec3| away.xz().length() <= reach && away.y.abs() <= spec.height;
        self.target
            .is_some_and(|target| is_near(target - self.position))
    }

    pub(crate) fn is_leaping(&self) -> bool {
        self.corners.front().is_some_and(|corner| corner.is_leap)
    }

    fn plan(&mut self, spec: &Agent, mesh: &Baked, seconds: f32) {
        let is_good = |&(version, filter, age): &(u64, u8, f32)| {
            (version, filter) == (mesh.version, spec.filter) && age < PLAN_SECONDS
        };
        let kept = self.planned.filter(is_good).map(|(.., age)| age + seconds);
        if kept.is_none() {
            let path = self.target.and_then(|target| {
                mesh.path(self.position, target, mesh.filter(spec.filter.into()))
            });
            self.corners = path.into_iter().flatten().collect();
        }
        self.planned = Some((mesh.version, spec.filter, kept.unwrap_or(0.0)));
    }

    fn towards_goal(&mut self, spec: &Agent, seconds: f32) -> Vec3 {
        let speed = spec.max_speed.max(0.0);
        let position = self.position;
        let passed = (spec.radius * 0.5)
            .max(self.velocity.length() * seconds)
            .max(0.05);
        while self.corners.len() > 1
            && !self.is_leaping()
            && self.corners[0].point.xz().distance(position.xz()) < passed
        {
            self.corners.pop_front();
        }
        let Some(ahead) = self
            .corners
            .front()
            .map(|corner| (corner.point - position).with_y(0.0))
        else {
            return Vec3::ZERO;
        };
        let rest = self
            .corners
            .iter()
            .zip(self.corners.iter().skip(1))
            .map(|(from, to)| from.point.distance(to.point));
        let left = ahead.length() + rest.sum::<f32>();
        // No faster than it can still brake from, nor than gets it there in this step.
        let speed = speed
            .min((1.6 * spec.max_accel.max(0.0) * left).sqrt())
            .min(left / seconds.max(0.1));
        if left < 0.01 {
            Vec3::ZERO
        } else {
            ahead.normalize_or_zero() * speed
        }
    }

    fn away_from(&self, spec: &Agent, wanted: Vec3, other: &Neighbour) -> Vec3 {
        let apart = (self.position - other.position).with_y(0.0);
        let room = spec.radius + other.radius;
        let aside = wanted.cross(Vec3::Y).normalize_or(Vec3::X);
        let closing = (wanted - other.velocity).with_y(0.0);
        let crowding = (1.0 - apart.length() / (1.5 * room).max(1e-3)).max(0.0);
        let mut push = apart.normalize_or(aside) * crowding * crowding * spec.separation * 2.0;
        let until = -apart.dot(closing) / closing.length_squared().max(1e-6);
        let miss = apart + closing * until;
        if spec.avoid && (0.0..FORESIGHT).contains(&until) && miss.length() < room * 1.2 {
            // Head on, each keeps to its right.
            let way = if miss.length() > 0.05 * room {
                miss.normalize_or(aside)
            } else {
                aside
            };
            push += way
                * wanted.length()
                * (1.0 - until / FORESIGHT)
                * (1.0 - miss.length() / (room * 1.2))
                * 1.5;
        }
        push
    }

    pub fn step(&mut self, spec: &Agent, mesh: &Baked, others: &[Neighbour], seconds: f32) {
        if let Some(landing) = self
            .corners
            .front()
            .filter(|corner| corner.is_leap)
            .map(|corner| corner.point)
        {
            let (from, part) = self.leap.unwrap_or((self.position, 0.0));
            let part = (part
                + spec.max_speed.max(0.0) * seconds / from.distance(landing).max(1e-3))
            .min(1.0);
            self.velocity = (landing - from).normalize_or_zero() * spec.max_speed.max(0.0);
            self.position = along_link([from, landing], part);
            self.leap = (part < 1.0).then_some((from, part));
            self.corners.pop_front_if(|_| self.leap.is_none());
            return;
        }
        self.plan(spec, mesh, seconds);
        let wanted = self.towards_goal(spec, seconds);
        let level: Vec<_> = others
            .iter()
            .filter(|other| (other.position.y - self.position.y).abs() < spec.height)
            .collect();
        let steered = level
            .iter()
            .map(|other| self.away_from(spec, wanted, other))
            .sum::<Vec3>()
            + wanted;
        let steered = steered.clamp_length_max(spec.max_speed.max(0.0));
        self.velocity = self
            .velocity
            .with_y(0.0)
            .move_towards(steered, spec.max_accel.max(0.0) * seconds);

        let mut next = self.position + self.velocity * seconds;
        for other in level {
            let apart = (next - other.position).with_y(0.0);
            next += apart.normalize_or_zero()
                * (spec.radius + other.radius - apart.length()).max(0.0)
                * 0.5;
        }
        // One who stands where it may not go walks out, rather than jumps.
        let is_allowed =
            |at: &Vec3| at.xz().distance(next.xz()) <= next.distance(self.position) + 1e-3;
        let allowed = mesh
            .nearest(next, mesh.filter(spec.filter.into()))
            .filter(is_allowed);
        self.position = allowed
            .or_else(|| mesh.nearest(next, &PLAIN_FILTER))
            .unwrap_or(self.position);
    }
}
