//! The effects and videos of `extra.json`, in seconds.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Curve, Playback, PlayedLine, Pose, SpeedRule, TempoMap};
use crate::chart::model::{
    Chart, Effect, EffectKind, Extra, Line, Link, Property, Rgb, Uniform, VideoScale,
};
use crate::document::{ObjectId, Source};

/// At one moment. Each costs a pass over the whole screen, and real charts have a handful.
const MOST_SHADINGS: usize = 32;
const MOST_VIDEOS: usize = 4;

pub struct PlayedEffect {
    pub effect: Arc<Effect>,
    /// Its variables, played as the lanes of a line that has the effect's id. So whatever works on
    /// a line's events works on these.
    pub curves: PlayedLine,
    /// In chart seconds. A video's end is infinity, since only its file knows its length.
    pub start: f64,
    pub end: f64,
}

impl PlayedEffect {
    fn new(effect: &Arc<Effect>, tempo: &TempoMap) -> Self {
        let line = Arc::new(Line::standing_for(effect));
        Self {
            effect: effect.clone(),
            curves: PlayedLine::new(&line, tempo, SpeedRule::Linear, None),
            start: tempo.seconds(effect.start),
            end: effect.end().map_or(f64::INFINITY, |end| tempo.seconds(end)),
        }
    }

    /// In the file's units. `None` while it is left to its default.
    pub fn channels(&self, uniform: Uniform, seconds: f64) -> Option<[f64; 4]> {
        let variable = self.effect.variable(uniform)?;
        let Some(track) = self.curves.track(variable.lane()) else {
            return variable.constant.as_ref().map(|value| value.channels());
        };
        let first = &track.segments()[0];
        if seconds >= first.start {
            return Some(track.value(seconds).channels());
        }
        if self.effect.is_video() {
            return None;
        }
        // Before the first event, Phira runs its curve backwards.
        let event = track.event(first);
        let share =
            Curve::of(event).before_start((seconds - first.start) / (first.end - first.start));
        let share = if share.is_finite() { share } else { 0.0 };
        Some(event.channels_at(share))
    }
}

/// All of a chart's effects, which an edit to one leaves as they are but for that one.
#[derive(Clone, Default)]
pub(super) struct PlayedExtra {
    extra: Arc<Extra>,
    tempo: Option<TempoMap>,
    effects: Arc<[Arc<PlayedEffect>]>,
}

impl PlayedExtra {
    pub(super) fn follow(&mut self, chart: &Chart) {
        let tempo = (!chart.extra.effects.is_empty()).then(|| TempoMap::new(chart.extra_tempos()));
        if tempo == self.tempo && Arc::ptr_eq(&self.extra, &chart.extra) {
            return;
        }
        let kept = self.effects.iter().filter(|_| tempo == self.tempo);
        let kept: HashMap<_, _> = kept
            .map(|played| (Arc::as_ptr(&played.effect), played))
            .collect();
        let play = |effect: &Arc<Effect>| match kept.get(&Arc::as_ptr(effect)) {
            Some(played) => Some(Arc::clone(played)),
            None => Some(Arc::new(PlayedEffect::new(effect, tempo.as_ref()?))),
        };
        *self = Self {
            effects: chart.extra.effects.iter().filter_map(play).collect(),
            extra: chart.extra.clone(),
            tempo,
        };
    }
}

/// One pass of a shader over the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Shading {
    /// A built-in effect's name, or a custom shader's file.
    pub name: String,
    /// The text of a custom shader.
    pub custom: Option<Source>,
    pub is_global: bool,
    /// The variables that are set, in the file's units.
    pub values: Vec<(Uniform, [f64; 4])>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct VideoSprite {
    pub id: ObjectId,
    pub file: String,
    /// How far into the video it is.
    pub seconds: f64,
    pub scale: VideoScale,
    pub pose: Pose,
    pub opacity: f64,
    /// What its `dim` leaves of its brightness.
    pub light: f64,
    pub colour: Option<Rgb>,
}

impl Playback {
    /// In the order of [`Extra::effects`].
    pub fn effects(&self) -> &[Arc<PlayedEffect>] {
        &self.extra.effects
    }

    pub fn effect(&self, id: ObjectId) -> Option<&PlayedEffect> {
        let mut effects = self.effects().iter();
        effects
            .find(|played| played.effect.id() == id)
            .map(|played| &**played)
    }

    fn effects_at(&self, seconds: f64) -> impl Iterator<Item = &Arc<PlayedEffect>> {
        let effects = self.effects().iter();
        effects.filter(move |played| (played.start..played.end).contains(&seconds))
    }

    /// The shaders that apply at this time, in the file's order. One whose file is missing is left
    /// out.
    pub(crate) fn shadings(&self, chart: &Chart, seconds: f64) -> Vec<Shading> {
        let seconds = seconds.max(0.0);
        let shading = |played: &Arc<PlayedEffect>| {
            let effect = &played.effect;
            let EffectKind::Shader { is_global, .. } = effect.kind else {
                return None;
            };
            let (name, custom) = match effect.shader_file() {
                Some(file) => (file.clone(), Some(chart.shader(&file)?.clone())),
                None => (effect.name().to_owned(), None),
            };
            let uniforms = effect.variables.iter().map(|variable| variable.uniform);
            let values =
                uniforms.filter_map(|uniform| Some((uniform, played.channels(uniform, seconds)?)));
            Some(Shading {
                name,
                custom,
                is_global,
                values: values.collect(),
            })
        };
        self.effects_at(seconds)
            .filter_map(shading)
            .take(MOST_SHADINGS)
            .collect()
    }

    /// The videos that show at this time, the lowest first. `length_of` gives the seconds of a
    /// file that can be played, and `stretch` is as for [`Self::poses`].
    pub fn videos(
        &self,
        seconds: f64,
        stretch: f64,
        mut length_of: impl FnMut(&str) -> Option<f64>,
    ) -> Vec<VideoSprite> {
        let seconds = seconds.max(0.0);
        let sprite = |played: &Arc<PlayedEffect>| {
            let EffectKind::Video {
                scale, attachment, ..
            } = played.effect.kind
            else {
                return None;
            };
            let file = played.effect.file()?;
            if seconds - played.start >= length_of(&file)? {
                return None;
            }
            let [alpha, dim] = Effect::video_variables().map(|(uniform, default)| {
                let channels = played.channels(uniform, seconds);
                channels
                    .map_or(default, |[number, ..]| number)
                    .clamp(0.0, 1.0)
            });
            let line = attachment.and_then(|link| match link {
                Link::To(id) => self.lines.iter().find(|played| played.line.id() == id),
                Link::Index(index) => self.lines.get(index as usize),
            });
            let origin = Pose::default();
            Some(VideoSprite {
                id: played.effect.id(),
                file,
                seconds: seconds - played.start,
                scale,
                pose: line.map_or(origin, |line| line.pose_under(origin, seconds, stretch)),
                opacity: alpha,
                light: 1.0 - dim,
                colour: line
                    .and_then(|line| line.extended(Property::Colour, seconds))
                    .map(|colour| colour.colour()),
            })
        };
        self.effects_at(seconds)
            .filter_map(sprite)
            .take(MOST_VIDEOS)
            .collect()
    }
}
