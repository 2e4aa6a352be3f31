//! The tracks of one line, and their sums over its layers.

use std::sync::{Arc, OnceLock};

use super::Track;
use super::pile::{Measure, Pile};
use crate::chart::model::{Lane, Property};

/// With more tracks than this, a line's layers are summed through [`Pile`]s. RPE has five layers.
const MOST_SUMMED_PLAINLY: usize = 128;

/// For each layered property, and last for the floor. Each is made when it is first asked for.
type Piles = [OnceLock<Pile>; Property::LAYERED.len() + 1];

#[derive(Clone, Default)]
pub(super) struct Tracks {
    /// One for each list that has events, sorted by lane.
    by_lane: Vec<(Lane, Arc<Track>)>,
    piles: Option<Arc<Piles>>,
}

impl Tracks {
    pub fn of(mut by_lane: Vec<(Lane, Arc<Track>)>) -> Self {
        by_lane.sort_by_key(|(lane, _)| *lane);
        Self {
            piles: (by_lane.len() > MOST_SUMMED_PLAINLY).then(Arc::default),
            by_lane,
        }
    }

    pub fn into_lanes(self) -> Vec<(Lane, Arc<Track>)> {
        self.by_lane
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Track>> {
        self.by_lane.iter().map(|(_, track)| track)
    }

    pub fn of_lane(&self, lane: Lane) -> Option<&Arc<Track>> {
        let index = self.by_lane.partition_point(|(other, _)| *other < lane);
        let (found, track) = self.by_lane.get(index)?;
        (*found == lane).then_some(track)
    }

    pub fn sum(&self, property: Property, seconds: f64) -> f64 {
        self.measured(property, Measure::Number, seconds)
    }

    /// The integral of the speed from time 0.
    pub fn floor(&self, seconds: f64) -> f64 {
        self.measured(Property::Speed, Measure::Floor, seconds)
    }

    fn measured(&self, property: Property, measure: Measure, seconds: f64) -> f64 {
        let lanes = self
            .by_lane
            .iter()
            .filter(|(lane, _)| lane.property == property);
        let tracks = lanes.map(|(_, track)| track);
        let slot = self.piles.as_ref().and_then(|piles| match measure {
            Measure::Number => piles.get(
                Property::LAYERED
                    .iter()
                    .position(|layered| *layered == property)?,
            ),
            Measure::Floor => piles.last(),
        });
        match slot {
            Some(slot) => {
                let pile = slot.get_or_init(|| Pile::of(&Vec::from_iter(tracks), measure));
                pile.at(seconds)
            }
            None => tracks.fold(0.0, |sum, track| sum + measure.of(track, seconds)),
        }
    }
}
