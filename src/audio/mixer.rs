//! The one sound that the audio thread plays. It reads the song's frames itself, so it knows the
//! song time of every sample that it writes; kira's own scheduling is only as fine as a block.

use std::convert::Infallible;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use super::stretch::Stretcher;
use super::strikes::Voices;
use super::{Bus, Score, Song, Strike};
use crate::document::locking::lock;

/// How long a change of volume, or the step left by a jump, is spread over so that it does not
/// click.
const RAMP_SECONDS: f64 = 0.004;
/// How much of the song one step of a scrub plays.
const SNIPPET_SECONDS: f64 = 0.07;
/// Allows for rounding, so that a strike on a loop's start is inside it and one on its end is not.
const HAIR_SECONDS: f64 = 1e-9;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Motion {
    #[default]
    Still,
    Playing,
    /// A moment of the song sounds at each cue.
    Scrubbing,
}

/// What the transport wants to hear.
#[derive(Clone)]
pub(super) struct Request {
    pub song: Option<Arc<Song>>,
    pub score: Option<Arc<dyn Score>>,
    /// Changes whenever the mixer must jump to `start_seconds`.
    pub cue: u64,
    pub start_seconds: f64,
    pub motion: Motion,
    pub rate: f64,
    /// Playback that reaches the second goes on from the first.
    pub looped: Option<[f64; 2]>,
    /// The volume of each bus.
    pub volumes: [f32; 3],
}

impl Default for Request {
    fn default() -> Self {
        let (song, score, motion, looped) = Default::default();
        Self {
            song,
            score,
            cue: 0,
            start_seconds: 0.0,
            motion,
            rate: 1.0,
            looped,
            volumes: [1.0; 3],
        }
    }
}

/// Where the mixer was when the device last asked for sound.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    /// How many times the device has asked.
    pub batch: u64,
    pub cue: u64,
    pub seconds: f64,
}

#[derive(Default)]
pub(super) struct Exchange {
    /// The mixer trades its old request for a new one, so that a song or a score is never freed on
    /// its thread.
    pub request: Request,
    pub is_request_new: bool,
    /// Sounds to begin with the next batch, whatever the song time.
    pub struck: Vec<Arc<Song>>,
    pub report: Report,
}

/// Shared by the two threads. The audio thread never waits for it.
#[derive(Clone, Default)]
pub(super) struct Link(Arc<Mutex<Exchange>>);

impl Link {
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        lock(&self.0)
    }
}

/// Each snippet plays to its end before the latest place asked for begins, or a slow drag would
/// only buzz.
#[derive(Default)]
struct Scrub {
    waiting: Option<f64>,
    /// Where it began in the song, and how long ago.
    sounding: Option<(f64, f64)>,
}

impl Scrub {
    fn next(&mut self, song: &Song, dt: f64) -> Frame {
        let sounding = self
            .sounding
            .take()
            .filter(|(_, age)| *age < SNIPPET_SECONDS);
        let Some((start, age)) = sounding.or_else(|| Some((self.waiting.take()?, 0.0))) else {
            return Frame::ZERO;
        };
        self.sounding = Some((start, age + dt));
        song.frame_at(start + age) * (age.min(SNIPPET_SECONDS - age) / RAMP_SECONDS).min(1.0) as f32
    }
}

pub(super) struct Mixer {
    link: Link,
    request: Request,
    /// The song time of the next frame.
    seconds: f64,
    /// The score has been played up to here. `None` after a cue, so that nothing which was passed
    /// over sounds.
    struck_until: Option<f64>,
    stretcher: Stretcher,
    scrub: Scrub,
    voices: Voices,
    song_gain: f32,
    last_music: Frame,
    has_jumped: bool,
    /// The step in the music at the latest jump.
    jump_step: Frame,
    /// How much of that step is still made up for. It fades from 1 to 0.
    jump_gain: f32,
}

