//! The mix of a song and its strikes, made with no device and as fast as it can be.

use std::sync::Arc;

use super::{Bus, Capture, Output, Score, Song, Transport};

/// Mixing begins this much early, so that a sound struck just before the start still rings.
const RUN_UP_SECONDS: usize = 2;

/// It is the mixer that a device is fed from, so it sounds as playback does.
pub struct Mixdown {
    capture: Capture,
    _transport: Transport,
}

impl Mixdown {
    /// `start_seconds` is in the song. `volume_of` gives a factor on the samples of each bus.
    pub fn new(
        song: Option<Arc<Song>>,
        score: Arc<dyn Score>,
        start_seconds: f64,
        sample_rate: u32,
        volume_of: impl Fn(Bus) -> f32,
    ) -> Self {
        let capture = Capture::new(sample_rate);
        let mut transport = Transport::new(Output::Capture(capture.clone()));
        transport.set_song(song);
        transport.set_score(score);
        for bus in Bus::ALL {
            transport.set_volume(bus, volume_of(bus));
        }
        // On a whole sample, a song of the same rate is copied and not interpolated.
        let rate = f64::from(sample_rate);
        transport.seek((start_seconds * rate).round() / rate - RUN_UP_SECONDS as f64);
        transport.play(0.0);
        capture.render(RUN_UP_SECONDS * sample_rate as usize);
        Self {
            capture,
            _transport: transport,
        }
    }

    /// The next frames of the mix, as left and right samples from -1 to 1.
    pub fn render(&mut self, frame_count: usize) -> Vec<[f32; 2]> {
        self.capture
            .render(frame_count)
            .unwrap_or_else(|| vec![[0.0; 2]; frame_count])
    }
}
