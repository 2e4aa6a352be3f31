//! A game's sounds, and how they are heard from the 3D camera.

use std::ops::RangeInclusive;
use std::time::Instant;

use glam::Vec3;

use super::Entity;
use super::world::{Clock, World};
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
/// A song that a script leads more slowly or faster than this, or backwards, is silent.
const AUDIBLE_RATES: RangeInclusive<f64> = 0.01..=16.0;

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

/// How fast the clock of a script runs, where a song follows it.
#[derive(Clone, Copy, Default)]
struct Lead {
    /// `None` while it runs at the time scale.
    own_rate: Option<f64>,
    /// The rate that its last step alone would give.
    last_rate: Option<f64>,
}

impl Lead {
    fn rate(self, clock: &Clock) -> f64 {
        self.own_rate.unwrap_or(clock.time_scale.into())
    }

    /// A rate of the script's own counts once two steps agree on it, so that uneven steps do not
    /// make the pitch waver.
    fn note_step(&mut self, seconds: f64, clock: &Clock) {
        let agree = |a: f64, b: f64| (a - b).abs() <= 1e-4 * b.abs();
        let delta = f64::from(clock.delta);
        if agree(seconds, delta) {
            *self = Self::default();
            return;
        }
        let rate = if delta > 0.0 {
            seconds / delta * f64::from(clock.time_scale)
        } else {
            seconds / f64::from(clock.real_delta)
        };
        let last_rate = self.last_rate.replace(rate);
        if rate.is_finite() && last_rate.is_some_and(|last| agree(last, rate)) {
            self.own_rate = Some(rate);
        }
    }
}

/// A voice, and how far into its sound it has got in real time.
#[derive(Clone, Copy)]
struct Sounding {
    voice: Voice,
    since: Instant,
    seconds_in_then: f64,
    /// Seconds of the sound in a real second.
    speed: f64,
}

impl Sounding {
    fn seconds_in(self, now: Instant) -> f64 {
        let passed = now.saturating_duration_since(self.since);
        self.seconds_in_then + passed.as_secs_f64() * self.speed
    }
}

/// A copy of a sound that has not ended by the game's clock, or that a script may yet lead back.
struct Playing {
    id: i64,
    /// `None` while it is silent, as when sounds are held.
    sounding: Option<Sounding>,
    length_seconds: f64,
    /// A time on the game's clock, and how far into the sound that is.
    mark: (f64, f64),
    /// Seconds of the sound in a second of the game's clock.
    rate: f64,
    lead: Option<Lead>,
    /// Its gain and pan.
    mix: [f32; 2],
    origin: Option<Origin>,
}

impl Playing {
    fn seconds_in(&self, clock: &Clock) -> f64 {
        let (marked_at, seconds_in) = self.mark;
        seconds_in + (clock.elapsed - marked_at) * self.rate
    }

    fn seconds_left(&self, clock: &Clock) -> f64 {
        self.length_seconds - self.seconds_in(clock)
    }

    fn is_audible(&self, clock: &Clock) -> bool {
        AUDIBLE_RATES.contains(&self.rate)
            && (0.0..self.length_seconds).contains(&self.seconds_in(clock))
    }

    fn has_drifted(&self, clock: &Clock, speed: f64, now: Instant) -> bool {
        // A slowed clock still moves in whole fixed steps, so it is allowed no less.
        let allowed = MOST_DRIFT_SECONDS * speed * self.rate.max(1.0);
        let drift = |sounding: Sounding| sounding.seconds_in(now) - self.seconds_in(clock);
        (self.sounding).is_some_and(|sounding| drift(sounding).abs() > allowed)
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
        world.assets.sound(*index)
    }

