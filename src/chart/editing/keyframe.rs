//! Giving a lane a new value at one beat, the way that an animator sets a key.

use super::events::{EventSubset, Part};
use super::path::{span_of, twin_lane};
use super::placing::{ease_like, event_before};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Value};
use crate::chart::playback::{PlayedLine, Segment};
use crate::document::ObjectId;

/// The shares of a change that an event's start and its end take.
type Shares = [f64; 2];

const UNMOVED: Shares = [0.0, 0.0];
const ARRIVING: Shares = [0.0, 1.0];
const LEAVING: Shares = [1.0, 0.0];
const CARRIED: Shares = [1.0, 1.0];
/// How long the events are that a key adds to a lane at rest, where there is room.
const NEW_LENGTH: Beat = Beat::whole(1);

/// How a lane that is at rest gets to its new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// Over the beat before the key.
    Move,
    Jump,
}

/// The events that meet at a beat, made or split as needed. It stays good while its own edits are
/// previewed.
pub struct Keyframe {
    line: ObjectId,
    lane: Lane,
    events: Vec<(Event, Shares)>,
}

impl Keyframe {
    /// `beat` is not negative.
    pub fn at(played: &PlayedLine, lane: Lane, beat: Beat, arrival: Arrival) -> Self {
        let place = Place::of(played, lane, beat);
        let events = match (place.rest_start(), place.event(0)) {
            (None, Some(current)) if current.end_time <= beat => vec![(current.clone(), ARRIVING)],
            (None, Some(current)) if current.start_time == beat => {
                // A jump at the beat is meant, and stays one.
                let joins =
                    |before: &&Event| before.end_time == beat && before.end == current.start;
                let before = place.event(-1).filter(joins);
                let before = before.map(|before| (before.clone(), ARRIVING));
                let current = place.carried_if_at_rest(current, LEAVING);
                before.into_iter().chain([current]).collect()
            }
            (None, Some(current)) => split(played, lane, current, beat),
            (since, _) => place.out_of_rest(since.unwrap_or(Beat::ZERO), arrival),
        };
        place.keyframe(events)
    }

    /// The point of a path at which an event starts or ends. The neighbour that joins it there
    /// moves with it, also across a gap. A lane that has no such event gets a key.
    pub(crate) fn of_point(played: &PlayedLine, lane: Lane, beat: Beat, part: Part) -> Self {
        let mut place = Place::of(played, lane, beat);
        let is_end = part == Part::End;
        if is_end && place.event(0).is_some_and(|next| next.start_time == beat) {
            place.index = place.index.saturating_sub(1);
        }
        let is_held = |event: &&Event| span_of(event)[usize::from(is_end)] == beat;
        let Some(held) = place.event(0).filter(is_held) else {
            return Self::at(played, lane, beat, Arrival::Move);
        };
        let (shares, neighbour, neighbour_shares) = if is_end {
            let next = place.event(1).filter(|next| next.start == held.end);
            (ARRIVING, next, LEAVING)
        } else {
            let before = place.event(-1).filter(|before| before.end == held.start);
            (LEAVING, before, ARRIVING)
        };
        let neighbour = neighbour.map(|event| place.carried_if_at_rest(event, neighbour_shares));
        place.keyframe(
            neighbour
                .into_iter()
                .chain([(held.clone(), shares)])
                .collect(),
        )
    }

    /// The edit that adds `amount` to the lane's value at the beat. It does nothing if that is 0.
    pub fn shifted(&self, amount: f64) -> Edit {
        if amount == 0.0 {
            Edit::Batch(Vec::new())
        } else {
            self.written(amount)
        }
    }

    /// The same, but it adds and splits events even for an `amount` of 0, as a twin needs.
    pub fn written(&self, amount: f64) -> Edit {
        let shifted = |(event, shares): &(Event, Shares)| {
            let mut event = event.clone();
            for (value, share) in [&mut event.start, &mut event.end].into_iter().zip(shares) {
                // Rounded, or a drag would leave seventeen digits in the file.
                let number = ((value.number() + amount * share) * 100.0).round() / 100.0;
                if amount * share != 0.0 && number.is_finite() {
                    *value = Value::Number(number);
                }
            }
            event
        };
        Edit::put_events(
            self.line,
            self.lane,
            self.events.iter().map(shifted).collect(),
        )
    }

    /// The beat from which a change would be felt.
    pub(crate) fn first_changed_beat(&self) -> Option<Beat> {
        let changed = self.events.iter().filter(|(_, shares)| *shares != UNMOVED);
        changed.map(|(event, _)| event.start_time).min()
    }
}

/// A beat of a lane.
struct Place<'a> {
    played: &'a PlayedLine,
    lane: Lane,
    beat: Beat,
    /// Of the segment that decides the value there.
    index: usize,
}

impl<'a> Place<'a> {
    fn of(played: &'a PlayedLine, lane: Lane, beat: Beat) -> Self {
        let seconds = played.tempo.seconds(beat);
        Self {
            played,
            lane,
            beat,
            index: played
                .track(lane)
                .map_or(0, |track| track.index_at(seconds)),
        }
    }

