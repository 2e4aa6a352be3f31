//! Follows one line through time without working out the others.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{Playback, Pose};
use crate::document::locking::lock;

/// From one ancestor whose poses are remembered to the next. Real charts have no line this deep.
const GENERATIONS_BETWEEN_WAYPOINTS: usize = 16;
/// About 10 MB.
const LEAST_ROOM_FOR_WAYPOINTS: usize = 200_000;
/// For how many times the poses all along a chain can be remembered, however long it is.
const REMEMBERED_TIMES: usize = 4096;

/// The index of a line, and the bits of a time and of a stretch.
type Moment = (usize, u64, u64);
/// The indices of a line and of some of its ancestors, the eldest last.
type Ascent = SmallVec<[usize; GENERATIONS_BETWEEN_WAYPOINTS]>;

/// Poses of lines deep in a chain of fathers. Checking each line of such a chain would otherwise
/// walk down from the eldest every time. They hold only until a line changes.
#[derive(Clone, Default)]
pub(super) struct Waypoints(Arc<Mutex<HashMap<Moment, Pose>>>);

/// A line and all that it hangs on. The default has no lines.
#[derive(Default)]
pub struct Lineage<'a> {
    /// With the index of the youngest.
    line: Option<(&'a Playback, usize)>,
    len: usize,
}

impl Playback {
    pub(crate) fn lineage(&self, index: usize) -> Lineage<'_> {
        Lineage {
            line: Some((self, index)),
            len: self.ancestry.depths[index] + 1,
        }
    }

    fn ascent(&self, line: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(line), |&line| self.ancestry.fathers[line])
    }

    fn is_waypoint(&self, line: usize) -> bool {
        (self.ancestry.depths[line] + 1).is_multiple_of(GENERATIONS_BETWEEN_WAYPOINTS)
    }

    fn pose_by_waypoints(&self, line: usize, seconds: f64, stretch: f64) -> Pose {
        let moment = |line: usize| (line, seconds.to_bits(), stretch.to_bits());
        let mut known = lock(&self.waypoints.0);
        let (mut pose, mut unknown) = (Pose::default(), Ascent::new());
        for line in self.ascent(line) {
            if self.is_waypoint(line)
                && let Some(found) = known.get(&moment(line))
            {
                pose = *found;
                break;
            }
            unknown.push(line);
        }
        let room = self.lines.len() / GENERATIONS_BETWEEN_WAYPOINTS * REMEMBERED_TIMES;
        if known.len() >= room.max(LEAST_ROOM_FOR_WAYPOINTS) {
            known.clear();
        }
        for &line in unknown.iter().rev() {
            pose = self.lines[line].pose_under(pose, seconds, stretch);
            if self.is_waypoint(line) {
                known.insert(moment(line), pose);
            }
        }
        pose
    }
}

impl Lineage<'_> {
    pub fn pose(&self, seconds: f64, stretch: f64) -> Pose {
        match self.line {
            Some((playback, line))
                if self.len >= GENERATIONS_BETWEEN_WAYPOINTS
                    && self.len > playback.ancestry.depths[line] =>
            {
                playback.pose_by_waypoints(line, seconds, stretch)
            }
            Some(_) | None => self.pose_under(Pose::default(), seconds, stretch),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// What is left of it below `ancestors`, with which it must begin.
    pub(crate) fn below(self, ancestors: &Self) -> Self {
        Self {
            len: self.len - ancestors.len,
            ..self
        }
    }

    /// The pose if the eldest line hangs on `father`.
    pub(crate) fn pose_under(&self, father: Pose, seconds: f64, stretch: f64) -> Pose {
        let Some((playback, line)) = self.line else {
            return father;
        };
        let lines = Ascent::from_iter(playback.ascent(line).take(self.len));
        lines.iter().rev().fold(father, |father, &line| {
            playback.lines[line].pose_under(father, seconds, stretch)
        })
    }
}
