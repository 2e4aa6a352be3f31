//! The lines of the beat grid, for the note field and the lanes alike.

use crate::chart::playback::TempoMap;

/// What is in view. Its lines thin out from the division to beats to powers of two of them.
pub(crate) struct BeatGrid {
    pub division: u32,
    /// At either end of the view, the earlier first.
    pub seconds: [f64; 2],
    /// In points, as are the gaps.
    pub length: f32,
    pub least_line_gap: f64,
    pub least_label_gap: f64,
}

pub(crate) struct GridLine {
    pub beat: f64,
    /// It falls on a beat, or on a labelled one when beats are all that is drawn.
    pub is_strong: bool,
    pub is_labelled: bool,
}

impl BeatGrid {
    pub(crate) fn lines(&self, tempo: &TempoMap) -> Vec<GridLine> {
        let [first, last] = self.seconds.map(|seconds| tempo.beat_at(seconds));
        let beats_per_point = (last - first) / f64::from(self.length);
        let beats_apart = |points: f64| (points * beats_per_point).log2().ceil().exp2().max(1.0);
        let fits = |parts: &u32| {
            self.division.is_multiple_of(*parts)
                && f64::from(*parts) * beats_per_point * self.least_line_gap <= 1.0
        };
        let parts = f64::from((1..=self.division).rev().find(fits).unwrap_or(1));
        let stride = beats_apart(self.least_line_gap);
        let label_stride = beats_apart(self.least_label_gap);
        let first_step = (first * parts / stride).floor().max(0.0);
        let beats =
            (0..self.length as u32).map(|step| (first_step + f64::from(step)) * stride / parts);
        let line = |beat: f64| {
            let is_labelled = beat % label_stride == 0.0;
            GridLine {
                beat,
                is_strong: is_labelled || parts > 1.0 && beat.fract() == 0.0,
                is_labelled,
            }
        };
        beats.take_while(|beat| *beat <= last).map(line).collect()
    }
}
