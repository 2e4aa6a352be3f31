//! Moving events, or one end of each, in time and value.

use super::{EventSubset, number_for};
use crate::chart::model::{Beat, Event, Property, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Start,
    End,
    Body,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shift {
    pub time: Beat,
    pub value: f64,
}

impl Shift {
    pub const NONE: Self = Self {
        time: Beat::ZERO,
        value: 0.0,
    };

    pub fn apply(self, part: Part, property: Property, event: &mut Event) {
        let ends = [
            (Part::Start, &mut event.start_time, &mut event.start),
            (Part::End, &mut event.end_time, &mut event.end),
        ];
        for (_, time, value) in ends
            .into_iter()
            .filter(|(end, ..)| [*end, Part::Body].contains(&part))
        {
            // Adding nothing would still respell a fraction that was not reduced.
            if self.time != Beat::ZERO {
                *time = *time + self.time;
            }
            if let Value::Number(number) = *value
                && self.value != 0.0
            {
                *value = number_for(
                    property,
                    (((number + self.value) * 1e6).round() / 1e6).clamp(-1e15, 1e15),
                );
            }
        }
    }
}

/// How far time may shift either way: not over a neighbour, past the other end or before beat 0.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    least: Beat,
    greatest: Beat,
}

impl TimeLimits {
    /// An event is not made shorter than `shortest`.
    pub fn of(lists: &[EventSubset], part: Part, shortest: Beat) -> Self {
        let mut least = Beat::whole(i32::MIN);
        let mut greatest = Beat::whole(i32::MAX);
        for (list, run) in lists
            .iter()
            .flat_map(|list| list.runs().map(move |run| (list, run)))
        {
            // The bodies of a run move together, so only its outer ends can meet anything.
            for moved in run.chunks(if part == Part::Body { run.len() } else { 1 }) {
                let first = moved[0];
                let last = moved[moved.len() - 1];
                let start = list.event(first).start_time;
                let end = list.event(last).end_time;
                let slack = end - start - shortest;
                let free_from = list
                    .neighbour(first, -1)
                    .map_or(Beat::ZERO, |previous| previous.end_time);
                let room_after = list
                    .neighbour(last, 1)
                    .map_or(greatest, |next| next.start_time - end);
                least = least.max(if part == Part::End {
                    Beat::ZERO - slack
                } else {
                    free_from - start
                });
                greatest = greatest.min(if part == Part::Start {
                    slack
                } else {
                    room_after
                });
            }
        }
        Self {
            least: least.min(Beat::ZERO),
            greatest: greatest.max(Beat::ZERO),
        }
    }

    /// For the point at which `earlier` ends and `later` starts, when both move.
    pub fn between(earlier: &Event, later: &Event, shortest: Beat) -> Self {
        let slack = |event: &Event| (event.end_time - event.start_time - shortest).max(Beat::ZERO);
        Self {
            least: Beat::ZERO - slack(earlier),
            greatest: slack(later),
        }
    }

    /// As far as both allow.
    pub fn within(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            greatest: self.greatest.min(other.greatest),
        }
    }

    pub fn clamp(self, shift: Beat) -> Beat {
        shift.clamp(self.least, self.greatest)
    }
}
