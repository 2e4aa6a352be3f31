//! The one sound that the audio thread plays. It reads the song's frames itself, so it knows the song time of every
//! sample that it writes; kira's own scheduling is only as fine as a block.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use super::Song;

/// How long a change of volume, or the step left by a pause or seek, is spread over so that it does not click.
const RAMP_SECONDS: f64 = 0.004;

/// What the transport wants to hear.
#[derive(Clone, Default)]
pub(super) struct Request {
    pub song: Option<Arc<Song>>,
    /// Changes whenever the mixer must jump to `start_seconds`.
    pub cue: u64,
    pub start_seconds: f64,
    pub is_playing: bool,
    pub volume: f32,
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
    pub request: Request,
    pub report: Report,
}

/// Shared by the two threads. The audio thread never waits for it.
#[derive(Clone, Default)]
pub(super) struct Link(Arc<Mutex<Exchange>>);

impl Link {
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Mixer {
    link: Link,
    request: Request,
    seconds: f64,
    gain: f32,
    last_frame: Frame,
    /// The frame before the latest jump, and how much of it still sounds.
    tail: (Frame, f32),
}

impl Mixer {
    pub fn new(link: Link) -> Self {
        let (request, last_frame) = (Request::default(), Frame::ZERO);
        Self { link, request, seconds: 0.0, gain: 0.0, last_frame, tail: (Frame::ZERO, 0.0) }
    }
}

/// Silence before and after the song.
fn frame_at(song: &Song, seconds: f64) -> Frame {
    let position = seconds * f64::from(song.sample_rate());
    let whole = position.floor();
    let frame = |offset: i64| {
        let index = usize::try_from((whole as i64).saturating_add(offset)).ok();
        index.and_then(|index| song.frames().get(index)).map_or(Frame::ZERO, |&[left, right]| Frame::new(left, right))
    };
    kira::interpolate_frame(frame(-1), frame(0), frame(1), frame(2), (position - whole) as f32)
}

impl Sound for Mixer {
    fn on_start_processing(&mut self) {
        let Ok(mut exchange) = self.link.0.try_lock() else { return };
        if exchange.request.cue != self.request.cue {
            self.seconds = exchange.request.start_seconds;
            self.gain = exchange.request.volume;
            self.tail = (self.last_frame, 1.0);
        }
        self.request = exchange.request.clone();
        exchange.report = Report { batch: exchange.report.batch + 1, cue: self.request.cue, seconds: self.seconds };
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let ramp_step = (dt / RAMP_SECONDS) as f32;
        let song = self.request.song.as_deref().filter(|_| self.request.is_playing);
        for (index, frame) in out.iter_mut().enumerate() {
            self.gain += (self.request.volume - self.gain).clamp(-ramp_step, ramp_step);
            self.tail.1 = (self.tail.1 - ramp_step).max(0.0);
            let music = song.map_or(Frame::ZERO, |song| frame_at(song, self.seconds + index as f64 * dt));
            self.last_frame = music * self.gain + self.tail.0 * self.tail.1;
            *frame = self.last_frame;
        }
        if self.request.is_playing {
            self.seconds += out.len() as f64 * dt;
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
