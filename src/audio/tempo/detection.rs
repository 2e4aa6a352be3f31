//! One steady grid for a whole song. The tempo comes from how the song's pulse repeats, the bar
//! from where its drums fall, and the last milliseconds from the attacks that lie on the grid.

use super::pulse::{FOLD_BINS, Pulse, Repetition};
use super::{BEATS_PER_BAR, Grid};
use crate::audio::Song;
use crate::document::job::Cancellation;

const SEARCHED_BPM: [f64; 2] = [60.0, 260.0];
/// Between a tempo and its double the music often does not decide; the one nearer to this is
/// favoured.
const USUAL_BPM: f64 = 145.0;
const USUAL_SPREAD_OCTAVES: f64 = 0.6;
/// Within this, the drums may overrule that.
const DRUMMED_BPM: std::ops::Range<f64> = 78.0..240.0;
/// How much of a kick each beat of a bar is expected to have.
const USUAL_KICKS: [f32; BEATS_PER_BAR] = [1.0, 0.2, 0.4, 0.2];
/// How far from a hint the tempo is looked for.
const HINT_TOLERANCE: f64 = 0.06;
const SHORTEST_SECONDS: f64 = 5.0;
/// Each part of about this length is asked whether it agrees with the grid.
const PART_SECONDS: f64 = 12.0;
/// A rounder BPM is preferred if it moves the song's ends by less than this.
const ROUNDING_SECONDS: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Steady(Grid),
    /// The grid fits only part of the song.
    Changing(Grid),
    NoSteadyBeat,
}

/// Takes a while, so call it in a job. With `hint_bpm`, only tempos near that are considered.
pub fn detect(song: &Song, hint_bpm: Option<f64>, cancellation: &Cancellation) -> Verdict {
    let duration = song.duration_seconds();
    let Some(pulse) = Pulse::of(song, cancellation).filter(|_| duration >= SHORTEST_SECONDS) else {
        return Verdict::NoSteadyBeat;
    };
    let range = hint_bpm.map_or(SEARCHED_BPM, |bpm| {
        [1.0 - HINT_TOLERANCE, 1.0 + HINT_TOLERANCE].map(|by| bpm * by)
    });
    let Some(bpm) = likeliest_bpm(&pulse.repetition(), range) else {
        return Verdict::NoSteadyBeat;
    };
    let grid = sharpened(&pulse, on_downbeat(&pulse, bpm, hint_bpm.is_some()));
    let grid = fitted_to_attacks(grid, song.attacks());
    // Drums hardly tell the first beat of a bar from the third, but music seldom starts on the
    // third.
    let first_beat = song
        .attacks()
        .first()
        .map(|&seconds| grid.beat_at(seconds).rem_euclid(BEATS_PER_BAR as f64));
    let starts_on_third = first_beat.is_some_and(|beat| (beat - 2.0).abs() < 0.1);
    let grid = rounded(
        if starts_on_third {
            grid.shifted(2.0)
        } else {
            grid
        },
        duration,
    );
    match agreeing_share(&pulse, grid) {
        0.85.. => Verdict::Steady(grid),
        0.35.. => Verdict::Changing(grid),
        _ => Verdict::NoSteadyBeat,
    }
}

fn best_by(candidates: impl Iterator<Item = f64>, score: impl Fn(f64) -> f64) -> Option<f64> {
    let scored = candidates
        .map(|candidate| (candidate, score(candidate)))
        .filter(|(_, score)| *score > 0.0);
    scored
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(candidate, _)| candidate)
}

