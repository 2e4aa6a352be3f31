//! Play, pause, seek, scrub and loop, and the playhead.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::mixer::{Link, Mixer, Motion, Report, Request};
use super::output::{Output, Stream};
use super::{Bus, Score, Song};
use crate::settings::SoundSettings;
use crate::tr;

/// How much slower or faster than recorded a song can be played.
const RATES: RangeInclusive<f64> = 0.25..=2.0;
const SHORTEST_LOOP_SECONDS: f64 = 0.05;
/// How long the playhead waits for a device that is opening or has stopped, before it goes on
/// without it.
const PATIENCE_SECONDS: f64 = 0.5;
/// The time constant with which the playhead closes in on the audio clock, which ticks only once a
/// batch.
const SMOOTHING_SECONDS: f64 = 0.15;
/// A playhead that is further than this from the audio clock jumps ahead, or waits, instead.
const MAX_DRIFT_SECONDS: f64 = 0.12;

/// What moves the playhead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Sound is heard, or will be once something is played.
    Audio,
    Silent(Silence),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    /// [`Output::None`].
    TurnedOff,
    /// With the system's reason. Sound returns by itself once a device can be opened.
    NoDevice(String),
    /// The device has stopped asking for sound. Sound returns if it asks again.
    Stalled,
}

impl Silence {
    /// One sentence for a status bar or a tooltip.
    pub fn message(&self) -> String {
        match self {
            Self::TurnedOff => tr!("audio-silent-turned-off"),
            Self::NoDevice(cause) => tr!("audio-silent-no-device", cause = cause.as_str()),
            Self::Stalled => tr!("audio-silent-stalled"),
        }
    }
}

/// Owns the playhead, in seconds of the song; it may be negative or past the end, where there is
/// silence.
///
/// `now` is the caller's own steady clock in seconds, such as egui's input time.
pub struct Transport {
    output: Output,
    stream: Option<Stream>,
    device_failure: Option<String>,
    /// What the device reports, and what the user has added to that in the settings.
    device_latency_seconds: f64,
    latency_seconds: f64,
    link: Link,
    request: Request,
    is_playing: bool,
    /// A scrub since the last update holds playback where it is.
    is_held: bool,
    position: f64,
    updated_at: f64,
    /// The mixer's latest report, and about when it was made.
    report: Report,
    reported_at: f64,
    is_stalled: bool,
}

impl Transport {
    /// Opens nothing yet: the output starts when something is first played.
    pub fn new(output: Output) -> Self {
        Self {
            output,
            stream: None,
            device_failure: None,
            device_latency_seconds: 0.0,
            latency_seconds: 0.0,
            link: Link::default(),
            request: Request::default(),
            is_playing: false,
            is_held: false,
            position: 0.0,
            updated_at: 0.0,
            report: Report::default(),
            reported_at: 0.0,
            is_stalled: false,
        }
    }

    /// Must be called before the first play.
    pub fn connect(&mut self, output: Output) {
        self.output = output;
        self.stream = None;
    }

    /// Call once a frame. Playback goes on, on the new device.
    pub fn follow_settings(&mut self, sound: &SoundSettings) {
        self.latency_seconds = sound.latency_seconds();
        if matches!(&self.output, Output::Device(id) if *id != sound.device) {
            self.connect(Output::Device(sound.device.clone()));
            // The old mixer lives until its device has closed, and must take no more requests.
            self.link = Link::default();
            self.report = Report::default();
            self.device_failure = None;
            if self.is_playing {
                self.start_output();
            }
            self.cue();
        }
    }

    pub fn song(&self) -> Option<&Arc<Song>> {
        self.request.song.as_ref()
    }

    /// Keeps the playhead, and goes on playing if it was.
    pub fn set_song(&mut self, song: Option<Arc<Song>>) {
        self.request.song = song;
        self.cue();
    }

    /// Takes effect at once, and playback goes on unbroken.
    pub(crate) fn set_score(&mut self, score: Arc<dyn Score>) {
        self.request.score = Some(score);
        self.send();
    }

    /// Plays a sound as soon as the device asks for more, on the bus of the hits. It is dropped if
    /// nothing has been played yet, or the device has stopped asking.
    pub(crate) fn strike_now(&mut self, sound: &Arc<Song>) {
        if self.stream.is_some() && !self.is_stalled {
            self.link.lock().struck.push(sound.clone());
        }
    }

    pub fn position(&self) -> f64 {
        self.position
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn play(&mut self, now: f64) {
        if !self.is_playing {
            self.is_playing = true;
            self.is_held = false;
            self.updated_at = now;
            self.start_output();
            self.cue();
        }
    }

    pub fn pause(&mut self) {
        self.is_playing = false;
        self.cue();
    }

    pub fn seek(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.position = seconds;
            self.cue();
        }
    }

    /// Seeks, and may play a moment of the song there, without strikes. Playback waits for as long
    /// as this is called between every two updates.
    pub fn scrub(&mut self, seconds: f64, is_audible: bool) {
        self.is_held = true;
        if seconds.is_finite()
            && (seconds != self.position || self.request.motion == Motion::Playing)
        {
            self.position = seconds;
            if is_audible && self.song().is_some() {
                self.start_output();
            }
            self.cue_as(if is_audible {
                Motion::Scrubbing
            } else {
                Motion::Still
            });
        }
    }

    /// Song seconds in a second. The pitch stays.
    pub fn rate(&self) -> f64 {
        self.request.rate
    }

