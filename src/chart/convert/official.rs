//! Reading the official Phigros format, versions 1 and 3.

use super::{Draft, DraftLine};
use crate::chart::editing::picked::set_side;
use crate::chart::model::{Beat, Chart, Event, Note, NoteKind, Tempo, Value};
use crate::chart::playback::scene::SCREEN;
use crate::document::json::{FromJson, JsonError, JsonFile, Origin, Reader};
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
    /// The first line's, which becomes the chart's.
    bpm: f64,
    lines: Vec<Result<ConvertedLine, (Origin, Fault)>>,
}

struct ConvertedLine {
    draft: DraftLine,
    odd_holds: usize,
}

/// Why a line cannot be converted.
enum Fault {
    Bpm(f64),
    NoteType(u8),
}

impl FromJson for Root {
    /// Each line is converted as soon as it is read, so that the chart is never in memory twice.
    /// What that takes is looked up first, and a fault in it is found by the reading itself.
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let look_up = |key: &str| reader.ahead().into_member(key);
        let version_ahead = look_up("formatVersion")
            .and_then(|mut version| version.integer::<i32>().ok())
            .unwrap_or_default();
        let bpm = look_up("judgeLineList")
            .and_then(|lines| lines.into_first_item()?.into_member("bpm")?.number().ok())
            .filter(|bpm| *bpm > 0.0)
            .unwrap_or(Tempo::FALLBACK_BPM);
        let read_line = |reader: &mut Reader| {
            Line::read(reader).map(|line| line.check_and_convert(version_ahead, bpm))
        };
        let (mut version, mut offset_seconds, mut lines) = (None, 0.0, None);
        let origin = reader.object(|reader, key| match key {
            "formatVersion" => i32::read(reader).map(|read| version = Some(read)),
            "offset" => f64::read(reader).map(|read| offset_seconds = read),
            "judgeLineList" => reader
                .items_in_halves(read_line)
                .map(|read| lines = Some(read)),
            _ => Ok(()),
        })?;
        Ok(Self {
            origin,
            version: version.ok_or_else(|| JsonError::missing_key(origin, "formatVersion"))?,
            offset_seconds,
            bpm,
            lines: lines.ok_or_else(|| JsonError::missing_key(origin, "judgeLineList"))?,
        })
    }
}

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
        let mut events: Vec<Event> = Vec::with_capacity(changes.len());
        // Most events begin where the last one ended, and reducing a fraction is slow.
        let mut last_end = (0.0, Beat::ZERO);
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
                let start_time = match last_end {
                    (ticks, beat) if ticks == start => beat,
                    _ => self.beat(start),
                };
                last_end = (end, self.beat(end));
                // The draft gives it its own origin.
                events.push(Event::with_origin(
                    change.origin,
                    [start_time, last_end.1],
                    [at(start), to].map(Value::Number),
                ));
            }
        }
        events
    }
}

impl Line {
    fn check_and_convert(
        &self,
        version: i32,
        chart_bpm: f64,
    ) -> Result<ConvertedLine, (Origin, Fault)> {
        if self.bpm <= 0.0 {
            return Err((self.origin, Fault::Bpm(self.bpm)));
        }
        if let Some((hit, _)) = self.hits().find(|(hit, _)| !(1..=4).contains(&hit.kind)) {
            return Err((hit.origin, Fault::NoteType(hit.kind)));
        }
        Ok(ConvertedLine {
            draft: self.convert(version, chart_bpm),
            odd_holds: self.count_odd_holds(),
        })
    }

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
            for value in [&mut alpha.start, &mut alpha.end] {
                *value = Value::Number(value.number().round());
            }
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
    let (mut lines, mut odd_holds) = (Vec::new(), 0_usize);
    for line in root.lines {
        let line = line.map_err(|(origin, fault)| match fault {
            Fault::Bpm(bpm) => refusal(origin, tr!("chart-official-bpm", bpm = bpm)),
            Fault::NoteType(kind) => refusal(origin, tr!("chart-official-type", kind = kind)),
        })?;
        lines.push(line.draft);
        odd_holds += line.odd_holds;
    }
    let draft = Draft {
        offset_ms: root.offset_seconds * 1000.0,
        tempos: vec![Tempo::new(Beat::ZERO, root.bpm)],
        lines,
        losses: (odd_holds > 0)
            .then(|| tr!("chart-loss-hold-lengths", count = odd_holds))
            .into_iter()
            .collect(),
    };
    draft.finish()
}