fn likeliest_bpm(repetition: &Repetition, [slowest, fastest]: [f64; 2]) -> Option<f64> {
    let steps = |from: f64, to: f64, step: f64| {
        (0..)
            .map(move |index| from + f64::from(index) * step)
            .take_while(move |bpm| *bpm <= to)
    };
    let lines = |bpm: f64, multiples: &[f64]| {
        multiples
            .iter()
            .map(|by| repetition.magnitude(bpm * by))
            .sum::<f64>()
    };
    let score = |bpm: f64| {
        let echo: f64 = [1.0, 2.0, 4.0, 8.0]
            .iter()
            .map(|beats| repetition.correlation(beats * 60.0 / bpm))
            .sum();
        let unusualness = (bpm / USUAL_BPM).log2() / USUAL_SPREAD_OCTAVES;
        lines(bpm, &[1.0, 2.0, 4.0]) * echo * (-unusualness * unusualness / 2.0).exp()
    };
    let bin = repetition.bin_bpm();
    let rough = best_by(
        steps(slowest.max(1.0), fastest.min(2000.0), bin / 2.0),
        score,
    )?;
    best_by(steps(rough - bin, rough + bin, bin / 32.0), |bpm| {
        lines(bpm, &[1.0, 2.0, 3.0, 4.0, 6.0, 8.0])
    })
}

/// The grid at this tempo whose bars are most like the usual one, and how much.
fn likeliest_bars(pulse: &Pulse, bpm: f64) -> (Grid, f64) {
    let bars = Grid {
        bpm: bpm / BEATS_PER_BAR as f64,
        offset_seconds: 0.0,
    };
    let folds = [&pulse.kick, &pulse.snare, &pulse.change].map(|curve| {
        let fold = pulse.fold(curve, 0..curve.len(), bars);
        let greatest = fold.into_iter().fold(1e-30, f32::max);
        fold.map(|value| value / greatest)
    });
    let likeness = |start: f64| {
        let bins: [usize; BEATS_PER_BAR] = std::array::from_fn(|beat| {
            (start as usize + beat * FOLD_BINS / BEATS_PER_BAR) % FOLD_BINS
        });
        let [kicks, snares, changes] = folds.each_ref().map(|fold| bins.map(|bin| fold[bin]));
        let kick: f32 = kicks
            .iter()
            .zip(USUAL_KICKS)
            .map(|(kick, usual)| kick * usual)
            .sum();
        // On the second and the fourth beat both. What is on all four alike is a hi-hat.
        let backbeat = (snares[1].min(snares[3]) - 0.7 * snares[0].min(snares[2])).max(0.0);
        // A kick and a snare in turn are not one either, but the beats of half this tempo.
        let evenness = 1.0 - (kicks[1] - kicks[3]).abs();
        f64::from(kick + 2.0 * backbeat * evenness + 0.15 * changes.iter().sum::<f32>())
    };
    let start = best_by((0..FOLD_BINS).map(|bin| bin as f64), likeness).unwrap_or_default();
    (
        Grid {
            bpm,
            ..bars.shifted(start / FOLD_BINS as f64)
        },
        likeness(start),
    )
}

/// The loudest part of the beat will not do, since in syncopated music that is often the off-beat.
/// Half and double the tempo are tried too, so that beat 0 is on a beat at whichever of them the
/// user settles on.
fn on_downbeat(pulse: &Pulse, bpm: f64, is_tempo_fixed: bool) -> Grid {
    let (best, own_likeness) = likeliest_bars(pulse, bpm);
    let others = [bpm / 2.0, bpm * 2.0]
        .map(|bpm| likeliest_bars(pulse, bpm))
        .into_iter();
    let better = others
        .filter(|(_, likeness)| *likeness > 1.1 * own_likeness)
        .max_by(|(_, a), (_, b)| a.total_cmp(b));
    match better {
        Some((other, _)) if !is_tempo_fixed && DRUMMED_BPM.contains(&other.bpm) => other,
        Some((other, _)) => Grid { bpm, ..other },
        None => best,
    }
}

