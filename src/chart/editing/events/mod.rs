//! What can be done to selected events. Each operation reads the curve as it is played and returns
//! an [`Edit`].

mod clash;
mod clone;
mod cutter;
mod fit;
mod links;
mod shift;
mod split;

pub use clash::first_clash;
pub use clone::{CloneSteps, clone_to_lines, parse_lines};
pub use cutter::Cutter;
pub use links::Links;
pub(crate) use links::Relinking;
pub use shift::{Part, Shift, TimeLimits};

use super::selection::{ListId, Objects};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Property, Value};
use crate::chart::playback::{Curve, Playback, PlayedLine, Segment, TempoMap, Track};
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;

/// The most events that one operation may make.
pub(crate) const MOST_NEW_EVENTS: usize = 1_000_000;

/// Some of the events of one list.
pub struct EventSubset<'a> {
    pub line: ObjectId,
    pub lane: Lane,
    track: &'a Track,
    tempo: &'a TempoMap,
    /// The places of the events among the track's segments, in ascending order.
    indices: Vec<usize>,
}

impl<'a> EventSubset<'a> {
    /// One for each list that the selection reaches into.
    pub fn all(chart: &Chart, playback: &'a Playback, selection: &Objects) -> Vec<Self> {
        let chosen = |list: ListId| {
            let ListId::Events { line, lane } = list else {
                return None;
            };
            let is_whole = selection.count_in(list) == chart.events(line, lane).len();
            let is_selected = |event: &Event| is_whole || selection.contains(list, event.origin.id);
            Self::such_that(playback.owner(line, lane)?, lane, is_selected)
                .filter(|subset| !subset.indices.is_empty())
        };
        selection.lists().filter_map(chosen).collect()
    }

    /// `None` if the lane has no events.
    pub fn such_that(
        played: &'a PlayedLine,
        lane: Lane,
        is_chosen: impl Fn(&Event) -> bool,
    ) -> Option<Self> {
        let track = played.track(lane)?;
        let segments = track.segments().iter().enumerate();
        let indices = segments
            .filter(|(_, segment)| is_chosen(track.event(segment)))
            .map(|(index, _)| index)
            .collect();
        Some(Self {
            line: played.line.id(),
            lane,
            track,
            tempo: &played.tempo,
            indices,
        })
    }

    /// By start.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> {
        self.indices.iter().map(|&index| self.event(index))
    }

    fn segment(&self, index: usize) -> &'a Segment {
        &self.track.segments()[index]
    }

    fn event(&self, index: usize) -> &'a Event {
        self.track.event(self.segment(index))
    }

    fn neighbour(&self, index: usize, by: isize) -> Option<&'a Event> {
        self.track
            .segments()
            .get(index.checked_add_signed(by)?)
            .map(|segment| self.track.event(segment))
    }

    /// Stretches of chosen events with no other between them.
    fn runs(&self) -> impl Iterator<Item = &[usize]> {
        self.indices.chunk_by(|a, b| a + 1 == *b)
    }

    /// What the event plays at this progress. Text has no channels.
    fn channels_at(&self, index: usize, progress: f64) -> Channels {
        if self.lane.property.is_numeric() {
            [
                self.track.number_in(self.segment(index), progress),
                0.0,
                0.0,
                0.0,
            ]
        } else {
            channels_at(self.event(index), progress)
        }
    }

    fn replacing(&self, remove: Vec<ObjectId>, put: Vec<Event>) -> Rewrite {
        Rewrite {
            line: self.line,
            lane: self.lane,
            remove,
            put,
        }
    }

    /// Starts each event at the value that the one before it ends on.
    pub fn stick(&self) -> Rewrite {
        let stuck = |&index: &usize| {
            let previous = self.neighbour(index, -1)?;
            let mut event = self.event(index).clone();
            (std::mem::replace(&mut event.start, previous.end.clone()) != previous.end)
                .then_some(event)
        };
        self.replacing(Vec::new(), self.indices.iter().filter_map(stuck).collect())
    }
}

/// What an operation makes of one list.
pub struct Rewrite {
    pub line: ObjectId,
    pub lane: Lane,
    pub remove: Vec<ObjectId>,
    pub put: Vec<Event>,
}

impl Rewrite {
    /// `None` if none of them changes anything.
    pub fn edit(rewrites: Vec<Self>) -> Option<Edit> {
        let changes = rewrites
            .into_iter()
            .filter(|rewrite| !rewrite.remove.is_empty() || !rewrite.put.is_empty());
        let edit = |Self {
                        line,
                        lane,
                        remove,
                        put,
                    }| Edit::Events {
            line,
            lane,
            change: ListEdit::Change { remove, put },
        };
        let edits: Vec<Edit> = changes.map(edit).collect();
        (!edits.is_empty()).then_some(Edit::Batch(edits))
    }
}

/// The edits that `edit` is made of, without the batches around them.
pub(crate) fn parts_of(edit: &Edit) -> Vec<&Edit> {
    if let Edit::Batch(edits) = edit {
        edits.iter().flat_map(parts_of).collect()
    } else {
        vec![edit]
    }
}

/// The events that `edit` adds or replaces, by list.
pub(crate) fn puts_of(edit: &Edit) -> impl Iterator<Item = (ObjectId, Lane, &[Event])> {
    parts_of(edit).into_iter().filter_map(|part| match part {
        Edit::Events {
            line,
            lane,
            change: ListEdit::Change { put, .. },
        } => Some((*line, *lane, &put[..])),
        _ => None,
    })
}

/// The event that holds the start value of a list's first event from beat 0.
pub fn lead_in(first: &Event) -> Event {
    lead_in_from(Beat::ZERO, first)
}

pub(super) fn lead_in_from(opening: Beat, first: &Event) -> Event {
    Event::new(
        opening,
        first.start_time.min(opening + Beat::whole(1)),
        first.start.clone(),
        first.start.clone(),
    )
}

/// A number as its list keeps it: alpha is whole.
pub(crate) fn number_for(property: Property, number: f64) -> Value {
    Value::Number(if property == Property::Alpha {
        number.round()
    } else {
        number
    })
}

/// Rounds each number that differs from `before` as its lane needs.
pub(crate) fn round_changed_values(property: Property, before: &Event, event: &mut Event) {
    for (value, old) in [
        (&mut event.start, &before.start),
        (&mut event.end, &before.end),
    ] {
        if matches!(value, Value::Number(_)) && value != old {
            *value = number_for(property, value.number());
        }
    }
}

/// Gives the event this easing whole, in place of any cut or bezier.
pub(crate) fn set_easing(event: &mut Event, easing: i32) {
    event.easing = easing;
    event.change_details(|details| (details.bezier, details.cut) = (0, [0.0, 1.0]));
}

/// See [`Value::channels`].
type Channels = [f64; 4];

fn channels_at(event: &Event, progress: f64) -> Channels {
    let channels = event.channels_at(Curve::of(event).at(progress));
    match event.start {
        Value::Colour(_) => channels.map(|level| level.clamp(0.0, 255.0)),
        Value::Number(_) | Value::Text(_) | Value::Vector(_) => channels,
    }
}

fn value_of(property: Property, channels: Channels) -> Value {
    match property {
        Property::Colour => Value::Colour([0, 1, 2].map(|at| channels[at].round() as i32)),
        Property::Variable(uniform) => uniform.kind.value(channels),
        _ => number_for(property, channels[0]),
    }
}

fn distance(a: Channels, b: Channels) -> f64 {
    (0..a.len())
        .map(|channel| (a[channel] - b[channel]).abs())
        .fold(0.0, f64::max)
}
