//! How much new sound begins at each moment of a song. Its tempo and its onsets are both found in
//! this.

use std::ops::Range;

use super::Song;
use super::spectrum::{Analyser, Mono};
use crate::document::job::Cancellation;

const LEAST_RATE: u32 = 22_000;
/// Rounded to a power of two of samples. Frames are a quarter of this apart.
const WINDOW_SECONDS: f64 = 0.023;
const BAND_EDGES_HZ: [f64; 21] = [
    43.0, 86.0, 129.0, 172.0, 258.0, 345.0, 430.0, 560.0, 690.0, 860.0, 1080.0, 1340.0, 1640.0,
    2020.0, 2500.0, 3100.0, 3830.0, 4740.0, 5860.0, 7240.0, 8960.0,
];
const BANDS: usize = BAND_EDGES_HZ.len() - 1;
const BASS_BANDS: Range<usize> = 0..3;
const BODY_BANDS: Range<usize> = 3..9;
/// Above the bass and below the hi-hat.
const NOISE_BANDS: Range<usize> = 3..17;
/// A band must outdo its recent loudest by this much, or the ripple of a held note would count.
const LEAST_RISE: f32 = 1.1;
/// The frames that "recent" covers, as ages.
const RECENT: Range<usize> = 2..5;
/// About -80 dB.
const NOISE_FLOOR: f32 = 1e-4;

/// One value a frame in each curve.
#[derive(Default)]
pub(super) struct Pulse {
    pub frame_seconds: f64,
    /// The rise in all bands, where quiet sounds count nearly as much as loud ones.
    pub change: Vec<f32>,
    /// The rise below 170 Hz: a bass drum or a bass note. A drum's pitch takes up to 60 ms to fall
    /// that far.
    pub bass: Vec<f32>,
    /// The rise from 170 to 860 Hz, where drums and chords have their weight.
    pub body: Vec<f32>,
    /// The rise that most of the middle bands share: a snare, a clap or the click of a bass drum.
    pub noise: Vec<f32>,
    /// The level itself, and not its rise.
    pub loudness: Vec<f32>,
}

impl Pulse {
    /// `None` if it was cancelled.
    pub fn of(song: &Song, cancellation: &Cancellation) -> Option<Self> {
        let mono = Mono::of(song, LEAST_RATE);
        let window = (mono.rate * WINDOW_SECONDS).log2().round().max(4.0).exp2() as usize;
        let hop = window / 4;
        let edges = BAND_EDGES_HZ
            .map(|hertz| ((hertz * window as f64 / mono.rate).round() as usize).max(1));
        let mut pulse = Self {
            frame_seconds: hop as f64 / mono.rate,
            ..Self::default()
        };
        let mut analyser = Analyser::new(window);
        let mut history = [[0.0_f32; BANDS]; RECENT.end];
        for centre in (0..mono.samples.len()).step_by(hop) {
            if cancellation.is_requested() {
                return None;
            }
            history.rotate_right(1);
            analyser.bands(&mono.samples, centre, &edges, &mut history[0]);
            pulse.push_frame(&history);
        }
        Some(pulse)
    }

    /// `history` holds the power of each band, in the new frame and then in earlier ones.
    fn push_frame(&mut self, history: &[[f32; BANDS]; RECENT.end]) {
        let mut change = 0.0;
        let mut loudness = 0.0;
        let mut rises = [0.0; BANDS];
        for (band, rise) in rises.iter_mut().enumerate() {
            let before = history[RECENT]
                .iter()
                .fold(0.0, |most: f32, powers| most.max(powers[band]));
            let before = before.sqrt() * LEAST_RISE + NOISE_FLOOR;
            // A floating-point file can be so loud that its power overflows.
            let now = history[0][band].min(1e12).sqrt();
            loudness += now;
            if now > before {
                change += now.sqrt() - before.sqrt();
                *rise = now - before;
            }
        }
        self.change.push(change);
        self.loudness.push(loudness);
        self.bass.push(rises[BASS_BANDS].iter().sum());
        self.body.push(rises[BODY_BANDS].iter().sum());
        let (_, median, _) =
            rises[NOISE_BANDS].select_nth_unstable_by(NOISE_BANDS.len() / 2, f32::total_cmp);
        self.noise.push(*median);
    }

    /// The frames of a stretch of time, as far as the song has them.
    pub fn frames(&self, seconds: &Range<f64>) -> Range<usize> {
        let frame = |seconds: f64| ((seconds / self.frame_seconds) as usize).min(self.change.len());
        frame(seconds.start)..frame(seconds.end)
    }
}

/// The sum of a curve before each frame, and after the last.
pub(super) fn totals(curve: impl Iterator<Item = f32>) -> Vec<f64> {
    let running = curve.scan(0.0, |total, value| {
        *total += f64::from(value);
        Some(*total)
    });
    std::iter::once(0.0).chain(running).collect()
}

/// Reads [`totals`] at any time, given in frames. A frame reaches half way to its neighbours.
pub(super) fn total_until(totals: &[f64], frame: f64) -> f64 {
    let place = (frame + 0.5).max(0.0);
    match totals.get(place as usize..) {
        Some(&[before, after, ..]) => before + (after - before) * place.fract(),
        _ => totals.last().copied().unwrap_or_default(),
    }
}