    pub fn set_rate(&mut self, rate: f64) {
        let rate = rate.clamp(*RATES.start(), *RATES.end());
        if rate != self.request.rate && rate.is_finite() {
            self.request.rate = rate;
            self.cue();
        }
    }

    pub fn looped(&self) -> Option<[f64; 2]> {
        self.request.looped
    }

    /// Playback that reaches the second time goes on from the first. One that is too short to hear
    /// is dropped.
    pub fn set_loop(&mut self, range: Option<[f64; 2]>) {
        let range = range
            .filter(|[start, end]| (SHORTEST_LOOP_SECONDS..f64::INFINITY).contains(&(end - start)));
        if range != self.request.looped {
            self.request.looped = range;
            self.send();
        }
    }

    pub fn volume(&self, bus: Bus) -> f32 {
        self.request.volumes[bus as usize]
    }

    /// A factor on the samples: 1 plays them as recorded.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        if volume != self.volume(bus) {
            self.request.volumes[bus as usize] = volume.max(0.0);
            self.send();
        }
    }

    pub fn clock(&self) -> Clock {
        Clock::Silent(match (&self.output, &self.device_failure) {
            (Output::None, _) => Silence::TurnedOff,
            (_, Some(cause)) => Silence::NoDevice(cause.clone()),
            _ if self.is_stalled => Silence::Stalled,
            _ => return Clock::Audio,
        })
    }

    /// Moves the playhead, backwards only in a loop, and returns it. Call once a frame, and ask for
    /// frames while playing.
    pub fn update(&mut self, now: f64) -> f64 {
        let elapsed = (now - self.updated_at).max(0.0);
        self.updated_at = now;
        if let Some(Stream { condition, .. }) = &self.stream {
            self.device_failure = condition.failure();
            self.device_latency_seconds = condition.latency().as_secs_f64();
        }
        if std::mem::take(&mut self.is_held) || !self.is_playing {
            return self.position;
        }
        if self.request.motion != Motion::Playing {
            self.cue();
        }
        self.listen(now, elapsed);
        if self.clock() != Clock::Audio {
            // Cued anew each time, so that a device that comes back starts at the playhead.
            self.seek(self.wrapped(self.position + elapsed * self.rate(), self.position));
        } else if self.report.cue == self.request.cue {
            let latency = self.device_latency_seconds + self.latency_seconds;
            self.follow(
                self.report.seconds + (now - self.reported_at - latency) * self.rate(),
                elapsed,
            );
        }
        self.position
    }

    /// The loop, if playback from `seconds` will meet its end.
    fn loop_ahead_of(&self, seconds: f64) -> Option<[f64; 2]> {
        self.looped().filter(|[_, end]| seconds < *end)
    }

    /// Where playback that set out `from` somewhere is when it would have reached `seconds` without
    /// the loop.
    fn wrapped(&self, seconds: f64, from: f64) -> f64 {
        let passed = self.loop_ahead_of(from).filter(|[_, end]| seconds >= *end);
        passed.map_or(seconds, |[start, end]| {
            start + (seconds - end) % (end - start)
        })
    }

    fn listen(&mut self, now: f64, elapsed: f64) {
        let report = self.link.lock().report;
        if let Some(batches @ 1..) = report.batch.checked_sub(self.report.batch) {
            // The latest batch began at some time since the last update, and less than one batch
            // ago.
            self.reported_at = now - (elapsed / batches as f64).min(MAX_DRIFT_SECONDS) / 2.0;
            self.report = report;
            self.is_stalled = false;
        } else if self.stream.is_some() && now - self.reported_at > PATIENCE_SECONDS {
            self.is_stalled = true;
        }
    }

    fn follow(&mut self, audio_seconds: f64, elapsed: f64) {
        let expected = self.position + elapsed * self.rate();
        let mut drift = audio_seconds - expected;
        if let Some([start, end]) = self.loop_ahead_of(self.report.seconds.max(self.position)) {
            // One of the two may have gone round already.
            drift -= (drift / (end - start)).round() * (end - start);
        }
        let is_far = drift.abs() > MAX_DRIFT_SECONDS * self.rate();
        let share = if is_far {
            1.0
        } else {
            1.0 - (-elapsed / SMOOTHING_SECONDS).exp()
        };
        // The sound can be this far behind only by going round a loop that was removed at that
        // moment.
        let least = if drift < -PATIENCE_SECONDS * self.rate() {
            f64::MIN
        } else {
            self.position
        };
        self.position = self.wrapped((expected + drift * share).max(least), self.report.seconds);
    }

    fn start_output(&mut self) {
        self.reported_at = self.updated_at;
        if self.stream.is_none() && !matches!(self.output, Output::None) {
            self.device_failure = None;
            self.stream = Some(Stream::open(&self.output, Mixer::new(self.link.clone())));
        }
    }

    /// Sends the mixer to the playhead.
    fn cue(&mut self) {
        self.cue_as(if self.is_playing {
            Motion::Playing
        } else {
            Motion::Still
        });
    }

    fn cue_as(&mut self, motion: Motion) {
        self.request.cue += 1;
        self.request.start_seconds = self.position;
        self.request.motion = motion;
        self.send();
    }

    fn send(&mut self) {
        let mut exchange = self.link.lock();
        let replaced = std::mem::replace(&mut exchange.request, self.request.clone());
        exchange.is_request_new = true;
        // Freeing a song takes a while, so the lock goes first.
        drop(exchange);
        drop(replaced);
    }
}
