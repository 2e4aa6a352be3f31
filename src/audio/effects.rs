//! Short sounds that a game plays whenever it likes.

use std::collections::{HashMap, VecDeque};
use std::io::Cursor;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, Decibels, Panning, PlaybackRate, Tween};

use super::output::{Capture, Output, open};
use super::speakers::Speakers;
use crate::document::job::guarded;

/// Of one sound at a time; another takes the place of the oldest.
const MOST_COPIES: usize = 8;

#[derive(Clone)]
pub struct Effect(StaticSoundData);

impl Effect {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, String> {
        let decoded = guarded(|| StaticSoundData::from_cursor(Cursor::new(bytes)))
            .map_err(|crash| crash.message)?;
        decoded.map(Self).map_err(|error| error.to_string())
    }

    pub fn seconds(&self) -> f64 {
        self.0.duration().as_secs_f64()
    }

    pub fn beginning_at(&self, seconds: f64) -> Self {
        Self(self.0.start_position(seconds))
    }

    /// Its pitch changes with its speed.
    pub(crate) fn at_speed(&self, speed: f64) -> Self {
        Self(self.0.playback_rate(PlaybackRate(speed)))
    }
}

/// One copy of a sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Voice {
    id: i64,
    serial: u64,
}

fn mix(gain: f32, pan: f32) -> (Decibels, Panning) {
    let volume = if gain > 0.0 && pan.is_finite() {
        20.0 * gain.min(1.0).log10()
    } else {
        f32::MIN
    };
    (
        Decibels(volume.max(Decibels::SILENCE.0)),
        Panning(if pan.is_nan() {
            0.0
        } else {
            pan.clamp(-1.0, 1.0)
        }),
    )
}

enum Cue {
    Play(Voice, Box<StaticSoundData>),
    Steer(Voice, (Decibels, Panning)),
    Pace(Voice, PlaybackRate),
    /// Stops every sound if there is no id.
    Stop(Option<i64>),
}

struct Voices<B: Backend> {
    manager: AudioManager<B>,
    playing: HashMap<i64, VecDeque<(Voice, StaticSoundHandle)>>,
}

impl<B: Backend> Voices<B> {
    fn new(manager: AudioManager<B>) -> Self {
        Self {
            manager,
            playing: HashMap::new(),
        }
    }

    fn copy(&mut self, voice: Voice) -> Option<&mut StaticSoundHandle> {
        let mut copies = self.playing.get_mut(&voice.id)?.iter_mut();
        let (_, copy) = copies.find(|(playing, _)| *playing == voice)?;
        Some(copy)
    }

    fn obey(&mut self, cue: Cue) {
        let silence = |(_, mut copy): (Voice, StaticSoundHandle)| copy.stop(Tween::default());
        match cue {
            Cue::Play(voice, sound) => {
                self.playing.retain(|_, copies| {
                    copies
                        .iter()
                        .any(|(_, copy)| copy.state() != PlaybackState::Stopped)
                });
                let copies = self.playing.entry(voice.id).or_default();
                copies.extend(self.manager.play(*sound).ok().map(|copy| (voice, copy)));
                copies
                    .drain(..copies.len().saturating_sub(MOST_COPIES))
                    .for_each(silence);
            }
            Cue::Steer(voice, (volume, panning)) => {
                if let Some(copy) = self.copy(voice) {
                    copy.set_volume(volume, Tween::default());
                    copy.set_panning(panning, Tween::default());
                }
            }
            Cue::Pace(voice, rate) => {
                if let Some(copy) = self.copy(voice) {
                    copy.set_playback_rate(rate, Tween::default());
                }
            }
            Cue::Stop(id) => {
                let stopped = self
                    .playing
                    .extract_if(|playing, _| id.is_none_or(|id| id == *playing));
                stopped.flat_map(|(_, copies)| copies).for_each(silence);
            }
        }
    }
}

/// Opens its output when the first sound is played. With no device, it plays in silence.
pub struct EffectPlayer {
    output: Output,
    device: Option<Voices<Speakers>>,
    captured: Option<Voices<Capture>>,
    played: u64,
}

impl EffectPlayer {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            device: None,
            captured: None,
            played: 0,
        }
    }

    /// `gain` is from 0 to 1, and `pan` from -1 at the left to 1.
    pub fn play(&mut self, id: i64, effect: &Effect, gain: f32, pan: f32) -> Voice {
        self.played += 1;
        let voice = Voice {
            id,
            serial: self.played,
        };
        let (volume, panning) = mix(gain, pan);
        self.wake();
        self.send(Cue::Play(
            voice,
            effect.0.volume(volume).panning(panning).into(),
        ));
        voice
    }

    pub fn steer(&mut self, voice: Voice, gain: f32, pan: f32) {
        self.send(Cue::Steer(voice, mix(gain, pan)));
    }

    /// Its pitch changes with its speed.
    pub(crate) fn set_speed(&mut self, voice: Voice, speed: f64) {
        self.send(Cue::Pace(voice, PlaybackRate(speed)));
    }

    /// Stops every sound if `id` is `None`.
    pub fn stop(&mut self, id: Option<i64>) {
        self.send(Cue::Stop(id));
    }

    fn wake(&mut self) {
        match std::mem::replace(&mut self.output, Output::None) {
            Output::None => {}
            Output::Capture(capture) => {
                self.captured = open::<Capture>(capture).ok().map(Voices::new);
            }
            Output::Device(id) => {
                self.device = open(Speakers::new(id, Default::default()))
                    .ok()
                    .map(Voices::new);
            }
        }
    }

    fn send(&mut self, cue: Cue) {
        match (&mut self.captured, &mut self.device) {
            (Some(voices), _) => voices.obey(cue),
            (None, Some(voices)) => voices.obey(cue),
            (None, None) => {}
        }
    }
}
