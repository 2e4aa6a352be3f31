//! Reading the frames of a sound file, a packet at a time.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Duration;

use super::kinds::{foreign_kind, song_extension};
use crate::document::job::guarded;
use crate::document::{Place, Problem};
use crate::tr;

/// 1 GB of memory, or 46 minutes at 48 kHz. A small compressed file can hold days of silence.
const MAX_FRAMES: usize = 1 << 27;
const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// The silence that an encoder adds at each end stays, and only the first two channels are
    /// heard.
    AsInPhira,
    /// That silence is trimmed where the file says how long it is, and all channels are mixed down.
    AsRecorded,
}

pub(super) enum Failure {
    Decoder(Error),
    /// The name of a kind of sound that Phira does not play.
    Foreign(&'static str),
    /// A problem code.
    Named(&'static str),
}

const UNSUPPORTED: Failure = Failure::Named("audio-unsupported");

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Decoder(error)
    }
}

impl Failure {
    pub fn problem(self, name: &str) -> Problem {
        let (code, cause) = match self {
            Self::Decoder(Error::Unsupported(feature)) => {
                ("audio-unsupported-feature", feature.to_owned())
            }
            Self::Decoder(error) if is_end_of_file(&error) => ("audio-empty", String::new()),
            Self::Decoder(error) => ("audio-undecodable", error.to_string()),
            Self::Foreign(kind) => ("audio-foreign", kind.to_owned()),
            Self::Named(code) => (code, String::new()),
        };
        Problem::error(
            code,
            Place::WholeFile,
            tr!(code, name = name, cause = cause),
        )
    }
}

fn is_end_of_file(error: &Error) -> bool {
    matches!(error, Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

/// Memory grows with what is decoded, never with the length that the header claims.
pub(super) struct Decoding<'a> {
    pub sample_rate: u32,
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    manner: Manner,
    samples: Vec<f32>,
    frame_count: usize,
    has_sound: bool,
    /// The first thing that was passed over here and that makes Phira refuse the file.
    flaw: Option<Failure>,
}

impl<'a> Decoding<'a> {
    pub fn open(bytes: &'a [u8], manner: Manner) -> Result<Self, Failure> {
        Self::open_reader(bytes, manner).map_err(|failure| match failure {
            Failure::Decoder(Error::Unsupported(_)) if song_extension(bytes).is_none() => {
                UNSUPPORTED
            }
            other => other,
        })
    }

    fn open_reader(bytes: &'a [u8], manner: Manner) -> Result<Self, Failure> {
        // The probe would search these for anything that looks like an MP3 frame, and call them
        // damaged.
        if let Some(kind) = foreign_kind(bytes) {
            return Err(Failure::Foreign(kind.name));
        }
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let track = reader.default_track(TrackType::Audio).ok_or(UNSUPPORTED)?;
        let Some(CodecParameters::Audio(parameters)) = &track.codec_params else {
            return Err(UNSUPPORTED);
        };
        if parameters.codec == CODEC_ID_OPUS {
            return Err(Failure::Foreign("Opus"));
        }
        let sample_rate = parameters
            .sample_rate
            .filter(|rate| SAMPLE_RATES.contains(rate));
        Ok(Self {
            sample_rate: sample_rate.ok_or(Failure::Named("audio-sample-rate"))?,
            decoder: symphonia::default::get_codecs()
                .make_audio_decoder(parameters, &Default::default())?,
            track_id: track.id,
            // Phira takes the first track, whatever it holds.
            flaw: (reader.tracks()[0].id != track.id)
                .then_some(Failure::Named("audio-several-streams")),
            reader,
            manner,
            samples: Vec::new(),
            frame_count: 0,
            has_sound: false,
        })
    }

    /// Adds the frames of the next packet. Returns `false` when there are no more.
    pub(crate) fn append_to(&mut self, frames: &mut Vec<[f32; 2]>) -> Result<bool, Failure> {
        let mut packet = match self.reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.track_id => packet,
            // Phira hands every packet to the one decoder, and cannot go on from one Ogg stream to
            // the next.
            other @ (Ok(Some(_)) | Err(Error::ResetRequired)) => {
                self.flaw
                    .get_or_insert(Failure::Named("audio-several-streams"));
                return Ok(other.is_ok());
            }
            Ok(None) => return Ok(false),
            Err(error) if is_end_of_file(&error) => return Ok(false),
            Err(error) => return Err(error.into()),
        };
        if self.manner == Manner::AsInPhira {
            packet.dur = packet.block_dur();
            packet.trim_start = Duration::ZERO;
            packet.trim_end = Duration::ZERO;
        }
        let before = frames.len();
        match self.decoder.decode(&packet) {
            Ok(buffer) => {
                self.has_sound = true;
                buffer.copy_to_vec_interleaved(&mut self.samples);
                append_as_stereo(frames, &mut self.samples, buffer.num_planes(), self.manner);
            }
            // The one kind of damage that Phira bears. It drops the packet, so the rest of the song
            // comes earlier.
            Err(Error::DecodeError(cause))
                if self.manner == Manner::AsInPhira && cause.contains("main_data offset") => {}
            // Silence of the same length keeps the rest of the song on its beat.
            Err(error @ (Error::DecodeError(_) | Error::IoError(_))) => {
                let lost = usize::from(u16::try_from(packet.dur.get()).unwrap_or(u16::MAX));
                frames.resize(before + lost, [0.0; 2]);
                self.flaw.get_or_insert(error.into());
            }
            Err(error) => return Err(error.into()),
        }
        self.frame_count += frames.len() - before;
        if self.frame_count > MAX_FRAMES {
            return Err(Failure::Named("audio-too-long"));
        }
        Ok(true)
    }

    /// Fails if there was no sound at all. Otherwise gives the flaw that Phira would refuse, if
    /// there was one.
    pub fn finish(self) -> Result<Option<Failure>, Failure> {
        if !self.has_sound || self.frame_count == 0 {
            return Err(self.flaw.unwrap_or(Failure::Named("audio-empty")));
        }
        Ok(self.flaw)
    }
}

