//! Where the notes and strokes of a song begin, and how loud it is. A mastered song is at full
//! scale all the time, so its peaks show neither.

use std::ops::Range;

use super::Song;
use super::pulse::{Pulse, total_until, totals};
use crate::document::job::Cancellation;

/// Of two rises that are nearer than this, only the greater is an onset.
const LEAST_GAP_SECONDS: f64 = 0.035;
/// A rise is measured against the others in its block and the blocks on either side, so that a
/// quiet passage has onsets too.
const BLOCK_SECONDS: f64 = 1.5;
/// But it is measured against no less than this share of the song's greatest, or hiss would count.
const QUIETEST_SHARE: f32 = 0.3;
const LEAST_STRENGTH: f32 = 0.14;
/// How many times the mean rise of its block an onset must be. Noise rises a little all the time.
const LEAST_PROMINENCE: f32 = 1.6;
/// An attack this near gives the onset its exact time.
const ATTACK_SECONDS: f64 = 0.012;
/// Loudness is averaged over at least this long, which hides the ripple of low notes.
const LOUDNESS_SECONDS: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Onset {
    pub seconds: f64,
    /// Up to 1, for the strongest within a few seconds.
    pub strength: f32,
}

#[derive(Default)]
pub struct Onsets {
    /// In order.
    onsets: Vec<Onset>,
    frame_seconds: f64,
    /// The total loudness before each frame and after the last, where a loud frame adds about 1.
    loudness_totals: Vec<f64>,
}

impl Onsets {
    /// Takes a while, so call it in a job. There are none if it is cancelled.
    pub fn of(song: &Song, cancellation: &Cancellation) -> Self {
        let Some(pulse) = Pulse::of(song, cancellation).filter(|pulse| !pulse.change.is_empty())
        else {
            return Self::default();
        };
        let mut sorted = pulse.loudness.clone();
        let rank = sorted.len() * 98 / 100;
        let loud = sorted
            .select_nth_unstable_by(rank, f32::total_cmp)
            .1
            .max(1e-3);
        Self {
            onsets: picked(&pulse, song.attacks()),
            frame_seconds: pulse.frame_seconds,
            loudness_totals: totals(pulse.loudness.iter().map(|level| level / loud)),
        }
    }

    pub fn between(&self, seconds: Range<f64>) -> &[Onset] {
        let before = |seconds: f64| self.onsets.partition_point(|onset| onset.seconds < seconds);
        let rest = before(seconds.start);
        &self.onsets[rest..before(seconds.end).max(rest)]
    }

    pub fn nearest(&self, seconds: f64, reach_seconds: f64) -> Option<Onset> {
        let distance = |onset: &Onset| (onset.seconds - seconds).abs();
        let near = self.between(seconds - reach_seconds..seconds + reach_seconds);
        near.iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The mean over a stretch, from 0 to 1, at a cost that does not depend on its length.
    pub fn loudness(&self, seconds: Range<f64>) -> f32 {
        if self.loudness_totals.is_empty() {
            return 0.0;
        }
        let length = (seconds.end - seconds.start).max(LOUDNESS_SECONDS);
        let middle = seconds.start.midpoint(seconds.end);
        let [before, after] = [-0.5, 0.5].map(|side| {
            let frame = (middle + side * length) / self.frame_seconds;
            total_until(&self.loudness_totals, frame)
        });
        ((after - before) * self.frame_seconds / length).clamp(0.0, 1.0) as f32
    }
}

fn picked(pulse: &Pulse, attacks: &[f64]) -> Vec<Onset> {
    let around = |frame: usize, reach: usize| {
        frame.saturating_sub(reach)..(frame + reach + 1).min(pulse.change.len())
    };
    // One stroke rises over two or three frames.
    let rises: Vec<f32> = (0..pulse.change.len())
        .map(|frame| pulse.change[around(frame, 1)].iter().sum())
        .collect();
    let greatest = |values: &[f32]| values.iter().copied().fold(0.0, f32::max);
    let block_frames = (BLOCK_SECONDS / pulse.frame_seconds).ceil() as usize;
    let gap_frames = (LEAST_GAP_SECONDS / pulse.frame_seconds).ceil() as usize;
    let least_scale = QUIETEST_SHARE * greatest(&rises);
    let mut onsets: Vec<Onset> = Vec::new();
    for (index, block) in rises.chunks(block_frames).enumerate() {
        let first = index * block_frames;
        let neighbours = around(first + block_frames / 2, block_frames * 3 / 2);
        let scale = greatest(&rises[neighbours]).max(least_scale);
        let mean = block.iter().sum::<f32>() / block.len() as f32;
        let least = (LEAST_STRENGTH * scale).max(LEAST_PROMINENCE * mean);
        for (frame, &rise) in (first..).zip(block) {
            if rise <= least || rise < greatest(&rises[around(frame, gap_frames)]) {
                continue;
            }
            let rough = frame as f64 * pulse.frame_seconds;
            let attack = attacks
                .get(attacks.partition_point(|attack| *attack < rough - ATTACK_SECONDS))
                .filter(|attack| **attack < rough + ATTACK_SECONDS);
            let seconds = attack.copied().unwrap_or(rough);
            // Two frames in a row can be equally high.
            let is_new = |last: &Onset| seconds - last.seconds > ATTACK_SECONDS;
            if onsets.last().is_none_or(is_new) {
                let strength = rise / scale;
                onsets.push(Onset { seconds, strength });
            }
        }
    }
    onsets
}
