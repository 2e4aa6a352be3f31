//! Giving a lane a new value at one beat, the way that an animator sets a key.

use super::events::EventSubset;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Value};
use crate::chart::playback::PlayedLine;
use crate::document::ObjectId;

const ARRIVING: [f64; 2] = [0.0, 1.0];
const LEAVING: [f64; 2] = [1.0, 0.0];

/// The events that meet at a beat, made or split as needed. It stays good while its own edits are
/// previewed.
pub struct Keyframe {
    line: ObjectId,
    lane: Lane,
    /// Each with the share of a change that its start and its end take.
    events: Vec<(Event, [f64; 2])>,
}

impl Keyframe {
    /// `beat` is not negative.
    pub fn at(played: &PlayedLine, lane: Lane, beat: Beat) -> Self {
        let track = played.track(lane);
        let seconds = played.tempo.seconds(beat);
        let value = Value::Number(track.map_or(0.0, |track| track.number(seconds)));
        let steady = |start, end| Event::new(start, end, value.clone(), value.clone());
        let index = track.map_or(0, |track| track.index_at(seconds));
        let event =
            |index: usize| track.and_then(|track| Some(track.event(track.segments().get(index)?)));
        let events = match event(index) {
            Some(current) if current.start_time <= beat && current.end_time <= beat => {
                let over = current.end_time.max(current.start_time);
                vec![(
                    if over == beat {
                        current.clone()
                    } else {
                        steady(over, beat)
                    },
                    ARRIVING,
                )]
            }
            Some(current) if current.start_time == beat => {
                // A jump at the beat is meant, and stays one.
                let joins =
                    |before: &&Event| before.end_time == beat && before.end == current.start;
                let before = index.checked_sub(1).and_then(event).filter(joins);
                before
                    .map(|before| (before.clone(), ARRIVING))
                    .into_iter()
                    .chain([(current.clone(), LEAVING)])
                    .collect()
            }
            Some(current) if current.start_time < beat => split(played, lane, current, beat),
            _ if beat > Beat::ZERO => vec![(steady(Beat::ZERO, beat), ARRIVING)],
            Some(first) => vec![(steady(beat, first.start_time), LEAVING)],
            None => vec![(steady(beat, Beat::whole(1)), [1.0; 2])],
        };
        Self {
            line: played.line.id(),
            lane,
            events,
        }
    }

    /// The edit that adds `amount` to the lane's value at the beat. It does nothing if that is 0.
    pub fn shifted(&self, amount: f64) -> Edit {
        if amount == 0.0 {
            return Edit::Batch(Vec::new());
        }
        let shifted = |(event, shares): &(Event, [f64; 2])| {
            let mut event = event.clone();
            for (value, share) in [&mut event.start, &mut event.end].into_iter().zip(shares) {
                // Rounded, or a drag would leave seventeen digits in the file.
                let number = ((value.number() + amount * share) * 100.0).round() / 100.0;
                if *share != 0.0 && number.is_finite() {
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
}

/// A split can give more than two pieces, over which a change then fades towards the event's ends.
fn split(played: &PlayedLine, lane: Lane, event: &Event, beat: Beat) -> Vec<(Event, [f64; 2])> {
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
