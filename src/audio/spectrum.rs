//! Short-time spectra, which the spectrogram and tempo detection both start from.

use std::f32::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use super::Song;

/// A song in one channel, at a sample rate low enough for what is looked for in it.
pub(super) struct Mono {
    pub samples: Vec<f32>,
    pub rate: f64,
}

impl Mono {
    /// Averages whole runs of frames, so the rate comes out between `least_rate` and twice that, or
    /// stays lower.
    pub fn of(song: &Song, least_rate: u32) -> Self {
        let run = (song.sample_rate() / least_rate).max(1) as usize;
        let scale = 0.5 / run as f32;
        let rate = f64::from(song.sample_rate());
        let mean = |samples: &[f32]| samples.iter().sum::<f32>() * scale;
        let samples = song
            .frames()
            .as_flattened()
            .chunks_exact(2 * run)
            .map(mean)
            .collect();
        Self {
            samples,
            rate: rate / run as f64,
        }
    }
}

pub(super) fn hann(length: usize) -> Vec<f32> {
    (0..length)
        .map(|index| (PI * index as f32 / length as f32).sin().powi(2))
        .collect()
}

pub(super) struct Analyser {
    transform: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    input: Vec<f32>,
    bins: Vec<Complex<f32>>,
}

impl Analyser {
    pub fn new(length: usize) -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(length);
        let window = hann(length)
            .into_iter()
            .map(|weight| weight * 4.0 / length as f32)
            .collect();
        Self {
            window,
            input: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            transform,
        }
    }

    /// The power in each band of the sound around sample `centre`; a full-scale sine gives about 1.
    /// Band `n` is the bins from `edges[n]` up to `edges[n + 1]`, and at least one.
    pub fn bands(&mut self, samples: &[f32], centre: usize, edges: &[usize], powers: &mut [f32]) {
        let half = self.input.len() / 2;
        let missing = half.saturating_sub(centre);
        let rest = samples.get(centre.saturating_sub(half)..);
        self.input.fill(0.0);
        for ((input, weight), sample) in self.input[missing..]
            .iter_mut()
            .zip(&self.window[missing..])
            .zip(rest.unwrap_or_default())
        {
            *input = sample * weight;
        }
        self.transform
            .process(&mut self.input, &mut self.bins)
            .expect("the plan made both buffers");
        for (power, edge) in powers.iter_mut().zip(edges.windows(2)) {
            let bins = self
                .bins
                .get(edge[0]..edge[1].max(edge[0] + 1))
                .unwrap_or_default();
            *power = bins
                .iter()
                .fold(0.0, |sum, bin| sum + bin.re * bin.re + bin.im * bin.im);
        }
    }
}
