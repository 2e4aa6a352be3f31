//! Reading the official Phigros format, versions 1 and 3.

use super::{Draft, DraftLine, ramp};
use crate::chart::editing::picked::set_side;
use crate::chart::model::{Beat, Chart, Event, Note, NoteKind, Tempo};
use crate::chart::playback::scene::SCREEN;
use crate::document::json::{JsonFile, Origin};
use crate::document::{Place, Problem, Source};
use crate::{json_object, tr};

pub(crate) const TICKS_PER_BEAT: f64 = 32.0;
/// Chart units in one unit of a note's `positionX`.
pub(crate) const X_UNIT: f64 = 75.9375;
/// RPE's speed for one height unit a second.
pub(crate) const SPEED_UNIT: f64 = 4.5;
/// In the order of their `type` numbers, from 1.
pub(crate) const KINDS: [NoteKind; 4] = [
    NoteKind::Tap,
    NoteKind::Drag,
    NoteKind::Hold,
    NoteKind::Flick,
];
/// Lists end with an event that runs to a billion ticks. One that is longer than this is cut short.
const ENDLESS_TICKS: f64 = 1e7;

struct Root {
    origin: Origin,
    version: i32,
    offset_seconds: f64,
    lines: Vec<Line>,
}

json_object!(Root {
    "formatVersion" => version: required,
    "offset" => offset_seconds: standard(0.0),
    "judgeLineList" => lines: required,
});

struct Line {
    origin: Origin,
    bpm: f64,
    above: Vec<Hit>,
    below: Vec<Hit>,
    speeds: Vec<Change>,
    moves: Vec<Change>,
    turns: Vec<Change>,
    fades: Vec<Change>,
}

json_object!(Line {
    "bpm" => bpm: required,
    "notesAbove" => above: standard(Vec::new()),
    "notesBelow" => below: standard(Vec::new()),
    "speedEvents" => speeds: standard(Vec::new()),
    "judgeLineMoveEvents" => moves: standard(Vec::new()),
    "judgeLineRotateEvents" => turns: standard(Vec::new()),
    "judgeLineDisappearEvents" => fades: standard(Vec::new()),
});

#[derive(PartialEq)]
struct Hit {
    origin: Origin,
    kind: u8,
    ticks: f64,
    hold_ticks: f64,
    x: f64,
    speed: f64,
}

json_object!(Hit {
    "type" => kind: required,
    "time" => ticks: required,
    "holdTime" => hold_ticks: standard(0.0),
    "positionX" => x: required,
    "speed" => speed: standard(1.0),
});

#[derive(PartialEq)]
struct Change {
    origin: Origin,
    start_ticks: f64,
    end_ticks: f64,
    start: f64,
    end: f64,
    start_y: f64,
    end_y: f64,
    speed: f64,
}

json_object!(Change {
    "startTime" => start_ticks: required,
    "endTime" => end_ticks: required,
    "start" => start: standard(0.0),
    "end" => end: standard(0.0),
    "start2" => start_y: standard(0.0),
    "end2" => end_y: standard(0.0),
    "value" => speed: standard(0.0),
});

/// Turns one line's ticks into beats of the chart, which has a single BPM. A `bpmfactor` would be
/// exact too, but Phira ignores it.
#[derive(Clone, Copy)]
struct Clock {
    beats_per_tick: f64,
}

impl Clock {
    fn beat(self, ticks: f64) -> Beat {
        Beat::nearest(ticks * self.beats_per_tick, 96_000)
    }

    /// `values` gives an event's two ends in RPE's units.
    fn events(self, changes: &[Change], values: impl Fn(&Change) -> [f64; 2]) -> Vec<Event> {
        let mut changes: Vec<&Change> = changes
            .iter()
            .filter(|change| change.end_ticks > change.start_ticks.max(0.0))
            .collect();
        changes.sort_by(|a, b| a.start_ticks.total_cmp(&b.start_ticks));
        let mut events: Vec<Event> = Vec::new();
        for change in changes {
            let [from, to] = values(change);
            let at = |ticks: f64| {
                from + (to - from) * (ticks - change.start_ticks)
                    / (change.end_ticks - change.start_ticks)
            };
            let start = change.start_ticks.max(0.0);
            let is_endless = change.end_ticks - start > ENDLESS_TICKS;
            let (end, to) = match (is_endless, from == to) {
                (true, true) => (start + TICKS_PER_BEAT, to),
                (true, false) => (start + ENDLESS_TICKS, at(start + ENDLESS_TICKS)),
                (false, _) => (change.end_ticks, to),
            };
            // The official lists fill their gaps with events that only hold a value. RPE holds it
            // by itself.
            if !(from == to && events.last().is_some_and(|last| last.end.number() == to)) {
                events.push(ramp([self.beat(start), self.beat(end)], [at(start), to]));
            }
        }
        events
    }
}

