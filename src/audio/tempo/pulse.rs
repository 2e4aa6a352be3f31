//! How much new sound begins at each moment of a song, and how that repeats.

use std::ops::Range;

use realfft::RealFftPlanner;

use super::Grid;
use crate::audio::Song;
use crate::audio::spectrum::{Analyser, Mono};
use crate::document::job::Cancellation;

const LEAST_RATE: u32 = 11_000;
const WINDOW: usize = 256;
const HOP: usize = 64;
/// In bins of about 43 Hz.
const BAND_EDGES: [usize; 15] = [1, 3, 5, 7, 10, 14, 19, 25, 33, 43, 55, 70, 87, 106, 128];
const BANDS: usize = BAND_EDGES.len() - 1;
/// The bands of a bass drum.
const LOW_BANDS: usize = 2;
/// A band must outdo its recent loudest by this much, or the ripple of a held note would count.
const LEAST_RISE: f32 = 1.1;
/// The frames that "recent" covers, as ages.
const RECENT: Range<usize> = 2..5;
/// About -80 dB.
const NOISE_FLOOR: f32 = 1e-4;
/// The spectrum is worked out this many times finer than the song's length resolves.
const PADDING: usize = 8;
pub const FOLD_BINS: usize = 96;

/// One value a frame in each curve.
pub struct Pulse {
    frame_seconds: f64,
    /// Quiet sounds count nearly as much as loud ones. It shows the tempo.
    pub change: Vec<f32>,
    /// By loudness, in the lowest bands: mostly the bass drum.
    pub kick: Vec<f32>,
    /// By loudness, in most of the higher bands at once: mostly the snare or a clap.
    pub snare: Vec<f32>,
}

impl Pulse {
    pub fn of(song: &Song, cancellation: &Cancellation) -> Option<Self> {
        let mono = Mono::of(song, LEAST_RATE);
        let (change, kick, snare) = Default::default();
        let mut pulse = Self {
            frame_seconds: HOP as f64 / mono.rate,
            change,
            kick,
            snare,
        };
        let mut analyser = Analyser::new(WINDOW);
        let mut history = [[0.0_f32; BANDS]; RECENT.end];
        for centre in (0..mono.samples.len()).step_by(HOP) {
            if cancellation.is_requested() {
                return None;
            }
            history.rotate_right(1);
            analyser.bands(&mono.samples, centre, &BAND_EDGES, &mut history[0]);
            let mut change = 0.0;
            let mut rises = [0.0; BANDS];
            for (band, rise) in rises.iter_mut().enumerate() {
                let before = history[RECENT]
                    .iter()
                    .fold(0.0, |most: f32, powers| most.max(powers[band]));
                let now = history[0][band].sqrt();
                let before = before.sqrt() * LEAST_RISE + NOISE_FLOOR;
                if now > before {
                    change += now.sqrt() - before.sqrt();
                    *rise = now - before;
                }
            }
            let (low, high) = rises.split_at_mut(LOW_BANDS);
            pulse.change.push(change);
            pulse.kick.push(low.iter().sum());
            pulse.snare.push(
                *high
                    .select_nth_unstable_by(high.len() / 2, f32::total_cmp)
                    .1,
            );
        }
        Some(pulse)
    }

    pub fn frames_in(&self, seconds: f64) -> usize {
        (seconds / self.frame_seconds) as usize
    }

    /// The sum of `curve` over `frames` at each part of the grid's beat, smoothed over the width of
    /// a frame.
    pub fn fold(&self, curve: &[f32], frames: Range<usize>, grid: Grid) -> [f32; FOLD_BINS] {
        let mut sums = [0.0; FOLD_BINS];
        let mut counts = [0.0_f32; FOLD_BINS];
        for frame in frames {
            let place = grid
                .beat_at(frame as f64 * self.frame_seconds)
                .rem_euclid(1.0)
                * FOLD_BINS as f64;
            let bin = place as usize;
            let share = place.fract() as f32;
            for (bin, share) in [
                (bin % FOLD_BINS, 1.0 - share),
                ((bin + 1) % FOLD_BINS, share),
            ] {
                sums[bin] += curve[frame] * share;
                counts[bin] += share;
            }
        }
        // A beat that is a whole number of frames long leaves some bins without any.
        let near = |values: &[f32; FOLD_BINS], bin: usize| {
            values[(bin + FOLD_BINS - 1) % FOLD_BINS]
                + 2.0 * values[bin]
                + values[(bin + 1) % FOLD_BINS]
        };
        std::array::from_fn(|bin| near(&sums, bin) / near(&counts, bin).max(1e-6))
    }

    pub fn repetition(&self) -> Repetition {
        let length = (self.change.len() * PADDING).next_power_of_two();
        let mean = self.change.iter().sum::<f32>() / self.change.len() as f32;
        let mut curve: Vec<f32> = self.change.iter().map(|value| value - mean).collect();
        curve.resize(length, 0.0);
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(length);
        let mut bins = forward.make_output_vec();
        forward
            .process(&mut curve, &mut bins)
            .expect("both buffers have the planned length");
        let magnitudes = bins.iter().map(|bin| bin.norm_sqr().sqrt()).collect();
        for bin in bins.iter_mut() {
            *bin = bin.norm_sqr().into();
        }
        planner
            .plan_fft_inverse(length)
            .process(&mut bins, &mut curve)
            .expect("a power spectrum is real");
        Repetition {
            frame_seconds: self.frame_seconds,
            magnitudes,
            correlations: curve,
        }
    }
}

/// The spectrum and the autocorrelation of a pulse. The first also peaks at multiples of the tempo
/// and the second at fractions of it, so together they single it out.
pub struct Repetition {
    frame_seconds: f64,
    magnitudes: Vec<f32>,
    correlations: Vec<f32>,
}

impl Repetition {
    /// The spacing of the spectrum.
    pub fn bin_bpm(&self) -> f64 {
        60.0 / (self.frame_seconds * self.correlations.len() as f64)
    }

    pub fn magnitude(&self, bpm: f64) -> f64 {
        between(&self.magnitudes, bpm / self.bin_bpm())
    }

    /// From -1 to 1.
    pub fn correlation(&self, seconds: f64) -> f64 {
        between(&self.correlations, seconds / self.frame_seconds)
            / f64::from(self.correlations[0]).max(1e-30)
    }
}

fn between(values: &[f32], place: f64) -> f64 {
    match values.get(place as usize..) {
        Some(&[a, b, ..]) => f64::from(a) + f64::from(b - a) * place.fract(),
        _ => 0.0,
    }
}
