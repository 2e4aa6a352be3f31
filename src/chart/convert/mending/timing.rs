//! Times that Phira reads otherwise: it sorts no list, divides by a zero denominator and ignores
//! `bpmfactor`.

use super::{change_events, change_notes, replace_events};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Line, LineSettings, Note, Tempo};
use crate::chart::playback::{PlayedLine, TempoMap};

/// Every usual division of a beat divides this, so that a time which is a simple fraction comes out
/// as one.
const FINEST_DIVISION: u32 = 1_008_000;

/// The beat of a time in chart seconds, to within a microsecond.
pub(super) fn beat_at(tempo: &TempoMap, seconds: f64) -> Beat {
    Beat::nearest(tempo.beat_at(seconds), FINEST_DIVISION)
}

fn reduced(beat: Beat) -> Beat {
    beat + Beat::ZERO
}

pub(super) fn mend_tempos(chart: &Chart) -> Option<Edit> {
    let is_broken = chart
        .tempos
        .iter()
        .any(|tempo| tempo.start_time.has_zero_denominator());
    if !is_broken && chart.tempos.is_sorted_by_key(|tempo| tempo.start_time) {
        return None;
    }
    let tempos = chart.tempos.iter().map(|tempo| Tempo {
        start_time: reduced(tempo.start_time),
        ..*tempo
    });
    Some(Edit::tempos(tempos.collect()))
}

fn retimed_event(event: &Event, retime: impl Fn(Beat) -> Beat) -> Event {
    let mut retimed = event.clone();
    retimed.start_time = retime(event.start_time);
    retimed.end_time = retime(event.end_time);
    retimed
}

fn retimed_note(note: &Note, retime: impl Fn(Beat) -> Beat) -> Note {
    Note {
        start_time: retime(note.start_time),
        end_time: retime(note.end_time),
        ..note.clone()
    }
}

pub(super) fn reduce_beats(line: &Line) -> Vec<Edit> {
    let is_broken = |beats: [Beat; 2]| beats.into_iter().any(Beat::has_zero_denominator);
    let mut edits = change_events(line, |_, event| {
        is_broken([event.start_time, event.end_time]).then(|| retimed_event(event, reduced))
    });
    edits.extend(change_notes(line, |note| {
        is_broken([note.start_time, note.end_time]).then(|| retimed_note(note, reduced))
    }));
    edits
}

pub fn sort_events(line: &Line) -> Vec<Edit> {
    let unsorted = line
        .lists()
        .filter(|(_, list)| !list.events.is_sorted_by_key(|event| event.start_time));
    let sorted = unsorted.filter_map(|(lane, list)| {
        let mut events = list.events.clone();
        events.sort_by_key(|event| event.start_time);
        replace_events(line, lane, events)
    });
    sorted.collect()
}

/// Moves everything on the line to the beat at which the chart's own `tempo` reaches its time.
pub fn remove_bpm_factor(played: &PlayedLine, tempo: &TempoMap) -> Vec<Edit> {
    let line = &*played.line;
    if played.tempo == *tempo {
        return Vec::new();
    }
    let retime = |beat| beat_at(tempo, played.tempo.seconds(beat));
    let lists = line.lists().filter_map(|(lane, list)| {
        replace_events(
            line,
            lane,
            list.events
                .iter()
                .map(|event| retimed_event(event, retime))
                .collect(),
        )
    });
    let mut edits: Vec<Edit> = lists.collect();
    edits.extend(change_notes(line, |note| Some(retimed_note(note, retime))));
    let settings = Box::new(LineSettings {
        bpm_factor: 1.0,
        ..line.settings.clone()
    });
    edits.push(Edit::LineSettings {
        line: line.id(),
        settings,
    });
    edits
}