/// Moved to the peak of the pulse, as bars are placed only to a 24th of a beat.
fn sharpened(pulse: &Pulse, grid: Grid) -> Grid {
    let fold = pulse.fold(&pulse.change, 0..pulse.change.len(), grid);
    let height = |bin: f64| f64::from(fold[bin.rem_euclid(FOLD_BINS as f64) as usize]);
    grid.shifted(best_by((-6..=6).map(f64::from), height).unwrap_or_default() / FOLD_BINS as f64)
}

/// A pulse is only as exact as its frames, and leads a sharp sound by a little. A song with few
/// attacks keeps it.
fn fitted_to_attacks(mut grid: Grid, attacks: &[f64]) -> Grid {
    for reach_seconds in [0.016, 0.008, 0.004, 0.002] {
        let on_grid = |&seconds: &f64| {
            let beat = grid.beat_at(seconds).round();
            ((grid.seconds_at(beat) - seconds).abs() < reach_seconds).then_some([beat, seconds])
        };
        let points: Vec<[f64; 2]> = attacks.iter().filter_map(on_grid).collect();
        let by_chance = attacks.len() as f64 * 2.0 * reach_seconds / grid.beat_seconds();
        let is_telling = points.len() >= 8 && points.len() as f64 > 1.5 * by_chance;
        let Some(fitted) = Grid::through(&points).filter(|_| is_telling) else {
            break;
        };
        // Attacks that are bunched in one passage place the grid, but must not tilt it.
        let [first, middle, last] = [1, 5, 9].map(|tenths| points[points.len() * tenths / 10][1]);
        let is_spread = last - first > 0.4 * attacks[attacks.len() - 1];
        grid = if is_spread {
            fitted
        } else {
            fitted.turned_about(middle, grid.bpm)
        };
    }
    grid
}

/// To the BPM that the composer most likely typed, and an offset of whole milliseconds.
fn rounded(grid: Grid, duration: f64) -> Grid {
    let to = |parts: f64| (grid.bpm * parts).round() / parts;
    let is_near = |bpm: &f64| (bpm / grid.bpm - 1.0).abs() * duration / 2.0 < ROUNDING_SECONDS;
    let bpm = [1.0, 2.0, 10.0, 100.0, 1000.0]
        .map(to)
        .into_iter()
        .find(is_near)
        .unwrap_or(to(10_000.0));
    let grid = grid
        .turned_about(duration / 2.0, bpm)
        .counted_from_first_bar();
    Grid {
        offset_seconds: (grid.offset_seconds * 1000.0).round() / 1000.0 + 0.0,
        ..grid
    }
}

/// How much of the song has, within the grid's beat, the same pattern as the rest. Quiet parts
/// count for little.
fn agreeing_share(pulse: &Pulse, grid: Grid) -> f64 {
    let frames = pulse.change.len();
    let count = (frames / pulse.frames_in(PART_SECONDS).max(1)).max(3);
    let part = |index: usize| frames * index / count..frames * (index + 1) / count;
    let pattern = |index: usize| {
        let fold = pulse.fold(&pulse.change, part(index), grid);
        let mean = fold.iter().sum::<f32>() / FOLD_BINS as f32;
        fold.map(|value| f64::from(value - mean))
    };
    let patterns: Vec<[f64; FOLD_BINS]> = (0..count).map(pattern).collect();
    let whole: [f64; FOLD_BINS] =
        std::array::from_fn(|bin| patterns.iter().map(|pattern| pattern[bin]).sum());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut agreeing = 0.0;
    let mut all = 1e-30;
    for (index, pattern) in patterns.iter().enumerate() {
        let rest: [f64; FOLD_BINS] = std::array::from_fn(|bin| whole[bin] - pattern[bin]);
        let weight = f64::from(
            pulse.change[part(index)]
                .iter()
                .map(|value| value * value)
                .sum::<f32>(),
        );
        all += weight;
        if dot(pattern, &rest) > 0.6 * (dot(pattern, pattern) * dot(&rest, &rest)).sqrt() {
            agreeing += weight;
        }
    }
    agreeing / all
}
