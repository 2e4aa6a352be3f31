//! One steady grid for a passage. The tempo comes from how its pulse repeats, the beats from where
//! its drums fall, and the last milliseconds from the attacks that lie on the grid.

use std::ops::Range;

use realfft::RealFftPlanner;

use super::metre::{Counting, on_downbeat};
use super::passage::{PLACES, Passage, Pattern};
use super::repetition::Repetition;
use super::{Doubt, Grid};

/// Every tempo is a double or a half of one in this octave.
pub(super) const OCTAVE_BPM: Range<f64> = 110.0..220.0;
/// With a little room, so that a song at either limit is found.
const COVERED_BPM: Range<f64> = 59.5..322.0;
/// How far from a hint the tempo is looked for.
const HINT_TOLERANCE: f64 = 0.06;
/// Each part of about this length is asked whether it agrees with the grid.
const PART_SECONDS: f64 = 12.0;
/// The steps in which composers type a BPM, each with the seconds by which rounding to it may move
/// the ends of the passage.
const ROUNDINGS: [(f64, f64); 4] = [(1.0, 0.007), (2.0, 0.005), (10.0, 0.005), (100.0, 0.001)];
/// In a short passage those would allow a large step, so one larger than this must move the ends
/// by no more than they are uncertain.
const SMALL_ROUNDING_BPM: f64 = 0.04;
const UNCERTAIN_SECONDS: f64 = 0.002;

/// With less of a passage agreeing, it has no steady beat.
const LEAST_AGREEMENT: f64 = 0.35;
pub(super) const SURE_AGREEMENT: f64 = 0.85;
/// The least lead in likelihood over half and twice the tempo that leaves no doubt.
const SURE_OCTAVE_LEAD: f64 = 1.3;
/// Another tempo or another place for the beats leaves no doubt below these shares of the best.
const SURE_RIVAL_SHARE: f64 = 0.6;
const SURE_OFF_BEAT_SHARE: f64 = 0.85;

#[derive(Clone)]
pub(super) struct Fit {
    /// Beat 0 is the first of a bar.
    pub grid: Grid,
    pub doubt: Option<Doubt>,
    /// The likeliest first.
    pub runners_up: Vec<Grid>,
}

impl Fit {
    /// `None` if the passage has no steady beat. With a hint, only tempos near it are considered.
    pub fn of(
        passage: &Passage,
        hint_bpm: Option<f64>,
        planner: &mut RealFftPlanner<f32>,
    ) -> Option<Self> {
        let near = |bpm: f64| bpm * (1.0 - HINT_TOLERANCE)..bpm * (1.0 + HINT_TOLERANCE);
        let tempos = Repetition::of(passage.hearing.pulse, &passage.seconds, planner)
            .candidates(&hint_bpm.map_or(OCTAVE_BPM, near));
        let countings = |bpm: f64| match hint_bpm {
            Some(_) => Vec::from_iter(Counting::at(passage, bpm)),
            None => countings_of_octaves(passage, bpm),
        };
        let tempo = tempos.first()?;
        let octaves = countings(tempo.bpm);
        let (best, others) = octaves.split_first()?;
        let agreement = agreeing_share(passage, best.grid);
        // In a short passage, a part or two can agree by chance.
        let least = LEAST_AGREEMENT.max(PART_SECONDS / passage.duration() * 1.5);
        if agreement < least.min(SURE_AGREEMENT) {
            return None;
        }

        let rival = tempos
            .get(1)
            .filter(|rival| rival.score > SURE_RIVAL_SHARE * tempo.score)
            .and_then(|rival| Some(countings(rival.bpm).first()?.grid));
        let off_beat = best
            .off_beat
            .and_then(|(grid, share)| (share > SURE_OFF_BEAT_SHARE).then_some(grid));
        let is_close = |other: &Counting| best.likelihood - other.likelihood < SURE_OCTAVE_LEAD;
        let doubt = [
            (agreement < SURE_AGREEMENT, Doubt::Unsteady),
            (rival.is_some(), Doubt::OtherTempo),
            (others.iter().any(is_close), Doubt::HalfOrDouble),
            (off_beat.is_some(), Doubt::OffBeat),
        ]
        .into_iter()
        .find_map(|(applies, doubt)| applies.then_some(doubt));

        let finished = |grid: Grid| {
            let exact = rounded(passage, fitted_to_attacks(passage, grid));
            on_downbeat(passage, exact)
        };
        let grid = finished(best.grid);
        // They are made from the exact grid, so that a half is exactly a half.
        let related = |other: Grid| {
            let bpm = grid.bpm * (other.bpm / grid.bpm).log2().round().exp2();
            on_downbeat(passage, other.turned_about(passage.middle(), bpm))
        };
        let relatives = others.iter().map(|other| other.grid).chain(off_beat);
        Some(Self {
            grid,
            doubt,
            runners_up: (rival.map(finished).into_iter())
                .chain(relatives.map(related))
                .collect(),
        })
    }
}

