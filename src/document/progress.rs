//! How far long work has come, and how much longer it will take.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use super::locking::lock;
use crate::tr;

/// An estimate from less work than this would only jump about.
const LEAST_MEASURED_SECONDS: f64 = 1.0;

/// Clones are shared between the work and whatever shows it.
#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Reached>>);

#[derive(Default)]
struct Reached {
    share: f64,
    /// The time of the first report, so that getting ready does not count towards the pace.
    began: Option<Instant>,
}

impl Progress {
    fn lock(&self) -> MutexGuard<'_, Reached> {
        lock(&self.0)
    }

    /// `share` runs from 0 to 1.
    pub fn report(&self, share: f64) {
        let mut reached = self.lock();
        reached.began.get_or_insert_with(Instant::now);
        reached.share = share;
    }

    pub fn share(&self) -> f64 {
        self.lock().share
    }

    /// Such as "42%, 1:05 left".
    pub fn summary(&self) -> String {
        let Reached { share, began } = *self.lock();
        let percent = (share * 100.0).floor();
        let spent = began.map_or(0.0, |began| began.elapsed().as_secs_f64());
        if spent < LEAST_MEASURED_SECONDS || share <= 0.0 {
            return tr!("percent", percent = percent);
        }
        let left = (spent * (1.0 - share) / share).ceil() as u64;
        let time = format!("{}:{:02}", left / 60, left % 60);
        tr!("progress-time-left", percent = percent, time = time)
    }
}
