//! Listening to a whole song for its tempo.

use realfft::RealFftPlanner;

use super::passage::Hearing;
use super::steady::{Fit, SURE_AGREEMENT};
use super::{Timing, changes};
use crate::audio::Song;
use crate::audio::pulse::Pulse;
use crate::document::job::Cancellation;
use crate::tr;

const SHORTEST_SECONDS: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Detection {
    pub timing: Timing,
    pub doubt: Option<Doubt>,
    /// Other readings of the song, the likeliest first. Each has one tempo.
    pub runners_up: Vec<Timing>,
}

/// Why a result should be checked by ear, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The beats fit only part of the song.
    Unsteady,
    /// An unrelated tempo fits nearly as well.
    OtherTempo,
    HalfOrDouble,
    /// The beats may lie between those that were found.
    OffBeat,
}

impl Doubt {
    pub(crate) fn explanation(self) -> String {
        match self {
            Self::Unsteady => tr!("audio-doubt-unsteady"),
            Self::OtherTempo => tr!("audio-doubt-other-tempo"),
            Self::HalfOrDouble => tr!("audio-doubt-half-or-double"),
            Self::OffBeat => tr!("audio-doubt-off-beat"),
        }
    }
}

/// `None` if the song has no steady beat. Takes a while, so call it in a job. With `hint_bpm`, only
/// one tempo near that is looked for.
pub fn detect(
    song: &Song,
    hint_bpm: Option<f64>,
    cancellation: &Cancellation,
) -> Option<Detection> {
    let pulse = Pulse::of(song, cancellation)?;
    let hearing = Hearing::new(song, &pulse);
    let whole = hearing.passage(hearing.audible.clone());
    if whole.duration() < SHORTEST_SECONDS {
        return None;
    }
    let mut planner = RealFftPlanner::new();
    let steady = Fit::of(&whole, hint_bpm, &mut planner);
    let is_steady = steady
        .as_ref()
        .is_some_and(|fit| fit.doubt != Some(Doubt::Unsteady));
    let stretches = match hint_bpm {
        Some(_) => Vec::new(),
        None => changes::stretches(&whole, is_steady, &mut planner, cancellation),
    };
    if stretches.len() > 1 {
        let covered: f64 = stretches
            .iter()
            .map(|stretch| stretch.passage.duration())
            .sum();
        let gaps = (covered < SURE_AGREEMENT * whole.duration()).then_some(Doubt::Unsteady);
        let doubts = stretches.iter().filter_map(|stretch| stretch.fit.doubt);
        return Some(Detection {
            timing: changes::joined(&stretches),
            doubt: doubts.chain(gaps).min(),
            runners_up: Vec::from_iter(steady.map(|fit| Timing::from_first_bar(fit.grid))),
        });
    }
    let fit = steady?;
    let runners_up = fit.runners_up.into_iter().map(Timing::from_first_bar);
    Some(Detection {
        timing: Timing::from_first_bar(fit.grid),
        doubt: fit.doubt,
        runners_up: runners_up.collect(),
    })
}
