//! Events that are out of order or in one another's way.

use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::editing::events::{EventSubset, Rewrite};
use crate::chart::mending;
use crate::document::Severity::{Error, Warning};

pub(crate) static RULES: &[Rule] = &[
    Rule {
        code: "chart-events-unsorted",
        severity: Error,
        find: |subject| {
            let lists = subject.line.lists();
            let pairs =
                lists.flat_map(|(lane, list)| list.events.windows(2).map(move |pair| (lane, pair)));
            pairs
                .filter(|(_, pair)| pair[1].start_time < pair[0].start_time)
                .map(|(lane, pair)| Spot::Event(lane, &pair[1]))
                .collect()
        },
        fix: Some(|subject, _| Edit::Batch(mending::sort_events(subject.line))),
    },
    Rule {
        code: "chart-events-overlap",
        severity: Warning,
        find: overlapped,
        fix: Some(trim),
    },
    Rule {
        code: "chart-event-reversed",
        severity: Warning,
        find: |subject| subject.events_where(|_, event| event.end_time < event.start_time),
        fix: Some(|subject, spots| {
            subject.change(spots, |event| event.end_time = event.start_time, |_| {})
        }),
    },
];

/// Each event that starts before an earlier one has ended.
fn overlapped<'a>(subject: Subject<'a>) -> Vec<Spot<'a>> {
    let played = &subject.playback.lines()[subject.index];
    let tracks = subject
        .line
        .lists()
        .filter_map(|(lane, _)| Some((lane, played.track(lane)?)));
    let spots = tracks.flat_map(|(lane, track)| {
        let segments = track
            .segments()
            .iter()
            .filter(|segment| segment.is_overlapped());
        segments.map(move |segment| Spot::Event(lane, track.event(segment)))
    });
    spots.collect()
}

fn trim(subject: Subject, _: &[Spot]) -> Edit {
    let played = &subject.playback.lines()[subject.index];
    let lists = subject
        .line
        .lists()
        .filter_map(|(lane, _)| EventSubset::such_that(played, lane, |_| true));
    Rewrite::edit(lists.map(|events| events.trim_overlaps()).collect())
        .unwrap_or(Edit::Batch(Vec::new()))
}
