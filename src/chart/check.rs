//! What is wrong with a chart that opened.

use super::model::{Beat, Chart, Line};
use crate::document::{ObjectId, Place, Problem};
use crate::tr;

pub fn problems(chart: &Chart) -> Vec<Problem> {
    let mut problems = Vec::new();
    check_tempos(chart, &mut problems);
    check_links(chart, &mut problems);
    for (index, line) in chart.lines.iter().enumerate() {
        check_times(index, line, &mut problems);
    }
    problems
}

fn place(id: ObjectId, description: String) -> Place {
    Place::Object { id, description }
}

/// Lines go by RPE's own numbers, from 0, which are what `father` holds.
fn line_place(index: usize, line: &Line) -> Place {
    place(line.id(), tr!("chart-place-line", line = index))
}

fn zero_denominator(place: Place) -> Problem {
    Problem::warning("chart-zero-denominator", place, tr!("chart-zero-denominator"))
}

fn check_tempos(chart: &Chart, problems: &mut Vec<Problem>) {
    if chart.tempos.is_empty() {
        problems.push(Problem::error("chart-no-bpm", Place::WholeFile, tr!("chart-no-bpm")));
    }
    for tempo in &chart.tempos {
        let place = || place(tempo.origin.id, tr!("chart-place-tempo", beat = tempo.start_time.to_string()));
        if tempo.bpm <= 0.0 {
            problems.push(Problem::error("chart-bad-bpm", place(), tr!("chart-bad-bpm", bpm = tempo.bpm)));
        }
        if tempo.start_time.has_zero_denominator() {
            problems.push(zero_denominator(place()));
        }
    }
}

fn check_links(chart: &Chart, problems: &mut Vec<Problem>) {
    let is_within = |index: i32, count: usize| usize::try_from(index).is_ok_and(|index| index < count);
    let links = chart.link_indices();
    for (index, (line, &[father, group])) in chart.lines.iter().zip(&links).enumerate() {
        if father != -1 && !is_within(father, chart.lines.len()) {
            let message = tr!("chart-bad-father", father = father);
            problems.push(Problem::error("chart-bad-father", line_place(index, line), message));
        }
        // A file with no list of groups still has the default one.
        if !is_within(group, chart.groups.len().max(1)) {
            let message = tr!("chart-bad-group", group = group);
            problems.push(Problem::warning("chart-bad-group", line_place(index, line), message));
        }
    }
    for index in chart.ancestry().cuts {
        let message = tr!("chart-father-cycle", father = links[index][0]);
        problems.push(Problem::error("chart-father-cycle", line_place(index, &chart.lines[index]), message));
    }
}

fn check_times(index: usize, line: &Line, problems: &mut Vec<Problem>) {
    if line.settings.bpm_factor <= 0.0 {
        let message = tr!("chart-bad-bpm-factor", factor = line.settings.bpm_factor);
        problems.push(Problem::error("chart-bad-bpm-factor", line_place(index, line), message));
    }
    let is_broken = |start: Beat, end: Beat| start.has_zero_denominator() || end.has_zero_denominator();
    for (lane, list) in line.lists() {
        for event in list.events.iter().filter(|event| is_broken(event.start_time, event.end_time)) {
            let (property, beat) = (lane.property.label(), event.start_time.to_string());
            let description = tr!("chart-place-event", line = index, property = property, beat = beat);
            problems.push(zero_denominator(place(event.origin.id, description)));
        }
    }
    for note in line.notes.iter().filter(|note| is_broken(note.start_time, note.end_time)) {
        let description = tr!("chart-place-note", line = index, beat = note.start_time.to_string());
        problems.push(zero_denominator(place(note.origin.id, description)));
    }
}
