//! A game's sounds, and how they are heard from the 3D camera.

use std::ops::Range;
use std::time::Instant;

use glam::Vec3;

use super::Entity;
use super::world::World;
use crate::audio::{Effect, EffectPlayer, Output, Voice};

/// A sound is at full volume up to the first distance and silent from the second, in metres.
const HEARING: [f32; 2] = [1.0, 40.0];
/// Past it, those that end soonest play on as they were last heard, and do not outlast a pause.
const MOST_FOLLOWED: usize = 128;
/// How far a song may be from the game's clock, in real seconds. Frames do not arrive evenly, and
/// each correction can be heard.
const MOST_DRIFT_SECONDS: f64 = 0.08;
/// A shorter sound is over before its drift matters.
const SHORTEST_SONG_SECONDS: f64 = 3.0;

/// Where a 3D sound comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// It stays where this entity was last seen.
    pub entity: Option<Entity>,
    pub position: Vec3,
}

impl Origin {
    /// Its gain and pan.
    fn heard(&mut self, world: &World) -> [f32; 2] {
        self.position = self
            .entity
            .and_then(|entity| world.place_of(entity))
            .map_or(self.position, |placed| placed.position);
        let listener = &world.studio.listener;
        let [near, far] = HEARING;
        let away = self.position - listener.position;
        let gain = if away.length() < far {
            near / away.length().max(near)
        } else {
            0.0
        };
        [gain, away.normalize_or_zero().dot(listener.right())]
    }
}

/// A copy of a sound that has not ended by the game's clock.
struct Playing {
    id: i64,
    /// `None` while sounds are held.
    voice: Option<Voice>,
    /// On the game's clock, in seconds.
    span: Range<f64>,
    /// Its gain and pan.
    mix: [f32; 2],
    origin: Option<Origin>,
    /// When its voice began, in real time and on the game's clock.
    voiced_at: (Instant, f64),
}

impl Playing {
    fn is_drifting_song(&self, game_seconds: f64, speed: f64, now: Instant) -> bool {
        let (real_start, game_start) = self.voiced_at;
        let heard_seconds = now.saturating_duration_since(real_start).as_secs_f64();
        let drift = heard_seconds - (game_seconds - game_start) / speed;
        self.span.end - self.span.start >= SHORTEST_SONG_SECONDS && drift.abs() > MOST_DRIFT_SECONDS
    }
}

pub(super) struct Sound {
    player: EffectPlayer,
    /// Each sound's index among the assets. Scripts count the ids from 1.
    pub loaded: Vec<usize>,
    is_held: bool,
    /// Seconds of the game's clock in a real second.
    speed: f64,
    playing: Vec<Playing>,
}

impl Sound {
    pub fn new(output: Output) -> Self {
        Self {
            player: EffectPlayer::new(output),
            loaded: Vec::new(),
            is_held: false,
            speed: 1.0,
            playing: Vec::new(),
        }
    }

    fn effect(&self, world: &World, id: i64) -> Option<Effect> {
        let index = self.loaded.get(id.wrapping_sub(1) as usize)?;
        Some(world.assets.sound(*index)?.at_speed(self.speed))
    }

    pub fn play(&mut self, world: &World, id: i64, mix: [f32; 2], origin: Option<Origin>) {
        let Some(effect) = self.effect(world, id) else {
            return;
        };
        let now = world.clock.elapsed;
        let [gain, pan] = mix;
        self.playing.push(Playing {
            id,
            voice: (!self.is_held).then(|| self.player.play(id, &effect, gain, pan)),
            span: now..now + effect.seconds(),
            mix,
            origin,
            voiced_at: (Instant::now(), now),
        });
        if self.playing.len() > MOST_FOLLOWED {
            let end_of = |index: &usize| self.playing[*index].span.end;
            let soonest = (0..self.playing.len()).min_by(|a, b| end_of(a).total_cmp(&end_of(b)));
            self.playing.remove(soonest.unwrap_or_default());
        }
    }

    pub(crate) fn play_from(&mut self, world: &World, id: i64, mut origin: Origin) {
        self.play(world, id, origin.heard(world), Some(origin));
    }

    pub fn stop(&mut self, id: i64) {
        self.playing.retain(|playing| playing.id != id);
        self.player.stop(Some(id));
    }

    /// Sounds are silent while the game's clock does not keep real time. Each then goes on from
    /// where that clock has got to, so that a song stays with a game that was stepped or replayed.
    pub fn hold(&mut self, world: &World, is_held: bool) {
        if std::mem::replace(&mut self.is_held, is_held) != is_held {
            self.restart_voices(world, Instant::now());
        }
    }

    /// Plays the sounds at the game's speed, and brings them back to its clock if a song has left
    /// it, as after a slow frame. `now` is the real time that the game's clock has reached.
    pub fn keep_pace(&mut self, world: &World, speed: f64, now: Instant) {
        let is_new_speed = std::mem::replace(&mut self.speed, speed) != speed;
        let drifts = |playing: &Playing| playing.is_drifting_song(world.clock.elapsed, speed, now);
        if !self.is_held && (is_new_speed || self.playing.iter().any(drifts)) {
            self.restart_voices(world, now);
        }
    }

    fn restart_voices(&mut self, world: &World, now: Instant) {
        self.player.stop(None);
        for index in 0..self.playing.len() {
            let Playing { id, mix, .. } = self.playing[index];
            let seconds_in = world.clock.elapsed - self.playing[index].span.start;
            let effect = self.effect(world, id).filter(|_| !self.is_held);
            let resume = |effect: Effect| {
                let rest = effect.beginning_at(seconds_in);
                self.player.play(id, &rest, mix[0], mix[1])
            };
            self.playing[index].voice = effect.map(resume);
            self.playing[index].voiced_at = (now, world.clock.elapsed);
        }
    }

    pub fn follow(&mut self, world: &World) {
        self.playing.retain_mut(|playing| {
            if let Some(origin) = &mut playing.origin {
                playing.mix = origin.heard(world);
                if let Some(voice) = playing.voice {
                    self.player.steer(voice, playing.mix[0], playing.mix[1]);
                }
            }
            world.clock.elapsed < playing.span.end
        });
    }
}
