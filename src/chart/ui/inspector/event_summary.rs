//! What the selected events have in common.

use super::path::Twins;
use crate::chart::editing::path::{span_of, twin_lane};
use crate::chart::model::{Event, Lane, Property, Value};
use crate::document::ObjectId;

/// Which fields differ between the events.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mixed {
    /// Numbers, colours and texts are selected together.
    pub kind: bool,
    pub beats: [bool; 2],
    pub values: [bool; 2],
    pub easing: bool,
    pub cut: [bool; 2],
    pub bezier: bool,
    pub points: [bool; 4],
    pub font: bool,
    pub link_group: bool,
}

#[derive(Clone)]
pub(crate) struct EventSummary {
    /// The first event of the current line, whose values are shown, and its lane.
    pub first: Event,
    pub lane: Lane,
    pub count: usize,
    pub mixed: Mixed,
    pub has_speed: bool,
    /// If they are all that is selected on the current line.
    pub twins: Option<Twins>,
}

impl EventSummary {
    pub(crate) fn of(
        events: &[(ObjectId, Lane, &Event)],
        current: Option<ObjectId>,
    ) -> Option<Self> {
        let on_current = events.iter().find(|(line, ..)| Some(*line) == current);
        let &(_, lane, first) = on_current.or(events.first())?;
        let differ = |is_same: &dyn Fn(&Event, &Event) -> bool| {
            events.iter().any(|(.., other)| !is_same(first, other))
        };
        let mixed = Mixed {
            kind: differ(&|a, b| match (&a.start, &b.start) {
                (Value::Vector(a), Value::Vector(b)) => a.len() == b.len(),
                (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
            }),
            beats: [
                differ(&|a, b| a.start_time == b.start_time),
                differ(&|a, b| a.end_time == b.end_time),
            ],
            values: [
                differ(&|a, b| a.start == b.start),
                differ(&|a, b| a.end == b.end),
            ],
            easing: differ(&|a, b| a.easing == b.easing),
            cut: [0, 1].map(|side| differ(&|a, b| a.details().cut[side] == b.details().cut[side])),
            bezier: differ(&|a, b| (a.details().bezier == 0) == (b.details().bezier == 0)),
            points: [0, 1, 2, 3].map(|at| {
                differ(&|a, b| a.details().bezier_points[at] == b.details().bezier_points[at])
            }),
            font: differ(&|a, b| a.details().font == b.details().font),
            link_group: differ(&|a, b| a.link_group == b.link_group),
        };
        let has_speed = events
            .iter()
            .any(|(_, lane, _)| lane.property == Property::Speed);
        let mut here = events.iter().filter(|(line, ..)| Some(*line) == current);
        let twins = match [here.next(), here.next(), here.next()] {
            [Some(&(_, x_lane, x)), Some(&(_, y_lane, y)), None]
                if twin_lane(x_lane) == Some(y_lane) && span_of(x) == span_of(y) =>
            {
                Some([(x_lane, x.clone()), (y_lane, y.clone())])
            }
            _ => None,
        };
        Some(Self {
            first: first.clone(),
            lane,
            count: events.len(),
            mixed,
            has_speed,
            twins,
        })
    }
}
