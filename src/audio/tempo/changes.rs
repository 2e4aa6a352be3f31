//! Where a song changes tempo. Each few seconds vote for a tempo, a change must outweigh a cost,
//! and it stands only if the new tempo's own grid fits far better than the old one continued.

use std::ops::Range;

use realfft::RealFftPlanner;

use super::passage::{PLACES, Passage, Pattern};
use super::repetition::{Repetition, steps};
use super::steady::{Fit, OCTAVE_BPM};
use super::{BEATS_PER_BAR, Doubt, Grid, Timing, best_by};
use crate::document::job::Cancellation;

const WINDOW_SECONDS: f64 = 8.0;
const HOP_SECONDS: f64 = 2.0;
/// How many tempos of the octave are voted on: one for every 0.2%.
const TEMPOS: usize = 350;
/// In votes, of which a window has at most one.
const CHANGE_COST: f64 = 1.5;
/// A window that repeats less clearly than this has only a part of its vote.
const CLEAR_ECHO: f64 = 0.25;
/// A grid that shows this share of the pattern that a passage has at its own tempo fits it too.
const FITTING_SHARE: f64 = 0.6;
/// How many equal parts a song is tried in when the votes do not say where it changes.
const MOST_BLIND_PARTS: usize = 12;
/// Beats of two grids that are nearer than this are the same beat.
const JOINING_SECONDS: f64 = 0.015;

/// A passage of one tempo.
pub(super) struct Stretch<'a> {
    pub passage: Passage<'a>,
    pub fit: Fit,
}

/// The stretches that have a beat, in order. There are fewer than two if the tempo does not change.
/// `is_steady` says that one grid fits nearly all of the passage.
pub(super) fn stretches<'a>(
    whole: &Passage<'a>,
    is_steady: bool,
    planner: &mut RealFftPlanner<f32>,
    cancellation: &Cancellation,
) -> Vec<Stretch<'a>> {
    let mut spans = voted_spans(whole, planner, cancellation);
    if spans.len() < 2 {
        if is_steady {
            return Vec::new();
        }
        // Votes are blind to a slight drift, and to a pause after which the same tempo goes on.
        let count = ((whole.duration() / WINDOW_SECONDS / 2.0) as usize).clamp(2, MOST_BLIND_PARTS);
        spans = whole.parts(count).map(|part| part.seconds).collect();
    }
    let mut fitted = |seconds: Range<f64>| {
        let passage = whole.hearing.passage(seconds);
        let fit = (!cancellation.is_requested()).then(|| Fit::of(&passage, None, planner))??;
        (fit.doubt != Some(Doubt::Unsteady)).then_some(Stretch { passage, fit })
    };
    let mut stretches: Vec<Stretch> = Vec::new();
    for span in spans {
        let Some(mut stretch) = fitted(span) else {
            continue;
        };
        while let Some(last) = stretches.last()
            && let Some(both) = shared_span(last, &stretch).and_then(&mut fitted)
        {
            stretch = both;
            stretches.pop();
        }
        stretches.push(stretch);
    }
    // The votes place a change only to a few seconds, and the strays would tilt both grids.
    for index in 1..stretches.len() {
        let (earlier, later) = (&stretches[index - 1], &stretches[index]);
        let change = Handover::between(earlier, later).best_seconds();
        let spans = [
            earlier.passage.seconds.start..change,
            change..later.passage.seconds.end,
        ];
        if let [Some(earlier), Some(later)] = spans.map(&mut fitted) {
            stretches[index - 1] = earlier;
            stretches[index] = later;
        }
    }
    stretches
}

/// Splits the passage where the best path through the windows' votes changes tempo.
fn voted_spans(
    whole: &Passage,
    planner: &mut RealFftPlanner<f32>,
    cancellation: &Cancellation,
) -> Vec<Range<f64>> {
    let bpms: [f64; TEMPOS] =
        std::array::from_fn(|index| OCTAVE_BPM.start * (index as f64 / TEMPOS as f64).exp2());
    let Range { start, end } = whole.seconds;
    // For each tempo, the votes of the best path that ends in it, and the window where that path
    // took it up. `leaders` holds the latter for the best path of all, after each window.
    let mut totals = [0.0; TEMPOS];
    let mut taken_up = [0; TEMPOS];
    let mut leaders: Vec<usize> = Vec::new();
    let mut lead = 0.0;
    for (window, from) in steps(start..end - WINDOW_SECONDS, HOP_SECONDS).enumerate() {
        if cancellation.is_requested() {
            return Vec::new();
        }
        let seconds = from..from + WINDOW_SECONDS;
        let repetition = Repetition::of(whole.hearing.pulse, &seconds, planner);
        let scores = bpms.map(|bpm| repetition.score(bpm));
        let favourite = index_of_greatest(&scores);
        let clarity = (repetition.echo(bpms[favourite]) / CLEAR_ECHO).min(1.0);
        for tempo in 0..TEMPOS {
            if totals[tempo] < lead - CHANGE_COST {
                totals[tempo] = lead - CHANGE_COST;
                taken_up[tempo] = window;
            }
            totals[tempo] += clarity * scores[tempo] / scores[favourite].max(1e-30);
        }
        let leader = index_of_greatest(&totals);
        lead = totals[leader];
        leaders.push(taken_up[leader]);
    }
    let mut edges = vec![end];
    while let Some(&window) = leaders.last().filter(|window| **window > 0) {
        edges.push(start + (window as f64 - 0.5) * HOP_SECONDS + WINDOW_SECONDS / 2.0);
        leaders.truncate(window);
    }
    edges.push(start);
    edges
        .windows(2)
        .rev()
        .map(|pair| pair[1]..pair[0])
        .collect()
}

