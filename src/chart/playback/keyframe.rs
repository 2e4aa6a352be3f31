//! Giving a lane a new value at one beat, the way that an animator sets a key.

use super::PlayedLine;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, Value};
use crate::document::ObjectId;

/// The events that meet at a beat, made or split as needed. It stays good while its own edits are previewed.
pub struct Keyframe {
    line: ObjectId,
    lane: Lane,
    arriving: Option<Event>,
    leaving: Option<Event>,
    /// `leaving` was made for this key and nothing follows it, so both its ends take the value.
    holds: bool,
}

impl Keyframe {
    /// `beat` is not negative.
    pub fn at(played: &PlayedLine, lane: Lane, beat: Beat) -> Self {
        let (track, seconds) = (played.track(lane), played.tempo.seconds(beat));
        let value = Value::Number(track.map_or(0.0, |track| track.number(seconds)));
        let steady = |start, end| Some(Event::new(start, end, value.clone(), value.clone()));
        let index = track.map_or(0, |track| track.index_at(seconds));
        let event = |index: usize| track.and_then(|track| Some(track.event(track.segments().get(index)?)));
        let mut key = Self { line: played.line.id(), lane, arriving: None, leaving: None, holds: false };
        match event(index) {
            Some(current) if current.start_time <= beat && current.end_time <= beat => {
                let ends_here = current.end_time.max(current.start_time) == beat;
                let from = current.end_time.max(current.start_time);
                key.arriving = if ends_here { Some(current.clone()) } else { steady(from, beat) };
            }
            Some(current) if current.start_time == beat => {
                // A jump at the beat is meant, and stays one.
                let joins = |before: &&Event| before.end_time == beat && before.end == current.start;
                key.arriving = index.checked_sub(1).and_then(event).filter(joins).cloned();
                key.leaving = Some(current.clone());
            }
            Some(current) if current.start_time < beat => {
                let [start, end] = [current.start_time, current.end_time].map(|time| played.tempo.seconds(time));
                [key.arriving, key.leaving] = split(current, beat, (seconds - start) / (end - start), &value).map(Some);
            }
            _ if beat > Beat::ZERO => key.arriving = steady(Beat::ZERO, beat),
            first => {
                key.leaving = steady(beat, first.map_or(Beat::whole(1), |first| first.start_time));
                key.holds = first.is_none();
            }
        }
        key
    }

    /// The edit that adds `amount` to the lane's value at the beat. It does nothing if that is 0.
    pub fn shifted(&self, amount: f64) -> Edit {
        if amount == 0.0 {
            return Edit::Batch(Vec::new());
        }
        // Rounded, or a drag would leave seventeen digits in the file.
        let shift = |value: &mut Value| *value = Value::Number(((value.number() + amount) * 100.0).round() / 100.0);
        let (mut arriving, mut leaving) = (self.arriving.clone(), self.leaving.clone());
        arriving.iter_mut().for_each(|event| shift(&mut event.end));
        leaving.iter_mut().for_each(|event| shift(&mut event.start));
        leaving.iter_mut().filter(|_| self.holds).for_each(|event| shift(&mut event.end));
        Edit::put_events(self.line, self.lane, arriving.into_iter().chain(leaving).collect())
    }
}

fn split(event: &Event, beat: Beat, progress: f64, value: &Value) -> [Event; 2] {
    let (mut before, mut after) = (event.clone(), event.clone());
    (before.end_time, before.end) = (beat, value.clone());
    (after.origin, after.start_time, after.start) = (event.origin.copied(), beat, value.clone());
    if let super::Curve::Eased { cut: [left, right], .. } = super::Curve::of(event) {
        let middle = left + (right - left) * progress;
        before.change_details(|details| details.cut = [left, middle]);
        after.change_details(|details| details.cut = [middle, right]);
    }
    [before, after]
}
