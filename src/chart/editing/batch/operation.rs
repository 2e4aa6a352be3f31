//! What a batch edit makes of one value.

use fastrand::Rng;

use crate::chart::editing::fields::Datum;
use crate::chart::model::{Beat, WHITE};
use crate::chart::playback::Curve;

/// Times along a ramp are rounded to this many parts of a beat, which holds the usual grids.
const RAMP_DIVISION: u32 = 960;

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Set(Datum),
    Multiply(Datum),
    Ramp {
        ends: [Datum; 2],
        /// RPE's number.
        easing: i32,
        spread: Spread,
    },
    Cycle(Vec<Datum>),
    /// Anywhere between two values. Times land on the grid.
    Scatter {
        ends: [Datum; 2],
        seed: u32,
    },
    /// Any one of these values.
    Draw {
        among: Vec<Datum>,
        seed: u32,
    },
}

/// What says how far along a ramp an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    ByTime,
    InOrder,
}

/// Where an object stands among those of a batch.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub index: usize,
    pub count: usize,
    /// From 0 to 1. `None` if they are all at one time, or have none.
    pub share_of_time: Option<f64>,
}

impl Rank {
    fn progress(self, spread: Spread) -> f64 {
        match (spread, self.share_of_time) {
            (Spread::ByTime, Some(share)) => share,
            _ => self.index as f64 / (self.count - 1).max(1) as f64,
        }
    }

    /// Each object has random numbers of its own, which depend on nothing but the seed.
    fn dice(self, seed: u32) -> Rng {
        Rng::with_seed(u64::from(seed) << 32 | self.index as u64)
    }
}

/// From the first of some times to the last, in beats.
pub(super) struct Span {
    first: f64,
    last: f64,
}

impl Span {
    pub(super) fn of(times: impl Iterator<Item = Beat> + Clone) -> Self {
        let beats = times.map(Beat::to_f64);
        Self {
            first: beats.clone().fold(f64::INFINITY, f64::min),
            last: beats.fold(f64::NEG_INFINITY, f64::max),
        }
    }

    pub(super) fn share(&self, time: Beat) -> Option<f64> {
        (self.last > self.first).then(|| (time.to_f64() - self.first) / (self.last - self.first))
    }
}

impl Operation {
    /// `division` is that of the grid. `None` if the operation does not suit such a value.
    pub(super) fn result(&self, old: &Datum, rank: Rank, division: u32) -> Option<Datum> {
        match self {
            Self::Set(value) => Some(value.clone()),
            Self::Multiply(factor) => product(old, factor),
            Self::Ramp {
                ends,
                easing,
                spread,
            } => {
                let share = Curve::numbered(*easing).at(rank.progress(*spread));
                between(ends, share, RAMP_DIVISION)
            }
            Self::Cycle(values) => values.get(rank.index.checked_rem(values.len())?).cloned(),
            Self::Scatter { ends, seed } => between(ends, rank.dice(*seed).f64(), division),
            Self::Draw { among, seed } => rank.dice(*seed).choice(among).cloned(),
        }
    }
}

pub(super) fn sum(old: &Datum, added: &Datum) -> Option<Datum> {
    match (old, added) {
        // Adding nothing must not round the value.
        (Datum::Number(_), Datum::Number(0.0)) => Some(old.clone()),
        (Datum::Number(old), Datum::Number(added)) => Some(rounded(old + added)),
        (Datum::Beats(old), Datum::Beats(added)) => Some(Datum::Beats(*old + *added)),
        _ => None,
    }
}

fn product(old: &Datum, factor: &Datum) -> Option<Datum> {
    match (old, factor) {
        (Datum::Number(_), Datum::Number(1.0)) => Some(old.clone()),
        (Datum::Number(old), Datum::Number(factor)) => Some(rounded(old * factor)),
        (Datum::Beats(old), Datum::Beats(factor)) => Some(Datum::Beats(*old * *factor)),
        _ => None,
    }
}

fn between(ends: &[Datum; 2], share: f64, division: u32) -> Option<Datum> {
    let mix = |from: f64, to: f64| from + (to - from) * share;
    match ends {
        [Datum::Number(from), Datum::Number(to)] => Some(rounded(mix(*from, *to))),
        [Datum::Beats(from), Datum::Beats(to)] => {
            let beats = mix(from.to_f64(), to.to_f64());
            Some(Datum::Beats(Beat::nearest(beats, division)))
        }
        [Datum::Colour(from), Datum::Colour(to)] => {
            let [from, to] = [from, to].map(|colour| colour.unwrap_or(WHITE).map(f64::from));
            let level = |channel: usize| mix(from[channel], to[channel]).clamp(0.0, 255.0).round();
            Some(Datum::Colour(Some([0, 1, 2].map(|at| level(at) as i32))))
        }
        _ => None,
    }
}

fn rounded(number: f64) -> Datum {
    Datum::Number(without_noise(number))
}

/// Arithmetic would otherwise leave seventeen digits in the file.
pub(super) fn without_noise(number: f64) -> f64 {
    (number.clamp(-1e15, 1e15) * 1e4).round() / 1e4 + 0.0
}
