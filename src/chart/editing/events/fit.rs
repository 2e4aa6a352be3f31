//! Replacing a run of events with fewer that follow it.

use super::{Channels, EventSubset, Rewrite, channels_at, distance, set_easing};
use crate::chart::model::{Event, Property};
use crate::chart::playback::{Curve, EASINGS};

/// What a run plays at one point of its progress, and the place in the run of the event that plays
/// it.
struct Sample {
    progress: f64,
    channels: Channels,
    place: usize,
}

impl EventSubset<'_> {
    /// Makes one event of each run, with whichever easing follows it best.
    pub fn merge(&self) -> Rewrite {
        let mut rewrite = self.replacing(Vec::new(), Vec::new());
        for run in self.runs().filter(|run| run.len() > 1) {
            let merged = self.fit(run, &self.samples(run), f64::INFINITY);
            self.replace_run(
                run,
                merged.unwrap_or_else(|| self.spanning(run)),
                &mut rewrite,
            );
        }
        rewrite
    }

    /// Merges as much as can be while the curve moves by no more than `tolerance`, in the lane's
    /// own unit.
    pub fn simplify(&self, tolerance: f64) -> Rewrite {
        let mut rewrite = self.replacing(Vec::new(), Vec::new());
        let mut waiting: Vec<&[usize]> = self
            .runs()
            .filter(|_| self.lane.property != Property::Text)
            .collect();
        while let Some(run) = waiting.pop() {
            if run.len() < 2 {
                continue;
            }
            let samples = self.samples(run);
            if let Some(merged) = self.fit(run, &samples, tolerance) {
                self.replace_run(run, merged, &mut rewrite);
                continue;
            }
            // Corners and jumps lie farthest from the chord. Keeping off a long run's ends bounds
            // the work.
            let chord = self.spanning(run);
            let margin = (run.len() / 16).max(1);
            let away =
                |sample: &Sample| distance(channels_at(&chord, sample.progress), sample.channels);
            let corner = samples
                .iter()
                .max_by(|a, b| away(a).total_cmp(&away(b)))
                .map_or(0, |sample| sample.place);
            let (before, after) = run.split_at(corner.clamp(margin, run.len() - margin));
            waiting.extend([after, before]);
        }
        rewrite
    }

    fn replace_run(&self, run: &[usize], merged: Event, rewrite: &mut Rewrite) {
        rewrite
            .remove
            .extend(run[1..].iter().map(|&index| self.event(index).origin.id));
        rewrite.put.push(merged);
    }

    /// A straight event from the start of the run to its end.
    fn spanning(&self, run: &[usize]) -> Event {
        let mut event = self.event(run[0]).clone();
        let last = self.event(run[run.len() - 1]);
        event.end_time = last.end_time.max(last.start_time);
        event.end = last.end.clone();
        event.link_group = 0;
        set_easing(&mut event, Event::LINEAR);
        event
    }

    fn samples(&self, run: &[usize]) -> Vec<Sample> {
        let start = self.segment(run[0]).start;
        let end = self.segment(run[run.len() - 1]).end;
        let mut samples = Vec::new();
        for (place, &index) in run.iter().enumerate() {
            let segment = self.segment(index);
            let until = run
                .get(place + 1)
                .map_or(end, |&next| self.segment(next).start);
            let least = if Curve::of(self.event(index)) == Curve::Straight {
                1
            } else {
                48
            };
            let played_end = segment.end.min(until);
            // The event, then the gap in which its end holds.
            for (from, to, least) in [(segment.start, played_end, least), (played_end, until, 1)] {
                let steps = least.max(((to - from) / (end - start) * 256.0) as usize);
                for step in (0..=steps).filter(|_| to > from) {
                    let seconds = from + (to - from) * step as f64 / steps as f64;
                    let length = segment.end - segment.start;
                    let progress_in_event = if length > 0.0 {
                        ((seconds - segment.start) / length).min(1.0)
                    } else {
                        1.0
                    };
                    let progress = (seconds - start) / (end - start);
                    let channels = self.channels_at(index, progress_in_event);
                    samples.push(Sample {
                        progress,
                        channels,
                        place: place + usize::from(2 * step > steps),
                    });
                }
            }
        }
        samples
    }

    /// The one event that follows the samples best, if it stays within `tolerance` of them.
    fn fit(&self, run: &[usize], samples: &[Sample], tolerance: f64) -> Option<Event> {
        let straight = self.spanning(run);
        let first = self.event(run[0]);
        let last = self.event(run[run.len() - 1]);
        let eased = |easing: i32, cut: [f64; 2]| {
            let mut event = straight.clone();
            event.easing = easing;
            event.change_details(|details| details.cut = cut);
            event
        };
        // What an easing does to a speed depends on the version, so speeds merge into straight
        // events.
        let easings = if self.lane.property == Property::Speed {
            1
        } else {
            EASINGS.len() as i32
        };
        let rejoined = (easings > 1).then(|| {
            eased(
                first.easing,
                [first.details().cut[0], last.details().cut[1]],
            )
        });
        let mut best = None;
        let mut bound = tolerance + 1e-9;
        for candidate in (1..=easings)
            .map(|easing| eased(easing, [0.0, 1.0]))
            .chain(rejoined)
        {
            let worst = samples.iter().try_fold(0.0, |worst: f64, sample| {
                let error = distance(channels_at(&candidate, sample.progress), sample.channels);
                (error <= bound).then(|| worst.max(error))
            });
            if let Some(worst) = worst {
                best = Some(candidate);
                bound = worst - 1e-9;
            }
        }
        best
    }
}
