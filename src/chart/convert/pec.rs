//! PEC, the text format of PhiEditer: an offset, then one command a line.
//!
//! An import is made in two steps. The first gives a chart by PhiEditer's own numbers, and must
//! always give the same objects: a recovery journal names them by their ids, which count them. The
//! second, in [`as_in_phira`], then changes the model to what Phira plays.

mod as_in_phira;

use std::str::SplitWhitespace;

use super::{Draft, DraftLine, ramp};
use crate::chart::editing::picked::set_side;
use crate::chart::model::{Beat, Chart, Event, Note, NoteKind, Property, Tempo};
use crate::chart::playback::TempoMap;
use crate::document::{Place, Problem, Source};
use crate::tr;

const COMMANDS: [&str; 12] = [
    "bp", "n1", "n2", "n3", "n4", "cp", "cd", "ca", "cv", "cm", "cr", "cf",
];
/// PhiEditer's own delay, which its offsets include.
const BUILT_IN_OFFSET_MS: f64 = 175.0;
/// A line exists once its number is mentioned, and so do all before it.
const MAX_LINES: usize = 4096;
/// RPE's speed for PhiEditer's 1, as a fraction.
const SPEED_UNIT: [f64; 2] = [9.0, 14.0];
const MAX_NUMBER: f64 = 1e9;
/// How far snapping a decimal beat to a fraction may move it.
const MAX_SNAP_SECONDS: f64 = 0.0009;
const MAX_SNAP_BEATS: f64 = 0.005;

pub(crate) fn is_pec(text: &str) -> bool {
    let mut words = text.split_whitespace();
    // JSON without blanks is one word, however long.
    !text.starts_with('{')
        && words.next().is_some_and(|word| word.parse::<f64>().is_ok())
        && words.next().is_some_and(|word| COMMANDS.contains(&word))
}

/// Takes a property to `value` over `beats`, from wherever it is. Equal beats set it at once.
#[derive(Clone, Copy)]
struct Change {
    beats: [f64; 2],
    value: f64,
    easing: i32,
}

#[derive(Default)]
struct PecLine {
    changes: [Vec<Change>; 5],
    notes: Vec<([f64; 2], Note)>,
}

#[derive(Default)]
struct Pec {
    tempos: Vec<(f64, f64)>,
    lines: Vec<PecLine>,
    /// The line of the latest note, which `#` and `&` apply to.
    latest: Option<usize>,
}

/// The rest of one row of the file.
struct Words<'a> {
    source: &'a str,
    row: &'a str,
    words: SplitWhitespace<'a>,
}

impl Words<'_> {
    /// `at` is a part of the source.
    fn error(&self, at: &str, message: String) -> Problem {
        let start = at.as_ptr() as usize - self.source.as_ptr() as usize;
        Problem::error(
            "chart-bad-pec",
            Place::in_text(self.source, start..start + at.len()),
            message,
        )
    }

    fn number(&mut self) -> Result<f64, Problem> {
        let Some(word) = self.words.next() else {
            return Err(self.error(
                &self.row[self.row.trim_end().len()..],
                tr!("chart-pec-short"),
            ));
        };
        let number = word
            .parse::<f64>()
            .ok()
            .filter(|number| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| self.error(word, tr!("chart-pec-number", word = word)))
    }

    /// Real charts have uninitialised memory here, so any word will do. One that is no number comes
    /// out as -1.
    fn easing(&mut self) -> Result<i32, Problem> {
        let is_missing = self.words.clone().next().is_none();
        match self.number() {
            Ok(number) => Ok(number as i32),
            Err(problem) if is_missing => Err(problem),
            Err(_) => Ok(-1),
        }
    }
}

