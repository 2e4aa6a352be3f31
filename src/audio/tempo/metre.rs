//! How to count a pulse whose speed is known: which of its strokes are beats, whether at that
//! speed or at half or twice it, and where the bars begin.

use super::passage::{Cue, Passage};
use super::{BEATS_PER_BAR, Grid, best_by};

/// Between a tempo and its double the music often does not decide. Charts are mostly written near
/// this one, so with no other evidence a tempo from 113 to 226 is chosen.
const USUAL_BPM: f64 = 160.0;
/// What each octave away from it costs a tempo. The other evidence is weighed against this.
const OCTAVE_COST: f64 = 3.0;
/// How near to a beat the first sound of a song must be to count as on it.
const ON_BEAT_SECONDS: f64 = 0.04;
/// Places that are nearer than this belong to the same stroke.
const STROKE_SECONDS: f64 = 0.05;

/// One way to count a passage.
#[derive(Clone, Copy)]
pub(super) struct Counting {
    pub grid: Grid,
    /// Comparable between the tempos of one passage. A lead of 1 is fairly clear.
    pub likelihood: f64,
    /// The next best place for the beats, with its weight as a share of the best one's.
    pub off_beat: Option<(Grid, f64)>,
}

impl Counting {
    /// `None` in silence.
    pub fn at(passage: &Passage, bpm: f64) -> Option<Self> {
        let unplaced = Grid {
            bpm,
            offset_seconds: 0.0,
        };
        let pattern = passage.pattern(unplaced);
        let strokes: Vec<Grid> = pattern.peaks().map(|beat| unplaced.shifted(beat)).collect();
        let weighed = || strokes.iter().copied().zip(weights(passage, &strokes));
        let heavier = |(_, a): &(Grid, f64), (_, b): &(Grid, f64)| a.total_cmp(b);
        let (grid, weight) = weighed().max_by(heavier)?;
        let off_beat = weighed()
            .filter(|(other, _)| grid.seconds_off_beat(other.offset_seconds) > STROKE_SECONDS)
            .max_by(heavier)
            .map(|(other, lesser)| (other, lesser / weight));
        Some(Self {
            grid,
            likelihood: likelihood(passage, grid, pattern.floor()),
            off_beat,
        })
    }
}

/// Whether the passage opens the song, with a sound on a beat of this grid. Most songs do.
fn opens_on(passage: &Passage, grid: Grid) -> bool {
    let first_sound = passage.hearing.audible.start;
    passage.seconds.start <= first_sound && grid.seconds_off_beat(first_sound) < ON_BEAT_SECONDS
}

/// How much each grid sounds like the beat. The brightest stroke will not do, as that is often a
/// hi-hat between the beats, nor the deepest, which may be a bass note there.
fn weights(passage: &Passage, grids: &[Grid]) -> Vec<f64> {
    let hearing = passage.hearing;
    let layout = |&grid: &Grid| {
        // Where only the other half of the beat is bright, the beat is with the bass drum.
        let lone_drum = ramp(backbeat_from_bass(passage, grid.scaled(2.0)), 0.4, 0.7);
        0.3 * f64::from(opens_on(passage, grid)) + backbeat(passage, grid) + 2.0 * lone_drum
    };
    let mut weights: Vec<f64> = grids.iter().map(layout).collect();
    for (cue, worth) in [
        (&hearing.body, 1.0),
        (&hearing.bass, 0.6),
        (&hearing.noise, 1.0),
    ] {
        let levels: Vec<f64> = grids.iter().map(|&grid| passage.level(cue, grid)).collect();
        let greatest = levels.iter().copied().fold(1e-30, f64::max);
        for (weight, level) in weights.iter_mut().zip(levels) {
            *weight += worth * level / greatest;
        }
    }
    weights
}

/// How much more of a cue the even beats have than the odd ones, from -1 to 1.
fn contrast(passage: &Passage, cue: &Cue, grid: Grid) -> f64 {
    let [even, odd] = [0.0, 1.0].map(|beat| passage.level(cue, grid.shifted(beat).scaled(0.5)));
    (even - odd) / (even + odd).max(1e-30)
}

/// How clearly a bass drum and a snare take turns on these beats, from 0 to 1.
fn backbeat(passage: &Passage, grid: Grid) -> f64 {
    let bass = contrast(passage, &passage.hearing.bass, grid);
    let noise = contrast(passage, &passage.hearing.noise, grid);
    (-bass * noise).max(0.0).sqrt()
}

/// The same, if it is the even beats that have the bass drum, and otherwise 0.
fn backbeat_from_bass(passage: &Passage, grid: Grid) -> f64 {
    let is_deep = contrast(passage, &passage.hearing.bass, grid) > 0.0;
    backbeat(passage, grid) * f64::from(is_deep)
}

