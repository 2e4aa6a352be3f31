//! Sprites, their clips and the graphs that choose among those.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Entity, Live, World, settings};
use crate::stage::draw::{Art, Colour};

settings! {
    Sprite {
        texture: String = String::new() => PICTURE_FILE,
        /// Left, top, width and height; all of the texture while it has no size.
        source: [f32; 4] = [0.0; 4] => POSITION,
        origin: Vec2 = Vec2::splat(0.5),
        tint: Colour = [1.0; 4] => COLOUR,
        layer: i32 = 0,
        flip_x: bool = false,
        flip_y: bool = false,
        visible: bool = true,
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Shown {
    pub(super) art: Art,
    /// The animator's choice, in place of `source`.
    pub(super) frame: Option<[f32; 4]>,
}

/// Spelt as Aseprite does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

settings! {
    Clip {
        name: String = String::new(),
        from: u32 = 0,
        to: u32 = 0,
        direction: Direction = Direction::Forward => one_of::<Direction>(),
        /// 0 is for ever.
        repeat: u32 = 0,
    }
}

settings! {
    State {
        name: String = String::new(),
        clip: String = String::new(),
        speed: f32 = 1.0 => FACTOR,
        /// A negative number leaves this to the clip.
        repeat: i32 = -1,
    }
}

settings! {
    Transition {
        /// Empty for any state.
        from: String = String::new(),
        to: String = String::new(),
        /// Such as `speed > 5 and not grounded`. A bare name holds if that parameter is true or
        /// triggered.
        when: String = String::new(),
        after_finish: bool = false,
    }
}

settings! {
    Animator {
        /// An Aseprite JSON file. Without one, the texture is a grid of frames.
        sheet: String = String::new() => JSON_FILE,
        frame_size: Vec2 = Vec2::splat(16.0) => PIXELS,
        fps: f32 = 10.0 => PER_SECOND,
        speed: f32 = 1.0 => FACTOR,
        /// The clip or state to begin with.
        start: String = String::new(),
        clips: Vec<Clip> = Vec::new() => list(&Clip::KIND, r#"{"name": "new"}"#),
        states: Vec<State> = Vec::new() => list(&State::KIND, r#"{"name": "new"}"#),
        transitions: Vec<Transition> = Vec::new() => list(&Transition::KIND, "{}"),
    }
}

/// What Aseprite exports beside a texture.
pub struct Sheet {
    /// Each frame's rectangle, and how many seconds it is shown for.
    pub frames: Vec<([f32; 4], f32)>,
    pub clips: Vec<Clip>,
}

impl Sheet {
    pub fn parse(json: &str) -> Option<Self> {
        let file: Value = serde_json::from_str(json).ok()?;
        let listed: Vec<&Value> = match &file["frames"] {
            Value::Object(by_name) => by_name.values().collect(),
            other => other.as_array()?.iter().collect(),
        };
        let number = |value: &Value| {
            value
                .as_f64()
                .or_else(|| value.as_str()?.parse().ok())
                .unwrap_or_default()
        };
        let frame = |entry: &Value| {
            (
                ["x", "y", "w", "h"].map(|key| number(&entry["frame"][key]) as f32),
                number(&entry["duration"]) as f32 / 1000.0,
            )
        };
        let frames: Vec<_> = listed.into_iter().map(frame).collect();
        let last = frames.len().checked_sub(1)? as u32;
        let clip = |tag: &Value| Clip {
            name: tag["name"].as_str().unwrap_or_default().to_owned(),
            from: number(&tag["from"]) as u32,
            to: number(&tag["to"]) as u32,
            direction: Direction::deserialize(&tag["direction"]).unwrap_or(Direction::Forward),
            repeat: number(&tag["repeat"]) as u32,
        };
        let mut clips: Vec<Clip> = file["meta"]["frameTags"]
            .as_array()
            .into_iter()
            .flatten()
            .map(clip)
            .collect();
        clips.extend(clips.is_empty().then(|| Clip {
            name: "default".to_owned(),
            to: last,
            ..Clip::default()
        }));
        Some(Self { frames, clips })
    }
}

impl Clip {
    /// The steps of one round. A ping-pong does not double its ends.
    fn length(&self) -> u64 {
        let span = u64::from(self.to.saturating_sub(self.from));
        if matches!(self.direction, Direction::Forward | Direction::Reverse) {
            span + 1
        } else {
            (2 * span).max(1)
        }
    }

    pub(crate) fn frame_at(&self, step: u64) -> u32 {
        let span = u64::from(self.to.saturating_sub(self.from));
        let step = step % self.length();
        let out = if step <= span { step } else { 2 * span - step };
        let is_forward = matches!(self.direction, Direction::Forward | Direction::Pingpong);
        self.from + if is_forward { out } else { span - out } as u32
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Playing {
    pub current: String,
    pub is_paused: bool,
    pub parameters: BTreeMap<String, f32>,
    pub triggers: BTreeSet<String>,
    step: u64,
    /// Within the step.
    seconds: f32,
    is_finished: bool,
}

impl Playing {
    pub(super) fn begin(&mut self, name: &str) {
        self.current = name.to_owned();
        self.step = 0;
        self.seconds = 0.0;
        self.is_finished = false;
    }

    fn holds(&self, condition: &str) -> bool {
        let value = |name: &str| {
            let stored = self
                .parameters
                .get(name.trim())
                .copied()
                .unwrap_or_default();
            if self.triggers.contains(name.trim()) {
                1.0
            } else {
                stored
            }
        };
        type Test = fn(&f32, &f32) -> bool;
        let tests: [(&str, Test); 6] = [
            (">=", f32::ge),
            ("<=", f32::le),
            ("==", f32::eq),
            ("!=", f32::ne),
            (">", f32::gt),
            ("<", f32::lt),
        ];
        let compared = tests.into_iter().find_map(|(sign, test)| {
            let (name, number) = condition.split_once(sign)?;
            Some(
                number
                    .trim()
                    .parse()
                    .is_ok_and(|number| test(&value(name), &number)),
            )
        });
        compared.unwrap_or_else(|| match condition.trim().strip_prefix("not ") {
            Some(name) => value(name) == 0.0,
            None => condition.trim().is_empty() || value(condition) != 0.0,
        })
    }
}

impl Animator {
    /// The clip that a state or clip of this name plays, its speed and its rounds.
    fn look_up<'a>(&'a self, sheet: Option<&'a Sheet>, name: &str) -> Option<(&'a Clip, f32, u64)> {
        let state = self.states.iter().find(|state| state.name == name);
        let name = state
            .map(|state| &*state.clip)
            .filter(|clip| !clip.is_empty())
            .unwrap_or(name);
        let clip = self
            .clips
            .iter()
            .chain(sheet.iter().flat_map(|sheet| &sheet.clips))
            .find(|clip| clip.name == name)?;
        let rounds = state
            .and_then(|state| u64::try_from(state.repeat).ok())
            .unwrap_or(clip.repeat.into());
        Some((clip, state.map_or(1.0, |state| state.speed), rounds))
    }

    pub(crate) fn has_parameter(&self, name: &str) -> bool {
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        self.transitions.iter().any(|rule| {
            rule.when
                .split(|rule| !is_word(rule))
                .any(|word| word == name)
        })
    }

    /// What it begins with: `start`, or else its first state. With neither, it rests on frame 0.
    fn first_name(&self) -> &str {
        match self.states.first() {
            Some(state) if self.start.is_empty() => &state.name,
            _ => &self.start,
        }
    }

    /// The part of the texture that is to be shown now.
    fn source(&self, sheet: Option<&Sheet>, state: &Playing, texture_width: f32) -> [f32; 4] {
        let playing = self.look_up(sheet, &state.current);
        let frame = playing.map_or(0, |(clip, ..)| clip.frame_at(state.step));
        let in_sheet = sheet.and_then(|sheet| sheet.frames.get(frame as usize));
        in_sheet.map_or_else(
            || self.grid_frame(frame, texture_width),
            |(source, _)| *source,
        )
    }

    fn grid_frame(&self, frame: u32, texture_width: f32) -> [f32; 4] {
        let columns = ((texture_width / self.frame_size.x) as u32).max(1);
        let corner = vec2((frame % columns) as f32, (frame / columns) as f32) * self.frame_size;
        [corner.x, corner.y, self.frame_size.x, self.frame_size.y]
    }
}

/// In one frame. More could not be seen, and a frame of no duration must not hold up the game.
const MOST_STEPS: usize = 256;

impl World {
    fn sheet_of(&mut self, entity: Entity) -> Option<Arc<Sheet>> {
        self.assets.sheet(&self.animators.get(&entity)?.spec.sheet)
    }

    /// Returns whether the entity has such a clip or state.
    pub(crate) fn play_clip(&mut self, entity: Entity, name: &str, restarts: bool) -> bool {
        let sheet = self.sheet_of(entity);
        let animator = self.animators.get_mut(&entity);
        let Some(Live { state, .. }) =
            animator.filter(|animator| animator.spec.look_up(sheet.as_deref(), name).is_some())
        else {
            return false;
        };
        state.is_paused = false;
        if restarts || state.is_finished || state.current != name {
            state.begin(name);
        }
        true
    }

    /// For an animator that has just been set up or edited: gives its sprite a frame
    /// before any time passes.
    pub(super) fn settle_animator(&mut self, entity: Entity, has_new_start: bool) {
        let sheet = self.sheet_of(entity);
        let Some(Live { spec, state }) = self.animators.get_mut(&entity) else {
            return;
        };
        if has_new_start || spec.look_up(sheet.as_deref(), &state.current).is_none() {
            state.begin(spec.first_name());
        }
        if let Some(Live { state: shown, .. }) = self.sprites.get_mut(&entity) {
            let width = self.assets.size_of(shown.art).x;
            shown.frame = Some(spec.source(sheet.as_deref(), state, width));
        }
    }

    pub(super) fn animate(&mut self, seconds: f32) {
        for (entity, Live { spec, state }) in &mut self.animators {
            let is_due = |transition: &&Transition| {
                (if transition.from.is_empty() {
                    transition.to != state.current
                } else {
                    transition.from == state.current
                }) && (state.is_finished || !transition.after_finish)
                    && transition
                        .when
                        .split(" and ")
                        .all(|condition| state.holds(condition))
            };
            if let Some(transition) = spec
                .transitions
                .iter()
                .find(is_due)
                .filter(|_| !state.is_paused)
            {
                state.begin(&transition.to);
            }
            state.triggers.clear();

            let sheet = self.assets.sheet(&spec.sheet);
            let in_sheet = |frame: u32| sheet.as_ref()?.frames.get(frame as usize).copied();
            if let Some((clip, speed, rounds)) = spec.look_up(sheet.as_deref(), &state.current) {
                state.seconds += if state.is_paused {
                    0.0
                } else {
                    seconds * spec.speed * speed
                };
                for _ in 0..MOST_STEPS {
                    let duration = in_sheet(clip.frame_at(state.step))
                        .map_or(spec.fps.recip(), |(_, duration)| duration);
                    if state.is_finished || state.seconds < duration {
                        break;
                    }
                    state.seconds -= duration;
                    state.is_finished = state.step + 1 == rounds.saturating_mul(clip.length());
                    state.step += u64::from(!state.is_finished);
                }
            }
            if let Some(Live { state: shown, .. }) = self.sprites.get_mut(entity) {
                let width = self.assets.size_of(shown.art).x;
                shown.frame = Some(spec.source(sheet.as_deref(), state, width));
            }
        }
    }
}
