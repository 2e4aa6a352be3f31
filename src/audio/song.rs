//! Decoding a sound file into memory.

use std::io::{Cursor, ErrorKind};
use std::ops::Range;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::attacks;
use super::waveform::{Peak, Pyramid, Sketch, columns_of};
use crate::document::job::Cancellation;
use crate::document::{Place, Problem};
use crate::tr;

/// 1 GB of memory, or 46 minutes at 48 kHz. A small compressed file can hold days of silence.
const MAX_FRAMES: usize = 1 << 27;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

/// A whole piece of sound, in stereo.
pub struct Song {
    frames: Vec<[f32; 2]>,
    sample_rate: u32,
    pyramid: Pyramid,
    attacks: Vec<f64>,
}

/// What has been worked out of the frames so far. Doing that as they arrive saves reading them all again.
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

    fn from_pictured(frames: Vec<[f32; 2]>, sample_rate: u32, Pictured { peaks, energies }: Pictured) -> Self {
        let (pyramid, attacks) = (Pyramid::new(&frames, peaks), attacks::find(&frames, sample_rate, energies));
        Self { frames, sample_rate, pyramid, attacks }
    }

    /// Takes MP3, Ogg Vorbis, WAV or FLAC, told from the content; `name` is for messages.
    /// A file that is cut short gives what it holds.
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
        decode(bytes, cancellation, sketch).map_err(|failure| {
            let (code, cause) = match failure {
                Failure::Decoder(Error::Unsupported(_)) => ("audio-unsupported", String::new()),
                Failure::Decoder(error) if is_end_of_file(&error) => ("audio-empty", String::new()),
                Failure::Decoder(error) => ("audio-undecodable", error.to_string()),
                Failure::Named(code) => (code, String::new()),
            };
            Problem::error(code, Place::WholeFile, tr!(code, name = name, cause = cause))
        })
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
        let frame = |offset: i64| match self.frames.get((whole as i64).saturating_add(offset) as usize) {
            Some(&[left, right]) => Frame { left, right },
            None => Frame::ZERO,
        };
        kira::interpolate_frame(frame(-1), frame(0), frame(1), frame(2), (position - whole) as f32)
    }

    /// The lowest and highest sample of either channel in a stretch of time; zero outside the song. The cost does
    /// not depend on the stretch's length. A long one is widened by up to a quarter at each end.
    pub fn peak(&self, seconds: Range<f64>) -> Peak {
        let rate = f64::from(self.sample_rate);
        self.pyramid.peak(&self.frames, (seconds.start * rate).floor() as usize..(seconds.end * rate).ceil() as usize)
    }

    /// One [`Self::peak`] for each of `columns` equal parts of a stretch: a waveform that many pixels wide.
    pub fn peaks(&self, seconds: Range<f64>, columns: usize) -> impl Iterator<Item = Peak> {
        columns_of(seconds, columns).map(|column| self.peak(column))
    }
}

enum Failure {
    Decoder(Error),
    /// A problem code.
    Named(&'static str),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Decoder(error)
    }
}

fn is_end_of_file(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

/// Memory grows with what is decoded, never with the length that the header claims.
fn decode(bytes: &[u8], cancellation: &Cancellation, sketch: &Sketch) -> Result<Song, Failure> {
    const UNSUPPORTED: Failure = Failure::Named("audio-unsupported");
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe.probe(&Default::default(), stream, Default::default(), Default::default())?;
    let track = reader.default_track(TrackType::Audio).ok_or(UNSUPPORTED)?;
    let Some(CodecParameters::Audio(parameters)) = &track.codec_params else { return Err(UNSUPPORTED) };
    let sample_rate = parameters.sample_rate.filter(|rate| SAMPLE_RATES.contains(rate));
    let (track_id, sample_rate) = (track.id, sample_rate.ok_or(Failure::Named("audio-sample-rate"))?);
    let mut decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    let (mut has_sound, mut damage, mut pictured) = (false, None, Pictured::default());
    while !cancellation.is_requested() {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track_id => packet,
            Ok(Some(_)) => continue,
            Ok(None) | Err(Error::ResetRequired) => break,
            Err(error) if is_end_of_file(&error) => break,
            Err(error) => return Err(error.into()),
        };
        match decoder.decode(&packet) {
            Ok(buffer) => {
                has_sound = true;
                buffer.copy_to_vec_interleaved(&mut samples);
                append_as_stereo(&mut frames, &mut samples, buffer.num_planes());
            }
            // Silence of the same length keeps the rest of the song on its beat.
            Err(error @ (Error::DecodeError(_) | Error::IoError(_))) => {
                let lost = usize::from(u16::try_from(packet.dur.get()).unwrap_or(u16::MAX));
                frames.resize(frames.len() + lost, [0.0; 2]);
                damage = Some(error);
            }
            Err(error) => return Err(error.into()),
        }
        if frames.len() > MAX_FRAMES {
            return Err(Failure::Named("audio-too-long"));
        }
        sketch.catch_up(&frames, sample_rate, &mut pictured.peaks);
        attacks::catch_up(&frames, sample_rate, &mut pictured.energies);
    }
    if cancellation.is_requested() {
        return Err(Failure::Named("audio-cancelled"));
    }
    if !has_sound || frames.is_empty() {
        return Err(damage.map_or(Failure::Named("audio-empty"), Failure::Decoder));
    }
    frames.shrink_to_fit();
    Ok(Song::from_pictured(frames, sample_rate, pictured))
}

/// Channels beyond the front pair are mixed into both sides.
fn append_as_stereo(frames: &mut Vec<[f32; 2]>, samples: &mut [f32], channels: usize) {
    // A floating-point file can hold anything.
    samples.iter_mut().for_each(|sample| *sample = if sample.is_finite() { *sample } else { 0.0 });
    match channels {
        0 | 1 => frames.extend(samples.iter().map(|&sample| [sample; 2])),
        2 => frames.extend_from_slice(samples.as_chunks().0),
        _ => frames.extend(samples.chunks_exact(channels).map(|frame| {
            let others = frame[2..].iter().sum::<f32>() / (channels - 2) as f32;
            [(frame[0] + others) / 2.0, (frame[1] + others) / 2.0]
        })),
    }
}
