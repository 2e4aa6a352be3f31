//! A line's notes laid out in seconds and floor positions, and the controls that act on them.

use super::track::union;
use super::{Curve, TempoMap, UNITS_PER_FLOOR};
use crate::chart::model::{Control, ControlKey, Note};
use crate::document::json::Tracked;

/// How many notes are ruled out of a frame by one test.
const RUN_LENGTH: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct TimedNote {
    /// In chart seconds; equal unless it is a hold.
    pub hit: f64,
    pub end: f64,
    /// The line's floor position at those two times.
    pub floors: [f64; 2],
    index: usize,
}

/// Bounds on a run of notes. Speed can be negative, so time alone does not say which notes are near.
struct Run {
    last_end: f64,
    /// How many of them are not fake.
    scored: usize,
    floors: [f64; 2],
    least_speed: f64,
    greatest_offset: f64,
}

pub struct NoteTrack {
    pub(super) list: Tracked<Vec<Note>>,
    /// By hit time.
    timed: Vec<TimedNote>,
    runs: Vec<Run>,
}

impl NoteTrack {
    pub(super) fn new(list: &Tracked<Vec<Note>>, tempo: &TempoMap, floor: impl Fn(f64) -> f64) -> Self {
        let time = |(index, note): (usize, &Note)| {
            let hit = tempo.seconds(note.start_time);
            let end = if note.is_hold() { tempo.seconds(note.end_time).max(hit) } else { hit };
            let head = floor(hit);
            TimedNote { hit, end, floors: [head, if end > hit { floor(end) } else { head }], index }
        };
        let mut timed: Vec<TimedNote> = list.iter().enumerate().map(time).collect();
        timed.sort_by(|a, b| a.hit.total_cmp(&b.hit));
        let bound = |notes: &[TimedNote]| {
            let mut run = Run {
                last_end: f64::MIN,
                scored: 0,
                floors: [f64::MAX, f64::MIN],
                least_speed: f64::MAX,
                greatest_offset: 0.0,
            };
            for timed in notes {
                let note = &list[timed.index];
                run.last_end = run.last_end.max(timed.end);
                run.scored += usize::from(note.fake == 0);
                run.floors = union(run.floors, union([timed.floors[0]; 2], [timed.floors[1]; 2]));
                run.least_speed = run.least_speed.min(note.speed.abs());
                run.greatest_offset = run.greatest_offset.max((note.speed * note.y_offset).abs());
            }
            run
        };
        Self { list: list.clone(), runs: timed.chunks(RUN_LENGTH).map(bound).collect(), timed }
    }

    pub fn timed(&self) -> &[TimedNote] {
        &self.timed
    }

    pub fn note(&self, timed: &TimedNote) -> &Note {
        &self.list[timed.index]
    }

    pub(super) fn last_end(&self) -> f64 {
        self.runs.iter().map(|run| run.last_end).fold(0.0, f64::max)
    }

    /// How many notes that are not fake are over by this time, and how many there are.
    pub(super) fn scored(&self, seconds: f64) -> [usize; 2] {
        let over = |(run, notes): (&Run, &[TimedNote])| match () {
            () if run.last_end <= seconds => run.scored,
            () if notes[0].hit > seconds => 0,
            () => notes.iter().filter(|timed| timed.end <= seconds && self.note(timed).fake == 0).count(),
        };
        [
            self.runs.iter().zip(self.timed.chunks(RUN_LENGTH)).map(over).sum(),
            self.runs.iter().map(|run| run.scored).sum(),
        ]
    }

    /// The notes that are hit or held at any time after `from` and up to `to`, the latest first.
    pub(super) fn played_between(&self, from: f64, to: f64) -> impl Iterator<Item = &TimedNote> {
        let begun = &self.timed[..self.timed.partition_point(|timed| timed.hit <= to)];
        let runs = self.runs.iter().zip(begun.chunks(RUN_LENGTH)).rev().filter(move |(run, _)| run.last_end > from);
        runs.flat_map(|(_, notes)| notes.iter().rev()).filter(move |timed| timed.end > from)
    }

    /// The notes not yet over that may be within `reach` chart units of the line, and a few more.
    pub(super) fn near(&self, seconds: f64, floor: f64, reach: f64) -> impl Iterator<Item = &TimedNote> {
        let runs = self.runs.iter().zip(self.timed.chunks(RUN_LENGTH)).filter(move |(run, notes)| {
            let gap = (run.floors[0] - floor).max(floor - run.floors[1]).max(0.0);
            let nearest = gap * UNITS_PER_FLOOR * run.least_speed - run.greatest_offset;
            run.last_end > seconds && (nearest <= reach || notes[0].hit <= seconds)
        });
        runs.flat_map(|(_, notes)| notes).filter(move |note| note.end > seconds)
    }
}

pub struct ControlCurve {
    neutral: f64,
    /// By distance; none if they change nothing.
    keys: Vec<ControlKey>,
}

impl ControlCurve {
    pub fn new(control: Control, keys: &[ControlKey]) -> Self {
        let neutral = control.neutral();
        let mut keys = if keys.iter().all(|key| key.value == neutral) { Vec::new() } else { keys.to_vec() };
        keys.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Self { neutral, keys }
    }

    pub fn at(&self, distance: f64) -> f64 {
        let (nearer, farther) = self.keys.split_at(self.keys.partition_point(|key| key.distance <= distance));
        match (nearer.last(), farther.first()) {
            (Some(near), Some(far)) => {
                let progress = (distance - near.distance) / (far.distance - near.distance);
                near.value + (far.value - near.value) * Curve::numbered(far.easing).at(progress)
            }
            (near, far) => near.or(far).map_or(self.neutral, |key| key.value),
        }
    }

    /// For the control of distance: no note farther than the result is brought within `reach` of the line.
    pub fn farthest_within(&self, reach: f64) -> f64 {
        let (Some(first), Some(last)) = (self.keys.first(), self.keys.last()) else { return reach };
        let between = self.keys.windows(2).map(|pair| {
            // Elastic, which overshoots most, does so by less than half.
            let is_straight = Curve::numbered(pair[1].easing) == Curve::Straight;
            let slack = if is_straight { 0.0 } else { (pair[1].value - pair[0].value).abs() / 2.0 };
            let [least, greatest] = union([pair[0].value; 2], [pair[1].value; 2]);
            ([pair[0].distance, pair[1].distance], [least - slack, greatest + slack])
        });
        let beyond = [([f64::MIN, first.distance], [first.value; 2]), ([last.distance, f64::MAX], [last.value; 2])];
        let least_size = |[low, high]: [f64; 2]| low.max(-high).max(0.0);
        let farthest = |(distances, values): ([f64; 2], [f64; 2])| {
            let limit = reach / least_size(values);
            (least_size(distances) <= limit).then(|| limit.min(distances[0].abs().max(distances[1].abs())))
        };
        between.chain(beyond).filter_map(farthest).fold(0.0, f64::max)
    }
}
