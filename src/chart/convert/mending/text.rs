//! Text events that crash Phira, or that leave their `%P%` showing there.

use super::replace_events;
use super::timing::beat_at;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Event, Lane, NUMBER_MARK, Property, Value};
use crate::chart::playback::{Curve, PlayedLine, Segment, TempoMap, Track};

const STEPS_PER_SECOND: f64 = 240.0;
const MOST_STEPS: f64 = 4096.0;
const OVERSHOOT_PROBES: u32 = 200;

/// Whether Phira gets this event of the track wrong.
pub fn is_text_misplayed(track: &Track, event: &Event) -> bool {
    overshoots(event) || last_with_mark(track).is_some_and(|last| last.origin.id == event.origin.id)
}

/// Phira crashes when an easing types more of a text than there is, from or to nothing.
fn overshoots(event: &Event) -> bool {
    let curve = Curve::of(event);
    let [start, end] = [&event.start, &event.end].map(|text| text.text().chars().count() as f64);
    let is_too_long = |probe: u32| {
        let share = curve.at(f64::from(probe) / f64::from(OVERSHOOT_PROBES));
        start + (end - start) * share > start.max(end) + 0.4
    };
    start.min(end) == 0.0 && curve != Curve::Straight && (1..OVERSHOOT_PROBES).any(is_too_long)
}

/// After the last event Phira shows its end value as it is written.
fn last_with_mark(track: &Track) -> Option<&Event> {
    Some(track.event(track.segments().last()?)).filter(|last| last.end.text().contains(NUMBER_MARK))
}

pub fn bake_texts(played: &PlayedLine) -> Vec<Edit> {
    let lane = Lane::new(0, Property::Text);
    let Some(track) = played.track(lane) else {
        return Vec::new();
    };
    let mut events = Vec::new();
    for segment in track.segments() {
        let event = track.event(segment);
        if overshoots(event) && segment.takes_over < segment.end {
            events.extend(steps_of(track, &played.tempo, segment));
        } else {
            events.push(event.clone());
        }
    }
    if let Some(last) = last_with_mark(track) {
        let over = last.end_time.max(last.start_time);
        let shown = Value::Text(last.end.text().replace(NUMBER_MARK, "").into());
        events.push(steady(last, [over, over + Beat::whole(1)], shown));
    }
    replace_events(&played.line, lane, events)
        .into_iter()
        .collect()
}

/// It has the font of `model`.
fn steady(model: &Event, [from, to]: [Beat; 2], text: Value) -> Event {
    let mut event = Event::new(from, to, text.clone(), text);
    event.change_details(|details| details.font.clone_from(&model.details().font));
    event
}

/// A steady event for each text that the event shows.
fn steps_of(track: &Track, tempo: &TempoMap, segment: &Segment) -> Vec<Event> {
    let event = track.event(segment);
    let length = segment.end - segment.takes_over;
    let count = (length * STEPS_PER_SECOND).ceil().min(MOST_STEPS) as u32;
    let mut steps: Vec<Event> = Vec::new();
    for step in 0..count {
        let seconds = segment.takes_over + length * f64::from(step) / f64::from(count);
        let text = track.value(seconds);
        let beat = beat_at(tempo, seconds).clamp(event.start_time, event.end_time);
        match steps.last_mut() {
            Some(last) if last.start == text => continue,
            Some(last) => last.end_time = beat,
            None => {}
        }
        steps.push(steady(event, [beat, event.end_time], text));
    }
    if let Some(last) = steps.last_mut() {
        last.end = event.end.clone();
    }
    steps
}
