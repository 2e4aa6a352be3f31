//! How loud each pitch is through a song, at every zoom.

use super::Song;
use super::spectrum::{Analyser, Mono};
use crate::document::job::Cancellation;

const WINDOW: usize = 512;
const HOP: usize = 128;
const HIGHEST_HZ: f64 = 11_000.0;
/// The bands are evenly spaced below this and by ratio above it, as hearing is.
const KNEE_HZ: f64 = 400.0;
const RANGE_DECIBELS: f32 = 66.0;
/// Added to the highest band, and in part to the others. Music has far less power up there, where
/// attacks show best.
const TILT_DECIBELS: f32 = 18.0;

/// From the lowest band to the highest; 0 is silence and 255 full scale.
pub type Column = [u8; Spectrogram::BANDS];

pub struct Spectrogram {
    /// Each level has one column for every two of the level before.
    levels: Vec<Vec<Column>>,
    finest_seconds: f64,
}

impl Spectrogram {
    pub(crate) const BANDS: usize = 64;

    /// Takes a while, so call it in a job. Once cancelled it gives what it has.
    pub fn of(song: &Song, cancellation: &Cancellation) -> Self {
        let mono = Mono::of(song, 22_050);
        let ratio = 1.0 + HIGHEST_HZ.min(mono.rate / 2.0) / KNEE_HZ;
        let edge = |band: usize| {
            let hertz = KNEE_HZ * (ratio.powf(band as f64 / Self::BANDS as f64) - 1.0);
            ((hertz / mono.rate * WINDOW as f64).round() as usize).max(1)
        };
        let edges: Vec<usize> = (0..=Self::BANDS).map(edge).collect();
        let mut analyser = Analyser::new(WINDOW);
        let mut powers = [0.0; Self::BANDS];
        let column = |index: usize| {
            analyser.bands(&mono.samples, index * HOP + HOP / 2, &edges, &mut powers);
            std::array::from_fn(|band| {
                let decibels =
                    10.0 * powers[band].log10() + TILT_DECIBELS * band as f32 / Self::BANDS as f32;
                ((1.0 + decibels / RANGE_DECIBELS) * 255.0) as u8
            })
        };
        let columns =
            (0..mono.samples.len().div_ceil(HOP)).take_while(|_| !cancellation.is_requested());
        let louder = |pair: &[Column]| {
            std::array::from_fn(|band| pair[0][band].max(pair[pair.len() - 1][band]))
        };
        let coarser =
            |level: &Vec<Column>| (level.len() > 1).then(|| level.chunks(2).map(louder).collect());
        let levels = std::iter::successors(Some(columns.map(column).collect()), coarser).collect();
        Self {
            levels,
            finest_seconds: HOP as f64 / mono.rate,
        }
    }

    /// The coarsest level that still has a column for every pixel, or else the finest.
    pub(crate) fn level_for(&self, seconds_per_pixel: f64) -> usize {
        ((seconds_per_pixel / self.finest_seconds).log2() as usize).min(self.levels.len() - 1)
    }

    /// The columns of this level, from the start of the song.
    pub fn columns(&self, level: usize) -> &[Column] {
        &self.levels[level]
    }

    pub(crate) fn column_seconds(&self, level: usize) -> f64 {
        self.finest_seconds * (level as f64).exp2()
    }
}
