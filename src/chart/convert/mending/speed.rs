//! Speed events that Phira would play otherwise, rewritten as straight ones that scroll the line as
//! far.

use super::replace_events;
use super::timing::beat_at;
use crate::chart::convert::ramp;
use crate::chart::edit::Edit;
use crate::chart::editing::events::{lead_in, set_easing};
use crate::chart::model::{Beat, Event, Property};
use crate::chart::playback::bake;
use crate::chart::playback::{
    Curve, PlayedLine, Segment, SpeedRule, TempoMap, Track, UNITS_PER_FLOOR,
};

/// How far baking may move a note, in chart units.
const TOLERANCE: f64 = 0.25;
const SHORTEST_RAMP_SECONDS: f64 = 0.001;
const MOST_RAMP_HALVINGS: u32 = 20;

/// Whether Phira gets this speed event wrong wherever it lies. `eases_speed` is whether it has
/// `useRpe170Speed`.
pub fn is_speed_misplayed(event: &Event, rule: SpeedRule, eases_speed: bool) -> bool {
    let curve = Curve::of(event);
    let [start, end] = [event.start.number(), event.end.number()];
    match curve {
        _ if rule == SpeedRule::Linear => false,
        // Phira crashes on a bezier with an easing number, and otherwise ignores it.
        Curve::Bezier(_) => start != end || eases_speed && event.easing > Event::LINEAR,
        _ if start == end || !eases_speed => false,
        // Easing 0 holds the start value, and a number past the last takes the eased path.
        Curve::Straight => event.easing == 0 || event.easing > Event::LINEAR,
        // It finds the slopes at the ends in single precision, which leaves about one digit of
        // them.
        _ if rule == SpeedRule::FollowsSlope => true,
        // It keeps the curve as a share of the whole distance, which is lost if the line ends where
        // it began.
        Curve::Eased { .. } => {
            (start + (end - start) * curve.area(1.0)).abs() < 0.01 * (end - start).abs()
        }
    }
}

pub fn bake_speeds(played: &PlayedLine, rule: SpeedRule, eases_speed: bool) -> Vec<Edit> {
    let lanes = played
        .line
        .lists()
        .map(|(lane, _)| lane)
        .filter(|lane| lane.property == Property::Speed);
    let edits = lanes.filter_map(|lane| {
        let events = baked_list(played.track(lane)?, &played.tempo, rule, eases_speed)?;
        replace_events(&played.line, lane, events)
    });
    edits.collect()
}

/// `None` if the list needs nothing.
fn baked_list(
    track: &Track,
    tempo: &TempoMap,
    rule: SpeedRule,
    eases_speed: bool,
) -> Option<Vec<Event>> {
    let is_faulty = |segment: &Segment| {
        let event = track.event(segment);
        // With its flag, Phira squeezes a whole ramp into what an overlap or the chart's start
        // leaves of it. Without, it runs the other layers backwards to a start before the chart's,
        // which for a jump gives no number.
        let is_squeezed = eases_speed && event.start != event.end && segment.is_overlapped();
        is_squeezed || segment.start < 0.0 || is_speed_misplayed(event, rule, eases_speed)
    };
    if !track.segments().iter().any(is_faulty) {
        return None;
    }
    // A first step would start at another speed than the one that holds before it.
    let first = track.event(&track.segments()[0]);
    let mut events = if first.start_time > Beat::ZERO {
        vec![lead_in(first)]
    } else {
        Vec::new()
    };
    for segment in track.segments() {
        let event = track.event(segment);
        let earliest = events.last().map_or(beat_at(tempo, 0.0), |last| {
            last.end_time.max(last.start_time)
        });
        let from = event.start_time.max(earliest);
        if from == event.start_time && !is_faulty(segment) {
            events.push(event.clone());
            continue;
        }
        let mut pieces = if from < event.end_time {
            pieces_of(track, tempo, segment, from)
        } else {
            vec![ramp([from; 2], [event.end.number(); 2])]
        };
        // The first keeps the event's place in the file, with any keys that Trowel does not know.
        let mut first = event.clone();
        set_easing(&mut first, Event::LINEAR);
        first.link_group = 0;
        first.start_time = pieces[0].start_time;
        first.end_time = pieces[0].end_time;
        first.start = pieces[0].start.clone();
        first.end = pieces[0].end.clone();
        pieces[0] = first;
        events.append(&mut pieces);
    }
    Some(events)
}

/// Steps of steady speed from `from` to the event's end. Each scrolls exactly as far as the event
/// does in its time, so that errors do not add up. The last is a ramp to the event's end value, as
/// that holds afterwards.
fn pieces_of(track: &Track, tempo: &TempoMap, segment: &Segment, from: Beat) -> Vec<Event> {
    let event = track.event(segment);
    let [start, end] = [event.start.number(), event.end.number()];
    let is_on_the_straight = |progress: f64| {
        (track.number_in(segment, progress) - start - (end - start) * progress).abs()
            <= 1e-9 * (end - start).abs()
    };
    let mut knots = vec![from];
    if ![0.13, 0.37, 0.81].into_iter().all(is_on_the_straight) {
        let span = [tempo.seconds(from), segment.end];
        let steps = bake::pieces(&span, TOLERANCE / UNITS_PER_FLOOR, |seconds| {
            [track.floor(seconds)]
        });
        knots.extend(
            steps
                .iter()
                .skip(1)
                .map(|step| beat_at(tempo, step.seconds[0])),
        );
        // A curve that is steep at its end would otherwise get a last ramp that strays far from it.
        let mut last_start = steps.last().map_or(segment.end, |step| step.seconds[0]);
        for _ in 0..MOST_RAMP_HALVINGS {
            let is_short = segment.end - last_start <= SHORTEST_RAMP_SECONDS;
            if is_short || ramp_error(track, last_start, segment.end, end) <= TOLERANCE {
                break;
            }
            last_start = last_start.midpoint(segment.end);
            knots.push(beat_at(tempo, last_start));
        }
        knots.retain(|beat| from <= *beat && *beat < event.end_time);
        knots.dedup();
    }
    knots.push(event.end_time);
    let piece = |pair: &[Beat]| {
        let [early, late] = [pair[0], pair[1]].map(|beat| tempo.seconds(beat));
        // Rounded, or a straight ramp would come back with noise in its last digits.
        let tidy = |speed: f64| {
            if speed.is_finite() {
                (speed * 1e9).round() / 1e9
            } else {
                end
            }
        };
        let mean = (track.floor(late) - track.floor(early)) / (late - early);
        let values = if pair[1] == event.end_time {
            [tidy(2.0 * mean - end), end]
        } else {
            [tidy(mean); 2]
        };
        ramp([pair[0], pair[1]], values)
    };
    knots.windows(2).map(piece).collect()
}

/// How far a ramp that scrolls as far as the track between two times, and ends on `speed`, strays
/// from a steady step.
fn ramp_error(track: &Track, early: f64, late: f64, speed: f64) -> f64 {
    (speed * (late - early) - (track.floor(late) - track.floor(early))).abs() / 4.0
        * UNITS_PER_FLOOR
}
