//! Timers and tweens.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use glam::Vec2;

use super::scripts::Handler;
use super::{Entity, Runtime};
use crate::easing::Easing;
use crate::tr;

const MOST_TIMERS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Moved {
    Position,
    Scale,
    Rotation,
}

pub(super) enum Task {
    Timer {
        /// Below 0 it goes on for ever.
        calls_left: i64,
        handler: Option<Rc<Handler>>,
    },
    Value {
        ends: [f32; 2],
        easing: Easing,
        handler: Option<Rc<Handler>>,
    },
    /// `from` is read at the first tick. A number is held in both parts.
    Entity {
        entity: Entity,
        what: Moved,
        from: Option<Vec2>,
        to: Vec2,
        easing: Easing,
    },
}

struct Timer {
    task: Task,
    seconds: f64,
    elapsed: f64,
}

#[derive(Default)]
pub(super) struct Timers {
    by_id: BTreeMap<i64, Timer>,
    of_entities: HashMap<(Entity, Moved), i64>,
    last_id: i64,
}

impl Timers {
    pub fn cancel(&mut self, id: i64, is_timer: bool) {
        if self
            .by_id
            .get(&id)
            .is_some_and(|entry| matches!(entry.task, Task::Timer { .. }) == is_timer)
        {
            self.remove(id);
        }
    }

    fn remove(&mut self, id: i64) {
        if let Some(Task::Entity { entity, what, .. }) =
            self.by_id.remove(&id).map(|entry| entry.task)
        {
            self.of_entities.remove(&(entity, what));
        }
    }

    pub fn clear(&mut self) {
        *self = Self {
            last_id: self.last_id,
            ..Self::default()
        };
    }
}

impl Runtime {
    pub(crate) fn schedule(&self, seconds: f32, task: Task) -> Result<i64, String> {
        let timers = &mut *self.timers.borrow_mut();
        if timers.by_id.len() >= MOST_TIMERS {
            return Err(tr!(
                "script-limit",
                what = "njin.after",
                limit = MOST_TIMERS
            ));
        }
        timers.last_id += 1;
        if let Task::Entity { entity, what, .. } = task
            && let Some(replaced) = timers.of_entities.insert((entity, what), timers.last_id)
        {
            timers.by_id.remove(&replaced);
        }
        timers.by_id.insert(
            timers.last_id,
            Timer {
                task,
                seconds: seconds.into(),
                elapsed: 0.0,
            },
        );
        Ok(timers.last_id)
    }

    /// Timers, then tweens. Those that are made meanwhile wait for the next frame.
    pub(crate) fn tick_timers(&self, seconds: f32) {
        let (mut due, mut tweens) = (Vec::new(), Vec::new());
        for (id, timer) in &mut self.timers.borrow_mut().by_id {
            timer.elapsed += f64::from(seconds);
            match timer.task {
                Task::Timer { .. } if timer.elapsed >= timer.seconds => due.push(*id),
                Task::Timer { .. } => {}
                Task::Value { .. } | Task::Entity { .. } => tweens.push(*id),
            }
        }
        for id in due.into_iter().chain(tweens) {
            match self.tick(id) {
                Some((handler, Some(value))) => drop(self.run_handler::<()>(&handler, value)),
                Some((handler, None)) => drop(self.run_handler::<()>(&handler, ())),
                None => {}
            }
        }
    }

    /// For a tween, or a timer that is due. Gives what is to be called, if anything, and with what.
    fn tick(&self, id: i64) -> Option<(Rc<Handler>, Option<f32>)> {
        let timers = &mut *self.timers.borrow_mut();
        let timer = timers.by_id.get_mut(&id)?;
        let mut is_over = timer.elapsed >= timer.seconds;
        let along = |easing: Easing| easing.at(timer.elapsed / timer.seconds) as f32;
        let call = match &mut timer.task {
            Task::Timer {
                calls_left,
                handler,
            } => {
                *calls_left = calls_left.saturating_sub(1);
                timer.elapsed -= timer.seconds;
                is_over = *calls_left == 0;
                handler.clone().map(|handler| (handler, None))
            }
            Task::Value {
                ends: [from, to],
                easing,
                handler,
            } => {
                let value = if is_over {
                    *to
                } else {
                    *from + (*to - *from) * along(*easing)
                };
                handler.clone().map(|handler| (handler, Some(value)))
            }
            Task::Entity {
                entity,
                what,
                from,
                to,
                easing,
            } => {
                let mut between = |now: Vec2| {
                    if is_over {
                        *to
                    } else {
                        from.get_or_insert(now).lerp(*to, along(*easing))
                    }
                };
                match (
                    self.world.borrow_mut().entities.transform_mut(*entity),
                    what,
                ) {
                    (Some(transform), Moved::Position) => {
                        transform.position = between(transform.position);
                    }
                    (Some(transform), Moved::Scale) => {
                        transform.scale = between(Vec2::splat(transform.scale)).x;
                    }
                    (Some(transform), Moved::Rotation) => {
                        transform.rotation = between(Vec2::splat(transform.rotation)).x;
                    }
                    (None, _) => is_over = true,
                }
                None
            }
        };
        if is_over {
            timers.remove(id);
        }
        call
    }
}