    fn keyframe(&self, events: Vec<(Event, Shares)>) -> Keyframe {
        Keyframe {
            line: self.played.line.id(),
            lane: self.lane,
            events,
        }
    }

    /// The segment that is this many after the one at the beat.
    fn segment(&self, after: isize) -> Option<&'a Segment> {
        let segments = self.played.track(self.lane)?.segments();
        segments.get(self.index.checked_add_signed(after)?)
    }

    fn event(&self, after: isize) -> Option<&'a Event> {
        Some(self.played.track(self.lane)?.event(self.segment(after)?))
    }

    /// An event that keeps its value is still part of a move if its twin does not.
    fn is_at_rest(&self, event: &Event) -> bool {
        let twin = twin_lane(self.lane)
            .and_then(|lane| Self::of(self.played, lane, event.start_time).event(0))
            .filter(|twin| span_of(twin) == span_of(event));
        event.start == event.end && twin.is_none_or(|twin| twin.start == twin.end)
    }

    /// An event at rest stays so, since one end alone would make the line drift all through it.
    fn carried_if_at_rest(&self, event: &Event, otherwise: Shares) -> (Event, Shares) {
        let shares = if self.is_at_rest(event) {
            CARRIED
        } else {
            otherwise
        };
        (event.clone(), shares)
    }

    /// Since when the lane has been at rest. `None` if an event starts, ends or moves at the beat.
    fn rest_start(&self) -> Option<Beat> {
        let Some(current) = self.event(0).filter(|event| event.start_time <= self.beat) else {
            return Some(Beat::ZERO);
        };
        let over = current.end_time.max(current.start_time);
        if over < self.beat {
            return Some(over);
        }
        let mut near = [0, 1].into_iter().filter_map(|after| self.segment(after));
        let is_inside = current.start_time < self.beat && self.beat < over;
        (is_inside && self.is_at_rest(current) && !near.any(Segment::is_overlapped))
            .then_some(current.start_time)
    }

    /// The events that take a lane which has rested `since` then to a new value at the beat.
    fn out_of_rest(&self, since: Beat, arrival: Arrival) -> Vec<(Event, Shares)> {
        let Self {
            played, lane, beat, ..
        } = *self;
        let track = played.track(lane);
        let number = track.map_or(0.0, |track| track.number(played.tempo.seconds(beat)));
        let steady =
            |start, end| Event::new(start, end, Value::Number(number), Value::Number(number));
        let started = self.event(0).filter(|event| event.start_time <= beat);
        let under_way = started.filter(|event| beat < event.end_time);
        // X and Y set out together and alike, so that they are twins and the line goes straight.
        let twin = twin_lane(lane).map(|twin| Self::of(played, twin, beat));
        let twin_since = twin.as_ref().and_then(Self::rest_start);
        let set_out = match arrival {
            Arrival::Move => (beat - NEW_LENGTH)
                .max(since)
                .max(twin_since.unwrap_or(since)),
            Arrival::Jump => beat,
        };
        let mut events = Vec::new();
        if since < set_out && under_way.is_some() {
            events.push((steady(since, set_out), UNMOVED));
        } else if since < set_out && started.is_none() {
            // A jump needs a value to jump from, and Phira runs a lane's first event backwards
            // from its start.
            events.push((steady(since, set_out.min(NEW_LENGTH)), UNMOVED));
        }
        if set_out < beat {
            let mut event = steady(set_out, beat);
            let leading_lane = twin.map_or(lane, |twin| twin.lane.min(lane));
            if let Some(model) = event_before(played, leading_lane, beat) {
                ease_like(model, &mut event);
            }
            events.push((event, ARRIVING));
        }
        if let Some(cut) = under_way {
            events.push((steady(beat, cut.end_time), CARRIED));
            // The first piece takes the place of the event that was cut.
            events[0].0.origin = cut.origin;
        } else if set_out == beat {
            let next = self.event(started.is_some().into());
            let end = beat + NEW_LENGTH;
            events.push((
                steady(beat, next.map_or(end, |next| end.min(next.start_time))),
                CARRIED,
            ));
        }
        events
    }
}

/// A split can give more than two pieces, over which a change then fades towards the event's ends.
fn split(played: &PlayedLine, lane: Lane, event: &Event, beat: Beat) -> Vec<(Event, Shares)> {
    let share = |time: Beat| {
        let edge = if time < beat {
            event.start_time
        } else {
            event.end_time
        };
        // An event that this one overlapped comes back trimmed, and takes no share.
        ((time - edge).to_f64() / (beat - edge).to_f64()).max(0.0)
    };
    let chosen = EventSubset::such_that(played, lane, |other| other.origin.id == event.origin.id);
    let pieces = chosen.into_iter().flat_map(|chosen| chosen.split(beat).put);
    pieces
        .map(|piece| (piece.clone(), [piece.start_time, piece.end_time].map(share)))
        .collect()
}