    pub fn play(&mut self, world: &World, id: i64, mix: [f32; 2], origin: Option<Origin>) {
        let Some(effect) = self.effect(world, id) else {
            return;
        };
        self.playing.push(Playing {
            id,
            sounding: None,
            length_seconds: effect.seconds(),
            mark: (world.clock.elapsed, 0.0),
            rate: 1.0,
            lead: None,
            mix,
            origin,
        });
        self.start_voice(self.playing.len() - 1, world, Instant::now());
        if self.playing.len() > MOST_FOLLOWED {
            let left = |index: &usize| self.playing[*index].seconds_left(&world.clock);
            let soonest = (0..self.playing.len()).min_by(|a, b| left(a).total_cmp(&left(b)));
            self.playing.remove(soonest.unwrap_or_default());
        }
    }

    /// Ties the sound `id` to a script's clock, which is `seconds_in` into it, perhaps after a step
    /// of so many seconds. No other copy of the sound may be playing.
    pub(super) fn lead(&mut self, clock: &Clock, id: i64, seconds_in: f64, step: Option<f64>) {
        if let Some(song) = self.playing.iter_mut().find(|playing| playing.id == id) {
            let lead = song.lead.get_or_insert_default();
            if let Some(seconds) = step {
                lead.note_step(seconds, clock);
            }
            song.rate = lead.rate(clock);
            song.mark = (clock.elapsed, seconds_in);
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
        if self.is_held {
            return;
        }
        let drifts = |playing: &Playing| {
            playing.lead.is_none()
                && playing.length_seconds >= SHORTEST_SONG_SECONDS
                && playing.has_drifted(&world.clock, speed, now)
        };
        if is_new_speed || self.playing.iter().any(drifts) {
            self.restart_voices(world, now);
        }
        for index in 0..self.playing.len() {
            if self.playing[index].lead.is_some() {
                self.pace_led_song(index, world, now);
            }
        }
    }

    /// A change of rate alone does not restart it, so that a time scale can glide.
    fn pace_led_song(&mut self, index: usize, world: &World, now: Instant) {
        let song = &mut self.playing[index];
        let speed = self.speed * song.rate;
        if song.sounding.is_some() != song.is_audible(&world.clock)
            || song.has_drifted(&world.clock, self.speed, now)
        {
            self.player.stop(Some(song.id));
            self.start_voice(index, world, now);
        } else if let Some(sounding) = &mut song.sounding
            && sounding.speed != speed
        {
            self.player.set_speed(sounding.voice, speed);
            *sounding = Sounding {
                since: now,
                seconds_in_then: sounding.seconds_in(now),
                speed,
                ..*sounding
            };
        }
    }

    fn restart_voices(&mut self, world: &World, now: Instant) {
        self.player.stop(None);
        for index in 0..self.playing.len() {
            self.start_voice(index, world, now);
        }
    }

    /// From where the game's clock has got to, if it is to be heard at all.
    fn start_voice(&mut self, index: usize, world: &World, now: Instant) {
        let effect = self.effect(world, self.playing[index].id);
        let playing = &self.playing[index];
        let is_heard = !self.is_held && playing.is_audible(&world.clock);
        let seconds_in = playing.seconds_in(&world.clock);
        let speed = self.speed * playing.rate;
        let (id, [gain, pan]) = (playing.id, playing.mix);
        let sounding = effect.filter(|_| is_heard).map(|effect| {
            let rest = effect.beginning_at(seconds_in).at_speed(speed);
            Sounding {
                voice: self.player.play(id, &rest, gain, pan),
                since: now,
                seconds_in_then: seconds_in,
                speed,
            }
        });
        self.playing[index].sounding = sounding;
    }

    pub fn follow(&mut self, world: &World) {
        let clock = &world.clock;
        self.playing.retain_mut(|playing| {
            if let Some(origin) = &mut playing.origin {
                playing.mix = origin.heard(world);
                if let Some(Sounding { voice, .. }) = playing.sounding {
                    self.player.steer(voice, playing.mix[0], playing.mix[1]);
                }
            }
            if let Some(lead) = playing.lead {
                playing.mark = (clock.elapsed, playing.seconds_in(clock));
                playing.rate = lead.rate(clock);
            }
            playing.lead.is_some() || playing.seconds_left(clock) > 0.0
        });
    }
}
