//! Platformer and top-down bodies and path movers, one fixed step at a time.

use std::collections::BTreeSet;

use glam::{Vec2, vec2};

use super::collision::{Solid, Stance};
use super::{Entity, Live, World, settings};
use crate::stage::input::Phase;

const DROP_SECONDS: f32 = 0.25;

settings! {
    Platformer {
        run_speed: f32 = 110.0 => PIXEL_SPEED,
        ground_accel: f32 = 1200.0 => PIXEL_ACCELERATION,
        ground_decel: f32 = 1600.0 => PIXEL_ACCELERATION,
        air_accel: f32 = 800.0 => PIXEL_ACCELERATION,
        air_decel: f32 = 500.0 => PIXEL_ACCELERATION,
        gravity: f32 = 1000.0 => PIXEL_ACCELERATION,
        fall_gravity: f32 = 1600.0 => PIXEL_ACCELERATION,
        max_fall: f32 = 360.0 => PIXEL_SPEED,
        jump_speed: f32 = 300.0 => PIXEL_SPEED,
        jump_cut: f32 = 0.45,
        coyote_time: f32 = 0.09 => SECONDS,
        jump_buffer: f32 = 0.12 => SECONDS,
        air_jumps: u32 = 0,
        wall_slide_speed: f32 = 0.0 => PIXEL_SPEED,
        wall_jump: Vec2 = Vec2::ZERO => PIXEL_SPEED,
        wall_jump_lock: f32 = 0.15 => SECONDS,
        /// With this axis and these actions, it is steered without a script.
        move_axis: String = String::new() => AXIS_NAME,
        jump_action: String = String::new() => ACTION_NAME,
        /// While it is held, a jump drops through a plank.
        drop_action: String = String::new() => ACTION_NAME,
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Running {
    pub move_x: f32,
    pub wants_jump: bool,
    pub is_jump_held: bool,
    pub wants_drop: bool,
    pub velocity: Vec2,
    pub ground: Option<Solid>,
    /// -1 at the left, 1 at the right.
    pub wall: i32,
    pub faces_left: bool,
    pub has_jumped: bool,
    pub has_landed: bool,
    is_rising: bool,
    air_jumps: u32,
    /// These four count down, in seconds.
    coyote: f32,
    buffer: f32,
    dropping: f32,
    wall_lock: f32,
}

fn towards(from: f32, to: f32, most: f32) -> f32 {
    from + (to - from).min(most).max(-most)
}

impl Running {
    /// All that comes before the move.
    fn accelerate(&mut self, body: &Platformer, seconds: f32) {
        self.has_jumped = false;
        self.has_landed = false;
        for timer in [
            &mut self.coyote,
            &mut self.buffer,
            &mut self.dropping,
            &mut self.wall_lock,
        ] {
            *timer = (*timer - seconds).max(0.0);
        }
        if self.ground.is_some() {
            self.coyote = body.coyote_time;
            self.air_jumps = body.air_jumps;
        }
        let wants_drop = std::mem::take(&mut self.wants_drop);
        let drops = wants_drop && self.ground.take_if(|ground| ground.is_one_way).is_some();
        if drops {
            self.dropping = DROP_SECONDS;
            self.coyote = 0.0;
        }
        if std::mem::take(&mut self.wants_jump) || wants_drop && !drops {
            self.buffer = body.jump_buffer;
        }

        let steering = if self.wall_lock > 0.0 {
            0.0
        } else {
            self.move_x.clamp(-1.0, 1.0)
        };
        self.faces_left = if steering == 0.0 {
            self.faces_left
        } else {
            steering < 0.0
        };
        let speed = self.velocity.x;
        let target = steering * body.run_speed;
        let rate = match (
            speed * steering >= 0.0 && speed.abs() < target.abs(),
            self.ground.is_some(),
        ) {
            (true, true) => body.ground_accel,
            (true, false) => body.air_accel,
            (false, true) => body.ground_decel,
            (false, false) => body.air_decel,
        };
        self.velocity.x = towards(speed, target, rate * seconds);

        if self.buffer > 0.0 && self.take_off(body) {
            self.has_jumped = true;
            self.is_rising = true;
            self.buffer = 0.0;
            self.coyote = 0.0;
            self.ground = None;
        }
        if self.is_rising && self.velocity.y < 0.0 && !self.is_jump_held {
            self.velocity.y *= body.jump_cut;
            self.is_rising = false;
        }
        self.is_rising &= self.velocity.y < 0.0;
        let gravity = if self.velocity.y > 0.0 {
            body.fall_gravity
        } else {
            body.gravity
        };
        let slides = body.wall_slide_speed > 0.0
            && self.ground.is_none()
            && steering * self.wall as f32 > 0.0;
        let limit = if slides {
            body.wall_slide_speed.min(body.max_fall)
        } else {
            body.max_fall
        };
        self.velocity.y = (self.velocity.y + gravity * seconds).min(limit);
    }

    fn take_off(&mut self, body: &Platformer) -> bool {
        if self.ground.is_some() || self.coyote > 0.0 {
            self.velocity.y = -body.jump_speed;
        } else if self.wall != 0 && body.wall_jump != Vec2::ZERO {
            self.velocity = vec2(-self.wall as f32, -1.0) * body.wall_jump;
            self.faces_left = self.wall > 0;
            self.wall_lock = body.wall_jump_lock;
        } else if self.air_jumps > 0 {
            self.velocity.y = -body.jump_speed;
            self.air_jumps -= 1;
        } else {
            return false;
        }
        true
    }
}

settings! {
    TopDown {
        speed: f32 = 90.0 => PIXEL_SPEED,
        accel: f32 = 900.0 => PIXEL_ACCELERATION,
        decel: f32 = 1300.0 => PIXEL_ACCELERATION,
        dash_speed: f32 = 0.0 => PIXEL_SPEED,
        dash_time: f32 = 0.14 => SECONDS,
        dash_cooldown: f32 = 0.35 => SECONDS,
        /// With these axes and this action, it is steered without a script.
        x_axis: String = String::new() => AXIS_NAME,
        y_axis: String = String::new() => AXIS_NAME,
        dash_action: String = String::new() => ACTION_NAME,
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Roaming {
    pub steering: Vec2,
    pub wants_dash: bool,
    pub velocity: Vec2,
    facing: Option<Vec2>,
    pub is_moving: bool,
    /// These two count down, in seconds.
    pub dash: f32,
    cooldown: f32,
}

impl Roaming {
    pub fn facing(&self) -> Vec2 {
        self.facing.unwrap_or(Vec2::Y)
    }

    fn accelerate(&mut self, body: &TopDown, seconds: f32) {
        let steering = self.steering.clamp_length_max(1.0);
        let is_steered = steering.length() > 0.01;
        self.facing = is_steered.then(|| steering.normalize()).or(self.facing);
        self.cooldown -= seconds;
        if std::mem::take(&mut self.wants_dash)
            && body.dash_speed > 0.0
            && self.cooldown <= 0.0
            && self.dash <= 0.0
        {
            self.velocity = self.facing() * body.dash_speed;
            self.dash = body.dash_time;
            self.cooldown = body.dash_cooldown;
        }
        if self.dash > 0.0 {
            self.dash -= seconds;
            self.velocity *= if self.dash > 0.0 {
                1.0
            } else {
                body.speed / body.dash_speed
            };
        } else {
            let rate = if is_steered { body.accel } else { body.decel };
            self.velocity = self
                .velocity
                .move_towards(steering * body.speed, rate * seconds);
        }
    }
}

settings! {
    PathMover {
        /// In the world.
        points: Vec<Vec2> = Vec::new() => list(&POSITION, "[0, 0]"),
        speed: f32 = 40.0 => PIXEL_SPEED,
        /// Seconds at each point.
        wait: f32 = 0.0 => SECONDS,
        /// Round and round, rather than back and forth.
        r#loop: bool = false,
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Patrolling {
    points_reached: usize,
    waiting: f32,
}

impl Patrolling {
    /// Where it is after this step.
    fn advance(&mut self, path: &PathMover, from: Vec2, seconds: f32) -> Option<Vec2> {
        let last = path.points.len().checked_sub(1)?;
        let step = self.points_reached
            % if path.r#loop {
                last + 1
            } else {
                (2 * last).max(1)
            };
        let goal = path.points[if step <= last { step } else { 2 * last - step }];
        self.waiting -= seconds;
        let next = (self.waiting <= 0.0).then(|| from.move_towards(goal, path.speed * seconds))?;
        if next == goal {
            self.points_reached += 1;
            self.waiting = path.wait;
        }
        Some(next)
    }
}

impl World {
    /// Action maps write the bodies' input before any script can.
    pub(crate) fn steer_bodies(&mut self) {
        let is = |action: &str, phase| self.input.is_any(self.input.action(action), phase);
        for Live { spec, state } in self
            .platformers
            .values_mut()
            .filter(|body| !body.spec.move_axis.is_empty())
        {
            state.move_x = self.input.axis(&spec.move_axis);
            if is(&spec.jump_action, Phase::Pressed) {
                let drops = is(&spec.drop_action, Phase::Held);
                state.wants_drop |= drops;
                state.wants_jump |= !drops;
            }
            state.is_jump_held =
                is(&spec.jump_action, Phase::Pressed) || is(&spec.jump_action, Phase::Held);
        }
        for Live { spec, state } in self
            .topdowns
            .values_mut()
            .filter(|body| !body.spec.x_axis.is_empty())
        {
            state.steering = vec2(self.input.axis(&spec.x_axis), self.input.axis(&spec.y_axis));
            state.wants_dash |= is(&spec.dash_action, Phase::Pressed);
        }
    }

    pub(crate) fn step_bodies(&mut self, seconds: f32) {
        let mut movers = std::mem::take(&mut self.movers);
        let mut platformers = std::mem::take(&mut self.platformers);
        let standing = platformers
            .iter()
            .filter_map(|(&rider, body)| Some((body.state.ground?.entity, rider)));
        let riders: BTreeSet<(Entity, Entity)> = standing
            .filter(|(ground, _)| movers.contains_key(ground))
            .collect();
        for (&entity, Live { spec, state }) in &mut movers {
            let Some(transform) = self.entities.transform_mut(entity) else {
                continue;
            };
            let Some(next) = state.advance(spec, transform.position, seconds) else {
                continue;
            };
            let delta = next - std::mem::replace(&mut transform.position, next);
            for &(_, rider) in riders.range((entity, Entity(i64::MIN))..=(entity, Entity(i64::MAX)))
            {
                self.move_body(rider, delta, Stance::default());
            }
        }
        for (&entity, body) in platformers.iter_mut() {
            self.step_platformer(entity, body, seconds);
        }
        let mut topdowns = std::mem::take(&mut self.topdowns);
        for (&entity, Live { spec, state }) in &mut topdowns {
            state.accelerate(spec, seconds);
            let sweep = self
                .move_body(entity, state.velocity * seconds, Stance::default())
                .unwrap_or_default();
            let is_blocked = glam::BVec2::new(sweep.other_x.is_some(), sweep.other_y.is_some());
            state.velocity = Vec2::select(is_blocked, Vec2::ZERO, state.velocity);
            state.is_moving = sweep.moved.length() > 0.001;
        }
        self.movers = movers;
        self.platformers = platformers;
        self.topdowns = topdowns;
    }

    fn step_platformer(
        &mut self,
        entity: Entity,
        body: &mut Live<Platformer, Running>,
        seconds: f32,
    ) {
        let Live { spec, state } = body;
        let was_grounded = state.ground.is_some();
        state.accelerate(spec, seconds);
        let delta = state.velocity * seconds;
        let snap = if state.ground.is_some() && delta.y >= 0.0 {
            delta.x.abs() + 2.0
        } else {
            0.0
        };
        let Some(sweep) = self.move_body(
            entity,
            delta,
            Stance {
                snap,
                drops_through: state.dropping > 0.0,
            },
        ) else {
            return;
        };
        state.velocity.x = if sweep.other_x.is_some() {
            0.0
        } else {
            state.velocity.x
        };
        state.velocity.y = if sweep.other_y.is_some() || sweep.ground.is_some() {
            0.0
        } else {
            state.velocity.y
        };
        state.ground = sweep.ground;
        state.has_landed = sweep.ground.is_some() && !was_grounded;
        let is_walled = |side: &i32| {
            self.sweep(entity, Vec2::X * *side as f32, Stance::default())
                .is_some_and(|probe| probe.other_x.is_some())
        };
        state.wall = [1, -1]
            .into_iter()
            .filter(|_| sweep.ground.is_none())
            .find(is_walled)
            .unwrap_or(0);
    }
}
