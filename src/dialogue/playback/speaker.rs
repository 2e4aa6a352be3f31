//! Makes sound actions heard.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use super::effects::sound_file;
use crate::audio::{Bus, Output, Score, Song, Strike, Transport};
use crate::document::job::{Job, Waker};
use crate::document::locking::lock;
use crate::document::{Problem, disk};
use crate::settings::SoundSettings;

/// Sounds that wait for an output, which may never open.
const MAX_WAITING: usize = 8;
/// Decoded files that are kept.
const MAX_KEPT: usize = 32;

/// Stands in for a sound that cannot be found or read.
static TONE: LazyLock<Arc<Song>> = LazyLock::new(|| {
    const RATE: u32 = 24_000;
    let frame = |index: u32| {
        let seconds = index as f32 / RATE as f32;
        [0.12 * (TAU * 660.0 * seconds).sin() * (seconds / 0.01).min(1.0) * (-seconds / 0.04).exp();
            2]
    };
    Arc::new(Song::from_frames((0..RATE / 5).map(frame).collect(), RATE))
});

/// Sounds that start as soon as the mixer asks.
#[derive(Default)]
struct Waiting(Mutex<Vec<Arc<Song>>>);

impl Score for Waiting {
    fn strikes(&self, seconds: Range<f64>, play: &mut dyn FnMut(Strike)) {
        if let Ok(mut waiting) = self.0.try_lock() {
            for sound in waiting.drain(..) {
                play(Strike {
                    seconds: seconds.start,
                    sound: &sound,
                    bus: Bus::Hits,
                });
            }
        }
    }
}

pub struct Speaker {
    transport: Transport,
    waiting: Arc<Waiting>,
    kept: HashMap<PathBuf, Arc<Song>>,
    loading: HashMap<PathBuf, Job<Result<Song, Problem>>>,
}

impl Speaker {
    /// The output is opened for the first sound.
    pub fn new(output: Output) -> Self {
        let mut transport = Transport::new(output);
        let waiting = Arc::new(Waiting::default());
        transport.set_score(waiting.clone());
        Self {
            transport,
            waiting,
            kept: HashMap::new(),
            loading: HashMap::new(),
        }
    }

    pub(crate) fn follow_settings(&mut self, sound: &SoundSettings) {
        self.transport.follow_settings(sound);
    }

    /// Plays the file that `script` names so. Returns false if there is none, and a tone is played
    /// instead.
    pub fn play(&mut self, script: Option<&Path>, name: &str, waker: &Waker) -> bool {
        let Some(path) = script.and_then(|script| sound_file(script, name)) else {
            self.start(TONE.clone());
            return false;
        };
        if let Some(sound) = self.kept.get(&path) {
            self.start(sound.clone());
        } else if self.loading.len() < MAX_WAITING {
            self.loading.entry(path).or_insert_with_key(|path| {
                let path = path.clone();
                let name = name.to_owned();
                Job::spawn(waker, move |cancellation| {
                    Song::decode_as_recorded(&name, &disk::read_bytes(&path)?, cancellation)
                })
            });
        }
        true
    }

    fn start(&mut self, sound: Arc<Song>) {
        self.transport.play(0.0);
        let mut waiting = lock(&self.waiting.0);
        if waiting.len() < MAX_WAITING {
            waiting.push(sound);
        }
    }

    /// Starts the sounds that have been decoded. Returns why others could not be.
    pub fn update(&mut self) -> Vec<Problem> {
        let ended: Vec<_> = self
            .loading
            .iter()
            .filter_map(|(path, job)| Some((path.clone(), job.poll()?)))
            .collect();
        let mut problems = Vec::new();
        for (path, result) in ended {
            self.loading.remove(&path);
            match result.flatten().map(Arc::new) {
                Ok(sound) => {
                    if self.kept.len() == MAX_KEPT {
                        self.kept.clear();
                    }
                    self.kept.insert(path, sound.clone());
                    self.start(sound);
                }
                Err(problem) => {
                    problems.push(problem);
                    self.start(TONE.clone());
                }
            }
        }
        problems
    }

    pub(crate) fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Ends whatever would ring on for long, and reads files afresh from now on.
    pub fn stop(&mut self) {
        self.transport.pause();
        self.loading.clear();
        self.kept.clear();
        lock(&self.waiting.0).clear();
    }
}
