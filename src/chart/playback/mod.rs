//! A chart in seconds: where every line and note is at any time. Nothing here depends on what was
//! played before.

mod autoplay;
pub(super) mod bake;
mod curve;
mod descent;
mod effects;
mod envelope;
mod field;
mod follower;
mod lineage;
mod notes;
mod pile;
pub mod scene;
mod sums;
mod tempo;
mod track;
mod tracks;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::DVec2;

pub use autoplay::{EFFECT_SECONDS, HOLD_PULSE_SECONDS, HitEffect, MOST_EFFECTS, Score};
pub use curve::{Curve, EASINGS, easing_index};
pub use descent::Descent;
pub use effects::{PlayedEffect, Shading, VideoSprite};
pub use envelope::Crowd;
pub use field::NOTE_WIDTH;
pub use follower::Follower;
pub use lineage::Lineage;
pub use notes::{NoteTrack, TimedNote};
pub use tempo::TempoMap;
pub(crate) use track::partition_near;
pub use track::{Segment, SpeedRule, Track, is_neutral_until_it_starts, union};

use self::effects::PlayedExtra;
use self::lineage::Waypoints;
pub use self::notes::ControlCurve;
use self::track::ALWAYS;
use self::tracks::Tracks;
use super::model::{Ancestry, Chart, Control, Lane, Line, PhiraSettings, Property, Value};
use crate::document::ObjectId;
use crate::document::operation::measured;

/// How far a note moves in a second at speed 1 in Phira. RPE's manual says 120, which is 20 units
/// out for the notes that real charts hang on a line far off the screen.
pub(crate) const UNITS_PER_FLOOR: f64 = 100.0 / 0.831_75;

/// Follows a chart through [`Self::update`], which redoes only the lists that changed. Cheap to
/// clone for a job.
#[derive(Clone)]
pub struct Playback {
    tempo: TempoMap,
    speed_rule: SpeedRule,
    phira: PhiraSettings,
    lines: Vec<Arc<PlayedLine>>,
    ancestry: Ancestry,
    waypoints: Waypoints,
    extra: PlayedExtra,
    /// Its lines stand in, with no events or notes, until a [`Follower`] has laid them out.
    is_blank: bool,
}

/// Where a line ends up once its fathers are applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    /// Clockwise.
    pub degrees: f64,
}

impl Pose {
    /// Where a point given along and above the line lies.
    pub fn place(self, point: DVec2) -> DVec2 {
        self.position + DVec2::from_angle(-self.degrees.to_radians()).rotate(point)
    }

    /// The reverse of [`Self::place`].
    pub fn local(self, point: DVec2) -> DVec2 {
        DVec2::from_angle(self.degrees.to_radians()).rotate(point - self.position)
    }
}

impl Playback {
    pub fn new(chart: &Chart) -> Self {
        let mut playback = Self::timed_as(chart);
        playback.follow_lines(chart);
        playback
    }

    /// A playback that has the chart's timing and none of its lines yet.
    fn timed_as(chart: &Chart) -> Self {
        Self {
            tempo: TempoMap::new(&chart.tempos),
            speed_rule: SpeedRule::of(chart),
            phira: chart.phira.clone(),
            lines: Vec::new(),
            ancestry: Ancestry::default(),
            waypoints: Waypoints::default(),
            extra: PlayedExtra::default(),
            is_blank: false,
        }
    }

    /// `false` while a [`Follower`] is still catching up with the opening of the chart or a change
    /// of its BPM.
    pub fn is_complete_for(&self, chart: &Chart) -> bool {
        let wanted = Self::timed_as(chart);
        !self.is_blank && (&self.tempo, self.speed_rule) == (&wanted.tempo, wanted.speed_rule)
    }

    pub fn update(&mut self, chart: &Chart) {
        if !self.is_complete_for(chart) {
            *self = Self::timed_as(chart);
        }
        self.follow_lines(chart);
    }

    /// Keeps its own tempo, whatever the chart's.
    fn follow_lines(&mut self, chart: &Chart) {
        let mut before: HashMap<_, _> = self
            .lines
            .drain(..)
            .map(|played| (played.line.id(), played))
            .collect();
        let play = |line: &Arc<Line>| match before.remove(&line.id()) {
            Some(played) if Arc::ptr_eq(&played.line, line) => played,
            played => Arc::new(PlayedLine::new(
                line,
                &self.tempo,
                self.speed_rule,
                played.map(Arc::unwrap_or_clone),
            )),
        };
        self.lines = measured(0.7, &chart.lines).map(play).collect();
        self.ancestry = chart.ancestry();
        self.waypoints = Waypoints::default();
        self.extra.follow(chart);
        self.phira.clone_from(&chart.phira);
    }

    pub fn tempo(&self) -> &TempoMap {
        &self.tempo
    }

    pub fn phira(&self) -> &PhiraSettings {
        &self.phira
    }

    pub(crate) fn speed_rule(&self) -> SpeedRule {
        self.speed_rule
    }

    /// In the chart's order.
    pub fn lines(&self) -> &[Arc<PlayedLine>] {
        &self.lines
    }

    /// A line or, for the lane of a variable, the one that stands for an effect.
    pub fn owner(&self, id: ObjectId, lane: Lane) -> Option<&PlayedLine> {
        if lane.uniform().is_some() {
            return self.effect(id).map(|played| &played.curves);
        }
        self.lines
            .iter()
            .find(|played| played.line.id() == id)
            .map(|played| &**played)
    }

