//! Editing the events of several lines at once.
//!
//! The lanes show the current line. Its *companions* are the other selected lines, and an event's
//! *match* on one of them is the event of the same lane that starts on the same beat. What acts on
//! the selection is given the matches too, as a [`Reach`]. Any other edit of the current line's
//! events, such as a new one, is repeated by [`Together::repeat`].
//!
//! The selection itself holds only the current line's events, so the lanes need not know that more
//! than one line is being edited.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ChartState;
use super::events::{Rewrite, first_clash, number_for, parts_of};
use super::selection::{ListId, Objects};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Property, Value};
use crate::chart::playback::PlayedLine;
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;

/// Far less than any event lasts, and far more than the error of turning beats into seconds.
const INSTANT_SECONDS: f64 = 1e-9;

/// The selected objects, and the matches of the selected events.
#[derive(Clone)]
pub(crate) struct Reach {
    pub objects: Objects,
    /// How many companions have a match.
    pub matched_lines: usize,
}

pub(super) struct Together<'a> {
    pub current: &'a PlayedLine,
    pub companions: Vec<&'a PlayedLine>,
}

impl ChartState {
    /// How many other lines are edited together with the current one.
    pub fn companion_count(&self) -> usize {
        let lines = self.selection().lines_together();
        let current = self.line().map(|line| line.id);
        lines.iter().filter(|id| Some(**id) != current).count()
    }

    /// How far each match of a selected event ends from it, in the lanes where lines keep their
    /// distance.
    pub(crate) fn end_distances(&self) -> HashMap<ObjectId, f64> {
        let mut distances = HashMap::new();
        let Some(together) = self.together() else {
            return distances;
        };
        let selected = self.objects().events(self.chart());
        for (_, lane, event) in selected.filter(|(_, lane, _)| is_place_or_angle(lane.property)) {
            let companions = together.companions.iter();
            for matched in companions.filter_map(|companion| match_on(companion, lane, event)) {
                distances.insert(matched.origin.id, matched.end.number() - event.end.number());
            }
        }
        distances
    }

    /// `None` unless there are companions.
    pub(super) fn together(&self) -> Option<Together<'_>> {
        let current = self.played_line().filter(|_| self.companion_count() > 0)?;
        let is_companion = |id| id != current.line.id() && self.selection().has_line(id);
        let lines = self.playback().lines().iter().map(|played| &**played);
        let companions = lines
            .filter(|played| is_companion(played.line.id()))
            .collect();
        Some(Together {
            current,
            companions,
        })
    }
}

impl Together<'_> {
    /// `None` if no event of the current line is selected.
    pub(super) fn reach(&self, selected: &Objects, chart: &Chart) -> Option<Reach> {
        let current = self.current.line.id();
        let all = selected.events(chart);
        let events: Vec<_> = all.filter(|(line, ..)| *line == current).collect();
        if events.is_empty() {
            return None;
        }
        let mut objects = selected.clone();
        let mut matched = BTreeSet::new();
        for list in events.chunk_by(|(_, lane, _), (_, other, _)| lane == other) {
            let (_, lane, _) = list[0];
            for companion in &self.companions {
                let line = companion.line.id();
                let matches = list
                    .iter()
                    .filter_map(|(.., event)| match_on(companion, lane, event));
                let ids: Vec<ObjectId> = matches.map(|event| event.origin.id).collect();
                if !ids.is_empty() {
                    matched.insert(line);
                    objects.extend(ListId::Events { line, lane }, ids);
                }
            }
        }
        Some(Reach {
            objects,
            matched_lines: matched.len(),
        })
    }

    /// Whether the edit changes events of this line and nothing outside it. One that names other
    /// lines already says what is to become of each.
    pub(super) fn would_repeat(edit: &Edit, current: ObjectId) -> bool {
        let parts = parts_of(edit);
        let is_within = |part: &&Edit| matches!(part, Edit::Events { line, .. } | Edit::Notes { line, .. } if *line == current);
        parts.iter().all(is_within) && parts.iter().any(|part| matches!(part, Edit::Events { .. }))
    }

    /// The edit, and the same for each companion. A companion's lane is left alone if it lacks a
    /// match for a changed event, or room for the result.
    pub(super) fn repeat(&self, edit: Edit) -> Edit {
        let mut rewrites = Vec::new();
        for part in parts_of(&edit) {
            if let Edit::Events {
                lane,
                change: ListEdit::Change { remove, put },
                ..
            } = part
            {
                let change = LaneChange::of(self.current, *lane, remove, put);
                let companions = self.companions.iter();
                rewrites.extend(companions.filter_map(|companion| change.repeated_on(companion)));
            }
        }
        match Rewrite::edit(rewrites) {
            Some(repeated) => Edit::Batch(vec![edit, repeated]),
            None => edit,
        }
    }
}

fn is_place_or_angle(property: Property) -> bool {
    matches!(
        property,
        Property::MoveX | Property::MoveY | Property::Rotate
    )
}

/// Rounds off the error of the sum, so that it does not show in the file.
pub(crate) fn at_distance(number: f64, distance: f64) -> f64 {
    ((number + distance) * 1e4).round() / 1e4 + 0.0
}

