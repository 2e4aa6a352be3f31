//! Keeps a window's playback up to date without stalling it. Opening a chart or changing its BPM
//! moves every event in time, so for a large chart that is done in the background, and the old
//! timing shows meanwhile.

use std::sync::Arc;

use super::{Playback, PlayedLine};
use crate::chart::model::Chart;
use crate::document::job::{Job, Waker};

/// Events and notes. Real charts have far fewer.
const MOST_ITEMS_AT_ONCE: usize = 40_000;

#[derive(Default)]
pub struct Follower {
    job: Option<Job<Playback>>,
}

impl Follower {
    pub fn first_playback(chart: &Chart) -> Playback {
        if !is_large(chart) {
            return Playback::new(chart);
        }
        let mut timed = Playback::timed_as(chart);
        timed.extra.follow(chart);
        let lines = chart
            .lines
            .iter()
            .map(|line| Arc::new(PlayedLine::blank(line, &timed.tempo)))
            .collect();
        Playback {
            lines,
            ancestry: chart.ancestry(),
            is_blank: true,
            ..timed
        }
    }

    /// After every edit. All but the timing of a large chart is taken up at once.
    pub fn follow(playback: &mut Playback, chart: &Chart) {
        if is_large(chart) {
            playback.follow_lines(chart);
        } else {
            playback.update(chart);
        }
    }

    /// Call this once a frame.
    pub fn update(&mut self, playback: &mut Playback, chart: &Chart, waker: &Waker) {
        if playback.is_complete_for(chart) {
            self.job = None;
            return;
        }
        // In a drag the result is already out of date, but nearer than what it replaces.
        let outdated = Job::take_finished(&mut self.job).map(|result| {
            let mut finished = result.unwrap_or_else(|_| Playback::new(chart));
            finished.follow_lines(chart);
            std::mem::replace(playback, finished)
        });
        if self.job.is_none() && !playback.is_complete_for(chart) {
            let chart = chart.clone();
            self.job = Some(Job::spawn(waker, move |_| {
                drop(outdated);
                Playback::new(&chart)
            }));
        }
    }
}

fn is_large(chart: &Chart) -> bool {
    chart.object_count() > MOST_ITEMS_AT_ONCE
}
