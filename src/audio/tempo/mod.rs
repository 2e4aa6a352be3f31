//! Finding a song's BPM and where its beats fall, by listening or from taps.
//!
//! Detection asks three things apart: at what speed the pulse repeats (`repetition`), which strokes
//! are beats (`metre`), and where the speed changes (`changes`). It uses musical rules and no
//! trained model, so that it needs no weights and each doubt has a cause that can be shown.

mod changes;
mod detection;
mod metre;
mod passage;
mod repetition;
mod steady;
mod taps;
mod timing;

pub use detection::{Detection, Doubt, detect};
pub use taps::Taps;
pub use timing::{Section, Timing, whole_milliseconds};

pub(crate) const BEATS_PER_BAR: usize = 4;

/// Evenly spaced beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub bpm: f64,
    /// The time of beat 0 in the song.
    pub offset_seconds: f64,
}

impl Grid {
    pub fn beat_seconds(self) -> f64 {
        60.0 / self.bpm
    }

    pub fn seconds_at(self, beat: f64) -> f64 {
        self.offset_seconds + beat * self.beat_seconds()
    }

    pub fn beat_at(self, seconds: f64) -> f64 {
        (seconds - self.offset_seconds) / self.beat_seconds()
    }

    /// How far this time is from the nearest beat.
    pub fn seconds_off_beat(self, seconds: f64) -> f64 {
        (seconds - self.seconds_at(self.beat_at(seconds).round())).abs()
    }

    /// Scales the tempo, keeping beat 0 where it was.
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            bpm: self.bpm * factor,
            ..self
        }
    }

    /// Moves beat 0 this many beats later.
    pub fn shifted(self, beats: f64) -> Self {
        Self {
            offset_seconds: self.seconds_at(beats),
            ..self
        }
    }

    /// The same bars, counted from the first that starts in the song, or a hair before it.
    fn counted_from_first_bar(self) -> Self {
        let bar = BEATS_PER_BAR as f64;
        self.shifted((self.beat_at(-0.03) / bar).ceil() * bar)
    }

    /// The best fit to pairs of a beat and its time, if they lead forward.
    fn through(points: &[[f64; 2]]) -> Option<Self> {
        let mean = |of: &dyn Fn(&[f64; 2]) -> f64| {
            points.iter().map(of).sum::<f64>() / points.len() as f64
        };
        let (beat, seconds) = (mean(&|point| point[0]), mean(&|point| point[1]));
        let slope = mean(&|point| (point[0] - beat) * (point[1] - seconds))
            / mean(&|point| (point[0] - beat).powi(2));
        (slope > 0.0).then(|| Self {
            bpm: 60.0 / slope,
            offset_seconds: seconds - beat * slope,
        })
    }

    /// At another tempo, with the beat at `seconds` held in place.
    fn turned_about(self, seconds: f64, bpm: f64) -> Self {
        Self {
            bpm,
            offset_seconds: seconds - self.beat_at(seconds) * 60.0 / bpm,
        }
    }
}

/// The candidate with the highest score.
fn best_by(candidates: impl Iterator<Item = f64>, score: impl Fn(f64) -> f64) -> Option<f64> {
    candidates
        .map(|candidate| (candidate, score(candidate)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
        .map(|(candidate, _)| candidate)
}