/// The likeliest first.
fn countings_of_octaves(passage: &Passage, bpm: f64) -> Vec<Counting> {
    let mut countings: Vec<Counting> = [0.5, 1.0, 2.0]
        .map(|factor| bpm * factor)
        .into_iter()
        .filter(|bpm| COVERED_BPM.contains(bpm))
        .filter_map(|bpm| Counting::at(passage, bpm))
        .collect();
    countings.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    countings
}

/// A pulse is only as exact as its frames. A passage with few sharp attacks keeps its grid.
fn fitted_to_attacks(passage: &Passage, mut grid: Grid) -> Grid {
    let attacks = passage.hearing.attacks;
    let [first, end] = [passage.seconds.start, passage.seconds.end]
        .map(|seconds| attacks.partition_point(|attack| *attack < seconds));
    let attacks = &attacks[first..end];
    for reach_seconds in [0.012, 0.006, 0.003] {
        let points: Vec<[f64; 2]> = attacks
            .iter()
            .filter(|&&seconds| grid.seconds_off_beat(seconds) < reach_seconds)
            .map(|&seconds| [grid.beat_at(seconds).round(), seconds])
            .collect();
        let by_chance = attacks.len() as f64 * 2.0 * reach_seconds / grid.beat_seconds();
        let is_telling = points.len() >= 8 && points.len() as f64 > 2.0 * by_chance;
        let Some(fitted) = Grid::through(&points).filter(|_| is_telling) else {
            break;
        };
        // Attacks on few of the beats place the grid, but must not tilt it.
        let beats = passage.duration() / grid.beat_seconds();
        grid = if points.len() as f64 > 0.5 * beats {
            fitted
        } else {
            fitted.turned_about(points[points.len() / 2][1], grid.bpm)
        };
    }
    grid
}

/// To the BPM that the composer most likely typed.
fn rounded(passage: &Passage, grid: Grid) -> Grid {
    let to = |parts: f64| (grid.bpm * parts).round() / parts;
    let moves_ends_by = |bpm: f64| (bpm / grid.bpm - 1.0).abs() * passage.duration() / 2.0;
    let limit = moves_ends_by(grid.bpm + SMALL_ROUNDING_BPM).max(UNCERTAIN_SECONDS);
    let parts = ROUNDINGS
        .into_iter()
        .find(|&(parts, seconds)| moves_ends_by(to(parts)) < seconds.min(limit))
        .map_or(1000.0, |(parts, _)| parts);
    grid.turned_about(passage.middle(), to(parts))
}

/// How much of the passage has, within the grid's beat, the same pattern as the rest. Quiet parts
/// count for little.
fn agreeing_share(passage: &Passage, grid: Grid) -> f64 {
    let count = ((passage.duration() / PART_SECONDS) as usize).max(3);
    let patterns: Vec<Pattern> = passage
        .parts(count)
        .map(|part| part.pattern(grid).centred())
        .collect();
    let whole: [f64; PLACES] =
        std::array::from_fn(|place| patterns.iter().map(|pattern| pattern.0[place]).sum());
    let pulse = passage.hearing.pulse;
    let mut agreeing = 0.0;
    let mut all = 1e-30;
    for (part, pattern) in passage.parts(count).zip(&patterns) {
        let rest = Pattern(std::array::from_fn(|place| whole[place] - pattern.0[place]));
        let change = &pulse.change[pulse.frames(&part.seconds)];
        let weight = f64::from(change.iter().map(|value| value * value).sum::<f32>());
        all += weight;
        if pattern.dot(&rest) > 0.6 * pattern.relief() * rest.relief() {
            agreeing += weight;
        }
    }
    agreeing / all
}
