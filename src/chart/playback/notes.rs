//! A line's notes laid out in seconds and floor positions, and the controls that act on them.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use super::track::union;
use super::{Curve, TempoMap, UNITS_PER_FLOOR};
use crate::chart::model::{Control, ControlKey, Note};
use crate::document::json::Tracked;

/// How many notes are ruled out of a frame by one test.
const RUN_LENGTH: usize = 32;
/// On a line with more notes, floor positions are shifted after a change of speed rather than all
/// worked out again.
const MOST_EXACT_NOTES: usize = 2000;
/// Beyond this, a shift would lose digits that can be seen.
const GREATEST_SHIFTED_FLOOR: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct TimedNote {
    /// In chart seconds; equal unless it is a hold.
    pub hit: f64,
    pub end: f64,
    /// The line's floor position at those two times. Within a track, it lacks its run's shift.
    pub(super) floors: [f64; 2],
    index: usize,
}

impl TimedNote {
    fn order(&self, other: &Self) -> Ordering {
        self.hit
            .total_cmp(&other.hit)
            .then(self.index.cmp(&other.index))
    }

    fn shifted(self, by: f64) -> Self {
        Self {
            floors: self.floors.map(|floor| floor + by),
            ..self
        }
    }

    fn find_floors(&mut self, floor: impl Fn(f64) -> f64) {
        let head = floor(self.hit);
        self.floors = [
            head,
            if self.end > self.hit {
                floor(self.end)
            } else {
                head
            },
        ];
    }
}

/// Bounds on a run of notes. Speed can be negative, so time alone does not say which notes are
/// near.
#[derive(Clone)]
struct Run {
    /// A range of indices into the timed notes. It is never empty.
    places: Range<usize>,
    first_hit: f64,
    last_end: f64,
    /// How many of them are not fake.
    scored: usize,
    floors: [f64; 2],
    /// Has yet to be added to the floors of its notes, so that a change of speed need not visit them.
    shift: f64,
    least_speed: f64,
    greatest_offset: f64,
    has_holds: bool,
}

/// What decides which of a line's notes can be on the screen.
pub(super) struct Sight<'a> {
    pub seconds: f64,
    pub floor: f64,
    /// Nothing farther from the line than this is on the screen.
    pub reach: f64,
    pub distance_control: &'a ControlCurve,
    /// Fake notes go on falling after their time.
    pub keeps_fakes: bool,
    /// A hold's size multiplies its distance too, so that any hold may be near.
    pub scales_holds: bool,
}

fn floors_of(notes: &[TimedNote]) -> [f64; 2] {
    notes
        .iter()
        .flat_map(|timed| timed.floors)
        .fold([f64::MAX, f64::MIN], |bounds, floor| {
            union(bounds, [floor; 2])
        })
}

fn times_of(list: &[Note], indices: Range<usize>, tempo: &TempoMap) -> Vec<TimedNote> {
    let time = |(note, index): (&Note, usize)| {
        let hit = tempo.seconds(note.start_time);
        let end = if note.is_hold() {
            tempo.seconds(note.end_time).max(hit)
        } else {
            hit
        };
        TimedNote {
            hit,
            end,
            floors: [0.0; 2],
            index,
        }
    };
    list[indices.clone()]
        .iter()
        .zip(indices)
        .map(time)
        .collect()
}

#[derive(Clone, Default)]
pub struct NoteTrack {
    pub(super) list: Tracked<Vec<Note>>,
    /// The notes, sorted by hit time.
    timed: Vec<TimedNote>,
    runs: Vec<Run>,
    /// Replaced when the notes or their times change, but not when only the line's speed does.
    pub timing: Arc<()>,
}

