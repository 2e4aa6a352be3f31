//! A chart in seconds: where every line and note is at any time. Nothing here depends on what was played before.

mod autoplay;
mod curve;
pub mod keyframe;
mod notes;
pub mod scene;
mod tempo;
mod track;

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

pub use autoplay::{HitEffect, Score};
pub use curve::{Curve, EASINGS, easing_index};
pub use notes::{NoteTrack, TimedNote};
pub use tempo::TempoMap;
pub use track::{Segment, Track, union};

pub use self::notes::ControlCurve;
use self::track::SpeedRule;
use super::model::{Ancestry, Chart, Control, Lane, Line, Property, Value};

/// How far a note moves in a second at speed 1.
pub const UNITS_PER_FLOOR: f64 = 120.0;

/// Follows a chart through [`Self::update`], which redoes only the lists that changed. Cheap to clone for a job.
#[derive(Clone)]
pub struct Playback {
    tempo: TempoMap,
    speed_rule: SpeedRule,
    lines: Vec<Arc<PlayedLine>>,
    ancestry: Ancestry,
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
        let (lines, ancestry) = Default::default();
        let mut playback = Self { tempo: TempoMap::new(&[]), speed_rule: SpeedRule::Linear, lines, ancestry };
        playback.update(chart);
        playback
    }

    pub fn update(&mut self, chart: &Chart) {
        let (tempo, rule) = (TempoMap::new(&chart.tempos), SpeedRule::of_version(chart.meta.played_version()));
        if (&tempo, rule) != (&self.tempo, self.speed_rule) {
            self.lines.clear();
        }
        let before: HashMap<_, _> = self.lines.drain(..).map(|played| (played.line.id(), played)).collect();
        let play = |line: &Arc<Line>| match before.get(&line.id()) {
            Some(played) if Arc::ptr_eq(&played.line, line) => Arc::clone(played),
            played => Arc::new(PlayedLine::new(line, &tempo, rule, played.map(Arc::as_ref))),
        };
        let lines = chart.lines.iter().map(play).collect();
        *self = Self { tempo, speed_rule: rule, lines, ancestry: chart.ancestry() };
    }

    pub fn tempo(&self) -> &TempoMap {
        &self.tempo
    }

    /// In the chart's order.
    pub fn lines(&self) -> &[Arc<PlayedLine>] {
        &self.lines
    }

    pub fn ancestry(&self) -> &Ancestry {
        &self.ancestry
    }

    /// When the last note is over and the last change is made, in chart seconds.
    pub fn end(&self) -> f64 {
        self.lines.iter().map(|line| line.end).fold(0.0, f64::max)
    }

    /// Of every line. `stretch` multiplies x before any rotation: 1 on a 3:2 screen, more on a wider one.
    pub fn poses(&self, seconds: f64, stretch: f64) -> Vec<Pose> {
        let mut poses = vec![Pose::default(); self.lines.len()];
        for &index in &self.ancestry.order {
            let father = self.ancestry.fathers[index].map_or(Pose::default(), |father| poses[father]);
            poses[index] = self.lines[index].pose_under(father, seconds, stretch);
        }
        poses
    }

    /// The line and all that it hangs on, the eldest first.
    pub fn lineage(&self, index: usize) -> Lineage<'_> {
        let indices = std::iter::successors(Some(index), |&line| self.ancestry.fathers[line]);
        let mut lines: Vec<_> = indices.map(|line| &*self.lines[line]).collect();
        lines.reverse();
        Lineage(lines)
    }
}

/// Follows one line through time without working out the others.
pub struct Lineage<'a>(Vec<&'a PlayedLine>);

impl Lineage<'_> {
    pub fn pose(&self, seconds: f64, stretch: f64) -> Pose {
        self.0.iter().fold(Pose::default(), |father, played| played.pose_under(father, seconds, stretch))
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}

pub struct PlayedLine {
    pub line: Arc<Line>,
    /// With the line's `bpmfactor` applied.
    pub tempo: TempoMap,
    pub notes: Arc<NoteTrack>,
    /// Only the lists that have events.
    tracks: Vec<(Lane, Arc<Track>)>,
    controls: [ControlCurve; 5],
    end: f64,
}

impl PlayedLine {
    fn new(line: &Arc<Line>, tempo: &TempoMap, rule: SpeedRule, before: Option<&Self>) -> Self {
        let tempo = tempo.slowed_by(line.settings.bpm_factor);
        let before = before.filter(|before| before.tempo == tempo);
        let lists = line.lists().filter(|(_, list)| !list.events.is_empty());
        let tracks: Vec<(Lane, Arc<Track>)> = lists
            .map(|(lane, list)| {
                let kept = before.and_then(|before| before.track(lane)).filter(|track| track.list.is_shared_with(list));
                (lane, kept.cloned().unwrap_or_else(|| Arc::new(Track::new(list, &tempo, rule))))
            })
            .collect();
        let speeds = |tracks| tracks_of(tracks, Property::Speed);
        let kept_notes = before.filter(|before| {
            before.notes.list.is_shared_with(&line.notes)
                && speeds(&before.tracks).map(Arc::as_ptr).eq(speeds(&tracks).map(Arc::as_ptr))
        });
        let notes = kept_notes.map_or_else(
            || Arc::new(NoteTrack::new(&line.notes, &tempo, |seconds| floor(&tracks, seconds))),
            |before| Arc::clone(&before.notes),
        );
        // Converters end a list with a constant event that runs on for hours.
        let last_change = |track: &Track| {
            track.segments().last().map_or(0.0, |last| {
                if track.event(last).start == track.event(last).end { last.start } else { last.end }
            })
        };
        let end = tracks.iter().map(|(_, track)| last_change(track)).fold(notes.last_end(), f64::max);
        let controls = Control::ALL.map(|control| ControlCurve::new(control, &line.controls[control as usize]));
        Self { line: Arc::clone(line), tempo, notes, tracks, controls, end }
    }

    fn pose_under(&self, father: Pose, seconds: f64, stretch: f64) -> Pose {
        let own = DVec2::new(self.sum(Property::MoveX, seconds) * stretch, self.sum(Property::MoveY, seconds));
        let inherited = if self.line.settings.rotates_with_father { father.degrees } else { 0.0 };
        Pose { position: father.place(own), degrees: self.sum(Property::Rotate, seconds) + inherited }
    }

    /// `None` if the lane has no events.
    pub fn track(&self, lane: Lane) -> Option<&Arc<Track>> {
        self.tracks.iter().find(|(own, _)| *own == lane).map(|(_, track)| track)
    }

    /// Of a layered property, over all layers.
    pub fn sum(&self, property: Property, seconds: f64) -> f64 {
        tracks_of(&self.tracks, property).fold(0.0, |sum, track| sum + track.number(seconds))
    }

    /// Of an extended property, if the line has events for it.
    pub fn extended(&self, property: Property, seconds: f64) -> Option<Value> {
        self.track(Lane::new(0, property)).map(|track| track.value(seconds))
    }

    /// The integral of the line's speed from time 0.
    pub fn floor(&self, seconds: f64) -> f64 {
        floor(&self.tracks, seconds)
    }
}

fn tracks_of(tracks: &[(Lane, Arc<Track>)], property: Property) -> impl Iterator<Item = &Arc<Track>> {
    tracks.iter().filter(move |(lane, _)| lane.property == property).map(|(_, track)| track)
}

fn floor(tracks: &[(Lane, Arc<Track>)], seconds: f64) -> f64 {
    tracks_of(tracks, Property::Speed).fold(0.0, |sum, track| sum + track.floor(seconds))
}
