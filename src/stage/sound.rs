//! A game's sounds, and how they are heard from the 3D camera.

use std::ops::Range;

use glam::Vec3;

use super::Entity;
use super::world::World;
use crate::audio::{Effect, EffectPlayer, Output, Voice};

/// A sound is at full volume up to the first distance and silent from the second, in metres.
const HEARING: [f32; 2] = [1.0, 40.0];
/// Past it, those that end soonest play on as they were last heard, and do not outlast a pause.
const MOST_FOLLOWED: usize = 128;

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
}

pub(super) struct Sound {
    player: EffectPlayer,
    /// Each sound's index among the assets. Scripts count the ids from 1.
    pub loaded: Vec<usize>,
    is_held: bool,
    playing: Vec<Playing>,
}

impl Sound {
    pub fn new(output: Output) -> Self {
        Self {
            player: EffectPlayer::new(output),
            loaded: Vec::new(),
            is_held: false,
            playing: Vec::new(),
        }
    }

    fn effect(&self, world: &World, id: i64) -> Option<Effect> {
        let index = self.loaded.get(id.wrapping_sub(1) as usize)?;
        world.assets.sound(*index)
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
        if std::mem::replace(&mut self.is_held, is_held) == is_held {
            return;
        }
        self.player.stop(None);
        for index in 0..self.playing.len() {
            let Playing { id, mix, .. } = self.playing[index];
            let seconds_in = world.clock.elapsed - self.playing[index].span.start;
            let effect = self.effect(world, id).filter(|_| !is_held);
            let resume = |effect: Effect| {
                let rest = effect.beginning_at(seconds_in);
                self.player.play(id, &rest, mix[0], mix[1])
            };
            self.playing[index].voice = effect.map(resume);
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