impl Pec {
    fn read_command(&mut self, command: &str, words: &mut Words) -> Result<(), Problem> {
        match command {
            "bp" => self.tempos.push((words.number()?, words.number()?)),
            "#" | "&" => {
                let note = self
                    .latest
                    .and_then(|line| self.lines[line].notes.last_mut());
                let (_, note) = note.ok_or_else(|| {
                    words.error(command, tr!("chart-pec-no-note", command = command))
                })?;
                *(if command == "#" {
                    &mut note.speed
                } else {
                    &mut note.size
                }) = words.number()?;
            }
            _ if COMMANDS.contains(&command) => {
                let index = words.number()?;
                if index.fract() != 0.0 || !(0.0..MAX_LINES as f64).contains(&index) {
                    return Err(words.error(
                        command,
                        tr!("chart-pec-line", line = index, limit = MAX_LINES),
                    ));
                }
                let index = index as usize;
                self.lines
                    .resize_with(self.lines.len().max(index + 1), PecLine::default);
                let start = words.number()?;
                let has_end = ["n2", "cm", "cr", "cf"].contains(&command);
                let beats = [
                    start,
                    if has_end {
                        words.number()?.max(start)
                    } else {
                        start
                    },
                ];
                if command.starts_with('n') {
                    self.latest = Some(index);
                    self.lines[index]
                        .notes
                        .push((beats, read_note(command, words)?));
                } else {
                    self.lines[index].read_change(command, beats, words)?;
                }
            }
            _ => return Err(words.error(command, tr!("chart-pec-command", command = command))),
        }
        Ok(())
    }
}

fn read_note(command: &str, words: &mut Words) -> Result<Note, Problem> {
    let kind = match command {
        "n2" => NoteKind::Hold,
        "n3" => NoteKind::Flick,
        "n4" => NoteKind::Drag,
        _ => NoteKind::Tap,
    };
    let mut note = Note::new(kind, Beat::ZERO, words.number()? * 675.0 / 1024.0);
    set_side(&mut note, words.number()? == 1.0);
    note.fake = i32::from(words.number()? != 0.0);
    Ok(note)
}

impl PecLine {
    fn read_change(
        &mut self,
        command: &str,
        beats: [f64; 2],
        words: &mut Words,
    ) -> Result<(), Problem> {
        let values = match command {
            "cp" | "cm" => vec![
                (Property::MoveX, (words.number()? / 2048.0 - 0.5) * 1350.0),
                (Property::MoveY, (words.number()? / 1400.0 - 0.5) * 900.0),
            ],
            "cd" | "cr" => vec![(Property::Rotate, words.number()?)],
            "ca" | "cf" => vec![(Property::Alpha, words.number()?.round())],
            _ => vec![(
                Property::Speed,
                words.number()? * SPEED_UNIT[0] / SPEED_UNIT[1],
            )],
        };
        let easing = if ["cm", "cr"].contains(&command) {
            words.easing()?
        } else {
            Event::LINEAR
        };
        for (property, value) in values {
            self.changes[property.index()].push(Change {
                beats,
                value,
                easing,
            });
        }
        Ok(())
    }

    fn sort(&mut self) {
        for changes in &mut self.changes {
            changes.sort_by(|a, b| {
                a.beats[1]
                    .total_cmp(&b.beats[1])
                    .then(a.beats[0].total_cmp(&b.beats[0]))
            });
        }
    }

    fn finish(mut self, grid: &Grid) -> DraftLine {
        let speeds = &mut self.changes[Property::Speed.index()];
        if speeds.first().is_some_and(|first| first.beats[0] > 0.0) {
            speeds.insert(
                0,
                Change {
                    beats: [0.0; 2],
                    value: 0.0,
                    easing: Event::LINEAR,
                },
            );
        }
        // An alpha of -100 to -999 hides the line, and shows each note only so many tenths of a
        // beat ahead.
        let lead_beats = |alpha: f64| {
            (-999.0..=-100.0)
                .contains(&alpha)
                .then(|| (-alpha - 100.0) / 10.0)
        };
        let alphas = &mut self.changes[Property::Alpha.index()];
        let notes = self.notes.into_iter().map(|(beats, mut note)| {
            let alpha =
                alphas[..alphas.partition_point(|change| change.beats[1] <= beats[0])].last();
            if let Some(lead) = alpha.and_then(|alpha| lead_beats(alpha.value)) {
                note.visible_seconds =
                    grid.tempo.seconds_at(beats[0]) - grid.tempo.seconds_at(beats[0] - lead);
            }
            note.start_time = grid.snap(beats[0]);
            note.end_time = grid.snap(beats[1]).max(note.start_time);
            note
        });
        let notes = notes.collect();
        for change in alphas
            .iter_mut()
            .filter(|change| lead_beats(change.value).is_some())
        {
            change.value = 0.0;
        }
        DraftLine {
            events: self.changes.map(|changes| events_of(&changes, grid)),
            notes,
        }
    }
}

