//! When each line moves and when it can be seen, worked out once for each state of the line.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crate::chart::model::{Property, Value};
use crate::chart::playback::{PlayedLine, Track};
use crate::document::ObjectId;
use crate::document::job::{Job, Waker};

/// More events than this are summed up in the background.
const MOST_EVENTS_AT_ONCE: usize = 10_000;
/// A fade through 0 is placed to within this part of its length.
const FADE_STEPS: u8 = 16;

/// Stretches of chart seconds, in order and apart from one another.
#[derive(Default)]
pub(super) struct Stretches(Vec<[f64; 2]>);

impl Stretches {
    /// It must not start before the last one does.
    fn push(&mut self, [start, end]: [f64; 2]) {
        match self.0.last_mut() {
            Some([_, last_end]) if start <= *last_end => *last_end = last_end.max(end),
            Some(_) | None => self.0.push([start, end]),
        }
    }

    /// Those in view, with any that are less than `finest` seconds long and apart joined. The cost
    /// is that of the view, however many there are.
    pub(super) fn within(&self, [from, to]: [f64; 2], finest: f64) -> Vec<[f64; 2]> {
        let mut shown = Self::default();
        let mut rest = &self.0[self.0.partition_point(|[_, end]| *end < from)..];
        while let Some(&[start, end]) = rest.first()
            && start <= to
        {
            let reach = end.max(start + finest);
            let joined = rest.partition_point(|[start, _]| *start <= reach).max(1);
            let [_, last_end] = rest[joined - 1];
            shown.push([start.max(from), last_end.max(reach).min(to)]);
            rest = &rest[joined..];
        }
        shown.0
    }
}

pub(super) struct Summary {
    /// Holding this keeps its address from being used again.
    of: Weak<PlayedLine>,
    /// When the line's own place or angle changes. A jump has no length.
    pub moves: Stretches,
    /// When its alpha is above 0.
    pub visible: Stretches,
}

impl Summary {
    fn of(played: &Arc<PlayedLine>) -> Self {
        Self {
            of: Arc::downgrade(played),
            moves: moves(played),
            visible: visible(played),
        }
    }
}

fn tracks<'a>(played: &'a PlayedLine, properties: &[Property]) -> Vec<&'a Arc<Track>> {
    let lanes = played.line.lists().map(|(lane, _)| lane);
    let wanted = lanes.filter(|lane| properties.contains(&lane.property));
    wanted.filter_map(|lane| played.track(lane)).collect()
}

fn moves(played: &PlayedLine) -> Stretches {
    let mut changes = Vec::new();
    for track in tracks(
        played,
        &[Property::MoveX, Property::MoveY, Property::Rotate],
    ) {
        let mut held: Option<&Value> = None;
        for segment in track.segments() {
            let event = track.event(segment);
            if event.start != event.end {
                changes.push([segment.start, segment.end]);
            } else if held.is_some_and(|held| *held != event.start) {
                changes.push([segment.start; 2]);
            }
            held = Some(&event.end);
        }
    }
    changes.sort_by(|[a, _], [b, _]| a.total_cmp(b));
    let mut moves = Stretches::default();
    for change in changes {
        moves.push(change);
    }
    moves
}

fn visible(played: &PlayedLine) -> Stretches {
    let tracks = tracks(played, &[Property::Alpha]);
    let segments = tracks.iter().flat_map(|track| track.segments());
    let mut edges: Vec<f64> = segments
        .flat_map(|segment| [segment.takes_over, segment.end])
        .chain([0.0])
        .collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    let is_visible = |seconds: f64| played.sum(Property::Alpha, seconds) > 0.0;
    let mut visible = Stretches::default();
    for (&start, &end) in edges.iter().zip(&edges[1..]) {
        let at = |share: f64| start * (1.0 - share) + end * share;
        let is_even = is_visible(at(0.01)) == is_visible(at(0.99));
        let steps = if is_even { 1 } else { FADE_STEPS };
        for step in 0..steps {
            let part = [0.0, 0.5, 1.0].map(|within| (f64::from(step) + within) / f64::from(steps));
            let [from, middle, to] = part.map(at);
            if is_visible(middle) {
                visible.push([from, to]);
            }
        }
    }
    if let Some(&last) = edges.last().filter(|last| is_visible(**last)) {
        visible.push([last, f64::INFINITY]);
    }
    visible
}

