//! Short sounds at set times of the song: hits and the metronome's clicks.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use kira::Frame;

use super::Song;

/// When more sound at once, the oldest is cut off.
const MAX_VOICES: usize = 48;
const SYNTHESIS_RATE: u32 = 48_000;

/// What is heard, each with a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Song,
    Hits,
    Metronome,
}

impl Bus {
    pub const ALL: [Self; 3] = [Self::Song, Self::Hits, Self::Metronome];
}

pub struct Strike<'a> {
    /// In the song.
    pub seconds: f64,
    pub sound: &'a Arc<Song>,
    pub bus: Bus,
}

/// Says what sounds when. The audio thread asks it about every few milliseconds that it mixes, so
/// nothing is queued ahead that a seek or an edit could leave stale. It must neither block nor
/// allocate.
pub trait Score: Send + Sync {
    fn strikes(&self, seconds: Range<f64>, play: &mut dyn FnMut(Strike));
}

/// Our own sounds. Each begins at full strength on its first sample.
pub struct Kit {
    pub tap: Arc<Song>,
    pub drag: Arc<Song>,
    pub flick: Arc<Song>,
    pub beat: Arc<Song>,
    pub downbeat: Arc<Song>,
}

pub static KIT: LazyLock<Kit> = LazyLock::new(|| Kit {
    tap: synthesise(
        0.09,
        &[[880.0, -0.15, 0.3, 0.014], [2350.0, 0.0, 0.22, 0.008]],
        [0.3, 0.004],
    ),
    drag: synthesise(
        0.06,
        &[[3520.0, 0.0, 0.18, 0.009], [5270.0, 0.0, 0.12, 0.006]],
        [0.12, 0.002],
    ),
    flick: synthesise(
        0.16,
        &[[1320.0, 0.9, 0.25, 0.025], [2640.0, 0.9, 0.1, 0.02]],
        [0.28, 0.026],
    ),
    beat: synthesise(0.06, &[[1047.0, 0.0, 0.6, 0.01]], [0.0, 1.0]),
    downbeat: synthesise(0.08, &[[1568.0, 0.0, 0.75, 0.014]], [0.0, 1.0]),
});

/// A tone is its frequency, the share by which that has risen at the end, its level and its decay
/// time. The burst of noise has the last two.
fn synthesise(seconds: f32, tones: &[[f32; 4]], [noise_level, noise_decay]: [f32; 2]) -> Arc<Song> {
    let mut random = 0x2545_f491_u32;
    let mut last_noise = 0.0;
    let frame = |index: usize| {
        let time = index as f32 / SYNTHESIS_RATE as f32;
        let tone = |&[hertz, glide, level, decay]: &[f32; 4]| {
            (TAU * hertz * time * (1.0 + glide * time / seconds / 2.0)).cos()
                * level
                * (-time / decay).exp()
        };
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let noise = random as f32 / u32::MAX as f32;
        // The difference of two samples of noise is bright, and so cuts through music.
        let hiss = (noise - std::mem::replace(&mut last_noise, noise))
            * noise_level
            * (-time / noise_decay).exp();
        [(tones.iter().map(tone).sum::<f32>() + hiss) * (1.0 - (time / seconds).powi(4)); 2]
    };
    let frames = (0..(seconds * SYNTHESIS_RATE as f32) as usize)
        .map(frame)
        .collect();
    Arc::new(Song::from_frames(frames, SYNTHESIS_RATE))
}

struct Voice {
    sound: Arc<Song>,
    bus: Bus,
    /// Output frames since it began; negative until then.
    age: i64,
}

/// The strikes that are sounding.
pub(super) struct Voices(Vec<Voice>);

impl Voices {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_VOICES))
    }

    /// `delay` is in output frames. Equal sounds on one frame play once, so that a chord does not
    /// clip.
    pub fn start(&mut self, strike: &Strike, delay: usize) {
        let age = -(delay as i64);
        if self
            .0
            .iter()
            .any(|voice| voice.age == age && Arc::ptr_eq(&voice.sound, strike.sound))
        {
            return;
        }
        if self.0.len() == MAX_VOICES {
            self.0.remove(0);
        }
        self.0.push(Voice {
            sound: Arc::clone(strike.sound),
            bus: strike.bus,
            age,
        });
    }

    /// Adds them to `out`. `gains` are by bus.
    pub fn mix(&mut self, out: &mut [Frame], dt: f64, gains: [f32; 3]) {
        self.0.retain_mut(|voice| {
            for (frame, age) in out.iter_mut().zip(voice.age..).filter(|(_, age)| *age >= 0) {
                *frame += voice.sound.frame_at(age as f64 * dt) * gains[voice.bus as usize];
            }
            voice.age += out.len() as i64;
            (voice.age as f64) * dt < voice.sound.duration_seconds()
        });
    }

    /// Cuts off those that would ring on for long, as a note's own sound may.
    pub(crate) fn stop_long_ones(&mut self) {
        self.0.retain(|voice| voice.sound.duration_seconds() < 0.25);
    }
}
