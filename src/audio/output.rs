//! Where the mixer's samples go.

use std::convert::Infallible;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::mixer::Mixer;
use super::speakers::{Condition, Speakers};
use crate::document::locking::lock;
use crate::settings::Environment;

#[derive(Clone)]
pub enum Output {
    /// The [`Device`](super::Device) with this id if it is there, and otherwise the system's default.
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

/// An output that is being opened or is open. Dropping it closes the output.
pub(super) struct Stream {
    pub condition: Arc<Condition>,
    _speakers: Option<AudioManager<Speakers>>,
}

impl Stream {
    pub fn open(output: &Output, mixer: Mixer) -> Self {
        let condition = Arc::<Condition>::default();
        let opened = match output {
            Output::None => Ok(None),
            Output::Capture(capture) => {
                condition.set_latency(Duration::from_secs_f64(capture.latency_seconds));
                start::<Capture>(capture.clone(), mixer).map(|_| None)
            }
            Output::Device(id) => {
                start(Speakers::new(id.clone(), condition.clone()), mixer).map(Some)
            }
        };
        let speakers = opened.unwrap_or_else(|cause| {
            condition.set_failure(Some(cause));
            None
        });
        Self {
            condition,
            _speakers: speakers,
        }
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
        let mut renderer = lock(&self.renderer);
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
        *lock(&self.renderer) = Some(renderer);
        Ok(())
    }
}
