//! The sum of very many layers, in logarithmic time.
//!
//! Time is cut wherever an event starts or ends, and a binary tree stands over those stretches. Each
//! event is added to the few nodes that it covers, as a polynomial: polynomials add up to one, however
//! many overlap. An event that is no polynomial across a node, as at a bounce, goes to its halves.

use std::f64::consts::PI;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::Track;

const SAMPLE_COUNT: usize = 9;
/// How far one layer may stray, in the units of its property.
const TOLERANCE: f64 = 1e-6;
/// Where in a node a polynomial is compared with its event. None is near a sample.
const PROBES: [f64; 3] = [0.09, 0.41, 0.78];
/// In how many nodes an event is tried as a polynomial. In any more it is worked out when asked for.
const MOST_TRIES: usize = 512;

/// A polynomial, by its values at [`SHARES`].
type Samples = [f64; SAMPLE_COUNT];

/// Chebyshev's points from 0 to 1, through which a polynomial does not swing.
static SHARES: LazyLock<Samples> = LazyLock::new(|| {
    std::array::from_fn(|index| (1.0 - (PI * index as f64 / (SAMPLE_COUNT - 1) as f64).cos()) / 2.0)
});

/// The barycentric formula.
fn interpolate(samples: &Samples, share: f64) -> f64 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for (index, (&value, &place)) in samples.iter().zip(SHARES.iter()).enumerate() {
        if share == place {
            return value;
        }
        let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
        let is_end = index == 0 || index == SAMPLE_COUNT - 1;
        let weight = if is_end { sign / 2.0 } else { sign } / (share - place);
        sum += weight * value;
        weights += weight;
    }
    sum / weights
}

/// What is summed of each track.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    Number,
    Floor,
}

impl Measure {
    pub fn of(self, track: &Track, seconds: f64) -> f64 {
        match self {
            Self::Number => track.number(seconds),
            Self::Floor => track.floor(seconds),
        }
    }
}

#[derive(Default)]
struct Node {
    /// What the layers give that are at rest: its value at time 0, and its change in a second.
    resting: [f64; 2],
    moving: Option<Box<Moving>>,
}

#[derive(Default)]
struct Moving {
    samples: Samples,
    /// The layers that no polynomial follows here.
    others: Vec<Arc<Track>>,
}

pub(super) struct Pile {
    measure: Measure,
    /// Stretch `n` runs from corner `n` to the next. The first and those that fill up the tree are
    /// infinite.
    corners: Vec<f64>,
    /// The root is at 1, the halves of node `n` at `2n` and `2n + 1`, and the stretches last.
    nodes: Vec<Node>,
}

impl Pile {
    pub fn of(tracks: &[&Arc<Track>], measure: Measure) -> Self {
        let segments = tracks.iter().flat_map(|track| track.segments());
        let mut corners =
            Vec::from_iter(segments.flat_map(|segment| [segment.takes_over, segment.end]));
        corners.retain(|corner| corner.is_finite());
        corners.push(f64::NEG_INFINITY);
        corners.sort_by(f64::total_cmp);
        corners.dedup();
        let stretch_count = corners.len().next_power_of_two();
        corners.resize(stretch_count + 1, f64::INFINITY);
        let nodes = std::iter::repeat_with(Node::default).take(2 * stretch_count);
        let mut pile = Self {
            measure,
            corners,
            nodes: nodes.collect(),
        };
        for track in tracks {
            pile.add_track(track);
        }
        pile
    }

    pub fn at(&self, seconds: f64) -> f64 {
        let leaf = self.stretch_count() + self.stretch_at(seconds);
        let upward = std::iter::successors(Some(leaf), |&node| (node > 1).then_some(node / 2));
        let value_in = |index: usize| {
            let Node { resting, moving } = &self.nodes[index];
            let of_moving = moving.as_ref().map_or(0.0, |moving| {
                let [start, end] = self.seconds_of(index);
                let others = moving.others.iter();
                let share = (seconds - start) / (end - start);
                others
                    .map(|track| self.measure.of(track, seconds))
                    .sum::<f64>()
                    + interpolate(&moving.samples, share)
            });
            resting[0] + resting[1] * seconds + of_moving
        };
        upward.map(value_in).sum()
    }

