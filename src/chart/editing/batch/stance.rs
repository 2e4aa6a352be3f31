//! Changing where a line stands, by shifting the events of one of its lanes.

use super::operation::without_noise;
use crate::chart::edit::Edit;
use crate::chart::editing::events::{EventSubset, number_for};
use crate::chart::model::{Beat, Event, Lane, Property, Value};
use crate::chart::playback::PlayedLine;
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;

const VISIBLE_ALPHA: std::ops::RangeInclusive<f64> = 0.0..=255.0;

/// The edit that adds `amount` to the lane's value from `beat` on. Before that it plays as it did.
pub(super) fn shift_from(played: &PlayedLine, lane: Lane, beat: Beat, amount: f64) -> Edit {
    let line = &played.line;
    let split = EventSubset::such_that(played, lane, |_| true).map(|all| all.split(beat));
    let (remove, pieces) = split
        .map(|split| (split.remove, split.put))
        .unwrap_or_default();
    let replaced: Vec<ObjectId> = pieces.iter().map(|piece| piece.origin.id).collect();
    let whole = line
        .events(lane)
        .iter()
        .filter(|event| !replaced.contains(&event.origin.id) && !remove.contains(&event.origin.id));
    let is_later = |event: &Event| beat == Beat::ZERO || event.start_time >= beat;
    let has_earlier = line.events(lane).iter().any(|event| !is_later(event));
    let (mut later, mut earlier): (Vec<Event>, Vec<Event>) = pieces.into_iter().partition(is_later);
    later.extend(whole.filter(|event| is_later(event)).cloned());

    let seconds = played.tempo.seconds(beat);
    let value = played
        .track(lane)
        .map_or(0.0, |track| track.number(seconds));
    let steady = |start: Beat, latest_end: Option<Beat>| {
        let end = start + Beat::whole(1);
        let end = latest_end.map_or(end, |latest| end.min(latest));
        let value = Value::Number(value);
        Event::new(start, end, value.clone(), value)
    };
    // A lane holds the first value of its first event from the start of the chart.
    if beat > Beat::ZERO && !has_earlier {
        earlier.push(steady(Beat::ZERO, Some(beat)));
    }
    let next_start = later.iter().map(|event| event.start_time).min();
    if next_start.is_none_or(|start| start > beat && beat > Beat::ZERO) {
        later.push(steady(beat, next_start));
    }

    // A negative alpha would hide the line's notes too. Over several layers only the sum counts.
    let is_whole_alpha = lane.property == Property::Alpha
        && line.lists().all(|(other, list)| {
            other == lane || other.property != Property::Alpha || list.events.is_empty()
        });
    for event in &mut later {
        // The rest of its link group stays where it is.
        event.link_group = 0;
        for value in [&mut event.start, &mut event.end] {
            let mut shifted = without_noise(value.number() + amount);
            if is_whole_alpha && VISIBLE_ALPHA.contains(&value.number()) {
                shifted = shifted.clamp(*VISIBLE_ALPHA.start(), *VISIBLE_ALPHA.end());
            }
            *value = number_for(lane.property, shifted);
        }
    }
    earlier.append(&mut later);
    Edit::Events {
        line: line.id(),
        lane,
        change: ListEdit::Change {
            remove,
            put: earlier,
        },
    }
}
