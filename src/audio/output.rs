//! Where the mixer's samples go.

use std::convert::Infallible;
use std::fmt::Display;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::{CpalBackendSettings, cpal};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings, DefaultBackend};

use super::latency;
use super::mixer::Mixer;
use crate::document::job::guarded;
use crate::settings::Environment;

#[derive(Clone)]
pub enum Output {
    /// The [`Device`] with this id if it is there, and otherwise the system's default.
    Device(Option<String>),
    None,
    Capture(Capture),
}

impl Output {
    pub fn of(environment: &Environment) -> Self {
        if environment.uses_sound_device {
            Self::Device(environment.sound.device.clone())
        } else {
            Self::None
        }
    }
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
        cpal::default_host()
            .output_devices()
            .into_iter()
            .flatten()
            .filter_map(describe)
            .collect()
    }
}

pub(super) fn device_settings(id: Option<String>) -> CpalBackendSettings {
    let device = id.and_then(|id| cpal::default_host().device_by_id(&id.parse().ok()?));
    CpalBackendSettings {
        device,
        config: None,
    }
}

/// An output that is being opened or is open. Dropping it closes the output.
pub(super) struct Stream {
    failure: Receiver<String>,
    latency_seconds: Receiver<f64>,
    _keep_open: Sender<()>,
}

impl Stream {
    pub fn open(output: &Output, mixer: Mixer) -> Self {
        let (failed, failure) = mpsc::channel();
        let (measured, latency_seconds) = mpsc::channel();
        let (keep_open, closed) = mpsc::channel();
        let outcome = match output {
            Output::None => Ok(()),
            Output::Capture(capture) => {
                let _ = measured.send(capture.latency_seconds);
                start::<Capture>(capture.clone(), mixer).map(drop)
            }
            // Opening a device can take seconds, and so can closing it.
            Output::Device(id) => {
                let failed = failed.clone();
                let id = id.clone();
                let hold = move || {
                    let settings = || device_settings(id.clone());
                    match guarded(|| start::<DefaultBackend>(settings(), mixer)) {
                        Ok(Ok(_manager)) => {
                            let latency = guarded(|| latency::reported_seconds(settings().device));
                            let _ = measured.send(latency.ok().flatten().unwrap_or(0.0));
                            let _ = closed.recv();
                        }
                        Ok(Err(cause)) => drop(failed.send(cause)),
                        Err(problem) => drop(failed.send(problem.message)),
                    }
                };
                thread::Builder::new()
                    .name("audio".into())
                    .spawn(hold)
                    .map(drop)
                    .map_err(|error| error.to_string())
            }
        };
        if let Err(cause) = outcome {
            let _ = failed.send(cause);
        }
        Self {
            failure,
            latency_seconds,
            _keep_open: keep_open,
        }
    }

    /// How much later than it is mixed the device says that a sound is played, once.
    pub(crate) fn take_latency_seconds(&self) -> Option<f64> {
        self.latency_seconds.try_recv().ok()
    }

    /// Why the output could not be opened, once.
    pub fn take_failure(&self) -> Option<String> {
        self.failure.try_recv().ok()
    }
}

pub(super) fn open<B: Backend<Error: Display>>(
    backend_settings: B::Settings,
) -> Result<AudioManager<B>, String> {
    let settings = AudioManagerSettings::<B> {
        capacities: Default::default(),
        main_track_builder: Default::default(),
        internal_buffer_size: 128,
        backend_settings,
    };
    AudioManager::new(settings).map_err(|error| error.to_string())
}

fn start<B: Backend<Error: Display>>(
    backend_settings: B::Settings,
    mixer: Mixer,
) -> Result<AudioManager<B>, String> {
    let mut manager = open::<B>(backend_settings)?;
    manager.play(mixer).map_err(|error| error.to_string())?;
    Ok(manager)
}

/// Stands in for a sound device and hands over the mixed samples. Its time passes only in
/// [`Self::render`].
#[derive(Clone)]
pub struct Capture {
    sample_rate: u32,
    latency_seconds: f64,
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl Capture {
    pub fn new(sample_rate: u32) -> Self {
        Self {
            sample_rate,
            latency_seconds: 0.0,
            renderer: Arc::default(),
        }
    }

    /// It says, as a device does, that what it is given is played this much later.
    pub fn reporting_latency(self, latency_seconds: f64) -> Self {
        Self {
            latency_seconds,
            ..self
        }
    }

    /// Asks for one batch of sound, as a device does. `None` until a transport has opened this
    /// output.
    pub fn render(&self, frame_count: usize) -> Option<Vec<[f32; 2]>> {
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        let renderer = renderer.as_mut()?;
        let mut frames = vec![[0.0; 2]; frame_count];
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
        Some(frames)
    }
}

impl Backend for Capture {
    type Settings = Self;
    type Error = Infallible;

    fn setup(capture: Self, _internal_buffer_size: usize) -> Result<(Self, u32), Infallible> {
        let sample_rate = capture.sample_rate;
        Ok((capture, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        *self.renderer.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}