impl NoteTrack {
    /// Takes up an edited list, redoing only the notes that changed if it is known which did.
    pub(super) fn follow(
        &mut self,
        list: &Tracked<Vec<Note>>,
        tempo: &TempoMap,
        floor: impl Fn(f64) -> f64,
    ) {
        let [front, back] = list.same_ends_as(&self.list).unwrap_or_else(|| {
            *self = Self::default();
            [0, 0]
        });
        let (old, new) = (front..self.list.len() - back, front..list.len() - back);
        let mut fresh = times_of(list, new.clone(), tempo);
        for timed in fresh.iter_mut() {
            timed.find_floors(&floor);
        }
        let gone = times_of(&self.list, old.clone(), tempo);
        self.list = list.clone();
        self.timing = Arc::default();
        let Some([first, last]) = gone
            .iter()
            .chain(&fresh)
            .map(|timed| [timed.hit; 2])
            .reduce(union)
        else {
            return;
        };

        // Whole runs are redone: those with a note at any of these times.
        let first_run = self
            .runs
            .partition_point(|run| run.first_hit < first)
            .saturating_sub(1);
        let runs = first_run..self.runs.partition_point(|run| run.first_hit <= last);
        let [start, end] = [runs.start, runs.end].map(|run| {
            self.runs
                .get(run)
                .map_or(self.timed.len(), |run| run.places.start)
        });
        let renumber = |timed: &mut TimedNote| {
            if timed.index >= old.end {
                timed.index = timed.index - old.end + new.end;
            }
        };
        let mut kept: Vec<_> = self.runs[runs.clone()]
            .iter()
            .flat_map(|run| self.placed_notes_of(run))
            .filter(|timed| !old.contains(&timed.index))
            .collect();
        if old.len() != new.len() {
            kept.iter_mut().chain(&mut self.timed).for_each(renumber);
        }
        fresh.append(&mut kept);
        fresh.sort_by(TimedNote::order);
        let new_end = start + fresh.len();
        self.timed.splice(start..end, fresh);
        for Run { places, .. } in &mut self.runs[runs.end..] {
            *places = places.start - end + new_end..places.end - end + new_end;
        }
        let count = (new_end - start).div_ceil(RUN_LENGTH);
        let edge = |run: usize| start + (new_end - start) * run / count;
        let redone: Vec<Run> = (0..count)
            .map(|run| self.run_over(edge(run)..edge(run + 1)))
            .collect();
        self.runs.splice(runs, redone);
    }

    /// After the line's speed has changed within `span`. A run outside it keeps its shape and only
    /// moves as a whole.
    pub(super) fn follow_speed(&mut self, span: [f64; 2], floor: impl Fn(f64) -> f64) {
        let is_long = self.timed.len() > MOST_EXACT_NOTES;
        // Before the span and after it. Looking up every run would miss the processor's cache each
        // time.
        let mut shifts = [None; 2];
        for run in &mut self.runs {
            let notes = &mut self.timed[run.places.clone()];
            let is_after = run.first_hit > span[1];
            let was = || notes[0].floors[0] + run.shift;
            let is_small = |floor: f64| floor.abs() < GREATEST_SHIFTED_FLOOR;
            let can_shift = is_long
                && (is_after || run.last_end < span[0])
                && run.floors.into_iter().all(is_small);
            let shift = can_shift.then(|| {
                *shifts[usize::from(is_after)].get_or_insert_with(|| floor(run.first_hit) - was())
            });
            match shift.filter(|&shift| is_small(shift)) {
                Some(shift) => {
                    run.shift += shift;
                    run.floors = run.floors.map(|floor| floor + shift);
                }
                None => {
                    for timed in notes.iter_mut() {
                        timed.find_floors(&floor);
                    }
                    run.floors = floors_of(notes);
                    run.shift = 0.0;
                }
            }
        }
    }

    fn run_over(&self, places: Range<usize>) -> Run {
        let notes = &self.timed[places.clone()];
        let (first_hit, floors) = (notes[0].hit, floors_of(notes));
        let mut run = Run {
            places,
            first_hit,
            last_end: f64::MIN,
            scored: 0,
            floors,
            shift: 0.0,
            least_speed: f64::MAX,
            greatest_offset: 0.0,
            has_holds: false,
        };
        for timed in notes {
            let note = self.note(timed);
            run.last_end = run.last_end.max(timed.end);
            run.scored += usize::from(note.fake == 0);
            run.least_speed = run.least_speed.min(note.speed.abs());
            run.greatest_offset = run.greatest_offset.max(note.y_offset.abs());
            run.has_holds |= note.is_hold();
        }
        run
    }

    fn notes_of(&self, run: &Run) -> &[TimedNote] {
        &self.timed[run.places.clone()]
    }

