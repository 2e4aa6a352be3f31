//! Sound output, the clock, pictures of a song, and its tempo.
//!
//! Load a [`Song`] in a job, hand it and a [`Score`] to a [`Transport`], and call
//! [`Transport::update`] once a frame.

mod attacks;
mod decoding;
mod effects;
mod kinds;
mod mixdown;
mod mixer;
mod onsets;
mod output;
mod pulse;
mod song;
mod speakers;
mod spectrogram;
mod spectrum;
mod stretch;
mod strikes;
pub mod tempo;
mod transport;
mod waveform;

pub use decoding::{encoder_silence_seconds, seconds_in_phira};
pub use effects::{Effect, EffectPlayer, Voice};
pub use kinds::{SONG_EXTENSIONS, song_extension};
pub use mixdown::Mixdown;
pub use onsets::{Onset, Onsets};
pub use output::{Capture, Output};
pub use song::Song;
pub use speakers::Device;
pub use spectrogram::Spectrogram;
pub use strikes::{Bus, KIT, Score, Strike};
pub use transport::{Clock, Silence, Transport};
pub use waveform::{Peak, Sketch};

/// Our own piece of music, as Ogg Vorbis: 32 seconds in 4/4 at 120 BPM, with beat 0 at 0 s.
pub const SAMPLE_MUSIC: &[u8] = include_bytes!("../../assets/samples/chart/first-light.ogg");
