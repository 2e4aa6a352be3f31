//! Peaks at every zoom, so that drawing a waveform costs its pixels and not its samples.

use std::ops::Range;

/// How many frames one peak of the finest level covers.
const FINEST_FRAMES: usize = 16;
/// A stretch is read from the coarsest level that has at least this many peaks in it.
const PEAKS_PER_STRETCH: usize = 4;

/// The lowest and highest sample in a stretch of sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Peak {
    pub min: f32,
    pub max: f32,
}

impl Peak {
    fn of_frames(frames: &[[f32; 2]]) -> Self {
        let Some(&[first, _]) = frames.first() else { return Self::default() };
        let mut peak = Self { min: first, max: first };
        for &sample in frames.as_flattened() {
            peak = Self { min: peak.min.min(sample), max: peak.max.max(sample) };
        }
        peak
    }

    fn of_peaks(peaks: &[Self]) -> Self {
        let both = |a: Self, b: Self| Self { min: a.min.min(b.min), max: a.max.max(b.max) };
        peaks.iter().copied().reduce(both).unwrap_or_default()
    }
}

/// Each level has one peak for every two of the level before.
pub(super) struct Pyramid(Vec<Vec<Peak>>);

impl Pyramid {
    pub fn new(frames: &[[f32; 2]]) -> Self {
        let finest: Vec<Peak> = frames.chunks(FINEST_FRAMES).map(Peak::of_frames).collect();
        let coarser = |level: &Vec<Peak>| (level.len() > 1).then(|| level.chunks(2).map(Peak::of_peaks).collect());
        Self(std::iter::successors(Some(finest), coarser).collect())
    }

    /// `frames` are those that the pyramid was built from.
    pub fn peak(&self, frames: &[[f32; 2]], stretch: Range<usize>) -> Peak {
        let end = stretch.end.min(frames.len());
        let start = stretch.start.min(end);
        let Some(level) = ((end - start) / (FINEST_FRAMES * PEAKS_PER_STRETCH)).checked_ilog2() else {
            return Peak::of_frames(&frames[start..end]);
        };
        let width = FINEST_FRAMES << level;
        Peak::of_peaks(&self.0[level as usize][start / width..end.div_ceil(width)])
    }
}
