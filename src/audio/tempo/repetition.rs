//! Which tempos a stretch of music repeats at, leaving open whether they are counted half or twice
//! as fast.

use std::ops::Range;

use realfft::RealFftPlanner;

use crate::audio::pulse::Pulse;

/// The spectrum is worked out this many times finer than the stretch's length resolves.
const PADDING: usize = 6;
/// Music in bars of four repeats after these numbers of beats.
const ECHO_BEATS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
/// Tempos that are nearer than this share are the same one.
const SAME_TEMPO: f64 = 0.03;

/// The spectrum and the autocorrelation of a pulse. The first also peaks at multiples of the tempo
/// and the second at fractions of it, so together they single it out.
pub(super) struct Repetition {
    frame_seconds: f64,
    magnitudes: Vec<f32>,
    correlations: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub bpm: f64,
    pub score: f64,
}

impl Repetition {
    pub fn of(pulse: &Pulse, seconds: &Range<f64>, planner: &mut RealFftPlanner<f32>) -> Self {
        let change = &pulse.change[pulse.frames(seconds)];
        let length = (change.len().max(1) * PADDING).next_power_of_two();
        let mean = change.iter().sum::<f32>() / change.len().max(1) as f32;
        let mut curve: Vec<f32> = change.iter().map(|value| value - mean).collect();
        curve.resize(length, 0.0);
        let forward = planner.plan_fft_forward(length);
        let mut bins = forward.make_output_vec();
        forward
            .process(&mut curve, &mut bins)
            .expect("both buffers have the planned length");
        let magnitudes = bins.iter().map(|bin| bin.norm_sqr().sqrt()).collect();
        for bin in &mut bins {
            *bin = bin.norm_sqr().into();
        }
        planner
            .plan_fft_inverse(length)
            .process(&mut bins, &mut curve)
            .expect("a power spectrum is real");
        curve.truncate(length / 2);
        Self {
            frame_seconds: pulse.frame_seconds,
            magnitudes,
            correlations: curve,
        }
    }

    /// The spacing of the spectrum.
    fn bin_bpm(&self) -> f64 {
        30.0 / (self.frame_seconds * self.correlations.len() as f64)
    }

    fn lines(&self, bpm: f64, multiples: &[f64]) -> f64 {
        let magnitude = |by: &f64| between(&self.magnitudes, bpm * by / self.bin_bpm());
        multiples.iter().map(magnitude).sum()
    }

    /// How alike the music is a beat, a bar and a phrase later, from 0 to 1.
    pub fn echo(&self, bpm: f64) -> f64 {
        let lag = |beats: f64| beats * 60.0 / bpm / self.frame_seconds;
        let echoes = ECHO_BEATS.map(|beats| between(&self.correlations, lag(beats)));
        let whole = f64::from(self.correlations[0]).max(1e-30);
        (echoes.iter().sum::<f64>() / ECHO_BEATS.len() as f64 / whole).max(0.0)
    }

    pub fn score(&self, bpm: f64) -> f64 {
        self.lines(bpm, &[0.5, 1.0, 2.0, 4.0]) * self.echo(bpm)
    }

    /// The two likeliest tempos in a range, the better first. There are fewer in silence.
    pub fn candidates(&self, bpms: &Range<f64>) -> Vec<Candidate> {
        let mut scored: Vec<Candidate> = steps(bpms.clone(), self.bin_bpm().min(0.2) / 2.0)
            .map(|bpm| Candidate {
                bpm,
                score: self.score(bpm),
            })
            .filter(|candidate| candidate.score > 0.0)
            .collect();
        let mut best = Vec::new();
        while best.len() < 2
            && let Some(&rough) = scored.iter().max_by(|a, b| a.score.total_cmp(&b.score))
        {
            scored.retain(|other| !are_octaves(other.bpm, rough.bpm, SAME_TEMPO));
            best.push(Candidate {
                bpm: self.sharpened(rough.bpm),
                ..rough
            });
        }
        best
    }

    /// The higher multiples of a tempo place it more exactly.
    fn sharpened(&self, bpm: f64) -> f64 {
        let reach = 2.0 * self.bin_bpm();
        let sharpness = |bpm: f64| self.lines(bpm, &[1.0, 2.0, 3.0, 4.0, 6.0, 8.0]);
        super::best_by(steps(bpm - reach..bpm + reach, reach / 64.0), sharpness).unwrap_or(bpm)
    }
}

/// Whether two tempos are the same but for doubling, to within a share of them.
pub(super) fn are_octaves(a: f64, b: f64, tolerance: f64) -> bool {
    let octaves = (a / b).log2();
    (octaves - octaves.round()).abs() < (1.0 + tolerance).log2()
}

pub(super) fn steps(range: Range<f64>, step: f64) -> impl Iterator<Item = f64> {
    (0..)
        .map(move |index| range.start + f64::from(index) * step)
        .take_while(move |value| *value < range.end)
}

/// The value at a place between two indices, on a curve through its neighbours. A straight line
/// would put every peak on an index.
fn between(values: &[f32], place: f64) -> f64 {
    let Some(&[a, b, c, d, ..]) = values.get((place as usize).saturating_sub(1)..) else {
        return 0.0;
    };
    let t = place.fract() as f32;
    let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
    f64::from(b + 0.5 * t * (c - a + t * bend))
}
