//! Dragging the selected events by an end, the body or a bezier handle.

use egui::{CursorIcon, Pos2, Vec2};

use super::gesture::{Grip, Hit};
use crate::chart::edit::Edit;
use crate::chart::editing::events::{EventSubset, Part, Shift, TimeLimits};
use crate::chart::model::{Beat, Event, Lane, Property};
use crate::document::ObjectId;

/// How many events of a list follow the pointer. The rest, farther from it, catch up on release.
const MOST_PREVIEWED: usize = 256;

pub struct Drag {
    hit: Hit,
    /// The selected events as they were, by start, which every step is worked out from.
    lists: Vec<(ObjectId, Lane, Vec<Event>)>,
    /// The event whose end touches the held one and moves with it.
    joined: Option<ObjectId>,
    pressed_at: Pos2,
    pressed_beat: f64,
    /// The first movement decides between time and value, so that changing one never disturbs the
    /// other.
    is_in_time: bool,
    limits: TimeLimits,
    /// From the held event's start to its end, in points.
    size: Vec2,
    shift: Shift,
    /// Where the held bezier handle is now, once it has moved.
    handle: Option<[f64; 2]>,
}

impl Drag {
    pub fn new(
        hit: Hit,
        lists: &[EventSubset],
        [pressed_at, pointer]: [Pos2; 2],
        pressed_beat: f64,
        division: u32,
    ) -> Self {
        let moved = pointer - pressed_at;
        Self {
            lists: lists
                .iter()
                .map(|list| (list.line, list.lane, list.events().cloned().collect()))
                .collect(),
            joined: None,
            pressed_at,
            pressed_beat,
            is_in_time: moved.x.abs() >= moved.y.abs() || !hit.view.is_numeric(),
            limits: TimeLimits::of(lists, hit.grip.part(), Beat::ratio(1, division.into())),
            size: hit.ends[1] - hit.ends[0],
            shift: Shift::NONE,
            handle: None,
            hit,
        }
    }

    /// Makes it a drag of the point where the held event meets its neighbour in `list`, if it does.
    pub fn join(&mut self, list: &[Event], division: u32) {
        let (held, shortest) = (&self.hit.event, Beat::ratio(1, division.into()));
        let touches = |other: &&Event| match self.hit.grip.part() {
            Part::Start => other.end_time == held.start_time && other.start_time < held.start_time,
            Part::End => other.start_time == held.end_time && other.end_time > held.end_time,
            Part::Body => false,
        };
        let Some(other) = list.iter().find(touches) else {
            return;
        };
        let [earlier, later] = if self.hit.grip.part() == Part::End {
            [held, other]
        } else {
            [other, held]
        };
        self.lists = vec![(
            self.hit.line,
            self.hit.view.lane,
            vec![earlier.clone(), later.clone()],
        )];
        (self.limits, self.joined) = (
            TimeLimits::between(earlier, later, shortest),
            Some(other.origin.id),
        );
    }

    /// Whether that changed anything. `is_free` lets time and value move together.
    pub fn move_to(&mut self, pointer: Pos2, beat: f64, division: u32, is_free: bool) -> bool {
        let before = (self.shift, self.handle);
        if let Grip::Handle(which) = self.hit.grip {
            let (points, moved) = (
                self.hit.event.details().bezier_points,
                pointer - self.pressed_at,
            );
            let along = |axis: usize| {
                let share = if self.size[axis].abs() < 1.0 {
                    0.0
                } else {
                    moved[axis] / self.size[axis]
                };
                ((points[2 * which + axis] + f64::from(share)) * 1000.0).round() / 1000.0
            };
            self.handle = Some([along(0).clamp(0.0, 1.0), along(1).clamp(-100.0, 100.0)]);
        } else {
            self.shift = Shift {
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
        before != (self.shift, self.handle)
    }

    /// That which brings the held end onto the grid.
    fn time_shift(&self, pointer_beat: f64, division: u32) -> Beat {
        let held = self.held_end(&self.hit.event).0;
        self.limits
            .clamp(Beat::nearest(held.to_f64() + pointer_beat - self.pressed_beat, division) - held)
    }

    /// In round steps of about a point's worth.
    fn value_shift(&self, pointer_y: f32) -> f64 {
        let per_point = self.hit.view.value_per_point();
        let step = 10_f64.powf(per_point.log10().floor());
        let step = if self.hit.view.lane.property == Property::Alpha {
            step.max(1.0)
        } else {
            step
        };
        (f64::from(self.pressed_at.y - pointer_y) * per_point / step).round() * step
    }

    fn held_end(&self, event: &Event) -> (Beat, f64) {
        match self.hit.grip.part() {
            Part::End => (event.end_time, event.end.number()),
            _ => (event.start_time, event.start.number()),
        }
    }

    fn dragged(&self, lane: Lane, event: &Event) -> Event {
        let mut event = event.clone();
        if let (Grip::Handle(which), Some(handle)) = (self.hit.grip, self.handle) {
            if event.details().bezier != 0 {
                event.change_details(|details| {
                    details.bezier_points[2 * which..][..2].copy_from_slice(&handle)
                });
            }
        } else {
            // Other lanes have other units.
            let value = if lane == self.hit.view.lane {
                self.shift.value
            } else {
                0.0
            };
            let part = match self.hit.grip.part() {
                part if self.joined != Some(event.origin.id) => part,
                Part::End => Part::Start,
                _ => Part::End,
            };
            Shift {
                value,
                ..self.shift
            }
            .apply(part, lane.property, &mut event);
        }
        event
    }

    pub fn is_partly_previewed(&self) -> bool {
        self.lists
            .iter()
            .any(|(.., events)| events.len() > MOST_PREVIEWED)
    }

    /// `None` while everything is where it began.
    pub fn edit(&self, is_final: bool) -> Option<Edit> {
        let most = if is_final { usize::MAX } else { MOST_PREVIEWED };
        let edit = |(line, lane, events): &(ObjectId, Lane, Vec<Event>)| {
            let held = events.partition_point(|event| event.start_time < self.hit.event.start_time);
            let first = held
                .saturating_sub(most / 2)
                .min(events.len().saturating_sub(most));
            let near = events.iter().skip(first).take(most);
            Edit::put_events(
                *line,
                *lane,
                near.map(|event| self.dragged(*lane, event)).collect(),
            )
        };
        (self.shift != Shift::NONE || self.handle.is_some())
            .then(|| Edit::Batch(self.lists.iter().map(edit).collect()))
    }

    pub fn cursor(&self) -> CursorIcon {
        match self.hit.grip {
            Grip::Handle(_) => CursorIcon::Grabbing,
            _ if self.is_in_time => CursorIcon::ResizeHorizontal,
            _ => CursorIcon::ResizeVertical,
        }
    }

    /// Where the held point is now, in words.
    pub fn readout(&self) -> String {
        let (beat, value) = self.held_end(&self.dragged(self.hit.view.lane, &self.hit.event));
        match self.handle {
            Some([x, y]) => format!("{x}, {y}"),
            None if self.hit.view.is_numeric() => {
                format!("{beat} · {}", (value * 1000.0).round() / 1000.0)
            }
            None => beat.to_string(),
        }
    }
}
