//! The machine's sound device, as a backend for kira that outlasts the device.
//!
//! kira's own backend hides the latency that comes with each request for sound, and spins for good
//! once a sound server has gone. Here a thread opens the device, and opens it again whenever it
//! fails, stops asking or is no longer the one that is wanted.

use std::io;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind};
use kira::backend::{Backend, Renderer};

use crate::document::job::guarded;
use crate::document::locking::lock;
use crate::tr;

/// How often a missing device is looked for, and a working one is compared with the one wanted.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);
/// A wireless headset may take a few seconds to ask for its first sound.
const MOST_SILENT_LOOKS: u32 = 4;
/// While there is no device, sounds are mixed this coarsely and thrown away, so that they are over
/// by the time that one comes.
const UNHEARD_SAMPLE_RATE: u32 = 4000;
/// More than this is a driver's mistake.
const MOST_LATENCY: Duration = Duration::from_millis(500);
/// A stream whose server has gone reports that again at once, for as long as it is open.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(2);
/// A sound server's stream also reports a few errors as it starts, and after running dry.
const MOST_ERRORS_IN_A_ROW: u32 = 100;

/// ALSA prints several lines for each device that it cannot open, and a missing one is looked for
/// every second. The reason that matters is returned as an error and shown in the window.
fn quiet_host() -> cpal::Host {
    // From here on this thread's messages go to a buffer, which the next call replaces.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    cpal::default_host()
}

pub struct Device {
    pub id: String,
    pub name: String,
}

impl Device {
    /// Those that can play now. This may take seconds.
    pub fn all() -> Vec<Self> {
        let describe = |device: cpal::Device| {
            Some(Self {
                id: device.id().ok()?.to_string(),
                name: device.description().ok()?.name().to_owned(),
            })
        };
        quiet_host()
            .output_devices()
            .into_iter()
            .flatten()
            .filter_map(describe)
            .collect()
    }
}

/// How an output is doing, for other threads to read.
#[derive(Default)]
pub(super) struct Condition {
    failure: Mutex<Option<String>>,
    latency_microseconds: AtomicU32,
    /// How many times a device has asked for sound.
    batches: AtomicU64,
}

impl Condition {
    /// Why nothing can be heard at the moment.
    pub(super) fn failure(&self) -> Option<String> {
        lock(&self.failure).clone()
    }

    pub(super) fn set_failure(&self, cause: Option<String>) {
        *lock(&self.failure) = cause;
    }

    /// How much later than it is mixed the device says that a sound is played.
    pub(super) fn latency(&self) -> Duration {
        Duration::from_micros(self.latency_microseconds.load(Ordering::Relaxed).into())
    }

    pub(super) fn set_latency(&self, latency: Duration) {
        if latency <= MOST_LATENCY {
            self.latency_microseconds
                .store(latency.as_micros() as u32, Ordering::Relaxed);
        }
    }
}

enum Interruption {
    Failed(String),
    Closed,
}

/// Dropping it closes the device. Neither that nor opening waits, though either can take seconds.
pub(super) struct Speakers {
    /// The device with this id is used while it is there, and otherwise the system's default.
    preferred: Option<String>,
    condition: Arc<Condition>,
    keeper: Option<Sender<Interruption>>,
}

impl Speakers {
    pub(super) fn new(preferred: Option<String>, condition: Arc<Condition>) -> Self {
        Self {
            preferred,
            condition,
            keeper: None,
        }
    }
}

impl Backend for Speakers {
    type Settings = Self;
    type Error = io::Error;

