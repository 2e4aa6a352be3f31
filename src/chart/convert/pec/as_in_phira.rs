//! Where Phira plays a PEC otherwise than PhiEditer's own numbers say.

use std::sync::Arc;

use super::{BUILT_IN_OFFSET_MS, Change, Grid, SPEED_UNIT, events_of};
use crate::chart::model::{Chart, Event, Lane, Line, Property, Value};
use crate::document::ObjectId;

const PHIRA_OFFSET_MS: f64 = 150.0;
/// RPE's speed for a PEC's 1. Phira divides the one by 5.85, and the other by 4.5 and then by
/// 0.83175.
const PHIRA_SPEED_UNIT: f64 = 4.5 * 0.831_75 / 5.85;
/// Events that the first step lacks are numbered from here, which is past its last object.
const FIRST_ADDED_ORDINAL: u64 = 1 << 40;

/// Phira fades along a scale on which 255 is 1, while negative alphas stay as they are.
fn level_of(alpha: f64) -> f64 {
    if alpha >= 0.0 { alpha / 255.0 } else { alpha }
}

/// Where the meaning of a level changes.
const LEVEL_EDGES: [f64; 3] = [-2.0, -1.0, 0.0];

/// Any negative level hides the line, but only -1 hides its notes, as a negative alpha does in RPE.
fn alpha_of(level: f64) -> f64 {
    if -2.0 < level && level <= -1.0 {
        -1.0
    } else {
        (level.max(0.0) * 255.0).round()
    }
}

/// The alpha list for changes that are in the order that they end. `None` if no alpha is negative,
/// as then the first step has it right.
pub(super) fn alpha_events(changes: &[Change], grid: &Grid) -> Option<Vec<Event>> {
    if changes.iter().all(|change| change.value >= 0.0) {
        return None;
    }
    let mut played: Vec<Change> = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let before = changes[..index].last();
        let beats = [
            before.map_or(change.beats[0], |before| {
                before.beats[1].max(change.beats[0])
            }),
            change.beats[1],
        ];
        let to = level_of(change.value);
        let from = before.map_or(to, |before| level_of(before.value));
        if beats[0] >= beats[1] || from == to || from.min(to) >= 0.0 {
            played.push(Change {
                beats,
                value: alpha_of(to),
                ..*change
            });
        } else {
            push_fade(&mut played, beats, [from, to], grid);
        }
    }
    Some(events_of(&played, grid))
}

/// A fade with a negative end. It is gradual only while the level is above 0.
fn push_fade(played: &mut Vec<Change>, beats: [f64; 2], [from, to]: [f64; 2], grid: &Grid) {
    let [start, end] = beats.map(|beat| grid.tempo.seconds_at(beat));
    let beat_of = |level: f64| {
        grid.tempo
            .beat_at(start + (end - start) * (level - from) / (to - from))
    };
    let mut levels: Vec<f64> = LEVEL_EDGES
        .into_iter()
        .filter(|edge| from.min(to) < *edge && *edge < from.max(to))
        .chain([from, to])
        .collect();
    levels.sort_by(|a, b| (a - from).abs().total_cmp(&(b - from).abs()));
    let set = |played: &mut Vec<Change>, level: f64, value: f64| {
        if played.last().is_none_or(|last| last.value != value) {
            played.push(Change {
                beats: [beat_of(level); 2],
                value,
                easing: Event::LINEAR,
            });
        }
    };
    for pair in levels.windows(2) {
        let middle = pair[0].midpoint(pair[1]);
        if middle > 0.0 {
            set(played, pair[0], alpha_of(pair[0]));
            let beats = [pair[0], pair[1]].map(beat_of);
            played.push(Change {
                beats,
                value: alpha_of(pair[1]),
                easing: Event::LINEAR,
            });
        } else {
            set(played, pair[0], alpha_of(middle));
        }
    }
    set(played, to, alpha_of(to));
}

/// `alphas` has, for each line, what [`alpha_events`] gave.
pub(super) fn correct(chart: &mut Chart, alphas: Vec<Option<Vec<Event>>>) {
    chart.meta.offset_ms += BUILT_IN_OFFSET_MS - PHIRA_OFFSET_MS;
    let mut ordinals = FIRST_ADDED_ORDINAL..;
    for (line, alphas) in chart.lines.iter_mut().zip(alphas) {
        let line = Arc::make_mut(line);
        change_events(line, Property::Speed, |events| {
            for event in events {
                let written = event.end.number() * SPEED_UNIT[1] / SPEED_UNIT[0];
                event.end = Value::Number(written * PHIRA_SPEED_UNIT);
                event.start = event.end.clone();
            }
        });
        for property in [Property::MoveX, Property::MoveY, Property::Rotate] {
            let is_junk = |event: &Event| !(1..=29).contains(&event.easing);
            if line.events(Lane::new(0, property)).iter().any(is_junk) {
                change_events(line, property, |events| {
                    for event in events.iter_mut().filter(|event| is_junk(event)) {
                        event.easing = Event::LINEAR;
                    }
                });
            }
        }
        let Some(mut alphas) = alphas else { continue };
        change_events(line, Property::Alpha, |written| {
            for (alpha, ordinal) in alphas.iter_mut().zip(&mut ordinals) {
                match written.binary_search_by_key(&alpha.start_time, |event| event.start_time) {
                    Ok(index) => alpha.origin = written[index].origin,
                    Err(_) => alpha.origin.id = ObjectId::loaded(ordinal),
                }
            }
            *written = alphas;
        });
    }
}

fn change_events(line: &mut Line, property: Property, change: impl FnOnce(&mut Vec<Event>)) {
    if let Some(list) = line.list_mut(Lane::new(0, property)) {
        change(&mut list.edit().events);
    }
}