#[derive(Default)]
pub(super) struct Summaries {
    known: HashMap<ObjectId, Summary>,
    job: Option<Job<Vec<(ObjectId, Summary)>>>,
}

impl Summaries {
    /// It may be an edit behind while [`Self::is_working`].
    pub(super) fn get(&self, line: ObjectId) -> Option<&Summary> {
        self.known.get(&line)
    }

    pub(super) fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Once a frame, whether or not any line is in view.
    pub(super) fn take_finished(&mut self) {
        if let Some(Ok(finished)) = Job::take_finished(&mut self.job) {
            self.known.extend(finished);
        }
    }

    /// Brings those of the lines in view up to date.
    pub(super) fn refresh(&mut self, in_view: &[Arc<PlayedLine>], waker: &Waker) {
        if self.is_working() {
            return;
        }
        let is_stale = |played: &&Arc<PlayedLine>| {
            let known = self.get(played.line.id());
            known.is_none_or(|summary| summary.of.as_ptr() != Arc::as_ptr(played))
        };
        let stale: Vec<Arc<PlayedLine>> = in_view.iter().filter(is_stale).cloned().collect();
        let lists = stale.iter().flat_map(|played| played.line.lists());
        let event_count: usize = lists.map(|(_, list)| list.events.len()).sum();
        let sum_up = move || {
            let summary = |played: &Arc<PlayedLine>| (played.line.id(), Summary::of(played));
            stale.iter().map(summary).collect::<Vec<_>>()
        };
        if event_count <= MOST_EVENTS_AT_ONCE {
            self.known.extend(sum_up());
        } else {
            self.job = Some(Job::spawn(waker, move |_| sum_up()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::model::Chart;
    use crate::chart::playback::Playback;
    use crate::document::Model;

    #[test]
    fn a_summary_has_the_moves_the_jumps_and_the_times_with_alpha() {
        let events = |events: &[[i32; 4]]| -> serde_json::Value {
            let event = |[from, to, start, end]: &[i32; 4]| serde_json::json!({ "startTime": [from, 0, 1], "endTime": [to, 0, 1], "start": start, "end": end });
            events.iter().map(event).collect()
        };
        let chart = serde_json::json!({
            "BPMList": [{ "bpm": 60, "startTime": [0, 0, 1] }],
            "META": {},
            "judgeLineList": [{ "eventLayers": [{
                "moveXEvents": events(&[[0, 1, 0, 0], [2, 4, 0, 50], [8, 9, 0, 0]]),
                "rotateEvents": events(&[[3, 5, 0, 90]]),
                "alphaEvents": events(&[[0, 1, 0, 0], [2, 6, 255, -255], [9, 10, 255, 255]]),
            }] }],
        });
        let chart = Chart::parse(chart.to_string().into()).unwrap();
        let summary = Summary::of(&Playback::new(&chart).lines()[0]);
        assert_eq!(summary.moves.0, [[2.0, 5.0], [8.0, 8.0]]);
        assert_eq!(summary.visible.0, [[2.0, 4.0], [9.0, f64::INFINITY]]);
    }

    #[test]
    fn a_view_gets_no_more_stretches_than_it_can_tell_apart() {
        let dense = (0..100_000).map(|index| [f64::from(index), f64::from(index) + 0.5]);
        let dense = Stretches(dense.collect());
        assert!(dense.within([0.0, 100_000.0], 1000.0).len() <= 100);
        assert_eq!(dense.within([7.25, 8.75], 0.01), [[7.25, 7.5], [8.0, 8.5]]);
    }
}