    fn setup(speakers: Self, _internal_buffer_size: usize) -> io::Result<(Self, u32)> {
        Ok((speakers, UNHEARD_SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> io::Result<()> {
        let (interrupt, interruptions) = mpsc::channel();
        self.keeper = Some(interrupt.clone());
        let keeper = Keeper {
            preferred: self.preferred.as_ref().and_then(|id| id.parse().ok()),
            condition: self.condition.clone(),
            renderer: Arc::new(Mutex::new(renderer)),
            interrupt,
            interruptions,
        };
        let thread = thread::Builder::new().name("audio".into());
        thread.spawn(move || keeper.run()).map(drop)
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        if let Some(keeper) = &self.keeper {
            let _ = keeper.send(Interruption::Closed);
        }
    }
}

/// The thread that keeps a device open.
struct Keeper {
    preferred: Option<cpal::DeviceId>,
    condition: Arc<Condition>,
    renderer: Arc<Mutex<Renderer>>,
    interrupt: Sender<Interruption>,
    interruptions: Receiver<Interruption>,
}

impl Keeper {
    fn run(&self) {
        loop {
            match guarded(|| self.play()).unwrap_or_else(|crash| Err(failed(crash.message))) {
                Ok(()) => continue,
                Err(Interruption::Closed) => return,
                Err(Interruption::Failed(cause)) => self.condition.set_failure(Some(cause)),
            }
            thread::sleep(LOOK_AGAIN_AFTER);
            let mut pending = self.interruptions.try_iter();
            if pending.any(|interruption| matches!(interruption, Interruption::Closed)) {
                return;
            }
            self.mix_unheard(LOOK_AGAIN_AFTER);
        }
    }

    fn wanted_device(&self) -> Option<cpal::Device> {
        let host = quiet_host();
        let preferred = self.preferred.as_ref().and_then(|id| host.device_by_id(id));
        preferred.or_else(|| host.default_output_device())
    }

    /// Plays on the device that is wanted now, and returns once another is.
    fn play(&self) -> Result<(), Interruption> {
        let device = self.wanted_device();
        let device = device.ok_or_else(|| failed(tr!("audio-no-device")))?;
        let _stream = self.open(&device).map_err(|error| match error.kind() {
            // ALSA names a default device even where there is no card.
            ErrorKind::DeviceNotAvailable => failed(tr!("audio-no-device")),
            _ => failed(error),
        })?;
        self.condition.set_failure(None);
        let id = device.id().ok();
        let is_preferred = id.is_some() && id == self.preferred;
        let mut silent_looks = 0;
        while silent_looks < MOST_SILENT_LOOKS {
            let batches = self.condition.batches.load(Ordering::Relaxed);
            match self.interruptions.recv_timeout(LOOK_AGAIN_AFTER) {
                Ok(interruption) => return Err(interruption),
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
            }
            if !is_preferred && self.wanted_device().and_then(|other| other.id().ok()) != id {
                return Ok(());
            }
            let has_asked = self.condition.batches.load(Ordering::Relaxed) > batches;
            silent_looks = if has_asked { 0 } else { silent_looks + 1 };
        }
        Err(failed(tr!("audio-device-stalled")))
    }

    fn open(&self, device: &cpal::Device) -> Result<cpal::Stream, cpal::Error> {
        let config = device.default_output_config()?.config();
        lock(&self.renderer).on_change_sample_rate(config.sample_rate);
        let (renderer, condition) = (self.renderer.clone(), self.condition.clone());
        let fill = move |samples: &mut [f32], info: &cpal::OutputCallbackInfo| {
            let times = info.timestamp();
            condition.set_latency(times.playback.saturating_duration_since(times.callback));
            condition.batches.fetch_add(1, Ordering::Relaxed);
            // The keeper takes this lock only while no stream is open.
            let mut renderer = lock(&renderer);
            renderer.on_start_processing();
            renderer.process(samples, config.channels);
        };
        let report = self.error_handler();
        let stream = device.build_output_stream(config, fill, report, None)?;
        stream.play()?;
        Ok(stream)
    }

    /// Interrupts the keeper once a stream's errors show that it will not play again.
    fn error_handler(&self) -> impl FnMut(cpal::Error) + Send + use<> {
        let (interrupt, condition) = (self.interrupt.clone(), self.condition.clone());
        let (mut batches_before, mut errors_in_a_row) = (0, 0);
        move |error: cpal::Error| {
            let batches = condition.batches.load(Ordering::Relaxed);
            let has_played = std::mem::replace(&mut batches_before, batches) != batches;
            errors_in_a_row = if has_played { 1 } else { errors_in_a_row + 1 };
            let is_over = match error.kind() {
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => return,
                ErrorKind::BackendError => errors_in_a_row >= MOST_ERRORS_IN_A_ROW,
                _ => true,
            };
            if is_over {
                let _ = interrupt.send(failed(error));
            }
            thread::sleep(PAUSE_AFTER_ERROR);
        }
    }

    fn mix_unheard(&self, duration: Duration) {
        let frame_count = duration.as_secs_f64() * f64::from(UNHEARD_SAMPLE_RATE);
        let mut renderer = lock(&self.renderer);
        renderer.on_change_sample_rate(UNHEARD_SAMPLE_RATE);
        renderer.on_start_processing();
        renderer.process(&mut vec![0.0; frame_count as usize], 1);
    }
}

fn failed(cause: impl ToString) -> Interruption {
    Interruption::Failed(cause.to_string())
}