fn index_of_greatest(values: &[f64]) -> usize {
    (0..values.len())
        .max_by(|&a, &b| values[a].total_cmp(&values[b]))
        .unwrap_or_default()
}

/// The span of both stretches, if the longer one's beats run on through the other. That is so in a
/// passage of triplets or dotted notes, which votes for another tempo.
fn shared_span(earlier: &Stretch, later: &Stretch) -> Option<Range<f64>> {
    let (long, short) = if earlier.passage.duration() > later.passage.duration() {
        (earlier, later)
    } else {
        (later, earlier)
    };
    let usual = long.passage.pattern(long.fit.grid).centred();
    let continued = short.passage.pattern(long.fit.grid);
    let shown = continued.dot(&usual) / usual.relief().max(1e-30);
    (shown > FITTING_SHARE * short.passage.pattern(short.fit.grid).relief())
        .then_some(earlier.passage.seconds.start..later.passage.seconds.end)
}

/// How good each moment between the middles of two stretches is for changing from one to the other.
struct Handover {
    seconds: Range<f64>,
    frame_seconds: f64,
    /// For each frame, how much better the earlier grid has fitted up to there.
    gains: Vec<f64>,
}

impl Handover {
    fn between(earlier: &Stretch, later: &Stretch) -> Self {
        let pulse = earlier.passage.hearing.pulse;
        let seconds = earlier.passage.middle()..later.passage.middle();
        let [expect_earlier, expect_later] = [earlier, later].map(|stretch| {
            let grid = stretch.fit.grid;
            let pattern = stretch.passage.pattern(grid).centred();
            let relief = pattern.relief().max(1e-30);
            let Pattern(levels) = pattern;
            move |seconds: f64| {
                let place = (grid.beat_at(seconds).rem_euclid(1.0) * PLACES as f64).round();
                levels[place as usize % PLACES] / relief
            }
        });
        let gains = pulse.frames(&seconds).scan(0.0, |gain, frame| {
            let now = frame as f64 * pulse.frame_seconds;
            *gain += f64::from(pulse.change[frame]) * (expect_earlier(now) - expect_later(now));
            Some(*gain)
        });
        Self {
            gains: gains.collect(),
            frame_seconds: pulse.frame_seconds,
            seconds,
        }
    }

    fn best_seconds(&self) -> f64 {
        self.seconds.start + index_of_greatest(&self.gains) as f64 * self.frame_seconds
    }

    fn gain_at(&self, seconds: f64) -> f64 {
        let frame = ((seconds - self.seconds.start) / self.frame_seconds) as usize;
        self.gains.get(frame).copied().unwrap_or(f64::MIN)
    }
}

/// One timing through all the stretches, of which there must be at least one. A tempo changes on a
/// beat that both grids share. If there is none near, one beat of an odd length bridges them.
pub(super) fn joined(stretches: &[Stretch]) -> Timing {
    let mut timing = Timing::from_first_bar(stretches[0].fit.grid);
    for (earlier, later) in stretches.iter().zip(&stretches[1..]) {
        let handover = Handover::between(earlier, later);
        let (last, next) = (timing.last_grid(), later.fit.grid);
        let first_free = timing.sections()[timing.sections().len() - 1].beat + 1.0;
        let nearest = last
            .beat_at(handover.best_seconds())
            .round()
            .max(first_free);
        let reach = (WINDOW_SECONDS / 2.0 / last.beat_seconds()).ceil();
        let meeting = |next: Grid| {
            let is_shared = |beat: &f64| {
                *beat >= first_free
                    && next.seconds_off_beat(last.seconds_at(*beat)) < JOINING_SECONDS
            };
            let shared = steps(nearest - reach..nearest + reach, 1.0).filter(is_shared);
            let beat = best_by(shared, |beat| handover.gain_at(last.seconds_at(beat)))?;
            // Close tempos share several beats in a row, and music changes on a bar line.
            let bar = (beat / BEATS_PER_BAR as f64).round() * BEATS_PER_BAR as f64;
            Some(Some(bar).filter(is_shared).unwrap_or(beat))
        };
        let may_be_off_beat = later.fit.doubt == Some(Doubt::OffBeat);
        match meeting(next).or_else(|| meeting(next.shifted(0.5)).filter(|_| may_be_off_beat)) {
            Some(beat) => timing.change_at(beat, next.bpm),
            None => {
                timing.change_at(nearest, bridging_bpm(last.seconds_at(nearest), next));
                timing.change_at(nearest + 1.0, next.bpm);
            }
        }
    }
    timing
}

/// The tempo of a single beat from `seconds` to a beat of `next`.
fn bridging_bpm(seconds: f64, next: Grid) -> f64 {
    let arrival = next.seconds_at(next.beat_at(seconds).round() + 1.0);
    (60.0 / (arrival - seconds) * 100.0).round() / 100.0
}