impl Mixer {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            request: Request::default(),
            seconds: 0.0,
            struck_until: None,
            stretcher: Stretcher::default(),
            scrub: Scrub::default(),
            voices: Voices::new(),
            song_gain: 0.0,
            last_music: Frame::ZERO,
            has_jumped: false,
            jump_step: Frame::ZERO,
            jump_gain: 0.0,
        }
    }

    fn jump(&mut self, seconds: f64, struck_until: Option<f64>) {
        self.seconds = seconds;
        self.struck_until = struck_until;
        self.stretcher = Stretcher::default();
        self.has_jumped = true;
    }

    fn take_cue(&mut self) {
        self.jump(self.request.start_seconds, None);
        self.song_gain = self.request.volumes[Bus::Song as usize];
        self.voices.stop_long_ones();
        match self.request.motion {
            Motion::Scrubbing => self.scrub.waiting = Some(self.seconds),
            Motion::Still | Motion::Playing => self.scrub = Scrub::default(),
        }
    }

    /// Fills `out`, or as much of it as lies before the end of the loop, and says how much that
    /// was.
    fn play(&mut self, out: &mut [Frame], dt: f64) -> usize {
        let step = dt * self.request.rate;
        // A frame stands for the half step to each side of its time.
        let from = self.struck_until.unwrap_or(self.seconds - step / 2.0);
        let frames_until = |end: f64| ((end - self.seconds) / step).round().max(1.0) as usize;
        let ending = self
            .request
            .looped
            .filter(|&[_, end]| from < end && frames_until(end) <= out.len());
        let count = ending.map_or(out.len(), |[_, end]| frames_until(end));
        let until = ending.map_or(self.seconds + (count as f64 - 0.5) * step, |[_, end]| {
            end - HAIR_SECONDS
        });
        if let Some(score) = &self.request.score {
            score.strikes(from..until, &mut |strike| {
                self.voices.start(
                    &strike,
                    ((strike.seconds - self.seconds) / step).round() as usize,
                );
            });
        }
        self.mix(&mut out[..count], dt);
        self.seconds += count as f64 * step;
        self.struck_until = Some(until);
        if let Some([start, end]) = ending {
            // The part of a frame that is left over is kept, so that many rounds take exactly their
            // time.
            self.jump(self.seconds - (end - start), Some(start - HAIR_SECONDS));
        }
        count
    }

    fn mix(&mut self, out: &mut [Frame], dt: f64) {
        let request = &self.request;
        let ramp_step = (dt / RAMP_SECONDS) as f32;
        for (index, frame) in out.iter_mut().enumerate() {
            let seconds = self.seconds + index as f64 * dt * request.rate;
            self.song_gain +=
                (request.volumes[Bus::Song as usize] - self.song_gain).clamp(-ramp_step, ramp_step);
            let music = match (request.song.as_deref(), request.motion) {
                (None, _) | (_, Motion::Still) => Frame::ZERO,
                (Some(song), Motion::Scrubbing) => self.scrub.next(song, dt),
                (Some(song), Motion::Playing) if request.rate == 1.0 => song.frame_at(seconds),
                (Some(song), Motion::Playing) => {
                    self.stretcher.next(song, seconds, request.rate, dt)
                }
            } * self.song_gain;
            if mem::take(&mut self.has_jumped) {
                self.jump_step = self.last_music - music;
                self.jump_gain = 1.0;
            }
            self.jump_gain = (self.jump_gain - ramp_step).max(0.0);
            self.last_music = music + self.jump_step * self.jump_gain;
            *frame = self.last_music;
        }
        self.voices.mix(out, dt, request.volumes);
    }
}

impl Sound for Mixer {
    fn on_start_processing(&mut self) {
        let link = self.link.clone();
        let Ok(mut exchange) = link.0.try_lock() else {
            return;
        };
        if mem::take(&mut exchange.is_request_new) {
            mem::swap(&mut self.request, &mut exchange.request);
            if self.request.cue != exchange.request.cue {
                self.take_cue();
            }
        }
        for sound in exchange.struck.drain(..) {
            let strike = Strike {
                seconds: self.seconds,
                sound: &sound,
                bus: Bus::Hits,
            };
            self.voices.start(&strike, 0);
        }
        exchange.report = Report {
            batch: exchange.report.batch + 1,
            cue: self.request.cue,
            seconds: self.seconds,
        };
    }

    fn process(&mut self, mut out: &mut [Frame], dt: f64, _: &Info) {
        if self.request.motion != Motion::Playing {
            return self.mix(out, dt);
        }
        while !out.is_empty() {
            let count = self.play(out, dt);
            out = &mut out[count..];
        }
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Mixer {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
