//! Dragging the selected events by an end, the body or a bezier handle.

use egui::{CursorIcon, Pos2, Vec2};

use super::gesture::{Grip, Hit};
use crate::chart::edit::Edit;
use crate::chart::editing::events::{Part, Shift, TimeLimits};
use crate::chart::editing::path::twin_in;
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Beat, Event, Lane, Property};
use crate::document::Action;
use crate::tr;

pub(crate) struct Drag {
    hit: Hit,
    /// If there are any, only these move, and not the selection.
    joints: Vec<Joint>,
    pressed_at: Pos2,
    pressed_beat: f64,
    /// The first movement decides between time and value, so that changing one never disturbs the
    /// other.
    is_in_time: bool,
    limits: TimeLimits,
    /// From the held event's start to its end, in points.
    size: Vec2,
    movement: Movement,
}

/// A held event and the one whose end touches it, as they were before the drag.
struct Joint {
    lane: Lane,
    held: Event,
    neighbour: Event,
}

/// What the drag so far does to each event.
#[derive(Clone, Copy, PartialEq)]
struct Movement {
    grip: Grip,
    /// The lane of the held event. Values change only there, as other lanes have other units.
    lane: Lane,
    shift: Shift,
    /// Where the held bezier handle is now, once it has moved.
    handle: Option<[f64; 2]>,
}

impl Movement {
    fn apply(self, lane: Lane, event: &mut Event) {
        if let (Grip::Handle(which), Some(handle)) = (self.grip, self.handle) {
            if event.details().bezier != 0 {
                event.change_details(|details| {
                    details.bezier_points[2 * which..][..2].copy_from_slice(&handle);
                });
            }
        } else {
            let value = if lane == self.lane {
                self.shift.value
            } else {
                0.0
            };
            let shift = Shift {
                value,
                ..self.shift
            };
            shift.apply(self.grip.part(), lane.property, event);
        }
    }

    fn moved(self, lane: Lane, event: &Event) -> Event {
        let mut event = event.clone();
        self.apply(lane, &mut event);
        event
    }

    /// The same movement, for the neighbour whose other end touches the held one.
    fn of_neighbour(self) -> Self {
        let part = match self.grip.part() {
            Part::Start => Part::End,
            Part::End => Part::Start,
            Part::Body => Part::Body,
        };
        Self {
            grip: Grip::Part(part),
            ..self
        }
    }
}

impl Drag {
    pub(crate) fn new(
        hit: Hit,
        [pressed_at, pointer]: [Pos2; 2],
        pressed_beat: f64,
        state: &ChartState,
    ) -> Self {
        let moved = pointer - pressed_at;
        Self {
            joints: Vec::new(),
            pressed_at,
            pressed_beat,
            is_in_time: moved.x.abs() >= moved.y.abs() || !hit.view.is_numeric(),
            limits: TimeLimits::of(&state.selected_events(), hit.grip.part(), state.grid.step()),
            size: hit.ends[1] - hit.ends[0],
            movement: Movement {
                grip: hit.grip,
                lane: hit.view.lane,
                shift: Shift::NONE,
                handle: None,
            },
            hit,
        }
    }

    /// Makes it a drag of the point where the held event meets its neighbour, if it does. In a path
    /// the point moves in both lanes.
    pub(crate) fn join(&mut self, state: &ChartState) {
        let Some(played) = state.lane_owner() else {
            return;
        };
        let part = self.hit.grip.part();
        let joint_in = |lane: Lane| {
            let list = played.line.events(lane);
            let held = if lane == self.hit.view.lane {
                &self.hit.event
            } else {
                twin_in(list, &self.hit.event)?
            };
            let touches = |other: &&Event| match part {
                Part::Start => {
                    other.end_time == held.start_time && other.start_time < held.start_time
                }
                Part::End => other.start_time == held.end_time && other.end_time > held.end_time,
                Part::Body => false,
            };
            Some(Joint {
                lane,
                held: held.clone(),
                neighbour: list.iter().find(touches)?.clone(),
            })
        };
        let lanes = state.lane_options.lanes_with(self.hit.view.lane);
        let joints: Vec<Joint> = lanes.into_iter().map_while(joint_in).collect();
        let limits = joints.iter().map(|joint| {
            let [earlier, later] = if part == Part::End {
                [&joint.held, &joint.neighbour]
            } else {
                [&joint.neighbour, &joint.held]
            };
            TimeLimits::between(earlier, later, state.grid.step())
        });
        self.limits = limits.reduce(TimeLimits::within).unwrap_or(self.limits);
        self.joints = joints;
    }

