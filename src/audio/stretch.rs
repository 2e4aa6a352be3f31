//! Plays a song slower or faster at its own pitch, from any place and with no delay.
//!
//! Two read heads run at normal speed, one fading out as the other fades in. Each new head starts
//! near the playhead, where the waveform best continues the old one. Near an attack it starts where
//! the attack will sound exactly when the playhead reaches it, and no other head may read the
//! attack. So a drum is heard once, with its note, at any rate.

use kira::Frame;

use super::Song;
use super::attacks::LEAST_GAP_SECONDS;

/// From one head's start to the next. A head lasts for two of these.
const HOP_SECONDS: f64 = 0.02;
/// The width of the search for a matching waveform: a whole wave of the lowest bass note.
const SEARCH_SECONDS: f64 = 0.024;
/// How much of the sound after an attack counts as the attack.
const ATTACK_SECONDS: f64 = 0.012;
const COMPARED_POINTS: usize = 127;
const COARSE_STEPS: usize = 256;

const _: () = assert!(
    2.0 * HOP_SECONDS + ATTACK_SECONDS < LEAST_GAP_SECONDS,
    "a head fits between two attacks"
);

#[derive(Default)]
pub(super) struct Stretcher {
    /// Where the head that fades out and the one that fades in were when this hop began. `None`
    /// after a jump.
    heads: Option<[f64; 2]>,
    since_hop: f64,
}

impl Stretcher {
    /// The next `dt` of output, while the playhead is at `seconds` and moves at `rate`.
    pub fn next(&mut self, song: &Song, seconds: f64, rate: f64, dt: f64) -> Frame {
        let [old, new] = match self.heads {
            Some(heads) if self.since_hop < HOP_SECONDS => heads,
            heads => {
                let continued = heads.map(|[_, new]| new + self.since_hop);
                let new = place_head(song, seconds, rate, continued);
                self.since_hop = 0.0;
                *self.heads.insert([continued.unwrap_or(new), new])
            }
        };
        let progress = (self.since_hop / HOP_SECONDS) as f32;
        let share = progress * progress * (3.0 - 2.0 * progress);
        let frame = song.frame_at(old + self.since_hop) * (1.0 - share)
            + song.frame_at(new + self.since_hop) * share;
        self.since_hop += dt;
        frame
    }
}

fn place_head(song: &Song, seconds: f64, rate: f64, continued: Option<f64>) -> f64 {
    let (past, coming) = song
        .attacks()
        .split_at(song.attacks().partition_point(|attack| *attack < seconds));
    let last = past.last().copied().unwrap_or(f64::MIN);
    let next = coming.first().copied().unwrap_or(f64::MAX);
    for attack in [next, last] {
        let wait = (attack - seconds) / rate;
        if (-HOP_SECONDS..2.0 * HOP_SECONDS).contains(&wait) {
            return attack - wait;
        }
    }
    let earliest = last + ATTACK_SECONDS;
    let latest = next - 2.0 * HOP_SECONDS;
    let Some(continued) = continued else {
        return seconds.min(latest).max(earliest);
    };
    // The middle of the head's life, when it is loudest, meets the playhead.
    let ideal = seconds + HOP_SECONDS * (rate - 1.0);
    let from = (ideal - SEARCH_SECONDS / 2.0)
        .min(latest - SEARCH_SECONDS)
        .max(earliest);
    best_match(song, continued, from, (from + SEARCH_SECONDS).min(latest))
}

/// The time between `from` and `to` at which the song most resembles itself at `model`.
fn best_match(song: &Song, model: f64, from: f64, to: f64) -> f64 {
    let frames = song.frames();
    let rate = f64::from(song.sample_rate());
    let stride = ((HOP_SECONDS * rate) as usize / COMPARED_POINTS).max(1);
    let [model_frame, first, last] = [model, from, to].map(|seconds| (seconds * rate) as usize);
    if model.min(from) < 0.0
        || model_frame
            .max(last)
            .saturating_add(stride * COMPARED_POINTS)
            >= frames.len()
    {
        return from.midpoint(to);
    }
    let point = |start: usize, index: usize| {
        frames[start + index * stride][0] + frames[start + index * stride][1]
    };
    let wanted: [f32; COMPARED_POINTS] = std::array::from_fn(|index| point(model_frame, index));
    let likeness = |start: usize| {
        let mut product = 0.0;
        let mut energy = 1e-12_f32;
        for (index, wanted) in wanted.iter().enumerate() {
            let sample = point(start, index);
            product += sample * wanted;
            energy += sample * sample;
        }
        (start, product / energy.sqrt())
    };
    let best = |from: usize, to: usize, step: usize| {
        (from..=to)
            .step_by(step)
            .map(likeness)
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
            .map_or(from, |(start, _)| start)
    };
    let step = (last.saturating_sub(first) / COARSE_STEPS).max(1);
    let rough = best(first, last, step);
    let exact = best(
        rough.saturating_sub(step).max(first),
        (rough + step).min(last),
        1,
    );
    model + (exact as f64 - model_frame as f64) / rate
}
