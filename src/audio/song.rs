//! A sound file, decoded into memory.

use std::ops::Range;

use kira::Frame;

use super::attacks;
use super::decoding::{Decoding, Failure, Manner};
use super::waveform::{Peak, Pyramid, Sketch, columns_of};
use crate::document::Problem;
use crate::document::job::Cancellation;

/// A whole piece of sound, in stereo.
pub struct Song {
    frames: Vec<[f32; 2]>,
    sample_rate: u32,
    pyramid: Pyramid,
    attacks: Vec<f64>,
}

/// What has been worked out of the frames so far. Doing that as they arrive saves reading them all
/// again.
#[derive(Default)]
struct Pictured {
    peaks: Vec<Peak>,
    energies: Vec<f32>,
}

impl Song {
    /// `frames` are left and right samples from -1 to 1.
    pub fn from_frames(frames: Vec<[f32; 2]>, sample_rate: u32) -> Self {
        Self::from_pictured(frames, sample_rate, Pictured::default())
    }

    fn from_pictured(
        frames: Vec<[f32; 2]>,
        sample_rate: u32,
        Pictured { peaks, energies }: Pictured,
    ) -> Self {
        let pyramid = Pyramid::new(&frames, peaks);
        let attacks = attacks::find(&frames, sample_rate, energies);
        Self {
            frames,
            sample_rate,
            pyramid,
            attacks,
        }
    }

    /// Gives the frames that Phira plays, so an MP3 begins with its encoder's 25 ms of silence. The
    /// format is told from the content; `name` is for messages. A file that is damaged or cut short
    /// gives what it holds.
    pub fn decode(name: &str, bytes: &[u8], cancellation: &Cancellation) -> Result<Self, Problem> {
        Self::decode_showing(name, bytes, cancellation, &Sketch::default())
    }

    /// Also draws into a new `sketch` as it goes.
    pub fn decode_showing(
        name: &str,
        bytes: &[u8],
        cancellation: &Cancellation,
        sketch: &Sketch,
    ) -> Result<Self, Problem> {
        decode(bytes, Manner::AsInPhira, cancellation, sketch)
            .map_err(|failure| failure.problem(name))
    }

    /// For a sound that is no part of a chart: without its encoder's silence, and with every
    /// channel mixed in.
    pub fn decode_as_recorded(
        name: &str,
        bytes: &[u8],
        cancellation: &Cancellation,
    ) -> Result<Self, Problem> {
        decode(bytes, Manner::AsRecorded, cancellation, &Sketch::default())
            .map_err(|failure| failure.problem(name))
    }

    pub fn frames(&self) -> &[[f32; 2]] {
        &self.frames
    }

    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    pub fn duration_seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.sample_rate)
    }

    /// The times at which a sound begins sharply, in order.
    pub(super) fn attacks(&self) -> &[f64] {
        &self.attacks
    }

    /// Also between samples. Silence before and after the song.
    pub(super) fn frame_at(&self, seconds: f64) -> Frame {
        let position = seconds * f64::from(self.sample_rate);
        let whole = position.floor();
        let frame = |offset: i64| match self
            .frames
            .get((whole as i64).saturating_add(offset) as usize)
        {
            Some(&[left, right]) => Frame { left, right },
            None => Frame::ZERO,
        };
        kira::interpolate_frame(
            frame(-1),
            frame(0),
            frame(1),
            frame(2),
            (position - whole) as f32,
        )
    }

    /// The lowest and highest sample of either channel in a stretch of time; zero outside the song.
    /// The cost does not depend on the stretch's length. A long one is widened by up to a quarter
    /// at each end.
    pub fn peak(&self, seconds: Range<f64>) -> Peak {
        let rate = f64::from(self.sample_rate);
        self.pyramid.peak(
            &self.frames,
            (seconds.start * rate).floor() as usize..(seconds.end * rate).ceil() as usize,
        )
    }

    /// One [`Self::peak`] for each of `columns` equal parts of a stretch: a waveform that many
    /// pixels wide.
    pub fn peaks(&self, seconds: Range<f64>, columns: usize) -> impl Iterator<Item = Peak> {
        columns_of(seconds, columns).map(|column| self.peak(column))
    }
}

fn decode(
    bytes: &[u8],
    manner: Manner,
    cancellation: &Cancellation,
    sketch: &Sketch,
) -> Result<Song, Failure> {
    let mut decoding = Decoding::open(bytes, manner)?;
    let sample_rate = decoding.sample_rate;
    let mut frames = Vec::new();
    let mut pictured = Pictured::default();
    while !cancellation.is_requested() && decoding.append_to(&mut frames)? {
        sketch.catch_up(&frames, sample_rate, &mut pictured.peaks);
        attacks::catch_up(&frames, sample_rate, &mut pictured.energies);
    }
    if cancellation.is_requested() {
        return Err(Failure::Named("audio-cancelled"));
    }
    decoding.finish()?;
    frames.shrink_to_fit();
    Ok(Song::from_pictured(frames, sample_rate, pictured))
}