    pub fn ancestry(&self) -> &Ancestry {
        &self.ancestry
    }

    /// When the last note is over and the last change is made, in chart seconds.
    pub fn end(&self) -> f64 {
        self.lines.iter().map(|line| line.end).fold(0.0, f64::max)
    }

    /// When the last note is over, in chart seconds.
    pub fn last_note_end(&self) -> f64 {
        let ends = self.lines.iter().map(|line| line.notes.last_end());
        ends.fold(0.0, f64::max)
    }

    /// Of every line. `stretch` multiplies x before any rotation: 1 on a 3:2 screen, more on a
    /// wider one.
    pub fn poses(&self, seconds: f64, stretch: f64) -> Vec<Pose> {
        let mut poses = vec![Pose::default(); self.lines.len()];
        for &index in &self.ancestry.order {
            let father =
                self.ancestry.fathers[index].map_or(Pose::default(), |father| poses[father]);
            poses[index] = self.lines[index].pose_under(father, seconds, stretch);
        }
        poses
    }
}

#[derive(Clone)]
pub struct PlayedLine {
    pub line: Arc<Line>,
    /// The chart's tempo with the line's `bpmfactor` applied.
    pub tempo: TempoMap,
    pub notes: Arc<NoteTrack>,
    tracks: Tracks,
    controls: [ControlCurve; 5],
    end: f64,
}

impl PlayedLine {
    /// The line played as if it had no events and no notes.
    fn blank(line: &Arc<Line>, tempo: &TempoMap) -> Self {
        Self {
            line: Arc::clone(line),
            tempo: tempo.slowed_by(line.settings.bpm_factor),
            notes: Arc::default(),
            tracks: Tracks::default(),
            controls: Control::ALL
                .map(|control| ControlCurve::new(control, &line.controls[control as usize])),
            end: 0.0,
        }
    }

    /// Takes over what it can of `before`, in place unless something else holds it.
    fn new(line: &Arc<Line>, tempo: &TempoMap, rule: SpeedRule, before: Option<Self>) -> Self {
        let blank = Self::blank(line, tempo);
        let (tempo, before) = (
            &blank.tempo,
            before.filter(|before| before.tempo == blank.tempo),
        );
        let (earlier, mut notes) = before
            .map(|before| (before.tracks, before.notes))
            .unwrap_or_default();
        let mut unused = BTreeMap::from_iter(earlier.into_lanes());
        let (mut tracks, mut changes) = (Vec::new(), Vec::new());
        for (lane, list) in line.lists().filter(|(_, list)| !list.events.is_empty()) {
            let mut track = unused.remove(&lane).unwrap_or_else(|| {
                changes.push((lane, ALWAYS));
                Arc::new(Track::new(list, tempo, rule))
            });
            if !track.list.is_shared_with(list) {
                changes.push((lane, Arc::make_mut(&mut track).follow(list, tempo, rule)));
            }
            tracks.push((lane, track));
        }
        changes.extend(unused.keys().map(|lane| (*lane, ALWAYS)));
        let tracks = Tracks::of(tracks);
        let of_speed = changes
            .into_iter()
            .filter(|(lane, _)| lane.property == Property::Speed);
        if let Some(span) = of_speed.map(|(_, span)| span).reduce(union) {
            Arc::make_mut(&mut notes).follow_speed(span, |seconds| tracks.floor(seconds));
        }
        if !notes.list.is_shared_with(&line.notes) {
            Arc::make_mut(&mut notes).follow(&line.notes, tempo, |seconds| tracks.floor(seconds));
        }
        // Converters end a list with a constant event that runs on for hours.
        let last_change = |track: &Track| {
            track.segments().last().map_or(0.0, |last| {
                if track.event(last).start == track.event(last).end {
                    last.start
                } else {
                    last.end
                }
            })
        };
        let end = tracks
            .all()
            .map(|track| last_change(track))
            .fold(notes.last_end(), f64::max);
        Self {
            notes,
            tracks,
            end,
            ..blank
        }
    }

    fn pose_under(&self, father: Pose, seconds: f64, stretch: f64) -> Pose {
        let local = DVec2::new(
            self.sum(Property::MoveX, seconds) * stretch,
            self.sum(Property::MoveY, seconds),
        );
        let inherited = if self.line.settings.rotates_with_father {
            father.degrees
        } else {
            0.0
        };
        Pose {
            position: father.place(local),
            degrees: self.sum(Property::Rotate, seconds) + inherited,
        }
    }

    /// `None` if the lane has no events.
    pub fn track(&self, lane: Lane) -> Option<&Arc<Track>> {
        self.tracks.of_lane(lane)
    }

    /// The value of a layered property, summed over all layers.
    pub fn sum(&self, property: Property, seconds: f64) -> f64 {
        self.tracks.sum(property, seconds)
    }

    /// The value of an extended property, if the line has events for it.
    pub fn extended(&self, property: Property, seconds: f64) -> Option<Value> {
        self.track(Lane::new(0, property))
            .map(|track| track.value(seconds))
    }

    /// The integral of the line's speed from time 0.
    pub fn floor(&self, seconds: f64) -> f64 {
        self.tracks.floor(seconds)
    }
}