    fn placed_notes_of(&self, run: &Run) -> impl Iterator<Item = TimedNote> + use<'_> {
        let shift = run.shift;
        (self.notes_of(run).iter()).map(move |timed| timed.shifted(shift))
    }

    /// The line's floor position at the two ends of each of [`Self::timed`].
    pub fn floors(&self) -> impl Iterator<Item = [f64; 2]> {
        let notes = self.runs.iter().flat_map(|run| self.placed_notes_of(run));
        notes.map(|timed| timed.floors)
    }

    pub fn timed(&self) -> &[TimedNote] {
        &self.timed
    }

    pub fn note(&self, timed: &TimedNote) -> &Note {
        &self.list[timed.index]
    }

    /// The holds that begin earlier and last into this stretch of time, and the notes that are hit
    /// within it.
    pub fn between(
        &self,
        [from, to]: [f64; 2],
    ) -> (impl Iterator<Item = &TimedNote>, &[TimedNote]) {
        let rest = &self.timed[self.timed.partition_point(|timed| timed.hit < from)..];
        let runs = self
            .runs
            .iter()
            .take_while(move |run| run.first_hit < from)
            .filter(move |run| run.last_end >= from);
        let holds = runs
            .flat_map(|run| self.notes_of(run))
            .filter(move |timed| timed.hit < from && timed.end >= from);
        (
            holds,
            &rest[..rest.partition_point(|timed| timed.hit <= to)],
        )
    }

    pub(super) fn last_end(&self) -> f64 {
        self.runs.iter().map(|run| run.last_end).fold(0.0, f64::max)
    }

    /// How many notes that are not fake are over by this time, and how many there are.
    pub(super) fn scored(&self, seconds: f64) -> [usize; 2] {
        let over = |run: &Run| match () {
            () if run.last_end <= seconds => run.scored,
            () if run.first_hit > seconds => 0,
            () => self
                .notes_of(run)
                .iter()
                .filter(|timed| timed.end <= seconds && self.note(timed).fake == 0)
                .count(),
        };
        self.runs.iter().fold([0, 0], |[combo, total], run| {
            [combo + over(run), total + run.scored]
        })
    }

    /// The notes that are hit or held at any time after `from` and up to `to`, the latest first.
    pub(super) fn played_between(&self, from: f64, to: f64) -> impl Iterator<Item = &TimedNote> {
        let runs = self
            .runs
            .iter()
            .rev()
            .filter(move |run| run.first_hit <= to && run.last_end > from);
        runs.flat_map(|run| self.notes_of(run).iter().rev())
            .filter(move |timed| timed.hit <= to && timed.end > from)
    }

    /// The notes not yet gone that may be within reach of the line, and a few more.
    pub(super) fn near(&self, sight: Sight) -> impl Iterator<Item = TimedNote> {
        let Sight {
            seconds,
            floor,
            reach,
            distance_control,
            keeps_fakes,
            scales_holds,
        } = sight;
        let runs = self.runs.iter().filter(move |run| {
            let is_near = || {
                let gap =
                    (run.floors[0] - floor).max(floor - run.floors[1]).max(0.0) * UNITS_PER_FLOOR;
                let offset = run.greatest_offset;
                gap <= distance_control.farthest_within(reach / run.least_speed + offset, offset)
            };
            if run.last_end <= seconds {
                return keeps_fakes && run.scored < run.places.len() && is_near();
            }
            run.first_hit <= seconds || scales_holds && run.has_holds || is_near()
        });
        runs.flat_map(|run| self.placed_notes_of(run))
            .filter(move |timed| {
                let note = self.note(timed);
                timed.end > seconds || keeps_fakes && note.fake != 0 && !note.is_hold()
            })
    }
}

#[derive(Clone)]
pub struct ControlCurve {
    neutral: f64,
    /// The keys, sorted by distance. There are none if they would change nothing.
    keys: Vec<ControlKey>,
}

impl ControlCurve {
    pub fn new(control: Control, keys: &[ControlKey]) -> Self {
        let neutral = control.neutral();
        let mut keys = if keys.iter().all(|key| key.value == neutral) {
            Vec::new()
        } else {
            keys.to_vec()
        };
        keys.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Self { neutral, keys }
    }

    pub fn at(&self, distance: f64) -> f64 {
        let (nearer, farther) = self
            .keys
            .split_at(self.keys.partition_point(|key| key.distance <= distance));
        match (nearer.last(), farther.first()) {
            (Some(near), Some(far)) => {
                let progress = (distance - near.distance) / (far.distance - near.distance);
                near.value + (far.value - near.value) * Curve::numbered(far.easing).at(progress)
            }
            (near, far) => near.or(far).map_or(self.neutral, |key| key.value),
        }
    }

    /// For the control of distance: no note farther than the result is brought within `reach` of
    /// the line. A note looks up the control at up to `offset` from its distance.
    fn farthest_within(&self, reach: f64, offset: f64) -> f64 {
        let (Some(first), Some(last)) = (self.keys.first(), self.keys.last()) else {
            return reach;
        };
        let between = self.keys.windows(2).map(|pair| {
            // Elastic, which overshoots most, does so by less than half.
            let is_straight = Curve::numbered(pair[1].easing) == Curve::Straight;
            let slack = if is_straight {
                0.0
            } else {
                (pair[1].value - pair[0].value).abs() / 2.0
            };
            let [least, greatest] = union([pair[0].value; 2], [pair[1].value; 2]);
            (
                [pair[0].distance, pair[1].distance],
                [least - slack, greatest + slack],
            )
        });
        let beyond = [
            ([f64::MIN, first.distance], [first.value; 2]),
            ([last.distance, f64::MAX], [last.value; 2]),
        ];
        let least_size = |[low, high]: [f64; 2]| low.max(-high).max(0.0);
        let farthest = |(distances, values): ([f64; 2], [f64; 2])| {
            let limit = reach / least_size(values);
            let greatest = distances[0].abs().max(distances[1].abs()) + offset;
            (least_size(distances) - offset <= limit).then_some(limit.min(greatest))
        };
        between
            .chain(beyond)
            .filter_map(farthest)
            .fold(0.0, f64::max)
    }
}