fn append_as_stereo(
    frames: &mut Vec<[f32; 2]>,
    samples: &mut [f32],
    channels: usize,
    manner: Manner,
) {
    // A floating-point file can hold anything.
    for sample in samples.iter_mut().filter(|sample| !sample.is_finite()) {
        *sample = 0.0;
    }
    match channels {
        0 | 1 => frames.extend(samples.iter().map(|&sample| [sample; 2])),
        2 => frames.extend_from_slice(samples.as_chunks().0),
        _ if manner == Manner::AsInPhira => {
            frames.extend(
                samples
                    .chunks_exact(channels)
                    .map(|frame| [frame[0], frame[1]]),
            );
        }
        _ => frames.extend(samples.chunks_exact(channels).map(|frame| {
            let others = frame[2..].iter().sum::<f32>() / (channels - 2) as f32;
            [(frame[0] + others) / 2.0, (frame[1] + others) / 2.0]
        })),
    }
}

/// The silence at the start of an MP3 that a [`super::Song`] keeps and an [`super::Effect`] leaves out.
pub fn encoder_silence_seconds(bytes: &[u8]) -> f64 {
    let measure = || {
        let decoding = Decoding::open(bytes, Manner::AsInPhira).ok()?;
        let frames = decoding.reader.default_track(TrackType::Audio)?.delay?;
        Some(f64::from(frames) / f64::from(decoding.sample_rate))
    };
    if song_extension(bytes) != Some("mp3") {
        return 0.0;
    }
    guarded(measure).ok().flatten().unwrap_or(0.0)
}

/// How long the sound lasts in Phira, or why Phira refuses it. That includes damage which
/// [`super::Song`] plays through. It decodes the whole file without keeping it, so call it in a
/// job.
pub fn seconds_in_phira(name: &str, bytes: &[u8]) -> Result<f64, Problem> {
    let measure = || {
        let mut decoding = Decoding::open(bytes, Manner::AsInPhira)?;
        let mut frames = Vec::new();
        while decoding.flaw.is_none() && decoding.append_to(&mut frames)? {
            frames.clear();
        }
        let seconds = decoding.frame_count as f64 / f64::from(decoding.sample_rate);
        decoding.finish()?.map_or(Ok(seconds), Err)
    };
    let crashed = |crash: Problem| {
        let message = tr!("audio-undecodable", name = name, cause = crash.message);
        Problem::error("audio-undecodable", Place::WholeFile, message)
    };
    guarded(measure)
        .map_err(crashed)?
        .map_err(|failure| failure.problem(name))
}
