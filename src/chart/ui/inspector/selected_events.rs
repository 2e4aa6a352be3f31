//! The selected events, gathered once for each change rather than each frame.

use crate::chart::edit::Edit;
use crate::chart::editing::selection::Selection;
use crate::chart::model::{Chart, Event, Lane, Property};
use crate::document::ObjectId;

/// Which fields differ between the events.
#[derive(Clone, Copy, Default)]
pub struct Mixed {
    /// Numbers, colours and texts are selected together.
    pub kind: bool,
    pub values: [bool; 2],
    pub easing: bool,
    pub cut: [bool; 2],
    pub bezier: bool,
    pub points: [bool; 4],
    pub font: bool,
    pub link_group: bool,
}

#[derive(Default)]
pub struct SelectedEvents {
    /// The document's version and the selection's stamp that the rest was worked out from.
    known: (u64, Option<ObjectId>),
    pub events: Vec<(ObjectId, Lane, Event)>,
    pub mixed: Mixed,
    pub has_speed: bool,
}

impl SelectedEvents {
    pub fn follow(&mut self, chart: &Chart, version: u64, selection: &Selection) {
        let known = (version, selection.stamp());
        if known == self.known {
            return;
        }
        let events: Vec<_> = selection
            .events(chart)
            .map(|(line, lane, event)| (line, lane, event.clone()))
            .collect();
        let differ = |is_same: &dyn Fn(&Event, &Event) -> bool| {
            events.iter().any(|other| !is_same(&events[0].2, &other.2))
        };
        let mixed = Mixed {
            kind: differ(&|a, b| {
                std::mem::discriminant(&a.start) == std::mem::discriminant(&b.start)
            }),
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
        *self = Self {
            known,
            events,
            mixed,
            has_speed,
        };
    }

    /// The edit that does the same to every event.
    pub fn change(&self, mut change: impl FnMut(ObjectId, Lane, &mut Event)) -> Edit {
        let edit = |list: &[(ObjectId, Lane, Event)]| {
            let (line, lane) = (list[0].0, list[0].1);
            let mut events: Vec<Event> = list.iter().map(|(.., event)| event.clone()).collect();
            events
                .iter_mut()
                .for_each(|event| change(line, lane, event));
            Edit::put_events(line, lane, events)
        };
        Edit::Batch(
            self.events
                .chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
                .map(edit)
                .collect(),
        )
    }
}
