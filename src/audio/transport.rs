//! Play, pause and seek, and the playhead.

use std::sync::Arc;

use super::Song;
use super::mixer::{Link, Mixer, Report, Request};
use super::output::{Output, Stream};
use crate::tr;

/// How long the playhead waits for a device that is opening or has stopped, before it goes on without it.
const PATIENCE_SECONDS: f64 = 0.5;
/// The time constant with which the playhead closes in on the audio clock, which ticks only once a batch.
const SMOOTHING_SECONDS: f64 = 0.15;
/// A playhead that is further than this from the audio clock jumps ahead, or waits, instead.
const MAX_DRIFT_SECONDS: f64 = 0.12;

/// What moves the playhead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The song is heard, or will be once it is played.
    Audio,
    Silent(Silence),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    NoSong,
    /// [`Output::None`].
    TurnedOff,
    /// With the system's reason. The next play tries again.
    NoDevice(String),
    /// The device has stopped asking for sound. Sound returns if it asks again.
    Stalled,
}

impl Silence {
    /// One sentence for a status bar or a tooltip.
    pub fn message(&self) -> String {
        match self {
            Self::NoSong => tr!("audio-silent-no-song"),
            Self::TurnedOff => tr!("audio-silent-turned-off"),
            Self::NoDevice(cause) => tr!("audio-silent-no-device", cause = cause.as_str()),
            Self::Stalled => tr!("audio-silent-stalled"),
        }
    }
}

/// Owns the playhead, in seconds of the song; it may be negative or past the end, where there is silence.
///
/// `now` is the caller's own steady clock in seconds, such as egui's input time.
pub struct Transport {
    output: Output,
    stream: Option<Stream>,
    device_failure: Option<String>,
    link: Link,
    request: Request,
    position: f64,
    updated_at: f64,
    /// The mixer's latest report, and about when it was made.
    report: Report,
    reported_at: f64,
    is_stalled: bool,
}

impl Transport {
    /// Opens nothing yet: the output starts when a song is first played.
    pub fn new(output: Output) -> Self {
        Self {
            output,
            stream: None,
            device_failure: None,
            link: Link::default(),
            request: Request { volume: 1.0, ..Request::default() },
            position: 0.0,
            updated_at: 0.0,
            report: Report::default(),
            reported_at: 0.0,
            is_stalled: false,
        }
    }

    pub fn song(&self) -> Option<&Arc<Song>> {
        self.request.song.as_ref()
    }

    /// Keeps the playhead, and goes on playing if it was.
    pub fn set_song(&mut self, song: Option<Arc<Song>>) {
        self.request.song = song;
        self.start_output();
        self.cue();
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn is_playing(&self) -> bool {
        self.request.is_playing
    }

    pub fn play(&mut self, now: f64) {
        if !self.is_playing() {
            self.request.is_playing = true;
            self.updated_at = now;
            self.start_output();
            self.cue();
        }
    }

    pub fn pause(&mut self) {
        self.request.is_playing = false;
        self.cue();
    }

    pub fn seek(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.position = seconds;
            self.cue();
        }
    }

    pub fn volume(&self) -> f32 {
        self.request.volume
    }

    /// A factor on the samples: 1 plays the song as recorded.
    pub fn set_volume(&mut self, volume: f32) {
        self.request.volume = volume.max(0.0);
        self.link.lock().request.volume = self.request.volume;
    }

    pub fn clock(&self) -> Clock {
        Clock::Silent(match (&self.request.song, &self.output, &self.device_failure) {
            (None, _, _) => Silence::NoSong,
            (_, Output::None, _) => Silence::TurnedOff,
            (_, _, Some(cause)) => Silence::NoDevice(cause.clone()),
            _ if self.is_stalled => Silence::Stalled,
            _ => return Clock::Audio,
        })
    }

    /// Moves the playhead, never backwards, and returns it. Call once a frame, and ask for frames while playing.
    pub fn update(&mut self, now: f64) -> f64 {
        let elapsed = (now - self.updated_at).max(0.0);
        self.updated_at = now;
        if let Some(cause) = self.stream.as_ref().and_then(Stream::take_failure) {
            (self.stream, self.device_failure) = (None, Some(cause));
        }
        if !self.is_playing() {
            return self.position;
        }
        self.listen(now, elapsed);
        if self.clock() != Clock::Audio {
            // Cued anew each time, so that a device that comes back starts at the playhead.
            self.seek(self.position + elapsed);
        } else if self.report.cue == self.request.cue {
            self.follow(self.report.seconds + now - self.reported_at, elapsed);
        }
        self.position
    }

    fn listen(&mut self, now: f64, elapsed: f64) {
        let report = self.link.lock().report;
        if let Some(batches @ 1..) = report.batch.checked_sub(self.report.batch) {
            // The latest batch began at some time since the last update, and less than one batch ago.
            self.reported_at = now - (elapsed / batches as f64).min(MAX_DRIFT_SECONDS) / 2.0;
            (self.report, self.is_stalled) = (report, false);
        } else if self.stream.is_some() && now - self.reported_at > PATIENCE_SECONDS {
            self.is_stalled = true;
        }
    }

    fn follow(&mut self, audio_seconds: f64, elapsed: f64) {
        let expected = self.position + elapsed;
        let drift = audio_seconds - expected;
        let share = if drift.abs() > MAX_DRIFT_SECONDS { 1.0 } else { 1.0 - (-elapsed / SMOOTHING_SECONDS).exp() };
        self.position = self.position.max(expected + drift * share);
    }

    fn start_output(&mut self) {
        self.reported_at = self.updated_at;
        let is_wanted = self.is_playing() && self.song().is_some() && !matches!(self.output, Output::None);
        if is_wanted && self.stream.is_none() {
            self.device_failure = None;
            self.stream = Some(Stream::open(&self.output, Mixer::new(self.link.clone())));
        }
    }

    /// Sends the mixer to the playhead.
    fn cue(&mut self) {
        self.request.cue += 1;
        self.request.start_seconds = self.position;
        self.link.lock().request = self.request.clone();
    }
}
