//! Writing the official Phigros format, version 3. It has one BPM, no layers, no fathers and only
//! straight events, so every line is baked from what the preview would show.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufWriter, Write};

use serde::Serialize;

use super::package_loss;
use crate::chart::convert::official::{KINDS, SPEED_UNIT, TICKS_PER_BEAT, X_UNIT};
use crate::chart::model::{Chart, Control, Lane, Line, LineSettings, Note, Property, Tempo};
use crate::chart::playback::bake::{self, Piece};
use crate::chart::playback::scene::SCREEN;
use crate::chart::playback::{Descent, Playback, PlayedLine, Pose, UNITS_PER_FLOOR};
use crate::document::{Bytes, Export, Place, Problem};
use crate::tr;

const FIRST_TICK: f64 = -999_999.0;
const LAST_TICK: f64 = 1e9;
/// A tick is then at most a millisecond, so rounding moves a note by half of one.
const FINE_BPM: f64 = 1875.0;
/// How far the baked motion may stray: chart units, degrees, and steps of alpha.
const POSITION_TOLERANCE: f64 = 0.5;
const ANGLE_TOLERANCE: f64 = 0.05;
const ALPHA_TOLERANCE: f64 = 1.0;
/// About what a [`Change`] takes in the file.
const CHANGE_BYTES: u64 = 100;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Root {
    format_version: i32,
    offset: f64,
    judge_line_list: Vec<JudgeLine>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JudgeLine {
    bpm: f64,
    notes_above: Vec<Hit>,
    notes_below: Vec<Hit>,
    speed_events: Vec<Speed>,
    judge_line_move_events: Vec<Change>,
    judge_line_rotate_events: Vec<Change>,
    judge_line_disappear_events: Vec<Change>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Hit {
    r#type: usize,
    time: i32,
    position_x: f64,
    hold_time: f64,
    speed: f64,
    floor_position: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Speed {
    start_time: f64,
    end_time: f64,
    floor_position: f64,
    value: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    start_time: f64,
    end_time: f64,
    start: f64,
    end: f64,
    start2: f64,
    end2: f64,
}

/// Six decimals are finer than the game's own floats, and keep the file small.
fn tidy(number: f64) -> f64 {
    if number.is_finite() {
        (number.clamp(-1e15, 1e15) * 1e6).round() / 1e6 + 0.0
    } else {
        0.0
    }
}

/// The seconds at which a line's pose may jump or bend, through its own events or its ancestors'.
#[derive(Default)]
struct Bends {
    of_place: Vec<f64>,
    of_angle: Vec<f64>,
}

struct Baker {
    playback: Playback,
    bpm: f64,
}

pub fn export(chart: &Chart) -> Result<Export, Problem> {
    let baker = Baker {
        playback: Playback::new(chart),
        bpm: single_bpm(chart),
    };
    let root = Root {
        format_version: 3,
        offset: chart.offset_seconds(),
        judge_line_list: baker.lines(),
    };
    let changes = root.judge_line_list.iter().map(|line| {
        line.judge_line_move_events.len()
            + line.judge_line_rotate_events.len()
            + line.judge_line_disappear_events.len()
    });
    let expected_bytes = changes.sum::<usize>() as u64 * CHANGE_BYTES;
    let bytes = Bytes::written(expected_bytes, |sink| {
        let mut buffered = BufWriter::new(sink);
        serde_json::to_writer(&mut buffered, &root)?;
        buffered.flush()
    })
    .map_err(|error| Problem::error("internal-error", Place::WholeFile, error.to_string()))?;
    Ok(Export {
        bytes,
        losses: losses(chart),
    })
}

/// The chart's own if every note lies on a tick of it, and otherwise a multiple with ticks fine
/// enough to round to.
fn single_bpm(chart: &Chart) -> f64 {
    let first = chart
        .tempos
        .iter()
        .map(|tempo| tempo.bpm)
        .find(|bpm| *bpm > 0.0)
        .unwrap_or(Tempo::FALLBACK_BPM)
        .clamp(1.0, 1e5);
    let is_on_tick = |note: &Note| (note.start_time.to_f64() * TICKS_PER_BEAT).fract() == 0.0;
    let fits = |line: &Line| line.settings.bpm_factor == 1.0 && line.notes.iter().all(is_on_tick);
    let is_steady = chart.tempos.iter().all(|tempo| tempo.bpm == first)
        && chart
            .tempos
            .iter()
            .any(|tempo| tempo.start_time.to_f64() == 0.0);
    // A multiple of three keeps triplets exact.
    if is_steady && chart.lines.iter().all(|line| fits(line)) {
        first
    } else {
        first * 3.0 * (FINE_BPM / first / 3.0).ceil()
    }
}

/// Drawn as something other than a line, which the official format would turn into one.
fn is_decoration(line: &Line) -> bool {
    line.settings.hud_element().is_some()
        || line.settings.texture != LineSettings::PLAIN_TEXTURE
        || !line.events(Lane::new(0, Property::Text)).is_empty()
}

impl Baker {
    fn ticks(&self, seconds: f64) -> f64 {
        seconds * self.bpm / 60.0 * TICKS_PER_BEAT
    }

    /// `inherited`, and the seconds at which the line's events of these properties start or end.
    /// They are sorted, and none comes twice.
    fn bends(&self, inherited: &[f64], played: &PlayedLine, properties: &[Property]) -> Vec<f64> {
        let lists = played
            .line
            .lists()
            .filter(|(lane, _)| properties.contains(&lane.property));
        let mut bends: Vec<f64> = lists
            .flat_map(|(_, list)| &list.events)
            .flat_map(|event| [event.start_time, event.end_time])
            .map(|beat| played.tempo.seconds(beat))
            .filter(|&seconds| seconds > 0.0 && self.ticks(seconds) < LAST_TICK / 2.0)
            .chain(inherited.iter().copied())
            .collect();
        bends.sort_by(f64::total_cmp);
        bends.dedup();
        bends
    }

    /// The bends that the file can tell apart, from 0 to past the last of them.
    fn corners(&self, bends: &[f64]) -> Vec<f64> {
        let mut corners = [&[0.0][..], bends].concat();
        corners.dedup_by(|later, earlier| tidy(self.ticks(*later)) == tidy(self.ticks(*earlier)));
        corners.extend(corners.last().map(|last| last + 1.0));
        corners
    }

    /// Fathers are baked first, and each child starts from what was worked out for its father.
    fn lines(&self) -> Vec<JudgeLine> {
        use Property::{MoveX, MoveY, Rotate};
        let mut descent = Descent::of(&self.playback);
        let mut ancestors = vec![Bends::default()];
        let mut baked = BTreeMap::new();
        while let Some(visit) = descent.advance() {
            let played = &*self.playback.lines()[visit.line];
            ancestors.truncate(visit.depth + 1);
            let father = &ancestors[visit.depth];
            let bends = Bends {
                of_place: self.bends(&father.of_place, played, &[MoveX, MoveY, Rotate]),
                of_angle: self.bends(&father.of_angle, played, &[Rotate]),
            };
            let line = self.line(played, &bends, |seconds| descent.pose(seconds));
            baked.insert(visit.line, line);
            ancestors.push(bends);
        }
        baked.into_values().collect()
    }

    fn line(&self, played: &PlayedLine, bends: &Bends, pose: impl Fn(f64) -> Pose) -> JudgeLine {
        use Property::Alpha;
        let moves = bake::pieces(
            &self.corners(&bends.of_place),
            POSITION_TOLERANCE,
            |seconds| pose(seconds).position.to_array(),
        );
        let turns = bake::pieces(&self.corners(&bends.of_angle), ANGLE_TOLERANCE, |seconds| {
            [pose(seconds).degrees]
        });
        let most_alpha = if is_decoration(&played.line) {
            0.0
        } else {
            255.0
        };
        let fades = bake::pieces(
            &self.corners(&self.bends(&[], played, &[Alpha])),
            ALPHA_TOLERANCE,
            |seconds| [played.sum(Alpha, seconds).clamp(0.0, most_alpha)],
        );
        let speed_events = self.speeds(played);
        let hits = |is_in_front: bool| {
            let notes = played
                .line
                .notes
                .iter()
                .filter(|note| note.fake == 0 && note.is_in_front() == is_in_front);
            let mut hits: Vec<Hit> = notes
                .map(|note| self.hit(played, note, &speed_events))
                .collect();
            hits.sort_by_key(|hit| hit.time);
            hits
        };
        JudgeLine {
            bpm: self.bpm,
            notes_above: hits(true),
            notes_below: hits(false),
            judge_line_move_events: self
                .changes(&moves, |[x, y]| [x / SCREEN.x + 0.5, y / SCREEN.y + 0.5]),
            judge_line_rotate_events: self.changes(&turns, |[degrees]| [-degrees, 0.0]),
            judge_line_disappear_events: self.changes(&fades, |[alpha]| [alpha / 255.0, 0.0]),
            speed_events,
        }
    }

    /// Without gaps from the format's first tick to its last. The last piece is always constant.
    fn changes<const N: usize>(
        &self,
        pieces: &[Piece<N>],
        convert: impl Fn([f64; N]) -> [f64; 2],
    ) -> Vec<Change> {
        let change = |ticks: [f64; 2], values: [[f64; N]; 2]| {
            let [[start, start2], [end, end2]] = values.map(|value| convert(value).map(tidy));
            Change {
                start_time: tidy(ticks[0]),
                end_time: tidy(ticks[1]),
                start,
                end,
                start2,
                end2,
            }
        };
        let lead_in = pieces
            .first()
            .map(|first| change([FIRST_TICK, 0.0], [first.values[0]; 2]));
        let rest = pieces.iter().map(|piece| {
            change(
                piece.seconds.map(|seconds| self.ticks(seconds)),
                piece.values,
            )
        });
        let mut changes: Vec<Change> = lead_in.into_iter().chain(rest).collect();
        if let Some(last) = changes.last_mut() {
            last.end_time = LAST_TICK;
        }
        changes
    }

    /// Steps of constant speed that cover the same distance as the line's own.
    fn speeds(&self, played: &PlayedLine) -> Vec<Speed> {
        let corners = self.corners(&self.bends(&[], played, &[Property::Speed]));
        let mut speeds: Vec<Speed> = Vec::new();
        for piece in bake::pieces(&corners, POSITION_TOLERANCE / UNITS_PER_FLOOR, |seconds| {
            [played.floor(seconds)]
        }) {
            let [start, end] = piece.seconds;
            let (floor_position, value) = (
                played.floor(start) / SPEED_UNIT,
                (played.floor(end) - played.floor(start)) / (end - start) / SPEED_UNIT,
            );
            let (start_time, value) = (tidy(self.ticks(start)), tidy(value));
            match speeds.last_mut() {
                Some(last) if last.value == value => continue,
                Some(last) => last.end_time = start_time,
                None => {}
            }
            speeds.push(Speed {
                start_time,
                end_time: LAST_TICK,
                floor_position: tidy(floor_position),
                value,
            });
        }
        speeds
    }

    fn hit(&self, played: &PlayedLine, note: &Note, speeds: &[Speed]) -> Hit {
        let [time, end] = [note.start_time, note.end_time]
            .map(|beat| self.ticks(played.tempo.seconds(beat)).round());
        let step = speeds.get(
            speeds
                .partition_point(|speed| speed.start_time <= time)
                .saturating_sub(1),
        );
        let (line_speed, floor) = step.map_or((0.0, 0.0), |step| {
            (
                step.value,
                step.floor_position + step.value * (time - step.start_time) / self.ticks(1.0),
            )
        });
        Hit {
            r#type: KINDS
                .iter()
                .position(|kind| *kind == note.kind)
                .unwrap_or(0)
                + 1,
            time: time as i32,
            position_x: tidy(note.x / X_UNIT),
            hold_time: if note.is_hold() {
                (end - time).max(0.0)
            } else {
                0.0
            },
            speed: if note.is_hold() {
                tidy(line_speed * note.speed)
            } else {
                note.speed
            },
            floor_position: tidy(floor),
        }
    }
}

/// How many of the notes lose something, by the key of the message that reports it.
fn count_lost_fields<'a>(notes: impl Iterator<Item = &'a Note>) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for note in notes {
        // Beyond these limits a value looks the same as its default.
        let alpha = note.alpha.min(255);
        let visible_seconds = note.visible_seconds.min(Note::ALWAYS_VISIBLE);
        let as_drawn = Note {
            alpha,
            visible_seconds,
            ..note.clone()
        };
        for key in as_drawn.official_losses().collect::<BTreeSet<_>>() {
            *counts.entry(key).or_default() += 1;
        }
    }
    counts
}

fn losses(chart: &Chart) -> Vec<String> {
    let all_notes = || chart.lines.iter().flat_map(|line| line.notes.iter());
    let real_notes = || all_notes().filter(|note| note.fake == 0);
    let mut counts = vec![(
        "chart-loss-fakes",
        all_notes().count() - real_notes().count(),
    )];
    counts.extend(count_lost_fields(real_notes()));
    let lines =
        |is_lost: &dyn Fn(&Line) -> bool| chart.lines.iter().filter(|line| is_lost(line)).count();
    let has_effects = |line: &Line| {
        let differs = |property: Property| {
            line.events(Lane::new(0, property))
                .iter()
                .any(|event| [&event.start, &event.end] != [&property.neutral(); 2])
        };
        Property::EXTENDED.into_iter().any(differs) && !is_decoration(line)
    };
    let hides_notes = |line: &Line| {
        let mut alphas = line
            .lists()
            .filter(|(lane, _)| lane.property == Property::Alpha)
            .flat_map(|(_, list)| &list.events);
        !line.notes.is_empty()
            && alphas.any(|event| event.start.number().min(event.end.number()) < 0.0)
    };
    let holds_with_speed = real_notes().filter(|note| note.is_hold() && note.speed != 1.0);
    counts.extend([
        ("chart-loss-hold-speed", holds_with_speed.count()),
        ("chart-loss-decorations", lines(&is_decoration)),
        ("chart-loss-effects", lines(&has_effects)),
        (
            "chart-loss-controls",
            lines(&|line| Control::ALL.into_iter().any(|control| line.uses(control))),
        ),
        ("chart-loss-negative-alpha", lines(&hides_notes)),
        (
            "chart-loss-cover",
            lines(&|line| line.settings.cover != 1 && !line.notes.is_empty()),
        ),
    ]);
    let counted = counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(key, count)| tr!(key, count = count));
    let has_credits = [&chart.meta.name, &chart.meta.charter, &chart.meta.song]
        .iter()
        .any(|text| !text.is_empty());
    counted
        .chain(has_credits.then(|| tr!("chart-loss-meta")))
        .chain(package_loss(chart))
        .collect()
}
