//! Follows one line through time without working out the others.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Playback, PlayedLine, Pose};
use crate::document::ObjectId;
use crate::document::locking::lock;

/// From one ancestor whose poses are remembered to the next. Real charts have no line this deep.
const GENERATIONS_BETWEEN_WAYPOINTS: usize = 16;
/// About 10 MB.
const MOST_WAYPOINTS: usize = 200_000;

/// A line, and the bits of a time and of a stretch.
type Moment = (ObjectId, u64, u64);

/// Poses of lines deep in a chain of fathers. Checking each line of such a chain would otherwise
/// walk down from the eldest every time. They hold only until a line changes.
#[derive(Clone, Default)]
pub(super) struct Waypoints(Arc<Mutex<HashMap<Moment, Pose>>>);

/// A line and all that it hangs on.
#[derive(Default)]
pub struct Lineage<'a> {
    /// The eldest first.
    lines: Vec<&'a PlayedLine>,
    /// `None` unless the eldest of the lines has no father.
    waypoints: Option<&'a Waypoints>,
}

impl Playback {
    pub(crate) fn lineage(&self, index: usize) -> Lineage<'_> {
        let indices = std::iter::successors(Some(index), |&line| self.ancestry.fathers[line]);
        let mut lines: Vec<_> = indices.map(|line| &*self.lines[line]).collect();
        lines.reverse();
        Lineage {
            lines,
            waypoints: Some(&self.waypoints),
        }
    }
}

fn descend(lines: &[&PlayedLine], father: Pose, seconds: f64, stretch: f64) -> Pose {
    lines.iter().fold(father, |father, played| {
        played.pose_under(father, seconds, stretch)
    })
}

impl Lineage<'_> {
    pub fn pose(&self, seconds: f64, stretch: f64) -> Pose {
        let (legs, rest) = self.lines.as_chunks::<GENERATIONS_BETWEEN_WAYPOINTS>();
        let Some(waypoints) = self.waypoints.filter(|_| !legs.is_empty()) else {
            return self.pose_under(Pose::default(), seconds, stretch);
        };
        let end_of = |leg: usize| -> Moment {
            let [.., last] = legs[leg];
            (last.line.id(), seconds.to_bits(), stretch.to_bits())
        };
        let mut known = lock(&waypoints.0);
        let (legs_done, mut pose) = (0..legs.len())
            .rev()
            .find_map(|leg| Some((leg + 1, *known.get(&end_of(leg))?)))
            .unwrap_or_default();
        if known.len() >= MOST_WAYPOINTS {
            known.clear();
        }
        for (leg, lines) in legs.iter().enumerate().skip(legs_done) {
            pose = descend(lines, pose, seconds, stretch);
            known.insert(end_of(leg), pose);
        }
        descend(rest, pose, seconds, stretch)
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    /// What is left of it below `ancestors`, with which it must begin.
    pub(crate) fn below(mut self, ancestors: &Self) -> Self {
        self.lines.drain(..ancestors.lines.len());
        self.waypoints = None;
        self
    }

    /// The pose if the eldest line hangs on `father`.
    pub(crate) fn pose_under(&self, father: Pose, seconds: f64, stretch: f64) -> Pose {
        descend(&self.lines, father, seconds, stretch)
    }
}