/// From 0 at `from` to 1 at `to`, and level beyond them.
fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// How likely a musician is to count this grid's tempo rather than half or twice it. `floor` is the
/// change at moments when nothing is played.
fn likelihood(passage: &Passage, grid: Grid, floor: f64) -> f64 {
    let change = &passage.hearing.change;
    let above_floor = |grid: Grid| (passage.level(change, grid) - floor).max(1e-30);
    let on_beats = above_floor(grid);
    let share_at = |beat: f64| above_floor(grid.shifted(beat)) / on_beats;
    let eighths = share_at(0.5);
    let divided = [0.5, 0.6, 2.0 / 3.0, 0.75].map(share_at);
    let is_divided = ramp(divided.into_iter().fold(0.0, f64::max), 0.04, 0.12);
    let thirty_seconds = above_floor(grid.shifted(0.125).scaled(4.0)) / on_beats;
    let [even, odd] = [0.0, 1.0].map(|beat| above_floor(grid.shifted(beat).scaled(0.5)));
    let hearing = passage.hearing;
    let off_beat_difference = [&hearing.bass, &hearing.body, &hearing.noise]
        .map(|cue| contrast(passage, cue, grid.scaled(2.0)).abs())
        .into_iter()
        .fold((1.0 - eighths).abs() / 2.0, f64::max);

    // It is too fast if every other beat is empty, or if nothing is ever played between beats.
    let too_fast = 5.0 * ramp(even.min(odd) / even.max(odd), 0.3, 0.05) + (1.0 - is_divided);
    // It is too slow if the off-beats sound just like the beats, or if it needs 32nd notes.
    let too_slow = 1.5 * ramp(off_beat_difference, 0.25, 0.08)
        + 3.0 * ramp(off_beat_difference, 0.06, 0.01)
        + 2.0 * ramp(thirty_seconds, 0.08, 0.25);
    // A slow backbeat under sixteenth notes is usually "half time" in a song twice as fast.
    let sixteenths = share_at(0.25).max(share_at(0.75));
    let half_time = ramp(sixteenths, 0.05, 0.2) * f64::from(grid.bpm < USUAL_BPM);
    let drums = (4.5 - 3.0 * half_time) * ramp(backbeat(passage, grid), 0.2, 0.8) * is_divided;
    drums - too_fast - too_slow - OCTAVE_COST * (grid.bpm / USUAL_BPM).log2().abs()
}

/// The same beats, with beat 0 on the one that most sounds like the first of a bar.
pub(super) fn on_downbeat(passage: &Passage, grid: Grid) -> Grid {
    let hearing = passage.hearing;
    let bars = |beat: f64| grid.shifted(beat).scaled(1.0 / BEATS_PER_BAR as f64);
    let share =
        |cue: &Cue, beat: f64| passage.level(cue, bars(beat)) / passage.level(cue, grid).max(1e-30);
    let swells = swells(passage, grid);
    let likeness = |beat: f64| {
        let drums = share(&hearing.bass, beat) + share(&hearing.body, beat);
        let opening = f64::from(opens_on(passage, bars(beat)));
        // In half time, the bar is one bass drum and one snare.
        let [plain, half_time] =
            [1.0, 0.5].map(|by| backbeat_from_bass(passage, grid.shifted(beat).scaled(by)));
        drums + 2.0 * swells[beat as usize] + opening + plain + 3.0 * half_time
    };
    let beats = (0..BEATS_PER_BAR).map(|beat| beat as f64);
    grid.shifted(best_by(beats, likeness).unwrap_or_default())
}

/// For each beat of the bar, how much it gets louder than the whole bar before it, as a multiple of
/// the mean. Instruments enter on the first beat, where drums hardly tell that from the third.
fn swells(passage: &Passage, grid: Grid) -> [f64; BEATS_PER_BAR] {
    let [first, end] = [passage.seconds.start, passage.seconds.end]
        .map(|seconds| grid.beat_at(seconds).round() as i64);
    let bar = BEATS_PER_BAR as i64;
    let loudness = |beat: i64| {
        let [from, to] = [beat, beat + 1].map(|beat| grid.seconds_at(beat as f64));
        passage.hearing.loudness.between(from..to)
    };
    let mut swells = [0.0; BEATS_PER_BAR];
    // In music that never swells, the little that is left must not count.
    let mut total = 1e-30;
    for beat in first..end {
        let before = (beat - bar..beat).map(loudness).fold(0.0, f64::max);
        // Squared, so that a few entries outweigh many accents.
        let swell = (loudness(beat) - before).max(0.0).powi(2);
        swells[beat.rem_euclid(bar) as usize] += swell;
        total += swell + (0.1 * loudness(beat)).powi(2);
    }
    swells.map(|swell| swell * BEATS_PER_BAR as f64 / total)
}