impl Line {
    fn convert(&self, version: i32, chart_bpm: f64) -> DraftLine {
        let clock = Clock {
            beats_per_tick: chart_bpm / self.bpm / TICKS_PER_BEAT,
        };
        // Version 1 packs both coordinates into one number.
        let x = |change: &Change| {
            [change.start, change.end].map(|x| {
                if version == 1 {
                    (x / 1000.0).floor() / 880.0
                } else {
                    x
                }
            })
        };
        let y = |change: &Change| match version {
            1 => [change.start, change.end].map(|packed| packed.rem_euclid(1000.0) / 520.0),
            _ => [change.start_y, change.end_y],
        };
        let mut alphas = clock.events(&self.fades, |change| {
            [change.start, change.end].map(|alpha| alpha.max(0.0) * 255.0)
        });
        for alpha in &mut alphas {
            *alpha = ramp(
                [alpha.start_time, alpha.end_time],
                [&alpha.start, &alpha.end].map(|end| end.number().round()),
            );
        }
        let events = [
            clock.events(&self.moves, |change| {
                x(change).map(|x| (x - 0.5) * SCREEN.x)
            }),
            clock.events(&self.moves, |change| {
                y(change).map(|y| (y - 0.5) * SCREEN.y)
            }),
            clock.events(&self.turns, |change| [0.0 - change.start, 0.0 - change.end]),
            alphas,
            clock.events(&self.speeds, |change| [change.speed * SPEED_UNIT; 2]),
        ];
        let note = |(hit, is_in_front): (&Hit, bool)| {
            let mut note = Note::new(
                KINDS[usize::from(hit.kind) - 1],
                clock.beat(hit.ticks),
                hit.x * X_UNIT,
            );
            set_side(&mut note, is_in_front);
            // A hold's `speed` sets only its length; its head falls with the line.
            if note.is_hold() {
                note.end_time = clock.beat(hit.ticks + hit.hold_ticks.max(0.0));
            } else {
                note.speed = hit.speed;
            }
            note
        };
        DraftLine {
            events,
            notes: self.hits().map(note).collect(),
        }
    }

    /// The line's notes, each with whether it is in front of the line.
    fn hits(&self) -> impl Iterator<Item = (&Hit, bool)> {
        self.above
            .iter()
            .map(|hit| (hit, true))
            .chain(self.below.iter().map(|hit| (hit, false)))
    }

    /// Holds that are drawn longer or shorter than the line's speed would make them.
    fn count_odd_holds(&self) -> usize {
        let is_odd = |hit: &Hit| {
            let current = self.speeds[..self
                .speeds
                .partition_point(|change| change.start_ticks <= hit.ticks)]
                .last();
            current.is_some_and(|current| {
                (hit.speed - current.speed).abs() > 0.01 * current.speed.abs().max(1.0)
            })
        };
        self.hits()
            .filter(|(hit, _)| KINDS[usize::from(hit.kind) - 1] == NoteKind::Hold && is_odd(hit))
            .count()
    }
}

pub fn import(source: Source) -> Result<Chart, Problem> {
    let (file, root) = JsonFile::read::<Root>(source)?;
    let refusal = |origin: Origin, message| {
        Problem::error(
            "chart-bad-official",
            origin
                .span()
                .map_or(Place::WholeFile, |span| file.place(span)),
            message,
        )
    };
    if ![1, 3].contains(&root.version) {
        return Err(refusal(
            root.origin,
            tr!("chart-official-version", version = root.version),
        ));
    }
    for line in &root.lines {
        if line.bpm <= 0.0 {
            return Err(refusal(
                line.origin,
                tr!("chart-official-bpm", bpm = line.bpm),
            ));
        }
        if let Some((hit, _)) = line.hits().find(|(hit, _)| !(1..=4).contains(&hit.kind)) {
            return Err(refusal(
                hit.origin,
                tr!("chart-official-type", kind = hit.kind),
            ));
        }
    }
    let bpm = root
        .lines
        .first()
        .map_or(Tempo::FALLBACK_BPM, |line| line.bpm);
    let odd_holds: usize = root.lines.iter().map(Line::count_odd_holds).sum();
    let draft = Draft {
        offset_ms: root.offset_seconds * 1000.0,
        tempos: vec![Tempo::new(Beat::ZERO, bpm)],
        lines: root
            .lines
            .into_iter()
            .map(|line| line.convert(root.version, bpm))
            .collect(),
        losses: (odd_holds > 0)
            .then(|| tr!("chart-loss-hold-lengths", count = odd_holds))
            .into_iter()
            .collect(),
    };
    draft.finish()
}