/// An event that lasts no time matches only its like, since a longer one may start on its beat.
fn match_on<'a>(companion: &'a PlayedLine, lane: Lane, event: &Event) -> Option<&'a Event> {
    let track = companion.track(lane)?;
    let seconds = companion.tempo.seconds(event.start_time);
    let segments = track.segments();
    let first = segments.partition_point(|segment| segment.start < seconds - INSTANT_SECONDS);
    let is_instant = |event: &Event| event.start_time == event.end_time;
    segments[first..]
        .iter()
        .map(|segment| track.event(segment))
        .take_while(|other| other.start_time <= event.start_time)
        .find(|other| {
            other.start_time == event.start_time && is_instant(other) == is_instant(event)
        })
}

/// What an edit does to one lane of the current line.
struct LaneChange<'a> {
    current: &'a PlayedLine,
    lane: Lane,
    remove: &'a [ObjectId],
    put: &'a [Event],
    /// The events that it removes or replaces, as they are now.
    before: HashMap<ObjectId, &'a Event>,
}

impl<'a> LaneChange<'a> {
    fn of(current: &'a PlayedLine, lane: Lane, remove: &'a [ObjectId], put: &'a [Event]) -> Self {
        let put_ids = put.iter().map(|event| event.origin.id);
        let named: HashSet<ObjectId> = put_ids.chain(remove.iter().copied()).collect();
        let events = current.line.events(lane).iter();
        Self {
            current,
            lane,
            remove,
            put,
            before: events
                .map(|event| (event.origin.id, event))
                .filter(|(id, _)| named.contains(id))
                .collect(),
        }
    }

    fn repeated_on(&self, companion: &PlayedLine) -> Option<Rewrite> {
        let lane = self.lane;
        let removed = self.remove.iter().filter_map(|id| self.before.get(id));
        let remove: Vec<ObjectId> = removed
            .filter_map(|event| match_on(companion, lane, event))
            .map(|event| event.origin.id)
            .collect();
        let mut put = Vec::new();
        for new in self.put {
            put.push(match self.before.get(&new.origin.id) {
                Some(old) => self.changed(companion, match_on(companion, lane, old)?, old, new),
                None => self.added(companion, new),
            });
        }
        // Events that overlap may share one match, which must be put only once.
        let mut seen = HashSet::new();
        put.retain(|event| seen.insert(event.origin.id));
        let has_room = first_clash(companion.line.events(lane), &remove, &put).is_none();
        has_room.then(|| Rewrite {
            line: companion.line.id(),
            lane,
            remove,
            put,
        })
    }

    fn added(&self, companion: &PlayedLine, new: &Event) -> Event {
        let mut copy = new.clone();
        copy.origin = new.origin.copied();
        copy.start = self.carried(companion, &new.start, new.start_time, End::Start);
        copy.end = if new.end == new.start {
            copy.start.clone()
        } else {
            self.carried(companion, &new.end, new.end_time, End::End)
        };
        copy
    }

    /// `matched` with whatever differs between `old` and `new`.
    fn changed(&self, companion: &PlayedLine, matched: &Event, old: &Event, new: &Event) -> Event {
        let mut event = matched.clone();
        if new.start_time != old.start_time {
            event.start_time = new.start_time;
        }
        if new.end_time != old.end_time {
            event.end_time = new.end_time;
        }
        if new.start != old.start {
            event.start = self.carried(companion, &new.start, new.start_time, End::Start);
        }
        if new.end != old.end {
            event.end = self.carried(companion, &new.end, new.end_time, End::End);
        }
        if new.easing != old.easing {
            event.easing = new.easing;
        }
        if new.details() != old.details() {
            event.change_details(|details| details.clone_from(new.details()));
        }
        event
    }

    /// What `value` on the current line stands for on the companion. A place or an angle keeps its
    /// distance from the current line's, so that a fan stays a fan. Any other value is copied,
    /// unless it only carries on what the lane has there.
    fn carried(&self, companion: &PlayedLine, value: &Value, beat: Beat, end: End) -> Value {
        let property = self.lane.property;
        let [here, there] = [self.current, companion].map(|played| {
            let seconds = played.tempo.seconds(beat) - end.lead_seconds();
            let track = played.track(self.lane);
            track.map_or(property.neutral(), |track| track.value(seconds))
        });
        let Value::Number(number) = *value else {
            return if *value == here { there } else { value.clone() };
        };
        let offset = number - here.number();
        let keeps_distance = match property {
            Property::Alpha => offset.abs() <= 0.5,
            _ => is_place_or_angle(property) || offset.abs() < 1e-6,
        };
        let carried = at_distance(there.number(), offset);
        if keeps_distance && carried.is_finite() {
            number_for(property, carried)
        } else {
            value.clone()
        }
    }
}

#[derive(Clone, Copy)]
enum End {
    Start,
    End,
}

impl End {
    /// The value on which an event ends is read just before that beat, where the next takes over.
    fn lead_seconds(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::End => INSTANT_SECONDS,
        }
    }
}
