//! A game's sounds, and how they are heard from the 3D camera.

use glam::Vec3;

use super::Entity;
use super::world::World;
use crate::audio::{EffectPlayer, Output, Voice};

/// A sound is at full volume up to the first distance and silent from the second, in metres.
const HEARING: [f32; 2] = [1.0, 40.0];
/// Older ones play on as they were last heard.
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

pub(super) struct Sound {
    pub player: EffectPlayer,
    /// Each sound's index among the assets. Scripts count the ids from 1.
    pub loaded: Vec<usize>,
    pub is_muted: bool,
    /// The sounds that are followed, each with the real time at which it ends.
    followed: Vec<(Voice, Origin, f64)>,
}

impl Sound {
    pub fn new(output: Output) -> Self {
        Self {
            player: EffectPlayer::new(output),
            loaded: Vec::new(),
            is_muted: false,
            followed: Vec::new(),
        }
    }

    /// Returns the copy that plays, and its seconds.
    pub fn play(&mut self, world: &World, id: i64, [gain, pan]: [f32; 2]) -> Option<(Voice, f64)> {
        let effect = world.assets.sound(
            *self
                .loaded
                .get(id.wrapping_sub(1) as usize)
                .filter(|_| !self.is_muted)?,
        )?;
        Some((self.player.play(id, &effect, gain, pan), effect.seconds()))
    }

    pub(crate) fn play_from(&mut self, world: &World, id: i64, mut origin: Origin) {
        let playing = self.play(world, id, origin.heard(world));
        self.followed
            .extend(playing.map(|(voice, seconds)| (voice, origin, world.clock.elapsed + seconds)));
        self.followed
            .drain(..self.followed.len().saturating_sub(MOST_FOLLOWED));
    }

    pub fn follow(&mut self, world: &World) {
        self.followed.retain_mut(|(voice, origin, ends_at)| {
            let [gain, pan] = origin.heard(world);
            self.player.steer(*voice, gain, pan);
            world.clock.elapsed < *ends_at
        });
    }
}
