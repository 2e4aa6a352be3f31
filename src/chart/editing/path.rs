//! X and Y as one path. An X and a Y event of one layer that start and end together are *twins*.
//!
//! While the two are linked, twins are added and selected together. Whatever acts on the selection
//! then keeps them in step, with no code of its own.

use serde::{Deserialize, Serialize};

use super::selection::{ListId, Objects};
use crate::chart::model::{Beat, Chart, Event, Lane, Property};
use crate::document::ObjectId;

/// How the user likes to work in the lanes. None of it is part of the chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LaneOptions {
    /// Beside the notes, time runs upwards in the lanes too.
    pub is_upright: bool,
    pub links_x_and_y: bool,
}

impl LaneOptions {
    /// The lane, and after it the one that is linked to it, if one is.
    pub(crate) fn lanes_with(self, lane: Lane) -> Vec<Lane> {
        let linked = twin_lane(lane).filter(|_| self.links_x_and_y);
        std::iter::once(lane).chain(linked).collect()
    }
}

/// The Y lane of an X lane's layer, and the other way round.
pub(crate) fn twin_lane(lane: Lane) -> Option<Lane> {
    let property = if lane.property == Property::MoveX {
        Property::MoveY
    } else if lane.property == Property::MoveY {
        Property::MoveX
    } else {
        return None;
    };
    Some(Lane::new(lane.layer()?, property))
}

pub(crate) fn span_of(event: &Event) -> [Beat; 2] {
    [event.start_time, event.end_time]
}

/// The event of `list` that starts and ends with this one.
pub(crate) fn twin_in<'a>(list: &'a [Event], event: &Event) -> Option<&'a Event> {
    list.iter().find(|other| span_of(other) == span_of(event))
}

/// Adds the twin of each selected event to the selection.
pub(super) fn select_twins(selected: &mut Objects, chart: &Chart) {
    let mut wanted: Vec<(ObjectId, Lane, [Beat; 2])> = selected
        .events(chart)
        .filter_map(|(line, lane, event)| Some((line, twin_lane(lane)?, span_of(event))))
        .collect();
    wanted.sort();
    for list in wanted.chunk_by(|(a, a_lane, _), (b, b_lane, _)| (a, a_lane) == (b, b_lane)) {
        let (line, lane, _) = list[0];
        let events = chart.line(line).map_or(&[][..], |line| line.events(lane));
        let is_twin = |event: &&Event| {
            list.binary_search_by_key(&span_of(event), |(.., span)| *span)
                .is_ok()
        };
        let ids = events.iter().filter(is_twin).map(|event| event.origin.id);
        selected.extend(ListId::Events { line, lane }, ids);
    }
}
