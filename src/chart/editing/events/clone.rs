//! Copying events to many lines at once.

use std::collections::{BTreeMap, HashSet};

use super::{EventSubset, Part, Rewrite, Shift};
use crate::chart::model::{Beat, Event, Property};
use crate::chart::playback::PlayedLine;

/// Reads line numbers as RPE does: `1 3 5:9`, where a range may also run backwards. Each line is
/// given once.
pub fn parse_lines(text: &str, line_count: usize) -> Option<Vec<usize>> {
    let number = |text: &str| text.parse::<usize>().ok().filter(|line| *line < line_count);
    let mut lines = Vec::new();
    for word in text.split([' ', ',', '，']).filter(|word| !word.is_empty()) {
        let (first, last) = word.split_once([':', '：', '-']).unwrap_or((word, word));
        let first = number(first)?;
        let last = number(last)?;
        lines.extend((first..=last).chain((last..=first).rev()));
    }
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(*line));
    (!lines.is_empty()).then_some(lines)
}

/// How much later and higher each line's copy is than the last.
#[derive(Clone, Debug)]
pub struct CloneSteps {
    pub time: Beat,
    /// Each property has its own unit, and so its own step. One that is not named keeps its values.
    pub values: BTreeMap<Property, f64>,
}

/// Each line's copy is one step later and higher than the last, the first one step from the
/// original. What the copies land on is cut away, and plays as before on either side of them.
pub fn clone_to_lines(
    lists: &[EventSubset],
    targets: &[&PlayedLine],
    steps: &CloneSteps,
) -> Vec<Rewrite> {
    let mut rewrites = Vec::new();
    for (count, target) in (1..).zip(targets) {
        for list in lists {
            let value_step = steps.values.get(&list.lane.property).unwrap_or(&0.0);
            let shift = Shift {
                time: steps.time * Beat::whole(count),
                value: value_step * f64::from(count),
            };
            let copy = |event: &Event| {
                let mut copy = event.clone();
                copy.origin = event.origin.copied();
                shift.apply(Part::Body, list.lane.property, &mut copy);
                copy
            };
            let put = list.events().map(copy).collect();
            let mut rewrite = Rewrite {
                line: target.line.id(),
                lane: list.lane,
                remove: Vec::new(),
                put,
            };
            make_room(target, &mut rewrite);
            rewrites.push(rewrite);
        }
    }
    rewrites
}

fn make_room(target: &PlayedLine, rewrite: &mut Rewrite) {
    let spans: Vec<[Beat; 2]> = rewrite
        .put
        .iter()
        .map(|copy| [copy.start_time, copy.end_time])
        .collect();
    let covering = |event: &Event| {
        let start = event.start_time;
        let end = event.end_time;
        let later = &spans[spans.partition_point(|span| span[1] <= start && span[0] < start)..];
        later
            .iter()
            .take_while(move |span| span[0] < end || span[0] == start)
    };
    let Some(covered) = EventSubset::such_that(target, rewrite.lane, |event| {
        covering(event).next().is_some()
    }) else {
        return;
    };
    for &index in &covered.indices {
        let event = covered.event(index);
        rewrite.remove.push(event.origin.id);
        let mut from = covered.takeover(index);
        for [start, end] in covering(event).copied().chain([[event.end_time; 2]]) {
            if from < start {
                rewrite.put.extend(covered.part(index, [from, start]));
            }
            from = from.max(end);
        }
    }
    covered.trim_followers(&covered.indices, rewrite);
}
