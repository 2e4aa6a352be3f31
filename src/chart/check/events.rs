//! Events that are out of order or in one another's way.

use super::{Rule, Spot, Subject};
use crate::chart::edit::Edit;
use crate::chart::events::{Chosen, Rewrite};
use crate::chart::list_edit::{ListEdit, Splice};
use crate::chart::model::{Event, Lane};
use crate::document::Severity::{Error, Warning};

pub static RULES: &[Rule] = &[
    Rule {
        code: "chart-events-unsorted",
        severity: Error,
        find: |subject| {
            let lists = subject.line.lists();
            let pairs = lists.flat_map(|(lane, list)| list.events.windows(2).map(move |pair| (lane, pair)));
            pairs
                .filter(|(_, pair)| pair[1].start_time < pair[0].start_time)
                .map(|(lane, pair)| Spot::Event(lane, &pair[1]))
                .collect()
        },
        fix: Some(sort),
    },
    Rule {
        code: "chart-events-overlap",
        severity: Warning,
        find: |subject| overlaps(subject).map(|(lane, _, later)| Spot::Event(lane, later)).collect(),
        fix: Some(trim),
    },
    Rule {
        code: "chart-event-reversed",
        severity: Warning,
        find: |subject| subject.events_where(|_, event| event.end_time < event.start_time),
        fix: Some(|subject, spots| subject.change(spots, |event| event.end_time = event.start_time, |_| {})),
    },
];

fn sorted(events: &[Event]) -> Vec<&Event> {
    let mut sorted: Vec<&Event> = events.iter().collect();
    sorted.sort_by_key(|event| event.start_time);
    sorted
}

/// Each event that starts before the one before it has ended, with that one.
fn overlaps<'a>(subject: Subject<'a>) -> impl Iterator<Item = (Lane, &'a Event, &'a Event)> {
    subject.line.lists().flat_map(|(lane, list)| {
        let sorted = sorted(&list.events);
        let pairs = sorted.windows(2).filter(|pair| pair[1].start_time < pair[0].end_time);
        pairs.map(|pair| (lane, pair[0], pair[1])).collect::<Vec<_>>()
    })
}

fn sort(subject: Subject, _: &[Spot]) -> Edit {
    let unsorted = subject.line.lists().filter(|(_, list)| !list.events.is_sorted_by_key(|event| event.start_time));
    let edits = unsorted.map(|(lane, list)| {
        let remove = list.events.iter().map(|event| event.origin.id).collect();
        let insert = sorted(&list.events).into_iter().cloned().enumerate().collect();
        Edit::Events { line: subject.line.id(), lane, change: ListEdit::Splice(Splice { remove, insert }) }
    });
    Edit::Batch(edits.collect())
}

fn trim(subject: Subject, _: &[Spot]) -> Edit {
    let played = &subject.playback.lines()[subject.index];
    let lists = subject.line.lists().filter_map(|(lane, _)| Chosen::such_that(played, lane, |_| true));
    Rewrite::edit(lists.map(|events| events.trim_overlaps()).collect()).unwrap_or(Edit::Batch(Vec::new()))
}