/// `changes` are in the order that they end. One that starts before the last has ended starts then
/// instead.
fn events_of(changes: &[Change], grid: &Grid) -> Vec<Event> {
    let mut events: Vec<Event> = Vec::new();
    let (mut value, mut ended) = (None, None);
    for change in changes {
        let start = grid
            .snap(change.beats[0])
            .max(ended.unwrap_or(Beat::whole(i32::MIN)));
        let end = grid.snap(change.beats[1]).max(start);
        // Setting a value takes an event of some length in RPE, which gives way to whatever comes
        // next.
        if let Some(held) = events.last_mut().filter(|held| held.end_time > start) {
            held.end_time = start;
        }
        events.pop_if(|held| held.end_time == held.start_time);
        events.push(match value.filter(|_| end > start) {
            Some(from) => {
                let mut glide = ramp([start, end], [from, change.value]);
                glide.easing = change.easing;
                glide
            }
            None => ramp(
                [
                    start,
                    if end > start {
                        end
                    } else {
                        start + Beat::whole(1)
                    },
                ],
                [change.value; 2],
            ),
        });
        value = Some(change.value);
        ended = Some(end);
    }
    events
}

struct Grid {
    tempo: TempoMap,
    tolerance_beats: f64,
}

impl Grid {
    /// The simplest fraction that the decimal can stand for, such as 1/3 for 0.333.
    fn snap(&self, beats: f64) -> Beat {
        let mut fractions = [1, 2, 4, 3, 8, 6, 16, 12, 5, 32, 24, 7]
            .into_iter()
            .map(|division| Beat::nearest(beats, division));
        let near =
            fractions.find(|fraction| (fraction.to_f64() - beats).abs() <= self.tolerance_beats);
        near.unwrap_or_else(|| exact(beats))
    }
}

fn exact(beats: f64) -> Beat {
    Beat::nearest(beats, 1_000_000)
}

pub fn import(source: &Source) -> Result<Chart, Problem> {
    let (mut pec, mut offset_ms) = (Pec::default(), None);
    for row in source
        .without_bom()
        .lines()
        .filter(|row| !row.trim().is_empty())
    {
        let mut words = Words {
            source,
            row,
            words: row.split_whitespace(),
        };
        if offset_ms.is_none() {
            offset_ms = Some(words.number()? - BUILT_IN_OFFSET_MS);
        }
        while let Some(command) = words.words.next() {
            pec.read_command(command, &mut words)?;
        }
    }
    pec.tempos.sort_by(|a, b| a.0.total_cmp(&b.0));
    let tempos: Vec<Tempo> = pec
        .tempos
        .iter()
        .map(|&(beat, bpm)| Tempo::new(exact(beat), bpm))
        .collect();
    let slowest = tempos
        .iter()
        .map(|tempo| tempo.bpm.abs())
        .fold(f64::INFINITY, f64::min);
    let grid = Grid {
        tempo: TempoMap::new(&tempos),
        tolerance_beats: (MAX_SNAP_SECONDS * slowest / 60.0).min(MAX_SNAP_BEATS),
    };
    pec.lines.iter_mut().for_each(PecLine::sort);
    let alphas: Vec<_> = pec
        .lines
        .iter()
        .map(|line| as_in_phira::alpha_events(&line.changes[Property::Alpha.index()], &grid))
        .collect();
    // A move has the same easing for x and y.
    let glides = pec.lines.iter().flat_map(|line| {
        [Property::MoveX, Property::Rotate].map(|property| &line.changes[property.index()])
    });
    let junk = glides
        .flatten()
        .filter(|change| !(0..=29).contains(&change.easing))
        .count();
    let losses = if junk > 0 {
        vec![tr!("chart-loss-pec-easing", count = junk)]
    } else {
        Vec::new()
    };
    let lines = pec
        .lines
        .into_iter()
        .map(|line| line.finish(&grid))
        .collect();
    let mut chart = Draft {
        offset_ms: offset_ms.unwrap_or_default(),
        tempos,
        lines,
        losses,
    }
    .finish()?;
    as_in_phira::correct(&mut chart, alphas);
    Ok(chart)
}