    /// `beat` is the one under the pointer. `is_free` lets time and value move together.
    pub(crate) fn move_to(
        &mut self,
        pointer: Pos2,
        beat: f64,
        is_free: bool,
        state: &mut ChartState,
    ) {
        let before = self.movement;
        let division = state.grid.division;
        if let Grip::Handle(which) = self.hit.grip {
            let points = self.hit.event.details().bezier_points;
            let moved = pointer - self.pressed_at;
            let along = |axis: usize| {
                let share = if self.size[axis].abs() < 1.0 {
                    0.0
                } else {
                    moved[axis] / self.size[axis]
                };
                ((points[2 * which + axis] + f64::from(share)) * 1000.0).round() / 1000.0
            };
            self.movement.handle = Some([along(0).clamp(0.0, 1.0), along(1).clamp(-100.0, 100.0)]);
        } else {
            self.movement.shift = Shift {
                time: if self.is_in_time || is_free {
                    self.time_shift(beat, division)
                } else {
                    Beat::ZERO
                },
                value: if !self.is_in_time || is_free {
                    self.value_shift(pointer.y)
                } else {
                    0.0
                },
            };
        }
        if self.movement != before {
            self.preview(state);
        }
    }

    fn preview(&self, state: &mut ChartState) {
        let movement = self.movement;
        let label = tr!("chart-step-drag-event");
        if movement.shift == Shift::NONE && movement.handle.is_none() {
            state.rewind_drag();
        } else if !self.joints.is_empty() {
            let moved = |joint: &Joint| {
                let events = vec![
                    movement.moved(joint.lane, &joint.held),
                    movement.of_neighbour().moved(joint.lane, &joint.neighbour),
                ];
                Edit::put_events(self.hit.line, joint.lane, events)
            };
            let edit = Edit::Batch(self.joints.iter().map(moved).collect());
            state.drag_events(label, edit);
        } else {
            let change = Change::events(move |lane, event| movement.apply(lane, event));
            state.change_selected(label, Action::Preview(change));
        }
    }

    /// The shift in time that brings the held end onto the grid.
    fn time_shift(&self, pointer_beat: f64, division: u32) -> Beat {
        let (held, _) = self.held_end(&self.hit.event);
        self.limits
            .clamp(Beat::nearest(held.to_f64() + pointer_beat - self.pressed_beat, division) - held)
    }

    /// The shift in value, rounded to a power of ten near what one point of the lane stands for.
    fn value_shift(&self, pointer_y: f32) -> f64 {
        let per_point = self.hit.view.value_per_point();
        let step = 10_f64.powf(per_point.log10().floor());
        let step = if self.hit.view.lane.property == Property::Alpha {
            step.max(1.0)
        } else {
            step
        };
        let points = (pointer_y - self.pressed_at.y) * self.hit.view.orientation.value_sign();
        (f64::from(points) * per_point / step).round() * step
    }

    fn held_end(&self, event: &Event) -> (Beat, f64) {
        match self.hit.grip.part() {
            Part::End => (event.end_time, event.end.number()),
            Part::Start | Part::Body => (event.start_time, event.start.number()),
        }
    }

    pub(crate) fn cursor(&self) -> CursorIcon {
        match self.hit.grip {
            Grip::Handle(_) => CursorIcon::Grabbing,
            Grip::Part(_) | Grip::Beside => self.hit.view.orientation.drag_cursor(self.is_in_time),
        }
    }

    /// Where the held point is now, in words.
    pub(crate) fn readout(&self) -> String {
        let (beat, value) =
            self.held_end(&self.movement.moved(self.movement.lane, &self.hit.event));
        match self.movement.handle {
            Some([x, y]) => format!("{x}, {y}"),
            None if self.hit.view.is_numeric() => {
                format!("{beat} · {}", (value * 1000.0).round() / 1000.0 + 0.0)
            }
            None => beat.to_string(),
        }
    }
}