    fn stretch_count(&self) -> usize {
        self.nodes.len() / 2
    }

    fn stretch_at(&self, seconds: f64) -> usize {
        let starts = &self.corners[1..self.stretch_count()];
        starts.partition_point(|start| *start <= seconds)
    }

    fn stretches_of(&self, node: usize) -> Range<usize> {
        let width = self.stretch_count() >> node.ilog2();
        let first = node * width - self.stretch_count();
        first..first + width
    }

    fn seconds_of(&self, node: usize) -> [f64; 2] {
        let stretches = self.stretches_of(node);
        [self.corners[stretches.start], self.corners[stretches.end]]
    }

    /// The fewest nodes that make up this time.
    fn nodes_of(&self, [start, end]: [f64; 2]) -> Vec<usize> {
        let count = self.stretch_count();
        let last = if end == f64::INFINITY {
            count
        } else {
            self.stretch_at(end)
        };
        let (mut low, mut high) = (count + self.stretch_at(start), count + last);
        let mut nodes = Vec::new();
        while low < high {
            nodes.extend((low % 2 == 1).then_some(low));
            nodes.extend((high % 2 == 1).then_some(high - 1));
            (low, high) = (low.div_ceil(2), high / 2);
        }
        nodes
    }

    fn add_track(&mut self, track: &Arc<Track>) {
        let mut rests_from = f64::NEG_INFINITY;
        for segment in track.segments() {
            let event = track.event(segment);
            self.add_rest(track, [rests_from, segment.takes_over]);
            rests_from = segment.takes_over;
            let takes_time = segment.end > segment.takes_over && segment.end.is_finite();
            if event.start != event.end && takes_time {
                self.add_motion(track, [segment.takes_over, segment.end]);
                rests_from = segment.end;
            }
        }
        self.add_rest(track, [rests_from, f64::INFINITY]);
    }

    fn add_rest(&mut self, track: &Track, [start, end]: [f64; 2]) {
        let seconds = if start.is_finite() { start } else { end - 1.0 };
        let change = match self.measure {
            Measure::Number => 0.0,
            Measure::Floor => track.number(seconds),
        };
        let at_zero = self.measure.of(track, seconds) - change * seconds;
        for node in self.nodes_of([start, end]) {
            self.nodes[node].resting[0] += at_zero;
            self.nodes[node].resting[1] += change;
        }
    }

    fn add_motion(&mut self, track: &Arc<Track>, seconds: [f64; 2]) {
        let (mut waiting, mut tries) = (self.nodes_of(seconds), 0);
        while let Some(node) = waiting.pop() {
            tries += 1;
            let polynomial = self.polynomial(track, self.seconds_of(node));
            if polynomial.is_none() && node < self.stretch_count() && tries < MOST_TRIES {
                waiting.extend([2 * node, 2 * node + 1]);
                continue;
            }
            let moving = self.nodes[node].moving.get_or_insert_default();
            match polynomial {
                Some(samples) => {
                    for (sum, value) in moving.samples.iter_mut().zip(samples) {
                        *sum += value;
                    }
                }
                None => moving.others.push(Arc::clone(track)),
            }
        }
    }

    /// `None` if none follows the track throughout this time.
    fn polynomial(&self, track: &Track, [start, end]: [f64; 2]) -> Option<Samples> {
        // At the very end the next event may have jumped.
        let value_at = |share: f64| {
            let seconds = (start + (end - start) * share).min(end.next_down());
            self.measure.of(track, seconds)
        };
        let samples = SHARES.map(value_at);
        let fits = |&share: &f64| {
            let value = value_at(share);
            (interpolate(&samples, share) - value).abs() <= TOLERANCE + value.abs() * 1e-12
        };
        PROBES.iter().all(fits).then_some(samples)
    }
}
