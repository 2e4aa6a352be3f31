//! The current line at one beat, ready to be given a new pose there.

use glam::{DVec2, dvec2};

use super::path::PathPoint;
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::editing::keyframe::{Arrival, Keyframe};
use crate::chart::model::{Beat, Lane, Property};
use crate::chart::playback::{PlayedLine, Pose};

pub(crate) struct Keys {
    pub x: Keyframe,
    pub y: Keyframe,
    pub rotation: Keyframe,
}

pub(crate) struct Grip {
    moving: Keys,
    /// `None` for a point of the path.
    jumping: Option<Keys>,
    pub arrival: Arrival,
    pub beat: Beat,
    pub pose: Pose,
    /// The line's own x and y run along its father.
    father_degrees: f64,
    stretch: f64,
    /// X and Y are linked, so neither gets an event without the other.
    writes_twins: bool,
}

impl Grip {
    /// Takes hold of the current line. This stops the playhead on the grid, which is where events
    /// are written.
    pub(crate) fn take(stretch: f64, state: &mut ChartState) -> Option<Self> {
        let beat = state.snap(state.player.seconds()).max(Beat::ZERO);
        let seconds = state.tempo().seconds(beat);
        state.player.transport.pause();
        state.player.go_to(seconds);
        let [moving, jumping] = [Arrival::Move, Arrival::Jump].map(|arrival| {
            keys(state, |played, lane| {
                Keyframe::at(played, lane, beat, arrival)
            })
        });
        let grip = Self::new(moving?, beat, seconds, stretch, state)?;
        Some(Self { jumping, ..grip })
    }

    /// The playhead stays where it is.
    pub(super) fn of_point(point: PathPoint, stretch: f64, state: &ChartState) -> Option<Self> {
        let key =
            |played: &PlayedLine, lane| Keyframe::of_point(played, lane, point.beat, point.part);
        Self::new(keys(state, key)?, point.beat, point.seconds, stretch, state)
    }

    fn new(
        moving: Keys,
        beat: Beat,
        seconds: f64,
        stretch: f64,
        state: &ChartState,
    ) -> Option<Self> {
        let index = state.line()?.index;
        let pose_of = |index| state.playback().lineage(index).pose(seconds, stretch);
        let father_degrees = state.playback().ancestry().fathers[index]
            .map_or(0.0, |father| pose_of(father).degrees);
        let pose = pose_of(index);
        pose.place(DVec2::ONE).is_finite().then_some(Self {
            moving,
            jumping: None,
            arrival: Arrival::Move,
            beat,
            pose,
            father_degrees,
            stretch,
            writes_twins: state.lane_options.links_x_and_y,
        })
    }

    pub(crate) fn is_of_point(&self) -> bool {
        self.jumping.is_none()
    }

    pub(crate) fn keys(&self) -> &Keys {
        let jumping = self.jumping.as_ref();
        (jumping.filter(|_| self.arrival == Arrival::Jump)).unwrap_or(&self.moving)
    }

    /// `by` is as seen on the screen.
    pub(crate) fn moved(&self, by: DVec2) -> Edit {
        let father = Pose {
            position: DVec2::ZERO,
            degrees: self.father_degrees,
        };
        let local = father.local(by) / dvec2(self.stretch, 1.0);
        let local = (local * 100.0).round() / 100.0;
        let write = if self.writes_twins {
            Keyframe::written
        } else {
            Keyframe::shifted
        };
        let Keys { x, y, .. } = self.keys();
        Edit::Batch(vec![write(x, local.x), write(y, local.y)])
    }

    pub(crate) fn turned(&self, degrees: f64) -> Edit {
        self.keys().rotation.shifted(degrees)
    }
}

/// In the current layer of the current line.
fn keys(state: &ChartState, key: impl Fn(&PlayedLine, Lane) -> Keyframe) -> Option<Keys> {
    let played = state.played_line()?;
    let layer = state.lane_of_line().layer().unwrap_or(0);
    let [x, y, rotation] = [Property::MoveX, Property::MoveY, Property::Rotate]
        .map(|property| key(played, Lane::new(layer, property)));
    Some(Keys { x, y, rotation })
}
