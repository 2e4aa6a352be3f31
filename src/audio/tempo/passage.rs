//! Asking a stretch of a song how much of each kind of sound begins on the beats of a grid.

use std::ops::Range;

use super::Grid;
use crate::audio::Song;
use crate::audio::pulse::{Pulse, total_until, totals};

/// How many places in a beat a [`Pattern`] has.
pub(super) const PLACES: usize = 96;
/// The first sound of a song is at least this share of its mean loudness.
const AUDIBLE_SHARE: f32 = 0.05;

/// One of the curves of a pulse, summed up so that any moment can be read at once.
pub(super) struct Cue {
    totals: Vec<f64>,
    frame_seconds: f64,
    /// The seconds around a moment in which a rise belongs to it.
    reach: Range<f64>,
}

impl Cue {
    fn new(curve: &[f32], pulse: &Pulse, reach: Range<f64>) -> Self {
        Self {
            totals: totals(curve.iter().copied()),
            frame_seconds: pulse.frame_seconds,
            reach,
        }
    }

    pub fn at(&self, seconds: f64) -> f64 {
        self.between(seconds + self.reach.start..seconds + self.reach.end)
    }

    pub fn between(&self, seconds: Range<f64>) -> f64 {
        let until = |seconds: f64| total_until(&self.totals, seconds / self.frame_seconds);
        until(seconds.end) - until(seconds.start)
    }
}

/// All that is known of a song before any tempo is.
pub(super) struct Hearing<'a> {
    pub pulse: &'a Pulse,
    pub attacks: &'a [f64],
    pub change: Cue,
    pub bass: Cue,
    pub body: Cue,
    pub noise: Cue,
    pub loudness: Cue,
    /// In seconds: from the first sound to the last.
    pub audible: Range<f64>,
}

impl<'a> Hearing<'a> {
    pub fn new(song: &'a Song, pulse: &'a Pulse) -> Self {
        let mean = pulse.loudness.iter().sum::<f32>() / pulse.loudness.len() as f32;
        let is_audible = |loudness: &f32| *loudness > AUDIBLE_SHARE * mean;
        let seconds = |frame: Option<usize>| frame.unwrap_or(0) as f64 * pulse.frame_seconds;
        Self {
            pulse,
            attacks: song.attacks(),
            change: Cue::new(&pulse.change, pulse, -0.008..0.010),
            bass: Cue::new(&pulse.bass, pulse, -0.010..0.060),
            body: Cue::new(&pulse.body, pulse, -0.010..0.025),
            noise: Cue::new(&pulse.noise, pulse, -0.010..0.020),
            loudness: Cue::new(&pulse.loudness, pulse, -0.010..0.010),
            audible: seconds(pulse.loudness.iter().position(is_audible))
                ..seconds(pulse.loudness.iter().rposition(is_audible)),
        }
    }

    pub fn passage(&self, seconds: Range<f64>) -> Passage<'_> {
        Passage {
            hearing: self,
            seconds,
        }
    }
}

#[derive(Clone)]
pub(super) struct Passage<'a> {
    pub hearing: &'a Hearing<'a>,
    pub seconds: Range<f64>,
}

impl Passage<'_> {
    pub fn duration(&self) -> f64 {
        self.seconds.end - self.seconds.start
    }

    pub fn middle(&self) -> f64 {
        self.seconds.start.midpoint(self.seconds.end)
    }

    /// The mean of a cue on the beats of a grid.
    pub fn level(&self, cue: &Cue, grid: Grid) -> f64 {
        let [first, end] =
            [self.seconds.start, self.seconds.end].map(|seconds| grid.beat_at(seconds).ceil());
        let total: f64 = (first as i64..end as i64)
            .map(|beat| cue.at(grid.seconds_at(beat as f64)))
            .sum();
        total / (end - first).max(1.0)
    }

    pub fn pattern(&self, grid: Grid) -> Pattern {
        Pattern(std::array::from_fn(|place| {
            let shifted = grid.shifted(place as f64 / PLACES as f64);
            self.level(&self.hearing.change, shifted)
        }))
    }

    /// In equal parts, in order.
    pub fn parts(&self, count: usize) -> impl Iterator<Item = Self> {
        let edge =
            move |index: usize| self.seconds.start + self.duration() * index as f64 / count as f64;
        (0..count).map(move |index| self.hearing.passage(edge(index)..edge(index + 1)))
    }
}

/// How much begins at each place in a beat, on average.
#[derive(Clone)]
pub(super) struct Pattern(pub [f64; PLACES]);

impl Pattern {
    /// What the places where nothing is played have.
    pub fn floor(&self) -> f64 {
        let mut levels = self.0;
        *levels.select_nth_unstable_by(PLACES / 5, f64::total_cmp).1
    }

    /// The places that stand above their neighbours, in beats.
    pub fn peaks(&self) -> impl Iterator<Item = f64> {
        let level = |place: usize| self.0[place % PLACES];
        (0..PLACES).filter_map(move |place| {
            let [before, here, after] = [PLACES - 1, 0, 1].map(|step| level(place + step));
            // The top of the parabola through the three.
            let beyond = 0.5 * (after - before) / (2.0 * here - before - after);
            (here > before && here >= after).then(|| (place as f64 + beyond) / PLACES as f64)
        })
    }

    pub(crate) fn centred(&self) -> Self {
        let mean = self.0.iter().sum::<f64>() / PLACES as f64;
        Self(self.0.map(|level| level - mean))
    }

    pub fn dot(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    /// How far its places differ from one another.
    pub(crate) fn relief(&self) -> f64 {
        let centred = self.centred();
        centred.dot(&centred).sqrt()
    }
}
