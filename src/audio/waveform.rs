//! Peaks at every zoom, so that drawing a waveform costs its pixels and not its samples.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::document::locking::lock;

/// How many frames one peak of the finest level covers.
const FINEST_FRAMES: usize = 16;
/// A stretch is read from the coarsest level that has at least this many peaks in it.
const PEAKS_PER_STRETCH: usize = 4;
/// How many frames one peak of a sketch covers: about a pixel at the usual zoom.
const SKETCH_FRAMES: usize = 256;

/// The lowest and highest sample in a stretch of sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Peak {
    pub min: f32,
    pub max: f32,
}

impl Peak {
    fn of_frames(frames: &[[f32; 2]]) -> Self {
        let Some(&[first, _]) = frames.first() else {
            return Self::default();
        };
        // Four samples abreast, in a form that the compiler turns into vector instructions.
        let (fours, rest) = frames.as_flattened().as_chunks::<4>();
        let mut least = [first; 4];
        let mut greatest = [first; 4];
        for four in fours {
            least = std::array::from_fn(|lane| {
                if four[lane] < least[lane] {
                    four[lane]
                } else {
                    least[lane]
                }
            });
            greatest = std::array::from_fn(|lane| {
                if four[lane] > greatest[lane] {
                    four[lane]
                } else {
                    greatest[lane]
                }
            });
        }
        let lanes = least
            .into_iter()
            .zip(greatest)
            .chain(rest.iter().map(|&sample| (sample, sample)));
        lanes.fold(
            Self {
                min: first,
                max: first,
            },
            |peak, (min, max)| peak.joined(Self { min, max }),
        )
    }

    fn joined(self, other: Self) -> Self {
        let min = if other.min < self.min {
            other.min
        } else {
            self.min
        };
        Self {
            min,
            max: if other.max > self.max {
                other.max
            } else {
                self.max
            },
        }
    }

    fn of_peaks(peaks: &[Self]) -> Self {
        peaks
            .iter()
            .copied()
            .reduce(Self::joined)
            .unwrap_or_default()
    }
}

/// Each level has one peak for every two of the level before.
pub(super) struct Pyramid(Vec<Vec<Peak>>);

impl Pyramid {
    /// `finest` holds what [`Sketch::catch_up`] has worked out already, if anything.
    pub fn new(frames: &[[f32; 2]], mut finest: Vec<Peak>) -> Self {
        finest.extend(
            frames[finest.len() * FINEST_FRAMES..]
                .chunks(FINEST_FRAMES)
                .map(Peak::of_frames),
        );
        let coarser = |level: &Vec<Peak>| {
            (level.len() > 1).then(|| level.chunks(2).map(Peak::of_peaks).collect())
        };
        Self(std::iter::successors(Some(finest), coarser).collect())
    }

    /// `frames` are those that the pyramid was built from.
    pub fn peak(&self, frames: &[[f32; 2]], stretch: Range<usize>) -> Peak {
        let end = stretch.end.min(frames.len());
        let start = stretch.start.min(end);
        let Some(level) = ((end - start) / (FINEST_FRAMES * PEAKS_PER_STRETCH)).checked_ilog2()
        else {
            return Peak::of_frames(&frames[start..end]);
        };
        let width = FINEST_FRAMES << level;
        Peak::of_peaks(&self.0[level as usize][start / width..end.div_ceil(width)])
    }
}

/// The edges of `columns` equal parts of a stretch of time.
pub(super) fn columns_of(seconds: Range<f64>, columns: usize) -> impl Iterator<Item = Range<f64>> {
    let edge = move |column: usize| {
        seconds.start + (seconds.end - seconds.start) * column as f64 / columns as f64
    };
    (0..columns).map(move |column| edge(column)..edge(column + 1))
}

/// The rough waveform of as much of a song as has been decoded. Clones share it, so one thread can
/// draw what another adds.
#[derive(Clone, Default)]
pub struct Sketch(Arc<Mutex<Strokes>>);

#[derive(Default)]
struct Strokes {
    peaks: Vec<Peak>,
    seconds_each: f64,
}

impl Sketch {
    fn strokes(&self) -> MutexGuard<'_, Strokes> {
        lock(&self.0)
    }

    /// Takes in the new end of `frames`, by way of the pyramid's `finest` level, while it is still
    /// in the cache.
    pub(super) fn catch_up(&self, frames: &[[f32; 2]], sample_rate: u32, finest: &mut Vec<Peak>) {
        const SHARE: usize = SKETCH_FRAMES / FINEST_FRAMES;
        finest.extend(
            frames[finest.len() * FINEST_FRAMES..]
                .as_chunks::<FINEST_FRAMES>()
                .0
                .iter()
                .map(|chunk| Peak::of_frames(chunk)),
        );
        let Strokes {
            peaks,
            seconds_each,
        } = &mut *self.strokes();
        peaks.extend(
            finest[peaks.len() * SHARE..]
                .chunks_exact(SHARE)
                .map(Peak::of_peaks),
        );
        *seconds_each = SKETCH_FRAMES as f64 / f64::from(sample_rate);
    }

    pub fn duration_seconds(&self) -> f64 {
        let strokes = self.strokes();
        strokes.peaks.len() as f64 * strokes.seconds_each
    }

    /// Like [`super::Song::peaks`].
    pub fn peaks(&self, seconds: Range<f64>, columns: usize) -> Vec<Peak> {
        let Strokes {
            peaks,
            seconds_each,
        } = &*self.strokes();
        let peak = |column: Range<f64>| {
            let end = ((column.end / seconds_each).ceil() as usize).min(peaks.len());
            Peak::of_peaks(&peaks[((column.start / seconds_each) as usize).min(end)..end])
        };
        columns_of(seconds, columns).map(peak).collect()
    }
}
